"""The thesis's model of the background (3.2.1, 3.2.2): samples, and a mixture of Gaussians."""

from typing import NamedTuple

import numpy as np

from everysize.model.geometry import Box

STRIP = 0.075  # of the width, where the sampled frame is narrowest
SAMPLES = 1500
COMPONENTS = 3
RIDGE = 4.0  # added to each variance, in levels², so that a flat backdrop is not singular

# Gevers's opponent colours. The matrix is orthonormal, so distances stay in 0..255 levels.
OPPONENT = np.array([[1, -1, 0], [1, 1, -2], [1, 1, 1]]) / np.sqrt([[2], [6], [3]])


class Mixture(NamedTuple):
    weights: np.ndarray  # (K,)
    means: np.ndarray  # (K, 3)
    covariances: np.ndarray  # (K, 3, 3)

    def log_densities(self, points: np.ndarray) -> np.ndarray:
        """The log of each term of Eq. 3.1, shaped (K, points)."""
        offsets = points.T - self.means[..., None]
        distances = (np.linalg.inv(self.covariances) @ offsets * offsets).sum(1)
        volumes = np.linalg.slogdet(2 * np.pi * self.covariances)[1]
        return (np.log(self.weights) - volumes / 2)[:, None] - distances / 2


def surround_chances(rows: int, columns: int) -> np.ndarray:
    """How likely each pixel is to be sampled: 1 - G outside an ellipse, and never inside it.

    The thesis speaks both of strips and of a complementary Gaussian; this is both at once.
    """
    strip = min(STRIP * columns, rows / 4)
    y, x = np.ogrid[:rows, :columns]
    radius = np.hypot(
        (x + 0.5 - columns / 2) / (columns / 2 - strip), (y + 0.5 - rows / 2) / (rows / 2 - strip)
    )
    return (1 - np.exp(-(radius**2) / 2)) * (radius >= 1)


def sample(features: np.ndarray, text_box: Box | None, rng: np.random.Generator) -> np.ndarray:
    """Features from the surround and, for text-surround sampling, from under the text too."""
    rows, columns = features.shape[:2]
    chances = surround_chances(rows, columns).ravel() + 1e-12
    samples = features.reshape(-1, 3)[rng.choice(chances.size, SAMPLES, p=chances / chances.sum())]
    if text_box is None:
        return samples
    count = SAMPLES // 3
    x = ((text_box.x + rng.random(count) * text_box.width) * columns).astype(int)
    y = ((text_box.y + rng.random(count) * text_box.height) * rows).astype(int)
    return np.vstack([samples, features[y.clip(0, rows - 1), x.clip(0, columns - 1)]])


def refit(points: np.ndarray, shares: np.ndarray) -> Mixture:
    """The maximisation step: the mixture that best explains points shared among components."""
    totals = shares.sum(1) + 1e-9
    means = shares @ points / totals[:, None]
    offsets = points.T - means[..., None]
    spread = (offsets * shares[:, None]) @ offsets.transpose(0, 2, 1) / totals[:, None, None]
    return Mixture(totals / totals.sum(), means, spread + RIDGE * np.eye(3))


def fit(points: np.ndarray, rounds: int = 20) -> Mixture:
    """Expectation-maximisation, started from equal slices along the points' widest direction."""
    points = np.asfortranarray(points)  # a row for each channel is faster
    widest = np.linalg.eigh(np.cov(points.T))[1][:, -1]
    slices = np.argsort(np.argsort(points @ widest, kind="stable")) * COMPONENTS // len(points)
    mixture = refit(points, np.eye(COMPONENTS)[:, slices])
    for _ in range(rounds):
        densities = mixture.log_densities(points)
        shares = np.exp(densities - densities.max(0))
        mixture = refit(points, shares / shares.sum(0))
    return mixture
