"""A JSON merge patch (RFC 7396) applied to an ad file, keeping its comments and its spelling."""

import re
import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable, Item, Table

from everysize.errors import InputError
from everysize.read.ad_file import ELEMENTS, SHORTHAND, key_name, size_name
from everysize.service.editing.lines import with_line_ends_of

_NAMED_TABLES: dict[str, Callable[[str], str]] = {
    "sizes": size_name,
    "elements": str.lower,
    "variants": str,
    "palette": str,
    "fonts": str,
}
_PLACE_OF_MASTERS = "[masters.set-aside]\n"
_SHORTHAND = {role: SHORTHAND[kind] for role, kind in ELEMENTS.items()}


def decoded_patch(body: bytes) -> dict[str, Any]:
    """Decimals stay as typed, as they do in an ad file, so that a price of 19.90 keeps its zero."""
    return msgspec.json.Decoder(dict, float_hook=tomlkit.value).decode(body)


def patched(source: str, patch: Mapping[str, Any]) -> str:
    """`patch` spells elements out as tables. A line such as `cta = "Go"` stays that short."""
    text = source.replace("\r\n", "\n")
    masters = "" if "masters" in map(key_name, patch) else _masters_in(text)
    try:
        document = tomlkit.parse(text.replace(masters, _PLACE_OF_MASTERS) if masters else text)
        meant = document.unwrap()
        _merge(meant, patch)
        _merge(document, patch)
        text = tomlkit.dumps(document)
        # tomlkit can misplace a key among dotted keys and tables that are spread over the file.
        is_misplaced = bool(masters) and text.count(_PLACE_OF_MASTERS) != 1
        if is_misplaced or _without_empty_tables(
            tomlkit.parse(text).unwrap()
        ) != _without_empty_tables(meant):
            raise ValueError("its tables are split up")
    except (TOMLKitError, ValueError, TypeError, RecursionError) as error:
        raise InputError(f"cannot make this change: {error}. Edit the ad file's text.") from None
    if masters:
        text = text.replace(_PLACE_OF_MASTERS, masters.removesuffix("\n") + "\n")
    return with_line_ends_of(source, text)


def _masters_in(text: str) -> str:
    """The [masters] tables with the comments above them, or nothing if they cannot be set aside.

    tomlkit is slow to read so much, and would put new keys between the comments and the tables.
    """
    lines = text.splitlines(keepends=True)
    start = next((n for n, line in enumerate(lines) if line.startswith("[masters.")), None)
    if start is None or _PLACE_OF_MASTERS in text:
        return ""
    others = (n for n in range(start, len(lines)) if re.match(r"\[(?!masters\.)", lines[n]))
    end = next(others, len(lines))
    while start and lines[start - 1].startswith("#"):
        start -= 1
    masters = "".join(lines[start:end])
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        rest = tomllib.loads(text.replace(masters, ""))
        if list(tomllib.loads(masters)) == ["masters"] and "masters" not in rest:
            return masters
    return ""


def _merge(table: MutableMapping[str, Any], patch: Mapping[str, Any], within: str = "") -> None:
    """`within` names a table whose keys are users' names, not the schema's."""
    spelt = _NAMED_TABLES.get(within, key_name)
    for name, change in patch.items():
        key = next((typed for typed in table if spelt(typed) == spelt(name)), name)
        kind = "" if within else key_name(name)
        short = "text" if within == "elements" else _SHORTHAND.get(kind)
        if change is None:
            _remove(table, key)
        elif not isinstance(change, Mapping):
            table[key] = change
        elif short and not isinstance(table.get(key), Mapping):
            _merge_element(table, key, change, short)
        else:
            inner = kind if kind in _NAMED_TABLES else ""
            _merge_table(table, key, change, inner, keep_empty=within == "variants")


def _merge_table(
    table: MutableMapping[str, Any],
    key: str,
    change: Mapping[str, Any],
    within: str,
    keep_empty: bool,
) -> None:
    if isinstance(old := table.get(key), MutableMapping):
        keys = list(old)
        _merge(old, change, within)
        if not old and not keep_empty:
            _remove(table, key)
        elif isinstance(old, InlineTable) and list(old) != keys:
            _set_inline(table, key, old)
        return
    new = tomlkit.inline_table() if isinstance(table, InlineTable) else tomlkit.table()
    _merge(new, change, within)
    if new or keep_empty:
        table[key] = new


def _merge_element(
    table: MutableMapping[str, Any], key: str, change: Mapping[str, Any], short: str
) -> None:
    old = table.get(key)
    element: dict[str, Any] = {}
    if old is not None:
        element = {"hide": not old} if isinstance(old, bool) else {short: old}
    element = {name: value for name, value in (element | dict(change)).items() if value is not None}
    if not element:
        table.pop(key, None)
    elif list(element) == [short]:
        table[key] = element[short]
    else:
        _set_inline(table, key, element)


def _set_inline(table: MutableMapping[str, Any], key: str, entries: Mapping[str, Any]) -> None:
    """Written afresh, as tomlkit spaces added keys badly; and with the old line's comment."""
    old, inline = table.get(key), tomlkit.inline_table()
    remark = (old.trivia.comment_ws, old.trivia.comment) if isinstance(old, Item) else ("", "")
    inline.update(entries)  # this strips the comment from a value that moves in
    table[key] = inline
    inline.trivia.comment_ws, inline.trivia.comment = remark


def _remove(table: MutableMapping[str, Any], key: str) -> None:
    """A table that holds comments is only emptied: the last of them introduce the next table."""
    old = table.get(key)
    if isinstance(old, Table):
        for name in list(old):
            _remove(old, name)
        if old or old.trivia.comment or "#" in old.as_string():
            return
    table.pop(key, None)


def _without_empty_tables(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {
        key: inner for key, entry in value.items() if (inner := _without_empty_tables(entry)) != {}
    }
