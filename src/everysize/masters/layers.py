"""A master's parts as the layers of an ad file, with the files that hold their artwork."""

import math
from collections.abc import Callable, Container
from itertools import chain, count
from typing import NamedTuple

import cv2
import numpy as np
from msgspec.structs import replace

from everysize import limits
from everysize.errors import InputError
from everysize.masters import sharpening
from everysize.masters.grouping.sorting import Part, Sorting
from everysize.masters.grouping.things import Thing
from everysize.masters.grouping.words import named_role
from everysize.masters.holes import without_holes
from everysize.masters.lettering import read_lettering
from everysize.masters.picture_file import picture_file
from everysize.masters.pieces import File, Master, Piece
from everysize.masters.shared_ids import SharedIds
from everysize.masters.tints import tint_within, with_tint
from everysize.model.ad import MasterLayer
from everysize.model.color import WHITE
from everysize.model.geometry import Box, Matrix
from everysize.model.master import BACKING_ROLES, CONTENT_ROLES, EDGES, Edge, touched_edges
from everysize.model.master_lettering import Lettering
from everysize.read.master import MAIN_IMAGE
from everysize.workers import pool

# From the name that a file should have, and its bytes, to the path to give in the ad file.
Store = Callable[[str, bytes], str]

_MOST_REACH = 1.0  # past the canvas, in its longer sides
_MOST_NAMED = 3  # layers, in the report
_PROBE_SIDE = 128  # px
_SEAM = 1.25  # how much more a photo may change across an edge than just beside it
_FINE = 1.3  # an artwork's pixels to one of the master's
_TINY_TYPE, _HAIRLINES = 10, 0.2  # px; the share of some ink that is two pixels thick
_CUT = 0.12  # of a side: artwork that is solid along more of it was cut there
_LEAST_LETTERS = 4  # fewer are an ornament, such as an initial
_FAINT, _OPAQUE = 20, 250  # alphas
_SMOOTH_GROUND = 5  # levels: how far a ground that may stretch strays from its blurred self


class Layer(NamedTuple):
    table: MasterLayer
    source: str  # the layers that it came from, and why it has its role


def layers_of(sorting: Sorting, store: Store, source: str, shared: SharedIds) -> dict[str, Layer]:
    """By id, in painting order. `source` names the master in errors."""
    parts = sorted(sorting.parts, key=lambda part: _depth(part, sorting))
    if len(parts) >= limits.MASTER_LAYERS or len(sorting.copy) > limits.ELEMENTS:
        raise InputError(
            f"{source} has {len(sorting.copy)} blocks of copy and {len(parts)} parts in all, and "
            f"an ad holds {limits.ELEMENTS} and {limits.MASTER_LAYERS}. Hide some layers."
        )
    ids = _ids(parts, *shared.claim(sorting))
    shared.add(ids)
    # Only a flat ad's pieces are plain pixels, which threads can draw side by side.
    each = pool().map if sorting.master.is_flat else map
    made = each(lambda part: _layer(part, ids, sorting, store), parts)
    layers = {ids[part]: layer for part, layer in zip(parts, made, strict=True)}
    if MAIN_IMAGE not in layers:
        layers = {MAIN_IMAGE: Layer(paper(sorting.canvas, store), "the bare canvas"), **layers}
    return layers


def paper(canvas: Box, store: Store) -> MasterLayer:
    """A white ground, for a master that has nothing else for the ad's `image` to stand for."""
    white = picture_file(np.full((16, 16, 4), 255, np.uint8))
    return MasterLayer(
        role="ground",
        image=store(f"{MAIN_IMAGE}{white.suffix}", white.data),
        color=WHITE.hex,
        box=box_numbers(canvas),
        stretches=True,
    )


def free_id(name: str, taken: Container[str]) -> str:
    """The first of "text", "text-2", "text-3" and so on that is not taken."""
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(each for each in names if each not in taken)


def _depth(part: Part, sorting: Sorting) -> float:
    if part.role in (*BACKING_ROLES, "plate"):
        return part.thing.depths[0]
    return part.thing.depths[-1] if tint_within(part, sorting) else part.thing.depth


