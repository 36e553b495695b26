"""Pixel images of every kind to one kind: upright, 8-bit sRGB, and alpha if used.

This module chooses the library for each kind. docs/libraries.md gives the reasons.
"""

import io
import math
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import cv2
import numpy as np
import simplejpeg
from PIL import ExifTags, Image, ImageOps
from PIL.PngImagePlugin import PngImageFile

from everysize import limits
from everysize.errors import InputError
from everysize.model.geometry import Box
from everysize.read import cicp, headers, srgb
from everysize.read.headers import JPEG_START, PNG_START, UPRIGHT, Header

_FORMATS = "JPEG, PNG, WebP, AVIF, HEIC, TIFF, GIF, BMP, SVG or PDF"
# Pillow reads a logo's PNG as fast as libvips does. Past these, libvips is faster and holds less.
_SMALL_PNG_BYTES = 300_000
_SMALL_PNG_PIXELS = 2048 * 2048
_FIRST_SIDEWAYS = 5  # from this EXIF orientation on, rows are stored as columns
# OpenCV's code for the flip that an orientation needs, once rows are rows.
_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}


@dataclass(frozen=True)
class Source:
    """An image whose header has been read. `decode(n)` gives it at about 1/n of its size."""

    width: int
    height: int
    decode: Callable[[int], np.ndarray]
    is_vector: bool = False
    missing_fonts: tuple[str, ...] = ()  # a drawing's, for which another font stands in
    # Draws a part, in full-size pixels, at a size. A drawing has it if that is quick.
    window: Callable[[Box, tuple[int, int]], np.ndarray] | None = None
    is_intricate: bool = False  # each such part takes long, however small it is


def is_svg(data: bytes) -> bool:
    """Whether it starts as XML does, in UTF-8 or UTF-16, or is gzipped like an SVGZ."""
    return re.match(rb"\x1f\x8b|(\xef\xbb\xbf|\xff\xfe|\xfe\xff\0)?\s*<", data) is not None


def open_file(data: bytes, name: str) -> Source:
    with _explained(name):
        source = _open(data, name)

    def decode(shrink: int) -> np.ndarray:
        with _explained(name):
            return source.decode(shrink)

    return Source(source.width, source.height, decode)


def open_array(pixels: np.ndarray) -> Source:
    """Grey, RGB or RGBA pixels: 8 or 16 bits, or floats in 0..1."""
    is_image = pixels.size and (pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] <= 4))
    if pixels.dtype.kind in "fb" and is_image and 0 <= pixels.min() <= pixels.max() <= 1:
        pixels = (pixels * 255.0).round().astype(np.uint8)
    if not is_image or pixels.dtype not in (np.uint8, np.uint16):
        raise InputError(
            f"an array of {pixels.dtype} with shape {pixels.shape} is not a photo. Give rows, "
            "columns and up to 4 channels, as uint8, uint16 or floats from 0 to 1."
        )
    return _open_pixels(pixels, "the array")


def open_pillow(
    image: Image.Image, name: str = "the image", tags: cicp.Tags | None = None
) -> Source:
    _check_size(*image.size, name)
    if image.getexif().get(ExifTags.Base.Orientation, UPRIGHT) != UPRIGHT:
        image = ImageOps.exif_transpose(image)
    pixels, profile = _pixels_of(image), image.info.get("icc_profile")
    return _open_pixels(pixels, name, profile, tags, is_cmyk=image.mode == "CMYK")


def not_an_image(name: str) -> InputError:
    return InputError(
        f"{name} is cut short, damaged or not an image. Export it again as {_FORMATS}."
    )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{name} has too many pixels. Save a smaller copy.") from None
    except (OSError, ValueError, EOFError, RuntimeError, SyntaxError):
        raise not_an_image(name) from None


def _check_size(width: int, height: int, name: str) -> None:
    if width * height > limits.PHOTO_PIXELS:
        raise InputError(
            f"{name} is {width}x{height} pixels; the limit is "
            f"{limits.PHOTO_PIXELS // 10**6} megapixels. Save a smaller copy."
        )


def _open(data: bytes, name: str) -> Source:
    if data.startswith(JPEG_START):
        return _open_jpeg(data, name)
    if data.startswith(PNG_START):
        return _open_png(data, name)
    if data.startswith((b"II*\0", b"MM\0*")):
        return _open_tiff(data, name)
    # libvips's wheel reads neither BMP nor HEVC, and starts threads for GIF, WebP and AVIF.
    if data[4:8] == b"ftyp":
        return _open_heif(data, name)
    if data.startswith((b"BM", b"GIF8", b"RIFF")):
        return _open_with_pillow(data, name)
    return _open_with_libvips(data, name)


def _open_jpeg(data: bytes, name: str) -> Source:
    header = headers.of_color_jpeg(data)
    if header is None:
        return _open_with_libvips(data, name)

    def decode(shrink: int) -> np.ndarray:
        width, height = math.ceil(header.width / shrink), math.ceil(header.height / shrink)
        try:
            pixels = simplejpeg.decode_jpeg(data, min_width=width, min_height=height)
        except ValueError:  # it also refuses harmless quirks, which libvips tells from damage
            return _decoded_by_libvips(data, header, name, shrink)
        if srgb.is_srgb(header.profile):
            return pixels
        return _converted(pixels, name, header.profile)

    return _upright_source(header, name, decode)


