"""A flat or softly graded ground, fitted through whatever stands on it."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

_SAMPLES = 6_000  # pixels that a fit looks at
_FLAT = 3  # levels
_FITS = (24, 24, 16, 10, 7, 7)  # levels: what counts as ground, in each round of fitting
_COARSE = 64  # px: a fit is so smooth that a larger drawing is only this one enlarged


class Smooth(NamedTuple):
    """A polynomial in x and y, which run from -1 to 1 across the picture."""

    weights: np.ndarray  # (terms, 3)
    degree: int

    def drawn(self, shape: tuple[int, ...]) -> np.ndarray:
        """RGB in levels, as float32 with the rows and columns of `shape`."""
        coarse = _terms((min(shape[0], _COARSE), min(shape[1], _COARSE)), self.degree)
        return cv2.resize(coarse @ self.weights, shape[1::-1]).clip(0, 255)


def fitted(
    rgb: np.ndarray,
    known: np.ndarray | None = None,
    degree: int = 2,
    least_flat: float = 0.9,
    start: np.ndarray | None = None,
) -> Smooth:
    """Through the commonest colour of the `known` pixels, and all that shades into it.

    It is flat if the share `least_flat` of them are, as a fit would only bend towards the rest.
    `start` is where to look for that colour, if not everywhere.
    """
    places = np.arange(rgb.shape[0] * rgb.shape[1]) if known is None else np.flatnonzero(known)
    rows, columns = np.divmod(places[:: (len(places) // _SAMPLES) | 1], rgb.shape[1])
    colors = rgb[rows, columns].astype(np.float32)
    cells = (colors // 8).astype(int) @ (1024, 32, 1)
    votes = np.bincount(cells, None if start is None else start[rows, columns] + 1e-6)
    commonest = np.median(colors[cells == votes.argmax()], 0)
    misfit = highest_channel(np.abs(colors - commonest))
    if (misfit < _FLAT).mean() > least_flat:
        return Smooth(commonest[None], 0)
    terms = _powers(_across(rgb.shape[1])[columns], _across(rgb.shape[0])[rows], degree)
    for tolerance in _FITS:
        near = misfit < tolerance
        if start is not None and tolerance > _FITS[-1]:
            near &= start[rows, columns]
        # The ridge keeps it level where there is nothing to fit.
        normal = terms[near].T @ terms[near] + 0.02 * np.eye(terms.shape[1])
        weights = np.linalg.solve(normal, terms[near].T @ (colors[near] - commonest))
        weights[0] += commonest
        misfit = highest_channel(np.abs(colors - terms @ weights))
    return Smooth(weights.astype(np.float32), degree)


def apart(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """(rows, columns): the largest difference in any channel of two RGB pictures."""
    return highest_channel(cv2.absdiff(one, other))


def highest_channel(values: np.ndarray) -> np.ndarray:
    """As `values.max(-1)`, which is many times slower along so short an axis."""
    return reduce(np.maximum, np.moveaxis(values, -1, 0))


def _across(count: int) -> np.ndarray:
    return (2 * np.arange(count, dtype=np.float32) + 1) / count - 1


def _terms(shape: tuple[int, int], degree: int) -> np.ndarray:
    x, y = np.meshgrid(_across(shape[1]), _across(shape[0]))
    return _powers(x, y, degree)


def _powers(x: np.ndarray, y: np.ndarray, degree: int) -> np.ndarray:
    """(..., terms): the first is 1."""
    xs, ys = [np.ones_like(x)], [np.ones_like(y)]
    for _ in range(degree):
        xs.append(xs[-1] * x)
        ys.append(ys[-1] * y)
    pairs = ((across, down) for across in range(degree + 1) for down in range(degree + 1 - across))
    return np.stack([xs[across] * ys[down] for across, down in pairs], -1)
