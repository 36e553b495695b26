"""Plain stand-ins for paintings in a blend mode, for when they are drawn without their backdrop."""

import dataclasses
import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from everysize.masters.pdf.paintings import NORMAL, Painting
from everysize.masters.pdf.proof import Proof, size_at
from everysize.masters.pdf.writing import zipped
from everysize.model.geometry import Box, Matrix

DARKENING = ("/Multiply", "/Darken")
_LIGHTENING = ("/Screen", "/Lighten")
_PROBE_SIDE = 96  # px, at which it is tried whether a stand-in is needed
_OPAQUE = 250
_UNSEEN = 6  # levels of 255
_VECTOR_DENSITY = 3  # at which vectors become pixels
_MOST_PIXELS = 2_000_000  # in a stand-in, unless the master itself has more there


class Blending:
    def __init__(self, proof: Proof, boxes: Mapping[int, Box]) -> None:
        """`boxes` has each painting that shows, in order, with its box on the canvas."""
        self._proof, self._boxes = proof, boxes
        self._stand_ins: dict[int, int] = {}
        self._covered: dict[tuple[int, ...], bool] = {}

    def self_contained(self, indices: Sequence[int]) -> list[int]:
        """These paintings, with a stand-in for each that blends with any that is not among them."""
        chosen = []
        for position, index in enumerate(indices):
            if self._proof.paintings[index].blend and not self._covers(indices[:position], index):
                if index not in self._stand_ins:
                    self._stand_ins[index] = self._stand_in(index)
                index = self._stand_ins[index]
            chosen.append(index)
        return chosen

    def _covers(self, earlier: Sequence[int], index: int) -> bool:
        """Whether `earlier` gives this painting an opaque backdrop wherever it paints."""
        box, start = self._boxes[index], self._proof.paintings[index].backdrop_start
        below = [other for other in earlier if other >= start and self._boxes[other].overlaps(box)]
        key = (*below, index)
        if below and key not in self._covered:
            size = _probe_size(box)
            backdrop = self._proof.draw(below, box, size)[..., 3]
            own = self._proof.draw([index], box, size)[..., 3]
            self._covered[key] = not np.any((backdrop < _OPAQUE) & (own > _UNSEEN))
        return bool(below) and self._covered[key]

    def _stand_in(self, index: int) -> int:
        painting, box = self._proof.paintings[index], self._boxes[index].touched_pixels()
        size = _probe_size(box)
        before, after = self._before_and_after(index, box, size)
        unblended = _over(self._proof.draw([index], box, size), before)
        if cv2.absdiff(unblended, after).max() <= _UNSEEN:  # as black is, when multiplied
            plain = dataclasses.replace(painting, blend=None, blend_mode=NORMAL)
            return self._proof.add_stand_in(plain, self._proof.bounds(index) or box, index)
        density = painting.density if math.isfinite(painting.density) else _VECTOR_DENSITY
        density = max(min(max(density, 2), math.sqrt(_MOST_PIXELS / box.area)), 1)
        size = size_at(box, density)
        before, after = self._before_and_after(index, box, size)
        alpha = _least_alpha(before, after)
        if painting.blend_mode in DARKENING + _LIGHTENING:
            # A shadow stays one even where its backdrop is black already, and so does a glow.
            own = self._proof.draw([index], box, size)
            red, green, blue, opacity = cv2.split(own)
            if painting.blend_mode in DARKENING:
                strength = cv2.subtract(opacity, cv2.min(cv2.min(red, green), blue))
            else:
                strength = cv2.max(cv2.max(red, green), blue)
            alpha = cv2.max(alpha, strength)
        return self._proof.add_stand_in(self._image(before, after, alpha, box), box, index)

    def _before_and_after(
        self, index: int, box: Box, size: tuple[int, int]
    ) -> tuple[np.ndarray, np.ndarray]:
        """The page as RGB, just before and just after this painting."""
        below = [other for other in self._boxes if other < index]
        start = self._proof.paintings[index].backdrop_start
        if start == 0:
            before = self._proof.draw(below, box, size, on_white=True)
            after = self._proof.draw([*below, index], box, size, on_white=True)
            return _rgb(before), _rgb(after)
        outside = [other for other in below if other < start]
        inside = below[len(outside) :]
        ground = _rgb(self._proof.draw(outside, box, size, on_white=True))
        before = self._proof.draw(inside, box, size)
        after = self._proof.draw([*inside, index], box, size)
        return _over(before, ground), _over(after, ground)

    def _image(
        self, before: np.ndarray, after: np.ndarray, alpha: np.ndarray, box: Box
    ) -> Painting:
        """With the colours that turn `before` into `after` at that alpha."""
        alphas = cv2.merge([alpha] * 3)
        through = cv2.multiply(before, 255 - alphas, scale=1 / 255)
        colors = cv2.divide(cv2.subtract(after, through), alphas, scale=255)
        rows, columns = alpha.shape
        resources = self._proof.resources
        image = resources.image(zipped(colors.tobytes()), columns, rows, "/DeviceRGB")
        image.SMask = resources.image(zipped(alpha.tobytes()), columns, rows, "/DeviceGray")
        return Painting(
            kind="pixels",
            code=resources.naming("/XObject", image, b"%s Do"),
            matrix=Matrix(box.width, 0, 0, box.height, box.x, -box.bottom),
            density=columns / box.width,
        )


def _probe_size(box: Box) -> tuple[int, int]:
    return size_at(box, _PROBE_SIDE / max(box.width, box.height))


def _rgb(pixels: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)


def _over(pixels: np.ndarray, ground: np.ndarray) -> np.ndarray:
    clear = cv2.merge([255 - pixels[..., 3]] * 3)
    return cv2.add(_rgb(pixels), cv2.multiply(ground, clear, scale=1 / 255))


def _least_alpha(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """That at which some colour can turn `before` into `after`."""
    darker = cv2.divide(cv2.subtract(before, after), before, scale=255)
    lighter = cv2.divide(cv2.subtract(after, before), 255 - before, scale=255)
    red, green, blue = cv2.split(cv2.max(darker, lighter))
    return cv2.max(cv2.max(red, green), blue)
