"""A layer's painted mask and its vector mask."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from everysize.masters import rgba
from everysize.masters.psd.coats import blurred
from everysize.masters.psd.document import MASK, MASK_BESIDE_PATH, Document
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.paths import Path
from everysize.model.geometry import Box

_WIDEST_FEATHER = 1000  # px, as in Photoshop
_FEATHER_REACH = 3  # standard deviations


@dataclass(frozen=True)
class Mask:
    sharp: Callable[[Grid], np.ndarray]  # its coverage without feather or strength
    sharp_box: Box | None  # outside which that is 0, if there is such a box
    feather: float = 0  # a standard deviation, in the document's pixels
    strength: float = 1  # which Photoshop calls density

    @property
    def box(self) -> Box | None:
        if self.sharp_box is None or self.strength < 1:
            return None
        return self.sharp_box.grown(_FEATHER_REACH * self.feather)

    def coverage(self, grid: Grid) -> np.ndarray:
        if self.feather:
            # A wide feather needs few pixels, and would otherwise need a vast margin.
            box = grid.box.grown(_FEATHER_REACH * self.feather).touched_pixels()
            coarse = Grid.over(box, min(grid.density, 8 / self.feather))
            coverage = grid.placed(blurred(self.sharp(coarse), self.feather * coarse.density), box)
        else:
            coverage = self.sharp(grid)
        return ~rgba.faded(~coverage, self.strength)


def painted_mask(source: Any, document: Document) -> Mask | None:
    """Of a psd-tools layer."""
    stored = source.low_level.mask_data
    if stored is None:
        return None
    if stored.real_flags is not None:
        number, flags, outside = MASK_BESIDE_PATH, stored.real_flags, stored.real_background_color
        box = Box(stored.real_left, stored.real_top, stored.real_width, stored.real_height)
    elif stored.flags.user_mask_from_render:  # it is only the vector mask, as pixels
        return None
    else:
        number, flags, outside = MASK, stored.flags, stored.background_color
        box = Box(stored.left, stored.top, stored.width, stored.height)
    if flags.mask_disabled or (outside and not box.area):
        return None
    document.check_size(box, f"the mask of the layer {source.name!r}")

    @cache
    def plane() -> np.ndarray:
        channel = document.channel(source, number, box)
        return np.empty((0, 0), np.uint8) if channel is None else channel

    def sharp(grid: Grid) -> np.ndarray:
        return grid.placed(plane(), box, outside)

    return Mask(sharp, None if outside else box, *_softness(stored, "user"))


def vector_mask(source: Any, path: Path) -> Mask:
    return Mask(path.coverage, path.box, *_softness(source.low_level.mask_data, "vector"))


def _softness(stored: Any, which: str) -> tuple[float, float]:
    """A mask's feather and strength."""
    parameters = stored.parameters if stored else None
    feather = getattr(parameters, f"{which}_mask_feather", None) or 0
    density = getattr(parameters, f"{which}_mask_density", None)
    return (
        min(feather, _WIDEST_FEATHER) if feather > 0 else 0,
        1 if density is None else density / 255,
    )
