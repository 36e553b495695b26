"""The learned map: one small network that finds the subject and the faces (docs/model-card.md)."""

import os
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from everysize.errors import InputError
from everysize.maps import Hints
from everysize.model.geometry import Box
from everysize.read.files import read_bytes
from everysize.workers import both

# onnxruntime reports to its makers over the network unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

onnxruntime.disable_telemetry_events()

WEIGHTS = Path(__file__).with_name("learned.onnx")
SIDE = 256
FACE_THRESHOLD = 0.3
_UNSURE, _SURE = 0.7, 0.9  # the map shows only what is likely; layout reads the chances themselves
MODEL_BYTES = 2_000_000_000
_IMAGENET_MEAN, _IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Face(NamedTuple):
    box: Box  # brow to chin, as fractions of the photo
    score: float


class Sight(NamedTuple):
    chance: np.ndarray  # that each place belongs to the subject
    faces: list[Face]


def compute(rgb: np.ndarray, hints: Hints) -> np.ndarray:
    rows, columns = rgb.shape[:2]
    chance = cv2.resize(look(rgb, hints.model).chance, (columns, rows))
    if hints.model:
        return chance
    return ((chance - _UNSURE) / (_SURE - _UNSURE)).clip(0, 1)


def look(rgb: np.ndarray, model: str | None = None) -> Sight:
    """Run the network. A user's `model` replaces its subject, but not its faces."""
    square = cv2.resize(cv2.resize(rgb, (2 * SIDE, 2 * SIDE)), (SIDE, SIDE))
    # The mean of what it sees in the photo and in its mirror image is better than either.
    run = partial(_shipped().run, None)
    (subject, faces), (mirrored, mirrored_faces) = both(
        partial(run, {"rgb": cv2.dnn.blobFromImage(square)}),
        partial(run, {"rgb": cv2.dnn.blobFromImage(cv2.flip(square, 1))}),
    )
    mirrored_faces[:, 1] *= -1  # the offset across
    subject, faces = (subject + mirrored[..., ::-1]) / 2, (faces + mirrored_faces[..., ::-1]) / 2
    chance = _run_own(rgb, model) if model else _sigmoid(cv2.resize(subject[0, 0], (192, 192)))
    return Sight(chance, _faces(faces[0]))


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-40, 40)))


def _faces(cells: np.ndarray) -> list[Face]:
    scores, side = _sigmoid(cells[0]), cells.shape[1]
    peaks = (scores >= FACE_THRESHOLD) & (scores == cv2.dilate(scores, None))
    found: list[Face] = []
    for row, column in sorted(np.argwhere(peaks).tolist(), key=lambda at: -scores[*at]):
        dx, dy = cells[1:3, row, column].tolist()
        width, height = np.exp(cells[3:, row, column]).tolist()
        box = Box(column + 0.5 + dx - width / 2, row + 0.5 + dy - height / 2, width, height)
        box = box.scaled(1 / side, 1 / side)
        if all(box.within(face.box).area < 0.5 * min(box.area, face.box.area) for face in found):
            found.append(Face(box, float(scores[row, column])))
    return found


def _session(weights: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


@lru_cache(1)
def _shipped() -> onnxruntime.InferenceSession:
    return _session(WEIGHTS.read_bytes())


@lru_cache(1)
def _own(path: str, _version: int) -> onnxruntime.InferenceSession:
    return _session(read_bytes(path, "model", MODEL_BYTES))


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
    return mask if mask.min() >= 0 and mask.max() <= 1 else _sigmoid(mask)
