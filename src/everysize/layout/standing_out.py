"""Keeping the button and the logo distinct from their ground."""

import math

import numpy as np

from everysize.layout.contrast import Ground
from everysize.layout.items import Item
from everysize.layout.palette import VISIBLE, visibility
from everysize.layout.ruler import Ruler
from everysize.layout.setting_out import with_artwork
from everysize.layout.terrain import Terrain
from everysize.model.color import WHITE, Color
from everysize.model.layout import Placed, Plate

TAB_DARK = Color(24, 24, 27)


def wants_scrim(item: Item, element: Placed, ground: Ground, terrain: Terrain) -> bool:
    if element.role != "logo":
        return False
    palette = terrain.palette
    worst = ground.worst(element.box, lightest=palette.is_dark)
    if worst.contrast(palette.ink) > 2.6:
        return False
    here, on_ground = np.max(
        [visibility(art, np.array([worst, palette.ground])) for art in item.piece.artworks], 0
    )
    return bool(here < 0.6 < on_ground)


def made_visible(
    item: Item, element: Placed, ground: Ground, terrain: Terrain, ruler: Ruler
) -> Placed:
    """A button like its ground gets an outline; a logo gets its best version, and else a tab."""
    if plate := element.plate:
        under = ground.typical(element.box)
        if math.dist(under, plate.color) < 48:
            return element._replace(plate=plate._replace(outline=terrain.palette.label_on(under)))
    if element.role not in ("logo", "image"):
        return element
    artworks, box = item.piece.artworks, element.box
    under_it = np.array(
        [ground.typical(box), WHITE, TAB_DARK, ground.worst(box, True), ground.worst(box, False)]
    )
    seen = np.array([visibility(artwork, under_it) for artwork in artworks])
    seen[:, 0] = 0.7 * seen[:, 0] + 0.3 * seen[:, 3:].min(1)
    seen[:, 0] -= [
        0.9 * max(ground.busyness(box) - 0.25, 0) * (not art.has_own_ground) for art in artworks
    ]
    version = int(np.minimum(seen[:, 0], 0.85).argmax())
    if seen[version, 0] >= (0.9 if terrain.logo_needs_tab else VISIBLE):  # keep the set alike
        return with_artwork(item, version, box, ruler.placement.scale)
    scale, padding = (
        ruler.placement.scale,
        round((item.height - item.size) / 2 * ruler.placement.scale),
    )
    if not padding:  # no room was kept, so half comes from the logo's own box, if it can spare it
        padding = max(
            round(min(0.24 * box.height, 0.6 * ruler.margin_y * scale, 0.45 * ruler.gap * scale)), 2
        )
        least = ruler.image_heights(item.piece.element, artworks[0].aspect)[0] * scale
        box = box.grown(-min(padding / 2, max(box.height - least, 0) / 2))
    element = with_artwork(item, 0, box, scale)
    tab = element.box.grown(padding)
    color = WHITE if seen[0, 1] >= min(seen[0, 2], 0.8) else TAB_DARK
    return element._replace(plate=Plate(tab, color, 0.06 * tab.height))
