"""Elements whose place is stated, and the room that they leave for the rest."""

import math

from everysize.layout.blocks import Block, Fitter
from everysize.layout.brief import Piece
from everysize.layout.frame import Place
from everysize.model.geometry import Box

_WITH_HEADLINE = ("badge", "headline", "subhead", "text", "image", "price")


def pin(fitter: Fitter, align: float) -> tuple[tuple[Place, ...], Fitter] | None:
    """The stated places and a fitter for what still flows; None if one does not fit."""
    ruler = fitter.ruler
    inner = Box.between(
        ruler.safe.x + ruler.margin_x,
        ruler.safe.y + ruler.margin_y,
        ruler.safe.right - ruler.margin_x,
        ruler.safe.bottom - ruler.margin_y,
    )
    places: list[Place] = []
    taken: list[Piece] = []
    for piece in sorted(fitter.version.pieces, key=lambda piece: piece.role == "headline"):
        element = piece.element
        if element.fixed_at:
            x, y = (
                element.fixed_at[0] * ruler.canvas.width,
                element.fixed_at[1] * ruler.canvas.height,
            )
        elif element.corner:
            x = inner.x if element.corner.endswith("left") else inner.right
            y = inner.y if element.corner.startswith("top") else inner.bottom
            y = inner.centre[1] if ruler.ratio >= 4.5 else y  # a strip has ends, not corners
        else:
            continue
        groups = [[piece]]
        if (
            piece.role == "headline"
        ):  # what reads on from it moves with it, and the button if it can
            followers = [(*_WITH_HEADLINE, "cta")] * (ruler.ratio < 2.6) + [_WITH_HEADLINE]
            groups = [
                [
                    p
                    for p in fitter.version.pieces
                    if p is piece or (p in fitter.flowing and p.role in roles)
                ]
                for roles in followers
            ]
        tries = [
            (_placed(fitter, group, piece, (x, y), align, inner, places), group) for group in groups
        ]
        # The button does not come at the price of pushing the headline from its place.
        place, group = min(
            tries, key=lambda t: _miss(t[0], piece, y) // (0.02 * ruler.unit) if t[0] else math.inf
        )
        if place is None:
            return None
        places.append(place)
        taken += group
    return tuple(places), fitter.without(taken) if taken else fitter


def _miss(place: Place, anchor: Piece, y: float) -> float:
    return next(
        abs(place.y + top + item.height / 2 - y)
        for item, top in place.block.items
        if item.piece is anchor
    )


def _placed(
    fitter: Fitter,
    group: list[Piece],
    anchor: Piece,
    at: tuple[float, float],
    align: float,
    inner: Box,
    others: list[Place],
) -> Place | None:
    """As large as it can be with its centre at `at`; failing that, nudged in from the edge."""
    centred = 2 * min(at[0] - inner.x, inner.right - at[0])
    limit = min(inner.width, max(0.55 * inner.width, 1.05 * fitter.ruler.unit))
    stated = min(anchor.element.fixed_width or 0, inner.width)
    for width in (stated, min(centred, limit), 0.5 * limit, limit, inner.width):
        block: Block | None = None
        if width > 0 and anchor.role == "headline":
            tallest = inner.height * (
                0.65 if fitter.ruler.ratio < 2.6 and not anchor.element.fixed_size else 1
            )
            block = fitter.message(width, tallest, fitter.ruler.headline_ideal, group)
        elif width > 0:
            block = fitter.single(anchor, width, inner.height * (0.7 if anchor.artworks else 1))
        if (
            block is None
            or block.height > inner.height
            or (block.cost > 0.5 and stated != width < limit)
        ):
            continue
        item, top = next(entry for entry in block.items if entry[0].piece is anchor)
        room = inner.grown(min(fitter.ruler.margin_x, fitter.ruler.margin_y) - block.clear).within(
            inner
        )
        room = room if room.width >= block.width and room.height >= block.height else inner
        x = at[0] - item.width / 2 - align * (block.width - item.width)
        x = min(max(x, room.x), room.right - block.width)
        y = min(max(at[1] - top - item.height / 2, room.y), room.bottom - block.height)
        place = Place(block, x, y)
        if not collides((place,), tuple(others), 2):
            return place
    return None


def collides(places: tuple[Place, ...], pinned: tuple[Place, ...], gap: float) -> bool:
    return any(
        a.box.grown(max(gap, a.block.clear, b.block.clear) - 1e-6).overlaps(b.box)
        for a in pinned
        for b in places
    )


def free_areas(safe: Box, pinned: tuple[Place, ...], margin: float) -> list[Box]:
    """The largest rectangles that no pinned element reaches into."""
    areas = [safe]
    for place in pinned:
        box = place.box.grown(
            max(
                place.block.clear - margin,
                0.2 * margin if place.block.kind == "logo" else 0.7 * margin,
            )
        )
        split = []
        for area in areas:
            left, top, right, bottom = area.edges
            sides = [
                (left, top, box.x, bottom),
                (box.right, top, right, bottom),
                (left, top, right, box.y),
                (left, box.bottom, right, bottom),
            ]
            split += [Box.between(*side) for side in sides] if area.overlaps(box) else [area]
        areas = sorted(
            (a for a in split if min(a.width, a.height) > 3 * margin), key=lambda a: -a.area
        )[:3]
    return areas
