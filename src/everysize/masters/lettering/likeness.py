"""Whether a thing is lines of words."""

import math

import cv2
import numpy as np

from everysize.masters.lettering.ink import Ink, rotation_of
from everysize.masters.lettering.lines import InkLine, find_lines
from everysize.masters.lettering.masks import Components, eroded
from everysize.masters.lettering.scripts import strokes_down
from everysize.model.geometry import Box

_MOST_PIXELS = 60_000
_MOST_SHAPES = 1500
_SAMPLE_SIDE = 8  # letters are compared at this size
_MOST_SAMPLES = 24


def looks_like_lettering(pixels: np.ndarray) -> float:
    """From 0 to 1, for premultiplied RGBA of one thing. Above a half, it is likely words."""
    rows, columns = pixels.shape[:2]
    if not pixels.size:
        return 0
    zoom = min(math.sqrt(_MOST_PIXELS / (rows * columns)), 1 if rows > 24 else 2)
    size = max(round(columns * zoom), 1), max(round(rows * zoom), 1)
    if zoom < 0.5:  # averaging all of a large photo would take long
        pixels = cv2.resize(pixels, (2 * size[0], 2 * size[1]))
    pixels = cv2.resize(pixels, size)
    if (pixels[::4, ::4, 3] > 250).mean() > 0.95:  # a photo, or a panel with whatever is on it
        return 0
    box = Box(0, 0, columns, rows)
    likeness = _likeness(Ink.levelled(pixels, box, 0))
    if likeness < 0.5 and _may_be_turned(pixels) and (rotation := rotation_of(pixels[..., 3])):
        likeness = max(likeness, 0.9 * _likeness(Ink.levelled(pixels, box, rotation)))
    return round(likeness, 2)


def _may_be_turned(pixels: np.ndarray) -> bool:
    """Turned words leave most of their upright box clear."""
    return bool((pixels[::2, ::2, 3] > 100).mean() < 0.45)


def _likeness(ink: Ink) -> float:
    shapes = ink.shapes
    if not 2 <= shapes.count <= _MOST_SHAPES:
        return 0
    lines = find_lines(ink, None)
    areas = [line.mask.sum() for line in lines]
    of_lines = np.average([_line_likeness(line, shapes) for line in lines], weights=areas)
    return float(of_lines) * _has_few_colors(ink)


def _line_likeness(line: InkLine, shapes: Components) -> float:
    """The product of what a line of words has, each from 0 to 1."""
    mask, height = line.mask, line.height
    is_long = _ramp(line.width / height, 0.9, 2.2)
    is_tall_enough = _ramp(height, 3, 6)
    is_open = _ramp(mask.mean(), 0.9, 0.72) * _ramp(mask.mean(), 0.03, 0.08)
    is_close = _ramp(mask.any(0).mean(), 0.25, 0.45)

    # The fullest rows cross some two to five strokes for each length of the line's height.
    crossings = np.count_nonzero(mask[:, 1:] > mask[:, :-1], axis=1) + mask[:, 0]
    strokes = float(np.percentile(crossings, 70))
    has_strokes = _ramp(strokes * height / line.width, 0.6, 1.1) * _ramp(strokes, 2, 5)
    is_not_texture = _ramp(strokes * height / line.width, 10, 7.5)
    is_one_row = _ramp(strokes_down(line), 4.6, 3.4)
    has_bars = _ramp(strokes_down(line), 1.03, 1.15)
    measures = (is_long, is_tall_enough, is_open, is_close, has_strokes, is_not_texture)
    return math.prod(measures) * is_one_row * has_bars * _is_like_letters(line, shapes)


def _is_like_letters(line: InkLine, shapes: Components) -> float:
    """Icons and ornaments repeat, or are mostly their own mirror images, and squarer."""
    numbers = line.shapes[shapes.heights[line.shapes] > 0.4 * line.height]
    if not len(numbers):
        return 0.3
    if len(numbers) < 3:
        return 0.8
    samples = []
    for number in numbers[:_MOST_SAMPLES]:
        shape = shapes.labels[shapes.box(number).slices] == number
        size = _SAMPLE_SIDE, _SAMPLE_SIDE
        samples.append(cv2.resize(shape.astype(np.float32), size, interpolation=cv2.INTER_AREA))
    flat = np.reshape(samples, (len(samples), -1))
    variety = float(np.abs(flat - np.median(flat, axis=0)).mean())
    widths, heights = shapes.widths[numbers], shapes.heights[numbers]
    is_square = np.abs(widths / heights - 1) < 0.15
    stand_apart = 1 - line.mask.any(0).mean() > 0.22
    is_row_of_icons = is_square.mean() > 0.7 and stand_apart and len(numbers) < 9
    return _ramp(variety, 0.04, 0.11) * (0.4 if is_row_of_icons else 1)


def _has_few_colors(ink: Ink) -> float:
    """Letters have a few colours and the mixtures of those, and photos have many, and grain."""
    inner = eroded(ink.solid)
    inner[:, -1] = False
    if inner.sum() < 50:
        return 1
    rows, columns = (places[::5] for places in np.nonzero(inner))
    colors = ink.colors[rows, columns].astype(int)
    counts = np.sort(np.bincount((colors // 32) @ (64, 8, 1)))[::-1]
    needed = int(np.searchsorted(counts.cumsum(), 0.9 * len(colors)))
    if not np.array_equal(ink.solid, ink.letters) or inner.sum() < 0.6 * ink.solid.sum():
        return _ramp(needed, 28, 16)  # it is mostly edges, which are no grain
    steps = np.abs(colors - ink.colors[rows, columns + 1]).sum(1)
    return _ramp(needed, 28, 16) * _ramp(float((steps > 12).mean()), 0.5, 0.25)


def _ramp(value: float, none: float, full: float) -> float:
    return min(max((value - none) / (full - none), 0), 1)
