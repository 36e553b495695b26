"""The boxes that the subject might have, from the widest to the narrowest.

A map is seldom wrong without a sign: a pole or a second animal that it leaves out has a faint
chance, and a table that it takes in has a lower one than the cup. So it is cut at several levels.
"""

import numpy as np

from everysize.model.analysis import GRID, Guess
from everysize.model.geometry import Box

# A level of chance, the weight of the guess that it gives, and that guess's slack.
_LEVELS = (
    (0.0025, 0.25, 1.0),
    (0.01, 0.1, 0.4),
    (0.08, 0.1, 0.2),
    (0.5, 0.2, 0.1),
    (0.88, 0.25, 0.1),
    (0.98, 0.1, 0.1),
)
_LEAST_ODDS_OF_PEAK = 4.5  # against a level's: any nearer the peak, and it would hold only a speck
_STEM_LEVEL, _WIDEST_STEM = 0.08, 0.33  # a chance; and a share of the subject's greatest width
_TRIMMED = 0.004  # of a guess's cells at each side, so that a stray speck does not stretch its box


def guesses(extent: np.ndarray) -> tuple[Guess, ...]:
    """`extent` is (GRID, GRID): the chance that any of the subject is in each cell."""
    extent = _without_stems(extent)
    peak = float(extent.max())
    highest = peak / (peak + _LEAST_ODDS_OF_PEAK * (1 - peak))
    return tuple(
        Guess(_box(extent >= min(level, highest)), weight, slack)
        for level, weight, slack in _LEVELS
    )


def _box(cells: np.ndarray) -> Box:
    (left, right), (top, bottom) = _span(cells.sum(0)), _span(cells.sum(1))
    return Box.between(left, top, right, bottom)


def _span(counts: np.ndarray) -> tuple[float, float]:
    """Where the counts start and end, in fractions of their length."""
    so_far = counts.cumsum() / counts.sum()
    first, last = so_far.searchsorted((_TRIMMED, 1 - _TRIMMED)).tolist()
    return first / GRID, (last + 1) / GRID


def _without_stems(extent: np.ndarray) -> np.ndarray:
    """A stem or a cord that runs off the photo's edge may as well run off the ad's."""
    trimmed = extent.copy()
    for turns in range(4):
        widths = np.rot90(extent > _STEM_LEVEL, turns).sum(1)  # from that edge inwards
        length = int((widths > _WIDEST_STEM * widths.max()).argmax())
        if widths[:length].all():
            np.rot90(trimmed, turns)[:length] = 0
    return trimmed if trimmed.max() > _STEM_LEVEL else extent
