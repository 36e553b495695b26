"""Text on a path."""

import math
from dataclasses import replace
from xml.etree.ElementTree import Element

import numpy as np
from fontTools.pens.basePen import BasePen

from everysize.masters.svg.shapes import Point, steps_of
from everysize.masters.svg.typeset import Glyph
from everysize.read.svg import spaces, values
from everysize.read.svg.spaces import Space

_STEPS = np.linspace(0, 1, 65)[1:, None]  # along each curve


class _Polyline(BasePen):
    def __init__(self) -> None:
        super().__init__()
        self.points: list[Point] = []

    def _moveTo(self, point: Point) -> None:
        self.points.append(point)

    _lineTo = _moveTo

    def _curveToOne(self, *controls: Point) -> None:
        a, b, c, d = np.array([self.points[-1], *controls])
        t, rest = _STEPS, 1 - _STEPS
        self.points += (rest**3 * a + 3 * rest**2 * t * b + 3 * rest * t**2 * c + t**3 * d).tolist()


def along(glyphs: list[Glyph], path: Element, offset: str) -> list[Glyph]:
    """Glyphs that were set on a straight line from 0, 0. Those past the path's ends are dropped."""
    pen = _Polyline()
    for name, points in steps_of(path, Space()):
        getattr(pen, name)(*points)
    if len(pen.points) < 2:
        return []
    matrix = spaces.transform(path.get("transform", ""))
    xs, ys = np.array([matrix.point(*point) for point in pen.points]).T
    with np.errstate(all="ignore"):
        distances = np.concatenate([[0], np.hypot(np.diff(xs), np.diff(ys)).cumsum()])
    length = float(distances[-1])
    if not math.isfinite(length):
        return []

    def point_at(distance: float) -> Point:
        return float(np.interp(distance, distances, xs)), float(np.interp(distance, distances, ys))

    start, placed = values.resolved(offset, length), []
    for glyph in glyphs:
        half = glyph.advance / 2
        middle = start + glyph.x + half
        if not 0 <= middle <= length:
            continue
        step = max(half, length / 1000)
        (x0, y0), (x, y), (x1, y1) = (point_at(middle + by) for by in (-step, 0, step))
        angle = math.atan2(y1 - y0, x1 - x0)
        cos, sin = math.cos(angle), math.sin(angle)
        x, y = x - half * cos - glyph.y * sin, y - half * sin + glyph.y * cos
        placed.append(replace(glyph, x=x, y=y, turn=glyph.turn + math.degrees(angle)))
    return placed
