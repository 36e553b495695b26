"""The lines in level ink, and their baselines. Lengths are in the ink's pixels."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from everysize.masters.lettering.ink import Components, Ink

_VALLEY = 0.35  # a row between two lines has at most this share of the ink of their fullest rows
_MOST_STRADDLING = 0.3  # of the smaller line's ink may be in letters that touch the other's
_LOW_MARKS = 0.5  # of a line's height: accents and dots are lower than this


@dataclass
class InkLine:
    shapes: np.ndarray  # the numbers of its letters' components
    left: int
    top: int
    right: int
    bottom: int
    mask: np.ndarray  # its letters, within those edges
    baseline: float = 0

    @classmethod
    def of(cls, numbers: np.ndarray, shapes: Components) -> "InkLine":
        left, top = int(shapes.lefts[numbers].min()), int(shapes.tops[numbers].min())
        right, bottom = int(shapes.rights[numbers].max()), int(shapes.bottoms[numbers].max())
        is_own = np.zeros(shapes.count, bool)
        is_own[numbers] = True
        return cls(numbers, left, top, right, bottom, is_own[shapes.labels[top:bottom, left:right]])

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def profile(self) -> np.ndarray:
        """The ink in each of its rows."""
        return self.mask.sum(1)


def find_lines(ink: Ink, em: float | None) -> list[InkLine]:
    """From the top down. `em` is that of the smallest type, if it is known."""
    shapes = ink.shapes
    if shapes.count < 2:
        return []
    lines = _split(InkLine.of(np.arange(1, shapes.count), shapes), shapes)
    while pair := _parts_of_one_line(lines, em):
        first, second = pair
        both = np.concatenate([lines[first].shapes, lines[second].shapes])
        lines[first : second + 1] = [InkLine.of(both, shapes)]
    for line in lines:
        line.baseline = _baseline(line)
    return lines


def _split(band: InkLine, shapes: Components) -> list[InkLine]:
    """At every valley that few letters cross. A line's accents may come away too."""
    profile = band.profile
    fullest_above = np.maximum.accumulate(profile)
    fullest_below = np.maximum.accumulate(profile[::-1])[::-1]
    depths = profile / np.maximum(np.minimum(fullest_above, fullest_below), 1)
    numbers = band.shapes
    tops, heights, areas = shapes.tops[numbers], shapes.heights[numbers], shapes.areas[numbers]
    rows = np.flatnonzero(depths < _VALLEY)
    for row in rows[np.argsort(depths[rows], kind="stable")]:
        shares_above = (band.top + row + 0.5 - tops) / heights
        is_above = shares_above > 0.5
        straddling = areas[(shares_above > 0.33) & (shares_above < 0.67)].sum()
        smaller = min(areas[is_above].sum(), areas[~is_above].sum())
        if smaller and straddling <= _MOST_STRADDLING * smaller:
            above, below = (InkLine.of(numbers[side], shapes) for side in (is_above, ~is_above))
            return _split(above, shapes) + _split(below, shapes)
    return [band]


def _parts_of_one_line(lines: list[InkLine], em: float | None) -> tuple[int, int] | None:
    """The nearest two neighbours of which one is no line by itself."""
    pairs = []
    for number, (above, below) in enumerate(pairwise(lines)):
        gap, together = below.top - above.bottom, max(below.bottom, above.bottom) - above.top
        lower, taller = sorted((above, below), key=lambda line: line.height)
        is_within = -gap > 0.6 * lower.height
        is_near = gap < 0.6 * taller.height
        fits_em = em is not None and together < 1.05 * em
        if is_within or fits_em or (is_near and _is_marks(lower, taller, em)):
            pairs.append((gap, number))
    if not pairs:
        return None
    _, number = min(pairs)
    return number, number + 1


def _is_marks(band: InkLine, line: InkLine, em: float | None) -> bool:
    """Whether the band is the line's dots, accents or strokes, and not smaller type."""
    if band.height > _LOW_MARKS * line.height:
        return False
    if em is not None and band.height < 0.4 * em:
        return True
    is_sparse = band.mask.any(0).mean() < 0.45
    return bool(is_sparse or len(band.shapes) < 3 or band.height < 5)


def _baseline(line: InkLine) -> float:
    """The lowest place where the ink thins suddenly, as most letters end there."""
    step = max(round(line.height / 14), 1)
    profile = np.append(line.profile, np.zeros(2 * step + 1)).astype(float)
    means = np.convolve(profile, np.ones(step) / step, "valid")  # of `step` rows from each
    drops = means[:-step] - means[step:]  # at the top of row `step` and each further one
    drops[: max(int(0.4 * line.height) - step, 0)] = 0
    at = int(np.flatnonzero(drops >= 0.6 * drops.max())[-1])
    while at and drops[at - 1] > drops[at]:
        at -= 1
    # The edge lies where the ink has half gone, which may be within a row.
    rows = profile[at : at + 2 * step]
    full, thin = rows[:step].max(), rows[step:].min()
    filled = np.clip((rows - thin) / max(full - thin, 1), 0, 1)
    filled[: int(rows[:step].argmax())] = 1
    return line.top + at + float(filled.sum())


def ascent(line: InkLine, shapes: Components) -> float:
    """The height of its tall letters above the baseline, without their accents."""
    numbers = line.shapes
    reach = line.baseline - line.top
    standing = numbers[shapes.bottoms[numbers] > line.baseline - 0.25 * reach]
    if not len(standing):
        return max(reach, 1)
    heights = line.baseline - shapes.tops[standing]
    tall = heights[heights > 0.88 * heights.max()]
    return max(float(np.median(tall)), 1) if len(tall) else max(reach, 1)
