"""Whether a picture is cut out, and by what means."""

from typing import NamedTuple

import numpy as np

from everysize.analyse.cutout import doubts
from everysize.analyse.cutout.by_mask import lift_by_mask
from everysize.analyse.cutout.close_up import subject_map
from everysize.analyse.cutout.ground import is_on_white
from everysize.analyse.cutout.lift import lift
from everysize.model.matte import CutOut, Matte
from everysize.read.picture import Picture, flattened

_LEAST_CLEAR = 0.04  # of a picture: rounded corners or a stray clear edge do not make a cut-out
_CUT_BY_EDGE = 0.1  # of a side of the picture: a tightly cropped product touches less


class Outcome(NamedTuple):
    matte: Matte | None = None
    declined: str = ""  # why it has none, as a clause, if the user asked for one


def cut_out(picture: Picture, wish: CutOut, mask: str | None, model: str | None) -> Outcome:
    """A picture that is a cut-out already needs no matte."""
    if not wish or has_transparency(picture.preview()):
        return Outcome()
    preview = flattened(picture.preview())
    if wish == "packshot" and not is_on_white(preview):
        return Outcome()
    try:
        if mask:
            matte = lift_by_mask(picture, preview, Picture(mask, "mask"), may_be_matte=wish is True)
        else:
            matte = lift(picture, preview, subject_map(picture, preview, model))
    except doubts.Declined as reason:
        return Outcome(declined=str(reason) if wish is True else "")
    if wish == "packshot" and _runs_off(picture.cut_out(matte).preview()):
        return Outcome()  # without its white box, it would end in mid-air
    return Outcome(matte)


def has_transparency(preview: np.ndarray) -> bool:
    return preview.shape[2] == 4 and bool((preview[..., 3] < 128).mean() >= _LEAST_CLEAR)


def _runs_off(rgba: np.ndarray) -> bool:
    alpha = rgba[..., 3]
    sides = (alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1])
    return any(side.mean() > 255 * _CUT_BY_EDGE for side in sides)
