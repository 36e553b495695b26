"""A tint that lies over some of a part's layers, and under the rest, is painted into that part."""

import cv2
import numpy as np

from everysize.export.raster.patch import Patch, flatten
from everysize.masters.grouping.separate import density_for
from everysize.masters.grouping.sorting import Part, Sorting
from everysize.model.geometry import Box
from everysize.model.master import CONTENT_ROLES


def tint_within(part: Part, sorting: Sorting) -> Part | None:
    first, last = part.thing.depths[0], part.thing.depths[-1]
    tints = (each for each in sorting.having("ground") if first < each.thing.depths[0] < last)
    return next(tints, None) if part.role in CONTENT_ROLES else None


def with_tint(part: Part, tint: Part, box: Box, sorting: Sorting) -> np.ndarray:
    """Premultiplied RGBA of `box`, to be laid above the tint."""
    count = sum(depth < tint.thing.depths[0] for depth in part.thing.depths)
    pieces, density = part.thing.pieces, density_for(part.thing.pieces, box)
    lower, over, upper = (
        sorting.master.draw(run, box, density)
        for run in (pieces[:count], tint.thing.pieces, pieces[count:])
    )
    whole, alpha = Box(0, 0, *lower.shape[1::-1]), cv2.extractChannel(lower, 3)
    tinted = flatten([Patch(whole, lower), Patch(whole, over, alpha)], whole)
    tinted = np.minimum(tinted, alpha[..., None])
    return flatten([Patch(whole, tinted), Patch(whole, upper)], whole)
