"""What shows of the artwork for some of its words: all of theirs, and nothing of a neighbour's."""

from collections.abc import Sequence
from typing import NamedTuple

from everysize.model.geometry import Box, Matrix
from everysize.model.paint import Fade, Point
from everysize.model.scene import Contour

MARGIN = 0.3  # ems of artwork that go with a word, where nothing else is near
TIGHT = 0.8  # px: ink that is nearer than this is parted by its cut, and not by a rectangle
Polygon = list[Point]


class Cutting(NamedTuple):
    """One word's artwork."""

    box: Box
    cut: tuple[float, ...]  # the corners of a polygon around it, x and y in turn; or none


class Window(NamedTuple):
    """In the lettering's own coordinates."""

    box: Box
    polygons: Sequence[Polygon] = ()  # which together show less than the box; all run clockwise
    fades: tuple[float, float, float, float] | None = None  # inwards from the box's edges

    def clip(self, matrix: Matrix) -> Contour:
        path = ""
        for polygon in self.polygons:
            points = (matrix.point(x, y) for x, y in polygon)
            path += "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z"
        return Contour(box=matrix.around(self.box), path=path)

    def fade(self, matrix: Matrix) -> Fade | None:
        if self.fades is None:
            return None
        left, top, right, bottom = (width * matrix.a for width in self.fades)
        return Fade(box=matrix.around(self.box), widths=(left, top, right, bottom))


def window(words: Sequence[Cutting], others: Sequence[Cutting], size: float, glow: float) -> Window:
    """`glow` is in pixels. It dies away across the gap to each neighbour, so no edge shows."""
    ink = Box.around(word.box for word in words)
    margin = max(MARGIN * size, glow)
    near = [other.box for other in others if other.box.overlaps(ink.grown(2 * margin))]
    if any(box.overlaps(ink.grown(TIGHT)) for box in near):
        polygons = [_polygon(word, near, margin) for word in words]
        corners = (Box(x, y, 0, 0) for polygon in polygons for x, y in polygon)
        return Window(Box.around(corners), polygons)
    gaps = _gaps(ink, near, 2 * margin)
    if not glow:
        return Window(_grown(ink, [gap / 2 for gap in gaps]))
    left, top, right, bottom = (gap if gap < 2 * margin else 0 for gap in gaps)
    return Window(_grown(ink, gaps), fades=(left, top, right, bottom))


def _polygon(word: Cutting, near: Sequence[Box], margin: float) -> Polygon:
    corners = list(zip(word.cut[::2], word.cut[1::2], strict=False))
    if len(corners) >= 3:
        return corners
    halves = [gap / 2 for gap in _gaps(word.box, near, 2 * margin)]
    left, top, right, bottom = _grown(word.box, halves).edges
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _gaps(ink: Box, others: Sequence[Box], most: float) -> list[float]:
    """How far the box can grow to the left, top, right and bottom before it meets another."""
    gaps = [most] * 4
    for other in others:
        apart = [
            ink.x - other.right,
            ink.y - other.bottom,
            other.x - ink.right,
            other.y - ink.bottom,
        ]
        # One that lies off a corner is kept out on the side where it is further away.
        side = apart.index(max(apart))
        gaps[side] = min(gaps[side], max(apart[side], 0))
    return gaps


def _grown(box: Box, by: Sequence[float]) -> Box:
    left, top, right, bottom = by
    return Box.between(box.x - left, box.y - top, box.right + right, box.bottom + bottom)
