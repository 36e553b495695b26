"""Faces, from a small network that reads the subject network's tokens (docs/model-card.md)."""

from typing import NamedTuple

import cv2
import numpy as np

from everysize.maps import networks
from everysize.model.geometry import Box

_LEAST_SCORE = 0.3
_SAME_FACE = 0.5  # the share of the smaller box that two boxes of one face have in common
# What the network says of each cell: the centre's offset is in cells, and the size their log.
_LOGIT, _OFFSETS, _LOG_SIZES = 0, slice(1, 3), slice(3, 5)


class Face(NamedTuple):
    box: Box  # brow to chin, as fractions of the photo
    score: float


def faces_in(tokens: np.ndarray) -> list[Face]:
    """The clearest first."""
    cells = networks.shipped("faces").run(None, {"tokens": tokens})[0][0]  # (5, rows, columns)
    scores, side = networks.sigmoid(cells[_LOGIT]), cells.shape[1]
    peaks = (scores >= _LEAST_SCORE) & (scores == cv2.dilate(scores, None))
    found: list[Face] = []
    for row, column in sorted(np.argwhere(peaks).tolist(), key=lambda at: -scores[*at]):
        dx, dy = cells[_OFFSETS, row, column].tolist()
        width, height = np.exp(cells[_LOG_SIZES, row, column]).tolist()
        box = Box(column + 0.5 + dx - width / 2, row + 0.5 + dy - height / 2, width, height)
        box = box.scaled(1 / side, 1 / side)
        if not any(_are_one_face(box, face.box) for face in found):
            found.append(Face(box, float(scores[row, column])))
    return found


def _are_one_face(box: Box, other: Box) -> bool:
    return box.within(other).area >= _SAME_FACE * min(box.area, other.area)
