"""The ground behind the subject: how busy it is, and how it would carry on past the edges."""

from dataclasses import replace

import cv2
import numpy as np

from everysize.model.analysis import GRID, REACH, Subject

_SIDE = GRID // 2  # a backdrop is smooth, so half the grid holds it
_BAND = 6  # cells along an edge that a join would blur
_SUBJECT_AT_EDGE = 60.0
_MAYBE_SUBJECT, _SURELY_SUBJECT = 0.4, 0.8  # of the mask
_CUT_WITHOUT_CONTRAST = 0.02  # a white shirt on a white wall extends almost unseen
_CLEAR_CONTRAST, _CONTRAST_FOR_DOUBT = 12, 20  # levels
_LINE_CONTRAST = 25  # levels, within one cell
_SHORTEST_LINE, _DENSEST_LINE = 8, 0.45  # cells; and a share of those around it
_MOST_BUSYNESS = 1.5
# A loose end is a cell or two wide, so it must weigh much to show in the mean of a box or an edge.
_LOOSE_END_BUSYNESS, _LOOSE_END_AT_EDGE = 20, 90
# The blurs, in cells, that an edge's colours pass through on their way out to one flat colour.
# Sideways they are slight, so that a horizon or a floor lasts a while.
_SIDEWAYS, _UPWARDS = (0.1, 3), (0.1, 7)


def without_subject(colors: np.ndarray, body: np.ndarray) -> np.ndarray:
    """The photo blurred, with the subject's place filled in from around it."""
    clear = 1 - cv2.resize(
        cv2.dilate((body > 0.15).astype(np.float32), np.ones((5, 5))), (_SIDE, _SIDE)
    )
    small = cv2.resize(colors, (_SIDE, _SIDE)).astype(np.float32)
    weighted = np.dstack([small, np.ones_like(clear)]) * (clear[..., None] + np.float32(1e-6))
    near, far = (
        cv2.GaussianBlur(weighted, (0, 0), sigma, borderType=cv2.BORDER_REPLICATE)
        for sigma in (1, 6)
    )
    mixed = near + np.float32(0.003) * far + np.float32(1e-5) * np.float32(cv2.mean(weighted))
    return mixed[..., :3] / mixed[..., 3:]


def difference(colors: np.ndarray, ground: np.ndarray) -> np.ndarray:
    """How far each cell stands out from the ground, in levels."""
    apart = cv2.absdiff(colors.astype(np.float32), cv2.resize(ground, (GRID, GRID)))
    return cv2.transform(apart, np.full((1, 3), 1 / 3))


