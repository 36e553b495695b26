"""The photo fills a slot, and the copy lies beside it on the plain ground."""

from everysize.layout.measure.canvas import Canvas
from everysize.layout.photo.prepared import PreparedPhoto
from everysize.layout.photo.treatments.base import (
    FAULT,
    SECOND_COLOUR_COST,
    Backing,
    PlacedPhoto,
    Terms,
    Treatment,
    ViewFit,
    where_possible,
)

_COST, _BARE_COST = 0.5, 6.3


class Panel(Treatment):
    name = "panel"
    emptiness_cost = 1.2
    needs_copy = True

    def costs(self, fit: ViewFit, photo: PreparedPhoto, canvas: Canvas) -> Terms:
        cost = _COST + _BARE_COST * fit.bare + SECOND_COLOUR_COST * photo.analysis.plainness
        if photo.analysis.is_cutout:  # the slot's edge would slice it
            cost += FAULT
        return {"composition": where_possible(fit.views.is_in_slot, cost)}

    def backing(self, placed: PlacedPhoto, canvas: Canvas) -> Backing:
        return Backing((placed.layer(placed.area),), placed.area)
