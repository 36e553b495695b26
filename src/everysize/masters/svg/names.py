"""The names that a designer gave to layers, told from those that a program made up."""

import re
from contextlib import suppress
from xml.etree.ElementTree import Element

INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
_LABELS = (f"{INKSCAPE}label", "data-name", "{http://www.serif.com/}id", "aria-label")
_KINDS = (
    "svg|g|group|clip ?(path )?group|mask ?group|layer|frame|artboard|page|vector|union|subtract"
    "|intersect|exclude|(compound )?path|shape|combined shape|rect|rectangle|circle|ellipse|oval"
    "|line|polyline|polygon|star|image|img|bitmap|text|tspan|flowroot|use|symbol|svgid|xmlid"
    "|surface|component|mask|clip|fill|stroke|vector \\(stroke\\)"
    # "Layer" and "group", as Illustrator and Inkscape say them in other languages.
    "|ebene|calque|capa|camada|livello|laag|lager|warstwa|vrstva|katman|слой|图层|圖層|レイヤー|레이어"
    "|gruppe|groupe|grupo|gruppo"
)
_MADE_UP = re.compile(rf"(?i)<?({_KINDS})>?( copy)?[\d\s_.-]*|[\d\s_.-]*")
# Canva's and other programs' random ids: a long run of letters with digits among them.
_RANDOM = re.compile(
    r"(?i)[a-z]{0,2}-?(?=[a-f-]*\d)[\da-f-]{8,}|(?=(?:\D*\d){3})[a-z\d]{16,}|[a-z]"
)
_LONGEST = 200  # characters


def name_of(element: Element) -> str:
    """Empty if the designer gave it none. `element` is the file's own."""
    title = element.find("title")
    labels = [element.get(attribute, "") for attribute in _LABELS]
    labels.append("" if title is None else title.text or "")
    name = next((label for label in labels if label.strip()), None)
    if name is None:
        name = _unescaped(element.get("id", "")[:_LONGEST])
    name = " ".join(name.split())[:_LONGEST]
    return "" if _MADE_UP.fullmatch(name) else name


def _unescaped(id: str) -> str:
    if _RANDOM.fullmatch(id):
        return ""
    with suppress(UnicodeError):  # Figma writes each byte of UTF-8 as a character
        id = id.encode("latin-1").decode()
    parts = re.split(r"_x([\dA-F]{2,4})_", id)  # Illustrator's escapes
    # To keep ids apart, Illustrator adds _1_ or a long number, and Figma adds _2.
    parts[-1] = re.sub(r"_\d+_?$", "", parts[-1])
    parts[::2] = [text.replace("_", " ") for text in parts[::2]]
    parts[1::2] = [chr(int(code, 16)) for code in parts[1::2]]
    return "".join(filter(str.isprintable, "".join(parts)))
