"""One way to arrange the copy, and the stage that it leaves for the subject."""

from typing import NamedTuple

from everysize.layout.blocks import Block
from everysize.layout.brief import Version
from everysize.model.ad import Align
from everysize.model.geometry import Box

ALIGNMENT: dict[Align, float] = {"left": 0, "center": 0.5, "right": 1}
_MIRRORED = {"left": "right", "right": "left", "row-left": "row-right", "row-right": "row-left"}


class Place(NamedTuple):
    block: Block
    x: float
    y: float

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.block.width, self.block.height)


class Frame(NamedTuple):
    name: str  # where the copy is: left, right, top, bottom, split, center, row-left or row-right
    version: Version
    places: tuple[Place, ...]
    stage: Box
    align: float  # 0 is flush left and 1 flush right
    taste: float = 0  # the cost of this kind of arrangement on this canvas
    emptiness: float = 0  # the share of the canvas that holds neither copy nor stage

    def mirrored(self, area: Box) -> "Frame":
        across = 2 * area.x + area.width
        return self._replace(
            name=_MIRRORED.get(self.name, self.name),
            places=tuple(Place(block, across - x - block.width, y) for block, x, y in self.places),
            stage=self.stage._replace(x=across - self.stage.right),
            align=1 - self.align,
        )


class Needs(NamedTuple):
    """What the subject asks of a stage, as its width over its height."""

    snug: float  # the subject's own shape; 0 when there is no subject
    widest: float  # the widest and the narrowest that the photo fills with the subject whole
    narrowest: float
