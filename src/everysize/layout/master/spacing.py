"""From lanes to a plan: the spare room is shared out, and each zone is fitted round its lanes.

Boxes here are along and across, until `Axes.turned` puts them on the canvas.
"""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from everysize.layout.master.axes import Axes
from everysize.layout.master.copy.breaking import SHARES
from everysize.layout.master.items import Item
from everysize.layout.master.lanes import Lane, Member
from everysize.layout.master.plan import Placed, Plan, Region
from everysize.layout.master.scenery import under_the_blend
from everysize.layout.master.tables import MOST_ENLARGED
from everysize.linking import linked
from everysize.model.geometry import Box
from everysize.model.master import EDGES, Part, touched_edges
from everysize.model.master_lettering import Align

# How much of the spare room each kind of gap takes, beside the others.
_TIGHT, _LOOSE, _END, _IN_A_BAND, _PHOTO, _SUBJECT = 0.1, 1.0, 0.7, 0.35, 8.0, 3.0
_LOCKED, _END_OF_A_ROW, _HUGGED_END = 0.005, 0.6, 0.15
_TIED, _WIDE_GAP = 0.07, 0.14  # gaps, in units of the master
_LONGEST_END = 0.255  # of the length: with more bare at each end, the ad looks empty
_HUGGING = 0.09  # in units of the master: a logo or small print so near an edge has its home there
_KEEPS_ITS_SIDE = 0.7  # the ratio from which a column is wide enough for a logo to keep its corner
_OF_LONGEST_PHOTO, _OF_LONGEST_SUBJECT = 0.75, 0.5  # of the length at which it would be cut
_WHEN_FULL = 1e-5  # the weight of a photo or an end that is as long as it should be
_CENTRED, _FULL_WIDTH = 0.015, 0.85  # of the width
_WIDE = 2  # a ratio
_NARROW = 0.12  # of the breadth: a column that leaves more spare is


class _Span(NamedTuple):
    length: float
    weight: float = 0
    most: float = math.inf  # that spare room may make it


def spaced(lanes: list[Lane], axes: Axes) -> Plan:
    # Three spans a lane: the room before it, itself, and the room after it.
    spans = [span for number in range(len(lanes)) for span in _spans_of(number, lanes, axes)]
    places = _shared_out(spans, axes.safe.x, axes.length)
    places[0], places[-1] = 0, axes.whole.width
    placed: list[Placed] = []
    indent = _indent(lanes, axes)
    zones: dict[str, list[float]] = {}  # where each starts and ends
    for number, lane in enumerate(lanes):
        outer_start, start, end, outer_end = places[3 * number : 3 * number + 4]
        placed += _lane_placed(lane, start, end, indent, axes)
        if zone := lane.first.zone:
            zones.setdefault(zone.id, [outer_start, outer_end])[1] = outer_end
    name, regions = "row" if axes.is_row else "column", _regions(zones, axes)
    placed = _with_icons_in_line(_standing_on_bands(placed, regions, axes))
    return Plan(name, placed, regions, axes.sizes.trim_zoom)


def _with_icons_in_line(placed: list[Placed]) -> list[Placed]:
    """Lines that each start with an icon make a list, and centred one by one they would stagger."""

    def are_listed(one: Placed, other: Placed) -> bool:
        is_stacked = one.box.x < other.box.centre[0] < one.box.right
        return is_stacked and one.item.zone is other.item.zone

    entries = [each for each in placed if each.align == "center" and each.way.starts_with_icon]
    starts = {
        each.item: min(other.box.x for other in group)
        for group in linked(entries, lambda a, b: are_listed(a, b) and are_listed(b, a))
        for each in group
    }
    return [
        each._replace(box=each.box._replace(x=starts[each.item])) if each.item in starts else each
        for each in placed
    ]


