"""A piece in a blend mode, as plain colours and alpha that look the same where it stands.

Pixels are premultiplied RGBA. A mode is named in small letters with nothing between its words.
"""

import math

import cv2
import numpy as np

from everysize.masters import rgba
from everysize.masters.pieces import Piece

NORMAL = "normal"

_DARKENING = {"darken", "multiply", "colorburn", "linearburn", "darkercolor"}  # white does nothing
_LIGHTENING = {"lighten", "screen", "colordodge", "lineardodge", "lightercolor"}  # nor black here
_TEXTURE = 0.6  # of the canvas: a blending piece that covers more is laid over the design
_ROUNDING = 1.5  # levels by which two drawings of the same thing may differ


def plain_name(mode: str) -> str:
    """From PDF's "/ColorBurn", SVG's "color-burn" or psd-tools' "COLOR_BURN"."""
    return "".join(filter(str.isalpha, mode)).lower()


def is_effect(mode: str, share_of_canvas: float) -> bool:
    """Whether it only changes what is below. Ink on paper has a look, and so has light on black."""
    if mode == NORMAL:
        return False
    return mode not in _DARKENING | _LIGHTENING or share_of_canvas >= _TEXTURE


def is_texture(piece: Piece) -> bool:
    """A picture that only changes what is below it."""
    return piece.kind == "effect" and piece.density < math.inf


def keeps_strength(mode: str) -> bool:
    """A shadow stays one even where its backdrop is black already, and so does a glow on white."""
    return mode in ("multiply", "screen")


def strength(pixels: np.ndarray, mode: str) -> np.ndarray:
    """The alpha that a piece needs on any backdrop, in a mode that `keeps_strength`."""
    red, green, blue, alpha = cv2.split(pixels)
    if mode == "multiply":
        return cv2.subtract(alpha, cv2.min(cv2.min(red, green), blue))
    return cv2.max(cv2.max(red, green), blue)


def plain_difference(
    before: np.ndarray, after: np.ndarray, least_alpha: np.ndarray | None = None
) -> np.ndarray:
    """What turns opaque `before` into opaque `after` when it is simply laid over it.

    It is as clear as `least_alpha` allows, so as to hold little of `before`.
    """
    lighter, darker = cv2.subtract(after, before), cv2.subtract(before, after)
    # Each channel needs the share that it goes of its way to white or to black.
    ways = cv2.max(_share_of_way(lighter, ~before), _share_of_way(darker, before))
    red, green, blue, _ = cv2.split(ways)
    alpha = cv2.max(cv2.max(red, green), blue)
    if least_alpha is not None:
        alpha = cv2.max(alpha, least_alpha)
    return rgba.within_alpha(cv2.subtract(after, rgba.faded(before, ~alpha)))


def _share_of_way(step: np.ndarray, way: np.ndarray) -> np.ndarray:
    beyond_rounding = cv2.addWeighted(step, 1, step, 0, -_ROUNDING)
    return cv2.divide(beyond_rounding, way, scale=255)
