"""The pixels that SVG markup shows: one file for each picture, however often it is shown."""

import base64
import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from everysize import limits
from everysize.export import glyphs
from everysize.export.markup import box_attributes, numbers, tag
from everysize.export.pictures import Pictures, picture_of
from everysize.export.raster import draw_layers
from everysize.export.raster.paints import grid_pixels
from everysize.export.raster.patch import flatten, size_of
from everysize.export.raster.text import emoji_patches
from everysize.model.color import Color
from everysize.model.geometry import Box, Matrix
from everysize.model.lettering import FontStyle
from everysize.model.paint import ColorGrid
from everysize.model.scene import ImageLayer
from everysize.read.picture import straight
from everysize.write.encode import encode

DENSITY = 2  # a picture's pixels to one of the page's, for sharp logos on phones
_MOST_GRID_PIXELS = 250_000
_MOST_EMOJI_PIXELS = 1_000_000
_LARGEST_PNG_GRID = 1024  # cells: a JPEG would smear a few colours, but is far lighter for many


@dataclass
class _Image:
    """Its own units are a file's full-size pixels, a grid's cells or a font's units."""

    id: str
    draw: Callable[[Box, Box], np.ndarray]  # a region in its own units, onto whole pixels
    region: Box  # all that is shown of it
    zoom: float  # the pixels to store for one of its own units
    is_photo: bool  # it is stored as a JPEG
    is_cut_out: bool = False  # then a second JPEG holds its transparency
    most_pixels: float = limits.OUTPUT_PIXELS

    @property
    def file(self) -> str:
        return self.id + (".jpg" if self.is_photo else ".png")

    @property
    def mask_file(self) -> str:
        return self.id + "-mask.jpg"


