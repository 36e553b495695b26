"""What an ad says of its layers, by their ids: at its top, and in each variant and fix."""

import copy
from collections.abc import Container, Mapping

import msgspec

from everysize.masters.ad_text import as_typed
from everysize.masters.corrections import losses
from everysize.model.ad import Extra, Fix, Price
from everysize.read.ad_file import ELEMENTS, SHORTHAND
from everysize.read.master_keys import (
    CONTENT_KEYS,
    MAIN_IMAGE,
    Masters,
    layers_named,
    scopes,
)
from everysize.read.overrides import Document, element_key, element_tables, plain
from everysize.read.prices import price_runs

_PRICE_KEYS = set(Price.__struct_fields__) - set(Extra.__struct_fields__)


def table_of(scope: Document, id: str) -> Document:
    """Empty if the scope says nothing of it."""
    return dict(element_tables(scope)).get(id, {})


def put_table(scope: Document, id: str, table: Document) -> None:
    """An empty one is removed."""
    *outer, key = element_key(id)
    holder = scope.setdefault(outer[0], {}) if outer else scope
    if table:
        holder[key] = table
    else:
        holder.pop(key, None)
    if outer and not holder:
        del scope[outer[0]]


def has_new_content(ad: Document, id: str) -> bool:
    """Whether someone has given it other words or another picture, anywhere in a draft."""
    tables = scopes(ad) if id == MAIN_IMAGE else (table_of(scope, id) for scope in scopes(ad))
    return any(table.get(key) for table in tables for key in CONTENT_KEYS)


def take_imported(ad: Document, masters: Masters) -> dict[str, str]:
    """Remove what only repeats the layers' own words and files. Returns that, by id."""
    taken = {}
    if any(layer.image == ad.get("image") for layer in layers_named(masters, MAIN_IMAGE)):
        taken[MAIN_IMAGE] = ad.pop("image", "")
    for id, table in list(element_tables(ad)):
        for key in CONTENT_KEYS:
            is_whole_price = id != "price" or (key == "now" and not table.keys() & {"text", "was"})
            if is_whole_price and _is_imported(table.get(key), id, masters):
                taken[id] = table.pop(key)
                put_table(ad, id, table)
    return taken


def _is_imported(content: object, id: str, masters: Masters) -> bool:
    """The first master's words and file stand for each of the others' own."""
    layers = layers_named(masters, id)
    if not layers or not isinstance(content, str):
        return False
    lettering = layers[0].lettering
    return content == layers[0].image or bool(lettering and lettering.reads_as(content))


def state_imported(ad: Document, masters: Masters, taken: Mapping[str, str]) -> None:
    """As an import does, wherever nobody has stated otherwise. What was `taken` is preferred."""
    mains = [layer.image for layer in layers_named(masters, MAIN_IMAGE)]
    ad.setdefault("image", taken[MAIN_IMAGE] if taken.get(MAIN_IMAGE) in mains else mains[0])
    for id in dict.fromkeys(id for master in masters.values() for id in master.layers):
        table, first = table_of(ad, id), layers_named(masters, id)[0]
        key = SHORTHAND[ELEMENTS.get(id, Extra)]
        if key == "image":
            content = first.image
        else:
            content = as_typed(first.lettering) if first.lettering else None
        if content and not table.keys() & {key, "image"}:
            content = taken[id] if _is_imported(taken.get(id), id, masters) else content
            put_table(ad, id, {key: content} | table)


def move_tables(ad: Document, moves: Mapping[str, str], kept: set[str]) -> None:
    """From old ids to new ones, all at once. Those that are `kept` also stay where they are."""
    for where, scope in losses.spoken_scopes(ad):
        tables = {old: copy.deepcopy(table_of(scope, old)) for old in moves}
        for old in moves.keys() - kept:
            put_table(scope, old, {})
        for old, new in moves.items():
            moved = _as_table_of(new, tables[old], old, scope, where)
            put_table(scope, new, table_of(scope, new) | moved)
        for _, table in element_tables(scope):
            if table.get("needs") in moves.keys() - kept:
                table["needs"] = moves[table["needs"]]


def inherit(ad: Document, whole: str, part: str, but: Container[str]) -> None:
    """A part is hidden, required and styled wherever the whole is."""
    for where, scope in losses.spoken_scopes(ad):
        table = table_of(scope, whole)
        own = {key: value for key, value in table.items() if key not in but}
        put_table(scope, part, _as_table_of(part, own, whole, scope, where))


def _as_table_of(id: str, table: Document, old_id: str, scope: Document, where: str) -> Document:
    """In the keys that this id can have. A price keeps its words under keys of its own."""
    if old_id == "price" != id and "now" in table:
        runs = price_runs(msgspec.convert(table, Price), Fix(lang=scope.get("lang")))
        text = msgspec.to_builtins(runs) if runs[1:] else "".join(map(str, runs))
        table = {key: table[key] for key in table if key not in _PRICE_KEYS} | {"text": text}
    elif id == "price" != old_id and "text" in table:
        table = {key: table[key] for key in table if key != "text"} | {"now": plain(table["text"])}
    known = ELEMENTS.get(id, Extra).__struct_fields__
    for key, value in table.items():
        if key not in known and value is not False:
            raise losses.loss(key, "a piece that this affects", where)
    return {key: value for key, value in table.items() if key in known}


def forget(ad: Document, id: str, heir: str | None = None) -> None:
    """Remove all that is said of it. What needed it needs its `heir` instead, if it has one."""
    for scope in scopes(ad):
        put_table(scope, id, {})
        for other, table in list(element_tables(scope)):
            if table.get("needs") == id:
                del table["needs"]
                put_table(scope, other, table if heir in (None, other) else table | {"needs": heir})
