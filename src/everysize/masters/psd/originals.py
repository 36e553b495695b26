"""A smart object's own file, which often has far more pixels than the canvas shows of it.

Only embedded files are read: a linked one could be anywhere on this machine.
"""

import math
from contextlib import suppress
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from everysize.errors import InputError
from everysize.masters.psd import rgba
from everysize.masters.psd.document import Document, reading
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.settings import settings_of
from everysize.model.geometry import Box
from everysize.read.picture import Picture, straight

_WORTH_IT = 1.2  # times the canvas's resolution
_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


class Original:
    """It is opened when it is first needed, and has a density of 1 if it cannot be used."""

    def __init__(self, source: Any, box: Box) -> None:
        self.box = self.frame = box
        self._source = source

    @cached_property
    def density(self) -> float:
        with suppress(InputError), reading("a smart object"):  # such as EPS, or a camera's raw file
            across, down = np.linalg.norm(self._corners[[1, 3]] - self._corners[0], axis=1).tolist()
            if self._picture.is_vector:
                return math.inf
            density = math.sqrt(self._picture.width * self._picture.height / (across * down))
            if density >= _WORTH_IT:
                return density
        return 1

    def draw(self, grid: Grid) -> np.ndarray:
        with suppress(InputError):  # damage that its header did not show: blank is never alike
            return self._drawn(grid)
        return grid.blank()

    @cached_property
    def _corners(self) -> np.ndarray:
        """Where its own top left, top right, bottom right and bottom left are in the document."""
        placed = self._source.smart_object
        stated = settings_of(placed.low_level.data)
        corners = stated.get("nonAffineTransform") or stated.get("Trnf") or placed.transform_box
        return np.array(corners, float).reshape(4, 2)

    @cached_property
    def _picture(self) -> Picture:
        placed = self._source.smart_object
        if placed.kind != "data":
            raise InputError("it is linked")
        if placed.data.startswith(b"8BPS"):
            inner = Document(placed.data, "a smart object")
            return Picture(straight(inner.composite))
        return Picture(placed.data)

    def _drawn(self, grid: Grid) -> np.ndarray:
        picture = self._picture
        corners = np.array([grid.matrix.point(x, y) for x, y in self._corners], np.float32)
        onto_grid = cv2.getPerspectiveTransform(_UNIT_SQUARE, corners)
        # The part of it that the grid sees, in shares of it.
        outline = _UNIT_SQUARE * (grid.columns + 4, grid.rows + 4) - 2
        seen = cv2.perspectiveTransform(outline[None], np.linalg.pinv(onto_grid))[0]
        part = Box.between(*seen.min(0).tolist(), *seen.max(0).tolist()).within(Box(0, 0, 1, 1))
        if not part.area > 0:
            return grid.blank()
        across, down = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1).tolist()
        longest = 2 * (grid.columns + grid.rows)
        columns = min(max(round(part.width * across), 1), longest)
        rows = min(max(round(part.height * down), 1), longest)
        pixels = picture.window(part.scaled(picture.width, picture.height), (columns, rows))
        if pixels.shape[2] == 3:
            pixels = rgba.opaque(pixels)
        step_x, step_y = part.width / columns, part.height / rows
        # OpenCV counts from the centres of pixels.
        onto_shares = [
            [step_x, 0, part.x + step_x / 2],
            [0, step_y, part.y + step_y / 2],
            [0, 0, 1],
        ]
        matrix = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]]) @ onto_grid @ onto_shares
        pixels = cv2.warpPerspective(pixels, matrix, (grid.columns, grid.rows))
        return cv2.min(pixels, cv2.merge([rgba.alpha_of(pixels)] * 4))


def file_name(source: Any) -> str:
    """Of a psd-tools layer, and empty unless it is a smart object."""
    if source.kind == "smartobject":
        with suppress(ValueError):  # the file says nothing of it
            return source.smart_object.filename
    return ""
