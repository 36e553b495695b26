"""Characters as glyphs in their text's coordinates, by SVG's rules for text."""

import unicodedata
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

import uharfbuzz as hb

from everysize.masters.svg.characters import Character, Style
from everysize.masters.svg.fonts import Chosen, Fonts
from everysize.model.geometry import Matrix
from everysize.text import bidi, segments

_ANCHORS = {"middle": 0.5, "end": 1.0}
_NARROWEST = 0.6  # how far a stand-in font is squeezed, at most
_CENTRE = 0.38  # ems from the baseline to the middle of an upright character


@dataclass(frozen=True)
class Glyph:
    number: int  # in its font
    font: hb.Font
    character: Character  # the first that it stands for
    x: float  # of its origin
    y: float
    advance: float
    turn: float = 0  # in degrees, clockwise about its origin
    squeeze: float = 1

    @property
    def matrix(self) -> Matrix:
        """From its font's units."""
        unit = self.character.style.size / self.font.face.upem
        upright = Matrix(unit * self.squeeze, 0, 0, -unit, self.x, self.y)
        return upright.then(Matrix.rotation(self.turn, (self.x, self.y)))


class Chunk(NamedTuple):
    """Characters that run on from one stated place: a line, or a fragment of one."""

    characters: list[Character]
    glyphs: list[Glyph]
    left: float
    right: float
    baseline: float
    font: Chosen  # of its first character


def typeset(characters: list[Character], fonts: Fonts) -> list[Chunk]:
    is_vertical = characters[0].style.is_vertical
    if is_vertical:  # it is set as a line, and then turned
        characters = [replace(one, stated=_turned_back(one.stated)) for one in characters]
    chunks, x, y = [], 0.0, 0.0
    for run in _split(characters):
        if run[0].style.path is not None:
            x, y = run[0].stated.get("x", 0), 0  # along its path, and away from it
        else:
            x, y = run[0].stated.get("x", x), run[0].stated.get("y", y)
        chunk, x, y = _set_chunk(run, x, y, fonts)
        chunks.append(chunk)
    chunks[:-1] = [_kept_clear(chunk, following) for chunk, following in pairwise(chunks)]
    if is_vertical:
        return [chunk._replace(glyphs=list(map(_turned, chunk.glyphs))) for chunk in chunks]
    return chunks


def width_of(characters: list[Character], fonts: Fonts) -> float:
    return sum(glyph.advance for glyph in _shaped(characters, fonts))


def _split(characters: list[Character]) -> list[list[Character]]:
    runs: list[list[Character]] = []
    for character in characters:
        path = character.style.path
        is_placed = path is None and ("x" in character.stated or "y" in character.stated)
        if not runs or is_placed or path is not runs[-1][-1].style.path:
            runs.append([])
        runs[-1].append(character)
    return runs


def _set_chunk(
    characters: list[Character], x: float, y: float, fonts: Fonts
) -> tuple[Chunk, float, float]:
    """With the place where the next would start."""
    style, start = characters[0].style, x + characters[0].stated.get("dx", 0)
    baseline = y + characters[0].stated.get("dy", 0)
    glyphs, last = [], None
    for glyph in _shaped(characters, fonts):
        character = glyph.character
        if character is not last:
            x, y = x + character.stated.get("dx", 0), y + character.stated.get("dy", 0)
        drop = _baseline_drop(character.style, glyph.font) - character.style.rise
        turn = character.stated.get("rotate", 0)
        glyphs.append(replace(glyph, x=x + glyph.x, y=y + glyph.y + drop, turn=turn))
        x, last = x + glyph.advance, character
    width = x - start - characters[-1].style.length("letter-spacing")
    share = _ANCHORS.get(style.keyword("text-anchor"), 0)
    if style.keyword("direction") == "rtl":
        share = 1 - share
    shift = -share * width
    glyphs = [replace(glyph, x=glyph.x + shift) for glyph in glyphs]
    font = fonts.chosen(style.request)
    return Chunk(characters, glyphs, start + shift, start + shift + width, baseline, font), x, y


