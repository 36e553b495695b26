"""Flattened files cut a ground away where something hides it. Once that moves, the hole shows."""

import cv2
import numpy as np

from everysize.export.raster.patch import Patch, flatten
from everysize.masters.grouping.sorting import Part, Sorting

_LEAST_HOLE = 0.02  # of the canvas
_BLANK = 252  # levels
_MIRRORED = 0.1  # of the longer side
_SMALL_SIDE = 96  # px: the fill is a blur, so this many are enough


def without_holes(ground: Part, sorting: Sorting) -> np.ndarray | None:
    """Premultiplied RGBA of the whole canvas, filled in from around. None if it has no hole."""
    thing, hiders = ground.thing, sorting.having("card", "band", "photo")
    hiders = [part for part in hiders if part.thing.depth > thing.depth]
    if not hiders:
        return None
    whole = sorting.canvas.scaled(thing.density, thing.density).snapped()
    above = flatten((Patch(part.thing.area, part.thing.pixels) for part in hiders), whole)
    own = flatten([Patch(thing.area, thing.pixels)], whole)
    is_hidden = above[..., 3] >= _BLANK
    is_blank = (own[..., 3] < _BLANK) | (own.min(2) >= _BLANK)
    hole = is_hidden & is_blank
    if hole.mean() < _LEAST_HOLE or is_hidden.all() or is_blank[~is_hidden].mean() > 0.2:
        return None

    density = max(min(max(piece.density for piece in thing.pieces), 3), 1)
    pixels = sorting.master.draw(thing.pieces, sorting.canvas, density).copy()
    size, small = pixels.shape[1::-1], (_SMALL_SIDE, _SMALL_SIDE)
    unknown = cv2.dilate(cv2.resize(hole.view(np.uint8), small), None, iterations=2)
    colors = cv2.resize(pixels[..., :3], small, interpolation=cv2.INTER_AREA)
    fill = cv2.GaussianBlur(cv2.inpaint(colors, unknown, 5, cv2.INPAINT_TELEA), (0, 0), 1.5)
    fill = cv2.cvtColor(cv2.resize(fill, size, interpolation=cv2.INTER_CUBIC), cv2.COLOR_RGB2RGBA)
    grown = cv2.dilate(hole.view(np.uint8), None)
    hole = cv2.resize(grown, size, interpolation=cv2.INTER_NEAREST)
    return cv2.copyTo(_with_texture(fill, pixels, hole), hole, pixels)


def _with_texture(fill: np.ndarray, pixels: np.ndarray, hole: np.ndarray) -> np.ndarray:
    """Near the hole's edge, what lies outside it is mirrored in, so that no seam shows."""
    depth, labels = cv2.distanceTransformWithLabels(
        hole, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    nearest = np.argwhere(hole == 0)[labels - 1]
    here = np.moveaxis(np.indices(hole.shape), 0, -1)
    mirror = np.ascontiguousarray((2 * nearest - here)[..., ::-1], np.float32)
    mirrored = cv2.remap(pixels, mirror, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    is_hole = cv2.remap(hole, mirror, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    share = (np.clip(1 - depth / (_MIRRORED * max(hole.shape)), 0, 1) * (1 - is_hole)).astype(
        np.float32
    )
    return cv2.blendLinear(mirrored, fill, share, 1 - share)
