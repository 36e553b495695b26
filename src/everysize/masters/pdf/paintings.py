"""A page's content, cut into paintings that each carry all that they need to be drawn.

Their matrices lead to the master's pixels, but with y going up, as in any PDF: the master's point
(x, y) is at (x, -y).
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pikepdf

from everysize.masters.pieces import Group
from everysize.model.geometry import IDENTITY, Box, Matrix

FLIP = Matrix(d=-1)  # from the paintings' space to the master's, and back
NORMAL = "/Normal"  # the blend mode


class Resource(NamedTuple):
    """A font, a picture, a gradient or the like, by the name that our instructions give it."""

    category: str  # as "/Font"
    name: str
    value: pikepdf.Object


class Code(NamedTuple):
    """PDF instructions, and the resources that they name."""

    source: bytes
    uses: tuple[Resource, ...] = ()

    @classmethod
    def joined(cls, parts: Iterable["Code"]) -> "Code":
        parts = list(parts)
        uses = tuple(resource for part in parts for resource in part.uses)
        return cls(b"\n".join([part.source for part in parts]), uses)


def numbers(values: Iterable[float]) -> bytes:
    """As PDF writes them, which is never with an exponent."""
    return b" ".join([(b"%.10f" % value).rstrip(b"0").rstrip(b".") for value in values])


class Showing(NamedTuple):
    """One instruction that shows text."""

    number: int  # with which it is marked, to find it among pdfium's objects
    codes: bytes  # of its glyphs, which a second copy shares
    stands_for: str | None  # the words that the file gives in place of the glyphs' own
    has_pattern: bool  # and so no one colour
    line_width: float  # of its stroke, in the master's pixels


@dataclass(frozen=True, eq=False)
class Clip:
    code: Code
    matrix: Matrix
    box: Box | None  # around it, in the master's pixels; None if it is text
    is_rectangle: bool = False  # an upright one, which is all of its box
    showings: tuple[Showing, ...] = ()


class SoftMask(NamedTuple):
    code: Code
    matrix: Matrix


@dataclass(frozen=True, eq=False, kw_only=True)
class Painting:
    """A path, some text, an image, a shading, or a group whose transparency makes it one thing."""

    kind: Literal["text", "shape", "pixels"]
    code: Code  # with its colours, line style, font and opacity
    matrix: Matrix = IDENTITY
    clips: tuple[Clip, ...] = ()  # the outermost first
    soft_mask: SoftMask | None = None
    blend: Code | None = None  # which sets its blend mode, unless that is Normal
    blend_mode: str = NORMAL
    backdrop_start: int = 0  # the first painting that it blends with
    groups: tuple[Group, ...] = ()
    showings: tuple[Showing, ...] = ()
    density: float = math.inf
    is_plain: bool = False  # painted in one opaque colour
    is_stroke: bool = False  # with no fill
    fills_its_bounds: bool = False  # as an opaque, upright image does, if nothing clips it
