"""Seams one after another, each the cheapest in what the others left (Algorithm 1)."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from everysize.seams import paths
from everysize.seams.energy import MAP_UNIT, Energy

# No seam's energy adds up to one pixel to remove, nor those to one pixel to protect.
REMOVE, PROTECT = -(1 << 34), 1 << 48
_HEAVIEST_CARE = 1 << 19
_GOLDEN = 0.6180339887498949


class Field(NamedTuple):
    """What seams are sought in: planes of one shape."""

    grey: np.ndarray
    importance: np.ndarray | None = None  # a map in 0..1, where that is the energy
    care: np.ndarray | None = None  # extra energy, in multiples of the photo's mean
    marks: np.ndarray | None = None  # 1 to protect, -1 to remove


class Seam(NamedTuple):
    columns: np.ndarray  # one for each row, in what the earlier seams left
    cost: int

    @property
    def cuts_protected(self) -> bool:
        return self.cost > -REMOVE


class Finder:
    """Iterating takes the seams out. Energy and cost are mended only where a seam changed them."""

    def __init__(self, field: Field, energy: Energy) -> None:
        self._kind = energy
        shape = rows, self.width = field.grey.shape
        everything = np.repeat(np.array([[0], [self.width]], np.int32), rows, 1)
        self.grey = _Plane.of(field.grey, np.uint8)
        self.energy, self._bias = _Plane(shape, np.int32), _Plane(shape, np.int32)
        if field.importance is not None:
            self.energy.now[:] = field.importance * MAP_UNIT
        energy.fill(self.grey.now, self.width, everything, self._bias.now, self.energy.now)
        self._is_biased = field.care is not None or field.marks is not None
        if self._is_biased or rows * energy.ceiling >= 2**31:
            bias = _bias(field, cv2.mean(self.energy.now)[0])
            fits = rows * (energy.ceiling + int(max(bias.max(), -bias.min()))) < 2**31
            whole = np.int32 if fits else np.int64  # half the bytes, twice the speed
            self.energy, self._bias = _Plane.of(self.energy.now, whole), _Plane.of(bias, whole)
            self.energy.now += self._bias.now
        self.cost = _Plane(shape, self.energy.now.dtype.type)
        paths.accumulate(self.energy.now, self.cost.now, self._steps, self.width, everything)

    @property
    def _steps(self) -> np.ndarray | None:
        return self.grey.now if self._kind.name == "forward" else None

    def __iter__(self) -> Iterator[Seam]:
        yield (seam := self.best())
        while self.width > 1:
            self._take(seam.columns)
            yield (seam := self.best())

    def best(self) -> Seam:
        totals = self.cost.now[-1, : self.width]
        ties = np.flatnonzero(totals == totals.min())
        # Taking ties from all over keeps a product in the middle of its plain backdrop.
        end = int(ties[int(self.width * _GOLDEN % 1 * len(ties))])
        return Seam(paths.trace(self.cost.now, self._steps, self.width, end), int(totals[end]))

    def _take(self, seam: np.ndarray) -> None:
        from_left = bool(seam[len(seam) // 2] < self.width // 2)  # the shorter side moves
        for plane in (self.grey, self.energy, self.cost, *[self._bias] * self._is_biased):
            plane.close_up(self.width, seam, from_left)
        self.width -= 1
        spans = paths.disturbed(seam, self.width, self._kind.reach)
        self._kind.fill(self.grey.now, self.width, spans, self._bias.now, self.energy.now)
        paths.accumulate(self.energy.now, self.cost.now, self._steps, self.width, spans)


def coarse_seams(field: Field, energy: Energy, shrink: int) -> Iterator[Seam]:
    """Seams found on a copy `shrink` times smaller, each standing for `shrink` side by side."""
    rows, width = field.grey.shape
    small = shrunk(field, shrink)
    heights = (np.arange(len(small.grey)) + 0.5) * shrink - 0.5
    for seam in Finder(small, energy):
        columns = np.interp(np.arange(rows), heights, seam.columns * shrink).round()
        for _ in range(min(shrink, width)):
            width -= 1
            yield Seam(np.minimum(columns, width).astype(np.int32), seam.cost)


def shrunk(field: Field, shrink: int) -> Field:
    """Each plane averaged over blocks. Protection grows by a block, as seams are interpolated."""

    def averaged(plane: np.ndarray) -> np.ndarray:
        below, right = (-side % shrink for side in plane.shape)
        plane = cv2.copyMakeBorder(plane, 0, below, 0, right, cv2.BORDER_REPLICATE)
        return cv2.resize(plane, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)

    importance, care, marks = (
        None if plane is None else averaged(plane.astype(np.float32)) for plane in field[1:]
    )
    if marks is not None:
        marks = (cv2.dilate(marks, None) > 0).astype(np.int8)
    return Field(averaged(field.grey), importance, care, marks)


def _bias(field: Field, mean_energy: float) -> np.ndarray:
    bias = np.zeros(field.grey.shape, np.int32 if field.marks is None else np.int64)
    if field.care is not None:
        bias[:] = np.minimum(field.care * np.float32(mean_energy + 1), _HEAVIEST_CARE)
    if field.marks is not None:
        bias[field.marks > 0] = PROTECT
        bias[field.marks < 0] = REMOVE
    return bias


class _Plane:
    """A 2-D array whose rows can all give up their first column without anything being moved."""

    def __init__(self, shape: tuple[int, ...], dtype: type) -> None:
        rows, width = shape
        self._memory: np.ndarray = np.zeros((rows + 1) * width, dtype)
        self.now = self._memory[: rows * width].reshape(shape)

    @classmethod
    def of(cls, values: np.ndarray, dtype: type) -> "_Plane":
        plane = cls(values.shape, dtype)
        plane.now[:] = values
        return plane

    def close_up(self, width: int, seam: np.ndarray, from_left: bool) -> None:
        paths.close_up(self.now, width, seam, from_left)
        if from_left:
            self._memory = self._memory[1:]
            self.now = self._memory[: self.now.size].reshape(self.now.shape)
