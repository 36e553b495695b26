"""A master's artwork: a plain tree with no text, any part of which is drawn at any size.

librsvg draws it, several times as fast as resvg and without the GIL. It cannot be given fonts,
but a master's text is in outlines by then.
"""

import html
import math
import re
from collections.abc import Callable, Iterator, Mapping
from xml.etree.ElementTree import Element

import cv2
import numpy as np

from everysize import limits
from everysize.errors import InputError
from everysize.model.geometry import Box, Matrix
from everysize.read.decode import Source
from everysize.read.svg import document, spaces, values, vocabulary
from everysize.read.svg.document import Faults, Unsupported
from everysize.read.svg.photos import Photos, attributes_in_window, whole_address
from everysize.read.svg.plain import PlainTree
from everysize.read.svg.spaces import Space

FULL_SIDE = 8192  # a drawing's "full size": larger than any ad shows it
_MARK = "data-everysize-artwork"  # on the root of a file that `Artwork.saved` wrote
_BLUR_REACH = 3  # standard deviations
_WIDEST_MARGIN = 1000  # px drawn around a window, for the filters that reach into it

Changes = Mapping[Element, Mapping[str, str]]  # attributes to write in place of elements' own


class Artwork:
    def __init__(
        self, shown: Element, definitions: Mapping[str, Element], photos: Photos, name: str
    ) -> None:
        """`shown` states its own viewport, so that nothing in it depends on a window's."""
        self._shown, self._definitions, self._photos, self._name = shown, definitions, photos, name
        self._used = self._used_definitions()
        every = (element for top in (shown, *self._used) for element in top.iter())
        # The spaces in which each picture shows. One in a pattern or a marker has none.
        self.images: dict[Element, list[Space]] = {e: [] for e in every if e.tag == "image"}
        self.filter_reach = 0.0  # the furthest that a filter carries paint, on the canvas
        self._visits = 0
        if self.images or any("filter" in element.attrib for element in shown.iter()):
            self._survey(shown, Space(), 0)

    def window(self, box: Box, size: tuple[int, int]) -> np.ndarray:
        """What lies in `box`, as premultiplied RGBA of `size`, which is its columns and rows."""
        from everysize.read import libvips

        columns, rows = size
        if box.area <= 0:
            return np.zeros((rows, columns, 4), np.uint8)
        # librsvg's filters see nothing that lies beyond the edges of what it draws.
        zoom = max(columns / box.width, rows / box.height)
        margin = math.ceil(min(self.filter_reach * zoom, _WIDEST_MARGIN))
        drawn = Box(0, 0, columns + 2 * margin, rows + 2 * margin)
        matrix = Matrix.between(box, Box(margin, margin, columns, rows))
        changes = {image: self._in_window(image, matrix, drawn) for image in self.images}
        try:
            pixels = libvips.svg_pixels(self._markup(drawn, matrix, changes))
        except ValueError as error:
            cause = " ".join(str(error).split())
            raise InputError(f"{self._name} cannot be drawn: {cause}. Export a PNG.") from None
        pixels = pixels[margin : margin + rows, margin : margin + columns]
        return cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA)

    def saved(self, box: Box, changes: Changes) -> bytes:
        """A file whose edges are those of `box`. `changes` gives each picture its address."""
        page = Box(0, 0, box.width, box.height)
        return self._markup(page, Matrix(e=-box.x, f=-box.y), changes).encode()

    def _markup(self, page: Box, matrix: Matrix, changes: Changes) -> str:
        parts = [
            f'<svg xmlns="{document.NAMESPACE}" {_MARK}="1" width="{page.width}" '
            f'height="{page.height}" viewBox="0 0 {page.width} {page.height}"><defs>'
        ]
        for definition in self._used:
            _write(definition, changes, parts)
        parts.append(f'</defs><g transform="{spaces.written(matrix)}">')
        _write(self._shown, changes, parts)
        parts.append("</g></svg>")
        return "".join(parts)

    def _in_window(self, image: Element, matrix: Matrix, window: Box) -> dict[str, str]:
        shown_in = set(self.images[image])
        if len(shown_in) == 1:
            [space] = shown_in
            if placed := self._photos.placed(image, space):
                return attributes_in_window(placed, space.matrix.then(matrix), window)
        photo = self._photos.of(image)
        return {"href": whole_address(photo) if photo else ""}

    def _used_definitions(self) -> list[Element]:
        used: dict[str, Element] = {}
        unread = [self._shown]
        while unread:
            for id in _references(unread.pop()):
                if id not in used and id in self._definitions:
                    used[id] = self._definitions[id]
                    unread.append(used[id])
        return list(used.values())

    def _survey(self, element: Element, around: Space, reach: float) -> None:
        self._visits += 1
        if self._visits > limits.SVG_ELEMENTS:
            raise document.too_many_elements()
        space = around.of(element)
        if "filter" in element.attrib:
            reach += filter_reach(element, self._definitions) * space.matrix.zoom
            self.filter_reach = max(self.filter_reach, reach)
        if element.tag == "image":
            self.images[element].append(space)
        mask = self._definitions.get(referred(element.get("mask", "")))
        if mask is not None and mask.get("maskContentUnits") != "objectBoundingBox":
            for child in mask:
                self._survey(child, space, reach)
        used = self._definitions.get(referred(element.get("href", "")))
        for child in [used] if element.tag == "use" and used is not None else element:
            self._survey(child, space.inside(element), reach)


