"""A master's parts, sorted once for all sizes into items, backings and decoration."""

import math
from collections.abc import Callable
from dataclasses import replace

from everysize.layout.master.copy import copy_of
from everysize.layout.master.ensembles import joined
from everysize.layout.master.items import Item, copy_ways, whole_way
from everysize.layout.master.order import Relations, alignment, reading_order
from everysize.layout.master.plates import Plate
from everysize.layout.master.scenery import sides_of, with_scenery_apart
from everysize.layout.master.views import Backing
from everysize.layout.measure.canvas import Canvas
from everysize.model.design import Design, TextElement
from everysize.model.geometry import Box
from everysize.model.master import BACKING_ROLES, CONTENT_ROLES, EDGES, Part, Surface, touched_edges
from everysize.model.master_lettering import Align, Lettering

_MOSTLY_COVERED = 0.3  # of a subject: with copy over more, the designer took it for scenery
_WHOLE_CANVAS = 0.9  # a subject that takes more leaves nowhere else for copy
_WIDEST_RIM = 0.7  # in margins of the canvas
_BODY_COPY = 90  # characters: a longer text does not lead
_OPAQUE = 0.99
_GLOSS_GAP, _CAPTION_GAP = 0.7, 2  # in its ems, from a larger line and from a picture
_MARK = 0.22  # in units of the master
_MIRRORED: dict[Align, Align] = {"left": "right", "center": "center", "right": "left"}
_SIDE_MARGIN, _VOTE_OF_A_FULL_LINE = 0.12, 0.1  # of the width; of the usual, on the alignment
_CONFETTI = 4  # pieces of loose decoration
_HEAD_ROOM = 0.12  # of a head's height, all round it


