"""What is left once copy and grounds are taken: pictures, and decoration."""

from everysize.linking import linked
from everysize.masters.grouping.marks import find_logo
from everysize.masters.grouping.sorting import Sorting
from everysize.masters.grouping.things import Thing, gaps, share_inside
from everysize.model.geometry import Box

_NEAR = 0.3  # of the smaller one's side: things that are nearer make one picture
_ALIKE_IN_SIZE = 4  # as a ratio of sides
_LONG = 3  # a ratio of sides
_SPARSE = 0.12  # of its box: with less ink, a large thing is a swirl or a ring
_PICTURE, _PHOTO, _LEADING_PICTURE = 0.035, 0.015, 0.08  # the least, of the canvas
_SECOND_PICTURE = 0.4  # of the main one's area
_MOST_MARKS = 2
_MOST_PICTURES, _MOST_DECORATION = 4, 24
_CUT_OUT = 0.93  # of its box: a photo that fills less is one
_MOUNT, _WITHIN_MOUNT = 0.12, 0.8  # of a photo's side; of a thing's box
_ON_MOUNT, _WITH_ORNAMENTS = 0.8, 1.4  # of a photo's ink; times the mounted photo's box
_HOLDS_COPY = 0.5  # of a block's box


def take_pictures(sorting: Sorting) -> None:
    for part in sorting.having("product", "logo"):
        shadows = [t for t in sorting.free if t.is_soft and t.box.likeness(part.thing.box) > 0.3]
        part.absorb(sorting.removed(shadows))
        touching = [
            thing
            for thing in sorting.free
            if thing.body.area < part.thing.body.area
            and (
                thing.share_on(part.thing) > 0.3 or share_inside(thing.body, part.thing.body) > 0.55
            )
        ]
        part.absorb(sorting.removed(touching))
    for thing in sorting.free:
        if _is_behind_copy(thing, sorting):
            sorting.take("decoration", [thing], "it lies behind the copy")
    clusters = _clusters(sorting)
    sorting.removed(sorting.free)
    clusters.sort(key=lambda thing: -thing.body.area)
    candidates = [thing for thing in clusters if _could_be_picture(thing, sorting)]
    pictures = _pictures(candidates, clusters, sorting)
    for thing in pictures:
        if sorting.in_artwork and sorting.in_artwork.pieces[0] in thing.pieces:
            sorting.take("headline", [thing], "the largest copy is part of this picture")
        elif any(map(str.isalnum, thing.words)) or sorting.held_copy.intersection(thing.pieces):
            sorting.take("lockup", [thing], "artwork with words in it")
        elif thing.is_photographic and thing.solidity < _CUT_OUT:
            sorting.take("product", [thing], "a cut-out photo")
        else:
            sorting.take("picture", [thing], "artwork that stands by itself")
        sorting.parts[-1].body = sorting.as_seen(thing).core
    rest = [thing for thing in clusters if thing not in pictures]
    inset = [thing for thing in rest if not sorting.bleeds(thing)]
    for thing in _few(rest, sorting):
        # Many small things are scattered, but one or two were each put in their place.
        if thing in inset and len(inset) <= _MOST_MARKS and _is_mark(thing, sorting):
            sorting.take("picture", [thing], "a small mark")
        else:
            sorting.take("decoration", [thing], "it is neither copy nor a main picture")
    find_logo(sorting)


