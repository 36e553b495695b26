"""The adaptive method: the cheapest pair of an arrangement and a view of the photo behind it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

import numpy as np

from everysize.errors import SizeError
from everysize.layout.arrange.arrangement import Arrangement, SubjectShape, reaching
from everysize.layout.arrange.candidates import arrangements
from everysize.layout.context import Choice, Context
from everysize.layout.measure import proportions
from everysize.layout.measure.blocks import BlockFitter
from everysize.layout.measure.canvas import Canvas
from everysize.layout.measure.elements import aspect_of
from everysize.layout.measure.selections import selections, within_room
from everysize.layout.photo.treatments import TREATMENTS, Treatment
from everysize.layout.photo.treatments.base import IMPOSSIBLE, Terms, ViewFit
from everysize.layout.photo.treatments.extended import Extended
from everysize.layout.photo.treatments.none import NoPhoto
from everysize.layout.photo.treatments.panel import Panel
from everysize.layout.photo.views import all_views, floats
from everysize.layout.score.arrangement import TERMS, arrangement_costs
from everysize.layout.score.coverage import BlockBoxes, coverage
from everysize.layout.score.framing import SPECK, bare_crop_terms, framing_terms, framing_warnings
from everysize.layout.score.legibility import legibility_terms
from everysize.layout.score.risk import risk_warnings
from everysize.layout.score.slot import slot_terms
from everysize.model.advice import Assignment, Blank, Notice
from everysize.model.geometry import Box

NO_ROOM = Notice("no-room", "The copy does not fit legibly.")
_NO_PHOTO = Notice(
    "no-photo",
    "This placement is a photo, and the ad has none.",
    suggestion=(Assignment(("image",), Blank("photo")),),
)

_LEAST_PICTURE = 0.25  # of its fair share: with less, copy is given up
_WORTH_THE_PICTURE = 4.5  # the cost that the copy must be spared
_WORTH_A_LOW_PICTURE = 0.5  # likewise, where a whole offer has only one line
_SMALL_CANVAS = 190  # px in a unit: a smaller one may lose its picture, as a strip may
_HOPELESS = 14  # an arrangement that costs this much more is not worth any views
_CROWDING_COST, _MISFIT_COST = 6, 4  # for a subject's area that is nothing, or the wrong shape
_FAIR_SHARE, _FAIR_SHARE_OF_A_BANNER = 0.55, 0.5  # of the canvas, for the subject's area
_AIR = 0.5  # between copy and subject, in gaps
_THINNEST_PHOTO, _THINNEST_SLOT = 4, 16  # px
_LEAST_WEIGHT = 1e-9
_FIRST_ROUND = 150  # views
_NO_PICTURE = SubjectShape(aspect=0, has_picture=False)
_ANY_PRODUCT = SubjectShape(aspect=1)
_OTHER_ARRANGEMENT_COST = 1


class Costed(NamedTuple):
    arrangement: Arrangement
    costs: tuple[float, ...]  # one for each of `TERMS`


class Search:
    """Costs every view in two steps: quick terms for all, and the slow ones for the promising.

    Arrays have one entry a view, unless they are of some `chosen` views, which are indices.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        photo, canvas = context.photo, context.canvas
        costed = costed_arrangements(context, _subject_shape(context))
        self._arrangements = [arrangement for arrangement, _ in costed]
        self._blocks = BlockBoxes.of([arrangement.blocks for arrangement in self._arrangements])
        areas = [arrangement.subject_area for arrangement in self._arrangements]
        design = context.prepared.design
        self._treatments = _allowed_treatments(context, self._arrangements)
        named = [each for each in self._treatments if each.name in design.compositions]
        is_plain = not any(each.is_photo_ground for each in self._treatments)
        with_whole_photo = is_plain or any(each.shows_whole_photo for each in named)
        self._views = all_views(self._arrangements, photo, canvas, design.crop, with_whole_photo)

        index = self._views.arrangement
        fit = ViewFit.of(self._views, self._blocks.are_in(areas).take(index), canvas)
        self._treatment_of_view, treatment_terms = self._cheapest_treatments(fit)
        own_costs = floats([costs for _, costs in costed]).T.take(index, 1)
        terms = dict(zip(TERMS, own_costs, strict=True))
        framing = framing_terms(fit, photo, canvas)
        if not self._arrangements[0].selection.elements:
            framing = bare_crop_terms(framing, fit, photo, canvas)
        terms |= treatment_terms | framing
        emptiness = floats([arrangement.emptiness for arrangement in self._arrangements])
        weight = floats([treatment.emptiness_cost for treatment in self._treatments])
        empty_space = emptiness.take(index) * weight.take(self._treatment_of_view)
        terms["empty space"] = empty_space + terms.get("empty space", 0)
        self._quick_terms, self._lower_bound = terms, self._weighted_sum(terms)
        if self._lower_bound.min() == IMPOSSIBLE:
            names = " or ".join(treatment.name for treatment in self._treatments)
            raise SizeError(
                Notice("no-composition", f"No {names} layout is possible at this size.")
            )

    def best(self) -> Choice:
        """Exact: the views that are left unmeasured already cost more than the winner does."""
        bound = self._lower_bound
        count = min(_FIRST_ROUND, len(bound) - 1)
        chosen = np.flatnonzero(bound <= np.partition(bound, count)[count])
        totals, terms = self._measured(chosen)
        rivals = np.flatnonzero(bound <= totals.min())
        if len(rivals) > len(chosen):
            chosen = rivals
            totals, terms = self._measured(chosen)
        return self._choice(chosen, terms, int(totals.argmin()))

    def ranked(self) -> Iterator[Choice]:
        """The best of each arrangement's name in each treatment, the best first."""
        chosen = np.flatnonzero(self._lower_bound < IMPOSSIBLE)
        totals, terms = self._measured(chosen)
        given = set()
        for among_chosen in totals.argsort(kind="stable").tolist():
            view = chosen[among_chosen]
            kind = (
                self._arrangements[self._views.arrangement[view]].name,
                self._treatment_of_view[view],
            )
            if kind not in given:
                given.add(kind)
                yield self._choice(chosen, terms, among_chosen)

    def _cheapest_treatments(self, fit: ViewFit) -> tuple[np.ndarray, Terms]:
        """For each view, an index into the treatments, and that treatment's terms."""
        context = self._context
        offers = [each.costs(fit, context.photo, context.canvas) for each in self._treatments]
        cheapest, lowest = np.zeros(len(fit.bare), np.intp), self._weighted_sum(offers[0])
        for index, offer in enumerate(offers[1:], start=1):
            total = self._weighted_sum(offer)
            cheapest[total < lowest] = index
            lowest = np.minimum(lowest, total)
        terms: Terms = {}
        for index, offer in enumerate(offers):
            is_chosen = cheapest == index
            for name, costs in offer.items():
                np.copyto(terms.setdefault(name, np.zeros_like(fit.bare)), costs, where=is_chosen)
        terms["composition"][fit.shortest_side < _THINNEST_PHOTO] = IMPOSSIBLE
        return cheapest, terms

    def _measured(self, chosen: np.ndarray) -> tuple[np.ndarray, Terms]:
        """The whole cost of some views, and their slow terms."""
        photo, air = self._context.photo, _AIR * self._context.canvas.gap
        views, treatment = self._views[chosen], self._treatment_of_view.take(chosen)
        seen = coverage(views, self._blocks, photo, air)
        exposure = floats([each.exposure for each in self._treatments]).take(treatment)
        shade_cost = floats([each.shade_cost for each in self._treatments]).take(treatment)
        terms = legibility_terms(seen, exposure, shade_cost, photo)
        return self._lower_bound.take(chosen) + self._weighted_sum(terms), terms

    def _weighted_sum(self, terms: Terms) -> np.ndarray:
        weights = self._context.prepared.look.weights
        first, *rest = (
            # What is impossible stays so, even with a weight of 0.
            costs * max(weights[name], _LEAST_WEIGHT) if name in weights else costs
            for name, costs in terms.items()
        )
        return sum(rest, first)

    def _choice(self, chosen: np.ndarray, slow_terms: Terms, among_chosen: int) -> Choice:
        views, view = self._views, chosen[among_chosen]
        score = {name: float(costs[view]) for name, costs in self._quick_terms.items()}
        score |= {name: float(costs[among_chosen]) for name, costs in slow_terms.items()}
        treatment = self._treatments[self._treatment_of_view[view]]
        notices = [*treatment.warnings(score), *framing_warnings(score)]
        if not score.get("faults"):  # which has a surer warning of its own
            notices += risk_warnings(score)
        arrangement = self._arrangements[views.arrangement[view]]
        slot = arrangement.slot if views.is_in_slot[view] else None
        return Choice(
            arrangement,
            treatment,
            whole_photo=Box(*views.origin[:, view].tolist(), *views.size[:, view].tolist()),
            photo_area=slot.box if slot else self._context.canvas.box,
            score=score,
            notices=tuple(notices),
            is_in_slot=bool(slot),
            is_faultless=score.get("faults") == 0,
        )


