"""Logos, and the rules and icons that go with copy."""

import math

from everysize.masters.grouping import words
from everysize.masters.grouping.sorting import Part, Sorting
from everysize.masters.grouping.things import Thing, gaps
from everysize.model.geometry import Box

_MOST_SHARE = {
    "logo": 0.35,
    "product": 0.9,
}  # of the canvas: a larger thing of that name is scenery
_REASONS = {
    "logo": "it looks like one",
    "headline": "the largest words are part of this artwork",
    "lockup": "artwork with words in it",
}
_RULE = 7  # its length, in thicknesses
_ALONGSIDE = 0.85  # of an upright rule, and of its copy
_RULE_GAP, _ICON_GAP = 1.0, 1.1  # in ems
_ICON_HEIGHTS = (0.5, 2.6)  # in heights of the copy
_BULLET_ROOM = 2.8  # in ems
_WORDMARK_LENGTH = 16  # characters
_NEAR_EDGE = 0.22  # of the canvas's side
_TWIN_SLACK, _TWIN_COLOR = 0.25, 30  # of their height; a distance in RGB
_MOST_LOGO, _LEAST_LOGO = 0.1, 0.002  # of the canvas


def take_named(sorting: Sorting) -> None:
    """Layers and whole groups that their names pick out, and what a reader is sure of."""
    for thing in sorting.free:
        if (role := thing.pieces[0].role) in _REASONS:
            sorting.take(role, [thing], _REASONS[role])
    owners: dict[tuple[str, int], list[Thing]] = {}
    for thing in sorting.free:
        if owner := _owner(thing):
            owners.setdefault(owner, []).append(thing)
    for (role, _), things in owners.items():
        things = [thing for thing in things if role == "logo" or not thing.words]
        if things and sorting.share(Thing.joined(things).body) < _MOST_SHARE[role]:
            sorting.take(role, things, "its name")
    for thing in sorting.free:
        is_bare = not thing.words and not any(_is_text_on(t, thing) for t in sorting.free)
        if thing.own_role in ("cta", "badge") and is_bare and _is_labelled(thing):
            sorting.take(thing.own_role, [thing], "its name")


def _is_text_on(thing: Thing, plate: Thing) -> bool:
    return thing.depth > plate.depth and thing.share_on(plate) > 0.5


def _is_labelled(button: Thing) -> bool:
    """Its label is part of its artwork, so it is no mere shadow or arrow of one."""
    return button.solidity > 0.6 and button.detail > 0.02


def _owner(thing: Thing) -> tuple[str, int] | None:
    """The outermost logo or product that it is in."""
    for group in thing.pieces[0].groups:
        if (role := words.named_role(group.name)) in _MOST_SHARE:
            return role, group.number
    return (thing.own_role, -1 - thing.depth) if thing.own_role in _MOST_SHARE else None


def take_companions(sorting: Sorting) -> None:
    blocks = [part for part in sorting.copy if part.on is None or part.on.role != "plate"]
    largest = max(blocks, key=lambda part: part.thing.type_size, default=None)
    for logo in sorting.having("logo"):
        wordmarks = [
            block
            for block in blocks
            if block is not largest and _is_wordmark(block) and _is_icon_of(logo.thing, block.thing)
        ]
        for block in wordmarks[:1]:
            logo.absorb([block.thing])
            sorting.parts.remove(block)
            blocks.remove(block)

    for block in blocks:
        if bullets := _bullets(block.thing, sorting):
            sorting.take("decoration", bullets, "its bullets").on = block

    icons: dict[Thing, Part] = {}
    for thing in sorting.free:
        nearest = sorted(blocks, key=lambda block: max(gaps(thing.body, block.thing.body)))
        if _divides(thing, [block.thing for block in nearest[:2]]):
            continue
        for block in nearest[:1]:
            if _is_rule_of(thing, block.thing):
                sorting.take("decoration", [thing], "a rule").on = block
            elif _is_icon_of(thing, block.thing) and _stands_alone(thing, sorting):
                icons[thing] = block
    for thing, block in icons.items():
        is_brand = len(icons) == 1 and block is not largest and _is_wordmark(block)
        if is_brand and not sorting.having("logo"):
            block.absorb(sorting.removed([thing]))
            block.role, block.reason = "logo", "a mark beside a name"
        else:
            sorting.take("decoration", [thing], "an icon").on = block


def _bullets(copy: Thing, sorting: Sorting) -> list[Thing]:
    """Two or more small things in a column beside its lines."""
    block, em = copy.body, copy.type_size
    for side in (block.x - _BULLET_ROOM * em, block.right):
        margin = Box(side, block.y - 0.6 * em, _BULLET_ROOM * em, block.height + 1.2 * em)
        found = [thing for thing in sorting.free if margin.holds(thing.body)]
        if any(sorting.bleeds(thing) or _is_sparse_scatter(thing) for thing in found):
            continue
        if found and Box.around(thing.body for thing in found).height > 2.2 * em:
            return found
    return []


