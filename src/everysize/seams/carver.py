"""From a photo and a size to passes of seams: removal first, then each direction in turn."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, takewhile

import cv2
import numpy as np

from everysize.errors import InputError
from everysize.maps import information
from everysize.maps.api import picture_map
from everysize.read.picture import Photo, Picture, flattened
from everysize.seams import guide, limits
from everysize.seams.energy import Energy
from everysize.seams.finder import Field, Finder, coarse_seams, shrunk
from everysize.seams.sheet import Order, Sheet

FAST_SIDE = 1000  # the fast mode's copy is at most this long, and at most half the photo
_TRIAL_SIDE = 160
_GROWTH_STEP = 0.3  # of the width at a time: doubling every seam would be plain stretching

Size = tuple[int, int]


class Carver:
    """One photo, carved to any number of sizes. It keeps the order in which the photo's pixels go,
    so after one width, any width between that and the photo's needs no search. Not for sharing
    between threads. `everysize.carve` describes the options.
    """

    def __init__(
        self,
        photo: Photo,
        energy: str = "ip",
        *,
        window: int = information.WINDOW,
        sigma: float = information.SIGMA,
        protect: Photo | None = None,
        remove: Photo | None = None,
        pure: bool = False,
        fast: bool = False,
        on_seam: Callable[[], object] = lambda: None,
    ) -> None:
        self.energy = Energy(energy.lower(), window, sigma)
        self.picture = Picture(photo)
        self.size = self.picture.width, self.picture.height
        limits.check_size(self.size, "the photo")
        self._on_seam = on_seam
        self._marks = guide.marks_map(self.picture, protect, remove)
        self._pure = pure
        self._shrink = max(math.ceil(max(self.size) / FAST_SIDE), 2) if fast else 1
        self._first_orders: dict[bool, Order] = {}

    def to(self, size: Size | None = None) -> np.ndarray:
        """The photo at `size`, by default its own: RGB, or RGBA if it has transparency."""
        pixels = self.sheet(size).pixels
        if pixels.shape[2] == 4:
            return cv2.cvtColor(pixels, cv2.COLOR_mRGBA2RGBA)
        return pixels.copy() if pixels is self.source.pixels else pixels

    def sheet(self, size: Size | None = None) -> Sheet:
        last = deque(self.passes(size), maxlen=1)
        return (last[0][1] if last else self.source).facing(False)

    def passes(self, size: Size | None = None) -> Iterator[tuple[Order, Sheet]]:
        """Each pass's seams, and the sheet that it leaves."""
        size = self.checked(size)
        sheet = self._start
        if self._removal:
            yield self._removal
        for is_turned in self._directions(sheet, size):
            while sheet.size[is_turned] != size[is_turned]:
                is_first = sheet is self._start
                order = self._first_orders.get(is_turned) if is_first else None
                order = order or self._order(sheet.facing(is_turned))
                sheet = order.at(_next_width(order, size[is_turned]))
                if is_first:
                    self._first_orders[is_turned] = order
                else:
                    order.close()
                yield order, sheet

    def checked(self, size: Size | None) -> Size:
        size = limits.whole_size(self.size if size is None else size)
        limits.check_job(self.size, size, self._shrink)
        return size

    def field(self, sheet: Sheet) -> Field:
        grey = cv2.cvtColor(flattened(sheet.pixels), cv2.COLOR_RGB2GRAY)
        return Field(grey, *map(sheet.carried, (self._importance, self._care, self._marks)))

    @cached_property
    def source(self) -> Sheet:
        return Sheet.of(np.array(self.picture.full_size(), order="C"))

    @cached_property
    def _importance(self) -> np.ndarray | None:
        if self.energy.is_local:
            return None
        return cv2.resize(picture_map(self.picture, self.energy.name), self.size)

    @cached_property
    def _care(self) -> np.ndarray | None:
        return None if self._pure else guide.care_map(self.picture)

    @property
    def _start(self) -> Sheet:
        return self._removal[1] if self._removal else self.source

    @cached_property
    def _removal(self) -> tuple[Order, Sheet] | None:
        """Seams through the object to remove until none is left, the way that takes fewest."""
        if self._marks is None or self._marks.min() >= 0:
            return None
        across, down = ((self._marks < 0).sum(axis).max() for axis in (1, 0))
        shares = across / self.size[0], down / self.size[1]
        for is_turned in sorted((False, True), key=lambda turned: shares[turned]):
            sheet = self.source.facing(is_turned)
            limits.check_work(int((across, down)[is_turned]), sheet.origin.size)
            seams = takewhile(lambda seam: seam.cost < 0, Finder(self.field(sheet), self.energy))
            order = Order(sheet, seams, self._on_seam)
            result = order.at(sheet.width - len(order.first(sheet.width - 1)))
            order.close()
            if self._marks.take(result.origin).min() >= 0:
                return order, result
        raise InputError(
            "no seams can take out all of the remove mask. Mark less to remove, or less to protect."
        )

    def _order(self, sheet: Sheet) -> Order:
        field = self.field(sheet)
        if self._shrink > 1:
            return Order(sheet, coarse_seams(field, self.energy, self._shrink), self._on_seam)
        return Order(sheet, Finder(field, self.energy), self._on_seam)

    def _directions(self, sheet: Sheet, size: Size) -> list[bool]:
        """Whether to turn the sheet, for each side that changes.

        Growing goes first, as it leaves the other seams more room. If both sides shrink, both
        orders are tried on a thumbnail, and the one that removes less energy is taken.
        """
        now = sheet.size
        turns = [turned for turned in (False, True) if size[turned] != now[turned]]
        if len(turns) < 2 or size[0] > now[0] or size[1] > now[1]:
            return sorted(turns, key=lambda turned: size[turned] < now[turned])
        field = self.field(sheet.facing(False))
        small = shrunk(field, math.ceil(max(now) / _TRIAL_SIDE))
        shares = 1 - size[0] / now[0], 1 - size[1] / now[1]
        return min(turns, turns[::-1], key=lambda way: _trial(small, self.energy, shares, way))


def _trial(field: Field, energy: Energy, shares: tuple[float, float], turns: list[bool]) -> int:
    """The energy that seams take with them when the sides shrink by `shares`, in this order."""
    sheet, total = Sheet.of(cv2.cvtColor(field.grey, cv2.COLOR_GRAY2RGB)), 0
    for is_turned in turns:
        sheet = sheet.facing(is_turned)
        count = int(sheet.width * shares[is_turned])
        finder = Finder(
            Field(field.grey.take(sheet.origin), *map(sheet.carried, field[1:])), energy
        )
        seams = list(islice(finder, count))
        total += sum(seam.cost for seam in seams)
        order = Order(sheet, seams, lambda: None)
        sheet = order.at(sheet.width - len(order.first(count)))
    return total


def _next_width(order: Order, target: int) -> int:
    """`target`, or as far towards it as one pass should grow."""
    width = order.sheet.width
    if target < width:
        reached = width - len(order.first(width - target))
        if reached == target:
            return target
    else:
        reached = width + len(order.first(min(target - width, math.ceil(_GROWTH_STEP * width))))
        if reached > width:
            return reached
    side = "high" if order.sheet.is_turned else "wide"
    raise InputError(
        f"the photo cannot be made {target} px {side}: past {reached}, every seam crosses the "
        "protect mask. Ask for a size nearer the photo's, or protect less."
    )
