"""What a person should look at before shipping a resized master."""

import math
import textwrap
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from everysize.layout.master import painted_words
from everysize.layout.master.items import Item
from everysize.layout.master.means import contrast, nearest_to
from everysize.layout.master.plan import Placed, Plan
from everysize.layout.master.prepared import PreparedMaster
from everysize.layout.master.sizes import must_be_reported
from everysize.layout.master.views import TOP_OF_SUBJECT, Backing, View
from everysize.layout.measure.canvas import Canvas
from everysize.model.advice import Assignment, Blank, Notice
from everysize.model.color import LARGE_TEXT_CONTRAST
from everysize.model.design import ImageElement, TextElement
from everysize.model.geometry import Box, Matrix
from everysize.model.master import Part
from everysize.read.master import MAIN_IMAGE
from everysize.read.overrides import element_key

_CONTRAST_KEPT = 0.7  # of the master's own, which is the designer's choice
_CONTRAST_OF_A_PLATE = 1.15  # with less, it is not seen at all
_SOFT_PHOTO, _SOFT_ARTWORK = 2.5, 1.8  # how far each may be enlarged
_WHOLE_HEAD, _ALL = 0.8, 0.97
_MOST_OF_THE_TOP, _SOME_OF_THE_TOP = 0.4, 0.2  # of a subject: to be shown, and that may be covered
_PLAINLY_IN_VIEW = 0.25  # of a subject or of the window, whichever is smaller
_MOST_LOST_ABOVE, _MOST_LOST = 0.15, 0.3  # of a subject's upper part
_BROW = 0.25  # of the way down a head
_QUOTED = 30  # characters
_NEARLY = 0.9  # of a size that a fix states
_MORE_OVERLAP = 0.08  # of the smaller item, beyond what they shared on the master


def warnings(
    plan: Plan,
    views: dict[str, View],
    left_out: list[Item],
    master: PreparedMaster,
    canvas: Canvas,
) -> Iterator[Notice]:
    for item in left_out:
        if must_be_reported(item):
            yield Notice("left-out", f"There is no room for the {item.id}.", item.id)
    yield from _lost_words(plan, master, canvas)
    shown = [each for each in plan.placed if each.item.role != "subject"]
    yield from small_text(shown, canvas)
    for each in shown:
        if lost_contrast(each, plan, views, master):
            problem = f"The {each.item.id} is harder to read here than on the master."
            yield Notice("low-contrast", problem, each.item.id)
    for one, other in overlapping(plan):
        yield Notice("overlap", f"The {one.id} and the {other.id} overlap.", one.id)
    yield from _unmet_sizes(shown, canvas)
    yield from _photo_faults(plan, views, master)
    yield from _enlarged(plan, views, master, canvas)
    yield from _faults_of_a_flat_ad(plan, views, left_out, master, canvas)
    for each in shown:
        yield from each.item.copy.notices if each.item.copy else ()
    yield from master.design.notices


def _lost_words(plan: Plan, master: PreparedMaster, canvas: Canvas) -> Iterator[Notice]:
    """Words along a curve are decoration, as they cannot be set again. But they say something."""
    gone = (
        part for part in master.decoration if not (part.id in plan.decoration or part.is_hidden)
    )
    ids = [part.id for part in gone if part.words]
    if ids and canvas.placement.content == "ad":
        problem = f"There is no room for the words in {' and '.join(sorted(ids))}."
        yield Notice("left-out", problem, remedy="Type them as copy, or hide them in this size.")


def _faults_of_a_flat_ad(
    plan: Plan, views: dict[str, View], left_out: list[Item], master: PreparedMaster, canvas: Canvas
) -> Iterator[Notice]:
    if canvas.box == master.canvas:
        return
    if plan.is_whole and not master.design.arrangement:
        problem = "Words are part of the photo and no crop spares them, so the ad is kept whole."
        yield Notice("kept-whole", problem, "", (Assignment(("arrangement",), "whole"),))
    elif not plan.is_whole and painted_words.harm(plan, views, master).is_seen:
        yield Notice("words-cut", "Words that are part of the photo are cut, covered or too small.")
    if master.is_flat:
        yield from _unsure_losses(left_out, master)
    for each in plan.placed:
        part, copy = each.item.part, each.item.copy
        if part.is_rough and (copy is None or copy.is_artwork) and not plan.is_whole:
            problem = f"The {part.id} did not come cleanly off its photo, so letters may be marred."
            remedy = "If they look right, remove its `rough = true` from the ad file. If not, type "
            yield Notice("rough-words", problem, part.id, remedy=f"{remedy}its words and a `font`.")


