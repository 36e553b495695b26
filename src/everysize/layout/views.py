"""Ways to put the photo behind each frame, as arrays with one column a candidate."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from everysize.layout.frame import Frame
from everysize.layout.ruler import Ruler
from everysize.layout.terrain import Terrain
from everysize.model.geometry import Box

_ZOOMS = (1.0, 0.88, 0.76)  # of the scale at which a target just fits its stage
SHARP = 1.25  # a photo may be enlarged this much at no cost
_PANEL = 9  # the last of a frame's variants; before it come three pushes across by three down

floats = partial(np.array, dtype=np.float32)


@dataclass
class Views:
    frame: np.ndarray  # (n,): an index into the frames
    size: np.ndarray  # (2, n): the whole photo's width and height on the canvas
    origin: np.ndarray  # (2, n): where its top left corner lies
    bounds: np.ndarray  # (4, n): the edges of the canvas, or of a panel layout's slot
    is_panel: np.ndarray  # (n,)
    stage: np.ndarray  # (4, n): its edges
    faces_copy: np.ndarray  # (4, n): which sides of the stage have copy beyond them
    drift: np.ndarray  # (n,): how far its target is from the stage's middle, in stage sizes

    def __getitem__(self, chosen: np.ndarray) -> "Views":
        return Views(*(array.take(chosen, -1) for array in vars(self).values()))

    def on_photo(self, edges: np.ndarray) -> np.ndarray:
        """Edges on the canvas, shaped (4, ..., n), as fractions of the photo."""
        pairs = edges.reshape(2, 2, -1, edges.shape[-1])
        return ((pairs - self.origin[:, None]) / self.size[:, None]).reshape(edges.shape)

    @classmethod
    def single(cls, photo: Box, bounds: Box) -> "Views":
        size, origin, edges = (floats(v)[:, None] for v in (photo[2:], photo[:2], bounds.edges))
        no = np.zeros((4, 1), bool)
        return cls(np.zeros(1, int), size, origin, edges, no[0], edges, no, floats([0]))


class _Aim(NamedTuple):
    """A point of the photo, put at a point of the canvas, at a scale: (..., frames, aims)."""

    focus: np.ndarray
    middle: np.ndarray
    scale: np.ndarray


def sharp_scale(terrain: Terrain, ruler: Ruler) -> float:
    return 1e6 if terrain.analysis.stays_sharp else SHARP / ruler.placement.scale


def all_views(frames: list[Frame], terrain: Terrain, ruler: Ruler, crop: Box | None) -> Views:
    """For each frame, target and zoom: the photo centred on the stage, pushed to each of the
    canvas's edges, and filling the stage beside a panel."""
    photo, whole = floats(terrain.size)[:, None, None], floats(ruler.canvas.edges)[:, None, None]
    stages = floats([frame.stage.edges for frame in frames]).T[..., None]
    faces_copy = np.abs(stages - floats(ruler.safe.edges)[:, None, None]) > 0.01
    slots = np.where(faces_copy, stages, whole)
    if ruler.placement.content == "ad":  # the subject may reach a little under a network's controls
        stages = (stages + slots) / 2
    if crop:
        free, panel = (
            _cropped(crop, photo, b) for b in (np.broadcast_to(whole, slots.shape), slots)
        )
    else:
        free, panel = _fitted(stages, faces_copy, terrain, ruler)
    panel = panel._replace(scale=np.maximum(panel.scale, (_sides(slots) / photo).max(0)))

    shape = (_PANEL + 1, *panel.scale.shape)
    size, origin = np.empty((2, 2, *shape), np.float32)
    bounds, distinct = np.empty((4, *shape), np.float32), np.empty(shape, bool)
    size[:, :_PANEL], size[:, _PANEL] = (free.scale * photo)[:, None], panel.scale * photo
    bounds[:, :_PANEL], bounds[:, _PANEL] = whole[:, None], slots

    centred, last = free.middle - free.focus * size[:, 0], whole[2:] - size[:, 0]
    pushed = np.stack([centred, np.minimum(centred, 0), np.maximum(centred, last)], 1)
    moved = (pushed != pushed[:, :1]) & (crop is None)
    moved[:, 0] = True
    origin[0, :_PANEL], origin[1, :_PANEL] = pushed[0].repeat(3, 0), np.tile(pushed[1], (3, 1, 1))
    distinct[:_PANEL] = moved[0].repeat(3, 0) & np.tile(moved[1], (3, 1, 1))

    centred, last = panel.middle - panel.focus * size[:, _PANEL], slots[2:] - size[:, _PANEL]
    origin[:, _PANEL] = np.minimum(np.maximum(centred, last), slots[:2])
    distinct[_PANEL] = (_sides(stages).min(0) > 1) & (
        faces_copy[::2].any(0) ^ faces_copy[1::2].any(0)
    )  # never an L

    off = (
        np.abs(origin + panel.focus[:, None] * size - panel.middle[:, None])
        / _sides(stages)[:, None]
    )
    chosen, per_variant = np.flatnonzero(distinct), distinct[0].size
    frame = chosen % per_variant // shape[-1]
    size, origin, bounds = (a.reshape(len(a), -1).take(chosen, 1) for a in (size, origin, bounds))
    stages, faces_copy = (a[..., 0].take(frame, 1) for a in (stages, faces_copy))
    drift = np.minimum(off[0] + off[1], 1).ravel().take(chosen)
    return Views(
        frame, size, origin, bounds, chosen >= _PANEL * per_variant, stages, faces_copy, drift
    )


def _sides(edges: np.ndarray) -> np.ndarray:
    return np.maximum(edges[2:] - edges[:2], 1)


def _cropped(crop: Box, photo: np.ndarray, bounds: np.ndarray) -> _Aim:
    """A stated crop fills the canvas or the slot, trimmed evenly if its shape differs."""
    scale = (_sides(bounds) / (floats(crop[2:])[:, None, None] * photo)).max(0)
    return _Aim(floats(crop.centre)[:, None, None], (bounds[:2] + bounds[2:]) / 2, scale)


def _fitted(
    stages: np.ndarray, faces_copy: np.ndarray, terrain: Terrain, ruler: Ruler
) -> tuple[_Aim, _Aim]:
    """The aims without a panel and with one. Zoom 0 is the least that leaves no gap."""
    levels = (*_ZOOMS, 0) if terrain.subject.parts else (0,)
    targets = floats(terrain.targets).repeat(len(levels), 0).T[:, None]
    zooms, photo = floats(levels * len(terrain.targets)), floats(terrain.size)[:, None, None]
    room, middle = _sides(stages), (stages[:2] + stages[2:]) / 2
    fills_stage = (room / photo).max(0)
    most = np.minimum(
        terrain.most_zoom * fills_stage, np.maximum(sharp_scale(terrain, ruler), fills_stage)
    )
    fits = np.minimum((room / (targets[2:] * photo)).min(0), most) * zooms
    fills_canvas = (floats(ruler.canvas[2:])[:, None, None] / photo).max(0)
    # With no panel's edge to stop at, the eye counts the copy's margin as part of the stage.
    margins = floats([ruler.margin_x, ruler.margin_y])[:, None, None]
    nudge = 0.35 * (margins * faces_copy[2:] - margins * faces_copy[:2])
    focus = targets[:2] + targets[2:] / 2
    return _Aim(focus, middle + nudge, np.where(zooms > 0, fits, fills_canvas)), _Aim(
        focus, middle, fits
    )