class PreparedMaster:
    def __init__(
        self,
        design: Design,
        surface_of: Callable[[Part], Surface],
        with_stickers: bool = False,
        parted_photo: Backing | None = None,
        cleared_photo: Part | None = None,
        is_split: bool = False,
    ) -> None:
        """`with_stickers` keeps each roundel or flag on the picture that it overlaps.

        A `parted_photo` is shown as its subject and, apart from that, its scenery, which may be in
        two if it `is_split`. What lay on a `cleared_photo` is free to leave it.
        """
        assert design.master
        self.design, self.canvas = design, design.master.canvas
        self.is_flat = design.master.is_flat
        self.unit = math.sqrt(self.canvas.area)
        self.surfaces = {part.id: surface_of(part) for part in design.master.parts if part.file}
        self.parts = tuple(map(self._in_its_own_shape, design.master.parts))
        self.parted_id = parted_photo.part.id if parted_photo else None
        if parted_photo:
            self.parts = tuple(with_scenery_apart(self.parts, parted_photo, is_split))
        self.sceneries = [part for part in self.parts if part.is_scenery]
        self.surfaces |= {part.id: self.surfaces[part.scenery_of or ""] for part in self.sceneries}
        self.cleared_photo = cleared_photo
        if cleared_photo:
            self.parts = tuple(
                replace(part, on=None) if part.on == cleared_photo.id else part
                for part in self.parts
            )
        self.by_id = {part.id: part for part in self.parts}

        singles = [self.item(part) for part in self.parts if self._is_item(part)]
        content = joined(singles, self.canvas, with_stickers)
        self._backings: dict[str, Backing] = {}
        self.backings = [self.backing(part) for part in self.parts if part.role in BACKING_ROLES]
        subjects = filter(None, (self._subject(backing, content) for backing in self.backings))
        leftward = sum(item.box.area for item in content if item.copy and item.copy.is_leftward)
        self.is_leftward = 2 * leftward > sum(item.box.area for item in content if item.copy)
        drawn_leftward = sum(item.box.area for item in content if _was_leftward(item))
        was_leftward = 2 * drawn_leftward > sum(item.box.area for item in content if item.copy)
        self.is_mirrored = (
            self.is_leftward != was_leftward
        )  # by new words, which read the other way
        self.items = reading_order([*content, *subjects], self.canvas, was_leftward)
        self.relations = Relations(self.items)

        taken = {part.id for item in singles for part in (item.part, *item.companions)}
        self.decoration = [
            part for part in self.parts if part.id not in taken and part.role not in _FITTED
        ]
        self.companions = {part.id for item in singles for part in item.companions}
        loose = [part for part in self.decoration if not touched_edges(part.body, self.canvas)]
        self.confetti = loose if len(loose) >= _CONFETTI else []
        self.frames = [part for part in self.parts if part.role == "frame"]
        self.lead = _lead(content)
        self.has_copy_on_photo = any(
            (i.copy or i.is_bare_ink) and i.zone and i.zone.role == "photo" for i in content
        )
        self.needs = {item: self._needs(item) for item in self.items}
        self.alignments = {item: self._alignment(item) for item in self.items}
        self.main_alignment = self._main_alignment()

    def _needs(self, item: Item) -> set[str]:
        """The ids of what it never runs without: as stated, and what it is a gloss on."""
        needs = {item.part.needs} if item.part.needs else set()
        for other in self.items:
            relation = self.relations(item, other)
            is_gloss = relation.kind == "stacked" and relation.gap < _GLOSS_GAP * item.size
            is_free = item.role == "text" and not item.part.required and not other.part.is_hidden
            if is_gloss and is_free and other.copy and other.size > item.size:
                needs.add(other.id)
            is_on_one_card = item.zone and item.zone is other.zone and item.zone.role == "card"
            is_caption = relation.kind == "stacked" and relation.gap < _CAPTION_GAP * item.size
            if is_caption and is_free and is_on_one_card and other.is_picture:
                needs.add(other.id)
        return needs

    def _main_alignment(self) -> Align:
        """The one that most of the copy has."""
        votes: dict[Align, float] = {"center": 0}
        for item, align in self.alignments.items():
            if item.copy and not item.has_plate:
                is_stated = isinstance(item.part.element, TextElement) and item.part.element.align
                if is_stated and item is self.lead:
                    return align
                is_unsure = align != "center" and self._fills_the_width(item)
                weight = _VOTE_OF_A_FULL_LINE if is_unsure else 1
                votes[align] = votes.get(align, 0) + weight * math.sqrt(item.box.area)
        return max(votes, key=lambda align: votes[align])

    def _fills_the_width(self, copy: Item) -> bool:
        """With no ragged side, so that it is as much centred as it is flush."""
        is_ragged = copy.part.lettering is not None and copy.part.lettering.align is not None
        left, right = copy.box.x, self.canvas.right - copy.box.right
        return not is_ragged and max(left, right) < _SIDE_MARGIN * self.canvas.width

    def backing(self, part: Part) -> Backing:
        if part.id not in self._backings:
            lifted = (each.body for each in self.parts if self.is_flat and each.role in _SOLID)
            patches = [box for box in lifted if box.overlaps(part.box)]
            self._backings[part.id] = Backing(part, self.surfaces.get(part.id), patches)
        return self._backings[part.id]

    def is_behind_all(self, part: Part) -> bool:
        covers = (
            len(touched_edges(part.body, self.canvas)) == len(EDGES) and part.id != self.parted_id
        )
        return part.role == "ground" or (part.role == "photo" and covers)

    def is_mark(self, picture: Item) -> bool:
        """One that is too small on the master to be what the ad shows."""
        return picture.size < _MARK * self.unit and picture.role == "picture"

    def is_locked_up(self, item: Item) -> bool:
        return any(self.relations(item, other).is_lockup for other in self.items)

    def hides_ground(self, zone: Part) -> bool:
        if zone.role == "photo" and not self.is_behind_all(zone):
            return bool(self.backing(zone).on_master(zone.body)[:, 3].min() > _OPAQUE)
        return zone.role == "band"

    def spans_width(self, band: Part) -> bool:
        """Else it spans the height."""
        return band.body.width / self.canvas.width >= band.body.height / self.canvas.height

    def rim(self, card: Part) -> float:
        """How far its shadow, or a second card behind it, reaches past its body."""
        box = card.box.within(self.canvas)
        return max(
            abs(outer - inner) for outer, inner in zip(box.edges, card.body.edges, strict=True)
        )

    def card_zoom(self, card: Part, zoom: float, canvas: Canvas) -> float:
        """Of its corners and its rim, which must not take the room of what is on it."""
        return min(zoom, _WIDEST_RIM * canvas.margin / max(self.rim(card), 1e-6))

    def photo_to_part(self) -> Backing | None:
        """The first that has copy on it, and a subject that the designer kept the copy off.

        Or else the only backing, if it has no subject but a light side and a dark one.
        """
        if len(self.backings) == 1 and not (only := self.backings[0]).subject_box:
            is_cropped = not (only.part.stretches or only.part.is_hidden)
            return only if is_cropped and sides_of(only, self.parts)[1:] else None
        photos = (
            each
            for each in self.backings
            if each.subject_box and each.has_room_of_its_own and not each.part.is_hidden
        )
        return next((each for each in photos if self.has_copy_on(each.part)), None)

    def has_copy_on(self, zone: Part | None) -> bool:
        return any(item.is_bare_ink for item in self.items if item.zone is zone)

    def _alignment(self, item: Item) -> Align:
        """As stated; or else as its own lines, its neighbours or its place show."""
        element, lettering = item.part.element, item.part.lettering
        if isinstance(element, TextElement) and element.align and not item.has_plate:
            return element.align
        own = self._drawn_alignment(item, lettering)
        return _MIRRORED[own] if self.is_mirrored else own

    def _drawn_alignment(self, item: Item, lettering: Lettering | None) -> Align:
        if lettering and lettering.align and not item.has_plate:
            return lettering.align
        stacked = [
            other.box
            for other in self.items
            if other is not item
            and not other.is_picture
            and self.relations(item, other).kind == "stacked"
        ]
        bounds = item.zone.body if item.zone else self.canvas
        return alignment(item.box, stacked, bounds, self.is_leftward != self.is_mirrored)

    def _in_its_own_shape(self, part: Part) -> Part:
        """A file that replaces the master's own has another shape, and is never distorted."""
        if part.element is None or part.lettering:
            return part
        ink, old = self.surfaces[part.id].ink, part.body
        zooms = old.width / ink.width, old.height / ink.height
        zoom = max(zooms) if part.role in BACKING_ROLES else min(zooms)
        width, height = ink.width * zoom, ink.height * zoom
        box = Box(old.centre[0] - width / 2, old.centre[1] - height / 2, width, height)
        if part.role == "photo":
            box = _round_its_subject(box, old, self.surfaces[part.id])
        return replace(part, box=box, body=box.within(old))

    def _is_item(self, part: Part) -> bool:
        """A plate goes with its label, unless it has several."""
        if part.role == "plate":
            return sum(other.on == part.id for other in self.parts) > 1
        return part.role in CONTENT_ROLES

    def item(self, part: Part) -> Item:
        below = self.by_id.get(part.on or "")
        companions = tuple(
            other
            for other in self.parts
            if (other is below and other.role == "plate" and not self._is_item(other))
            or (other.on == part.id and other.role == "decoration")
        )
        box = Box.around(each.body for each in (part, *companions))
        copy = None
        if part.lettering:
            surface = self.surfaces.get(part.id)
            element = part.element if isinstance(part.element, TextElement) else None
            size = (surface.width, surface.height) if surface else (1, 1)
            copy = copy_of(part, element, self.design, size)
            plates = (each for each in companions if each.role == "plate")
            plate = next((Plate.of(p, self.surfaces.get(p.id), part.body) for p in plates), None)
            ways = copy_ways(part, copy, companions, plate)
        else:
            ways = (whole_way(part.body, tuple(each.body for each in companions)),)
        bleeds = frozenset() if part.element else touched_edges(box, self.canvas)
        return Item(part, part.role, box, ways, self._zone(part), companions, copy, bleeds)

    def _zone(self, part: Part) -> Part | None:
        for _ in self.parts:  # not for ever, if layers are said to lie on one another
            below = self.by_id.get(part.on or "")
            if below is None or below.role in BACKING_ROLES:
                return None if below is None or below.role == "ground" else below
            part = below
        return None

    def _subject(self, backing: Backing, content: list[Item]) -> Item | None:
        """The room that a photo needs: all of it, unless copy lies on it."""
        part = backing.part
        if part.role != "photo" or part.is_scenery:
            return None
        riders = [item for item in content if item.zone is part]
        box: Box | None = part.body
        if riders:
            box = _clear_subject(backing, riders)
        if box is None or (riders and box.area > _WHOLE_CANVAS * self.canvas.area):
            return None
        backing.has_room_of_its_own = True
        return Item(part, "subject", box, (whole_way(box),), part)


