"""Arrangements that stack the copy: beside the subject, above it, below it or around it.

All are built for left-to-right copy. `frames` mirrors them.
"""

from collections.abc import Iterator

from everysize.layout.blocks import Fitter
from everysize.layout.column import Column, Order, bare_column, row_width, spread, with_message
from everysize.layout.frame import Frame, Needs, Place
from everysize.layout.ruler import Ruler
from everysize.model.geometry import Box

# The headline's size as a share of its largest, and the share of the height that a stack may take.
_TYPE_STEPS = ((1, 0.56), (0.74, 0.5), (0.58, 0.75), (0.58, 1))


def beside(fitter: Fitter, area: Box, needs: Needs, align: float | None) -> Iterator[Frame]:
    """A column of copy on one side and the subject on the other."""
    ruler = fitter.ruler
    shares = (0.58, 0.48, 0.38) if ruler.ratio < 2.6 else (0.68, 0.55, 0.42)
    orders: list[tuple[Order, float]] = [(("logo", "message", "cta", "legal"), 0)]
    if fitter.has("logo"):
        orders.append((("message", "cta", "legal"), 0.35))
        if fitter.has("cta") and ruler.ratio > 1.4:
            orders.append((("message", "footer", "legal"), 0.1))
    height, seen = area.height - 2 * ruler.margin_y, set()
    for share in shares:
        room = share * area.width - 1.7 * ruler.margin_x
        for order, taste in orders:
            bare = bare_column(fitter, order, room)
            if not (column := with_message(fitter, bare, room, height, ruler.headline_most)):
                continue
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
                    places = spread(column, box, align or 0, ruler.gap, across=False)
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
    width = area.width - 2 * ruler.margin_x
    for name, above, below, taste in _stackings(fitter, align):
        upper, lower = bare_column(fitter, above, width), bare_column(fitter, below, width)
        if not (upper and lower):
            continue
        margins = (_margins(upper) + _margins(lower)) * ruler.margin_y
        seen: set[float] = set()
        for most, share in _TYPE_STEPS:
            if share == 1 and seen:
                break  # copy takes the whole canvas only when it must
            height, most = share * area.height - margins, most * ruler.headline_most
            top = with_message(fitter, upper, width, height - lower.height, most)
            bottom = with_message(fitter, lower, width, height - upper.height, most)
            if not (top and bottom):
                continue
            left = area.height - margins - top.height - bottom.height
            if round(left / ruler.unit, 2) not in seen:
                seen.add(round(left / ruler.unit, 2))
                for length in _stage_lengths(left, area.width, needs):
                    places, stage = _around_stage(top, bottom, left - length, area, align, ruler)
                    frame = Frame(
                        name,
                        fitter.version,
                        places,
                        stage,
                        align,
                        taste,
                        (left - length) / area.height,
                    )
                    yield from _with_logo(frame, above + below, fitter, area, round(align))


def _stackings(fitter: Fitter, align: float) -> list[tuple[str, Order, Order, float]]:
    """Each one's name, what goes above the stage and below it, and its cost."""
    ruler = fitter.ruler
    plans: list[tuple[str, Order, Order, float]] = []
    if align != 0.5:
        plans += [
            ("bottom", (), ("message", "cta", "legal"), 0.3),
            ("top", ("message", "footer"), ("legal",), 0.3),
            ("bottom", (), ("message", "footer", "legal"), 0.05),
            ("split", ("message",), ("footer", "legal"), 0),
        ]
        if ruler.ratio > 0.9 and fitter.has("message") and fitter.has("cta"):
            plans.append(("bottom", (), ("band", "legal"), 0.45))
    elif ruler.ratio >= 0.8:  # too short to stack the logo as well
        plans.append(("bottom", (), ("message", "cta", "legal"), 0.3))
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
    return plans


def _around_stage(
    top: Column, bottom: Column, slack: float, area: Box, align: float, ruler: Ruler
) -> tuple[tuple[Place, ...], Box]:
    """The columns share the slack by their heights, but small print alone stays a thin line."""
    above, below = _margins(top) * ruler.margin_y, _margins(bottom) * ruler.margin_y
    pull = bottom.height * (_margins(bottom) > 1.5)
    lower = slack * pull / ((top.height + pull) or 1)
    upper = (slack - lower) * bool(top.rows)
    x, width = area.x + ruler.margin_x, area.width - 2 * ruler.margin_x
    first = Box(x, area.y + 5 / 9 * above, width, top.height + upper)
    second = Box(
        x, area.bottom - 5 / 9 * below - bottom.height - lower, width, bottom.height + lower
    )
    stage = Box.between(area.x, first.bottom + 4 / 9 * above, area.right, second.y - 4 / 9 * below)
    return spread(top, first, align, ruler.gap, at_foot=False) + spread(
        bottom, second, align, ruler.gap
    ), stage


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
    bare = bare_column(fitter, order, box.width)
    if column := with_message(fitter, bare, box.width, box.height, ruler.headline_most):
        yield Frame(
            "center", fitter.version, spread(column, box, align, ruler.gap), area, align, 0.2
        )


def _margins(column: Column) -> float:
    """The space above and below a column of a stack, in margins."""
    if column.message_row is None and len(column.rows) == 1 and column.rows[0][0].kind == "legal":
        return 1.1
    return 1.8 * bool(column.rows)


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
