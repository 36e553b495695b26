"""Decoration keeps its place, and its edge if it bleeds, while it is in nobody's way.

Where it would be, it shrinks, then slides up or down, and then goes.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from everysize.layout.master.plan import Plan
from everysize.layout.master.prepared import PreparedMaster
from everysize.linking import linked
from everysize.model.geometry import Box, Matrix
from everysize.model.master import BACKING_ROLES, Part, touched_edges

# What is tried, in turn: a share of its size, and how far down it moves in heights of the canvas.
_IN_PLACE = ((1, 0), (0.8, 0), (0.62, 0))
_SLID = ((0.8, 0.15), (0.8, -0.15), (0.8, 0.3), (0.8, -0.3))
_CLEARANCE = 0.04  # in units of the canvas, round an item
_MORE_INK, _TRACE = 1.2, 0.002  # how many times more it may cover; and a share that never counts
_MARGIN = 0.015  # of a side, for what does not bleed
_LOW, _SPECK_IN_UNITS = 150, 0.09  # px; of the master
_SPECK, _SPECK_IN_STRIP = 3, 0.33  # px; of the height
_TOUCHING = 0.035  # in units of the master
_FEWEST_CONFETTI = 3
_LARGEST_OF_A_FAMILY = 0.15  # of the master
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
    kept: dict[str, Box] = {}
    for family in _families(master):
        whole = replace(family[0], body=Box.around(part.body for part in family))
        others = [*taken, *(pair for pair in zones if not pair[0].overlaps(whole.body))]
        for box in _tries(whole, plan, master, canvas):
            to_canvas = Matrix.between(whole.body, box)
            boxes = [(part, to_canvas.around(part.body)) for part in family]
            if not any(_is_in_the_way(*own, *o, plan, master) for own in boxes for o in others):
                kept |= {part.id: own for part, own in boxes}
                taken += [(part.body, own) for part, own in boxes]
                break
    confetti = [part.id for part in master.confetti if part.id in kept]
    if plan.name != "master" and len(confetti) < _FEWEST_CONFETTI:  # one or two look like dirt
        return {id: box for id, box in kept.items() if id not in confetti}
    return kept


def _families(master: PreparedMaster) -> list[list[Part]]:
    """Pieces that touch, as a twig and its leaves do, move as one. The largest are first."""
    families = linked(master.decoration, lambda one, other: _touch(one, other, master))
    in_turn = (sorted(family, key=lambda part: -part.body.area) for family in families)
    return sorted(in_turn, key=lambda family: -family[0].body.area)


def _touch(one: Part, other: Part, master: PreparedMaster) -> bool:
    is_backdrop = max(one.body.area, other.body.area) > _LARGEST_OF_A_FAMILY * master.canvas.area
    if one.stretches or other.stretches or is_backdrop or one.on != other.on:
        return False
    return one.body.grown(_TOUCHING * master.unit).overlaps(other.body)


def _tries(part: Part, plan: Plan, master: PreparedMaster, canvas: Box) -> Iterator[Box]:
    body, bleeds = part.body, touched_edges(part.body, master.canvas)
    if canvas == master.canvas and plan.name == "master":
        yield body
    is_speck = max(body[2:]) < _SPECK_IN_UNITS * master.unit and not bleeds
    if (
        plan.name != "master"
        and not bleeds
        and (canvas.height < _LOW or (is_speck and not master.confetti))
    ):
        return  # loose in a strip, or far from what it belonged to, it looks like dirt
    frames = (item.box.within(body).area > item.box.area / 2 for item in master.items)
    if plan.name != "master" and not bleeds and any(frames):
        return  # it was drawn round an arrangement that is gone
    old, new = master.canvas, canvas
    zone = master.by_id.get(part.on or "")
    if zone and zone.role in BACKING_ROLES and not master.is_behind_all(zone):
        if zone.id not in plan.regions:
            return
        old, new = zone.body, plan.regions[zone.id].box
    x, y = (plan.decoration.get(part.id) or Matrix.between(old, new).around(body)).centre
    spans_width, spans_height = {"left", "right"} <= bleeds, {"top", "bottom"} <= bleeds
    is_free = plan.name != "master" and new == canvas and bleeds.isdisjoint({"top", "bottom"})
    for shrinking, slide in _IN_PLACE + (_SLID if is_free and canvas.height >= _LOW else ()):
        width, height = (side * plan.zoom * shrinking for side in body[2:])
        if part.stretches:
            width = canvas.width if spans_width else width
            height = canvas.height if spans_height else height
        elif spans_width or spans_height:
            zoom = canvas.width / width if spans_width else canvas.height / height
            width, height = width * zoom, height * zoom
        if max(width, height) < min(_SPECK, max(body[2:])):
            return
        is_low = plan.name != "master" and canvas.height < _LOW
        if is_low and max(width, height) < _SPECK_IN_STRIP * canvas.height:
            return
        left = _start(x, width, canvas.width, "left" in bleeds, "right" in bleeds)
        middle = y + slide * canvas.height
        top = _start(middle, height, canvas.height, "top" in bleeds, "bottom" in bleeds)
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

    if not box.overlaps(new):
        return False

    def ink(body: Box, other: Box) -> float:
        shared = body.within(other)
        if not shared.area:
            return 0
        on_master = Matrix.between(body, part.body).around(shared)
        alpha = master.backing(part).on_master(on_master)[:, 3]
        return float(np.mean(alpha)) * shared.area / min(body.area, other.area)

    was_behind = old.within(part.body).area > old.area / 2
    if plan.name != "master" and was_behind:
        return True
    return (
        ink(box, new) > (_MORE_INK * ink(part.body, old) if plan.name == "master" else 0) + _TRACE
    )
