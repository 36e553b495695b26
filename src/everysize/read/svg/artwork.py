"""A master's artwork: a plain tree with no text, any part of which is drawn at any size.

librsvg draws it, several times as fast as resvg and without the GIL. It cannot be given fonts,
but a master's text is in outlines by then.
"""

import html
import math
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from xml.etree.ElementTree import Element

import numpy as np

from everysize.errors import InputError
from everysize.model.geometry import Box, Matrix
from everysize.read.decode import Source
from everysize.read.svg import document, renderer, spaces, values, vocabulary
from everysize.read.svg.document import Faults, Unsupported
from everysize.read.svg.expansion import check_expansion
from everysize.read.svg.photos import Photos
from everysize.read.svg.plain import PlainTree
from everysize.read.svg.spaces import Space

FULL_SIDE = 8192  # a drawing's "full size": larger than any ad shows it
MARK = "data-everysize-artwork"  # on the root of a file that was cut from a master
_INTRICATE = 100_000  # characters of outlines
_BLUR_REACH = 3  # standard deviations
_WIDEST_MARGIN = 600  # px drawn around a window, for the filters that reach into it
_TILE_SIDE = 2000  # px: libvips draws a larger SVG in tiles, and a filter would show their seams
_EVERYWHERE = Box(-1e9, -1e9, 2e9, 2e9)
FILTER_REGION = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}  # unless stated

Changes = Mapping[Element, Mapping[str, str]]  # attributes to write in place of elements' own


