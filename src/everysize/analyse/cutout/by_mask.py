"""A cut-out from the user's own mask."""

import cv2
import numpy as np

from everysize.analyse.cutout.borders import rim_of
from everysize.analyse.cutout.close_up import subject_map
from everysize.analyse.cutout.doubts import Declined
from everysize.analyse.cutout.grids import LIKELY, filled_in, grown, shrunk
from everysize.analyse.cutout.ground import fit_ground
from everysize.analyse.cutout.lift import MIXED_EDGE, in_full, lift
from everysize.analyse.cutout.steps import FLAT
from everysize.model.geometry import Box
from everysize.model.matte import MASK_MISSES, Matte
from everysize.read.mask import mask_strength
from everysize.read.matte import packed
from everysize.read.picture import Picture

_INVERTED = 0.9  # of the picture's rim: a mask that marks so much marks the backdrop
_LOOSE = 0.5  # of a mask's outline: one with so much on bare backdrop was drawn round the subject


def lift_by_mask(
    picture: Picture, preview: np.ndarray, mask: Picture, model: str | None, may_be_matte: bool
) -> Matte:
    """The pixels refine the mask's edge and add a shadow if they can. If not, it is the matte."""
    rows, columns = preview.shape[:2]
    chance = _marks(mask, (columns, rows)) / np.float32(255)
    is_marked = chance > LIKELY
    if not is_marked.any() or rim_of(is_marked).mean() > _INVERTED:
        raise Declined(MASK_MISSES)
    if _is_loose(preview, chance):
        seen = subject_map(picture, preview, model)
        return lift(picture, preview, seen * cv2.resize(chance, seen.shape[::-1]))
    try:
        return lift(picture, preview, chance, is_exact=True)
    except Declined:
        if not may_be_matte:
            raise
    box, size = in_full(Box(0, 0, columns, rows), preview, picture)
    behind = filled_in(preview, ~grown(is_marked, MIXED_EDGE))
    no_shadow = np.zeros((rows, columns), np.uint8)
    return packed(box, _marks(mask, size), np.dstack([behind, no_shadow]))


def _is_loose(preview: np.ndarray, chance: np.ndarray) -> bool:
    """Whether it says only roughly where the subject is. As a matte, it would leave a halo."""
    ground, is_marked = fit_ground(preview, chance), chance > LIKELY
    if ground is None:
        return False
    is_empty = ground.is_bare & ~grown(ground.any_edge > FLAT, 1)
    return bool(is_empty[is_marked & ~shrunk(is_marked, 1)].mean() > _LOOSE)


def _marks(mask: Picture, size: tuple[int, int]) -> np.ndarray:
    """In 0..255, however faintly the file is marked."""
    strength = mask_strength(mask.full_size())
    strength = cv2.convertScaleAbs(strength, alpha=255 / max(int(strength.max()), 1))
    is_shrinking = size[0] < mask.width
    return cv2.resize(
        strength, size, interpolation=cv2.INTER_AREA if is_shrinking else cv2.INTER_LINEAR
    )
