"""Training photos, and the variations of them that the network learns from."""

import json
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

SIDE = 256  # photos are squeezed to a square of this many pixels
FACE_STRIDE = 8
TRUSTED = 0.85  # a model-labelled face scoring less is neither a face nor background
CROWN = 0.14  # FDDB's boxes reach the crown; this much comes off to match the others
NO_FACES = np.zeros((0, 5), np.float32)


@dataclass(frozen=True)
class Sample:
    rgb: np.ndarray
    mask: np.ndarray | None
    faces: np.ndarray  # rows of x, y, width, height, score


def load(path: Path) -> tuple[list[Sample], list[Sample]]:
    """A zip's training part, and the one photo in 25 held out for choosing among models."""
    archive = zipfile.ZipFile(path)
    files, faces = set(archive.namelist()), json.loads(archive.read("faces.json"))

    def decode(name: str, mode: int) -> np.ndarray:
        return cv2.imdecode(np.frombuffer(archive.read(name), np.uint8), mode)

    training: list[Sample] = []
    held_out: list[Sample] = []
    for file in sorted(name for name in files if name.startswith("images/")):
        name = Path(file).stem
        boxes = [
            box
            if len(box) == 5
            else [box[0], box[1] + CROWN * box[3], box[2], (1 - CROWN) * box[3], 1]
            for box in faces.get(name, [])
        ]
        mask = f"masks/{name}.png"
        sample = Sample(
            decode(file, cv2.IMREAD_COLOR_RGB),
            decode(mask, cv2.IMREAD_GRAYSCALE) if mask in files else None,
            np.array(boxes, np.float32).reshape(-1, 5),
        )
        (training if zlib.crc32(name.encode()) % 25 else held_out).append(sample)
    return training, held_out


def window(sample: Sample, box: tuple[float, ...], side: int = SIDE, turn: float = 0) -> Sample:
    """`box` of the sample, squeezed to a square. Past the photo's edge lies its mean colour."""
    x, y, width, height = box
    scale = np.array(
        [[side / width, 0, -x * side / width], [0, side / height, -y * side / height], [0, 0, 1]]
    )
    matrix = cv2.getRotationMatrix2D((side / 2, side / 2), turn, 1) @ scale
    rgb = cv2.GaussianBlur(sample.rgb, (3, 3), 0.8) if width > 1.7 * side else sample.rgb
    rgb = cv2.warpAffine(rgb, matrix, (side, side), borderValue=cv2.mean(rgb[:8]))
    mask = None if sample.mask is None else cv2.warpAffine(sample.mask, matrix, (side, side))
    centres = (sample.faces[:, :2] + sample.faces[:, 2:4] / 2) @ matrix[:, :2].T + matrix[:, 2]
    sizes = sample.faces[:, 2:4] * (side / width, side / height)
    return Sample(rgb, mask, np.hstack([centres - sizes / 2, sizes, sample.faces[:, 4:]]))


def reframed(sample: Sample, rng: np.random.Generator, side: int = SIDE) -> Sample:
    full = np.array(sample.rgb.shape[1::-1])
    zoom = rng.uniform(1.0, 1.7) if rng.random() < 0.12 else rng.uniform(0.75, 1.03)
    size = full * zoom * np.exp(rng.uniform(-0.12, 0.12, 2))
    turn = rng.uniform(-15, 15) if rng.random() < 0.2 else 0
    return window(sample, (*(full - size) * rng.random(2), *size), side, turn)


def scenery(sample: Sample, rng: np.random.Generator) -> Sample | None:
    """The photo without its subject, painted over from beside it or cropped away.

    It teaches that a photo may have none. Crops alone would not: enlarged, their softness tells.
    """
    if len(sample.faces):
        return None
    left, _, width, _ = cv2.boundingRect(sample.mask)
    rows, columns = sample.mask.shape
    if max(left, columns - left - width) > width + 16:
        shift = (width + 10) * (1 if left > columns - left - width else -1)
        hole = cv2.blur(cv2.dilate(sample.mask, np.ones((15, 15))), (11, 11)) / np.float32(255)
        rgb = cv2.blendLinear(np.roll(sample.rgb, shift, 1), sample.rgb, hole, 1 - hole)
        return reframed(Sample(rgb, np.zeros_like(sample.mask), NO_FACES), rng)
    for _ in range(6):
        width, height = (rng.uniform(0.35, 0.9, 2) * (columns, rows)).astype(int)
        x, y = rng.integers((columns - width, rows - height))
        if not sample.mask[y : y + height, x : x + width].any():
            return window(sample, (x, y, width, height))
    return None


