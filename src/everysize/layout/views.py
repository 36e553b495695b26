"""Ways to put the photo behind each frame, as arrays with one column a candidate."""

from dataclasses import dataclass

import numpy as np

from everysize.layout.frame import Frame
from everysize.layout.ruler import Ruler
from everysize.layout.terrain import Terrain
from everysize.model.geometry import Box

_ZOOMS = (1.0, 0.88, 0.76)  # of the scale at which a target just fits its stage
MOST_ZOOM = (
    2.0  # of the scale at which the photo just fills a stage: a speck stays in its landscape
)
SHARP = 1.25  # a photo may be enlarged this much before it looks soft


@dataclass
class Views:
    frame: np.ndarray  # (n,) index into the frames
    size: np.ndarray  # (2, n): the whole photo's width and height on the canvas
    origin: np.ndarray  # (2, n): where its top left corner lies
    bounds: np.ndarray  # (4, n): the edges of the canvas, or of a panel layout's slot
    is_panel: np.ndarray  # (n,)
    stage: np.ndarray  # (4, n): its edges
    faces_copy: np.ndarray  # (4, n): which sides of its stage have copy beyond them
    drift: np.ndarray  # (n,): how far its target is from the stage's middle, in stage sizes

    def __getitem__(self, chosen: np.ndarray) -> "Views":
        return Views(*(array.take(chosen, -1) for array in vars(self).values()))

    def on_photo(self, edges: np.ndarray) -> np.ndarray:
        """Edges on the canvas, shaped (4, ..., n), as fractions of the photo."""
        pairs = edges.reshape(2, 2, -1, edges.shape[-1])
        return ((pairs - self.origin[:, None]) / self.size[:, None]).reshape(edges.shape)

    @classmethod
    def single(cls, photo: Box, bounds: Box) -> "Views":
        size, origin, edges = (
            np.float32(values)[:, None] for values in (photo[2:], photo[:2], bounds.edges)
        )
        return cls(
            np.zeros(1, int),
            size,
            origin,
            edges,
            np.zeros(1, bool),
            edges,
            np.zeros((4, 1), bool),
            np.zeros(1, np.float32),
        )


def sharp_scale(terrain: Terrain, ruler: Ruler) -> float:
    return 1e6 if terrain.analysis.is_vector else SHARP / ruler.placement.scale


def all_views(frames: list[Frame], terrain: Terrain, ruler: Ruler, crop: Box | None) -> Views:
    """For each frame, target and zoom: the photo centred on the stage, pushed to each of the
    canvas's edges, and filling the stage beside a panel."""
    photo = np.float32(terrain.size)[:, None, None]
    stages = np.float32([frame.stage for frame in frames]).T[..., None]  # (4, frames, 1)
    edges = np.concatenate([stages[:2], stages[:2] + stages[2:]])[..., 0]
    is_cut = np.abs(edges - np.float32(ruler.safe.edges)[:, None]) > 0.01
    slots = np.where(is_cut, edges, np.float32(ruler.canvas.edges)[:, None])[..., None]
    canvas = np.float32(ruler.canvas[2:])[:, None, None]
    if crop:
        choices = [(crop, 1.0)]
    elif terrain.subject.parts:
        choices = [(target, zoom) for target in terrain.targets for zoom in (*_ZOOMS, 0)]
    else:
        choices = [(target, 0) for target in terrain.targets]
    targets = np.float32([target for target, _ in choices]).T[:, None]  # (4, 1, choices)
    zooms = np.float32([zoom for _, zoom in choices])

    room = np.maximum(stages[2:], 1)
    middle, focus = stages[:2] + stages[2:] / 2, targets[:2] + targets[2:] / 2
    fills_canvas, fills_slot = (
        (canvas / photo).max(0),
        (np.maximum(slots[2:] - slots[:2], 1) / photo).max(0),
    )
    if crop:  # a stated crop fills the canvas or the slot, trimmed evenly if its shape differs
        open_scale = np.broadcast_to((canvas / (targets[2:] * photo)).max(0), fills_slot.shape)
        slot_scale = (np.maximum(slots[2:] - slots[:2], 1) / (targets[2:] * photo)).max(0)
        open_middle, slot_middle = (
            np.broadcast_to(canvas / 2, middle.shape),
            (slots[:2] + slots[2:]) / 2,
        )
    else:
        fills_stage = (room / photo).max(0)
        most = np.minimum(
            MOST_ZOOM * fills_stage, np.maximum(sharp_scale(terrain, ruler), fills_stage)
        )
        fits = np.minimum((room / (targets[2:] * photo)).min(0), most) * zooms
        open_scale, slot_scale = (
            np.where(zooms > 0, fits, fills_canvas),
            np.maximum(fits, fills_slot),
        )
        # With no panel's edge to stop at, the eye counts the copy's margin as part of the stage.
        towards_copy = is_cut[2:].astype(np.float32) - is_cut[:2]
        nudge = (
            towards_copy[..., None] * np.float32([ruler.margin_x, ruler.margin_y])[:, None, None]
        )
        open_middle, slot_middle = middle + 0.35 * nudge, middle

    count = (10, *open_scale.shape)
    size, origin = np.empty((2, 2, *count), np.float32)
    bounds = np.empty((4, *count), np.float32)
    size[:, :9], size[:, 9] = (open_scale * photo)[:, None], slot_scale * photo
    centred = open_middle - focus * size[:, 0]
    pushed = np.stack(
        [centred, np.minimum(centred, 0), np.maximum(centred, canvas - size[:, 0])], 1
    )
    origin[0, :9], origin[1, :9] = pushed[0].repeat(3, 0), np.tile(pushed[1], (3, 1, 1))
    origin[:, 9] = np.minimum(
        np.maximum(slot_middle - focus * size[:, 9], slots[2:] - size[:, 9]), slots[:2]
    )
    bounds[:2, :9], bounds[2:, :9], bounds[:, 9] = 0, canvas[:, None], slots

    moved = pushed != pushed[:, :1]
    moved[:, 0], moved[:, 1:] = True, moved[:, 1:] & (crop is None)
    distinct = np.empty(count, bool)
    distinct[:9] = moved[0].repeat(3, 0) & np.tile(moved[1], (3, 1, 1))
    distinct[9] = (stages[2:].min(0) > 1) & (stages[2] * stages[3] < 0.99 * ruler.safe.area)
    off = np.abs(origin + focus[:, None] * size - middle[:, None]) / room[:, None]
    chosen = np.flatnonzero(distinct)
    per_push = distinct[0].size
    frame = chosen % per_push // len(choices)
    return Views(
        frame,
        *(array.reshape(len(array), -1).take(chosen, 1) for array in (size, origin, bounds)),
        chosen >= 9 * per_push,
        edges.take(frame, 1),
        is_cut.take(frame, 1),
        np.minimum(off[0] + off[1], 1).ravel().take(chosen),
    )
