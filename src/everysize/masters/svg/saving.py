"""Parts as a file of their own."""

import math
from xml.etree.ElementTree import Element

from everysize.masters import limits, rgba
from everysize.masters.picture_file import picture_file
from everysize.masters.pieces import File
from everysize.masters.svg.design import Design
from everysize.masters.svg.extents import Extents
from everysize.masters.svg.parts import Part, tree_of
from everysize.masters.svg.places import GROUPS, Place, blend_of, has, opacity_of, walk
from everysize.model.geometry import Box
from everysize.read.headers import JPEG_START, PNG_START
from everysize.read.svg import pictures
from everysize.read.svg.artwork import Artwork
from everysize.read.svg.photos import Photo, placing

_SLACK = 0.51  # px by which a photo's edge may miss that of its file
_SAME_SHAPE = 0.01
_WORTH_CROPPING = 0.5  # of a photo: if more of it shows, it keeps its own bytes
_MARGIN = 3  # of a photo's pixels, kept around what shows


def file_of(parts: list[Part], box: Box, design: Design) -> File:
    tree = tree_of(parts)
    is_own_photo = len(parts) == 1 and parts[0].quick is None
    if is_own_photo and (photo := _lone_photo(tree, box, design)):
        return photo
    artwork = design.artwork(tree)
    changes = {image: _embedded(image, artwork, box, design) for image in artwork.images}
    return File(".svg", artwork.saved(box, changes))


def _lone_photo(tree: Element, box: Box, design: Design) -> File | None:
    """Its own pixels, if the tree is one upright photo that fills the box with no effect on it."""
    shown = [one for one in tree.iter() if one.tag not in GROUPS]
    if [one.tag for one in shown] != ["image"]:
        return None
    extents = Extents(design)
    for element, place in walk(tree, Place()):
        is_viewport = element.tag == "svg" and element.get("overflow") != "visible"
        has_effect = has(element, "filter") or has(element, "mask") or blend_of(element)
        if has_effect or is_viewport or opacity_of(element) < 1:
            return None
        clip = design.definition(element, "clip-path")
        if clip is not None:
            limit = extents.limit(clip, place.space)
            if not (limit and limit.is_rectangle and limit.box.grown(_SLACK).holds(box)):
                return None
        if element is shown[0]:
            space = place.space
    placed = design.photos.placed(shown[0], space)
    if placed is None or placed.photo.picture.is_vector:
        return None
    matrix = placed.matrix.then(space.matrix)
    if not (matrix.is_upright and math.isclose(matrix.a, matrix.d, rel_tol=_SAME_SHAPE)):
        return None
    if not matrix.around(placed.part).grown(_SLACK).holds(box):
        return None
    whole = placed.photo.whole
    if box.grown(_SLACK).holds(matrix.around(whole)):
        return _pixels(placed.photo, whole)
    return _pixels(placed.photo, matrix.inverse().around(box).within(whole))


def _embedded(image: Element, artwork: Artwork, box: Box, design: Design) -> dict[str, str]:
    """The attributes that put an image's photo in the file, or the part of it that shows."""
    photo = design.photos.of(image)
    if photo is None:
        return {}
    if photo.picture.is_vector:
        return {"href": pictures.address_of(photo.data, "svg+xml")}
    part, attributes = photo.whole, {}
    space = artwork.space_of(image)
    if space and (placed := design.photos.placed(image, space)):
        to_photo = placed.matrix.then(space.matrix).inverse()
        needed = to_photo.around(box.grown(min(artwork.filter_reach, box.width + box.height)))
        needed = needed.grown(_MARGIN).snapped().within(placed.part)
        if 0 < needed.area < _WORTH_CROPPING * part.area:
            part, attributes = needed, placing(placed, needed)
    suffix, data = _pixels(photo, part)
    return attributes | {"href": pictures.address_of(data, "jpeg" if suffix == ".jpg" else "png")}


def _pixels(photo: Photo, part: Box) -> File:
    zoom = min(limits.PICTURE_SIDE / max(part.width, part.height), 1)
    is_jpeg = photo.data.startswith(JPEG_START)
    if part == photo.whole and zoom == 1 and (is_jpeg or photo.data.startswith(PNG_START)):
        return File(".jpg" if is_jpeg else ".png", photo.data)
    return picture_file(photo.picture.window(part, rgba.size_at(part, zoom)), was_jpeg=is_jpeg)
