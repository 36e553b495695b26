"""Scenes as a zipped web page. Each function raises `SizeError` if it cannot. See docs/html5.md."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from everysize.errors import SizeError
from everysize.export import raster
from everysize.export.html5 import page
from everysize.export.html5.files import LayerFiles, image_element
from everysize.export.html5.pack import CAP, HARD_CAP, packed
from everysize.export.markup import tag
from everysize.export.pictures import Pictures
from everysize.export.svg.layers import PHOTO_ROLES, SvgWriter
from everysize.model.advice import Notice
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.model.placement import Placement
from everysize.model.scene import BACKGROUND_ROLES, ImageLayer, Layer, Scene, ShapeLayer, walk

_PHOTO_PIXELS = 1_100_000  # about what the cap holds at a fair quality


def export(scene: Scene, pictures: Pictures, placement: Placement, _format: str = "html5") -> bytes:
    """One size: a JPEG of all up to the last photo or shade, and the rest as vectors and PNGs."""
    flattened = 0
    for count, layer in enumerate(scene.layers, start=1):
        if layer.role in PHOTO_ROLES:
            flattened = count
    try:
        return _with_background_of(flattened, scene, pictures, placement)
    except SizeError:
        if not (scene.guides and scene.guides.composition == "master"):
            raise
    # A master's artwork can be too many PNGs, or too heavy, and is lighter as one picture.
    return _with_background_of(len(scene.layers), scene, pictures, placement)


def _with_background_of(
    flattened: int, scene: Scene, pictures: Pictures, placement: Placement
) -> bytes:
    """The lowest `flattened` layers become one JPEG."""
    background = raster.draw(replace(scene, layers=scene.layers[:flattened]), pictures)
    canvas = Box(0, 0, scene.width, scene.height)
    above = LayerFiles(scene.layers[flattened:], pictures, canvas, scene.scale)
    view = page.view(scene, image_element("background.jpg", canvas, canvas) + above.markup)
    return packed(
        {"index.html": page.fixed(scene, placement, view), **above.vectors},
        {"background.jpg": background, **above.pixels},
        min(placement.max_bytes or CAP, HARD_CAP),
    )


def responsive(scenes: Sequence[Scene], pictures: Pictures, title: str | None = None) -> bytes:
    """Every slot's scene in one page, sharing one copy of the photo and of each letter.

    The page's language and address are the first scene's. So is its title, unless one is given.
    """
    if not scenes:
        raise SizeError(Notice("no-room", "The copy fits in no slot.", remedy="Shorten it."))
    writer = SvgWriter(pictures, _PHOTO_PIXELS)
    views = [(scene, _responsive_view(scene, writer)) for scene in scenes]
    html = page.responsive(views, writer.definitions(), title)
    return packed({"index.html": html}, writer.files(), CAP)


def _responsive_view(scene: Scene, writer: SvgWriter) -> str:
    if any(isinstance(layer, ImageLayer) and layer.carved for layer in walk(scene.layers)):
        problem = "Carved sizes cannot share one photo."
        raise SizeError(Notice("carved", problem, remedy="Try another --method."))
    layers = scene.layers
    border = _border_color(layers[-1]) if layers else None
    if border:  # it goes round the slot, whose shape is not quite the scene's
        layers = layers[:-1]
    markup = ""
    for covers, group in groupby(layers, lambda layer: layer.role in BACKGROUND_ROLES):
        svg = tag("svg", writer.markup(tuple(group)), viewBox=f"0 0 {scene.width} {scene.height}")
        markup += tag("div", svg, class_="cover" if covers else "contain")
    return page.view(scene, markup, border)


def _border_color(layer: Layer) -> Color | None:
    if layer.role == "border" and isinstance(layer, ShapeLayer) and layer.outline:
        return layer.outline.paint if isinstance(layer.outline.paint, Color) else None
    return None