_SOLID = ("plate", "logo")
_FITTED = (*BACKING_ROLES, "frame")


def _clear_subject(backing: Backing, riders: list[Item]) -> Box | None:
    """The subject, or else its heads, if the designer kept the copy off it."""
    choices = [backing.subject_box] if backing.subject_box else []
    if backing.heads:
        choices.append(Box.around(head.grown(_HEAD_ROOM * head.height) for head in backing.heads))
    for whole in choices[::-1]:
        box = whole.within(backing.part.body)
        covered = sum(box.within(item.box).area for item in riders)
        if box.area and covered < _MOSTLY_COVERED * box.area:
            return box
    return None


def _was_leftward(item: Item) -> bool:
    return item.part.lettering is not None and item.part.lettering.is_leftward


def _is_short(copy: Item) -> bool:
    return copy.part.lettering is not None and len(copy.part.lettering.reads) < _BODY_COPY


def _lead(content: list[Item]) -> Item | None:
    """The copy that the size of the rest follows."""
    shown = [item for item in content if not item.part.is_hidden]
    if any(item.role == "headline" and item.is_picture for item in shown):
        return None
    copy = [item for item in shown if item.copy and (item.role == "headline" or _is_short(item))]
    return max(copy, key=lambda item: (item.role == "headline", item.size), default=None)


def _round_its_subject(box: Box, slot: Box, surface: Surface) -> Box:
    """A photo that covers `slot`, moved to bring what matters in it near the middle."""
    subject = surface.subject
    vital = [*subject.heads, *subject.keep] if subject else []
    wanted = Box.around(vital) if vital else subject and subject.box
    if not wanted:
        return box
    x, y = wanted.laid_on(box).centre
    left = min(max(box.x + slot.centre[0] - x, slot.right - box.width), slot.x)
    top = min(max(box.y + slot.centre[1] - y, slot.bottom - box.height), slot.y)
    return box._replace(x=left, y=top)
