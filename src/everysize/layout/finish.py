"""A plan to a layout: whole pixels, scrims, a visible logo, and the checks."""

from everysize.layout import checks
from everysize.layout.brief import Brief
from everysize.layout.contrast import Ground
from everysize.layout.plan import Plan
from everysize.layout.ruler import Ruler
from everysize.layout.setting_out import set_out
from everysize.layout.standing_out import made_visible, wants_scrim
from everysize.layout.terrain import Terrain
from everysize.layout.window import fades, window_of
from everysize.model.analysis import REACH
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.model.layout import Layout

_BORDER = Color(118, 118, 118)
_PALE = 0.72  # the luminance above which an ad's edge melts into a white page


def finish(plan: Plan, brief: Brief, terrain: Terrain, ruler: Ruler) -> Layout:
    placement, palette = ruler.placement, terrain.palette
    scale, canvas = placement.scale, Box(0, 0, *placement.pixels)
    bounds = plan.bounds.scaled(scale, scale).snapped()
    photo, window = window_of(plan, bounds, terrain, scale)
    ground = Ground(
        terrain, photo, window.box if plan.composition == "fade" else bounds, canvas, scale
    )
    if plan.composition == "fade":
        ground.scrims += fades(window.box, photo, canvas, terrain, ruler)

    placed = list(set_out(plan.frame, palette, scale))
    texts = [element for _, element in placed if element.lines and not element.plate]
    logos = [element.box for item, element in placed if wants_scrim(item, element, ground, terrain)]
    ground.veil(texts, logos, plan.frame.stage.scaled(scale, scale), 0.3 * ruler.unit * scale)
    elements = tuple(
        made_visible(item, element, ground, terrain, ruler) for item, element in placed
    )

    subject = terrain.subject
    is_extended = plan.composition == "extended" and terrain.analysis.alpha is None
    return Layout(
        *placement.pixels,
        scale,
        plan.composition,
        plan.frame.name,
        palette.ground,
        window,
        Box(0, 0, 1, 1).grown(REACH).laid_on(photo) if is_extended else None,
        tuple(ground.scrims),
        elements,
        _BORDER if placement.border and elements and _is_pale(ground, canvas) else None,
        plan.frame.version.dropped,
        checks.warnings(plan, elements, ground, brief, terrain, ruler),
        {name: round(float(value), 3) for name, value in plan.score.items() if abs(value) >= 0.005},
        subject.box and subject.box.laid_on(photo),
        tuple(head.laid_on(photo) for head in subject.heads),
    )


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
