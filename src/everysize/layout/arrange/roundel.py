"""A round badge, stuck on a corner of the subject's area. In the placement's pixels."""

from collections.abc import Iterator

from everysize.layout.arrange.arrangement import Arrangement, PlacedBlock, collides
from everysize.layout.measure.blocks import Block
from everysize.layout.measure.canvas import Canvas

_OVERHANGS = (0.62, 0.4, 0)  # the shares of it that may lie on the copy's side, the best first
_FROM_EDGE, _FROM_COPY = 0.7, 0.6  # in margins; in gaps
_CLEAR_OF_PANEL = 1.4  # in margins
_LEAST_AREA = 1.15  # each way, in roundels
_OTHER_CORNER_COST = 0.3


def with_roundel(arrangement: Arrangement, roundel: Block, canvas: Canvas) -> Iterator[Arrangement]:
    """In its usual corner, next to the copy, and in others in case the subject is there."""
    area, size = arrangement.subject_area, roundel.width
    across, down = _FROM_EDGE * canvas.margin_x, _FROM_EDGE * canvas.margin_y
    clear = _CLEAR_OF_PANEL * canvas.margin_x  # or it would graze a slanted edge
    left, top = area.x + across, area.y + down
    right, bottom = area.right - across - size, area.bottom - down - size
    # For each corner, its places from the most overhanging to the least.
    corners = [[(right, top)], [(right, bottom)]]
    if arrangement.name == "left":
        corners = [[(area.x - share * size + (not share) * clear, top) for share in _OVERHANGS]]
        corners += [[(right, top)], [(right, bottom)]]
    elif arrangement.name == "right":
        corners = [
            [(area.right - (1 - share) * size - (not share) * clear, top) for share in _OVERHANGS]
        ]
        corners += [[(left, top)], [(left, bottom)]]
    elif arrangement.name in ("top", "split"):
        corners[0] = [(right, area.y - share * size + (not share) * down) for share in _OVERHANGS]
    elif arrangement.name == "bottom":
        hanging = [(right, area.bottom - (1 - share) * size) for share in _OVERHANGS[:-1]]
        corners = [[*hanging, (right, bottom)], [(right, top)]]

    if arrangement.name in ("top", "split", "bottom"):  # for a subject that is on the right
        corners.append([(area.x + canvas.margin_x, area.centre[1] - size / 2)])
    if min(area.width, area.height) < _LEAST_AREA * size:
        corners = []
    if arrangement.name in ("top", "split"):  # across from the logo
        corners.append(
            [(canvas.safe.right - canvas.margin_x - size, canvas.safe.y + canvas.margin_top)]
        )

    for rank, places in enumerate(corners):
        for x, y in places:
            placed = PlacedBlock(roundel, x, y)
            is_clear = not collides((placed,), arrangement.blocks, _FROM_COPY * canvas.gap)
            if is_clear and canvas.safe.holds(placed.box):
                cost = arrangement.cost + _OTHER_CORNER_COST * rank
                yield arrangement._replace(blocks=(*arrangement.blocks, placed), cost=cost)
                break
