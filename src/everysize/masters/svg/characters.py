"""A `<text>` as a row of characters, each with its style and the place that the file gives it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from everysize.masters.svg.fonts import Request
from everysize.masters.svg.places import Place, opacity_of
from everysize.read.svg import values
from everysize.read.svg.plain import Origin

_WEIGHTS = {"bold": 700, "bolder": 700, "lighter": 300}
_SHIFTS = {"super": 0.4, "sub": -0.2}  # ems
_DEFAULT_FAMILY = "Times New Roman, serif"


@dataclass(frozen=True, eq=False)
class Style:
    """Of the characters that stand directly in one element."""

    element: Element
    place: Place
    properties: Mapping[str, str]  # those of text, as typed
    opacity: float = 1  # of the `<tspan>`s around them
    rise: float = 0  # above the baseline
    path: Element | None = None  # the `<textPath>` around them

    @property
    def size(self) -> float:
        return self.place.space.font_size

    @property
    def request(self) -> Request:
        typed = self.properties.get("font-family", _DEFAULT_FAMILY)
        families = [name.strip().strip("\"'") for name in typed.split(",")]
        weight = self.keyword("font-weight")
        return Request(
            tuple(filter(None, families)) or ("serif",),
            int(weight) if weight.isdecimal() else _WEIGHTS.get(weight, 400),
            self.keyword("font-style").startswith(("italic", "oblique")),
        )

    @property
    def is_vertical(self) -> bool:
        return self.keyword("writing-mode").startswith(("tb", "vertical"))

    def keyword(self, name: str) -> str:
        return self.properties.get(name, "").lower()

    def length(self, name: str) -> float:
        """0 where it is a keyword."""
        try:
            return values.resolved(self.keyword(name), self.size, self.size)
        except ValueError:
            return 0


@dataclass
class Character:
    text: str
    style: Style
    stated: dict[str, float] = field(default_factory=dict)  # any of x, y, dx, dy and rotate
    is_collapsible: bool = False  # a space that does not show at a line's end


def characters_of(
    text: Element, place: Place, origins: Mapping[Element, Origin]
) -> list[Character]:
    """`place` is the text's own."""
    characters: list[Character] = []

    def add(typed: str | None, style: Style) -> None:
        keeps_spaces = "xml:space" in style.element.attrib
        for letter in re.sub("[\t\r\n\u2028\u2029]", " ", typed or ""):
            is_collapsible = letter == " " and not keeps_spaces
            if not is_collapsible or (characters and characters[-1].text != " "):
                characters.append(Character(letter, style, is_collapsible=is_collapsible))

    def read(style: Style) -> None:
        start = len(characters)
        add(style.element.text, style)
        for child in style.element:
            if child in origins:
                read(_style_within(style, child, origins[child]))
            add(child.tail, style)
        _state_places(characters[start:], style)

    read(Style(text, place, origins[text].style.text))
    while characters and characters[-1].is_collapsible:
        characters.pop()
    return characters


def _style_within(parent: Style, element: Element, origin: Origin) -> Style:
    style = Style(element, parent.place.of(element), origin.style.text)
    shift = _SHIFTS.get(style.keyword("baseline-shift"), 0) * parent.size
    return Style(
        element,
        style.place,
        style.properties,
        parent.opacity * opacity_of(element),
        parent.rise + (shift or style.length("baseline-shift")),
        element if element.tag == "textPath" else parent.path,
    )


def _state_places(characters: list[Character], style: Style) -> None:
    """An element lists places for its characters. Those of an element within it come first."""
    for name in ("x", "y", "dx", "dy"):
        lengths = style.element.get(name, "").split()
        for character, length in zip(characters, lengths, strict=False):
            character.stated.setdefault(name, style.place.space.resolved(length, name))
    if angles := values.numbers(style.element.get("rotate", "")):
        for number, character in enumerate(characters):
            character.stated.setdefault("rotate", angles[min(number, len(angles) - 1)])
