"""Where a product is in its photo."""

from typing import NamedTuple

import cv2
import numpy as np

from everysize.model.analysis import Analysis
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.read.picture import flattened

_NOISE = 6  # levels that JPEG adds to a flat ground
_CUT_BY_EDGE = 0.15  # the share of an edge that a product runs off


class Outline(NamedTuple):
    box: Box | None  # of the product, as fractions of the photo
    cut: list[bool]  # whether it runs off the left, top, right and bottom
    ground: Color | None = None  # the one flat colour that it stands on


def found(analysis: Analysis) -> Outline:
    subject = analysis.subject
    box = subject.box and Box.around([subject.box, *subject.heads])
    body = (subject.mask > 0.4) & bool(box)
    return Outline(box, [bool(edge.any()) for edge in _edges(body)])


def trimmed(pixels: np.ndarray, is_cutout: bool) -> Outline | None:
    """Everything but a clear or flat ground, which is surer than any guess at the subject."""
    ground = None
    if is_cutout:
        ink = pixels[..., 3] > 2 * _NOISE
    else:
        rgb = flattened(pixels)
        rim = np.concatenate(_edges(rgb))
        ground = Color(*np.median(rim, axis=0).astype(int).tolist())
        flat = (np.abs(rim - np.array(ground)).max(1) <= _NOISE / 2).mean()
        if flat < (0.55 if min(ground) > 240 else 0.97):  # on white, it may touch the edges
            return None
        low, high = (tuple(level + by for level in ground) for by in (-_NOISE, _NOISE))
        ink = cv2.inRange(rgb, low, high) == 0
    rows, columns = ink.shape
    box = Box(*cv2.boundingRect(ink.view(np.uint8)))
    if not box.area:
        return None
    touched = [float(edge.mean()) for edge in _edges(ink)]
    # A product that is cropped tightly touches opposite edges, and runs off neither.
    cut = [touched[n] > _CUT_BY_EDGE and not touched[(n + 2) % 4] for n in range(4)]
    return Outline(box.scaled(1 / columns, 1 / rows), cut, ground)


def _edges(grid: np.ndarray) -> list[np.ndarray]:
    return [grid[:, 0], grid[0], grid[:, -1], grid[-1]]
