"""Where a master's text would go, for ads that do not say."""

import cv2
import numpy as np

from everysize.model.geometry import Box

# The places that posters use, best first: centred at the top or bottom, then to a side.
SPOTS = (
    Box(0.2, 0.06, 0.6, 0.24),
    Box(0.2, 0.7, 0.6, 0.24),
    *(Box(x, y, 0.38, 0.34) for y in (0.33, 0.08, 0.58) for x in (0.06, 0.56)),
)


def choose_text_box(importance: np.ndarray) -> Box:
    """The spot that covers least of what matters, as fractions of the photo."""
    grid = cv2.resize(importance.astype(np.float32), (100, 100))
    covered = [grid[spot.scaled(100, 100).slices].mean() for spot in SPOTS]
    return SPOTS[int(np.argmin(covered + 0.005 * np.arange(len(SPOTS))))]
