"""Pixels of a master as a file: JPEG for a large photo, and otherwise PNG."""

import cv2
import numpy as np
import simplejpeg

from everysize.masters.pieces import File
from everysize.read.picture import straight
from everysize.write.encode import encode

_LARGE_PHOTO = 1_000_000  # px
_PHOTO_COLORS = 0.2  # distinct ones, as a share of a sample of its pixels
_JPEG_QUALITY = 95


def picture_file(pixels: np.ndarray) -> File:
    """Of premultiplied RGBA."""
    if cv2.extractChannel(pixels, 3).min() < 255:
        return File(".png", encode(straight(pixels), "png"))
    if _is_large_photo(pixels):
        return File(".jpg", simplejpeg.encode_jpeg(pixels, _JPEG_QUALITY, "RGBX", "444"))
    return File(".png", encode(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), "png"))


def _is_large_photo(pixels: np.ndarray) -> bool:
    rows, columns = pixels.shape[:2]
    if rows * columns < _LARGE_PHOTO:
        return False
    sample = pixels.view(np.uint32)[:: rows // 32 + 1, :: columns // 32 + 1].ravel()
    return len(set(sample.tolist())) >= _PHOTO_COLORS * sample.size
