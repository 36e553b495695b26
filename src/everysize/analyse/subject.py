"""From a map, faces and the user's own word to the subject that layout must protect."""

from dataclasses import replace

import cv2
import numpy as np

from everysize import maps
from everysize.analyse.guesses import guesses
from everysize.errors import InputError
from everysize.model.analysis import GRID, WHOLE_PHOTO, Subject, head_of
from everysize.model.design import Photo
from everysize.model.geometry import Box
from everysize.read.mask import read_mask
from everysize.read.picture import Picture, flattened

_NOTHING = 0.1  # the confidence below which there is no subject, and the least peak
_LIKELY, _POSSIBLE = 0.5, 0.2  # of the highest chance: a part's outline, and as far as it may go
_FAINT = 0.02  # a chance
_THIN_PARTS = 0.3  # what a cell counts for that only a leg or a cord passes through
_SOLID = 150  # the alpha, of 255, from which a pixel is more than a shadow
_LEAST_PART, _LEAST_STATED_PART = 0.08, 0.002  # of the largest
_SPOT_RADIUS = 0.1  # of the photo
_FAINT_FACE, _CLEAR_FACE, _PORTRAIT_FACE = 0.3, 0.5, 0.9  # scores
_PORTRAIT = 0.2  # the least share of the subject that its heads' boxes take
_MAIN_FACE = 0.45  # of the tallest face's height
_MOST_HEADS = 8


def find_subject(
    rgb: np.ndarray, alpha: np.ndarray | None, photo: Photo, map: str, model: str | None
) -> Subject:
    """`alpha` is a cut-out's, in 0..255 and in the shape of `rgb`."""
    chance, extent, faces = _seen(rgb, alpha, photo, map, model)
    for region in photo.avoid:
        chance[_cells(region)] = extent[_cells(region)] = 0
    faces = [face for face in faces if not any(_holds(r, face[0].centre) for r in photo.avoid)]

    stated = bool(photo.mask) or alpha is not None
    subject = _parts(chance, extent, photo.focus, keep_all=stated)
    mask, parts = subject.mask, list(subject.parts)
    heads = _main_heads(faces, mask, on_mask_only=stated or photo.focus is not None)
    if photo.focus and (chosen := [head for head in heads if _holds(head, photo.focus)]):
        heads = chosen
    for region in (*heads, *photo.keep):
        cells = _cells(region)
        if region in photo.keep or mask[cells].mean() < 0.4:
            mask[cells] = 1
            parts.append(region)
    if stated or photo.keep or photo.focus:
        subject = replace(subject, confidence=1.0)
    elif subject.parts:
        subject = replace(subject, guesses=guesses(extent), fringe=extent > _FAINT)
    subject = replace(
        subject, parts=tuple(parts), heads=tuple(heads), keep=photo.keep, avoid=photo.avoid
    )
    return replace(
        subject, is_portrait=_is_portrait(subject, max((s for _, s in faces), default=0))
    )


def subject_of_layer(picture: Picture, photo: Photo, map: str, model: str | None) -> Subject:
    """A master's photo may be partly clear, where it fades out, and yet be no cut-out."""
    return find_subject(flattened(picture.preview()), None, photo, map, model)


def _seen(
    rgb: np.ndarray, alpha: np.ndarray | None, photo: Photo, map: str, model: str | None
) -> tuple[np.ndarray, np.ndarray, list[tuple[Box, float]]]:
    """As a `learned.Sight`, on the grid. What the user has marked takes the map's place."""
    marked = _mask_file(photo.mask, rgb) if photo.mask else alpha
    faces: list[tuple[Box, float]] = []
    if map == "learned":
        from everysize.maps import learned

        if marked is None:
            chance, extent, found = learned.look(rgb, model)
            return cv2.resize(chance, (GRID, GRID)), cv2.resize(extent, (GRID, GRID)), [*found]
        faces += learned.look(rgb).faces
    if marked is None:
        chance = _as_chance(maps.compute(map, rgb, maps.Hints()))
        return chance, chance.copy(), faces
    solid = (marked > _SOLID).view(np.uint8) * np.uint8(255)
    chance, share = (on_grid(values) / np.float32(255) for values in (marked, solid))
    return chance, (share > 0).astype(np.float32), faces


def on_grid(values: np.ndarray) -> np.ndarray:
    """Each cell's mean."""
    return cv2.resize(values, (GRID, GRID), interpolation=cv2.INTER_AREA)


def _is_portrait(subject: Subject, best_score: float) -> bool:
    """A rider without her horse is not the picture: heads must be much of what is there."""
    heads = sum(head.area for head in subject.heads)
    is_half_length = subject.mask[-2].mean() > 0.15  # the photographer has cut the body already
    least = _PORTRAIT * (0.5 if is_half_length else 1)
    # A lower score is an animal's face, or that of someone who is turned away and busy.
    is_clear = best_score > _PORTRAIT_FACE
    return is_clear and heads > least * float(subject.mask.mean())


