"""What lies behind or round everything else: grounds, photos and frames."""

import math
from itertools import permutations

from everysize.linking import linked
from everysize.masters.grouping.sorting import Part, Sorting
from everysize.masters.grouping.things import Thing, share_inside
from everysize.model.geometry import Box
from everysize.model.master import touched_edges

_FRAME_SIDE = 0.86  # of the canvas's
_FRAME_HOLE = Box(0.16, 0.16, 0.68, 0.68)  # of the frame
_FAINT = 26  # levels: a large thing that stands out less is a texture or a watermark
_BARELY_SEEN = 11  # levels: and so is a thing of any size that stands out less than this
_HOLED = 0.2  # of the canvas: the least ink of a ground that was cut away where it is hidden
_LARGE, _LARGE_AND_SOFT = 0.07, 0.25  # of the canvas
_RECTANGULAR, _FILLS = 0.9, 0.97  # of its own box; of the canvas
_PHOTO_SPREAD = 26  # levels of lightness: with fewer, it is a texture
_REACHES_EDGES = "a photo that reaches the edges"
_UNDER_COPY = 0.3  # of a block's box
_SAME_TONE = 60  # a distance in RGB
_TWO_TONES = 4  # colours: a ground with no more is only two tones and their shades


def take_frames(sorting: Sorting) -> None:
    canvas = sorting.canvas
    for thing in sorting.free:
        box = thing.body
        is_large = min(box.width / canvas.width, box.height / canvas.height) > _FRAME_SIDE
        if is_large and not thing.words:
            is_hollow = thing.covers(_FRAME_HOLE.laid_on(box), with_holes=False) == 0
            is_hollow &= not (thing.is_soft and thing.is_smooth)  # as a vignette is
            if is_hollow and (thing.solidity > 0.7 or thing.own_role == "frame"):
                sorting.take("frame", [thing], "it runs round the edge")


def take_grounds(sorting: Sorting) -> None:
    """Those that follow one another are one. A tint over a photo stays apart, to stretch."""
    grounds = [thing for thing in sorting.free if _is_ground(thing, sorting)]
    last: Part | None = None
    for thing in grounds:
        between = last and any(
            other.depth > last.thing.depth and other.depth < thing.depth
            for other in sorting.free
            if other not in grounds and thing.covers(other.body) > 0
        )
        is_tint_on_photo = last and _is_photo(last.thing) and thing.is_smooth and thing.is_soft
        if last is None or between or is_tint_on_photo:
            last = sorting.take("ground", [thing], "it lies behind everything")
        else:
            last.absorb(sorting.removed([thing]))
    for part in sorting.having("ground"):
        if _is_photo(part.thing) and part.thing.covers(sorting.canvas, with_holes=False) > _FILLS:
            part.role, part.reason = "photo", "a photo that fills the canvas"


def _is_photo(thing: Thing) -> bool:
    return thing.own_role == "photo" or (thing.is_photographic and thing.spread > _PHOTO_SPREAD)


def _is_ground(thing: Thing, sorting: Sorting) -> bool:
    canvas, share = sorting.canvas, sorting.share(thing.box)
    if thing.words or thing.own_role in ("logo", "product", "cta", "decoration"):
        return False
    is_lowest = thing is sorting.free[0]
    if is_lowest and len(sorting.bleeds(thing)) == 4 and thing.ink_area > _HOLED * canvas.area:
        return not _is_rounded_sheet(thing, sorting)
    if thing.covers(canvas) > 0.9 and thing.ink_area > 0.5 * canvas.area:
        return not _is_rounded_sheet(thing, sorting)
    bleeds = touched_edges(thing.box, canvas)
    if all(piece.kind == "effect" for piece in thing.pieces) and share > _LARGE_AND_SOFT:
        return True
    if _is_faded_photo(thing, sorting):
        return False
    if _fades_out(thing) and share > _LARGE_AND_SOFT and len(bleeds) >= 2:
        return (len(bleeds) >= 3 or not sorting.spans(thing)) and not _is_band(thing, sorting)
    if thing.is_opaque and thing.is_smooth and thing.solidity > 0.75:
        if _carries(thing, sorting):
            return False
        if sorting.spans(thing) and share > _LARGE_AND_SOFT:
            return True
    is_faint = sorting.change[thing] < _FAINT and not sorting.is_stark[thing]
    return is_faint and share > _LARGE and bool(bleeds) and not _has_content(thing)