def filter_reach(element: Element, definitions: Mapping[str, Element]) -> float:
    """How far its filter can carry paint, in its own coordinates."""
    value = element.attrib["filter"]
    steps = definitions.get(referred(value))
    if steps is None:
        blurs = re.findall(r"(?:blur|drop-shadow)\(([^)#]*)", value)
        return _BLUR_REACH * sum(abs(number) for number in values.numbers(" ".join(blurs)))
    if steps.get("primitiveUnits") == "objectBoundingBox":
        return math.inf
    reach = 0.0
    for step in steps:
        for name in ("stdDeviation", "dx", "dy", "radius", "scale"):
            length = max(map(abs, values.numbers(step.get(name, ""))), default=0)
            reach += _BLUR_REACH * length if name == "stdDeviation" else length
    return reach


def referred(value: str) -> str:
    """The id that an attribute of a plain tree refers to, or an empty one."""
    if value.startswith("url(#"):
        return value[len("url(#") : -1]
    return value[1:] if value.startswith("#") else ""


def definitions_of(tree: PlainTree) -> dict[str, Element]:
    return {definition.attrib["id"]: definition for definition in tree.definitions}


def in_viewport(shown: Element, viewport: Mapping[str, str]) -> Element:
    """With a file's own size and `viewBox`, but not cut off at its edges."""
    wrapper = Element("svg", dict(viewport), overflow="visible")
    wrapper.append(shown)
    return wrapper


def is_saved_artwork(root: Element) -> bool:
    """Anyone may write the mark, so it only chooses the renderer: the file is read like any."""
    return _MARK in root.attrib and root.find(".//text") is None


def open_saved(root: Element, open_image: Callable[[bytes], Source], name: str) -> Source:
    photos, viewport = Photos(open_image), spaces.viewport(root)
    if not viewport:
        raise Unsupported("has no width or no height", "Export it again")
    tree = PlainTree(root, photos, Faults())
    artwork = Artwork(in_viewport(tree.shown, viewport), definitions_of(tree), photos, name)
    page = Box(0, 0, float(viewport["width"]), float(viewport["height"]))
    zoom = FULL_SIDE / max(page.width, page.height)
    width, height = max(round(page.width * zoom), 1), max(round(page.height * zoom), 1)

    def window(part: Box, size: tuple[int, int]) -> np.ndarray:
        return artwork.window(part.scaled(page.width / width, page.height / height), size)

    def decode(shrink: int) -> np.ndarray:
        return artwork.window(page, (max(width // shrink, 1), max(height // shrink, 1)))

    return Source(width, height, decode, is_vector=True, window=window)


def _references(top: Element) -> Iterator[str]:
    for element in top.iter():
        for name, value in element.items():
            if name == "href" or (name in vocabulary.RESOURCES and value.startswith("url")):
                yield referred(value)


def _write(element: Element, changes: Changes, parts: list[str]) -> None:
    """ElementTree's own writer would need a copy of the tree for each set of changes."""
    changed = changes.get(element, {})
    parts.append(f"<{element.tag}")
    for name, value in element.items():
        if name not in changed:
            parts.append(f' {name}="{html.escape(value)}"')
    parts += [f' {name}="{value}"' for name, value in changed.items()]
    parts.append(">")
    for child in element:
        _write(child, changes, parts)
    parts.append(f"</{element.tag}>")
