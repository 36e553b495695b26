"""A column of copy on one side, and the subject on the other."""

import math
from collections.abc import Iterator

from everysize.layout.arrange import column
from everysize.layout.arrange.arrangement import Arrangement, SubjectShape, Wanted
from everysize.layout.arrange.column import MESSAGE_AND_BUTTON, PRICE_AND_BUTTON, Column, Order
from everysize.layout.arrange.slot import picture_height
from everysize.layout.measure import proportions
from everysize.layout.measure.blocks import BlockFitter
from everysize.layout.measure.canvas import Canvas
from everysize.model.geometry import Box

# The shares of the width that the copy may take.
_SHARES, _SHARES_OF_A_BANNER = (0.62, 0.54, 0.47, 0.4), (0.7, 0.58, 0.46)
_MARGINS_IN_SHARE = 1.7  # the inner one may reach a little past it
_GRID = 48  # columns, on which the copy's side ends, so that one more letter seldom moves the photo
_LEAST_SIDE_OF_A_BANNER = 0.36  # of the width
_BUTTON_BESIDE_COST = 3
_WORTH_WIDENING = 1.1
_SPARE_BEFORE_COPY = 0.45  # of the spare width of a widened side
_LEGAL_LINE_COST, _USUAL_LEGAL_LINES = 0.35, 2
_PILED_COST, _AIRY_LINE = 25, 3.8  # the second is in heights of the smallest type


def suits(canvas: Canvas, _subject: SubjectShape) -> bool:
    is_upright = canvas.box.width <= proportions.SQUARISH * canvas.box.height  # as a story is
    return proportions.SQUARISH < canvas.ratio < proportions.ROW_ONLY and not is_upright


def arrangements(fitter: BlockFitter, area: Box, wanted: Wanted) -> Iterator[Arrangement]:
    canvas = fitter.canvas
    height = area.height - 2 * canvas.margin_y
    tried = set()
    for share in _SHARES if canvas.ratio < proportions.BANNER else _SHARES_OF_A_BANNER:
        room = share * area.width - _MARGINS_IN_SHARE * canvas.margin_x
        for own, order, cost in _orders(fitter):
            bare = column.without_message(own, order, room)
            copy = column.with_message(own, bare, room, height, fitter.sizes.headline.most)
            if copy is None:
                continue
            key = order, round(copy.width(canvas.gap) / canvas.unit, 2)
            if key not in tried:
                tried.add(key)
                cost += _long_legal_cost(copy) + _piled_cost(copy, area, canvas)
                yield from _on_each_side(fitter, copy, area, wanted, cost)


def _orders(fitter: BlockFitter) -> Iterator[tuple[BlockFitter, Order, float]]:
    """Each with the fitter that has its blocks, and its cost."""
    yield fitter, ("logo", "message", "cta", "legal"), 0
    if not fitter.has("cta") or fitter.canvas.ratio < proportions.LANDSCAPE:
        return
    if apart := fitter.with_price_apart():
        yield apart, ("logo", "message", PRICE_AND_BUTTON, "legal"), 0
    elif fitter.canvas.ratio > proportions.BANNER:
        yield fitter, ("logo", MESSAGE_AND_BUTTON, "legal"), _BUTTON_BESIDE_COST


def _long_legal_cost(copy: Column) -> float:
    """Small print in many short lines reads as one more paragraph, and not as a foot."""
    lines = sum(block.lines for tier in copy.tiers for block in tier if block.kind == "legal")
    return _LEGAL_LINE_COST * max(lines - _USUAL_LEGAL_LINES, 0)


def _piled_cost(copy: Column, area: Box, canvas: Canvas) -> float:
    """In a low banner, many lines leave no air between them."""
    if canvas.ratio <= proportions.BANNER:
        return 0
    lines = sum(max(block.lines or 1 for block in tier) for tier in copy.tiers)
    each = area.height / max(lines, 1) / canvas.placement.min_type
    return _PILED_COST * max(1 - each / _AIRY_LINE, 0)


def _on_each_side(
    fitter: BlockFitter, copy: Column, area: Box, wanted: Wanted, cost: float
) -> Iterator[Arrangement]:
    canvas = fitter.canvas
    width, step = copy.width(canvas.gap), area.width / _GRID
    snug = width + 2 * canvas.margin_x
    usual = min(math.ceil(snug / step) * step, area.width)
    if canvas.ratio > proportions.BANNER:
        usual = max(usual, _LEAST_SIDE_OF_A_BANNER * area.width)
    side_widths = [usual]
    # Where the photo cannot fill what is left, the copy's side takes the rest.
    widened = area.width - wanted.subject.widest * picture_height(area, canvas, wanted.subject)
    has_wall = wanted.subject.is_on_wall and canvas.look.is_on_photo  # which fills anything
    if widened > _WORTH_WIDENING * usual and not has_wall:
        side_widths.append(widened)
    for side_width in side_widths:
        inset = canvas.margin_x + _SPARE_BEFORE_COPY * (side_width - usual)
        for name, copy_x, subject_x in (
            ("left", area.x, area.x + side_width),
            ("right", area.right - side_width, area.x),
        ):
            if name not in wanted.names:
                continue
            box = canvas.inside_margins(area)._replace(x=copy_x + inset, width=width)
            yield Arrangement(
                name,
                fitter.selection,
                blocks=column.spread(copy, box, wanted.align, canvas.gap, parts_pairs=False),
                subject_area=Box(subject_x, area.y, area.width - side_width, area.height),
                align=wanted.align,
                cost=cost,
                emptiness=(side_width - usual) / area.width,
            )
