"""The plan for a shape near the master's. Items keep their places, and only the gaps change.

At the master's own size this is the master, and it moves smoothly from there.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from everysize.layout.master.items import Item, Way
from everysize.layout.master.plan import Placed, Plan, Region
from everysize.layout.master.prepared import PreparedMaster
from everysize.layout.master.sizes import Sizes
from everysize.layout.measure.canvas import Canvas
from everysize.model.geometry import Box
from everysize.model.master import EDGES, touched_edges
from everysize.model.master_lettering import Align

_LEAST_GAP, _FIRM_GAP = 0.45, 0.05  # of what it was; in units of the master, which never shrinks
_GROWTH_POWER = 1.25  # wide gaps take more than their share of new room, so that groups hold
_GROWTH_OF_FLUSH_MARGIN = 0.5  # of the usual
_FURTHEST = 1.0  # the log of how much the shape may change
# What keeping the designer's own arrangement is worth in its own shape. It is less when it is much
# smaller than it was drawn, or has lost items; and it falls to nothing, by this power, with shape.
_WORTH_BY_ZOOM, _WORTH_WITH_GAPS = ((0.25, 0.8), (1.0, 7.0)), 0.8
_WORTH_POWER = 1.8
_ENLARGED_TO_READ = 1.25  # how much small copy may grow to stay legible, if it has the room
_BREATHING = 0.5  # of the gap to a neighbour, which longer words may take
_SLIVER = 1e-6


class _Axis(NamedTuple):
    """Places on the master, and where each goes."""

    old: list[float]
    new: list[float]

    def __call__(self, place: float) -> float:
        return float(np.interp(place, self.old, self.new))


def stretched(
    master: PreparedMaster,
    shown: Sequence[Item],
    canvas: Canvas,
    sizes: Sizes,
    within: Box | None = None,
) -> Plan | None:
    """None if the shape is too far from the master's, or an item has no place on it.

    `within` is the part of the canvas that the items take, if they are not to fill it.
    """
    area, old = within or canvas.safe, master.canvas
    if canvas.box == old:
        area = old  # the designer has seen to this size
    shapes = (
        box.width / box.height * old.height / old.width for box in (area, within or canvas.box)
    )
    change = max(abs(math.log(shape)) for shape in shapes)
    must_mirror = master.is_mirrored and master.main_alignment != "center"
    if change > _FURTHEST or must_mirror or any(item.part.is_added for item in shown):
        return None
    # Hidden items keep their room, so that hiding one moves no other.
    boxes = [_firm_box(item, master) for item in master.items]
    rims = [_rims(master, axis) for axis in (0, 1)]
    places = [_places(_spans(boxes, rims[axis], axis), old[axis + 2]) for axis in (0, 1)]
    shortest = [each[-1] - _give(np.diff(each)[::2], master.unit).sum() for each in places]
    zoom = min(math.sqrt(area.area / old.area), area.width / shortest[0], area.height / shortest[1])
    for axis in (0, 1):
        if area[axis + 2] > zoom * old[axis + 2]:
            inset = [_firm_box(i, master) for i in master.items if not _holds_on(i, axis, master)]
            places[axis] = _places(_spans(inset, rims[axis], axis), old[axis + 2])
    across = _axis(places[0], area.x, area.width, float(zoom), master.unit, master.main_alignment)
    down = _axis(places[1], area.y, area.height, float(zoom), master.unit, None)

    def mapped(box: Box) -> Box:
        return Box.between(across(box.x), down(box.y), across(box.right), down(box.bottom))

    def reaching(box: Box) -> Box:
        """As `mapped`, but what reached the master's edges reaches the canvas's."""
        edges, new = touched_edges(box, old), mapped(box)
        if area == old:
            return box
        return Box.between(
            0 if "left" in edges else new.x,
            0 if "top" in edges else new.y,
            canvas.box.right if "right" in edges else new.right,
            canvas.box.bottom if "bottom" in edges else new.bottom,
        )

    at_edges = [] if within else [item for item in shown if item.bleeds or item.is_bare_photo]
    slots = {item: reaching(item.box) if item in at_edges else mapped(item.box) for item in shown}
    regions = {each.part.id: Region(reaching(each.part.body)) for each in master.backings}
    placed = []
    for item, slot in slots.items():
        others = [box for other, box in slots.items() if other is not item]
        bounds = regions[item.zone.id].box if item.zone else area
        placed.append(_placed(item, slot, zoom, _room(slot, others, bounds), sizes, master))
    plan = Plan("master", placed, regions, zoom)
    worth = float(np.interp(zoom, *_WORTH_BY_ZOOM))
    if len(shown) < sum(not item.part.is_hidden for item in master.items):
        worth = min(worth, _WORTH_WITH_GAPS)
    plan.costs["arrangement"] = -worth * (1 - change / _FURTHEST) ** _WORTH_POWER
    plan.decoration = {
        part.id: _centred(mapped(part.body), part.body.width * zoom, part.body.height * zoom)
        for part in master.decoration
    }
    return plan


def _firm_box(item: Item, master: PreparedMaster) -> Box:
    """A photo with no copy on it gives way like a gap, but for what it must show."""
    if not item.is_bare_photo:
        return item.box
    return master.backing(item.part).must_show or Box(0.25, 0.25, 0.5, 0.5).laid_on(item.box)


def _holds_on(item: Item, axis: int, master: PreparedMaster) -> bool:
    """Whether it keeps its place on an axis by itself, and need not drag the rest to its edge.

    What is in a corner does. So does a photo at an end with all else beside it, and a cut-out if
    that is one group, which new room cannot pull apart.
    """
    edges = touched_edges(item.box, master.canvas) if item.is_bare_photo else item.bleeds
    if item.role != "subject" and len(edges) == 2 and len(edges & {"left", "right"}) == 1:
        return True
    others = [other for other in master.items if other is not item]
    is_alone = all(master.relations(item, o).kind == ("stacked", "beside")[axis] for o in others)
    is_one_group = len(_spans([other.box for other in others], [], axis)) == 1
    return (
        item.is_picture
        and is_alone
        and (is_one_group or item.is_bare_photo)
        and not edges.isdisjoint(EDGES[axis::2])
    )


def _rims(master: PreparedMaster, axis: int) -> list[tuple[float, float]]:
    """The stretches of one axis that lie between a card's body and the end of its artwork."""
    rims = []
    for card in (each.part for each in master.backings if each.part.role == "card"):
        outer, inner = card.box.within(master.canvas).edges, card.body.edges
        rims += [(outer[axis], inner[axis]), (inner[axis + 2], outer[axis + 2])]
    return [(start, end) for start, end in rims if end > start]


