"""Changes to a plain tree that leave its look alone, and make it easier to cut and to draw."""

from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from everysize.masters.svg.extents import has_relative_limit, is_relative
from everysize.masters.svg.places import Place, has, opacity_of, walk, without
from everysize.masters.svg.shapes import SHAPES, geometry_of
from everysize.model.color import WHITE
from everysize.model.geometry import IDENTITY, Box, Matrix
from everysize.read.svg import spaces, values
from everysize.read.svg.spaces import Space

if TYPE_CHECKING:
    from everysize.masters.svg.design import Design

# What applies to a shape as a whole, and so can move to a group around it.
_EFFECTS = ("transform", "opacity", "clip-path", "mask", "filter", "style")
_TO_WHITE = [0, 0, 0, 0, 1] * 3  # a colour matrix's first three rows
_CANVA_MASK = [[*_TO_WHITE, 0, 0, 0, 1, 0], [*_TO_WHITE, 0.2126, 0.7152, 0.0722, 0, 0]]
_SLACK = 0.002  # of a pattern's tile


def apply_origins(design: "Design") -> None:
    """Each `transform-origin` goes into its transform, since librsvg ignores it."""
    space = Space().inside(design.top)._replace(matrix=IDENTITY)
    for element in design.origins:
        if "transform-origin" in element.attrib:
            element.set("transform", spaces.written(space.of(element).matrix))
            del element.attrib["transform-origin"]


def inline_uses(design: "Design") -> None:
    """Each `<use>` becomes a group around what it shows, of which it has its own copy."""
    space = Space().inside(design.top)
    for top in (design.top, *design.definitions.values()):
        for use in list(top.iter("use")):
            used = design.definition(use, "href")
            shift = Matrix(e=space.length(use, "x"), f=space.length(use, "y"))
            use.tag, use.attrib = "g", without(use, "href", "x", "y").attrib
            if shift != IDENTITY:
                use.set("transform", f"{use.get('transform', '')} {spaces.written(shift)}")
            if used is not None:
                del used.attrib["id"]
                use.append(used)
    for clip in design.definitions.values():
        if clip.tag == "clipPath":
            ungroup(clip)


def ungroup(clip: Element) -> None:
    """A clip may hold no groups, so their transforms and clips go on to their shapes."""
    while any(child.tag == "g" for child in clip):
        shapes = []
        for child in clip:
            if child.tag != "g":
                shapes.append(child)
                continue
            for shape in child:
                transform = f"{child.get('transform', '')} {shape.get('transform', '')}"
                shape.attrib = child.attrib | shape.attrib | {"transform": transform}
                shapes.append(shape)
        clip[:] = shapes


def unwrap_photos(design: "Design") -> None:
    """A shape that is filled with one photo, as Figma writes it, becomes that photo, clipped."""
    for shape, place in list(walk(design.top, Place())):
        if shape.tag not in SHAPES or not place.paint["fill"].startswith("url"):
            continue
        pattern = design.definition(Element("g", fill=place.paint["fill"]), "fill")
        photo = None if pattern is None else _photo_in(pattern, shape, place.space)
        if photo is None:
            continue
        outline = without(shape, *_EFFECTS)
        clip = Element("clipPath")
        clip.append(without(outline, "fill", "stroke"))
        clip[0].set("clip-rule", place.paint["fill-rule"])
        clipped = Element("g", {"clip-path": design.define(clip)})
        if float(place.paint["fill-opacity"]) < 1:
            clipped.set("opacity", place.paint["fill-opacity"])
        clipped.append(photo)
        outline.set("fill", "none")
        _make_group(shape, [clipped, outline] if place.stroke_width else [clipped], design)


