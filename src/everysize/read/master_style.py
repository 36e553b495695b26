"""How words are set in place of a master's layer that has no lettering of its own."""

import math

from msgspec.structs import replace

from everysize.model.ad import MasterLayer, MasterTable
from everysize.model.geometry import Box
from everysize.model.master import COPY_ROLES, Part
from everysize.model.master_lettering import Lettering


def lettering_in_place_of(part: Part, master: MasterTable) -> Lettering:
    """Copy is set as its neighbour is. A wordmark's words are plain, and as tall as it was."""
    height, color = part.body.height, part.color.hex if part.color else None
    neighbour = _neighbour(part, master) if part.role in COPY_ROLES else None
    if neighbour is None:
        return Lettering(size=height, color=color or "#000000")
    style = Lettering(
        size=height if part.role == "headline" else min(neighbour.size, height),
        font=neighbour.font,
        kind=neighbour.kind,
        weight=neighbour.weight,
        stretch=neighbour.stretch,
        capitals=neighbour.capitals,
        color=color or neighbour.color,
    )
    # The neighbour's colour may show only by these.
    effects = {"outline": neighbour.outline, "highlight": neighbour.highlight}
    return style if color else replace(style, **effects)


def _neighbour(part: Part, master: MasterTable) -> Lettering | None:
    """The nearest copy, on the same ground if any is. Small print serves small print first."""

    def unlikeness(layer: MasterLayer) -> tuple[bool, bool, float]:
        distance = math.dist(Box(*(layer.body or layer.box)).centre, part.body.centre)
        return (layer.role == "legal") != (part.role == "legal"), layer.on != part.on, distance

    copy = [layer for layer in master.layers.values() if layer.lettering]
    return min(copy, key=unlikeness).lettering if copy else None
