"""The ways to break words into rows, what each costs, and where its rows lie."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from everysize.layout.master.copy.words import PlacedRow, Row, Words
from everysize.model.master_lettering import Align
from everysize.text import wrap

SHARES: dict[Align, float] = {"left": 0, "center": 0.5, "right": 1}  # of a row's spare width
REWRAP_COST = 0.1
_ROW_COST = 0.02  # for each of many, as a narrow column is slow to read
_MOST_ROWS = 24
_MOST_BREAKS = 120  # long small print gains nothing from more being tried
_OWN_BREAK_REWARD = 0.08  # where two ways are near enough alike, the designer's wins
_SHORT_ROW = 0.5  # of the longest: a shorter row looks stranded
_ORPHAN_WIDTH = 1.8  # ems
_SAME_SIZE = 1.12
_CLEARANCE = 0.04  # ems, between one row's ink and the next's
_USUAL_GAP = 0.45  # of the letters' height, from a baseline to the next row where nothing descends
_USUAL_CLEARANCE = 0.18  # ems, where the designer gave no leading


def ways_to_break(words: Words) -> list[tuple[Row, ...]]:
    """The best rows for each number of them that can be made, the fewest first."""
    penalties = np.array(words.penalties, float)
    for at, end in words.line_ends.items():
        # Keeping a break is worth as much as losing it costs, whatever comes before it.
        penalties[at] = min(penalties[at], 0) - _OWN_BREAK_REWARD - 2 * end.apart
    tried = _breaks_to_try(words)
    lengths = words.lengths[np.ix_(tried, tried)]
    least_rows = 1 + len(_forced_breaks(words))
    ways = []
    for chosen in wrap.evenest(lengths, penalties[tried], max(_MOST_ROWS, least_rows)):
        breaks = [tried[index] for index in chosen]
        ways.append(tuple(words.row(start, end) for start, end in pairwise(breaks)))
    return ways


def _forced_breaks(words: Words) -> set[int]:
    crossing = np.diagonal(words.lengths, 2)
    return {int(at) + 1 for at in np.flatnonzero(np.isinf(crossing))}


def _breaks_to_try(words: Words) -> list[int]:
    count = len(words.penalties)
    step = count // _MOST_BREAKS + 1
    return sorted({*range(0, count, step), count - 1, *_forced_breaks(words), *words.line_ends})


def cost(words: Words, rows: Sequence[Row]) -> float:
    """From `REWRAP_COST`, for even rows that are broken at good places, to 1."""
    breaks = {row.end for row in rows[:-1]}
    run_on = [end.apart for at, end in words.line_ends.items() if at not in breaks]
    bad_breaks = [max(words.penalties[at], 0) for at in breaks if at not in words.line_ends]
    new_breaks = len(breaks - words.line_ends.keys() - words.stated_breaks)
    total = REWRAP_COST + _ROW_COST * max(new_breaks - 2, 0)
    total += max(run_on, default=0) + max(bad_breaks, default=0)
    return round(min(total + _raggedness(words, rows), 1), 3)


def _raggedness(words: Words, rows: Sequence[Row]) -> float:
    """Rows that the designer made count for nothing, however short they are."""
    own_breaks = {0, rows[-1].end, *words.line_ends} | _forced_breaks(words)
    longest = max(row.ink.width for row in rows)
    worst = 0.0
    for row in rows:
        if row.start in own_breaks and row.end in own_breaks:
            continue
        shortfall = max(_SHORT_ROW - row.ink.width / longest, 0)
        if shortfall and row.ink.width < _ORPHAN_WIDTH * row.size:
            shortfall *= 1.6
        worst = max(worst, shortfall)
    return worst


def stacked(words: Words, rows: Sequence[Row], align: Align) -> list[PlacedRow]:
    """The first baseline is at y = 0."""
    width = max(row.ink.width for row in rows)
    baselines = [0.0]
    for step in _steps(words, rows):
        baselines.append(baselines[-1] + step)
    return [
        PlacedRow(row, SHARES[align] * (width - row.ink.width), baseline)
        for row, baseline in zip(rows, baselines, strict=True)
    ]


def _steps(words: Words, rows: Sequence[Row]) -> list[float]:
    """From each row's baseline to the next's."""
    pairs = list(pairwise(rows))
    own_rows = {(placed.row.start, placed.row.end) for placed in words.own_rows()}

    def is_own(above: Row, below: Row) -> bool:
        return {(above.start, above.end), (below.start, below.end)} <= own_rows

    def is_even(above: Row, below: Row) -> bool:
        end = words.line_ends.get(above.end)
        is_plain = end is None or end.step <= _SAME_SIZE * usual * below.size
        is_alike = max(above.size, below.size) < _SAME_SIZE * min(above.size, below.size)
        return is_plain and is_alike and len(above.lines) == 1

    usual = words.leading or _usual_leading(rows)
    # One leading serves all ordinary rows, opened as far as any two need so as not to touch.
    even = [pair for pair in pairs if is_even(*pair)]
    needs = [_least_step(*pair) / pair[1].size for pair in even if not is_own(*pair)]
    leading = max([usual, *needs])

    steps = []
    for above, below in pairs:
        end = words.line_ends.get(above.end)
        if is_even(above, below) and (needs or not end):
            steps.append(leading * below.size)
        elif end and is_own(above, below):
            steps.append(end.step)
        elif end:
            steps.append(max(end.step, _least_step(above, below)))
        else:
            steps.append(max(usual * below.size, _least_step(above, below, _USUAL_CLEARANCE)))
    return steps


def _least_step(above: Row, below: Row, clearance: float = _CLEARANCE) -> float:
    return above.ink.bottom - below.ink.y + clearance * min(above.size, below.size)


def _usual_leading(rows: Sequence[Row]) -> float:
    """In ems. It goes by the ink, so capitals are set closer than letters that descend."""
    ascent = max(-row.lines[0].ink.y / row.size for row in rows)
    descent = max(row.lines[0].ink.bottom / row.size for row in rows)
    return ascent + max(descent + _USUAL_CLEARANCE, _USUAL_GAP * ascent)
