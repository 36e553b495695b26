"""Keeping buttons and logos distinct from what is behind them."""

import math

import numpy as np
from msgspec.structs import replace

from everysize.layout.context import Context
from everysize.layout.finish.background import Background
from everysize.layout.finish.layers import PlacedElement, image_layer, named, with_effects
from everysize.layout.finish.shades import LOGO_CONTRAST
from everysize.look.contrast import DARK_TAB, LEAST_VISIBILITY, visibility_on
from everysize.model.analysis import Artwork
from everysize.model.color import WHITE, Color
from everysize.model.geometry import Box
from everysize.model.layout import ShownElement
from everysize.model.paint import Outline
from everysize.model.scene import Contour, GroupLayer, Layer, ShapeLayer

_LOST_PLATE = 48  # the distance in RGB below which a plate melts into its ground
_LOST_ROUNDEL, _RING = 90, 0.045  # likewise; of its diameter
_HELPED_BY_SHADE = 0.6  # the visibility that a shade must carry a logo past
_WEIGHT_OF_WORST = 0.3  # beside the typical colour behind a logo
_CALM, _LOSS_PER_BUSYNESS = 0.25, 0.9
_CLEAR_ENOUGH = 0.85  # of versions that reach this, the first is used
_WITHOUT_TAB_IN_A_TABBED_SET = 0.9  # so that the set stays alike
_WHITE_TAB_WILL_DO = 0.8
# A rim that no room was kept for: the least of these shares of the logo, the margin and the gap.
_RIM_OF_LOGO, _RIM_OF_MARGIN, _RIM_OF_GAP, _LEAST_RIM = 0.24, 0.6, 0.45, 2


def shade_would_help(versions: tuple[Artwork, ...], box: Box, background: Background) -> bool:
    """Whether a logo is lost here, but would show on the ground's colour."""
    palette = background.photo.palette
    worst = background.extreme(box, lightest=palette.is_dark)
    if not versions or worst.contrast(palette.ink) > LOGO_CONTRAST:
        return False
    seen = [visibility_on(version, worst, palette.ground) for version in versions]
    here, on_ground = np.max(seen, axis=0)
    return bool(here < _HELPED_BY_SHADE < on_ground)


def made_visible(
    layer: Layer, placed: PlacedElement, background: Background, context: Context
) -> Layer:
    shown, element = ShownElement.of(layer), placed.element
    if shown.plate and isinstance(layer, GroupLayer):
        is_roundel = element.role == "badge" and abs(shown.box.width - shown.box.height) <= 1
        plate = _ringed(shown.plate, background) if is_roundel else shown.plate
        return replace(layer, layers=(_distinct_plate(plate, background), *layer.layers[1:]))
    if shown.image and element.block != "product":
        visible = named(_visible_image(placed, shown.box, background, context), element)
        return with_effects(visible, element, shown.box.height)
    return layer


def _ringed(plate: ShapeLayer, background: Background) -> ShapeLayer:
    """A roundel that is like the photo behind any part of it gets a ring of the plain ground."""
    ground, box = background.photo.palette.ground, plate.box
    if plate.outline or not isinstance(plate.fill, Color):
        return plate
    halves = (
        box._replace(height=box.height / 2),
        box._replace(y=box.centre[1], height=box.height / 2),
    )
    nearest = min(math.dist(background.typical(half), plate.fill) for half in halves)
    if nearest >= _LOST_ROUNDEL or math.dist(ground, plate.fill) < _LOST_ROUNDEL:
        return plate
    ring = _RING * box.width
    return replace(plate, outline=Outline(paint=ground, width=ring))


def _distinct_plate(plate: ShapeLayer, background: Background) -> ShapeLayer:
    """One that is like its ground gets an outline, just inside its edge."""
    behind = background.typical(plate.box)
    if (
        plate.outline
        or not isinstance(plate.fill, Color)
        or math.dist(behind, plate.fill) >= _LOST_PLATE
    ):
        return plate
    contour, width = plate.contour, background.scale
    if not contour.path:
        contour = Contour(
            box=plate.box.grown(-width / 2), radius=max(contour.radius - width / 2, 0)
        )
    outline = Outline(paint=background.photo.palette.label_on(behind), width=width)
    return replace(plate, contour=contour, outline=outline)


def _visible_image(
    placed: PlacedElement, box: Box, background: Background, context: Context
) -> Layer:
    """Its best version; or, if none shows, its first on a tab."""
    versions, look = placed.measured.prepared.artworks, context.prepared.look
    extremes = background.extreme(box, lightest=True), background.extreme(box, lightest=False)
    behind = background.typical(box), *extremes
    lost_to_busyness = _LOSS_PER_BUSYNESS * max(background.busyness(box) - _CALM, 0)
    seen = []
    for version in versions:
        typical, *worst = visibility_on(version, *behind)
        blended = (1 - _WEIGHT_OF_WORST) * typical + _WEIGHT_OF_WORST * min(worst)
        seen.append(blended if version.has_own_ground else blended - lost_to_busyness)
    best = int(np.minimum(seen, _CLEAR_ENOUGH).argmax())
    if seen[best] >= (_WITHOUT_TAB_IN_A_TABBED_SET if look.logo_needs_tab else LEAST_VISIBILITY):
        return image_layer(versions[best], box, background.scale)
    return _on_tab(placed, box, context)


def _on_tab(placed: PlacedElement, box: Box, context: Context) -> Layer:
    measured, canvas, scale = placed.measured, context.canvas, context.canvas.scale
    artwork = measured.prepared.artworks[0]
    rim = round((measured.height - measured.size) / 2 * scale)
    if not rim:  # no room was kept, so half comes from the logo's own box, if it can spare it
        room = min(_RIM_OF_MARGIN * canvas.margin_y, _RIM_OF_GAP * canvas.gap) * scale
        rim = max(round(min(_RIM_OF_LOGO * box.height, room)), _LEAST_RIM)
        least, _ = context.sizes.image_heights(placed.element, artwork.aspect)
        box = box.grown(-min(rim, max(box.height - least * scale, 0)) / 2)
    image = image_layer(artwork, box, scale)
    on_white, on_dark = visibility_on(artwork, WHITE, DARK_TAB)
    color = WHITE if on_white >= min(on_dark, _WHITE_TAB_WILL_DO) else DARK_TAB
    tab = image.box.grown(rim)
    contour = Contour(box=tab, radius=canvas.look.images.tab_radius * tab.height)
    return GroupLayer(layers=(ShapeLayer(role="plate", contour=contour, fill=color), image))
