"""The colours of text that is filled with a pattern or a shading, found by drawing it."""

from dataclasses import replace

import numpy as np

from everysize.masters import rgba
from everysize.masters.pdf.renderer import Renderer
from everysize.masters.pieces import Text
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.model.paint import LinearGradient, Stop

_PIXELS = 60_000
_STOPS = 9
_EVEN = 6  # levels of 255, within which colours are the same


def with_drawn_colors(text: Text, renderer: Renderer, indices: list[int], box: Box) -> Text:
    """Spans that lack a colour get the mean one, and the text a gradient if it has one."""
    columns, rows = rgba.size_at(box, (_PIXELS / box.area) ** 0.5)
    pixels = renderer.draw(indices, box, (columns, rows))
    alpha = pixels[..., 3]
    ys, xs = np.nonzero(alpha >= max(0.95 * alpha.max(), 1))
    if not len(xs):
        return text
    colors = pixels[ys, xs, :3] * (255 / alpha[ys, xs, None])
    points = (np.column_stack([xs, ys]) + 0.5) * (box.width / columns, box.height / rows) + box[:2]
    mean = _color(colors.mean(0))
    spans = tuple(replace(span, color=span.color or mean) for span in text.spans)
    is_even = colors.std(0).max() < _EVEN
    return replace(text, spans=spans, gradient=None if is_even else _gradient(points, colors))


def _gradient(points: np.ndarray, colors: np.ndarray) -> LinearGradient | None:
    """The one that gives each point its colour, if any does."""
    centre = points.mean(0)
    slopes = np.linalg.lstsq(points - centre, colors - colors.mean(0))[0]
    direction = np.linalg.svd(slopes)[0][:, 0]
    if direction.sum() < 0:
        direction = -direction
    places = (points - centre) @ direction
    first, last = places.min(), places.max()
    if first == last:
        return None
    offsets = np.linspace(0, 1, _STOPS)
    distances = np.abs((places[:, None] - first) / (last - first) - offsets)
    shares = np.maximum(1 - distances * (_STOPS - 1), 0)  # of each stop in each point
    used = shares.sum(0) > 1  # a stop may fall between words
    stops = np.linalg.lstsq(shares[:, used], colors)[0]
    if np.abs(shares[:, used] @ stops - colors).mean() > _EVEN:
        return None
    start, end = ((centre + direction * place).round(2).tolist() for place in (first, last))
    return LinearGradient(
        start=(start[0], start[1]),
        end=(end[0], end[1]),
        stops=tuple(map(Stop, offsets[used].tolist(), map(_color, stops))),
    )


def _color(channels: np.ndarray) -> Color:
    return Color(*channels.clip(0, 255).round().astype(int).tolist())
