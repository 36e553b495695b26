"""The part of the photo that shows, and how its edges melt into what lies beyond."""

import math
from collections.abc import Iterator

import numpy as np

from everysize.layout.plan import Plan
from everysize.layout.ruler import Ruler
from everysize.layout.terrain import Terrain
from everysize.model.analysis import GRID
from everysize.model.geometry import Box
from everysize.model.layout import Scrim, Window


def window_of(plan: Plan, bounds: Box, terrain: Terrain, scale: int) -> tuple[Box, Window]:
    """Where the whole photo lies, and the part of it that fills whole pixels."""
    photo = plan.photo.scaled(scale, scale)
    if plan.composition == "carved":
        return photo, Window(Box(0, 0, *terrain.size), bounds, carved=True)
    box = bounds
    if plan.composition in ("extended", "fade"):
        left, top, right, bottom = photo.grown(0.05).within(bounds).edges
        box = Box.between(math.ceil(left), math.ceil(top), math.floor(right), math.floor(bottom))
    window = Window.onto(photo, box, terrain.size)
    if plan.composition == "extended" and terrain.analysis.alpha is None:
        window = window._replace(feather=_feather(window, photo, bounds, terrain))
    return photo, window


def _feather(
    window: Window, photo: Box, bounds: Box, terrain: Terrain
) -> tuple[int, int, int, int]:
    """On each extended side, as wide a fade as stays clear of the subject."""
    shown = window.source.scaled(GRID / terrain.size[0], GRID / terrain.size[1]).grown(0.5)
    body = (terrain.subject.mask[shown.slices] > 0.25) & bool(terrain.subject.parts)
    across, down = np.append(body.any(0), True), np.append(body.any(1), True)
    free = [
        across.argmax(),
        down.argmax(),
        np.roll(across[::-1], -1).argmax(),
        np.roll(down[::-1], -1).argmax(),
    ]
    left, top, right, bottom = (
        0 if own == end else max(round(min(max(int(cells) - 1, 1.5) / GRID, 0.3) * length), 1)
        for own, end, cells, length in zip(
            window.box.edges, bounds.edges, free, photo[2:] * 2, strict=True
        )
    )
    return left, top, right, bottom


def fades(box: Box, photo: Box, canvas: Box, terrain: Terrain, ruler: Ruler) -> Iterator[Scrim]:
    """Solid ground past each edge where the photo falls short, thinning towards the subject."""
    for side, (own, end) in enumerate(zip(box.edges, canvas.edges, strict=True)):
        if own != end:
            edges = list(canvas.edges)
            edges[(side + 2) % 4] = own
            length = min(
                terrain.margins[side] * photo[2 + side % 2],
                2.2 * ruler.fade * ruler.placement.scale,
            )
            yield Scrim(Box.between(*edges), max(length, 1), terrain.palette.ground, 1)
