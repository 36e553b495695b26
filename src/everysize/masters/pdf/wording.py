"""What a paragraph says, and in what styles."""

import itertools
import math
import statistics
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from everysize.masters.pdf.glyphs import Run
from everysize.masters.pdf.lines import Line
from everysize.masters.pieces import Text
from everysize.model.design import Span
from everysize.model.paint import Outline, Shadow

# Lengths are in ems.
_SPACE = 0.14  # the least gap, beyond the tracking, that parts two words
_WIDEST_TRACKING = 1.0
_RAISED = 0.2


class _Letter(NamedTuple):
    """What one glyph stands for, and where it is along its line."""

    text: str
    start: float
    end: float
    run: Run


def text_of(lines: Sequence[Line]) -> Text | None:
    """None if the file does not say what its glyphs stand for."""
    main = max(lines, key=lambda line: line.end - line.start).main
    rows = [_letters(line) for line in lines]
    tracking = _tracking(rows)
    pieces: list[tuple[str, Span]] = []
    for line, letters in zip(lines, rows, strict=True):
        letters = _with_spaces(letters, tracking)
        if letters and pieces:
            pieces.append(("\n", pieces[-1][1]))
        base = line.main
        styles = {run: _style(run, base, main.size) for run in line.runs}
        pieces += [(letter.text, styles[letter.run]) for letter in letters]
    spans = tuple(
        replace(style, text="".join(text for text, _ in group))
        for style, group in itertools.groupby(pieces, key=lambda piece: piece[1])
    )
    if not spans:
        return None
    copies = [copy for line in lines for copy, run in line.copies if run is main]
    fonts = [run.font for line in lines for run in line.runs]
    return Text(
        spans=spans,
        size=round(main.size, 3),
        rotation=round(math.degrees(main.angle), 2) or 0,
        tracking=tracking,
        outline=_outline(main, copies),
        shadow=_shadow(main, copies),
        embedded_fonts={font.name: font.file for font in fonts if font.file},
    )


def _letters(line: Line) -> list[_Letter]:
    letters = []
    for run in line.runs:
        along = line.first.place_of(run.origin)[0]
        letters += [_Letter(g.text, along + g.start, along + g.end, run) for g in run.glyphs]
    return sorted(letters, key=lambda letter: letter.start)


def _tracking(rows: list[list[_Letter]]) -> float:
    gaps = [
        (right.start - left.end) / left.run.size
        for letters in rows
        for left, right in itertools.pairwise(letters)
        if not (left.text.isspace() or right.text.isspace())
    ]
    if len(gaps) < 2:
        return 0
    return round(min(statistics.median_low(gaps), _WIDEST_TRACKING), 3) or 0


def _with_spaces(letters: list[_Letter], tracking: float) -> list[_Letter]:
    """One between words, whether the file has a glyph for it or only a gap."""
    spaced: list[_Letter] = []
    end, follows_space = -math.inf, False
    for letter in letters:
        if letter.text.isspace():
            follows_space = True
            continue
        if spaced:
            size = max(letter.run.size, spaced[-1].run.size)
            if follows_space or (letter.start - end) / size > tracking + _SPACE:
                spaced.append(_Letter(" ", end, letter.start, spaced[-1].run))
        spaced.append(letter._replace(text=unicodedata.normalize("NFC", letter.text)))
        end, follows_space = max(end, letter.end), False
    return spaced


def _style(run: Run, base: Run, size: float) -> Span:
    is_raised = -base.place_of(run.origin)[1] > _RAISED * base.size
    return Span(
        "",
        font=run.font.name or None,
        weight=run.font.weight,
        italic=run.font.is_italic,
        color=None if run.showing.has_pattern else run.color,
        scale=round(run.size / size, 2),
        superscript=is_raised and run.size < base.size,
    )


def _outline(main: Run, copies: list[Run]) -> Outline | None:
    return next((run.outline for run in (main, *copies) if run.outline), None)


def _shadow(main: Run, copies: list[Run]) -> Shadow | None:
    for copy in copies:
        x, y = copy.origin[0] - main.origin[0], copy.origin[1] - main.origin[1]
        if math.hypot(x, y) > 0.01 * main.size:
            offset = round(x, 2), round(y, 2)
            return Shadow(color=copy.color, opacity=round(copy.opacity, 2), offset=offset)
    return None
