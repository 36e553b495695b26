"""On a vivid backdrop, such as a green screen, whatever has its hue is it, in light or in shade.

That finds it where no outline could: between strands, in a tight corner, or in the narrow shadow
that a flash throws.
"""

import cv2
import numpy as np

from everysize.analyse.cutout.grids import as_alpha, opened, shrunk

VIVID = 165  # a chroma: on a duller backdrop, skin, hair or cloth may have its hue
_SAME_HUE, _OTHER_HUE = 12, 40  # levels, at the backdrop's own brightness
_STRAP = 8  # pixels of the working copy, from its middle to its side
_SAME_LIGHT, _BRIGHTER = 1.08, 1.2  # of its light


def keyed(
    alpha: np.ndarray, rgb: np.ndarray, backdrop: np.ndarray, is_seen: np.ndarray
) -> np.ndarray:
    """`alpha`, with such pixels only as opaque as the shade on them, outside the map's subject.

    `backdrop` and the map's mask `is_seen` show the same as `rgb`, at the working copy's scale.
    """
    size = alpha.shape[::-1]
    is_held = shrunk(opened(is_seen, _STRAP), 2)  # the map does not see between two straps
    freedom = cv2.resize(cv2.blur(as_alpha(~is_held), (3, 3)), size)
    where = np.nonzero(cv2.min(freedom, alpha))
    colors = cv2.blur(rgb, (3, 3))[where].astype(np.float32)
    behind = cv2.resize(backdrop, size)[where].astype(np.float32)

    light = (colors.max(1) + 1) / (behind.max(1) + 1)
    tint = np.abs(colors / light[:, None] - behind).max(1)
    likeness = np.interp(tint, (_SAME_HUE, _OTHER_HUE), (1, 0))
    likeness *= np.interp(light, (_SAME_LIGHT, _BRIGHTER), (1, 0)) * freedom[where] / 255
    shade = 255 * np.maximum(1 - light, 0)
    result = alpha.copy()
    result[where] = alpha[where] - likeness * np.maximum(alpha[where] - shade, 0)
    return result
