"""Image files of every kind to one kind of pixels: upright, 8-bit sRGB, and alpha if used."""

import io
import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
import pyvips
import simplejpeg
from PIL import ExifTags, Image, ImageOps

from everysize import limits
from everysize.errors import InputError

pyvips.cache_set_max(0)  # it is keyed by name, so it would serve an edited photo stale
logging.getLogger("pyvips").addHandler(logging.NullHandler())

_LOADERS = ("jpeg", "png", "tiff", "svg", "uhdr")
_FORMATS = "JPEG, PNG, WebP, AVIF, HEIC, TIFF, GIF, BMP or SVG"
_STRIP = 128  # rows
_SVG_SIDE = 8192  # a drawing's "full size": larger than any ad shows it


@dataclass(frozen=True)
class Source:
    """An image whose header has been read. `decode(n)` gives it at about 1/n of its size."""

    width: int
    height: int
    decode: Callable[[int], np.ndarray]
    is_vector: bool = False


def open_file(data: bytes, name: str) -> Source:
    with _explained(name):
        source = _open(data, name)

    def decode(shrink: int) -> np.ndarray:
        with _explained(name):
            return source.decode(shrink)

    return Source(source.width, source.height, decode, source.is_vector)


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
    return _from_vips(_wrapped(pixels), "the array")


def open_pillow(image: Image.Image, name: str = "the image") -> Source:
    _check_size(*image.size, name)
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        image = ImageOps.exif_transpose(image)
    profile = image.info.get("icc_profile")
    if image.mode not in ("RGB", "RGBA", "L", "CMYK", "I;16") or "transparency" in image.info:
        image = image.convert("RGBA")
    return _from_vips(_wrapped(np.asarray(image), profile, image.mode == "CMYK"), name)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{name} has too many pixels. Save a smaller copy.") from None
    except (pyvips.Error, OSError, ValueError, EOFError, RuntimeError, SyntaxError):
        raise InputError(
            f"{name} is cut short, damaged or not an image. Export it again as {_FORMATS}."
        ) from None


def _check_size(width: int, height: int, name: str) -> None:
    if width * height > limits.PHOTO_PIXELS:
        raise InputError(
            f"{name} is {width}x{height} pixels; the limit is "
            f"{limits.PHOTO_PIXELS // 10**6} megapixels. Save a smaller copy."
        )


