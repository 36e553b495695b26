"""Santos et al.'s experiment (V): 800 px to 600, and the mean brightness after each seam."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np

from everysize.evaluate.report import Report, plot, thumbnail
from everysize.evaluate.sets import PhotoSet, fitted
from everysize.model.geometry import Box
from everysize.read.picture import flattened
from everysize.seams import limits
from everysize.seams.carver import Carver

WIDTH, SEAMS = 800, 200
_SHOWN, _THUMBNAIL = 8, 320


def evaluate_carving(
    photos: PhotoSet,
    energies: Sequence[str],
    on_photo: Callable[[], object],
    pure: bool = True,
    fast: bool = False,
) -> Report:
    manner = ("" if pure else ", subject protected") + (", fast" if fast else "")
    report = Report(
        f"Carving {photos.path.name} from {WIDTH} to {WIDTH - SEAMS} px, "
        f"{len(photos)} photos{manner}",
        {"set": photos.path.name, "photos": len(photos), "pure": pure, "fast": fast},
    )
    brightness, kept = defaultdict(list), defaultdict(list)
    for number, sample in enumerate(photos):
        whole = Box(0, 0, sample.picture.width, sample.picture.height)
        size = WIDTH, max(round(WIDTH * whole.height / whole.width), 1)
        limits.check_size(size, f"at this width, the photo {sample.name}")
        photo = flattened(sample.picture.window(whole, size))
        mask = None if sample.mask is None else fitted(sample.mask, photo)
        shown = {"photo": photo}
        for energy in energies:
            ((order, sheet),) = Carver(photo, energy, pure=pure, fast=fast).passes(
                (WIDTH - SEAMS, size[1])
            )
            brightness[energy].append(brightness_after_each_seam(photo, order.ranks(SEAMS)))
            if mask is not None and mask.any():
                kept[energy].append(mask.take(sheet.origin).sum() / mask.sum())
            shown[energy] = sheet.pixels
        if number % -(-len(photos) // _SHOWN) == 0:
            report.gallery[sample.name] = {
                what: thumbnail(pixels, _THUMBNAIL * pixels.shape[1] // WIDTH)
                for what, pixels in shown.items()
            }
        on_photo()
    _fill(report, {energy: np.array(curves) for energy, curves in brightness.items()}, kept)
    return report


def brightness_after_each_seam(photo: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """The mean grey level with 0, 1, 2, ... seams gone, given which seam takes each pixel."""
    grey = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY).ravel()
    light, pixels = (np.bincount(ranks.ravel(), of)[::-1].cumsum()[::-1] for of in (grey, None))
    return light / pixels


def _fill(report: Report, brightness: dict[str, np.ndarray], kept: dict[str, list[float]]) -> None:
    changes = np.array([curves[:, -1] - curves[:, 0] for curves in brightness.values()])
    is_nearest = abs(changes) == abs(changes).min(0)
    rows: dict[str, dict[str, Any]] = {
        energy: {
            "mean_change": change.mean(),
            "mean_absolute_change": abs(change).mean(),
            "nearest": nearest.mean(),
            "subject_kept": np.mean(kept[energy]) if kept else None,
            "brightness": brightness[energy].mean(0),
            "changes": change,
        }
        for energy, change, nearest in zip(brightness, changes, is_nearest, strict=True)
    }
    report.data["energies"] = rows
    report.table = [["Energy", "Mean change", "Mean absolute change", "Nearest on"]]
    report.table[0] += ["Subject kept"] * bool(kept)
    for energy, row in rows.items():
        cells = [energy, f"{row['mean_change']:+.2f}", f"{row['mean_absolute_change']:.2f}"]
        cells.append(f"{row['nearest']:.0%}")
        report.table.append([*cells, f"{row['subject_kept']:.1%}"] if kept else cells)
    report.notes.append(
        'Changes are of a photo\'s mean brightness, in grey levels out of 255. "Nearest on" is the '
        "share of photos on which no energy changed it less."
    )
    lines = {energy: (range(SEAMS + 1), row["brightness"]) for energy, row in rows.items()}
    report.plots["brightness"] = plot(lines, "Seams removed", "Mean brightness")
