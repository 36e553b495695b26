"""Styled text to positioned glyphs, a line at a time."""

from itertools import groupby
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from everysize.model.design import Span, Wording
from everysize.model.geometry import Box
from everysize.model.lettering import FontStyle, GlyphRun, ShapedLine
from everysize.read.amount_spans import with_whole_numbers
from everysize.read.direction import reads_leftward
from everysize.text import bidi, fonts, segments
from everysize.text.fallback import FontChooser

_SUPERSCRIPT_SCALE, _SUPERSCRIPT_RISE = 0.6, 0.3
_JOINED = ("Arab", "Syrc", "Mong", "Nkoo", "Deva", "Beng", "Guru")  # tracking would break the joins
BLANKS = " \u00a0\n"  # what a line does not end with
SOFT_HYPHEN = "\u00ad"


class Style(NamedTuple):
    """What must be the same throughout a run for HarfBuzz to shape it in one go."""

    span: Span
    font: FontStyle
    script: str
    level: int


class Shaper:
    """Splits text into runs once, then shapes any stretch of it as a line.

    Each line is shaped afresh, so kerning and ligatures never reach across a break.
    """

    def __init__(
        self,
        wording: Wording,
        chooser: FontChooser,
        tracking: float = 0,
        leftward: bool | None = None,
    ) -> None:
        """`leftward` is the paragraph's direction, if it is not to be told from the words."""
        self.text = "".join(span.text for span in wording)
        if leftward is None:
            leftward = reads_leftward(self.text, chooser.lang)
        self.leftward = leftward
        self._chooser, self._tracking = chooser, tracking
        self._extents: dict[FontStyle, dict[int, tuple[float, ...] | None]] = {}
        spans = [span for span in wording for _ in span.text]
        scripts = segments.scripts(self.text)
        levels = bidi.levels(with_whole_numbers(self.text), self.leftward)
        self._styles: list[Style] = []
        for end in segments.cluster_ends(self.text):
            at = len(self._styles)
            last = self._styles[-1] if at else None
            if (
                last
                and self.text[at] == " "
                and last.span is spans[at]
                and not fonts.has_color(fonts.face(last.font.file))
            ):
                font = last.font  # a fallback script keeps its own word spacing, and one run
            else:
                font = chooser.choose(self.text[at:end], scripts[at], spans[at])
            self._styles += [Style(spans[at], font, scripts[at], levels[at])] * (end - at)

    @property
    def cap_height(self) -> float:
        style = max(self._styles, key=lambda style: size_share(style.span))
        font = fonts.font(style.font)
        height = font.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT)
        return float(height / font.face.upem * size_share(style.span))

    def advances(self) -> np.ndarray:
        """Each character's share of the text's length, good enough to choose breaks by."""
        shares = np.zeros(len(self.text))
        for style, start, end in self._runs(0, len(self.text)):
            buffer, unit, tracking = self._shaped(self.text[start:end], style)
            for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                shares[start + info.cluster] += position.x_advance * unit + tracking
        return shares

    def line(self, start: int, end: int, hyphen: bool = False) -> ShapedLine:
        end = start + len(self.text[start:end].rstrip(BLANKS))
        pieces = [(style, self.text[a:b]) for style, a, b in self._runs(start, end)]
        if hyphen:
            style = self._styles[end - 1]
            pieces.append(
                (style._replace(font=self._chooser.choose("-", style.script, style.span)), "-")
            )
        runs, inks, pen = [], [], 0.0
        for index in bidi.visual_order([style.level for style, _ in pieces]):
            run, pen, ink = self._run(*pieces[index], pen)
            runs.append(run)
            inks += ink
        lefts, tops, rights, bottoms = zip(*inks or [(0, 0, 0, 0)], strict=True)
        return ShapedLine(
            "".join(text for _, text in pieces).replace(SOFT_HYPHEN, ""),
            tuple(runs),
            Box.between(min(lefts), min(tops), max(rights), max(bottoms)),
        )

    def _runs(self, start: int, end: int) -> list[tuple[Style, int, int]]:
        runs = []
        for style, group in groupby(self._styles[start:end]):
            runs.append((style, start, start := start + len(list(group))))
        return runs

    def _shaped(self, text: str, style: Style) -> tuple[hb.Buffer, float, float]:
        """The glyphs, the ems in one of their units, and the tracking to add to each."""
        font, buffer = fonts.font(style.font), hb.Buffer()
        buffer.add_codepoints([ord(character) for character in text.replace("\n", " ")])
        buffer.direction, buffer.script = "rtl" if style.level % 2 else "ltr", style.script
        buffer.language = self._chooser.lang or "und"
        tracking = 0 if style.script in _JOINED else self._tracking
        hb.shape(font, buffer, {"liga": False, "clig": False} if tracking else None)
        return buffer, size_share(style.span) / font.face.upem, tracking

    def _run(
        self, style: Style, text: str, pen: float
    ) -> tuple[GlyphRun, float, list[tuple[float, ...]]]:
        """The run starting at `pen`, where it ends, and the edges of each glyph's ink."""
        buffer, unit, tracking = self._shaped(text, style)
        font, known = fonts.font(style.font), self._extents.setdefault(style.font, {})
        baseline = -_SUPERSCRIPT_RISE * style.span.scale * style.span.superscript
        inks: list[tuple[float, ...]] = []
        glyphs, origin, cluster = [], pen, None
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if tracking and cluster not in (None, info.cluster):
                pen += tracking
            glyph, cluster = info.codepoint, info.cluster
            if glyph not in known:
                extents = font.get_glyph_extents(glyph)
                known[glyph] = tuple(extents) if extents and extents.width else None
            if bounds := known[glyph]:
                x, y = pen + position.x_offset * unit, baseline - position.y_offset * unit
                glyphs.append((glyph, x, y))
                left, top = x + bounds[0] * unit, y - bounds[1] * unit
                inks.append((left, top, left + bounds[2] * unit, top - bounds[3] * unit))
            pen += position.x_advance * unit
        scale, strike = size_share(style.span), None
        if style.span.strike:
            strike = Box(origin, baseline - 0.39 * scale, pen - origin, 0.075 * scale)
            inks.append(strike.edges)
        return (
            GlyphRun(style.font, scale, style.span.color, tuple(glyphs), strike),
            pen + tracking,
            inks,
        )


def size_share(span: Span) -> float:
    """Its type size, as a share of its text's."""
    return span.scale * (_SUPERSCRIPT_SCALE if span.superscript else 1)
