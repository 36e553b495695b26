"""One way to place the blocks, in the placement's pixels."""

from collections.abc import Iterable
from typing import NamedTuple

from everysize.layout.measure.blocks import Block
from everysize.layout.measure.selections import Selection
from everysize.layout.photo.edges import NO_SIDES, Sides
from everysize.model.ad import Align
from everysize.model.geometry import Box

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # alignments: the share of the spare width that goes before
ALIGNMENTS: dict[Align, float] = {"left": LEFT, "center": CENTRE, "right": RIGHT}
LEAST_GAP = 2  # px, between things that only need to be apart
_MIRRORED = {"left": "right", "right": "left", "row-left": "row-right", "row-right": "row-left"}


class PlacedBlock(NamedTuple):
    block: Block
    x: float
    y: float

    @property
    def kind(self) -> str:
        return self.block.kind

    @property
    def edges(self) -> tuple[float, float, float, float]:
        """As `box.edges`, but quicker: the search asks for those of hundreds of blocks."""
        block, x, y = self
        return x, y, x + block.width, y + block.height

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.block.width, self.block.height)


class Slot(NamedTuple):
    """Where the photo shows beside a panel."""

    box: Box
    clear: Box  # the part of it that no shaped edge hides
    depths: Sides = NO_SIDES  # of those edges


class Arrangement(NamedTuple):
    name: str  # where the copy is: one of `candidates.ARRANGEMENTS`
    selection: Selection
    blocks: tuple[PlacedBlock, ...]
    subject_area: Box
    align: float
    cost: float = 0  # of this kind of arrangement on this canvas
    emptiness: float = 0  # the share of the canvas that is neither copy nor subject's area
    slot: Slot | None = None  # None if the copy leaves no place for one
    strip: Box | None = None  # behind small print that has the foot to itself
    band: Box | None = None  # behind the logo, in the look's second colour

    def mirrored(self, area: Box) -> "Arrangement":
        """About the upright axis of `area`."""
        twice_axis = 2 * area.x + area.width
        return self._replace(
            name=mirrored_name(self.name),
            blocks=tuple(PlacedBlock(b, twice_axis - x - b.width, y) for b, x, y in self.blocks),
            subject_area=self.subject_area._replace(x=twice_axis - self.subject_area.right),
            align=1 - self.align,
            band=self.band and self.band._replace(x=twice_axis - self.band.right),
        )


class SubjectShape(NamedTuple):
    """What the subject asks of its area. Each number is a width over a height."""

    aspect: float  # the subject's own; 0 when there is no subject
    widest: float = 100  # the widest and the narrowest area that the photo fills with it whole
    narrowest: float = 0.01
    is_on_wall: bool = False  # which can be extended to fill any area
    has_picture: bool = True
    is_near: tuple[bool, ...] = (False,) * 4  # the photo's left, top, right and bottom edge

    def fits(self, area: Box) -> bool:
        """Whether the area can be filled with the subject whole, to within a pixel."""
        least, most = self.narrowest * area.height, self.widest * area.height
        return self.is_on_wall or least - 1 <= area.width <= most + 1


class Wanted(NamedTuple):
    """What a family of arrangements is asked for."""

    subject: SubjectShape
    align: float  # of the copy
    names: frozenset[str]  # of the arrangements that may be used


def mirrored_name(name: str) -> str:
    return _MIRRORED.get(name, name)


def is_row(name: str) -> bool:
    return name.startswith("row")


def collides(blocks: Iterable[PlacedBlock], others: Iterable[PlacedBlock], gap: float) -> bool:
    """Whether any block is within `gap`, or either's clear space, of any of the others."""
    for other in others:
        left, top, right, bottom = other.edges
        for block, x, y in blocks:
            apart = max(gap, block.clear_space, other.block.clear_space) - 1e-6
            is_near_across = left - apart - block.width < x < right + apart
            if is_near_across and top - apart - block.height < y < bottom + apart:
                return True
    return False


def reaching(box: Box, inner: Box, outer: Box) -> Box:
    """`box`, carried out to `outer` on each side where it touches `inner`."""
    edges = zip(box.edges, inner.edges, outer.edges, strict=True)
    return Box.between(*(far if abs(own - near) < 0.01 else own for own, near, far in edges))
