"""Operations on masks and colours. A mask is a boolean array, and lengths are in its pixels."""

import cv2
import numpy as np

UNLIKELY, LIKELY, SURE = 0.15, 0.5, 0.9  # the map's chances that a pixel is subject
MAP_SLACK = 4  # pixels by which the map's edge may be out
_FRAME = 4  # pixels


def square(reach: int) -> np.ndarray:
    """A kernel that reaches so far from its middle."""
    return np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)


def grown(mask: np.ndarray, reach: int) -> np.ndarray:
    return cv2.dilate(mask.view(np.uint8), square(reach)).view(bool)


def shrunk(mask: np.ndarray, reach: int) -> np.ndarray:
    """The picture's own edges do not eat into it."""
    return cv2.erode(mask.view(np.uint8), square(reach)).view(bool)


def opened(mask: np.ndarray, reach: int) -> np.ndarray:
    """Without its thin parts."""
    return grown(shrunk(mask, reach), reach)


def inside_frame(grid: np.ndarray) -> np.ndarray:
    """A mask of all but the pixels along its edges, where a picture may have a line round it."""
    inside = np.zeros(grid.shape, bool)
    inside[_FRAME:-_FRAME, _FRAME:-_FRAME] = True
    return inside


def as_alpha(mask: np.ndarray) -> np.ndarray:
    return mask.view(np.uint8) * np.uint8(255)


def joined_to(mask: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """The parts of the mask that hold a seed."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    has_seed = np.zeros(count, bool)
    has_seed[labels[seeds & mask]] = True
    return has_seed.take(labels)


def without_holes(mask: np.ndarray) -> np.ndarray:
    outlines, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), outlines, -1, (1,), cv2.FILLED) > 0


def largest_channel(colors: np.ndarray) -> np.ndarray:
    red, green, blue = cv2.split(colors)
    return cv2.max(cv2.max(red, green), blue)


def difference(colors: np.ndarray, others: np.ndarray) -> np.ndarray:
    """In levels, of the channel that differs most."""
    return largest_channel(cv2.absdiff(colors, others))


def grey_difference(colors: np.ndarray, others: np.ndarray) -> np.ndarray:
    """In levels of lightness, which JPEG keeps better than colour."""
    return cv2.absdiff(*(cv2.cvtColor(each, cv2.COLOR_RGB2GRAY) for each in (colors, others)))


def filled_in(rgb: np.ndarray, known: np.ndarray) -> np.ndarray:
    """With each pixel that is not known taking its colour from the nearest that are."""
    weighted = cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA)
    weighted = cv2.copyTo(weighted, known.view(np.uint8))
    rows, columns = known.shape
    half = cv2.resize(weighted.astype(np.float32), (-(-columns // 2), -(-rows // 2)))
    spread = _spread(half)
    guess = cv2.divide(spread[..., :3], cv2.merge([spread[..., 3]] * 3), scale=255, dtype=cv2.CV_8U)
    return cv2.copyTo(rgb, known.view(np.uint8), cv2.resize(guess, (columns, rows)))


def _spread(weighted: np.ndarray) -> np.ndarray:
    """Colours times their weights, then the weights. Each coarser blur counts for less."""
    rows, columns = weighted.shape[:2]
    if max(rows, columns) == 1:
        return weighted
    coarser = cv2.resize(_spread(cv2.pyrDown(weighted)), (columns, rows))
    return cv2.scaleAdd(coarser, 0.05, weighted)
