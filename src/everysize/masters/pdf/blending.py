"""Plain stand-ins for pieces in a blend mode, for when they are drawn without their backdrop."""

import dataclasses
import itertools
import math
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import cv2
import numpy as np

from everysize.masters import blends, rgba
from everysize.masters.pdf.paintings import NORMAL, Code, Painting, Resource
from everysize.masters.pdf.renderer import Renderer
from everysize.masters.pdf.writing import image_of
from everysize.masters.pieces import Piece
from everysize.model.color import WHITE
from everysize.model.geometry import Box, Matrix

_PROBE_SIDE = 128  # px, at which it is tried whether a stand-in is needed
_OPAQUE = 250
_UNSEEN = 6  # levels of 255
_LEAST_DENSITY, _VECTOR_DENSITY = 2, 3  # of a stand-in
_MOST_PIXELS = 2_000_000  # in a stand-in, unless the master itself has more there


class Blending:
    def __init__(self, renderer: Renderer, indices: Mapping[Piece, list[int]]) -> None:
        """`indices` has each piece's paintings, with the pieces in painting order."""
        self._renderer, self._indices = renderer, indices
        self.blended = {
            piece: painting
            for piece, own in indices.items()
            for painting in (renderer.paintings[index] for index in own)
            if painting.blend
        }
        self._stand_ins: dict[Piece, list[int]] = {}
        self._backdrops: dict[Piece, list[Piece]] = {}
        self._covered: dict[tuple[Piece, ...], bool] = {}
        self._needs_pixels = cache(self._differs_unblended)
        # What one piece leaves is often the next one's backdrop.
        self._drawn = lru_cache(1)(renderer.draw)

    def reblended_pixels(self) -> float:
        """Each stand-in needs all below it blended again, so a pile of them costs its square."""
        boxes = [piece.box for piece in self.blended]
        return sum(
            min(_VECTOR_DENSITY**2, _MOST_PIXELS / box.area) * box.within(below).area
            for below, box in itertools.combinations(boxes, 2)
            if box.overlaps(below)
        )

    def alone(self, piece: Piece, box: Box, size: tuple[int, int]) -> np.ndarray | None:
        """Just as finely as it is wanted, if only a stand-in of pixels could show it by itself."""
        if piece in self.blended and self._below(piece) and self._needs_pixels(piece):
            return self._plain_pixels(piece, box, size)
        return None

    def paintings_of(self, pieces: Sequence[Piece]) -> list[int]:
        """With a stand-in for each piece that blends with any that is not among them."""
        chosen, drawn = [], set(pieces)
        for piece in pieces:
            if piece not in self.blended or self._has_backdrop(piece, drawn):
                chosen += self._indices[piece]
                continue
            if piece not in self._stand_ins:
                self._stand_ins[piece] = self._stand_in(piece)
            chosen += self._stand_ins[piece]
        return chosen

    def _has_backdrop(self, piece: Piece, drawn: set[Piece]) -> bool:
        """Whether `drawn` has all that is below the piece, or is opaque wherever that paints."""
        box, start = piece.box, self.blended[piece].backdrop_start
        below = [p for p in self._below(piece) if p in drawn and self._indices[p][0] >= start]
        if len(below) == len(self._below(piece)) and not any(p in self.blended for p in below):
            return True
        if not below:
            return False
        key = (*below, piece)
        if key not in self._covered:
            size = _probe_size(box)
            backdrop = self._renderer.draw(self._all_of(below), box, size)[..., 3]
            own = self._renderer.draw(self._indices[piece], box, size)[..., 3]
            self._covered[key] = not np.any((backdrop < _OPAQUE) & (own > _UNSEEN))
        return self._covered[key]

    def _all_of(self, pieces: Sequence[Piece]) -> list[int]:
        return [index for piece in pieces for index in self._indices[piece]]

    def _differs_unblended(self, piece: Piece) -> bool:
        """Multiplied black, for one, does not."""
        indices, box = self._indices[piece], piece.box.touched_pixels()
        if len(indices) > 1 and piece.text is None:  # its paintings blend with one another
            return True
        size = _probe_size(box)
        before, after = self._before_and_after(piece, box, size)
        unblended = rgba.over(before, self._renderer.draw(indices, box, size))
        return bool(cv2.absdiff(unblended, after).max() > _UNSEEN)

    def _stand_in(self, piece: Piece) -> list[int]:
        indices, box = self._indices[piece], piece.box.touched_pixels()
        if self._needs_pixels(piece):
            return self._renderer.add_stand_in([self._as_pixels(piece, box)], box, indices[0])
        plain = [
            dataclasses.replace(self._renderer.paintings[index], blend=None, blend_mode=NORMAL)
            for index in indices
        ]
        return self._renderer.add_stand_in(plain, (piece.reach or box).grown(1), indices[0])

    def _as_pixels(self, piece: Piece, box: Box) -> Painting:
        density = max(piece.density, _LEAST_DENSITY)
        if math.isinf(density):
            density = _VECTOR_DENSITY
        size = rgba.size_at(box, max(min(density, math.sqrt(_MOST_PIXELS / box.area)), 1))
        plain = self._plain_pixels(piece, box, size)
        name = f"/S{self._indices[piece][0]}"
        image = Resource("/XObject", name, image_of(plain, self._renderer.resources))
        return Painting(
            kind="pixels",
            code=Code(f"{name} Do".encode(), (image,)),
            matrix=Matrix(box.width, 0, 0, box.height, box.x, -box.bottom),
            density=size[0] / box.width,
        )

    def _plain_pixels(self, piece: Piece, box: Box, size: tuple[int, int]) -> np.ndarray:
        """The faintest colours and alpha that change its backdrop as it does."""
        before, after = self._before_and_after(piece, box, size)
        mode, least_alpha = blends.plain_name(self.blended[piece].blend_mode), None
        if blends.keeps_strength(mode):
            alone = self._renderer.draw(self._indices[piece], box, size)
            least_alpha = blends.strength(alone, mode)
        return blends.plain_difference(before, after, least_alpha)

    def _before_and_after(
        self, piece: Piece, box: Box, size: tuple[int, int]
    ) -> tuple[np.ndarray, np.ndarray]:
        """The page as opaque RGBA, just before and just after this piece."""
        own, start = self._indices[piece], self.blended[piece].backdrop_start
        below = self._all_of(self._below(piece))
        outside, inside = [i for i in below if i < start], [i for i in below if i >= start]
        ground = rgba.filled(size[1], size[0], WHITE)  # nothing blends with the paper
        if outside:
            ground = rgba.over_white(self._renderer.draw(outside, box, size))
        before = self._drawn(tuple(inside), box, size)
        after = self._drawn((*inside, *own), box, size)
        return rgba.over(ground, before), rgba.over(ground, after)

    def _below(self, piece: Piece) -> list[Piece]:
        if piece not in self._backdrops:
            earlier = itertools.takewhile(lambda other: other is not piece, self._indices)
            self._backdrops[piece] = [other for other in earlier if other.box.overlaps(piece.box)]
        return self._backdrops[piece]


def _probe_size(box: Box) -> tuple[int, int]:
    return rgba.size_at(box, min(_PROBE_SIDE / max(box.width, box.height), 2))
