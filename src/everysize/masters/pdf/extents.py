"""How far paintings really reach, which pdfium's bounds overstate.

Those take in curves' handles, strokes' longest mitres and pictures' clear margins.
"""

import math
from collections.abc import Sequence

from everysize.masters import rgba
from everysize.masters.pdf.renderer import Renderer
from everysize.model.geometry import Box

_SMALL_SIDE = 16  # px: bounds this small are near enough
_MOST_DRAWN = 400  # pieces. The rest, which are the smallest, keep their bounds.
_PIXELS_EACH = 500_000
_PIXELS_IN_ALL = 12_000_000
_FAINTEST = 1  # alpha, of 255, that does not count as paint


def painted_boxes(
    renderer: Renderer, pieces: Sequence[Sequence[int]], bounds: Sequence[Box]
) -> list[Box | None]:
    """For each piece, given as its paintings, a box within its bounds. None if it is clear."""
    boxes: list[Box | None] = list(bounds)
    doubtful = [
        number
        for number, indices in enumerate(pieces)
        if _is_doubtful(renderer, indices, bounds[number])
    ]
    doubtful = sorted(doubtful, key=lambda number: -bounds[number].area)[:_MOST_DRAWN]
    pixels = sum(min(bounds[number].area, _PIXELS_EACH) for number in doubtful)
    finest = min(math.sqrt(_PIXELS_IN_ALL / max(pixels, 1)), 1)
    for number in doubtful:
        boxes[number] = painted_box(renderer, pieces[number], bounds[number], finest)
    return boxes


def painted_box(
    renderer: Renderer, indices: Sequence[int], bounds: Box, finest: float = 1
) -> Box | None:
    """Found by drawing it, with at most `finest` pixels to one of the master's."""
    window = bounds.touched_pixels()
    if not window.area:
        return None
    columns, rows = rgba.size_at(window, finest * min(math.sqrt(_PIXELS_EACH / window.area), 1))
    painted = rgba.ink_box(renderer.draw(indices, window, (columns, rows)), _FAINTEST)
    if not painted.area:
        return None
    if columns < window.width:  # a faint tip may have been lost
        painted = painted.grown(0.5)
    box = painted.scaled(1 / columns, 1 / rows).laid_on(window).within(bounds)
    return box if box.area else None


def is_opaque(renderer: Renderer, indices: Sequence[int], box: Box) -> bool:
    """Whether these paintings hide all of `box`. It is tried coarsely first, as most do not."""
    for pixels in (_PIXELS_EACH / 100, _PIXELS_EACH):
        size = rgba.size_at(box, min(math.sqrt(pixels / max(box.area, 1)), 1))
        if not box.area or not rgba.is_opaque(renderer.draw(indices, box, size)):
            return False
    return True


def _is_doubtful(renderer: Renderer, indices: Sequence[int], bounds: Box) -> bool:
    if max(bounds.width, bounds.height) <= _SMALL_SIDE:
        return False
    for index in indices:
        painting = renderer.paintings[index]
        has_plain_clips = all(clip.is_rectangle for clip in painting.clips)
        if not (painting.fills_its_bounds and has_plain_clips and not painting.soft_mask):
            return True
    return False
