"""An item is what moves as one: copy with its plate or its rule, a logo, a picture, or room for a
photo's subject. Lengths are in the master's pixels."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from everysize.layout.master.copy import Copy, Setting
from everysize.layout.master.plates import Plate
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.model.master import EDGES, Edge, Part

_SPANS = 0.7  # of the copy's length: a companion that runs along this much of it follows its ends
_RULE = 5  # its width, in heights
_TALL, _CROPPED = 1.1, 0.62  # a height, in widths; and the share of it that a strip shows
_TITLED = 0.5  # of its height: words that end above this are well clear of that crop
_BOLD_OUTLINE = 0.05  # in ems
_ICON_GAP = 0.15  # of its height
_PAST = 0.04  # of its size
_ROUND = 1.5  # a plate whose width is under this many heights is a roundel, and keeps its shape
_WEIGHT_OF_SETTING, _COST_OF_A_LINE = 1.2, 0.08
_COST_OF_PARTING_COMPANIONS = 0.45  # they were drawn for the lines that it had
_COST_OF_A_SNUG_PLATE = 0.2


class Way(NamedTuple):
    """One shape that an item can take. Its boxes are from the top left corner of all of them."""

    width: float
    height: float
    cost: float
    main: Box  # the body of the item's own part
    companions: tuple[Box, ...] = ()  # likewise
    setting: Setting | None = None
    zoom: float = 1  # of the main part, where it has had to shrink to stay on its plate

    @property
    def lines(self) -> int:
        return self.setting.lines if self.setting else 1

    @property
    def starts_with_icon(self) -> bool:
        return self.setting is not None and any(box.right <= self.main.x for box in self.companions)


@dataclass(frozen=True, eq=False)
class Item:
    part: Part
    role: str  # the part's, or "subject" for the room that a photo needs
    box: Box  # around its bodies
    ways: tuple[Way, ...]  # the master's own first
    zone: Part | None  # the photo, band or card that it lies on
    companions: tuple[Part, ...] = ()  # its plate, rules and icons
    copy: Copy | None = None
    bleeds: frozenset[Edge] = frozenset()  # the master's edges that it reaches
    members: "tuple[Item, ...]" = ()  # if it is an ensemble

    @property
    def id(self) -> str:
        return self.part.id

    @cached_property
    def size(self) -> float:
        """Of its type, or else the side of a square as large as it."""
        return self.copy.size if self.copy else (self.ways[0].width * self.ways[0].height) ** 0.5

    @cached_property
    def is_picture(self) -> bool:
        is_drawn_headline = self.role == "headline" and self.copy is None
        return self.role in ("picture", "product", "lockup", "subject") or is_drawn_headline

    @property
    def zone_id(self) -> str | None:
        """A photo and its scenery count as one."""
        return (self.zone.scenery_of or self.zone.id) if self.zone else None

    @property
    def outer_color(self) -> Color | None:
        """Of what meets its ground: its plate, or else its ink."""
        plates = (each for each in self.companions if each.role == "plate")
        return next(plates, self.part).color

    @property
    def runs_on(self) -> bool:
        """Its sentence goes on in the copy after it."""
        return self.part.lettering is not None and self.part.lettering.reads.endswith(",")

    @property
    def is_bare_ink(self) -> bool:
        """Words, set or drawn, that can be read only against a suitable ground."""
        is_drawn = self.part.role in ("headline", "lockup") and self.part.color is not None
        return (self.copy is not None or is_drawn) and not self.has_plate

    @cached_property
    def cropped(self) -> Way | None:
        """For a strip: the top of a tall cut-out, or of a drawn headline whose words are there.

        Its foot runs off the canvas.
        """
        box, words = self.box, self.part.words
        is_tall = self.role == "product" and box.height > _TALL * box.width
        is_titled = self.role == "headline" and bool(words)
        is_titled &= all(each.bottom < box.y + _TITLED * box.height for each in words)
        if not (is_tall or is_titled) or self.members or self.companions or self.bleeds:
            return None
        return self.ways[0]._replace(height=_CROPPED * self.ways[0].height)

    @property
    def has_sticker(self) -> bool:
        """It is a picture, with a roundel or a flag on it."""
        on_plates = (m for m in self.members if m.has_plate or m.part.role == "plate")
        return self.part.role != "plate" and any(on_plates)

    @property
    def is_offer(self) -> bool:
        """A roundel of several lines, or a drawn figure and the words that go with it."""
        return bool(self.members) and self.part.role in ("plate", "lockup")

    @property
    def is_bare_photo(self) -> bool:
        """One with no copy on it, which can be cropped to any shape."""
        return self.role == "subject" and self.box == self.part.body

    @cached_property
    def has_plate(self) -> bool:
        return any(companion.role != "decoration" for companion in self.companions)

    @property
    def is_outlined(self) -> bool:
        """Its letters have an outline that sets them off from any ground."""
        lettering = self.part.lettering
        return bool(lettering and lettering.outline and lettering.outline.width > _BOLD_OUTLINE)

    @cached_property
    def cut(self) -> frozenset[Edge]:
        return self.part.cut.union(*(each.cut for each in self.companions)) & self.bleeds

    @cached_property
    def runs_off(self) -> frozenset[Edge]:
        """The edges that it is cut by or goes on past, and does not only touch."""
        pairs = zip(EDGES, self.part.box.edges, self.part.body.edges, strict=True)
        beyond = {edge for edge, outer, inner in pairs if abs(outer - inner) > _PAST * self.size}
        return self.cut | (self.bleeds & beyond)


def whole_way(main: Box, companions: tuple[Box, ...] = (), cost: float = 0) -> Way:
    """From boxes that lie anywhere."""
    whole = Box.around((main, *companions))
    moved = (box.moved(-whole.x, -whole.y) for box in (main, *companions))
    return Way(whole.width, whole.height, cost, next(moved), tuple(moved))


def copy_ways(
    part: Part, copy: Copy, companions: tuple[Part, ...], plate: Plate | None
) -> tuple[Way, ...]:
    old = part.body
    if any(_keeps_its_shape(companion, part) for companion in companions):
        return (_within_old_body(old, copy, companions),)
    ways = []
    own_lines = copy.settings[0].lines
    drawn_lines = len(part.lettering.lines) or own_lines if part.lettering else own_lines
    for setting in copy.settings:
        cost = _WEIGHT_OF_SETTING * setting.cost
        cost += _COST_OF_A_LINE * max(setting.lines - own_lines, 0) ** 1.5
        if companions and setting.lines != own_lines:
            cost += _COST_OF_PARTING_COMPANIONS
        if setting.lines != drawn_lines and plate and not plate.has_even_margins:
            continue
        new = Box(old.x, old.y, setting.width, setting.height)
        boxes = tuple(_following(companion, old, new) for companion in companions)
        if setting.lines > own_lines == 1 and len(boxes) == 1 and _is_trailing(boxes[0], new):
            boxes = (_above(boxes[0], new),)
        ways.append(whole_way(new, boxes, cost)._replace(setting=setting))
    if plate and len(companions) == 1 and (spare := plate.spare(copy.size)):
        ways += [_snug(way, *spare) for way in ways]
    return tuple(ways) or (_within_old_body(old, copy, companions),)


def _snug(way: Way, left: float, right: float) -> Way:
    """With so much off each end of its plate, so that its label is larger in the same width."""
    (plate,) = way.companions
    trimmed = Box.between(plate.x + left, plate.y, plate.right - right, plate.bottom)
    cost = way.cost + _COST_OF_A_SNUG_PLATE
    return whole_way(way.main, (trimmed,), cost)._replace(setting=way.setting)


def _is_trailing(icon: Box, copy: Box) -> bool:
    return icon.centre[0] > copy.right


def _above(icon: Box, copy: Box) -> Box:
    """Beside several lines, an icon that ended the one line would push them off their axis."""
    x, y = copy.centre[0] - icon.width / 2, copy.y - (1 + _ICON_GAP) * icon.height
    return icon._replace(x=x, y=y)


def _keeps_its_shape(companion: Part, copy: Part) -> bool:
    if companion.role == "decoration":  # a list's bullets are drawn for its lines
        lines = len(copy.lettering.lines) if copy.lettering else 1
        is_tall = companion.body.height > max(0.7 * copy.body.height, 2 * companion.body.width)
        return lines > 1 and is_tall
    is_round = companion.body.width < _ROUND * companion.body.height and not companion.stretches
    is_turned = bool(copy.lettering and copy.lettering.rotation)
    return is_round or is_turned


def _within_old_body(old: Box, copy: Copy, companions: tuple[Part, ...]) -> Way:
    def zoom(setting: Setting) -> float:
        return min(old.width / setting.width, old.height / setting.height, 1)

    setting = max(copy.settings, key=lambda each: zoom(each) * (1 - each.cost / 4))
    width, height = setting.width * zoom(setting), setting.height * zoom(setting)
    new = Box(old.centre[0] - width / 2, old.centre[1] - height / 2, width, height)
    way = whole_way(new, tuple(companion.body for companion in companions))
    return way._replace(setting=setting, zoom=zoom(setting))


def _following(companion: Part, old: Box, new: Box) -> Box:
    """Where a companion goes when its copy goes from `old` to `new`, which start at one corner."""
    box, is_plate = companion.body, companion.role == "plate"
    is_rule = companion.stretches and box.width > _RULE * box.height
    left, right = _follow(box.x, box.right, old.x, old.width, new.width, is_plate or is_rule)
    top, bottom = _follow(box.y, box.bottom, old.y, old.height, new.height, is_plate)
    return Box.between(left, top, right, bottom)


def _follow(
    start: float, end: float, origin: float, old: float, new: float, may_stretch: bool
) -> tuple[float, float]:
    """Along one axis, on which the copy starts at `origin` and changes its length."""
    growth = new - old
    spans = min(end, origin + old) - max(start, origin) >= _SPANS * old
    if may_stretch and spans and end + growth > start + 1:
        return start, end + growth
    third = min(max(int(3 * ((start + end) / 2 - origin) / old), 0), 2)
    shift = growth * third / 2  # it stays with the copy's start, middle or end
    return start + shift, end + shift
