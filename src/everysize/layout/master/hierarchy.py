"""Each lane finds its own sizes. This keeps them in the master's proportions to one another."""

from everysize.layout.master.axes import Axes
from everysize.layout.master.items import Item
from everysize.layout.master.lanes import Lane, Member

_SAME_SIZE = 1.1  # as a ratio
# Smaller copy may catch up on larger by this power of their ratio: from a half to two thirds.
_CATCHING_UP = 0.4
_CATCHING_UP_ON_PINCHED = 0.7  # and by more, if one long word holds the larger copy back
_COMFORTABLE = 1.1  # times the least zoom


def in_proportion(lanes: list[Lane], axes: Axes) -> list[Lane]:
    """Items only shrink, so they still fit."""
    members = [member for lane in lanes for member in lane.members]
    zooms = {member.item: member.zoom for member in members if member.item.role != "subject"}
    for item in sorted(zooms, key=lambda item: -item.size):
        target = axes.sizes.targets[item]
        if not target.is_fixed:
            most = min(_most_beside(item, other, axes) * zoom for other, zoom in zooms.items())
            zooms[item] = min(zooms[item], max(most, _COMFORTABLE * target.least))
    return [
        lane._replace(members=tuple(_at(zooms.get(m.item, m.zoom), m) for m in lane.members))
        for lane in lanes
    ]


def _most_beside(item: Item, other: Item, axes: Axes) -> float:
    """Its zoom, as a multiple of the other's."""
    master, ratio = axes.master, item.size / other.size
    relation = master.relations(item, other)
    if item is other or (relation.is_lockup and item is not master.lead):
        return 1
    if not (item.copy and other.copy) or item is master.lead or ratio > _SAME_SIZE:
        return float("inf")
    are_neighbours = abs(master.items.index(item) - master.items.index(other)) == 1
    are_alike = are_neighbours and item.zone is other.zone and not other.has_plate
    if other is master.lead or (are_alike and not item.has_plate):
        is_pinched = axes.sizes.is_pinched(axes.sizes.targets[other].ideal)
        return max(ratio ** -(_CATCHING_UP_ON_PINCHED if is_pinched else _CATCHING_UP), 1)
    return float("inf")


def _at(zoom: float, member: Member) -> Member:
    share = zoom / member.zoom
    return member._replace(zoom=zoom, along=share * member.along, across=share * member.across)