class Artwork:
    def __init__(
        self, shown: Element, definitions: Mapping[str, Element], photos: Photos, name: str
    ) -> None:
        """`shown` states its own viewport, so that nothing in it depends on a window's."""
        self._shown, self._definitions, self._photos, self._name = shown, definitions, photos, name
        self._used = self._used_definitions()
        every = [element for top in (shown, *self._used) for element in top.iter()]
        self._has_filters = any(element.get("filter", "none") != "none" for element in every)
        # The spaces in which each picture shows. One in a pattern or a marker has none.
        self.images: dict[Element, list[Space]] = {e: [] for e in every if e.tag == "image"}
        self.filter_reach = 0.0  # the furthest that a filter carries paint, on the canvas
        self._filtered: list[Box] = []  # the regions in which filters work, on the canvas
        if self.images or self._has_filters:
            self._survey(shown, Space(), 0)

    def window(self, box: Box, size: tuple[int, int]) -> np.ndarray:
        """What lies in `box`, as premultiplied RGBA of `size`, which is its columns and rows."""
        columns, rows = size
        if box.area <= 0:
            return np.zeros((rows, columns, 4), np.uint8)
        wanted = Box(0, 0, columns, rows)
        padded = self._padded(wanted, Matrix.between(box, wanted))
        if self._filtered and max(padded.width, padded.height) > _TILE_SIDE:
            return self._in_halves(box, size, is_wide=padded.width >= padded.height)
        drawn, wanted = padded.moved(-padded.x, -padded.y), wanted.moved(-padded.x, -padded.y)
        matrix = Matrix.between(box, wanted)
        changes, files = {}, {}
        for number, image in enumerate(self.images):
            png, attributes = self._in_window(image, matrix, drawn)
            if png:
                changes[image] = attributes | {"href": f"{number}.png"}
                files[f"{number}.png"] = png
            else:
                changes[image] = {"href": "", "display": "none"}
        markup = self._markup(drawn, matrix, changes)
        try:
            pixels = renderer.rendered(markup, files, self._has_filters)
        except ValueError as error:
            cause = " ".join(str(error).split())
            raise InputError(f"{self._name} cannot be drawn: {cause}. Export a PNG.") from None
        return np.ascontiguousarray(pixels[wanted.slices])

    def space_of(self, image: Element) -> Space | None:
        """An image's own, if it shows in just one place."""
        shown_in = set(self.images[image])
        return shown_in.pop() if len(shown_in) == 1 else None

    def saved(self, box: Box, changes: Changes) -> bytes:
        """A file whose edges are those of `box`. `changes` gives each picture its address."""
        page = Box(0, 0, box.width, box.height)
        return self._markup(page, Matrix(e=-box.x, f=-box.y), changes).encode()

    def _padded(self, window: Box, to_window: Matrix) -> Box:
        """With what filters carry into it: they see nothing beyond the edges of what is drawn."""
        reached = window.grown(min(self.filter_reach * to_window.zoom, _WIDEST_MARGIN))
        regions = (to_window.around(region).within(reached) for region in self._filtered)
        return Box.around([window, *(one for one in regions if one.area > 0)]).touched_pixels()

    def _in_halves(self, box: Box, size: tuple[int, int], is_wide: bool) -> np.ndarray:
        columns, rows = size
        whole = Box(0, 0, columns, rows)
        if is_wide:
            halves = Box(0, 0, columns // 2, rows), Box.between(columns // 2, 0, columns, rows)
        else:
            halves = Box(0, 0, columns, rows // 2), Box.between(0, rows // 2, columns, rows)
        to_canvas = Matrix.between(whole, box)
        drawn = [self.window(to_canvas.around(h), (int(h.width), int(h.height))) for h in halves]
        return np.hstack(drawn) if is_wide else np.vstack(drawn)

    def _markup(self, page: Box, matrix: Matrix, changes: Changes) -> str:
        parts = [
            f'<svg xmlns="{document.NAMESPACE}" {MARK}="1" width="{page.width}" '
            f'height="{page.height}" viewBox="0 0 {page.width} {page.height}"><defs>'
        ]
        for definition in self._used:
            _write(definition, changes, parts)
        parts.append(f'</defs><g transform="{spaces.written(matrix)}">')
        _write(self._shown, changes, parts)
        parts.append("</g></svg>")
        return "".join(parts)

    def _in_window(
        self, image: Element, matrix: Matrix, window: Box
    ) -> tuple[bytes, dict[str, str]]:
        space = self.space_of(image)
        if space and (placed := self._photos.placed(image, space)):
            return self._photos.in_window(placed, space.matrix.then(matrix), window)
        return self._photos.whole_png(image), {}

    def _used_definitions(self) -> list[Element]:
        used: dict[str, Element] = {}
        unread = [self._shown]
        while unread:
            for id in chain.from_iterable(map(_references, unread.pop().iter())):
                if id not in used and id in self._definitions:
                    used[id] = self._definitions[id]
                    unread.append(used[id])
        return list(used.values())

    def _survey(self, element: Element, around: Space, reach: float) -> None:
        space = around.of(element)
        if element.get("filter", "none") != "none":
            reach += filter_reach(element, self._definitions) * space.matrix.zoom
            self.filter_reach = max(self.filter_reach, reach)
            steps = self._definitions.get(referred(element.attrib["filter"]))
            self._filtered.append(stated_region(steps, space) or _EVERYWHERE)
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


def stated_region(steps: Element | None, space: Space) -> Box | None:
    """Where a `<filter>` works, on the canvas, unless that depends on what it is applied to."""
    if steps is None or steps.get("filterUnits") != "userSpaceOnUse":
        return None
    return space.matrix.around(Box(*(space.length(steps, *one) for one in FILTER_REGION.items())))


def referred(value: str) -> str:
    """The id that an attribute of a plain tree refers to, or an empty one."""
    if value.startswith("url(#"):
        return value[len("url(#") : -1]
    return value[1:] if value.startswith("#") else ""


def definitions_of(tree: PlainTree) -> dict[str, Element]:
    """By their ids. Masks or patterns that repeat one another beyond the limit are refused."""
    definitions = {definition.attrib["id"]: definition for definition in tree.definitions}

    def drawn_for(element: Element) -> list[Element]:
        used = [definitions[id] for id in _references(element) if id in definitions]
        return [*element, *(one for one in used if not one.tag.endswith("Gradient"))]

    check_expansion(tree.shown, drawn_for)
    return definitions


def in_viewport(shown: Element, viewport: Mapping[str, str]) -> Element:
    """With a file's own size and `viewBox`, but not cut off at its edges."""
    wrapper = Element("svg", dict(viewport), overflow="visible")
    wrapper.append(shown)
    return wrapper


def is_saved_artwork(root: Element) -> bool:
    """Anyone may write the mark, so it only chooses the renderer: the file is read like any."""
    return MARK in root.attrib and root.find(".//text") is None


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
        return artwork.window(page, (max(round(width / shrink), 1), max(round(height / shrink), 1)))

    is_intricate = sum(len(element.get("d", "")) for element in tree.origins) > _INTRICATE
    return Source(width, height, decode, is_vector=True, window=window, is_intricate=is_intricate)


def _references(element: Element) -> Iterator[str]:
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
