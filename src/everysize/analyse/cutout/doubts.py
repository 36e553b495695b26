"""The signs that a cut-out would not look clean. Keeping the backdrop is better than any."""

import cv2
import numpy as np

from everysize.analyse.cutout.grids import (
    LIKELY,
    MAP_SLACK,
    SURE,
    UNLIKELY,
    grown,
    inside_frame,
    joined_to,
    opened,
    shrunk,
    square,
    without_holes,
)
from everysize.analyse.cutout.ground import COLORFUL, DEEP_SHADOW, Ground
from everysize.analyse.cutout.steps import CLEAR_EDGE, FLAT
from everysize.model.geometry import Box
from everysize.model.matte import FAINT_EDGE, NOT_PLAIN, UNCLEAR_SUBJECT

_LEAST_SUBJECT = 0.003  # of the picture
_LEAST_PIECE = 0.03  # of the subject
_HARD_SHADOW, _PALE_SHADOW = 0.75, 0.9  # of the light
_NEAR = 25  # pixels from the subject, past which nothing is its contact shadow or a lost part
_THROUGH_MESH, _WIRE = 60, 70  # levels from the backdrop to a fine gap, and from that to its sides
_PALE, _AKIN = 12, 25  # levels from the backdrop
_ECHO = 16  # an edge is so many times as strong as its ringing
_MARK = 1.5 * CLEAR_EDGE  # stronger than the edges of JPEG's blocks

# The most of each sign that passes. This is a share of the picture,
_MOST_DARK = 0.06
# these of the subject's area,
_MOST_STRAY, _MOST_UNSEEN, _MOST_LOST, _MOST_UNCLEAR, _MOST_MESH = 0.01, 0.03, 0.015, 0.004, 0.25
# and these of the length of its outline.
_MOST_GUESSED, _MOST_FAINT, _MOST_LEFT_IN = 0.012, 0.07, 0.08
_MOST_PALE, _MOST_AKIN, _MOST_MARKS, _MOST_BURIED = 0.3, 0.2, 0.1, 0.5


class Declined(Exception):
    """With one of the reasons in `model/matte.py`."""


def check_backdrop(body: np.ndarray, found: np.ndarray, ground: Ground) -> None:
    """Nothing else may stand on it. `found` is `body` with any pieces that lie apart."""
    area = np.count_nonzero(body)
    if area < _LEAST_SUBJECT * body.size:
        raise Declined(UNCLEAR_SUBJECT)
    is_dark = (ground.light < _HARD_SHADOW) & ~grown(body, _NEAR)
    _at_most(is_dark, _MOST_DARK * body.size, NOT_PLAIN)
    _at_most(found & ~body & inside_frame(body), _MOST_STRAY * area, NOT_PLAIN)


def check_subject(
    body: np.ndarray, unclear: np.ndarray, chance: np.ndarray, ground: Ground
) -> None:
    """The map and the pixels must agree."""
    area, is_seen = np.count_nonzero(body), chance > LIKELY
    # What the map leaves out may be a cord or an arm, but not a floor, a prop or a frame.
    unseen = body & ~grown(chance > UNLIKELY, MAP_SLACK)
    is_pale_slab = unseen & shrunk(body, 2) & ground.is_like & (ground.light > DEEP_SHADOW)
    _at_most(is_pale_slab, _MOST_UNSEEN * area, UNCLEAR_SUBJECT)
    _at_most(joined_to(unseen, _sides(unseen)), _MOST_STRAY * area, UNCLEAR_SUBJECT)
    seen_bulk = opened(is_seen, MAP_SLACK)
    seen_rim = seen_bulk & ~shrunk(seen_bulk, 1)
    is_buried = seen_rim & shrunk(body, MAP_SLACK)
    _at_most(is_buried, _MOST_BURIED * np.count_nonzero(seen_rim), UNCLEAR_SUBJECT)

    is_lost = shrunk(is_seen & ~body, 2) & (chance > SURE) & ~ground.is_bare
    is_lost |= shrunk((chance > SURE) & ~without_holes(body), MAP_SLACK)
    _at_most(is_lost, _MOST_LOST * area, FAINT_EDGE)
    _at_most(unclear & body, _MOST_UNCLEAR * area, FAINT_EDGE)
    _at_most(_mesh(ground) & shrunk(body, MAP_SLACK), _MOST_MESH * area, FAINT_EDGE)
    if _has_floating_piece(body):
        raise Declined(FAINT_EDGE)


