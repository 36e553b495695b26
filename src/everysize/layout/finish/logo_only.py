"""Placements that hold the logo and nothing else."""

from msgspec.structs import replace

from everysize.errors import SizeError
from everysize.layout.arrange.arrangement import CENTRE
from everysize.layout.context import Context
from everysize.layout.finish.checks import enlarged_images
from everysize.layout.finish.scene import new_scene
from everysize.look.contrast import DARK_TAB, LEAST_VISIBILITY, visibility_on
from everysize.model.advice import Assignment, Blank, Notice
from everysize.model.analysis import Artwork
from everysize.model.color import WHITE, Color
from everysize.model.geometry import Box
from everysize.model.guides import Guides
from everysize.model.layout import Layout, shown_elements
from everysize.model.placement import Placement
from everysize.model.scene import ImageLayer

_SHARE = 0.7  # of the canvas's width or height
_CLEAR_ENOUGH = 1.5 * LEAST_VISIBILITY  # of the pairs that reach this, the first is used
_NO_AREA = Box(0, 0, 0, 0)


def logo_layout(context: Context) -> Layout:
    """On a solid ground, since a network may put a transparent logo on white."""
    design, canvas = context.prepared.design, context.canvas.in_file(context.canvas.box)
    logo = next((each for each in context.prepared.in_full if each.element.role == "logo"), None)
    if logo is None or not logo.artworks:
        raise SizeError(no_logo(context.canvas.placement))

    grounds = (WHITE, design.background or DARK_TAB, DARK_TAB)
    pairs = [(ground, artwork) for ground in grounds for artwork in logo.artworks]
    ground, artwork = max(pairs, key=lambda pair: _clarity(*pair))
    height = max(round(_SHARE * min(canvas.height, canvas.width / artwork.aspect)), 1)
    width = max(round(height * artwork.aspect), 1)
    box = Box((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
    layer = ImageLayer(
        id=logo.element.id, role="logo", file=artwork.path, source=artwork.ink, box=box
    )
    guides = Guides(
        composition="logo",
        arrangement="center",
        ink=context.photo.palette.ink,
        accent=context.photo.palette.accent,
        align=CENTRE,
        blocks=(),
        subject_area=_NO_AREA,
        photo_area=_NO_AREA,
    )
    scene = replace(new_scene([layer], guides, context), ground=ground)
    return Layout(
        scene,
        dropped=tuple(element.id for element in design.elements if element is not logo.element),
        warnings=tuple(enlarged_images(shown_elements(scene), context.prepared)),
    )


def no_logo(placement: Placement) -> Notice:
    change = (Assignment(("logo", "image"), Blank("image", least_width=placement.pixels[0])),)
    return Notice("no-logo", "This placement is a logo, and the ad has none.", suggestion=change)


def _clarity(ground: Color, artwork: Artwork) -> float:
    return min(*visibility_on(artwork, ground), _CLEAR_ENOUGH)
