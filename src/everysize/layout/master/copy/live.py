"""Live text in a master's style, as words that can be set in rows."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from everysize.layout.master.copy import style
from everysize.layout.master.copy.words import LineEnd, PlacedRow, Row, RowLine, Words
from everysize.model.color import Color
from everysize.model.design import Wording
from everysize.model.geometry import Box
from everysize.model.lettering import ShapedLine
from everysize.model.master_lettering import Lettering
from everysize.model.scene import Contour, GroupLayer, Layer, Line, ShapeLayer, TextLayer
from everysize.read.amount_spans import amount_spans
from everysize.text import breaks, segments
from everysize.text.fallback import FontChooser
from everysize.text.shaping import BLANKS, SOFT_HYPHEN, Shaper

_LEAST_INK = 0.01  # ems, for a row of characters that show nothing


class LiveWords(Words):
    def __init__(
        self, lettering: Lettering, wording: Wording, chooser: FontChooser, is_own: bool = False
    ) -> None:
        """With `is_own` the words are the master's, and so are the breaks that suit them best."""
        self._lettering, self._lang = lettering, chooser.lang
        self.size, self.color = lettering.size, Color.from_hex(lettering.color)
        self.leading = lettering.leading
        direction = lettering.is_leftward if is_own else None
        self._shaper = Shaper(wording, chooser, lettering.tracking, direction)
        self._scales = [span.scale for span in wording for _ in span.text]
        self._shaped_lines: dict[tuple[int, int], ShapedLine] = {}
        text = self._shaper.text
        self.text, self.is_leftward = text.replace(SOFT_HYPHEN, ""), self._shaper.leftward

        own_ends = _own_line_ends(text, lettering) if is_own else None
        self._has_own_lines = own_ends is not None
        in_amounts = {at for start, end in amount_spans(text) for at in range(start + 1, end)}
        allowed = set(segments.line_breaks(text, chooser.lang, by_phrase=True)) - in_amounts
        self._breaks = sorted({0, *allowed, *(own_ends or ())})  # as places in the text
        self.penalties = breaks.penalties(text, self._breaks, chooser.lang)
        self.line_ends = {}
        for at, (line, below) in zip(own_ends or (), pairwise(lettering.lines), strict=False):
            step = below.baseline - line.baseline
            self.line_ends[self._breaks.index(at)] = LineEnd(line.apart, step)
        typed = (number for number, at in enumerate(self._breaks) if text[:at].endswith("\n"))
        self.stated_breaks = frozenset(() if is_own else typed)
        self.lengths = self._lengths()

    def _lengths(self) -> np.ndarray:
        text = self._shaper.text
        pens = self.size * np.append(0, self._shaper.advances().cumsum())
        ends = pens[[len(text[:at].rstrip(BLANKS)) for at in self._breaks]]
        is_onward = np.less.outer(self._breaks, self._breaks)
        lengths = np.where(is_onward, ends - pens[self._breaks][:, None], np.inf)
        for at in self.stated_breaks:
            lengths[:at, at + 1 :] = np.inf
        return lengths

    def _shaped(self, start: int, end: int) -> ShapedLine:
        if (start, end) not in self._shaped_lines:
            first, last = self._breaks[start], self._breaks[end]
            has_hyphen = self._shaper.text[last - 1] == SOFT_HYPHEN
            line = self._shaper.line(first, last, has_hyphen)
            self._shaped_lines[start, end] = line._replace(text=line.text.replace("\n", " "))
        return self._shaped_lines[start, end]

    def _solid_ink(self, shaped: ShapedLine) -> Box:
        """In ems from the line's origin, with any outline or highlight."""
        ink, lettering = shaped.ink, self._lettering
        if not ink.area:
            ink = ink.grown(_LEAST_INK)
        if lettering.outline:
            ink = ink.grown(lettering.outline.width)
        if box := lettering.highlight:
            across = Box.between(ink.x - box.beside, -box.above, ink.right + box.beside, box.below)
            ink = Box.around([ink, across])
        return ink

    def row(self, start: int, end: int) -> Row:
        shaped = self._shaped(start, end)
        ink = self._solid_ink(shaped).scaled(self.size, self.size)
        scale = max(self._scales[self._breaks[start] : self._breaks[end]])
        return Row(start, end, self.size * scale, (RowLine(shaped.text, ink._replace(x=0)),))

    def own_rows(self) -> list[PlacedRow]:
        if not self._has_own_lines:
            return []
        ends = pairwise([0, *self.line_ends, len(self._breaks) - 1])
        return [
            PlacedRow(
                self.row(start, end), line.box.x if line.left is None else line.left, line.baseline
            )
            for (start, end), line in zip(ends, self._lettering.lines, strict=True)
        ]

    def layers(self, rows: Sequence[PlacedRow], zoom: float) -> tuple[Layer, ...]:
        lettering, size, lines = self._lettering, self.size * zoom, []
        for row, left, baseline in rows:
            shaped = self._shaped(row.start, row.end)
            x = left - size * self._solid_ink(shaped).x
            lines.append(
                Line(shaped, x, baseline, shaped.ink.scaled(size, size).moved(x, baseline))
            )
        gradient = style.gradient_of(lettering, Box.around(line.ink for line in lines))
        text = TextLayer(
            words=" ".join(self.text.split()),
            size=size,
            lines=tuple(lines),
            fill=gradient or self.color,
            outline=style.outline_of(lettering, size),
        )
        layers: list[Layer] = []
        if lettering.highlight:
            fill = Color.from_hex(lettering.highlight.color)
            boxes = (placed.placed(placed.row.ink, zoom) for placed in rows)
            layers += [ShapeLayer(contour=Contour(box=box), fill=fill) for box in boxes]
        layers.append(text)
        shadow = style.shadow_of(lettering, size)
        if shadow or lettering.opacity < 1:
            return (GroupLayer(layers=tuple(layers), shadow=shadow, opacity=lettering.opacity),)
        return tuple(layers)


def _own_line_ends(text: str, lettering: Lettering) -> list[int] | None:
    """Where each of the master's lines but the last ends in the text, if it has their words."""
    lines = [line.text for line in lettering.lines]
    if not all(lines) or "".join("".join(lines).split()) != "".join(text.split()):
        return None
    letters = [at for at, character in enumerate(text) if not character.isspace()]
    return [letters[count] for count in accumulate(map(breaks.letter_count, lines[:-1]))]
