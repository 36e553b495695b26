"""What is really behind each element, and the scrims that make text readable on it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from everysize.layout.terrain import Terrain
from everysize.model.color import (
    BLACK,
    WHITE,
    Color,
    comfortable_contrast,
    from_oklab,
    oklab,
    required_contrast,
)
from everysize.model.geometry import Box
from everysize.model.layout import Placed, Scrim

_HEADROOM = 1.06  # for detail finer than the analysis, and for JPEG
_READABLE = 3.0  # stated colours this far apart are left as they are, with a warning if need be


class Ink(NamedTuple):
    box: Box
    color: Color
    ratio: float  # the contrast that it needs


class Ground:
    """The canvas below the elements, in the file's pixels."""

    def __init__(self, terrain: Terrain, photo: Box, bounds: Box, canvas: Box, scale: int) -> None:
        self._terrain, self._photo, self._bounds = terrain, photo, bounds
        self._canvas, self._scale = canvas, scale
        self.scrims: list[Scrim] = []
        self._bare: dict[tuple[Box, bool], Color] = {}

    def worst(self, box: Box, lightest: bool) -> Color:
        """The lightest or the darkest colour in a box, scrims included."""
        color = self._bare_worst(box, lightest)
        for scrim in self.scrims:
            color = _blend(color, scrim.color, _least_opacity(scrim, box))
        return color

    def typical(self, box: Box) -> Color:
        return _blend(self.worst(box, True), self.worst(box, False), 0.5)

    def busyness(self, box: Box) -> float:
        part = box.within(self._bounds)
        bare = self._terrain.busyness_under(self._on_photo(part)) if part.area else 0
        return bare * math.prod(1 - _least_opacity(scrim, box) for scrim in self.scrims)

    def lowest_contrast(self, element: Placed) -> float:
        """As a share of what the element's text needs."""
        return min(
            ink.contrast(
                element.plate.color if element.plate else self.worst(box, self._is_light(ink))
            )
            / ratio
            for box, ink, ratio in self._inks(element)
        )

    def veil(self, texts: list[Placed], logos: list[Box], stage: Box, fade: float) -> None:
        """Add a gradient from each side that has text in need of one, then patch what is left.

        `logos` would be clearer on the ground's colour, and share in their side's gradient.
        """
        sides: dict[str, list[Ink]] = {}
        for text in sorted(texts, key=lambda text: -text.size):
            sides.setdefault(_side(text.box, stage), []).extend(self._inks(text))
        for logo in logos:
            if (side := _side(logo, stage)) != "over":
                sides.setdefault(side, []).append(Ink(logo, self._terrain.palette.ink, 2.6))
        for side, inks in sides.items():
            alike = [
                ink for ink in inks if self._is_light(ink.color) == self._is_light(inks[0].color)
            ]
            area = Box.around(ink.box for ink in alike)
            self._add(
                alike,
                self._from_side(side, area, fade),
                self._short_of_subject(side, area, fade),
                self._calming(area),
            )
        for text in texts:
            if self.lowest_contrast(text) < 1:
                self._patch(text)

    def _patch(self, text: Placed) -> None:
        """A soft shade behind one element; or, if the ad's ground would not help, a crisp label."""
        inks, box = list(self._inks(text)), text.box.grown(0.15 * text.size)
        if all(ink.color.contrast(self._terrain.palette.ground) >= _READABLE for ink in inks):
            self._add(inks, box, 0.35 * text.size)
        else:
            _, a, b = (
                0.35 * oklab(inks[0].color)
            ).tolist()  # a shade of the text is gentler than black
            labels = (from_oklab(0.3, a, b), from_oklab(0.2, a, b), WHITE, BLACK)
            color = max(
                labels, key=lambda label: min(4.8, *(ink.color.contrast(label) for ink in inks))
            )
            self.scrims.append(Scrim(box.grown(2 * self._scale).snapped(), 0.1, color, 1))

    def _short_of_subject(self, side: str, text: Box, fade: float) -> float:
        """The gradient's length, cut short where it would dim the subject's heart."""
        if not self._terrain.subject.parts:
            return fade
        core = self._terrain.core.laid_on(self._photo)
        x, y = core.centre
        room = {
            "left": x - text.right,
            "right": text.x - x,
            "top": y - text.bottom,
            "bottom": text.y - y,
        }
        return min(max(0.9 * room.get(side, fade), 0.4 * fade), fade)

    def _calming(self, box: Box) -> float:
        """The opacity that a busy ground needs whatever its contrast."""
        return min(0.9 * (self.busyness(box) - 0.25), 0.55)

    def _is_light(self, ink: Color) -> bool:
        """Against the ad's ground; or, where it is lost on that, against mid-grey."""
        ground = self._terrain.palette.ground
        return ink.luminance > (ground.luminance if ink.contrast(ground) >= _READABLE else 0.18)

    def _on_photo(self, box: Box) -> Box:
        x, y, width, height = self._photo
        return box.moved(-x, -y).scaled(1 / width, 1 / height)

    def _from_side(self, side: str, text: Box, fade: float) -> Box:
        left, top, right, bottom = self._canvas.edges
        if side == "over":
            return self._canvas if text.area > 0.12 * self._canvas.area else text.grown(0.05 * fade)
        return Box.between(
            text.x if side == "right" else left,
            text.y if side == "bottom" else top,
            text.right if side == "left" else right,
            text.bottom if side == "top" else bottom,
        )

    def _add(self, inks: list[Ink], box: Box, fade: float, least: float = 0) -> None:
        color, opacity = self._terrain.palette.ground, 0.0
        for line, ink, ratio in inks:
            if ink.contrast(color) >= _READABLE:
                worst = self.worst(line, self._is_light(ink))
                wanted = comfortable_contrast(_HEADROOM * ratio, self._is_light(ink))
                reachable = min(
                    wanted, max(0.8 * ink.contrast(color), _HEADROOM * ratio), ink.contrast(color)
                )
                opacity = max(opacity, _opacity(worst, color, ink, reachable))
        if max(opacity, least) > 0:
            self.scrims.append(Scrim(box.snapped(), fade, color, max(opacity, least)))

    def _inks(self, element: Placed) -> Iterator[Ink]:
        """Each line's surroundings, with each colour in it and the contrast that it needs."""
        assert element.color
        for line in element.lines:
            box = line.ink.grown(2 * self._scale)
            for color, scale in dict.fromkeys((run.color, run.scale) for run in line.shaped.runs):
                ratio = required_contrast(element.size * scale / self._scale)
                yield Ink(box, color or element.color, ratio)

    def _bare_worst(self, box: Box, lightest: bool) -> Color:
        if (box, lightest) not in self._bare:
            self._bare[box, lightest] = self._look_up(box, lightest)
        return self._bare[box, lightest]

    def _look_up(self, box: Box, lightest: bool) -> Color:
        panel, part = self._terrain.palette.ground, box.within(self._bounds)
        if not part.area:
            return panel
        color = self._terrain.extreme_under(self._on_photo(part), lightest)
        if (
            part.area < 0.98 * box.within(self._canvas).area
            and (panel.luminance > color.luminance) == lightest
        ):
            return panel
        return color


