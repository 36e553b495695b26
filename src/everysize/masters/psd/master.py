"""One canvas or artboard of a Photoshop file, as pieces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from everysize.masters import limits
from everysize.masters.pieces import File, Group, Master, Piece
from everysize.masters.psd import files, rgba
from everysize.masters.psd.blending import NORMAL
from everysize.masters.psd.contents import Fill, is_fill_layer
from everysize.masters.psd.document import Document, reading
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.layers import Layer
from everysize.masters.psd.lettering import read_text
from everysize.masters.psd.names import name_of
from everysize.masters.psd.parts import Part, Stack, changes_what_is_below
from everysize.model.color import Color
from everysize.model.geometry import Box

_KEPT_CANVASES = 3  # a part of up to this many times the canvas's area is drawn whole, once
_TEXTURE = 0.6  # of the canvas: a blending layer that covers more is laid over the design


@dataclass(eq=False)
class _Drawn:
    """A part as it looks in the master, at the document's own resolution."""

    part: Part
    below: list[Part]  # those that its look depends on
    known: Box  # where it has been drawn
    box: Box  # around its ink there
    pixels: np.ndarray  # of `box`


class PhotoshopMaster(Master):
    def __init__(self, name: str, frame: Box, layers: list[Layer], document: Document) -> None:
        """`frame` is the canvas, in the document's pixels."""
        self.name, self.width, self.height = name, int(frame.width), int(frame.height)
        self._frame, self._document = frame, document
        self._stack = Stack(layers)
        self._groups: dict[Layer, Group] = {}
        self._drawn = {self._piece(drawn): drawn for drawn in self._visible()}
        self.pieces = list(self._drawn)

    def draw(self, pieces: Sequence[Piece], box: Box, density: float = 1) -> np.ndarray:
        grid = Grid.over(box.moved(self._frame.x, self._frame.y), density)
        pixels = grid.blank()
        laid: set[Part] = set()
        with reading(self._document.name):
            for piece in pieces:
                drawn = self._drawn[piece]
                if found := grid.part(drawn.part.extent):
                    own, area = found
                    above = self._pixels(drawn, own, piece.density)
                    if not laid.issuperset(drawn.below):
                        above = self._without_hidden(drawn, above, laid, pixels[area], own)
                    pixels[area] = rgba.over(pixels[area], above)
                laid.add(drawn.part)
        return pixels

    def file(self, pieces: Sequence[Piece], box: Box) -> File:
        drawn = [self._drawn[piece] for piece in pieces]
        if not any(one.below for one in drawn):
            grid = Grid.over(box.moved(self._frame.x, self._frame.y))
            if drawing := files.as_svg([one.part for one in drawn], grid):
                return drawing
        density = files.density_for(pieces, box, self.canvas)
        return files.as_picture(self.draw(pieces, box, density))

    def _pixels(self, drawn: _Drawn, grid: Grid, density: float) -> np.ndarray:
        if grid.density > 1 and density > 1:
            return self._fresh(drawn.part, drawn.below, grid)
        needed = grid.box.within(drawn.part.extent).touched_pixels()
        if drawn.known.holds(needed):
            return grid.placed(drawn.pixels, drawn.box)
        if not needed.area:
            return grid.blank()
        return grid.placed(self._fresh(drawn.part, drawn.below, Grid.over(needed)), needed)

    def _fresh(self, part: Part, below: list[Part], grid: Grid) -> np.ndarray:
        if below or part.blends:
            return self._stack.draw_over(part, below, grid)
        return self._stack.draw([part], grid)

    def _without_hidden(
        self, drawn: _Drawn, pixels: np.ndarray, laid: set[Part], ground: np.ndarray, grid: Grid
    ) -> np.ndarray:
        """Where the pieces that are drawn with it are opaque, it blends with those alone."""
        is_covered = rgba.alpha_of(ground) == 255
        if not is_covered.any():
            return pixels
        own = self._fresh(drawn.part, [part for part in drawn.below if part in laid], grid)
        return np.where(is_covered[..., None], own, pixels)

    def _visible(self) -> list[_Drawn]:
        """Bottom to top, without the parts that are off the canvas or wholly under opaque ones."""
        parts = [part for part in self._stack.parts if part.extent.overlaps(self._frame)]
        covered = np.zeros((self.height, self.width), np.uint8)
        visible = []
        for number, part in reversed(list(enumerate(parts))):
            if covered[self._on_canvas(part.extent).slices].all():
                continue
            drawn = self._first_drawing(part, _depended_on(part, parts, number))
            seen = drawn.box.within(self._frame)
            if not seen.area:
                continue
            alpha = rgba.alpha_of(drawn.pixels[seen.moved(-drawn.box.x, -drawn.box.y).slices])
            under = covered[self._on_canvas(seen).slices]
            if cv2.hasNonZero(alpha & ~under):
                visible.append(drawn)
                if not part.blends and not drawn.below:
                    under |= cv2.threshold(alpha, 254, 255, cv2.THRESH_BINARY)[1]
        return visible[::-1]

    def _first_drawing(self, part: Part, below: list[Part]) -> _Drawn:
        known = part.extent
        if known.area > _KEPT_CANVASES * self._frame.area:
            known = known.within(self._frame)
        pixels = self._fresh(part, below, Grid.over(known))
        ink = rgba.ink_box(rgba.alpha_of(pixels))
        pixels = np.ascontiguousarray(pixels[ink.slices])
        return _Drawn(part, below, known, ink.moved(known.x, known.y), pixels)

    def _on_canvas(self, box: Box) -> Box:
        return box.within(self._frame).moved(-self._frame.x, -self._frame.y)

    def _piece(self, drawn: _Drawn) -> Piece:
        part, frame = drawn.part, self._frame
        seen = drawn.box.within(frame)
        pixels = drawn.pixels[seen.moved(-drawn.box.x, -drawn.box.y).slices]
        box = rgba.ink_box(rgba.alpha_of(pixels)).moved(seen.x - frame.x, seen.y - frame.y)
        reach = drawn.box if drawn.known == part.extent else part.extent
        text = None
        if part.layer.is_text:
            text = read_text(part, pixels, Grid.over(seen), self._document.colors, frame)
        for group in part.groups:
            if group not in self._groups:
                self._groups[group] = Group(len(self._groups), name_of(group))
        return Piece(
            name=name_of(part.layer),
            groups=tuple(self._groups[group] for group in part.groups),
            kind="text" if text else self._kind(part, box),
            box=box,
            reach=None if frame.holds(reach) else reach.moved(-frame.x, -frame.y),
            color=_only_color(pixels),
            density=self._density(part, box),
            text=text,
        )

    def _kind(self, part: Part, box: Box) -> Literal["shape", "pixels", "effect"]:
        is_texture = part.mode != NORMAL and box.area >= _TEXTURE * self._frame.area
        if is_texture or changes_what_is_below(part):
            return "effect"
        painted = [layer for layer in part.layer.walk() if layer.content]
        return "shape" if all(map(_is_vector, painted)) else "pixels"

    def _density(self, part: Part, box: Box) -> float:
        """That of its finest layer. Where pixels fill a shape, it is theirs that counts."""
        densities = [layer.content.density for layer in part.layer.walk() if layer.content]
        finite = [density for density in densities if density < math.inf]
        if not finite:
            return math.inf
        return min(max(finite), limits.PICTURE_SIDE / max(box.width, box.height, 1), math.inf)


