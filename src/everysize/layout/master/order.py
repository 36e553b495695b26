"""The order in which a master is read, and how its items lay to one another."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from everysize.layout.master.items import Item
from everysize.model.geometry import Box
from everysize.model.master_lettering import Align

_GRAZE = 0.12  # of a box, at each side: boxes that overlap by less still count as apart
_ROWS_FIRST = 1.3  # a gap between rows counts for this much more than one between columns
_ALIGNED = 0.02  # of a width
_FOOT = 0.18  # of the height: what lies wholly in it is read last
_TIGHT = 1.6  # in sizes of the smaller item: copy that is nearer reads as one message
_JUSTIFIED = 0.04  # of their width
_LOCKED_GAP, _GAP_BY_A_LOGO, _JUSTIFIED_GAP = 0.55, 0.7, 1.2  # in sizes of the smaller item


class _Node(NamedTuple):
    box: Box
    items: list[Item]


def reading_order(items: Sequence[Item], canvas: Box, is_leftward: bool) -> list[Item]:
    """Items on one band, card or photo stay together, unless it lies behind everything."""
    zones: dict[str | None, list[Item]] = {}
    nodes, foot = [], []
    riders = [item for item in items if item.role != "subject" or not _has_scenery(item, items)]
    own_zones = {item.zone_id for item in riders if _has_own_zone(item, canvas)}
    for item in items:
        if item.zone_id in own_zones:
            zones.setdefault(item.zone_id, []).append(item)
        elif not own_zones and _is_at_the_foot(item, canvas) and not _reads_on(item, items):
            foot.append(_Node(item.box, [item]))
        else:
            nodes.append(_Node(item.box, [item]))
    for members in zones.values():
        inside = _ordered([_Node(item.box, [item]) for item in members], is_leftward)
        nodes.append(_Node(Box.around(item.box for item in members), inside))
    return _with_small_print_last(_ordered(nodes, is_leftward) + _ordered(foot, is_leftward))


def _by_ground(items: list[Item]) -> Iterator[list[Item]]:
    """In runs. A photo and its scenery are one ground, but a light side and a dark one are two."""
    for _, group in groupby(items, lambda item: item.zone_id):
        run = [*group]
        zones = {item.zone.id: item.zone for item in run if item.zone}
        if sum(zone.is_scenery for zone in zones.values()) > 1:
            yield from ([item for item in run if item.zone is zone] for zone in zones.values())
        else:
            yield run


def _with_small_print_last(items: list[Item]) -> list[Item]:
    """After all else on its ground, but for a picture that closes the ad."""
    ordered: list[Item] = []
    for run in _by_ground(items):
        rest = [item for item in run if item.role != "legal"]
        end = max((n + 1 for n, item in enumerate(rest) if not item.is_picture), default=len(rest))
        ordered += [*rest[:end], *(item for item in run if item.role == "legal"), *rest[end:]]
    return ordered


def _has_scenery(subject: Item, items: Sequence[Item]) -> bool:
    return any(item.zone_id == subject.id and item.zone is not subject.zone for item in items)


def _has_own_zone(item: Item, canvas: Box) -> bool:
    return item.zone is not None and item.zone.body.area < 0.9 * canvas.area


def _is_at_the_foot(item: Item, canvas: Box) -> bool:
    is_small = item.role in ("logo", "legal", "text") and item.box.height < _FOOT * canvas.height
    return is_small and item.box.y > (1 - _FOOT) * canvas.height


def _reads_on(item: Item, items: Sequence[Item]) -> bool:
    """From larger copy just above it."""
    larger = (_relation(item, other) for other in items if other.copy and other.size > item.size)
    return item.role == "text" and any(r.kind == "stacked" and r.gap < item.size for r in larger)


def _ordered(nodes: list[_Node], is_leftward: bool) -> list[Item]:
    """Cut at the widest gap, again and again."""
    if len(nodes) < 2:
        return [item for node in nodes for item in node.items]
    cuts = []
    for axis, weight in ((0, 1), (1, _ROWS_FIRST)):
        in_turn = sorted(nodes, key=lambda node: node.box.centre[axis])
        for count in range(1, len(nodes)):
            before, after = in_turn[:count], in_turn[count:]
            end = max(n.box[axis] + (1 - _GRAZE) * n.box[axis + 2] for n in before)
            start = min(n.box[axis] + _GRAZE * n.box[axis + 2] for n in after)
            if axis == 0 and is_leftward:
                before, after = after, before
            gap = start - end
            cuts.append((gap * weight if gap > 0 else gap, before, after))
    _, before, after = max(cuts, key=lambda cut: cut[0])
    return _ordered(before, is_leftward) + _ordered(after, is_leftward)


def alignment(box: Box, stacked: list[Box], bounds: Box, is_leftward: bool) -> Align:
    """What one line shares with the boxes above and below it, or else with its `bounds`."""
    for other in sorted(stacked, key=lambda other: abs(other.centre[1] - box.centre[1])):
        offsets: dict[Align, float] = {
            "center": abs(other.centre[0] - box.centre[0]),
            "left": abs(other.x - box.x),
            "right": abs(other.right - box.right),
        }
        nearest, second, _ = sorted(offsets, key=lambda align: offsets[align])
        slack = _ALIGNED * max(box.width, other.width)
        if offsets[nearest] < slack < offsets[second] - offsets[nearest]:
            return nearest
    if abs(box.centre[0] - bounds.centre[0]) < 2 * _ALIGNED * bounds.width:
        return "center"
    if is_leftward:
        return "right"
    return "left" if box.centre[0] < bounds.centre[0] else "center"


class Relation(NamedTuple):
    kind: Literal["stacked", "beside", "apart"]
    gap: float  # in the master's pixels
    is_tight: bool
    is_lockup: bool = False  # they read as one thing, as a name and its descriptor do


class Relations:
    def __init__(self, items: Sequence[Item]) -> None:
        self._known = {(one, other): _relation(one, other) for one in items for other in items}

    def __call__(self, one: Item, other: Item) -> Relation:
        return self._known[one, other]


def _relation(one: Item, other: Item) -> Relation:
    a, b = one.box, other.box
    across = max(a.x, b.x) - min(a.right, b.right)
    down = max(a.y, b.y) - min(a.bottom, b.bottom)
    gap = max(across, down, 0)
    sizes = [item.size if item.copy else item.box.height / 2 for item in (one, other)]
    is_tight = gap < _TIGHT * min(sizes) + 0.3 * max(sizes) and not (
        one.is_picture or other.is_picture
    )
    if across > 0 and down > 0:
        return Relation("apart", gap, False)
    if down <= across:
        return Relation("beside", gap, is_tight)
    return Relation("stacked", gap, is_tight, is_tight and _are_locked_up(one, other, gap))


def _are_locked_up(one: Item, other: Item, gap: float) -> bool:
    """Two short things, close above one another, that were set to one width or to touch."""
    if (
        one.zone is not other.zone
        or one is other
        or max(one.ways[0].lines, other.ways[0].lines) > 1
    ):
        return False
    smaller = min(item.size if item.copy else item.box.height for item in (one, other))
    if math.isclose(one.box.width, other.box.width, rel_tol=_JUSTIFIED):
        return gap < _JUSTIFIED_GAP * smaller
    most = _GAP_BY_A_LOGO if "logo" in (one.role, other.role) else _LOCKED_GAP
    return gap < most * smaller and not (one.has_plate or other.has_plate)
