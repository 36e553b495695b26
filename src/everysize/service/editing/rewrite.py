"""An ad file's text, brought in line with changed tables. What did not change stays as typed."""

from typing import Any

import tomlkit

from everysize.masters.ad_text import inline_text
from everysize.read.overrides import Document
from everysize.service.editing.documents import own_document
from everysize.service.editing.master_tables import layers_in_order, with_masters
from everysize.service.editing.patch import patched

# Tables that people write as a plain value, with the key that this stands for.
_SHORTHAND = {"look": "name", "animate": "preset", "campaign": "name"}


def rewritten(source: str, old: Document, new: Document) -> str:
    """`old` is the source's `own_document`."""
    old_masters, new_masters = old.get("masters", {}), new.get("masters", {})
    if old_masters and new_masters and layers_in_order(old_masters) != layers_in_order(new_masters):
        source = with_masters(source, old_masters, new_masters)
        old = own_document(source)
    patch = _difference(old, new)
    return patched(source, patch) if patch else source


def _difference(old: Document, new: Document) -> Document:
    """As a merge patch."""
    patch: Document = {key: None for key in old if key not in new}
    for key, value in new.items():
        before = old.get(key)
        if value == before:
            continue
        if isinstance(value, dict):
            changes = _difference(before if isinstance(before, dict) else {}, value)
            patch[key] = _as_people_write(key, value, changes)
        else:
            patch[key] = tomlkit.value(inline_text(value))
    return patch


def _as_people_write(key: str, table: Document, changes: Document) -> Any:
    if key == "animate" and not table:
        return True
    short = _SHORTHAND.get(key)
    if short not in table:
        return changes
    # The file may have only the plain value, which a patch would replace.
    return table[short] if len(table) == 1 else {short: table[short]} | changes
