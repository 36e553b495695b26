"""A block of copy as pixels, turned level, and which of them are ink and which are letters."""

import math
from functools import cached_property

import cv2
import numpy as np

from everysize.export.raster.patch import filled, warped
from everysize.masters.lettering.masks import Components, dilated, eroded, scattered_points
from everysize.model.color import Color
from everysize.model.geometry import Box, Matrix
from everysize.model.master_lettering import levelling
from everysize.read.picture import straight

FAINTEST = 6  # alpha: anything clearer is not seen
_SOLID, _SOLID_IN_GLOW = 0.4, 0.75  # shares of the strongest alpha
_STEEPEST = 60  # degrees: steeper outlines may as well read down as up
_UNLIKE_COLORS = 110  # summed over the three channels


class Ink:
    """Masks are boolean, with the shape of `alpha`."""

    def __init__(self, pixels: np.ndarray, to_lettering: Matrix) -> None:
        self.pixels = pixels  # premultiplied RGBA
        self.to_lettering = to_lettering  # from these pixels to the places that are saved
        self.density = 1 / to_lettering.a
        self.alpha = cv2.extractChannel(pixels, 3)

        seen = self.alpha[self.alpha >= FAINTEST]
        strongest = float(np.percentile(seen, 99)) if len(seen) else 255
        self.opacity = strongest / 255
        self.solid = self.alpha > _SOLID * strongest  # letters, outlines and highlights
        self.has_glow = self._has_glow()
        if self.has_glow:
            self.solid = self.alpha > _SOLID_IN_GLOW * strongest
        self.solids = Components.of(self.solid)
        self.rim: Color | None = None  # of an outline or a highlight around the letters
        self.letters = self._without_rims()
        if self.rim is None:
            self.letters = self._without_shadow()
        self.has_knockouts = self._find_knockouts()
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
    def shapes(self) -> Components:
        """The letters, and their dots and accents."""
        return Components.of(self.letters)

    @cached_property
    def edge(self) -> np.ndarray:
        """The outermost pixels of the solid ink."""
        return self.solid & ~eroded(self.solid)

    def _has_glow(self) -> bool:
        near = dilated(self.solid, math.ceil(1.5 * max(self.density, 1)))  # a letter's soft edge
        beyond = np.count_nonzero((self.alpha >= FAINTEST) & ~near)
        return bool(beyond > 0.12 * np.count_nonzero(self.solid))

    def _unlikeness(self, color: Color) -> np.ndarray:
        """Of each pixel to the colour: the mean difference in a channel."""
        plain = filled(Box(0, 0, *self.alpha.shape[::-1]), color)
        return cv2.transform(cv2.absdiff(self.colors, plain), np.full((1, 3), 1 / 3))

    def _without_shadow(self) -> np.ndarray:
        """A strong shadow is told from the letters by its colour, that of the faint ink."""
        is_opaque = self.alpha > 245 * self.opacity
        is_faint = (self.alpha > 4 * FAINTEST) & ~is_opaque
        if not is_faint.any():
            return self.solid
        faintest = is_faint & (self.alpha <= np.median(self.alpha[is_faint]))
        unlikeness = self._unlikeness(median_color(self.colors[faintest]))
        strongest = float(np.percentile(unlikeness[is_opaque], 90))
        if 3 * strongest < 2 * _UNLIKE_COLORS:
            return self.solid
        letters = self.solid & (unlikeness > strongest / 2)
        rest = self.solid & ~letters
        if rest.any() and _middle_row(letters) > _middle_row(rest) and is_opaque[rest].mean() > 0.5:
            letters = rest  # a hard shadow is as opaque as the letters, but it lies lower
        # A word in another colour is all of that colour, whereas a shadow is only part of a shape.
        shares = self.solids.pixels_in(letters) / np.maximum(self.solids.areas, 1)
        has_shadow = (shares > 0.15) & (shares < 0.92)
        if self.solids.areas[has_shadow].sum() < 0.6 * self.solids.areas.sum():
            return self.solid
        # Letters that shade from top to bottom would lose whole rows, which a shadow never takes.
        if letters.any(1).sum() < 0.72 * self.solid.any(1).sum():
            return self.solid
        return np.where(has_shadow[self.solids.labels], letters, self.solid)

    def _without_rims(self) -> np.ndarray:
        """Where solid ink has one colour all round its edge and another within, that is letters."""
        edge = self.edge
        if not edge.any():
            return self.solid
        rim = median_color(self.colors[edge])
        unlikeness = self._unlikeness(rim)
        strongest = float(np.percentile(unlikeness[self.solid], 96))
        if 3 * strongest < _UNLIKE_COLORS:
            return self.solid
        within = self.solid & (unlikeness > strongest / 2)
        solids = self.solids
        has_even_edge = solids.pixels_in(within & edge) < 0.1 * solids.pixels_in(edge)
        has_rim = has_even_edge & (solids.pixels_in(within) > 0.03 * solids.areas)
        if solids.areas[has_rim].sum() < 0.3 * solids.areas.sum():
            return self.solid
        # A photo that is dark all round has shades between its edge's colour and its brightest.
        apart = has_rim[solids.labels] & ~dilated(within)
        if apart.any() and np.percentile(unlikeness[apart], 75) > 0.2 * strongest:
            return self.solid
        self.rim = rim
        return np.where(has_rim[solids.labels], within, self.solid)

    def _find_knockouts(self) -> bool:
        """Where letters are holes in boxes, the boxes become solid and the holes letters."""
        solids, found = self.solids, False
        fullness = solids.areas / np.maximum(solids.widths * solids.heights, 1)
        is_large = (solids.heights > 10) & (solids.widths > 0.6 * solids.heights)
        for number in np.flatnonzero(is_large & (fullness > 0.5) & (fullness < 0.96)):
            box = solids.box(int(number))
            own = solids.labels[box.slices] == number
            frame = (own[1], own[-2], own[:, 1], own[:, -2])
            # A square letter such as 口 has a frame too, but its holes are rectangles.
            holes = Components.of(~self.solid[box.slices][1:-1, 1:-1])
            is_hollow = holes.areas.sum() > 0.7 * (holes.widths * holes.heights).sum()
            if min(side.mean() for side in frame) > 0.9 and not is_hollow:
                if not found:
                    self.letters, self.solid = self.letters.copy(), self.solid.copy()
                self.letters[box.slices] = False
                self.letters[box.grown(-1).slices] = holes.labels > 0
                self.solid[box.slices] = found = True
        if found:
            self.solids = Components.of(self.solid)
        return found


def _middle_row(mask: np.ndarray) -> float:
    rows = mask.sum(1)
    return float(rows @ np.arange(len(rows)) / max(rows.sum(), 1))


def median_color(colors: np.ndarray) -> Color:
    """Of RGB rows. It is one that is there, and no mixture of two."""
    some = colors[:: len(colors) // 2000 + 1].astype(int)
    nearest = np.abs(some - np.median(some, axis=0)).sum(1).argmin()
    return Color(*some[nearest].tolist())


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
    """In degrees clockwise: the angle at which the ink falls into rows, or 0 if it is unclear."""
    points = scattered_points(alpha > _SOLID * alpha.max())
    if not len(points):
        return 0

    def sharpness(degrees: float) -> float:
        angle = math.radians(degrees)
        heights = points[:, 1] * math.cos(angle) - points[:, 0] * math.sin(angle)
        rows = np.bincount((heights - heights.min()).astype(int))
        return float(rows @ rows)

    coarse = max(range(-90, 90, 2), key=sharpness)
    best = max((coarse + step / 4 for step in range(-6, 7)), key=sharpness)
    if not 1 <= abs(best) <= _STEEPEST or sharpness(best) < 1.15 * sharpness(0):
        return 0
    return best
