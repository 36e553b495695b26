"""A scene as a GIF under its placement's cap.

Pictures stay at rest, since each move would cost a whole picture again. So the first frame holds
them, and each later one holds only the type that has changed, in colours of its own.
"""

import math
import struct
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import cv2
import numpy as np
from msgspec.structs import replace
from PIL import GifImagePlugin, Image

from everysize import limits
from everysize.errors import SizeError
from everysize.export import raster
from everysize.export.motion import colors
from everysize.export.motion.colors import Indexed
from everysize.export.motion.frames import Frames, check_size
from everysize.export.pictures import Pictures
from everysize.export.svg.layers import PHOTO_ROLES
from everysize.model.advice import Notice
from everysize.model.placement import Placement
from everysize.model.scene import Scene

_USUAL_STEP, _TICK = 0.1, 0.01  # seconds: between frames; and the least that a GIF can count
_STEP_MARGIN = 1.25  # a network asks for a rate below its limit, and not at it
_CLEAR = 255  # the index of a pixel that stays as it was
_TYPE_COLORS, _PASSING_COLORS = 48, 16  # for type at rest, and for type on its way
_KEEP = 1  # a frame's disposal: the next is drawn over it
_SMOOTHING_REACH = 5  # px


class _Grade(NamedTuple):
    """How well the picture is kept."""

    colors: int
    dither: float  # in levels of 255
    smoothing: float  # the difference in levels below which neighbours are averaged


_GRADES = (
    _Grade(200, 8, 0),
    _Grade(160, 6, 12),
    _Grade(112, 6, 20),
    _Grade(80, 5, 28),
    _Grade(56, 4, 40),
    _Grade(40, 0, 56),
    _Grade(24, 0, 80),
    _Grade(16, 0, 120),
)
_GRADE_SAVING = 0.86  # about what each takes of the bytes of the one before


class _Frame(NamedTuple):
    pixels: np.ndarray  # RGB
    seconds: float
    is_passing: bool  # it is on the way from one state to the next


class _Change(NamedTuple):
    """All that is kept of a later frame, since whole ones would take gigabytes."""

    area: tuple[slice, slice]
    is_bared: np.ndarray  # booleans over the area: where it is back to the first frame
    is_type: np.ndarray  # and where it has new type
    type: np.ndarray  # the RGB of those pixels
    most_colors: int
    seconds: float


def export(scene: Scene, pictures: Pictures, placement: Placement, _format: str = "gif") -> bytes:
    check_size(scene, limits.GIF_PIXELS, "gif")
    step = _USUAL_STEP
    if placement.max_gif_fps:
        step = max(step, _TICK * round(_STEP_MARGIN / placement.max_gif_fps / _TICK))
    frames = _frames(scene, pictures, step)
    opening = next(frames)
    changes = list(_changes(opening, frames))
    is_type = _type_mask(scene, opening.pixels, pictures)
    plays = scene.timeline.plays if scene.timeline else 1
    cap, grade = placement.cap("gif") or math.inf, 0
    while True:
        first = _first_frame(opening.pixels, is_type, _GRADES[grade])
        data = _file(first, opening.seconds, changes, plays)
        if len(data) <= cap:
            return data
        if grade + 1 == len(_GRADES):
            problem = f"It needs {len(data):,} bytes as gif, and the cap is {cap:,}."
            raise SizeError(Notice("over-cap", problem))
        steps = round(math.log(cap / len(data)) / math.log(_GRADE_SAVING))
        grade = min(grade + max(steps, 1), len(_GRADES) - 1)


def _frames(scene: Scene, pictures: Pictures, step: float) -> Iterator[_Frame]:
    """One for each step at which something has changed."""
    timeline = scene.timeline
    if timeline is None:
        yield _Frame(raster.draw(scene, pictures), 0, is_passing=False)
        return
    tracks = tuple(track for track in timeline.tracks if not track.is_picture)
    player = Frames(replace(scene, timeline=replace(timeline, tracks=tracks)), pictures)
    times = (round(n * step, 2) for n in range(math.floor(timeline.seconds / step + _TICK)))
    for poses, (time, *later) in groupby(times, player.poses):
        is_passing = poses != player.poses(time + step)
        yield _Frame(player.at(time), step * (1 + len(later)), is_passing)