def _standing_on_bands(
    placed: list[Placed], regions: dict[str, Region], axes: Axes
) -> list[Placed]:
    """A picture whose foot is cut off goes down to a band below it, which hides the cut."""
    for number, (each, below) in enumerate(pairwise(placed)):
        band = below.item.zone
        is_cut = not axes.is_row and each.item.is_picture and "bottom" in each.item.cut
        if is_cut and band and band.role == "band" and band is not each.item.zone:
            placed[number] = each._replace(
                box=each.box.moved(0, regions[band.id].box.y - each.box.bottom)
            )
    return placed


def _shared_out(spans: list[_Span], start: float, length: float) -> list[float]:
    """Where each span starts, and where the last one ends."""
    spare = length - sum(span.length for span in spans)
    weights = [span.weight if spare > 0 or not span.weight else span.length for span in spans]
    total = sum(weights) or 1
    for number, span in enumerate(spans):
        if span.weight and spare > 0 and span.length + spare * span.weight / total > span.most:
            full = _Span(max(span.most, span.length), _WHEN_FULL)
            return _shared_out([*spans[:number], full, *spans[number + 1 :]], start, length)
    lengths = (span.length + spare * w / total for span, w in zip(spans, weights, strict=True))
    return list(accumulate(lengths, initial=start))


def _spans_of(number: int, lanes: list[Lane], axes: Axes) -> tuple[_Span, _Span, _Span]:
    lane, item = lanes[number], lanes[number].first
    last = lane.last
    weight = 0.0
    if item.role == "subject":
        weight = _PHOTO if item.is_bare_photo else _SUBJECT
    own = _Span(max(member.along for member in lane.members), weight, _longest(item, axes))
    if number == 0:
        before = _end_span(lanes, axes.start, axes)
    else:
        before = _between(lanes[number - 1].last, item, axes)[1]
    if number == len(lanes) - 1:
        return before, own, _end_span(lanes, axes.end, axes)
    return before, own, _between(last, lanes[number + 1].first, axes)[0]


def _longest(item: Item, axes: Axes) -> float:
    """A photo that is longer than this must be enlarged until its subject is cut."""
    if item.role != "subject":
        return math.inf
    backing = axes.master.backing(item.part)
    subject = backing.least_shown(axes.sizes.is_strip)
    if subject is None:
        return math.inf
    length = axes.turned(item.part.box).width * axes.whole.height / axes.turned(subject).height
    if item.is_bare_photo and subject != backing.must_show:
        return min(
            length, MOST_ENLARGED * max(axes.sizes.zoom, 1) * axes.turned(item.part.box).width
        )
    return length * (_OF_LONGEST_PHOTO if item.is_bare_photo else _OF_LONGEST_SUBJECT)


def _end_span(lanes: list[Lane], edge: str, axes: Axes) -> _Span:
    lane, *inner = lanes if edge == axes.start else lanes[::-1]
    is_tied = not inner or _are_tied(lane.first, inner[0].first, axes)
    item = lane.first
    if edge in lane.touches or item.role == "subject":
        return _Span(0)
    weight = _END_OF_A_ROW if axes.is_row else _END
    if not is_tied and any(_hugs(member.item, edge, axes) for member in lane.members):
        weight = _HUGGED_END
    return _Span(axes.padding(item), min(weight, _zone_weight(item)), _LONGEST_END * axes.length)


def _are_tied(one: Item, other: Item, axes: Axes) -> bool:
    is_near = axes.master.relations(one, other).gap < _TIED * axes.master.unit
    return is_near or axes.is_tight(one, other, True)


def _zone_weight(item: Item) -> float:
    if item.role == "subject":
        return 0
    return _IN_A_BAND if item.zone and item.zone.role in ("band", "card") else _LOOSE


def _between(before: Item, after: Item, axes: Axes) -> tuple[_Span, _Span]:
    if before.zone is not after.zone:
        first, second = axes.paddings(before, after)
        return _Span(first, _zone_weight(before)), _Span(second, _zone_weight(after))
    weight = min(_zone_weight(before), _weight_between(before, after, not axes.is_row, axes))
    half = _Span(axes.gap_along(before, after) / 2, weight / 2)
    return half, half


