"""How much a drawing holds once all that it refers to is counted each time, found at once.

A few lines that each use the one before twice would otherwise take for ever.
"""

from collections.abc import Callable, Iterable
from xml.etree.ElementTree import Element

from everysize import limits
from everysize.read.svg.document import OverLimit, too_many_elements


def check_expansion(top: Element, shown_by: Callable[[Element], Iterable[Element]]) -> None:
    """`shown_by` gives an element's children, and whatever else is drawn for it."""
    sizes: dict[Element, tuple[int, int]] = {}  # elements, and the characters of their outlines

    def size_of(element: Element) -> tuple[int, int]:
        if element not in sizes:
            sizes[element] = 0, 0  # for one that uses itself
            count, characters = 1, len(element.get("d", "")) + len(element.get("points", ""))
            for more, longer in map(size_of, shown_by(element)):
                count, characters = count + more, characters + longer
            if count > limits.SVG_ELEMENTS:
                raise too_many_elements()
            if characters > limits.SVG_BYTES:
                raise OverLimit(
                    f"has over the limit of {limits.SVG_BYTES:,} bytes of outlines", "Export a PNG"
                )
            sizes[element] = count, characters
        return sizes[element]

    size_of(top)