def _clusters(sorting: Sorting) -> list[Thing]:
    seen = {thing: _without_margin(thing, sorting) for thing in sorting.free}

    def belong(one: Thing, other: Thing) -> bool:
        if _wraps_copy(Box.around((one.body, other.body)), one, other, sorting):
            return False
        if _is_ornament_beside(one, other, sorting) or _is_ornament_beside(other, one, sorting):
            return False
        one, other = seen[one], seen[other]
        if max(one.share_on(other), other.share_on(one)) > 0.02 or one.touches(other):
            return True
        if bool(sorting.bleeds(one)) != bool(sorting.bleeds(other)):
            return False
        both = Box.around((one.body, other.body))
        if one.is_photographic and other.is_photographic and max(both[2:]) > _LONG * min(both[2:]):
            return False  # together, they would be a speck in any other shape
        small, large = sorted(thing.body.area**0.5 for thing in (one, other))
        gap = max(gaps(one.body, other.body))
        is_grouped = (
            one.pieces[0].groups[:] and one.pieces[0].groups[-1:] == other.pieces[0].groups[-1:]
        )
        near = _NEAR * small * (1.5 if is_grouped else 1)
        is_alike = large < _ALIKE_IN_SIZE * small and not (_is_sparse(one) or _is_sparse(other))
        return gap < near and is_alike

    chains = [own for chain in linked(sorting.free, belong) for own in _off_copy(chain, sorting)]
    clusters = [Thing.joined(group) for chain in chains for group in _photos_freed(chain, sorting)]
    # What lies within a picture's box is part of it, such as the sparks round a figure.
    clusters.sort(key=lambda thing: -thing.body.area)
    groups: list[list[Thing]] = []
    for thing in clusters:
        holders = (
            g
            for g in groups
            if share_inside(thing.body, sorting.as_seen(g[0]).core) > 0.85
            and not _holds_copy(g[0], sorting)
        )
        holder = next(holders, None)
        is_own = holder and sorting.bleeds(thing) <= sorting.bleeds(holder[0])
        if holder and is_own and sorting.share(holder[0].body) > _PICTURE:
            holder.append(thing)
        else:
            groups.append([thing])
    return [Thing.joined(group) for group in groups]


def _off_copy(chain: list[Thing], sorting: Sorting) -> list[list[Thing]]:
    """Neighbours that together reach round the copy are apart, unless they touch."""
    if not _holds_copy(Thing.joined(chain), sorting):
        return [chain]
    touching = linked(chain, Thing.touches)
    return touching if len(touching) == 2 else [chain]


def _photos_freed(chain: list[Thing], sorting: Sorting) -> list[list[Thing]]:
    """Photos with their mount, apart from ornaments that lead on from them to another edge."""
    photos = [thing for thing in chain if thing.is_photographic]
    if not photos:
        return [chain]
    main = max(photos, key=lambda photo: photo.ink_area)
    box = Box.around(t.body for t in chain if t is main or main.share_on(t) > _ON_MOUNT)
    reach = box.grown(_MOUNT * box.area**0.5)
    mounted = [thing for thing in chain if share_inside(thing.body, reach) > _WITHIN_MOUNT]
    whole, own = Thing.joined(chain), Thing.joined(mounted)
    if not sorting.bleeds(own) or whole.body.area < _WITH_ORNAMENTS * own.body.area:
        return [chain]
    loose = [thing for thing in chain if thing not in mounted]
    if any(thing.is_photographic for thing in loose):
        return [chain]

    def belong(one: Thing, other: Thing) -> bool:  # the photo may lie between them
        return one.touches(other) and (one.depth < main.depth) == (other.depth < main.depth)

    return [mounted, *linked(loose, belong)]


def _is_ornament_beside(ornament: Thing, photo: Thing, sorting: Sorting) -> bool:
    """It is cut by an edge that the photo is not, and would show that cut wherever they went."""
    if ornament.is_photographic or not photo.is_photographic:
        return False
    return bool(sorting.bleeds(ornament) - sorting.bleeds(photo)) and photo.share_on(ornament) < 0.6


def _without_margin(thing: Thing, sorting: Sorting) -> Thing:
    is_rectangle = thing.solidity > 0.97 and sorting.share(thing.body) > _LEADING_PICTURE
    return sorting.as_seen(thing) if is_rectangle else thing


def _is_behind_copy(thing: Thing, sorting: Sorting) -> bool:
    """A plain shape, a swirl or a ring, which would tie pictures together across the copy."""
    is_plain = (thing.colors <= 2 and not thing.words) or _is_sparse(thing)
    is_under = any(part.thing.share_on(thing) > 0.2 for part in sorting.copy)
    return is_plain and (is_under or (_is_sparse(thing) and _holds_copy(thing, sorting)))


