"""What is shared while one page is read: its canvas, its layers and its limits."""

import itertools
from typing import Any

import pikepdf
from pikepdf import Object

from everysize.masters import limits, rgba
from everysize.masters.names import designers_name
from everysize.masters.pdf.layers import Layers
from everysize.masters.pdf.paintings import FLIP
from everysize.masters.pdf.resources import Resources
from everysize.masters.pieces import Group
from everysize.model.geometry import Box, Matrix
from everysize.read.pdf_streams import check_intact

Instruction = Any  # one of pikepdf's, with an operator and operands

_FORM_BYTES = 1000  # what each use of a form counts as, at least, so that empty ones add up too
_QUARTER_TURN = Matrix(0, 1, -1, 0)


class PageContext:
    def __init__(self, pdf: pikepdf.Pdf, page: pikepdf.Page, name: str) -> None:
        self.name = name  # the file's, for errors
        self.resources, self.layers = Resources(pdf), Layers(pdf)
        self.numbers = itertools.count()  # for groups, showings and marked content
        self._bytes = self._paintings = 0
        box, upright = _trimmed(page), FLIP
        for _ in range(int(page.obj.get("/Rotate", 0)) // 90 % 4):
            upright = upright.then(_QUARTER_TURN)
        box = upright.around(box)
        self.width, self.height = rgba.size_at(box, float(page.obj.get("/UserUnit", 1)))
        limits.check_size(name, self.width, self.height)
        self.canvas = Box(0, 0, self.width, self.height)
        # From the page's own space to the paintings'.
        self.matrix = upright.then(Matrix.between(box, self.canvas)).then(FLIP)

    def instructions(self, owner: Object) -> list[Instruction]:
        """Of a page, a form or a pattern, with any inline images made into ordinary ones."""
        streams: Any = owner if isinstance(owner, pikepdf.Stream) else owner.get("/Contents")
        if streams is None:
            return []
        has_inline_images = False
        for stream in [streams] if isinstance(streams, pikepdf.Stream) else streams:
            allowed = limits.PDF_CONTENT_BYTES - self._bytes
            self._bytes += max(check_intact(stream, allowed), _FORM_BYTES)
            self.check(self._bytes, limits.PDF_CONTENT_BYTES, "bytes of drawing on a page")
            has_inline_images = has_inline_images or b"BI" in stream.read_bytes()
        if has_inline_images and "/PatternType" not in owner:
            pikepdf.Page(owner).externalize_inline_images(0, shallow=True)
        return pikepdf.parse_content_stream(owner)

    def count_painting(self) -> None:
        self._paintings += 1
        self.check(self._paintings, limits.PDF_OBJECTS, "objects on a page")

    def check(self, count: float, limit: int, what: str) -> None:
        limits.check(self.name, count, limit, what)

    def group(self, name: object = None) -> Group:
        return Group(next(self.numbers), designers_name(str(name or "")))


def _trimmed(page: pikepdf.Page) -> Box:
    """The page without its bleed and its printer's marks."""
    box = _box_of(page.mediabox)
    for inner in map(_box_of, (page.cropbox, page.trimbox)):
        if box.overlaps(inner):
            box = box.within(inner)
    return box


def _box_of(corners: Object) -> Box:
    x1, y1, x2, y2 = map(float, corners)
    return Box.between(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
