"""The subject's soft edge, from the full-size pixels.

A pixel at the edge is a mix of subject and backdrop. Its share of subject is how far it stands out
from the backdrop, against how far the solid subject does. Where the two are too alike for that,
the traced path decides.
"""

import cv2
import numpy as np

from everysize.analyse.cutout.grids import as_alpha, difference, shrunk, square
from everysize.analyse.cutout.rim import LEAST_CONTRAST, Rim

_SOLID = 0.92  # of the solid subject's contrast: a pixel from here on is all subject
_EDGE_WIDTH = 0.5  # pixels of the working copy from the middle of an edge to the solid subject
_SURELY_INSIDE = 3  # pixels of the working copy from the outline
_GRAIN = 0.06  # of the subject's contrast: fainter marks beside it are JPEG's ringing


def soft_edge(rgb: np.ndarray, by_path: np.ndarray, rim: Rim, noise: float) -> np.ndarray:
    """The subject's alpha, in 0..255, as large as `rgb` and as the path's alpha.

    `rim` shows the same part of the photo at the working copy's scale. `noise` is in levels.
    """
    size = rgb.shape[1], rgb.shape[0]
    edge = square(max(round(_EDGE_WIDTH * size[0] / rim.body.shape[1]), 1))
    # Past a firm edge all is solid, however its shading and its grain vary.
    is_firm = cv2.resize(as_alpha(rim.is_firm), size)
    inside = cv2.resize(cv2.blur(as_alpha(shrunk(rim.body, _SURELY_INSIDE)), (3, 3)), size)
    opaque = cv2.min(cv2.max(cv2.erode(by_path, edge), inside), is_firm)
    by_color = cv2.max(_by_color(rgb, rim, noise, edge), opaque)

    trust = cv2.resize(rim.trust, size)
    return cv2.add(
        cv2.multiply(by_color, trust, scale=1 / 255),
        cv2.multiply(by_path, cv2.bitwise_not(trust), scale=1 / 255),
    )


def _by_color(rgb: np.ndarray, rim: Rim, noise: float, edge: np.ndarray) -> np.ndarray:
    """`edge` is a kernel that reaches from the middle of an edge to the solid subject."""
    size = rgb.shape[1], rgb.shape[0]
    apart = difference(rgb, cv2.resize(rim.behind, size))
    # A strand is never solid, so it is measured against the subject that it comes from.
    least = cv2.resize(np.maximum(rim.solid, LEAST_CONTRAST), size)
    solid = cv2.max(cv2.dilate(apart, edge), least)
    floor = cv2.resize(cv2.convertScaleAbs(rim.solid, alpha=_GRAIN, beta=noise), size)
    alpha = cv2.divide(
        cv2.subtract(apart, floor), cv2.max(cv2.subtract(solid, floor), 1), scale=255 / _SOLID
    )
    return cv2.min(alpha, cv2.resize(rim.reach, size))
