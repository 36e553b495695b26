"""Patches of the backdrop's own colour: gaps to see through, or a label, a screen or a highlight.

The map often fills gaps, so their colour and shape must tell.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from everysize.analyse.cutout.grids import (
    LIKELY,
    MAP_SLACK,
    SURE,
    grown,
    joined_to,
    shrunk,
    square,
    without_holes,
)
from everysize.analyse.cutout.ground import COLORFUL, Ground
from everysize.analyse.cutout.steps import CLEAR_EDGE, FLAT
from everysize.model.geometry import Box

_LEAST_PATCH, _LEAST_HOLE = 6, 30  # pixels
_CLIPPED = 250  # levels: all that is lighter looks alike, so a match with it proves nothing
_SAME = 0.4  # of the backdrop's noise: the mean miss of a patch that is the backdrop itself
_ECHO = 32  # an edge is so many times as strong as the usual ringing beside it
_COLORFUL_SLACK = 3  # times the miss that is allowed on a grey backdrop
_DIMMEST = 0.7  # of the light: the backdrop seen through a gap is often in the subject's shadow
_PRINTED = 0.03  # the share of a label that its print takes, at least
# In a patch's own radii: a handle is thinner than the first, and print lies deeper than the second.
_THIN_WALL, _THICK_WALL = 1.3, 3
_SLOPED_RIM = 2  # pixels by which a patch's flat part falls short of its edge
_SHARP_RIM = 25  # levels: a gap has such a step round it, and a highlight fades
_MOSTLY, _MOSTLY_TALL = 0.8, 0.7  # of its rim: the part that is an edge, and that is such a step
_WIDEST_MOUTH = 0.35  # of its rim: the part of a notch that is open to the backdrop
_LARGEST_HOLE = 0.25  # of the subject: a larger one may be a screen or a frame's picture
_MOST_SLATS = 8  # holes behind one another, counting from the outside
_STRAND = 4  # pixels from the middle of a lock of hair to the gap beside it


class Patches(NamedTuple):
    """Masks."""

    gaps: np.ndarray  # the backdrop, where the map has the subject
    unclear: np.ndarray  # either a gap or a part of the subject


class _Blank(NamedTuple):
    """A flat patch of the backdrop's colour within the subject, with nothing printed on it."""

    around: tuple[slice, slice]
    mask: np.ndarray  # within `around`
    area: int
    has_edge: bool  # where it meets the subject
    is_sharp: bool  # that edge is a tall step
    mouth: float  # the share of its rim that is open to the backdrop

    def wall(self, depth: np.ndarray) -> float:
        """How thin the subject gets between it and the open backdrop, in its own radii."""
        radius = float(_depth(np.pad(self.mask, 1)).max()) + _SLOPED_RIM
        return float(depth[self.around][self.mask].min() - 2 * _SLOPED_RIM) / radius


def sort_patches(chance: np.ndarray, ground: Ground) -> Patches:
    is_seen = chance > LIKELY
    blanks = list(_blanks(is_seen, ground))
    gaps, doubtful = [], []
    for blank in blanks:
        if blank.mouth:
            if blank.is_sharp and blank.mouth < _WIDEST_MOUTH and blank.area >= _LEAST_HOLE:
                gaps.append(blank)
        elif ground.is_dark or ground.lit[blank.around][blank.mask].min() >= _CLIPPED:
            doubtful.append(blank)  # black and white are common in subjects too
        elif blank.is_sharp and not _is_glint(blank, chance):
            gaps.append(blank)
    is_gap = _mask_of(gaps, is_seen)
    if ground.chroma > COLORFUL:  # locks of hair part one gap into several, with soft rims
        is_blank = _mask_of(blanks, is_seen)
        is_gap = is_blank & joined_to(grown(is_blank, _STRAND), is_gap)

    may_be_holes = [blank for blank in doubtful if not _is_glint(blank, chance)]
    is_gap |= _holes(may_be_holes, is_seen & ~is_gap)
    depth = _depth(is_seen & ~is_gap)
    unclear = [
        blank for blank in doubtful if blank.has_edge and not _is_print(blank, depth, chance)
    ]
    return Patches(is_gap, grown(_mask_of(unclear, is_seen) & ~is_gap, 1))


