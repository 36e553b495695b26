"""Blocks one above another: fitting them into a space, and spreading them over it."""

from collections.abc import Iterator
from typing import NamedTuple

from everysize.layout.arrange.arrangement import CENTRE, Arrangement, PlacedBlock
from everysize.layout.measure.blocks import Block, BlockFitter
from everysize.model.geometry import Box
from everysize.model.roles import MESSAGE

Tier = tuple[Block, ...]  # one block, or two abreast
Order = tuple[str, ...]  # from the top down: kinds of block, or these two pairs
PRICE_AND_BUTTON, MESSAGE_AND_BUTTON = "price+cta", "message+cta"

_TALLEST_BLOCK = 0.4  # of the canvas, for any but the message
_AROUND_LOGO, _AROUND_LOGO_WITH_ROOM, _WITHIN_PAIR = 1.1, 1.45, 1.3  # in gaps
_ROOMY = 520  # px in a unit
_CLOSE = 0.75  # in gaps: above the small print, and above a price that is its own block
_READS_AS_SPACE = 0.5
_BUTTON_SHARE_OF_SLACK, _MOST_BUTTON_SLACK = 0.25, 0.6  # the second is in gaps
_BUTTON_SHARE_OF_MUCH_SLACK = 0.16  # so that copy spreads over a tower, and is no island in it


class Column(NamedTuple):
    tiers: list[Tier]
    heights: list[float]
    gaps: list[float]  # the least space above each tier
    height: float
    message_tier: int | None
    aside: "Column | None" = None  # across from it, ending level with its message

    def width(self, gap: float) -> float:
        return max((tier_width(tier, gap) for tier in self.tiers), default=0)

    @property
    def headline_size(self) -> float:
        return 0 if self.message_tier is None else self.tiers[self.message_tier][0].headline_size


def without_message(fitter: BlockFitter, order: Order, width: float) -> Column | None:
    """All but the message, which later takes whatever height the others leave."""
    gap, tallest = fitter.canvas.gap, _TALLEST_BLOCK * fitter.canvas.safe.height
    has_room = fitter.canvas.unit > _ROOMY and not (fitter.canvas.is_story and fitter.has("legal"))
    around_logo = _AROUND_LOGO_WITH_ROOM if has_room else _AROUND_LOGO
    tiers: list[Tier] = []
    heights: list[float] = []
    gaps: list[float] = []
    message_tier, clear_above = None, 0.0
    for entry in order:
        kinds = [kind for kind in entry.split("+") if fitter.has(kind)]
        if not kinds:
            continue
        tier: Tier = ()
        height, clear = 0.0, around_logo * gap if entry == "logo" else 0.0
        for kind in kinds:
            if kind == MESSAGE:
                message_tier = len(tiers)
                continue
            block = fitter.block(kind, width, tallest)
            if block is None:
                return None
            tier += (block,)
            height, clear = max(height, block.height), max(clear, block.clear_space)
        if len(tier) > 1 and tier_width(tier, gap) > width + 1e-6:
            return None
        usual = _CLOSE * gap if kinds[0] in ("legal", "price") else gap
        gaps.append(max(usual, clear, clear_above) if tiers else 0)
        tiers.append(tier)
        heights.append(height)
        clear_above = clear
    return Column(tiers, heights, gaps, sum(heights) + sum(gaps), message_tier)


def with_message(
    fitter: BlockFitter, column: Column | None, width: float, height: float, most: float
) -> Column | None:
    """The column with its message, if it has one. `most` is the largest size for the headline."""
    if column is None or column.height > height:
        return None
    index = column.message_tier
    if index is None:
        return column
    tiers, heights = list(column.tiers), list(column.heights)
    others_height = column.height - heights[index]
    width -= sum(block.width + fitter.canvas.gap for block in tiers[index])
    message = fitter.message(width, height - others_height, most) if width > 0 else None
    if message is None:
        return None
    tiers[index], heights[index] = (message, *tiers[index]), max(message.height, heights[index])
    return Column(tiers, heights, column.gaps, others_height + heights[index], index)