def widened(sample: Sample, rng: np.random.Generator) -> Sample:
    """With its subject-free margins mirrored outwards again and again: a smaller subject."""
    x, y, width, height = cv2.boundingRect(sample.mask)
    zoom, picks, shift = rng.uniform(0.3, 1.1), [], []
    for start, length, full in (
        (x, width, sample.mask.shape[1]),
        (y, height, sample.mask.shape[0]),
    ):
        before, after = np.arange(start), np.arange(start + length, full)
        added = [
            int(zoom * full * rng.uniform(0.2, 0.8)) * (len(margin) > 14)
            for margin in (before, after)
        ]
        before = np.pad(before, (added[0], 0), "symmetric")
        after = np.pad(after, (0, added[1]), "symmetric")
        picks.append(np.concatenate([before, np.arange(start, start + length), after]))
        shift.append(added[0])
    rgb, mask = (image.take(picks[0], 1).take(picks[1], 0) for image in (sample.rgb, sample.mask))
    return Sample(rgb, mask, np.add(sample.faces, (*shift, 0, 0, 0)))


def backdrop(sample: Sample, rng: np.random.Generator) -> np.ndarray:
    """A studio wall: white, any colour, or close to the subject's own."""
    own = np.array(cv2.mean(sample.rgb, sample.mask)[:3])
    colour = [np.full(3, rng.uniform(225, 255)), rng.uniform(0, 255, 3), own + rng.normal(0, 25)]
    corners = colour[rng.integers(3)] + rng.normal(0, rng.uniform(0, 18), (2, 2, 1))
    return cv2.resize(corners.clip(0, 255).astype(np.uint8), (SIDE, SIDE))


def pasted(sample: Sample, ground: np.ndarray) -> Sample:
    alpha = sample.mask.astype(np.float32) / 255
    centres = (sample.faces[:, :2] + sample.faces[:, 2:4] / 2).astype(int).clip(0, SIDE - 1)
    kept = sample.faces[alpha[centres[:, 1], centres[:, 0]] > 0.5]
    return Sample(cv2.blendLinear(sample.rgb, ground, alpha, 1 - alpha), sample.mask, kept)


def joined(ground: Sample, other: Sample, rng: np.random.Generator) -> Sample:
    """With the subject of `other` shrunk and pasted in, beside any subject of its own."""
    x, y, width, height = cv2.boundingRect(other.mask)
    rows, columns = other.mask.shape
    is_cut = min(x, y, columns - x - width) < 2  # it would float with a straight side
    if is_cut or min(width, height) < 8:
        return ground
    zoom = rng.uniform(0.12, 0.45) * SIDE / max(width, height)
    size = max(round(zoom * width), 2), max(round(zoom * height), 2)
    rgb, mask = (
        cv2.resize(image[y : y + height, x : x + width], size, interpolation=cv2.INTER_AREA)
        for image in (other.rgb, other.mask)
    )
    left, top = rng.integers((SIDE - size[0], SIDE - size[1]))
    if y + height > rows - 2:  # it stood on the photo's foot
        top = SIDE - size[1]
    place = slice(top, top + size[1]), slice(left, left + size[0])
    both = Sample(ground.rgb.copy(), ground.mask.copy(), NO_FACES)
    alpha = mask / np.float32(255)
    both.rgb[place] = cv2.blendLinear(rgb, both.rgb[place], alpha, 1 - alpha)
    both.mask[place] = np.maximum(both.mask[place], mask)
    return both


