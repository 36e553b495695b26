"""The adaptive method: the cheapest pair of an arrangement and a view of the photo behind it."""

import math
from collections.abc import Iterator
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
from everysize.layout.measure.selections import selections
from everysize.layout.photo.treatments import TREATMENTS, Treatment
from everysize.layout.photo.treatments.base import IMPOSSIBLE, Terms, ViewFit
from everysize.layout.photo.treatments.extended import Extended
from everysize.layout.photo.treatments.panel import Panel
from everysize.layout.photo.views import all_views, floats
from everysize.layout.score.arrangement import TERMS, arrangement_costs
from everysize.layout.score.coverage import BlockBoxes, coverage
from everysize.layout.score.framing import framing_terms, framing_warnings
from everysize.layout.score.legibility import legibility_terms
from everysize.layout.score.risk import risk_warnings
from everysize.layout.score.slot import slot_terms
from everysize.model.advice import Notice
from everysize.model.geometry import Box

NO_ROOM = Notice("no-room", "The copy does not fit legibly.")

_WORTH_TRYING = 0.5  # less copy is tried unless it costs this much more than the best so far
_HOPELESS = 14  # an arrangement that costs this much more is not worth any views
_NEEDS_HYPHENS = 9  # the best cost from which words may be split
_CROWDING_COST, _MISFIT_COST = 6, 4  # for a subject's area that is nothing, or the wrong shape
_FAIR_SHARE, _FAIR_SHARE_OF_A_BANNER = 0.55, 0.5  # of the canvas, for the subject's area
_AIR = 0.5  # between copy and subject, in gaps
_THINNEST_PHOTO, _THINNEST_SLOT = 4, 16  # px
_LEAST_WEIGHT = 1e-9
_FIRST_ROUND = 150  # views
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
        self._treatments = _allowed_treatments(context, self._arrangements[0])
        named = [each for each in self._treatments if each.name in design.compositions]
        with_whole_photo = any(each.shows_whole_photo for each in named)
        self._views = all_views(areas, photo, canvas, design.crop, with_whole_photo)

        index = self._views.arrangement
        fit = ViewFit.of(self._views, self._blocks.are_in(areas).take(index), canvas)
        self._treatment_of_view, treatment_terms = self._cheapest_treatments(fit)
        own_costs = floats([costs for _, costs in costed]).T.take(index, 1)
        terms = dict(zip(TERMS, own_costs, strict=True))
        terms |= treatment_terms | framing_terms(fit, photo, canvas)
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
        if any(any(each.hidden_margins) for each in self._treatments):
            margins = floats([each.hidden_margins for each in self._treatments]).T
            inset = margins.take(treatment, 1) * (views.area[2:] - views.area[:2])
            views.area = views.area + np.concatenate([inset, -inset])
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
        return Choice(
            self._arrangements[views.arrangement[view]],
            treatment,
            whole_photo=Box(*views.origin[:, view].tolist(), *views.size[:, view].tolist()),
            photo_area=Box.between(*views.area[:, view].tolist()),
            score=score,
            notices=tuple(notices),
            is_faultless=score.get("faults") == 0,
        )


def best_with_slot(context: Context, preferred: str | None = None) -> Choice:
    """For a placeholder photo, which has no views: a panel beside the best slot for any product."""
    canvas, weights = context.canvas, context.prepared.look.weights
    thinnest = min(_THINNEST_SLOT, canvas.safe.height)
    best: tuple[float, Arrangement, dict[str, float]] | None = None
    for arrangement, costs in costed_arrangements(context, _ANY_PRODUCT):
        if min(arrangement.subject_area.width, arrangement.subject_area.height) < thinnest:
            continue
        score = dict(zip(TERMS, costs, strict=True)) | slot_terms(arrangement, canvas)
        total = sum(cost * weights.get(name, 1) for name, cost in score.items())
        if arrangement.name != preferred:
            total += _OTHER_ARRANGEMENT_COST
        if best is None or total < best[0]:
            best = total, arrangement, score
    if best is None:
        raise SizeError(NO_ROOM)
    _, arrangement, score = best
    slot = reaching(arrangement.subject_area, canvas.safe, canvas.box)
    side = max(slot.width, slot.height)
    whole_photo = Box(slot.x, slot.y, side, side)
    return Choice(arrangement, Panel(), whole_photo, slot, score, is_faultless=True)


def costed_arrangements(context: Context, subject: SubjectShape) -> list[Costed]:
    """From the full ad down, until leaving more out cannot pay. Hyphens are a last resort."""
    prepared, canvas = context.prepared, context.canvas
    options = selections(prepared, canvas.placement)
    fair = _fair_share(canvas, subject) * canvas.safe.area
    stated, found, best = prepared.design.arrangement, [], math.inf
    for may_hyphenate in (False, True):
        for selection in options:
            if selection.cost > best + _WORTH_TRYING:
                break
            fitter = BlockFitter(selection, canvas, context.sizes, may_hyphenate)
            for arrangement in arrangements(fitter, subject, stated, prepared.is_leftward):
                costs = arrangement_costs(arrangement, fitter)
                best = min(best, sum(costs) + _crowding(arrangement.subject_area, fair, subject))
                found.append(Costed(arrangement, costs))
        if best < _NEEDS_HYPHENS:
            break
    if not found:
        raise SizeError(NO_ROOM)
    return [each for each in found if sum(each.costs) < best + _HOPELESS]


def _subject_shape(context: Context) -> SubjectShape:
    for prepared in context.prepared.in_full:
        if prepared.element.block == "product":
            return SubjectShape(aspect_of(prepared))
    return context.photo.framing.shape


def _fair_share(canvas: Canvas, subject: SubjectShape) -> float:
    if canvas.ratio > proportions.BANNER:
        return min(_FAIR_SHARE_OF_A_BANNER, subject.aspect / canvas.ratio)
    return _FAIR_SHARE if subject.aspect else 0


def _crowding(area: Box, fair: float, subject: SubjectShape) -> float:
    """A guess, before any view, at what a subject's area will cost. `fair` is in square pixels."""
    if not fair:
        return 0
    cost = _CROWDING_COST * max(1 - area.area / fair, 0)
    return cost if subject.fits(area) else cost + _MISFIT_COST


def _allowed_treatments(context: Context, fullest: Arrangement) -> list[Treatment]:
    design = context.prepared.design
    known = [treatment.name for treatment in TREATMENTS]
    stated = set(design.compositions)
    if stated and stated != set(known):
        return [treatment for treatment in TREATMENTS if treatment.name in stated]
    if fullest.selection.elements or context.photo.analysis.is_cutout:
        return TREATMENTS
    # With no copy it is a smart crop. It may be extended only to hold what the user marked to
    # keep, or as the clean image that a network asks for.
    without_copy = [treatment for treatment in TREATMENTS if not treatment.needs_copy]
    if design.elements or design.photo.keep:
        return without_copy
    return [treatment for treatment in without_copy if not isinstance(treatment, Extended)]