def _side(box: Box, stage: Box) -> str:
    x, y = box.centre
    outside = {
        "left": x < stage.x,
        "right": x > stage.right,
        "top": y < stage.y,
        "bottom": y > stage.bottom,
    }
    return next((side for side, is_there in outside.items() if is_there), "over")


def _blend(under: Color, over: Color, opacity: float) -> Color:
    (r, g, b), (r2, g2, b2) = under, over
    return Color(
        round(r + (r2 - r) * opacity), round(g + (g2 - g) * opacity), round(b + (b2 - b) * opacity)
    )


def _least_opacity(scrim: Scrim, box: Box) -> float:
    across = max(scrim.box.x - box.x, box.right - scrim.box.right, 0)
    down = max(scrim.box.y - box.y, box.bottom - scrim.box.bottom, 0)
    return scrim.opacity * float(scrim.strength(across) * scrim.strength(down))


def _opacity(ground: Color, veil: Color, ink: Color, ratio: float) -> float:
    """The least opacity, in steps of a 64th, at which `ink` reaches `ratio`; or 1."""
    light = ink.luminance > veil.luminance

    def enough(opacity: float) -> bool:
        mixed = _blend(ground, veil, opacity)
        return ink.contrast(mixed) >= ratio and (ink.luminance > mixed.luminance) == light

    if enough(0):
        return 0
    opacity, step = 1.0, 0.5
    while step >= 1 / 64:
        opacity -= step * enough(opacity - step)
        step /= 2
    return opacity
