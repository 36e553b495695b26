"""The thesis's comparison of importance maps (5.2), and how many faces the network finds."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np

from everysize.errors import InputError
from everysize.evaluate import scores
from everysize.evaluate.report import Report, plot, thumbnail
from everysize.evaluate.sets import PhotoSet, Sample, fitted
from everysize.maps.api import picture_map
from everysize.maps.learned import look
from everysize.read.picture import flattened

COLUMNS = {
    "iou": "IoU",
    "recall_at_half": "Recall",
    "mae": "MAE",
    "f_measure": "F",
    "error": "Error",
    "error_x": "Error x",
    "error_y": "Error y",
    "error_in_mask": "Error in mask",
    "nis": "NIS",
}
_SHOWN, _THUMBNAIL = 12, 150


def evaluate_maps(photos: PhotoSet, names: Sequence[str], on_photo: Callable[[], object]) -> Report:
    counts_faces = photos.has_faces and "learned" in names
    if not photos.has_masks and not counts_faces:
        raise InputError(
            f"{photos.path} has no masks to score against. Put them in masks/, named like the "
            "photos. Without masks, only the learned map's faces can be scored, from faces.json."
        )
    data = {"set": photos.path.name, "photos": len(photos)}
    report = Report(f"Maps on {photos.path.name}, {len(photos)} photos", data)
    measured: dict[str, list[dict[str, Any]]] = defaultdict(list)
    faces = np.zeros(4, int)
    for number, sample in enumerate(photos):
        if sample.mask is not None:
            is_shown = number % -(-len(photos) // _SHOWN) == 0
            _measure(sample, sample.mask, names, measured, report.gallery if is_shown else {})
        if counts_faces:
            faces += _count_faces(sample)
        on_photo()
    if photos.has_masks:
        _report_maps(report, measured, len(photos))
    if counts_faces:
        _report_faces(report, *faces.tolist())
    return report


def _measure(
    sample: Sample,
    mask: np.ndarray,
    names: Sequence[str],
    measured: dict[str, list[dict[str, Any]]],
    gallery: dict[str, dict[str, np.ndarray]],
) -> None:
    photo = flattened(sample.picture.preview())
    mask = fitted(mask, photo)
    if not mask.any():
        return
    points = sample.points if len(sample.points) else scores.focal_points(mask)
    shown = {"photo": photo, "mask": mask * np.uint8(255)}
    for name in names:
        start = time.thread_time()
        values = picture_map(sample.picture, name)  # the p maps choose their own text box
        milliseconds = (time.thread_time() - start) * 1000
        measured[name].append(scores.score(values, mask, points) | {"ms": milliseconds})
        shown[name] = cv2.convertScaleAbs(values, alpha=255)
    gallery[sample.name] = {what: thumbnail(pixels, _THUMBNAIL) for what, pixels in shown.items()}


def _report_maps(report: Report, measured: dict[str, list[dict[str, Any]]], photos: int) -> None:
    if not measured:
        raise InputError("every mask in the set is blank. Paint each subject white on black.")
    means = report.data["maps"] = {name: _summary(rows) for name, rows in measured.items()}
    report.table = [["Map", *COLUMNS.values(), "ms"]] + [
        [name, *(f"{row[key]:.3f}" for key in COLUMNS), f"{row['ms']:.1f}"]
        for name, row in means.items()
    ]
    report.notes.append(
        f"IoU and recall take the map's subject to be where it is {scores.SUBJECT_CHANCE} or more, "
        "and F is the best F-measure: higher is better. MAE and the localisation errors: lower is "
        "better. NIS, the thesis's score, is the share of a map's weight on the subject: a map can "
        "raise it by missing most of the subject. ms is the median CPU time."
    )
    report.data["blank_masks"] = blank = photos - len(next(iter(measured.values())))
    if blank:
        report.notes.append(f"Photos left out because their mask is blank: {blank}.")
    thresholds = np.linspace(0, 1, scores.LEVELS)
    report.plots["precision"] = plot(
        {name: (thresholds, row["precision"]) for name, row in means.items()},
        "Threshold",
        "Precision",
    )
    report.plots["precision-recall"] = plot(
        {name: (row["recall"], row["precision"]) for name, row in means.items()},
        "Recall",
        "Precision",
    )


def _summary(rows: list[dict[str, Any]]) -> dict[str, Any]:
    means = {key: np.mean([row[key] for row in rows], 0) for key in rows[0]}
    means["ms"] = np.median([row["ms"] for row in rows])  # the first photo also loads the map
    means["f_measure"] = scores.best_f_measure(means["precision"], means["recall"])
    return means


def _count_faces(sample: Sample) -> tuple[int, int, int, int]:
    """Large labelled faces, those of them found, boxes given, and those that match no label."""
    found = [face.box for face in look(flattened(sample.picture.preview())).faces]
    matched = scores.matched_faces(sample.faces, found)
    labelled, hits = (
        sum(face.height >= scores.SMALLEST_FACE for face in faces)
        for faces in (sample.faces, matched)
    )
    return labelled, hits, len(found), len(found) - len(matched)


def _report_faces(report: Report, labelled: int, found: int, boxes: int, unmatched: int) -> None:
    recall = found / labelled if labelled else None
    share = "" if recall is None else f" ({recall:.1%})"
    report.data["faces"] = {
        "labelled": labelled,
        "found": found,
        "recall": recall,
        "boxes": boxes,
        "unmatched_boxes": unmatched,
    }
    report.notes.append(
        f"Faces: the learned map found {found} of the {labelled} that are at least "
        f"{scores.SMALLEST_FACE:.0%} of their photo's height{share}. "
        f"Of its {boxes} boxes, {unmatched} match no label. A match is one to one, with an "
        f"intersection over union of {scores.FACE_OVERLAP} or more."
    )