def _spans(boxes: list[Box], rims: list[tuple[float, float]], axis: int) -> list[list[float]]:
    """The stretches of one axis that items take."""
    spans: list[list[float]] = []
    for start, end in sorted([*rims, *((box[axis], box[axis] + box[axis + 2]) for box in boxes)]):
        if spans and start <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], end)
        else:
            spans.append([start, end])
    return spans


def _places(spans: list[list[float]], length: float) -> np.ndarray:
    """Where each gap and each span starts, in turn, and where the last gap ends."""
    return np.array([0, *(place for span in spans for place in span), length], float)


def _give(gaps: np.ndarray, unit: float) -> np.ndarray:
    """How much each may shrink."""
    return np.clip(gaps - _FIRM_GAP * unit, 0, (1 - _LEAST_GAP) * gaps)


def _axis(
    places: np.ndarray, start: float, length: float, zoom: float, unit: float, align: Align | None
) -> _Axis:
    lengths = np.diff(places) * zoom
    gaps, spare = lengths[::2], length - places[-1] * zoom  # gaps and spans take turns
    weights = gaps**_GROWTH_POWER if spare > 0 else _give(gaps, unit * zoom)
    if spare > 0 and align in ("left", "right"):
        weights[0 if align == "left" else -1] *= _GROWTH_OF_FLUSH_MARGIN
    elif spare > 0 and align == "center" and gaps[[0, -1]].min() > _SLIVER:
        weights[[0, -1]] = weights[[0, -1]].mean()  # or a small offset would grow into a large one
    if weights.sum() < _SLIVER:  # one item reaches from edge to edge
        weights[[0, -1]] = 1
    gaps += spare * weights / weights.sum()
    return _Axis(places.tolist(), (start + np.concatenate([[0], lengths.cumsum()])).tolist())