def _weight_between(before: Item, after: Item, is_stacked: bool, axes: Axes) -> float:
    """What lay close together on the master stays so."""
    relation = axes.master.relations(before, after)
    if is_stacked and relation.is_lockup:
        return _LOCKED
    is_closing = after.role in ("cta", "logo") or before.role == "logo"
    if is_stacked and relation.is_tight and not is_closing:
        return _TIGHT
    if relation.kind != ("stacked" if is_stacked else "beside"):
        return _LOOSE
    return min(max(relation.gap / (_WIDE_GAP * axes.master.unit), _TIGHT), _LOOSE)


def _hugs(item: Item, edge: str, axes: Axes) -> bool:
    if item.role not in ("logo", "legal"):
        return False
    side = EDGES.index(edge)
    gap = abs(item.box.edges[side] - axes.master.canvas.edges[side])
    return gap < _HUGGING * axes.master.unit


def _indent(lanes: list[Lane], axes: Axes) -> float:
    """What centres a narrow column as a whole, if its items are flush to one side."""
    members = [member for lane in lanes for member in lane.members]
    if axes.is_row or any(len(lane.members) > 1 or lane.touches for lane in lanes):
        return 0
    if any(member.item.role == "subject" for member in members):
        return 0
    flush = [member for member in members if not member.item.is_picture] or members
    spare = min(axes.breadth - 2 * axes.side_margin(m.item.zone) - m.across for m in flush)
    return spare / 2 if spare > _NARROW * axes.breadth else 0


def _lane_placed(
    lane: Lane, start: float, end: float, indent: float, axes: Axes
) -> Iterator[Placed]:
    members = lane.members
    # Mirrored lanes hold their items in reverse, but a stack is still read downwards.
    if axes.master.is_leftward:
        members = members[::-1]
    first = members[0]
    if first.item.role == "subject" and len(members) == 1:
        box = Box(start, 0, end - start, axes.whole.height)
        yield Placed(first.item, first.way, axes.turned(box))
        return
    for member, y in zip(members, _places_across(members, lane, indent, axes), strict=True):
        align = _alignment(member.item, members, axes)
        share = SHARES[align] if axes.is_row else 0.5
        x = start + share * (end - start - member.along)
        if axes.start in lane.touches:
            x = 0
        if axes.end in lane.touches:
            x = axes.whole.width - member.along
        box = axes.turned(Box(x, y, member.along, member.across))
        is_locked = axes.master.is_locked_up(member.item)
        if align == "center" and (axes.is_row or len(members) == 1) and not is_locked:
            room = end - start if axes.is_row else axes.breadth - 2 * axes.margin_across
            box = _centred_on_words(box, member, room)
        yield Placed(member.item, member.way, box, align)


def _centred_on_words(box: Box, member: Member, room: float) -> Box:
    """And not on the words and their icon together, as far as there is room."""
    if not member.item.copy or member.item.has_plate:
        return box
    shift = box.width / 2 - member.way.main.centre[0] * member.zoom
    spare = max(room - box.width, 0) / 2
    return box.moved(min(max(shift, -spare), spare), 0)


def _places_across(
    members: tuple[Member, ...], lane: Lane, indent: float, axes: Axes
) -> list[float]:
    first, last = members[0], members[-1]
    if axes.sides[0] in lane.touches:
        return [0]
    if axes.sides[1] in lane.touches:
        return [axes.whole.height - first.across]
    margin = axes.side_margin(first.item.zone) + indent
    if len(members) == 1:
        share = 0.5 if axes.is_row else SHARES[_alignment(first.item, members, axes)]
        return [axes.safe.y + margin + share * (axes.breadth - 2 * margin - first.across)]

    def end(item: Item, edge: str) -> _Span:
        if not axes.is_row:  # side by side, they reach the margins unless all is centred
            is_centred = axes.master.main_alignment == "center" or axes.canvas.ratio > _WIDE
            return _Span(margin, _END if is_centred else 0)
        return _Span(margin, _HUGGED_END if _hugs(item, edge, axes) else 2.5 * _END)

    spans = [end(first.item, axes.sides[0]), _Span(first.across)]
    for one, other in pairwise(members):
        gap = axes.gap_across(one.item, other.item) * lane.gap_share
        weight = _weight_between(one.item, other.item, axes.is_row, axes)
        spans += [_Span(gap, weight), _Span(other.across)]
    spans.append(end(last.item, axes.sides[1]))
    return _shared_out(spans, axes.safe.y, axes.breadth)[1:-1:2]


