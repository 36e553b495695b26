"""The cost of a plan that fills its canvas badly."""

import math

from everysize.layout.master.plan import Plan
from everysize.layout.master.prepared import PreparedMaster
from everysize.layout.master.sizes import BANNER
from everysize.layout.measure.canvas import Canvas
from everysize.model.geometry import Box

_FULL_ENOUGH, _COST_OF_EMPTINESS = 0.42, 4.0  # of the canvas, for the items' boxes
_LONG_ENOUGH, _COST_OF_SHORTNESS = 0.72, 3.0  # of each side, from the first item to the last
_HALF_EMPTY = 0.5  # likewise
_USABLE_HEIGHT_OF_BANNER = 0.8  # its margins take more of it
_CROWDED, _COST_OF_CROWDING = 0.42, 6  # of the canvas, for the copy's boxes
_COST_OF_HUDDLING = 8
_HOLE, _COST_OF_A_HOLE = 0.2, 20  # of the height


def emptiness(plan: Plan, master: PreparedMaster, canvas: Canvas) -> float:
    """For items that take little of the canvas, or huddle in less of it than on the master."""
    if not plan.placed:
        return 0
    boxes, safe = [each.box.within(canvas.safe) for each in plan.placed], canvas.safe
    lacking = max(_FULL_ENOUGH - math.fsum(box.area for box in boxes) / safe.area, 0)
    drawn = [item.box for item in master.items]
    now, was = _reach(boxes, safe), _reach(drawn, master.canvas)
    crowding = max(
        math.fsum(p.box.area for p in plan.placed if p.item.copy) / safe.area - _CROWDED, 0
    )
    shortness = max(_LONG_ENOUGH - now, 0)
    huddling = max(min(was, _LONG_ENOUGH) - now, 0) + 2 * max(min(was, _HALF_EMPTY) - now, 0)
    hole = 0.0
    if plan.name == "master":  # whose gaps take all of the new room
        hole = max(_widest_gap(boxes, safe) - max(_widest_gap(drawn, master.canvas), _HOLE), 0)
    return (
        _COST_OF_EMPTINESS * lacking
        + _COST_OF_SHORTNESS * shortness
        + _COST_OF_HUDDLING * huddling
        + _COST_OF_CROWDING * crowding
        + _COST_OF_A_HOLE * hole
    )


def _reach(boxes: list[Box], whole: Box) -> float:
    """The share of its width or of its height, whichever is less, that they span together."""
    around = Box.around(boxes)
    usable = _USABLE_HEIGHT_OF_BANNER if whole.width > BANNER * whole.height else 1
    return min(around.width / whole.width, around.height / whole.height / usable)


def _widest_gap(boxes: list[Box], whole: Box) -> float:
    """Between one box and the next one down, as a share of the height."""
    first, *rest = sorted(boxes, key=lambda box: box.y)
    widest, bottom = 0.0, first.bottom
    for box in rest:
        widest, bottom = max(widest, box.y - bottom), max(bottom, box.bottom)
    return widest / whole.height
