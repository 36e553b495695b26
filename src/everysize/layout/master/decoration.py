"""Decoration keeps its place, and its edge if it bleeds, for as long as it is in nobody's way."""

from collections.abc import Iterator

import numpy as np

from everysize.layout.master.plan import Plan
from everysize.layout.master.prepared import PreparedMaster
from everysize.model.geometry import Box, Matrix
from everysize.model.master import BACKING_ROLES, Part, touched_edges

_SHRINKINGS = (1, 0.8, 0.62, 0.48)
_CLEARANCE = 0.028  # in units of the canvas, round an item
_MORE_INK, _TRACE = 1.2, 0.002  # how many times more it may cover; and a share that never counts
_MARGIN = 0.015  # of a side, for what does not bleed
_LOW, _SPECK_IN_UNITS = 150, 0.09  # px; of the master
_SPECK = 3  # px
_WHOLE = Box(0, 0, 1, 1)


def decorated(plan: Plan, master: PreparedMaster, canvas: Box) -> dict[str, Box]:
    """Each one's body, by id. The largest are placed first."""
    clearance = 0 if plan.name == "master" else _CLEARANCE * canvas.area**0.5
    # Pairs of boxes: on the master, and on the canvas.
    taken = [
        (each.item.box, each.box.grown(clearance))
        for each in plan.placed
        if each.item.role != "subject"
    ]
    zones = [
        (master.by_id[id].body, region.box)
        for id, region in plan.regions.items()
        if not master.is_behind_all(master.by_id[id])
    ]
    kept = {}
    for part in sorted(master.decoration, key=lambda part: -part.body.area):
        others = [*taken, *(pair for pair in zones if not pair[0].overlaps(part.body))]
        for box in _tries(part, plan, master, canvas):
            if not any(_is_in_the_way(part, box, *pair, plan, master) for pair in others):
                kept[part.id] = box
                taken.append((part.body, box))
                break
    return kept


def _tries(part: Part, plan: Plan, master: PreparedMaster, canvas: Box) -> Iterator[Box]:
    body, bleeds = part.body, touched_edges(part.body, master.canvas)
    if canvas == master.canvas and plan.name == "master":
        yield body
    is_speck = max(body[2:]) < _SPECK_IN_UNITS * master.unit and not bleeds
    if (
        plan.name != "master"
        and not bleeds
        and (canvas.height < _LOW or (is_speck and not master.has_confetti))
    ):
        return  # loose in a strip, or far from what it belonged to, it looks like dirt
    old, new = master.canvas, canvas
    zone = master.by_id.get(part.on or "")
    if zone and zone.role in BACKING_ROLES and not master.is_behind_all(zone):
        if zone.id not in plan.regions:
            return
        old, new = zone.body, plan.regions[zone.id].box
    x, y = (plan.decoration.get(part.id) or Matrix.between(old, new).around(body)).centre
    spans_width, spans_height = {"left", "right"} <= bleeds, {"top", "bottom"} <= bleeds
    for shrinking in _SHRINKINGS:
        width, height = (side * plan.zoom * shrinking for side in body[2:])
        if part.stretches:
            width = canvas.width if spans_width else width
            height = canvas.height if spans_height else height
        elif spans_width or spans_height:
            zoom = canvas.width / width if spans_width else canvas.height / height
            width, height = width * zoom, height * zoom
        if max(width, height) < min(_SPECK, max(body[2:])):
            return
        left = _start(x, width, canvas.width, "left" in bleeds, "right" in bleeds)
        top = _start(y, height, canvas.height, "top" in bleeds, "bottom" in bleeds)
        box = Box(left, top, width, height)
        if canvas.grown(1.5).holds(box):
            yield box


def _start(centre: float, size: float, whole: float, at_start: bool, at_end: bool) -> float:
    if at_start:
        return 0
    margin = min(_MARGIN * whole, (whole - size) / 2)
    return whole - size if at_end else min(max(centre - size / 2, margin), whole - size - margin)


def _is_in_the_way(
    part: Part, box: Box, old: Box, new: Box, plan: Plan, master: PreparedMaster
) -> bool:
    """Whether, at `box`, it meets something; or in the master's arrangement, more than it did."""

    def ink(body: Box, other: Box) -> float:
        shared = body.within(other)
        if not shared.area:
            return 0
        on_master = Matrix.between(body, part.body).around(shared)
        alpha = master.backing(part).on_master(on_master)[:, 3]
        return float(np.mean(alpha)) * shared.area / min(body.area, other.area)

    if not box.overlaps(new):
        return False
    was_behind = old.within(part.body).area > old.area / 2
    if plan.name != "master" and was_behind:
        return True
    return (
        ink(box, new) > (_MORE_INK * ink(part.body, old) if plan.name == "master" else 0) + _TRACE
    )
