"""Words that can be set in rows: what a master's artwork and live text have in common.

Lengths are in the master's pixels. Break `i` lies before the word of that number, so the breaks run
from 0 to the count of words.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.model.scene import Layer


class RowLine(NamedTuple):
    text: str
    ink: Box
    baseline: float = 0


class Row(NamedTuple):
    """The words between two breaks. Their ink starts at x = 0, and their baseline is y = 0."""

    start: int
    end: int
    size: float  # of its type
    lines: tuple[RowLine, ...]  # one, unless it is artwork whose lines cannot be parted

    @property
    def ink(self) -> Box:
        return Box.around(line.ink for line in self.lines)


class PlacedRow(NamedTuple):
    row: Row
    x: float
    baseline: float

    def placed(self, box: Box, zoom: float = 1) -> Box:
        """Where a box in the row's own coordinates lies, when the row is `zoom` times its size."""
        return box.scaled(zoom, zoom).moved(self.x, self.baseline)


class LineEnd(NamedTuple):
    """A break that the designer made."""

    apart: float  # the cost of not breaking there
    step: float  # down to the next baseline


class Words(ABC):
    size: float  # the pixels in an em of the main run
    color: Color
    text: str
    is_leftward: bool
    leading: float | None  # in ems; None if the designer gave none
    lengths: np.ndarray  # of a row from one break to another; infinite where there can be none
    penalties: list[float]  # for each break: 0 is ordinary, less is good, and 1 is very bad
    line_ends: dict[int, LineEnd]  # by break; empty for new words
    stated_breaks: frozenset[int]  # that the user typed

    @abstractmethod
    def row(self, start: int, end: int) -> Row: ...

    @abstractmethod
    def own_rows(self) -> list[PlacedRow]:
        """As the designer placed them; none for new words."""

    @abstractmethod
    def layers(self, rows: Sequence[PlacedRow], zoom: float) -> tuple[Layer, ...]:
        """The rows at `zoom` times their size. Their places are already in the layers' pixels."""