def with_aside(column: Column, aside: Column) -> Column:
    """Only a column with a message takes one. The message moves down if the aside is higher."""
    index = column.message_tier
    if index is None or not aside.tiers:
        return column
    gaps = list(column.gaps)
    lacking = max(aside.height - sum(column.heights[: index + 1]) - sum(gaps[: index + 1]), 0)
    gaps[index] += lacking
    return column._replace(gaps=gaps, height=column.height + lacking, aside=aside)


def tier_width(tier: Tier, gap: float) -> float:
    if len(tier) == 1:
        return tier[0].width
    first, second = tier
    return first.width + max(gap, second.clear_space) + second.width


def spread(
    column: Column,
    box: Box,
    align: float,
    gap: float,
    *,
    ends_at_foot: bool = True,
    parts_pairs: bool = True,
) -> tuple[PlacedBlock, ...]:
    """The column's blocks placed in `box`.

    `parts_pairs` sends a pair to the box's two sides, which needs a box that spans the canvas.
    """
    if not column.tiers:
        return ()
    gaps = _spread_gaps(column, box.height - column.height, gap, ends_at_foot)
    placed, y = [], box.y
    for tier, height, above in zip(column.tiers, column.heights, gaps, strict=True):
        y += above
        if len(tier) == 1:
            placed.append(PlacedBlock(tier[0], box.x + align * (box.width - tier[0].width), y))
            y += height
            continue
        width = (
            box.width
            if parts_pairs and align != CENTRE
            else min(tier_width(tier, _WITHIN_PAIR * gap), box.width)
        )
        x = box.x + align * (box.width - width)
        sides = round(align), 1 - round(align)  # the first of a pair is on the copy's own side
        for block, side in zip(tier, sides, strict=True):
            left, top = x + side * (width - block.width), y + (height - block.height) / 2
            placed.append(PlacedBlock(block, left, top))
        y += height
    if aside := column.aside:
        message = next(each for each in placed if each.kind == MESSAGE)
        width = aside.width(gap)
        x = box.x + (1 - round(align)) * (box.width - width)
        placed += spread(
            aside, Box(x, message.box.bottom - aside.height, width, aside.height), align, gap
        )
    return tuple(placed)


def _spread_gaps(column: Column, slack: float, gap: float, ends_at_foot: bool) -> list[float]:
    """A logo or small print keeps to the top or the foot; message and button stay together."""
    gaps, tiers = list(column.gaps), column.tiers
    first = last = column.message_tier or 0
    has_next = column.message_tier is not None and first + 1 < len(tiers)
    if has_next and tiers[first + 1][-1].kind == "cta":
        last = first + 1
        most = max(_MOST_BUTTON_SLACK * gap, _BUTTON_SHARE_OF_MUCH_SLACK * slack)
        extra = min(_BUTTON_SHARE_OF_SLACK * slack, most)
        gaps[last], slack = gaps[last] + extra, slack - extra
    if not ends_at_foot:
        last = len(gaps) - 1
    # A logo above, or small print below, half reads as space already.
    above = sum(column.heights[:first]) + sum(gaps[: first + 1])
    below = sum(column.heights[last + 1 :]) + sum(gaps[last + 1 :])
    before = min(max(slack / 2 + _READS_AS_SPACE * (below - above) / 2, 0), slack)
    gaps[first] += before
    if last + 1 < len(gaps):
        gaps[last + 1] += slack - before
    return gaps


def with_loose_logo(
    arrangement: Arrangement, order: Order, fitter: BlockFitter, top: float, side: float
) -> Iterator[Arrangement]:
    """The arrangement, with a logo that is in no column put at the `top` of the subject's area.

    Yields nothing if the logo has no room there.
    """
    if not fitter.has("logo") or "logo" in order:
        yield arrangement
        return
    canvas, area = fitter.canvas, arrangement.subject_area
    room = canvas.inside_margins(area)
    logo = fitter.block("logo", room.width, room.height)
    if logo is None:
        return
    inset_x = max(canvas.margin_x, logo.clear_space)
    inset_y = max(canvas.margin_y, logo.clear_space)
    spare_width = area.width - 2 * inset_x - logo.width
    if spare_width >= -1e-6 and logo.height + 2 * inset_y <= area.height:
        placed = PlacedBlock(logo, area.x + inset_x + side * spare_width, top + inset_y)
        yield arrangement._replace(blocks=(*arrangement.blocks, placed))
