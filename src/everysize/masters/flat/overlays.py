"""The network that tells what a designer laid over the ground (docs/model-card.md)."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from everysize.maps import networks
from everysize.masters.flat import masks
from everysize.masters.smooth import highest_channel

FILE = Path(__file__).with_name("overlays.onnx")
INK = 0.25  # the alpha from which a pixel is part of a shape
_MOST_PIXELS = 450_000  # it learned from ads of the web's usual sizes
_STEP, _EDGED = 20, 0.72  # levels; of a plate's rim
_STRIDE = 32  # px: it takes sides that are multiples of this


class Overlays(NamedTuple):
    """Each is float32 in 0..1, with the picture's rows and columns."""

    ink: np.ndarray  # the alpha of letters, logos and icons
    mark: np.ndarray  # where there is ink, the chance that it is a logo's and not copy's
    plate: np.ndarray  # a button's whole shape, even if only its outline is drawn
    touched: np.ndarray  # the chance that any of these, or a shadow of one, is there


def find_overlays(rgb: np.ndarray) -> Overlays:
    size = rgb.shape[1::-1]
    zoom = min(math.sqrt(_MOST_PIXELS / math.prod(size)), 1)
    columns, rows = (max(round(side * zoom), 1) for side in size)
    small = cv2.resize(rgb, (columns, rows), interpolation=cv2.INTER_AREA)
    padded = cv2.copyMakeBorder(
        small, 0, -rows % _STRIDE, 0, -columns % _STRIDE, cv2.BORDER_REPLICATE
    )
    (found,) = networks.at(FILE).run(None, {"rgb": cv2.dnn.blobFromImage(padded)})
    ink, mark, plate, touched = (mask[:rows, :columns] for mask in found[0])
    plate = _with_edges(plate, small)
    return Overlays(*(cv2.resize(mask, size) for mask in (ink, mark, plate, touched)))


def _with_edges(plate: np.ndarray, rgb: np.ndarray) -> np.ndarray:
    """It may see a plate behind any few words, but a real one has an edge nearly all round."""
    steps = cv2.morphologyEx(rgb, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    steps = highest_channel(steps) > _STEP
    real = np.zeros(plate.shape, bool)
    for box, own in masks.shapes(plate > 0.5):
        whole = np.pad(masks.without_holes(own), 1)
        rim = (whole & ~masks.grown(whole, -1))[1:-1, 1:-1]
        real[box.slices] |= own & (steps[box.slices][rim].mean() > _EDGED)
    return plate * masks.grown(real, 2)