def _unsure_losses(left_out: list[Item], master: PreparedMaster) -> Iterator[Notice]:
    """In a flat ad, no layer's name says which copy holds the terms of an offer."""
    unsure = (item for item in left_out if item.copy and not must_be_reported(item))
    for item in [each for each in unsure if each.part.required is None][:1]:
        problem = f"There is no room for the {_named(item)}; check that the ad can do without it."
        accepted = (Assignment((*element_key(item.id), "required"), False),)
        yield Notice("left-out", problem, item.id, accepted)


def _unmet_sizes(shown: list[Placed], canvas: Canvas) -> Iterator[Notice]:
    for each in shown:
        if size := each.item.part.fixed_size:
            wanted = size * canvas.box.height if size < 1 else size
            got = each.size if each.item.copy else each.box.height
            if got < _NEARLY * wanted:
                problem = f"The {each.item.id} had to shrink to {got:.0f} px to fit."
                change = (Assignment((*element_key(each.item.id), "size"), math.floor(got)),)
                yield Notice("fix-moved", problem, each.item.id, change)


def small_text(shown: list[Placed], canvas: Canvas) -> Iterator[Notice]:
    """The first only, since what mends one mends the rest."""
    for each in shown:
        least = min(canvas.placement.min_type, each.item.size)
        if each.item.copy and each.size < least - 0.05:
            size = math.floor(10 * each.size) / 10
            problem = f"The {_named(each.item)} is {size:g} px, and should be at least {least:.3g}."
            yield Notice("text-small", problem, each.item.id)
            return


def _named(copy: Item) -> str:
    """With its first words, where its id does not say which it is."""
    element, lettering = copy.part.element, copy.part.lettering
    words = element.words if isinstance(element, TextElement) else lettering and lettering.reads
    if copy.role != "text" or not words:
        return copy.id
    return f'{copy.id} ("{textwrap.shorten(words, _QUOTED, placeholder="…")}")'


def lost_contrast(each: Placed, plan: Plan, views: dict[str, View], master: PreparedMaster) -> bool:
    item = each.item
    below = master.by_id.get(item.part.on or "")
    if item.part.color is None or (item.is_picture and not item.is_bare_ink) or item.is_outlined:
        return False
    ink = item.part.color.luminance
    is_on_plate = below is not None and below.role == "plate"
    if below and is_on_plate:
        if _is_lost_on_plate(item.part, below, ink, master):
            return True
        if below.color is None or item.part.has_new_colors:
            return False
        ink = below.color.luminance  # the plate itself must stand out
    after = contrast(ink, ground_under(each.box, ink, plan, views, master)).min()
    if after >= (_CONTRAST_OF_A_PLATE if is_on_plate else LARGE_TEXT_CONTRAST):
        return False
    if item.part.has_new_colors:  # no designer has chosen this contrast
        return True
    was = np.ones((1, 3))
    for backing in master.backings:
        if _is_mostly_on(item.box, backing.part.body):
            was = _laid_over(nearest_to(ink, backing.on_master(item.box)), was)
    return bool(after < _CONTRAST_KEPT * contrast(ink, was).min())


def _is_lost_on_plate(label: Part, plate: Part, ink: float, master: PreparedMaster) -> bool:
    """Only by a `color` or a `fill` that the ad file states."""
    element = label.element
    if not isinstance(element, TextElement) or not (element.color or element.fill):
        return False
    ground = master.backing(plate).on_master(label.body)
    if element.fill:
        ground = np.array([element.fill]) / 255
    return bool(contrast(ink, ground).min() < LARGE_TEXT_CONTRAST)


def ground_under(
    box: Box, ink: float, plan: Plan, views: dict[str, View], master: PreparedMaster
) -> np.ndarray:
    """(n, 3): RGB in 0..1 behind a few parts of a box, where that is most like an ink."""
    ground = np.ones((1, 3))
    for backing in master.backings:
        part, region = backing.part, plan.regions.get(backing.part.id)
        if region and not part.is_hidden and _is_mostly_on(box, region.box):
            means = backing.under(box, region.box, views[part.id])
            ground = _laid_over(nearest_to(ink, means), ground)
    return ground


def _is_mostly_on(box: Box, below: Box) -> bool:
    return box.within(below).area > box.area / 2


def _laid_over(means: np.ndarray, below: np.ndarray) -> np.ndarray:
    return means[:, :3] + (1 - means[:, 3:4]) * below


def overlapping(plan: Plan) -> Iterator[tuple[Item, Item]]:
    def shared(one: Box, other: Box) -> float:
        return one.within(other).area / min(one.area, other.area)

    shown = [each for each in plan.placed if each.item.role != "subject"]
    for one, other in combinations(shown, 2):
        if shared(one.box, other.box) > 1.5 * shared(one.item.box, other.item.box) + _MORE_OVERLAP:
            yield one.item, other.item


