"""What a scene remembers of its layout, so that part of it can be fitted again. Never drawn.

Boxes are in the placement's pixels.
"""

from typing import Annotated

from msgspec import Meta, Struct

from everysize.model.color import Color
from everysize.model.geometry import Box


class ElementGuide(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    box: Box  # the room that it was measured to take, from the top of its capitals
    size: float  # of its type, or else its height


class BlockGuide(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: str  # as in `Role.block`
    elements: Annotated[tuple[ElementGuide, ...], Meta(min_length=1)]  # from the top down
    clear_space: float = 0

    @property
    def box(self) -> Box:
        return Box.around(element.box for element in self.elements)

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.box.edges


class Guides(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    composition: str  # the photo's treatment
    arrangement: str
    ink: Color  # with the scene's ground, these two are its palette
    accent: Color
    align: float  # of the copy: 0 is flush left and 1 flush right
    blocks: tuple[BlockGuide, ...]
    subject_area: Box  # what the copy leaves for the subject
    photo_area: Box  # what the photo, with its backdrop, covers
    band: Box | None = None  # on which the logo stands
