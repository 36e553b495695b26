"""A part in a blend mode, as plain colours and alpha that look the same over what is below it."""

import math
from dataclasses import replace
from functools import lru_cache
from threading import Lock
from xml.etree.ElementTree import Element

import cv2
import numpy as np

from everysize.masters import blends, rgba
from everysize.masters.svg.design import Design
from everysize.masters.svg.parts import Part, drawn
from everysize.masters.svg.places import Place, without
from everysize.model.geometry import Box
from everysize.read.picture import flattened
from everysize.read.svg import pictures, spaces

_TRIAL_SIDE = 128  # px, of the drawings that are only compared
_MOST = 50  # parts that are made plain: the largest. Specks blend with what is drawn with them.
_SAME = 6  # levels
_OPAQUE = 250
_PIXELS = 1_500_000  # at most, in a part that becomes a picture
_FINEST = 3  # of its pixels to one of the canvas


class Blends:
    def __init__(self, design: Design, parts: list[Part], canvas: Box) -> None:
        self._design, self._parts, self._canvas = design, parts, canvas
        self._numbers = {part: number for number, part in enumerate(parts)}
        blending = (part for part in parts if part.blend)
        self._blending = set(sorted(blending, key=lambda part: -part.extent.box.area)[:_MOST])
        self._vectors: dict[Part, Part | None] = {}
        self._plain_parts: dict[Part, Part] = {}
        self._hidden: dict[tuple[Part, tuple[Part, ...]], bool] = {}
        self._lock = Lock()  # for those three, and for the design's photos
        # What one part leaves is often the next one's backdrop.
        self._over_white = lru_cache(1)(self._drawn_over_white)

    def draw(self, parts: list[Part], box: Box, density: float) -> np.ndarray:
        """A lone part is worked out just as finely as it is wanted, and makes no picture."""
        if len(parts) == 1:
            with self._lock:
                if self._lacks_backdrop(parts[0], set()) and not self._as_vectors(parts[0]):
                    return self._as_pixels(parts[0], box, density)
        return drawn(self._design, self.resolved(parts), box, density)

    def resolved(self, parts: list[Part]) -> list[Part]:
        """These, with a plain one for each that blends with a part that is not among them."""
        present = set(parts)
        with self._lock:
            return [self._plain(p) if self._lacks_backdrop(p, present) else p for p in parts]

    def _lacks_backdrop(self, part: Part, present: set[Part]) -> bool:
        return part in self._blending and not self._has_backdrop(part, present)

    def _plain(self, part: Part) -> Part:
        if part not in self._plain_parts:
            self._plain_parts[part] = self._as_vectors(part) or self._as_picture(part)
        return self._plain_parts[part]

    def _below(self, part: Part) -> list[Part]:
        earlier = self._parts[: self._numbers[part]]
        return [other for other in earlier if other.extent.box.overlaps(part.extent.box)]

    def _has_backdrop(self, part: Part, present: set[Part]) -> bool:
        """Whether all that shows below it is present."""
        below = self._below(part)
        missing = [number for number, other in enumerate(below) if other not in present]
        if not missing:
            return True
        cover = tuple(below[missing[-1] + 1 :])
        if cover and (part, cover) not in self._hidden:
            painted = self._small([part], part)[..., 3] > _SAME
            alpha = self._small(list(cover), part)[..., 3]
            self._hidden[part, cover] = bool((alpha[painted] >= _OPAQUE).all())
        return bool(cover) and self._hidden[part, cover]

    def _small(self, parts: list[Part], around: Part) -> np.ndarray:
        box = around.extent.box.within(self._canvas)
        return drawn(self._design, parts, box, _TRIAL_SIDE / max(box.width, box.height))

    def _as_vectors(self, part: Part) -> Part | None:
        """If it looks the same without its blend, or in one other colour."""
        if part not in self._vectors:
            self._vectors[part] = self._first_alike(part)
        return self._vectors[part]

    def _first_alike(self, part: Part) -> Part | None:
        below = self._below(part)
        blended = flattened(self._small([*below, part], part))
        normal = _normal(part.quick or part)
        trials = [normal]
        alpha = self._small([normal], part)[..., 3]
        if alpha.max() >= _OPAQUE:
            color = np.median(blended[alpha >= _OPAQUE], axis=0).astype(np.uint8)
            trials.append(replace(normal, element=_filled(normal.element, color)))
        for trial in trials:
            result = flattened(self._small([*below, trial], part))
            if cv2.absdiff(result, blended).max() <= _SAME:
                return trial
        return None

    def _as_picture(self, part: Part) -> Part:
        box = part.extent.box.within(self._canvas).touched_pixels()
        density: float = math.sqrt(_PIXELS / max(box.area, 1))
        if density >= 1:
            density = min(math.floor(density), _FINEST)
        plain = self._as_pixels(part, box, density)
        key = self._design.photos.add(pictures.png_of(plain)).address
        image = Element("image", spaces.box_attributes(box), href=key, preserveAspectRatio="none")
        return replace(part, element=image, around=Place(), shells=(), quick=None)

    def _as_pixels(self, part: Part, box: Box, density: float) -> np.ndarray:
        below = tuple(self._below(part))
        before = self._over_white(below, box, density)
        after = self._over_white((*below, part), box, density)
        least_alpha = None
        if blends.keeps_strength(part.blend):
            least_alpha = blends.strength(drawn(self._design, [part], box, density), part.blend)
        return blends.plain_difference(before, after, least_alpha)

    def _drawn_over_white(self, parts: tuple[Part, ...], box: Box, density: float) -> np.ndarray:
        return rgba.over_white(drawn(self._design, parts, box, density))


def _normal(part: Part) -> Part:
    shells = (shell._replace(element=without(shell.element, "style")) for shell in part.shells)
    return replace(part, element=without(part.element, "style"), shells=tuple(shells))


def _filled(element: Element, color: np.ndarray) -> Element:
    copy = Element(element.tag, element.attrib)
    if copy.get("fill") != "none":
        copy.set("fill", f"#{color.tobytes().hex()}ff")
    copy.extend(_filled(child, color) for child in element)
    return copy
