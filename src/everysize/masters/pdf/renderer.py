"""All of a page's paintings in pdfium, which draws any choice of them."""

import ctypes
from collections.abc import Iterable, Sequence

import numpy as np
import pypdfium2.raw as pdfium

from everysize.masters.pdf import writing
from everysize.masters.pdf.paintings import Painting
from everysize.masters.pdf.resources import Resources
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.read.pdf import LOCK, Handle, Page


def color_of(handle: Handle, is_stroke: bool) -> Color:
    """An object's, in sRGB."""
    read = pdfium.FPDFPageObj_GetStrokeColor if is_stroke else pdfium.FPDFPageObj_GetFillColor
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    read(handle, red, green, blue, alpha)
    return Color(red.value, green.value, blue.value)


class Renderer:
    """Paintings go by their index. One page holds them all, so each photo is decoded once."""

    def __init__(
        self, paintings: Sequence[Painting], canvas: Box, resources: Resources, name: str
    ) -> None:
        self.paintings, self.canvas, self.resources = list(paintings), canvas, resources
        self._name = name
        self.page = Page(writing.pdf_of(paintings, canvas, resources, numbered=True), name)
        self._objects: list[list[Handle]] = [[] for _ in paintings]
        self._order: list[int] = []  # each object's painting, or -1 for text that only clips
        for handle in self.page.objects():
            index = pdfium.FPDFPageObj_GetMarkedContentID(handle)
            self._order.append(index)
            if index >= 0:
                self._objects[index].append(handle)
        self._originals: dict[int, int] = {}  # for each stand-in
        self._shown = set(range(len(paintings)))

    def draw(self, indices: Iterable[int], box: Box, size: tuple[int, int]) -> np.ndarray:
        """Premultiplied RGBA."""
        wanted = set(indices)
        with LOCK:
            for index in wanted ^ self._shown:
                for handle in self._objects[index]:
                    pdfium.FPDFPageObj_SetIsActive(handle, index in wanted)
            self._shown = wanted
            return self.page.draw(box, size)

    def bounds(self, index: int) -> Box | None:
        """Around a painting within its clips, if loosely. None if it paints nothing."""
        boxes = []
        left, bottom, right, top = (ctypes.c_float() for _ in range(4))
        for handle in self._objects[index]:
            pdfium.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
            boxes.append(Box.between(left.value, -top.value, right.value, -bottom.value))
        if not boxes:
            return None
        box = boxes[0] if len(boxes) == 1 else Box.around(boxes)
        for clip in self.paintings[index].clips:
            if clip.box:
                box = box.within(clip.box)
        return box if box.area > 0 else None

    def colors(self, index: int) -> list[Color]:
        """Of each of a plain painting's objects."""
        is_stroke = self.paintings[index].stroke_width is not None
        return [color_of(handle, is_stroke) for handle in self._objects[index]]

    def add_stand_in(self, paintings: list[Painting], box: Box, original: int) -> list[int]:
        """Adds paintings that lie in `box`, at the original's depth, and gives their indices.

        They can be drawn only all together.
        """
        source = Page(writing.pdf_of(paintings, box, self.resources), self._name)
        form = pdfium.FPDF_NewXObjectFromPage(self.page.document, source.document, 0)
        handle = pdfium.FPDF_NewFormObjectFromXObject(form)
        pdfium.FPDF_CloseXObject(form)
        # pdfium has moved the corner of the source's page to the origin.
        pdfium.FPDFPageObj_Transform(handle, 1, 0, 0, 1, box.x, -box.bottom)
        depth = self._order.index(original)
        pdfium.FPDFPage_InsertObjectAtIndex(self.page.handle, handle, depth)
        indices = list(range(len(self.paintings), len(self.paintings) + len(paintings)))
        self._order.insert(depth, indices[0])
        self.paintings += paintings
        self._objects += [[handle] for _ in paintings]
        self._originals.update(dict.fromkeys(indices, original))
        self._shown.update(indices)
        return indices

    def in_painting_order(self, indices: Iterable[int]) -> list[int]:
        return sorted(indices, key=lambda index: self._originals.get(index, index))
