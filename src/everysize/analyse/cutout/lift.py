"""From a photo and its map to a matte, step by step."""

import math

import cv2
import numpy as np

from everysize.analyse.cutout import doubts
from everysize.analyse.cutout.close_up import working_copy
from everysize.analyse.cutout.edge import soft_edge
from everysize.analyse.cutout.grids import (
    LIKELY,
    MAP_SLACK,
    SURE,
    UNLIKELY,
    filled_in,
    grown,
    joined_to,
    opened,
    shrunk,
)
from everysize.analyse.cutout.ground import SOFT, Ground, fit_ground
from everysize.analyse.cutout.holes import sort_patches
from everysize.analyse.cutout.keying import VIVID, keyed
from everysize.analyse.cutout.outline import find_outline, thin_parts
from everysize.analyse.cutout.rim import STRAY_HAIR, describe_rim
from everysize.analyse.cutout.shadow import shadow_opacity
from everysize.analyse.cutout.trace import enclosed, path_alpha, traced
from everysize.model.geometry import Box
from everysize.model.matte import NOT_PLAIN, TOO_SMALL, UNCLEAR_SUBJECT, Matte
from everysize.read.matte import LONGEST_SIDE, packed
from everysize.read.picture import Picture, flattened

MIXED_EDGE = 2  # pixels past the outline that may still have some of the subject's colour
_LEAST_SIDE = 32  # pixels


def lift(
    picture: Picture, preview: np.ndarray, chance: np.ndarray, is_exact: bool = False
) -> Matte:
    """Raises `Declined`. `preview` is RGB, and `chance` is the map, of any size.

    The pixels may refine an exact map's edge, but not overrule it.
    """
    rgb = working_copy(picture, preview, chance)
    if min(rgb.shape[:2]) < _LEAST_SIDE:
        raise doubts.Declined(TOO_SMALL)
    chance = cv2.resize(chance, (rgb.shape[1], rgb.shape[0]))
    ground = fit_ground(rgb, chance)
    if ground is None:
        raise doubts.Declined(NOT_PLAIN)

    patches = sort_patches(chance, ground)
    found = find_outline(rgb, chance, ground, patches.gaps)
    body = joined_to(found, chance > UNLIKELY)  # without specks of dust
    doubts.check_backdrop(body, found, ground)
    doubts.check_subject(body, patches.unclear, chance, ground)
    if is_exact and shrunk(body != (chance > LIKELY), MAP_SLACK // 2).any():
        raise doubts.Declined(UNCLEAR_SUBJECT)

    behind = _without(found, rgb, ground)
    shadow = shadow_opacity(behind, body, ground)
    cells = Box(*cv2.boundingRect(cv2.bitwise_or(shadow, grown(body, STRAY_HAIR).view(np.uint8))))
    part = cells.slices
    box, size = in_full(cells, rgb, picture)
    pixels = flattened(picture.window(box, size))

    paths = traced(pixels, body[part])
    outlined = body & ~opened(body, 2)  # the thinnest parts have no path
    outlined[part] |= enclosed(paths, body[part].shape)
    doubts.check_edge(outlined, ground)

    rim = describe_rim(rgb, behind, body, chance > LIKELY, ground).part(part)
    by_path = path_alpha(paths, np.divide(size, (cells.width, cells.height)), pixels.shape)
    alpha = soft_edge(pixels, by_path, rim, ground.noise)
    if ground.chroma > VIVID:
        alpha = keyed(alpha, pixels, rim.behind, chance[part] > SURE)
    return packed(box, alpha, np.dstack([behind[part], shadow[part]]))


def in_full(cells: Box, rgb: np.ndarray, picture: Picture) -> tuple[Box, tuple[int, int]]:
    """Part of the small copy `rgb` in the picture's own pixels, and the size of its matte."""
    rows, columns = rgb.shape[:2]
    box = cells.scaled(picture.width / columns, picture.height / rows).snapped()
    shrink = math.ceil(max(box.width, box.height) / LONGEST_SIDE)
    return box, (max(round(box.width / shrink), 1), max(round(box.height / shrink), 1))


def _without(subject: np.ndarray, rgb: np.ndarray, ground: Ground) -> np.ndarray:
    """The backdrop and its shadows, with the subject and its stray hairs painted out."""
    # On the floor a crease may be a shadow's own.
    is_strand = np.where(ground.is_floor, grown(thin_parts(ground), 1), ground.crease > SOFT)
    is_clear = ~grown(subject, MIXED_EDGE) & ~(is_strand & grown(subject, STRAY_HAIR))
    return filled_in(rgb, is_clear | (ground.is_bare & ~subject))