def _is_rounded_sheet(thing: Thing, sorting: Sorting) -> bool:
    """A ground with round corners is a card, which keeps them round."""
    corners = thing.alpha[[0, 0, -1, -1], [0, -1, 0, -1]]
    return thing.is_smooth and thing.solidity > 0.95 and not corners.any()


def _is_faded_photo(thing: Thing, sorting: Sorting) -> bool:
    """Dark on dark or pale on pale, it may have few colours and melt into its ground."""
    has_pixels = any(piece.kind == "pixels" for piece in thing.pieces)
    is_clear = sorting.is_stark.get(thing, False) and not thing.is_smooth and thing.is_opaque
    return has_pixels and is_clear and sorting.spans(thing) and thing.solidity > _RECTANGULAR


def _fades_out(thing: Thing) -> bool:
    if thing.is_soft and not thing.is_photographic:
        return True
    return thing.is_smooth and ((thing.alpha > 3) & (thing.alpha < 235)).mean() > 0.3


def _is_band(fade: Thing, sorting: Sorting) -> bool:
    """Solid where the copy is, and fading into a photo beside it."""
    beside = [t for t in sorting.free if t.is_photographic and t.box.overlaps(fade.box)]
    is_beside_photo = any(share_inside(fade.box, photo.box) < 0.5 for photo in beside)
    return is_beside_photo and (fade.alpha > 235).mean() > 0.3


def take_watermarks(sorting: Sorting) -> None:
    """What can barely be seen, and touches nothing else, is part of the ground."""
    faint = [thing for thing in sorting.free if sorting.change[thing] < _BARELY_SEEN]
    others = [thing for thing in sorting.free if thing not in faint]
    for thing in faint:
        is_loose = not any(thing.share_on(other) > 0.2 for other in others)
        is_plate = thing.is_opaque and thing.solidity > 0.7 and _carries(thing, sorting)
        grounds = [part for part in sorting.having("ground") if part.thing.depth < thing.depth]
        if is_loose and grounds and not is_plate and not _has_content(thing):
            grounds[-1].absorb(sorting.removed([thing]))


def _has_content(thing: Thing) -> bool:
    return thing.is_opaque and thing.detail > 0.03 and thing.solidity > 0.6 and not thing.is_soft


def _carries(thing: Thing, sorting: Sorting) -> bool:
    """Whether any copy lies on it."""
    things = [*sorting.free, *(part.thing for part in sorting.parts)]
    above = [other for other in things if other.depth > thing.depth]
    riders = [t for t in above if t.share_on(thing) > 0.95]
    return any(any(map(str.isalnum, rider.words)) or rider.islands > 3 for rider in riders)


def take_two_toned(sorting: Sorting) -> None:
    """A pictorial ground is a photo if some copy on it would vanish where other copy lies.

    It has to be shown in parts, and so its subject has to be found.
    """
    inks = [part.thing for part in (*sorting.copy, *sorting.having("logo")) if part.on is None]
    for ground in sorting.having("ground")[-1:]:
        scene = ground.thing
        is_pictorial = scene.colors > _TWO_TONES and not scene.is_smooth
        if not is_pictorial or scene.covers(sorting.canvas, with_holes=False) < _FILLS:
            return
        seen = (ink for ink in inks if not _vanishes(ink, scene, ink.body))
        if any(_vanishes(one, scene, other.body) for one, other in permutations(seen, 2)):
            ground.role, ground.reason = "photo", "its light and dark parts each carry copy"


def _vanishes(ink: Thing, ground: Thing, place: Box) -> bool:
    return math.dist(ink.color[:3], ground.mean_under(place)) < _SAME_TONE


