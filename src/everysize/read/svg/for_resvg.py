"""A plain tree made ready for resvg, or refused where resvg would differ from a browser."""

import re
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from everysize.read.svg import values, vocabulary
from everysize.read.svg.plain import PlainTree, on_root
from everysize.read.svg.shadows import check_shadows
from everysize.read.svg.styles import Style, text_properties, unknown_value

if TYPE_CHECKING:
    from everysize.read.svg.lettering import Lettering

_ROOT_EFFECTS = ("clip-path", "mask", "filter")  # measured in a page's pixels there


def check(tree: PlainTree) -> None:
    for effect in _ROOT_EFFECTS:
        if tree.shown.get(effect, "none") != "none":
            raise on_root(effect)
    for copy, (element, style) in tree.origins.items():
        vocabulary.check_for_resvg(element)
        if style.own.get("mix-blend-mode") in values.BLENDS_BY_HUE:
            raise unknown_value("mix-blend-mode", style.own["mix-blend-mode"])
        if copy.attrib.pop("vector-effect", "none") != "none" and _is_stroked(copy, style):
            raise unknown_value("vector-effect", "non-scaling-stroke")
    check_shadows(tree.shown, tree.definitions)


def set_fonts(tree: PlainTree) -> "Lettering | None":
    """Give each text its font attributes. The result has those fonts, if there is any text."""
    texts = [copy for copy in tree.origins if copy.tag in vocabulary.TEXT]
    if not texts:
        return None
    from everysize.read.svg.lettering import Lettering  # most logos have no live text

    lettering = Lettering(tree.sheet.font_faces)
    for copy in texts:
        properties = text_properties(tree.origins[copy].style)
        for applied in ("text-transform", "white-space", "line-height"):
            properties.pop(applied, None)
        if kerning := properties.pop("font-kerning", None):  # resvg ignores it as an attribute
            copy.set("style", f"{copy.get('style', '')}font-kerning:{kerning};")
        own_text = (copy.text or "") + "".join(child.tail or "" for child in copy)
        copy.attrib |= properties | lettering.attributes(properties, own_text)
        if copy.tag == "text":
            _allow_for_last_spacing(copy)
    return lettering


def _is_stroked(copy: Element, style: Style) -> bool:
    has_paint = style.inherited.get("stroke", "none") != "none"
    has_width = re.search("[1-9]", style.inherited.get("stroke-width", "1"))
    return bool(has_paint and has_width and copy.tag != "g")


def _allow_for_last_spacing(text: Element) -> None:
    """A browser counts the spacing after the last letter in a line's length; resvg does not."""
    share = {"middle": 0.5, "end": 1}.get(text.get("text-anchor", ""))
    spacing = text.get("letter-spacing", "normal")
    if share and spacing != "normal" and not spacing.endswith("%"):
        font_size = float(text.get("font-size", values.ROOT_FONT_SIZE))
        shift = -share * values.pixels(spacing, font_size)
        text.set("transform", f"{text.get('transform', '')} translate({shift})")
