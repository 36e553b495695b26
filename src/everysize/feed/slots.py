"""A template's frame as places that stay put, each with room for other copy."""

from typing import NamedTuple

from everysize.layout.blocks import Block, Fitter
from everysize.layout.brief import Brief, Piece, Version
from everysize.layout.frame import Frame, Place
from everysize.layout.pins import collides
from everysize.layout.product import with_product
from everysize.layout.ruler import Ruler
from everysize.model.geometry import Box

_MOST_GROWTH = 1.15  # of a short headline over the stand-in's: more, and rows stop looking alike


class _Slot(NamedTuple):
    place: Place
    pieces: dict[str, Piece]
    room: Box


class Slots:
    def __init__(self, frame: Frame, ruler: Ruler) -> None:
        self._frame, self.ruler = frame, ruler
        self._slots = [
            _Slot(
                place,
                {item.piece.element.id: item.piece for item, _ in place.block.items},
                _room(place, frame, ruler),
            )
            for place in frame.places
            if place.block.kind != "product" or place.block.items[0][0].piece.element.fixed_at
        ]
        self._ids = {piece.element.id for piece in frame.version.pieces}

    def refilled(self, brief: Brief) -> Frame | None:
        """The frame with the best version of a row's copy that fits it, if any does."""
        best: tuple[float, Frame] | None = None
        for tight in (False, True):
            for version in brief.versions(self.ruler.placement):
                if best and version.cost >= best[0]:
                    break
                if self._ids.issuperset(piece.element.id for piece in version.pieces):
                    found = self._with(version, Fitter(version, self.ruler, tight))
                    best = found if found and (not best or found[0] < best[0]) else best
            if best:
                return best[1]
        return None

    def _with(self, version: Version, fitter: Fitter) -> tuple[float, Frame] | None:
        kept: list[Place] = []
        changed: list[Place] = []
        cost = version.cost
        for slot in self._slots:
            pieces = [piece for piece in version.pieces if piece.element.id in slot.pieces]
            if _are_same(pieces, list(slot.pieces.values())):
                kept.append(slot.place)
            elif pieces:
                if not (block := _fitted(pieces, slot, fitter)):
                    return None
                place = self._placed(block, slot)
                if collides((place,), tuple(changed), 2):
                    return None
                changed.append(place)
                cost += block.cost + (fitter.size_cost(block.headline) if block.headline else 0)
        frame = self._frame._replace(version=version, places=(*changed, *kept))
        staged = with_product(frame, self.ruler)
        return (cost, staged) if staged else None

    def _placed(self, block: Block, slot: _Slot) -> Place:
        """On the stand-in's own edge or axis, and as near to its middle as the room allows."""
        old, room, align = slot.place.box, slot.room, self._frame.align
        if block.kind != "message":
            left, right = old.x - room.x, room.right - old.right
            align = 0 if left < 1 < right else 1 if right < 1 < left else 0.5
        elif self._frame.name.startswith("row") and any(
            p.role == "headline" for p in slot.pieces.values()
        ):
            old = room  # a strip's spare width goes after its headline, however long that is
        x, y = old.x + align * (old.width - block.width), old.centre[1] - block.height / 2
        return Place(
            block,
            max(min(x, room.right - block.width), room.x),
            max(min(y, room.bottom - block.height), room.y),
        )


def _are_same(pieces: list[Piece], others: list[Piece]) -> bool:
    def content(piece: Piece) -> tuple[object, ...]:
        return piece.element, piece.paragraph and piece.paragraph.text

    return list(map(content, pieces)) == list(map(content, others))


def _fitted(pieces: list[Piece], slot: _Slot, fitter: Fitter) -> Block | None:
    old, (_, _, width, height) = slot.place.block, slot.room
    if not old.headline:
        return fitter.single(pieces[0], width, height)
    most = min(_MOST_GROWTH * old.headline, max(fitter.ruler.headline_most, old.headline))
    return fitter.message(width, height, most, pieces)


def _room(place: Place, frame: Frame, ruler: Ruler) -> Box:
    """The place grown sideways, then up and down, until it meets a margin or a neighbour."""
    safe, margins = ruler.safe, (ruler.margin_x, ruler.margin_y)
    neighbours = [
        other.box.grown(max(ruler.gap, other.block.clear, place.block.clear))
        for other in frame.places
        if other is not place
    ]
    if frame.stage.area and not frame.stage.overlaps(place.box):
        left, top, right, bottom = frame.stage.edges
        across, down = ruler.margin_x, 0.8 * ruler.margin_y
        neighbours.append(Box.between(left - across, top - down, right + across, bottom + down))
    edges = list(place.box.edges)
    for axis in (0, 1):
        cross = 1 - axis
        start, end = safe.edges[axis] + margins[axis], safe.edges[axis + 2] - margins[axis]
        for other in (neighbour.edges for neighbour in neighbours):
            if other[cross] < edges[cross + 2] - 0.01 and edges[cross] < other[cross + 2] - 0.01:
                if other[axis] + other[axis + 2] < edges[axis] + edges[axis + 2]:
                    start = max(start, other[axis + 2])
                else:
                    end = min(end, other[axis])
        if axis == 0 and place.block.kind == "message" and not frame.name.startswith("row"):
            # Copy that is flush with a button or a logo stays so.
            start = edges[0] if frame.align == 0 else start
            end = edges[2] if frame.align == 1 else end
        edges[axis], edges[axis + 2] = min(edges[axis], start), max(edges[axis + 2], end)
    return Box.between(*edges)
