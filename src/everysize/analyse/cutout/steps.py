"""How clear an edge each pixel lies on, against what grain and JPEG would make there."""

import cv2
import numpy as np

from everysize.analyse.cutout.grids import grown, largest_channel, square

FLAT, CLEAR_EDGE = 2, 4  # strengths: grain stays below the first, and an outline is above the other
_SHARP_BLUR, _WIDE_BLUR = 0.6, 1.4  # pixels: the two scales at which edges are looked for
_LEAST_GRAIN = 0.3  # levels
_GRAIN_PERCENTILE = 80  # of the backdrop's steps
_GRAIN_SAMPLE = 7  # one pixel in so many is enough to measure it
_RINGING, _RINGING_REACH = 0.04, 3  # JPEG's echoes: a share of an edge's step, and pixels from it


def edge_strengths(rgb: np.ndarray, is_backdrop: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of the sharp edges, and of those together with any that are faint and out of focus."""
    sharp, wide = (_strengths(rgb, is_backdrop, blur) for blur in (_SHARP_BLUR, _WIDE_BLUR))
    is_smeared = grown(sharp > 2 * CLEAR_EDGE, 2)  # by the wide blur, which adds nothing there
    return sharp, np.where(is_smeared, sharp, np.maximum(sharp, wide))


def _strengths(rgb: np.ndarray, is_backdrop: np.ndarray, blur: float) -> np.ndarray:
    """Of the step to the next pixel. An even slope, as in a soft shadow, counts for nothing."""
    smooth = cv2.GaussianBlur(rgb.astype(np.float32), (0, 0), blur)
    padded = cv2.copyMakeBorder(smooth, 0, 1, 0, 1, cv2.BORDER_REPLICATE)
    slopes = largest_channel(cv2.magnitude(padded[:-1, 1:] - smooth, padded[1:, :-1] - smooth))
    steps = cv2.morphologyEx(slopes, cv2.MORPH_TOPHAT, square(round(3 + 2 * blur)))
    grain = float(np.percentile(steps[is_backdrop][::_GRAIN_SAMPLE], _GRAIN_PERCENTILE))
    ringing = _RINGING * cv2.dilate(steps, square(_RINGING_REACH))
    return steps / (max(grain, _LEAST_GRAIN / blur) + ringing)
