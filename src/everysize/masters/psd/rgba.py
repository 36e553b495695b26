"""Arithmetic on premultiplied RGBA, as uint8 of shape (rows, columns, 4).

A coverage is uint8 of shape (rows, columns), or one share from 0 to 1 for every pixel.
"""

import cv2
import numpy as np

from everysize.model.color import Color
from everysize.model.geometry import Box

Coverage = np.ndarray | float

_ROUNDING = 1.5  # levels by which two drawings of the same thing may differ


def alpha_of(pixels: np.ndarray) -> np.ndarray:
    return cv2.extractChannel(pixels, 3)


def ink_box(alpha: np.ndarray) -> Box:
    return Box(*cv2.boundingRect(alpha))


def filled(rows: int, columns: int, color: Color) -> np.ndarray:
    word = np.array([*color, 255], np.uint8).view(np.uint32)[0]
    return np.full((rows, columns, 1), word).view(np.uint8)


def faded(pixels: np.ndarray, coverage: Coverage) -> np.ndarray:
    """Of RGBA, or of another coverage. It may be `pixels` itself."""
    if not isinstance(coverage, np.ndarray):
        return pixels if coverage == 1 else cv2.convertScaleAbs(pixels, alpha=coverage)
    if pixels.ndim == 3:
        coverage = _in_each_channel(coverage)
    return cv2.multiply(pixels, coverage, scale=1 / 255)


def over(below: np.ndarray, above: np.ndarray) -> np.ndarray:
    """It may be `above` itself."""
    clear = ~alpha_of(above)
    if not cv2.hasNonZero(clear) or not cv2.hasNonZero(alpha_of(below)):
        return above
    return cv2.add(above, faded(below, clear))


def over_white(pixels: np.ndarray) -> np.ndarray:
    return cv2.add(pixels, _in_each_channel(~alpha_of(pixels)))


def mixed(before: np.ndarray, after: np.ndarray, coverage: Coverage) -> np.ndarray:
    if not isinstance(coverage, np.ndarray):
        return after if coverage == 1 else cv2.addWeighted(before, 1 - coverage, after, coverage, 0)
    return cv2.add(faded(before, ~coverage), faded(after, coverage))


def colors_of(pixels: np.ndarray) -> np.ndarray:
    """RGB as uint8, with the alpha no longer multiplied in."""
    if alpha_of(pixels).min() < 255:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_mRGBA2RGBA)
    return cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)


def unfaded(pixels: np.ndarray) -> np.ndarray:
    """The same colours, opaque."""
    return opaque(colors_of(pixels))


def within_alpha(pixels: np.ndarray) -> np.ndarray:
    """Resampling and rounding can leave a colour above its alpha."""
    return cv2.min(pixels, _in_each_channel(alpha_of(pixels)))


def exceeds(pixels: np.ndarray, level: int) -> np.ndarray:
    """255 where any channel does, and otherwise 0."""
    return ~cv2.inRange(pixels, (0,) * 4, (level,) * 4)


def _in_each_channel(plane: np.ndarray) -> np.ndarray:
    return cv2.merge([plane] * 4)


def opaque(colors: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(colors, cv2.COLOR_RGB2RGBA)


def as_shares(levels: np.ndarray) -> np.ndarray:
    return levels * np.float32(1 / 255)


def as_levels(shares: np.ndarray) -> np.ndarray:
    return cv2.convertScaleAbs(np.maximum(shares, 0), alpha=255)


def plain_difference(before: np.ndarray, after: np.ndarray, least: np.ndarray) -> np.ndarray:
    """What turns opaque `before` into opaque `after` when it is simply laid over it.

    It is as clear as it can be, so as to hold little of `before`, but its alpha is `least` or more.
    """
    lighter, darker = cv2.subtract(after, before), cv2.subtract(before, after)
    # Each channel needs the share that it goes of its way to white or to black.
    ways = cv2.max(_share_of_way(lighter, ~before), _share_of_way(darker, before))
    red, green, blue, _ = cv2.split(ways)
    alpha = cv2.max(cv2.max(red, green), cv2.max(blue, least))
    colors = cv2.subtract(after, faded(before, ~alpha))
    return cv2.min(colors, _in_each_channel(alpha))


def _share_of_way(step: np.ndarray, way: np.ndarray) -> np.ndarray:
    return cv2.divide(cv2.addWeighted(step, 1, step, 0, -_ROUNDING), way, scale=255)
