"""An edit names each value that it changes, and what its author saw there.

So edits of different things hold in any order, and one that would erase another's is refused.
"""

from collections.abc import Collection
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from everysize.read.overrides import Document
from everysize.service import limits
from everysize.service.editing import lines
from everysize.service.editing.documents import (
    checked_document,
    means_the_same,
    own_document,
    set_at,
    value_at,
)
from everysize.service.editing.rewrite import rewritten
from everysize.write.manifest import digest

_DEEPEST_PATH = 8


class Change(Struct, forbid_unknown_fields=True):
    """Null stands for no value, or no member."""

    path: Annotated[list[str], Meta(min_length=1, max_length=_DEEPEST_PATH)]
    was: Any = None
    value: Any = None
    # Makes `was` and `value` members of a list. This is that list while the file has none.
    among: list[Any] | None = None


class TextChange(Struct, forbid_unknown_fields=True):
    was: str
    value: str


class Edit(Struct, forbid_unknown_fields=True):
    id: Annotated[str, Meta(min_length=8, max_length=64)]
    changes: Annotated[list[Change], Meta(max_length=limits.EDIT_CHANGES)] = []
    text: TextChange | None = None  # of the whole file
    overrules: str | None = None  # the `key` of a conflict that its author has seen


class Theirs(NamedTuple):
    """What the file has in place of what an edit expected. An empty path is for lines of text."""

    path: list[str]
    value: Any


class ConflictError(Exception):
    def __init__(self, theirs: list[Theirs]) -> None:
        self.theirs = theirs
        self.key = digest(msgspec.json.encode(theirs))[:24]


def applied(edit: Edit, source: str, variants: Collection[str]) -> str:
    """The file's new text. `variants` are those that the ad has now."""
    if edit.text:
        source, overruled = lines.merged(edit.text.was, edit.text.value, source)
        _check_seen([Theirs([], text) for text in overruled], edit)
    if not edit.changes:
        return source
    old, new = own_document(source), own_document(source)
    theirs = []
    for change in edit.changes:
        theirs += _in_the_way(change, new, variants)
        value = change.value if change.among is None else _with_member(change, new)
        set_at(new, change.path, value)
    _check_seen(theirs, edit)
    return rewritten(source, old, checked_document(new))


def renamed_variants(old: Document, new: Document) -> dict[str, str]:
    """The new name by the old, if one variant has gone and one that is just like it has come."""
    before, after = old.get("variants", {}), new.get("variants", {})
    gone, come = list(before.keys() - after.keys()), list(after.keys() - before.keys())
    is_renamed = len(gone) == len(come) == 1 and means_the_same(before[gone[0]], after[come[0]])
    return {gone[0]: come[0]} if is_renamed else {}


def _check_seen(theirs: list[Theirs], edit: Edit) -> None:
    conflict = ConflictError(theirs)
    if theirs and edit.overrules != conflict.key:
        raise conflict


def _in_the_way(change: Change, document: Document, variants: Collection[str]) -> list[Theirs]:
    scope = change.path[:2]
    is_within_a_variant = change.path[0] == "variants" and len(change.path) > len(scope)
    if is_within_a_variant and scope[1] not in variants and value_at(document, scope) is None:
        return [Theirs(scope, None)]
    current = value_at(document, change.path)
    is_expected = means_the_same(current, change.was) or means_the_same(current, change.value)
    return [] if is_expected or change.among is not None else [Theirs(change.path, current)]


def _with_member(change: Change, document: Document) -> list[Any] | None:
    """A new member takes the old one's place, or else the last."""
    stated = value_at(document, change.path)
    members = list(stated if isinstance(stated, list) else change.among or ())
    new = [] if change.value is None or change.value in members else [change.value]
    place = members.index(change.was) if change.was in members else len(members)
    members[place : place + 1] = new
    return members if members or change.among else None
