"""A block of copy as pixels, turned level, and which of them are ink and which are letters."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from everysize.export.raster.patch import filled, warped
from everysize.model.color import Color
from everysize.model.geometry import Box, Matrix
from everysize.model.master_lettering import levelling
from everysize.read.picture import straight

FAINTEST = 6  # alpha: anything clearer is not seen
_SOLID, _SOLID_IN_GLOW = 0.4, 0.75  # shares of the strongest alpha
_UNLIKE_COLORS = 110  # summed over the three channels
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

    def pixels_in(self, mask: np.ndarray) -> np.ndarray:
        """How many pixels of each are in `mask`."""
        return np.bincount(self.labels[mask], minlength=self.count)


class Ink:
    """Masks are boolean, with the shape of `alpha`."""

    def __init__(self, pixels: np.ndarray, to_lettering: Matrix) -> None:
        self.pixels = pixels  # premultiplied RGBA
        self.to_lettering = to_lettering  # from these pixels to the places that are saved
        self.density = 1 / to_lettering.a
        self.alpha = cv2.extractChannel(pixels, 3)

        seen = self.alpha[self.alpha >= FAINTEST]
        strongest = float(np.percentile(seen, 99)) if len(seen) else 255
        self.solid = self.alpha > _SOLID * strongest  # letters, outlines and highlights
        self.has_glow = self._has_glow()
        if self.has_glow:
            self.solid = self.alpha > _SOLID_IN_GLOW * strongest
        self.rim: Color | None = None  # of an outline or a highlight around the letters
        self.letters = self._without_rims()
        self.rules = _underlines(self.letters)
        self.letters = self.letters & ~self.rules

    @classmethod
    def levelled(cls, pixels: np.ndarray, box: Box, rotation: float) -> "Ink":
        """`pixels` fill `box`, and show lines that are turned by `rotation`."""
        rows, columns = pixels.shape[:2]
        artwork = Box(0, 0, box.width, box.height)
        to_artwork = Matrix.between(Box(0, 0, columns, rows), artwork)
        padded = cv2.copyMakeBorder(pixels, 2, 2, 2, 2, cv2.BORDER_CONSTANT)
        to_artwork = Matrix(e=-2, f=-2).then(to_artwork)
        if not rotation:
            return cls(padded, to_artwork)
        level, density = levelling(rotation, box.width, box.height), columns / box.width
        to_level = to_artwork.then(level).then(Matrix(density, 0, 0, density))
        seen = Box(*cv2.boundingRect(cv2.extractChannel(padded, 3)))
        area = to_level.around(seen).grown(2).touched_pixels()
        to_lettering = Matrix(1 / density, 0, 0, 1 / density, area.x / density, area.y / density)
        return cls(warped(padded, to_level, area), to_lettering)

    @cached_property
    def colors(self) -> np.ndarray:
        """RGB, with no alpha multiplied in."""
        return cv2.cvtColor(straight(self.pixels), cv2.COLOR_RGBA2RGB)

    @cached_property
    def solids(self) -> Components:
        return Components.of(self.solid)

    @cached_property
    def shapes(self) -> Components:
        """The letters, and their dots and accents."""
        return Components.of(self.letters)

    def _has_glow(self) -> bool:
        reach = 2 * math.ceil(1.5 * max(self.density, 1)) + 1  # of a letter's own soft edge
        near = cv2.dilate(self.solid.view(np.uint8), np.ones((reach, reach), np.uint8))
        beyond = np.count_nonzero((self.alpha >= FAINTEST) & (near == 0))
        return bool(beyond > 0.12 * np.count_nonzero(self.solid))

    def _without_rims(self) -> np.ndarray:
        """Where solid ink has one colour all round its edge and another within, that is letters."""
        edge = self.solid & (cv2.erode(self.solid.view(np.uint8), _SQUARE) == 0)
        if not edge.any():
            return self.solid
        rim = median_color(self.colors[edge])
        difference = cv2.absdiff(self.colors, filled(Box(0, 0, *self.alpha.shape[::-1]), rim))
        unlikeness = cv2.transform(difference, np.full((1, 3), 1 / 3))
        strongest = float(np.percentile(unlikeness[self.solid], 96))
        if 3 * strongest < _UNLIKE_COLORS:
            return self.solid
        within = self.solid & (unlikeness > strongest / 2)
        solids = self.solids
        has_even_edge = solids.pixels_in(within & edge) < 0.1 * solids.pixels_in(edge)
        has_rim = has_even_edge & (solids.pixels_in(within) > 0.03 * solids.areas)
        if solids.areas[has_rim].sum() < 0.3 * solids.areas.sum():
            return self.solid
        self.rim = rim
        return np.where(has_rim[solids.labels], within, self.solid)


def median_color(colors: np.ndarray) -> Color:
    """Of RGB rows. It is one that is there, and no mixture of two."""
    some = colors[:: len(colors) // 2000 + 1].astype(int)
    nearest = np.abs(some - np.median(some, axis=0)).sum(1).argmin()
    return Color(*some[nearest].tolist())


def distances_from(mask: np.ndarray) -> np.ndarray:
    """From each pixel to the nearest in `mask`."""
    return cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 3)


def _underlines(letters: np.ndarray) -> np.ndarray:
    """Long thin strokes that have letters above them, and few below."""
    rules = np.zeros_like(letters)
    shapes = Components.of(letters)
    if shapes.count < 3:
        return rules
    tall = int(np.percentile(shapes.heights[1:], 75))
    length = 2 * tall + 1
    if shapes.widths.max() < length:
        return rules
    long = cv2.morphologyEx(letters.view(np.uint8), cv2.MORPH_OPEN, np.ones((1, length), np.uint8))
    strokes = Components.of(long > 0)
    for number in np.flatnonzero((strokes.widths > 0) & (strokes.heights < 0.3 * tall)):
        top, bottom = strokes.tops[number], strokes.bottoms[number]
        columns = slice(strokes.lefts[number], strokes.rights[number])
        above = letters[max(top - int(0.8 * tall), 0) : max(top - 1, 0), columns].any(0).mean()
        on = letters[max(top - 2, 0), columns].mean()
        below = letters[min(bottom + 1, len(letters) - 1), columns].mean()
        if above > 0.55 and on < 0.15 and below < 0.15:
            rules[top:bottom, columns] = letters[top:bottom, columns]
    return rules


def rotation_of(alpha: np.ndarray) -> float:
    """In degrees clockwise, from -60 to 60: the angle at which the ink falls into rows."""
    points = cv2.findNonZero((alpha > _SOLID * alpha.max()).view(np.uint8))
    if points is None:
        return 0
    points = points.reshape(-1, 2)[:: len(points) // 3000 + 1].astype(np.float32)
    # The pixels' own rows would favour angles such as 0 and 45.
    points += np.random.default_rng(0).random(points.shape, np.float32)

    def sharpness(degrees: float) -> float:
        angle = math.radians(degrees)
        heights = points[:, 1] * math.cos(angle) - points[:, 0] * math.sin(angle)
        rows = np.bincount((heights - heights.min()).astype(int))
        return float(rows @ rows)

    coarse = max(range(-60, 61, 2), key=sharpness)
    best = max((coarse + step / 4 for step in range(-6, 7)), key=sharpness)
    if abs(best) < 1 or sharpness(best) < 1.15 * sharpness(0):
        return 0
    return best