def _photo_in(pattern: Element, shape: Element, space: Space) -> Element | None:
    """The pattern's content in the shape's coordinates, if it is one image that never repeats."""
    tags = [element.tag for element in pattern.iter() if element.tag != "g"]
    if tags != ["pattern", "image"] or {"href", "patternTransform"} & {*pattern.attrib}:
        return None
    geometry = geometry_of(shape, space, IDENTITY)
    if geometry is None or geometry.box.area <= 0:
        return None
    box = geometry.box
    if pattern.get("patternUnits") == "userSpaceOnUse":
        tile = space.box(pattern)
    else:
        tile = Space(width=1, height=1).box(pattern).laid_on(box)
    if not tile.grown(_SLACK * min(tile.width, tile.height)).holds(box):
        return None
    matrix = Matrix(e=tile.x, f=tile.y)
    if view := spaces.view_box(pattern):
        matrix = spaces.fitted(view, tile, pattern)
    elif pattern.get("patternContentUnits") == "objectBoundingBox":
        matrix = Matrix(a=box.width, d=box.height).then(matrix)
    photo = Element("g", transform=spaces.written(matrix))
    photo.extend(_copied(child) for child in pattern)
    return photo


def _copied(element: Element) -> Element:
    copy = Element(element.tag, element.attrib)
    copy.extend(_copied(child) for child in element)
    return copy


def keep_photo_boxes(design: "Design", element: Element, is_measured: bool = False) -> None:
    """Where an effect is measured by a photo's box, an unpainted rectangle holds that box open.

    The photo itself is cut down to what shows, each time that it is drawn.
    """
    steps = design.definition(element, "filter")
    is_measured |= steps is not None and steps.get("filterUnits") != "userSpaceOnUse"
    is_measured |= has_relative_limit(element, design)
    for child in element:
        keep_photo_boxes(design, child, is_measured)
    if is_measured and element.tag == "image":
        image = without(element, *_EFFECTS)
        box = {name: value for name, value in image.items() if name in Box._fields}
        _make_group(element, [Element("rect", box, fill="none", stroke="none"), image], design)


def _make_group(element: Element, children: list[Element], design: "Design") -> None:
    """A shape or an image becomes a group with its effects, which still counts as one thing."""
    element.tag, element.attrib = "g", {k: v for k, v in element.items() if k in _EFFECTS}
    element[:] = children
    design.single.add(element)


def drop_mask_filters(design: "Design") -> None:
    """Canva's masks use two slow filters to turn lightness into alpha, as any mask does anyway."""
    for mask in design.definitions.values():
        if mask.tag != "mask" or len(mask) != 1 or len(mask[0]) != 1:
            continue
        groups = mask[0], mask[0][0]
        if [_color_matrix(design.definition(group, "filter")) for group in groups] == _CANVA_MASK:
            for group in groups:
                del group.attrib["filter"]
            mask.set("mask-type", "luminance")


def _color_matrix(steps: Element | None) -> list[float]:
    if steps is None or [step.tag for step in steps] != ["feColorMatrix"]:
        return []
    return values.numbers(steps[0].get("values", ""))


def masks_to_clips(design: "Design") -> None:
    """A mask of one solid shape is a clip, which is quicker to draw and has an exact box."""
    for element, place in list(walk(design.top, Place())):
        mask = design.definition(element, "mask")
        if mask is None or has(element, "clip-path") or not _is_solid_shape(mask, place.space):
            continue
        clip = Element("clipPath")
        clip.append(without(mask[0]))
        clip[0].set("clip-rule", Place().of(mask).of(mask[0]).paint["fill-rule"])
        del element.attrib["mask"]
        element.set("clip-path", design.define(clip))


def _is_solid_shape(mask: Element, space: Space) -> bool:
    if len(mask) != 1 or mask[0].tag not in SHAPES or is_relative(mask):
        return False
    shape = mask[0]
    place = Place(space._replace(matrix=IDENTITY)).of(mask).of(shape)
    color = place.opaque_color("fill")
    if color is None or (color != WHITE and mask.get("mask-type") != "alpha"):
        return False
    if place.stroke_width or opacity_of(shape) < 1 or has(shape, "filter") or has(shape, "mask"):
        return False
    if not {*Box._fields} & {*mask.attrib}:
        return True
    # The mask's own edges must cut nothing off.
    geometry = geometry_of(shape, place.space, place.space.matrix)
    is_absolute = mask.get("maskUnits") == "userSpaceOnUse"
    return bool(is_absolute and geometry and space.box(mask).grown(1).holds(geometry.box))
