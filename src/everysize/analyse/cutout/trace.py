"""The outline as smooth curves on the full-size pixels, as a retoucher would draw its path.

Each point of the outline may move a little way along its normal. The path is the cheapest way
through those places, where a step along an edge costs less than one across nothing. Lengths are
in the working copy's pixels, and a `zoom` is how many full-size ones each spans, across and down.
"""

from typing import NamedTuple

import cv2
import numpy as np


class Path(NamedTuple):
    """A closed curve."""

    points: np.ndarray  # (n, 2), on the middle of the edge
    blur: np.ndarray  # (n,): how far inside that the backdrop still tints the subject


class _Search(NamedTuple):
    reach: float  # to each side of a point
    smoothing: float  # along the path, in points
    steepest: float  # in levels a pixel: a steeper edge draws the path no more than this


# A faint edge shows only over a long stretch, and must not lose to a strong one just inside it.
_CLOSE, _LOOSE = _Search(1.75, 1.4, 255), _Search(4.5, 5, 5)
_FAINT_SLOPE, _CLEAR_SLOPE = 4.0, 14.0  # levels a pixel
_PLACES = 19  # that are tried for each point
_SPACING = 1.5  # between points
_LEAST_POINTS = 12  # a shorter outline is a speck
_MOST_POINTS = 30_000  # OpenCV samples no more at once
_STRAYING_COST = 0.07  # at the end of a search's reach, where crossing nothing costs 1
_SHARPEST, _WIDEST = 1.5, 5.0  # widths of edges
_TINTING_HEIGHTS = 20, 50  # levels: from where a blurred edge's tint begins to show
_INSET = 0.5  # full-size pixels: even a sharp edge's outermost one is partly backdrop
_SUBPIXEL_BITS = 4


