"""A choice to a layout: the photo's backing, shades, the elements and a border, in that order."""

from collections.abc import Iterable, Sequence

from everysize.layout.arrange.arrangement import is_row
from everysize.layout.context import Choice, Context
from everysize.layout.finish import checks
from everysize.layout.finish.background import Background
from everysize.layout.finish.layers import (
    PlacedElement,
    block_guide,
    element_layer,
    placed_elements,
)
from everysize.layout.finish.shades import add_shades
from everysize.layout.finish.visible import made_visible, shade_would_help
from everysize.layout.measure.canvas import Canvas
from everysize.layout.photo.treatments.base import PlacedPhoto
from everysize.model.geometry import Box
from everysize.model.guides import Guides
from everysize.model.layout import Layout, ShownElement, shown_elements
from everysize.model.paint import Outline
from everysize.model.scene import Contour, Layer, Scene, ShapeLayer

_SHADE_FADE = 0.3  # in units
PALE = 0.72  # the luminance above which an ad's edge melts into a white page
_LEAST_TERM = 0.005  # that is worth showing to a person


def finish(choice: Choice, context: Context) -> Layout:
    canvas, photo, arrangement = context.canvas, context.photo, choice.arrangement
    whole_photo = canvas.in_file(choice.whole_photo)
    area = canvas.in_file(choice.photo_area).snapped()
    backing = choice.treatment.backing(PlacedPhoto(photo, whole_photo, area), canvas)
    background = Background(photo, whole_photo, backing.area, backing.layers, canvas)

    placed: list[PlacedElement] = []
    blocks = []
    for block in arrangement.blocks:
        members = list(placed_elements(block, arrangement.align, is_row(arrangement.name)))
        placed += members
        blocks.append(block_guide(block, members))
    guides = Guides(
        composition=choice.treatment.name,
        arrangement=arrangement.name,
        ink=photo.palette.ink,
        accent=photo.palette.accent,
        align=arrangement.align,
        blocks=tuple(blocks),
        subject_area=arrangement.subject_area,
        photo_area=backing.area.scaled(1 / canvas.scale, 1 / canvas.scale),
    )
    layers = [*backing.layers, *foreground(placed, (), background, guides, context)]
    if canvas.placement.border and placed and _has_pale_edge(background):
        layers.append(border_layer(canvas))
    scene = new_scene(layers, guides, context)

    warnings = list(choice.notices)
    if not choice.is_faultless:
        warnings += checks.photo_faults(guides, choice.whole_photo, _surely_shown(choice), context)
    warnings += checks.other_warnings(shown_elements(scene), background, context)
    return Layout(
        scene,
        dropped=arrangement.selection.dropped,
        warnings=tuple(dict.fromkeys(warnings)),
        score={
            name: round(cost, 3) for name, cost in choice.score.items() if abs(cost) >= _LEAST_TERM
        },
        subject=photo.subject.box and photo.subject.box.laid_on(whole_photo),
        heads=tuple(head.laid_on(whole_photo) for head in photo.subject.heads),
    )


def new_scene(layers: Iterable[Layer], guides: Guides, context: Context) -> Scene:
    placement, design = context.canvas.placement, context.prepared.design
    return Scene(
        width=placement.pixels[0],
        height=placement.pixels[1],
        scale=placement.scale,
        ground=context.prepared.look.palette.ground,
        layers=tuple(layers),
        lang=design.lang,
        click=design.click,
        guides=guides,
    )


def foreground(
    placed: Sequence[PlacedElement],
    kept: Sequence[Layer],
    background: Background,
    guides: Guides,
    context: Context,
    may_shade: bool = True,
) -> list[Layer]:
    """Any new shades, then the elements in the design's order. `kept` ones stay as they are."""
    palette, scale = context.prepared.look.palette, context.canvas.scale
    new = [element_layer(each, palette, scale) for each in placed]
    earlier = len(background.shades)
    if may_shade:
        _shade([ShownElement.of(layer) for layer in (*new, *kept)], background, guides, context)
    shades = [shade.layer() for shade in background.shades[earlier:]]
    new = [made_visible(*pair, background, context) for pair in zip(new, placed, strict=True)]
    order = [element.id for element in context.prepared.design.elements]
    return [*shades, *sorted((*new, *kept), key=lambda layer: order.index(layer.id))]


def _surely_shown(choice: Choice) -> Box:
    across, down = choice.treatment.hidden_margins
    return Box.between(across, down, 1 - across, 1 - down).laid_on(choice.photo_area)


def _shade(
    elements: list[ShownElement], background: Background, guides: Guides, context: Context
) -> None:
    canvas, forms = context.canvas, context.prepared.forms
    texts = [element for element in elements if element.lines and not element.plate]
    logos = [
        element.box
        for element in elements
        if element.role == "logo"
        and shade_would_help(forms[element.id][0].artworks, element.box, background)
    ]
    fade = _SHADE_FADE * canvas.unit * canvas.scale
    add_shades(background, texts, logos, canvas.in_file(guides.subject_area), fade)


def _has_pale_edge(background: Background) -> bool:
    width, height = background.box.width, background.box.height
    edges = (
        Box(0, 0, width, 1),
        Box(0, height - 1, width, 1),
        Box(0, 0, 1, height),
        Box(width - 1, 0, 1, height),
    )
    return any(
        background.extreme(edge, lightest=True).luminance > PALE
        and background.typical(edge).luminance > PALE
        for edge in edges
    )


def border_layer(canvas: Canvas) -> ShapeLayer:
    """One of the placement's pixels wide, just inside the edge."""
    return ShapeLayer(
        role="border",
        contour=Contour(box=canvas.in_file(canvas.box.grown(-0.5))),
        outline=Outline(paint=canvas.look.border, width=canvas.scale),
    )
