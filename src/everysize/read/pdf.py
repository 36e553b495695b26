"""A PDF's first page as a source of pixels at any scale, drawn by pdfium.

No form environment is ever made, and without one pdfium runs no script.
"""

import ctypes
import math
import threading
import weakref
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
import pypdfium2.raw as pdfium

from everysize import limits
from everysize.errors import InputError
from everysize.model.geometry import IDENTITY, Box, Matrix
from everysize.read.decode import Source, not_an_image
from everysize.read.pdf_limits import check_limits

# pdfium takes one call at a time, even on different files. The lock is re-entrant because the
# garbage collector may close a page in the thread that holds it.
LOCK = threading.RLock()

Handle = Any  # a pointer to something of pdfium's

_FULL_SIDE = 8192  # a drawing's "full size": larger than any ad shows it
# pdfium moves small letters and the edges of rectangles to whole pixels. So a drawing is made at
# twice the size, up to this many pixels a side, and averaged down.
_DOUBLED_SIDE = 2048
_CLIPPED_DENSITY = 2  # pixels to a point, at least, so that the edge of a photo's frame is sharp


class Page:
    """The first page of a PDF. Lengths are in points, from its top left corner."""

    def __init__(self, data: bytes, name: str) -> None:
        with LOCK:
            self.document = pdfium.FPDF_LoadMemDocument64(data, len(data), None)
            if not self.document:
                if pdfium.FPDF_GetLastError() == pdfium.FPDF_ERR_PASSWORD:
                    raise needs_password(name)
                raise not_an_image(name)
            self.handle = pdfium.FPDF_LoadPage(self.document, 0)
            weakref.finalize(self, _close, self.document, self.handle, data).atexit = False
            if not self.handle:
                raise not_an_image(name)
            self.width: float = pdfium.FPDF_GetPageWidthF(self.handle)
            self.height: float = pdfium.FPDF_GetPageHeightF(self.handle)

    def draw(self, box: Box, size: tuple[int, int]) -> np.ndarray:
        """Premultiplied RGBA, of `size` columns and rows."""
        columns, rows = size
        pixels = np.zeros((rows, columns, 4), np.uint8)
        matrix = pdfium.FS_MATRIX(*Matrix.between(box, Box(0, 0, columns, rows)))
        with LOCK:
            bitmap = pdfium.FPDFBitmap_CreateEx(
                columns, rows, pdfium.FPDFBitmap_BGRA, pixels.ctypes.data, 4 * columns
            )
            whole = pdfium.FS_RECTF(0, 0, columns, rows)
            pdfium.FPDF_RenderPageBitmapWithMatrix(bitmap, self.handle, matrix, whole, 0)
            pdfium.FPDFBitmap_Destroy(bitmap)
        cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA, pixels)
        return cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA, pixels)

    def objects(self) -> list[Handle]:
        """In painting order. Hold the lock while they are used."""
        count = pdfium.FPDFPage_CountObjects(self.handle)
        return [pdfium.FPDFPage_GetObject(self.handle, index) for index in range(count)]


def _close(document: Handle, page: Handle, data: bytes) -> None:
    """`data` is passed to keep it alive: pdfium reads from it until now."""
    with LOCK:
        pdfium.FPDF_ClosePage(page)
        pdfium.FPDF_CloseDocument(document)


def needs_password(name: str) -> InputError:
    return InputError(f"{name} needs a password. Save a copy without one.")


def leaves(objects: list[Handle], outer: Matrix = IDENTITY) -> Iterator[tuple[Handle, Matrix]]:
    """The objects with their forms opened, each with its matrix on the page, where y goes up."""
    for handle in objects:
        own = pdfium.FS_MATRIX(*IDENTITY)
        pdfium.FPDFPageObj_GetMatrix(handle, own)
        matrix = Matrix(own.a, own.b, own.c, own.d, own.e, own.f).then(outer)
        if pdfium.FPDFPageObj_GetType(handle) == pdfium.FPDF_PAGEOBJ_FORM:
            count = pdfium.FPDFFormObj_CountObjects(handle)
            inner = [pdfium.FPDFFormObj_GetObject(handle, index) for index in range(count)]
            yield from leaves(inner, matrix)
        else:
            yield handle, matrix


def image_density(columns: int, rows: int, matrix: Matrix) -> float:
    """An image's pixels to one unit of the page, the finer way across."""
    width, height = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
    return max(columns / width, rows / height) if width and height else 0


def open_pdf(data: bytes, name: str) -> Source:
    """A page of nothing but photos has their pixels. Any other is a vector drawing."""
    with LOCK:
        check_limits(data, name)
        page = Page(data, name)
        density = _photo_density(page, name)
    is_vector = density is None
    zoom = _FULL_SIDE / max(page.width, page.height)
    if density is not None:
        zoom = min(density, zoom)
    width, height = max(round(page.width * zoom), 1), max(round(page.height * zoom), 1)

    def size(shrink: int) -> tuple[int, int]:
        return max(round(width / shrink), 1), max(round(height / shrink), 1)

    @lru_cache(1)
    def drawn(shrink: int) -> np.ndarray:
        return page.draw(Box(0, 0, page.width, page.height), size(shrink))

    def decode(shrink: int) -> np.ndarray:
        if is_vector and 2 * max(size(shrink)) <= _DOUBLED_SIDE:
            pixels = cv2.resize(drawn(shrink // 2), size(shrink), interpolation=cv2.INTER_AREA)
        else:
            pixels = drawn(shrink)
        if pixels[..., 3].min() == 255:
            return cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)
        return pixels

    return Source(width, height, decode, is_vector)


def _photo_density(page: Page, name: str) -> float | None:
    """The pixels to a point of its finest photo, or None if it has anything but photos."""
    density, has_vectors = 0.0, False
    columns, rows = ctypes.c_uint(), ctypes.c_uint()
    for handle, matrix in leaves(page.objects()):
        if not pdfium.FPDFImageObj_GetImagePixelSize(handle, columns, rows):
            has_vectors = True
            continue
        check_photo_size(columns.value, rows.value, name)
        density = max(density, image_density(columns.value, rows.value, matrix))
        if pdfium.FPDFClipPath_CountPaths(pdfium.FPDFPageObj_GetClipPath(handle)) > 0:
            density = max(density, _CLIPPED_DENSITY)
    return None if has_vectors or not density else max(density, 1)


def check_photo_size(columns: int, rows: int, name: str) -> None:
    if columns * rows > limits.PHOTO_PIXELS:
        raise InputError(
            f"{name} holds a picture of {columns}x{rows} pixels; the limit is "
            f"{limits.PHOTO_PIXELS // 10**6} megapixels. Export it with smaller pictures."
        )
