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
    height: float
    message_row: int | None


def bare_column(fitter: Fitter, order: Order, width: float) -> Column | None:
    """All but the message, which takes whatever height the others leave."""
    gap, tallest = fitter.ruler.gap, 0.4 * fitter.ruler.safe.height
    rows: list[Row] = []
    heights, gaps, message_row, above = [], [], None, 0.0
    for entry in order:
        kinds = [kind for kind in _PAIRS.get(entry, (entry,)) if fitter.has(kind)]
        if not kinds:
            continue
        row: Row = ()
        height, clear = 0.0, 1.2 * gap * (entry == "logo")
        for kind in kinds:
            if kind == "message":
                message_row = len(rows)
            elif block := fitter.alone(kind, width, tallest):
                row, height, clear = (
                    (*row, block),
                    max(height, block.height),
                    max(clear, block.clear),
                )
            else:
                return None
        if len(row) > 1 and row_width(row, gap) > width + 1e-6:
            return None
        gaps.append(max(0.75 * gap if entry == "legal" else gap, clear, above) if rows else 0)
        rows.append(row)
        heights.append(height)
        above = clear
    return Column(rows, heights, gaps, sum(heights) + sum(gaps), message_row)


def with_message(
    fitter: Fitter, column: Column | None, width: float, height: float, most: float
) -> Column | None:
    """The column with its message, if it has one, no taller than `height` in all."""
    if column is None or column.height > height:
        return None
    if (index := column.message_row) is None:
        return column
    rows, heights = list(column.rows), list(column.heights)
    others = column.height - heights[index]
    width -= sum(block.width + fitter.ruler.gap for block in rows[index])
    if width <= 0 or not (message := fitter.message(width, height - others, most)):
        return None
    rows[index], heights[index] = (message, *rows[index]), max(message.height, heights[index])
    return Column(rows, heights, column.gaps, others + heights[index], index)


def row_width(row: Row, gap: float) -> float:
    return row[0].width if len(row) == 1 else row[0].width + max(gap, row[1].clear) + row[1].width


def spread(
    column: Column, box: Box, align: float, gap: float, at_foot: bool = True, across: bool = True
) -> tuple[Place, ...]:
    """A logo or small print keeps to the canvas's top or foot; the rest stays together.

    `across` parts a pair to the box's two sides, which needs the box to span the canvas.
    """
    if not column.rows:
        return ()
    gaps, slack = list(column.gaps), box.height - column.height
    first = last = column.message_row or 0
    if column.message_row is not None and [row[0].kind for row in column.rows[first + 1 :]][:1] == [
        "cta"
    ]:
        last, air = first + 1, min(0.25 * slack, 0.6 * gap)
        gaps[last], slack = gaps[last] + air, slack - air
    last = last if at_foot else len(gaps) - 1
    # Above, a logo's own height already reads as space; below, so does the small print's.
    lead = sum(column.heights[:first]) + sum(gaps[: first + 1])
    trail = sum(column.heights[last + 1 :]) + sum(gaps[last + 1 :])
    before = min(max(slack / 2 + (trail - lead) / 4, 0), slack)
    gaps[first] += before
    if last + 1 < len(gaps):
        gaps[last + 1] += slack - before

    places, y = [], box.y
    for row, height, above in zip(column.rows, column.heights, gaps, strict=True):
        y += above
        width = row[0].width
        if len(row) > 1:
            width = box.width if across else min(row_width(row, 1.3 * gap), box.width)
        x = box.x + align * (box.width - width)
        for block, side in zip(row, (round(align), 1 - round(align)), strict=False):
            places.append(
                Place(block, x + side * (width - block.width), y + (height - block.height) / 2)
            )
        y += height
    return tuple(places)
