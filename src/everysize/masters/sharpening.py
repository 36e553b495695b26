"""Flat-coloured artwork from a small master, enlarged with its edges kept hard."""

import cv2
import numpy as np

_SHARP_SIDE = 1300  # px: of a square canvas that the artwork should be fine enough for
_LEAST_ZOOM, _MOST_ZOOM = 2, 4
_MOST_PIXELS = 1_200_000
_SOFT, _HARD = 50, 110  # levels across an edge: a shadow's, and a letter's
_STEEPNESS = 0.7  # of the zoom; at 1 an edge would be a pixel wide, and look jagged


def zoom_for(master_side: float, pixels: float) -> int:
    """For artwork of so many pixels, on a master as large as a square of that side. 1 for none."""
    zoom = min(round(_SHARP_SIDE / master_side), int((_MOST_PIXELS / pixels) ** 0.5), _MOST_ZOOM)
    return zoom if zoom >= _LEAST_ZOOM else 1


def enlarged(pixels: np.ndarray, zoom: int) -> np.ndarray:
    """Premultiplied RGBA. Across an edge, each value is pushed towards the nearer of its sides."""

    def large(values: np.ndarray, method: int = cv2.INTER_LINEAR) -> np.ndarray:
        return cv2.resize(values, None, fx=zoom, fy=zoom, interpolation=method).astype(np.float32)

    smooth = cv2.GaussianBlur(large(pixels, cv2.INTER_CUBIC), (0, 0), 0.22 * zoom)
    low, high = large(cv2.erode(pixels, None)), large(cv2.dilate(pixels, None))
    middle, reach = (low + high) / 2, high - low
    hard = np.clip(middle + (smooth - middle) * (_STEEPNESS * zoom), low, high)
    share = np.clip((reach.max(2, keepdims=True) - _SOFT) / (_HARD - _SOFT), 0, 1)
    result = cv2.convertScaleAbs(smooth + share * (hard - smooth))
    return np.minimum(result, result[..., 3:])
