"""What each candidate shows and hides. The cost and the checks both read these."""

from typing import NamedTuple

import numpy as np

from everysize.layout.frame import Frame
from everysize.layout.terrain import Terrain
from everysize.layout.views import Views, floats
from everysize.model.geometry import Box

TEXT, PLATE, LOGO = range(3)


class Copy(NamedTuple):
    """The frames' blocks as arrays, padded with empty ones."""

    edges: np.ndarray  # (4, blocks, frames)
    kinds: np.ndarray  # (blocks, frames)

    @classmethod
    def of(cls, frames: list[Frame]) -> "Copy":
        most = max(1, *(len(frame.places) for frame in frames))
        rows: list[float] = []
        for frame in frames:
            for block, x, y in frame.places:
                kind = (
                    LOGO
                    if block.kind == "logo"
                    else PLATE
                    if block.kind in ("cta", "product")
                    else TEXT
                )
                rows += (x, y, x + block.width, y + block.height, kind)
            rows += (0, 0, 0, 0, PLATE) * (most - len(frame.places))
        table = np.array(rows, np.float32).reshape(len(frames), most, 5).T
        return cls(np.ascontiguousarray(table[:4]), np.ascontiguousarray(table[4]))


class Cover(NamedTuple):
    """Each is (n,), but the last two, which are (regions, n)."""

    shown: np.ndarray  # the share of the subject in view
    covered: np.ndarray  # the share of that under copy
    perched: np.ndarray  # the share of the button or the logo that is on the subject
    busyness: np.ndarray  # under the text
    veil: np.ndarray  # the scrim that the text needs
    logo_lost: np.ndarray  # how badly the logo's ground hides it
    framed: np.ndarray  # for each head, then each region to keep, the share in view
    hidden: np.ndarray  # and the share under copy


def shares(regions: tuple[Box, ...], edges: np.ndarray) -> np.ndarray:
    """(regions, ...): the share of each region that is inside each box of `edges`."""
    own = floats([region.edges for region in regions]).reshape(-1, 4).T
    own = own.reshape(*own.shape, *[1] * (edges.ndim - 1))
    sides = np.maximum(
        np.minimum(own[2:], edges[2:, None]) - np.maximum(own[:2], edges[:2, None]), 0
    )
    return sides[0] * sides[1] / ((own[2] - own[0]) * (own[3] - own[1]))


def cover(views: Views, copy: Copy, terrain: Terrain, air: float) -> Cover:
    """`air` is the space that copy should keep from the subject."""
    kinds, bounds = copy.kinds.take(views.frame, 1), views.bounds[:, None]
    own = copy.edges.take(views.frame, 2)
    on_photo = (np.minimum(own[2:], bounds[2:]) > np.maximum(own[:2], bounds[:2])).all(0)
    boxes = np.empty((4, len(kinds) + 1, len(views.frame)), np.float32)
    np.maximum(own[:2] - air, bounds[:2], out=boxes[:2, 1:])
    np.minimum(own[2:] + air, bounds[2:], out=boxes[2:, 1:])
    boxes[:, 0] = views.bounds
    edges = views.on_photo(boxes)
    sums, cells = terrain.sums(edges)
    shown, weight = sums[0, :, 0], on_photo / cells[1:]
    is_text, is_logo = (kinds == TEXT) * weight, (kinds == LOGO) * weight
    busy = sums[1:, :, 1]
    regions = shares((*terrain.subject.heads, *terrain.subject.keep), edges)
    return Cover(
        shown,
        (sums[1:, :, 0] * on_photo).sum(0) / np.maximum(shown, 0.02),
        np.maximum((sums[1:, :, 0] * (weight - is_text)).max(0) * terrain.mass, 0),
        (busy * is_text).max(0),
        np.cbrt(np.maximum((sums[1:, :, 2] * is_text).max(0), 0)),
        ((sums[1:, :, 3] + 0.6 * busy) * is_logo).max(0),
        regions[:, 0],
        (regions[:, 1:] * on_photo).sum(1),
    )


class Faults(NamedTuple):
    """What would need a warning; each is (n,) booleans."""

    subject_cut: np.ndarray
    subject_covered: np.ndarray
    face_cut: np.ndarray
    face_covered: np.ndarray
    keep_lost: np.ndarray


def faults(seen: Cover, terrain: Terrain) -> Faults:
    subject = terrain.subject
    heads = len(subject.heads)
    framed, hidden = seen.framed[:heads], seen.hidden[:heads]
    whole = framed > 0.93
    matters = bool(subject.parts) and not subject.keep
    portrait = whole.any(0)  # which may lose its body
    found = [
        (seen.shown < 0.95) & ~portrait & (matters and not heads),
        (seen.covered > (0.24 if subject.is_portrait else 0.07)) & matters,
        (~whole & (framed > 0.12)).any(0) | (~portrait & (matters and heads > 0)),
        (hidden > 0.1).any(0),
        ((seen.framed[heads:] < 0.985) | (seen.hidden[heads:] > 0.03)).any(0),
    ]
    return Faults(*np.array(found))
