"""Arrangements that stack the copy: beside the subject, above it, below it or around it.

All are built for left-to-right copy. `frames` mirrors them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from everysize.layout.blocks import Block, Fitter
from everysize.layout.frame import Frame, Needs, Place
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


def beside(fitter: Fitter, area: Box, needs: Needs, align: float | None) -> Iterator[Frame]:
    """A column of copy on one side and the subject on the other."""
    ruler = fitter.ruler
    shares = (0.58, 0.48, 0.38) if ruler.ratio < 2.6 else (0.68, 0.55, 0.42)
    orders: list[tuple[Order, float]] = [(("logo", "message", "cta", "legal"), 0)]
    if fitter.has("logo"):
        orders.append((("message", "cta", "legal"), 0.22))
        if fitter.has("cta") and ruler.ratio > 1.4:
            orders.append((("message", "footer", "legal"), 0.1))
    height, seen = area.height - 2 * ruler.margin_y, set()
    for share in shares:
        room = share * area.width - 1.7 * ruler.margin_x
        for order, taste in orders:
            if not (fitted := _fit(fitter, (order,), room, height, ruler.headline_most)):
                continue
            (column,) = fitted
            width = max((_row_width(row, ruler.gap) for row in column.rows), default=0)
            if (order, round(width / ruler.unit, 2)) in seen:
                continue
            seen.add((order, round(width / ruler.unit, 2)))
            snug = width + 2 * ruler.margin_x
            # Where the photo cannot fill what is left, the copy takes the rest.
            roomy = area.width - needs.widest * area.height
            for zone in (snug, roomy) if roomy > 1.1 * snug else (snug,):
                for name, x in (("left", area.x), ("right", area.right - zone)):
                    inset = ruler.margin_x + 0.4 * (zone - snug)
                    box = Box(x + inset, area.y + ruler.margin_y, width, height)
                    places = _spread(column, box, align or 0, ruler.gap)
                    stage = area._replace(
                        x=area.x + zone * (name == "left"), width=area.width - zone
                    )
                    cost = taste + 0.1 * (name == "right")
                    frame = Frame(
                        name,
                        fitter.version,
                        places,
                        stage,
                        align or 0,
                        cost,
                        (zone - snug) / area.width,
                    )
                    yield from _with_logo(frame, order, fitter, area, 1 if name == "left" else 0)


def stacked(fitter: Fitter, area: Box, needs: Needs, align: float | None) -> Iterator[Frame]:
    """Copy above the subject, below it, or both."""
    ruler = fitter.ruler
    if align is None:
        align = 0.5 * (ruler.ratio < 0.55)
    plans: list[tuple[str, Order, Order, float]] = []
    if align != 0.5:
        plans += [
            ("bottom", (), ("message", "cta", "legal"), 0.18),
            ("top", ("message", "footer"), ("legal",), 0.3),
            ("bottom", (), ("message", "footer", "legal"), 0.05),
            ("split", ("message",), ("footer", "legal"), 0),
        ]
        if ruler.ratio > 0.9 and fitter.has("message") and fitter.has("cta"):
            plans.append(("bottom", (), ("band", "legal"), 0.3))
    elif ruler.ratio >= 0.8:  # too short to stack the logo as well
        plans.append(("bottom", (), ("message", "cta", "legal"), 0.18))
    if align == 0.5 or ruler.ratio < 0.8:
        plans += [
            ("top", ("logo", "message", "cta"), ("legal",), 0.12),
            ("bottom", (), ("message", "cta", "logo", "legal"), 0.1),
            ("split", ("logo", "message"), ("cta", "legal"), 0.04),
        ]
    if fitter.has("legal"):  # for a subject that stands on the canvas's foot
        plans += [
            (name, above + below, (), taste + 0.2)
            for name, above, below, taste in plans
            if name == "top"
        ]
    width, seen = area.width - 2 * ruler.margin_x, set()
    for name, above, below, taste in plans:
        margins = (
            1.8
            * ruler.margin_y
            * sum(any(map(fitter.has, _kinds(order))) for order in (above, below))
        )
        for most, share in ((1, 0.56), (0.74, 0.5), (0.58, 0.75), (0.58, 1)):
            if share == 1 and (above, below) in seen:
                break  # copy takes the whole canvas only when it must
            columns = _fit(
                fitter,
                (above, below),
                width,
                share * area.height - margins,
                most * ruler.headline_most,
            )
            if not columns:
                continue
            zones = [column.height + _margins(column) * ruler.margin_y for column in columns]
            left = area.height - sum(zones)
            if (above, below, round(left / ruler.unit, 2)) in seen:
                continue
            seen |= {(above, below), (above, below, round(left / ruler.unit, 2))}
            for length in _stage_lengths(left, area.width, needs):
                # Small print on its own stays a thin line at the foot.
                pulls = [
                    zone * (_margins(column) > 1.5)
                    for zone, column in zip(zones, columns, strict=True)
                ]
                top, bottom = (
                    zone + (left - length) * pull / (sum(pulls) or 1)
                    for zone, pull in zip(zones, pulls, strict=True)
                )
                stage = area._replace(y=area.y + top, height=area.height - top - bottom)
                places: tuple[Place, ...] = ()
                for column, y, zone, inset in zip(
                    columns, (area.y, stage.bottom), (top, bottom), (5 / 9, 4 / 9), strict=True
                ):
                    space = _margins(column) * ruler.margin_y
                    box = Box(area.x + ruler.margin_x, y + inset * space, width, zone - space)
                    places += _spread(column, box, align, ruler.gap)
                frame = Frame(
                    name, fitter.version, places, stage, align, taste, (left - length) / area.height
                )
                yield from _with_logo(frame, above + below, fitter, area, round(align))


def centred(fitter: Fitter, area: Box, _needs: Needs, align: float | None) -> Iterator[Frame]:
    """Copy in the middle of the photo, for one with no subject to keep clear of."""
    ruler = fitter.ruler
    inset = max(ruler.margin_x, (area.width - 1.1 * ruler.unit) / 2)
    box = Box(
        area.x + inset,
        area.y + ruler.margin_y,
        area.width - 2 * inset,
        area.height - 2 * ruler.margin_y,
    )
    align = 0.5 if align is None else align
    order = ("logo", "message", "cta", "legal")
    for column in _fit(fitter, (order,), box.width, box.height, ruler.headline_most) or ():
        yield Frame(
            "center", fitter.version, _spread(column, box, align, ruler.gap), area, align, 0.2
        )


def _margins(column: Column) -> float:
    """The space above and below a column of a stack, in margins."""
    kinds = {row[0].kind for row in column.rows}
    return 1.1 if kinds == {"legal"} else 1.8 * bool(kinds)


def _kinds(order: Order) -> list[str]:
    return [kind for entry in order for kind in _PAIRS.get(entry, (entry,))]


def _stage_lengths(left: float, width: float, needs: Needs) -> list[float]:
    """All that the copy leaves; less, if the subject would swim in it; or what the photo can fill."""
    lengths = [left]
    for length in (max(1.5 * width / (needs.snug or 0.01), 0.6 * left), width / needs.narrowest):
        if length < 0.97 * left and all(abs(length - other) > 0.03 * left for other in lengths):
            lengths.append(length)
    return lengths


def _fit(
    fitter: Fitter, orders: tuple[Order, ...], width: float, height: float, most: float
) -> list[Column] | None:
    """The columns' blocks, with the message given whatever height the others leave."""
    gap, tallest = fitter.ruler.gap, 0.4 * fitter.ruler.safe.height
    columns, spot = [], None
    for order in orders:
        column, above = Column([], [], []), 0.0
        for kind in order:
            kinds = list(filter(fitter.has, _kinds((kind,))))
            if not kinds:
                continue
            if kinds[0] == "message":  # it joins its row below
                spot, kinds = (column, len(column.rows)), kinds[1:]
            row = tuple(filter(None, (fitter.alone(k, width, tallest) for k in kinds)))
            if len(row) < len(kinds) or (row and _row_width(row, gap) > width + 1e-6):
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


def _row_width(row: Row, gap: float) -> float:
    return row[0].width if len(row) == 1 else row[0].width + max(gap, row[1].clear) + row[1].width


def _spread(column: Column, box: Box, align: float, gap: float) -> tuple[Place, ...]:
    """A logo or small print at either end keeps to that end; the rest stays together between them."""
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


def _with_logo(
    frame: Frame, order: Order, fitter: Fitter, area: Box, side: float
) -> Iterator[Frame]:
    """The frame, with a logo that is in none of its columns put at the top of the stage."""
    ruler = fitter.ruler
    if not fitter.has("logo") or "logo" in order or "footer" in order:
        yield frame
        return
    stage = frame.stage
    if logo := fitter.alone(
        "logo", stage.width - 2 * ruler.margin_x, stage.height - 2 * ruler.margin_y
    ):
        inset_x, inset_y = max(ruler.margin_x, logo.clear), max(ruler.margin_y, logo.clear)
        x = stage.x + inset_x + side * (stage.width - 2 * inset_x - logo.width)
        if (
            logo.width + 2 * inset_x <= stage.width + 1e-6
            and logo.height + 2 * inset_y <= stage.height
        ):
            yield frame._replace(places=(*frame.places, Place(logo, x, area.y + inset_y)))
