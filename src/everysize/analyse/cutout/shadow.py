"""The shadow that the subject casts: telling it from the subject, and keeping it as black."""

import cv2
import numpy as np

from everysize.analyse.cutout.grids import (
    MAP_SLACK,
    difference,
    filled_in,
    grown,
    joined_to,
    largest_channel,
    shrunk,
)
from everysize.analyse.cutout.ground import OWN_COLOR, SOFT, Ground
from everysize.analyse.cutout.steps import CLEAR_EDGE, FLAT
from everysize.model.paint import smoothstep

_FLOOR_TINT = 45  # levels of colour that a subject may cast into its shadow
_CONTACT_CREASE = 0.06  # of its depth: how much more sharply than a soft one such a shadow bends
_NEARLY_BLACK = 0.15  # of the light: so dark a shadow makes no halo if it is taken for subject
_UNLIKE = 20  # levels
_LEAST_LEG = 21  # pixels tall
_REACH = 0.22  # of the subject's longer side: by then the shadow has faded out
_EDGE_FADE = 0.06  # of the photo's longer side
_LEAST_LIGHT = 60  # levels: on a darker backdrop, a shadow cannot be told from noise


def soft_shadows(is_seen: np.ndarray, is_open: np.ndarray, ground: Ground) -> np.ndarray:
    """A mask of what the map leaves out and fades into the open backdrop with no edge."""
    on_wall = ground.is_like & (ground.crease <= SOFT) & (ground.any_edge < CLEAR_EDGE)
    on_floor = ground.is_floor & (ground.light < 1) & (ground.tint < _FLOOR_TINT)
    on_floor &= ground.crease <= SOFT + _CONTACT_CREASE * ground.apart
    return joined_to((on_wall | on_floor) & ~is_seen, is_open)


def floor_shadows(
    rgb: np.ndarray, is_seen: np.ndarray, is_soft_shadow: np.ndarray, ground: Ground
) -> np.ndarray:
    """A mask of hard shadows and reflections at the subject's foot, and of any the map took in."""
    may_be = ground.is_floor & ~ground.is_bare & (ground.light >= _NEARLY_BLACK)
    unseen = may_be & ~is_seen & ~is_soft_shadow & (ground.tint <= OWN_COLOR)
    # But the map may miss a leg, or stop a little short of the subject's own edge.
    column = np.ones((_LEAST_LEG, 1), np.uint8)
    is_leg = cv2.morphologyEx(grown(unseen, 1).view(np.uint8), cv2.MORPH_OPEN, column).view(bool)
    from_subject = difference(rgb, filled_in(rgb, shrunk(is_seen, MAP_SLACK)))
    is_own_rim = grown(is_seen, MAP_SLACK) & (from_subject < ground.apart // 3)
    is_hard = unseen & ~is_leg & ~is_own_rim

    core = shrunk(is_seen, 2 * MAP_SLACK)
    is_smooth = may_be & ground.is_like & (ground.any_edge < FLAT) & ~core
    is_smooth &= difference(rgb, filled_in(rgb, core)) > _UNLIKE  # a grey subject is smooth too
    taken_in = joined_to(is_smooth, is_soft_shadow) & is_seen
    return is_hard | taken_in


def shadow_opacity(behind: np.ndarray, body: np.ndarray, ground: Ground) -> np.ndarray:
    """In 0..255. `behind` is the photo with the subject's place filled in."""
    lit = largest_channel(ground.lit)
    depth = cv2.subtract(lit, largest_channel(behind)).astype(np.float32)
    depth = np.maximum(cv2.blur(depth, (3, 3)) - np.float32(ground.noise), 0)
    opacity = depth / np.maximum(lit - np.float32(ground.noise), _LEAST_LIGHT)

    *_, width, height = cv2.boundingRect(body.view(np.uint8))
    distance = cv2.distanceTransform((~body).view(np.uint8), cv2.DIST_L2, 5)
    nearness = np.maximum(1 - distance / np.float32(_REACH * max(width, height)), 0)
    # A shadow that ran off the photo would end in a straight line.
    fade = _EDGE_FADE * max(body.shape)
    down, across = (_towards_ends(body.max(axis), fade) for axis in (1, 0))
    return cv2.convertScaleAbs(opacity * smoothstep(nearness) * np.outer(down, across), alpha=255)


def _towards_ends(has_subject: np.ndarray, fade: float) -> np.ndarray:
    """For each row or column: 1 in the middle, falling to 0 over `fade` pixels at each end.

    An end that cuts the subject stays at 1, as it lies on the ad's own edge.
    """
    from_start = np.arange(len(has_subject), dtype=np.float32) / np.float32(fade)
    shares = np.ones_like(from_start)
    for end, distances in ((0, from_start), (-1, from_start[::-1])):
        if not has_subject[end]:
            shares = np.minimum(shares, distances)
    return smoothstep(shares)
