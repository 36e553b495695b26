"""resvg holds a pattern's whole tile in memory, and ends the process if it cannot."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from everysize.model.geometry import Box, Matrix
from everysize.read.svg.artwork import referred
from everysize.read.svg.spaces import Space, transform

_PAINTS = ("fill", "stroke")


def largest_tile(shown: Element, definitions: Mapping[str, Element], canvas: Box) -> float:
    """In a plain tree, as a multiple of the canvas's area, which any shape is taken to have."""

    def target(link: str) -> Element | None:
        return definitions.get(referred(link))

    def stated(pattern: Element) -> dict[str, str]:
        base = target(pattern.get("href", ""))
        return pattern.attrib if base is None else stated(base) | pattern.attrib

    def area(pattern: Element, space: Space) -> float:
        tile = Element("pattern", stated(pattern))
        if tile.get("patternUnits") != "userSpaceOnUse":  # its lengths are shares of the shape's
            space = Space(Matrix(a=canvas.width, d=canvas.height), width=1, height=1)
        matrix = transform(tile.get("patternTransform", "")).then(space.matrix)
        return matrix.around(space.box(tile)).area / canvas.area

    def within(element: Element, space: Space, paints: dict[str, str]) -> float:
        space, paints = space.of(element), paints | element.attrib
        used = target(element.get("href", "")) if element.tag == "use" else None
        if children := list(element) if used is None else [used]:
            return max(within(child, space.inside(element), paints) for child in children)
        servers = (target(paints.get(key, "")) for key in _PAINTS)
        patterns = [each for each in servers if each is not None and each.tag == "pattern"]
        return max((area(pattern, space) for pattern in patterns), default=0)

    if not any(each.tag == "pattern" for each in definitions.values()):
        return 0
    return within(shown, Space(width=canvas.width, height=canvas.height), {})
