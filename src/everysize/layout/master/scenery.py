"""A photo that copy lies on, shown twice: its subject whole, and its scenery behind the copy.

In a strip or a tower, no one crop has room for both. Nor does one suit both light and dark copy, so
a ground that has a side for each is shown twice too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from everysize.layout.master.views import Backing, View
from everysize.model.color import LUMA
from everysize.model.geometry import Box
from everysize.model.master import BACKING_ROLES, Part
from everysize.model.paint import Fade

_AIR = 0.06  # round the subject, as a share of its mean side
_LONGEST_BLEND, _SEAM = 0.35, 0.015  # of the subject's panel
_LEAST_PANEL = 0.65  # of the photo's shorter side: a small subject is not blown up
_OTHER_GROUND = 0.25  # how far a channel differs, in 0..1
_SHORTEST_BLEND, _CLEAR_BLEND = 0.08, 0.22  # likewise
_ALIKE, _SOME_OF_A_SIDE = 0.16, 0.3  # how far a channel differs, in 0..1; a share
_ABUTS = 1  # px


def with_scenery_apart(parts: Sequence[Part], photo: Backing, is_split: bool) -> Iterator[Part]:
    """The photo shrinks to its subject, if it has one. Its scenery takes its place and its riders.

    If it `is_split`, light and dark things may each keep a scenery of their own.
    """
    own = photo.part
    sides = sides_of(photo, parts) if is_split else [own.body]
    sceneries = [
        replace(own, id=f"{own.id}-scenery{suffix}", role="photo", body=body, scenery_of=own.id)
        for suffix, body in zip(("", "-2"), sides, strict=False)
    ]
    for part in parts:
        if part.id == own.id:
            yield from sceneries
            if photo.subject_box:
                yield replace(own, body=_panel(photo, photo.subject_box))
        elif _lies_on(part, own):
            yield replace(part, on=max(sceneries, key=lambda s: s.body.within(part.body).area).id)
        else:
            yield part


def _lies_on(part: Part, backing: Part) -> bool:
    is_loose = part.on is None and part.role not in (*BACKING_ROLES, "frame")
    return part.on == backing.id or (is_loose and backing.role == "ground")


def _panel(photo: Backing, subject_box: Box) -> Box:
    """The subject, with some air."""
    subject, body = Box.around([subject_box, *photo.heads, *photo.keep]), photo.part.body
    air = max(_AIR * subject.area**0.5, (_LEAST_PANEL * min(body[2:]) - max(subject[2:])) / 2)
    return subject.grown(air).within(body)


def sides_of(photo: Backing, parts: Sequence[Part]) -> list[Box]:
    """All of the photo; or two parts of it, if light things lay on one and dark on the other."""
    body = photo.part.body
    riders = [part for part in parts if _lies_on(part, photo.part) and part.role != "decoration"]
    axes = (0, 1) if body.width > body.height else (1, 0)
    return next(filter(None, (_two_sides(photo, riders, axis) for axis in axes)), [body])


def _two_sides(photo: Backing, riders: list[Part], axis: int) -> list[Box]:
    """One after the other along an axis; or none."""
    body = photo.part.body
    inked = sorted((p for p in riders if p.color), key=lambda part: part.body.centre[axis])
    is_light = [
        part.color.luminance > (photo.on_master(part.body)[:, :3].mean(0) ** 2 @ LUMA)
        for part in inked
        if part.color
    ]
    changes = [n for n, (one, other) in enumerate(pairwise(is_light)) if one != other]
    if len(changes) != 1:
        return []
    before, after = (part.body for part in inked[changes[0] :][:2])
    one, other = (photo.on_master(box)[:, :3].mean(0) for box in (before, after))
    if before.edges[axis + 2] > after[axis] or np.abs(one - other).max() < _OTHER_GROUND:
        return []
    first, second = list(body.edges), list(body.edges)
    first[axis + 2] = second[axis] = (before.edges[axis + 2] + after[axis]) / 2
    return [Box.between(*first), Box.between(*second)]


def rims(panel: Box) -> list[Box]:
    """Thin boxes just inside its left, top, right and bottom."""
    shares = (0, 0, _SEAM, 1), (0, 0, 1, _SEAM), (1 - _SEAM, 0, _SEAM, 1), (0, 1 - _SEAM, 1, _SEAM)
    return [Box(*each).laid_on(panel) for each in shares]


def blend(
    photo: Backing, view: View, panel: Box, scenery: Box, beyond: list[np.ndarray]
) -> Fade | None:
    """How the subject's panel melts into the scenery under it, short of the subject itself.

    `beyond` is the scenery's RGB along each of the panel's `rims`, in several parts.
    """
    window = view.window
    subject = Box.around([photo.subject_box or photo.part.body, *photo.heads])
    margins = np.subtract(photo.window_of(subject).edges, window.edges) * (1, 1, -1, -1)
    shares = np.clip(margins / (window[2:] * 2), 0, _LONGEST_BLEND)
    for side, (rim, colors) in enumerate(zip(rims(panel), beyond, strict=True)):
        is_alike = np.abs(photo.under(rim, panel, view)[:, :3] - colors).max(1) < _ALIKE
        if is_alike.mean() > _SOME_OF_A_SIDE:  # a line between two shades of one ground is a seam
            shares[side] = max(shares[side], _SHORTEST_BLEND)
        elif shares[side] < _CLEAR_BLEND:  # and a short blend of two grounds is a smear
            shares[side] = 0
    goes_on = np.subtract(panel.edges, scenery.edges) * (1, 1, -1, -1) > _ABUTS
    left, top, right, bottom = np.where(goes_on, shares * (panel[2:] * 2), 0).round().tolist()
    return (
        Fade(box=panel, widths=(left, top, right, bottom)) if left + top + right + bottom else None
    )


def under_the_blend(scenery: Box, panel: Box, is_opaque: bool) -> Box:
    """The scenery's region, carried on under as much of the panel as may melt into it."""
    share = _LONGEST_BLEND if is_opaque else _SEAM
    reach = share * panel.width, share * panel.height
    wider = Box(
        scenery.x - reach[0],
        scenery.y - reach[1],
        scenery.width + 2 * reach[0],
        scenery.height + 2 * reach[1],
    )
    return wider.within(Box.around([scenery, panel])) if wider.overlaps(panel) else scenery
