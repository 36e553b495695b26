"""The master with ever fewer items."""

from typing import NamedTuple

from everysize.errors import SizeError
from everysize.layout.finish.logo_only import no_logo
from everysize.layout.master.items import Item
from everysize.layout.master.prepared import PreparedMaster
from everysize.layout.master.sizes import Sizes, is_required
from everysize.model.placement import Placement

_MOST_CROWDED = 0.8  # of the canvas: items that need more at their smallest cannot all fit


class Selection(NamedTuple):
    items: tuple[Item, ...]  # in reading order
    cost: float


def allowed(master: PreparedMaster, placement: Placement) -> tuple[Item, ...]:
    """Those that are not hidden, and that the network's rules let in."""
    items = [item for item in master.items if not item.part.is_hidden]
    if placement.content == "photo":
        return tuple(item for item in items if item.is_picture)
    if placement.content == "logo":
        logos = tuple(item for item in items if item.role == "logo")[:1]
        if not logos:
            raise SizeError(no_logo(placement))
        return logos
    if placement.button == "none":
        items = [item for item in items if item.role != "cta" or item.part.required]
    return _with_needs_met(items, master)


def selections(items: tuple[Item, ...], master: PreparedMaster, sizes: Sizes) -> list[Selection]:
    """The cheapest first. Items go in the order of their worth, but a picture may go sooner."""
    going = sorted(items, key=lambda item: sizes.losses[item])
    going = [item for item in going if not is_required(sizes.losses[item])]
    pictures = {item for item in going if item.is_picture}
    found = {}
    for count in range(len(going) + 1):
        for gone in ({*going[:count]}, {*going[:count], *pictures}):
            kept = _with_needs_met([item for item in items if item not in gone], master)
            lost = [sizes.losses[item] for item in items if item not in kept]
            if not any(map(is_required, lost)) and (count == len(going) or _might_fit(kept, sizes)):
                found[kept] = Selection(kept, sum(lost))
    return sorted(found.values(), key=lambda selection: selection.cost)


def _might_fit(items: tuple[Item, ...], sizes: Sizes) -> bool:
    least = sum(
        min(way.width * way.height for way in item.ways) * sizes.targets[item].least ** 2
        for item in items
        if item.role != "subject"
    )
    return least <= _MOST_CROWDED * sizes.canvas.box.area


def _with_needs_met(items: list[Item], master: PreparedMaster) -> tuple[Item, ...]:
    laid_out = {item.id for item in master.items}
    while True:
        missing = laid_out - {item.id for item in items}
        kept = [item for item in items if item.part.needs not in missing]
        if len(kept) == len(items):
            return tuple(kept)
        items = kept
