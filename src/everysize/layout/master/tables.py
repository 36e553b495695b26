"""For each length that a lane may have, the best size and shape of one item in it.

Arrays are (LEVELS, STEPS): for each level of size, and each length in steps of the canvas's.
"""

import math
from typing import NamedTuple

import numpy as np

from everysize.layout.master.axes import Axes
from everysize.layout.master.items import Item, Way, whole_way
from everysize.layout.master.sizes import Target
from everysize.model.geometry import Box
from everysize.model.master import EDGES, Edge

STEPS = 96
LEVELS = np.geomspace(0.42, 1.42, 15)[:, None]  # times each item's ideal size
# A cut edge in the middle of the canvas. That of a shape with words on it may pass for its own.
_COST_OF_A_BARE_CUT, _COST_OF_A_DRAWN_CUT = {"product": 4, "lockup": 0.3, "headline": 0.3}, 2
_COST_OF_A_CUT_PLATE = 3
_COST_OF_NOT_BLEEDING = 0.45
_COST_OF_BREADTH = 1.0  # which steers an item that shares its lane towards leaving room
_PICTURE_MARGIN = 0.5  # of the usual
_LEAST_PICTURE_MARGIN = 6  # px
_PHOTO_SHARE, _SUBJECT_SHARE = (0.3, 0.55), (0.15, 0.5)  # of the length
_PARTED_SHARE = 0.5  # likewise
_LONGEST_PHOTO, _SHORTEST_PHOTO = 2.5, 0.3  # in breadths
MOST_ENLARGED = 1.6  # times the master's own scale, for a photo that is to fill a lane
_UNDER_CONTROLS = 0.2
_PHOTO_FILLS = 0.6  # of its lane, so that it is worth what other items' boxes are
_COST_OF_CROPPING_SUBJECT = 2


class Table(NamedTuple):
    ways: tuple[Way, ...]
    way: np.ndarray  # an index into `ways`
    zoom: np.ndarray
    along: np.ndarray
    across: np.ndarray
    cost: np.ndarray

    @property
    def lines(self) -> np.ndarray:
        return np.array([way.lines for way in self.ways])[self.way]


def item_table(item: Item, touches: frozenset[Edge], is_shared: bool, axes: Axes) -> Table:
    """`touches` are the canvas's edges that it is to bleed off."""
    limits = (np.arange(STEPS) + 1) * axes.length / STEPS
    if item.role == "subject":
        return (
            _shared_subject_table(item, limits, axes)
            if is_shared
            else _subject_table(item, limits, axes)
        )
    ways = (_bleeding_way(item, touches),) if item.copy is None else item.ways
    target, breadth = axes.sizes.targets[item], _breadth(item, touches, axes)
    shapes = np.array([axes.turned(Box(0, 0, way.width, way.height))[2:] for way in ways])
    along, across = shapes.T[..., None, None]  # each (ways, 1, 1)

    wished = np.clip(target.ideal * LEVELS, target.least, target.most)
    if target.is_fixed:
        wished = np.full_like(LEVELS, target.ideal)
    wished = np.minimum(wished, breadth / across)
    most = limits / along
    wished_cost, most_cost = target.cost(wished), target.cost(most)
    if touches >= set(axes.sides):  # it can only be as broad as the canvas
        wished = np.broadcast_to(breadth / across, wished.shape)
        wished_cost = target.cost(np.minimum(wished, target.ideal)) + 0.3 * target.cost(wished)
        most_cost = np.full_like(most, np.inf)
    zoom = np.minimum(wished, most)
    cost = np.where(wished <= most, wished_cost, most_cost)
    cost += axes.sizes.way_costs(item)[:, None, None] if item.copy else ways[0].cost
    if item.copy and item.cut - touches:
        cost += _COST_OF_A_CUT_PLATE
    steering = _COST_OF_BREADTH * across * zoom / breadth if is_shared else 0
    way = (cost + steering).argmin(0)
    zoom, cost = (np.take_along_axis(values, way[None], 0)[0] for values in (zoom, cost))
    return Table(ways, way, zoom, shapes[way, 0] * zoom, shapes[way, 1] * zoom, cost)