def _ids(parts: list[Part], given: dict[Part, str], taken: set[str]) -> dict[Part, str]:
    """Each role's first, in reading order, is named after it, unless that id is `taken`."""
    photos = [part for part in parts if part.role == "photo"]
    grounds = [part for part in parts[:1] if part.role == "ground"]
    main = max(photos or grounds, key=lambda part: part.thing.body.area, default=None)
    ids = dict(given)

    def rank(part: Part) -> tuple[float, ...]:
        box = part.thing.body
        return (box.y, box.x) if part.is_copy else (-box.area,)

    for part in sorted(
        set(parts) - set(given), key=lambda p: (p.role == "plate", rank(p), parts.index(p))
    ):
        name = part.role
        if name == "plate":
            labels = [ids[each] for each in parts if each.on is part and each.is_copy]
            name = f"{labels[0]}-plate" if len(labels) == 1 else "roundel"
        if part is main:
            name = MAIN_IMAGE
        ids[part] = free_id(name, {*taken, *ids.values()})
    return ids


def _layer(part: Part, ids: dict[Part, str], sorting: Sorting, store: Store) -> Layer:
    master, thing, id = sorting.master, part.thing, ids[part]
    box = _box(part, sorting)
    body = (part.body or thing.body).within(box)
    uncropped = _uncropped(part)
    if uncropped:
        body = thing.box
    if part.role == "ground" or (part.role == "photo" and sorting.share(body) > 0.98):
        body = box.within(sorting.canvas)
    if part.role == "photo":
        body = _beside_bands(body, part, sorting)
    if part.role == "decoration":
        body = _with_faint_bleed(body, box, part, sorting)
    table = MasterLayer(role=part.role, box=box_numbers(box), on=ids[part.on] if part.on else None)
    is_fitted = part.role in BACKING_ROLES
    if is_fitted and id != MAIN_IMAGE and thing.is_plain_rectangle and thing.body.holds(body):
        table.color, table.box = thing.color.hex, box_numbers(thing.box)
        return Layer(table, _source(part))

    file = master.file([uncropped], box) if uncropped else _artwork(part, box, id, sorting)
    table.image = store(f"{id}{file.suffix}", file.data)
    if max(abs(a - b) for a, b in zip(body.edges, box.edges, strict=True)) > 0.05:
        table.body = box_numbers(body)
    if part.is_copy and part.is_lettering:
        lettering, fonts = read_lettering(master, thing.pieces, box, "fonts")
        table.lettering = with_font_paths(lettering, {n: store(n, d) for n, d in fonts.items()})
    if part.role in (*CONTENT_ROLES, "plate") and not table.lettering:
        table.cut = _cut_edges(part, box, sorting)
    is_of_one_ink = part.role in ("picture", "headline", "lockup", "plate") and thing.colors <= 2
    if table.lettering or part.role == "logo" or is_of_one_ink:
        table.color = thing.color.hex
    table.rough = any(piece.is_rough for piece in thing.pieces)
    if is_fitted:
        table.words = tuple(map(box_numbers, _painted_words(part, body, sorting)))
    elif part.role == "decoration" and _says_something(thing):
        table.words = (box_numbers(body),)
    elif held := [piece.box for piece in thing.pieces if piece in sorting.held_copy]:
        table.words = (box_numbers(Box.around(held)),)
    if part.role == "ground":
        table.stretches = _is_smooth_ground(part) and not table.words
    elif part.role in ("decoration", "plate"):
        table.stretches = thing.is_smooth and thing.solidity > 0.97
    return Layer(table, _source(part))


def _painted_words(part: Part, body: Box, sorting: Sorting) -> list[Box]:
    if part.role != "photo" or sorting.master.is_flat:
        return [box for piece in part.thing.pieces for box in piece.painted_words]
    from everysize.masters.titles import painted_titles  # its networks are slow to import

    return painted_titles(part, body, sorting)


def _says_something(thing: Thing) -> bool:
    has_letters = sum(map(str.isalnum, thing.words)) >= _LEAST_LETTERS
    return has_letters or any(piece.painted_words for piece in thing.pieces)


def _with_faint_bleed(body: Box, box: Box, part: Part, sorting: Sorting) -> Box:
    """Out to each edge of the canvas that cuts a translucent part of it."""
    bleeds, rims = touched_edges(box, sorting.canvas), _rims(part.thing.alpha > _FAINT)
    return Box.between(
        *(
            (box if edge in bleeds and rims[side] > _CUT else body).edges[side]
            for side, edge in enumerate(EDGES)
        )
    )


