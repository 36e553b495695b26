"""A subject that is small in its photo is looked at more closely than the preview allows."""

import cv2
import numpy as np

from everysize.analyse.cutout.grids import LIKELY
from everysize.model.geometry import Box
from everysize.read.picture import Picture, flattened

_SUBJECT_SIDE, _LONGEST_SIDE = 380, 1024  # pixels of the working copy
_LEAST_GAIN = 1.2  # a smaller enlargement is not worth making
_MARGIN = 0.12  # round the subject, as a share of its longer side
_LARGEST_CROP = 0.6  # of the photo's area: a larger one shows the network nothing new
_AGREEMENT = 0.8  # the overlap of two maps of one subject, as a share of their union


def working_copy(picture: Picture, preview: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """The whole photo in RGB: its `preview`, or larger. `chance` is the map, of any size."""
    rows, columns = preview.shape[:2]
    subject = _subject_box(chance).scaled(columns, rows)
    zoom = min(
        _SUBJECT_SIDE / max(subject.width, subject.height, 1),
        _LONGEST_SIDE / max(rows, columns),
        picture.width / columns,
    )
    if zoom < _LEAST_GAIN or not subject.area:
        return preview
    whole = Box(0, 0, picture.width, picture.height)
    return flattened(picture.window(whole, (round(columns * zoom), round(rows * zoom))))


def subject_map(picture: Picture, preview: np.ndarray, model: str | None) -> np.ndarray:
    """Each place's chance of being subject. The network's second look, at a crop, is sharper."""
    from everysize.maps.learned import subject_chance

    chance = subject_chance(preview, model)
    rgb = working_copy(picture, preview, chance)
    rows, columns = rgb.shape[:2]
    subject = _subject_box(chance).scaled(columns, rows)
    crop = subject.grown(_MARGIN * max(subject.width, subject.height))
    crop = crop.snapped().within(Box(0, 0, columns, rows))
    if not 0 < crop.area <= _LARGEST_CROP * rows * columns:
        return chance

    chance = cv2.resize(chance, (columns, rows))
    first = chance[crop.slices]
    second = cv2.resize(subject_chance(rgb[crop.slices], model), first.shape[::-1])
    in_both, in_either = np.minimum(first, second) > LIKELY, np.maximum(first, second) > LIKELY
    if in_both.sum() >= _AGREEMENT * in_either.sum():  # it has not picked out some detail instead
        chance[crop.slices] = second
    return chance


def _subject_box(chance: np.ndarray) -> Box:
    """In fractions of the photo."""
    box = Box(*cv2.boundingRect((chance > LIKELY).view(np.uint8)))
    return box.scaled(1 / chance.shape[1], 1 / chance.shape[0])
