"""A feed lifts a packshot off its white unasked, so that it does not stand in a white box."""

from dataclasses import replace

import numpy as np

from everysize.model.analysis import Analysis
from everysize.model.color import Color, oklab
from everysize.model.design import Design, ImageElement
from everysize.solvers import Solvers

_STANDS_OUT = 0.12  # a distance in Oklab
_LEAST_SEEN = 0.5  # the share of a product that must stand out from the ground
_SOLID = 0.95  # an alpha


def with_packshot_lifted(design: Design, solvers: Solvers) -> Design:
    """For a row that has a layout of its own. A designer's master is left as it is."""
    if design.master is not None:
        return design
    if design.element("product"):
        return with_product_lifted(design, solvers)
    if not _is_unsaid(design):
        return design
    lifted = _as_packshot(design)
    ground = solvers.of(lifted).prepared.look.palette.ground
    return lifted if _shows_on(ground, solvers.analysis(lifted)) else design


def with_photo_lifted(design: Design, ground: Color, solvers: Solvers) -> Design:
    """For a template's slot on that `ground`."""
    if design.photo.cutout is True:  # a slot's edge may lie in the middle of the ad
        return design.with_photo(replace(design.photo, cutout="whole"))
    if not _is_unsaid(design):
        return design
    lifted = _as_packshot(design)
    return lifted if _shows_on(ground, solvers.analysis(lifted)) else design


def with_product_lifted(design: Design, solvers: Solvers) -> Design:
    product = design.element("product")
    if not isinstance(product, ImageElement):
        return design
    if product.cutout is not None or design.photo.cutout is False:
        return design
    artwork = solvers.assets.product(product.files[0], "packshot", solvers.model)
    if artwork.matte is None:
        return design
    backdrop = np.median(solvers.analysis(design).colors, axis=(0, 1))
    if not _stands_out(artwork.colors, Color(*backdrop.astype(int).tolist())):
        return design
    lifted = replace(product, cutout="packshot")
    return design.with_elements(tuple(lifted if e is product else e for e in design.elements))


def _is_unsaid(design: Design) -> bool:
    """A `crop` says no, since it would slice a cut-out in mid-air."""
    return design.photo.cutout is None and not design.crop


def _as_packshot(design: Design) -> Design:
    return design.with_photo(replace(design.photo, cutout="packshot"))


def _shows_on(ground: Color, analysis: Analysis) -> bool:
    if analysis.matte is None or analysis.alpha is None:
        return True
    return _stands_out(analysis.colors[analysis.alpha >= _SOLID * analysis.alpha.max()], ground)


def _stands_out(colors: np.ndarray, ground: Color) -> bool:
    """`colors` is (n, 3). A black shoe on a black ground is better off in its white box."""
    distances = np.linalg.norm(oklab(colors) - oklab(ground), axis=1)
    return bool((distances > _STANDS_OUT).mean() >= _LEAST_SEEN)