def best_choice(context: Context) -> Choice:
    """The search's winner; or else no picture, where this size has no room for one worth seeing."""
    design, canvas = context.prepared.design, context.canvas
    has_copy = bool(design.elements) and canvas.placement.content == "ad"
    if not design.photo.image and not has_copy and "product" in context.prepared.forms:
        return _without_picture(context)
    if not design.photo.image and not has_copy:
        raise SizeError(_NO_PHOTO)
    if has_copy and not context.prepared.wants_photo:
        return _without_picture(context)
    is_free = not (design.compositions or design.crop or design.photo.keep)
    is_small = canvas.ratio > proportions.STRIP or canvas.unit < _SMALL_CANVAS
    may_go = NoPhoto.name in design.compositions or (is_free and is_small)
    if not (has_copy and may_go) or design.element("product"):
        return Search(context).best()
    try:
        choice = Search(context).best()
    except SizeError:
        return _without_picture(context)
    is_cramped = not _leads(choice.arrangement, context)
    is_speck = choice.score.get("speck", 0) >= SPECK
    # With a price or small print too, the picture may be what crams the copy.
    has_offer = any(design.element(role) for role in ("price", "legal"))
    is_full = has_offer and canvas.safe.height < proportions.HIGH_STRIP
    if is_cramped or is_speck or is_full:
        with suppress(SizeError):
            bare = _without_picture(context)
            relief = sum(choice.score[name] - bare.score[name] for name in TERMS)
            if is_cramped or (is_speck and _leads(bare.arrangement, context)):
                return bare
            is_crammed = is_full and canvas.safe.height < proportions.LOW_STRIP
            worth = _WORTH_A_LOW_PICTURE if is_crammed else _WORTH_THE_PICTURE
            if relief + choice.score.get("speck", 0) > worth:
                return bare
    return choice


