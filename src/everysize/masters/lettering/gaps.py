"""The gaps between a line's letters, and which of them are spaces. In the ink's pixels."""

from typing import NamedTuple

import cv2
import numpy as np

from everysize.masters.lettering.lines import InkLine
from everysize.masters.lettering.masks import Components, scattered_points

_SLANTS = np.arange(-0.1, 0.62, 0.04)  # across for each step up
_LEAST_SPACE = 0.125  # ems more than the usual gap between letters
_BEARING_OF_ONE = (
    0.09  # ems more than other letters', as a figure 1 is as wide as a 0 in most fonts
)
_LEAST_LEGIBLE_EM = 5  # pixels
_WIDEST_LETTER_GAP = 0.2  # ems, unless the letters are tracked


class Gaps(NamedTuple):
    """Gap `i` lies after the first `i + 1` of `shapes`. All are in reading order."""

    shapes: np.ndarray  # the numbers of the components that reach above the baseline
    widths: np.ndarray  # below 0 where the two sides overlap
    before: np.ndarray  # how far along the line the ink before each gap ends
    after: np.ndarray  # and where that after it starts
    length: float

    def reversed(self) -> "Gaps":
        before, after = self.length - self.after[::-1], self.length - self.before[::-1]
        return Gaps(self.shapes[::-1], self.widths[::-1], before, after, self.length)

    def parted(self, cuts: list[int]) -> list[np.ndarray]:
        """The shapes of each word, if it is cut at those gaps."""
        return np.split(self.shapes, [cut + 1 for cut in cuts])


def slant_of(line: InkLine) -> float:
    """How far its stems lean to the right for each step up."""
    if line.width < 1.5 * line.height:  # one letter's own strokes may lean any way
        return 0
    across, rows = (scattered_points(line.mask) + np.array([line.height, 0])).T

    def sharpness(slant: float) -> float:
        counts = np.bincount((across + slant * rows).astype(int))
        return float(counts @ counts)

    best = max(_SLANTS, key=sharpness)
    return float(best) if best > 0.07 and sharpness(best) > 1.03 * sharpness(0) else 0


def find_gaps(line: InkLine, shapes: Components, em: float, slant: float) -> Gaps:
    """From left to right. Tails that hang below the baseline do not close a gap."""
    depth = min(max(round(line.baseline + 0.06 * em) - line.top, 1), line.height)
    rows, columns = np.nonzero(line.mask[:depth])
    labels = shapes.labels[rows + line.top, columns + line.left]
    numbers, which = np.unique(labels, return_inverse=True)
    across = (columns + slant * rows).astype(np.float32)
    across -= across.min()
    length = float(across.max() + 1)

    # Where each shape starts and ends in each row.
    starts = np.full((len(numbers), depth), 2 * length, np.float32)
    ends = np.full((len(numbers), depth), -length, np.float32)
    np.minimum.at(starts.ravel(), which * depth + rows, across)
    np.maximum.at(ends.ravel(), which * depth + rows, across + 1)
    order = np.argsort(starts.min(1) + ends.max(1), kind="stable")
    if len(numbers) == 1:
        return Gaps(numbers, np.zeros(0), np.zeros(0), np.zeros(0), length)
    left_side = np.maximum.accumulate(ends[order])[:-1]
    right_side = np.minimum.accumulate(starts[order][::-1])[::-1][1:]

    # Kerning tucks "o" under "T" even across a space, so a gap is partly the nearest approach.
    before, after = left_side.max(1), right_side.min(1)
    spread = cv2.dilate(left_side, np.ones((1, 2 * round(0.12 * em) + 1), np.uint8))
    nearest = np.minimum((right_side - spread).min(1), after - before + 0.3 * em)
    ones = _are_ones(starts[order], ends[order], em)
    bearings = _BEARING_OF_ONE * em * (ones[:-1].astype(float) + ones[1:])
    widths = (after - before + nearest) / 2
    widths = np.maximum(widths - bearings, np.minimum(widths, 0.05 * em))
    return Gaps(numbers[order], widths, before, after, length)


def _are_ones(starts: np.ndarray, ends: np.ndarray, em: float) -> np.ndarray:
    """Which shapes are a figure 1: a stem with a flag at its top left. Each row is one shape's."""
    if em < _LEAST_LEGIBLE_EM:
        return np.zeros(len(starts), bool)
    depth = starts.shape[1]
    stem = slice(max(depth - round(0.45 * em), 0), max(depth - round(0.2 * em), 1))
    top = slice(0, max(depth - round(0.5 * em), 1))
    left, right = starts[:, stem].min(1), ends[:, stem].max(1)
    is_stem = (ends[:, stem] > starts[:, stem]).all(1) & (right - left < 0.22 * em)
    is_straight = np.ptp(starts[:, stem], axis=1) < 0.04 * em + 1
    has_flag = left - starts[:, top].min(1) > 0.1 * em
    return is_stem & is_straight & has_flag & (np.abs(ends[:, top].max(1) - right) < 0.04 * em)


def without_fixed_pitch(gaps: Gaps, spaces: list[int]) -> list[int]:
    """The spaces, less the wide gaps beside narrow letters in a typewriter's font."""
    open_gaps = np.flatnonzero(gaps.after > gaps.before)
    if len(open_gaps) < 7:
        return spaces
    starts, ends = (
        np.append(0, gaps.after[open_gaps]),
        np.append(gaps.before[open_gaps], gaps.length),
    )
    steps = np.diff(starts + ends) / np.median(np.diff(starts + ends))
    has_narrow_letters = (ends - starts).min() < 0.75 * np.median(ends - starts)
    is_on_pitch = np.abs(steps - steps.round()) < 0.14
    if not has_narrow_letters or is_on_pitch.mean() < 0.85:
        return spaces
    return sorted(set(spaces) - set(open_gaps[np.abs(steps - 1) < 0.2].tolist()))


def letter_gap(widths: np.ndarray, is_joined: bool) -> float:
    """The usual one. Both are in ems. `is_joined` is for scripts whose letters touch."""
    open_gaps = widths[widths > 0]
    if not len(open_gaps):
        return 0
    usual = float(np.percentile(open_gaps, 40))
    if is_joined:
        return min(usual, _WIDEST_LETTER_GAP / 2)
    return usual


def least_space(widths: np.ndarray, is_joined: bool) -> float:
    """A gap as wide as this is a space. Both are in ems."""
    usual = letter_gap(widths, is_joined)
    wide = widths[widths > usual + _LEAST_SPACE]
    if not len(wide):
        return float("inf")
    # Some letters have much room beside them, but less than the spaces in the same line.
    space = min(float(np.percentile(wide, 60)), usual + 0.45)
    return usual + max(_LEAST_SPACE, 0.62 * (space - usual))