def check_edge(body: np.ndarray, ground: Ground) -> None:
    """The outline must follow an edge all round, and be the only one there is."""
    rim = body & ~shrunk(body, 1)
    length = np.count_nonzero(rim)
    edge = cv2.dilate(ground.any_edge, square(1))
    # Where a dark subject meets its own shadow, no one sees the join.
    shows = rim & (cv2.dilate(ground.light, square(1)) > DEEP_SHADOW)
    _at_most(shows & (edge < FLAT), _MOST_GUESSED * length, FAINT_EDGE)
    _at_most(shows & (edge < CLEAR_EDGE), _MOST_FAINT * length, FAINT_EDGE)
    if not ground.is_dark:  # a scrap of a light backdrop would glare
        is_pale = cv2.dilate(ground.apart, square(2)) < _PALE
        _at_most(rim & is_pale, _MOST_PALE * length, FAINT_EDGE)
        is_open = joined_to(~body | (ground.is_bare & (edge < CLEAR_EDGE)), ~body)
        _at_most(is_open & shrunk(body, 1), _MOST_LEFT_IN * length, FAINT_EDGE)
    if ground.chroma > COLORFUL:  # blue hair on blue: scraps of the wall would pass for strands
        is_akin = grown(shrunk(body, 1) & (ground.apart < _AKIN), 2)
        _at_most(rim & is_akin, _MOST_AKIN * length, FAINT_EDGE)
    _at_most(_other_edges(body, ground), _MOST_MARKS * length, UNCLEAR_SUBJECT)


def _mesh(ground: Ground) -> np.ndarray:
    """Where the backdrop may show in gaps too fine to cut, as between wires or spokes."""
    dips = cv2.morphologyEx(ground.apart, cv2.MORPH_BLACKHAT, square(2))
    return grown((dips > _WIRE) & (ground.apart < _THROUGH_MESH), 2)


def _other_edges(body: np.ndarray, ground: Ground) -> np.ndarray:
    """Those of a white cap, a clear case or things behind the subject, which it would lose."""
    is_shadow = ground.is_floor & grown(ground.light < _PALE_SHADOW, 2)
    ringing = cv2.dilate(ground.grey_apart, square(2 * MAP_SLACK)) // _ECHO
    is_thing = grown(ground.grey_apart > ground.noise + ringing, 1) & ~is_shadow
    is_thing &= ~grown(body, MAP_SLACK) & inside_frame(body)
    return (ground.sharp_edge > _MARK) & joined_to(is_thing, grown(body, _NEAR))


def _sides(grid: np.ndarray) -> np.ndarray:
    """A mask of its first and last columns."""
    sides = np.zeros(grid.shape, bool)
    sides[:, [0, -1]] = True
    return sides


def _at_most(signs: np.ndarray, most: float, reason: str) -> None:
    if np.count_nonzero(signs) > most:
        raise Declined(reason)


def _has_floating_piece(body: np.ndarray) -> bool:
    """One piece straight above another: the white that joined them has been cut away."""
    _, _, stats, _ = cv2.connectedComponentsWithStats(body.view(np.uint8))
    least = _LEAST_PIECE * np.count_nonzero(body)
    pieces = [Box(*box) for *box, area in stats[1:].tolist() if area > least]
    return any(
        upper.bottom <= lower.y and lower.x < upper.centre[0] < lower.right
        for upper in pieces
        for lower in pieces
    )