def _alignment(item: Item, lane: tuple[Member, ...], axes: Axes) -> Align:
    master = axes.master
    off_centre = abs(item.box.centre[0] - item.zone.body.centre[0]) if item.zone else math.inf
    was_in_middle = off_centre < _CENTRED * master.canvas.width
    if item.is_picture and (axes.is_row or was_in_middle or not master.is_mark(item)):
        return "center"
    is_free = item.zone is None or master.is_behind_all(item.zone)
    is_free &= not master.is_locked_up(item)
    if item.role == "logo" and is_free and not axes.is_row and _has_a_corner(item, axes):
        sides: tuple[Align, Align] = ("left", "right")
        for side, mirrored in zip(sides, sides[::-1], strict=True):
            is_alone = not master.has_copy_on(item.zone) or axes.canvas.ratio >= _KEEPS_ITS_SIDE
            if _hugs(item, side, axes) and is_alone and not axes.canvas.is_tower:
                return mirrored if master.is_mirrored else side
    if not master.has_copy_on(item.zone):
        return "center"
    if axes.is_row:
        copy = [member.item for member in lane if member.item.copy and not member.item.has_plate]
        return master.alignments[max(copy, key=lambda each: each.size)] if copy else "center"
    was_centred = abs(item.box.centre[0] / master.canvas.width - 0.5) < _CENTRED
    was_centred |= item.box.width > _FULL_WIDTH * master.canvas.width
    if was_centred and master.canvas.width < 0.7 * master.canvas.height:
        return "center"
    return master.main_alignment


def _has_a_corner(logo: Item, axes: Axes) -> bool:
    is_strip = axes.master.canvas.width > 3 * axes.master.canvas.height
    return _hugs(logo, "top", axes) != _hugs(logo, "bottom", axes) and not is_strip


def _regions(zones: dict[str, list[float]], axes: Axes) -> dict[str, Region]:
    master, whole = axes.master, axes.whole
    regions, uncovered = {}, [0, whole.width]
    for id, (start, end) in zones.items():
        part, box = master.by_id[id], Box(start, 0, end - start, whole.height)
        if part.role == "card":
            regions[id] = Region(_card(part, box, axes))
        elif part.role == "band":
            regions[id] = Region(axes.turned(box), master.spans_width(part) == axes.is_row)
        else:
            regions[id] = Region(axes.turned(box))
        if master.hides_ground(part):
            if start == 0 and end < whole.width:
                uncovered[0] = end
            elif end == whole.width and start > 0:
                uncovered[1] = start
    behind = axes.turned(Box.between(uncovered[0], 0, uncovered[1], whole.height))
    for backing in master.backings:
        if master.is_behind_all(backing.part) and behind.area > 0:
            regions[backing.part.id] = Region(behind)
    id = master.parted_id or ""
    for scenery in master.sceneries if id in regions else ():
        if own := regions.get(scenery.id):
            is_opaque = master.hides_ground(master.by_id[id])
            regions[scenery.id] = Region(under_the_blend(own.box, regions[id].box, is_opaque))
    return regions


def _card(part: Part, lanes: Box, axes: Axes) -> Box:
    """Inset, but for the edges that it bled off and still reaches."""
    outer = axes.turned(lanes)
    inner = outer.within(axes.canvas.safe).grown(-axes.card_inset(part))
    bleeds = touched_edges(part.body, axes.master.canvas) & touched_edges(outer, axes.canvas.box)
    if not bleeds:
        return inner
    edges = (outer.edges[n] if edge in bleeds else inner.edges[n] for n, edge in enumerate(EDGES))
    return Box.between(*edges)
