"""What kind of writing outlines show, as far as cutting them needs to know."""

from typing import Literal

import numpy as np

from everysize.masters.lettering.gaps import Gaps
from everysize.masters.lettering.lines import InkLine, ascent
from everysize.masters.lettering.masks import Components

# "square" is Chinese, Japanese and Korean.
Script = Literal["alphabet", "square", "arabic", "hebrew"]


def script_of(lines: list[InkLine], shapes: Components) -> Script:
    widths = [line.width for line in lines]

    def mean(values: list[float]) -> float:
        return float(np.average(values, weights=widths))

    stacked = mean([_stacked_share(line, shapes) for line in lines])
    low = mean([_weight_near_baseline(line, shapes) for line in lines])
    joined = mean([joined_share(line, shapes) for line in lines])
    marks = mean([_share_of_marks(line, shapes) for line in lines])
    # Arabic's letters are joined along the baseline, and most have dots.
    if low > 1.5 and joined > 0.3 and marks > 0.3:
        return "arabic"
    # Figures and capitals with serifs are heavy at the foot too, but are all of one height.
    if low > 2.4 and stacked < 0.2 and mean([_tall_share(line, shapes) for line in lines]) < 0.55:
        return "arabic"
    if stacked > 0.27 or mean([strokes_down(line) for line in lines]) > 2.35:
        return "square"
    if all(_is_hebrew(line, shapes) for line in lines):
        return "hebrew"
    return "alphabet"


def _stacked_share(line: InkLine, shapes: Components) -> float:
    """Of the inked columns, those that pass through two shapes or more."""
    labels = shapes.labels[line.top : line.bottom, line.left : line.right]
    highest = np.where(line.mask, labels, 0).max(0)
    lowest = np.where(line.mask, labels, shapes.count).min(0)
    return float(np.count_nonzero(highest > lowest) / np.count_nonzero(highest))


def strokes_down(line: InkLine) -> float:
    """How many strokes an inked column passes through."""
    counts = np.count_nonzero(line.mask[1:] > line.mask[:-1], axis=0) + line.mask[0]
    return float(counts[counts > 0].mean())


def _share_of_marks(line: InkLine, shapes: Components) -> float:
    """Of its shapes, those that are dots or accents."""
    height = ascent(line, shapes)
    is_low = shapes.heights[line.shapes] < 0.35 * height
    return float((is_low & (shapes.widths[line.shapes] < 0.55 * height)).mean())


def _tall_share(line: InkLine, shapes: Components) -> float:
    return float((shapes.heights[line.shapes] > 0.85 * ascent(line, shapes)).mean())


def _weight_near_baseline(line: InkLine, shapes: Components) -> float:
    """The fullest row just above the baseline, against the rows half way up the letters."""
    height, baseline = ascent(line, shapes), line.baseline - line.top
    return _fullest(line, baseline - 0.2 * height, baseline) / _fullest(
        line, baseline - 0.75 * height, baseline - 0.5 * height
    )


def _fullest(line: InkLine, top: float, bottom: float) -> float:
    return float(line.profile[max(int(top), 0) : max(int(bottom) + 1, 1)].max(initial=1))


def joined_share(line: InkLine, shapes: Components) -> float:
    """Of its ink, that which is in shapes too wide to be one letter."""
    is_wide = shapes.widths[line.shapes] > 1.25 * ascent(line, shapes)
    areas = shapes.areas[line.shapes]
    return float(areas[is_wide].sum() / areas.sum())


def _is_hebrew(line: InkLine, shapes: Components) -> bool:
    """Its letters have a bar on top, and their stems at the right. Latin's are at the left."""
    numbers = line.shapes[shapes.heights[line.shapes] > 0.4 * line.height]
    leanings = []
    for number in numbers[shapes.widths[numbers] > 0.55 * shapes.heights[numbers]]:
        letter = shapes.labels[shapes.box(number).slices] == number
        down, across = np.nonzero(letter)
        height, width = letter.shape
        leanings.append(
            ((across.mean() + 0.5) / width, (down.mean() + 0.5) / height, width / height)
        )
    # Figures are all of one height, whereas most Hebrew has some letter that is not.
    heights = shapes.heights[line.shapes]
    if len(leanings) < 4 or heights.min() > 0.85 * heights.max():
        return False
    across, down, shape = np.mean(leanings, axis=0)
    return bool(across > 0.52 and down < 0.475 and shape > 0.74)  # 3, 7 and 9 are narrower


def between_characters(gaps: Gaps, em: float, shapes: Components) -> list[int]:
    """The gaps between the characters of square writing that has no spaces.

    Only two full squares are parted, so no line starts with a stop or ends with a bracket.
    """
    cuts, start = [], 0.0
    cells = []  # the gap that ends each, and the width of its ink
    open_gaps = np.flatnonzero(gaps.after > gaps.before)
    for at, gap in enumerate(open_gaps):
        is_last = at + 1 == len(open_gaps)
        next_end = gaps.length if is_last else gaps.before[open_gaps[at + 1]]
        if next_end - start > 1.08 * em:
            cells.append((int(gap), gaps.before[gap] - start))
            start = gaps.after[gap]
    cells.append((len(gaps.shapes) - 1, gaps.length - start))

    def is_full(number: int) -> bool:
        first = cells[number - 1][0] + 1 if number else 0
        own = gaps.shapes[first : cells[number][0] + 1]
        height = shapes.bottoms[own].max() - shapes.tops[own].min()
        return bool(height > 0.72 * em and 0.7 * em < cells[number][1] < 1.1 * em)

    for number in range(len(cells) - 1):
        if is_full(number) and is_full(number + 1):
            cuts.append(cells[number][0])
    return cuts
