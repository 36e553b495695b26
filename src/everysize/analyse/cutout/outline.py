"""Which of the working copy's pixels are the subject's.

The map and the colours each pull a pixel towards subject or backdrop. The outline is the shortest
that satisfies them, where running along an edge is nearly free. So it follows a faint edge, and
bridges a short stretch with none.
"""

import cv2
import numpy as np

from everysize.analyse.cutout.boundary import cheapest_region
from everysize.analyse.cutout.grids import (
    LIKELY,
    MAP_SLACK,
    as_alpha,
    difference,
    filled_in,
    grey_difference,
    grown,
    inside_frame,
    joined_to,
    largest_channel,
    shrunk,
    square,
)
from everysize.analyse.cutout.ground import COLORFUL, DARK, DEEP_SHADOW, Ground
from everysize.analyse.cutout.shadow import floor_shadows, soft_shadows
from everysize.analyse.cutout.steps import FLAT

_BAND = MAP_SLACK + 2  # pixels on each side of the map's edge in which the outline is looked for
_THIN_PART = 30  # levels by which a cord or a strand stands out from both of its sides
_STANDS_OUT = 18  # levels beyond the noise, which ringing and uneven light do not reach
_STRONG_EDGE = 40  # levels
_GREY_ECHO, _COLOR_ECHO = 18, 8  # such an edge is so many times as strong as its ringing
_NEARBY, _LEAST_ALIKE = 24, 0.02  # pixels, and a share of all those within so many

# What a pixel of outline costs on the clearest edge. With no edge it costs 1 more.
_LEAST_COST = 0.15
# In the same units, how hard each sign pulls a pixel into the subject or, if negative, out of it.
_MAP_PULL = 0.25
_DIFFERENT_PULL, _DARK_PULL, _COLOR_PULL, _THIN_PULL = 0.25, 0.5, 0.7, 1.2
_SOFT_SHADOW_PULL, _BARE_PULL, _FLOOR_SHADOW_PULL, _GAP_PULL = -0.1, -0.22, -0.35, -2.0


def find_outline(
    rgb: np.ndarray, chance: np.ndarray, ground: Ground, is_gap: np.ndarray
) -> np.ndarray:
    """A mask of the subject. What `is_gap` is known to be backdrop, whatever the map says."""
    is_seen = (chance > LIKELY) & ~is_gap
    is_open = joined_to(ground.is_bare & (ground.any_edge < FLAT), ~grown(is_seen, 2) | is_gap)
    is_soft_shadow = soft_shadows(is_seen, is_open, ground)
    is_floor_shadow = floor_shadows(rgb, is_seen, is_soft_shadow, ground)

    is_backdrop = is_open | is_soft_shadow
    nearby = filled_in(rgb, is_backdrop & ~grown(is_seen, 1))
    is_echo = _echoes(rgb, nearby, ground.noise)
    is_crevice = _crevices(is_echo, is_backdrop, ground)
    # A shoulder that all but meets the picture's edge leaves a wedge too narrow to be flat.
    is_crevice |= joined_to(is_echo & ~inside_frame(is_echo), grown(is_backdrop | is_crevice, 1))
    core = shrunk(is_seen, 2) & ~is_crevice
    is_distinct = ~_blends_in(core, difference(rgb, nearby), ground.noise)
    if ground.chroma <= COLORFUL:  # a subject has just the same grey more often than the same hue
        is_crevice = joined_to(is_crevice & is_distinct, grown(is_backdrop & ~is_seen, 1) | is_gap)
    is_gap = is_gap | is_crevice

    is_outer_half = ground.apart < cv2.dilate(ground.apart, square(2)) // 2  # of a soft edge
    differs = ~(ground.is_bare | is_soft_shadow | is_floor_shadow | is_outer_half)
    stands_out = differs & (ground.apart > ground.noise + _STANDS_OUT)
    has_own_color = stands_out & ~ground.is_like
    is_dark = stands_out & (ground.light < DEEP_SHADOW)
    is_thin = stands_out & thin_parts(ground)

    pull = _MAP_PULL * (2 * cv2.blur(chance, (3, 3)) - 1)
    for where, strength in (
        (differs & ~ground.is_floor, _DIFFERENT_PULL),
        (is_dark, _DARK_PULL),
        (has_own_color, _COLOR_PULL),
        (is_thin, _THIN_PULL),
        (is_soft_shadow, _SOFT_SHADOW_PULL),
        (is_floor_shadow, _FLOOR_SHADOW_PULL),
        (is_open, _BARE_PULL),
        (is_open & is_distinct, _BARE_PULL),  # once more
        (is_gap, _GAP_PULL),
    ):
        pull[where] += strength
    cost = _LEAST_COST + 1 / (1 + (ground.any_edge / FLAT) ** 1.5)
    start = is_seen | has_own_color | is_dark | is_thin
    is_sure = shrunk(is_seen & ~is_gap & ~is_floor_shadow, _BAND)
    is_free = (grown(is_seen, _BAND) | grown(start, 2)) & ~is_sure
    return cheapest_region(start, is_free, pull, cost)


def _echoes(rgb: np.ndarray, backdrop: np.ndarray, noise: float) -> np.ndarray:
    """What may be backdrop beside a strong edge or in a narrow gap, discoloured by JPEG."""
    apart = difference(rgb, backdrop)
    strongest = cv2.dilate(apart, square(MAP_SLACK))
    grey_apart = grey_difference(rgb, backdrop)
    has_its_lightness = grey_apart <= np.maximum(strongest // _GREY_ECHO, noise)
    has_its_color = apart <= noise + strongest // _COLOR_ECHO
    is_telling = (strongest > _STRONG_EDGE) & (largest_channel(backdrop) > DARK)
    return has_its_lightness & has_its_color & is_telling


def _crevices(is_echo: np.ndarray, is_backdrop: np.ndarray, ground: Ground) -> np.ndarray:
    """The backdrop, followed inwards as far as it is flat. A silver rim of its colour is not."""
    middles = joined_to(is_echo & (ground.sharp_edge < FLAT), grown(is_backdrop, 1))
    return joined_to(is_echo & grown(middles, MAP_SLACK), middles)


def _blends_in(subject: np.ndarray, apart: np.ndarray, noise: float) -> np.ndarray:
    """Where the subject is nearly the backdrop's colour, so that having it proves little."""
    is_near = (apart > noise / 2) & (apart < noise + _STANDS_OUT)
    speck = np.ones((2, 2), np.uint8)  # wider than the mixed pixels of an edge
    is_alike = cv2.morphologyEx(as_alpha(is_near & subject), cv2.MORPH_OPEN, speck)
    side = 2 * _NEARBY + 1
    return cv2.blur(is_alike, (side, side)) > 255 * _LEAST_ALIKE


def thin_parts(ground: Ground) -> np.ndarray:
    """A mask of cords, spokes and strands."""
    ridges = cv2.morphologyEx(ground.apart, cv2.MORPH_TOPHAT, square(2))
    return (ridges > _THIN_PART) & (ridges > ground.apart // 2)