class Images:
    """Each method gives markup. Ask for `files` last: a picture is cut to all that was shown.

    `zoom` is the page's pixels to one of the layer's. Photos have `photo_pixels` between them if
    that is given, for a page that may be shown at any size.
    """

    def __init__(self, pictures: Pictures, photo_pixels: float | None = None) -> None:
        self._pictures, self._photo_pixels = pictures, photo_pixels
        self._images: dict[Hashable, _Image] = {}
        self._photos: set[Hashable] = set()

    def is_opaque(self, layer: ImageLayer) -> bool:
        return layer.carved or bool(picture_of(layer, self._pictures).preview().shape[2] == 3)

    def picture(self, layer: ImageLayer, zoom: float, is_photo: bool) -> str:
        """The image in its box, with no blur or effect."""
        if layer.carved:
            return self._carved(layer)
        picture = picture_of(layer, self._pictures)
        stored = DENSITY * zoom * Matrix.between(layer.source, layer.box).zoom
        key = layer.file, layer.matte, is_photo, picture.is_surrounded
        if is_photo and self._photo_pixels:
            self._photos.add(key)
            stored = 1

        def draw(region: Box, pixels: Box) -> np.ndarray:
            return picture.window(region, size_of(pixels))

        image = self._noted(key, draw, layer.source, min(stored, 1), is_photo)
        image.is_cut_out = is_photo and not self.is_opaque(layer)
        return _window(image, layer.source, layer.box)

    def grid(self, grid: ColorGrid, box: Box) -> str:
        """The part of a colour grid that lies in `box`."""
        cells = Box(0, 0, grid.columns, len(grid.rgb) // (3 * grid.columns))
        unplaced = ColorGrid(box=cells, columns=grid.columns, rgb=grid.rgb)

        def draw(region: Box, pixels: Box) -> np.ndarray:
            return grid_pixels(unplaced, Matrix.between(region, pixels), pixels)

        shown = Matrix.between(grid.box, cells).around(box)
        region = shown.grown(1).touched_pixels()
        image = self._noted(unplaced, draw, region, 1, cells.area > _LARGEST_PNG_GRID)
        image.most_pixels = _MOST_GRID_PIXELS
        return _window(image, shown, box)

    def emoji(self, style: FontStyle, glyph: int, ink: Color, place: Matrix, zoom: float) -> str:
        """`place` goes from the font's units (y up) to the layer's coordinates."""
        own = glyphs.glyph_box(style, glyph)
        if not own.area:
            return ""

        def draw(region: Box, pixels: Box) -> np.ndarray:
            matrix = Matrix(d=-1).then(Matrix.between(region, pixels))
            return flatten(emoji_patches(style, glyph, ink, matrix, pixels), pixels)

        image = self._noted((style, glyph, ink), draw, own, DENSITY * zoom * place.a, False)
        image.most_pixels = _MOST_EMOJI_PIXELS
        return _window(image, own, Matrix(d=-1).then(place).around(own))

    def files(self) -> dict[str, np.ndarray]:
        """RGB or premultiplied RGBA, by file name."""
        files = {}
        for key, image in self._images.items():
            most_pixels = image.most_pixels
            if self._photo_pixels and key in self._photos:
                most_pixels = self._photo_pixels / len(self._photos)
            zoom = min(image.zoom, math.sqrt(most_pixels / image.region.area))
            zoom = min(zoom, limits.LONGEST_SIDE / max(image.region.width, image.region.height))
            columns = max(round(image.region.width * zoom), 1)
            rows = max(round(image.region.height * zoom), 1)
            pixels = image.draw(image.region, Box(0, 0, columns, rows))
            if image.is_cut_out:
                files[image.file], files[image.mask_file] = _colors_and_mask(pixels)
            else:
                files[image.file] = pixels
        return files

    def definitions(self, addresses: Mapping[str, str]) -> str:
        """A file is referred to by its name, unless `addresses` has another for it."""

        def element(image: _Image, file: str, **more: str | None) -> str:
            place = box_attributes(image.region)
            href = addresses.get(file, file)
            return tag("image", href=href, preserveAspectRatio="none", **place, **more)

        markup = ""
        for image in self._images.values():
            mask = None
            if image.is_cut_out:
                markup += tag("mask", element(image, image.mask_file), id=f"{image.id}-mask")
                mask = f"url(#{image.id}-mask)"
            markup += element(image, image.file, id=image.id, mask=mask)
        return markup

    def _carved(self, layer: ImageLayer) -> str:
        plain = ImageLayer(
            file=layer.file, source=layer.source, box=layer.box, carved=True, matte=layer.matte
        )

        def draw(region: Box, pixels: Box) -> np.ndarray:
            return draw_layers((plain,), self._pictures, region)[..., :3]

        return _window(self._noted(plain, draw, layer.box, 1, True), layer.box, layer.box)

    def _noted(
        self,
        key: Hashable,
        draw: Callable[[Box, Box], np.ndarray],
        region: Box,
        zoom: float,
        is_photo: bool,
    ) -> _Image:
        new = _Image(f"image-{len(self._images) + 1}", draw, region, zoom, is_photo)
        image = self._images.setdefault(key, new)
        image.region, image.zoom = Box.around([image.region, region]), max(image.zoom, zoom)
        return image


def embedded(name: str, pixels: np.ndarray) -> str:
    """One of `Images.files` as a data address."""
    format = name.rpartition(".")[2]
    data = base64.b64encode(encode(straight(pixels), format)).decode()
    return f"data:image/{'jpeg' if format == 'jpg' else format};base64,{data}"


def _window(image: _Image, source: Box, box: Box) -> str:
    """An inner `svg` element both places the picture and cuts it to its box."""
    use = tag("use", href="#" + image.id)
    view = numbers(source)
    return tag("svg", use, **box_attributes(box), viewBox=view, preserveAspectRatio="none")


def _colors_and_mask(rgba: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A cut-out as two opaque pictures, which as JPEGs are far lighter than one PNG."""
    # Clear pixels take the colours near them, or JPEG would bleed their black into the edge.
    nearby = straight(cv2.blur(rgba, (17, 17)))
    colors = np.where(rgba[..., 3:] > 0, straight(rgba), nearby)
    return colors[..., :3], cv2.cvtColor(rgba[..., 3], cv2.COLOR_GRAY2RGB)
