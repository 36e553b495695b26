"""A designer's own ad in one shape, as the parts that layout moves. Lengths are in its pixels."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.model.master_lettering import Lettering
from everysize.model.matte import Matte
from everysize.model.paint import Point

if TYPE_CHECKING:
    from everysize.model.analysis import Subject
    from everysize.model.design import Element

# What is laid out. A product is a cut-out photo, and a lockup is artwork that has words in it.
COPY_ROLES = ("headline", "subhead", "text", "price", "badge", "cta", "legal")
CONTENT_ROLES = (*COPY_ROLES, "logo", "product", "picture", "lockup")
# What content lies on, and which is fitted to it.
BACKING_ROLES = ("ground", "photo", "band", "card")
MASTER_ROLES = (*CONTENT_ROLES, *BACKING_ROLES, "plate", "decoration", "frame")

Edge = Literal["left", "top", "right", "bottom"]
EDGES: tuple[Edge, ...] = ("left", "top", "right", "bottom")
SURFACE_GRID = 48  # cells across a surface, and down it
_TOUCHING = 0.004  # of the canvas's side; and a pixel is always near enough


@dataclass(frozen=True, kw_only=True)
class Part:
    id: str
    role: str  # one of `MASTER_ROLES`
    file: str  # its artwork; empty for a plain rectangle of `color`, and for words alone
    box: Box  # which the artwork fills; it may reach past the canvas
    body: Box  # what the eye takes for its edges: on the canvas, without soft shadows and glows
    on: str | None = None  # the id of what it lies on, or of the copy that it goes with
    lettering: Lettering | None = None  # if it is copy
    color: Color | None = None  # its main one
    cut: frozenset[Edge] = frozenset()  # where its artwork is cut off, which only an edge can hide
    stretches: bool = False  # it is so smooth that stretching does not show
    words: tuple[Box, ...] = ()  # round any that are part of its artwork, and are not copy
    is_rough: bool = False  # it did not come cleanly off the picture that it was part of
    scenery_of: str | None = None  # a photo's id, if it is a view of that without the subject

    # What the ad file says beyond the master.
    element: "Element | None" = None  # new words, a new style or another file
    is_added: bool = False  # the master has no such layer, so its boxes are borrowed
    is_hidden: bool = False
    has_new_colors: bool = False  # its own, or those of its ground, are not the designer's
    required: bool | None = None
    priority: int | None = None
    needs: str | None = None
    fixed_at: Point | None = None  # as an `Element`'s
    fixed_size: float | None = None

    @property
    def is_scenery(self) -> bool:
        return self.scenery_of is not None


@dataclass(frozen=True)
class MasterDesign:
    width: int
    height: int
    parts: tuple[Part, ...]  # in painting order
    is_flat: bool = False  # it was one picture, so its parts and their roles are all guesses

    @property
    def canvas(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @cached_property
    def by_id(self) -> dict[str, Part]:
        return {part.id: part for part in self.parts}


class Surface(NamedTuple):
    """What layout knows of a part's file. The grids cover all of it."""

    width: int
    height: int
    ink: Box  # what is not transparent or a plain margin, in the file's pixels
    stays_sharp: bool  # at any size
    colors: np.ndarray  # (SURFACE_GRID, SURFACE_GRID, 4): premultiplied RGBA, in 0..1
    busyness: np.ndarray  # (SURFACE_GRID, SURFACE_GRID): 0 where it is plain, about 1 on foliage
    squares: np.ndarray  # (SURFACE_GRID, SURFACE_GRID): the mean of its grey, in 0..1, squared
    subject: "Subject | None" = None  # of a photo
    matte: Matte | None = None  # of a product that is cut out


def touched_edges(box: Box, canvas: Box) -> frozenset[Edge]:
    """The canvas's edges that the box reaches."""
    across, down = (max(_TOUCHING * side, 1) for side in (canvas.width, canvas.height))
    reaches = (
        box.x <= canvas.x + across,
        box.y <= canvas.y + down,
        box.right >= canvas.right - across,
        box.bottom >= canvas.bottom - down,
    )
    return frozenset(edge for edge, does in zip(EDGES, reaches, strict=True) if does)
