"""Paths as clips, each with the box around it."""

from collections.abc import Sequence

import numpy as np
import pikepdf

from everysize.masters.pdf.page import Instruction
from everysize.masters.pdf.paintings import FLIP, Clip, Code, numbers
from everysize.model.geometry import Box, Matrix

_EDGE_SLACK = 0.51  # px by which a clip may fall short of the canvas and still be the canvas
_UPRIGHT_SLACK = 0.01  # px


def of_path(path: Sequence[Instruction], is_even_odd: bool, matrix: Matrix) -> Clip:
    values: list[float] = []
    for instruction in path:
        operands = [float(operand) for operand in instruction.operands]
        values += _corners(Box(*operands)) if str(instruction.operator) == "re" else operands
    ending = b" W* n" if is_even_odd else b" W n"
    return _clip(pikepdf.unparse_content_stream(path) + ending, values or [0, 0], matrix)


def of_box(box: Box, matrix: Matrix) -> Clip:
    return _clip(numbers(box) + b" re W n", _corners(box), matrix)


def is_canvas(clip: Clip, canvas: Box) -> bool:
    """Such a clip is left out, so that what bleeds off the canvas keeps the rest of itself."""
    return clip.is_rectangle and clip.box is not None and clip.box.grown(_EDGE_SLACK).holds(canvas)


def _clip(source: bytes, values: list[float], matrix: Matrix) -> Clip:
    """`values` has x and y for each of the path's points, and for its curves' handles."""
    a, b, c, d, e, f = matrix.then(FLIP)
    points = np.reshape(values, (-1, 2)) @ ((a, b), (c, d)) + (e, f)
    box = Box.between(*points.min(0).tolist(), *points.max(0).tolist())
    is_rectangle = False
    if len(points) in (4, 5):
        steps = np.abs(points - np.roll(points, 1, axis=0))
        is_rectangle = bool(steps.min(axis=1).max() < _UPRIGHT_SLACK)
    return Clip(Code(source), matrix, box, is_rectangle)


def _corners(box: Box) -> list[float]:
    return [box.x, box.y, box.right, box.y, box.right, box.bottom, box.x, box.bottom]
