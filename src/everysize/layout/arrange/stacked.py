"""Copy above the subject, below it, or both."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from everysize.layout.arrange import column
from everysize.layout.arrange.arrangement import (
    CENTRE,
    Arrangement,
    PlacedBlock,
    SubjectShape,
    Wanted,
)
from everysize.layout.arrange.column import MESSAGE_AND_BUTTON, PRICE_AND_BUTTON, Column, Order
from everysize.layout.arrange.slot import picture_width
from everysize.layout.measure import proportions
from everysize.layout.measure.blocks import BlockFitter
from everysize.layout.measure.canvas import Canvas
from everysize.model.geometry import Box


class _Stacking(NamedTuple):
    name: str
    above: Order  # the subject
    below: Order
    cost: float
    is_price_apart: bool = False
    aside: Order = ()  # a second column, across from the one with the message
    widest_aside: float = 0.44  # of the copy's width


# The logo always comes first. The small print is in these only where it has no footer.
_IN_ONE_COLUMN = (
    _Stacking("top", ("logo", "message", "cta", "legal"), (), cost=0.1),
    _Stacking("bottom", ("logo",), ("message", "cta", "legal"), cost=0.1),
)
_SPLIT = _Stacking("split", ("logo", "message"), ("cta", "legal"), cost=0)
_SPLIT_COST_IF_NOT_TALL = 0.5
_PRICE_BELOW = _Stacking("split", ("logo", "message"), ("price", "cta", "legal"), 0, True)
_LOGO_ON_PHOTO = _Stacking("bottom", (), ("message", "cta", "legal"), cost=0.1)
_BUTTON_BESIDE = (
    _Stacking("top", ("logo", MESSAGE_AND_BUTTON, "legal"), (), cost=0.3),
    _Stacking("bottom", ("logo",), (MESSAGE_AND_BUTTON, "legal"), cost=0.3),
)
_BUTTON_BESIDE_PRICE = (
    _Stacking("top", ("logo", "message", PRICE_AND_BUTTON, "legal"), (), 0.05, True),
    _Stacking("bottom", ("logo",), ("message", PRICE_AND_BUTTON, "legal"), 0.05, True),
)
_OFFER_ASIDE = (
    _Stacking("top", ("logo", "message", "legal"), (), 0.2, True, aside=("price", "cta")),
    _Stacking("bottom", ("logo",), ("message", "legal"), 0.2, True, aside=("price", "cta")),
)
_NARROW_ASIDE, _BESIDE_ASIDE = 0.24, 1.8  # of the copy's width; in gaps

# Ever smaller headlines, as shares of the largest, each with the share of the height for copy.
_STEPS = ((1, 0.56), (0.74, 0.5), (0.58, 0.75))
_LAST_STEP = (0.58, 1)  # copy takes the whole canvas only when it must
# A wide subject fills less than this share of a skyscraper, so the headline may be so much larger.
_LOW_PICTURE, _LARGE_IN_A_TOWER = 0.36, 1.5
_HOLE_COST, _LEAST_HOLE = 8, 0.15  # for spare height that gathers in one column of a tower

# The space above and below a column together, in margins, and the share of it at the outer edge.
_PADDING, _LEGAL_PADDING, _OUTER_SHARE = 1.9, 1.1, 1 / 1.9
_ROOMY_AREA = 1.5  # times the subject's height: in a taller area it would swim
_LEAST_SHARE_OF_ROOM = 0.6
_DISTINCT_HEIGHT = 0.03  # of the room: areas that differ by less are not worth trying twice


def suits(canvas: Canvas, _subject: SubjectShape) -> bool:
    return canvas.ratio < proportions.WIDE


def arrangements(fitter: BlockFitter, area: Box, wanted: Wanted) -> Iterator[Arrangement]:
    canvas, align, apart = fitter.canvas, wanted.align, fitter.with_price_apart()
    width = picture_width(area, canvas, wanted.subject)
    is_extended = wanted.subject.is_on_wall and canvas.look.is_on_photo
    filled = math.inf if is_extended else width / wanted.subject.narrowest
    for stacking in _stackings(fitter, align):
        own = apart if stacking.is_price_apart else fitter
        if own is None or stacking.name not in wanted.names:
            continue
        for top, bottom, room in _fitted(own, stacking, area, filled):
            for height in _subject_heights(room, width, wanted.subject):
                blocks, subject_area = _placed(top, bottom, room - height, area, align, canvas)
                arrangement = Arrangement(
                    stacking.name,
                    fitter.selection,
                    blocks,
                    subject_area,
                    align,
                    cost=stacking.cost + _hole_cost(top, bottom, room - height, canvas),
                    emptiness=(room - height) / area.height,
                )
                order = stacking.above + stacking.below
                yield from column.with_loose_logo(arrangement, order, fitter, area.y, align)


def _stackings(fitter: BlockFitter, align: float) -> list[_Stacking]:
    canvas, stackings = fitter.canvas, list(_IN_ONE_COLUMN)
    is_tall = canvas.ratio < proportions.PORTRAIT
    stackings.append(_SPLIT if is_tall else _SPLIT._replace(cost=_SPLIT_COST_IF_NOT_TALL))
    if is_tall:
        stackings.append(_PRICE_BELOW)
    if canvas.look.is_on_photo and fitter.has("logo"):
        stackings.append(_LOGO_ON_PHOTO)
    if align != CENTRE and not is_tall:
        stackings += _OFFER_ASIDE
        if not fitter.has("cta"):  # a price alone can do with less, its old one below it
            stackings += [each._replace(widest_aside=_NARROW_ASIDE) for each in _OFFER_ASIDE]
    if fitter.has("cta") and not canvas.is_tower:
        stackings += _BUTTON_BESIDE_PRICE
        if align != CENTRE and not is_tall and fitter.has("message"):
            stackings += _BUTTON_BESIDE
    return stackings


def _fitted(
    fitter: BlockFitter, stacking: _Stacking, area: Box, filled: float
) -> Iterator[tuple[Column, Column, float]]:
    """The two columns at each type size, and the height that they leave between them.

    `filled` is the most height that the photo can fill with its subject whole.
    """
    canvas = fitter.canvas
    whole = area.width - 2 * canvas.margin_x
    aside = column.without_message(fitter, stacking.aside, stacking.widest_aside * whole)
    if aside is None:
        return
    width = whole - aside.width(canvas.gap) - _BESIDE_ASIDE * canvas.gap if aside.tiers else whole
    upper = column.without_message(fitter, stacking.above, width)
    lower = column.without_message(fitter, stacking.below, width)
    if not (upper and lower):
        return
    padding = (_padding(upper) + _padding(lower)) * canvas.margin_y
    if upper.tiers and area.y == canvas.safe.y:
        padding -= canvas.margin_y - canvas.margin_top
    tried: set[float] = set()
    has_led = False
    has_low_picture = canvas.ratio < proportions.SKYSCRAPER and filled < _LOW_PICTURE * area.height
    larger = [(_LARGE_IN_A_TOWER, 1 - filled / area.height)] if has_low_picture else []
    for step in (*larger, *_STEPS, _LAST_STEP):
        if step is _LAST_STEP and has_led:
            return
        most, height = step[0] * fitter.sizes.headline.most, step[1] * area.height - padding
        top = column.with_message(fitter, upper, width, height - lower.height, most)
        bottom = column.with_message(fitter, lower, width, height - upper.height, most)
        if not (top and bottom):
            continue
        top, bottom = column.with_aside(top, aside), column.with_aside(bottom, aside)
        room = area.height - padding - top.height - bottom.height
        if room >= 0 and (key := round(room / canvas.unit, 2)) not in tried:
            tried.add(key)
            has_led |= fitter.leads(top.headline_size or bottom.headline_size)
            yield top, bottom, room


def _hole_cost(top: Column, bottom: Column, slack: float, canvas: Canvas) -> float:
    """Spare height reads as air where both columns share it, and as a hole where one has it."""
    if not canvas.is_tower or canvas.look.is_on_photo:  # there the photo lies behind it
        return 0
    return _HOLE_COST * max(max(_slacks(top, bottom, slack)) / canvas.safe.height - _LEAST_HOLE, 0)


def _slacks(top: Column, bottom: Column, slack: float) -> tuple[float, float]:
    """The columns share the spare height by their own heights."""
    bottom_claim = 0 if _is_only(bottom, "legal") else bottom.height  # that stays a thin line
    bottom_slack = slack * bottom_claim / (top.height + bottom_claim) if bottom_claim else 0
    return slack - bottom_slack if top.tiers else 0, bottom_slack


def _subject_heights(room: float, width: float, subject: SubjectShape) -> list[float]:
    """All that the copy leaves; less, if the subject would swim in it; or what the photo fills."""
    heights = [room]
    shorter = [width / subject.narrowest]
    if subject.aspect:
        shorter.insert(0, max(_ROOMY_AREA * width / subject.aspect, _LEAST_SHARE_OF_ROOM * room))
    for height in shorter:
        if height < room and all(
            abs(height - other) > _DISTINCT_HEIGHT * room for other in heights
        ):
            heights.append(height)
    return heights


def _placed(
    top: Column, bottom: Column, slack: float, area: Box, align: float, canvas: Canvas
) -> tuple[tuple[PlacedBlock, ...], Box]:
    """The blocks and the subject's area."""
    top_slack, bottom_slack = _slacks(top, bottom, slack)
    top_padding, bottom_padding = (
        _padding(top) * canvas.margin_y,
        _padding(bottom) * canvas.margin_y,
    )

    x, width = area.x + canvas.margin_x, area.width - 2 * canvas.margin_x
    top_box = Box(x, area.y + _OUTER_SHARE * top_padding, width, top.height + top_slack)
    if top.tiers and area.y == canvas.safe.y:
        top_box = top_box.moved(0, canvas.margin_top - canvas.margin_y)
    bottom_y = area.bottom - _OUTER_SHARE * bottom_padding - bottom.height - bottom_slack
    bottom_box = Box(x, bottom_y, width, bottom.height + bottom_slack)
    subject_area = Box.between(
        area.x,
        top_box.bottom + (1 - _OUTER_SHARE) * top_padding,
        area.right,
        bottom_box.y - (1 - _OUTER_SHARE) * bottom_padding,
    )
    blocks = column.spread(top, top_box, align, canvas.gap, ends_at_foot=False)
    return blocks + column.spread(bottom, bottom_box, align, canvas.gap), subject_area


def _padding(copy: Column) -> float:
    if not copy.tiers:
        return 0
    return _LEGAL_PADDING if _is_only(copy, "legal") else _PADDING


def _is_only(copy: Column, kind: str) -> bool:
    return copy.message_tier is None and len(copy.tiers) == 1 and copy.tiers[0][0].kind == kind
