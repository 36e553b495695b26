"""Laying colour and images on an RGB canvas, in place."""

from functools import lru_cache

import cv2
import numpy as np

from everysize.model.color import Color
from everysize.model.layout import Plate

_UNIT = 1 / 255


def filled(rows: int, columns: int, color: Color) -> np.ndarray:
    return cv2.rectangle(np.empty((rows, columns, 3), np.uint8), (0, 0), (columns, rows), color, -1)


def _clipped(
    canvas: np.ndarray, patch: np.ndarray, x: int, y: int
) -> tuple[np.ndarray, np.ndarray]:
    """The parts of the canvas and of a patch at x, y that lie on one another."""
    under = canvas[max(y, 0) : max(y + patch.shape[0], 0), max(x, 0) : max(x + patch.shape[1], 0)]
    return under, patch[max(-y, 0) :, max(-x, 0) :][: under.shape[0], : under.shape[1]]


def mix(under: np.ndarray, over: np.ndarray, coverage: np.ndarray) -> None:
    alpha = cv2.cvtColor(coverage, cv2.COLOR_GRAY2RGB)
    kept = cv2.multiply(under, cv2.bitwise_not(alpha), scale=_UNIT)
    cv2.add(kept, cv2.multiply(over, alpha, scale=_UNIT), dst=under)


def stencil(canvas: np.ndarray, coverage: np.ndarray, x: int, y: int, color: Color) -> None:
    under, coverage = _clipped(canvas, coverage, x, y)
    if under.size:
        mix(under, filled(len(under), under.shape[1], color), coverage)


def image(canvas: np.ndarray, pixels: np.ndarray, x: int, y: int) -> None:
    """RGB, or RGBA with its alpha multiplied in."""
    under, pixels = _clipped(canvas, pixels, x, y)
    if pixels.shape[2] == 3:
        under[:] = pixels
    elif under.size:
        clear = cv2.cvtColor(255 - pixels[..., 3], cv2.COLOR_GRAY2RGB)
        cv2.add(
            cv2.multiply(under, clear, scale=_UNIT),
            cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB),
            dst=under,
        )


def plate(canvas: np.ndarray, shape: Plate, line_width: int) -> None:
    x, y, width, height = map(round, shape.box)
    layers = (
        [(shape.outline, 0), (shape.color, line_width)] if shape.outline else [(shape.color, 0)]
    )
    for color, inset in layers:
        coverage = _rounded(width - 2 * inset, height - 2 * inset, max(shape.radius - inset, 0))
        stencil(canvas, coverage, x + inset, y + inset, color)


def _rounded(width: int, height: int, radius: float) -> np.ndarray:
    coverage = np.full((max(height, 1), max(width, 1)), 255, np.uint8)
    corner = _corner(round(min(radius, width / 2, height / 2) * 2) / 2)
    side = len(corner)
    for rows in (coverage, coverage[::-1]):
        rows[:side, :side] = rows[:side, ::-1][:, :side] = corner
    return coverage


@lru_cache(64)
def _corner(radius: float) -> np.ndarray:
    inward = radius - 0.5 - np.arange(max(int(radius), 0))
    return (
        ((radius + 0.5 - np.hypot(inward, inward[:, None])).clip(0, 1) * 255)
        .round()
        .astype(np.uint8)
    )
