"""The way in to layout from a master: one design, in any placement."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from everysize.errors import SizeError, unknown
from everysize.layout.finish.border import border_layer, edges_of, melts_into_page
from everysize.layout.master import checks, painted_words
from everysize.layout.master.banded import banded
from everysize.layout.master.copy.breaking import SHARES
from everysize.layout.master.decoration import decorated
from everysize.layout.master.emptiness import emptiness
from everysize.layout.master.ensembles import parted
from everysize.layout.master.items import Item
from everysize.layout.master.layers import plan_layers
from everysize.layout.master.means import contrast
from everysize.layout.master.plan import Placed, Plan, Region
from everysize.layout.master.prepared import PreparedMaster
from everysize.layout.master.rearranged import ARRANGEMENTS, rearranged
from everysize.layout.master.roundels import in_corners, lone_roundel
from everysize.layout.master.selections import Selection, Selections, allowed
from everysize.layout.master.sizes import Sizes
from everysize.layout.master.stretched import stretched
from everysize.layout.master.views import MOST_GAIN, View
from everysize.layout.master.whole import kept_whole
from everysize.layout.measure.canvas import Canvas
from everysize.layout.search import NO_ROOM
from everysize.model.color import BLACK, WHITE, Color
from everysize.model.design import Design
from everysize.model.guides import BlockGuide, ElementGuide, Guides
from everysize.model.layout import Layout
from everysize.model.look import DEFAULT_LOOK
from everysize.model.master import CONTENT_ROLES, Part, Surface
from everysize.model.placement import Placement
from everysize.model.scene import Scene

_COST_OF_OVERLAP, _COST_OF_LOST_CONTRAST = 5, 2.5
_WORTH_OF_A_STICKERS_PLACE = 0.8
# By the log of the change in shape. Under the first, it is not tried.
_COST_OF_PARTING_A_PHOTO = ((0.4, 0.9), (2.8, 0.6))
_COST_OF_LEAVING_A_PHOTO, _OTHER_SHAPE = 0.6, 0.15  # likewise, for a roundel
_COST_OF_A_VACATED_PLACE = 6  # for an item that a fix moves across the whole canvas
_COST_OF_SMALL_TYPE, _COST_OF_CUT_EYES = 1.5, 8
_SQUARISH = (0.8, 2.2)  # ratios that have no room for a subject between two sceneries
_NARROW_MARGIN = 0.06  # of the width
_AS_DRAWN = ("master", "whole")  # arrangements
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
        if photo := loose.photo_to_part():
            split = PreparedMaster(design, surface_of, parted_photo=photo, is_split=True)
            self._planners.append((_Planner(split), 0.0))
            if split.sceneries[1:] and photo.subject_box:
                twice = PreparedMaster(design, surface_of, parted_photo=photo)
                self._planners.append((_Planner(twice, ratios=_SQUARISH), 0.0))
        roundel = lone_roundel(loose.items)
        if roundel and roundel.zone and not loose.is_behind_all(roundel.zone):
            cleared = PreparedMaster(design, surface_of, cleared_photo=roundel.zone)
            self._planners.append((_Planner(cleared, roundel.id), 0.0))

    def layout(self, placement: Placement) -> Layout:
        """Raises `SizeError`."""
        return next(self.alternatives(placement))

    def alternatives(self, placement: Placement) -> Iterator[Layout]:
        """The best first."""
        drafts = [
            (draft.plan.cost + extra, planner, draft)
            for planner, extra in self._planners
            for draft in planner.drafts(placement)
        ]
        if not drafts:
            raise SizeError(NO_ROOM)
        # Views are slow to choose, so a plan gets them only as far as it may be the next best.
        waiting = sorted(drafts, key=lambda each: each[0])
        while waiting:
            best = None
            for number, (cost, planner, draft) in enumerate(waiting):
                most = best[0] - cost if best else math.inf
                if most < -MOST_GAIN:
                    break
                viewed = planner.viewed(draft, most)
                if viewed and viewed.plan.cost - draft.plan.cost < most:
                    best = cost + viewed.plan.cost - draft.plan.cost, number, viewed
            assert best
            _, planner, draft = waiting.pop(best[1])
            yield planner.finished(draft, best[2])


def _is_on_picture(plate: Part, master: PreparedMaster) -> bool:
    return plate.on in master.by_id and master.by_id[plate.on].role in CONTENT_ROLES


def _change_of_shape(master: PreparedMaster, canvas: Canvas) -> float:
    return abs(math.log(canvas.ratio * master.canvas.height / master.canvas.width))


def _is_far_from_its_shape(master: PreparedMaster, canvas: Canvas) -> bool:
    least = _COST_OF_PARTING_A_PHOTO[0][0] if master.parted_id else _OTHER_SHAPE
    is_rearranged = canvas.placement.content == "ad" and master.design.arrangement not in _AS_DRAWN
    return is_rearranged and _change_of_shape(master, canvas) > least


class _Draft(NamedTuple):
    """A plan with its items placed, which lacks the costs of its grounds."""

    plan: Plan
    left_out: list[Item]
    canvas: Canvas


class _Viewed(NamedTuple):
    plan: Plan  # with all of its costs
    views: dict[str, View]  # each backing's, by id


class _Planner:
    """For one way of sorting the master into items."""

    def __init__(
        self,
        master: PreparedMaster,
        roundel: str | None = None,
        ratios: tuple[float, float] = (0, math.inf),
    ) -> None:
        """`roundel` is the id of what lay on its cleared photo. `ratios` bound its canvases."""
        self._ratios = ratios
        self._master, self._roundel = master, roundel
        self._changes_a_photo = bool(master.parted_id or master.cleared_photo)

    def drafts(self, placement: Placement) -> Iterator[_Draft]:
        master = self._master
        canvas = Canvas(placement, master.design, DEFAULT_LOOK)
        if self._changes_a_photo and not _is_far_from_its_shape(master, canvas):
            return
        if not self._ratios[0] < canvas.ratio < self._ratios[1]:
            return
        sizes, items = Sizes(master, canvas), allowed(master, placement)
        if sizes.needs_more_width:
            canvas.margin_x = min(canvas.margin_x, _NARROW_MARGIN * canvas.safe.width)
            sizes = Sizes(master, canvas)
        for plan in self._plans(items, canvas, sizes):
            left_out = [item for item in items if all(item is not p.item for p in plan.placed)]
            self._place(plan, left_out, canvas, sizes)
            yield _Draft(plan, left_out, canvas)

    def _plans(self, items: tuple[Item, ...], canvas: Canvas, sizes: Sizes) -> Iterator[Plan]:
        master, stated = self._master, self._master.design.arrangement
        is_whole_ad = canvas.placement.content == "ad"
        may_be_whole = is_whole_ad and not self._changes_a_photo and canvas.box != master.canvas
        has_painted_words = any(backing.part.words for backing in master.backings)
        if may_be_whole and (stated == "whole" or (has_painted_words and not stated)):
            yield from filter(None, [whole := kept_whole(master, items, canvas, sizes)])
            if whole and stated:
                return
        if not items:
            behind = (each.part for each in master.backings if master.is_behind_all(each.part))
            regions = {part.id: Region(canvas.box) for part in behind}
            if canvas.box != master.canvas:
                yield Plan("master", [], regions, sizes.trim_zoom)
                return
        choices = Selections(items, master, sizes)
        if stated in (None, *_AS_DRAWN) and is_whole_ad and not self._changes_a_photo:
            is_own_size = canvas.box == master.canvas
            plan = self._stretched([Selection(items, 0), *choices.in_turn], canvas, sizes)
            if plan:
                yield plan
                is_unchanged = not any(item.part.element for item in items if item.copy)
                if stated or (is_own_size and is_unchanged):
                    return
        with_band = banded(master, items, canvas, sizes) if items and not stated else ()
        for plan in (*rearranged(master, choices, canvas, sizes), *with_band):
            if self._roundel:
                plan.costs["roundel"] = _COST_OF_LEAVING_A_PHOTO
            yield plan
        roundel = next((item for item in items if item.id == self._roundel), None)
        if roundel and master.cleared_photo:
            rest = Selections(tuple(item for item in items if item is not roundel), master, sizes)
            for plan in rearranged(master, rest, canvas, sizes):
                yield from in_corners(plan, roundel, master.cleared_photo, sizes)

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

    def _place(self, plan: Plan, left_out: list[Item], canvas: Canvas, sizes: Sizes) -> None:
        """Finishes placing the items, and fills in their costs."""
        master = self._master
        planned, plan.placed = plan.placed, [_pinned(each, canvas) for each in plan.placed]
        moved = sum(
            math.dist(old.box.centre, new.box.centre)
            for old, new in zip(planned, plan.placed, strict=True)
        )
        sized = [each for each in plan.placed if each.item.role != "subject"]
        plan.costs |= {
            "sizes": sum(float(sizes.targets[each.item].cost(each.zoom)) for each in sized),
            "line breaks": sum(sizes.way_cost(each.item, each.way) for each in sized),
            "left out": sum(sizes.losses[item] for item in left_out),
            "empty space": float(emptiness(plan, master, canvas)),
            "fixes": _COST_OF_A_VACATED_PLACE * moved / max(canvas.box[2:]),
            "overlap": _COST_OF_OVERLAP * len(list(checks.overlapping(plan))),
        }
        if master.parted_id:
            change = _change_of_shape(master, canvas)
            plan.costs["photo in two"] = float(np.interp(change, *_COST_OF_PARTING_A_PHOTO))
        plan.placed = [member for each in plan.placed for member in parted(each)]
        small = list(checks.small_text(plan.placed, canvas))
        plan.costs["small type"] = _COST_OF_SMALL_TYPE * len(small)

    def viewed(self, draft: _Draft, most: float) -> _Viewed | None:
        """None if its grounds would cost over `most`."""
        master, plan = self._master, draft.plan
        views, grounds = {}, 0.0
        for id, region in plan.regions.items():
            part = master.by_id[id]
            share = 1 / len(master.sceneries) if part.is_scenery else 1
            left = (most + MOST_GAIN - grounds) / share
            views[id] = master.backing(part).view(region.box, plan.placed, left)
            grounds += share * views[id].cost
            if grounds > most + MOST_GAIN:
                return None
        if grounds > most:
            return None
        unreadable = [p for p in plan.placed if checks.lost_contrast(p, plan, views, master)]
        costs = {
            "grounds": grounds,
            "painted words": painted_words.harm(plan, views, master).cost,
            "cut eyes": _COST_OF_CUT_EYES * checks.cuts_eyes(views, master),
            "contrast": _COST_OF_LOST_CONTRAST * len(unreadable),
        }
        return _Viewed(replace(plan, costs=plan.costs | costs), views)

    def finished(self, draft: _Draft, viewed: _Viewed) -> Layout:
        (_, left_out, canvas), (plan, views) = draft, viewed
        master, placement = self._master, canvas.placement
        is_whole_ad = placement.content == "ad"
        plan.decoration = decorated(plan, master, canvas.box) if is_whole_ad else {}
        layers = list(plan_layers(plan, views, master, canvas))
        if placement.border and not master.frames and self._needs_border(plan, views, canvas):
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

    def _needs_border(self, plan: Plan, views: dict[str, View], canvas: Canvas) -> bool:
        """If an edge is pale anywhere, or nearly black all along."""
        for edge in edges_of(canvas.box):
            lightest = checks.ground_under(edge, 1, plan, views, self._master)
            # A contrast with black is (luminance + 0.05) / 0.05.
            if melts_into_page(contrast(0, lightest).max() * 0.05 - 0.05):
                return True
        return False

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
            arrangement="whole" if plan.is_whole else plan.name,
            ink=ink,
            accent=ink,
            align=SHARES[self._master.main_alignment],
            blocks=tuple(blocks),
            subject_area=canvas.safe,
            photo_area=canvas.box,
        )


def _is_missed(part: Part) -> bool:
    """A band or a card is there only for what is on it."""
    return not (part.is_hidden or part.is_scenery) and part.role not in ("band", "card", "plate")


def _pinned(placed: Placed, canvas: Canvas) -> Placed:
    """Where a fix says, as far as that is on the canvas."""
    at, box, safe = placed.item.part.fixed_at, placed.box, canvas.safe
    if at is None:
        return placed
    x = min(max(at[0] * canvas.box.width - box.width / 2, safe.x), safe.right - box.width)
    y = min(max(at[1] * canvas.box.height - box.height / 2, safe.y), safe.bottom - box.height)
    return placed._replace(box=box._replace(x=x, y=y))
