"""Layers laid one over another as Photoshop lays them, each within its own box.

Pixels are premultiplied RGBA.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from everysize.masters import rgba
from everysize.masters.blends import NORMAL
from everysize.masters.psd.blending import PASS_THROUGH, blended, blended_colors, luma
from everysize.masters.psd.coats import Coat, coats_of
from everysize.masters.psd.curves import LEVELS
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.layers import Layer
from everysize.masters.psd.masks import Mask


def composite(layers: Sequence[Layer], grid: Grid, below: np.ndarray | None = None) -> np.ndarray:
    """It is `below` itself if there are no layers."""
    if below is not None and not layers:
        return below
    pixels = grid.blank() if below is None else below.copy()
    # A knockout cuts through to what lies below its group, or else to the Background.
    floor = pixels.copy() if any(layer.knocks_out for layer in layers) else None
    for layer in layers:
        is_everywhere = layer.adjustment or is_open_group(layer)
        if part := grid.part(grid.box if is_everywhere else layer.extent):
            own, area = part
            bed = floor[area] if floor is not None and layer.knocks_out else pixels[area]
            result = _laid(layer, pixels[area], bed, own)
            for channel in layer.spared_channels:
                result[..., channel] = np.minimum(pixels[area][..., channel], result[..., 3])
            pixels[area] = result
        if floor is not None and layer.is_background:
            floor = pixels.copy()
    return pixels


def is_open_group(layer: Layer) -> bool:
    """Whether its children blend with, and adjust, what is below the group."""
    if layer.children is None or layer.mode != PASS_THROUGH:
        return False
    return (
        not (layer.effects or layer.clipped or layer.tones or layer.knocks_out) and layer.fill == 1
    )


def shape_of(layer: Layer, grid: Grid) -> np.ndarray:
    """Its coverage with its masks, but without its opacity or effects."""
    return rgba.alpha_of(_masked_content(layer, grid))


def _laid(layer: Layer, below: np.ndarray, bed: np.ndarray, grid: Grid) -> np.ndarray:
    """`bed` is what it lies on within its own shape: `below`, unless it knocks that out."""
    if layer.adjustment:
        return _adjusted(layer, below, grid)
    if is_open_group(layer):
        result = composite(layer.children or (), grid, below)
        return rgba.mixed(below, result, _coverage(layer.masks, grid, layer.opacity))
    content, coats = _content_and_coats(layer, grid)
    if not coats and not layer.clipped and not layer.knocks_out:
        result = blended(below, content, layer.mode, layer.fill)
    else:
        outside = below
        for coat in coats:
            if coat.is_outside:
                outside = blended(outside, coat.pixels, coat.mode)
        # A shadow does not show through its own layer, unless the designer asks for that.
        if not all(effect.settings.get("layerConceals", True) for effect in layer.effects):
            bed = outside
        inside = _inside(layer, bed, content, [c for c in coats if not c.is_outside], grid)
        result = rgba.mixed(outside, inside, rgba.alpha_of(content))
    strength = _coverage(layer.late_masks, grid, layer.opacity)
    return rgba.mixed(below, result, _at_its_tones(layer, below, content, strength))


def _content_and_coats(layer: Layer, grid: Grid) -> tuple[np.ndarray, list[Coat]]:
    if not layer.effects:
        return _masked_content(layer, grid), []
    # Effects come from the shape around each pixel too.
    wider, area = grid.grown(layer.margin, layer.box.grown(layer.margin))
    content = _masked_content(layer, wider)
    shape = rgba.alpha_of(content)
    coats = [
        coat.cropped(area)
        for effect in layer.effects
        for coat in coats_of(effect, shape, wider, layer.frame)
    ]
    return content[area], coats


def _masked_content(layer: Layer, grid: Grid) -> np.ndarray:
    content = layer.content.draw(grid) if layer.content else composite(layer.children or (), grid)
    return rgba.faded(content, _coverage(layer.masks, grid))


def _inside(
    layer: Layer, bed: np.ndarray, content: np.ndarray, coats: list[Coat], grid: Grid
) -> np.ndarray:
    """How it looks within its shape, as if that were opaque."""
    pixels = composite(layer.clipped, grid, rgba.unfaded(content))
    if layer.blends_effects_first:
        for coat in coats:
            if coat.is_interior:
                pixels = blended(pixels, coat.pixels, coat.mode)
        coats = [coat for coat in coats if not coat.is_interior]
    pixels = blended(bed, pixels, layer.mode, layer.fill)
    for coat in coats:
        if coat.band is None:
            pixels = blended(pixels, coat.pixels, coat.mode)
        else:
            pixels = rgba.mixed(pixels, blended(bed, coat.pixels, coat.mode), coat.band)
    return pixels


def _adjusted(layer: Layer, below: np.ndarray, grid: Grid) -> np.ndarray:
    assert layer.adjustment
    alpha = rgba.alpha_of(below)
    if not cv2.hasNonZero(alpha):
        return below
    colors = rgba.colors_of(below)
    changed = layer.adjustment(colors)
    if layer.clipped:
        changed = rgba.colors_of(composite(layer.clipped, grid, rgba.opaque(changed)))
    if layer.mode != NORMAL:
        changed = blended_colors(colors, changed, layer.mode)
    result = rgba.faded(rgba.opaque(changed), alpha)
    strength = _coverage(layer.masks + layer.late_masks, grid, layer.opacity * layer.fill)
    return rgba.mixed(below, result, _at_its_tones(layer, below, result, strength))


def _coverage(masks: Sequence[Mask], grid: Grid, opacity: float = 1) -> rgba.Coverage:
    coverage: rgba.Coverage = opacity
    for mask in masks:
        coverage = rgba.faded(mask.coverage(grid), coverage)
    return coverage


def _at_its_tones(
    layer: Layer, below: np.ndarray, content: np.ndarray, coverage: rgba.Coverage
) -> rgba.Coverage:
    for tones in layer.tones:
        colors = rgba.colors_of(below if tones.is_of_below else content)
        levels = colors[..., tones.channel - 1] if tones.channel else luma(colors)[..., 0]
        start, full, last_full, end = tones.edges
        fades_in = ((LEVELS - start + 1) / max(full - start + 1, 1)).clip(0, 1)
        fades_out = ((end + 1 - LEVELS) / max(end + 1 - last_full, 1)).clip(0, 1)
        # Sliders that have crossed hide what lies between them.
        shown = np.minimum(fades_in, fades_out) if start <= end else np.maximum(fades_in, fades_out)
        coverage = rgba.faded((shown * 255).astype(np.uint8)[levels], coverage)
    return coverage