def _centred(slot: Box, width: float, height: float) -> Box:
    return Box(slot.centre[0] - width / 2, slot.centre[1] - height / 2, width, height)


def _room(slot: Box, others: list[Box], bounds: Box) -> Box:
    """How far an item may grow: part of the way to its neighbours."""
    left, top, right, bottom = bounds.edges
    for other in others:
        if other.y < slot.bottom and other.bottom > slot.y:
            if other.centre[0] < slot.centre[0]:
                left = max(left, other.right)
            else:
                right = min(right, other.x)
    left = slot.x - _BREATHING * max(slot.x - left, 0)
    right = slot.right + _BREATHING * max(right - slot.right, 0)
    for other in others:
        if other.x < right and other.right > left:
            if other.centre[1] < slot.centre[1]:
                top = max(top, other.bottom)
            else:
                bottom = min(bottom, other.y)
    top = slot.y - _BREATHING / 2 * max(slot.y - top, 0)
    bottom = slot.bottom + _BREATHING / 2 * max(bottom - slot.bottom, 0)
    return Box.between(left, top, right, bottom)


def _placed(
    item: Item, slot: Box, zoom: float, room: Box, sizes: Sizes, master: PreparedMaster
) -> Placed:
    way, target, align = item.ways[0], sizes.targets[item], master.alignments[item]
    if item.role == "subject":
        return Placed(item, way, slot)
    if item.bleeds:
        return Placed(item, way, _bleeding(item, slot, zoom), align)
    if target.is_fixed:
        zoom = target.ideal
    elif item.part.element and item.part.element.min_height:
        zoom = max(zoom, target.least)
    elif item.part.element or zoom < target.least < _ENLARGED_TO_READ * zoom:
        wanted = max(zoom, target.least) if target.least < _ENLARGED_TO_READ * zoom else zoom
        ways = item.ways if item.part.element else item.ways[:1]
        way, zoom = _largest(ways, wanted, _growing_room(slot, room, align))
    box = _centred(slot, way.width * zoom, way.height * zoom)
    if align != "center":
        box = box._replace(x=slot.x if align == "left" else slot.right - box.width)
    return Placed(item, way, box, align)


def _growing_room(slot: Box, room: Box, align: Align) -> tuple[float, float]:
    """The width and height that an item has, if it keeps its alignment and its middle."""
    x, y = slot.centre
    widths = {
        "left": room.right - slot.x,
        "center": 2 * min(x - room.x, room.right - x),
        "right": slot.right - room.x,
    }
    return widths[align], 2 * min(y - room.y, room.bottom - y)


def _largest(ways: Sequence[Way], wanted: float, room: tuple[float, float]) -> tuple[Way, float]:
    def zoom(way: Way) -> float:
        return min(wanted, room[0] / way.width, room[1] / way.height)

    best = min(ways, key=lambda way: way.cost - 3 * math.log(zoom(way)))
    return best, zoom(best)


def _bleeding(item: Item, slot: Box, zoom: float) -> Box:
    """It stays on its edges, and grows if it must reach two opposite ones."""
    way, bleeds = item.ways[0], item.bleeds
    if {"left", "right"} <= bleeds:
        zoom = max(zoom, slot.width / way.width)
    if {"top", "bottom"} <= bleeds:
        zoom = max(zoom, slot.height / way.height)
    x, y, width, height = _centred(slot, way.width * zoom, way.height * zoom)
    if len(bleeds & {"left", "right"}) == 1:
        x = slot.x if "left" in bleeds else slot.right - width
    if len(bleeds & {"top", "bottom"}) == 1:
        y = slot.y if "top" in bleeds else slot.bottom - height
    return Box(x, y, width, height)
