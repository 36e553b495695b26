"""Santos et al.'s measures of a window's grey levels: Shannon entropy and information potential.

Each is defined by a table, which seam carving reads too. Past the photo's edge, the edge repeats.
"""

from functools import lru_cache

import cv2
import numpy as np

from everysize.maps import Hints

WINDOW, SIGMA = 9, 10.0
FEATURE_UNIT = 1 << 14  # features are whole numbers, so that their sums are exact in any order
_NEGLIGIBLE = 2e-3  # of the kernel's largest eigenvalue


def compute(rgb: np.ndarray, hints: Hints, measure: str) -> np.ndarray:
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    values = shannon(grey) if measure == "entropy" else renyi(grey)
    return values / max(values.max(), 0.1)  # a flat photo's rounding errors stay small


def shannon(grey: np.ndarray, window: int = WINDOW) -> np.ndarray:
    """The entropy of each window's histogram, in nats, with a bin for each grey level."""
    terms = entropy_terms(window).astype(np.float32)
    total = np.zeros(grey.shape, np.float32)
    for level in np.unique(grey):
        total += terms.take(_window_sums((grey == level).view(np.uint8), window, cv2.CV_32S))
    return total


def renyi(grey: np.ndarray, window: int = WINDOW, sigma: float = SIGMA) -> np.ndarray:
    """Rényi's entropy, −log IP (Eq. 9), less its value on a flat window.

    The paper takes IP itself (Eq. 10) as the energy, but that is highest where nothing happens.
    """
    potential = np.zeros(grey.shape, np.float32)
    for feature in kernel_features(sigma).T / np.float32(FEATURE_UNIT * window**2):
        potential += _window_sums(cv2.LUT(grey, feature.astype(np.float32)), window, -1) ** 2
    return np.maximum(-np.log(potential), 0)


def entropy_terms(window: int) -> np.ndarray:
    """−p log p, for a level that a window holds 0, 1, 2, ... times."""
    shares = np.arange(1, window**2 + 1) / window**2
    return np.append(0, -shares * np.log(shares))


@lru_cache(8)
def kernel_features(sigma: float) -> np.ndarray:
    """A vector for each grey level, such that two levels' dot product is their Gaussian kernel.

    Eq. 10's double sum is then the squared length of one sum of vectors.
    """
    levels = np.arange(256)
    strengths, shapes = np.linalg.eigh(np.exp(-0.5 * ((levels[:, None] - levels) / sigma) ** 2))
    count = -(-(strengths > _NEGLIGIBLE * strengths[-1]).sum() // 32) * 32  # whole SIMD registers
    features = shapes[:, -count:] * np.sqrt(strengths[-count:].clip(0))
    features *= FEATURE_UNIT / np.linalg.norm(features, axis=1, keepdims=True)
    return np.ascontiguousarray(features.round(), np.int32)


def _window_sums(values: np.ndarray, window: int, depth: int) -> np.ndarray:
    return cv2.boxFilter(
        values, depth, (window, window), normalize=False, borderType=cv2.BORDER_REPLICATE
    )
