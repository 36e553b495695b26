"""What layout needs to know of one file of a master: its size, and small grids of its look."""

import cv2
import numpy as np

from everysize.model.geometry import Box
from everysize.model.master import SURFACE_GRID, Surface
from everysize.read.picture import Picture

_CELL = 4  # pixels of the working copy, each way, in a cell
_FOLIAGE = 30  # levels: how far its pixels lie from their neighbours' mean
_NO_GRID = np.zeros((0, 0), np.float32)


def measured(picture: Picture) -> Surface:
    """For a file that is only ever shown whole, and so need not be decoded yet."""
    whole = Box(0, 0, picture.width, picture.height)
    grids = _NO_GRID, _NO_GRID, _NO_GRID
    return Surface(picture.width, picture.height, whole, picture.is_vector, *grids)


def surveyed(picture: Picture) -> Surface:
    """For a ground, a photo or a band: what content will lie on."""
    side = SURFACE_GRID * _CELL
    pixels = cv2.resize(picture.preview(), (side, side), interpolation=cv2.INTER_AREA)
    if pixels.shape[2] == 3:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA)
    detail = cv2.absdiff(pixels, cv2.blur(pixels, (9, 9))).max(2)
    grey = pixels[..., :3].mean(2, np.float32) / 255
    colors, busyness, squares = (
        cv2.resize(values, (SURFACE_GRID, SURFACE_GRID), interpolation=cv2.INTER_AREA)
        for values in (pixels / np.float32(255), detail / np.float32(_FOLIAGE), grey * grey)
    )
    return measured(picture)._replace(colors=colors, busyness=busyness, squares=squares)
