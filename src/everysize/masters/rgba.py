"""Arithmetic on premultiplied RGBA, as uint8 of shape (rows, columns, 4).

A coverage is uint8 of shape (rows, columns), or one share from 0 to 1 for every pixel.
"""

import cv2
import numpy as np

from everysize.export.raster.patch import Patch, lay
from everysize.model.color import Color
from everysize.model.geometry import Box

Coverage = np.ndarray | float


def size_at(box: Box, density: float) -> tuple[int, int]:
    """The columns and rows of a drawing of `box`, with `density` of them to a master's pixel."""
    return max(round(box.width * density), 1), max(round(box.height * density), 1)


def alpha_of(pixels: np.ndarray) -> np.ndarray:
    return cv2.extractChannel(pixels, 3)


def is_opaque(pixels: np.ndarray) -> bool:
    return bool(alpha_of(pixels).min() == 255)


def ink_box(pixels: np.ndarray, faintest: int = 0) -> Box:
    """Around those whose alpha is above `faintest`. It has no area if there are none."""
    return Box(*cv2.boundingRect(cv2.inRange(alpha_of(pixels), faintest + 1, 255)))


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
    if is_opaque(above) or not cv2.hasNonZero(alpha_of(below)):
        return above
    result, whole = below.copy(), Box(0, 0, below.shape[1], below.shape[0])
    lay(Patch(whole, above), result, whole)
    return result


def over_white(pixels: np.ndarray) -> np.ndarray:
    """It may be `pixels` itself."""
    if is_opaque(pixels):
        return pixels
    return cv2.add(pixels, _in_each_channel(~alpha_of(pixels)))


def mixed(before: np.ndarray, after: np.ndarray, coverage: Coverage) -> np.ndarray:
    if not isinstance(coverage, np.ndarray):
        return after if coverage == 1 else cv2.addWeighted(before, 1 - coverage, after, coverage, 0)
    return cv2.add(faded(before, ~coverage), faded(after, coverage))


def colors_of(pixels: np.ndarray) -> np.ndarray:
    """RGB as uint8, with the alpha no longer multiplied in."""
    if not is_opaque(pixels):
        pixels = cv2.cvtColor(pixels, cv2.COLOR_mRGBA2RGBA)
    return cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)


def with_alpha(pixels: np.ndarray) -> np.ndarray:
    """From what a `Picture` gives, which is RGB if it is opaque."""
    return opaque(pixels) if pixels.shape[2] == 3 else pixels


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