def mosaic(samples: list[Sample], rng: np.random.Generator) -> Sample:
    """Several portraits side by side, for small faces."""
    count = int(rng.choice([2, 2, 4]))
    side = SIDE // count
    rgb, faces = np.empty((SIDE, SIDE, 3), np.uint8), []
    for y, x in np.ndindex(count, count):
        tile = reframed(samples[rng.integers(len(samples))], rng, side)
        rgb[y * side : (y + 1) * side, x * side : (x + 1) * side] = tile.rgb
        centres = tile.faces[:, :2] + tile.faces[:, 2:4] / 2
        inside = ((centres > 0) & (centres < side)).all(1)
        faces.append(tile.faces[inside] + (x * side, y * side, 0, 0, 0))
    return Sample(rgb, None, np.vstack(faces))


def relit(rgb: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Other exposures, among them low-key and washed-out ones."""
    gamma, gain, lift = np.exp(rng.normal(0, 0.2)), rng.uniform(0.85, 1.15), 0.0
    if (look := rng.random()) < 0.12:
        gamma, gain = rng.uniform(1.3, 2.4), rng.uniform(0.4, 1)
    elif look < 0.18:
        lift = rng.uniform(0.2, 0.55)
    curve = lift + (1 - lift) * np.linspace(0, 1, 256)[:, None] ** gamma * gain * rng.normal(
        1, 0.05, 3
    )
    rgb = cv2.LUT(rgb, (255 * curve.clip(0, 1)).astype(np.uint8)[None])
    saturation = 0 if rng.random() < 0.07 else rng.uniform(0.6, 1.3)
    rgb = cv2.transform(
        rgb, saturation * np.eye(3) + (1 - saturation) * np.array([0.3, 0.59, 0.11])
    )
    if rng.random() < 0.3:  # large photos, shrunk, are crisper than these
        rgb = cv2.addWeighted(rgb, 1.7, cv2.GaussianBlur(rgb, (3, 3), 0), -0.7, 0)
    return rgb


def varied(subjects: list[Sample], portraits: list[Sample], rng: np.random.Generator) -> Sample:
    def any_of(samples: list[Sample]) -> Sample:
        return samples[rng.integers(len(samples))]

    def any_scenery() -> Sample:
        while (found := scenery(any_of(subjects), rng)) is None:
            pass
        return found

    kind = rng.random()
    if kind < 0.06:
        sample = reframed(any_of(portraits), rng)
    elif kind < 0.13:
        sample = mosaic(portraits, rng)
    elif kind < 0.18:
        sample = any_scenery()
    elif kind > 0.78:
        sample = reframed(widened(any_of(subjects), rng), rng)
    else:
        sample = reframed(any_of(subjects), rng)
        if kind < 0.24:
            sample = pasted(sample, backdrop(sample, rng))
    sample = maybe_mirrored(sample, rng)
    return replace(sample, rgb=relit(sample.rgb, rng))


def maybe_mirrored(sample: Sample, rng: np.random.Generator) -> Sample:
    if rng.random() < 0.5:
        return sample
    faces = sample.faces.copy()
    faces[:, 0] = SIDE - faces[:, 0] - faces[:, 2]
    mask = None if sample.mask is None else cv2.flip(sample.mask, 1)
    return Sample(cv2.flip(sample.rgb, 1), mask, faces)


def face_targets(faces: np.ndarray) -> np.ndarray:
    """Per cell: nearness to a face's centre, its offset and log size, and whether it counts."""
    cells = SIDE // FACE_STRIDE
    rows, columns = np.mgrid[:cells, :cells] + 0.5
    target = np.zeros((6, cells, cells), np.float32)
    target[5] = 1
    for *box, score in faces:
        x, y, width, height = np.array(box) / FACE_STRIDE
        dx, dy = x + width / 2 - columns, y + height / 2 - rows
        centred = 0 < x + width / 2 < cells and 0 < y + height / 2 < cells
        if score < TRUSTED or height < 1 or not centred:
            target[5][(abs(dx) < width / 2 + 0.5) & (abs(dy) < height / 2 + 0.5)] = 0
            continue
        near = np.exp(-((dx / max(width / 6, 0.5)) ** 2 + (dy / max(height / 6, 0.5)) ** 2) / 2)
        near /= near.max()
        own = near > target[0]
        sizes = [np.full_like(dx, np.log(length)) for length in (width, height)]
        target[:5, own] = np.stack([near, dx, dy, *sizes])[:, own]
    return target
