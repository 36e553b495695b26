"""What layout needs to know of a logo: where its ink is, and which colours meet the ground."""

import cv2
import numpy as np

from everysize.errors import InputError
from everysize.model.analysis import Artwork
from everysize.model.geometry import Box
from everysize.read.picture import Picture

_SPREAD = np.arange(48) * 0.618034 % 1  # even, yet never in step with a pattern


def describe(picture: Picture, path: str) -> Artwork:
    pixels = picture.preview()
    rows, columns, channels = pixels.shape
    if channels == 3:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA)
    alpha = cv2.extractChannel(pixels, 3)
    ink = Box(*cv2.boundingRect((alpha > 12).view(np.uint8)))
    if not ink.area:
        raise InputError(f"the image {path} is wholly transparent. Export it again.")
    solid = (alpha >= 0.6 * alpha.max()).view(np.uint8)
    inner = cv2.erode(solid, np.ones((7, 7)), borderType=cv2.BORDER_CONSTANT, borderValue=0)

    def sample(where: np.ndarray) -> np.ndarray:
        places = np.flatnonzero(where.view(bool))
        chosen = pixels.reshape(-1, 4)[places[(_SPREAD * len(places)).astype(int)]]
        return (chosen[:, :3] * (255 / chosen[:, 3:])).clip(0, 255).astype(np.uint8)

    ink = ink.scaled(picture.width / columns, picture.height / rows)
    outline, colors = sample(solid - inner), sample(solid)
    rim, inside = (np.abs(c - np.median(outline, axis=0)).max(1) for c in (outline, colors))
    is_plate = solid.sum() > 0.7 * ink.area
    has_own_ground = bool(is_plate and (rim < 40).mean() > 0.85 and (inside > 80).mean() > 0.04)
    return Artwork(path, ink, outline, colors, picture.is_vector, has_own_ground)
