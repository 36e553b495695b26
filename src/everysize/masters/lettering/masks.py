"""Work on boolean masks, of shape (rows, columns)."""

from dataclasses import dataclass

import cv2
import numpy as np

from everysize.model.geometry import Box

_MOST_POINTS = 5000
_SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Components:
    """The connected parts of a mask, by number. Number 0 is what is not in the mask."""

    labels: np.ndarray  # for each pixel
    lefts: np.ndarray
    tops: np.ndarray
    widths: np.ndarray
    heights: np.ndarray
    areas: np.ndarray

    @classmethod
    def of(cls, mask: np.ndarray) -> "Components":
        _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
        stats[0] = 0
        return cls(labels, *stats.T)

    @property
    def count(self) -> int:
        return len(self.areas)

    @property
    def bottoms(self) -> np.ndarray:
        return self.tops + self.heights

    @property
    def rights(self) -> np.ndarray:
        return self.lefts + self.widths

    @property
    def middles(self) -> np.ndarray:
        return self.tops + self.heights / 2

    def box(self, number: int) -> Box:
        edges = self.lefts, self.tops, self.widths, self.heights
        return Box(*(int(each[number]) for each in edges))

    def pixels_in(self, mask: np.ndarray) -> np.ndarray:
        """How many pixels of each are in `mask`."""
        return np.bincount(self.labels[mask], minlength=self.count)


def eroded(mask: np.ndarray, by: int = 1) -> np.ndarray:
    return cv2.erode(mask.view(np.uint8), _SQUARE, iterations=by).view(bool)


def dilated(mask: np.ndarray, by: int = 1) -> np.ndarray:
    return cv2.dilate(mask.view(np.uint8), _SQUARE, iterations=by).view(bool)


def distances_from(mask: np.ndarray) -> np.ndarray:
    """From each pixel to the nearest in `mask`."""
    return cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 3)


def scattered_points(mask: np.ndarray) -> np.ndarray:
    """Some places in it, each x and y. Points on a grid would line up at angles of their own."""
    points = cv2.findNonZero(mask.view(np.uint8))
    if points is None:
        return np.zeros((0, 2))
    random = np.random.default_rng(0)
    chosen = points.reshape(-1, 2)
    if len(chosen) > _MOST_POINTS:
        chosen = chosen[random.integers(len(chosen), size=_MOST_POINTS)]
    return chosen + random.random(chosen.shape)
