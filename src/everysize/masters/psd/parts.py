"""The tree of layers cut into the parts that can move by themselves, and drawn part by part."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from everysize.masters.psd import rgba
from everysize.masters.psd.blending import DARKENING, LIGHTENING, NORMAL, PASS_THROUGH, extremes
from everysize.masters.psd.compositor import composite, is_open_group, shape_of
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.layers import Layer
from everysize.masters.psd.masks import Mask
from everysize.model.geometry import Box

_PLAIN_MODES = NORMAL, PASS_THROUGH


@dataclass(frozen=True, eq=False)
class Part:
    layer: Layer
    groups: tuple[Layer, ...]  # the outermost first
    is_adjusted: bool  # by an adjustment layer above it

    @cached_property
    def extent(self) -> Box:
        """Around all that it paints, in the document, with its groups' effects."""
        box = self.layer.extent
        for group in reversed(self.groups):
            if box.area:
                box = box.grown(group.margin).within(group.extent)
        return box.touched_pixels()

    @cached_property
    def mode(self) -> str:
        """Its own blend mode, or else that of its nearest group that has one."""
        modes = (layer.mode for layer in (self.layer, *reversed(self.groups)))
        return next((mode for mode in modes if mode not in _PLAIN_MODES), NORMAL)

    @cached_property
    def blends(self) -> bool:
        """Whether its look depends on the colours below it."""
        return _blends(self.layer) or any(_blends_itself(group) for group in self.groups)

    @cached_property
    def joint_groups(self) -> set[Layer]:
        """Those that fade or edge their children together, which shows where they overlap."""
        return {group for group in self.groups if _acts_on_the_whole(group)}

    def layers(self) -> list[Layer]:
        """All that have a say in its look, except adjustments above it."""
        clipped = [one for group in self.groups for layer in group.clipped for one in layer.walk()]
        return [*self.layer.walk(), *self.groups, *clipped]


class Stack:
    """The parts of one canvas, in painting order."""

    def __init__(self, layers: list[Layer]) -> None:
        self._layers = _with_text_unclipped(layers)
        self.parts = list(_parts(self._layers, (), is_adjusted=False))
        self._of_parts = {part.layer for part in self.parts}

    def draw(self, parts: Collection[Part], grid: Grid) -> np.ndarray:
        """Exactly as Photoshop would with all others hidden."""
        shown = {layer for part in parts for layer in (part.layer, *part.groups)}
        return composite(self._only(self._layers, shown), grid)

    def draw_over(self, part: Part, below: Sequence[Part], grid: Grid) -> np.ndarray:
        """Plain colours and alpha that look as the part does when it blends with those below."""
        before = rgba.over_white(self.draw(below, grid))
        after = rgba.over_white(self.draw([*below, part], grid))
        return rgba.plain_difference(before, after, self._body(part, grid))

    def _body(self, part: Part, grid: Grid) -> np.ndarray:
        """The alpha that it keeps even where it makes no difference to what is below."""
        layer = part.layer
        for group in reversed(part.groups):  # their effects may be of other children's making
            layer = replace(group, children=[layer], effects=[], mode=NORMAL, whole=group)
        pixels = composite([layer], grid)
        alpha = rgba.alpha_of(pixels)
        if part.layer.tones or part.layer.knocks_out:
            return np.zeros_like(alpha)
        if part.mode == NORMAL or part.layer.is_text:
            return alpha
        low, high = extremes(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB))
        if part.mode == "multiply":
            return cv2.subtract(alpha, low[..., 0])
        if part.mode == "screen":
            return high[..., 0]
        return np.zeros_like(alpha)

    def _only(self, layers: list[Layer], shown: set[Layer]) -> list[Layer]:
        kept = []
        for layer in layers:
            if layer.adjustment or (layer in shown and layer in self._of_parts):
                kept.append(layer)
            elif layer in shown or _adjusts_below(layer):
                children = self._only(layer.children or [], shown)
                kept.append(replace(layer, children=children, whole=layer))
        return kept


def changes_what_is_below(part: Part) -> bool:
    """Whether its mode gives it no look of its own. Ink on paper, and light on black, have one."""
    return part.mode != NORMAL and part.mode not in DARKENING | LIGHTENING


def _parts(layers: list[Layer], groups: tuple[Layer, ...], is_adjusted: bool) -> Iterator[Part]:
    last_adjustment = max((n for n, one in enumerate(layers) if _adjusts_below(one)), default=-1)
    for number, layer in enumerate(layers):
        is_under_one = is_adjusted or number < last_adjustment
        if layer.children is not None and not _is_one_thing(layer):
            yield from _parts(layer.children, (*groups, layer), is_under_one)
        elif not layer.adjustment:
            yield Part(layer, groups, is_under_one)


def _is_one_thing(group: Layer) -> bool:
    """A group with one shadow or outline round it all, or one blend mode, stays together."""
    if _has_text(group):
        return False
    return group.mode not in _PLAIN_MODES or any(effect.reach for effect in group.effects)


def _has_text(layer: Layer) -> bool:
    return any(one.is_text for one in layer.walk())


def _adjusts_below(layer: Layer) -> bool:
    if is_open_group(layer):
        return any(map(_adjusts_below, layer.children or ()))
    return layer.adjustment is not None


def _blends(layer: Layer) -> bool:
    return _blends_itself(layer) or (
        is_open_group(layer) and any(map(_blends, layer.children or ()))
    )


def _blends_itself(layer: Layer) -> bool:
    if layer.mode not in _PLAIN_MODES or layer.tones:
        return True
    return any(
        effect.mode != NORMAL
        and (effect.outward_share or layer.fill < 1 or effect.kind == "stroke")
        for effect in layer.effects
    )


def _acts_on_the_whole(group: Layer) -> bool:
    is_faded = group.opacity < 1 or group.fill < 1 or bool(group.masks or group.late_masks)
    return is_faded or any(effect.reach for effect in group.effects)


def _with_text_unclipped(layers: list[Layer]) -> list[Layer]:
    """Text that is clipped to a layer becomes a layer above it, masked by that layer's shape.

    So do those clipped above the text, to keep their order.
    """
    result = []
    for layer in layers:
        if layer.children is not None:
            layer.children = _with_text_unclipped(layer.children)
        result.append(layer)
        first = next((n for n, one in enumerate(layer.clipped) if _has_text(one)), None)
        if first is not None and not layer.adjustment:
            layer.clipped, freed = layer.clipped[:first], layer.clipped[first:]
            for one in _with_text_unclipped(freed):
                (one.late_masks if one.effects else one.masks).append(_mask_of(layer))
                one.opacity *= layer.opacity
                result.append(one)
    return result


def _mask_of(base: Layer) -> Mask:
    return Mask(lambda grid: shape_of(base, grid), base.box)
