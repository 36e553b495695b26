"""Advice in words, for people who write the ad file by hand."""

import json
import re

from everysize.model.advice import Advice, Assignment, Blank, KeyPath
from everysize.model.placement import Placement

_PHOTO_QUALITIES = {
    "wider-view": "a photo with more room around its subject",
    "calmer": "a photo with less fine detail",
    "shows-product": "a photo of the product",
    "plain-backdrop": "a photo on a plain backdrop of another colour than its subject",
}


def in_words(advice: Advice) -> str:
    if advice.change and advice.row == "":
        return "Give the feed an `id` column, so that this row can have a fix of its own."
    if advice.change:
        where = f"Under [{dotted(advice.table)}]" if advice.table else "At the top of the ad file"
        said = f"{where}, set {' and '.join(map(_assignment, advice.change))}."
        (key, _), *_ = advice.change
        if key[1:] == ("font",):  # TOML refuses `headline.font` beside `headline = "..."`
            said += f' Write it as `{key[0]} = {{ text = "...", font = "..." }}`.'
        return said
    if advice.options:
        options = " ".join(f"--{name} {value}" for name, value in advice.options)
        return f"Make it in a run of its own, with {options}."
    return "Leave this size out, or give it a simpler ad."


def needs_master(placement: Placement) -> str:
    return (
        f"This size needs a master of its own: import one of about {placement.size} "
        "together with the others."
    )


def dotted(path: KeyPath) -> str:
    """As TOML writes it: sizes."google/300x250"."""
    return ".".join(name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _toml(name) for name in path)


def _assignment(assignment: Assignment) -> str:
    key, value = assignment
    if isinstance(value, Blank):
        # `headline = "..."` is how people write an element's text or image.
        is_shorthand = len(key) > 1 and key[-1] in ("text", "image") and key[0] != "price"
        is_shorthand &= not (key[0] == "elements" and key[-1] == "image")
        return f"`{dotted(key[:-1] if is_shorthand else key)}` to {_blank(value)}"
    return f"`{dotted(key)} = {_toml(value)}`"


def _blank(blank: Blank) -> str:
    match blank.kind:
        case "words":
            return f"at most {blank.most_characters} characters"
        case "translation":
            return "its translation (or to the same words, if they are right)"
        case "point":
            return "the subject's place in the photo, such as [0.5, 0.4]"
        case "color":
            return "a plain colour"
        case "font":
            return f"a font with every letter of {blank.letters!r}"
        case "photo" if blank.quality:
            return _PHOTO_QUALITIES[blank.quality]
        case "photo" if not blank.least_width:
            return "a photo"
        case "photo":
            return f"a copy at least {blank.least_width} pixels wide"
        case "image":
            return f"an SVG, or a PNG at least {blank.least_width} pixels wide"


def _toml(value: object) -> str:
    """Strings, numbers, booleans and lists of them are written alike in JSON and TOML."""
    return json.dumps(value, ensure_ascii=False)