def _is_sparse_scatter(thing: Thing) -> bool:
    return thing.solidity < 0.25 and thing.colors > 2


def _is_wordmark(block: Part) -> bool:
    text, thing = block.thing.words, block.thing
    if text:
        return len(text) <= _WORDMARK_LENGTH and not any(map(str.isdigit, text))
    return len(thing.line_heights) <= 2 and thing.body.width < 9 * thing.type_size


def _is_rule_of(thing: Thing, copy: Thing) -> bool:
    rule, block = thing.body, copy.body
    across, down = gaps(rule, block)
    reach = _RULE_GAP * copy.type_size
    is_thin = rule.width > _RULE * rule.height and rule.height < 0.5 * copy.type_size
    is_along = -across > 0.7 * min(rule.width, block.width) and rule.width < 1.5 * block.width
    is_upright = rule.height > _RULE * rule.width and rule.width < 0.5 * copy.type_size
    is_beside = -down > _ALONGSIDE * max(rule.height, block.height)
    return ((is_thin and is_along) or (is_upright and is_beside)) and max(across, down) < reach


def _divides(thing: Thing, copy: list[Thing]) -> bool:
    """An upright rule between two lines of a footer is neither's, and goes if they are parted."""
    sides = {each.body.centre[0] < thing.body.x for each in copy if _is_rule_of(thing, each)}
    return len(sides) == 2 and thing.body.height > thing.body.width


def _is_icon_of(thing: Thing, copy: Thing) -> bool:
    icon, block = thing.body, copy.body
    across, _ = gaps(icon, block)
    least, most = (share * block.height for share in _ICON_HEIGHTS)
    is_level = abs(icon.centre[1] - block.centre[1]) < 0.27 * max(icon.height, block.height)
    is_level &= icon.width > 0.2 * icon.height  # and it is no divider
    is_small = (
        least < icon.height < min(most, 2.4 * copy.type_size) and icon.width < 2 * icon.height
    )
    return (
        is_level
        and is_small
        and -0.3 * icon.width < across < _ICON_GAP * min(copy.type_size, icon.height)
    )


def _stands_alone(thing: Thing, sorting: Sorting) -> bool:
    """Not one of a picture's parts."""
    reach = thing.body.grown(0.15 * thing.body.height)
    others = (other for other in sorting.free if other is not thing and not other.is_soft)
    return not sorting.bleeds(thing) and not any(other.covers(reach) > 0 for other in others)


def find_logo(sorting: Sorting) -> None:
    """If no layer is named so: the small drawn mark or outlined name that is most like one."""
    if sorting.having("logo"):
        return
    largest = max(sorting.copy, key=lambda part: part.thing.type_size, default=None)
    has_text = any(part.thing.words for part in sorting.copy)

    def likeness(part: Part) -> float:
        thing, canvas = part.thing, sorting.canvas
        is_free = part.on is None or part.on.role in ("band", "card")
        is_free &= not any(each.on is part and each.is_copy for each in sorting.parts)
        is_free &= thing.named_role not in (*words.PLAIN_COPY, "decoration")
        if not is_free or sorting.bleeds(thing) or (thing.words and part.is_copy):
            return 0
        if not _LEAST_LOGO < sorting.share(thing.body) < _MOST_LOGO * (2 if part.is_copy else 1):
            return 0
        x, y = thing.body.centre[0] / canvas.width, thing.body.centre[1] / canvas.height
        at_edges = sum(min(share, 1 - share) < _NEAR_EDGE for share in (x, y))
        if part.is_copy:
            is_only_copy = part is largest and at_edges == 0
            has_twin = any(_are_twins(thing, o.thing) for o in sorting.copy if o is not part)
            if is_only_copy or has_twin or not _is_wordmark(part):
                return 0
            return 0.45 + 0.3 * at_edges + (0.4 if has_text else 0)
        if thing.is_photographic or (thing.islands < 2 and thing.detail < 0.1):
            return 0
        return 0.2 + 0.3 * at_edges + (0.35 if thing.body.width > 1.8 * thing.body.height else 0)

    candidates = [*sorting.copy, *sorting.having("picture", "decoration")]
    best = max(candidates, key=likeness, default=None)
    if best and likeness(best) > 0.7:
        best.role, best.reason = "logo", "it looks like one"
        companions = [part for part in sorting.parts if part.on is best]
        best.absorb(part.thing for part in companions)
        sorting.parts = [part for part in sorting.parts if part not in companions]


def _are_twins(one: Thing, other: Thing) -> bool:
    """Of one height and colour on one line, as a footer's addresses are and two logos are not."""
    slack = _TWIN_SLACK * one.body.height
    is_level = max(abs(one.body.y - other.body.y), abs(one.body.bottom - other.body.bottom)) < slack
    return is_level and math.dist(one.color, other.color) < _TWIN_COLOR
