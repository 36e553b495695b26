"""Where the photo would show beside a panel, for each arrangement. In the placement's pixels."""

from collections.abc import Iterator

from everysize.layout.arrange.arrangement import (
    Arrangement,
    Slot,
    SubjectShape,
    reaching,
)
from everysize.layout.measure.canvas import Canvas
from everysize.layout.photo.edges import edge_named
from everysize.model.geometry import Box

_TOUCHING = 0.01  # px
_MOST_DEPTH, _MOST_DEPTH_IN_UNITS = 0.16, 0.085  # of an edge; the first is of the slot
_INTO_MARGIN = 0.3  # of the copy's margin, which the tip of a shaped edge may take
_LEAST_WITH_MARGIN = 220  # px each way: in a smaller canvas, the picture needs all its room
_BESIDE_SHAPED_EDGE = 0.95  # since such an edge reaches into the margin
_STRAIGHT_EDGE_COST = 2
_STORY_ENDS = (0.6, 0.3, 0.08)  # shares of the controls that the photo reaches under
_BARE_FOOT_COST = 3
_FILLS_PHOTO = 0.8


def picture_width(area: Box, canvas: Canvas, subject: SubjectShape) -> float:
    """Of a picture above or below the copy, as far as the shape that it can fill goes."""
    if _has_margin(canvas):
        return area.width - 2 * canvas.margin_x
    return area.width * _share_beside_edge(canvas, subject)


def picture_height(area: Box, canvas: Canvas, subject: SubjectShape) -> float:
    """As `picture_width`, for one beside the copy."""
    if _has_margin(canvas):
        return area.height - 2 * canvas.margin_y
    return area.height * _share_beside_edge(canvas, subject)


def _share_beside_edge(canvas: Canvas, subject: SubjectShape) -> float:
    """A subject that fills its photo has nothing to spare, and will get a straight edge."""
    fills_photo = subject.narrowest > _FILLS_PHOTO * subject.widest
    return _BESIDE_SHAPED_EDGE if edge_named(canvas.look.panel).depth and not fills_photo else 1


def _has_margin(canvas: Canvas) -> bool:
    is_roomy = min(canvas.safe.width, canvas.safe.height) >= _LEAST_WITH_MARGIN
    return is_roomy and edge_named(canvas.look.panel).has_margin


def with_slots(
    arrangement: Arrangement, room: Box, canvas: Canvas, subject: SubjectShape
) -> Iterator[Arrangement]:
    """`room` is the safe zone without any footer or band."""
    area = arrangement.subject_area
    faces_copy = [abs(a - b) > _TOUCHING for a, b in zip(area.edges, room.edges, strict=True)]
    # A panel is beside the slot, or above and below it, and never an L.
    if any(faces_copy[::2]) == any(faces_copy[1::2]) or min(area.width, area.height) <= 1:
        yield arrangement
        return
    outer = canvas.box
    if _has_margin(canvas):
        outer = canvas.inside_margins(canvas.safe._replace(y=0, height=canvas.box.height))
    box = reaching(area, canvas.safe, outer)
    if min(box.width, box.height) <= 1:
        yield arrangement
        return
    for bottom, cost in _ends(box, canvas, subject):
        own, has_edge = box._replace(height=bottom - box.y), list(faces_copy)
        has_edge[3] |= bottom < box.bottom
        slot, cost = _shaped(own, has_edge, canvas), arrangement.cost + cost
        yield arrangement._replace(slot=slot, cost=cost)
        # A shaped edge would cut into a subject that comes close to that side of its photo.
        if any(
            depth and is_near for depth, is_near in zip(slot.depths, subject.is_near, strict=True)
        ):
            yield arrangement._replace(slot=Slot(own, clear=own), cost=cost + _STRAIGHT_EDGE_COST)


def _ends(box: Box, canvas: Canvas, subject: SubjectShape) -> Iterator[tuple[float, float]]:
    """Where the slot may end below, each with the cost of the ground that this leaves bare."""
    yield box.bottom, 0
    if not canvas.is_story or box.bottom <= canvas.safe.bottom:
        return
    covered = box.bottom - canvas.safe.bottom
    bottoms = [canvas.safe.bottom + share * covered for share in _STORY_ENDS]
    for bottom in (*bottoms, box.y + box.width / subject.narrowest):
        if canvas.safe.bottom <= bottom < box.bottom:
            yield bottom, _BARE_FOOT_COST * (box.bottom - bottom) / covered


def _shaped(box: Box, has_edge: list[bool], canvas: Canvas) -> Slot:
    """`has_edge` is for the left, top, right and bottom."""
    edge, edges = edge_named(canvas.look.panel), list(box.edges)
    if not edge.depth:
        return Slot(box, clear=box)
    depths, clear = [0.0] * 4, list(edges)
    for side in (side for side in range(4) if has_edge[side]):
        is_upright, inwards = side % 2 == 0, 1 if side < 2 else -1
        length, across = (box.height, box.width) if is_upright else (box.width, box.height)
        depth = min(edge.depth * length, _MOST_DEPTH * across, _MOST_DEPTH_IN_UNITS * canvas.unit)
        margin = canvas.margin_x if is_upright else canvas.margin_y
        edges[side] -= inwards * min(depth / 2, _INTO_MARGIN * margin)
        clear[side], depths[side] = edges[side] + inwards * edge.hidden * depth, depth
    left, top, right, bottom = depths
    return Slot(Box.between(*edges), Box.between(*clear), (left, top, right, bottom))