def _without_picture(context: Context) -> Choice:
    weights, treatment = context.prepared.look.weights, NoPhoto()
    choices = []
    subject = _subject_shape(context) if "product" in context.prepared.forms else _NO_PICTURE
    for arrangement, costs in costed_arrangements(context, subject):
        score = dict(zip(TERMS, costs, strict=True))
        score["empty space"] = treatment.emptiness_cost * arrangement.emptiness
        canvas = context.canvas.box
        choices.append(Choice(arrangement, treatment, canvas, canvas, score, is_faultless=True))
    return min(choices, key=lambda choice: _total(choice.score, weights))


def best_with_slot(context: Context, preferred: str | None = None) -> Choice:
    """For a placeholder photo, which has no views: a panel beside the best slot for any product."""
    canvas, weights = context.canvas, context.prepared.look.weights
    thinnest = min(_THINNEST_SLOT, canvas.safe.height)
    best: tuple[float, Arrangement, dict[str, float]] | None = None
    for arrangement, costs in costed_arrangements(context, _ANY_PRODUCT):
        area = arrangement.subject_area
        if min(area.width, area.height) < thinnest:
            continue
        score = dict(zip(TERMS, costs, strict=True)) | slot_terms(arrangement, canvas)
        total = _total(score, weights)
        if arrangement.name != preferred:
            total += _OTHER_ARRANGEMENT_COST
        if best is None or total < best[0]:
            best = total, arrangement, score
    if best is None:
        raise SizeError(NO_ROOM)
    _, arrangement, score = best
    slot = arrangement.slot
    box = slot.box if slot else reaching(arrangement.subject_area, canvas.safe, canvas.box)
    side = max(box.width, box.height)
    whole_photo = Box(box.x, box.y, side, side)
    return Choice(
        arrangement, Panel(), whole_photo, box, score, is_in_slot=bool(slot), is_faultless=True
    )


