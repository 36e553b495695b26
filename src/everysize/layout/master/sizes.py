"""How large each item should be on one canvas, and what it costs to miss that or to leave it out.

A *zoom* is the placement's pixels to one of the master's. A cost of 1 is a flaw that a designer
would point at.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from everysize.layout.master.items import Item, Way
from everysize.layout.master.prepared import PreparedMaster
from everysize.layout.measure.canvas import Canvas
from everysize.model.master_lettering import is_address

BANNER, _STRIP_HEIGHT = 3, 150  # the ratio from which, and the px to which, little can be stacked

# Sizes in units of the canvas: an item keeps its share of the master within these.
_LEAD_BY_UNIT, _MOST_LEAD = ((300, 900), (0.1, 0.08)), 0.3  # a large canvas needs less
_MOST_LEAD_AREA = 0.2  # of the canvas: a long headline is not enlarged past this
_LEAD_IN_STRIP, _STRIP_RATIOS = 0.125, (2.5, 7)  # where the height is all there is
_LEAST_LEAD_AREA, _MOST_SHORT_LEAD = 0.14, 0.19  # of a banner; in units
_LEAST_COPY = {"cta": 0.046, "subhead": 0.05, "price": 0.06, "legal": 0.024}
_LEAST_OTHER_COPY = 0.04
_LOGO, _LONE_LOGO = (0.15, 0.36), (0.3, 0.6)  # the side of a square as large as it
_LOGO_IN_BANNER, _WIDEST_LOGO_IN_BANNER = 0.21, 0.28  # in units; of its width
_LOGO_IN_TOWER = 0.8  # of its width
_PICTURE, _DRAWN_HEADLINE = (0.36, 0.75), (0.42, 0.75)
_MOST_GROWTH = 1.4  # beyond its share of the master, for a picture or a large logo
_MOST_LOGO_GROWTH = 1.8  # likewise
_MOST_GROWTH_OF_FLAT, _SMALL_CANVAS_ZOOM = 1.2, 0.85  # likewise; a zoom that is always allowed
_STAR = 6  # times the lead's area: such a product is the message, and the words only its caption
_LEAST_MARK_SIDE = 14  # px, for a picture that is small on the master too
_OVER_RIVAL, _LEAST_BESIDE_RIVAL = 1.15, 0.7  # of a rival's zoom; and of what the copy would have
_WITH_LEAD = 0.85  # of the lead's zoom
# For copy that the master has smaller than its lead; and if one long word holds the lead back.
_MOST_OF_LEAD, _MOST_OF_A_PINCHED_LEAD = 0.8, 0.9
_PINCHED = 0.75  # of its share of the canvas, or of the zoom of the other copy
_SHARE_OF_SHRINKING = 0.6  # how much of it the rest follow, when the lead must shrink to fit
_SHARE_IN_A_TOWER = 0.1  # where one long word holds the lead back, and the rest can wrap
_FAIR_SETTING = 1.1  # the dearest that counts in finding how large the lead can be
_RIBBON, _TOO_WIDE_FOR_A_RIBBON = 0.8, 1.5  # of the width, for a plate that bleeds; a ratio
_COMFORTABLE = 1.15  # times the smallest type

# The least that is still legible, in px.
_SMALL_ON_A_PLATE = 0.45  # of the smallest type: an offer with a tiny word beats none, and warns
_LEAST_LOGO_HEIGHT, _LEAST_LOGO_SIDE = 9, 24
_LEAST_PICTURE_SIDE, _LEAST_PICTURE_IN_UNITS = 34, 0.2

_WEIGHTS = {"headline": 2.2, "logo": 0.8, "cta": 0.9, "price": 1.2, "legal": 0.3}
_WEIGHT_OF_COPY, _WEIGHT_OF_PICTURE = 0.6, 0.9
_WEIGHT_BY_SHARE = 2.5  # more, for a picture that took the whole master
_SQUARED_SHORTFALL, _SQUARED_EXCESS = 1.3, 3.0
_LONGEST_LINE, _COST_OF_LONG_LINES = 26, 1.5  # in ems; for lines of twice that
# A tower is made for many lines and a strip for one, so there new line breaks cost less.
_WEIGHT_OF_WAYS_BY_RATIO = ((0, 1, 4, 6), (0.35, 1, 1, 0.6))
_WAYS_OF_A_PINCHED_LEAD = 0.7  # of that, since only more lines can make it larger
_ILLEGIBLE = 40  # more than leaving out anything but the lead

# Leaving an item out. The lowest goes first.
_COST_OF_LOSING = {
    "headline": 1000,
    "price": 14,
    "logo": 12,
    "cta": 11,
    "lockup": 5,
    "product": 3,
    "subject": 3.6,
    "picture": 2.2,
    "plate": 1.0,  # one whose labels are all hidden, or fixed elsewhere
    "badge": 1.3,
    "subhead": 1.5,
    "text": 1.0,
    "legal": 10,
}
_COST_OF_LOSING_THE_ONLY_MARK = 3.5  # in an ad with no logo, it probably is one
_COST_OF_LOSING_THE_MESSAGE, _COST_OF_LOSING_THE_ADDRESS = 7, 3.5
_LOSS_BY_SHARE = 7  # more, for a picture that took the whole master
_LOSS_OF_THE_HERO = 3  # more, for the main subject where there is height for it
_REQUIRED = 1000
_SECOND_PICTURE, _SECOND_PHOTO = 0.35, 0.6  # of the first's cost
_WORTH_BY_UNIT = ((120, 280, 500), (0.45, 1.7, 2.4))  # a small ad is edited, and not crammed
_WORTH_BY_LENGTH = (
    (14, 30, 70),
    (1.5, 1, 0.5),
)  # in ems: an address or a date outlasts a paragraph
_ROOM_FOR_A_PARAGRAPH = 360  # a unit, in px
_PER_PRIORITY = 0.03
_NEARLY_AS_LARGE, _COST_OF_LOSING_LARGE_COPY = 0.75, 4  # as the lead


class Target(NamedTuple):
    ideal: float  # a zoom
    least: float  # likewise
    weight: float
    is_fixed: bool = False
    most: float = math.inf  # a zoom

    def cost(self, zoom: np.ndarray | float) -> np.ndarray:
        shortfall = np.log(self.ideal / np.maximum(zoom, 1e-9))
        missed = np.where(
            shortfall > 0,
            shortfall + _SQUARED_SHORTFALL * shortfall**2,
            _SQUARED_EXCESS * shortfall**2,
        )
        return self.weight * missed + np.where(zoom < 0.999 * self.least, _ILLEGIBLE, 0)


class Sizes:
    def __init__(self, master: PreparedMaster, canvas: Canvas) -> None:
        self._master, self.canvas = master, canvas
        self.is_strip = canvas.ratio > BANNER and canvas.safe.height < _STRIP_HEIGHT
        self.room = canvas.inside_margins(canvas.safe)
        self.zoom = canvas.unit / master.unit  # at which everything keeps its share
        tightest = min(
            canvas.box.width / master.canvas.width, canvas.box.height / master.canvas.height
        )
        self.trim_zoom = math.sqrt(self.zoom * tightest)  # of corners and decoration
        self._lead_zoom = self._copy_zoom = self.zoom
        if master.lead:
            wished = self._wish_for_lead(master.lead)
            self._lead_zoom = min(wished, self._most_that_fits(master.lead))
            share = _SHARE_IN_A_TOWER if canvas.ratio < 1 / BANNER else _SHARE_OF_SHRINKING
            self._copy_zoom = wished * (self._lead_zoom / wished) ** share
            self._copy_zoom = min(self._copy_zoom, _MOST_GROWTH * self.zoom)
        for rival in filter(self._rivals_lead, master.items):
            # Copy may not outgrow it by much, just because words can wrap and it cannot.
            most = _OVER_RIVAL * self._most_that_fits(rival)
            self._lead_zoom, self._copy_zoom = (
                min(zoom, max(most, _LEAST_BESIDE_RIVAL * zoom))
                for zoom in (self._lead_zoom, self._copy_zoom)
            )
        self._way_costs: dict[Item, np.ndarray] = {}
        self.weight_of_ways = float(np.interp(canvas.ratio, *_WEIGHT_OF_WAYS_BY_RATIO))
        self.targets = {item: self._target(item) for item in master.items}
        self.losses = {item: self._loss(item) for item in master.items}

    def _wish_for_lead(self, lead: Item) -> float:
        unit = self.canvas.unit
        least = float(np.interp(unit, *_LEAD_BY_UNIT))
        least = min(least, lead.size * math.sqrt(_MOST_LEAD_AREA / lead.box.area))
        least = float(np.interp(self.canvas.ratio, _STRIP_RATIOS, (least, _LEAD_IN_STRIP)))
        if self.canvas.ratio > BANNER:  # a short one must be larger, to hold so long a canvas
            holding = lead.size * math.sqrt(_LEAST_LEAD_AREA / lead.box.area)
            least = max(least, min(holding, _MOST_SHORT_LEAD))
        wish = self._within(lead, least, _MOST_LEAD)
        main = self._main_picture()
        if main and main.role == "product" and main.box.area > _STAR * lead.box.area:
            return min(wish, _MOST_GROWTH * self.zoom)
        return wish

    @cached_property
    def needs_more_width(self) -> bool:
        """A tower that pinches its lead does, unless a frame runs through its margins."""
        master = self._master
        is_framed = any(frame.body != master.canvas for frame in master.frames)
        is_tower = self.canvas.ratio < 1 / BANNER
        return is_tower and self.is_pinched(self._lead_zoom) and not is_framed

    def is_pinched(self, zoom: float) -> bool:
        """Whether copy at that zoom is held far below its share, as one long word may hold it."""
        return zoom < _PINCHED * max(self.zoom, self._copy_zoom)

    def _within(self, item: Item, least: float, most: float) -> float:
        share = min(max(item.size / self._master.unit, least), most)
        return share * self.canvas.unit / item.size

    def _most_that_fits(self, item: Item) -> float:
        width, height = self.room.width, self.room.height
        if item.is_picture:
            width, height = self.canvas.safe.width, self.canvas.safe.height
        if self.is_strip and item.cropped:
            return min(width / item.cropped.width, height / item.cropped.height)
        ways = [way for way in item.ways if way.cost <= _FAIR_SETTING] or item.ways
        return max(min(width / way.width, height / way.height) for way in ways)

    def _target(self, item: Item) -> Target:
        weight = _WEIGHT_OF_PICTURE if item.is_picture else _WEIGHT_OF_COPY
        weight = _WEIGHTS.get("headline" if item is self._master.lead else item.role, weight)
        if item.is_picture:
            weight += _WEIGHT_BY_SHARE * min(item.box.area / self._master.canvas.area, 1)
        if self._rivals_lead(item) or (item.copy and item.cut):
            weight = max(weight, _WEIGHTS["headline"])
        if size := item.part.fixed_size:
            pixels = size * self.canvas.box.height if size < 1 else size
            zoom = pixels / (item.size if item.copy else item.ways[0].height)
            return Target(zoom, zoom, weight, is_fixed=True)
        # What the designer made as small as it is was legible to them.
        least = min(self._least(item), 1)
        if item.part.element and item.part.element.min_height:
            least = max(least, item.part.element.min_height / item.ways[0].height)
        ideal = min(max(self._ideal(item), 1.05 * self._legible(item)), self._most_that_fits(item))
        most = max(self._most_of_flat(item), least)
        return Target(min(max(ideal, least), most), least, weight, most=most)

    def _most_of_flat(self, item: Item) -> float:
        """What was lifted off a picture has no more pixels, and shows its flaws when enlarged."""
        if not self._master.is_flat or item.part.element or item.role == "subject":
            return math.inf
        if item.role == "legal":
            return self.zoom
        return max(_MOST_GROWTH_OF_FLAT * self.zoom, _SMALL_CANVAS_ZOOM, 1.05 * self._legible(item))

    def _least(self, item: Item) -> float:
        if item.members:
            zoom = self._legible(item) * (
                _SMALL_ON_A_PLATE if item.is_offer or item.has_sticker else 1
            )
            return max(zoom, _LEAST_PICTURE_SIDE / item.size)
        if item.copy:
            return self.canvas.placement.min_type / item.size / item.ways[0].zoom
        if item.is_picture and self._master.is_mark(item):
            return _LEAST_MARK_SIDE / item.size
        if item.is_picture:
            return max(_LEAST_PICTURE_SIDE, _LEAST_PICTURE_IN_UNITS * self.canvas.unit) / item.size
        return max(_LEAST_LOGO_HEIGHT / item.ways[0].height, _LEAST_LOGO_SIDE / item.size)

    def _legible(self, ensemble: Item) -> float:
        return max((self._least(each) for each in ensemble.members if each.copy), default=0)

    def _ideal(self, item: Item) -> float:
        lead = self._master.lead
        if item is lead:
            return self._lead_zoom
        if item.is_picture:
            if (
                item.members and item.role == "lockup" and not item.has_sticker
            ):  # the cells of a grid stay alike
                return max(min(self._copy_zoom, _MOST_GROWTH * self.zoom), self._least(item))
            if self.is_strip and item.cropped:
                return self._most_that_fits(item)
            if item.role == "headline":
                return self._within(item, *_DRAWN_HEADLINE)
            if item is self._main_picture() and not self._master.is_mark(item):
                return min(self._within(item, *_PICTURE), _MOST_GROWTH * self.zoom)
            return min(self.zoom, self._copy_zoom)
        if not item.copy:
            if lead is None and not any(other.is_picture for other in self._master.items):
                return self._within(item, *_LONE_LOGO)
            zoom = self._within(item, *_LOGO)
            if self.canvas.ratio > BANNER:
                zoom = self._within(item, _LOGO_IN_BANNER, _LOGO[1])
                zoom = min(zoom, _WIDEST_LOGO_IN_BANNER * self.room.width / item.box.width)
            if self.canvas.ratio < 1 / BANNER:  # which has length to spare
                zoom = max(zoom, _LOGO_IN_TOWER * self.room.width / max(item.box[2:]))
            is_first = item is next(each for each in self._master.items if each.role == item.role)
            zoom = min(zoom, (_MOST_LOGO_GROWTH if is_first else _MOST_GROWTH) * self.zoom)
            with_lead = min(_WITH_LEAD * self._lead_zoom, _MOST_GROWTH * self.zoom)
            return max(zoom, with_lead) if self._rivals_lead(item) else zoom
        least = _LEAST_COPY.get(item.role, _LEAST_OTHER_COPY) * self.canvas.unit
        least *= float(np.interp(self.canvas.unit, *_LEAD_BY_UNIT)) / _LEAD_BY_UNIT[1][0]
        if item.has_plate:  # which may be large, however small its label is
            least = min(least, _MOST_GROWTH * self.zoom * item.size)
        size = max(item.size * self._copy_zoom, least)
        if lead:
            most = _MOST_OF_A_PINCHED_LEAD if self.is_pinched(self._lead_zoom) else _MOST_OF_LEAD
            size = min(size, max(most * lead.size, item.size) * self._lead_zoom)
        if item.has_plate and lead and item.size > _NEARLY_AS_LARGE * lead.size:
            size = max(size, item.size * self._lead_zoom)
        if item.cut and self.canvas.ratio < _TOO_WIDE_FOR_A_RIBBON:  # or it looks stranded
            share = min(item.box.width / self._master.canvas.width, _RIBBON)
            size = max(size, item.size * share * self.canvas.box.width / item.box.width)
        comfortable = self.canvas.placement.min_type * (1 if item.role == "legal" else _COMFORTABLE)
        return max(size, comfortable) / item.size

    def _rivals_lead(self, item: Item) -> bool:
        """A logo, or artwork with words in it, that the designer made the largest thing."""
        lead = self._master.lead
        if item.role == "headline" and item.is_picture:
            return True
        has_words = item.role == "logo" or item.part.role == "lockup"
        return has_words and lead is not None and item.box.area > lead.box.area

    def _main_picture(self) -> Item | None:
        items = self._master.items
        pictures = [item for item in items if item.is_picture and item.role != "headline"]

        def rank(item: Item) -> tuple[bool, bool, float]:
            has_face = item.role == "subject" and bool(self._master.backing(item.part).heads)
            return has_face, item.role in ("product", "subject"), item.size

        return max(pictures, key=rank, default=None)

    def way_costs(self, item: Item) -> np.ndarray:
        """For each of its ways."""
        if item not in self._way_costs:
            self._way_costs[item] = np.array([self.way_cost(item, way) for way in item.ways])
        return self._way_costs[item]

    def way_cost(self, item: Item, way: Way) -> float:
        if not item.copy:
            return way.cost
        longest = max(item.ways[0].width / item.size, _LONGEST_LINE)
        excess = 0 if item.role == "legal" else max(way.width / item.size / longest - 1, 0)
        is_cramped = item is self._master.lead and self.needs_more_width
        weight = self.weight_of_ways * (_WAYS_OF_A_PINCHED_LEAD if is_cramped else 1)
        return way.cost * weight + _COST_OF_LONG_LINES * excess

    def _worth_as_key_copy(self, item: Item) -> float:
        """For the first words of an ad or a card with no lead, or the address of a plain ad."""
        master, words = self._master, item.part.lettering.reads if item.part.lettering else ""
        neighbours = [each for each in master.items if each.copy and each.zone is item.zone]
        is_on_card = item.zone is not None and item.zone.role == "card"
        is_first = item is neighbours[0] and master.lead not in neighbours
        if item.runs_on or (is_first and (is_on_card or master.lead is None)):
            return _COST_OF_LOSING_THE_MESSAGE
        has_button = any(each.role == "cta" for each in master.items)
        if is_address(words) and len(words.split()) == 1 and not has_button:
            return _COST_OF_LOSING_THE_ADDRESS
        return 0

    def _loss(self, item: Item) -> float:
        part, lead, main = item.part, self._master.lead, self._main_picture()
        if part.required or part.fixed_at or part.fixed_size or item.has_sticker:
            return _REQUIRED  # a sticker that has to go is tried apart from its picture
        if item is lead and part.required is None:
            return _REQUIRED
        cost: float = _COST_OF_LOSING["price" if item.is_offer else item.role]
        if part.required is False:
            cost = min(cost, _COST_OF_LOSING["subhead"])
        if self._master.is_mark(item) and all(each.role != "logo" for each in self._master.items):
            cost = max(cost, _COST_OF_LOSING_THE_ONLY_MARK)
        elif item.is_picture and item.role not in ("lockup", "headline"):
            if self._master.is_mark(item) or (main and main.part is not part):
                cost *= _SECOND_PHOTO if item.role == "subject" else _SECOND_PICTURE
        elif item.members and not item.is_offer:
            cost *= _SECOND_PHOTO  # one cell of a grid
        if item.is_picture and item.role != "subject":
            cost += _LOSS_BY_SHARE * min(item.box.area / self._master.canvas.area, 1)
        if item is main and item.role == "subject" and not self.is_strip:
            cost += _LOSS_OF_THE_HERO
        if item.copy and item.role in ("subhead", "text"):
            longest = max(way.width for way in item.ways) / item.size
            worth = float(np.interp(longest, *_WORTH_BY_LENGTH))
            cost *= max(worth, min(self.canvas.unit / _ROOM_FOR_A_PARAGRAPH, 1))
            cost = max(cost, self._worth_as_key_copy(item))
        if item.copy and lead:
            if item.size >= _NEARLY_AS_LARGE * lead.size:
                cost = max(cost, _COST_OF_LOSING_LARGE_COPY)
            cost += 0.3 * min(item.size / lead.size, 1)  # of two alike, the smaller goes first
        if not must_be_reported(item):
            cost *= float(np.interp(self.canvas.unit, *_WORTH_BY_UNIT))
        if any(member.part.required for member in item.members):
            return _REQUIRED
        return cost if part.priority is None else max(_PER_PRIORITY * part.priority, 0.01)


def must_be_reported(item: Item) -> bool:
    """Whether leaving it out is a warning, and not only an entry in the manifest."""
    is_vital = item.is_offer or _COST_OF_LOSING[item.role] >= _COST_OF_LOSING["legal"]
    return is_vital and item.part.required is not False


def is_required(loss: float) -> bool:
    return loss >= _REQUIRED
