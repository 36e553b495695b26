"""One page as a master."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import cv2
import numpy as np
import pikepdf

from everysize.errors import InputError
from everysize.masters import limits
from everysize.masters.pdf import extents, writing
from everysize.masters.pdf.blending import DARKENING, Blending
from everysize.masters.pdf.content import PageContent
from everysize.masters.pdf.glyphs import read_runs
from everysize.masters.pdf.lines import paragraphs
from everysize.masters.pdf.paintings import FLIP
from everysize.masters.pdf.proof import Proof, size_at
from everysize.masters.pdf.resources import Resources
from everysize.masters.pdf.wording import text_of
from everysize.masters.pieces import File, Master, Piece, Text
from everysize.model.color import Color
from everysize.model.geometry import Box, Matrix
from everysize.read.pdf import LOCK

# pdfium moves small letters and the edges of rectangles to whole pixels. So up to this density, a
# drawing is made at twice the size and averaged down.
_DOUBLED_DENSITY = 1.5
_DOUBLED_PIXELS = 4_000_000
_BLEED = 0.5  # px beyond the canvas, less than which is none


class _Unit(NamedTuple):
    """The paintings that will be one piece."""

    indices: list[int]
    text: Text | None = None


class PdfMaster(Master):
    def __init__(self, pdf: pikepdf.Pdf, number: int, name: str) -> None:
        page = pdf.pages[number]
        self.name = f"page {number + 1}" if len(pdf.pages) > 1 else ""
        self.width, self.height, matrix = _placement(page, name)
        resources = Resources(pdf)
        content = PageContent(resources, self.canvas, name)
        self._proof = Proof(content.paintings(page, matrix), self.canvas, resources, name)
        bounds = {
            index: box
            for index in range(len(self._proof.paintings))
            if (box := self._proof.bounds(index))
        }
        units, reaches = [], []
        for unit in self._units(bounds):
            reach = Box.around(bounds[index] for index in unit.indices)
            if reach.overlaps(self.canvas):
                units.append(unit)
                reaches.append(reach)
        if len(units) > limits.PIECES:
            raise content.too_intricate(f"{limits.PIECES:,} pieces")
        on_canvas = [reach.within(self.canvas) for reach in reaches]
        boxes = extents.painted_boxes(self._proof, [unit.indices for unit in units], on_canvas)
        self._indices = {
            self._piece(unit, box, reach): unit.indices
            for unit, box, reach in zip(units, boxes, reaches, strict=True)
            if box
        }
        self.pieces = list(self._indices)
        shown = {index: piece.box for piece in self.pieces for index in self._indices[piece]}
        self._blending = Blending(self._proof, dict(sorted(shown.items())))

    def draw(self, pieces: Sequence[Piece], box: Box, density: float = 1) -> np.ndarray:
        columns, rows = size_at(box, density)
        indices = self._paintings_of(pieces)
        if density > _DOUBLED_DENSITY or columns * rows > _DOUBLED_PIXELS:
            return self._proof.draw(indices, box, (columns, rows))
        doubled = self._proof.draw(indices, box, (2 * columns, 2 * rows))
        return cv2.resize(doubled, (columns, rows), interpolation=cv2.INTER_AREA)

    def file(self, pieces: Sequence[Piece], box: Box) -> File:
        with LOCK:
            paintings = [self._proof.paintings[index] for index in self._paintings_of(pieces)]
            return File(".pdf", writing.pdf_of(paintings, box, self._proof.resources))

    def _paintings_of(self, pieces: Sequence[Piece]) -> list[int]:
        indices = sorted(index for piece in pieces for index in self._indices[piece])
        with LOCK:
            return self._blending.self_contained(indices)

    def _units(self, bounds: dict[int, Box]) -> Iterator[_Unit]:
        paintings = self._proof.paintings
        runs = read_runs(self._proof, [i for i, p in enumerate(paintings) if p.kind == "text"])
        # A space has no bounds, but is part of its line.
        indices = [i for i, p in enumerate(paintings) if i in bounds or p.kind == "text"]
        for is_text, group in itertools.groupby(indices, lambda i: paintings[i].kind == "text"):
            stretch = list(group)
            units = []
            if is_text:
                own = [run for run in runs if stretch[0] <= run.painting <= stretch[-1]]
                for lines in paragraphs(own):
                    members = {index for line in lines for index in line.paintings}
                    units.append(_Unit(sorted(members & bounds.keys()), text_of(lines)))
            taken = {index for unit in units for index in unit.indices}
            units += [_Unit([i]) for i in stretch if i not in taken and i in bounds]
            yield from sorted((unit for unit in units if unit.indices), key=lambda u: u.indices[0])

    def _piece(self, unit: _Unit, box: Box, bounds: Box) -> Piece:
        paintings = [self._proof.paintings[index] for index in unit.indices]
        first = paintings[0]
        kind: Literal["text", "shape", "pixels", "effect"] = "shape"
        if unit.text:
            kind = "text"
        elif first.blend and first.blend_mode not in DARKENING:
            kind = "effect"
        elif first.kind == "pixels":
            kind = "pixels"
        reach = None
        if not self.canvas.grown(_BLEED).holds(bounds):
            reach = Box.around([box, bounds])
        groups = tuple(g for g in first.groups if all(g in other.groups for other in paintings))
        return Piece(
            groups=groups,
            kind=kind,
            box=box,
            reach=reach,
            color=self._color(unit),
            density=max(painting.density for painting in paintings),
            text=unit.text,
        )

    def _color(self, unit: _Unit) -> Color | None:
        paintings = [self._proof.paintings[index] for index in unit.indices]
        if all(p.is_plain and not p.blend and not p.soft_mask for p in paintings):
            colors = {self._proof.color(index) for index in unit.indices}
            if len(colors) == 1:
                return colors.pop()
        return None


def _placement(page: pikepdf.Page, name: str) -> tuple[int, int, Matrix]:
    """The canvas's width and height, and the matrix from the page's space to the paintings'."""
    box = _box_of(page.mediabox)
    for inner in (page.cropbox, page.trimbox):
        if box.overlaps(_box_of(inner)):
            box = box.within(_box_of(inner))
    upright = FLIP
    for _ in range(int(page.obj.get("/Rotate", 0)) // 90 % 4):
        upright = upright.then(Matrix(0, 1, -1, 0))
    box = upright.around(box)
    width, height = size_at(box, float(page.obj.get("/UserUnit", 1)))
    if width * height > limits.CANVAS_PIXELS:
        raise InputError(
            f"{name} has a page of {width}x{height} points; the limit is "
            f"{limits.CANVAS_PIXELS // 10**6} million in area. Scale it down, and export it again."
        )
    return width, height, upright.then(Matrix.between(box, Box(0, 0, width, height))).then(FLIP)


def _box_of(corners: pikepdf.Object) -> Box:
    x1, y1, x2, y2 = map(float, corners)
    return Box.between(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
