"""What kind of edge the subject has at each place: firm or frayed, clear or faint."""

from typing import NamedTuple

import cv2
import numpy as np

from everysize.analyse.cutout.grids import (
    MAP_SLACK,
    as_alpha,
    difference,
    grown,
    inside_frame,
    joined_to,
    largest_channel,
    opened,
    shrunk,
    square,
)
from everysize.analyse.cutout.ground import Ground

STRAY_HAIR = 8  # pixels past the outline in which strands are looked for
LEAST_CONTRAST = 12  # levels
_SHADED_FLOOR, _SHADED_WALL = 2, 4  # times the backdrop's noise
_HAIRY = 0.13  # of the pixels nearby that are loose strands: more than one line would take
_MIXED = 0.8  # of the solid contrast nearby
_FAINT_RIM, _CLEAR_RIM = 50, 90  # levels
_CORNER = 0.62  # of the pixels nearby that are subject: beside a straight edge, under half are
_RIM = 3  # pixels


class Rim(NamedTuple):
    """Each array is as large as the working copy."""

    body: np.ndarray  # a mask of the subject
    behind: np.ndarray  # RGB: the backdrop and its shadows
    is_firm: np.ndarray  # no backdrop shows through here, if it is within the path
    solid: np.ndarray  # in levels: how far the nearest solid subject stands out from the backdrop
    reach: np.ndarray  # in 0..255: where any of the subject may be
    trust: np.ndarray  # in 0..255: how well colour tells the subject from the backdrop

    def part(self, slices: tuple[slice, slice]) -> "Rim":
        return Rim(*(grid[slices] for grid in self))


def describe_rim(
    rgb: np.ndarray, behind: np.ndarray, body: np.ndarray, is_seen: np.ndarray, ground: Ground
) -> Rim:
    """`is_seen` is the map's mask of the subject."""
    contrast = difference(rgb, behind)
    shade = cv2.subtract(largest_channel(ground.lit), largest_channel(behind))
    least_shade = np.where(ground.is_floor, _SHADED_FLOOR, _SHADED_WALL) * ground.noise
    is_shaded = (shade > least_shade) & ~body
    is_hairy = _hairy(contrast, body, is_shaded, ground.noise)
    is_frayed = _frayed(contrast, body, is_hairy, ground.noise)
    in_corner = _left_in_corners(contrast, body)

    trust = _trust_in_color(contrast, body & ~in_corner)
    trust[~grown(is_seen, MAP_SLACK)] = 255  # colour alone found what lies there
    trust[grown(is_frayed, 2)] = 255
    trust = cv2.blur(trust, (5, 5))
    trust[in_corner & (contrast < LEAST_CONTRAST)] = 255
    # Away from hair, a mark beside the subject is dust or JPEG's ringing.
    reach = grown(body, 2) | (grown(body, STRAY_HAIR - 2) & is_hairy)
    reach &= ~is_shaded | grown(body, 1)  # a shadow has marks of its own
    return Rim(
        body=body,
        behind=behind,
        is_firm=~(grown(is_frayed, 1) | in_corner),
        solid=_solid_contrast(contrast, body, is_frayed | in_corner),
        reach=cv2.blur(as_alpha(reach), (3, 3)),
        trust=trust,
    )


def _trust_in_color(contrast: np.ndarray, body: np.ndarray) -> np.ndarray:
    """In 0..255: high where all of the subject just inside the outline stands out."""
    is_rim = shrunk(body, 1) & ~shrunk(body, _RIM)
    faintest = cv2.erode(np.where(is_rim, contrast, np.uint8(255)), square(_RIM + 1))
    trusts = np.interp(np.arange(256), (_FAINT_RIM, _CLEAR_RIM), (0, 255)).astype(np.uint8)
    return trusts[faintest]


def _left_in_corners(contrast: np.ndarray, body: np.ndarray) -> np.ndarray:
    """The backdrop that an outline takes in as it rounds off a tight corner between clear edges."""
    side = 2 * MAP_SLACK + 1
    is_corner = ~body & (cv2.blur(as_alpha(body), (side, side)) > 255 * _CORNER)
    strongest = cv2.dilate(contrast, square(2))
    is_mostly_backdrop = (contrast < strongest // 2) & (strongest > _CLEAR_RIM)
    return joined_to(is_mostly_backdrop & (grown(is_corner, 2) | ~inside_frame(body)), is_corner)


def _hairy(
    contrast: np.ndarray, body: np.ndarray, is_shaded: np.ndarray, noise: float
) -> np.ndarray:
    """The surroundings of loose strands."""
    between = cv2.morphologyEx(contrast, cv2.MORPH_OPEN, square(1))
    is_wisp = (contrast - between > noise + LEAST_CONTRAST) & (between < contrast // 3)
    is_wisp &= ~opened(body, 2) & ~is_shaded
    side = 2 * STRAY_HAIR + 1
    is_hairy = cv2.blur(as_alpha(is_wisp), (side, side)) > 255 * _HAIRY
    return grown(is_hairy, 2 * STRAY_HAIR)


def _frayed(
    contrast: np.ndarray, body: np.ndarray, is_hairy: np.ndarray, noise: float
) -> np.ndarray:
    """Where the backdrop shows between strands."""
    is_thinned = contrast < _MIXED * cv2.dilate(contrast, square(MAP_SLACK))
    is_rough = cv2.morphologyEx(contrast, cv2.MORPH_GRADIENT, square(1)) > 2 * LEAST_CONTRAST
    is_gap = (is_thinned & is_rough) | (contrast < noise + LEAST_CONTRAST)
    return joined_to(grown(is_hairy & is_gap & ~shrunk(body, 2 * STRAY_HAIR), 1), ~body)


def _solid_contrast(contrast: np.ndarray, body: np.ndarray, is_mixed: np.ndarray) -> np.ndarray:
    """A mean in which near pixels count for most, and mixed ones for next to nothing."""
    weight = body.astype(np.float32)
    weight[is_mixed] *= 1e-3
    weight[~shrunk(body, 1)] *= 0.03  # the outermost are partly backdrop
    weighted = cv2.merge([contrast * weight, weight])
    side = 2 * STRAY_HAIR + 7
    near, far = cv2.blur(weighted, (3, 3)), cv2.blur(weighted, (side, side))
    total, weights = cv2.split(cv2.scaleAdd(far, 0.05, near))
    return cv2.convertScaleAbs(total / (weights + np.float32(1e-6)))