def _is_sparse(thing: Thing) -> bool:
    return thing.ink_area < _SPARSE * thing.body.area


def _holds_copy(thing: Thing, sorting: Sorting) -> bool:
    return any(_has(thing.body, part.thing.body) for part in sorting.copy)


def _has(box: Box, copy: Box) -> bool:
    return box.within(copy).area > _HOLDS_COPY * copy.area


def _wraps_copy(both: Box, one: Thing, other: Thing, sorting: Sorting) -> bool:
    """Whether joining them would make a box round copy."""
    return any(
        _has(both, part.thing.body)
        and not any(_has(thing.body, part.thing.body) for thing in (one, other))
        for part in sorting.copy
    )


def _could_be_picture(thing: Thing, sorting: Sorting) -> bool:
    if sorting.in_artwork and sorting.in_artwork.pieces[0] in thing.pieces:
        return True
    if thing.named_role == "decoration" or (thing.is_soft and thing.is_smooth):
        return False
    if _is_sparse(thing) and _holds_copy(thing, sorting):
        return False
    share = sorting.share(thing.body)
    if thing.is_photographic or any(map(str.isalnum, thing.words)):
        return share > _PHOTO
    is_plain_shape = thing.colors == 1 and thing.is_smooth and thing.islands == 1
    if sorting.bleeds(thing):
        return share > _LEADING_PICTURE and not is_plain_shape and not _is_sparse(thing)
    return (
        share > _PICTURE and not _is_sparse(thing) and max(thing.body[2:]) < 6 * min(thing.body[2:])
    )


def _pictures(candidates: list[Thing], all_left: list[Thing], sorting: Sorting) -> list[Thing]:
    """From the largest down. Small drawings beside much else of their kind only decorate."""
    if not candidates:
        return []
    main = max(candidates, key=lambda thing: thing.body.area * (3 if thing.is_photographic else 1))
    alike = [thing for thing in all_left if thing.body.area > 0.5 * main.body.area]
    has_better = sorting.having("product") or len(alike) > 2
    is_on_card = any(main.share_on(card.thing) > 0.9 for card in sorting.having("card"))
    if (
        not main.is_photographic
        and not is_on_card
        and has_better
        and sorting.share(main.body) < _LEADING_PICTURE
    ):
        return []
    others = [
        thing
        for thing in candidates
        if thing is not main
        and (
            thing.is_photographic
            or thing.words
            or thing.body.area > main.body.area
            or (_is_large_beside(thing, main, sorting) and not sorting.bleeds(thing))
        )
    ]
    return [main, *others][:_MOST_PICTURES]


def _is_mark(thing: Thing, sorting: Sorting) -> bool:
    is_drawn = (thing.colors > 1 or thing.islands > 1) and not _is_sparse(thing)
    is_compact = max(thing.body[2:]) < 6 * min(thing.body[2:])
    is_clear = not any(thing.body.overlaps(part.thing.body) for part in sorting.copy)
    is_named = thing.named_role == "decoration"
    return (is_drawn or thing.detail > 0.05) and is_compact and is_clear and not is_named


def _is_large_beside(thing: Thing, main: Thing, sorting: Sorting) -> bool:
    least = min(_SECOND_PICTURE * main.body.area, _LEADING_PICTURE * sorting.canvas.area)
    return thing.body.area > least and not _is_sparse(thing)


def _few(decoration: list[Thing], sorting: Sorting) -> list[Thing]:
    """Confetti is joined into patches, until there are few enough to list."""
    near = 0.01 * sorting.unit
    while len(decoration) > _MOST_DECORATION:
        groups = linked(decoration, lambda a, b, near=near: max(gaps(a.body, b.body)) < near)  # type: ignore[misc]
        decoration, near = [Thing.joined(group) for group in groups], 1.5 * near
    return decoration
