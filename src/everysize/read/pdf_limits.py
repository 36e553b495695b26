"""Refuses a PDF picture that would keep pdfium busy for minutes, since that cannot be stopped."""

import io
import zlib
from typing import Any

import pikepdf

from everysize import limits
from everysize.errors import InputError
from everysize.model.geometry import IDENTITY, Matrix
from everysize.read.decode import not_an_image
from everysize.read.pdf_streams import check_intact, limited_unzipping

_PAINTING = "S s f F f* B B* b b* sh Tj TJ ' \" BI ID EI"
_FOLLOWED = f"q Q cm gs scn SCN Do {_PAINTING}"
_FORM_BYTES = 1000  # what each use of a form counts as, at least, so that empty ones add up too
# pikepdf's objects have whatever type the file gives them, so damage shows as any of these.
_SIGNS_OF_DAMAGE = (pikepdf.PdfError, AttributeError, LookupError, RuntimeError, TypeError)


def check_limits(data: bytes, name: str) -> None:
    """Of its first page. Hold pdfium's lock."""
    try:
        with limited_unzipping(), pikepdf.open(io.BytesIO(data)) as pdf:
            page = pdf.pages[0]
            left, bottom, right, top = map(float, page.mediabox)
            work = _Work(name, abs((right - left) * (top - bottom)))
            work.add(page.obj, IDENTITY, pikepdf.Dictionary(), depth=0)
    except InputError:
        raise
    except pikepdf.PasswordError:
        pass  # which pdfium reports
    except (*_SIGNS_OF_DAMAGE, ValueError, OSError, SyntaxError, zlib.error):
        raise not_an_image(name) from None


class _Work:
    """What drawing a page takes, with each use of a form counted again."""

    def __init__(self, name: str, page_area: float) -> None:
        self._name, self._page_area = name, page_area
        self._bytes = self._objects = 0

    def add(self, owner: Any, space: Matrix, inherited: Any, depth: int) -> None:
        """`owner` is a page, a form or a pattern, and `space` its matrix on the page."""
        if depth > limits.PDF_DEPTH:
            raise self._refusal(f"{limits.PDF_DEPTH} groups within each other")
        self._count_bytes(owner)
        named = owner.get("/Resources", inherited)
        matrix, saved, patterns = space, [], set()
        for instruction in pikepdf.parse_content_stream(owner, _FOLLOWED):
            operator, operands = str(instruction.operator), instruction.operands
            if operator == "q":
                saved.append(matrix)
            elif operator == "Q":
                matrix = saved.pop() if saved else matrix
            elif operator == "cm":
                matrix = Matrix(*map(float, operands)).then(matrix)
            elif operator in ("scn", "SCN"):
                if isinstance(operands[-1], pikepdf.Name) and str(operands[-1]) not in patterns:
                    patterns.add(str(operands[-1]))
                    self._add_pattern(named.Pattern[operands[-1]], space, named, depth)
            elif (form := _form_used(operator, operands, named)) is not None:
                self.add(form, _matrix_of(form).then(matrix), named, depth + 1)
            elif operator != "gs":
                self._objects += 1
                if self._objects > limits.PDF_OBJECTS:
                    raise self._refusal(f"{limits.PDF_OBJECTS:,} objects")

    def _count_bytes(self, owner: Any) -> None:
        contents = owner if isinstance(owner, pikepdf.Stream) else owner.get("/Contents", [])
        for stream in [contents] if isinstance(contents, pikepdf.Stream) else contents:
            length = check_intact(stream, limits.PDF_CONTENT_BYTES)
            if length <= limits.PDF_CONTENT_BYTES:
                length = len(stream.read_bytes())  # it may have other filters
            self._bytes += max(length, _FORM_BYTES)
            if self._bytes > limits.PDF_CONTENT_BYTES:
                raise self._refusal(f"{limits.PDF_CONTENT_BYTES // 10**6} MB of drawing")

    def _add_pattern(self, pattern: Any, space: Matrix, named: Any, depth: int) -> None:
        if not isinstance(pattern, pikepdf.Stream):  # a gradient, which has no tiles
            return
        matrix = _matrix_of(pattern).then(space)
        stretch = matrix.a * matrix.d - matrix.b * matrix.c
        tile_area = abs(float(pattern.XStep) * float(pattern.YStep) * stretch)
        if tile_area and self._page_area / tile_area > limits.PDF_TILES:
            raise self._refusal(f"{limits.PDF_TILES:,} tiles in a pattern")
        self.add(pattern, matrix, named, depth + 1)

    def _refusal(self, limit: str) -> InputError:
        return InputError(f"{self._name} has a page with more than {limit}. Export it as a PNG.")


def _form_used(operator: str, operands: Any, named: Any) -> Any:
    """The form that an instruction draws, or sets as a soft mask. None if there is none."""
    if operator == "Do":
        target = named.XObject[operands[0]]
        return target if target.get("/Subtype") == "/Form" else None
    if operator == "gs":
        mask = named.ExtGState[operands[0]].get("/SMask")
        return mask.G if isinstance(mask, pikepdf.Dictionary) else None
    return None


def _matrix_of(owner: Any) -> Matrix:
    return Matrix(*map(float, owner.get("/Matrix", IDENTITY)))
