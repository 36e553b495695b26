"""A `Setting`: one way to break copy into lines, which can be drawn at any size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from everysize.layout.master.copy import breaking
from everysize.layout.master.copy.words import PlacedRow, Row, Words
from everysize.model.geometry import Box, Matrix
from everysize.model.master_lettering import Align

_NARROWER = 0.94  # one more line is of use only if it leaves at most this share of the width


@dataclass(frozen=True, eq=False)
class Setting:
    """At the master's scale."""

    width: float  # of the upright box around its solid ink
    height: float
    lines: int
    cost: float
    is_own: bool = False
    words: Words | None = field(default=None, repr=False)  # None for artwork that is not cut
    rows: tuple[Row, ...] = field(default=(), repr=False)


def rewrapped(words: Words, align: Align, rotation: float, extra_cost: float = 0) -> list[Setting]:
    """One for each useful number of lines, the fewest first."""
    settings: list[Setting] = []
    narrowest = float("inf")
    for rows in breaking.ways_to_break(words):
        width, cost = max(row.ink.width for row in rows), breaking.cost(words, rows) + extra_cost
        if width < _NARROWER * narrowest or cost < settings[-1].cost:
            settings.append(_setting(words, rows, align, rotation, min(cost, 1)))
            narrowest = min(width, narrowest)
    return settings


def _setting(
    words: Words, rows: tuple[Row, ...], align: Align, rotation: float, cost: float
) -> Setting:
    box = upright_box(breaking.stacked(words, rows, align), rotation)
    lines = sum(len(row.lines) for row in rows)
    return Setting(box.width, box.height, lines, cost, False, words, rows)


def most_like(
    words: Words, ways: list[Setting], body: Box, align: Align, rotation: float
) -> Setting:
    """For changed words: the master's own breaks, or else the way that best takes its place."""
    if own := words.own_rows():
        return _setting(words, tuple(placed.row for placed in own), align, rotation, 0)

    def unlikeness(way: Setting) -> float:
        across, down = math.log(way.width / body.width), math.log(way.height / body.height)
        return 2 * max(across, down, 0) + (abs(across) + abs(down)) / 4 + way.cost / 2

    best = min(ways, key=unlikeness)
    return replace(best, cost=round(best.cost - breaking.REWRAP_COST, 3))


def thinned(settings: list[Setting], most: int) -> list[Setting]:
    """Without those that add least to their neighbours. The widest and the narrowest stay."""
    kept = list(settings)

    def worth(at: int) -> float:
        return kept[at + 1].lines / kept[at - 1].lines - kept[at].cost

    while len(kept) > max(most, 2):
        del kept[min(range(1, len(kept) - 1), key=worth)]
    return kept


def upright_box(rows: Sequence[PlacedRow], rotation: float) -> Box:
    """Around the rows' ink, once they are turned about the origin."""
    turn = Matrix.rotation(rotation, (0, 0))
    return Box.around(
        turn.around(placed.placed(line.ink)) for placed in rows for line in placed.row.lines
    )
