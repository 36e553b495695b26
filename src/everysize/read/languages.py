"""Copy that a variant in another language has left untranslated."""

import re
from collections.abc import Iterator
from functools import cache

from everysize.model.advice import Assignment, Blank, Change, Notice
from everysize.model.design import Design, ImageElement
from everysize.model.master import COPY_ROLES
from everysize.read import overrides, unicode_tables
from everysize.read.overrides import Document

# Ukrainian and Catalan by their codes, but far more often the names of English-speaking markets.
_MARKETS = ("uk", "ca")


def untranslated(
    ad: Document, variant: str | None, shown: Document, design: Design
) -> tuple[Notice, ...]:
    """`shown` is the variant with its fixes, and `design` what is made of that."""
    if variant is None:
        return ()
    own = ad["variants"][variant]
    language = overrides.language(own) or _language_named(variant)
    if language in ("", overrides.language(ad)):
        return ()
    parts = (own, *own.get("sizes", {}).values())
    translated = {
        id for part in parts for id, table in overrides.element_tables(part) if "text" in table
    }
    notices = []
    for id in _worded(shown, design):
        if id not in translated:
            change: Change = (
                Assignment((*overrides.element_key(id), "text"), Blank("translation")),
            )
            problem = f"The {id} has not been translated."
            notices.append(Notice("untranslated", problem, id, change, in_every_size=True))
    has_own_messages = any("messages" in (part.get("animate") or ()) for part in parts)
    if (shown.get("animate") or {}).get("messages") and not has_own_messages:
        change = (Assignment(("animate", "messages"), Blank("translation")),)
        problem = "The animation's messages have not been translated."
        notices.append(Notice("untranslated", problem, "messages", change, in_every_size=True))
    return tuple(notices)


def _worded(shown: Document, design: Design) -> Iterator[str]:
    """The ids of the copy that has letters, or may have: a master's outlines cannot be read."""
    tables = dict(overrides.element_tables(shown))
    typed = {text.id: overrides.plain(tables[text.id].get("text", "")) for text in design.texts}
    if design.master is None:
        yield from (id for id, words in typed.items() if any(map(str.isalpha, words)))
        return
    for part in design.master.parts:
        is_new_picture = isinstance(part.element, ImageElement)
        if part.role not in COPY_ROLES or part.is_hidden or is_new_picture:
            continue
        words = typed.get(part.id, part.lettering.reads if part.lettering else "")
        if any(map(str.isalpha, words)) or not (words or part.role == "price"):
            yield part.id


def _language_named(variant: str) -> str:
    """The language of a variant that states none, if it is called "de", "de-CH" or "German"."""
    name = variant.casefold()
    if name in _MARKETS:
        return ""
    return _language_codes().get(re.sub(r"[-_][a-z]{2}$", "", name), "")


@cache
def _language_codes() -> dict[str, str]:
    """Each language that has a code of two letters: by that, its English name and its own."""
    tables = unicode_tables.tables()
    return {
        name.casefold(): code
        for code, own_name in tables.own_names.items()
        for name in (code, tables.english_names[code], own_name)
    }
