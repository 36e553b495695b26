"""All of the photo stands beside the copy, with the plain ground round it.

It is for a subject that fills its photo, which any slot of another shape would cut.
"""

import numpy as np

from everysize.layout.measure.canvas import Canvas
from everysize.layout.photo.prepared import PreparedPhoto
from everysize.layout.photo.treatments.base import (
    Backing,
    PlacedPhoto,
    Terms,
    Treatment,
    ViewFit,
    where_possible,
)

_COST, _BARE_COST = 7, 6.3  # more than a panel with any flaw short of a fault
_IN_A_STORY_COST = 24  # where it is a stamp on a large empty ground
_UNTIDY_COST = 50  # so that it meets the copy or the edge only where a user has put it
_NARROW_COST, _USUAL_NARROWNESS = 85, 0.18  # of the subject's area, which its margins take
_LEAST_MARGIN = 0.5  # of the usual: a photo that is any nearer an edge had better touch it
_ROUNDING = 0.5  # px


class Inset(Treatment):
    name = "inset"
    emptiness_cost = 1.2
    exposure = 0
    needs_copy = True
    is_photo_ground = False
    shows_whole_photo = True

    def costs(self, fit: ViewFit, photo: PreparedPhoto, canvas: Canvas) -> Terms:
        views = fit.views
        before = views.origin - views.subject_area[:2]
        after = views.subject_area[2:] - views.origin - views.size
        margin = _LEAST_MARGIN * canvas.margin
        is_inside = (before > margin * ~views.faces_copy[:2] - _ROUNDING).all(0)
        is_inside &= (after > margin * ~views.faces_copy[2:] - _ROUNDING).all(0)
        cost = _COST + _BARE_COST * fit.bare
        if canvas.is_story:
            cost += _IN_A_STORY_COST
        # Much narrower or lower than its area, it looks adrift.
        area = views.subject_area[2:] - views.subject_area[:2]
        narrowness = 1 - (views.size / (area + _ROUNDING)).min(0)
        cost += _NARROW_COST * np.maximum(narrowness - _USUAL_NARROWNESS, 0)
        cost += np.where(is_inside & ~fit.has_loose_block, 0, _UNTIDY_COST)
        return {"composition": where_possible(fit.is_short & (not photo.analysis.is_cutout), cost)}

    def backing(self, placed: PlacedPhoto, canvas: Canvas) -> Backing:
        box = placed.shown_box()
        return Backing((placed.layer(box),), box)
