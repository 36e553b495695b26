"""The mean look of boxes of a ground or a photo, and how an ink stands out on it."""

import numpy as np

from everysize.model.color import LUMA, contrast_ratio

ALPHA, BUSYNESS, SUBJECT, _SQUARES = 3, 4, 5, 6  # channels of a mean, after red, green and blue
_GAMMA, _GREY = 2.2, np.full((3, 1), 1 / 3, np.float32)


class Grid:
    """Mean values in boxes of a part's file."""

    def __init__(self, values: np.ndarray) -> None:
        """`values` is (rows, columns, channels)."""
        self._side = len(values)
        sums = np.pad(values.astype(float).cumsum(0).cumsum(1), ((1, 0), (1, 0), (0, 0)))
        self._sums = sums.reshape(-1, values.shape[2]).astype(np.float32)

    def means(self, windows: np.ndarray) -> np.ndarray:
        """(..., channels), over the cells that each holds; or the nearest one, if none."""
        cells = np.rint(windows * self._side).astype(int)
        start = np.minimum(np.maximum(cells[..., :2], 0), self._side - 1)
        end = np.maximum(np.minimum(cells[..., 2:], self._side), start + 1)
        left, top, right, bottom = start[..., 0], start[..., 1], end[..., 0], end[..., 1]
        upper, lower = top * (self._side + 1), bottom * (self._side + 1)
        total = self._sums.take(lower + right, 0) - self._sums.take(upper + right, 0)
        total -= self._sums.take(lower + left, 0)
        total += self._sums.take(upper + left, 0)
        return total / ((right - left) * (bottom - top))[..., None].astype(np.float32)


def nearest_to(ink: float | np.ndarray, means: np.ndarray) -> np.ndarray:
    """(..., 4): RGBA of the patches that are most like an ink, where the ground is uneven."""
    grey = means[..., :3] @ _GREY
    deviation = deviation_of(means)
    step = np.clip(ink ** (1 / _GAMMA) - grey, -deviation, deviation)
    return np.concatenate([(means[..., :3] + step).clip(0, 1), means[..., ALPHA, None]], -1)


def deviation_of(means: np.ndarray) -> np.ndarray:
    """(..., 1): the standard deviation of the grey in each box."""
    grey = means[..., :3] @ _GREY
    return np.sqrt(np.maximum(means[..., _SQUARES, None] - grey**2, 0))


def contrast(ink: float | np.ndarray, means: np.ndarray) -> np.ndarray:
    """Of a luminance with each of some means, whose first three channels are RGB."""
    return contrast_ratio(ink, np.abs(means[..., :3], dtype=np.float32) ** _GAMMA @ LUMA)
