"""Images as patches."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from everysize.errors import needs_extra
from everysize.export.bounds import BLUR_REACH
from everysize.export.raster.blur import WIDEST_BLUR, blurred
from everysize.export.raster.patch import Patch, part_of, size_of, warped
from everysize.export.raster.shapes import contour_coverage, pixels_under
from everysize.model.geometry import SLIVER, Box, Matrix
from everysize.model.scene import Contour, ImageLayer
from everysize.read.picture import Picture, flattened

# Turning a picture softens it, so it is turned at this many times the size that it is shown.
_TURNING_ZOOM = 1.5
_MOST_OVERSAMPLING = 16  # source pixels to a shown one, however a transform squeezes the picture
_FINE, _FINE_RIM_PIXELS = 3, 40_000  # a picture up to that area has its rim drawn so much finer
_SEEN = 64  # levels of alpha


def image_patches(
    layer: ImageLayer, picture: Picture, matrix: Matrix, visible: Box
) -> Iterator[Patch]:
    area = pixels_under(layer.box, matrix, visible)
    if not area.area:
        return
    if matrix.is_upright and not layer.blur and not layer.carved:
        pixels = _upright(picture, layer.source, matrix.around(layer.box), area)
    else:
        pixels = _transformed(layer, picture, matrix, area)
    yield Patch(area, pixels, contour_coverage(Contour(box=layer.box), matrix, area))


def _upright(picture: Picture, source: Box, box: Box, area: Box) -> np.ndarray:
    """`area` of the canvas, where `source` fills `box`. It is resampled once, so it stays sharp."""
    if box == area:
        return picture.window(source, size_of(area))
    if source.grown(-SLIVER).holds(Box(0, 0, picture.width, picture.height)):
        # All round it is clear, so the pixels that the box partly covers can be drawn as they are.
        return picture.window(Matrix.between(box, source).around(area), size_of(area))
    left, top = math.ceil(box.x - SLIVER), math.ceil(box.y - SLIVER)
    right, bottom = math.floor(box.right + SLIVER), math.floor(box.bottom + SLIVER)
    inside = Box.between(left, top, right, bottom).within(area)
    if not inside.area:
        return picture.window(source, size_of(area))
    pixels = picture.window(Matrix.between(box, source).around(inside), size_of(inside))
    # The pixels that the box only partly covers take their neighbours' colours.
    above, below = int(inside.y - area.y), int(area.bottom - inside.bottom)
    before, after = int(inside.x - area.x), int(area.right - inside.right)
    whole = cv2.copyMakeBorder(pixels, above, below, before, after, cv2.BORDER_REPLICATE)
    if _has_shaped_rim(pixels) and area.grown(SLIVER).holds(box) and area.area < _FINE_RIM_PIXELS:
        whole = _finely(picture, source, box, area)
        part_of(whole, area, inside)[:] = pixels
    return whole


def _has_shaped_rim(pixels: np.ndarray) -> bool:
    """As where a curve touches its box, which repeating the last pixels would flatten."""
    if pixels.shape[2] == 3:
        return False
    alpha = pixels[..., 3]
    return any(np.ptp(line) > _SEEN for line in (alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1]))


def _finely(picture: Picture, source: Box, box: Box, area: Box) -> np.ndarray:
    """As `_upright`, but averaged down from a larger drawing. `area` holds all of `box`."""
    fine_area, fine_box = area.scaled(_FINE, _FINE), box.scaled(_FINE, _FINE).snapped()
    pixels = picture.window(source, size_of(fine_box))
    above, below = int(fine_box.y - fine_area.y), int(fine_area.bottom - fine_box.bottom)
    before, after = int(fine_box.x - fine_area.x), int(fine_area.right - fine_box.right)
    pixels = cv2.copyMakeBorder(pixels, above, below, before, after, cv2.BORDER_REPLICATE)
    return cv2.resize(pixels, size_of(area), interpolation=cv2.INTER_AREA)


def _transformed(layer: ImageLayer, picture: Picture, matrix: Matrix, area: Box) -> np.ndarray:
    """The picture is made upright in the layer's own coordinates, and then put on the canvas."""
    if layer.carved:
        part = layer.box
        pixels = _carved(picture, max(round(part.width), 1), max(round(part.height), 1))
    else:
        zoom = min(
            matrix.zoom * _TURNING_ZOOM, WIDEST_BLUR / layer.blur if layer.blur else math.inf
        )
        margin = BLUR_REACH * layer.blur + 2 / zoom
        part = matrix.inverse().around(area).grown(margin).within(layer.box)
        if not part.area:  # only a corner of the upright box around the picture is visible
            part = layer.box
        zoom = min(zoom, math.sqrt(_MOST_OVERSAMPLING * area.grown(32).area / part.area))
        size = math.ceil(part.width * zoom), math.ceil(part.height * zoom)
        pixels = picture.window(Matrix.between(layer.box, layer.source).around(part), size)
    rows, columns, channels = pixels.shape
    onto_part = Matrix.between(Box(0, 0, columns, rows), part)
    # An opaque picture stays opaque up to its edge; around a cut-out there is nothing.
    border = cv2.BORDER_REFLECT if channels == 3 else cv2.BORDER_CONSTANT
    pixels = blurred(pixels, layer.blur / onto_part.a, layer.blur / onto_part.d, border)
    return warped(pixels, onto_part.then(matrix), area)


def _carved(photo: Picture, width: int, height: int) -> np.ndarray:
    """The thesis's baseline: scaled until one side fits, then carved with nothing spared."""
    with needs_extra("carve"):
        from everysize.seams.api import carve

    zoom = max(width / photo.width, height / photo.height)
    size = max(round(photo.width * zoom), width), max(round(photo.height * zoom), height)
    scaled = flattened(photo.window(Box(0, 0, photo.width, photo.height), size))
    return carve(scaled, (width, height), energy="gradient", pure=True)
