"""A `Setting`: one way to break copy into lines, which can be drawn at any size."""

from collections.abc import Sequence
from dataclasses import dataclass, field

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
            box = upright_box(breaking.stacked(words, rows, align), rotation)
            lines = sum(len(row.lines) for row in rows)
            settings.append(Setting(box.width, box.height, lines, min(cost, 1), False, words, rows))
            narrowest = min(width, narrowest)
    return settings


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
