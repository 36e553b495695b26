"""How well text and logos show on the colours behind them."""

from functools import lru_cache

import numpy as np

from everysize.model.analysis import Artwork
from everysize.model.color import (
    FLARE,
    LUMA,
    Color,
    comfortable_contrast,
    contrast_ratio,
    luminance,
    oklab,
)
from everysize.model.look import Palette

LEAST_VISIBILITY = 0.4  # below this, a logo gets a tab to sit on
DARK_TAB = Color(24, 24, 27)

_GAMMA = 2.25  # near enough to sRGB's curve
_LEAST_STEP = 0.02  # between a colour and its shade, so that nothing is divided by 0
_LOST_CONTRAST, _CLEAR_CONTRAST = 2.2, 4.2  # of a logo's edge: unseen, and plainly seen
_HUE_DISTANCE, _HUE_THRESHOLD = (
    0.16,
    0.3,
)  # in Oklab: what shows fully, and the share that is unseen
_HUE_PER_CHROMA = 1.5
_ON_OWN_PLATE = 0.7  # the least visibility of a logo that brings its own ground


def shade_needed(colors: np.ndarray, palette: Palette, contrast: float) -> np.ndarray:
    """About how opaque a shade of the ground must be over `colors` (..., 3) for the ink to read.

    It squares in place of sRGB's curve, which is several times quicker over a whole grid.
    """
    ink = palette.ink.luminance + FLARE
    contrast = comfortable_contrast(contrast, palette.is_dark)
    wanted = max((ink / contrast if palette.is_dark else ink * contrast) - FLARE, 0)
    # From here on, brightnesses are as encoded, since that is where shades are mixed.
    bare = np.sqrt(np.square(colors, dtype=np.float32) @ (LUMA / 255**2).astype(np.float32))
    goal, shade = wanted ** (1 / _GAMMA), palette.ground.luminance ** (1 / _GAMMA)
    sign = 1 if palette.is_dark else -1
    return (sign * (bare - goal) / np.maximum(sign * (bare - shade), _LEAST_STEP)).clip(0, 1)


@lru_cache(256)
def visibility_on(artwork: Artwork, *grounds: Color) -> tuple[float, ...]:
    """As `visibility`, for a few colours. The sizes of one ad mostly ask about the same ones."""
    return tuple(visibility(artwork, np.array(grounds)).tolist())


def visibility(artwork: Artwork, grounds: np.ndarray) -> np.ndarray:
    """(n,): for each of `grounds` (n, 3), 0 if the artwork is lost on it and 1 if all is clear."""
    contrast = contrast_ratio(artwork.outline_luminance, luminance(grounds)[:, None])
    by_lightness = (contrast - _LOST_CONTRAST) / (_CLEAR_CONTRAST - _LOST_CONTRAST)

    hues = artwork.outline_hues
    apart = np.linalg.norm(hues - oklab(grounds)[:, None, 1:], axis=2)
    # Only a colour of its own lets a logo stand out by hue: black on a deep red does not.
    apart = np.minimum(apart, _HUE_PER_CHROMA * np.hypot(*hues.T))
    by_hue = apart / _HUE_DISTANCE - _HUE_THRESHOLD

    seen = (by_lightness.clip(0, 1) + by_hue.clip(0, 1)).clip(0, 1)
    weaker_half = np.sort(seen, axis=1)[:, : seen.shape[1] // 2].mean(1)  # half a logo is none
    return np.maximum(weaker_half, _ON_OWN_PLATE) if artwork.has_own_ground else weaker_half
