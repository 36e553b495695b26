"""Pixels of a master as a file: JPEG for a large photo, and otherwise PNG."""

import numpy as np
import simplejpeg

from everysize.masters import rgba
from everysize.masters.pieces import File
from everysize.read.picture import straight
from everysize.write.encode import encode

_LARGE_PHOTO = 1_000_000  # px
_PHOTO_COLORS = 0.2  # distinct ones, as a share of a sample of its pixels
_SAMPLE_SIDE = 32  # px
_JPEG_QUALITY = 95


def picture_file(pixels: np.ndarray, was_jpeg: bool = False) -> File:
    """Of RGB or premultiplied RGBA. What `was_jpeg` stays one, however small."""
    pixels = rgba.with_alpha(pixels)
    if not rgba.is_opaque(pixels):
        return File(".png", encode(straight(pixels), "png"))
    if was_jpeg or _is_large_photo(pixels):
        return File(".jpg", simplejpeg.encode_jpeg(pixels, _JPEG_QUALITY, "RGBX", "444"))
    return File(".png", encode(rgba.colors_of(pixels), "png"))


def _is_large_photo(pixels: np.ndarray) -> bool:
    rows, columns = pixels.shape[:2]
    if rows * columns < _LARGE_PHOTO:
        return False
    colors = pixels.view(np.uint32)
    sample = colors[:: rows // _SAMPLE_SIDE + 1, :: columns // _SAMPLE_SIDE + 1].ravel()
    return len(set(sample.tolist())) >= _PHOTO_COLORS * sample.size
