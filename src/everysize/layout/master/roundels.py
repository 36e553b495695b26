"""A photo with nothing on it but a roundel, which needs no room of its own there.

The photo is then cropped for its subject alone. The roundel sits in a corner of it, or beside it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from everysize.layout.master.items import Item
from everysize.layout.master.plan import Placed, Plan
from everysize.layout.master.sizes import Sizes
from everysize.model.geometry import Box
from everysize.model.master import Part

_LONGEST = 1.5  # the longer side of a roundel, in its shorter
_MOST_OF_WIDTH, _MOST_OF_HEIGHT = 0.78, 0.5  # of the photo
_INSET = 0.08  # from the photo's edges, in the roundel's widths
_COST_OF_THE_OTHER_CORNER = 0.2


def lone_roundel(items: Sequence[Item]) -> Item | None:
    for item in items:
        if item.zone and item.zone.role == "photo" and (item.is_offer or item.has_plate):
            is_alone = all(other.zone is not item.zone for other in _others(item, items))
            is_round = max(item.box[2:]) < _LONGEST * min(item.box[2:])
            if is_alone and is_round and not (item.cut or item.part.is_hidden):
                return item
    return None


def _others(roundel: Item, items: Sequence[Item]) -> Iterator[Item]:
    return (item for item in items if item is not roundel and item.role != "subject")


def in_corners(plan: Plan, roundel: Item, photo: Part, sizes: Sizes) -> Iterator[Plan]:
    """The plan, which lacks the roundel, with it in the photo's top or foot, at either side."""
    if photo.id not in plan.regions:
        return
    room, way = plan.regions[photo.id].box.within(sizes.canvas.safe), roundel.ways[0]
    most = min(_MOST_OF_WIDTH * room.width / way.width, _MOST_OF_HEIGHT * room.height / way.height)
    zoom = min(sizes.targets[roundel].ideal, most)
    if zoom < sizes.targets[roundel].least:
        return
    width, height = way.width * zoom, way.height * zoom
    room = room.grown(-_INSET * width)
    was_left, was_high = (roundel.box.centre[axis] < photo.body.centre[axis] for axis in (0, 1))
    y = room.y if was_high else room.bottom - height
    for is_left in (was_left, not was_left):
        box = Box(room.x if is_left else room.right - width, y, width, height)
        costs = plan.costs | {"roundel": 0 if is_left == was_left else _COST_OF_THE_OTHER_CORNER}
        yield replace(plan, placed=[*plan.placed, Placed(roundel, way, box)], costs=costs)
