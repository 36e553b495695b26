"""The learned map: a network that finds the subject (docs/model-card.md)."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from everysize.errors import InputError
from everysize.maps import Hints, networks
from everysize.maps.faces import Face, faces_in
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
    return cv2.resize(subject_chance(rgb, hints.model), (columns, rows))


def look(rgb: np.ndarray, model: str | None = None) -> Sight:
    """A user's `model` says what the subject is, but the faces are still found by ours."""
    # The second step is an exact halving, so that fine detail does not alias.
    square = cv2.resize(cv2.resize(rgb, (2 * _SIDE, 2 * _SIDE)), (_SIDE, _SIDE))
    chance, extent, tokens = _subject_network().run(None, {"rgb": cv2.dnn.blobFromImage(square)})
    if model:
        own = _run_own(rgb, model)
        return Sight(own, own, faces_in(tokens))
    return Sight(networks.sigmoid(chance[0, 0]), networks.sigmoid(extent[0, 0]), faces_in(tokens))


def subject_chance(rgb: np.ndarray, model: str | None = None) -> np.ndarray:
    """Only the `chance` of a `Sight`."""
    return _run_own(rgb, model) if model else look(rgb).chance


def start_loading() -> None:
    """Loading needs no GIL, so a command can go on with its imports meanwhile."""
    pool().submit(_subject_network)


def _subject_network() -> networks.Network:
    return networks.shipped("subject", min(cores_for_one_task(), _MOST_THREADS), is_optimised=True)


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
