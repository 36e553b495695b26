"""One page as a master."""

import math
from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np
import pikepdf

from everysize.masters import blends, limits, rgba
from everysize.masters.pdf import extents, writing
from everysize.masters.pdf.blending import Blending
from everysize.masters.pdf.content import paintings_of
from everysize.masters.pdf.page import PageContext
from everysize.masters.pdf.paintings import Painting
from everysize.masters.pdf.renderer import Renderer
from everysize.masters.pdf.text_fill import with_drawn_colors
from everysize.masters.pdf.units import Unit, units_of
from everysize.masters.picture_file import picture_file
from everysize.masters.pieces import File, Master, Piece
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.read.pdf import LOCK

# pdfium moves small letters and the edges of rectangles to whole pixels. So up to this density
# and size, a drawing is made at twice the size and averaged down, unless it is
# only of textures, which have neither.
_DOUBLED_DENSITY = 1.5
_DOUBLED_PIXELS = 4_000_000
_BLEED = 0.5  # px beyond the canvas, less than which is none


class PdfMaster(Master):
    notes: list[str]

    def __init__(self, pdf: pikepdf.Pdf, number: int, name: str) -> None:
        """`number` counts from 0, and `name` is the file's, for errors."""
        page = PageContext(pdf, pdf.pages[number], name)
        self.name = f"page {number + 1}" if len(pdf.pages) > 1 else ""
        self.width, self.height = page.width, page.height
        renderer = Renderer(
            paintings_of(pdf.pages[number], page), self.canvas, page.resources, name
        )
        self._renderer = renderer
        units = [unit for unit in units_of(renderer) if self._shows(unit)]
        units = units[self._last_ground(units) :]
        limits.check(name, len(units), limits.PIECES, "pieces on a page")
        indices = [unit.indices for unit in units]
        boxes = extents.painted_boxes(
            renderer, indices, [u.bounds.within(self.canvas) for u in units]
        )
        reaches = self._reaches(units)
        self._indices = {
            self._piece(unit, box, reach): unit.indices
            for unit, box, reach in zip(units, boxes, reaches, strict=True)
            if box
        }
        self.pieces = list(self._indices)
        self._blending = Blending(renderer, self._indices)
        limits.check(name, len(self._blending.blended), limits.PDF_BLENDED, "pieces in blend modes")
        piled = self._blending.reblended_pixels()
        limits.check(name, piled, limits.PDF_REBLENDED_PIXELS, "pixels in piled-up blend modes")
        self.notes = _notes([renderer.paintings[i] for own in self._indices.values() for i in own])
        if any(unit.is_lettering and not unit.text for unit in units):
            self.notes.append(
                "Some text is kept as artwork: it follows a curve, or the file does not say which "
                "letters it has."
            )

    def draw(self, pieces: Sequence[Piece], box: Box, density: float = 1) -> np.ndarray:
        size = columns, rows = rgba.size_at(box, density)
        is_doubled = density <= _DOUBLED_DENSITY and columns * rows <= _DOUBLED_PIXELS
        if not is_doubled or all(blends.is_texture(piece) for piece in pieces):
            return self._drawn(pieces, box, size)
        doubled = self._drawn(pieces, box, (2 * columns, 2 * rows))
        return cv2.resize(doubled, size, interpolation=cv2.INTER_AREA)

    def file(self, pieces: Sequence[Piece], box: Box) -> File:
        """A PDF, but for pictures that are too large or that `Picture` would take for vectors."""
        with LOCK:
            indices = self._renderer.in_painting_order(self._blending.paintings_of(pieces))
            paintings = [self._renderer.paintings[index] for index in indices]
            density = max((painting.density for painting in paintings), default=math.inf)
            finest = limits.PICTURE_SIDE / max(box.width, box.height)
            is_tiled = any(painting.is_tiled for painting in paintings)
            if math.isinf(density) or (density <= finest and not is_tiled):
                return File(".pdf", writing.pdf_of(paintings, box, self._renderer.resources))
        size = rgba.size_at(box, min(max(density, 1), finest))
        return picture_file(self._renderer.draw(indices, box, size))

    def _drawn(self, pieces: Sequence[Piece], box: Box, size: tuple[int, int]) -> np.ndarray:
        with LOCK:
            alone = self._blending.alone(pieces[0], box, size) if len(pieces) == 1 else None
            if alone is not None:
                return alone
            indices = self._blending.paintings_of(pieces)
        return self._renderer.draw(indices, box, size)

    def _paintings(self, unit: Unit) -> list[Painting]:
        return [self._renderer.paintings[index] for index in unit.indices]

    def _shows(self, unit: Unit) -> bool:
        is_seen = any(
            not painting.showings or any(showing.opacity for showing in painting.showings)
            for painting in self._paintings(unit)
        )
        return is_seen and unit.bounds.overlaps(self.canvas)

    def _last_ground(self, units: list[Unit]) -> int:
        """The place of the last unit that hides all before it."""
        for place in range(len(units) - 1, 0, -1):
            unit = units[place]
            if not unit.bounds.grown(_BLEED).holds(self.canvas):
                continue
            blends = any(painting.blend for painting in self._paintings(unit))
            if not blends and extents.is_opaque(
                self._renderer, unit.indices, self.canvas.grown(-_BLEED)
            ):
                return place
        return 0

    def _reaches(self, units: list[Unit]) -> list[Box | None]:
        """Around all that each paints, if any of that is beyond the canvas."""
        edge = self.canvas.grown(_BLEED)
        beyond = [unit for unit in units if not edge.holds(unit.bounds)]
        indices, bounds = [unit.indices for unit in beyond], [unit.bounds for unit in beyond]
        boxes = iter(extents.painted_boxes(self._renderer, indices, bounds))
        reaches = [None if edge.holds(unit.bounds) else next(boxes) for unit in units]
        return [reach if reach and not edge.holds(reach) else None for reach in reaches]

    def _piece(self, unit: Unit, box: Box, reach: Box | None) -> Piece:
        paintings, text = self._paintings(unit), unit.text
        first = paintings[0]
        mode = blends.plain_name(first.blend_mode)
        if text and not all(span.color for span in text.spans):
            text = with_drawn_colors(text, self._renderer, unit.indices, box)
        kind: Literal["text", "shape", "pixels", "effect"] = "shape"
        if text:
            kind = "text"
        elif blends.is_effect(mode, box.area / self.canvas.area) and not unit.is_lettering:
            kind = "effect"
        elif all(painting.kind == "pixels" for painting in paintings):
            kind = "pixels"
        return Piece(
            groups=tuple(g for g in first.groups if all(g in other.groups for other in paintings)),
            kind=kind,
            box=box,
            reach=Box.around([box, reach]) if reach else None,
            color=self._color(unit),
            density=max(painting.density for painting in paintings),
            text=text,
        )

    def _color(self, unit: Unit) -> Color | None:
        if all(p.is_plain and not p.blend and not p.soft_mask for p in self._paintings(unit)):
            colors = {color for index in unit.indices for color in self._renderer.colors(index)}
            if len(colors) == 1:
                return colors.pop()
        return None


def _notes(paintings: list[Painting]) -> list[str]:
    fonts = {showing.font for painting in paintings for showing in painting.showings}
    return [
        f"The font {name} is not in the file, so its text may be drawn in another. "
        "Export the PDF with its fonts embedded."
        for name in sorted({font.name for font in fonts if not font.is_embedded})
    ]
