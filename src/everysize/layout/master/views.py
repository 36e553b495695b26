"""Which part of a ground or a photo to show, so that each item lies on what it lay on before."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from everysize.layout.master.items import Item
from everysize.layout.master.means import (
    ALPHA,
    BUSYNESS,
    SUBJECT,
    Grid,
    contrast,
    deviation_of,
    nearest_to,
)
from everysize.layout.master.plan import Placed
from everysize.layout.master.windows import (
    SEGMENTS,
    covered_by,
    in_region,
    kept_within,
    segments_of,
    share_in,
    through,
    windows_of,
)
from everysize.model.color import SMALL_TEXT_CONTRAST
from everysize.model.geometry import Box, Matrix
from everysize.model.master import Part, Surface, touched_edges

_WHOLE = Box(0, 0, 1, 1)
_COST_OF_SOFTNESS = 1.0
_COST_OF_BLUR, _SHARP = 2, 1.5  # how far a photo may be enlarged at no cost
_COST_OF_A_PATCH, _COST_OF_A_LOST_PATTERN = 1.5, 1
_FLAT = 0.01  # how far the colours of a flat ground may differ
_SAME_SHAPE = 0.004  # the log of the change
_ZOOMS, _OFFSETS, _SCENERY_OFFSETS = (1, 1.15, 1.35, 1.65), 13, 9  # the last two are counts
_SCENERY_ZOOMS, _COST_OF_CALM_ZOOM, _COST_OF_BUSY_ZOOM = (1, 1.3, 1.7, 2.3, 3, 4, 6), 0.15, 1.5
_COST_OF_A_HOLE, _COST_OF_UNSEEN_SCENERY, _COST_OF_UNEVEN_SCENERY = 20, 1.2, 5
_STRETCHES = ((0, 1), (0, 0.6), (0.2, 0.8), (0.4, 1), (0, 0.3), (0.35, 0.65), (0.7, 1))
_STRETCHED = np.array([(x[0], y[0], x[1], y[1]) for x, y in product(_STRETCHES, repeat=2)])
_COST_OF_NARROWING = 0.2
_LINE = np.array([-0.02, -0.02, 0.02, 0.02])  # what makes a line a thin box
_AROUND = 1.5 * _LINE
_COST_OF_CUTTING_DETAIL, _COST_OF_CUTTING_A_PATTERN = 1.2, 0.3
_COST_OF_A_FADED_EDGE = 8
_FRINGE = 1  # px of a photo's box that may be clear, since it is rounded outwards
_TRIED_IN_TURN = (32, 160)  # counts of windows, after which the best so far rules out others

_COST_OF_COLOR, _COST_OF_CONTRAST, _COST_OF_BUSYNESS = 1.2, 1.8, 2.2
_ON_A_PLATE = 0.15  # how much those count for an item that brings its own ground
_CONTRAST_OF_A_PLATE = 1.8  # with less, its shape is lost
_FAINT, _COST_OF_VANISHING = 1.35, 6  # a contrast under which words fade out, to nothing at 1
_COST_OF_ZOOM, _COST_OF_STRAYING, _COST_OF_TURNING = 1.0, 0.15, 0.08
_COST_OF_STRAYING_NEARBY, _NEARBY = 12, 0.3  # where the shape has changed by less than this
_COST_OF_LOST_SUBJECT, _COST_OF_CUT_HEAD, _COST_OF_COVERED_HEAD = 0.9, 1.5, 5
_COST_OF_CUT_EYES, _COST_OF_OFF_CENTRE, _COST_OF_COVERED_SUBJECT = 5, 0.9, 2
_COST_OF_A_HEADLESS_BODY, _COST_OF_AN_OFF_CENTRE_HEAD = 6, 8
_LOWEST_HEAD, _COST_OF_A_SUNKEN_HEAD = 0.65, 12  # of the way down: lower, it only peers over
TOP_OF_SUBJECT = Box(0, 0, 1, 0.3)  # a crop should lose its foot first
_COST_OF_A_LOST_TOP = 4
_UPPER_PART = Box(0, 0, 1, 0.6)  # of a subject: where its head is, even in a close-up
_COST_OF_A_LOST_CROWN, _COST_OF_A_LOST_CHIN = 6, 12
_UNDER_A_ROUNDEL = 0.3  # of the cost of covering a subject
_COST_OF_MARKED = 8  # losing a region to keep, or showing one to avoid
NEARLY_ALL = 0.9  # of the box round some words, which has a margin
_COST_OF_SLICED_WORDS, _COST_OF_LOST_WORDS = 2, 0.3
_TITLE = 0.12  # of a photo's shorter side, for a line's box
_WEIGHT_OF_BARE_PHOTO = 0.5  # since its lane's length has been costed already
_HEART = Box(0.2, 0.2, 0.6, 0.6)  # and its middle last
_CLOSE_UP = 0.5  # of a photo's side, for its subject's
_OF_A_CLOSE_UP = 0.75  # of its shorter side
_COST_OF_A_LOST_HEART = 4
MOST_GAIN = 0.5  # a wider view of a soft photo costs less than nothing
_GRAZE = 0.03  # of a subject's box, whose corners are mostly empty
_BUST = Box(-0.08, -0.03, 1.16, 1.65)  # a head, with its shoulders and some air
_EYES = Box(0.15, 0.35, 0.7, 0.3)  # of a head: what to show if not all of it fits


class View(NamedTuple):
    window: Box
    is_turned: bool = False  # across and down are exchanged
    cost: float = 0


class Backing:
    """A ground, photo, band or card. Its boxes are in the master's pixels."""

    def __init__(self, part: Part, surface: Surface | None, patches: Sequence[Box] = ()) -> None:
        """`patches` are where it was filled in, behind what was lifted off it."""
        self.part, self._patches = part, patches
        self._columns = surface.width if surface else math.inf
        self._on_master: dict[Box, np.ndarray] = {}
        # Windows and their costs, by a region and by its shape.
        self._crops: dict[Box, tuple[np.ndarray, np.ndarray]] = {}
        self._sceneries: dict[float, tuple[np.ndarray, np.ndarray]] = {}
        self._is_flat = surface is None or float(np.ptp(surface.colors, (0, 1)).max()) < _FLAT
        self.has_room_of_its_own = False  # its subject is an item, which a plan may leave out
        self.heads: list[Box] = []
        self.subject_box: Box | None = None
        self.keep: list[Box] = []  # these two as the ad file marks them
        self.avoid: list[Box] = []
        if surface:
            subject = np.zeros_like(surface.busyness)
            if surface.subject and surface.subject.parts:
                subject = cv2.resize(surface.subject.mask, subject.shape)
            self._grid = Grid(
                np.dstack([surface.colors, surface.busyness, subject, surface.squares])
            )
        else:
            flat = [*(part.color or (255, 255, 255)), 255, 0, 0, 0]
            self._grid = Grid(np.array([[flat]]) / 255)
        if surface and surface.subject:
            self.keep = [region.laid_on(part.box) for region in surface.subject.keep]
            self.avoid = [region.laid_on(part.box) for region in surface.subject.avoid]
            shown = (head.laid_on(part.box) for head in surface.subject.heads)
            self.heads = [head.within(part.body) for head in shown if head.overlaps(part.body)]
            if surface.subject.box and surface.subject.box.laid_on(part.box).overlaps(part.body):
                self.subject_box = surface.subject.box.laid_on(part.box).within(part.body)

    @cached_property
    def title(self) -> Box | None:
        """Round level words in a photo that are large enough to be its point, with some air."""
        body, side = self.part.body, min(self.part.box[2:])
        lines = [
            line
            for line in self.part.words
            if line.width / 2 > line.height > _TITLE * side and body.grown(1).holds(line)
        ]
        if self.part.role != "photo" or not lines:
            return None
        return Box.around(lines).grown(_GRAZE * side).within(body)

    @property
    def must_show(self) -> Box | None:
        busts = (_BUST.laid_on(head).within(self.part.body) for head in self.heads)
        vital = [*busts, *self.keep]
        return Box.around(vital) if vital else self.subject_box

    def least_shown(self, is_strip: bool) -> Box | None:
        """What of its subject, or of its title, the tightest crop still has."""
        if self.title and not (self.heads or self.keep):
            return self.title
        if self.heads and is_strip:
            return Box.around([*self.heads, *self.keep])
        box = self.must_show
        if box is None or self.heads or self.keep:
            return box
        # A close-up that the designer has cropped already bears more.
        body = self.part.body
        is_close_up = max(box.width / body.width, box.height / body.height) > _CLOSE_UP
        is_cropped = len(touched_edges(box.grown(_GRAZE * min(box[2:])), body)) > 1
        if not (is_close_up and is_cropped):
            return box
        side, (x, y) = _OF_A_CLOSE_UP * min(box[2:]), box.centre
        return Box(x - side / 2, y - side / 2, side, side)

    def lost_of_upper_part(self, windows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The shares of its subject's upper part that lie above each window, and below it."""
        assert self.subject_box
        upper = self.window_of(_UPPER_PART.laid_on(self.subject_box))
        above, below = windows[:, 1] - upper.y, upper.bottom - windows[:, 3]
        return (above / upper.height).clip(0, 1), (below / upper.height).clip(0, 1)

    def window_of(self, box: Box) -> Box:
        return Matrix.between(self.part.box, _WHOLE).around(box)

    def on_master(self, box: Box) -> np.ndarray:
        """(SEGMENTS, 7): the means of its channels under a box of the master."""
        if box not in self._on_master:
            self._on_master[box] = self._grid.means(segments_of(self.window_of(box), box))
        return self._on_master[box]

    def under(self, box: Box, region: Box, view: View) -> np.ndarray:
        """Likewise, for a box of the canvas."""
        places = in_region(segments_of(box, box), region, view.is_turned)
        return self._grid.means(through(places, np.array([view.window.edges])))[0]

    def view(self, region: Box, placed: Sequence[Placed], most: float = math.inf) -> View:
        """`placed` are all the items on the canvas. A view that costs over `most` may be any."""
        part = self.part
        own = self.window_of(part.body)
        change = math.log(region.width / region.height * part.body.height / part.body.width)
        if (
            (abs(change) < _SAME_SHAPE and not part.is_scenery)
            or (self._is_flat and part.stretches)
            or part.role in ("band", "card")
        ):
            return View(own)
        plates = {each.item.id for each in placed if each.item.role == "plate"}
        riders = [
            each
            for each in placed
            if each.item.role != "subject"
            and each.item.part.on not in plates
            and each.box.overlaps(region)
            and (each.item.zone is None or each.item.zone.role != "band")
        ]
        if part.stretches:
            return self._stretched(own, region, riders, change)
        if part.is_scenery:
            return self._without_subject(own, region, riders, most)
        slot = next((each.box for each in placed if each.item.part is part), None)
        if not self.has_room_of_its_own:
            slot = region
        return self._cropped(own, region, riders, slot, change, most)

    def _stretched(self, own: Box, region: Box, riders: list[Placed], change: float) -> View:
        windows = through(_STRETCHED, np.array([own.edges]))[0]
        narrowing = -_COST_OF_NARROWING * np.log((_STRETCHED[:, 2:] - _STRETCHED[:, :2]).prod(1))
        views = []
        has_turned = (region.width > region.height) != (
            self.part.body.width > self.part.body.height
        )
        for is_turned in (False, True) if has_turned and abs(change) > 1 else (False,):
            costs = narrowing + self._riders_cost(windows, region, riders, is_turned)
            best = int(costs.argmin()) if abs(change) > _NEARBY else 0
            cost = float(costs[best]) + (_COST_OF_TURNING if is_turned else 0)
            views.append(View(Box.between(*windows[best].tolist()), is_turned, cost))
        return min(views, key=lambda view: view.cost)

    def _without_subject(self, own: Box, region: Box, riders: list[Placed], most: float) -> View:
        shape = self._shape_of(region)
        if shape not in self._sceneries:
            self._sceneries[shape] = self._scenery_windows(own, shape)
        return self._best_under(riders, region, *self._sceneries[shape], most)

    def _scenery_windows(self, own: Box, shape: float) -> tuple[np.ndarray, np.ndarray]:
        """With their costs. A small one will do, if it is so calm that enlarging does not show."""
        windows = windows_of(
            [min(1, shape) / zoom for zoom in _SCENERY_ZOOMS], shape, _SCENERY_OFFSETS
        )
        means = self._grid.means(windows)
        zooms = np.log(min(1, shape) / (windows[:, 2] - windows[:, 0]))
        costs = zooms * (_COST_OF_CALM_ZOOM + _COST_OF_BUSY_ZOOM * means[:, BUSYNESS])
        around = self._grid.means(windows + _AROUND)  # the subject's outline is rough
        costs += _COST_OF_A_HEADLESS_BODY * np.sqrt(around[:, SUBJECT].clip(0))
        costs += _COST_OF_UNEVEN_SCENERY * deviation_of(means)[:, 0]
        costs += _COST_OF_A_HOLE * (1 - means[:, ALPHA])
        areas = (windows[:, 2:] - windows[:, :2]).prod(1)
        costs += _COST_OF_UNSEEN_SCENERY * (1 - share_in(own, windows) * own.area / areas)
        for marked in map(self.window_of, [*self.avoid, *self.heads, *self.part.words]):
            costs += _COST_OF_MARKED * share_in(marked, windows) ** 0.5
        return windows, costs

    def _best_under(
        self, riders: list[Placed], region: Box, windows: np.ndarray, costs: np.ndarray, most: float
    ) -> View:
        """The riders' cost is slow to find, so it is added only to the `costs` that may win."""
        totals = np.full(len(costs), np.inf)
        for chosen in np.split(costs.argsort(kind="stable"), _TRIED_IN_TURN):
            hopeful = chosen[costs[chosen] < min(totals.min(), most)]
            if len(hopeful):
                added = self._riders_cost(windows[hopeful], region, riders, is_turned=False)
                totals[hopeful] = costs[hopeful] + added
        best = int(totals.argmin())
        return View(Box.between(*windows[best].tolist()), False, float(totals[best]))

    def _shape_of(self, region: Box) -> float:
        """The width, in heights, of the windows that suit it."""
        return region.width / region.height * self.part.box.height / self.part.box.width

    def _cropped(
        self,
        own: Box,
        region: Box,
        riders: list[Placed],
        slot: Box | None,
        change: float,
        most: float,
    ) -> View:
        if region not in self._crops:
            self._crops[region] = self._crop_windows(own, region, change)
        windows, costs = self._crops[region]
        costs = costs + self._subject_cost(windows, region, riders, slot)
        costs += self._words_cost(windows, region, riders)
        costs += self._patches_cost(windows, region, riders)
        if riders:
            return self._best_under(riders, region, windows, costs, most)
        if self.part.role == "photo":
            clearness = 1 - self._grid.means(windows)[:, ALPHA]
            costs += _COST_OF_A_FADED_EDGE * clearness * min(abs(change) / _NEARBY, 1)
        best = int(costs.argmin())
        return View(
            Box.between(*windows[best].tolist()), False, _WEIGHT_OF_BARE_PHOTO * float(costs[best])
        )

    def _crop_windows(self, own: Box, region: Box, change: float) -> tuple[np.ndarray, np.ndarray]:
        """With what each costs, whatever lies on it."""
        shape = self._shape_of(region)
        natural, widest = min(own.width, own.height * shape), min(1, shape)
        widths = {widest, math.sqrt(widest * natural), *(natural / zoom for zoom in _ZOOMS)}
        windows = windows_of(sorted(widths), shape, _OFFSETS)
        if self.title:  # it may have only one place in a window, which no step of the grid hits
            sides = np.array([(width, width / shape) for width in sorted(widths)])
            middle = np.array(self.window_of(self.title).centre)
            windows = np.vstack([windows, np.hstack([middle - sides / 2, middle + sides / 2])])
        if self.part.role == "photo":
            solid = Box.around([self.part.box.grown(-_FRINGE), self.part.body])
            windows = kept_within(windows, self.window_of(solid))
        x, y = own.centre  # the designer's own framing is always among them
        centred = Box(x - natural / 2, y - natural / shape / 2, natural, natural / shape)
        windows = np.vstack([centred.edges, windows])

        zooms = np.log(natural / (windows[:, 2] - windows[:, 0]))
        strays = np.abs((windows[:, :2] + windows[:, 2:]) / 2 - own.centre).sum(1)
        nearness = max(1 - abs(change) / _NEARBY, 0)
        costs = _COST_OF_ZOOM * np.maximum(zooms, -0.1 * zooms) + _COST_OF_STRAYING * strays
        # One that is soft already cannot spare any more of its pixels.
        softness = region.width / (natural * self._columns)
        costs += np.maximum(_COST_OF_SOFTNESS * np.clip(softness - 1.2, 0, 2) * zooms, -MOST_GAIN)
        if self.part.role == "photo":
            costs += _COST_OF_BLUR * math.log(max(softness / _SHARP, 1))
        elif (
            self._patches and softness < _SHARP
        ):  # a flat ad's pattern is all that it has of its decoration
            busyness = self._grid.means(np.vstack([own.edges, windows]))[:, BUSYNESS]
            costs += _COST_OF_A_LOST_PATTERN * (1 - busyness[1:] / (busyness[0] + 1e-3)).clip(0)
        costs += _COST_OF_STRAYING_NEARBY * nearness * (strays + np.abs(zooms))
        is_pattern = self.heads or self.part.role == "ground"  # as clothes are too
        cutting = _COST_OF_CUTTING_A_PATTERN if is_pattern else _COST_OF_CUTTING_DETAIL
        return windows, costs + cutting * self._detail_cut(windows, own)

    def _words_cost(self, windows: np.ndarray, region: Box, riders: list[Placed]) -> np.ndarray:
        """For words in the picture, which should be shown whole or else not at all."""
        costs, area = np.zeros(len(windows)), sum(words.area for words in self.part.words)
        covers = [covered_by(each.box, region, windows) for each in riders if area]
        for words in self.part.words:
            box = self.window_of(words)
            shown = share_in(box, windows) - sum(share_in(box, cover) for cover in covers)
            is_sliced = (shown > 1 - NEARLY_ALL) & (shown < NEARLY_ALL)
            costs += _COST_OF_SLICED_WORDS * is_sliced * (words.area / area) ** 0.5
            costs += _COST_OF_LOST_WORDS * (1 - shown) * words.area / area
        if self.title:  # its last letter is missed as much as half of it
            missing = 1 - share_in(self.window_of(self.title), windows)
            costs += _COST_OF_SLICED_WORDS * np.minimum(missing / (1 - NEARLY_ALL), 1)
        return costs

    def _patches_cost(self, windows: np.ndarray, region: Box, riders: list[Placed]) -> np.ndarray:
        """For those that are laid bare. One shows most where the photo round it is busy."""
        costs = np.zeros(len(windows))
        covers = [covered_by(each.box, region, windows) for each in riders if self._patches]
        for patch in self._patches:
            box, busyness = self.window_of(patch), self.on_master(patch.grown(patch.height / 2))
            shown = share_in(box, windows) - sum(share_in(box, cover) for cover in covers)
            costs += _COST_OF_A_PATCH * min(busyness[:, BUSYNESS].max(), 1) * shown.clip(0)
        return costs

    def _detail_cut(self, windows: np.ndarray, own: Box) -> np.ndarray:
        """How busy it is along the edges that are new, as it is where they slice a sign."""
        lines = windows[:, [[0, 1, 0, 3], [0, 1, 2, 1], [2, 1, 2, 3], [0, 3, 2, 3]]]
        is_new = (windows - own.edges) * (1, 1, -1, -1) > 0.01
        return (self._grid.means(lines + _LINE)[..., BUSYNESS] * is_new).sum(1)

    def _riders_cost(
        self, windows: np.ndarray, region: Box, riders: list[Placed], is_turned: bool
    ) -> np.ndarray:
        if not riders:
            return np.zeros(len(windows))
        segments = np.vstack([segments_of(each.box, each.box) for each in riders])
        now = self._grid.means(through(in_region(segments, region, is_turned), windows))
        now = now.reshape(len(windows), len(riders), SEGMENTS, -1)
        was = np.array([self.on_master(each.item.box) for each in riders])
        usual, change = was.mean(1), now.mean(2) - was.mean(1)
        apart = [np.abs(now[..., n] - usual[:, None, n]) for n in range(ALPHA + 1)]
        costs = _COST_OF_COLOR * np.maximum.reduce(apart).mean(2)
        costs += _COST_OF_BUSYNESS * np.maximum(change[..., BUSYNESS], 0)

        colors = [each.item.outer_color for each in riders]
        has_ink = np.array([color is not None for color in colors]) & (usual[:, ALPHA] > 0.9)
        inks = np.array([[color.luminance if color else 0] for color in colors])
        before, after = (contrast(inks, nearest_to(inks[..., None], m)).min(-1) for m in (was, now))
        has_own = np.array([_has_own_ground(each.item) for each in riders])
        needed = np.minimum(before, np.where(has_own, _CONTRAST_OF_A_PLATE, SMALL_TEXT_CONTRAST))
        costs *= np.where(has_own, _ON_A_PLATE, 1)
        costs += _COST_OF_CONTRAST * has_ink * np.log(needed / after).clip(0)
        fading = (np.minimum(before, _FAINT) - after).clip(0) / (_FAINT - 1)
        costs += _COST_OF_VANISHING * (has_ink & ~has_own) * fading**2

        covering = np.maximum(change[..., SUBJECT], 0)
        costs += covering * [_cost_of_covering(each.item) for each in riders]
        return costs.sum(1) / len(riders) ** 0.5

    def _subject_cost(
        self, windows: np.ndarray, region: Box, riders: list[Placed], slot: Box | None
    ) -> np.ndarray:
        costs = np.zeros(len(windows))
        for marked in map(self.window_of, self.avoid):
            costs += _COST_OF_MARKED * share_in(marked, windows) ** 0.5
        for marked in map(self.window_of, self.keep):
            costs += _COST_OF_MARKED * (1 - share_in(marked, windows)) ** 0.5
            for each in riders:
                covered = share_in(marked, covered_by(each.box, region, windows))
                costs += _COST_OF_MARKED * covered**0.5
        if self.must_show is None:
            return costs
        if slot is None:  # it has been left out, and a part of it would be worse than none
            shown = share_in(self.window_of(self.must_show), windows)
            if not self.heads:
                return costs + _COST_OF_LOST_SUBJECT * shown**0.5
            body = self._grid.means(windows)[:, SUBJECT]
            return costs + _COST_OF_CUT_HEAD * shown**0.5 + _COST_OF_A_HEADLESS_BODY * body
        if self.subject_box:
            whole = self.window_of(self.subject_box)
            for box in (whole, _HEART.laid_on(whole)):
                costs += _COST_OF_LOST_SUBJECT * (1 - share_in(box, windows))
            if self.least_shown(is_strip=False) == self.must_show:
                costs += _COST_OF_LOST_SUBJECT * (
                    1 - share_in(TOP_OF_SUBJECT.laid_on(whole), windows)
                )
            else:  # a close-up, of which the fullest part is best
                costs += _COST_OF_LOST_SUBJECT * (1 - self._grid.means(windows)[:, SUBJECT])
            if riders and not self.heads:
                costs += _COST_OF_A_LOST_HEART * (1 - share_in(_HEART.laid_on(whole), windows)) ** 2
            if self.part.element:  # with no designer's framing to go by, the top matters most
                top = TOP_OF_SUBJECT.laid_on(whole)
                costs += _COST_OF_A_LOST_TOP * (1 - share_in(top, windows))
            elif self.part.role == "photo" and not self.heads:  # an animal's is seldom found
                above, below = self.lost_of_upper_part(windows)
                # Squared, so that too low a window loses some of each end, and keeps the eyes.
                costs += (
                    _COST_OF_A_LOST_CROWN * (above + above**2) + _COST_OF_A_LOST_CHIN * below**2
                )
            for each in riders:
                places = covered_by(each.box, region, windows)
                before = self.window_of(each.item.box).within(whole).area / whole.area
                more = share_in(whole, places) - before - _GRAZE
                costs += _cost_of_covering(each.item) * np.sqrt(more.clip(0))
        slots, own = covered_by(slot, region, windows), self.window_of(self.part.body)
        clear = windows if riders else slots  # of a band's shaped edge
        for head in map(self.window_of, self.heads):
            costs += _COST_OF_CUT_HEAD * (1 - share_in(head, clear)) ** 0.5 / len(self.heads)
            depths = (head.centre[1] - windows[:, 1]) / (windows[:, 3] - windows[:, 1])
            sinking = depths - max(_LOWEST_HEAD, (head.centre[1] - own.y) / own.height)
            costs += _COST_OF_A_SUNKEN_HEAD * sinking.clip(0) * (depths < 1) / len(self.heads)
            eyes = _EYES.laid_on(head)
            costs += _COST_OF_CUT_EYES * (1 - share_in(eyes, clear)) / len(self.heads)
            for each in riders:
                places = covered_by(each.box, region, windows)
                before = self.window_of(each.item.box).within(head).area / head.area
                covered = share_in(eyes, places) + 3 * np.maximum(
                    share_in(head, places) - before, 0
                )
                costs += _COST_OF_COVERED_HEAD * covered / len(self.heads)
        off = (slots[:, :2] + slots[:, 2:]) / 2 - self.window_of(self.must_show).centre
        weight = _COST_OF_AN_OFF_CENTRE_HEAD if self.heads and not riders else _COST_OF_OFF_CENTRE
        return costs + weight * ((off / (windows[:, 2:] - windows[:, :2])) ** 2).sum(1)


def _has_own_ground(item: Item) -> bool:
    is_solid = item.has_plate or (item.is_picture and not item.is_bare_ink)
    return is_solid or item.is_outlined or (item.zone is not None and item.zone.role == "card")


def _cost_of_covering(item: Item) -> float:
    """A roundel may overlap the subject, as a sticker would."""
    return _COST_OF_COVERED_SUBJECT * (_UNDER_A_ROUNDEL if item.role == "plate" else 1)