def _rims(mask: np.ndarray) -> list[float]:
    """The share of its left, top, right and bottom that is set, two pixels deep."""
    rims = mask[:, :2].T, mask[:2], mask[:, -2:].T, mask[-2:]
    return [float(rim.all(0).mean()) for rim in rims]


def _uncropped(part: Part) -> Piece | None:
    """All of a photo that is only cropped to a rectangle, and so may be cropped otherwise."""
    thing = part.thing
    if part.role != "photo" or part.box or thing.pieces[1:] or not thing.pieces[0].uncropped:
        return None
    inside = thing.alpha[1:-1, 1:-1]
    return thing.pieces[0].uncropped if inside.size and inside.min() >= _OPAQUE else None


def _artwork(part: Part, box: Box, id: str, sorting: Sorting) -> File:
    master, thing = sorting.master, part.thing
    if tint := tint_within(part, sorting):
        return picture_file(with_tint(part, tint, box, sorting))
    if id == MAIN_IMAGE and box == sorting.canvas:
        mended = without_holes(part, sorting)
        if mended is not None:
            return picture_file(mended)
    is_flat = part.is_lettering or (part.role in CONTENT_ROLES and thing.is_flat)
    is_coarse = all(piece.density < _FINE for piece in thing.pieces)
    zoom = sharpening.zoom_for(sorting.unit, box.area)
    if is_flat and is_coarse and zoom > 1 and not (master.is_flat and _is_frail(part)):
        return picture_file(sharpening.enlarged(master.draw(thing.pieces, box), zoom))
    return master.file(thing.pieces, box)


def _is_frail(part: Part) -> bool:
    """Hard edges would break up what a JPEG has left of tiny type or of hairlines."""
    solid = cv2.erode(part.thing.ink, np.ones((2, 2), np.uint8))
    is_hairline = np.count_nonzero(solid) < _HAIRLINES * np.count_nonzero(part.thing.ink)
    return bool(is_hairline) or (part.is_lettering and part.thing.type_size < _TINY_TYPE)


def _cut_edges(part: Part, box: Box, sorting: Sorting) -> tuple[Edge, ...]:
    """Where its artwork ends at the canvas's edge, along more than the tip of a curve."""
    ink, canvas = sorting.as_seen(part.thing).ink, sorting.canvas
    bleeds = touched_edges(part.body or part.thing.body, canvas)
    rims = _rims(ink)
    return tuple(
        edge
        for side, edge in enumerate(EDGES)
        if edge in bleeds and abs(box.edges[side] - canvas.edges[side]) < 2 and rims[side] > _CUT
    )


def with_font_paths(lettering: Lettering, paths: dict[str, str]) -> Lettering:
    runs = tuple(replace(run, font=paths.get(run.font or "", run.font)) for run in lettering.runs)
    return replace(lettering, font=paths.get(lettering.font or "", lettering.font), runs=runs)


def _is_smooth_ground(part: Part) -> bool:
    """A gradient, a vignette or a glow, with no edge or grain that stretching would show."""
    small = cv2.resize(part.thing.pixels, (96, 96), interpolation=cv2.INTER_AREA)
    apart = cv2.absdiff(small, cv2.GaussianBlur(small, (0, 0), 1.2))[3:-3, 3:-3].max(2)
    return part.thing.is_smooth and float((apart > _SMOOTH_GROUND / 2).mean()) < 0.01


def _box(part: Part, sorting: Sorting) -> Box:
    """On whole pixels, with what a photo or a picture has beyond the canvas."""
    thing, canvas = part.thing, sorting.canvas
    box = (part.box or thing.box).touched_pixels().within(canvas)
    limit = canvas.grown(_MOST_REACH * max(canvas[2:]))
    if part.role == "ground":
        # One that stops a hair short of an edge would show the gap, once it was stretched.
        inner = thing.box.snapped().within(canvas)
        whole = inner if inner.grown(2).holds(canvas) else canvas
        is_composed = len(thing.pieces) > 1 and not thing.is_plain_rectangle
        return _beside_bands(whole, part, sorting) if is_composed else whole
    if uncropped := _uncropped(part):
        return _photo_box(sorting.master, (uncropped,), box, limit)
    if part.role == "photo":
        # Nobody finishes the part of a composed picture that is hidden.
        shown = _beside_bands(box, part, sorting) if thing.pieces[1:] else box
        return _photo_box(sorting.master, thing.pieces, box, limit) if shown == box else shown
    if part.role in ("picture", "product", "lockup") and any(piece.reach for piece in thing.pieces):
        reach = Box.around(piece.reach or piece.box for piece in thing.pieces)
        return _picture_box(sorting.master, thing.pieces, box, reach.within(limit))
    return box