def _breadth(item: Item, touches: frozenset[Edge], axes: Axes) -> float:
    margin = axes.side_margin(item.zone)
    if touches >= set(axes.sides):
        return axes.whole.height
    if item.is_picture and not item.zone and not (axes.foot and item.is_offer):
        margin = max(_PICTURE_MARGIN * margin, min(margin, _LEAST_PICTURE_MARGIN))
    return max(axes.breadth - margin * len(set(axes.sides) - touches), 1)


def _bleeding_way(item: Item, touches: frozenset[Edge]) -> Way:
    """Where it no longer bleeds, what lay beyond the master's edge shows and needs room."""
    if "bottom" in touches and item.cropped:
        return item.cropped
    bared = item.runs_off - touches
    if not bared or item.companions:
        return item.ways[0]
    body, box = item.part.body, item.part.box
    edges = [box.edges[n] if edge in bared else body.edges[n] for n, edge in enumerate(EDGES)]
    cost = _COST_OF_A_BARE_CUT.get(item.role, _COST_OF_A_DRAWN_CUT) * len(bared & item.cut)
    cost += _COST_OF_NOT_BLEEDING * len(bared)
    return whole_way(body, (Box.between(*edges),), cost)._replace(companions=())


def _shared_subject_table(item: Item, limits: np.ndarray, axes: Axes) -> Table:
    """With copy beside it, its lane is the photo's whole length, and that sets the photo's zoom."""
    photo, subject = axes.turned(item.part.box), axes.turned(item.box)
    lengths = limits + 2 * axes.margin_along
    across = np.maximum(lengths / photo.width, axes.whole.height / photo.height) * subject.height
    ideal = _PHOTO_SHARE[1] * axes.length
    cost = Target(ideal, 0.5 * ideal, 1).cost(limits)
    ones = np.ones((len(LEVELS), STEPS))
    return Table(item.ways, ones.astype(int) - 1, ones, ones * limits, ones * across, ones * cost)


def _subject_table(item: Item, limits: np.ndarray, axes: Axes) -> Table:
    """A photo is cropped to any length, so its one choice is that."""
    master, breadth = axes.master, axes.whole.height
    backing = master.backing(item.part)
    photo = axes.turned(item.part.box)
    if item.is_bare_photo:
        share = np.clip(item.box.area / master.canvas.area, *_PHOTO_SHARE)
        if item.id == master.parted_id:  # it is all that shows of a photo that was larger
            share = max(share, _PARTED_SHARE)
        subject = axes.turned(backing.least_shown(axes.sizes.is_strip) or item.box)
        uncut = photo.width * breadth / subject.height  # any longer, and it must be enlarged
        uncut = min(uncut, MOST_ENLARGED * max(axes.sizes.zoom, 1) * photo.width)
        ideal = min(share * axes.length, _LONGEST_PHOTO * breadth, uncut)
        least = max(_SHORTEST_PHOTO * breadth, min(breadth, 0.2 * axes.length))
        # It runs on under the network's controls, which is worth something.
        limits_seen = limits + _UNDER_CONTROLS * (axes.whole.width - axes.length)
        cost = Target(max(ideal, least), least, 1).cost(limits_seen)
        zoom = np.maximum(limits / photo.width, breadth / photo.height)
        shown = np.minimum(limits / zoom / subject.width, 1)
        shown *= np.minimum(breadth / zoom / subject.height, 1)
        must_be_whole = backing.keep or item.id == master.parted_id
        cost += _COST_OF_CROPPING_SUBJECT * (4 if must_be_whole else 1) * (1 - shown)
    else:
        length = axes.length * math.sqrt(item.part.body.area / master.canvas.area)
        zoom = max(length / photo.width, breadth / photo.height)
        least, most = (share * axes.length for share in _SUBJECT_SHARE)
        ideal = min(max(zoom * axes.turned(item.box).width, least), most)
        cost = Target(ideal, 0.5 * ideal, 1).cost(limits)
    ones = np.ones((len(LEVELS), STEPS))
    return Table(
        item.ways,
        ones.astype(int) - 1,
        ones,
        ones * limits,
        ones * breadth * _PHOTO_FILLS,
        ones * cost,
    )
