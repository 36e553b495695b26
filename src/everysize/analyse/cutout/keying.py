"""On a vivid backdrop, such as a green screen, whatever has its hue is it, in light or in shade.

That finds it where no outline could: between strands, in a tight corner, or in the narrow shadow
that a flash throws.
"""

import cv2
import numpy as np

from everysize.analyse.cutout.grids import as_alpha, shrunk
from everysize.analyse.cutout.rim import Rim

VIVID = 165  # a chroma: on a duller backdrop, skin, hair or cloth may have its hue
_DEPTH = 5  # pixels of the working copy inside the outline, at which keying is half as strong
_SAME_HUE, _OTHER_HUE = 12, 40  # levels, at the backdrop's own brightness
_SAME_LIGHT, _BRIGHTER = 1.08, 1.2  # of its light


def keyed(alpha: np.ndarray, rgb: np.ndarray, rim: Rim) -> np.ndarray:
    """`alpha`, with such pixels near the outline only as opaque as the shade that is on them."""
    size = alpha.shape[::-1]
    nearness = cv2.resize(cv2.blur(as_alpha(~shrunk(rim.body, _DEPTH)), (5, 5)), size)
    where = np.nonzero(cv2.min(nearness, alpha))
    colors = cv2.blur(rgb, (3, 3))[where].astype(np.float32)
    behind = cv2.resize(rim.behind, size)[where].astype(np.float32)

    light = (colors.max(1) + 1) / (behind.max(1) + 1)
    tint = np.abs(colors / light[:, None] - behind).max(1)
    likeness = np.interp(tint, (_SAME_HUE, _OTHER_HUE), (1, 0))
    likeness *= np.interp(light, (_SAME_LIGHT, _BRIGHTER), (1, 0)) * nearness[where] / 255
    shade = 255 * np.maximum(1 - light, 0)
    result = alpha.copy()
    result[where] = alpha[where] - likeness * np.maximum(alpha[where] - shade, 0)
    return result
