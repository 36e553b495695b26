"""The glyphs of a page as pdfium reads them: what each stands for, where it is and how large."""

import ctypes
import functools
import itertools
import math
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pypdfium2.raw as pdfium

from everysize.masters.pdf.paintings import FLIP, Showing
from everysize.masters.pdf.renderer import Renderer, color_of
from everysize.model.color import Color
from everysize.model.geometry import Matrix
from everysize.model.paint import Outline, Point
from everysize.read.pdf import Handle, leaves

UNKNOWN = "\ufffd"  # for a glyph of which the file does not say what it stands for

_COPIES_DROPPED = 6  # pdfium reads no text that repeats one of so many objects before it
_PRESENTATION_FORMS = range(0xFB1D, 0xFEFD)  # of Hebrew and Arabic
_TEXT_HOLDERS = (pdfium.FPDF_PAGEOBJ_TEXT, pdfium.FPDF_PAGEOBJ_FORM)


class Glyph(NamedTuple):
    text: str
    start: float  # px along the baseline, from its run's origin
    end: float


@dataclass(eq=False, kw_only=True)
class Run:
    """Glyphs that one instruction shows. Lengths are in the master's pixels."""

    painting: int
    showing: Showing
    origin: Point
    angle: float  # of its baseline, in radians, clockwise
    size: float  # of an em
    color: Color
    outline: Outline | None
    glyphs: list[Glyph] = field(default_factory=list)

    @property
    def extent(self) -> tuple[float, float]:
        return min(glyph.start for glyph in self.glyphs), max(glyph.end for glyph in self.glyphs)

    def place_of(self, point: Point) -> Point:
        """How far a point is along this run's baseline, and how far below it."""
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return x * cos + y * sin, y * cos - x * sin


class _Character(NamedTuple):
    address: int  # of its text object
    origin: Point
    centre: Point
    text: str


def is_mark(text: str) -> bool:
    """Whether it is an accent, a vowel sign or the like, which stands on another letter."""
    return bool(text) and all(unicodedata.category(character) == "Mn" for character in text)


def is_leftward(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def read_runs(renderer: Renderer) -> list[Run]:
    """In painting order, each with a glyph at least. Call it before anything is drawn."""
    owners: dict[int, tuple[int, Showing]] = {}
    for index, painting in enumerate(renderer.paintings):
        for showing in painting.showings:
            owners.setdefault(showing.number, (index, showing))
    if not owners:
        return []
    runs: dict[int, Run] = {}  # by the address of pdfium's object
    handles = [h for h in renderer.page.objects() if pdfium.FPDFPageObj_GetType(h) in _TEXT_HOLDERS]
    for handle, matrix in leaves(handles):
        if owner := owners.pop(_showing_number(handle), None):
            runs[_address(handle)] = _run(handle, matrix.then(FLIP), *owner)
    # The letters of a ligature share their place.
    for place, letters in itertools.groupby(_characters(renderer.page.handle), lambda c: c[:3]):
        address, origin, centre = place
        if run := runs.get(address):
            run.glyphs.append(_glyph(run, "".join(c.text for c in letters), origin, centre))
    found = [run for run in runs.values() if run.size > 0]
    for position, run in enumerate(found):
        if not run.glyphs:
            run.glyphs = _unread_glyphs(run, found[max(position - _COPIES_DROPPED, 0) : position])
    return found


def _address(handle: Handle) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def _showing_number(handle: Handle) -> int:
    number = ctypes.c_int(-1)
    if marks := pdfium.FPDFPageObj_CountMarks(handle):
        mark = pdfium.FPDFPageObj_GetMark(handle, marks - 1)
        pdfium.FPDFPageObjMark_GetParamIntValue(mark, b"N", number)
    return number.value


def _run(handle: Handle, matrix: Matrix, painting: int, showing: Showing) -> Run:
    font_size = ctypes.c_float()
    pdfium.FPDFTextObj_GetFontSize(handle, font_size)
    em = Matrix(a=font_size.value, d=font_size.value).then(matrix)
    width = math.hypot(em.a, em.b)
    outline = None
    if showing.stroke_width is not None:
        outline = Outline(paint=color_of(handle, True), width=round(showing.stroke_width, 3))
    return Run(
        painting=painting,
        showing=showing,
        origin=(matrix.e, matrix.f),
        angle=math.atan2(em.b, em.a),
        size=abs(em.determinant) / width if width else 0,  # its height, however slanted or narrow
        color=color_of(handle, is_stroke=not showing.is_filled),
        outline=outline,
    )


def _characters(page: Handle) -> Iterator[_Character]:
    """Without pdfium's own guesses at spaces and line ends."""
    text = pdfium.FPDFText_LoadPage(page)
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    try:
        for index in range(pdfium.FPDFText_CountChars(text)):
            if pdfium.FPDFText_IsGenerated(text, index):
                continue
            code = pdfium.FPDFText_GetUnicode(text, index)
            if pdfium.FPDFText_IsHyphen(text, index):
                character = "-"
            elif pdfium.FPDFText_HasUnicodeMapError(text, index) or not 0 < code <= sys.maxunicode:
                character = UNKNOWN
            else:
                character = chr(code)
            pdfium.FPDFText_GetCharOrigin(text, index, x, y)
            pdfium.FPDFText_GetLooseCharBox(text, index, box)
            centre = (box.left + box.right) / 2, -(box.top + box.bottom) / 2
            address = _address(pdfium.FPDFText_GetTextObject(text, index))
            yield _Character(address, (x.value, -y.value), centre, character)
    finally:
        pdfium.FPDFText_ClosePage(text)


def _glyph(run: Run, text: str, origin: Point, centre: Point) -> Glyph:
    # pdfium gives a character beyond the first 65,536 in two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    # It turns round the letters of a leftward ligature, unless Unicode has one for them.
    if len(text) > 1 and is_leftward(text) and text not in _leftward_ligatures():
        text = text[::-1]
    start, middle = run.place_of(origin)[0], run.place_of(centre)[0]
    if run.showing.font.is_vertical:
        return Glyph(text, 0, run.size)
    if is_mark(text):
        return Glyph(text, middle, middle)
    return Glyph(text, start, max(2 * middle - start, start))


@functools.cache
def _leftward_ligatures() -> set[str]:
    return {unicodedata.normalize("NFKC", chr(code)) for code in _PRESENTATION_FORMS}


def _unread_glyphs(run: Run, earlier: list[Run]) -> list[Glyph]:
    """pdfium passes over a second copy of some text, and over text that has no ink."""
    for twin in reversed(earlier):
        if (twin.showing.codes, twin.showing.font) == (run.showing.codes, run.showing.font):
            return twin.glyphs
    return [Glyph(" " if run.showing.codes else "", 0, 0)]
