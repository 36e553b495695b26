"""All that libvips does: large PNGs, TIFF, 16 bits, CMYK, quirky JPEGs, and a scene's paths.

Import this module only where it is needed: an ordinary ad starts sooner without it.
A file that cannot be read raises `ValueError`.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyvips

from everysize.read import srgb
from everysize.read.headers import JPEG_START, UPRIGHT, Header

pyvips.cache_set_max(0)  # it is keyed by name, so it would serve an edited photo stale
logging.getLogger("pyvips").addHandler(logging.NullHandler())

_LOADERS = ("jpeg", "png", "tiff", "uhdr")
_JPEG_SHRINK = 8  # the most that its decoder can do
_PROFILE = "icc-profile-data"
# What Adobe's programs take CMYK without a profile to be. docs/limits.md gives its origin.
_SWOP = str(Path(__file__).with_name("swop.icc"))


@contextmanager
def _value_errors() -> Iterator[None]:
    try:
        yield
    except pyvips.Error as error:
        raise ValueError(error.message) from error


@_value_errors()
def header(data: bytes) -> Header:
    """Of a JPEG, PNG or TIFF."""
    image = _loaded(data)
    if not image.get("vips-loader").startswith(_LOADERS):
        raise ValueError("not a JPEG, PNG or TIFF")
    orientation = _metadata(image, "orientation") or UPRIGHT
    return Header(image.width, image.height, orientation, _metadata(image, _PROFILE))


def can_decode(data: bytes) -> bool:
    try:
        pyvips.Region.new(_loaded(data)).fetch(0, 0, 1, 1)
    except pyvips.Error:
        return False
    return True


@_value_errors()
def decoded(data: bytes, shrink: int) -> np.ndarray:
    """A file as `srgb.converted` gives pixels. It is shrunk as it is read, and never held whole."""
    if data.startswith(JPEG_START):
        return _converted(_loaded(data, shrink=min(shrink, _JPEG_SHRINK)), 1)
    return _converted(_loaded(data), shrink)


@_value_errors()
def unconverted(data: bytes) -> np.ndarray:
    """A file's own RGB or straight RGBA, of 8 or 16 bits, with no regard to its profile."""
    image = _loaded(data)
    return _computed(image.colourspace("rgb16" if image.format == "ushort" else "srgb"))


@_value_errors()
def converted(pixels: np.ndarray, profile: bytes | None, shrink: int, is_cmyk: bool) -> np.ndarray:
    """As `srgb.converted`, for (rows, columns, 1 to 4) of 8 or 16 bits with any profile."""
    is_grey = pixels.shape[2] < 3
    if is_cmyk:
        space = "cmyk"
    elif pixels.dtype == np.uint16:
        space = "grey16" if is_grey else "rgb16"
    else:
        space = "b-w" if is_grey else "srgb"
    image = pyvips.Image.new_from_array(pixels, interpretation=space).copy()
    if profile:
        image.set_type(pyvips.GValue.blob_type, _PROFILE, profile)
    return _converted(image, shrink)


def svg_coverage(document: str) -> np.ndarray:
    """The alpha, as (rows, columns), of an SVG that this program wrote."""
    return svg_pixels(document)[..., 3].copy()


@_value_errors()
def svg_pixels(document: str | Path) -> np.ndarray:
    """The straight RGBA of an SVG that this program wrote. librsvg draws it."""
    if isinstance(document, Path):
        image = pyvips.Image.svgload(str(document), access="sequential", unlimited=True)
    else:
        image = pyvips.Image.svgload_buffer(document.encode(), access="sequential", unlimited=True)
    rgba = pyvips.Region.new(image).fetch(0, 0, image.width, image.height)
    return np.frombuffer(rgba, np.uint8).reshape(image.height, image.width, 4)


def _loaded(data: bytes, **options: Any) -> pyvips.Image:
    """An image that can be read once, from top to bottom."""
    return pyvips.Image.new_from_buffer(data, "", access="sequential", fail_on="error", **options)


def _metadata(image: pyvips.Image, name: str) -> Any:
    return image.get(name) if image.get_typeof(name) else None


def _computed(image: pyvips.Image) -> np.ndarray:
    """Its pixels, computed on this thread: after a fork, libvips would wait for ever on its own."""
    dtype = np.uint16 if image.format == "ushort" else np.uint8
    pixels = np.empty((image.height, image.width, image.bands), dtype)
    region = pyvips.Region.new(image)
    for top in range(0, image.height, srgb.STRIP_ROWS):
        strip = pixels[top : top + srgb.STRIP_ROWS]
        strip.ravel()[:] = np.frombuffer(region.fetch(0, top, image.width, len(strip)), dtype)
    return pixels


def _converted(image: pyvips.Image, shrink: int) -> np.ndarray:
    has_alpha = image.hasalpha()
    if shrink > 1 and not has_alpha:
        image = image.shrink(shrink, shrink, ceil=True)
    if image.interpretation == "cmyk":
        image = image.icc_transform(
            "srgb", embedded=True, input_profile=_SWOP, intent="perceptual", depth=8
        )
    elif not srgb.is_srgb(_metadata(image, _PROFILE)):
        image = image.icc_transform("srgb", embedded=True, intent="perceptual", depth=8)
    image = image.colourspace("srgb")
    bands = 4 if has_alpha else 3
    if image.bands > bands:  # only then: picking bands takes as long as decoding a JPEG
        image = image[:bands]
    if not has_alpha:
        return _computed(image.cast("uchar"))
    if shrink > 1:
        shrunk = image.premultiply().shrink(shrink, shrink, ceil=True)
        pixels = _computed(shrunk.rint().cast("uchar"))
    else:  # several times faster than libvips, which multiplies in floats
        pixels = srgb.premultiplied(_computed(image.cast("uchar")))
    return srgb.without_unused_alpha(pixels)
