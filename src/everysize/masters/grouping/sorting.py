"""A master's things, as they are taken into parts. None is used twice, and none is lost."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from everysize.export.raster.patch import Patch, filled, flatten, lay, part_of
from everysize.masters.grouping.clumps import clumps
from everysize.masters.grouping.things import Thing
from everysize.masters.pieces import Master, Piece
from everysize.model.color import WHITE
from everysize.model.geometry import Box
from everysize.model.master import COPY_ROLES, Edge, touched_edges

_WORKING_SIDE = 640  # px: of a square as large as the canvas, at the scale of analysis
_MOST_DENSITY = 2
_OPAQUE = 254
_SEEN, _STARK = 6, 60  # levels
_BURIED = 0.002  # a thing with less of it showing is left out
_BURIED_TEXT = 0.05


@dataclass(eq=False)
class Part:
    role: str
    thing: Thing
    reason: str  # for the report
    on: "Part | None" = None
    box: Box | None = None  # these two only if they are not the thing's
    body: Box | None = None
    is_lettering: bool = False  # it is words alone, and not artwork that has some

    @property
    def is_copy(self) -> bool:
        return self.role in COPY_ROLES

    def absorb(self, things: Iterable[Thing]) -> None:
        self.thing = Thing.joined([self.thing, *things])


class Sorting:
    def __init__(self, master: Master) -> None:
        self.master, self.canvas = master, master.canvas
        self.unit = math.sqrt(self.canvas.area)
        is_vector = all(piece.density > 1 for piece in master.pieces if piece.kind != "pixels")
        self.density = min(_WORKING_SIDE / self.unit, _MOST_DENSITY if is_vector else 1)
        self.density = min(self.density, 4 * _WORKING_SIDE / max(self.canvas[2:]))
        self._whole = self.canvas.scaled(self.density, self.density).snapped()
        things = [Thing.drawn(master, depths, self.density) for depths in clumps(master)]
        self.free = self._showing(sorted(things, key=lambda thing: thing.depth))  # lowest first
        self.is_stark: dict[Thing, bool] = {}  # some of it stands out, however faint the rest is
        self._seen: dict[Piece, Patch] = {}  # where each clump changes what is below it
        self.change = self._changes(self.free)
        self.parts: list[Part] = []
        self.in_artwork: Thing | None = None  # the largest copy, if it is part of a picture
        self.held_copy: set[Piece] = set()  # of any copy that is

    def take(self, role: str, things: Iterable[Thing], reason: str) -> Part:
        things = self.removed(things)
        self.parts.append(Part(role, Thing.joined(things), reason))
        return self.parts[-1]

    def removed(self, things: Iterable[Thing]) -> list[Thing]:
        gone = list(things)
        self.free = [thing for thing in self.free if thing not in gone]
        return gone

    def having(self, *roles: str) -> list[Part]:
        return [part for part in self.parts if part.role in roles]

    @property
    def copy(self) -> list[Part]:
        return [part for part in self.having(*COPY_ROLES) if part.is_lettering]

    def bleeds(self, thing: Thing) -> frozenset[Edge]:
        return touched_edges(thing.body, self.canvas)

    def spans(self, thing: Thing) -> bool:
        """Whether it runs from one edge of the canvas to the opposite one."""
        edges = self.bleeds(thing)
        return {"left", "right"} <= edges or {"top", "bottom"} <= edges

    def share(self, box: Box) -> float:
        return box.area / self.canvas.area

    def as_seen(self, thing: Thing) -> Thing:
        """Without what cannot be told from its ground, such as a white margin on white."""
        patches = (self._seen[piece] for piece in thing.pieces if piece in self._seen)
        is_seen = cv2.extractChannel(flatten(patches, thing.area), 3)
        pixels = cv2.bitwise_and(thing.pixels, thing.pixels, mask=is_seen)
        return replace(thing, pixels=pixels) if pixels.any() else thing

    def _showing(self, things: list[Thing]) -> list[Thing]:
        covered = np.zeros((int(self._whole.height), int(self._whole.width)), bool)
        showing = []
        for thing in things[::-1]:
            if not self._whole.holds(thing.area):
                continue
            above, painted = part_of(covered, self._whole, thing.area), thing.alpha > 1
            least = _BURIED_TEXT if thing.words else _BURIED
            if np.count_nonzero(painted & ~above) > least * np.count_nonzero(painted):
                showing.append(thing)
            above |= thing.alpha >= _OPAQUE
        return showing[::-1]

    def _changes(self, things: list[Thing]) -> dict[Thing, float]:
        """How far each one's ink stands out from what is below it, in levels."""
        canvas, changes = filled(self._whole, WHITE), {}
        for thing in things:
            below = part_of(canvas, self._whole, thing.area).copy()
            lay(Patch(thing.area, thing.pixels), canvas, self._whole)
            apart = cv2.absdiff(below, part_of(canvas, self._whole, thing.area))
            changes[thing] = max(cv2.mean(apart, thing.ink))
            self.is_stark[thing] = (
                cv2.countNonZero(cv2.inRange(apart, (0,) * 3, (_STARK,) * 3))
                < 0.99 * thing.area.area
            )
            is_seen = cv2.bitwise_not(cv2.inRange(apart, (0,) * 3, (_SEEN,) * 3))
            self._seen[thing.pieces[0]] = Patch(thing.area, WHITE, is_seen)
        return changes
