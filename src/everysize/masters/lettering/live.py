"""Fonts that a master holds, and whether live text gives its artwork."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np
from msgspec.structs import replace

from everysize.errors import InputError
from everysize.export.raster import draw_layers
from everysize.layout.master.copy.choosing import own_live_words
from everysize.layout.master.copy.live import LiveWords
from everysize.layout.master.copy.style import margin_of
from everysize.masters.lettering.ink import Ink
from everysize.model.geometry import Box
from everysize.model.master_lettering import Lettering, MasterLine
from everysize.model.scene import GroupLayer
from everysize.read.picture import Picture
from everysize.text import fonts, segments, stand_ins

_SUFFIXES = {
    b"\0\1\0\0": ".ttf",
    b"true": ".ttf",
    b"OTTO": ".otf",
    b"wOFF": ".woff",
    b"wOF2": ".woff2",
}
# Bits of the OS/2 table's fsType. With none of them, a font may be installed.
_RESTRICTED, _PRINT_ONLY, _EDITABLE, _BITMAPS_ONLY = 0x2, 0x4, 0x8, 0x200
_MOST_TRACKING_FITTED = 0.03  # ems
_SOFTENING = 0.035  # ems: the blur within which two drawings of a letter may differ
_LEAST_SOFTENING = 0.85  # px, as Photoshop moves small letters onto whole pixels
_WRONG_PIXEL = 60  # levels, in any channel
_MOST_WRONG = 0.015  # of the inked pixels
_MOST_HEAVIER = 0.15


def with_fonts(
    lettering: Lettering,
    embedded: Mapping[str, bytes],
    ink: Ink,
    letters: Sequence[Box],
    folder_name: str,
) -> tuple[Lettering, dict[str, bytes]]:
    """Live if it can be, and the files, by name, of the fonts that it takes from the master.

    `letters` are the boxes of each line's letters, without their effects.
    """
    names: dict[str, str] = {}  # of each file, by its font's
    paths: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as folder:
        for number, (font, data) in enumerate(embedded.items()):
            suffix = _SUFFIXES.get(data[:4])
            if suffix is None or stand_ins.at_hand(font, lettering.weight, lettering.italic):
                continue
            path = Path(folder, f"{number}{suffix}")
            path.write_bytes(data)
            if _may_set_text(path):
                names[font] = f"{folder_name}-{len(names) + 1}{suffix}"
                paths[font] = str(path)
        live = _as_live(_renamed(lettering, paths), ink, letters)
    if live is None:
        # A font that does not give the master's own words would not give new ones either.
        return lettering, {}
    live = replace(live, font=lettering.font, runs=lettering.runs)
    return _renamed(live, names), {name: embedded[font] for font, name in names.items()}


def _may_set_text(path: Path) -> bool:
    try:
        face = fonts.face(fonts.font_file(path))
    except InputError:
        return False
    permission = int.from_bytes(face.reference_table("OS/2").data[8:10])
    if permission & _BITMAPS_ONLY:
        return False
    return bool(permission & _EDITABLE) or not permission & (_RESTRICTED | _PRINT_ONLY)


def _renamed(lettering: Lettering, names: Mapping[str, str]) -> Lettering:
    runs = tuple(replace(run, font=names.get(run.font or "", run.font)) for run in lettering.runs)
    return replace(lettering, font=names.get(lettering.font or "", lettering.font), runs=runs)


def _as_live(lettering: Lettering, ink: Ink, letters: Sequence[Box]) -> Lettering | None:
    """With its lines placed as its artwork's are. None if it then looks any different."""
    words = own_live_words(lettering)
    if words is None:
        return None
    margin = lettering.size * margin_of(lettering)
    placed = zip(lettering.lines, letters, strict=True)
    lettering = replace(
        lettering,
        lines=tuple(replace(line, left=box.x - margin) for line, box in placed),
        tracking=round(lettering.tracking + _missing_tracking(lettering, words, letters), 4) or 0,
    )
    words = own_live_words(lettering)
    assert words
    drawn = _drawn(words, ink)
    lines = tuple(_moved_onto_artwork(line, drawn, ink) for line in lettering.lines)
    lettering = replace(lettering, lines=lines, is_live=True)
    words = own_live_words(lettering)
    assert words
    return lettering if _is_alike(_drawn(words, ink), ink, lettering) else None


def _missing_tracking(lettering: Lettering, words: LiveWords, letters: Sequence[Box]) -> float:
    """Programs round and kern a little differently, and some files do not state their tracking."""
    rows, margin = words.own_rows(), lettering.size * margin_of(lettering)
    missing = sum(box.width + 2 * margin for box in letters) - sum(
        row.ink.width for row, _, _ in rows
    )
    gaps = sum(len(segments.cluster_ends(line.text)) - 1 for line in lettering.lines)
    if abs(missing) < 0.03 * lettering.size * len(rows) or not gaps:
        return 0
    tracking = missing / lettering.size / gaps
    return tracking if -_MOST_TRACKING_FITTED < tracking < 1 - lettering.tracking else 0


def _drawn(words: LiveWords, ink: Ink) -> np.ndarray:
    """On the ink's own pixels."""
    rows, columns = ink.alpha.shape
    matrix = ink.to_lettering.inverse()
    layers = words.layers(words.own_rows(), 1)
    return draw_layers(
        (GroupLayer(layers=layers, transform=matrix),), Picture, Box(0, 0, columns, rows)
    )


def _moved_onto_artwork(line: MasterLine, drawn: np.ndarray, ink: Ink) -> MasterLine:
    """So that the centres of their ink meet."""
    area = ink.to_lettering.inverse().around(line.box).grown(2).touched_pixels()
    own, live = (cv2.moments(alpha[area.slices]) for alpha in (ink.alpha, drawn[..., 3]))
    if not own["m00"] or not live["m00"]:
        return line
    dx, dy = (
        (own[axis] / own["m00"] - live[axis] / live["m00"]) / ink.density for axis in ("m10", "m01")
    )
    most = 0.04 * line.box.height + 0.3  # any more comes of some other difference
    dx, dy = np.clip((dx, dy), -most, most).tolist()
    return replace(
        line, left=round((line.left or 0) + dx, 1), baseline=round(line.baseline + dy, 1)
    )


def _is_alike(drawn: np.ndarray, ink: Ink, lettering: Lettering) -> bool:
    blur = max(_SOFTENING * lettering.size, _LEAST_SOFTENING) * ink.density
    own, live = (cv2.GaussianBlur(pixels, (0, 0), blur) for pixels in (ink.pixels, drawn))
    is_wrong = cv2.absdiff(own, live).max(2) > _WRONG_PIXEL
    heavier = float(drawn[..., 3].sum()) / float(ink.alpha.sum()) - 1
    inked = np.count_nonzero(own[..., 3] > _WRONG_PIXEL / 2)
    return abs(heavier) < _MOST_HEAVIER and bool(is_wrong.sum() <= _MOST_WRONG * inked)
