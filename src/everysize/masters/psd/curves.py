"""The smooth curves that Photoshop draws through a user's points."""

from collections.abc import Iterable

import numpy as np

LEVELS = np.arange(256.0)


def curve_through(points: Iterable[tuple[float, float]]) -> np.ndarray:
    """The output for each of 256 levels: a natural cubic spline, level beyond its ends."""
    xs, ys = np.array(sorted(dict(points).items()), float).T
    if len(xs) < 3:
        return np.interp(LEVELS, xs, ys)
    widths = np.diff(xs)
    system = np.diag(2 * (widths[:-1] + widths[1:]))
    system += np.diag(widths[1:-1], 1) + np.diag(widths[1:-1], -1)
    bends = np.pad(np.linalg.solve(system, 6 * np.diff(np.diff(ys) / widths)), 1)
    levels = LEVELS.clip(xs[0], xs[-1])
    span = np.searchsorted(xs, levels).clip(1) - 1
    t = (levels - xs[span]) / widths[span]
    sag = t * (1 - t) * ((2 - t) * bends[span] + (1 + t) * bends[span + 1]) * widths[span] ** 2 / 6
    return (np.interp(levels, xs, ys) - sag).clip(0, 255)
