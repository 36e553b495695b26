"""Shaped lines to pixels, with HarfBuzz's rasteriser."""

import math

import cv2
import numpy as np
import uharfbuzz as hb

from everysize.draw import paint
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.model.layout import Line
from everysize.model.lettering import GlyphRun
from everysize.read.picture import Picture
from everysize.text import fonts


def draw_line(canvas: np.ndarray, line: Line, size: float, color: Color) -> None:
    left, top, width, height = map(round, line.ink.grown(1))
    extents = hb.RasterExtents(x_origin=left, y_origin=top, width=width, height=height, stride=0)
    for run in line.shaped.runs:
        font, ink = fonts.font(run.font), run.color or color
        if fonts.has_color(font.face):
            for transform, glyph in _placed(run, line, size, font):
                if font.face.has_color_png:
                    _bitmap(canvas, font, glyph, transform)
                    continue
                painter = hb.RasterPaint()
                painter.transform, painter.extents = transform, extents
                painter.foreground = hb.Color(*ink, 255)
                painter.paint_glyph(font, glyph)
                paint.image(
                    canvas,
                    cv2.cvtColor(_pixels(painter.render(), 4), cv2.COLOR_BGRA2RGBA),
                    left,
                    top,
                )
        elif run.glyphs:
            pen = hb.RasterDraw()
            pen.extents = extents
            for pen.transform, glyph in _placed(run, line, size, font):
                pen.draw_glyph(font, glyph)
            paint.stencil(canvas, _pixels(pen.render(), 1)[..., 0], left, top, ink)
        if run.strike:
            x, y, length, thickness = run.strike.scaled(size, size).moved(line.x, line.baseline)
            bar = np.full((max(round(thickness), 1), math.ceil(length)), 255, np.uint8)
            paint.stencil(canvas, bar, round(x), round(y), ink)


def _bitmap(canvas: np.ndarray, font: hb.Font, glyph: int, transform: tuple[float, ...]) -> None:
    """An emoji that its font holds as a PNG, which HarfBuzz's wheel cannot decode."""
    unit, _, _, _, x, y = transform
    left, top, width, height = font.get_glyph_extents(glyph)
    box = Box(left, -top, width, -height).scaled(unit, unit).moved(x, y).snapped()
    if box.area:
        emoji = Picture(bytes(font.get_glyph_color_png(glyph).data), "emoji")
        pixels = emoji.window(
            Box(0, 0, emoji.width, emoji.height), (int(box.width), int(box.height))
        )
        paint.image(canvas, pixels, int(box.x), int(box.y))


def _placed(
    run: GlyphRun, line: Line, size: float, font: hb.Font
) -> list[tuple[tuple[float, ...], int]]:
    unit = size * run.scale / font.face.upem
    return [
        ((unit, 0, 0, -unit, line.x + x * size, line.baseline + y * size), glyph)
        for glyph, x, y in run.glyphs
    ]


def _pixels(image: hb.RasterImage, channels: int) -> np.ndarray:
    _, _, width, height, stride = image.extents
    rows = np.frombuffer(image.buffer, np.uint8).reshape(height, stride)
    return rows[:, : width * channels].reshape(height, width, channels)
