"""What a person should look at before shipping, and what to do about it."""

from collections.abc import Iterator

from everysize.layout.brief import Brief
from everysize.layout.contrast import Ground
from everysize.layout.cost import SOFT, VISIBLE_JOIN
from everysize.layout.measure import Copy, cover, faults
from everysize.layout.plan import Plan
from everysize.layout.ruler import Ruler
from everysize.layout.terrain import Terrain
from everysize.layout.views import Views
from everysize.model.design import Notice
from everysize.model.layout import Placed

_SURE_ENOUGH = 0.55
_FAULTS = {
    "subject_cut": (
        "subject-cut",
        "Part of the subject is cut off. Set a `crop` or another `image` under {fix}, "
        "or mark what matters with `keep`.",
    ),
    "subject_covered": (
        "subject-covered",
        "Copy covers the subject. Shorten or move it under {fix}.",
    ),
    "face_cut": (
        "face-cut",
        "A face is cut or out of view. Change the `crop` under {fix}, or choose "
        "a person with `focus`.",
    ),
    "face_covered": ("face-covered", "Copy covers a face. Shorten or move it under {fix}."),
    "keep_lost": (
        "keep-lost",
        "A `keep` region is cut or covered. Mark less, or shorten the copy under {fix}.",
    ),
}


def warnings(
    plan: Plan,
    elements: tuple[Placed, ...],
    ground: Ground,
    brief: Brief,
    terrain: Terrain,
    ruler: Ruler,
) -> tuple[Notice, ...]:
    fix = f"[sizes.{ruler.placement.size}]"
    found = [
        *plan.notices,
        *_photo(plan, terrain, ruler, fix),
        *_text(elements, ground, ruler, fix),
        *_moved(elements, brief, ruler, fix),
    ]
    return tuple(dict.fromkeys(found + brief.notices * bool(elements)))


def _photo(plan: Plan, terrain: Terrain, ruler: Ruler, fix: str) -> Iterator[Notice]:
    if plan.score.get("faults") != 0:  # a search that counted none has done this already
        view = Views.single(plan.photo, plan.bounds)
        found = faults(cover(view, Copy.of([plan.frame]), terrain, 0), terrain)
        for name, (code, message) in _FAULTS.items():
            if getattr(found, name)[0]:
                yield Notice(code, message.format(fix=fix))
    subject = terrain.subject
    if subject.parts and subject.confidence < _SURE_ENOUGH and not subject.is_portrait:
        yield Notice(
            "subject-unsure",
            "It is unclear what this photo's subject is. Check the crop, "
            "and mark what matters with `focus` or `keep`.",
        )
    if plan.score.get("join", 0) > VISIBLE_JOIN:
        yield Notice(
            "join-visible", f"The backdrop does not extend cleanly. Allow a panel under {fix}."
        )
    if plan.score.get("avoided", 0) > 2:
        yield Notice("avoid-shown", f"An `avoid` region shows. Set a `crop` under {fix}.")
    zoom = plan.photo.width * ruler.placement.scale / terrain.size[0]
    if zoom > SOFT and not terrain.analysis.stays_sharp:
        yield Notice(
            "photo-enlarged",
            f"The photo is enlarged {zoom:.1f} times and will look soft. "
            f"Use one at least {round(terrain.size[0] * zoom)} pixels wide.",
        )


def _text(elements: tuple[Placed, ...], ground: Ground, ruler: Ruler, fix: str) -> Iterator[Notice]:
    texts, scale = [element for element in elements if element.lines], ruler.placement.scale
    for element in texts:
        size = element.size / scale
        least = max(ruler.headline_small * (element.role == "headline"), ruler.min_type)
        if size < least - 0.01:
            yield Notice(
                "text-small",
                f"The {element.id} is {size:.1f} px, and should be at least {least:.0f}. "
                f"Allow it more size or less copy under {fix}.",
            )
            break  # the remedy is the same for the rest
    for element in texts:
        if ground.lowest_contrast(element) < 0.98:
            yield Notice(
                "low-contrast",
                f"The {element.id} is hard to read on its ground. Change its `color` or `fill`.",
            )


def _moved(elements: tuple[Placed, ...], brief: Brief, ruler: Ruler, fix: str) -> Iterator[Notice]:
    stated = {element.id: element.fixed_at for element in brief.design.elements}
    width, height = ruler.placement.pixels
    for element in elements:
        if at := stated[element.id]:
            x, y = element.box.centre
            if max(abs(x / width - at[0]), abs(y / height - at[1])) > 0.15:
                yield Notice(
                    "fix-moved",
                    f"The {element.id} had to move to {x / width:.2f}, {y / height:.2f} to stay "
                    f"inside the margins and the safe zone. Change its `at` under {fix}.",
                )
