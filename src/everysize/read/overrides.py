"""How brand kits, variants and fixes lie over one another. All work on spelt-out documents."""

import copy
from collections.abc import Iterator
from typing import Any

from everysize.model.placement import Placement
from everysize.model.roles import NAMED_ROLES
from everysize.read.direction import reads_leftward

Document = dict[str, Any]

MAIN = "main"  # the table of the ad itself, and its name among the variants
WORDING = ("text", "shorter", "now", "was")
_OF_THE_FILE = ("variants", "main", "masters", "campaign", "output")
_OF_THE_PHOTO = ("image", "focus", "keep", "avoid", "mask", "cutout", "crop", "pan", "zoom")
# A key on the left brings new content, which these older keys no longer describe.
_OUTDATES = {
    "text": ("shorter",),
    "now": ("was",),
    "image": (*_OF_THE_PHOTO, "on_dark", "on_light"),
}


def overridden(base: Document, over: Document) -> Document:
    # A table of one of those names is an element or a master's layer, and no new content.
    new = {key for key in _OUTDATES if key in over and not isinstance(over[key], dict)}
    stale = {old for key in new if key in base for old in _OUTDATES[key]} | {"hide" for _ in new}
    result = {key: value for key, value in base.items() if key not in stale}
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(result.get(key), dict)
        if both_tables and key == "look" and "name" in value:  # another look starts afresh
            both_tables = value["name"] == result[key].get("name", value["name"])
        result[key] = overridden(result[key], value) if both_tables else value
    return result


def element_tables(document: Document) -> Iterator[tuple[str, Document]]:
    yield from ((role, document[role]) for role in NAMED_ROLES if role in document)
    yield from document.get("elements", {}).items()


def element_key(id: str) -> tuple[str, ...]:
    """Where an element's table is: [headline], but [elements.note]."""
    return (id,) if id in NAMED_ROLES else ("elements", id)


def in_element(id: str, table: Document) -> Document:
    """A document that states `table` for one element."""
    return {id: table} if id in NAMED_ROLES else {"elements": {id: table}}


def language(document: Document) -> str:
    """The language without its region: "de" for "de-CH"."""
    return document.get("lang", "").lower().replace("_", "-").partition("-")[0]


def as_variant(ad: Document, name: str | None) -> Document:
    """The ad as one of its variants or, for None, as itself."""
    base = {key: value for key, value in ad.items() if key not in _OF_THE_FILE}
    variant = ad.get("main") if name is None else ad["variants"][name]
    return with_variant(base, variant) if variant else base


def with_variant(ad: Document, variant: Document) -> Document:
    """`variant` laid over the ad, which keeps only those of its fixes that still make sense."""
    base = dict(ad)
    translated = "lang" in variant and language(variant) != language(base)
    reworded = {id for id, table in element_tables(variant) if table.keys() & WORDING}
    # Words that only a fix has are kept, and warned about: better than losing a disclaimer.
    worded = reworded | {
        id for id, table in element_tables(base) if translated and table.keys() & WORDING
    }
    is_mirrored = bool(base.get("sizes")) and _is_mirrored(base, variant)
    base["sizes"] = copy.deepcopy(base.get("sizes", {}))
    for fix in base["sizes"].values():
        for key in _OF_THE_PHOTO if "image" in variant else ():
            fix.pop(key, None)
        if is_mirrored:  # its layout is too, so what was moved by hand lies elsewhere
            fix.pop("pan", None)
        for id, table in element_tables(fix):
            if is_mirrored:
                table.pop("nudge", None)
            for key in WORDING if id in worded else ():
                if table.get(key):  # an empty one removes something, in any language
                    del table[key]
    return overridden(base, variant)


def _is_mirrored(ad: Document, variant: Document) -> bool:
    """Whether the variant's headline, which layout goes by, reads the other way."""
    words = ad.get("headline", {}).get("text", "")
    own_words = variant.get("headline", {}).get("text", words)
    is_leftward = reads_leftward(plain(words), ad.get("lang", ""))
    return reads_leftward(plain(own_words), (ad | variant).get("lang", "")) != is_leftward


def plain(text: str | list[str | Document]) -> str:
    """Text that may have styled runs, as its words alone."""
    return "".join(run if isinstance(run, str) else run["text"] for run in text)


def with_fix(ad: Document, fix: Document) -> Document:
    """The ad as one placement has it: with that one's fix laid over it, and no others."""
    return {key: value for key, value in overridden(ad, fix).items() if key != "sizes"}


def fix_for(ad: Document, placement: Placement) -> Document:
    """All the fixes that apply to a placement as one, the most specific winning."""
    fix: Document = {}
    keys = (*placement.shapes, placement.pack, placement.size, placement.name, own_key(placement))
    for key in dict.fromkeys(keys):
        fix = overridden(fix, ad.get("sizes", {}).get(key, {}))
    return fix


def own_key(placement: Placement) -> str:
    """The key under [sizes] that matches this placement alone: "300x250@1x" for a plain size."""
    return f"{placement.size}@1x" if placement.name == placement.size else placement.name
