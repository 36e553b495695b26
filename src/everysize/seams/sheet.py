"""A photo part-way through carving, and the order in which its pixels would go."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import cv2
import numpy as np

from everysize.seams import paths
from everysize.seams.finder import Seam


class Sheet(NamedTuple):
    """Seams always run down a sheet. To change the photo's height, the sheet is turned."""

    pixels: np.ndarray
    origin: np.ndarray  # each pixel's place in the flattened photo
    is_turned: bool = False

    @classmethod
    def of(cls, pixels: np.ndarray) -> "Sheet":
        rows, columns = pixels.shape[:2]
        return cls(pixels, np.arange(rows * columns, dtype=np.int32).reshape(rows, columns))

    @property
    def width(self) -> int:
        return self.pixels.shape[1]

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the photo, the right way up."""
        rows, columns = self.origin.shape
        return (rows, columns) if self.is_turned else (columns, rows)

    def facing(self, is_turned: bool) -> "Sheet":
        if is_turned == self.is_turned:
            return self
        return Sheet(cv2.transpose(self.pixels), cv2.transpose(self.origin), is_turned)

    def carried(self, plane: np.ndarray | None) -> np.ndarray | None:
        """A plane of the photo, carved as this sheet was."""
        return None if plane is None else plane.take(self.origin)


class Order:
    """A sheet's seams, found when first needed and then kept: any width they reach is instant."""

    def __init__(self, sheet: Sheet, seams: Iterable[Seam], on_seam: Callable[[], object]) -> None:
        self.sheet, self._search, self._on_seam = sheet, iter(seams), on_seam
        self._seams: list[Seam] = []
        self._ranks, self._ranked = np.empty(0), 0

    def first(self, count: int) -> list[Seam]:
        """The first `count` seams, or as many as there are before one would cut a protect mask."""
        while len(self._seams) < count and (seam := next(self._search, None)):
            if seam.cuts_protected:
                self.close()
            else:
                self._seams.append(seam)
                self._on_seam()
        return self._seams[:count]

    def close(self) -> None:
        """Keep the seams found so far, and free the memory that finding more would need."""
        self._search = iter(())

    def ranks(self, count: int) -> np.ndarray:
        """The number of the seam that takes each pixel; `count` or more for those left."""
        if self._ranked < count:
            columns = np.stack([seam.columns for seam in self._seams], 1)
            self._ranks, self._ranked = paths.ranked(columns, self.sheet.width), len(self._seams)
        return self._ranks

    def at(self, width: int) -> Sheet:
        """The sheet without its first seams or, to be wider, with those seams doubled."""
        pixels, origin, is_turned = self.sheet
        if width == self.sheet.width:
            return self.sheet
        ranks = self.ranks(abs(width - self.sheet.width))
        pixels, origin = paths.rebuilt(pixels, origin, ranks, width)
        return Sheet(pixels, origin, is_turned)
