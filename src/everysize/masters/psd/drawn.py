"""Each visible part, drawn once at the document's own resolution."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from everysize.masters import rgba
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.parts import Part
from everysize.masters.psd.stack import Stack
from everysize.model.geometry import Box

Correction = Callable[[np.ndarray, Grid], np.ndarray]  # of premultiplied RGBA

_KEPT_CANVASES = 3  # a part of up to this many times the canvas's area is drawn whole
_TRANSLUCENT = 0.01  # of its ink


@dataclass(eq=False)
class Drawn:
    """Boxes are in the document."""

    part: Part
    below: list[Part] | None  # those that it is drawn over, if its look depends on them
    known: Box  # where it has been drawn
    box: Box  # around its ink there
    pixels: np.ndarray  # of `box`, as premultiplied RGBA
    corrections: list[Correction] = field(default_factory=list)

    @cached_property
    def is_translucent(self) -> bool:
        """Beyond its edges, which are thin and so wear away."""
        alpha = rgba.alpha_of(self.pixels)
        soft = cv2.erode(cv2.inRange(alpha, 4, 250), np.ones((3, 3), np.uint8))
        return cv2.countNonZero(soft) > _TRANSLUCENT * cv2.countNonZero(alpha)

    @property
    def is_doubtful(self) -> bool:
        """Whether Photoshop may have drawn it otherwise. Its own opaque pixels are certain."""
        if self.below is not None or self.part.is_recolored or self.is_translucent:
            return True
        return any(layer.effects or layer.clipped for layer in self.part.layers())

    def cropped(self, box: Box) -> np.ndarray:
        """Those of its pixels that are within a box."""
        return self.pixels[self.box.within(box).moved(-self.box.x, -self.box.y).slices]

    def correct(self, correction: Correction) -> None:
        self.corrections.append(correction)
        self.pixels = correction(self.pixels, Grid.over(self.box))

    def afresh(self, stack: Stack, grid: Grid, below: list[Part] | None) -> np.ndarray:
        """On another grid, or over other parts."""
        pixels = _drawing(self.part, below, stack, grid)
        for correction in self.corrections:
            pixels = correction(pixels, grid)
        return pixels


def draw_visible(stack: Stack, frame: Box) -> list[Drawn]:
    """Bottom to top, without the parts that are off the canvas or wholly under opaque ones."""
    before: list[Part] = []
    visible = []
    for part, drawn in _uncovered(stack, frame).items():
        if drawn is None or _needs_those_below(drawn, before):
            below = [other for other in before if other.extent.overlaps(part.extent)]
            drawn = _first_drawing(part, below, stack, part.extent.within(frame))
        before.append(part)
        if drawn.box.overlaps(frame):
            visible.append(drawn)
    return visible


def _uncovered(stack: Stack, frame: Box) -> dict[Part, Drawn | None]:
    """Each part that shows, drawn by itself unless it blends. Buried ones are never decoded."""
    covered = np.zeros((int(frame.height), int(frame.width)), np.uint8)

    def cover_over(box: Box) -> np.ndarray:
        return covered[box.within(frame).moved(-frame.x, -frame.y).slices]

    found: dict[Part, Drawn | None] = {}
    is_cut_through = False  # by a knockout above, which may show what is buried
    for part in reversed(stack.parts):
        if not part.extent.overlaps(frame) or cover_over(part.extent).all():
            continue
        if part.blends:
            found[part] = None
            is_cut_through = is_cut_through or part.layer.knocks_out
            continue
        is_vast = part.extent.area > _KEPT_CANVASES * frame.area
        drawn = _first_drawing(
            part, None, stack, part.extent.within(frame) if is_vast else part.extent
        )
        if not drawn.box.overlaps(frame):
            continue
        alpha, cover = rgba.alpha_of(drawn.cropped(frame)), cover_over(drawn.box)
        if cv2.hasNonZero(alpha & ~cover):
            found[part] = drawn
            if part.hides_what_is_below and not is_cut_through:
                cover |= cv2.inRange(alpha, 255, 255)
    return dict(reversed(found.items()))


def _needs_those_below(drawn: Drawn, before: list[Part]) -> bool:
    """Whether, laid over them, it would look otherwise than in Photoshop, though it has no mode."""
    part = drawn.part
    joint = set(part.edged_groups)
    if part.is_adjusted and drawn.is_translucent:  # an adjustment acts on the mixture
        return True
    if part.faded_groups and (drawn.is_translucent or rgba.alpha_of(drawn.pixels).max() < 250):
        joint |= part.faded_groups
    return bool(joint) and any(
        joint.intersection(other.groups) and other.extent.overlaps(part.extent) for other in before
    )


def _first_drawing(part: Part, below: list[Part] | None, stack: Stack, box: Box) -> Drawn:
    pixels = _drawing(part, below, stack, Grid.over(box))
    ink = rgba.ink_box(pixels)
    pixels = np.ascontiguousarray(pixels[ink.slices])
    return Drawn(part, below, box, ink.moved(box.x, box.y), pixels)


def _drawing(part: Part, below: list[Part] | None, stack: Stack, grid: Grid) -> np.ndarray:
    return stack.draw_alone(part, grid) if below is None else stack.draw_over(part, below, grid)
