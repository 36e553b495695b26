"""A page's content, cut into paintings that each carry all that they need to be drawn.

Their matrices lead to the master's pixels, but with y going up, as in any PDF: the master's point
(x, y) is at (x, -y).
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pikepdf

from everysize.masters.pdf.fonts import Font
from everysize.masters.pieces import Group
from everysize.model.geometry import IDENTITY, Box, Matrix

Kind = Literal["text", "shape", "pixels"]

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


class Substitute(NamedTuple):
    """Words that the file gives in place of what some glyphs would stand for one by one."""

    number: int  # which tells apart two with the same words
    words: str


class Showing(NamedTuple):
    """One instruction that shows text."""

    number: int  # with which it is marked, to find it among pdfium's objects
    codes: bytes  # of its glyphs, which a second copy shares
    font: Font
    substitute: Substitute | None
    is_filled: bool
    stroke_width: float | None  # in the master's pixels, if it is stroked
    opacity: float  # 0 for text that is there only to be searched
    has_pattern: bool  # and so no one colour

    @property
    def is_plain(self) -> bool:
        return self.opacity == 1 and self.stroke_width is None and not self.has_pattern


@dataclass(frozen=True, eq=False)
class Clip:
    code: Code
    matrix: Matrix
    box: Box | None  # around it, in the master's pixels; None if it is text
    is_rectangle: bool = False  # an upright one, which is all of its box
    showings: tuple[Showing, ...] = ()


class MaskShape(NamedTuple):
    """An opaque fill within a soft mask."""

    outline: Clip
    is_white: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Painting:
    """A path, some text, an image, a shading, or a group whose transparency makes it one thing."""

    kind: Kind
    code: Code  # with its colours, line style, font and opacity
    matrix: Matrix = IDENTITY
    clips: tuple[Clip, ...] = ()  # the outermost first
    soft_mask: Code | None = None  # which sets it, where the matrix is the identity
    blend: Code | None = None  # which sets its blend mode, unless that is Normal
    blend_mode: str = NORMAL
    backdrop_start: int = 0  # the first painting that it blends with
    groups: tuple[Group, ...] = ()
    showings: tuple[Showing, ...] = ()
    density: float = math.inf
    is_plain: bool = False  # painted in one opaque colour
    is_tiled: bool = False  # a path that is filled with a picture
    stroke_width: float | None = None  # in the master's pixels, if it is a stroke with no fill
    mask_shape: MaskShape | None = None
    fills_its_bounds: bool = False  # as an opaque, upright image does, if nothing clips it
