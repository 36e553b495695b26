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


class Selections:
    def __init__(self, items: tuple[Item, ...], master: PreparedMaster, sizes: Sizes) -> None:
        self._items, self._master, self._losses = items, master, sizes.losses
        going = sorted(items, key=lambda item: sizes.losses[item])
        self._going = [item for item in going if not is_required(sizes.losses[item])]
        pictures = {item for item in self._going if item.is_picture}
        # Items go in the order of their worth, but pictures may go sooner.
        found = {}
        for count in range(len(self._going) + 1):
            for gone in ({*self._going[:count]}, {*self._going[:count], *pictures}):
                selection = self._without(gone)
                is_last = count == len(self._going)
                if not is_required(selection.cost) and (is_last or _might_fit(selection, sizes)):
                    found[selection] = selection.cost
        self.in_turn = sorted(found, key=lambda selection: selection.cost)

    def left_out(self, selection: Selection) -> list[Item]:
        """The most valuable first."""
        return [item for item in self._going[::-1] if item not in selection.items]

    def with_item(self, selection: Selection, item: Item) -> Selection:
        return self._without({*self.left_out(selection)} - {item})

    def without_subjects(self, selection: Selection) -> Selection | None:
        """Those of photos that copy lies on. None if it has none."""
        subjects = {i for i in selection.items if i.role == "subject" and not i.is_bare_photo}
        return self._without({*self.left_out(selection), *subjects}) if subjects else None

    def _without(self, gone: set[Item]) -> Selection:
        kept = _with_needs_met([item for item in self._items if item not in gone], self._master)
        return Selection(kept, sum(self._losses[i] for i in self._items if i not in kept))


def _might_fit(selection: Selection, sizes: Sizes) -> bool:
    least = sum(
        min(way.width * way.height for way in item.ways) * sizes.targets[item].least ** 2
        for item in selection.items
        if item.role != "subject"
    )
    return least <= _MOST_CROWDED * sizes.canvas.box.area


def _with_needs_met(items: list[Item], master: PreparedMaster) -> tuple[Item, ...]:
    laid_out = {item.id for item in master.items}
    while True:
        missing = laid_out - {item.id for item in items}
        kept = [item for item in items if missing.isdisjoint(master.needs[item])]
        if len(kept) == len(items):
            return tuple(kept)
        items = kept
