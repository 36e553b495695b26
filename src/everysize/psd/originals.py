"""A smart object's own file, which often has far more pixels than the canvas shows of it.

Only embedded files are read: a linked one could be anywhere on this machine.
"""

import io
from contextlib import suppress

import cv2
import numpy as np
from psd_tools import PSDImage
from psd_tools.api.layers import Layer, SmartObjectLayer, TypeLayer

from everysize.model.geometry import Box
from everysize.psd import limits
from everysize.psd.sheet import Sheet
from everysize.read.picture import Picture, straight

_LONGEST_SIDE = 3000  # of a sharpened picture
_WORTH_IT = 1.3  # times the canvas's resolution
_PATCH = 7, 7
_ALIKE = 24  # levels, in any patch, up to which the original is what the canvas shows
_EXPLAINED = 0.85  # the share of a patch's variance that the original must account for


def holds_text(layer: Layer) -> bool:
    with suppress(Exception):  # an unreadable original leaves the canvas's own pixels in use
        inner = PSDImage.open(io.BytesIO(_embedded(layer)))
        return any(isinstance(one, TypeLayer) and one.is_visible() for one in inner.descendants())
    return False


def sharper_cutout(shown: np.ndarray, layer: Layer, box: Box, sheet: Sheet) -> np.ndarray:
    """The original, if no mask, effect or filter makes it differ from `shown` (straight RGBA)."""
    fine = _placed(layer, box, sheet)
    if fine is None:
        return shown
    difference = _like(fine, shown).astype(np.float32) - cv2.cvtColor(shown, cv2.COLOR_RGBA2mRGBA)
    if abs(cv2.blur(difference, _PATCH, borderType=cv2.BORDER_CONSTANT)).max() > _ALIKE:
        return shown
    return straight(fine)


def sharper_picture(shown: np.ndarray, layer: Layer, sheet: Sheet) -> np.ndarray:
    """`shown` (RGB), enlarged, with the original's detail wherever and as far as it shows through.

    Near each pixel, `shown` is regressed on the original, as in He's guided filter. The slope is 1
    on the bare photo, less under a veil, and 0 where the photo is covered, blurred or retouched.
    """
    placed = _placed(layer, sheet.canvas, sheet)
    if placed is None:
        return shown
    fine = placed[..., :3].astype(np.float32)
    coarse, seen = _like(fine, shown), shown.astype(np.float32)
    covariance, variance = _covariance(coarse, seen), _covariance(coarse, coarse)
    is_explained = covariance**2 >= _EXPLAINED * variance * _covariance(seen, seen)
    slope = _near(is_explained * covariance / (variance + 4)).clip(0, 1.2)
    detail = fine - _like(coarse, fine)
    return (_like(seen, fine) + _like(slope, fine) * detail).round().clip(0, 255).astype(np.uint8)


def _near(values: np.ndarray) -> np.ndarray:
    return cv2.blur(values, _PATCH)


def _covariance(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return _near(one * other) - _near(one) * _near(other)


def _like(pixels: np.ndarray, other: np.ndarray) -> np.ndarray:
    method = cv2.INTER_AREA if len(other) < len(pixels) else cv2.INTER_CUBIC
    return cv2.resize(pixels, other.shape[1::-1], interpolation=method)


def _embedded(layer: Layer) -> bytes:
    is_embedded = isinstance(layer, SmartObjectLayer) and layer.smart_object.kind == "data"
    return layer.smart_object.data if is_embedded else b""  # type: ignore[attr-defined]


def _original(layer: Layer) -> Picture | None:
    with suppress(Exception):  # EPS, Illustrator and raw files cannot be read
        data = _embedded(layer)
        if not data.startswith(b"8BPS"):
            return Picture(data)
        inner = PSDImage.open(io.BytesIO(data))
        if inner.width * inner.height <= limits.CANVAS_PIXELS:
            return Picture(inner.composite())
    return None


def _placed(layer: Layer, box: Box, sheet: Sheet) -> np.ndarray | None:
    """The original as it lies in `box`, at its own resolution: premultiplied RGBA."""
    original = _original(layer)
    if original is None or not (corners := layer.smart_object.transform_box):  # type: ignore[attr-defined]
        return None
    view = sheet.moved_in(Box(0, 0, 0, 0)).moved(-box.x, -box.y)
    quad = np.reshape(corners, (4, 2)) + view[:2]
    across, down = np.linalg.norm(quad[[1, 3]] - quad[0], axis=1).clip(1)
    zoom = min(original.width / across, _LONGEST_SIDE / max(box.width, box.height))
    if zoom < _WORTH_IT:
        return None
    width, height = max(round(across * zoom), 1), max(round(down * zoom), 1)
    pixels = original.window(Box(0, 0, original.width, original.height), (width, height))
    size = round(box.width * zoom), round(box.height * zoom)
    source = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    target = (quad * size / (box.width, box.height)).astype(np.float32)
    matrix = cv2.getPerspectiveTransform(source - 0.5, target - 0.5)  # OpenCV counts from centres
    rgba = pixels if pixels.shape[2] == 4 else cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA)
    return cv2.warpPerspective(rgba, matrix, size, flags=cv2.INTER_CUBIC)