def textures(
    half: np.ndarray, stands_out: np.ndarray, body: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The backdrop's busyness, and its roughness across and down: what a join would smear.

    A horizon is not rough across, and blurred shapes are busy but hardly rough.
    """
    away = 1 - cv2.dilate((body > 0.15).astype(np.float32), np.ones((5, 5)))
    grey = cv2.cvtColor(half, cv2.COLOR_RGB2GRAY).astype(np.float32)
    across, down = (
        cv2.resize(cv2.absdiff(grey, cv2.blur(grey, shape)), (GRID, GRID)) / 9
        for shape in ((3, 1), (1, 3))
    )
    shapes = stands_out / 36
    grids = (
        0.5 * (across + down) + shapes,
        across + 0.3 * down + 0.5 * shapes,
        down + 0.4 * across + 0.5 * shapes,
    )
    busy, *rough = (cv2.blur(np.minimum(grid, 2) * away, (3, 3)) for grid in grids)
    return np.minimum(busy, _MOST_BUSYNESS), np.stack(rough)


def plainness(roughness: np.ndarray, body: np.ndarray) -> float:
    mean = float(np.average(roughness.mean(0), weights=1.001 - body))
    return min(max((0.24 - mean) / 0.14, 0), 1)


def edge_costs(
    ground: np.ndarray, roughness: np.ndarray, body: np.ndarray, stands_out: np.ndarray
) -> np.ndarray:
    """For the left, top, right and bottom: near 0 where the edge is plain, else large."""

    def inwards(across: np.ndarray, down: np.ndarray, depth: int) -> np.ndarray:
        return np.stack([across.T[:depth], down[:depth], across.T[-depth:], down[-depth:]]).mean(1)

    texture = np.maximum(inwards(roughness[0], roughness[1], _BAND) - 0.05, 0)
    # The map spills a little past a subject that only nears the edge, so the colours must agree.
    on_subject, contrast = inwards(body, body, 1), inwards(stands_out, stands_out, 1)
    contrast -= _CONTRAST_FOR_DOUBT * (1 - on_subject)
    least = np.where(on_subject > _SURELY_SUBJECT, _CUT_WITHOUT_CONTRAST, 0)
    cut = np.where(on_subject > _MAYBE_SUBJECT, (contrast / _CLEAR_CONTRAST).clip(least, 1), 0)
    # A floor or a beam that is not the edge's main colour must end somewhere, as a smear.
    rims = np.stack([ground[:, 0], ground[0], ground[:, -1], ground[-1]])
    odd = np.maximum(np.linalg.norm(rims - _commonest(rims), axis=2).repeat(2, 1) - 60, 0) / 130
    return 1.2 * texture + 2.5 * texture**2 + odd + _SUBJECT_AT_EDGE * cut


def loose_ends(
    fringe: np.ndarray, body: np.ndarray, lightest: np.ndarray, darkest: np.ndarray
) -> np.ndarray:
    """1 on cords, poles and straps: lines that the map sees too faintly to call them subject."""
    contrast = cv2.cvtColor(cv2.absdiff(lightest, darkest), cv2.COLOR_RGB2GRAY)
    is_clear = cv2.dilate(body, np.ones((5, 5))) < _MAYBE_SUBJECT
    marks = (fringe & is_clear & (contrast > _LINE_CONTRAST)).view(np.uint8)
    is_clump = cv2.blur(marks.astype(np.float32), (7, 7)) > _DENSEST_LINE  # such as leaves
    marks[cv2.dilate(is_clump.view(np.uint8), np.ones((7, 7))) > 0] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marks)
    is_line = stats[:, cv2.CC_STAT_AREA] >= _SHORTEST_LINE
    return (marks * is_line[labels]).astype(np.float32)


def with_loose_ends(
    busyness: np.ndarray, edges: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """So that one neither runs through the copy, nor stops short in an extended backdrop."""
    at_edges = np.stack([ends[:, 0], ends[0], ends[:, -1], ends[-1]])
    return busyness + _LOOSE_END_BUSYNESS * ends, edges + _LOOSE_END_AT_EDGE * at_edges


def extended(ground: np.ndarray) -> np.ndarray:
    wide = _carried_on(ground.transpose(1, 0, 2), _SIDEWAYS).transpose(1, 0, 2)
    smooth = cv2.GaussianBlur(
        _carried_on(wide, _UPWARDS), (0, 0), 0.8, borderType=cv2.BORDER_REPLICATE
    )
    return cv2.convertScaleAbs(smooth)


def _carried_on(ground: np.ndarray, blurs: tuple[float, ...]) -> np.ndarray:
    """With rows added above and below, each a wider blur of the outermost one."""
    ends = ground[[0, -1]]
    stages = [cv2.GaussianBlur(ends, (0, 1), blur, borderType=cv2.BORDER_REFLECT) for blur in blurs]
    stages.append(np.broadcast_to(_commonest(ends), ends.shape))
    distance = np.linspace(0, 1, round(_SIDE * REACH))
    stage = (1 - (1 - distance) ** 1.9) * len(blurs)  # levels off, to leave no line at the end
    shares = np.maximum(1 - np.abs(stage[:, None] - np.arange(len(stages))), 0).astype(np.float32)
    added = (shares @ np.reshape(stages, (len(stages), -1))).reshape(-1, *ends.shape)
    return np.concatenate([added[::-1, 0], ground, added[:, 1]])


def _commonest(rows: np.ndarray) -> np.ndarray:
    """Each row's main colour. The mean of a dark wall and a pale floor would be mud."""
    squares = (rows * rows).sum(2)
    apart = squares[:, :, None] + squares[:, None] - 2 * rows @ rows.transpose(0, 2, 1)
    near = np.exp(-np.maximum(apart, 0) / 35**2)
    weights = near[np.arange(len(rows)), near.sum(2).argmax(1)][:, None]
    return weights @ rows / weights.sum(2, keepdims=True)


def with_interest(subject: Subject, busy: np.ndarray) -> Subject:
    """With no subject, what counts is detail near the middle, and the map's best guess."""
    bell = np.exp(-(np.linspace(-1.3, 1.3, GRID, dtype=np.float32) ** 2))
    interest = (cv2.blur(busy, (9, 9)) + np.float32(0.05)) * np.outer(bell, bell)
    interest = interest / interest.max() + 4 * subject.mask**2
    return replace(subject, mask=interest / interest.max())
