"""Each `<text>` becomes a group of paths, which looks the same on any machine."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

import numpy as np
import uharfbuzz as hb
from fontTools.pens.recordingPen import RecordingPen

from everysize.masters import limits
from everysize.masters.svg import curved, flowed, simplify
from everysize.masters.svg.characters import Style, characters_of
from everysize.masters.svg.places import MARKERS, Place, walk, without
from everysize.masters.svg.typeset import Chunk, Glyph, typeset
from everysize.model.geometry import Box
from everysize.read.svg import pictures, spaces
from everysize.read.svg.spaces import Space

if TYPE_CHECKING:
    from everysize.masters.svg.design import Design

_PLACING = ("x", "y", "dx", "dy", "rotate", "textLength", "lengthAdjust", "xml:space")
_COMMANDS = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}
_POINT = "%.6g %.6g"
_RULES = {"underline": 0.1, "line-through": -0.3, "overline": -0.9}  # ems below the baseline
_RULE_THICKNESS = 0.06  # ems


def outline_texts(design: "Design") -> dict[Element, list[Chunk]]:
    """The result tells what each new group says."""
    texts, count = {}, 0
    in_viewport = Place(Space().inside(design.top))
    # What a `<use>` showed has lost its id, and is found where it now stands.
    tops = [(one, in_viewport) for one in design.definitions.values() if "id" in one.attrib]
    for top, around in [(design.top, Place()), *tops]:
        for text, place in list(walk(top, around)):
            if text.tag != "text":
                continue
            count += sum(map(len, text.itertext()))
            advice = "Export only the ad"
            limits.check(design.name, count, limits.SVG_CHARACTERS, "characters of text", advice)
            chunks = _chunks(text, place, design)
            glyphs = [glyph for chunk in chunks for glyph in chunk.glyphs]
            text.tag, text.text, text.attrib = "g", None, without(text, *_PLACING).attrib
            text[:] = _shapes(glyphs, place, design)
            if len(text):
                texts[text] = chunks
        if top.tag == "clipPath":
            simplify.ungroup(top)
    return texts


def _chunks(text: Element, place: Place, design: "Design") -> list[Chunk]:
    characters = characters_of(text, place, design.origins)
    if any(character.text.strip() for character in characters):
        characters = flowed.wrapped(text, characters, design.origins, design.fonts)
    if not any(character.text.strip() for character in characters):
        return []
    chunks = typeset(characters, design.fonts)
    for number, chunk in enumerate(chunks):
        link = chunk.characters[0].style.path
        if link is not None:
            path = design.definition(link, "href")
            offset = link.get("startOffset", "0")
            glyphs = [] if path is None else curved.along(chunk.glyphs, path, offset)
            chunks[number] = chunk._replace(glyphs=glyphs)
    return chunks


def _shapes(glyphs: list[Glyph], place: Place, design: "Design") -> Iterator[Element]:
    """One path for each stretch in one paint, and an image for each emoji."""

    def paint(glyph: Glyph) -> dict[str, str]:
        return _paint(glyph.character.style, place)

    for attributes, run in groupby(glyphs, paint):
        outlines = []
        for glyph in run:
            if emoji := _emoji(glyph, design):
                yield from emoji
            else:
                outlines.append(_outline(glyph))
            outlines += _rules(glyph)
        if data := "".join(outlines):
            yield Element("path", attributes, d=data)


def _outline(glyph: Glyph) -> str:
    template, points = _template(glyph.font, glyph.number)
    a, b, c, d, e, f = glyph.matrix
    return template % tuple((points @ [[a, b], [c, d]] + (e, f)).ravel().tolist())


@lru_cache(1024)
def _template(font: hb.Font, number: int) -> tuple[str, np.ndarray]:
    """A glyph's path with a slot for each coordinate, and its points in the font's units."""
    pen = RecordingPen()
    font.draw_glyph_with_pen(number, pen)
    steps = [_COMMANDS[name] + " ".join([_POINT] * len(points)) for name, points in pen.value]
    return "".join(steps), np.reshape([p for _, points in pen.value for p in points], (-1, 2))


def _paint(style: Style, text: Place) -> dict[str, str]:
    """What a path must state, given what it inherits from its text."""
    wanted = {**style.place.paint, "fill-rule": "nonzero", "clip-rule": "nonzero"}
    wanted |= dict.fromkeys(MARKERS, "none")
    stated = {name: value for name, value in wanted.items() if value != text.paint[name]}
    if style.opacity < 1:
        stated["opacity"] = str(style.opacity)
    return stated


def _emoji(glyph: Glyph, design: "Design") -> list[Element]:
    if not glyph.font.face.has_color_png:
        return []
    png = glyph.font.get_glyph_color_png(glyph.number).data
    extents = glyph.font.get_glyph_extents(glyph.number)
    if not png or extents is None:
        return []
    left, top, width, height = extents  # y is up, and so the height is negative
    upright = spaces.box_attributes(Box(left, -top, width, -height))
    key = design.photos.embedded(pictures.address_of(png, "png")).address
    transform = f"{spaces.written(glyph.matrix)} scale(1 -1)"
    return [Element("image", upright, href=key, transform=transform)]


def _rules(glyph: Glyph) -> Iterator[str]:
    """The glyph's share of an underline, or of a line through or over it."""
    style, em = glyph.character.style, glyph.font.face.upem
    decoration = style.keyword("text-decoration") + style.keyword("text-decoration-line")
    for name, drop in _RULES.items():
        if name in decoration and style.size:
            right = glyph.advance / style.size * em
            top, bottom = -drop * em, -(drop + _RULE_THICKNESS) * em
            corners = (0, top), (right, top), (right, bottom), (0, bottom)
            yield "M" + "L".join(_POINT % glyph.matrix.point(*corner) for corner in corners) + "Z"
