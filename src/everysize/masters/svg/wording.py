"""What a piece of live text says, and how it is set."""

import math
from collections import Counter
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from everysize.masters.pieces import Text
from everysize.masters.svg.characters import Style
from everysize.masters.svg.design import Design
from everysize.masters.svg.names import name_of
from everysize.masters.svg.parts import Part
from everysize.masters.svg.places import GROUPS, walk
from everysize.masters.svg.text_effects import gradient_of, shadow_of
from everysize.masters.svg.typeset import Chunk
from everysize.model.design import Span
from everysize.model.geometry import Box, Matrix
from everysize.model.paint import Outline
from everysize.text.font_names import described

_NEW_LINE = 0.6  # ems between two baselines
_WORD_GAP = 0.25  # ems between two fragments
_SAME_LINE = 0.1  # ems between two baselines
_LONGEST_GAP = 0.6  # ems between two texts on one line that are one wording,
_WIDEST_LEADING = 1.6  # and between their baselines if one is below the other
_SAME_TURN = 0.001
_LOOK_BACK = 40  # fragments, which is more than a line has
_SUPERSCRIPT = 0.15  # ems above the baseline
_REGULAR = 400


class Fragment(NamedTuple):
    """A chunk, with the way from its text's coordinates to the canvas."""

    chunk: Chunk
    matrix: Matrix

    @property
    def size(self) -> float:
        """Its largest letters' em, in its own coordinates."""
        return max(character.style.size for character in self.chunk.characters)

    def offset_of(self, other: "Fragment") -> tuple[float, float]:
        """From this one's end to the other's start, along its line and down, in its ems."""
        start = other.matrix.point(other.chunk.left, other.chunk.baseline)
        x, y = self.matrix.inverse().point(*start)
        return (x - self.chunk.right) / self.size, (y - self.chunk.baseline) / self.size


def text_of(fragments: list[Fragment], part: Part, box: Box, design: Design) -> Text | None:
    """None if they say nothing. `part` has the first of them, and `box` is around all."""
    letters = _letters(fragments)
    counts = Counter(style for letter, style in letters if not letter.isspace())
    if not counts:
        return None
    [(main, _)] = counts.most_common(1)
    zooms = {c.style: _height(one.matrix) for one in fragments for c in one.chunk.characters}
    size = main.size * zooms[main]
    if size <= 0:
        return None
    plain = {style: _span(style, style.size * zooms[style] / size, design) for style in zooms}
    spans = tuple(
        replace(span, text="".join(letter for letter, _ in run))
        for span, run in groupby(letters, lambda pair: plain[pair[1]])
    )
    fonts = [design.fonts.chosen(style.request) for style in counts]
    matrix, stroke = fragments[0].matrix, main.place.color("stroke")
    width = main.place.stroke_width * zooms[main]
    on_page = main.place._replace(space=main.place.space._replace(matrix=matrix))
    return Text(
        spans=spans,
        size=size,
        rotation=round(math.degrees(math.atan2(matrix.b, matrix.a)), 2),
        tracking=main.length("letter-spacing") / main.size,
        gradient=gradient_of(on_page, box, design),
        shadow=shadow_of(part, design),
        outline=Outline(paint=stroke, width=width) if stroke and width else None,
        embedded_fonts={font.name: font.embedded for font in fonts if font.embedded},
    )


def _letters(fragments: list[Fragment]) -> list[tuple[str, Style]]:
    """With one space between words, and one line break between lines."""
    letters: list[tuple[str, Style]] = []

    def add(letter: str, style: Style) -> None:
        if letter == "\n" and letters and letters[-1][0] == " ":
            letters.pop()
        if letter not in " \n":
            letters.append((letter, style))
        elif letters and letters[-1][0] not in " \n":
            letters.append((letter, letters[-1][1]))

    for number, fragment in enumerate(fragments):
        style = fragment.chunk.characters[0].style
        if number:
            along, down = fragments[number - 1].offset_of(fragment)
            if abs(down) > _NEW_LINE:
                add("\n", style)
            elif along > _WORD_GAP:
                add(" ", style)
        for character in fragment.chunk.characters:
            if character.stated.get("dy", 0) > _NEW_LINE * character.style.size:
                add("\n", style)
            add(character.text, character.style)
    while letters and letters[-1][0] in " \n":
        letters.pop()
    return letters


def _height(matrix: Matrix) -> float:
    """How much taller it makes letters, measured square to their baseline."""
    return abs(matrix.determinant) / math.hypot(matrix.a, matrix.b)


def _span(style: Style, scale: float, design: Design) -> Span:
    request = style.request
    font = design.fonts.chosen(request).name
    weight, is_italic = request.weight, request.is_italic
    if "-" in font:  # Illustrator puts the style in the name, after a hyphen
        named = described(font)
        is_italic = is_italic or named.italic
        if named.weight and named.weight != _REGULAR:
            weight = named.weight
    return Span(
        "",
        font=font,
        weight=weight,
        italic=is_italic,
        color=style.place.color("fill"),
        scale=round(scale, 3),
        strike="line-through" in style.keyword("text-decoration"),
        superscript=style.rise > _SUPERSCRIPT * style.size,
    )


def fragments_of(part: Part, design: Design) -> list[Fragment]:
    """Of a part that is only lines of text. Text on a curve or in columns counts as artwork."""
    fragments = []
    outlines: set[Element] = set()
    for element, place in walk(part.element, part.around):
        source = part.source if element is part.element else element
        if source in design.texts:
            fragments += [Fragment(chunk, place.space.matrix) for chunk in design.texts[source]]
            outlines.update(element.iter())
        elif element.tag not in GROUPS and element not in outlines:
            return []
    styles = {character.style for one in fragments for character in one.chunk.characters}
    if any(style.path is not None or style.is_vertical for style in styles):
        return []
    return [one for one in fragments if one.size > 0 and one.matrix.determinant]


def has_text(part: Part, design: Design) -> bool:
    """Anywhere in it, on a curve too."""
    return any(element in design.texts for element in (part.source, *part.element.iter()))


def joined(parts: list[Part], design: Design) -> list[list[Part]]:
    """In runs of one, but for texts that Illustrator wrote a line or a fragment at a time."""
    runs: list[list[Part]] = []
    before: list[Fragment] = []  # those of the last run
    for part in parts:
        fragments = fragments_of(part, design) if design.texts else []
        are_siblings = bool(runs) and runs[-1][-1].shells == part.shells
        if before and fragments and are_siblings and _continues(before, fragments[0], part, design):
            runs[-1].append(part)
            before += fragments
        else:
            runs.append([part])
            before = fragments
    return runs


def _continues(before: list[Fragment], fragment: Fragment, part: Part, design: Design) -> bool:
    last = before[-1]
    ours, theirs = last.chunk.characters[-1].style, fragment.chunk.characters[0].style
    is_named = part.source in design.origins and name_of(design.origins[part.source].element)
    if is_named or math.dist(last.matrix[:4], fragment.matrix[:4]) > _SAME_TURN:
        return False
    along, down = last.offset_of(fragment)
    length = (last.chunk.right - last.chunk.left) / last.size
    if abs(down) < _SAME_LINE:
        return -length / 2 < along < _LONGEST_GAP
    if (ours.request, ours.size) != (theirs.request, theirs.size):
        return False
    next_length = (fragment.chunk.right - fragment.chunk.left) / last.size
    is_below = any(
        -next_length - (one.chunk.right - one.chunk.left) / one.size
        < one.offset_of(fragment)[0]
        < 0
        for one in before[-_LOOK_BACK:]
    )
    return is_below and _NEW_LINE < down < _WIDEST_LEADING