def traced(rgb: np.ndarray, body: np.ndarray) -> list[Path]:
    """Round the subject and its holes. `body` is its mask, at the working copy's scale."""
    zoom = np.divide(rgb.shape[1::-1], body.shape[::-1])
    smooth = cv2.GaussianBlur(rgb, (0, 0), max(float(zoom[0]) / 4, 0.5))
    # Where the picture cuts the subject, the path goes round outside it.
    margin = int(4 * _LOOSE.smoothing * _SPACING)
    padded = np.pad(body, margin, "edge").view(np.uint8)
    doubled = cv2.resize(padded, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    outlines, _ = cv2.findContours(doubled, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    loops = (_evenly_spaced((outline[:, 0] + 0.5) / 2 - margin) for outline in outlines)
    return [_path(points, smooth, zoom) for points in loops if len(points) >= _LEAST_POINTS]


def enclosed(paths: list[Path], shape: tuple[int, ...]) -> np.ndarray:
    """A mask at the working copy's scale."""
    return _filled([path.points for path in paths], shape) > 255 // 4


def path_alpha(paths: list[Path], zoom: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """In 0..255 at full size: the subject, as far as it has none of the backdrop's colour."""
    curves = []
    for points, blur in paths:
        inset = blur[:, None] * zoom + _INSET
        curves.append(points * zoom - inset * _normals(points))
    return cv2.GaussianBlur(_filled(curves, shape), (3, 3), 0.7)


def _path(points: np.ndarray, rgb: np.ndarray, zoom: np.ndarray) -> Path:
    path, slopes = _snapped(points, rgb, zoom, _CLOSE)
    faintness = np.interp(_smoothed(slopes, 2), (_FAINT_SLOPE, _CLEAR_SLOPE), (1, 0))
    if faintness.any():
        loose, _ = _snapped(points, rgb, zoom, _LOOSE)
        path += faintness[:, None] * (loose - path)

    # An edge's width is its height over its slope.
    ends = _colors_at(np.stack([path, path + _WIDEST / 2 * _normals(path)], 1), rgb, zoom)
    heights = 2 * np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
    widths = np.clip(heights / np.maximum(slopes, 1), _SHARPEST, _WIDEST)
    blur = (widths - _SHARPEST) / 2 * np.interp(heights, _TINTING_HEIGHTS, (0, 1))
    return Path(path, _smoothed(blur, _LOOSE.smoothing))


def _snapped(
    points: np.ndarray, rgb: np.ndarray, zoom: np.ndarray, search: _Search
) -> tuple[np.ndarray, np.ndarray]:
    """The points moved on to the edge, and its slope at each."""
    guide = _smoothed(points, search.smoothing)
    outwards = _normals(_smoothed(guide, search.smoothing))
    offsets = np.linspace(-search.reach, search.reach, _PLACES, dtype=np.float32)
    places = guide[:, None] + offsets[:, None] * outwards[:, None]  # (n, _PLACES, 2)

    # Along an edge the changes of colour agree and add up, while those of grain cancel.
    changes = np.gradient(_colors_at(places, rgb, zoom), offsets[1] - offsets[0], axis=1)
    slopes = np.linalg.norm(_smoothed(changes, 0.7 * search.smoothing), axis=2)
    costs = 1 / np.sqrt(1 + np.minimum(slopes, search.steepest) / _FAINT_SLOPE)
    costs += _STRAYING_COST * (offsets / search.reach) ** 2

    chosen = np.arange(len(places)), _cheapest_way(places, costs)
    return _smoothed(places[chosen], 0.6 * search.smoothing), slopes[chosen]


def _cheapest_way(places: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """One of each point's places, by Viterbi's method. A step costs its length times `costs`."""
    across, down = (places[1:, :, None, axis] - places[:-1, None, :, axis] for axis in (0, 1))
    steps = np.hypot(across, down) * (costs[1:, :, None] + costs[:-1, None, :])  # (n, to, from)
    total = costs[0]
    for step in steps:
        step += total
        total = step.min(1)
    way = [int(total.argmin())]
    for step in steps[::-1]:
        way.append(int(step[way[-1]].argmin()))
    return np.array(way[::-1])


def _colors_at(places: np.ndarray, rgb: np.ndarray, zoom: np.ndarray) -> np.ndarray:
    """(n, m, 3), for (n, m, 2) places."""
    across, down = cv2.split((places * zoom - 0.5).astype(np.float32))
    colors = cv2.remap(rgb, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return colors.astype(np.float32)


def _evenly_spaced(points: np.ndarray) -> np.ndarray:
    closed = np.vstack([points, points[:1]])
    along = np.concatenate([[0], np.linalg.norm(np.diff(closed, axis=0), axis=1).cumsum()])
    spacing = max(_SPACING, along[-1] / _MOST_POINTS)
    wanted = np.arange(0, along[-1], spacing)
    return np.stack([np.interp(wanted, along, axis) for axis in closed.T], 1).astype(np.float32)


def _smoothed(values: np.ndarray, sigma: float) -> np.ndarray:
    """Along their first axis, which is a closed loop."""
    reach = int(3 * sigma) + 1
    looped = np.pad(values.reshape(len(values), -1), ((reach, reach), (0, 0)), "wrap")
    blurred = cv2.GaussianBlur(looped, (1, 2 * reach + 1), sigmaX=0, sigmaY=sigma)
    return blurred[reach:-reach].reshape(values.shape)


def _normals(points: np.ndarray) -> np.ndarray:
    """Away from the subject, for outlines that run as OpenCV's do."""
    across, down = (np.roll(points, -1, 0) - np.roll(points, 1, 0)).T
    return np.stack([-down, across], 1) / np.maximum(np.hypot(across, down), 1e-6)[:, None]


def _filled(curves: list[np.ndarray], shape: tuple[int, ...]) -> np.ndarray:
    """An alpha. It is drawn at twice the size, since OpenCV's smoothing makes a shape fatter."""
    rows, columns = shape[:2]
    canvas = np.zeros((2 * rows, 2 * columns), np.uint8)
    corners = [((2 * curve - 0.5) * 2**_SUBPIXEL_BITS).round().astype(np.int32) for curve in curves]
    cv2.fillPoly(canvas, corners, (255,), shift=_SUBPIXEL_BITS)
    return cv2.resize(canvas, (columns, rows))