def _total(score: dict[str, float], weights: dict[str, float]) -> float:
    return sum(cost * weights.get(name, 1) for name, cost in score.items())


def costed_arrangements(context: Context, subject: SubjectShape) -> list[Costed]:
    """Those of the fullest selection that the canvas has room for. Hyphens are a last resort."""
    prepared, canvas = context.prepared, context.canvas
    options = selections(prepared, canvas.placement)
    options = within_room(options, canvas.placement, prepared.has_picture)
    stated, found = prepared.design.arrangement, []
    for may_hyphenate, selection in product((False, True), options):
        fitter = BlockFitter(selection, canvas, context.sizes, may_hyphenate)
        made = list(arrangements(fitter, subject, stated, prepared.is_leftward))
        found += [Costed(each, arrangement_costs(each, fitter)) for each in made]
        if any(_leads(each, context) and _has_room(each, subject, canvas) for each in made):
            break
    if not found:
        raise SizeError(NO_ROOM)
    fair = _fair_share(canvas, subject) * canvas.safe.area
    best = min(sum(costs) + _crowding(each.subject_area, fair, subject) for each, costs in found)
    return [each for each in found if sum(each.costs) < best + _HOPELESS]


def _leads(arrangement: Arrangement, context: Context) -> bool:
    """Whether its headline, if it has one, is large enough."""
    least = context.sizes.headline.prominent
    return not any(0 < placed.block.headline_size < least for placed in arrangement.blocks)


def _has_room(arrangement: Arrangement, subject: SubjectShape, canvas: Canvas) -> bool:
    least = _LEAST_PICTURE * min(_fair_share(canvas, subject), _FAIR_SHARE) * canvas.safe.area
    return (arrangement.slot.box if arrangement.slot else arrangement.subject_area).area >= least


def _subject_shape(context: Context) -> SubjectShape:
    for prepared in context.prepared.in_full:
        if prepared.element.block == "product":
            return SubjectShape(aspect_of(prepared))
    return context.photo.framing.shape


def _fair_share(canvas: Canvas, subject: SubjectShape) -> float:
    if not subject.has_picture:
        return 0
    if canvas.ratio > proportions.BANNER:
        return min(_FAIR_SHARE_OF_A_BANNER, subject.aspect / canvas.ratio)
    return _FAIR_SHARE if subject.aspect else 0


def _crowding(area: Box, fair: float, subject: SubjectShape) -> float:
    """A guess, before any view, at what a subject's area will cost. `fair` is in square pixels."""
    if not fair:
        return 0
    cost = _CROWDING_COST * max(1 - area.area / fair, 0)
    return cost if subject.fits(area) else cost + _MISFIT_COST


def _allowed_treatments(context: Context, tried: list[Arrangement]) -> list[Treatment]:
    design, fullest = context.prepared.design, tried[0]
    known = [treatment.name for treatment in TREATMENTS]
    stated = set(design.compositions)
    if stated and stated != set(known):
        return [treatment for treatment in TREATMENTS if treatment.name in stated]
    if context.photo.analysis.is_cutout:
        return TREATMENTS
    if fullest.selection.elements:
        # One campaign has one ground. A panel is only a last resort where that is the photo.
        plain = [treatment for treatment in TREATMENTS if not treatment.is_photo_ground]
        has_slot = any(arrangement.slot for arrangement in tried)
        return TREATMENTS if context.canvas.look.is_on_photo or not has_slot else plain
    # With no copy it is a smart crop. It may be extended only to hold what the user marked to
    # keep, or as the clean image that a network asks for.
    without_copy = [treatment for treatment in TREATMENTS if not treatment.needs_copy]
    if design.elements or design.photo.keep:
        return without_copy
    return [treatment for treatment in without_copy if not isinstance(treatment, Extended)]
