"""The network that tells what kind of writing, if any, is at each place along a line.

docs/model-card.md says how it was trained, and docs/figures.md how it scores.
"""

from enum import IntEnum
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from everysize.maps import networks

ROWS = 32  # of its input
STEP = 8  # columns of its input for each of its answers
SURE = 0.9  # a chance that it seldom gives to what is not so
_ROWS_OF_INK = 28
_CLEAR_COLUMNS = 32  # at each end
_MOST_COLUMNS = 4096  # a longer line is squeezed


class Sign(IntEnum):
    """What the network tells apart, in the order of its answers."""

    ALPHABET = 0  # any that reads from the left, such as Latin, Thai or Devanagari
    SQUARE = 1  # Chinese, Japanese and Korean
    ARABIC = 2
    HEBREW = 3
    FIGURE = 4  # these are found in writing of either direction
    ORNAMENT = 5  # anything that is not writing


def as_input(mask: np.ndarray) -> np.ndarray:
    """A line's tight boolean mask as uint8 of shape (ROWS, columns), with no room at its ends."""
    rows, columns = mask.shape
    width = min(max(round(columns * _ROWS_OF_INK / rows), 1), _MOST_COLUMNS)
    method = cv2.INTER_AREA if rows > _ROWS_OF_INK else cv2.INTER_LINEAR
    ink = cv2.resize(mask.astype(np.uint8) * 255, (width, _ROWS_OF_INK), interpolation=method)
    margin = (ROWS - _ROWS_OF_INK) // 2
    return cv2.copyMakeBorder(ink, margin, margin, 0, 0, cv2.BORDER_CONSTANT)


def sign_chances(mask: np.ndarray) -> np.ndarray:
    """Of each `Sign` in each column of a line's tight boolean mask: shape (columns, signs)."""
    ink = as_input(mask)
    width = ink.shape[1]
    after = _CLEAR_COLUMNS + -width % STEP
    padded = cv2.copyMakeBorder(ink, 0, 0, _CLEAR_COLUMNS, after, cv2.BORDER_CONSTANT)
    (chances,) = _network().run(None, {"line": padded[None, None].astype(np.float32) / 255})
    columns = mask.shape[1]
    places = _CLEAR_COLUMNS + (np.arange(columns) + 0.5) * width / columns
    return chances[0].T[(places // STEP).astype(int)]


@cache
def _network() -> networks.Network:
    """With one thread, so a forked process can use its parent's."""
    return networks.load(Path(__file__).with_name("writing.onnx"))
