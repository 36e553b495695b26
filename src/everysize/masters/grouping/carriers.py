"""What copy lies on: a button's plate, a card, a band, or a picture that holds it."""

import numpy as np

from everysize.masters.grouping.blocks import is_crossed
from everysize.masters.grouping.sorting import Part, Sorting
from everysize.masters.grouping.things import Thing, gaps, share_inside
from everysize.model.geometry import Box

_LIES_ON = 0.9  # of a rider
_UNSEEN = 12  # levels
_PLATE_HEIGHT, _PLATE_AREA = 4.2, 14  # the most, in those of its label
_BACKING_REACH = 0.3  # of a carrier's shorter side: a shadow or a second plate lies within this
_CARD_SOLIDITY = 0.8
_SOME_DETAIL = 0.02
_TRIM = 0.25  # of a band's area
_ROUNDEL = 0.14  # of the canvas
_LEAST_BAND = 0.05  # of the canvas


def take_carriers(sorting: Sorting) -> None:
    """The topmost first, so that a button is found before the card that it is on."""
    for thing in sorting.free[::-1]:
        if thing not in sorting.free or (thing.is_soft and thing.solidity < _CARD_SOLIDITY):
            continue
        riders = _riders(thing, sorting)
        copy = [part for part in riders if part.is_copy]
        if _is_band(thing, sorting) and (riders or _has_free_riders(thing, sorting)):
            _take_band(thing, sorting)
        elif not riders or is_crossed(thing, [part.thing for part in sorting.copy]):
            continue
        elif len(copy) > 1 and thing.solidity < _CARD_SOLIDITY and sorting.change[thing] < _UNSEEN:
            continue  # a ring round the copy, filled with the ground's colour
        elif _is_partly_hidden(thing, sorting):
            _take_holder(thing, riders, sorting)
        elif (len(riders) == len(copy) == 1 and _is_plate(thing, copy[0].thing)) or (
            copy == riders and sorting.share(thing.body) < _ROUNDEL and not thing.is_photographic
        ):
            _take_plate(thing, copy, sorting)
        elif copy and _can_be_card(thing, copy, sorting):
            card = sorting.take("card", [thing], "copy lies on it")
            card.body = thing.body
            card.absorb(sorting.removed(_backing(thing, sorting)))
            for rider in riders:
                rider.on = card
        else:
            _take_holder(thing, riders, sorting)


def _is_partly_hidden(thing: Thing, sorting: Sorting) -> bool:
    """By a picture that it goes in behind, and so belongs to."""
    above = [other for other in sorting.free if other.depth > thing.depth and not other.is_soft]
    crossing = [other for other in above if other.share_on(thing) < _LIES_ON]
    return sum(thing.share_on(other) for other in crossing) > 0.1


def _riders(thing: Thing, sorting: Sorting) -> list[Part]:
    return [
        part
        for part in sorting.parts
        if part.on is None
        and part.role not in ("ground", "photo", "frame", "band")
        and part.thing.depth > thing.depth
        and part.thing.share_on(thing) > _LIES_ON
    ]


def _has_free_riders(thing: Thing, sorting: Sorting) -> bool:
    above = (other for other in sorting.free if other.depth > thing.depth)
    return any(thing.covers(other.body) > _LIES_ON for other in above)


def _solid_part(thing: Thing, sorting: Sorting) -> Box | None:
    """Of a band: where it is opaque from one edge of the canvas to the other."""
    edges, found = sorting.bleeds(thing), []
    for axis, ends in ((0, {"top", "bottom"}), (1, {"left", "right"})):
        if ends <= edges:
            inner = thing.alpha[2:-2] if axis == 0 else thing.alpha[:, 2:-2]
            full = np.flatnonzero(inner.min(axis, initial=255) >= 235)
            if len(full) and len(full) == full[-1] + 1 - full[0]:
                start = (thing.area[axis] + int(full[0])) / thing.density
                box = list(sorting.canvas)
                box[axis], box[axis + 2] = start, len(full) / thing.density
                found.append(Box(*box))
    return max(found, key=lambda box: box.area, default=None)


def _is_band(thing: Thing, sorting: Sorting) -> bool:
    solid = _solid_part(thing, sorting) if thing.detail < _SOME_DETAIL / 2 else None
    is_sheet = len(sorting.bleeds(thing)) == 4 and thing.solidity > 0.95
    return solid is not None and sorting.share(solid) > _LEAST_BAND and not is_sheet


def _take_band(thing: Thing, sorting: Sorting) -> None:
    band = sorting.take("band", [thing], "it runs from edge to edge")
    solid = _solid_part(thing, sorting)
    assert solid
    # A straight edge is the thing's own, which analysis would only round.
    near = 2.5 / thing.density
    edges = zip(solid.edges, thing.box.edges, strict=True)
    band.body = Box.between(*(own if abs(own - edge) < near else edge for edge, own in edges))
    band.absorb(sorting.removed(other for other in sorting.free if _is_trim(other, thing, sorting)))


