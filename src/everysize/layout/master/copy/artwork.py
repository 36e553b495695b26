"""A master's own artwork, as words that can be set in other rows."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from everysize.layout.master.copy.windows import Cutting, window
from everysize.layout.master.copy.words import LineEnd, PlacedRow, Row, RowLine, Words
from everysize.model.color import Color
from everysize.model.geometry import Box, Matrix
from everysize.model.master_lettering import Lettering, MasterLine, levelling
from everysize.model.scene import GroupLayer, ImageLayer, Layer
from everysize.text import breaks

_CHARACTER_GAP = 0.08  # ems between the ink of characters that have no space between them
_FILTER_REACH = 2  # pixels


class Item(NamedTuple):
    """One word of a line, or all of several lines that cannot be parted."""

    lines: tuple[MasterLine, ...]
    text: str
    cuttings: tuple[Cutting, ...]
    line_number: int
    box: Box


class ArtworkWords(Words):
    def __init__(
        self,
        lettering: Lettering,
        file: str,
        picture_size: tuple[int, int],
        stated_breaks: frozenset[int] = frozenset(),
    ) -> None:
        """`stated_breaks` are where a row must end, as counts of the letters before them."""
        assert lettering.artwork and lettering.lines
        self._lettering, self._file = lettering, file
        self._picture, self._artwork = Box(0, 0, *picture_size), Box(0, 0, *lettering.artwork)
        self._items = list(_items(lettering.lines))
        self.size, self.color = lettering.size, Color.from_hex(lettering.color)
        self.text, self.is_leftward = lettering.reads, lettering.is_leftward
        self.leading = lettering.leading

        self.line_ends = {}
        for at, (before, after) in enumerate(pairwise(self._items), start=1):
            if before.line_number != after.line_number:
                step = after.lines[0].baseline - before.lines[0].baseline
                self.line_ends[at] = LineEnd(before.lines[-1].apart, step)
        texts = [item.text for item in self._items]
        self.penalties = breaks.penalties("".join(texts), [0, *accumulate(map(len, texts))])
        self.letter_counts = [0, *accumulate(map(breaks.letter_count, texts))]

        # Where each word starts and ends, if all were in one row.
        widths = np.array([item.box.width for item in self._items])
        gaps = np.array([0, *(self._gap(*pair) for pair in pairwise(self._items))])
        self._ends = (widths + gaps).cumsum()
        self._starts = self._ends - widths
        self.lengths = self._lengths(stated_breaks)

    def _lengths(self, stated_breaks: frozenset[int]) -> np.ndarray:
        count = len(self._items)
        lengths = np.full((count + 1, count + 1), np.inf)
        for start in range(count):
            lengths[start, start + 1 :] = self._ends[start:] - self._starts[start]
        for at, (before, after) in enumerate(pairwise(self._items), start=1):
            is_block = len(before.lines) > 1 or len(after.lines) > 1
            if is_block or self.letter_counts[at] in stated_breaks:
                lengths[:at, at + 1 :] = np.inf
        return lengths

    def _gap(self, before: Item, after: Item) -> float:
        if before.line_number == after.line_number:
            return self._gap_in_line(before.box, after.box)
        size = min(self._size(before), self._size(after))
        if before.text.endswith(" ") or not before.text:
            return self._lettering.space * size
        unspaced = [
            self._gap_in_line(word.box, following.box)
            for line in self._lettering.lines
            for word, following in pairwise(line.words)
            if not word.text.endswith(" ")
        ]
        return median(unspaced) if unspaced else _CHARACTER_GAP * size

    def _gap_in_line(self, before: Box, after: Box) -> float:
        return before.x - after.right if self.is_leftward else after.x - before.right

    def _size(self, item: Item) -> float:
        return item.lines[0].size or self.size

    def row(self, start: int, end: int) -> Row:
        items = self._items[start:end]
        first = items[0]
        size = max(map(self._size, items))
        if len(first.lines) > 1:
            top = first.lines[0].baseline
            lines = (
                RowLine(line.text, line.box.moved(-first.box.x, -top), line.baseline - top)
                for line in first.lines
            )
            return Row(start, end, size, tuple(lines))
        top = min(item.box.y - item.lines[0].baseline for item in items)
        bottom = max(item.box.bottom - item.lines[0].baseline for item in items)
        ink = Box.between(0, top, self._width(start, end), bottom)
        text = "".join(item.text for item in items).strip()
        return Row(start, end, size, (RowLine(text, ink),))

    def _width(self, start: int, end: int) -> float:
        length = self._ends[end - 1] - self._starts[start]
        return max(float(length), self._items[start].box.width)

    def own_rows(self) -> list[PlacedRow]:
        rows = []
        for start, end in pairwise([0, *self.line_ends, len(self._items)]):
            left = min(item.box.x for item in self._items[start:end])
            baseline = self._items[start].lines[0].baseline
            rows.append(PlacedRow(self.row(start, end), left, baseline))
        return rows

    def layers(self, rows: Sequence[PlacedRow], zoom: float) -> tuple[Layer, ...]:
        """One for each run of words that were side by side, and still are."""
        layers = []
        for placed in rows:
            row = placed.row
            numbers = range(row.start, row.end)
            for _, group in groupby(numbers, lambda number: self._items[number].line_number):
                run = list(group)
                first, last = self._items[run[0]], self._items[run[-1]]
                if self.is_leftward:
                    along, left = self._ends[row.end - 1] - self._ends[run[-1]], last.box.x
                else:
                    along, left = self._starts[run[0]] - self._starts[row.start], first.box.x
                x = placed.x + zoom * (float(along) - left)
                y = placed.baseline - zoom * first.lines[0].baseline
                layers.append(self._layer(run[0], run[-1] + 1, Matrix(zoom, 0, 0, zoom, x, y)))
        return tuple(layers)

    def _layer(self, start: int, end: int, matrix: Matrix) -> Layer:
        """`matrix` goes from the lettering's coordinates to the layer's."""
        lettering, items = self._lettering, self._items
        words = [word for item in items[start:end] for word in item.cuttings]
        others = [word for item in items[:start] + items[end:] for word in item.cuttings]
        shown = window(words, others, self._size(items[start]), lettering.glow * self.size)
        clip, fade = shown.clip(matrix), shown.fade(matrix)

        level = levelling(lettering.rotation, self._artwork.width, self._artwork.height)
        needed = level.inverse().around(shown.box).grown(_FILTER_REACH / matrix.a)
        part = needed.within(self._artwork)
        if not part.area:  # someone has typed a place that is off the artwork
            part = self._artwork
        source = Matrix.between(self._artwork, self._picture).around(part)
        if not lettering.rotation:
            box = matrix.around(part)
            return ImageLayer(file=self._file, source=source, box=box, clip=clip, mask=fade)
        image = ImageLayer(file=self._file, source=source, box=part, transform=level.then(matrix))
        return GroupLayer(layers=(image,), clip=clip, mask=fade)


def _items(lines: Sequence[MasterLine]) -> Iterator[Item]:
    tied: list[MasterLine] = []
    for number, line in enumerate(lines):
        tied.append(line)
        if line.is_tied and number < len(lines) - 1:
            continue
        if len(tied) > 1:
            text = "".join(word.text for each in tied for word in each.words)
            cuttings = tuple(cutting for each in tied for cutting in _cuttings(each))
            yield Item(tuple(tied), text, cuttings, number, Box.around(each.box for each in tied))
        else:
            for word, cutting in zip(line.words, _cuttings(line), strict=True):
                yield Item((line,), word.text, (cutting,), number, word.box)
        tied = []


def _cuttings(line: MasterLine) -> list[Cutting]:
    cuts = dict(enumerate(line.cuts))
    return [Cutting(word.box, cuts.get(number, ())) for number, word in enumerate(line.words)]