def _holes(blanks: list[_Blank], subject: np.ndarray) -> np.ndarray:
    """A mask of those behind a thin wall, such as a handle, or behind one another, like slats."""
    largest = _LARGEST_HOLE * np.count_nonzero(subject)
    possible = [blank for blank in blanks if blank.is_sharp and blank.area < largest]
    is_hole = np.zeros_like(subject)
    for _ in range(_MOST_SLATS if possible else 0):
        depth = _depth(subject & ~is_hole)
        found = _mask_of([blank for blank in possible if blank.wall(depth) < _THIN_WALL], subject)
        if np.array_equal(found, is_hole):
            break
        is_hole = found
    return is_hole


def _is_glint(blank: _Blank, chance: np.ndarray) -> bool:
    """Too small to be a hole: it takes more where the map has no doubt."""
    return blank.area < (_LEAST_HOLE if _is_surely_subject(blank, chance) else _LEAST_HOLE / 2)


def _is_surely_subject(blank: _Blank, chance: np.ndarray) -> bool:
    return bool(chance[blank.around][blank.mask].mean() > SURE)


def _is_print(blank: _Blank, depth: np.ndarray, chance: np.ndarray) -> bool:
    return _is_surely_subject(blank, chance) and blank.wall(depth) > _THICK_WALL


def _blanks(is_seen: np.ndarray, ground: Ground) -> Iterator[_Blank]:
    miss = _miss(ground)
    is_flat = (miss <= ground.noise) & (ground.sharp_edge < FLAT)
    is_inside = shrunk(is_seen, 1)
    is_beside_backdrop = grown(is_flat & ~is_inside, 1)
    is_beside_edge = grown(ground.sharp_edge > CLEAR_EDGE, _SLOPED_RIM)
    stands_out = ground.apart > _SHARP_RIM

    _, labels, stats, _ = cv2.connectedComponentsWithStats((is_flat & is_inside).view(np.uint8))
    whole = Box(0, 0, *is_seen.shape[::-1])
    for label, (*box, area) in enumerate(stats.tolist()):
        if label == 0 or area < _LEAST_PATCH:
            continue
        around = Box(*box).grown(_SLOPED_RIM + 1).within(whole).slices
        mask = labels[around] == label
        filled = without_holes(mask)
        is_printed = (filled & ~mask & stands_out[around]).sum() > _PRINTED * area
        if is_printed or miss[around][mask].mean() > _SAME * ground.noise:
            continue
        rim = filled & ~shrunk(filled, 1)
        is_mouth = is_beside_backdrop[around][rim]
        has_edge = bool((is_mouth | is_beside_edge[around][rim]).mean() >= _MOSTLY)
        wall = grown(filled, _SLOPED_RIM + 1) & ~grown(filled, _SLOPED_RIM) & is_inside[around]
        is_tall = (wall & stands_out[around]).sum() >= _MOSTLY_TALL * wall.sum()
        yield _Blank(around, mask, area, has_edge, has_edge and is_tall, float(is_mouth.mean()))


def _miss(ground: Ground) -> np.ndarray:
    """In levels: how far each pixel is from the backdrop as a gap would show it."""
    if ground.chroma > COLORFUL:
        is_dimmed = (ground.light > _DIMMEST) & (ground.light < 1)
        return np.where(is_dimmed, ground.tint, ground.apart) / np.float32(_COLORFUL_SLACK)
    return cv2.subtract(ground.apart, cv2.dilate(ground.apart, square(MAP_SLACK)) // _ECHO)


def _mask_of(blanks: list[_Blank], like: np.ndarray) -> np.ndarray:
    mask = np.zeros_like(like)
    for blank in blanks:
        mask[blank.around] |= blank.mask
    return mask


def _depth(mask: np.ndarray) -> np.ndarray:
    """How far each pixel lies inside the mask."""
    return cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 3)
