"""Shaped text. Lengths are in ems, y points down, and a line's origin is on its baseline."""

from typing import NamedTuple

from everysize.model.color import Color
from everysize.model.geometry import Box


class FontFile(NamedTuple):
    path: str
    number: int  # of the face, in a collection
    version: tuple[int, int]  # when the file last changed, and its length


class FontStyle(NamedTuple):
    file: FontFile
    axes: tuple[tuple[str, float], ...] = ()
    embolden: float = 0  # these two stand in for styles that the family lacks
    slant: float = 0


class GlyphRun(NamedTuple):
    font: FontStyle
    scale: float
    color: Color | None  # None is the element's own
    glyphs: tuple[tuple[int, float, float], ...]  # an id, x and y
    strike: Box | None = None


class ShapedLine(NamedTuple):
    text: str
    runs: tuple[GlyphRun, ...]  # left to right
    ink: Box
