"""Where an element stands in a plain tree: its coordinates, and the paint that it inherits."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple
from xml.etree.ElementTree import Element

from everysize.model.color import Color
from everysize.read.svg.spaces import Space
from everysize.read.svg.styles import INITIAL

GROUPS = ("g", "svg")
MARKERS = ("marker-start", "marker-mid", "marker-end")
_OPAQUE = 0.995


class Place(NamedTuple):
    space: Space = Space()
    paint: Mapping[str, str] = MappingProxyType(INITIAL)  # every inherited property

    def of(self, element: Element) -> "Place":
        """For an element that stands here, with its own transform and paint."""
        own = {name: value for name, value in element.items() if name in INITIAL}
        return Place(self.space.of(element), {**self.paint, **own} if own else self.paint)

    def inside(self, element: Element) -> "Place":
        """For the children of an element whose own place this is."""
        return Place(self.space.inside(element), self.paint)

    @property
    def stroke_width(self) -> float:
        """In its own coordinates, and 0 if no stroke shows."""
        if not self.shows("stroke"):
            return 0
        return self.space.resolved(self.paint["stroke-width"].partition(" ")[0], "stroke-width")

    def shows(self, paint: str) -> bool:
        """Whether the "fill" or the "stroke" leaves any mark."""
        return self.paint[paint] != "none" and self.opacity(paint) > 0

    def opacity(self, paint: str) -> float:
        value = self._value(paint)
        alpha = int(value[7:], 16) / 255 if value.startswith("#") else 1
        return alpha * float(self.paint[f"{paint}-opacity"])

    def color(self, paint: str) -> Color | None:
        """Of the "fill" or the "stroke", unless that is a gradient, a pattern or nothing."""
        return color_of(self._value(paint))

    def opaque_color(self, paint: str) -> Color | None:
        return self.color(paint) if self.opacity(paint) >= _OPAQUE else None

    def _value(self, paint: str) -> str:
        value = self.paint[paint]
        return self.paint["color"] if value == "currentColor" else value


def color_of(value: str) -> Color | None:
    """A plain tree spells each colour as #rrggbbaa."""
    if value == "black":  # the initial one
        return Color(0, 0, 0)
    return Color(*bytes.fromhex(value[1:7])) if value.startswith("#") else None


def walk(element: Element, around: Place) -> Iterator[tuple[Element, Place]]:
    """The element and all below it, each with its own place."""
    place = around.of(element)
    yield element, place
    if element.tag != "text":
        inside = place.inside(element)
        for child in element:
            yield from walk(child, inside)


def opacity_of(element: Element) -> float:
    return float(element.get("opacity", "1"))


def has(element: Element, attribute: str) -> bool:
    """Whether it has a clip-path, a mask or a filter."""
    return element.get(attribute, "none") != "none"


def without(element: Element, *attributes: str) -> Element:
    """A copy that shares its children."""
    copy = Element(element.tag, {k: v for k, v in element.items() if k not in attributes})
    copy.extend(element)
    return copy


def blend_of(element: Element) -> str:
    """Its blend mode, or nothing if that is the normal one."""
    mode = element.get("style", "").partition("mix-blend-mode:")[2].partition(";")[0]
    return "" if mode == "normal" else mode
