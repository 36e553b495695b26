"""Flat-coloured artwork from a small master, enlarged with its edges kept hard."""

import cv2
import numpy as np

from everysize.masters.smooth import highest_channel

_SHARP_SIDE = 1300  # px: of a square canvas that the artwork should be fine enough for
_LEAST_ZOOM, _MOST_ZOOM = 2, 5
_MOST_PIXELS = 1_200_000
_NEARBY = np.ones((5, 5), np.uint8)  # far enough to reach solid ink and clear ground in small type
_SOFT, _HARD = 50, 110  # levels across an edge: a shadow's, and a letter's
_CORRECTIONS, _CORRECTION = 2, 0.6  # a count; the share of the error that each takes out
_STEEPNESS = 0.8  # of the zoom; at 1 an edge would be a pixel wide, and look jagged


def zoom_for(master_side: float, pixels: float) -> int:
    """For artwork of so many pixels, on a master as large as a square of that side. 1 for none."""
    zoom = min(round(_SHARP_SIDE / master_side), int((_MOST_PIXELS / pixels) ** 0.5), _MOST_ZOOM)
    return zoom if zoom >= _LEAST_ZOOM else 1


def enlarged(pixels: np.ndarray, zoom: int) -> np.ndarray:
    """Premultiplied RGBA. Across an edge, each value is pushed towards the nearer of its sides."""

    def large(values: np.ndarray, method: int = cv2.INTER_LINEAR) -> np.ndarray:
        return cv2.resize(values, None, fx=zoom, fy=zoom, interpolation=method).astype(np.float32)

    smooth = cv2.GaussianBlur(large(pixels, cv2.INTER_CUBIC), (0, 0), 0.22 * zoom)
    low, high = large(cv2.erode(pixels, _NEARBY)), large(cv2.dilate(pixels, _NEARBY))
    middle, reach = (low + high) / 2, high - low
    share = np.clip((highest_channel(reach)[..., None] - _SOFT) / (_HARD - _SOFT), 0, 1)
    gain = 1 + share * (_STEEPNESS * zoom - 1)

    def hardened() -> np.ndarray:
        return np.clip(middle + (smooth - middle) * gain, low, high)

    # Each edge is then moved until, shrunk again, the artwork has the pixels that it had.
    for _ in range(_CORRECTIONS):
        shrunk = cv2.resize(hardened(), pixels.shape[1::-1], interpolation=cv2.INTER_AREA)
        smooth += _CORRECTION * large(pixels - shrunk, cv2.INTER_CUBIC)
    result = cv2.convertScaleAbs(hardened())
    return np.minimum(result, result[..., 3:])
