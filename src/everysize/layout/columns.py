"""Arrangements that stack the copy: beside the subject, above it, below it or around it.

All are built for left-to-right copy. `frames` mirrors them.
"""

from collections.abc import Iterator

from everysize.layout.blocks import Fitter
from everysize.layout.column import Column, Order, fit_columns, kinds_in, row_width, spread
from everysize.layout.frame import Frame, Needs, Place
from everysize.model.geometry import Box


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
            if not (fitted := fit_columns(fitter, (order,), room, height, ruler.headline_most)):
                continue
            (column,) = fitted
            width = max((row_width(row, ruler.gap) for row in column.rows), default=0)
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
                    places = spread(column, box, align or 0, ruler.gap)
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
        align = 0.5 * ruler.is_narrow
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
            * sum(any(map(fitter.has, kinds_in(order))) for order in (above, below))
        )
        for most, share in ((1, 0.56), (0.74, 0.5), (0.58, 0.75), (0.58, 1)):
            if share == 1 and (above, below) in seen:
                break  # copy takes the whole canvas only when it must
            columns = fit_columns(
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
                    places += spread(column, box, align, ruler.gap)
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
    for column in fit_columns(fitter, (order,), box.width, box.height, ruler.headline_most) or ():
        yield Frame(
            "center", fitter.version, spread(column, box, align, ruler.gap), area, align, 0.2
        )


def _margins(column: Column) -> float:
    """The space above and below a column of a stack, in margins."""
    kinds = {row[0].kind for row in column.rows}
    return 1.1 if kinds == {"legal"} else 1.8 * bool(kinds)


def _stage_lengths(left: float, width: float, needs: Needs) -> list[float]:
    """All that the copy leaves; less, if the subject would swim in it; or what the photo fills."""
    lengths = [left]
    for length in (max(1.5 * width / (needs.snug or 0.01), 0.6 * left), width / needs.narrowest):
        if length < 0.97 * left and all(abs(length - other) > 0.03 * left for other in lengths):
            lengths.append(length)
    return lengths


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
