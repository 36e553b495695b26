"""A part in a blend mode, as plain colours and alpha that look the same over what is below it."""

import math
from dataclasses import replace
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
        self._plain: dict[Part, Part] = {}
        self._hidden: dict[tuple[Part, tuple[Part, ...]], bool] = {}

    def resolved(self, parts: list[Part]) -> list[Part]:
        """These, with a plain one for each that blends with a part that is not among them."""
        if self._blending.isdisjoint(parts):
            return parts
        present, result = set(parts), []
        for part in parts:
            if part in self._blending and not self._has_backdrop(part, present):
                if part not in self._plain:
                    self._plain[part] = self._made_plain(part)
                part = self._plain[part]
            result.append(part)
        return result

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

    def _made_plain(self, part: Part) -> Part:
        """It stays vectors if it looks the same without its blend, or in one other colour."""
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
        return self._as_picture(part, below)

    def _as_picture(self, part: Part, below: list[Part]) -> Part:
        box = part.extent.box.within(self._canvas).touched_pixels()
        density: float = math.sqrt(_PIXELS / max(box.area, 1))
        if density >= 1:
            density = min(math.floor(density), _FINEST)
        before = rgba.over_white(drawn(self._design, below, box, density))
        after = rgba.over_white(drawn(self._design, [*below, part], box, density))
        least_alpha = None
        if blends.keeps_strength(part.blend):
            least_alpha = blends.strength(drawn(self._design, [part], box, density), part.blend)
        plain = blends.plain_difference(before, after, least_alpha)
        key = self._design.photos.add(pictures.png_of(plain)).address
        image = Element("image", spaces.box_attributes(box), href=key, preserveAspectRatio="none")
        return replace(part, element=image, around=Place(), shells=(), quick=None)


def _normal(part: Part) -> Part:
    shells = (shell._replace(element=without(shell.element, "style")) for shell in part.shells)
    return replace(part, element=without(part.element, "style"), shells=tuple(shells))


def _filled(element: Element, color: np.ndarray) -> Element:
    copy = Element(element.tag, element.attrib)
    if copy.get("fill") != "none":
        copy.set("fill", f"#{color.tobytes().hex()}ff")
    copy.extend(_filled(child, color) for child in element)
    return copy
