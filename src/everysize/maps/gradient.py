"""The gradient's magnitude: the simplest map, and the thesis's weakest."""

import cv2
import numpy as np

from everysize.maps import Hints


def compute(rgb: np.ndarray, hints: Hints) -> np.ndarray:
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    across, down = (cv2.Sobel(grey, cv2.CV_32F, dx, 1 - dx) for dx in (1, 0))
    magnitude = np.hypot(across, down)
    return magnitude / max(magnitude.max(), 1)
