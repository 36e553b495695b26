"""What a picture's rim tells: whether it is on white, and whether it cuts its subject."""

import cv2
import numpy as np

_NEARLY_WHITE = 215  # the least of any channel
_FRAME = 0.01  # of a side: a picture may have a line so wide round it
_WHITE_RIM, _WHITE_TIGHT_RIM = 0.55, 0.25  # shares of the rim; the second with white corners
_SOLID = 128  # an alpha
_INSIDE = 0.02  # of a side: how far in a subject's width is measured again
_STRAIGHT = 0.7  # of its width there: a subject that only touches the edge is narrower at it
_FEET = 0.15  # of the lower edge
_TOP, _BOTTOM = 1, 3  # among the sides


def rim_of(grid: np.ndarray, depth: int = 0) -> np.ndarray:
    """The pixels of the four sides, so many in from the outermost."""
    return np.concatenate(_sides(grid, depth))


def is_on_white(rgb: np.ndarray) -> bool:
    """Whether most of its rim is white or nearly so or, if it is cropped tightly, its corners."""
    is_white = cv2.inRange(rgb, (_NEARLY_WHITE,) * 3, (255,) * 3) > 0
    depth = int(_FRAME * min(is_white.shape))
    least = _WHITE_TIGHT_RIM if _fills_three_corners(is_white, depth) else _WHITE_RIM
    return bool(rim_of(is_white, depth).mean() >= least)


def runs_off(alpha: np.ndarray) -> bool:
    """Whether the picture's edge cuts its subject, be it a shoulder or a cord."""
    is_solid = alpha >= _SOLID
    at_edges = np.array([side.mean() for side in _sides(is_solid, 0)])
    depth = max(round(_INSIDE * min(alpha.shape)), 1)
    inside = np.array([side.mean() for side in _sides(is_solid, depth)])
    is_cut = at_edges > _STRAIGHT * inside
    if at_edges.all() and _fills_three_corners(~is_solid, 0):
        return False  # it was trimmed to its subject, whose own flat sides lie along the edges
    if inside[_TOP] and at_edges[_BOTTOM] < _FEET:
        is_cut[_BOTTOM] = False  # trimmed to its height, it stands on its feet
    return bool(is_cut.any())


def cut_cells(alpha: np.ndarray, count: int) -> np.ndarray:
    """(4, count): where along the left, top, right and bottom any of the subject runs off."""
    cells = np.zeros((4, count), bool)
    if runs_off(alpha):
        for row, side in zip(cells, _sides(alpha >= _SOLID, 0), strict=True):
            row[np.flatnonzero(side) * count // len(side)] = True
    return cells


def _fills_three_corners(mask: np.ndarray, depth: int) -> bool:
    ends = [depth, -1 - depth]
    return bool(mask[np.ix_(ends, ends)].sum() >= 3)


def _sides(grid: np.ndarray, depth: int) -> list[np.ndarray]:
    """Left, top, right and bottom."""
    return [grid[:, depth], grid[depth], grid[:, -1 - depth], grid[-1 - depth]]