def _is_trim(thing: Thing, band: Thing, sorting: Sorting) -> bool:
    """A stripe along its edge."""
    is_thin = thing.ink_area < _TRIM * band.ink_area and not thing.is_photographic
    runs_along = sorting.spans(thing) and sorting.bleeds(thing) <= sorting.bleeds(band)
    touches = max(gaps(thing.body, band.body)) < 0.02 * sorting.unit
    return is_thin and runs_along and touches and thing.share_on(band) < _LIES_ON


def _is_plate(thing: Thing, label: Thing) -> bool:
    plate, words = thing.body, label.body
    is_snug = plate.height < _PLATE_HEIGHT * words.height and plate.area < _PLATE_AREA * words.area
    is_drawn = thing.own_role == "plate" or not thing.is_photographic
    return is_snug and is_drawn and len(label.words) < 60


def _take_plate(thing: Thing, labels: list[Part], sorting: Sorting) -> None:
    plate = sorting.take("plate", [thing], "its label lies on it")
    icons = [t for t in sorting.free if t.depth > thing.depth and thing.covers(t.body) > _LIES_ON]
    plate.absorb(sorting.removed([*_backing(thing, sorting), *icons]))
    for label in labels:
        label.on = plate


def _backing(carrier: Thing, sorting: Sorting) -> list[Thing]:
    """Its shadow, its outline, or a second plate behind it."""
    reach = carrier.body.grown(_BACKING_REACH * min(carrier.body[2:]))
    return [
        thing
        for thing in sorting.free
        if thing is not carrier
        and share_inside(thing.body, reach) > 0.85
        and (thing.depth < carrier.depth or thing.body.likeness(carrier.body) > 0.85)
        and thing.body.within(carrier.body).area > 0.15 * carrier.body.area
    ]


def _can_be_card(thing: Thing, copy: list[Part], sorting: Sorting) -> bool:
    """Plain enough to stretch. With much copy and no artwork on it, any outline has to."""
    is_boxy = thing.solidity > _CARD_SOLIDITY and thing.convexity > 0.96
    holds_only_copy = len(copy) > 1 and not _has_free_riders(thing, sorting)
    return thing.detail < _SOME_DETAIL and (is_boxy or holds_only_copy)


def _take_holder(thing: Thing, riders: list[Part], sorting: Sorting) -> None:
    """A shape that cannot stretch moves with all that is on it, and only copy can be changed."""
    seen = sorting.as_seen(thing).core
    riders = [part for part in riders if share_inside(part.thing.body, seen) > 0.5]
    if not riders:
        return
    holder = sorting.take("picture", [thing], "")
    largest = max(sorting.copy, key=lambda part: part.thing.type_size, default=None)
    if riders == [largest] and sorting.share(thing.body) < 0.25 and not sorting.bleeds(thing):
        holder.role, holder.reason = "plate", "the headline lies on it"
        riders[0].on = holder
        return
    if largest in riders:
        sorting.in_artwork = largest.thing
    riders += [part for part in sorting.parts if part.on in riders]
    sorting.held_copy |= {piece for part in riders if part.is_copy for piece in part.thing.pieces}
    holder.absorb(part.thing for part in riders)
    sorting.parts = [part for part in sorting.parts if part not in riders]
    if [part.role for part in riders] == ["logo"]:
        holder.role, holder.reason = "logo", "its name, with the shape that it is on"
    else:  # it goes back, to be grouped with the rest of its picture
        sorting.parts.remove(holder)
        sorting.change[holder.thing] = sorting.change[thing]
        sorting.free = sorted([*sorting.free, holder.thing], key=lambda each: each.depth)


def settle_riders(sorting: Sorting) -> None:
    """Each part lies on the topmost photo, band or card under it."""
    zones = sorted(sorting.having("photo", "band", "card"), key=lambda part: -part.thing.depths[0])
    for part in sorting.parts:
        if part.on is None and part not in zones and part.role not in ("ground", "frame"):
            under = (
                zone
                for zone in zones
                if zone.thing.depths[0] < part.thing.depth
                and zone.thing.covers(part.thing.body) > (0.5 if part.role == "plate" else 0.6)
                and (zone.box is None or share_inside(part.thing.body, zone.box) > 0.6)
            )
            part.on = next(under, None)
    for zone in sorting.having("band", "card"):
        if not any(part.on is zone and part.role != "decoration" for part in sorting.parts):
            zone.role, zone.body = "decoration", None
            for rider in sorting.parts:
                rider.on = None if rider.on is zone else rider.on
