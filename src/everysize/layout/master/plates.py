"""A button's plate, as its label changes or its room narrows. Boxes are in the master's pixels."""

from typing import NamedTuple

import numpy as np

from everysize.layout.master.means import ALPHA
from everysize.model.geometry import Box
from everysize.model.master import SURFACE_GRID, Part, Surface

_PLAIN = 0.06  # how far a channel differs from that behind the label, in 0..1
_EVEN = 0.35  # of its height: how far its margins at the sides may differ
_END = 0.5  # of its height: a round or slanted end, which is never stretched
_MOST_END = 0.45  # of its width
_MIDDLE = 0.1  # of its height: all that is stretched downwards
_SNUG_MARGIN, _BESIDE_AN_ICON = 0.9, 0.3  # in ems of its label
_WORTH_TRIMMING = 0.12  # of its width


class Plate(NamedTuple):
    body: Box
    label: Box
    plain: Box  # the label's box, widened as far as the plate has no icon, outline or end

    @classmethod
    def of(cls, plate: Part, surface: Surface | None, label: Box) -> "Plate":
        left, right = _plain_span(plate, surface, label) if surface else plate.body.edges[::2]
        return cls(plate.body, label, Box.between(left, label.y, right, label.bottom))

    @property
    def has_even_margins(self) -> bool:
        """Else it has an arrow, an icon or a slant, which a taller plate would distort."""
        return 2 * abs(self.body.centre[0] - self.label.centre[0]) < _EVEN * self.body.height

    @property
    def middle(self) -> Box:
        """What may be stretched or squeezed."""
        body = self.body
        end = min(_END * body.height, _MOST_END * body.width)
        left, right = max(body.x + end, self.plain.x), min(body.right - end, self.plain.right)
        if left >= right:
            left, right = body.x + end, body.right - end
        height = _MIDDLE * body.height
        return Box(left, body.centre[1] - height / 2, right - left, height)

    def spare(self, em: float) -> tuple[float, float] | None:
        """What its left and right margins can do without. None if that is too little to matter."""
        body, label, plain = self
        margins = np.array([label.x - body.x, body.right - label.right])
        ends = np.array([plain.x - body.x, body.right - plain.right])
        needed = np.maximum(ends + _BESIDE_AN_ICON * em, _SNUG_MARGIN * em)
        left, right = (margins - needed).clip(0).tolist()
        return (left, right) if left + right > _WORTH_TRIMMING * body.width else None


def _plain_span(plate: Part, surface: Surface, label: Box) -> tuple[float, float]:
    across, down = (SURFACE_GRID / side for side in plate.box[2:])
    own = label.moved(-plate.box.x, -plate.box.y).scaled(across, down)
    cells = own.snapped().within(Box(0, 0, SURFACE_GRID, SURFACE_GRID))
    if not cells.area:
        return label.x, label.right
    rows, (first, last) = cells.slices[0], map(int, cells.edges[::2])
    columns = surface.colors[rows, :, : ALPHA + 1]
    is_plain = np.abs(columns - columns[:, [(first + last) // 2]]).max((0, 2)) < _PLAIN
    first -= int(is_plain[:first][::-1].cumprod().sum())
    last += int(is_plain[last:].cumprod().sum())
    return min(plate.box.x + first / across, label.x), max(plate.box.x + last / across, label.right)
