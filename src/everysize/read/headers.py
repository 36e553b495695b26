"""What an ordinary JPEG or PNG says of itself, read by Pillow.

Each function gives None for a rarer or a faulty file, which `libvips` then reads or refuses.
`Image.open` is not used: it would import other formats' readers, and refuse very large photos.
"""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from PIL import ExifTags, Image
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

JPEG_START = b"\xff\xd8"
PDF_START = b"%PDF-"
PNG_START = b"\x89PNG"
UPRIGHT = 1
_PNG_BIT_DEPTH = 24  # the byte that holds it


class Header(NamedTuple):
    width: int  # as stored, before it is turned upright
    height: int
    orientation: int  # EXIF's, from 1 to 8
    profile: bytes | None  # ICC


def of_color_jpeg(data: bytes) -> Header | None:
    with _faults_ignored():
        image = JpegImageFile(io.BytesIO(data))
        if image.mode == "RGB":
            return _header(image)
    return None


def of_8_bit_png(data: bytes) -> Header | None:
    with _faults_ignored():
        image = PngImageFile(io.BytesIO(data))
        is_grey_with_profile = image.mode in ("L", "LA") and "icc_profile" in image.info
        if (image.mode == "P" or data[_PNG_BIT_DEPTH] == 8) and not is_grey_with_profile:
            header = _header(image)
            image.verify()  # its checksums, which decoding skips
            return header
    return None


def _header(image: Image.Image) -> Header:
    exif = Image.Exif()  # `getexif` would heed XMP too, which browsers do not
    exif.load(image.info.get("exif", b""))
    orientation = exif.get(ExifTags.Base.Orientation, UPRIGHT)
    if orientation not in range(1, 9):
        orientation = UPRIGHT
    return Header(image.width, image.height, int(orientation), image.info.get("icc_profile"))


@contextmanager
def _faults_ignored() -> Iterator[None]:
    with warnings.catch_warnings(), suppress(OSError, ValueError, SyntaxError, struct.error):
        # Many cameras write faulty EXIF, of which Pillow would warn on the terminal.
        warnings.filterwarnings("ignore", module="PIL.TiffImagePlugin")
        yield
