"""Every frame worth trying on one canvas, each with the part of its cost that needs no photo."""

import math
from collections.abc import Callable, Iterator

from everysize.errors import unknown
from everysize.layout import columns, pins, rows
from everysize.layout.blocks import Fitter
from everysize.layout.brief import Brief, Version
from everysize.layout.frame import ALIGNMENT, Frame, Needs
from everysize.layout.product import with_product
from everysize.layout.ruler import Ruler
from everysize.model.geometry import Box

Family = Callable[[Fitter, Box, Needs, float | None], Iterator[Frame]]
ARRANGEMENTS: dict[str, Family] = {
    "left": columns.beside,
    "right": columns.beside,
    "top": columns.stacked,
    "bottom": columns.stacked,
    "split": columns.stacked,
    "center": columns.centred,
    "row-left": rows.in_a_row,
    "row-right": rows.in_a_row,
}
TERMS = ("type size", "typesetting", "less copy", "arrangement", "master")
Costed = tuple[Frame, tuple[float, ...]]
_ROOM_FOR_PHOTO = 0.5  # less copy is tried unless it costs this much more than the best so far


def costed_frames(
    brief: Brief, ruler: Ruler, needs: Needs, versions: list[Version]
) -> list[Costed]:
    """From the full ad down, until leaving more out cannot pay. Hyphens are a last resort."""
    found: list[Costed] = []
    best = math.inf
    for tight in (False, True):
        for version in versions:
            if version.cost > best + _ROOM_FOR_PHOTO:
                break
            fitter = Fitter(version, ruler, tight)
            for frame in _frames(brief, fitter, needs):
                costs = _costs(frame, fitter)
                crowding = 4 * max(
                    _fair_share(ruler, needs) - frame.stage.area / ruler.safe.area, 0
                )
                best = min(best, sum(costs) + crowding)
                found.append((frame, costs))
        if best < 5:
            break
    return found


def _fair_share(ruler: Ruler, needs: Needs) -> float:
    return min(0.5, needs.snug / ruler.ratio) if ruler.ratio > 2.5 else 0.55 * bool(needs.snug)


def _families(ruler: Ruler, needs: Needs, stated: str | None) -> list[Family]:
    if stated:
        if stated not in ARRANGEMENTS:
            raise unknown("arrangement", stated, ARRANGEMENTS)
        return [ARRANGEMENTS[stated]]
    suited = {
        columns.stacked: ruler.ratio < 1.55,
        columns.beside: 0.9 < ruler.ratio < 5.3 and ruler.canvas.width > 0.9 * ruler.canvas.height,
        rows.in_a_row: ruler.ratio > 2.9 or (ruler.ratio > 1.5 and ruler.safe.height < 100),
        columns.centred: not needs.snug and ruler.ratio < 2.9,
    }
    return [family for family, suits in suited.items() if suits]


def _frames(brief: Brief, fitter: Fitter, needs: Needs) -> Iterator[Frame]:
    ruler, version, stated = fitter.ruler, fitter.version, brief.design.arrangement
    if not version.pieces:
        yield Frame("none", version, (), ruler.safe, 0)
        return
    align = _alignment(version)
    usual = 0.5 if ruler.is_narrow else float(brief.leftward)
    if not (pinning := pins.pin(fitter, usual if align is None else align)):
        return
    pinned, flowing = pinning
    if align is not None and brief.leftward:
        align = 1 - align  # it is mirrored back below
    only_logo = all(place.block.kind == "logo" for place in pinned)
    areas = (
        [ruler.safe, *pins.free_areas(ruler.safe, pinned, min(ruler.margin_x, ruler.margin_y))]
        if pinned
        else [ruler.safe]
    )
    for area in areas:
        for family in _families(ruler, needs, stated):
            for frame in family(flowing, area, needs, align):
                if brief.leftward:
                    frame = frame.mirrored(area)
                if stated not in (None, frame.name) or pins.collides(
                    frame.places, pinned, 0.5 * ruler.gap
                ):
                    continue
                if pinned:
                    # A pinned logo takes room from the copy, but may sit on the subject's stage.
                    stage = reaching(frame.stage, area, ruler.safe) if only_logo else frame.stage
                    frame = frame._replace(
                        version=version, places=frame.places + pinned, stage=stage
                    )
                if staged := with_product(frame, ruler):
                    yield staged


def reaching(box: Box, inner: Box, outer: Box) -> Box:
    """`box`, carried out to `outer` on each side where it touches `inner`."""
    edges = zip(box.edges, inner.edges, outer.edges, strict=True)
    return Box.between(*(far if abs(own - near) < 0.01 else own for own, near, far in edges))


def _alignment(version: Version) -> float | None:
    """As stated; or centred, if the master's headline is."""
    headline = version.piece("headline")
    if headline and headline.element.align:
        return ALIGNMENT[headline.element.align]
    at = headline and (headline.element.fixed_at or headline.element.at)
    return 0.5 if at and abs(at[0] - 0.5) < 0.04 else None


def _costs(frame: Frame, fitter: Fitter) -> tuple[float, ...]:
    size = typesetting = master = 0.0
    safe = fitter.ruler.safe
    for block, x, y in frame.places:
        typesetting += block.cost
        if block.headline:
            size = fitter.size_cost(block.headline)
        for item, top in block.items:
            if at := item.piece.element.at:
                # Only the directions in which this canvas has room to differ count.
                across = abs((x + block.width / 2 - safe.x) / safe.width - at[0]) * min(
                    fitter.ruler.ratio, 1
                )
                down = abs((y + top + item.height / 2 - safe.y) / safe.height - at[1]) / max(
                    fitter.ruler.ratio, 1
                )
                master += (14 if item.piece.role == "headline" else 1) * math.hypot(across, down)
    # Copy may not enter the band under a story's controls, so copy next to it leaves it blank.
    canvas = fitter.ruler.canvas
    blank = (canvas.bottom - safe.bottom) / canvas.height * (frame.stage.bottom < safe.bottom - 1)
    return size, typesetting, frame.version.cost, frame.taste + 4 * blank, master
