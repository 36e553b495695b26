"""Warnings for a size that was touched up.

The same checks are run before and after, and only their difference counts. So a touch-up adds the
faults that it causes, clears those that it mends, and leaves layout's other warnings as they were.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from everysize.assets import Assets
from everysize.export import raster
from everysize.layout.photo.prepared import SOFT
from everysize.layout.score.faults import KEEP_LOST
from everysize.layout.solver import Solver
from everysize.look.contrast import LEAST_VISIBILITY, visibility
from everysize.model.advice import Assignment, Change, Notice
from everysize.model.color import LARGE_TEXT_CONTRAST, contrast_ratio, luminance
from everysize.model.design import Design
from everysize.model.geometry import Box
from everysize.model.layout import Layout, ShownElement
from everysize.model.placement import Placement
from everysize.model.scene import Layer, Scene
from everysize.model.touch_ups import UNTOUCHED, TouchUps
from everysize.read.master import MAIN_IMAGE
from everysize.read.overrides import element_key
from everysize.touch_ups.photo import movable_photo, whole_photo

_PICTURES = ("image", "product")  # roles that copy may lie on
_SOME_OVERLAP = 0.08  # of the smaller of two elements
_MOSTLY = 80  # the percentile of a line's ground that it must be readable on
_NEARLY_ALL = 0.97
_ROUNDING = 0.05  # px


@dataclass
class Inspector:
    design: Design
    placement: Placement
    wanted: TouchUps
    solver: Solver | None  # None for a designer's master
    assets: Assets
    _grounds: list[tuple[tuple[Layer, ...], np.ndarray]] = field(default_factory=list, init=False)

    def warnings(self, before: Layout, panned: Layout, after: Layout) -> tuple[Notice, ...]:
        """`panned` has only the photo's touch-up."""
        old, new = self._by_key(before), self._by_key(after)
        mended = old.keys() - new.keys()
        warnings = [each for each in before.warnings if (each.code, each.element) not in mended]
        known = {*old, *((each.code, each.element) for each in warnings)}
        caused = {key: notice for key, notice in new.items() if key not in known}
        by_the_photo = self._by_key(panned) if caused and panned is not before else {}
        for key, notice in caused.items():
            change = _undoing((), ("pan", "zoom"), self.wanted.photo) if key in by_the_photo else ()
            warnings.append(notice._replace(suggestion=change or self._put_back(notice.element)))
        return tuple(warnings)

    def _put_back(self, id: str) -> Change:
        """That element if it was touched, and otherwise all that were."""
        touched, change = self.wanted.elements, Change()
        for each in [id] if id in touched else touched:
            change += _undoing(element_key(each), ("nudge", "scale"), touched[each])
        return change

    def _by_key(self, layout: Layout) -> dict[tuple[str, str], Notice]:
        return {(each.code, each.element): each for each in self._faults(layout)}

    def _faults(self, layout: Layout) -> Iterator[Notice]:
        shown = [element for element in layout.elements if element.role not in _PICTURES]
        if self.solver:
            yield from self.solver.photo_faults(layout.scene, self.placement)
        yield from self._of_the_photo(layout, shown)
        yield from _overlaps(shown, self.wanted)
        has_legal = any(element.role == "legal" for element in shown)
        safe = self.placement.safe_zone(has_legal).grown(_ROUNDING)
        ground = self._ground(layout.scene, shown)
        for element in shown:
            id, least = element.id, self.placement.min_type
            if not safe.holds(element.box):
                yield Notice("under-controls", f"The network's controls cover the {id}.", id)
            if element.lines and element.size / layout.scene.scale < least - _ROUNDING:
                yield Notice("text-small", f"The {id} is under {least:g} px.", id)
            if self._is_lost(element, ground):
                yield Notice("low-contrast", f"The {id} is hard to read on its ground.", id)

    def _ground(self, scene: Scene, shown: list[ShownElement]) -> np.ndarray:
        """The ad without its copy and logo. It is drawn again only if a picture has moved."""
        backing = tuple(layer for layer in scene.layers if not _is_among(layer.id, shown))
        for layers, pixels in self._grounds:
            if layers == backing:
                return pixels
        pixels = raster.draw(replace(scene, layers=backing), self.assets.picture)
        self._grounds.append((backing, pixels))
        return pixels

    def _of_the_photo(self, layout: Layout, shown: list[ShownElement]) -> Iterator[Notice]:
        photo = movable_photo(layout)
        if photo is None:
            return
        zoom = photo.box.width / photo.source.width
        if zoom > SOFT and not self.assets.picture(photo.file).is_vector:
            problem = f"The photo is enlarged {zoom:.1f} times and will look soft."
            yield Notice("photo-enlarged", problem)
        for region in self.design.photo.keep if photo.id == MAIN_IMAGE else ():
            box = region.laid_on(whole_photo(photo, self.assets.picture))
            covered = sum(box.within(element.box).area for element in shown)
            if box.within(photo.box).area - covered < _NEARLY_ALL * box.area:
                yield KEEP_LOST.notice

    def _is_lost(self, element: ShownElement, ground: np.ndarray) -> bool:
        """`ground` is RGB of shape (height, width, 3)."""
        if element.plate or element.outline or element.role == "cta":
            return False
        if element.image and self.solver:
            behind = np.median(_behind(element.box, ground), axis=0).astype(int)
            artwork = self.assets.artwork(element.image.file)
            return bool(visibility(artwork, behind[None])[0] < LEAST_VISIBILITY)
        for line in element.lines if element.color else ():
            assert element.color
            contrasts = contrast_ratio(
                element.color.luminance, luminance(_behind(line.ink, ground))
            )
            if np.percentile(contrasts, 100 - _MOSTLY) < LARGE_TEXT_CONTRAST:
                return True
        return False


def _is_among(id: str, elements: list[ShownElement]) -> bool:
    return any(element.id == id for element in elements)


def _behind(box: Box, ground: np.ndarray) -> np.ndarray:
    """(n, 3), with at least one pixel."""
    pixels = ground[box.touched_pixels().slices].reshape(-1, 3)
    return pixels if len(pixels) else ground[0, :1]


def _overlaps(shown: list[ShownElement], wanted: TouchUps) -> Iterator[Notice]:
    for one, other in combinations(shown, 2):
        if one.box.within(other.box).area > _SOME_OVERLAP * min(one.box.area, other.box.area):
            moved = one if one.id in wanted.elements else other
            yield Notice("overlap", f"The {one.id} and the {other.id} overlap.", moved.id)


def _undoing(table: tuple[str, ...], keys: tuple[str, str], stated: tuple[object, ...]) -> Change:
    return tuple(
        Assignment((*table, key), neutral)
        for key, value, neutral in zip(keys, stated, UNTOUCHED, strict=True)
        if value != neutral
    )