def _beside_bands(box: Box, photo: Part, sorting: Sorting) -> Box:
    """Without an end that a band or a photo hides."""
    for band in sorting.having("band", "photo"):
        solid = band.body or band.thing.body
        is_opaque = band.role == "band" or band.thing.covers(solid, with_holes=False) > 0.995
        is_above = band is not photo and band.thing.depths[0] > photo.thing.depths[0]
        if is_opaque and is_above:
            x, y, right, bottom = solid.snapped().edges
            sides = (
                Box.between(box.x, box.y, x, box.bottom),
                Box.between(box.x, box.y, box.right, y),
                Box.between(right, box.y, box.right, box.bottom),
                Box.between(box.x, bottom, box.right, box.bottom),
            )
            largest = max((side.within(box) for side in sides), key=lambda side: side.area)
            if largest.area + box.within(solid.snapped()).area >= box.area - 1 > 0:
                box = largest if largest.area else box
    return box


def _photo_box(master: Master, pieces: tuple[Piece, ...], box: Box, limit: Box) -> Box:
    """It goes on past an edge only if nothing changes there, as it does where retouching ends."""
    is_on_backdrop = len(pieces) == 2 and pieces[1].reach and named_role(pieces[1].name) == "photo"
    if pieces[0].reach is None or (pieces[1:] and not is_on_backdrop):
        return box
    left, top, right, bottom = pieces[0].reach.within(limit).edges
    inside = Box.between(math.ceil(left), math.ceil(top), math.floor(right), math.floor(bottom))
    reach = Box.around((box, inside))
    pixels = master.draw(pieces, reach, min(2 * _PROBE_SIDE / max(box[2:]), 1)).astype(int)
    to_probe = Matrix.between(reach, Box(0, 0, *pixels.shape[1::-1]))
    ends = []
    for side, at in enumerate(map(int, to_probe.around(box).snapped().edges)):
        lines = pixels.swapaxes(0, 1) if side % 2 == 0 else pixels
        beyond = lines[:at] if side < 2 else lines[at:]
        goes_on = 5 <= at <= len(lines) - 5 and (beyond[..., 3] > 250).mean() > 0.9
        if goes_on:
            steps = np.abs(lines[at - 2 : at + 4] - lines[at - 5 : at + 1]).max(2).mean(1)
            goes_on = steps[2:4].min() < _SEAM * steps[[0, -1]].mean() + 1
        ends.append((reach if goes_on else box).edges[side])
    return Box.between(*ends)


def _picture_box(master: Master, pieces: tuple[Piece, ...], box: Box, reach: Box) -> Box:
    """It goes on past the canvas only where it then comes to its own end, and is not cut."""
    reach = reach.touched_pixels()
    alpha = master.draw(pieces, reach, _PROBE_SIDE / max(reach[2:]))[..., 3] > 127
    ends = ((box if rim > _CUT else reach).edges[side] for side, rim in enumerate(_rims(alpha)))
    return Box.between(*ends)


def box_numbers(box: Box) -> tuple[float, float, float, float]:
    x, y, width, height = (round(v) if abs(v - round(v)) < 0.05 else round(v, 1) for v in box)
    return x, y, max(width, 0.1), max(height, 0.1)


def _source(part: Part) -> str:
    names = list(dict.fromkeys(piece.name[:40] for piece in part.thing.pieces if piece.name))
    listed = ", ".join(map(repr, names[:_MOST_NAMED]))
    if len(names) > _MOST_NAMED:
        listed += f" and {len(names) - _MOST_NAMED} more"
    return f"from {listed} ({part.reason})" if names else part.reason
