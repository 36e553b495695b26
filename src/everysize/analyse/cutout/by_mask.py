"""A cut-out from the user's own mask."""

import cv2
import numpy as np

from everysize.analyse.cutout import doubts
from everysize.analyse.cutout.grids import LIKELY, filled_in, grown
from everysize.analyse.cutout.lift import MIXED_EDGE, in_full, lift
from everysize.model.geometry import Box
from everysize.model.matte import Matte
from everysize.read.mask import mask_strength
from everysize.read.matte import packed
from everysize.read.picture import Picture


def lift_by_mask(picture: Picture, preview: np.ndarray, mask: Picture, may_be_matte: bool) -> Matte:
    """The pixels refine the mask's edge and add a shadow if they can. If not, it is the matte."""
    rows, columns = preview.shape[:2]
    chance = _marks(mask, (columns, rows)) / np.float32(255)
    is_marked = chance > LIKELY
    try:
        return lift(picture, preview, chance, is_exact=True)
    except doubts.Declined:
        if not (may_be_matte and is_marked.any()):
            raise
    box, size = in_full(Box(0, 0, columns, rows), preview, picture)
    behind = filled_in(preview, ~grown(is_marked, MIXED_EDGE))
    no_shadow = np.zeros((rows, columns), np.uint8)
    return packed(box, _marks(mask, size), np.dstack([behind, no_shadow]))


def _marks(mask: Picture, size: tuple[int, int]) -> np.ndarray:
    """In 0..255, however faintly the file is marked."""
    strength = mask_strength(mask.full_size())
    strength = cv2.convertScaleAbs(strength, alpha=255 / max(int(strength.max()), 1))
    is_shrinking = size[0] < mask.width
    return cv2.resize(
        strength, size, interpolation=cv2.INTER_AREA if is_shrinking else cv2.INTER_LINEAR
    )
