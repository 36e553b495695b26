"""The learned map: a network that finds the subject (docs/model-card.md)."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from everysize.errors import InputError
from everysize.maps import Hints, networks
from everysize.maps.faces import Face, find_faces
from everysize.read.files import read_bytes
from everysize.workers import cores_for_one_task, pool

MODEL_BYTES = 2_000_000_000
_SIDE = 224  # the photo is squeezed to a square of this many pixels
_MOST_THREADS = 4  # more gain next to nothing on so small a picture
_IMAGENET_MEAN, _IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Sight(NamedTuple):
    """The two grids cover the whole photo, and hold chances."""

    chance: np.ndarray  # (rows, columns): that each place is of the subject
    extent: np.ndarray  # coarser: that any of the subject is in each cell, however thin
    faces: list[Face]


def compute(rgb: np.ndarray, hints: Hints) -> np.ndarray:
    rows, columns = rgb.shape[:2]
    return cv2.resize(subject_chances(rgb, hints.model)[0], (columns, rows))


def look(rgb: np.ndarray, model: str | None = None) -> Sight:
    """A user's `model` replaces the subject's network, but not that of the faces."""
    return Sight(*subject_chances(rgb, model), find_faces(rgb))


def subject_chances(rgb: np.ndarray, model: str | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The `chance` and the `extent` of a `Sight`."""
    if model:
        chance = _run_own(rgb, model)
        return chance, chance
    square = networks.squeezed(rgb, _SIDE)
    chance, extent = _subject_network().run(None, {"rgb": cv2.dnn.blobFromImage(square)})
    return networks.sigmoid(chance[0, 0]), networks.sigmoid(extent[0, 0])


def start_loading() -> None:
    """Loading needs no GIL, so a command can go on with its imports meanwhile."""
    pool().submit(_subject_network)
    pool().submit(networks.shipped, "faces")


def _subject_network() -> networks.Network:
    return networks.shipped("subject", min(cores_for_one_task(), _MOST_THREADS))


@lru_cache(1)
def _own(path: str, _version: int) -> networks.Network:
    return networks.load(read_bytes(path, "model", MODEL_BYTES))


def _run_own(rgb: np.ndarray, path: str) -> np.ndarray:
    """A salient-object network of the usual kind: normalised RGB in, one mask out."""
    try:
        session = _own(path, Path(path).stat().st_mtime_ns)
        (feed,) = session.get_inputs()
        channels_last = feed.shape[3] == 3
        sides = feed.shape[1:3] if channels_last else feed.shape[2:]
        rows, columns = (side if isinstance(side, int) else 320 for side in sides)
        small = cv2.resize(rgb, (columns, rows), interpolation=cv2.INTER_AREA)
        batch = ((small / 255 - _IMAGENET_MEAN) / _IMAGENET_SPREAD).astype(np.float32)[None]
        mask = session.run(
            None, {feed.name: batch if channels_last else batch.transpose(0, 3, 1, 2)}
        )
        mask = np.squeeze(mask[0]).astype(np.float32)
        if mask.ndim != 2 or not np.isfinite(mask).all():
            raise ValueError(f"its first output has the shape {mask.shape}")
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise InputError(
            f"cannot run the model {path}: {str(error).splitlines()[0].rstrip('.')}. "
            "It must be an ONNX network with one RGB input and one mask as its first output."
        ) from None
    return mask if mask.min() >= 0 and mask.max() <= 1 else networks.sigmoid(mask)
