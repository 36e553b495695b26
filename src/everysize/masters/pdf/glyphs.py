"""The letters of a page as pdfium reads them: where each is, and in what style."""

import ctypes
import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

import pypdfium2.raw as pdfium

from everysize.masters.pdf.paintings import FLIP, Showing
from everysize.masters.pdf.proof import Proof, color_of
from everysize.model.color import Color
from everysize.model.geometry import Matrix
from everysize.model.paint import Outline, Point
from everysize.read.pdf import Handle, leaves

_SUBSET_PREFIX = re.compile(r"^([A-Z]{6}\+)+")
_ENCODING_SUFFIX = re.compile(r"-Identity-[HV]$")
_ITALIC_FLAG = 1 << 6
# The longer names first, as they hold the shorter.
_WEIGHTS = {
    "extralight|ultralight": 200,
    "semibold|demi": 600,
    "extrabold|ultrabold": 800,
    "thin|hairline": 100,
    "light": 300,
    "medium": 500,
    "black|heavy": 900,
    "bold": 700,
    "regular|roman|book": 400,
}
_STROKED_MODES = (pdfium.FPDF_TEXTRENDERMODE_STROKE, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)


class Font(NamedTuple):
    name: str
    weight: int | None
    is_italic: bool
    file: bytes  # empty if it is not embedded, or is drawn with PDF's own instructions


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
    font: Font
    color: Color
    opacity: float
    is_filled: bool
    outline: Outline | None
    glyphs: list[Glyph] = field(default_factory=list)

    def place_of(self, point: Point) -> Point:
        """How far a point is along this run's baseline, and how far below it."""
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return x * cos + y * sin, y * cos - x * sin


def read_runs(proof: Proof, indices: list[int]) -> list[Run]:
    """Those of these paintings, in painting order. Call it before anything is drawn."""
    owners: dict[int, tuple[int, Showing]] = {}
    for index in indices:
        for showing in proof.paintings[index].showings:
            owners.setdefault(showing.number, (index, showing))
    if not owners:
        return []
    fonts: dict[int, Font] = {}
    runs: dict[int, Run] = {}  # by the address of pdfium's object
    handles = [
        handle
        for handle in proof.page.objects()
        if pdfium.FPDFPageObj_GetType(handle)
        in (pdfium.FPDF_PAGEOBJ_TEXT, pdfium.FPDF_PAGEOBJ_FORM)
    ]
    for handle, matrix in leaves(handles):
        if owner := owners.pop(_showing_number(handle), None):
            runs[_address(handle)] = _run(handle, matrix.then(FLIP), *owner, fonts)
    _add_glyphs(proof.page.handle, runs)
    return [run for run in runs.values() if run.size > 0]


def _address(handle: Handle) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def _showing_number(handle: Handle) -> int:
    number = ctypes.c_int(-1)
    if marks := pdfium.FPDFPageObj_CountMarks(handle):
        mark = pdfium.FPDFPageObj_GetMark(handle, marks - 1)
        pdfium.FPDFPageObjMark_GetParamIntValue(mark, b"N", number)
    return number.value


def _run(
    handle: Handle, matrix: Matrix, painting: int, showing: Showing, fonts: dict[int, Font]
) -> Run:
    font = pdfium.FPDFTextObj_GetFont(handle)
    if _address(font) not in fonts:
        fonts[_address(font)] = _font(font)
    font_size = ctypes.c_float()
    pdfium.FPDFTextObj_GetFontSize(handle, font_size)
    em = Matrix(a=font_size.value, d=font_size.value).then(matrix)
    mode = pdfium.FPDFTextObj_GetTextRenderMode(handle)
    is_filled = mode != pdfium.FPDF_TEXTRENDERMODE_STROKE
    color, opacity = color_of(handle, is_stroke=not is_filled)
    outline = None
    if mode in _STROKED_MODES:
        outline = Outline(paint=color_of(handle, is_stroke=True)[0], width=showing.line_width)
    width = math.hypot(em.a, em.b)
    return Run(
        painting=painting,
        showing=showing,
        origin=(matrix.e, matrix.f),
        angle=math.atan2(em.b, em.a),
        size=abs(em.determinant) / width if width else 0,  # its height, however slanted or narrow
        font=fonts[_address(font)],
        color=color,
        opacity=opacity,
        is_filled=is_filled,
        outline=outline,
    )


def _font(handle: Handle) -> Font:
    buffer = ctypes.create_string_buffer(pdfium.FPDFFont_GetBaseFontName(handle, None, 0) + 1)
    pdfium.FPDFFont_GetBaseFontName(handle, buffer, len(buffer))
    name = _ENCODING_SUFFIX.sub("", _SUBSET_PREFIX.sub("", buffer.value.decode(errors="replace")))
    file = b""
    if pdfium.FPDFFont_GetIsEmbedded(handle) == 1:
        length = ctypes.c_size_t()
        pdfium.FPDFFont_GetFontData(handle, None, 0, length)
        data = (ctypes.c_uint8 * length.value)()
        pdfium.FPDFFont_GetFontData(handle, data, length.value, length)
        file = bytes(data)
    style = re.split("[-,]", name, maxsplit=1)[-1].replace("-", "").lower()
    weight = next((weight for words, weight in _WEIGHTS.items() if re.search(words, style)), None)
    is_italic = bool(max(pdfium.FPDFFont_GetFlags(handle), 0) & _ITALIC_FLAG)
    return Font(name, weight, is_italic or bool(re.search("italic|oblique", style)), file)


def _add_glyphs(page: Handle, runs: dict[int, Run]) -> None:
    """pdfium's own guesses at spaces and line ends are left out."""
    text = pdfium.FPDFText_LoadPage(page)
    x, y, rectangle = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    for index in range(pdfium.FPDFText_CountChars(text)):
        run = runs.get(_address(pdfium.FPDFText_GetTextObject(text, index)))
        if run is None or pdfium.FPDFText_IsGenerated(text, index):
            continue
        pdfium.FPDFText_GetCharOrigin(text, index, x, y)
        pdfium.FPDFText_GetLooseCharBox(text, index, rectangle)
        start = run.place_of((x.value, -y.value))[0]
        centre = (rectangle.left + rectangle.right) / 2, -(rectangle.top + rectangle.bottom) / 2
        end = 2 * run.place_of(centre)[0] - start
        character = chr(min(pdfium.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if pdfium.FPDFText_IsHyphen(text, index):
            character = "-"
        run.glyphs.append(Glyph(character, start, max(end, start)))
    pdfium.FPDFText_ClosePage(text)
