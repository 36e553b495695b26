"""Placed elements as markup: text and plates are vectors, logos and emoji are PNGs."""

from collections.abc import Callable, Iterator
from itertools import groupby

import cv2
import numpy as np

from everysize.draw import paint
from everysize.draw.glyphs import draw_line
from everysize.html5.markup import number, picture, tag
from everysize.html5.outlines import Outlines
from everysize.model.color import BLACK, WHITE, Color
from everysize.model.geometry import Box
from everysize.model.layout import Image, Line, Placed, Plate
from everysize.model.lettering import FontStyle, GlyphRun, ShapedLine
from everysize.read.picture import Picture
from everysize.text import fonts

Emoji = tuple[FontStyle, int, Color]

_NAMESPACE = "http://www.w3.org/2000/svg"
_DENSITY = 2  # a PNG's pixels to one of the page's, for sharp logos on phones


class Elements:
    """Collects what the layouts of one page share. `scale` is theirs."""

    def __init__(self, images: Callable[[str], Picture], scale: int = 1) -> None:
        self.outlines = Outlines()
        self._images, self._scale = images, scale
        self._widths: dict[Image | Emoji, float] = {}  # the widest that each picture is shown

    def inline(self, elements: tuple[Placed, ...], canvas: Box) -> str:
        """Markup for a page that holds the `outlines.definitions` of it."""
        return "".join(
            markup if is_picture else _svg(markup, canvas)
            for is_picture, markup in self._layers(elements, canvas)
        )

    def in_files(self, elements: tuple[Placed, ...], canvas: Box) -> tuple[str, dict[str, str]]:
        """Markup, and the SVG files that it shows: Google Ad Manager refuses SVG inside a page."""
        page = ""
        files: dict[str, str] = {}
        for is_picture, markup in self._layers(elements, canvas):
            if is_picture:
                page += markup
            else:
                name = f"copy-{len(files) + 1}.svg"
                files[name] = _svg(self.outlines.definitions(markup) + markup, canvas, _NAMESPACE)
                page += picture(name, canvas, canvas)
        return page, files

    def pictures(self) -> dict[str, np.ndarray]:
        return {self._file(key): self._pixels(key) for key in self._widths}

    def _layers(self, elements: tuple[Placed, ...], canvas: Box) -> list[tuple[bool, str]]:
        """In painting order: pictures (True), and the vectors between them."""
        parts = (part for element in elements for part in self._parts(element, canvas))
        groups = groupby(parts, lambda part: part.startswith("<img"))
        return [(is_picture, "".join(group)) for is_picture, group in groups]

    def _parts(self, element: Placed, canvas: Box) -> Iterator[str]:
        if element.plate:
            yield from _plate(element.plate, self._scale)
        if element.image:
            yield self._picture(element.image, Box(*map(round, element.box)), canvas)
        for line in element.lines:
            for run in line.shaped.runs:
                assert element.color
                yield from self._run(run, line, element.size, run.color or element.color, canvas)

    def _run(
        self, run: GlyphRun, line: Line, size: float, ink: Color, canvas: Box
    ) -> Iterator[str]:
        if fonts.has_color(fonts.font(run.font).face):
            for glyph, x, y in run.glyphs:
                box = _extents(run.font, glyph).scaled(run.scale, run.scale).moved(x, y)
                if box.area:
                    box = box.scaled(size, size).moved(line.x, line.baseline)
                    yield self._picture((run.font, glyph, ink), box, canvas)
        else:
            yield self.outlines.use(run, line, size, ink)
        if run.strike:
            bar = run.strike.scaled(size, size).moved(line.x, line.baseline)
            yield _rectangle(Box(*(max(round(value), 1) for value in bar)), ink)

    def _picture(self, key: Image | Emoji, box: Box, canvas: Box) -> str:
        self._widths[key] = max(self._widths.get(key, 0), box.width)
        return picture(self._file(key), box, canvas)

    def _file(self, key: Image | Emoji) -> str:
        return f"image-{list(self._widths).index(key) + 1}.png"

    def _pixels(self, key: Image | Emoji) -> np.ndarray:
        width = max(round(self._widths[key] * max(_DENSITY / self._scale, 1)), 1)
        if not isinstance(key, Image):
            return _emoji(*key, width)
        height = max(round(width * key.source.height / key.source.width), 1)
        return self._images(key.path).window(key.source, (width, height))


def _svg(content: str, canvas: Box, namespace: str | None = None) -> str:
    return tag("svg", content, xmlns=namespace, viewBox=" ".join(map(number, canvas)))


def _plate(plate: Plate, line_width: float) -> Iterator[str]:
    box = Box(*map(round, plate.box))
    radius = min(plate.radius, box.width / 2, box.height / 2)
    if plate.outline:
        yield _rectangle(box, plate.outline, radius)
        box, radius = box.grown(-line_width), max(radius - line_width, 0)
    yield _rectangle(box, plate.color, radius)


def _rectangle(box: Box, color: Color, radius: float = 0) -> str:
    x, y, width, height = box
    return tag("rect", x=x, y=y, width=width, height=height, rx=radius or None, fill=color.hex)


def _extents(style: FontStyle, glyph: int) -> Box:
    """In ems, from the glyph's origin."""
    font = fonts.font(style)
    left, top, width, height = font.get_glyph_extents(glyph) or (0, 0, 0, 0)
    return Box(left, -top, width, -height).scaled(1 / font.face.upem, 1 / font.face.upem)


def _emoji(style: FontStyle, glyph: int, ink: Color, width: int) -> np.ndarray:
    """Drawn on black it is premultiplied, and what white adds to that is its transparency."""
    extents = _extents(style, glyph)
    size = width / extents.width
    box = Box(0, 0, width, max(round(extents.height * size), 1))
    shaped = ShapedLine("", (GlyphRun(style, 1, None, ((glyph, 0, 0),)),), extents)
    dark, light = (paint.filled(int(box.height), width, ground) for ground in (BLACK, WHITE))
    for canvas in (dark, light):
        draw_line(canvas, Line(shaped, -extents.x * size, -extents.y * size, box), size, ink)
    return np.dstack([dark, 255 - cv2.subtract(light, dark)[..., 1]])
