"""What each layer looks like on the canvas, measured once."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from psd_tools.api.layers import Layer, TypeLayer
from psd_tools.constants import BlendMode

from everysize.model.geometry import Box
from everysize.psd.sheet import Sheet, ancestors

_SAMPLE_SIDE = 320
_FAINT, _OPAQUE = 8, 252  # levels of alpha
_PHOTOGRAPHIC = 12  # colours
_BURIED = 0.05  # text with less of it showing is not there


@dataclass(frozen=True, eq=False)
class Leaf:
    layer: Layer
    depth: int  # higher is nearer the viewer
    box: Box  # of its ink, on the canvas
    shape: np.ndarray  # a small copy of where it has ink, within `box`
    colors: int  # how many make up nine tenths of it: a few for a logo, dozens for a photo

    @property
    def is_text(self) -> bool:
        return isinstance(self.layer, TypeLayer)

    @property
    def is_photo(self) -> bool:
        return self.colors >= _PHOTOGRAPHIC and self.layer.kind != "shape"

    @property
    def solidity(self) -> float:
        return float(self.shape.mean())

    @property
    def pieces(self) -> int:
        return cv2.connectedComponents(self.shape.astype(np.uint8))[0] - 1

    def covers(self, box: Box) -> float:
        """The share of `box` that has this layer's ink."""
        rows, columns = self.shape.shape
        shared = box.within(self.box)
        cells = shared.moved(-self.box.x, -self.box.y)
        under = self.shape[cells.scaled(columns / self.box.width, rows / self.box.height).slices]
        return float(under.mean()) * shared.area / box.area if under.size else 0


def visible_leaves(sheet: Sheet) -> list[Leaf]:
    """Bottom to top, without those that lie off the canvas, masked away or under opaque layers."""
    covered = np.zeros((int(sheet.canvas.height), int(sheet.canvas.width)), bool)
    leaves = []
    for depth, layer in reversed(list(enumerate(sheet.layers))):
        box = sheet.box(layer).within(sheet.canvas)
        if not box.area or covered[box.slices].all():
            continue
        pixels = sheet.pixels([layer], box)
        ink = has_ink(pixels)
        showing = np.count_nonzero(ink & ~covered[box.slices])
        if showing > _BURIED * isinstance(layer, TypeLayer) * np.count_nonzero(ink):
            leaves.append(_measured(layer, depth, box, pixels))
        if _hides_what_is_below(layer):
            covered[box.slices] |= pixels[..., 3] >= _OPAQUE
    return leaves[::-1]


def around(leaves: Iterable[Leaf]) -> Box:
    return Box.around(leaf.box for leaf in leaves)


def share_inside(box: Box, other: Box) -> float:
    return box.within(other).area / box.area


def has_ink(pixels: np.ndarray) -> np.ndarray:
    return pixels[..., 3] > _FAINT


def ink_box(pixels: np.ndarray) -> Box:
    return Box(*cv2.boundingRect(has_ink(pixels).astype(np.uint8)))


def _measured(layer: Layer, depth: int, box: Box, pixels: np.ndarray) -> Leaf:
    ink = ink_box(pixels)
    step = -(-int(max(ink.width, ink.height)) // _SAMPLE_SIDE)
    sample = pixels[ink.slices][::step, ::step]
    shape = sample[..., 3] >= sample[..., 3].max() / 2
    counts = np.sort(np.bincount(sample[shape][:, :3] // 16 @ (256, 16, 1)))[::-1]
    colors = int(np.searchsorted(counts.cumsum(), 0.9 * counts.sum())) + 1
    return Leaf(layer, depth, ink.moved(box.x, box.y), shape, colors)


def _hides_what_is_below(layer: Layer) -> bool:
    plain = BlendMode.NORMAL, BlendMode.PASS_THROUGH
    return all(member.blend_mode in plain for member in (layer, *ancestors(layer)))
