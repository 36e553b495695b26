"""Layers laid one over another as Photoshop lays them, each within its own box.

Pixels are premultiplied RGBA.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from everysize.masters.psd import rgba
from everysize.masters.psd.blending import NORMAL, PASS_THROUGH, blended, blended_colors, luma
from everysize.masters.psd.coats import Coat, coats_of
from everysize.masters.psd.curves import LEVELS
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.layers import Layer
from everysize.masters.psd.masks import Mask


def composite(layers: Sequence[Layer], grid: Grid, below: np.ndarray | None = None) -> np.ndarray:
    pixels = grid.blank() if below is None else below.copy()
    for layer in layers:
        is_everywhere = layer.adjustment or is_open_group(layer)
        if part := grid.part(grid.box if is_everywhere else layer.extent):
            own, area = part
            pixels[area] = _laid(layer, pixels[area], own)
    return pixels


def is_open_group(layer: Layer) -> bool:
    """Whether its children blend with, and adjust, what is below the group."""
    if layer.children is None or layer.mode != PASS_THROUGH:
        return False
    return not (layer.effects or layer.clipped or layer.tones) and layer.fill == 1


def shape_of(layer: Layer, grid: Grid) -> np.ndarray:
    """Its coverage with its masks, but without its opacity or effects."""
    return rgba.alpha_of(_masked_content(layer, grid))


def _laid(layer: Layer, below: np.ndarray, grid: Grid) -> np.ndarray:
    if layer.adjustment:
        return _adjusted(layer, below, grid)
    if is_open_group(layer):
        result = composite(layer.children or (), grid, below)
        return rgba.mixed(below, result, _coverage(layer.masks, grid, layer.opacity))
    if layer.effects:
        wider, area = grid.grown(layer.margin, layer.box.grown(layer.margin))
        content = _masked_content(layer, wider)
        shape = rgba.alpha_of(content)
        coats = [
            coat._replace(pixels=coat.pixels[area], band=_cropped(coat.band, area))
            for effect in layer.effects
            for coat in coats_of(effect, shape, wider, layer.frame)
        ]
        content = content[area]
        result = _with_effects(layer, below, content, coats, grid)
    else:
        content = _masked_content(layer, grid)
        if layer.clipped:
            content = rgba.faded(_face(layer, content, grid), rgba.alpha_of(content))
        result = blended(below, content, layer.mode, layer.fill)
    strength = _coverage(layer.late_masks, grid, layer.opacity)
    return rgba.mixed(below, result, _at_its_tones(layer, below, content, strength))


def _cropped(plane: np.ndarray | None, area: tuple[slice, slice]) -> np.ndarray | None:
    return None if plane is None else plane[area]


def _masked_content(layer: Layer, grid: Grid) -> np.ndarray:
    content = layer.content.draw(grid) if layer.content else composite(layer.children or (), grid)
    return rgba.faded(content, _coverage(layer.masks, grid))


def _face(layer: Layer, content: np.ndarray, grid: Grid) -> np.ndarray:
    """Its colours with the layers that are clipped to it, opaque."""
    return composite(layer.clipped, grid, rgba.opaque(rgba.colors_of(content)))


def _with_effects(
    layer: Layer, below: np.ndarray, content: np.ndarray, coats: list[Coat], grid: Grid
) -> np.ndarray:
    outside = below
    for coat in coats:
        if coat.is_outside:
            outside = blended(outside, coat.pixels, coat.mode)
    inside = _face(layer, content, grid)
    inner_coats = [coat for coat in coats if not coat.is_outside]
    if layer.blends_effects_first:
        for coat in inner_coats:
            if coat.is_interior:
                inside = blended(inside, coat.pixels, coat.mode)
        inner_coats = [coat for coat in inner_coats if not coat.is_interior]
    # A shadow does not show through its own layer, unless the designer asks for that.
    is_concealed = all(effect.settings.get("layerConceals", True) for effect in layer.effects)
    inside = blended(below if is_concealed else outside, inside, layer.mode, layer.fill)
    for coat in inner_coats:
        if coat.band is None:
            inside = blended(inside, coat.pixels, coat.mode)
        else:
            inside = rgba.mixed(inside, blended(below, coat.pixels, coat.mode), coat.band)
    return rgba.mixed(outside, inside, rgba.alpha_of(content))


def _adjusted(layer: Layer, below: np.ndarray, grid: Grid) -> np.ndarray:
    assert layer.adjustment
    alpha = rgba.alpha_of(below)
    if not cv2.hasNonZero(alpha):
        return below
    colors = rgba.colors_of(below)
    changed = rgba.colors_of(composite(layer.clipped, grid, rgba.opaque(layer.adjustment(colors))))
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
