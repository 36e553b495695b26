"""One row, for strips: subject, message, button, logo; or logo, message, button, subject."""

from collections.abc import Iterator
from typing import NamedTuple

from everysize.layout.arrange.arrangement import LEFT, Arrangement, PlacedBlock, SubjectShape
from everysize.layout.measure import proportions
from everysize.layout.measure.blocks import Block, BlockFitter
from everysize.layout.measure.canvas import Canvas
from everysize.model.geometry import Box

Cell = tuple[Block, ...]  # blocks one above another

_LOW_CANVAS = 100  # px: one this low reads as a row even if it is not long
_CELL_GAP = 1.3  # in the canvas's gaps

_OFFER_ROLES = ("badge", "price")
_WIDEST_OFFER, _SMALL_OFFER = 0.35, 0.7  # of the area's width; of the headline's ideal size
_WIDEST_END, _WIDEST_STACKED_BUTTON = 0.4, 0.45  # of the copy's width, for a button or a logo
_TALLEST_END, _TALLEST_MESSAGE = 0.6, 0.9  # of the canvas's height; of the copy's
_STACKED_LOGO_HEIGHTS = (0.38, 0.54)  # of the row's height: the one wanted, and the most
_LEAST_STACK_GAP, _STACK_GAP = 0.09, 0.14  # of the row's height
_CRAMPED_STACK = 6  # px to spare
_ABOVE_LEGAL, _LEAST_ABOVE_LEGAL = 0.45, 2  # in margins; in px
_PACKED_MESSAGE = 0.66  # of the canvas's height

# Where spare width goes: before the message, with or without a logo there, and between cells.
_SPARE_BEFORE, _SPARE_AFTER_LOGO, _SPARE_BETWEEN = 0.3, 0.4, 0.15

# The subject's area. Its width is in heights of the strip unless said otherwise.
_NARROWEST_AREA, _THUMBNAIL = 0.7, 0.8
_WIDEST_AREA, _AREA_WITHOUT_SUBJECT = 0.46, 0.25  # of the strip's width
_ROOMY, _CLOSE_CROP = 1.35, 0.8  # in widths of the subject
_IDLE_BEYOND = 1.6  # likewise
_ROOMY_AIR, _SNUG_AIR = 0.2, 0.12
_DISTINCT_WIDTH = 0.07

_SHORT_ROW_COST, _SUBJECT_LAST_COST, _SMALL_OFFER_COST = 0.25, 0.12, 0.4
_PACKED_COST, _STACKED_ENDS_COST, _CRAMPED_STACK_COST = 0.6, 0.2, 0.5


class _Row(NamedTuple):
    message: Block | None
    cells: list[Cell]  # what follows it
    legal: Block | None
    height: float  # above the small print
    spare: float  # the width left over
    cost: float


def suits(canvas: Canvas, _subject: SubjectShape) -> bool:
    is_low = canvas.safe.height < _LOW_CANVAS
    return canvas.ratio > (proportions.WIDE if is_low else proportions.STRIP)


def arrangements(
    fitter: BlockFitter, area: Box, subject: SubjectShape, align: float | None
) -> Iterator[Arrangement]:
    yield from _rows(fitter, None, area, subject, align or LEFT)
    # A strip has no height for a price and a badge above and below the headline: they go after it.
    parts = [prepared for prepared in fitter.movable if prepared.element.role in _OFFER_ROLES]
    if not parts or fitter.selection.with_role("headline") not in fitter.movable:
        return
    sizes = fitter.sizes.headline
    for size in (sizes.ideal, max(_SMALL_OFFER * sizes.ideal, sizes.least)):
        offer = fitter.stacked(parts, size, _WIDEST_OFFER * area.width)
        if offer and offer.height <= area.height - 2 * fitter.canvas.margin_y:
            cost = offer.cost + _SMALL_OFFER_COST if size < sizes.ideal else offer.cost
            offer = offer._replace(headline_size=0, cost=cost)
            for arrangement in _rows(fitter.without(parts), offer, area, subject, align or LEFT):
                yield arrangement._replace(selection=fitter.selection)


def _rows(
    fitter: BlockFitter, offer: Block | None, area: Box, subject: SubjectShape, align: float
) -> Iterator[Arrangement]:
    canvas = fitter.canvas
    gap = _CELL_GAP * canvas.gap
    for subject_width in _subject_widths(area, subject):
        # An area far wider than its subject is empty too, unless the photo fills it.
        useful = max(_IDLE_BEYOND * subject.aspect, subject.widest) * area.height
        cost = max(subject_width - useful, 0) / area.width
        if canvas.ratio < proportions.LONG_STRIP:
            cost += _SHORT_ROW_COST
        box = canvas.inside_margins(area._replace(width=area.width - subject_width))
        for row in _fitted(fitter, offer, box):
            subject_first = Arrangement(
                "row-right",
                fitter.selection,
                blocks=_placed(row, box.moved(subject_width, 0), align, gap, logo_first=False),
                subject_area=Box(area.x, area.y, subject_width, area.height),
                align=align,
                cost=row.cost + cost,
                emptiness=row.spare / area.width,
            )
            yield subject_first
            yield Arrangement(
                "row-left",
                fitter.selection,
                blocks=_placed(row, box, align, gap, logo_first=True),
                subject_area=Box(area.right - subject_width, area.y, subject_width, area.height),
                align=align,
                cost=subject_first.cost + _SUBJECT_LAST_COST,
                emptiness=subject_first.emptiness,
            )