def take_photos(sorting: Sorting) -> None:
    """Those that bleed or are named so, which may be cropped, with their figures and tints."""
    for thing in sorting.free:
        may_be_cropped = len(sorting.bleeds(thing)) >= 2 or thing.own_role == "photo"
        is_rectangle = thing.solidity > _RECTANGULAR and may_be_cropped
        is_rectangle |= thing.pieces[0].role == "photo"
        is_photo = thing.is_photographic or thing.own_role == "photo"
        if is_rectangle and (is_photo or (_is_faded_photo(thing, sorting) and thing.colors > 5)):
            is_inset = thing.own_role == "photo" and len(sorting.bleeds(thing)) < 2
            reason = "its name" if is_inset and thing.pieces[0].name else _REACHES_EDGES
            sorting.take("photo", [thing], reason)
    for thing in sorting.free:
        if thing in sorting.free and thing.is_photographic and _is_set_in_scene(thing, sorting):
            _join_scene(thing, sorting)
    for photo in sorting.having("photo"):
        tints = [
            thing
            for thing in sorting.free
            if thing.is_soft
            and thing.depth > photo.thing.depths[0]
            and share_inside(thing.box, photo.thing.box) > 0.9
            and len(touched_edges(thing.box, photo.thing.box)) >= 2
        ]
        photo.absorb(sorting.removed(tints))
    _join_neighbours(sorting)
    _part_tints(sorting)


def _part_tints(sorting: Sorting) -> None:
    """A tint over the ground and an inset photo is shared between them, as they move apart."""
    for photo in sorting.having("photo"):
        grounds = sorting.having("ground")
        below = [part for part in grounds if part.thing.depth < photo.thing.depths[0]]
        if below and len(sorting.bleeds(photo.thing)) < 4 and photo.thing.solidity > 0.97:
            for tint in (part for part in grounds if part not in below):
                photo.body = photo.box = photo.box or photo.thing.box
                photo.absorb([tint.thing])
                below[-1].absorb([tint.thing])
                sorting.parts.remove(tint)


def _is_set_in_scene(figure: Thing, sorting: Sorting) -> bool:
    """Cut off at both ends, or lying under copy, it cannot stand by itself."""
    above = (part.thing for part in sorting.copy if part.thing.depth > figure.depth)
    is_under_copy = any(figure.covers(copy.body) > _UNDER_COPY for copy in above)
    if is_under_copy and sorting.share(figure.body) > 0.3 and sorting.bleeds(figure):
        return True
    has_setting = _photo_under(figure, sorting) or _panel_under(figure, sorting)
    return sorting.spans(figure) and bool(has_setting)


def _panel_under(figure: Thing, sorting: Sorting) -> list[Thing]:
    below = (thing for thing in sorting.free if thing.depth < figure.depth)
    panels = (t for t in below if t.solidity > _RECTANGULAR and sorting.spans(t))
    return [thing for thing in panels if figure.share_on(thing) > 0.3]


def _photo_under(figure: Thing, sorting: Sorting) -> list[Part]:
    below = (part for part in sorting.having("photo") if part.thing.depths[0] < figure.depth)
    return [part for part in below if figure.share_on(part.thing) > 0.3]


def _join_scene(figure: Thing, sorting: Sorting) -> None:
    for panel in _panel_under(figure, sorting)[-1:]:
        sorting.take("photo", [panel], "")
    grounds = [part for part in sorting.having("ground") if part.thing.depth < figure.depth]
    for scene in (_photo_under(figure, sorting) or grounds)[-1:]:
        scene.absorb(sorting.removed([figure]))
        scene.role, scene.reason = "photo", "a figure and its setting"


def _join_neighbours(sorting: Sorting) -> None:
    """Tiles of one photo, as a PDF with flattened transparency has."""

    def are_tiles(one: Part, other: Part) -> bool:
        a, b = one.thing.body, other.thing.body
        return a.likeness(b) > 0.8 and sorting.share(a) < 0.9

    for first, *rest in linked(sorting.having("photo"), are_tiles):
        first.absorb(part.thing for part in rest)
        sorting.parts = [part for part in sorting.parts if part not in rest]