def _open(data: bytes, name: str) -> Source:
    # libvips's wheel reads neither BMP nor HEVC, and starts threads for the others here.
    is_heif = data[4:8] == b"ftyp"
    if data.startswith((b"BM", b"GIF8", b"RIFF")) or (is_heif and b"avi" in data[8:40]):
        return _open_with_pillow(data, name)
    if is_heif:
        import pi_heif

        heif = pi_heif.open_heif(data)
        _check_size(heif.size[0], heif.size[1], name)
        pixels = np.array(heif)  # a copy: a view would outlive the decoder's memory
        return _from_vips(_wrapped(pixels, heif.info.get("icc_profile")), name)

    def load(**options: float) -> pyvips.Image:
        return pyvips.Image.new_from_buffer(
            data, "", access="sequential", fail_on="error", **options
        )

    if data.startswith((b"II*\0", b"MM\0*")):
        try:
            pyvips.Region.new(load()).fetch(0, 0, 1, 1)
        except pyvips.Error:  # Lab with alpha and tiled planes, which Photoshop can save
            return _open_with_pillow(data, name)

    header = load()
    loader = header.get("vips-loader")
    if not loader.startswith(_LOADERS):
        raise ValueError(loader)
    if loader.startswith("svg"):
        zoom = _SVG_SIDE / max(header.width, header.height)
        width, height = (max(round(side * zoom), 1) for side in (header.width, header.height))
        return Source(width, height, lambda shrink: _finished(load(scale=zoom / shrink)), True)

    _check_size(header.width, header.height, name)
    turn, profile = _field(header, "orientation") or 1, _field(header, "icc-profile-data")
    is_jpeg = data.startswith(b"\xff\xd8")

    def decode(shrink: int) -> np.ndarray:
        if not is_jpeg:
            return _upright(_finished(load(), shrink), turn)
        if header.bands == 3:
            # Twice as fast as libvips. It refuses quirks that libvips tells apart from damage.
            size = {
                "min_width": -(-header.width // shrink),
                "min_height": -(-header.height // shrink),
            }
            try:
                pixels = simplejpeg.decode_jpeg(data, **size)
            except ValueError:
                pass
            else:
                return _upright(
                    pixels if _is_srgb(profile) else _finished(_wrapped(pixels, profile)), turn
                )
        return _upright(_finished(load(shrink=min(shrink, 8))), turn)

    width, height = (header.height, header.width) if turn > 4 else (header.width, header.height)
    return Source(width, height, decode)


def _open_with_pillow(data: bytes, name: str) -> Source:
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(io.BytesIO(data), formats=["BMP", "GIF", "WEBP", "AVIF", "TIFF"])
    return open_pillow(image, name)


def _pixels(image: pyvips.Image) -> np.ndarray:
    """Computed on this thread: after a fork, libvips would wait for ever on its own."""
    pixels = np.empty((image.height, image.width, image.bands), np.uint8)
    region = pyvips.Region.new(image)
    for top in range(0, image.height, _STRIP):
        strip = pixels[top : top + _STRIP]
        strip.ravel()[:] = np.frombuffer(region.fetch(0, top, image.width, len(strip)), np.uint8)
    return pixels


def _field(image: pyvips.Image, name: str) -> Any:
    return image.get(name) if image.get_typeof(name) else None


def _wrapped(pixels: np.ndarray, profile: bytes | None = None, cmyk: bool = False) -> pyvips.Image:
    grey = pixels.ndim == 2 or pixels.shape[2] < 3
    space = [["srgb", "b-w"], ["rgb16", "grey16"]][pixels.itemsize > 1][grey]
    image = pyvips.Image.new_from_array(pixels, interpretation="cmyk" if cmyk else space).copy()
    if profile:
        image.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    return image


def _from_vips(image: pyvips.Image, name: str) -> Source:
    _check_size(image.width, image.height, name)
    return Source(image.width, image.height, lambda shrink: _finished(image, shrink))


def _finished(image: pyvips.Image, shrink: int = 1) -> np.ndarray:
    """Shrunk and in sRGB. Alpha, where any is used, is multiplied in so that edges resize clean."""
    has_alpha = image.hasalpha()
    if shrink > 1 and not has_alpha:
        image = image.shrink(shrink, shrink, ceil=True)
    if not _is_srgb(_field(image, "icc-profile-data")):
        image = image.icc_transform("srgb", embedded=True, intent="perceptual", depth=8)
    image = image.colourspace("srgb")
    if not has_alpha:
        return _pixels(image[:3].cast("uchar"))
    if shrink > 1:
        pixels = _pixels(
            image[:4].premultiply().shrink(shrink, shrink, ceil=True).rint().cast("uchar")
        )
    else:  # several times faster than libvips, which multiplies in floats
        pixels = cv2.cvtColor(_pixels(image[:4].cast("uchar")), cv2.COLOR_RGBA2mRGBA)
    return pixels if pixels[..., 3].min() < 250 else np.ascontiguousarray(pixels[..., :3])


@lru_cache(16)
def _is_srgb(profile: bytes | None) -> bool:
    """Whether converting would change nothing: most embedded profiles are sRGB by another name."""
    if not profile:
        return True
    if profile[16:20] != b"RGB ":
        return False
    probe = np.indices((6, 6, 6), np.uint8).reshape(3, 6, 36).transpose(1, 2, 0) * np.uint8(51)
    converted = _pixels(_wrapped(probe, profile).icc_transform("srgb", embedded=True))
    return bool(np.abs(converted.astype(int) - probe).max() <= 4)


def _upright(pixels: np.ndarray, orientation: int) -> np.ndarray:
    """Undo an EXIF orientation."""
    if orientation > 4:
        pixels = cv2.transpose(pixels)
    flip = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}.get(orientation)
    return pixels if flip is None else cv2.flip(pixels, flip)
