"""The measures of one canvas, in its placement's pixels.

Each is a share of the canvas, so that a size and its double look alike,
until legibility sets a floor.
"""

import math

from everysize.model.design import Design, Element
from everysize.model.geometry import Box
from everysize.model.placement import Placement

_LOGO_MIN_HEIGHT = 14


class Ruler:
    def __init__(
        self, placement: Placement, design: Design, photo_aspect: float, logo_on_tab: bool = False
    ) -> None:
        self.placement, self.logo_on_tab = placement, logo_on_tab
        self.canvas = Box(0, 0, placement.width, placement.height)
        zone = placement.safe_zone(has_legal=design.element("legal") is not None)
        self.safe = zone.scaled(1 / placement.scale, 1 / placement.scale)
        _, _, width, height = self.safe
        self.ratio = width / height
        self.is_narrow = self.ratio < 0.55  # so copy is centred
        self.unit = unit = math.sqrt(width * height)
        self.margin_x = max(min(0.062 * unit, 0.088 * width), 4)
        self.margin_y = max(min(0.062 * unit, 0.11 * height), 3)
        self.gap = max(0.052 * unit, min(8, 0.025 * width))
        self.fade = min(0.34 * unit, 0.65 * width, 0.65 * height)  # the length of a gentle gradient
        self.min_type = placement.min_type
        self._photo_aspect = photo_aspect
        # In a strip the height is all there is, so things take a larger share of it.
        # In a tower the width is, and they take a smaller share of its area.
        self._stretch = 1 + 0.2 * min(max((self.ratio - 3) / 4, 0), 1)
        self._stretch *= min(0.72 + 0.4 * self.ratio, 1)

        self.headline_least = max(self.min_type, 11)
        self.headline_small = max(  # below this it no longer leads the ad
            1.2 * self.min_type,
            12,
            min(0.062 * math.sqrt(self.canvas.area), 0.08 * unit, placement.width / 8.5),
        )
        self.headline_ideal = max(0.09 * unit * self._stretch, 1.12 * self.headline_small)
        self.headline_most = 1.33 * self.headline_ideal
        headline = design.element("headline")
        if headline and (stated := self.master_size(headline)):
            self.headline_ideal = min(
                max(stated, 1.15 * self.headline_small), 1.8 * self.headline_most
            )
            self.headline_most = 1.1 * self.headline_ideal
        if headline and headline.fixed_size:
            self.headline_ideal = self.headline_most = self.headline_least = self.fixed_size(
                headline
            )
            self.headline_small = min(self.headline_small, self.headline_ideal)

    def master_size(self, element: Element) -> float:
        """The size stated on the master, as the same share of this canvas; 0 if there is none."""
        return (element.size or 0) / math.sqrt(self._photo_aspect) * self.unit * self._stretch

    def fixed_size(self, element: Element) -> float:
        """A fix gives pixels, or below 1 a share of the height; 0 if it gives neither."""
        size = element.fixed_size or 0
        return size * self.canvas.height if size < 1 else size

    def type_size(self, element: Element, headline: float) -> float:
        """The size of text that goes with a headline of the given size."""
        if element.fixed_size or not element.wordings:
            return self.fixed_size(element)
        unit, role = self.unit * self._stretch, element.role
        if role == "legal":
            return max(0.026 * self.unit, self.least_size(element))
        if role == "cta":
            size = max(0.047 * unit, min(1.1 * self.min_type, 0.21 * self.safe.height))
        elif role == "price":
            size = 0.85 * headline
        else:
            size = min(
                max(0.52 * headline, 0.042 * unit, 1.1 * self.min_type),
                0.75 * headline,
                max(0.056 * unit, 1.1 * self.min_type),
            )
        if element.size:
            size = min(max(self.master_size(element), 0.85 * size), 1.3 * size)
        return max(size, self.least_size(element))

    def least_size(self, element: Element) -> float:
        """The size at which its smallest run, such as an old price, is still legible."""
        return self.min_type / element.smallest_scale

    def image_heights(self, element: Element, aspect: float) -> tuple[float, float]:
        """The least and the ideal height of an image. A wide one needs less to weigh the same."""
        if element.fixed_size:
            return (self.fixed_size(element),) * 2
        least = max(
            element.min_height, _LOGO_MIN_HEIGHT * min(math.sqrt(6 / aspect), 1) / min(aspect, 1)
        )
        ideal = (
            {"logo": 0.122, "image": 0.2, "product": 0.55}[element.role]
            * self.unit
            * self._stretch
            * aspect**-0.42
        )
        if element.size:
            ideal = min(max(self.master_size(element), 0.8 * ideal), 1.6 * ideal)
        return least, max(least, ideal)
