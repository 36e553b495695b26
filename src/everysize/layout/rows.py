"""Arrangements for strips, which read as one row. Built for left-to-right copy."""

from collections.abc import Iterator
from typing import NamedTuple

from everysize.layout.blocks import Block, Fitter
from everysize.layout.frame import Frame, Needs, Place
from everysize.model.geometry import Box

_GAP = 1.3  # between cells, in the ruler's gaps
Cell = tuple[Block, ...]  # blocks one above another


def in_a_row(fitter: Fitter, area: Box, needs: Needs, align: float | None) -> Iterator[Frame]:
    """Subject, message, button, logo; or logo, message, button, subject."""
    yield from _rows(fitter, None, area, needs, align)
    # A strip has no height for a price and a badge above and below the headline: they go after it.
    offer = [piece for piece in fitter.flowing if piece.role in ("badge", "price")]
    if offer and fitter.version.piece("headline") in fitter.flowing:
        ideal = fitter.ruler.headline_ideal
        for size in (ideal, max(0.7 * ideal, fitter.ruler.headline_least)):
            block = fitter.stacked(offer, None, size, 0.35 * area.width)
            if block and block.height <= area.height - 2 * fitter.ruler.margin_y:
                block = block._replace(headline=0, cost=block.cost + 0.4 * (size < ideal))
                for frame in _rows(fitter.without(offer), block, area, needs, align):
                    yield frame._replace(version=fitter.version)


class _Row(NamedTuple):
    message: Block | None
    cells: list[Cell]  # what follows it
    legal: Block | None
    height: float  # above the small print
    spare: float  # the width left over


def _rows(
    fitter: Fitter, offer: Block | None, area: Box, needs: Needs, align: float | None
) -> Iterator[Frame]:
    ruler = fitter.ruler
    for length in _stage_lengths(area, needs):
        # A stage far longer than its subject is empty too, unless the photo fills it.
        idle = max(length - max(1.6 * needs.snug, needs.widest) * area.height, 0) / area.width
        width = area.width - length - 2 * ruler.margin_x
        zone = Box(
            area.x + ruler.margin_x,
            area.y + ruler.margin_y,
            width,
            area.height - 2 * ruler.margin_y,
        )
        for row, taste in _fitted(fitter, offer, zone):
            taste += idle + 0.25 * (ruler.ratio < 4.5)
            for name, shift, x in (
                ("row-right", length, area.x),
                ("row-left", 0, area.right - length),
            ):
                places = _placed(
                    row, zone.moved(shift, 0), name == "row-left", align or 0, _GAP * ruler.gap
                )
                stage, cost = (
                    Box(x, area.y, length, area.height),
                    taste + 0.12 * (name == "row-left"),
                )
                yield Frame(
                    name, fitter.version, places, stage, align or 0, cost, row.spare / area.width
                )


def _fitted(fitter: Fitter, offer: Block | None, zone: Box) -> Iterator[tuple[_Row, float]]:
    ruler, legal, height = fitter.ruler, None, zone.height
    if fitter.has("legal"):
        if not (legal := fitter.alone("legal", zone.width, height)):
            return
        height -= legal.height + max(0.45 * ruler.margin_y, 2)
    if height <= (offer.height if offer else 0):
        return
    for ends, taste in _ends(fitter, zone.width, height):
        cells = [(offer,), *ends] if offer else ends
        room = zone.width - sum(sum(_extent(cell, _GAP * ruler.gap)) for cell in cells)
        message = None
        if fitter.has("message") and room > 0:
            message = fitter.message(room, min(height, 0.9 * zone.height), ruler.headline_most)
            if not message or message.headline < ruler.headline_small:
                message = fitter.message(room, height, ruler.headline_most)
        if room >= 0 and (message or not fitter.has("message")):
            spare = max(room - (message.width if message else 0) - _GAP * ruler.gap, 0)
            packed = (
                message and len(message.items) > 1 and message.height > 0.66 * ruler.safe.height
            )
            yield _Row(message, cells, legal, height, spare), taste + 0.6 * bool(packed)


def _extent(cell: Cell, gap: float) -> tuple[float, float]:
    """A cell's width, and the space between it and the one before."""
    return max(block.width for block in cell), max(gap, *(block.clear for block in cell))


def _placed(row: _Row, zone: Box, logo_first: bool, align: float, gap: float) -> tuple[Place, ...]:
    """Spare width is shared around the message and the button."""
    cells, x = list(row.cells), zone.x + 0.3 * row.spare
    places: list[Place] = []
    if logo_first and cells and [block.kind for block in cells[-1]] == ["logo"]:
        width, space = _extent(cells[-1], gap)
        places += _stacked(cells.pop(), Box(zone.x, zone.y, width, row.height))
        x = zone.x + width + space + 0.4 * row.spare
    if row.message:
        places.append(Place(row.message, x, zone.y + (row.height - row.message.height) / 2))
    if row.legal:
        x += align * ((row.message or row.legal).width - row.legal.width)
        x = min(max(x, zone.x), zone.right - row.legal.width)
        places.append(Place(row.legal, x, zone.bottom - row.legal.height))
    x = zone.right
    for cell in reversed(cells):
        width, space = _extent(cell, gap)
        places += _stacked(cell, Box(x - width, zone.y, width, row.height))
        x -= width + space + min(0.15 * row.spare, gap)
    return tuple(places)


def _stage_lengths(area: Box, needs: Needs) -> list[float]:
    if not needs.snug:
        return [0, 0.25 * area.width]
    most, snug = 0.46 * area.width, needs.snug * area.height
    wanted = (
        needs.widest * area.height,
        1.35 * snug + 0.2 * area.height,
        snug + 0.12 * area.height,
        0.8 * min(snug, most),
        needs.narrowest * area.height,
        0.8 * area.height,
    )
    lengths: list[float] = []
    for length in (min(max(length, 0.7 * area.height), most) for length in wanted):
        if all(abs(length - other) > 0.07 * other for other in lengths):
            lengths.append(length)
    return lengths


def _ends(fitter: Fitter, width: float, height: float) -> Iterator[tuple[list[Cell], float]]:
    """The button and the logo side by side, and where a strip is short, one above the other."""
    kinds = [kind for kind in ("cta", "logo") if fitter.has(kind)]
    tallest = min(height, 0.6 * fitter.ruler.safe.height)
    blocks = [
        fitter.alone(kind, 0.4 * width, tallest) or fitter.alone(kind, width, height)
        for kind in kinds
    ]
    if all(blocks):
        yield [(block,) for block in blocks if block], 0
    if len(kinds) == 2 and fitter.ruler.ratio < 8:
        logo = fitter.alone("logo", 0.4 * width, 0.38 * height) or fitter.alone(
            "logo", width, 0.54 * height
        )
        space = max(0.09 * height, logo.clear) if logo else 0
        if logo and (button := fitter.alone("cta", 0.45 * width, height - logo.height - space)):
            yield [(logo, button)], 0.2 + 0.5 * (height - logo.height - button.height < 6)


def _stacked(cell: Cell, box: Box) -> Iterator[Place]:
    spare = box.height - sum(block.height for block in cell)
    gap = min(spare, max(0.14 * box.height, cell[0].clear)) * (len(cell) - 1)
    y = box.y + (spare - gap) / 2
    for block in cell:
        yield Place(block, box.x + (box.width - block.width) / 2, y)
        y += block.height + gap