def _cells(region: Box) -> tuple[slice, slice]:
    return region.scaled(GRID, GRID).grown(0.49).slices


def _holds(box: Box, point: tuple[float, float]) -> bool:
    return box.x <= point[0] <= box.right and box.y <= point[1] <= box.bottom


def _as_chance(importance: np.ndarray) -> np.ndarray:
    """A classic map marks edges and spots on no fixed scale: join them up and stretch them."""
    spread = cv2.GaussianBlur(on_grid(importance), (0, 0), 2.5)
    low, high = np.percentile(spread, (50, 95)).tolist()
    return ((spread - low) / max(high - low, 0.02)).clip(0, 1)


def _mask_file(path: str, rgb: np.ndarray) -> np.ndarray:
    picture = Picture(path, "mask")
    if abs(picture.width / picture.height * rgb.shape[0] / rgb.shape[1] - 1) > 0.03:
        raise InputError(
            f"the mask {path} is {picture.width}x{picture.height}, which is not the photo's shape. "
            "Save it from the same canvas."
        )
    return read_mask(picture).view(np.uint8) * np.uint8(255)


def _parts(
    chance: np.ndarray, extent: np.ndarray, focus: tuple[float, float] | None, keep_all: bool
) -> Subject:
    """The mask without stray specks, its separate parts, and how far it may reach."""
    extent = np.maximum(extent, chance)
    peak, confidence = float(extent.max()), _confidence(extent)
    if confidence < _NOTHING and not focus:  # the likeliest place is still of interest
        return Subject(np.sqrt(extent / max(peak, 1e-12)), (), (), 0.0)
    likelihood = extent / max(peak, _NOTHING)  # a faint best guess still counts
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        (likelihood > _LIKELY).view(np.uint8)
    )
    weight = np.bincount(labels.ravel(), (likelihood**2).ravel(), count)
    weight[0] = 0
    kept = weight > (_LEAST_STATED_PART if keep_all else _LEAST_PART) * weight.max()
    regions, surroundings = cv2.connectedComponents((likelihood > _POSSIBLE).view(np.uint8))
    if focus:
        column, row = (min(int(share * GRID), GRID - 1) for share in focus)
        if not labels[row, column]:
            return _spot(focus)
        kept, surroundings, regions = np.arange(count) == labels[row, column], labels, count
    is_near = np.bincount(surroundings[kept[labels]], minlength=regions)[surroundings] > 0
    order = sorted(np.flatnonzero(kept).tolist(), key=lambda label: -weight[label])
    parts = [Box(*cells).scaled(1 / GRID, 1 / GRID) for cells in stats[order, :4].tolist()]
    body = np.maximum(chance / max(peak, _NOTHING), _THIN_PARTS * likelihood)
    mask = np.where(is_near, body, np.float32(0))
    return Subject(mask, tuple(parts), (), confidence)


def _confidence(extent: np.ndarray) -> float:
    """The IoU that the network expects between its outline and the true one."""
    is_inside = extent > 0.5
    return float(extent[is_inside].sum() / max(is_inside.sum() + extent[~is_inside].sum(), 1))


def _spot(focus: tuple[float, float]) -> Subject:
    """For a point at which the map sees nothing."""
    spot = Box(*focus, 0, 0).grown(_SPOT_RADIUS).within(WHOLE_PHOTO)
    mask = np.zeros((GRID, GRID), np.float32)
    mask[_cells(spot)] = 1
    return Subject(mask, (spot,), (), 1.0)


def _main_heads(faces: list[tuple[Box, float]], mask: np.ndarray, on_mask_only: bool) -> list[Box]:
    """A faint face counts only on the subject, and a small one only if no other is larger."""
    believed = []
    for box, score in faces:
        on_subject = (
            box.overlaps(WHOLE_PHOTO) and mask[_cells(box.within(WHOLE_PHOTO))].mean() > 0.3
        )
        if (on_subject and score > _FAINT_FACE) or (
            score > _CLEAR_FACE and box.height > 0.06 and not on_mask_only
        ):
            believed.append((box.height, box.height * score**2, box))
    believed.sort(reverse=True)
    # A clear face behind a large one that is turned away is a main one too.
    clearest = max((clarity for _, clarity, _ in believed), default=0)
    main = [
        box
        for height, clarity, box in believed
        if height >= _MAIN_FACE * believed[0][0] or clarity >= 0.8 * clearest
    ]
    return [head_of(box) for box in main[:_MOST_HEADS]]
