"""The thesis's energy-based maps (3.2.3 to 3.4): CRF and ICRF, boundary-weighted or not."""

import cv2
import numpy as np

from everysize.maps import Hints, surround
from everysize.maps.text_spot import choose_text_box
from everysize.model.geometry import Box

SIDE = 160  # the thesis too solves on a smaller copy
GRAVITY, SMOOTHING = 12.0, 25.0  # k_g and k_n, for colours in 0..255; k_s is 1
MIN_STIFFNESS = 25.0
EDGE_THRESHOLD = 0.02  # ε
BLUR = 0.005


def compute(
    rgb: np.ndarray,
    hints: Hints,
    poster: bool = False,
    boundary: bool = False,
    coupled: bool = True,
) -> np.ndarray:
    rows, columns = rgb.shape[:2]
    zoom = SIDE / max(rows, columns)
    size = max(round(columns * zoom), 4), max(round(rows * zoom), 4)
    features = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA) @ surround.OPPONENT.T
    text_box = None
    if poster:
        text_box = hints.text_box or choose_text_box(relevance(features, None, coupled))
    result = relevance(features, text_box, coupled)
    if boundary:
        result = result * boundaries(features)
    return cv2.GaussianBlur(result.astype(np.float32), (0, 0), BLUR * SIDE).clip(0, 1)


def relevance(features: np.ndarray, text_box: Box | None, coupled: bool) -> np.ndarray:
    """The map A: how far each pixel resists being pulled into the background's colours."""
    mixture = surround.fit(surround.sample(features, text_box, np.random.default_rng(0)))
    stiffness, pull = forces(features, mixture)
    if coupled:
        return solve_coupled(stiffness, pull)
    return np.divide(pull, stiffness, out=np.zeros_like(pull), where=stiffness > 0)  # Eq. 3.12


def forces(features: np.ndarray, mixture: surround.Mixture) -> tuple[np.ndarray, np.ndarray]:
    """The denominator of Eq. 3.11, and its numerator cut off at zero.

    As printed, Σ stands under the root and Σ⁻¹ in gravity's denominator. Where a pixel equals its
    mean the equation is 0/0, and is read as α = 0.
    """
    points = np.asfortranarray(features.reshape(-1, 3))  # a row for each channel is faster
    nearest = mixture.log_densities(points).argmax(0)
    stiffness, spread, distance = np.zeros((3, len(points)))
    for number, covariance in enumerate(mixture.covariances):
        own = np.flatnonzero(nearest == number)
        offsets = points.T.take(own, 1) - mixture.means[number, :, None]
        stiffness[own] = (offsets * offsets).sum(0)
        spread[own] = (covariance @ offsets * offsets).sum(0)
        distance[own] = (np.linalg.inv(covariance) @ offsets * offsets).sum(0)
    pull = np.maximum(stiffness - GRAVITY / 2 * np.sqrt(spread) / np.maximum(distance, 1e-12), 0)
    return stiffness.reshape(features.shape[:2]), pull.reshape(features.shape[:2])


def solve_coupled(stiffness: np.ndarray, pull: np.ndarray, tolerance: float = 1e-4) -> np.ndarray:
    """Eq. 3.17 by Jacobi iteration, with two corrections to the thesis.

    A border pixel has 2 or 3 neighbours, not 4. And stiffness has a floor: on a flat backdrop it
    would vanish, and the subject's value would flood the whole map.
    """
    cross = SMOOTHING * np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.float32)

    def neighbours(values: np.ndarray) -> np.ndarray:
        return cv2.filter2D(values, -1, cross, borderType=cv2.BORDER_CONSTANT)

    floored, pull = np.maximum(stiffness, MIN_STIFFNESS).astype(np.float32), pull.astype(np.float32)
    diagonal = floored + neighbours(np.ones_like(floored))
    alpha = pull / floored
    while True:  # the floor makes each round shrink the error by a fifth at least
        previous, alpha = alpha, (pull + neighbours(alpha)) / diagonal
        if cv2.norm(alpha, previous, cv2.NORM_INF) < tolerance:
            return alpha


def boundaries(features: np.ndarray) -> np.ndarray:
    """The indicator of Eq. 3.20.

    The thesis sets ε from the largest gradient magnitude but compares it with the squared one.
    Here it is compared with the magnitude, the reading that localises best (docs/how-it-works.md).
    """
    down, across = np.gradient(features, axis=(0, 1))
    magnitude = np.sqrt((down**2 + across**2) @ np.ones(3))
    return magnitude > max(EDGE_THRESHOLD * magnitude.max(), 1e-9)
