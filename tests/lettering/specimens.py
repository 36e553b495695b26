"""Blocks of copy that are drawn on the spot, imported, and set again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image

from everysize.export.bounds import bounds_of_all
from everysize.export.raster import draw_layers
from everysize.layout.master.copy import Copy, copy_of
from everysize.masters.lettering import read_lettering
from everysize.masters.pieces import Master, Piece, Text
from everysize.model.color import Color
from everysize.model.design import Design, Span, TextElement
from everysize.model.geometry import Box, Matrix
from everysize.model.master import Part
from everysize.model.scene import GroupLayer, Layer, Line, TextLayer
from everysize.read.picture import Picture, straight
from everysize.text.fallback import FontChooser
from everysize.text.shaping import Shaper

SIZE = 40
NAVY = Color(20, 40, 120)
MISSING = "Nowhere-Regular"  # a font that no machine has


class Drawn(Master):
    """Whichever pieces are asked for, it draws all its layers."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = tuple(layers)

    def draw(self, pieces, box, density=1):
        return draw_layers(self.layers, Picture, box, density)

    def file(self, pieces, box):
        raise NotImplementedError


def typeset(words, *, leading=1.25, align=0.0, tracking=0.0, size=SIZE, fill=NAVY, **style):
    """Words, or spans, as a text layer whose first baseline is at 100. The rest styles either."""
    effects = {key: style.pop(key) for key in ("outline", "shadow", "opacity") if key in style}
    spans = (Span(words, **style),) if isinstance(words, str) else words
    shaper = Shaper(spans, FontChooser("specimen"), tracking)
    lines, start = [], 0
    for number, text in enumerate(shaper.text.split("\n")):
        shaped = shaper.line(start, start + len(text))
        start += len(text) + 1
        x = 500 - size * (shaped.ink.x + align * shaped.ink.width)
        baseline = 100 + number * leading * size
        lines.append(Line(shaped, x, baseline, shaped.ink.scaled(size, size).moved(x, baseline)))
    return TextLayer(words=shaper.text, size=size, lines=tuple(lines), fill=fill, **effects)


def moved(layer, dx, dy):
    return GroupLayer(layers=(layer,), transform=Matrix(e=dx, f=dy))


def turned(layer, degrees):
    return GroupLayer(layers=(layer,), transform=Matrix.rotation(degrees, layer.box.centre))


def text_of(layer, font=MISSING, **fields):
    """What a file would say of the layer."""
    color = layer.fill if isinstance(layer.fill, Color) else None
    spans = fields.pop("spans", (Span(layer.words, font, color=color),))
    return Text(spans=spans, size=layer.size, outline=layer.outline, shadow=layer.shadow, **fields)


@dataclass
class Imported:
    part: Part
    picture: Picture
    fonts: dict[str, bytes]
    master: Drawn

    @property
    def lettering(self):
        return self.part.lettering

    @property
    def words(self):
        return [[word.text.strip() for word in line.words] for line in self.lettering.lines]

    def with_lettering(self, lettering):
        return replace(self, part=replace(self.part, lettering=lettering))

    def copy(self, words=None, shorter=(), design=None, **style) -> Copy:
        element = None
        if words is not None:
            spans = (Span(words),) if isinstance(words, str) else words
            wordings = (spans, *((Span(text),) for text in shorter))
            element = TextElement(id="headline", role="headline", wordings=wordings, **style)
        size = self.picture.width, self.picture.height
        return copy_of(self.part, element, design or Design(layers=()), size)

    def pixels(self, layer, box):
        return draw_layers((layer,), lambda _: self.picture, box)


def imported(*layers, text=None, density=1) -> Imported:
    """With no `text`, the layers are outlines. `density` is that of the saved artwork."""
    master, box = Drawn(layers), bounds_of_all(layers).touched_pixels()
    piece = Piece(kind="text" if text else "shape", box=box, text=text)
    lettering, fonts = read_lettering(master, [piece], box, "headline")
    drawn = master.draw((), box)
    body = ink_box(drawn, 0.6 * drawn[..., 3].max()).moved(box.x, box.y)
    part = Part(
        id="headline", role="headline", file="art.png", box=box, body=body, lettering=lettering
    )
    picture = Picture(Image.fromarray(straight(master.draw((), box, density))))
    return Imported(part, picture, fonts, master)


def ink_box(pixels, least_alpha=127):
    return Box(*cv2.boundingRect((pixels[..., 3] > least_alpha).astype(np.uint8)))


def in_lines(copy, count):
    return next(setting for setting in copy.settings if setting.lines == count)


def set_again(block, lines, align="left", copy=None, zoom=1):
    """The layer of the setting with that many lines, 40 px from the corner, and its pixels."""
    copy = copy or block.copy()
    setting = in_lines(copy, lines)
    box = Box(40, 40, zoom * setting.width, zoom * setting.height)
    layer = copy.layer(setting, box, align)
    return layer, block.pixels(layer, box.grown(40).touched_pixels())


def misfit(pixels, expected_layer):
    """The share of the ink that is not that of the layer, once their centres are together."""
    box = bounds_of_all((expected_layer,)).touched_pixels()
    own = _centre(draw_layers((expected_layer,), Picture, box))
    x, y = _centre(pixels)
    rows, columns = pixels.shape[:2]
    view = Box(box.x + own[0] - x, box.y + own[1] - y, columns, rows)
    expected = draw_layers((expected_layer,), Picture, view)
    # A word space may be a pixel or two off, and no more.
    near = np.ones((3, 7), np.uint8)
    extra = cv2.subtract(pixels, cv2.dilate(expected, near)).max(2) > 70
    missing = cv2.subtract(expected, cv2.dilate(pixels, near)).max(2) > 70
    return (extra.sum() + missing.sum()) / (expected[..., 3] > 127).sum()


def _centre(pixels):
    return ink_box(pixels, 160).centre
