"""What lies under any box of the photo and its backdrop, for one look.

Boxes are in fractions of the photo, and may reach past it. *Edges* are arrays of shape (4, ...):
left, top, right and bottom.
"""

from typing import NamedTuple

import cv2
import numpy as np

from everysize.look.contrast import shade_needed, visibility
from everysize.model.analysis import GRID, REACH, Analysis, Artwork
from everysize.model.color import LINEAR, LUMA, Color
from everysize.model.geometry import Box
from everysize.model.look import Look

_PAD = round(GRID * REACH)  # cells of backdrop on each side
_SIDE = GRID + 2 * _PAD
_ON_PHOTO = slice(_PAD, -_PAD), slice(_PAD, -_PAD)

_SUBJECT_AS_BUSYNESS = 0.9
_PLANNED_CONTRAST = 4.2  # between what large and small text need
_GLINTS = 0.01  # the share of a box's cells that may be worse than the one planned for
_LEVELS, _LEVEL_STEP = 6, 51  # a logo's visibility is worked out for this many levels a channel
_OTHER_VERSION = 0.4  # how much less another version of the logo counts: one must do for a box
_LOSS_ON_A_TAB = 0.15  # a logo that needs its tab on a panel too loses little anywhere else


class Sums(NamedTuple):
    """Over the cells of each box. Each has the shape of the boxes."""

    subject: np.ndarray  # the share of the whole subject
    busyness: np.ndarray
    cubed_shade: np.ndarray  # cubed, so that a mean leans towards the worst cell
    logo_loss: np.ndarray
    cells: np.ndarray


class PhotoTables:
    def __init__(self, analysis: Analysis, look: Look, logos: tuple[Artwork, ...]) -> None:
        subject, palette = analysis.subject, look.palette
        self._lightest, self._darkest = _extremes(analysis, palette.ground)
        self._lightest_first = -_brightness(self._lightest)
        self._darkest_first = _brightness(self._darkest)
        self.subject_cells = max(float(subject.mask.sum()), 1e-6)

        grids = np.zeros((_SIDE, _SIDE, 4), np.float32)
        own_share, busyness, cubed_shade, logo_loss = grids.transpose(2, 0, 1)
        own_share[_ON_PHOTO] = subject.mask / self.subject_cells
        on_subject = subject.mask * _SUBJECT_AS_BUSYNESS if subject.parts else 0
        busyness[_ON_PHOTO] = analysis.busyness + on_subject
        worst = self._lightest if palette.is_dark else self._darkest
        shade = shade_needed(worst, palette, _PLANNED_CONTRAST)
        cubed_shade[:] = shade * shade * shade
        if logos:
            typical = cv2.addWeighted(self._lightest, 0.5, self._darkest, 0.5, 0)
            logo_loss[:] = _logo_loss(typical, logos, look)
        self._busyness = busyness.copy()
        self._summed = cv2.integral(grids, sdepth=cv2.CV_32F).reshape(-1, 4)
        self._summed_edges = np.pad(analysis.edges.cumsum(1, np.float32), ((0, 0), (1, 0))).ravel()

    def sums(self, edges: np.ndarray) -> Sums:
        """From a summed-area table. Every box has at least one cell."""
        cells = (edges * GRID + (_PAD + 0.5)).astype(np.int32)
        left, top = np.minimum(np.maximum(cells[:2], 0), _SIDE - 1)
        right = np.maximum(np.minimum(cells[2], _SIDE), left + 1)
        bottom = np.maximum(np.minimum(cells[3], _SIDE), top + 1)
        upper, lower, at = top * (_SIDE + 1), bottom * (_SIDE + 1), self._summed.take
        sums = (
            at(lower + right, 0) - at(lower + left, 0) - at(upper + right, 0) + at(upper + left, 0)
        )
        return Sums(
            subject=sums[..., 0],
            busyness=sums[..., 1],
            cubed_shade=sums[..., 2],
            logo_loss=sums[..., 3],
            cells=((right - left) * (bottom - top)).astype(np.float32),
        )

    def edge_costs(self, edges: np.ndarray) -> np.ndarray:
        """(4, n): the mean cost of extending each side of the photo, along what each box shows."""
        left, top, right, bottom = np.minimum(np.maximum(edges * GRID + 0.5, 0), GRID).astype(
            np.int32
        )
        starts = np.arange(4)[:, None] * (GRID + 1)  # of each side's row in the table
        first = np.array([top, left, top, left]) + starts
        last = np.array([bottom, right, bottom, right]) + starts
        lengths = np.maximum(last - first, 1).astype(np.float32)
        return (self._summed_edges.take(last) - self._summed_edges.take(first)) / lengths

    def extreme_under(self, box: Box, lightest: bool) -> Color:
        """The lightest or the darkest colour in a box, but for a few glints."""
        cells = _touched(box)
        colors = (self._lightest if lightest else self._darkest)[cells]
        ranks = (self._lightest_first if lightest else self._darkest_first)[cells].ravel()
        skipped = int(_GLINTS * len(ranks))
        found = int(ranks.argpartition(skipped)[skipped] if skipped else ranks.argmin())
        return Color(*colors[divmod(found, colors.shape[1])].tolist())

    def busyness_under(self, box: Box) -> float:
        return float(cv2.mean(self._busyness[_touched(box)])[0])


def _extremes(analysis: Analysis, ground: Color) -> tuple[np.ndarray, np.ndarray]:
    """(side, side, 3): each cell's lightest and darkest colour, with what lies beyond the photo."""
    shows: np.ndarray | bool = True
    if analysis.alpha is None:
        lightest = cv2.resize(analysis.backdrop, (_SIDE, _SIDE))
    else:
        lightest = np.full((_SIDE, _SIDE, 3), ground, np.uint8)
        shows = analysis.alpha[..., None] > 0.5
    darkest = lightest.copy()
    np.copyto(lightest[_ON_PHOTO], analysis.lightest, where=shows)
    np.copyto(darkest[_ON_PHOTO], analysis.darkest, where=shows)
    return lightest, darkest


def _logo_loss(colors: np.ndarray, logos: tuple[Artwork, ...], look: Look) -> np.ndarray:
    """(side, side): 1 where the logo is lost. There are far fewer coarse colours than cells."""
    coarse = np.indices((_LEVELS,) * 3).reshape(3, -1).T * _LEVEL_STEP
    grounds = np.vstack([coarse, look.palette.ground])
    best, *others = sorted((visibility(logo, grounds) for logo in logos), key=lambda row: -row[-1])
    loss = 1 - np.max([best, *(row - _OTHER_VERSION for row in others)], axis=0)
    if look.logo_needs_tab:
        loss *= _LOSS_ON_A_TAB
    levels = cv2.convertScaleAbs(colors, alpha=1 / _LEVEL_STEP)
    index = cv2.transform(levels, np.array([[_LEVELS**2, _LEVELS, 1]], float))
    return loss.astype(np.float32).take(index)


def _brightness(colors: np.ndarray) -> np.ndarray:
    return cv2.transform(cv2.LUT(colors, LINEAR.astype(np.float32)), LUMA[None])


def _touched(box: Box) -> tuple[slice, slice]:
    """The rows and columns of the cells that a box touches."""
    left, top, right, bottom = [min(max(int(e * GRID + _PAD), 0), _SIDE - 1) for e in box.edges]
    return slice(top, bottom + 1), slice(left, right + 1)
