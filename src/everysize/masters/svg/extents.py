"""The box around what an element paints, as far as its geometry tells."""

from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element

from everysize.masters.svg.places import GROUPS, MARKERS, Place, has, opacity_of
from everysize.masters.svg.shapes import SHAPES, geometry_of
from everysize.model.geometry import Box
from everysize.read.svg import artwork
from everysize.read.svg.spaces import Space

if TYPE_CHECKING:
    from everysize.masters.svg.design import Design

_THIN_STROKE = 2  # px: the ends and corners of one no wider hardly change a box
_MARKER_REACH = 12  # stroke widths
_SLACK = 0.01  # px


class Extent(NamedTuple):
    box: Box  # on the canvas. It holds all the paint,
    is_tight: bool = True  # and the paint touches each of its edges,
    is_rectangle: bool = False  # or even fills it.

    def within(self, clip: "Extent") -> "Extent | None":
        if clip.is_rectangle and clip.box.grown(_SLACK).holds(self.box):
            return self
        if self.is_rectangle and self.box.grown(_SLACK).holds(clip.box):
            return clip
        box = self.box.within(clip.box)
        are_rectangles = self.is_rectangle and clip.is_rectangle
        return Extent(box, are_rectangles, are_rectangles) if box.area > 0 else None


class Extents:
    """Each is worked out once, so an element must always be asked about at the same place."""

    def __init__(self, design: "Design") -> None:
        self._design = design
        self._known: dict[Element, Extent | None] = {}
        self._limits: dict[tuple[Element, Space], Extent | None] = {}

    def of(self, element: Element, around: Place) -> Extent | None:
        """None if it paints nothing."""
        if element not in self._known:
            place = around.of(element)
            if element.tag in GROUPS:
                inside = place.inside(element)
                content = _union([self.of(child, inside) for child in element])
            else:
                content = self._painted(element, place)
            self._known[element] = self.after_effects(content, element, place.space)
        return self._known[element]

    def after_effects(self, extent: Extent | None, element: Element, space: Space) -> Extent | None:
        """What the element's filter, clip and mask make of the extent of its content."""
        if extent is None or opacity_of(element) <= 0:
            return None
        if has(element, "filter"):
            extent = Extent(self._filter_region(extent.box, element, space), is_tight=False)
        if element.tag == "svg" and element.get("overflow") not in ("visible", "auto"):
            extent = extent.within(_rectangle(space.box(element), space))
        for attribute in ("clip-path", "mask"):
            definition = self._design.definition(element, attribute)
            if extent and definition is not None:
                unknown = Extent(extent.box, is_tight=False)
                limit = unknown if is_relative(definition) else self.limit(definition, space)
                extent = extent.within(limit) if limit else None
        return extent

    def limit(self, definition: Element, space: Space) -> Extent | None:
        """What a clip or a mask lets through."""
        if (definition, space) not in self._limits:
            place, anew = Place(space).of(definition), Extents(self._design)
            anew._limits = self._limits
            if definition.tag == "mask":
                content = _union([anew.of(child, place) for child in definition])
                limit = content and Extent(content.box, is_tight=False)
            else:
                # Only the outlines of a clip's shapes count.
                solid = {"fill": "black", "fill-opacity": "1", "stroke": "none"}
                shapes = [Element(child.tag, child.attrib | solid) for child in definition]
                content = _union([anew.of(shape, place) for shape in shapes])
                limit = self.after_effects(content, definition, space)
            self._limits[definition, space] = limit
        return self._limits[definition, space]

    def _painted(self, element: Element, place: Place) -> Extent | None:
        if place.paint["visibility"] != "visible":
            return None
        if element.tag == "image":
            return self._of_image(element, place.space)
        if element.tag not in SHAPES:
            return None
        stroke = place.stroke_width * place.space.matrix.zoom
        has_markers = any(place.paint[name] != "none" for name in MARKERS)
        if not (place.shows("fill") or stroke or has_markers):
            return None
        geometry = geometry_of(element, place.space, place.space.matrix)
        if geometry is None:
            return None
        box, is_rectangle = geometry
        if has_markers or has(element, "vector-effect"):
            reach = _MARKER_REACH * max(stroke, place.stroke_width, place.space.matrix.zoom)
            return Extent(box.grown(reach), is_tight=False)
        is_solid = not any(self._may_be_clear(place.paint[name]) for name in ("fill", "stroke"))
        if not stroke:
            return Extent(box, is_solid, is_rectangle and is_solid) if box.area > 0 else None
        is_round = place.paint["stroke-linejoin"] == place.paint["stroke-linecap"] == "round"
        if stroke <= _THIN_STROKE or is_round or element.tag in ("rect", "circle", "ellipse"):
            return Extent(box.grown(stroke / 2), is_solid)
        mitre = max(float(place.paint["stroke-miterlimit"]), 2)
        return Extent(box.grown(mitre * stroke / 2), is_tight=False)

    def _of_image(self, image: Element, space: Space) -> Extent | None:
        placed = self._design.photos.placed(image, space)
        if placed is None:
            return None
        extent = _rectangle(placed.matrix.around(placed.part), space)
        return extent if placed.photo.is_opaque else Extent(extent.box, is_tight=False)

    def _may_be_clear(self, paint: str) -> bool:
        """Whether it is a pattern, or a gradient that fades to nothing."""
        server = self._design.definitions.get(artwork.referred(paint)) if "url" in paint else None
        while server is not None and len(server) == 0:
            server = self._design.definition(server, "href")
        if server is None:
            return False
        return server.tag == "pattern" or any(
            float(stop.get("stop-opacity", "1")) == 0 or stop.get("stop-color", "")[7:] == "00"
            for stop in server
        )

    def _filter_region(self, content: Box, element: Element, space: Space) -> Box:
        steps = self._design.definition(element, "filter")
        if steps is None:
            reach = artwork.filter_reach(element, self._design.definitions)
            return content.grown(reach * space.matrix.zoom)
        if region := artwork.stated_region(steps, space):
            return region
        defaults = artwork.FILTER_REGION.items()
        shares = Box(*(Space(width=1, height=1).length(steps, *one) for one in defaults))
        if space.matrix.is_upright:
            return shares.laid_on(content)
        beyond = max(-shares.x, -shares.y, shares.right - 1, shares.bottom - 1, 0)
        return content.grown(beyond * (content.width + content.height))


def is_relative(definition: Element) -> bool:
    """Whether a clip's or a mask's shapes are shares of the box of what it is applied to."""
    units = definition.get("clipPathUnits") or definition.get("maskContentUnits")
    return units == "objectBoundingBox"


def has_relative_limit(element: Element, design: "Design") -> bool:
    """Whether its clip or its mask is relative."""
    limits = (design.definition(element, name) for name in ("clip-path", "mask"))
    return any(limit is not None and is_relative(limit) for limit in limits)


def _rectangle(box: Box, space: Space) -> Extent:
    matrix = space.matrix
    return Extent(matrix.around(box), is_rectangle=matrix.b == 0 and matrix.c == 0)


def _union(extents: list[Extent | None]) -> Extent | None:
    found = [extent for extent in extents if extent]
    if len(found) <= 1:
        return found[0] if found else None
    return Extent(Box.around(one.box for one in found), all(one.is_tight for one in found))
