"""Guards against a PDF's streams that are damaged, or unzip to too much."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import pikepdf
from PIL.JpegImagePlugin import JpegImageFile

from everysize import limits

_CHUNK_BYTES = 16_384  # which unzip to a thousand times as many, at most


@contextmanager
def limited_unzipping() -> Iterator[None]:
    """For what qpdf unzips unasked. Hold pdfium's lock, since the limit is the whole process's."""
    if not hasattr(pikepdf.settings, "set_qpdf_limits"):  # no release for macOS 14 has it
        yield
        return
    earlier = pikepdf.settings.set_qpdf_limits(flate_max_memory=limits.PDF_CONTENT_BYTES)
    try:
        yield
    finally:
        pikepdf.settings.set_qpdf_limits(flate_max_memory=earlier["flate_max_memory"])


def check_intact(stream: pikepdf.Object, limit: int) -> int:
    """Raises an error if it is damaged. Counts its unzipped bytes, stopping past `limit`."""
    data, filters = stream.read_raw_bytes(), stream.get("/Filter")
    first = filters[0] if isinstance(filters, pikepdf.Array) and len(filters) else filters
    if first == "/DCTDecode":
        JpegImageFile(io.BytesIO(data))
    if first != "/FlateDecode":
        return len(data)
    unzipper, length = zlib.decompressobj(), 0
    for start in range(0, len(data), _CHUNK_BYTES):
        length += len(unzipper.decompress(data[start : start + _CHUNK_BYTES]))
        if length > limit or unzipper.eof:
            break
    return length
