"""One row, for strips: logo, message, offer, button, subject; or subject first and logo last."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from everysize.layout.arrange.arrangement import (
    CENTRE,
    LEFT,
    Arrangement,
    PlacedBlock,
    SubjectShape,
    Wanted,
)
from everysize.layout.arrange.slot import picture_height
from everysize.layout.measure import proportions
from everysize.layout.measure.blocks import Block, BlockFitter
from everysize.layout.measure.canvas import Canvas
from everysize.model.geometry import Box
from everysize.model.roles import MESSAGE

Cell = tuple[Block, ...]  # blocks one above another

_LOW_CANVAS = 100  # px: one this low reads as a row even if it is not long
_HIGH_ROW_COST, _LOGO_AT_HIGH_END_COST, _STRANDED_BUTTON_COST = 2.2, 2, 2
_CELL_GAP, _BESIDE_LOGO = 1.25, 1.35  # in the canvas's gaps; in cell gaps

_WIDEST_OFFER = 0.3  # of the area's width
_OFFER_SIZES = (1, 0.75, 0.55)  # of its ideal size
_WIDEST_LOGO, _WIDEST_BUTTON, _WIDEST_IN_ONE_LINE = 0.26, 0.4, 0.55  # of the copy's width
_TALLEST_END, _TALLEST_MESSAGE = 0.6, 0.9  # of the canvas's height; of the copy's
_LOGO_ABOVE, _BUTTON_BELOW = 0.26, 0.4  # the most of the row's height, in the message's cell
_STACK_GAP = 0.13  # of the row's height
_LEAST_FOR_TWO_TIERS = 48  # px, for a price above the button, or a logo above the message
_LEAST_FOR_BUTTON_BELOW = 60  # px
# In a low row with less width than this, in px, the button may give some of its own to the message.
_SHORT_OF_WIDTH, _SNUG_BUTTON, _SNUG_COST = 330, 0.85, 0.3
_WANTED_STACK_GAP = 0.17
_ROUNDEL_MARGIN = 0.6  # of the usual: a circle only touches it
_ABOVE_LEGAL, _LEAST_ABOVE_LEGAL = 0.55, 3  # in margins; in px
_BESIDE_LEGAL, _BEFORE_OFFER = 0.8, 1.7  # in cell gaps
_MOST_LEGAL_LINES, _MOST_LINES_WITH_LEGAL = 2, 3
_PACKED_MESSAGE = 0.7  # of the canvas's height
_A_LINE_LESS = 0.74  # of a message's height

# Where spare width goes: before the message, and between the cells after it.
_SPARE_BEFORE, _SPARE_BETWEEN = 0.3, 0.15

# The subject's area. Its width is in heights of the strip unless said otherwise.
_NARROWEST_AREA, _THUMBNAIL = 0.8, 1.0
_WIDEST_AREA, _AREAS_OF_SCENERY = 0.46, (0.2, 0.32)  # of the strip's width
_ROOMY, _CLOSE_CROP = 1.35, 0.8  # in widths of the subject
_IDLE_BEYOND = 1.6  # likewise
_ROOMY_AIR, _SNUG_AIR = 0.2, 0.12
_DISTINCT_WIDTH = 0.07

_CRAMMED_COST, _AIRY = 8, 0.78  # the second is the share of the height that copy takes at no cost
_LEGAL_LINE_COST, _PILED_COST, _LOW_ROW = 3, 3, 36  # the last is in px, above the small print
_OFF_AXIS_COST = 2  # small print that runs on under the offer lifts it off the strip's axis
_SHORT_ROW_COST, _SMALL_OFFER_COST, _FLAG_COST = 0.25, 0.4, 1.0
_PACKED_COST, _LOGO_ABOVE_COST, _BUTTON_BELOW_COST, _UNDER_PRICE_COST = 0.6, 0.6, 0.3, 0.15


class _Offer(NamedTuple):
    rest: BlockFitter  # without what the offer holds
    cells: tuple[Cell, ...] = ()
    cost: float = 0


class _Row(NamedTuple):
    logo: Block | None  # at an end, unless it is in the main cell
    main: Cell  # the message, with any logo above it or button below
    cells: list[Cell]  # what follows that
    legal: Block | None
    height: float  # above the small print
    spare: float  # the width left over
    cost: float
    is_legal_in_main: bool = (
        False  # it is under the message alone, and all else has the whole height
    )


def suits(canvas: Canvas, _subject: SubjectShape) -> bool:
    is_low = canvas.safe.height < _LOW_CANVAS
    return canvas.ratio > (proportions.WIDE if is_low else proportions.PANORAMA)


def arrangements(fitter: BlockFitter, area: Box, wanted: Wanted) -> Iterator[Arrangement]:
    canvas, subject = fitter.canvas, wanted.subject
    align = LEFT if wanted.align == CENTRE else wanted.align
    offers = list(_offers(fitter, area))
    for subject_width in _subject_widths(area, subject, canvas):
        # An area far wider than its subject is empty too, unless the photo fills it.
        useful = max(_IDLE_BEYOND * subject.aspect, subject.widest) * area.height
        cost = max(subject_width - useful, 0) / area.width
        if canvas.ratio < proportions.LONG_STRIP:
            cost += (
                _SHORT_ROW_COST if canvas.safe.height < proportions.HIGH_STRIP else _HIGH_ROW_COST
            )
        box = canvas.inside_margins(area._replace(width=area.width - subject_width))
        rows = [row for offer in offers for row in _fitted(offer, box)]
        rows += [row for offer in offers for row in _with_legal_under_message(offer, box)]
        for row in rows:
            for name, copy_x, subject_x in (
                ("row-left", 0, area.right - subject_width),
                ("row-right", subject_width, area.x),
            ):
                if name not in wanted.names:
                    continue
                logo_first = name == "row-left"
                blocks = _placed(row, box.moved(copy_x, 0), align, canvas, logo_first)
                if blocks is not None:
                    yield Arrangement(
                        name,
                        fitter.selection,
                        blocks=blocks,
                        subject_area=Box(subject_x, area.y, subject_width, area.height),
                        align=align,
                        cost=row.cost + cost,
                        emptiness=row.spare / area.width,
                    )


def _offers(fitter: BlockFitter, area: Box) -> Iterator[_Offer]:
    """A strip has no height for a price and a badge round the headline, so they go after it."""
    parts = [each for each in fitter.movable if each.element.role in ("badge", "price")]
    if not parts or fitter.selection.with_role("headline") not in fitter.movable:
        yield _Offer(fitter)
        return
    canvas, sizes, rest = fitter.canvas, fitter.sizes.headline, fitter.without(parts)
    roundel = fitter.roundel(area.height - 2 * _ROUNDEL_MARGIN * canvas.margin_y)
    # In a low strip a roundel is as high as the picture, and outshouts the price and the button.
    is_low = area.height < _LOW_CANVAS and canvas.ratio > proportions.LONG_STRIP
    flag_cost = _FLAG_COST if roundel and not is_low else 0
    yield _Offer(fitter, cost=flag_cost + _PACKED_COST)
    prices = [each for each in parts if each.element.role == "price"]
    for step, share in enumerate(_OFFER_SIZES):
        size, cost = share * sizes.ideal, _SMALL_OFFER_COST * step
        for stacked, badge in ((parts, None), (prices, roundel))[: 2 if roundel else 1]:
            block = fitter.stacked(stacked, size, _WIDEST_OFFER * area.width)
            if block and block.height <= area.height - 2 * canvas.margin_y:
                blocks = (block._replace(headline_size=0) if stacked else None, badge)
                cells = tuple((each,) for each in blocks if each)
                yield _Offer(rest, cells, cost if badge else cost + flag_cost)


def _subject_widths(area: Box, subject: SubjectShape, canvas: Canvas) -> list[float]:
    if not subject.has_picture:
        return [0]
    if not subject.aspect:
        widths = [share * area.width for share in _AREAS_OF_SCENERY]
        return [0, *widths] if canvas.look.is_on_photo else widths
    height = picture_height(area, canvas, subject)
    most, own = _WIDEST_AREA * area.width, subject.aspect * height
    wanted = (
        subject.widest * height,
        _ROOMY * own + _ROOMY_AIR * area.height,
        own + _SNUG_AIR * area.height,
        _CLOSE_CROP * min(own, most),
        subject.narrowest * area.height,
        _THUMBNAIL * area.height,
    )
    widths = []
    for width in wanted:
        width = min(max(width, _NARROWEST_AREA * area.height), most)
        if all(abs(width - other) > _DISTINCT_WIDTH * other for other in widths):
            widths.append(width)
    return widths


def _fitted(offer: _Offer, box: Box) -> Iterator[_Row]:
    """The message takes the width that the small print, the offer and the ends leave."""
    fitter, legal, height = offer.rest, None, box.height
    canvas = fitter.canvas
    if fitter.has("legal"):
        # A roundel is as high as the strip, so the small print ends before it.
        round_width = sum(c[0].width + canvas.gap for c in offer.cells if c[0].kind == "roundel")
        legal = fitter.block("legal", box.width - round_width, height)
        if legal is None:
            return
        height -= legal.height + _above_legal(canvas)
    if height <= max((c[0].height for c in offer.cells if c[0].kind != "roundel"), default=0):
        return
    is_long = canvas.ratio > proportions.LONG_STRIP
    gap, stack_gap = _CELL_GAP * canvas.gap, _STACK_GAP * height
    for logo, above, below, cells, cost in _ends(offer, box.width, height):
        room = _room_for_message(box.width, logo, cells, canvas)
        if not fitter.has("message"):
            if room >= 0 and not (above or below):
                yield _Row(logo, (), cells, legal, height, max(room - gap, 0), cost)
            continue
        taken = sum(block.height + max(stack_gap, block.clear_space) for block in above + below)
        message = _message(fitter, room, height - taken, height) if room > 0 else None
        if message and message.lines > _most_lines(legal, height):
            lower = _message(fitter, room, _A_LINE_LESS * message.height, height)
            message = lower if lower and fitter.leads(lower.headline_size) else message
        if message is None or _width(main := (*above, message, *below)) > room:
            continue
        if len(message.members) > 1 and message.height > _PACKED_MESSAGE * canvas.safe.height:
            cost += _PACKED_COST
        cost += _crowding(main, legal, height)
        if legal and offer.cells and box.height >= _LEAST_FOR_BUTTON_BELOW and is_long:
            cost += _OFF_AXIS_COST
        yield _Row(logo, main, cells, legal, height, max(room - _width(main) - gap, 0), cost)


def _with_legal_under_message(offer: _Offer, box: Box) -> Iterator[_Row]:
    """The small print lies under the message alone, so the offer has the whole height."""
    fitter, canvas = offer.rest, offer.rest.canvas
    has_all = offer.cells and fitter.has("legal") and fitter.has("message")
    if not has_all or box.height < _LEAST_FOR_BUTTON_BELOW:
        return
    gap = _CELL_GAP * canvas.gap
    for logo, above, below, cells, cost in _ends(offer, box.width, box.height):
        room = _room_for_message(box.width, logo, cells, canvas)
        legal = None if above or below or room <= 0 else fitter.block("legal", room, box.height)
        if legal is None or legal.lines > _MOST_LEGAL_LINES:
            continue
        height = box.height - legal.height - _above_legal(canvas)
        message = _message(fitter, room, height, box.height) if height > 0 else None
        if message is None:
            continue
        cost += _crowding((message, legal), None, box.height, _MOST_LINES_WITH_LEGAL)
        spare = max(room - max(message.width, legal.width) - gap, 0)
        yield _Row(logo, (message,), cells, legal, height, spare, cost, is_legal_in_main=True)


def _above_legal(canvas: Canvas) -> float:
    return max(_ABOVE_LEGAL * canvas.margin_y, _LEAST_ABOVE_LEGAL)


def _room_for_message(width: float, logo: Block | None, cells: list[Cell], canvas: Canvas) -> float:
    room = width - sum(_width(cell) + _space_before(cell, canvas) for cell in cells)
    return room - _width_with_space(logo, canvas) if logo else room


def _crowding(main: Cell, legal: Block | None, height: float, most_lines: float = 0) -> float:
    """For lines piled on lines, with no air between them."""
    cost = _CRAMMED_COST * max(sum(block.height for block in main) / height - _AIRY, 0)
    lines = sum(block.lines or 1 for block in main)
    cost += _PILED_COST * max(lines - (most_lines or _most_lines(legal, height)), 0)
    return cost + (_LEGAL_LINE_COST * (legal.lines - 1) if legal else 0)


def _most_lines(legal: Block | None, height: float) -> float:
    """That a row of that height holds with ease."""
    if height >= _LOW_CANVAS:
        return math.inf
    return 1 if legal and height < _LOW_ROW else 2


def _message(fitter: BlockFitter, width: float, height: float, full_height: float) -> Block | None:
    """With a little air above and below, unless that leaves the headline too small."""
    most = fitter.sizes.headline.most
    message = fitter.message(width, min(height, _TALLEST_MESSAGE * full_height), most)
    if message and fitter.leads(message.headline_size):
        return message
    return fitter.message(width, height, most)


def _ends(
    offer: _Offer, width: float, height: float
) -> Iterator[tuple[Block | None, Cell, Cell, list[Cell], float]]:
    """Ways to place the logo and the button.

    Each is a logo for the row's end, what is above the message and below it, the cells that follow
    it, and a cost.
    """
    fitter = offer.rest
    tallest = min(height, _TALLEST_END * fitter.canvas.safe.height)

    def fitted(kind: str, most_width: float, most_height: float) -> Cell | None:
        """Empty if the ad has none, and None if it does not fit."""
        if not fitter.has(kind):
            return ()
        block = fitter.block(kind, most_width * width, most_height)
        if block and block.lines > 1:  # a wide button is better than one of two lines
            block = fitter.block(kind, _WIDEST_IN_ONE_LINE * width, most_height)
        block = block or fitter.block(kind, width, height)
        return (block,) if block else None

    logo, button = fitted("logo", _WIDEST_LOGO, tallest), fitted("cta", _WIDEST_BUTTON, tallest)
    if logo is None or button is None:
        return
    end, cells = logo[0] if logo else None, list(offer.cells)
    # The roundel comes last, next to the picture or the strip's end.
    round_cells = [cell for cell in cells if cell[0].kind == "roundel"]
    cells = [cell for cell in cells if cell not in round_cells]
    in_line = [*cells, *([button] if button else []), *round_cells]
    end_cost = offer.cost
    if end and fitter.canvas.safe.height >= proportions.HIGH_STRIP:
        end_cost += _LOGO_AT_HIGH_END_COST
    # In a billboard, a button that follows the message alone is far from it.
    is_stranded = button and not cells and fitter.canvas.safe.height >= proportions.HIGH_STRIP
    stranded = _STRANDED_BUTTON_COST if is_stranded else 0
    piled = _PILED_COST if height < _LEAST_FOR_TWO_TIERS else 0
    yield end, (), (), in_line, end_cost + stranded
    if button and height < _LEAST_FOR_TWO_TIERS and width < _SHORT_OF_WIDTH:
        snug = fitter.block("cta", _SNUG_BUTTON * button[0].width, tallest)
        if snug and snug.lines == 1:
            yield end, (), (), [*cells, (snug,), *round_cells], end_cost + _SNUG_COST
    if fitter.canvas.ratio >= proportions.THIN_STRIP:
        return
    small_logo = fitted("logo", 1, _LOGO_ABOVE * height)
    if small_logo:
        yield None, small_logo, (), in_line, offer.cost + _LOGO_ABOVE_COST + stranded + piled
    if not (small_button := fitted("cta", 1, _BUTTON_BELOW * height)):
        return
    below_cost = _BUTTON_BELOW_COST + 2 * piled  # a plate needs more air than a logo does
    if height < _LEAST_FOR_BUTTON_BELOW:
        below_cost += _PILED_COST
    yield end, (), small_button, [*cells, *round_cells], end_cost + below_cost
    if cells and cells[0][0].height + small_button[0].height < (1 - _STACK_GAP) * height:
        under_price = [cells[0] + small_button, *round_cells]
        yield end, (), (), under_price, end_cost + _UNDER_PRICE_COST + piled
        if small_logo:
            yield None, small_logo, (), under_price, offer.cost + _LOGO_ABOVE_COST + piled


def _placed(
    row: _Row, box: Box, align: float, canvas: Canvas, logo_first: bool
) -> tuple[PlacedBlock, ...] | None:
    """None if the small print would run under a roundel."""
    gap = _CELL_GAP * canvas.gap
    left, right = box.x, box.right
    placed: list[PlacedBlock] = []
    height = box.height if row.is_legal_in_main else row.height  # of all but the main cell
    if row.logo:
        x = left if logo_first else right - row.logo.width
        placed += _in_cell((row.logo,), Box(x, box.y, row.logo.width, height), CENTRE)
        taken = _width_with_space(row.logo, canvas)
        left, right = (left + taken, right) if logo_first else (left, right - taken)
    # With an offer, spare width is better spent on parting the headline from the price.
    x = (
        left
        if row.legal and row.cells and row.cells[0][0].kind != "cta"
        else left + _SPARE_BEFORE * row.spare
    )
    main_width = _width(row.main) if row.main else 0
    if row.legal and row.is_legal_in_main:
        main_width = max(main_width, row.legal.width)
    placed += _in_cell(row.main, Box(x, box.y, main_width, row.height), align)
    legal_end = box.right
    for cell in reversed(row.cells):
        is_round = cell[0].kind == "roundel"
        room = Box(right - _width(cell), box.y, _width(cell), box.height if is_round else height)
        placed += _in_cell(cell, room, align)
        right -= _width(cell) + _space_before(cell, canvas) + min(_SPARE_BETWEEN * row.spare, gap)
        legal_end = min(room.x - canvas.gap, legal_end) if is_round else legal_end
    if row.legal:  # below the message, and aligned with it
        if legal_end - row.legal.width < box.x - 1e-6:
            return None
        x += align * ((main_width or row.legal.width) - row.legal.width)
        x = max(x, box.x) if x + row.legal.width <= legal_end + 1e-6 else box.x
        legal = PlacedBlock(row.legal, x, box.bottom - row.legal.height)
        if not row.is_legal_in_main:
            placed = list(_with_ends_centred(placed, legal, row, box, gap))
        placed.append(legal)
    return tuple(placed)


def _with_ends_centred(
    placed: list[PlacedBlock], legal: PlacedBlock, row: _Row, box: Box, gap: float
) -> Iterator[PlacedBlock]:
    """The logo, or all that follows the message, takes the middle of the whole height if it can.

    It can if no small print runs below it. A price and a button keep to one line.
    """
    start, _, end, _ = legal.edges

    def is_clear(each: PlacedBlock) -> bool:
        apart = max(_BESIDE_LEGAL * gap, each.block.clear_space)
        return each.x >= end + apart or each.x + each.block.width <= start - apart

    in_cells = [block for cell in row.cells for block in cell if block.kind != "roundel"]
    logo = [each for each in placed if each.block is row.logo]
    following = [each for each in placed if any(each.block is block for block in in_cells)]
    moving = [each for group in (logo, following) if all(map(is_clear, group)) for each in group]
    down = (box.height - row.height) / 2
    for each in placed:
        yield each._replace(y=each.y + down) if each in moving else each


def _in_cell(cell: Cell, box: Box, align: float) -> Iterator[PlacedBlock]:
    """In the middle of its height."""
    spare = box.height - sum(block.height for block in cell)
    gap = 0.0
    if len(cell) > 1:
        gap = min(spare, max(_WANTED_STACK_GAP * box.height, cell[0].clear_space))
    y = box.y + (spare - gap) / 2
    for block in cell:
        yield PlacedBlock(block, box.x + align * (box.width - block.width), y)
        y += block.height + gap


def _width(cell: Cell) -> float:
    return max([block.width for block in cell])


def _space_before(cell: Cell, canvas: Canvas) -> float:
    gap = _CELL_GAP * canvas.gap
    # An offer's words would else read on from the headline's. A low strip has no width to spare.
    if cell[0].kind == MESSAGE and canvas.safe.height >= proportions.LOW_STRIP:
        gap *= _BEFORE_OFFER
    return max(gap, *[block.clear_space for block in cell])


def _width_with_space(logo: Block, canvas: Canvas) -> float:
    return logo.width + max(_BESIDE_LOGO * _CELL_GAP * canvas.gap, logo.clear_space)
