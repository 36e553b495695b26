"""What a paragraph says, and in what styles."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from everysize.masters.pdf.glyphs import UNKNOWN, Run
from everysize.masters.pdf.letters import in_reading_order, reads_leftward, with_spaces
from everysize.masters.pdf.lines import Line
from everysize.masters.pieces import Text
from everysize.model.design import Span
from everysize.model.paint import Outline, Shadow

_RAISED = 0.2  # ems, for a superscript
_LEAST_SHIFT = 0.01  # ems, for a shadow


def text_of(lines: Sequence[Line]) -> Text | None:
    """None if it follows a curve, or the file does not say what its glyphs stand for."""
    letters = [letter for line in lines for letter in line.inked]
    if any(line.is_curved for line in lines) or any(UNKNOWN in letter.text for letter in letters):
        return None
    longest = max(lines, key=lambda line: line.inked[-1].end - line.inked[0].start)
    main, leftward = longest.main, reads_leftward(letters)
    styled: list[tuple[str, Span]] = []
    for line in lines:
        if styled:
            styled.append(("\n", styled[-1][1]))
        styles = {run: _style(run, line.main, main.size) for run in line.runs}
        for letter in in_reading_order(with_spaces(line.letters, line.tracking), leftward):
            styled.append((letter.text, styles[letter.run]))
    used = dict.fromkeys(letter.run.showing.font for letter in letters)
    fonts = sorted(used, key=lambda font: len(font.file))
    return Text(
        spans=tuple(
            replace(style, text="".join(text for text, _ in group))
            for style, group in itertools.groupby(styled, key=lambda pair: pair[1])
        ),
        size=round(main.size, 3),
        rotation=round(math.degrees(main.angle), 2) or 0,
        tracking=longest.tracking,
        outline=_outline(longest),
        shadow=_shadow(longest),
        # Of several subsets with one name, the largest comes last.
        embedded_fonts={font.name: font.file for font in fonts if font.file},
    )


def _style(run: Run, base: Run, size: float) -> Span:
    """With no colour if the file gives none that is seen."""
    showing = run.showing
    is_raised = -base.place_of(run.origin)[1] > _RAISED * base.size
    return Span(
        "",
        font=showing.font.name or None,
        weight=showing.font.weight,
        italic=showing.font.is_italic,
        color=None if showing.has_pattern or not showing.opacity else run.color,
        scale=round(run.size / size, 2),
        superscript=is_raised and run.size < base.size,
    )


def _outline(line: Line) -> Outline | None:
    return next((each.main.outline for each in (line, *line.copies) if each.main.outline), None)


def _shadow(line: Line) -> Shadow | None:
    for copy in line.copies:
        (x, y), (shadow_x, shadow_y) = line.first.origin, copy.first.origin
        offset, opacity = (
            (round(shadow_x - x, 2), round(shadow_y - y, 2)),
            copy.main.showing.opacity,
        )
        if opacity and math.hypot(*offset) > _LEAST_SHIFT * line.main.size:
            return Shadow(color=copy.main.color, opacity=round(opacity, 2), offset=offset)
    return None
