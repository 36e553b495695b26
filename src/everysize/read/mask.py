"""A mask, as people paint it."""

import numpy as np

from everysize.read.picture import Picture


def read_mask(picture: Picture) -> np.ndarray:
    """Where the picture is marked: painted on a transparent layer, or else light on dark."""
    pixels = picture.full_size()
    if pixels.shape[2] == 4:
        strength = pixels[..., 3]
    else:
        strength = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    return strength > strength.max() // 2  # so a mask of 0 and 1 reads like one of 0 and 255
