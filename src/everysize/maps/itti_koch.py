"""Itti and Koch's saliency map (thesis 2.2.1).

Two misprints are corrected. The fourth orientation is 3π/4, as 3π/2 repeats π/2. And colour
contrast compares R − G with R − G: with the surround's sign reversed, a plain red wall stands out.
"""

from collections.abc import Callable
from functools import lru_cache

import cv2
import numpy as np

from everysize.maps import Hints

SIDE = 512  # nine levels of a pyramid need this much
PAIRS = [(centre, centre + step) for centre in (2, 3, 4) for step in (3, 4)]
COMMON_LEVEL = 4
ROUNDS = 5
_FAINT = 1e-3  # a contrast below this is rounding, and is not stretched to 0..1

Normaliser = Callable[[np.ndarray], np.ndarray]


def compute(rgb: np.ndarray, hints: Hints, iterative: bool = False) -> np.ndarray:
    normalise = by_competition if iterative else by_peaks
    rows, columns = rgb.shape[:2]
    zoom = SIDE / max(rows, columns)
    size = max(round(columns * zoom), 1), max(round(rows * zoom), 1)
    intensity, red_green, blue_yellow = map(_pyramid, _channels(cv2.resize(rgb, size)))
    colour = _conspicuity(red_green, normalise) + _conspicuity(blue_yellow, normalise)
    orientation = np.sum(
        [normalise(_conspicuity(_oriented(intensity, turn), normalise)) for turn in range(4)], 0
    )
    saliency = normalise(_conspicuity(intensity, normalise))
    saliency += normalise(colour) + normalise(orientation)  # Eq. 2.5
    return _resampled(saliency / max(saliency.max(), _FAINT), COMMON_LEVEL, intensity[2], 2)


def by_peaks(values: np.ndarray) -> np.ndarray:
    """N(·): a map counts for more, the further its highest peak stands above its other peaks."""
    values = _stretched(values)
    is_peak = (values == cv2.dilate(values, None)) & (values > 0.05)
    count, summits = cv2.connectedComponents(is_peak.view(np.uint8))  # a plateau is one peak
    heights = np.zeros(count, np.float32)
    heights[summits[is_peak]] = values[is_peak]
    others = np.sort(heights[1:])[:-1]
    return values * (1 - others.mean()) ** 2 if others.size else values


def by_competition(values: np.ndarray) -> np.ndarray:
    """The iterative N(·): each place excites its neighbours and inhibits the wider field."""
    values = _stretched(values)
    for _ in range(ROUNDS):
        change = 0.5**2 * _blurred(values, 0.02) - 1.5**2 * _blurred(values, 0.25)
        values = np.maximum(values + change - 0.02, 0)
    return values


def _channels(rgb: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Intensity, R − G and B − Y. Hue is taken apart from intensity, and ignored in the dark."""
    r, g, b = (plane / np.float32(255) for plane in cv2.split(rgb))
    intensity = (r + g + b) / 3
    gain = (intensity > intensity.max() / 10) / np.maximum(intensity, _FAINT)
    red, green, blue, yellow = (
        np.maximum(tuned, 0)
        for tuned in (r - (g + b) / 2, g - (r + b) / 2, b - (r + g) / 2, np.minimum(r, g) - b)
    )
    return intensity, (red - green) * gain, (blue - yellow) * gain


def _pyramid(plane: np.ndarray) -> dict[int, np.ndarray]:
    """Levels 2 to 8, the only ones that are compared."""
    levels = [plane]
    for _ in range(8):
        levels.append(cv2.pyrDown(levels[-1]))
    return dict(enumerate(levels[2:], 2))


def _oriented(pyramid: dict[int, np.ndarray], turn: int) -> dict[int, np.ndarray]:
    """The response to Eq. 2.1's filter, at `turn` times 45°."""
    gabor = cv2.getGaborKernel((9, 9), 2, turn * np.pi / 4, 5, 1, 0, cv2.CV_32F)
    gabor = (gabor - gabor.mean()) / np.abs(gabor).sum()  # blind to plain brightness
    return {level: np.abs(cv2.filter2D(plane, -1, gabor)) for level, plane in pyramid.items()}


def _conspicuity(pyramid: dict[int, np.ndarray], normalise: Normaliser) -> np.ndarray:
    """One feature's six centre-surround differences, added across scales (Eq. 2.2)."""
    total = np.zeros_like(pyramid[COMMON_LEVEL])
    for centre, surround in PAIRS:
        around = _resampled(pyramid[surround], surround, pyramid[centre], centre)
        contrast = normalise(np.abs(pyramid[centre] - around))
        for _ in range(COMMON_LEVEL - centre):
            contrast = cv2.pyrDown(contrast)
        total += contrast
    return total


def _resampled(plane: np.ndarray, level: int, like: np.ndarray, finer_level: int) -> np.ndarray:
    """A pyramid keeps even pixels, so levels share a corner: a plain resize would shift them."""
    zoom = 2.0 ** (level - finer_level)
    return cv2.warpAffine(
        plane, np.eye(2, 3) * zoom, like.shape[::-1], borderMode=cv2.BORDER_REPLICATE
    )


def _stretched(values: np.ndarray) -> np.ndarray:
    span = np.ptp(values)
    return (values - values.min()) / span if span > _FAINT else np.zeros_like(values)


def _blurred(values: np.ndarray, share: float) -> np.ndarray:
    rows, columns = values.shape
    spread = share * max(rows, columns)
    return _gaussian(rows, spread) @ values @ _gaussian(columns, spread).T


@lru_cache(64)
def _gaussian(length: int, spread: float) -> np.ndarray:
    """A blur as a matrix. It is cut off at the edges and rescaled, so corners gain no advantage."""
    places = np.arange(length)
    weights = np.exp(-0.5 * ((places[:, None] - places) / spread) ** 2)
    weights[weights < 1e-6] = 0  # denormal numbers are slow
    return (weights / weights.sum(1, keepdims=True)).astype(np.float32)
