"""Whether a picture is cut out, and by what means."""

from typing import NamedTuple

import numpy as np

from everysize.analyse.cutout.borders import is_on_white, runs_off
from everysize.model.matte import RUNS_OFF, CutOut, Matte
from everysize.read.picture import Picture, flattened

_LEAST_CLEAR = 0.04  # of a picture: rounded corners or a stray clear edge do not make a cut-out


class Outcome(NamedTuple):
    matte: Matte | None = None
    declined: str = ""  # why it has none, as a clause, if the user asked for one


def cut_out(picture: Picture, wish: CutOut, mask: str | None, model: str | None) -> Outcome:
    """A picture that is a cut-out already needs no matte."""
    if not wish or has_transparency(picture.preview()):
        return Outcome()
    preview, is_asked = flattened(picture.preview()), wish != "packshot"
    if not (is_asked or is_on_white(preview)):
        return Outcome()

    # Few ads get this far, so the rest are spared these imports.
    from everysize.analyse.cutout.by_mask import lift_by_mask
    from everysize.analyse.cutout.close_up import subject_map
    from everysize.analyse.cutout.doubts import Declined
    from everysize.analyse.cutout.lift import lift

    try:
        if mask:
            matte = lift_by_mask(picture, preview, Picture(mask, "mask"), model, is_asked)
        else:
            matte = lift(picture, preview, subject_map(picture, preview, model))
        if wish is not True and runs_off(picture.cut_out(matte).preview()[..., 3]):
            raise Declined(RUNS_OFF)
    except Declined as reason:
        return Outcome(declined=str(reason) if is_asked else "")
    return Outcome(matte)


def has_transparency(preview: np.ndarray) -> bool:
    return preview.shape[2] == 4 and bool((preview[..., 3] < 128).mean() >= _LEAST_CLEAR)
