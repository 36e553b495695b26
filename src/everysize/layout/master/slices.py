"""A part's artwork as layers: scaled whole, or in slices so that its corners keep their shape."""

from itertools import pairwise, product

from everysize.model.geometry import Box, Matrix
from everysize.model.master import BACKING_ROLES, Part, Surface
from everysize.model.scene import Contour, GroupLayer, ImageLayer, Layer, ShapeLayer

_EVEN = 0.75  # px: a box that is nearer than this to its own shape needs no slices


def whole(part: Part, surface: Surface | None, body: Box) -> Layer:
    """With its body at `body`, in the file's pixels."""
    if surface is None:
        return ShapeLayer(contour=Contour(box=body), fill=part.color)
    box = Matrix.between(part.body, body).around(part.box)
    source = surface.ink
    if part.element is None and part.role not in BACKING_ROLES and not box.is_on_pixels():
        # Its artwork is trimmed close, and a curve that touches the trim would be shaved flat.
        source, box = Matrix.between(box, source).around(box.grown(1)), box.grown(1)
    return ImageLayer(file=part.file, source=source, box=box, matte=surface.matte)


def sliced(part: Part, surface: Surface | None, body: Box, zoom: float, middle: Box) -> Layer:
    """Only `middle`, a box of the master, is stretched. What lies round it is scaled by `zoom`."""
    old = part.body
    is_even = abs(body.width - old.width * zoom) + abs(body.height - old.height * zoom) < _EVEN
    if surface is None or is_even:
        return whole(part, surface, body)
    across, down = (_cuts(part.box, old, middle, body, zoom, axis) for axis in (0, 1))
    to_file = Matrix.between(part.box, surface.ink)
    layers = []
    for (left, right), (top, bottom) in product(pairwise(across), pairwise(down)):
        source, box = (Box.between(left[n], top[n], right[n], bottom[n]) for n in (0, 1))
        if min(*source[2:], *box[2:]) > 0:
            layers.append(ImageLayer(file=part.file, source=to_file.around(source), box=box))
    return GroupLayer(layers=tuple(layers))


def _cuts(
    box: Box, old: Box, middle: Box, new: Box, zoom: float, axis: int
) -> list[tuple[float, float]]:
    """Along one axis: places on the master, and where each goes. Joins lie on whole pixels."""
    (first, last), (old_start, old_end), (start, end), (new_start, new_end) = (
        (each[axis], each[axis] + each[axis + 2]) for each in (box, old, middle, new)
    )
    outer = [
        (first, new_start - (old_start - first) * zoom),
        (last, new_end + (last - old_end) * zoom),
    ]
    if abs(new_end - new_start - (old_end - old_start) * zoom) < _EVEN:
        return outer
    ends = (start - old_start + old_end - end) * zoom
    squeeze = min(1, 0.95 * (new_end - new_start) / ends) if ends > 0 else 1
    return [
        outer[0],
        (start, round(new_start + (start - old_start) * zoom * squeeze)),
        (end, round(new_end - (old_end - end) * zoom * squeeze)),
        outer[1],
    ]
