"""The shape under a label: a button's, a badge's or an icon's."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.psd.leaves import Leaf, around, ink_box, share_inside
from everysize.psd.sheet import Sheet, ancestors

_SNUG = 16  # a plate is at most this many times its label's area,
_SMALL = 0.35  # and this share of the canvas


class Plate(NamedTuple):
    leaves: tuple[Leaf, ...]  # with its shadows, gloss and ornaments
    box: Box
    color: Color
    radius: float | None  # as a share of its height; None if it is no rounded rectangle
    is_outline: bool


def plate_under(label: Sequence[Leaf], free: list[Leaf], sheet: Sheet) -> Plate | None:
    """The smallest shape that holds the label and no other text."""
    box, depth = around(label), min(leaf.depth for leaf in label)
    others = [leaf for leaf in free if leaf.is_text and leaf not in label]
    area = max(box.width, 3 * box.height) * box.height  # as if a very short label were longer
    most = min(_SNUG * area, _SMALL * sheet.canvas.area)
    holders = [
        leaf
        for leaf in free
        if not leaf.is_text
        and leaf not in label
        and share_inside(box, leaf.box) > 0.85
        and leaf.box.area <= most
        and ((leaf.depth < depth and leaf.covers(box) > 0.7) or _is_outline(leaf, box))
        and not any(share_inside(other.box, leaf.box) > 0.7 for other in others)
        and not leaf.is_photo
    ]
    if not holders:
        return None
    base = min(holders, key=lambda leaf: leaf.box.area)
    trimmings = [
        leaf for leaf in free if not leaf.is_text and leaf not in label and _trims(leaf, base)
    ]
    # As it is seen, which for a translucent or hollow plate depends on what is below it.
    below = sheet.pixels([leaf.layer for leaf in free if leaf.depth < depth], box)
    color = Color(*np.median(below[..., :3], axis=(0, 1)).astype(int).tolist())
    return Plate(tuple(trimmings), base.box, color, _radius(base, sheet), _is_outline(base, box))


def _is_outline(leaf: Leaf, label: Box) -> bool:
    is_ring = leaf.pieces == 1 and leaf.solidity < 0.4 and leaf.covers(label) < 0.05
    rows, columns = leaf.shape.shape
    return is_ring and bool(
        leaf.shape[rows // 2, [0, -1]].all() & leaf.shape[[0, -1], columns // 2].all()
    )


def _trims(leaf: Leaf, base: Leaf) -> bool:
    is_on_it = leaf.depth >= base.depth and share_inside(leaf.box, base.box) > 0.9
    group = next(ancestors(base.layer), None)
    is_grouped = group is not None and leaf.layer.parent is group
    return is_on_it or leaf.box.likeness(base.box) > (0.25 if is_grouped else 0.55)


def _radius(base: Leaf, sheet: Sheet) -> float | None:
    """From the area that its corners lack, if a rounded rectangle then matches it."""
    pixels = sheet.pixels([base.layer], base.box)
    alpha = pixels[..., 3]
    pixels[..., 3] = np.where(alpha > 0.6 * alpha.max(), 255, 0)  # without its shadow
    shape = pixels[ink_box(pixels).slices][..., 3] > 0
    shape = np.maximum.accumulate(shape, 1) & np.maximum.accumulate(shape[:, ::-1], 1)[:, ::-1]
    height, width = shape.shape
    lacking = shape.size - np.count_nonzero(shape)
    radius = min(math.sqrt(lacking / (4 - math.pi)), height / 2, width / 2)
    model = Image.new("1", (width, height))
    ImageDraw.Draw(model).rounded_rectangle((0, 0, width - 1, height - 1), round(radius), 1)
    is_alike = np.count_nonzero(np.array(model) != shape) <= 0.15 * lacking + 0.5 * (width + height)
    return round(radius / height, 2) if is_alike else None
