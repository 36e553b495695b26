"""A plan to a layout: whole pixels, scrims, a visible logo, and the checks."""

import math
from collections.abc import Iterator

import numpy as np

from everysize.layout import checks
from everysize.layout.blocks import Item
from everysize.layout.brief import Brief
from everysize.layout.contrast import Ground
from everysize.layout.palette import visibility
from everysize.layout.plan import Plan
from everysize.layout.ruler import Ruler
from everysize.layout.setting_out import set_out, with_artwork
from everysize.layout.terrain import Terrain
from everysize.model.analysis import GRID, REACH
from everysize.model.color import WHITE, Color
from everysize.model.geometry import Box
from everysize.model.layout import Layout, Placed, Plate, Scrim, Window

VISIBLE = 0.4  # of `visibility`: below it, a logo gets a tab to sit on
TAB_DARK = Color(24, 24, 27)
_BORDER = Color(118, 118, 118)
_PALE = 0.72  # the luminance above which an ad's edge melts into a white page


def finish(plan: Plan, brief: Brief, terrain: Terrain, ruler: Ruler) -> Layout:
    placement, palette = ruler.placement, terrain.palette
    scale, canvas = placement.scale, Box(0, 0, *placement.pixels)
    bounds = plan.bounds.scaled(scale, scale).snapped()
    photo, window = _window(plan, bounds, terrain, scale)
    ground = Ground(
        terrain, photo, window.box if plan.composition == "fade" else bounds, canvas, scale
    )
    if plan.composition == "fade":
        ground.scrims += _fades(window.box, photo, canvas, terrain, ruler)

    placed = list(set_out(plan.frame, palette, scale))
    texts = [element for _, element in placed if element.lines and not element.plate]
    logos = [
        element.box for item, element in placed if _wants_scrim(item, element, ground, terrain)
    ]
    ground.veil(texts, logos, plan.frame.stage.scaled(scale, scale), 0.3 * ruler.unit * scale)
    elements = tuple(
        _made_visible(item, element, ground, terrain, ruler) for item, element in placed
    )

    def on_canvas(box: Box) -> Box:
        return box.scaled(photo.width, photo.height).moved(photo.x, photo.y)

    subject = terrain.subject
    is_extended = plan.composition == "extended" and terrain.analysis.alpha is None
    return Layout(
        *placement.pixels,
        scale,
        plan.composition,
        plan.frame.name,
        palette.ground,
        window,
        on_canvas(Box(0, 0, 1, 1).grown(REACH)) if is_extended else None,
        tuple(ground.scrims),
        elements,
        _BORDER if placement.border and elements and _is_pale(ground, canvas) else None,
        plan.frame.version.dropped,
        checks.warnings(plan, elements, ground, brief, terrain, ruler),
        {name: round(value, 3) for name, value in plan.score.items() if abs(value) >= 0.005},
        subject.box and on_canvas(subject.box),
        tuple(map(on_canvas, subject.heads)),
        bounds if is_extended and bounds != canvas else None,
    )


def _window(plan: Plan, bounds: Box, terrain: Terrain, scale: int) -> tuple[Box, Window]:
    """Where the whole photo lies, and the part of it that fills whole pixels."""
    photo, whole = plan.photo.scaled(scale, scale), Box(0, 0, *terrain.size)
    if plan.composition == "carved":
        return photo, Window(whole, bounds, carved=True)
    box = bounds
    if plan.composition in ("extended", "fade"):
        left, top, right, bottom = photo.grown(0.05).within(bounds).edges
        box = Box.between(math.ceil(left), math.ceil(top), math.floor(right), math.floor(bottom))
    # Rounding may have left the box a fraction of a pixel larger than the photo.
    zoom = min(whole.width / photo.width, whole.width / box.width, whole.height / box.height)
    width, height = box.width * zoom, box.height * zoom
    x = min(max((box.x - photo.x) * zoom, 0), whole.width - width)
    y = min(max((box.y - photo.y) * zoom, 0), whole.height - height)
    window = Window(Box(max(x, 0), max(y, 0), width, height), box)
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


def _fades(box: Box, photo: Box, canvas: Box, terrain: Terrain, ruler: Ruler) -> Iterator[Scrim]:
    """Solid ground past each edge at which the photo falls short, thinning out towards the subject."""
    for side, (own, end) in enumerate(zip(box.edges, canvas.edges, strict=True)):
        if own != end:
            edges = list(canvas.edges)
            edges[(side + 2) % 4] = own
            length = min(
                terrain.margins[side] * photo[2 + side % 2],
                2.2 * ruler.fade * ruler.placement.scale,
            )
            yield Scrim(Box.between(*edges), max(length, 1), terrain.palette.ground, 1)


def _wants_scrim(item: Item, element: Placed, ground: Ground, terrain: Terrain) -> bool:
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


def _made_visible(
    item: Item, element: Placed, ground: Ground, terrain: Terrain, ruler: Ruler
) -> Placed:
    """A button like its ground gets an outline; a logo gets its best version, and else a tab."""
    if plate := element.plate:
        under = ground.typical(element.box)
        if math.dist(under, plate.color) < 48:
            return element._replace(plate=plate._replace(outline=terrain.palette.label_on(under)))
    if element.role != "logo":
        return element
    artworks, box = item.piece.artworks, element.box
    under_it = np.array(
        [ground.typical(box), WHITE, TAB_DARK, ground.worst(box, True), ground.worst(box, False)]
    )
    seen = np.array([visibility(artwork, under_it) for artwork in artworks])
    seen[:, 0] = 0.7 * seen[:, 0] + 0.3 * seen[:, 3:].min(1)
    version = int(np.minimum(seen[:, 0], 0.85).argmax())
    if seen[version, 0] >= VISIBLE:
        return with_artwork(item, version, box)
    # The tab takes half of its padding from the logo's own box, if the logo can spare it.
    scale, aspect = ruler.placement.scale, artworks[0].aspect
    padding = max(
        round(min(0.24 * box.height, 0.6 * ruler.margin_y * scale, 0.6 * ruler.margin_x * scale)), 2
    )
    least = ruler.image_heights(item.piece.element, aspect)[0] * scale
    element = with_artwork(item, 0, box.grown(-min(padding / 2, max(box.height - least, 0) / 2)))
    tab = element.box.grown(padding)
    color = WHITE if seen[0, 1] >= min(seen[0, 2], 0.8) else TAB_DARK
    return element._replace(plate=Plate(tab, color, 0.06 * tab.height))


def _is_pale(ground: Ground, canvas: Box) -> bool:
    _, _, width, height = canvas
    sides = (
        Box(0, 0, width, 1),
        Box(0, height - 1, width, 1),
        Box(0, 0, 1, height),
        Box(width - 1, 0, 1, height),
    )
    return any(
        ground.worst(side, True).luminance > _PALE and ground.typical(side).luminance > _PALE
        for side in sides
    )