def _shaped(characters: list[Character], fonts: Fonts) -> list[Glyph]:
    """From left to right. Each glyph's x and y are its offset from the pen."""
    text = "".join(character.text for character in characters)
    levels = bidi.levels(text, characters[0].style.keyword("direction") == "rtl")
    scripts = segments.scripts(text)
    requests = {style: style.request for style in {one.style for one in characters}}
    keys = []
    for start, end in pairwise([0, *segments.cluster_ends(text)]):
        style = characters[start].style
        font = fonts.for_cluster(requests[style], text[start:end])
        keys += [(style, font, scripts[start], levels[start])] * (end - start)
    runs, start = [], 0
    for (_, font, script, level), group in groupby(keys):
        span = range(start, start + len(list(group)))
        runs.append((level, _shaped_run(characters, span, font, script, level)))
        start = span.stop
    order = bidi.visual_order([level for level, _ in runs])
    return [glyph for number in order for glyph in runs[number][1]]


def _shaped_run(
    characters: list[Character], span: range, font: hb.Font, script: str, level: int
) -> list[Glyph]:
    style, buffer = characters[span.start].style, hb.Buffer()
    buffer.add_codepoints([ord(characters[number].text) for number in span])
    buffer.direction, buffer.script = "rtl" if level % 2 else "ltr", script
    spacing = style.length("letter-spacing")
    features = {
        "kern": style.keyword("font-kerning") != "none",
        "smcp": "small-caps" in style.keyword("font-variant"),
    }
    if spacing:
        features |= {"liga": False, "clig": False}
    hb.shape(font, buffer, features)
    unit, glyphs = style.size / font.face.upem, []
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        character = characters[span.start + info.cluster]
        advance = position.x_advance * unit
        if advance:
            advance += spacing
        if character.text == " ":
            advance += style.length("word-spacing")
        x, y = position.x_offset * unit, -position.y_offset * unit
        glyphs.append(Glyph(info.codepoint, font, character, x, y, advance))
    return glyphs


def _baseline_drop(style: Style, font: hb.Font) -> float:
    """How far the letters' baseline lies below the line that the text is aligned on."""
    name = style.keyword("alignment-baseline")
    if name in ("", "auto", "baseline"):
        name = style.keyword("dominant-baseline")
    if name in ("", "auto", "alphabetic"):
        return 0
    ascender, descender, _ = font.get_font_extents("ltr")
    drops = {
        "middle": font.get_metric_position_with_fallback(hb.OTMetricsTag.X_HEIGHT) / 2,
        "central": (ascender + descender) / 2,
        "hanging": 0.8 * ascender,
        "text-before-edge": ascender,
        "text-after-edge": descender,
    }
    return float(drops.get(name, 0) * style.size / font.face.upem)


def _kept_clear(chunk: Chunk, following: Chunk) -> Chunk:
    """Illustrator places each kerned fragment, and in a wider stand-in it would hit the next."""
    room, width = following.left - chunk.left, chunk.right - chunk.left
    is_on_line = chunk.baseline == following.baseline
    if not (chunk.font.is_stand_in and is_on_line and 0 < room < width):
        return chunk
    squeeze = max(room / width, _NARROWEST)
    glyphs = [
        replace(glyph, x=chunk.left + (glyph.x - chunk.left) * squeeze, squeeze=squeeze)
        for glyph in chunk.glyphs
    ]
    return chunk._replace(glyphs=glyphs, right=chunk.left + width * squeeze)


def _turned_back(stated: dict[str, float]) -> dict[str, float]:
    names = {"x": ("y", -1), "y": ("x", 1), "dx": ("dy", -1), "dy": ("dx", 1)}
    return {names[k][0]: names[k][1] * value for k, value in stated.items() if k in names}


def _turned(glyph: Glyph) -> Glyph:
    """In a column, Chinese, Japanese and Korean stay upright, and other scripts lie sideways."""
    size = glyph.character.style.size
    x, y = -glyph.y, glyph.x
    if unicodedata.east_asian_width(glyph.character.text) in "WF":
        return replace(glyph, x=x - size / 2, y=y + size * (0.5 + _CENTRE))
    return replace(glyph, x=x - _CENTRE * size, y=y, turn=90)
