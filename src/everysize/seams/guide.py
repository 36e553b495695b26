"""What steers seams besides the energy: the subject, its faces, and the user's masks."""

import cv2
import numpy as np

from everysize.errors import InputError
from everysize.model.analysis import head_of
from everysize.read.mask import read_mask
from everysize.read.picture import Photo, Picture, flattened

# What it costs to cross each, in multiples of the photo's mean energy.
AIR_CARE, SUBJECT_CARE, FACE_CARE = 3.0, 6.0, 48.0
_MARGIN = 0.012  # of the photo: the map's outline is not exact
_AIR = 0.07  # of the photo: with none, seams leave the subject touching the edge


def care_map(picture: Picture) -> np.ndarray:
    """The subject and its heads, weighted, at the photo's full size."""
    from everysize.maps import learned  # pure carving never loads the network

    preview = picture.preview()
    rows, columns = preview.shape[:2]
    sight = learned.look(flattened(preview))
    if preview.shape[2] == 4:
        subject = preview[..., 3] / np.float32(255)
    else:
        subject = cv2.resize(sight.chance, (columns, rows))
    margin, air = (2 * round(share * max(rows, columns)) + 1 for share in (_MARGIN, _AIR))
    subject = cv2.dilate(subject, np.ones((margin, margin), np.uint8))
    around = np.minimum(cv2.blur(subject, (air, air)) * 4, 1)
    care = np.maximum(subject * SUBJECT_CARE, around * AIR_CARE)
    for face in sight.faces:
        care[head_of(face.box).scaled(columns, rows).slices] = FACE_CARE
    return cv2.resize(care, (picture.width, picture.height))


def marks_map(picture: Picture, protect: Photo | None, remove: Photo | None) -> np.ndarray | None:
    """1 where the user protects and -1 where they remove. Removing wins where the masks meet."""
    if protect is None and remove is None:
        return None
    marks = np.zeros((picture.height, picture.width), np.int8)
    for mask, kind, mark in ((protect, "protect mask", 1), (remove, "remove mask", -1)):
        if mask is None:
            continue
        marked = read_mask(Picture(mask, kind))
        if marked.shape != marks.shape:
            raise InputError(
                f"the {kind} is {marked.shape[1]}x{marked.shape[0]} pixels, but the photo is "
                f"{picture.width}x{picture.height}. Save the mask at the photo's size."
            )
        if marked.all() or not marked.any():
            raise InputError(
                f"the {kind} marks {'everything' if marked.any() else 'nothing'}. "
                "Paint the object white on black, or on a transparent layer."
            )
        marks[marked] = mark
    return marks
