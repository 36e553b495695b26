"""What kind of writing outlines show, as far as cutting them needs to know."""

from typing import Literal

import numpy as np

from everysize.masters.lettering.gaps import Gaps
from everysize.masters.lettering.lines import InkLine, ascent
from everysize.masters.lettering.masks import Components
from everysize.masters.lettering.network import Sign

# "square" is Chinese, Japanese and Korean.
Script = Literal["alphabet", "square", "arabic", "hebrew"]

_SCRIPTS: dict[Sign, Script] = {
    Sign.ALPHABET: "alphabet",
    Sign.SQUARE: "square",
    Sign.ARABIC: "arabic",
    Sign.HEBREW: "hebrew",
}
_LEAST_LETTERS = 0.2  # of a block's length: with less, it is only figures


def script_of(lines: list[InkLine]) -> Script:
    """The likeliest. direction.py says whether that is sure enough to wrap by."""
    shares = np.concatenate([line.inked_signs for line in lines]).mean(0)
    likeliest = max(_SCRIPTS, key=lambda sign: shares[sign])
    return _SCRIPTS[likeliest] if shares[likeliest] >= _LEAST_LETTERS else "alphabet"


def joined_share(line: InkLine, shapes: Components) -> float:
    """Of its ink, that which is in shapes too wide to be one letter."""
    is_wide = shapes.widths[line.shapes] > 1.25 * ascent(line, shapes)
    areas = shapes.areas[line.shapes]
    return float(areas[is_wide].sum() / areas.sum())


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
