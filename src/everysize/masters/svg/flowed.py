"""Inkscape's flowed text, which no renderer knows: it becomes text that is wrapped here."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import groupby, pairwise
from xml.etree.ElementTree import Element

from everysize.masters.svg.characters import Character, Style
from everysize.masters.svg.fonts import Fonts
from everysize.masters.svg.shapes import SHAPES, geometry_of
from everysize.masters.svg.typeset import width_of
from everysize.model.geometry import Box
from everysize.read.svg import document, spaces, values
from everysize.read.svg.plain import XML_SPACE, Origin
from everysize.read.svg.spaces import Space
from everysize.text import segments

_REGION = "flow-region"  # on a text: the x, y, width and height that it fills
_PARTS = ("flowPara", "flowSpan")
_LINE_HEIGHT = 1.25  # ems
_SHARES = {"middle": 0.5, "end": 1}


def rewrite(root: Element) -> None:
    """In the file's own tree, each `<flowRoot>` becomes a `<text>`."""
    flows = list(root.iter("flowRoot"))
    by_id = {f"#{element.get('id')}": element for element in root.iter()} if flows else {}
    for flow in flows:
        region = _region(flow, by_id)
        if region is None:  # Inkscape shows nothing of it
            flow.clear()
            continue
        flow.tag, flow.text = "text", None
        flow.attrib |= {_REGION: " ".join(map(str, region)), XML_SPACE: "preserve"}
        flow[:] = list(flow.iter("flowPara"))
        for paragraph in flow:
            paragraph.tail = None
            if not "".join(paragraph.itertext()):
                paragraph.text = " "  # an empty line takes room too
        for part in flow.iter():
            if part.tag in _PARTS:
                part.tag = "tspan"


def _region(flow: Element, by_id: Mapping[str, Element]) -> Box | None:
    for shape in flow.iterfind("flowRegion/*"):
        shape = by_id.get(document.href(shape), shape)
        if shape.tag in SHAPES:
            with suppress(ValueError):
                geometry = geometry_of(shape, Space(), spaces.transform(shape.get("transform", "")))
                return geometry.box if geometry else None
    return None


def wrapped(
    text: Element, characters: list[Character], origins: Mapping[Element, Origin], fonts: Fonts
) -> list[Character]:
    """The text's characters, with a place stated for each line if it is flowed."""
    stated = values.numbers(origins[text].element.get(_REGION, ""))
    if len(stated) != len(Box._fields):
        return characters
    region = Box(*stated)
    paragraphs = {part: paragraph for paragraph in text for part in paragraph.iter()}
    placed: list[Character] = []
    top = region.y
    for _, paragraph in groupby(characters, lambda one: paragraphs.get(one.style.element)):
        for line in _lines(list(paragraph), region.width, fonts):
            style = max((character.style for character in line), key=lambda one: one.size)
            font = fonts.chosen(style.request)
            ascender, descender, _ = font.font.get_font_extents("ltr")
            height = _line_height(style)
            # Inkscape hides what overflows, but in the designer's own font it might have fitted.
            if top + style.size > region.bottom and not font.is_stand_in:
                return placed
            # Inkscape scales a font's ascent and descent to add up to one em.
            ascent = style.size * ascender / max(ascender - descender, 1)
            share = _SHARES.get(style.keyword("text-anchor"), 0)
            line[0].stated["x"] = region.x + share * region.width
            line[0].stated["y"] = top + (height - style.size) / 2 + ascent
            placed += line
            top += height
    return placed


def _lines(paragraph: list[Character], width: float, fonts: Fonts) -> list[list[Character]]:
    breaks = segments.line_breaks("".join(one.text for one in paragraph), "en", by_phrase=False)
    lines: list[list[Character]] = [[]]
    used = 0.0
    for start, end in pairwise([0, *breaks]):
        word = paragraph[start:end]
        if lines[-1] and used + width_of(_trimmed(word), fonts) > width:
            lines.append([])
            used = 0
        lines[-1] += word
        used += width_of(word, fonts)
    return [_trimmed(line) for line in lines]


def _trimmed(characters: list[Character]) -> list[Character]:
    """Without spaces at the end, but never empty."""
    end = len("".join(one.text for one in characters).rstrip(" "))
    return characters[: max(end, 1)]


def _line_height(style: Style) -> float:
    with suppress(ValueError):
        return float(style.keyword("line-height")) * style.size
    return style.length("line-height") or _LINE_HEIGHT * style.size
