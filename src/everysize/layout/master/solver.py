"""The way in to layout from a master: one design, in any placement."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from everysize.errors import SizeError, unknown
from everysize.layout.finish.scene import PALE, border_layer
from everysize.layout.master import checks
from everysize.layout.master.decoration import decorated
from everysize.layout.master.ensembles import parted
from everysize.layout.master.items import Item
from everysize.layout.master.layers import plan_layers
from everysize.layout.master.plan import Placed, Plan, Region
from everysize.layout.master.prepared import PreparedMaster
from everysize.layout.master.rearranged import ARRANGEMENTS, rearranged
from everysize.layout.master.selections import Selection, Selections, allowed
from everysize.layout.master.sizes import Sizes
from everysize.layout.master.stretched import stretched
from everysize.layout.master.views import View, contrast
from everysize.layout.measure.canvas import Canvas
from everysize.layout.search import NO_ROOM
from everysize.model.color import BLACK, WHITE, Color
from everysize.model.design import Design
from everysize.model.geometry import Box
from everysize.model.guides import BlockGuide, ElementGuide, Guides
from everysize.model.layout import Layout
from everysize.model.look import DEFAULT_LOOK
from everysize.model.master import CONTENT_ROLES, Part, Surface
from everysize.model.placement import Placement
from everysize.model.scene import Scene

_FULL_ENOUGH, _COST_OF_EMPTINESS = 0.42, 4.0  # of the canvas, for the items' boxes
_LONG_ENOUGH, _COST_OF_SHORTNESS = 0.72, 3.0  # of each side, from the first item to the last
_COST_OF_OVERLAP, _COST_OF_LOST_CONTRAST = 5, 2.5
_COST_OF_HUDDLING, _WORTH_OF_A_STICKERS_PLACE = 8, 0.8
_COST_OF_SMALL_TYPE = 1.5
_CROWDED, _COST_OF_CROWDING = 0.42, 6  # of the canvas, for the copy's boxes
_MOST_OF_LEAD = 0.85
_SHARES = {"left": 0, "center": 0.5, "right": 1}
_LEAST_TERM = 0.005  # that is worth showing to a person


class MasterSolver:
    """A layout is a pure function of what this is given, and the placement."""

    def __init__(self, design: Design, surface_of: Callable[[Part], Surface]) -> None:
        if design.arrangement and design.arrangement not in ARRANGEMENTS:
            raise unknown("arrangement", design.arrangement, ARRANGEMENTS, "an ad with a master")
        loose = PreparedMaster(design, surface_of)
        self._planners = [(_Planner(loose), 0.0)]
        if any(part.role == "plate" and _is_on_picture(part, loose) for part in loose.parts):
            stuck = _Planner(PreparedMaster(design, surface_of, with_stickers=True))
            self._planners.insert(0, (stuck, -_WORTH_OF_A_STICKERS_PLACE))

    def layout(self, placement: Placement) -> Layout:
        """Raises `SizeError`."""
        return next(self.alternatives(placement))

    def alternatives(self, placement: Placement) -> Iterator[Layout]:
        """The best first."""
        plans = [
            (cost + extra, finish)
            for planner, extra in self._planners
            for cost, finish in planner.planned(placement)
        ]
        if not plans:
            raise SizeError(NO_ROOM)
        for _, finish in sorted(plans, key=lambda plan: plan[0]):
            yield finish()


def _is_on_picture(plate: Part, master: PreparedMaster) -> bool:
    return plate.on in master.by_id and master.by_id[plate.on].role in CONTENT_ROLES


class _Planner:
    """For one way of sorting the master into items."""

    def __init__(self, master: PreparedMaster) -> None:
        self._master = master

    def planned(self, placement: Placement) -> Iterator[tuple[float, Callable[[], Layout]]]:
        """Each plan's cost, and what makes its layout."""
        master = self._master
        canvas = Canvas(placement, master.design, DEFAULT_LOOK)
        sizes, items = Sizes(master, canvas), allowed(master, placement)
        for plan in self._plans(items, canvas, sizes):
            left_out = [item for item in items if all(item is not p.item for p in plan.placed)]
            views = self._costed(plan, left_out, canvas, sizes)
            yield plan.cost, partial(self._finished, plan, views, left_out, canvas)

    def _plans(self, items: tuple[Item, ...], canvas: Canvas, sizes: Sizes) -> Iterator[Plan]:
        master, stated = self._master, self._master.design.arrangement
        if not items:
            behind = (each.part for each in master.backings if master.is_behind_all(each.part))
            regions = {part.id: Region(canvas.box) for part in behind}
            if canvas.box != master.canvas:
                yield Plan("master", [], regions, sizes.trim_zoom)
                return
        choices = Selections(items, master, sizes)
        if stated in (None, "master") and canvas.placement.content == "ad":
            is_own_size = canvas.box == master.canvas
            plan = self._stretched([Selection(items, 0), *choices.in_turn], canvas, sizes)
            if plan:
                yield plan
                is_unchanged = not any(item.part.element for item in items if item.copy)
                if stated or (is_own_size and is_unchanged):
                    return
        yield from rearranged(master, choices, canvas, sizes)

    def _stretched(self, choices: list[Selection], canvas: Canvas, sizes: Sizes) -> Plan | None:
        """Without what is too small to read, if that may go."""
        plan = stretched(self._master, choices[0].items, canvas, sizes)
        if plan is None:
            return None
        small = {
            each.item
            for each in plan.placed
            if each.item.role != "subject" and each.zoom < 0.999 * sizes.targets[each.item].least
        }
        fewer = next((each for each in choices if small.isdisjoint(each.items)), None)
        if not small or fewer is None:
            return plan
        return stretched(self._master, fewer.items, canvas, sizes)

    def _costed(
        self, plan: Plan, left_out: list[Item], canvas: Canvas, sizes: Sizes
    ) -> dict[str, View]:
        """Finishes placing the items and fills in the plan's costs. Gives each backing's view."""
        master = self._master
        plan.placed = [_pinned(each, canvas) for each in _under_the_lead(plan, master, sizes)]
        sized = [each for each in plan.placed if each.item.role != "subject"]
        plan.costs |= {
            "sizes": sum(float(sizes.targets[each.item].cost(each.zoom)) for each in sized),
            "line breaks": sum(sizes.way_cost(each.item, each.way) for each in sized),
            "left out": sum(sizes.losses[item] for item in left_out),
            "empty space": _emptiness(plan, master, canvas),
            "overlap": _COST_OF_OVERLAP * len(list(checks.overlapping(plan))),
        }
        plan.placed = [member for each in plan.placed for member in parted(each)]
        views = {
            id: master.backing(master.by_id[id]).view(region.box, plan.placed)
            for id, region in plan.regions.items()
        }
        unreadable = [p for p in plan.placed if checks.lost_contrast(p, plan, views, master)]
        plan.costs["grounds"] = sum(view.cost for view in views.values())
        plan.costs["small type"] = _COST_OF_SMALL_TYPE * len(
            list(checks.small_text(plan.placed, canvas))
        )
        plan.costs["contrast"] = _COST_OF_LOST_CONTRAST * len(unreadable)
        return views

    def _finished(
        self, plan: Plan, views: dict[str, View], left_out: list[Item], canvas: Canvas
    ) -> Layout:
        master, placement = self._master, canvas.placement
        is_whole_ad = placement.content == "ad"
        plan.decoration = decorated(plan, master, canvas.box) if is_whole_ad else {}
        layers = list(plan_layers(plan, views, master, canvas))
        if placement.border and not master.frames and self._has_pale_edge(plan, views, canvas):
            layers.append(border_layer(canvas))
        scene = Scene(
            width=placement.pixels[0],
            height=placement.pixels[1],
            scale=placement.scale,
            ground=WHITE if canvas.box == master.canvas else self._ground(),
            layers=tuple(layers),
            lang=master.design.lang,
            click=master.design.click,
            guides=self._guides(plan, canvas),
        )
        drawn = {layer.id for layer in layers} | master.companions  # which go unnamed
        notices = checks.warnings(plan, views, left_out, master, canvas)
        return Layout(
            scene,
            dropped=tuple(p.id for p in master.parts if p.id not in drawn and _is_missed(p)),
            warnings=tuple(dict.fromkeys(notices)),
            score={name: round(c, 3) for name, c in plan.costs.items() if abs(c) >= _LEAST_TERM},
        )

    def _ground(self) -> Color:
        """For any crack between a ground and a photo."""
        master = self._master
        grounds = [b for b in master.backings if b.part.role == "ground" and not b.part.is_hidden]
        if not grounds:
            return WHITE
        *rgb, alpha = grounds[0].on_master(grounds[0].part.body)[:, :4].mean(0).tolist()
        return Color(*(round(255 * value) for value in rgb)) if alpha > 0.999 else WHITE

    def _has_pale_edge(self, plan: Plan, views: dict[str, View], canvas: Canvas) -> bool:
        width, height = canvas.box[2:]
        edges = [Box(0, 0, width, 1), Box(0, height - 1, width, 1)]
        edges += [Box(0, 0, 1, height), Box(width - 1, 0, 1, height)]
        grounds = (checks.ground_under(edge, 1, plan, views, self._master) for edge in edges)
        return any(contrast(0, ground).max() * 0.05 - 0.05 > PALE for ground in grounds)

    def _guides(self, plan: Plan, canvas: Canvas) -> Guides:
        lead = self._master.lead
        ink = (lead and lead.part.color) or BLACK
        blocks = (
            BlockGuide(each.item.role, (ElementGuide(each.item.id, each.box, each.size),))
            for each in plan.placed
            if each.item.role != "subject"
        )
        return Guides(
            composition="master",
            arrangement=plan.name,
            ink=ink,
            accent=ink,
            align=_SHARES[self._master.main_alignment],
            blocks=tuple(blocks),
            subject_area=canvas.safe,
            photo_area=canvas.box,
        )


