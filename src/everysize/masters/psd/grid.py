"""Where an array's pixels lie in the document."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from everysize.masters import rgba
from everysize.model.geometry import Box, Matrix

Slices = tuple[slice, slice]


class Grid(NamedTuple):
    matrix: Matrix  # from the document's pixels to the array's; it only stretches and shifts
    columns: int
    rows: int

    @classmethod
    def over(cls, box: Box, density: float = 1) -> "Grid":
        columns, rows = rgba.size_at(box, density)
        return cls(Matrix.between(box, Box(0, 0, columns, rows)), columns, rows)

    @property
    def box(self) -> Box:
        """In the document."""
        return self.matrix.inverse().around(Box(0, 0, self.columns, self.rows))

    @property
    def density(self) -> float:
        return math.sqrt(self.matrix.determinant)

    @property
    def is_native(self) -> bool:
        """Whether its pixels are the document's own."""
        across, _, _, down, x, y = self.matrix
        return across == down == 1 and x == round(x) and y == round(y)

    def blank(self) -> np.ndarray:
        return np.zeros((self.rows, self.columns, 4), np.uint8)

    def part(self, box: Box) -> tuple["Grid", Slices] | None:
        """The pixels that a box in the document touches, and where they are in this grid."""
        area = self.matrix.around(box).touched_pixels().within(Box(0, 0, self.columns, self.rows))
        if not area.area:
            return None
        return self._at(area), area.slices

    def grown(self, by: float, within: Box) -> tuple["Grid", Slices]:
        """With a margin, as far as `within` goes, and where this grid is in the larger one."""
        own = Box(0, 0, self.columns, self.rows)
        margin = self.matrix.around(self.box.grown(by).within(within)).touched_pixels()
        area = Box.around([own, margin]) if margin.area else own
        return self._at(area), own.moved(-area.x, -area.y).slices

    def centres(self) -> tuple[np.ndarray, np.ndarray]:
        """Each pixel's x, of shape (1, columns), and y, of shape (rows, 1), in the document."""
        across, _, _, down, x, y = self.matrix
        xs = (np.arange(self.columns, dtype=np.float32) + 0.5 - x) / across
        ys = (np.arange(self.rows, dtype=np.float32) + 0.5 - y) / down
        return xs[None, :], ys[:, None]

    def placed(self, pixels: np.ndarray, box: Box, outside: int = 0) -> np.ndarray:
        """A new array of this grid, in which `pixels` (a plane, or RGBA) fill `box`."""
        result = np.full((self.rows, self.columns, *pixels.shape[2:]), outside, np.uint8)
        target = self.matrix.around(box)
        area = target.snapped().within(Box(0, 0, self.columns, self.rows))
        if not area.area or not pixels.size:
            return result
        wanted = area.moved(-target.x, -target.y)
        rows, columns = pixels.shape[:2]
        if target.is_on_pixels() and target.snapped()[2:] == (columns, rows):
            result[area.slices] = pixels[wanted.slices]
        else:
            source = wanted.scaled(columns / target.width, rows / target.height)
            result[area.slices] = _resampled(pixels, source, (int(area.width), int(area.height)))
        return result

    def _at(self, area: Box) -> "Grid":
        return Grid(self.matrix.then(Matrix(e=-area.x, f=-area.y)), *map(round, area[2:]))


def _resampled(pixels: np.ndarray, source: Box, size: tuple[int, int]) -> np.ndarray:
    """Edge pixels go on outwards, so that a ground stays opaque to its rim."""
    rows, columns = pixels.shape[:2]
    near = source.grown(3).touched_pixels().within(Box(0, 0, columns, rows))
    pixels, source = pixels[near.slices], source.moved(-near.x, -near.y)
    zoom_x, zoom_y = size[0] / source.width, size[1] / source.height
    if max(zoom_x, zoom_y) < 1:  # interpolation alone would skip pixels
        columns, rows = max(round(near.width * zoom_x), 1), max(round(near.height * zoom_y), 1)
        pixels = cv2.resize(pixels, (columns, rows), interpolation=cv2.INTER_AREA)
        source = source.scaled(columns / near.width, rows / near.height)
    # Resizing is many times as quick as warping, but takes only whole pixels.
    if source.is_on_pixels() and Box(0, 0, *pixels.shape[1::-1]).holds(source.snapped()):
        result = cv2.resize(pixels[source.snapped().slices], size, interpolation=cv2.INTER_CUBIC)
    else:
        result = _warped(pixels, source, size)
    return rgba.within_alpha(result) if result.ndim == 3 else result


def _warped(pixels: np.ndarray, source: Box, size: tuple[int, int]) -> np.ndarray:
    step_x, step_y = source.width / size[0], source.height / size[1]
    # OpenCV counts from the centres of pixels.
    back = [[step_x, 0, source.x + (step_x - 1) / 2], [0, step_y, source.y + (step_y - 1) / 2]]
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pixels, np.array(back), size, None, flags, cv2.BORDER_REPLICATE)
