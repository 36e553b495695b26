"""Shaped lines to pixels, with HarfBuzz's rasteriser."""

import math

import cv2
import numpy as np
import uharfbuzz as hb

from everysize.draw import paint
from everysize.model.color import Color
from everysize.model.layout import Line
from everysize.model.lettering import GlyphRun
from everysize.text import fonts


def draw_line(canvas: np.ndarray, line: Line, size: float, color: Color) -> None:
    left, top, width, height = map(round, line.ink.grown(1))
    extents = hb.RasterExtents(x_origin=left, y_origin=top, width=width, height=height, stride=0)
    for run in line.shaped.runs:
        font, ink = fonts.font(run.font), run.color or color
        if fonts.has_color(font.face):
            for transform, glyph in _placed(run, line, size, font):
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
