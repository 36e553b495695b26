"""Draws one part of a canvas: by itself, or as it looks over others."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from everysize.masters import blends, rgba
from everysize.masters.blends import NORMAL
from everysize.masters.psd.compositor import composite, is_open_group
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.layers import Layer
from everysize.masters.psd.parts import Part, adjusts_below, parts_of, with_text_unclipped


class _Backdrop(NamedTuple):
    layers: list[Layer]
    grid: Grid
    pixels: np.ndarray


class Stack:
    def __init__(self, layers: list[Layer]) -> None:
        layers = with_text_unclipped(layers)
        self.parts = list(parts_of(layers))  # in painting order
        self._of_parts = {part.layer for part in self.parts}
        self._groups = dict(_with_groups(layers, None))  # each layer's own
        self._depths = {layer: depth for depth, layer in enumerate(self._groups)}
        self._adjusting = set(filter(adjusts_below, self._groups))
        # Blending parts are drawn from the bottom up, so each can go on from the last one's.
        self._backdrop: _Backdrop | None = None

    def draw_alone(self, part: Part, grid: Grid) -> np.ndarray:
        """Exactly as Photoshop would with all others hidden."""
        return composite(self._only([part]), grid)

    def draw_over(self, part: Part, below: Sequence[Part], grid: Grid) -> np.ndarray:
        """Plain colours and alpha that look as the part does when it blends with those below."""
        without, with_it = self._only(below), self._only([*below, part])
        shared = 0  # how many layers at the bottom are the same with it and without it
        if not any(layer.knocks_out for layer in with_it):
            while shared < len(without) and without[shared] is with_it[shared]:
                shared += 1
        backdrop = self._composite(without[:shared], grid)
        before = rgba.over_white(composite(without[shared:], grid, backdrop))
        if shared and with_it[shared] is part.layer:  # the next part's backdrop starts so
            shared += 1
            backdrop = composite([part.layer], grid, backdrop)
            self._keep(_Backdrop(with_it[:shared], grid, backdrop))
        after = rgba.over_white(composite(with_it[shared:], grid, backdrop))
        return blends.plain_difference(before, after, _least_alpha(part, grid))

    def _composite(self, layers: list[Layer], grid: Grid) -> np.ndarray:
        last = self._backdrop
        if last and last.grid == grid and last.layers == layers[: len(last.layers)]:
            pixels = composite(layers[len(last.layers) :], grid, last.pixels)
        else:
            pixels = composite(layers, grid)
        self._keep(_Backdrop(layers, grid, pixels))
        return pixels

    def _keep(self, backdrop: _Backdrop) -> None:
        """Only the largest at the document's own resolution, which takes longest to make again."""
        last, grid = self._backdrop, backdrop.grid
        if grid.is_native and (last is None or grid.box.area >= last.grid.box.area):
            self._backdrop = backdrop

    def _only(self, parts: Collection[Part]) -> list[Layer]:
        """The layers with no other parts, but with all adjustments."""
        shown = {layer for part in parts for layer in (part.layer, *part.groups)}
        members: dict[Layer | None, list[Layer]] = defaultdict(list)
        for layer in sorted(shown | self._adjusting, key=self._depths.__getitem__):
            members[self._groups[layer]].append(layer)
        return self._kept(None, members)

    def _kept(self, group: Layer | None, members: dict[Layer | None, list[Layer]]) -> list[Layer]:
        """A group with only these members. Groups within it that do nothing are opened out."""
        kept = []
        for layer in members[group]:
            if layer.adjustment or layer in self._of_parts:
                kept.append(layer)
                continue
            children = self._kept(layer, members)
            is_idle = is_open_group(layer) and layer.opacity == 1 and not layer.masks
            if is_idle and not any(child.knocks_out for child in children):
                kept += children
            else:
                kept.append(replace(layer, children=children, whole=layer))
        return kept


def _with_groups(layers: list[Layer], group: Layer | None) -> Iterator[tuple[Layer, Layer | None]]:
    """In painting order, and with those inside them, but not those clipped to them."""
    for layer in layers:
        yield layer, group
        yield from _with_groups(layer.children or [], layer)


def _least_alpha(part: Part, grid: Grid) -> np.ndarray | None:
    """What it keeps even where it makes no difference to what is below."""
    is_like_paint = part.mode == NORMAL or part.layer.is_text
    if part.layer.tones or not (is_like_paint or blends.keeps_strength(part.mode)):
        return None
    layer = part.layer
    if layer.knocks_out:
        layer = replace(layer, fill=1)
    for group in reversed(part.groups):  # their effects may be of other children's making
        layer = replace(group, children=[layer], effects=[], mode=NORMAL, whole=group)
    pixels = composite([layer], grid)
    return rgba.alpha_of(pixels) if is_like_paint else blends.strength(pixels, part.mode)
