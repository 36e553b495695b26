"""An ensemble is several items that move as one: a roundel and its lines, a product and its price.

In an ad file they are `on` a picture or a plate, their *host*.
"""

from collections.abc import Iterator

from everysize.layout.master.items import Item, Way, whole_way
from everysize.layout.master.plan import Placed
from everysize.model.geometry import Box, Matrix
from everysize.model.master import touched_edges

_SLACK = 1.12  # how much wider or taller new words may be than the old


def joined(items: list[Item], canvas: Box, with_stickers: bool) -> list[Item]:
    """Each host and all that is on it, as one item. A sticker overlaps a picture, but can leave."""
    by_id = {item.id: item for item in items}

    def host_of(item: Item) -> Item | None:
        below = next((part for part in item.companions if part.role == "plate"), item.part)
        host = by_id.get(below.on or "")
        if host is None or host.copy or host.part.is_hidden or item.part.fixed_at:
            return None
        is_sticker = item.has_plate or item.part.role == "plate"
        return None if is_sticker and not with_stickers else host

    def last_host(item: Item) -> Item:
        for _ in items:  # not for ever, if layers are said to lie on one another
            item = host_of(item) or item
        return item

    groups: dict[Item, list[Item]] = {}
    for item in items:
        groups.setdefault(last_host(item), []).append(item)
    return [
        _ensemble(host, group, canvas) if group[1:] else group[0] for host, group in groups.items()
    ]


def _ensemble(host: Item, members: list[Item], canvas: Box) -> Item:
    box = Box.around(member.box for member in members)
    way = whole_way(host.part.body, (box,))._replace(companions=())
    role = "lockup" if host.role in ("plate", "picture") and not host.bleeds else host.role
    bleeds = host.bleeds & touched_edges(box, canvas)
    return Item(host.part, role, box, (way,), host.zone, bleeds=bleeds, members=tuple(members))


def parted(placed: Placed) -> Iterator[Placed]:
    """An ensemble's members, each in its place. Any other item is itself."""
    item = placed.item
    if not item.members:
        yield placed
        return
    to_canvas = Matrix.between(item.part.body, placed.box_of(placed.way.main))
    for member in item.members:
        if not member.part.is_hidden:
            slot = to_canvas.around(member.box)
            way = max(member.ways, key=lambda way: _zoom_in(member, way) - 0.1 * way.cost)
            zoom = placed.zoom * _zoom_in(member, way)
            width, height = way.width * zoom, way.height * zoom
            x, y = slot.centre
            align = member.part.lettering.align if member.part.lettering else None
            box = Box(x - width / 2, y - height / 2, width, height)
            yield Placed(member, way, box, align or "center")


def _zoom_in(member: Item, way: Way) -> float:
    """That lets it take the place that it has on the master."""
    return min(_SLACK * member.box.width / way.width, _SLACK * member.box.height / way.height, 1)