def _open_png(data: bytes, name: str) -> Source:
    tags = cicp.in_png(data)
    header = headers.of_8_bit_png(data) if len(data) <= _SMALL_PNG_BYTES else None
    if header is None or header.width * header.height > _SMALL_PNG_PIXELS:
        return _open_with_libvips(data, name, tags)

    def decode(shrink: int) -> np.ndarray:
        try:
            pixels = _pixels_of(PngImageFile(io.BytesIO(data)))
        except ValueError:  # it refuses over a megabyte of metadata, which editors can leave
            return _decoded_by_libvips(data, header, name, shrink, tags)
        return _converted(pixels, name, header.profile, tags, shrink)

    return _upright_source(header, name, decode)


def _open_tiff(data: bytes, name: str) -> Source:
    from everysize.read import libvips

    if libvips.can_decode(data):
        return _open_with_libvips(data, name)
    # Lab with alpha and tiled planes, which Photoshop can save.
    return _open_with_pillow(data, name)


def _open_heif(data: bytes, name: str) -> Source:
    """HEIC or AVIF. pillow-heif reads the tags of both, but the pixels of HEIC only."""
    import pillow_heif

    is_avif = b"avi" in data[8:40]
    try:
        heif = pillow_heif.open_heif(data, convert_hdr_to_8bit=False)
    except (ValueError, RuntimeError):
        if not is_avif:
            raise
        return _open_with_pillow(data, name)  # a sequence, with no still picture to bear tags
    _check_size(heif.size[0], heif.size[1], name)
    profile, tags = heif.info.get("icc_profile"), None
    if not profile and (nclx := heif.info.get("nclx_profile")):
        tags = cicp.Tags(nclx["color_primaries"], nclx["transfer_characteristics"])
    if is_avif:
        return _open_with_pillow(data, name, tags)
    pixels = np.array(heif)  # a copy: a view would outlive the decoder's memory
    return _open_pixels(pixels, name, profile, tags)


def _open_with_pillow(data: bytes, name: str, tags: cicp.Tags | None = None) -> Source:
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(io.BytesIO(data), formats=["BMP", "GIF", "WEBP", "AVIF", "TIFF"])
    return open_pillow(image, name, tags)


def _pixels_of(image: Image.Image) -> np.ndarray:
    if image.mode not in ("RGB", "RGBA", "L", "CMYK", "I;16") or "transparency" in image.info:
        image = image.convert("RGBA")
    return np.asarray(image)


def _open_with_libvips(data: bytes, name: str, tags: cicp.Tags | None = None) -> Source:
    from everysize.read import libvips

    header = libvips.header(data)
    return _upright_source(
        header, name, lambda shrink: _decoded_by_libvips(data, header, name, shrink, tags)
    )


def _decoded_by_libvips(
    data: bytes, header: Header, name: str, shrink: int, tags: cicp.Tags | None = None
) -> np.ndarray:
    from everysize.read import libvips

    if _tags_to_apply(tags, header.profile):
        return _converted(libvips.unconverted(data), name, header.profile, tags, shrink)
    return libvips.decoded(data, shrink)


def _open_pixels(
    pixels: np.ndarray,
    name: str,
    profile: bytes | None = None,
    tags: cicp.Tags | None = None,
    is_cmyk: bool = False,
) -> Source:
    height, width = pixels.shape[:2]
    _check_size(width, height, name)
    return Source(
        width, height, lambda shrink: _converted(pixels, name, profile, tags, shrink, is_cmyk)
    )


def _converted(
    pixels: np.ndarray,
    name: str,
    profile: bytes | None,
    tags: cicp.Tags | None = None,
    shrink: int = 1,
    is_cmyk: bool = False,
) -> np.ndarray:
    """In sRGB, by `tags` if there are any, and else by its profile."""
    pixels = np.atleast_3d(pixels)
    if not is_cmyk:
        if tags := _tags_to_apply(tags, profile):
            pixels, profile = cicp.to_srgb(srgb.with_three_colors(pixels), tags, name), None
        if srgb.can_convert(pixels, profile):
            return srgb.converted(pixels, profile, shrink)

    from everysize.read import libvips

    return libvips.converted(pixels, profile, shrink, is_cmyk)


def _tags_to_apply(tags: cicp.Tags | None, profile: bytes | None) -> cicp.Tags | None:
    tags = tags or cicp.in_hdr_profile(profile or b"")
    return tags if tags and not tags.is_srgb else None


def _upright_source(header: Header, name: str, decode: Callable[[int], np.ndarray]) -> Source:
    """`decode` gives the pixels as they are stored; the source undoes their EXIF orientation."""
    _check_size(header.width, header.height, name)
    is_sideways = header.orientation >= _FIRST_SIDEWAYS
    flip = _FLIPS.get(header.orientation)

    def upright(shrink: int) -> np.ndarray:
        pixels = decode(shrink)
        if is_sideways:
            pixels = cv2.transpose(pixels)
        return pixels if flip is None else cv2.flip(pixels, flip)

    if is_sideways:
        return Source(header.height, header.width, upright)
    return Source(header.width, header.height, upright)
