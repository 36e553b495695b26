"""`everysize.importance`: one photo's map."""

from collections.abc import Sequence
from os import PathLike, fspath

import cv2
import numpy as np

from everysize import maps
from everysize.errors import InputError
from everysize.model.geometry import Box
from everysize.read.picture import Photo, Picture, flattened


def importance(
    photo: Photo,
    map: str = "learned",
    text_box: Sequence[float] | None = None,
    model: str | PathLike[str] | None = None,
) -> np.ndarray:
    """How much each part of a photo matters: floats in 0..1, in its shape, at most 512 px long.

    `text_box` is the master's text for the `p` maps: x, y, width and height, in the photo's pixels
    or as fractions of it. `model` is your own ONNX salient-object network, for the learned map.
    """
    return picture_map(Picture(photo), map, text_box, model)


def picture_map(
    picture: Picture,
    name: str,
    text_box: Sequence[float] | None = None,
    model: str | PathLike[str] | None = None,
) -> np.ndarray:
    name, pixels = maps.map_name(name, model), picture.preview()
    box = None if text_box is None else _fractions(text_box, picture)
    if name == "learned" and pixels.shape[2] == 4 and not model:
        return pixels[..., 3] / np.float32(255)  # a cut-out's transparency is its mask
    values = maps.compute(
        name, flattened(pixels), maps.Hints(box, fspath(model) if model else None)
    )
    return cv2.resize(values, pixels.shape[1::-1]).clip(0, 1)


def heat_map(values: np.ndarray, rgb: np.ndarray) -> np.ndarray:
    """The map in the thesis's "hot" colours, over a dim grey copy of the photo."""
    levels = cv2.resize((values * 255).round().astype(np.uint8), rgb.shape[1::-1])
    heat = cv2.cvtColor(cv2.applyColorMap(levels, cv2.COLORMAP_HOT), cv2.COLOR_BGR2RGB)
    grey = cv2.cvtColor(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return cv2.addWeighted(heat, 0.65, grey, 0.35, 0)


def _fractions(numbers: Sequence[float], picture: Picture) -> Box:
    if len(numbers) == 4:
        box = Box(*numbers)
        if max(box) > 1:
            box = box.scaled(1 / picture.width, 1 / picture.height)
        if box.overlaps(Box(0, 0, 1, 1)):
            return box.within(Box(0, 0, 1, 1))
    raise InputError(
        f"the text box {tuple(numbers)} is not on the {picture.width}x{picture.height} photo. "
        "Give x, y, width and height, in pixels or as fractions."
    )