def _is_missed(part: Part) -> bool:
    """A band or a card is there only for what is on it."""
    return not part.is_hidden and part.role not in ("band", "card", "plate")


def _under_the_lead(plan: Plan, master: PreparedMaster, sizes: Sizes) -> Iterator[Placed]:
    """Copy that was smaller than the lead stays so, however their lanes came out."""
    lead = next((each for each in plan.placed if each.item is master.lead), None)
    for each in plan.placed:
        target = sizes.targets[each.item]
        if lead and each.item.copy and plan.name != "master" and not target.is_fixed:
            most = lead.size * max(_MOST_OF_LEAD, each.item.size / lead.item.size)
            shrinking = max(most / each.size, target.least / each.zoom)
            if shrinking < 1:
                old, share = each.box, _SHARES[each.align]
                width, height = old.width * shrinking, old.height * shrinking
                x, y = old.x + share * (old.width - width), old.centre[1] - height / 2
                each = each._replace(box=Box(x, y, width, height))
        yield each


def _pinned(placed: Placed, canvas: Canvas) -> Placed:
    """Where a fix says, as far as that is on the canvas."""
    at, box, safe = placed.item.part.fixed_at, placed.box, canvas.safe
    if at is None:
        return placed
    x = min(max(at[0] * canvas.box.width - box.width / 2, safe.x), safe.right - box.width)
    y = min(max(at[1] * canvas.box.height - box.height / 2, safe.y), safe.bottom - box.height)
    return placed._replace(box=box._replace(x=x, y=y))


def _emptiness(plan: Plan, master: PreparedMaster, canvas: Canvas) -> float:
    """For items that take little of the canvas, or huddle in less of it than on the master."""
    if not plan.placed:
        return 0
    boxes, safe = [each.box.within(canvas.safe) for each in plan.placed], canvas.safe
    lacking = max(_FULL_ENOUGH - math.fsum(box.area for box in boxes) / safe.area, 0)
    now, was = _reach(boxes, safe), _reach([item.box for item in master.items], master.canvas)
    crowding = max(
        math.fsum(p.box.area for p in plan.placed if p.item.copy) / safe.area - _CROWDED, 0
    )
    shortness = max(_LONG_ENOUGH - now, 0)
    huddling = max(min(was, _LONG_ENOUGH) - now, 0)
    return (
        _COST_OF_EMPTINESS * lacking
        + _COST_OF_SHORTNESS * shortness
        + _COST_OF_HUDDLING * huddling
        + _COST_OF_CROWDING * crowding
    )


def _reach(boxes: list[Box], whole: Box) -> float:
    """The share of its width or of its height, whichever is less, that they span together."""
    around = Box.around(boxes)
    return min(around.width / whole.width, around.height / whole.height)
