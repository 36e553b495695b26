"""The tree of layers cut into the parts that can move by themselves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from everysize.masters.blends import NORMAL
from everysize.masters.psd.blending import PASS_THROUGH
from everysize.masters.psd.compositor import is_open_group, shape_of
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
    def faded_groups(self) -> set[Layer]:
        """Those that fade their children together, which shows where these overlap."""
        return {g for g in self.groups if g.opacity < 1 or g.fill < 1 or g.masks or g.late_masks}

    @cached_property
    def edged_groups(self) -> set[Layer]:
        """Those with one shadow or outline round all their children."""
        return {group for group in self.groups if group.margin}

    @property
    def is_recolored(self) -> bool:
        """By any adjustment layer, above it or clipped to it."""
        return self.is_adjusted or any(layer.adjustment for layer in self.layers())

    @property
    def hides_what_is_below(self) -> bool:
        """Wherever it is opaque by itself."""
        return not self.blends and not self.edged_groups

    def layers(self) -> list[Layer]:
        """All that have a say in its look, except adjustments above it."""
        clipped = [one for group in self.groups for layer in group.clipped for one in layer.walk()]
        return [*self.layer.walk(), *self.groups, *clipped]


def parts_of(
    layers: list[Layer], groups: tuple[Layer, ...] = (), is_adjusted: bool = False
) -> Iterator[Part]:
    """In painting order."""
    last_adjustment = max((n for n, one in enumerate(layers) if adjusts_below(one)), default=-1)
    for number, layer in enumerate(layers):
        is_under_one = is_adjusted or number < last_adjustment
        if layer.children is not None and not _is_one_thing(layer):
            yield from parts_of(layer.children, (*groups, layer), is_under_one)
        elif not layer.adjustment:
            yield Part(layer, groups, is_under_one)


def _is_one_thing(group: Layer) -> bool:
    """A group with one shadow or outline round it all, or one blend mode, stays together."""
    if _has_text(group):
        return False
    return group.mode not in _PLAIN_MODES or group.margin > 0


def _has_text(layer: Layer) -> bool:
    return any(one.is_text for one in layer.walk())


def adjusts_below(layer: Layer) -> bool:
    if is_open_group(layer):
        return any(map(adjusts_below, layer.children or ()))
    return layer.adjustment is not None


def _blends(layer: Layer) -> bool:
    return _blends_itself(layer) or (
        is_open_group(layer) and any(map(_blends, layer.children or ()))
    )


def _blends_itself(layer: Layer) -> bool:
    if layer.mode not in _PLAIN_MODES or layer.tones or layer.knocks_out or layer.spared_channels:
        return True
    return any(
        effect.mode != NORMAL
        and (effect.outward_share or layer.fill < 1 or effect.kind == "stroke")
        for effect in layer.effects
    )


def with_text_unclipped(layers: list[Layer]) -> list[Layer]:
    """Text that is clipped to a layer becomes a layer above it, masked by that layer's shape.

    So do those clipped above the text, to keep their order.
    """
    result = []
    for layer in layers:
        if layer.children is not None:
            layer.children = with_text_unclipped(layer.children)
        result.append(layer)
        first = next((n for n, one in enumerate(layer.clipped) if _has_text(one)), None)
        if first is not None and not layer.adjustment:
            layer.clipped, freed = layer.clipped[:first], layer.clipped[first:]
            for one in with_text_unclipped(freed):
                (one.late_masks if one.effects else one.masks).append(_mask_of(layer))
                one.opacity *= layer.opacity
                result.append(one)
    return result


def _mask_of(base: Layer) -> Mask:
    return Mask(lambda grid: shape_of(base, grid), base.box)
