"""A text as a design program would type it: lines of styled characters, and not glyphs.

A scene says what each line reads, but not which of its characters each run shows. They are found
by shaping the line's characters again, until they give the run's glyphs.
"""

import unicodedata
from typing import Literal, NamedTuple

import uharfbuzz as hb

from everysize.export.glyphs import is_emoji
from everysize.export.layered.faces import ANY_FACE, Face, face_of
from everysize.model.color import BLACK, Color
from everysize.model.geometry import Box
from everysize.model.lettering import GlyphRun
from everysize.model.paint import LinearGradient, Paint, RadialGradient
from everysize.model.scene import Line, Reading, TextLayer
from everysize.read.direction import reads_leftward
from everysize.text import fonts, segments

Align = Literal["left", "center", "right"]

_MISSING_GLYPH = 0
_FLUSH = 1.5  # px by which the edges of aligned lines may differ
_LEAST_SHIFT = 0.002  # ems: less is a rounding error


class Typed(NamedTuple):
    """Characters in one style."""

    text: str
    face: Face
    size: float  # px in an em
    color: Color
    tracking: float = 0  # ems
    rise: float = 0  # px above the baseline
    is_struck: bool = False


class TypedLine(NamedTuple):
    runs: tuple[Typed, ...]  # in reading order
    x: float  # of its left end, its centre or its right end, as it is aligned
    baseline: float


class LiveText(NamedTuple):
    lines: tuple[TypedLine, ...]
    align: Align
    is_leftward: bool
    ink: Box

    @property
    def words(self) -> str:
        return "\n".join("".join(run.text for run in line.runs) for line in self.lines)


def live_text(copy: TextLayer | Reading, lang: str | None, is_label: bool) -> LiveText | None:
    """None if it has no known words. A label of one line is centred, as it is on its plate."""
    lines = [line for line in copy.lines if _legible(line.shaped.text).strip()]
    if not lines:
        return None
    is_leftward = reads_leftward(copy.words, lang or "")
    align = _alignment(lines, "center" if is_label else "right" if is_leftward else "left")
    color = copy.color if isinstance(copy, Reading) else _main_color(copy.fill)
    typed = tuple(
        TypedLine(_runs(line, copy.size, color, lang), _anchor(line, align), line.baseline)
        for line in lines
    )
    return LiveText(typed, align, is_leftward, Box.around(line.ink for line in lines))


def _legible(text: str) -> str:
    """Without what XML forbids, or Photoshop takes for the end of a line."""
    return "".join(
        " " if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in text
    )


def _main_color(paint: Paint) -> Color:
    if isinstance(paint, LinearGradient | RadialGradient):
        return paint.stops[0].color
    return paint if isinstance(paint, Color) else BLACK


def _alignment(lines: list[Line], usual: Align) -> Align:
    edges: dict[Align, list[float]] = {
        "left": [line.ink.x for line in lines],
        "center": [line.ink.centre[0] for line in lines],
        "right": [line.ink.right for line in lines],
    }
    spreads = {align: max(places) - min(places) for align, places in edges.items()}
    return usual if spreads[usual] <= _FLUSH else min(spreads, key=spreads.__getitem__)


def _anchor(line: Line, align: Align) -> float:
    return {"left": line.x, "center": line.ink.centre[0], "right": line.ink.right}[align]


def _runs(line: Line, size: float, color: Color, lang: str | None) -> tuple[Typed, ...]:
    rest = _legible(line.shaped.text)
    unused = [run for run in line.shaped.runs if run.glyphs]
    if not unused:
        return (Typed(rest, ANY_FACE, size, color),)
    typed = []
    while rest:
        # What cannot be told apart takes the style of the longest run that is left.
        longest = max(unused, key=lambda run: len(run.glyphs))
        run, end = (_first_run(rest, unused, lang) if unused[1:] else None) or (longest, len(rest))
        typed.append(_typed(rest[:end], run, size, color, lang))
        unused.remove(run)
        rest = rest[end:]
    return tuple(typed)


def _first_run(text: str, runs: list[GlyphRun], lang: str | None) -> tuple[GlyphRun, int] | None:
    """The run that shows the start of the text, and how many characters that is."""
    for end in reversed(segments.cluster_ends(text)):
        for run in runs:
            # An emoji font's space is as wide as an emoji, so it is left to the next run.
            takes_space = is_emoji(run) and text[end - 1].isspace()
            if not takes_space and _natural_places(text[:end], run, lang):
                return run, end
    return None


def _typed(text: str, run: GlyphRun, size: float, color: Color, lang: str | None) -> Typed:
    tracking = rise = 0.0
    if natural := _natural_places(text.strip(), run, lang):
        (_, left, y), (_, right, _) = run.glyphs[0], run.glyphs[-1]
        gaps = max(len(segments.cluster_ends(text.strip())) - 1, 1)
        tracking = ((right - left) / run.scale - (natural[-1][0] - natural[0][0])) / gaps
        rise = natural[0][1] * run.scale - y
    return Typed(
        text,
        face_of(run.font),
        size * run.scale,
        run.color or color,
        tracking=round(tracking, 3) if abs(tracking) > _LEAST_SHIFT else 0,
        rise=rise * size if abs(rise) > _LEAST_SHIFT else 0,
        is_struck=run.strike is not None,
    )


def _natural_places(text: str, run: GlyphRun, lang: str | None) -> list[tuple[float, float]]:
    """Of the run's glyphs with no tracking, in ems. Empty unless the text gives just those."""
    font, wanted = fonts.font(run.font), [glyph for glyph, _, _ in run.glyphs]
    for has_ligatures in (True, False) if text else ():
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.language = lang or "und"
        buffer.guess_segment_properties()
        hb.shape(font, buffer, {"liga": has_ligatures, "clig": has_ligatures})
        glyphs, places, pen, em = [], [], 0, font.face.upem
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            extents = font.get_glyph_extents(info.codepoint)
            if info.codepoint == _MISSING_GLYPH or (extents and extents.width):
                glyphs.append(info.codepoint)
                places.append(((pen + at.x_offset) / em, -at.y_offset / em))
            pen += at.x_advance
        if glyphs == wanted:
            return places
    return []
