"""The geometry of one shape."""

import math
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path.parser import parse_path

from everysize.model.geometry import Box, Matrix
from everysize.read.svg import values
from everysize.read.svg.spaces import Space

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_SLACK = 0.01  # px by which a rectangle's corner may be out

Point = tuple[float, float]
Steps = list[tuple[str, Any]]  # the calls that draw it with one of fontTools' pens


class Geometry(NamedTuple):
    box: Box
    is_rectangle: bool  # an upright one, which fills its box


def geometry_of(shape: Element, space: Space, matrix: Matrix) -> Geometry | None:
    """Of its outline once `matrix` has moved it. None if it has no outline."""
    steps = steps_of(shape, space)
    bounds = BoundsPen(None, ignoreSinglePoints=True)
    pen = bounds if matrix.is_upright else TransformPen(bounds, matrix)
    for name, points in steps:
        getattr(pen, name)(*points)
    if bounds.bounds is None:
        return None
    box = Box.between(*bounds.bounds)
    if matrix.is_upright:
        box = matrix.around(box)
    if not all(map(math.isfinite, box)):
        return None
    return Geometry(box, _fills(steps, matrix, box))


def steps_of(shape: Element, space: Space) -> Steps:
    return _steps(_path_data(shape, space))


@lru_cache(64)  # a clip is read once for each thing that it clips
def _steps(data: str) -> Steps:
    pen = RecordingPen()
    # As in a browser, a path is drawn as far as its first mistake.
    with suppress(ValueError, IndexError, TypeError, ArithmeticError, AttributeError):
        parse_path(data, pen)
    return list(pen.value)


def _path_data(shape: Element, space: Space) -> str:
    def length(name: str) -> float:
        return space.length(shape, name)

    if shape.tag == "path":
        return shape.get("d", "")
    if shape.tag == "line":
        return f"M{length('x1')} {length('y1')}L{length('x2')} {length('y2')}"
    if shape.tag in ("polyline", "polygon"):
        return "M" + " ".join(map(str, values.numbers(shape.get("points", ""))))
    if shape.tag == "circle":
        rx = ry = length("r")
    else:  # where one radius is missing, it is the other
        rx = length("rx" if "rx" in shape.attrib else "ry")
        ry = length("ry" if "ry" in shape.attrib else "rx")
    if shape.tag == "rect":
        return _rounded(space.box(shape), rx, ry)
    return _rounded(Box(length("cx") - rx, length("cy") - ry, 2 * rx, 2 * ry), rx, ry)


def _rounded(box: Box, rx: float, ry: float) -> str:
    if min(box.width, box.height) <= 0:
        return ""
    left, top, right, bottom = box.edges
    rx, ry = min(rx, box.width / 2), min(ry, box.height / 2)
    if min(rx, ry) <= 0:
        return f"M{left} {top}H{right}V{bottom}H{left}Z"
    arc = f"A{rx} {ry} 0 0 1 "
    return (
        f"M{left + rx} {top}H{right - rx}{arc}{right} {top + ry}V{bottom - ry}"
        f"{arc}{right - rx} {bottom}H{left + rx}{arc}{left} {bottom - ry}V{top + ry}"
        f"{arc}{left + rx} {top}Z"
    )


def _fills(steps: Steps, matrix: Matrix, box: Box) -> bool:
    """Whether the outline is one polygon with the area of its box."""
    if any(name in ("curveTo", "qCurveTo") for name, _ in steps):
        return False
    corners = [matrix.point(*points[0]) for _, points in steps if points]
    if len({*corners}) != 4:
        return False
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    area = abs(sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in sides)) / 2
    return box.area - area <= _SLACK * (box.width + box.height)