def _photo_faults(plan: Plan, views: dict[str, View], master: PreparedMaster) -> Iterator[Notice]:
    for backing in master.backings:
        if backing.part.id in plan.regions and not backing.part.is_scenery:
            window = views[backing.part.id].window
            shares = [_shown(head, backing, window) for head in backing.heads]
            if any(1 - _WHOLE_HEAD < share < _WHOLE_HEAD for share in shares):
                yield Notice("face-cut", "A face is cut by the photo's edge.")
            if any(_shown(box, backing, window) < _ALL for box in backing.keep):
                yield Notice("keep-lost", "A region that is marked to keep is cut.")
            if any(_covered(box, backing, window, plan) > 1 - _ALL for box in backing.keep):
                yield Notice("keep-lost", "A region that is marked to keep is covered.")
            # No designer has seen this photo under this copy.
            if backing.part.element and (subject := backing.must_show):
                top = TOP_OF_SUBJECT.laid_on(subject)
                if _shown(top, backing, window) < _MOST_OF_THE_TOP:
                    yield Notice("subject-cut", "The top of the photo's subject is cut off.")
                elif _covered(top, backing, window, plan) > _SOME_OF_THE_TOP:
                    yield Notice("subject-covered", "Copy covers the photo's subject.")
            elif _cuts_upper_part(backing, window):
                yield Notice("subject-cut", "The upper part of the photo's subject is cut.")
            if any(_shown(box, backing, window) > 1 - _ALL for box in backing.avoid):
                yield Notice("avoid-shown", "A region that is marked to avoid is in view.")


def _cuts_upper_part(backing: Backing, window: Box) -> bool:
    """Whether the subject is plainly in view, without much of where its head would be."""
    subject = backing.subject_box
    if subject is None or backing.part.role != "photo" or backing.keep:
        return False
    if any(_shown(head, backing, window) > 1 - _WHOLE_HEAD for head in backing.heads):
        return False
    own = backing.window_of(subject)
    is_in_view = own.within(window).area > _PLAINLY_IN_VIEW * min(own.area, window.area)
    (above,), (below,) = backing.lost_of_upper_part(np.array([window.edges]))
    return is_in_view and bool(above > _MOST_LOST_ABOVE or above + below > _MOST_LOST)


def cuts_eyes(views: dict[str, View], master: PreparedMaster) -> bool:
    """Or a forehead, from just above them. A face may lose its sides, as it does in a tower."""
    for backing in (each for each in master.backings if not each.part.is_scenery):
        for head in backing.heads if backing.part.id in views else ():
            own, window = backing.window_of(head), views[backing.part.id].window
            if own.overlaps(window) and window.y > own.y + _BROW * own.height:
                return True
    return False


def _covered(box: Box, backing: Backing, window: Box, plan: Plan) -> float:
    """The share of a box of the master that items lie on."""
    to_canvas = Matrix.between(window, plan.regions[backing.part.id].box)
    shown = to_canvas.around(backing.window_of(box))
    covers = (each.box for each in plan.placed if each.item.role != "subject")
    return sum(cover.within(shown).area for cover in covers) / shown.area


def _shown(box: Box, backing: Backing, window: Box) -> float:
    """The share of a box of the master that is in the window."""
    return backing.window_of(box).within(window).area / backing.window_of(box).area


def _enlarged(
    plan: Plan, views: dict[str, View], master: PreparedMaster, canvas: Canvas
) -> Iterator[Notice]:
    """The worst only: a larger master mends them all."""
    zooms = []
    for each in plan.placed:
        part, surface = each.item.part, master.surfaces.get(each.item.id)
        is_live = bool(part.lettering and (part.element or part.lettering.is_live))
        if surface and not surface.stays_sharp and each.item.role != "subject" and not is_live:
            zoom = each.zoom * canvas.scale * part.box.width / surface.ink.width
            zooms.append((zoom / _SOFT_ARTWORK, zoom, part))
    for id, region in plan.regions.items():
        part, surface = master.by_id[id], master.surfaces.get(id)
        if surface and part.role == "photo" and not (surface.stays_sharp or part.is_scenery):
            zoom = region.box.width * canvas.scale / (views[id].window.width * surface.width)
            zooms.append((zoom / _SOFT_PHOTO, zoom, part))
    too_soft = sorted((each for each in zooms if each[0] > 1), key=lambda each: -each[0])
    for _, zoom, part in too_soft[:1]:
        name = "photo" if part.role == "photo" else part.id
        problem = f"The {name} is enlarged {zoom:.1f} times and will look soft."
        if isinstance(part.element, ImageElement):  # the user's file, which no master mends
            key = ("image",) if part.id == MAIN_IMAGE else (*element_key(part.id), "image")
            width = math.ceil(zoom * master.surfaces[part.id].width)
            larger = Blank("photo" if part.role == "photo" else "image", least_width=width)
            code = "logo-enlarged" if part.role == "logo" else "photo-enlarged"
            yield Notice(code, problem, part.id, (Assignment(key, larger),))
        else:
            yield Notice("master-enlarged", problem, remedy="Add a larger master of this shape.")