def _type_mask(scene: Scene, first: np.ndarray, pictures: Pictures) -> np.ndarray:
    """(height, width) booleans: where the first frame has something over its pictures."""
    below = tuple(layer for layer in scene.layers if layer.role in (*PHOTO_ROLES, "image"))
    return _differs(raster.draw(replace(scene, layers=below), pictures), first)


def _differs(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return cv2.inRange(cv2.absdiff(one, other), (0, 0, 0), (0, 0, 0)) == 0


def _first_frame(pixels: np.ndarray, is_type: np.ndarray, grade: _Grade) -> Indexed:
    """Type has colours of its own, and is neither smoothed nor dithered."""
    smooth = pixels
    if grade.smoothing:
        smooth = cv2.bilateralFilter(pixels, _SMOOTHING_REACH, grade.smoothing, _SMOOTHING_REACH)
    dithered = colors.with_pattern(smooth, grade.dither)
    picture = colors.reduced(smooth[~is_type], grade.colors, dithered[~is_type])
    type = colors.reduced(pixels[is_type], _TYPE_COLORS)
    indices = np.empty(is_type.shape, np.uint8)
    indices[~is_type], indices[is_type] = picture.indices, type.indices + len(picture.palette)
    return Indexed(indices, np.concatenate([picture.palette, type.palette]))


def _file(first: Indexed, seconds: float, changes: list[_Change], plays: int) -> bytes:
    rows, columns = first.indices.shape
    parts = [b"GIF89a", struct.pack("<HHBBB", columns, rows, 0x70, 0, 0)]
    if plays > 1:  # it counts the repeats
        parts.append(b"!\xff\x0bNETSCAPE2.0\x03\x01" + struct.pack("<HB", plays - 1, 0))
    parts += _block(first, (0, 0), seconds, transparency=None)
    for change in changes:
        corner = change.area[1].start, change.area[0].start
        parts += _block(_painted(change, first), corner, change.seconds, transparency=_CLEAR)
    return b"".join([*parts, b";"])


def _changes(opening: _Frame, later: Iterator[_Frame]) -> Iterator[_Change]:
    is_rough = np.zeros(opening.pixels.shape[:2], bool)  # painted in few colours, on the way
    for last, frame in pairwise(chain([opening], later)):
        is_changed = _differs(last.pixels, frame.pixels)
        is_moving = is_changed & frame.is_passing
        if not frame.is_passing:
            is_changed |= is_rough
        is_rough = is_rough | is_moving if frame.is_passing else is_moving
        x, y, width, height = cv2.boundingRect(is_changed.view(np.uint8))
        area = slice(y, y + max(height, 1)), slice(x, x + max(width, 1))
        pixels, is_changed = frame.pixels[area], is_changed[area]
        is_type = is_changed & _differs(pixels, opening.pixels[area])
        most = _PASSING_COLORS if frame.is_passing else 2 * _TYPE_COLORS
        yield _Change(area, is_changed & ~is_type, is_type, pixels[is_type], most, frame.seconds)


def _painted(change: _Change, first: Indexed) -> Indexed:
    """The pixels to paint over the last frame."""
    # Where type has left, the picture must be just as the first frame has it, or a ghost stays.
    bared = colors.exact(first.palette[first.indices[change.area][change.is_bared]])
    type = colors.reduced(change.type, min(change.most_colors, _CLEAR - len(bared.palette)))
    indices = np.full(change.is_type.shape, _CLEAR, np.uint8)
    indices[change.is_bared] = bared.indices
    indices[change.is_type] = type.indices + len(bared.palette)
    return Indexed(indices, np.concatenate([bared.palette, type.palette]))


def _block(
    frame: Indexed, corner: tuple[int, int], seconds: float, transparency: int | None
) -> list[bytes]:
    indices, palette = frame
    options: dict[str, object] = {"duration": round(1000 * seconds), "disposal": _KEEP}
    if transparency is not None:  # it becomes the last of the palette, which keeps that short
        options["transparency"] = len(palette)
        indices = np.where(indices == transparency, np.uint8(len(palette)), indices)
        palette = np.concatenate([palette, np.zeros((1, 3), np.uint8)])
    image = Image.fromarray(indices)
    image.putpalette(palette.tobytes())
    return GifImagePlugin.getdata(image, corner, include_color_table=True, **options)
