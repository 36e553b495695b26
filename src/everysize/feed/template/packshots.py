"""A row's packshot is lifted off its white unasked, so that it does not stand in a white box."""

from dataclasses import replace

import numpy as np

from everysize.feed.template import stand_in
from everysize.model.analysis import Analysis
from everysize.model.color import Color, oklab
from everysize.model.design import Design, ImageElement
from everysize.solvers import Solvers

_STANDS_OUT = 0.12  # a distance in Oklab
_LEAST_SEEN = 0.5  # the share of a product that must stand out from the ground
_SOLID = 0.95  # an alpha


def with_photo_lifted(design: Design, ground: Color, solvers: Solvers) -> Design:
    """For a slot on that `ground`. A `crop` would slice a cut-out in mid-air, so it keeps its."""
    if design.photo.cutout is True:  # a slot's edge may lie in the middle of the ad
        return design.with_photo(replace(design.photo, cutout="whole"))
    if design.photo.cutout is not None or design.crop:
        return design
    lifted = design.with_photo(replace(design.photo, cutout="packshot"))
    return design if _would_be_lost(solvers.analysis(lifted), ground) else lifted


def with_product_lifted(design: Design, typical: Design) -> Design:
    """Only a `product` that the row brings, which in the `typical` design is a stand-in."""
    product, stands_in = design.element("product"), typical.element("product")
    if not (isinstance(product, ImageElement) and isinstance(stands_in, ImageElement)):
        return design
    is_stated = product.cutout is not None or design.photo.cutout is False
    if is_stated or stands_in.files != (stand_in.IMAGE,):
        return design
    lifted = replace(product, cutout="packshot")
    return design.with_elements(tuple(lifted if e is product else e for e in design.elements))


def _would_be_lost(analysis: Analysis, ground: Color) -> bool:
    """As a black shoe is on a black ground, where its white box serves it better."""
    if analysis.matte is None or analysis.alpha is None:
        return False
    colors = analysis.colors[analysis.alpha >= _SOLID * analysis.alpha.max()]
    distances = np.linalg.norm(oklab(colors) - oklab(ground), axis=1)
    return bool((distances > _STANDS_OUT).mean() < _LEAST_SEEN)