def _subject_widths(area: Box, subject: SubjectShape) -> list[float]:
    if not subject.aspect:
        return [0, _AREA_WITHOUT_SUBJECT * area.width]
    most, own = _WIDEST_AREA * area.width, subject.aspect * area.height
    wanted = (
        subject.widest * area.height,
        _ROOMY * own + _ROOMY_AIR * area.height,
        own + _SNUG_AIR * area.height,
        _CLOSE_CROP * min(own, most),
        subject.narrowest * area.height,
        _THUMBNAIL * area.height,
    )
    widths: list[float] = []
    for width in wanted:
        width = min(max(width, _NARROWEST_AREA * area.height), most)
        if all(abs(width - other) > _DISTINCT_WIDTH * other for other in widths):
            widths.append(width)
    return widths


def _fitted(fitter: BlockFitter, offer: Block | None, box: Box) -> Iterator[_Row]:
    """The message takes the width that the small print, the offer and the ends leave."""
    canvas, legal, height = fitter.canvas, None, box.height
    gap = _CELL_GAP * canvas.gap
    if fitter.has("legal"):
        legal = fitter.block("legal", box.width, height)
        if legal is None:
            return
        height -= legal.height + max(_ABOVE_LEGAL * canvas.margin_y, _LEAST_ABOVE_LEGAL)
    if height <= (offer.height if offer else 0):
        return
    for ends, cost in _ends(fitter, box.width, height):
        cells = [(offer,), *ends] if offer else ends
        room = box.width - sum(_width(cell) + _space_before(cell, gap) for cell in cells)
        if not fitter.has("message"):
            if room >= 0:
                yield _Row(None, cells, legal, height, max(room - gap, 0), cost)
        elif room > 0 and (message := _message(fitter, room, height, box.height)):
            if len(message.members) > 1 and message.height > _PACKED_MESSAGE * canvas.safe.height:
                cost += _PACKED_COST
            yield _Row(message, cells, legal, height, max(room - message.width - gap, 0), cost)


def _message(fitter: BlockFitter, width: float, height: float, full_height: float) -> Block | None:
    """With a little air above and below, unless that leaves the headline too small."""
    sizes = fitter.sizes.headline
    message = fitter.message(width, min(height, _TALLEST_MESSAGE * full_height), sizes.most)
    if message and message.headline_size >= sizes.prominent:
        return message
    return fitter.message(width, height, sizes.most)


def _ends(fitter: BlockFitter, width: float, height: float) -> Iterator[tuple[list[Cell], float]]:
    """The button and the logo abreast, then one above the other, each way with its cost."""
    kinds = [kind for kind in ("cta", "logo") if fitter.has(kind)]
    tallest = min(height, _TALLEST_END * fitter.canvas.safe.height)
    blocks = [
        fitter.block(kind, _WIDEST_END * width, tallest) or fitter.block(kind, width, height)
        for kind in kinds
    ]
    if all(blocks):
        yield [(block,) for block in blocks if block], 0
    if len(kinds) < 2 or fitter.canvas.ratio >= proportions.THIN_STRIP:
        return
    wanted, most = (share * height for share in _STACKED_LOGO_HEIGHTS)
    logo = fitter.block("logo", _WIDEST_END * width, wanted) or fitter.block("logo", width, most)
    if logo is None:
        return
    room = height - logo.height - max(_LEAST_STACK_GAP * height, logo.clear_space)
    if button := fitter.block("cta", _WIDEST_STACKED_BUTTON * width, room):
        is_cramped = height - logo.height - button.height < _CRAMPED_STACK
        yield [(logo, button)], _STACKED_ENDS_COST + (_CRAMPED_STACK_COST if is_cramped else 0)


def _placed(
    row: _Row, box: Box, align: float, gap: float, logo_first: bool
) -> tuple[PlacedBlock, ...]:
    cells, x = list(row.cells), box.x + _SPARE_BEFORE * row.spare
    placed: list[PlacedBlock] = []
    if logo_first and cells and [block.kind for block in cells[-1]] == ["logo"]:
        logo = cells.pop()
        placed += _in_cell(logo, Box(box.x, box.y, _width(logo), row.height))
        x = box.x + _width(logo) + _space_before(logo, gap) + _SPARE_AFTER_LOGO * row.spare
    if row.message:
        placed.append(PlacedBlock(row.message, x, box.y + (row.height - row.message.height) / 2))
    if row.legal:  # below the message, and aligned with it
        x += align * ((row.message or row.legal).width - row.legal.width)
        x = min(max(x, box.x), box.right - row.legal.width)
        placed.append(PlacedBlock(row.legal, x, box.bottom - row.legal.height))
    right = box.right
    for cell in reversed(cells):
        placed += _in_cell(cell, Box(right - _width(cell), box.y, _width(cell), row.height))
        right -= _width(cell) + _space_before(cell, gap) + min(_SPARE_BETWEEN * row.spare, gap)
    return tuple(placed)


def _in_cell(cell: Cell, box: Box) -> Iterator[PlacedBlock]:
    """Centred both ways."""
    spare = box.height - sum(block.height for block in cell)
    gap = min(spare, max(_STACK_GAP * box.height, cell[0].clear_space)) if len(cell) > 1 else 0
    y = box.y + (spare - gap) / 2
    for block in cell:
        yield PlacedBlock(block, box.x + (box.width - block.width) / 2, y)
        y += block.height + gap


def _width(cell: Cell) -> float:
    return max(block.width for block in cell)


def _space_before(cell: Cell, gap: float) -> float:
    return max(gap, *(block.clear_space for block in cell))
