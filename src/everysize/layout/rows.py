"""Arrangements for strips, which read as one row. Built for left-to-right copy."""

from collections.abc import Iterator

from everysize.layout.blocks import Block, Fitter
from everysize.layout.frame import Frame, Needs, Place
from everysize.model.geometry import Box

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


def _rows(
    fitter: Fitter, offer: Block | None, area: Box, needs: Needs, align: float | None
) -> Iterator[Frame]:
    ruler = fitter.ruler
    margin, gap = ruler.margin_x, 1.3 * ruler.gap
    snug = needs.snug * area.height
    for length in _stage_lengths(area, needs):
        width, height = area.width - length - 2 * margin, area.height - 2 * ruler.margin_y
        legal = fitter.alone("legal", width, height) if fitter.has("legal") else None
        if fitter.has("legal") and not legal:
            continue
        if legal:
            height -= legal.height + max(0.45 * ruler.margin_y, 2)
        if offer and offer.height > height:
            continue
        for ends, taste in _ends(fitter, width, height):
            cells = [(offer,), *ends] if offer else ends
            widths = [max(block.width for block in cell) for cell in cells]
            gaps = [max(gap, *(block.clear for block in cell)) for cell in cells]
            room = width - sum(widths) - sum(gaps)
            message = None
            if fitter.has("message") and room > 0:
                message = fitter.message(room, min(height, 0.7 * area.height), ruler.headline_most)
                message = message or fitter.message(room, height, ruler.headline_most)
            if room < 0 or height <= 0 or (fitter.has("message") and not message):
                continue
            slack = room - (message.width if message else 0)
            for name, start in (("row-right", area.x + length), ("row-left", area.x)):
                leads = int(
                    name == "row-left"
                    and bool(cells)
                    and cells[-1][0].kind == "logo"
                    and len(cells[-1]) == 1
                )
                row = [*zip(cells, widths, gaps, strict=True)]
                places: list[Place] = []
                x, top = start + margin, area.y + ruler.margin_y
                if leads:
                    cell, cell_width, cell_gap = row.pop()
                    places += _stacked(cell, Box(x, top, cell_width, height))
                    x += cell_width + cell_gap
                # A little slack goes after the message; a lot is shared around it and the button.
                spare = max(slack - gap, 0)
                x += (0.4 if leads else 0.3) * spare
                if message:
                    places.append(Place(message, x, top + (height - message.height) / 2))
                if legal:
                    places.append(
                        Place(
                            legal,
                            min(x, start + margin + width - legal.width),
                            area.bottom - ruler.margin_y - legal.height,
                        )
                    )
                x = start + margin + width
                for index, (cell, cell_width, cell_gap) in enumerate(reversed(row)):
                    x -= cell_width + min(0.15 * spare, gap) * index
                    places += _stacked(cell, Box(x, top, cell_width, height))
                    x -= cell_gap
                stage = area._replace(
                    x=area.x if name == "row-right" else area.right - length, width=length
                )
                cost = taste + 0.12 * (name == "row-left") + 0.25 * (ruler.ratio < 4.5)
                # A stage far longer than its subject is empty too, unless the photo fills it.
                idle = max(length - max(1.6 * snug, needs.widest * area.height), 0) * bool(snug)
                yield Frame(
                    name,
                    fitter.version,
                    tuple(places),
                    stage,
                    align or 0,
                    cost + idle / area.width,
                    spare / area.width,
                )


def _stage_lengths(area: Box, needs: Needs) -> list[float]:
    if not needs.snug:
        return [0, 0.25 * area.width]
    most, snug = 0.42 * area.width, needs.snug * area.height
    wanted = (
        needs.widest * area.height,
        1.35 * snug + 0.2 * area.height,
        snug,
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
        logo = fitter.alone("logo", 0.4 * width, 0.38 * height) or fitter.alone("logo", width, 14.5)
        space = max(0.09 * height, logo.clear) if logo else 0
        if logo and (button := fitter.alone("cta", 0.45 * width, height - logo.height - space)):
            yield [(logo, button)], 0.2


def _stacked(cell: Cell, box: Box) -> Iterator[Place]:
    spare = box.height - sum(block.height for block in cell)
    gap = min(spare, max(0.14 * box.height, cell[0].clear)) * (len(cell) - 1)
    y = box.y + (spare - gap) / 2
    for block in cell:
        yield Place(block, box.x + (box.width - block.width) / 2, y)
        y += block.height + gap
