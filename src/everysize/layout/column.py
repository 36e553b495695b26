"""Blocks one above another: fitting them into a space, and spreading them over it."""

from typing import NamedTuple

from everysize.layout.blocks import Block, Fitter
from everysize.layout.frame import Place
from everysize.model.geometry import Box

Row = tuple[Block, ...]  # one block, or two across from each other
Order = tuple[str, ...]  # kinds of block, top down; or one of these pairs, side by side
_PAIRS = {"footer": ("cta", "logo"), "band": ("message", "cta")}


class Column(NamedTuple):
    rows: list[Row]
    heights: list[float]
    gaps: list[float]  # the least space above each row

    @property
    def height(self) -> float:
        return sum(self.heights) + sum(self.gaps)


def kinds_in(order: Order) -> list[str]:
    return [kind for entry in order for kind in _PAIRS.get(entry, (entry,))]


def fit_columns(
    fitter: Fitter, orders: tuple[Order, ...], width: float, height: float, most: float
) -> list[Column] | None:
    """The columns' blocks, with the message given whatever height the others leave."""
    gap, tallest = fitter.ruler.gap, 0.4 * fitter.ruler.safe.height
    columns, spot = [], None
    for order in orders:
        column, above = Column([], [], []), 0.0
        for kind in order:
            kinds = list(filter(fitter.has, kinds_in((kind,))))
            if not kinds:
                continue
            if kinds[0] == "message":  # it joins its row below
                spot, kinds = (column, len(column.rows)), kinds[1:]
            row = tuple(filter(None, (fitter.alone(k, width, tallest) for k in kinds)))
            if len(row) < len(kinds) or (row and row_width(row, gap) > width + 1e-6):
                return None
            clear = max(
                [max(block.clear, 1.2 * gap * (kind == "logo")) for block in row], default=0
            )
            column.gaps.append(
                max(0.75 * gap if kind == "legal" else gap, clear, above) if column.rows else 0
            )
            column.heights.append(max([block.height for block in row], default=0))
            column.rows.append(row)
            above = clear
        columns.append(column)
    left = height - sum(column.height for column in columns)
    if spot:
        column, index = spot
        beside_it, own = column.rows[index], column.heights[index]
        width -= sum(block.width + gap for block in beside_it)
        if left < 0 or width <= 0 or not (message := fitter.message(width, left + own, most)):
            return None
        column.rows[index], column.heights[index] = (message, *beside_it), max(message.height, own)
    return columns if left >= 0 else None


def row_width(row: Row, gap: float) -> float:
    return row[0].width if len(row) == 1 else row[0].width + max(gap, row[1].clear) + row[1].width


def spread(column: Column, box: Box, align: float, gap: float) -> tuple[Place, ...]:
    """A logo or small print at either end keeps to that end; the rest stays together."""
    rows, gaps = column.rows, list(column.gaps)
    slack = box.height - column.height
    kinds = [row[0].kind for row in rows]
    if "message" in kinds:
        first = kinds.index("message")
        last = first + (kinds[first + 1 : first + 2] == ["cta"])
        if last > first:
            air = min(0.25 * slack, 0.6 * gap)
            gaps[last], slack = gaps[last] + air, slack - air
    else:
        first = last = 0
    if rows:
        # Above, a logo's own height already reads as space; below, so does the small print's.
        lead = sum(column.heights[:first]) + sum(gaps[: first + 1])
        trail = sum(column.heights[last + 1 :]) + sum(gaps[last + 1 :])
        before = min(max(slack / 2 + (trail - lead) / 4, 0), slack)
        gaps[first] += before
        if last + 1 < len(rows):
            gaps[last + 1] += slack - before
    places, y = [], box.y
    for row, height, above in zip(rows, column.heights, gaps, strict=True):
        y += above
        for block, side in zip(row, (align, 1 - round(align)), strict=False):
            side = round(side) if len(row) > 1 else side
            places.append(
                Place(
                    block, box.x + side * (box.width - block.width), y + (height - block.height) / 2
                )
            )
        y += height
    return tuple(places)
