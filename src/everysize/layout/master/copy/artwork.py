"""A master's own artwork, as words that can be set in other rows."""

from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise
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

_WIDEST_SPACE = 1.35  # times the usual one: justified text's wider spaces are closed up
_CHARACTER_GAP = 0.08  # ems between the ink of characters that have no space between them
_CLEAR_MARGIN = 2  # px


class Item(NamedTuple):
    """One word of a line, or all of several lines that cannot be parted."""

    lines: tuple[MasterLine, ...]
    text: str
    cuttings: tuple[Cutting, ...]
    line_number: int
    box: Box


class Artwork(NamedTuple):
    file: str
    size: tuple[int, int]  # the file's, in its own pixels


class ArtworkWords(Words):
    def __init__(
        self,
        lettering: Lettering,
        artwork: Artwork,
        chosen: Sequence[int] | None = None,
        stated_breaks: Collection[int] = (),
    ) -> None:
        """`chosen` are numbers of `items_of` the lettering, if it is not all of them in order."""
        assert lettering.artwork and lettering.lines
        self._lettering, self._file = lettering, artwork.file
        self._picture, self._artwork = Box(0, 0, *artwork.size), Box(0, 0, *lettering.artwork)
        self._all_items = items_of(lettering)
        self._numbers = list(range(len(self._all_items)) if chosen is None else chosen)
        self._items = [self._all_items[number] for number in self._numbers]
        self.size, self.color = lettering.size, Color.from_hex(lettering.color)
        self.is_leftward, self.leading = lettering.is_leftward, lettering.leading
        self._is_whole = chosen is None

        texts = [item.text for item in self._items]
        self.text = lettering.reads if self._is_whole else "".join(texts)
        self.penalties = breaks.penalties("".join(texts), [0, *accumulate(map(len, texts))])
        self.stated_breaks = frozenset(stated_breaks)
        self.line_ends = {}
        for at, (before, after) in enumerate(pairwise(self._items), start=1):
            if after.line_number == before.line_number + len(after.lines) and self._is_whole:
                step = after.lines[0].baseline - before.lines[0].baseline
                self.line_ends[at] = LineEnd(before.lines[-1].apart, step)

        # Where each word starts and ends, if all were in one row.
        widths = np.array([item.box.width for item in self._items])
        gaps = np.array([0, *map(self._gap, range(1, len(self._items)))])
        self._ends = (widths + gaps).cumsum()
        self._starts = self._ends - widths
        self.lengths = self._lengths()

    def _lengths(self) -> np.ndarray:
        count = len(self._items)
        lengths = np.full((count + 1, count + 1), np.inf)
        for start in range(count):
            lengths[start, start + 1 :] = self._ends[start:] - self._starts[start]
        for at, (before, after) in enumerate(pairwise(self._items), start=1):
            if len(before.lines) > 1 or len(after.lines) > 1 or at in self.stated_breaks:
                lengths[:at, at + 1 :] = np.inf
        return lengths

    def _were_side_by_side(self, at: int) -> bool:
        """Whether the words at that break were, with a gap that is worth keeping."""
        before, after = self._items[at - 1], self._items[at]
        if (
            self._numbers[at] != self._numbers[at - 1] + 1
            or before.line_number != after.line_number
        ):
            return False
        widest = _WIDEST_SPACE * self._lettering.space * self._size(before)
        return not self._lettering.is_justified or self._gap_in_line(before.box, after.box) < widest

    def _gap(self, at: int) -> float:
        before, after = self._items[at - 1], self._items[at]
        if self._were_side_by_side(at):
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
        if not self._is_whole:
            return []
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
            joins = [at for at in range(row.start + 1, row.end) if not self._were_side_by_side(at)]
            for start, end in pairwise([row.start, *joins, row.end]):
                first, last = self._items[start], self._items[end - 1]
                if self.is_leftward:
                    along, left = self._ends[row.end - 1] - self._ends[end - 1], last.box.x
                else:
                    along, left = self._starts[start] - self._starts[row.start], first.box.x
                x = placed.x + zoom * (float(along) - left)
                y = placed.baseline - zoom * first.lines[0].baseline
                matrix = Matrix(zoom, 0, 0, zoom, x, y)
                layers.append(self._layer(self._numbers[start], self._numbers[end - 1] + 1, matrix))
        return tuple(layers)

    def _layer(self, start: int, end: int, matrix: Matrix) -> Layer:
        """Of those of all the items. `matrix` goes from the lettering's places to the layer's."""
        lettering, items = self._lettering, self._all_items
        words = [word for item in items[start:end] for word in item.cuttings]
        others = [word for item in items[:start] + items[end:] for word in item.cuttings]
        shown = window(words, others, self._size(items[start]), lettering.glow * self.size)
        clip, fade = shown.clip(matrix), shown.fade(matrix)

        level = levelling(lettering.rotation, self._artwork.width, self._artwork.height)
        margin = clear_margin(matrix.around(self._artwork)) / matrix.a
        part = level.inverse().around(shown.box).grown(margin).within(self._artwork.grown(margin))
        if not part.area:  # someone has typed a place that is off the artwork
            part = self._artwork
        source = Matrix.between(self._artwork, self._picture).around(part)
        if not lettering.rotation:
            box = matrix.around(part)
            return ImageLayer(file=self._file, source=source, box=box, clip=clip, mask=fade)
        image = ImageLayer(file=self._file, source=source, box=part, transform=level.then(matrix))
        return GroupLayer(layers=(image,), clip=clip, mask=fade)


def clear_margin(shown: Box) -> float:
    """How far an image's layer reaches past artwork in that box, so that no edge cuts a letter."""
    return min(_CLEAR_MARGIN, shown.width / 2, shown.height / 2)


def items_of(lettering: Lettering) -> list[Item]:
    """In reading order."""
    lines, items = lettering.lines, []
    tied: list[MasterLine] = []
    for number, line in enumerate(lines):
        tied.append(line)
        if line.is_tied and number < len(lines) - 1:
            continue
        if len(tied) > 1:
            text = "".join(word.text for each in tied for word in each.words)
            cuttings = tuple(cutting for each in tied for cutting in _cuttings(each))
            box = Box.around(each.box for each in tied)
            items.append(Item(tuple(tied), text, cuttings, number, box))
        else:
            for word, cutting in zip(line.words, _cuttings(line), strict=True):
                items.append(Item((line,), word.text, (cutting,), number, word.box))
        tied = []
    return items


def _cuttings(line: MasterLine) -> list[Cutting]:
    cuts = dict(enumerate(line.cuts))
    return [Cutting(word.box, cuts.get(number, ())) for number, word in enumerate(line.words)]


def choice_of(text: str, items: Sequence[Item]) -> tuple[list[int], set[int]] | None:
    """The items that spell the text, and the breaks that it states. None if they cannot."""
    chosen: list[int] = []
    stated_breaks = set()
    for line in text.split("\n"):
        rest = line.strip() + " "
        while rest:
            fitting = [
                number
                for number, item in enumerate(items)
                if item.text.strip() and rest.startswith(item.text)
            ]
            if not fitting:
                return None
            following = chosen[-1] + 1 if chosen else 0
            chosen.append(following if following in fitting else fitting[0])
            rest = rest[len(items[chosen[-1]].text) :].lstrip(" ")
        stated_breaks.add(len(chosen))
    return chosen, stated_breaks - {len(chosen)}
