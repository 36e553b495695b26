"""Whether a thing is lines of words."""

import math

import cv2
import numpy as np

from everysize.masters.lettering.ink import Ink, rotation_of
from everysize.masters.lettering.lines import InkLine, find_lines
from everysize.masters.lettering.masks import Components, eroded
from everysize.masters.lettering.network import SURE, Sign
from everysize.model.geometry import Box

_MOST_PIXELS = 60_000
_MOST_SHAPES = 1500
_CLEAR = 100  # alpha
# Each is the value at which a line cannot be words, and that from which it well may be.
_TWO_LETTERS, _JOINED_WORD = (0.6, 1.0), (1.3, 2.2)  # its width over its height
_LEGIBLE_ROWS = 3, 6
_PLAIN_SHARE = 0.2, 0.65  # of its length, as the rest may be a mark or an icon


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
    likeness = _likeness(pixels, 0, must_be_plain=False)
    # Of several views of an ornament, one may be a little like words. So these must be plainly so.
    if likeness < 0.5 and _may_be_turned(pixels) and (rotation := rotation_of(pixels[..., 3])):
        likeness = max(likeness, 0.9 * _likeness(pixels, rotation, must_be_plain=True))
    if likeness < 0.5 and (start := _end_of_mark(pixels)):
        likeness = max(likeness, 0.9 * _likeness(pixels[:, start:], 0, must_be_plain=True))
    return round(likeness, 2)


def _may_be_turned(pixels: np.ndarray) -> bool:
    """Turned words leave most of their upright box clear."""
    return bool((pixels[::2, ::2, 3] > _CLEAR).mean() < 0.45)


def _end_of_mark(pixels: np.ndarray) -> int | None:
    """The first clear column after a logo's mark, which hides the lines of the name beside it."""
    rows, columns = pixels.shape[:2]
    first, last = rows // 2, min(3 * rows // 2, columns // 2)
    clear = np.flatnonzero(pixels[:, first:last, 3].max(0, initial=0) <= _CLEAR)
    return first + int(clear[0]) if len(clear) else None


def _likeness(pixels: np.ndarray, rotation: float, must_be_plain: bool) -> float:
    """From 0 to 1. Writing is plain where the network is sure which script it is in."""
    rows, columns = pixels.shape[:2]
    ink = Ink.levelled(pixels, Box(0, 0, columns, rows), rotation)
    if not 2 <= ink.shapes.count <= _MOST_SHAPES:
        return 0
    length = plain = likely = 0.0  # in inked columns
    for line in find_lines(ink, None):
        length += np.count_nonzero(line.mask.any(0))
        if fitness := _has_size_of_words(line, ink.shapes):
            signs = line.inked_signs
            in_one_script = signs[:, : Sign.FIGURE].max(1) + signs[:, Sign.FIGURE]
            plain += fitness * np.count_nonzero(in_one_script > SURE)
            likely += fitness * float((1 - signs[:, Sign.ORNAMENT]).sum())
    likeness = _ramp(plain / length, *_PLAIN_SHARE)
    if not must_be_plain:
        likeness = max(likeness, likely / length)
    return float(likeness * _has_few_colors(ink))


def _has_size_of_words(line: InkLine, shapes: Components) -> float:
    """From 0 to 1."""
    # One letter alone is more likely a logo's mark, so one shape must be as long as a joined word.
    is_one_shape = np.count_nonzero(shapes.heights[line.shapes] > 0.4 * line.height) < 2
    is_long = _ramp(line.width / line.height, *(_JOINED_WORD if is_one_shape else _TWO_LETTERS))
    return is_long * _ramp(line.height, *_LEGIBLE_ROWS)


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