def _is_vector(layer: Layer) -> bool:
    assert layer.content
    if isinstance(layer.content, Fill) or layer.content.density == math.inf:
        return True
    return layer.source is not None and is_fill_layer(layer.source)


def _depended_on(part: Part, parts: list[Part], number: int) -> list[Part]:
    """The parts before it, if its look depends on any of them."""
    if not part.blends and not part.joint_groups:
        return []
    below = [other for other in parts[:number] if other.extent.overlaps(part.extent)]
    if part.blends or any(other.joint_groups & part.joint_groups for other in below):
        return below
    return []


def _only_color(pixels: np.ndarray) -> Color | None:
    """If it is opaque but for its edges, and of one colour."""
    alpha = rgba.alpha_of(pixels)
    _, strongest, _, (x, y) = cv2.minMaxLoc(alpha)
    if strongest < 255:
        return None
    color = Color(*pixels[y, x, :3].tolist())
    if (
        cv2.norm(
            pixels, rgba.faded(rgba.filled(len(alpha), alpha.shape[1], color), alpha), cv2.NORM_INF
        )
        > 3
    ):
        return None
    # An edge is thin, and wears away. A shadow or a fade does not.
    soft = cv2.erode(cv2.inRange(alpha, 8, 247), np.ones((3, 3), np.uint8))
    return None if cv2.countNonZero(soft) > 0.01 * cv2.countNonZero(alpha) else color
