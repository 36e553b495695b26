"""An ad file's [masters], written afresh where they differ: a patch cannot keep their order."""

import re
from collections.abc import Callable

import msgspec

from everysize.advice.sentences import dotted
from everysize.errors import InputError
from everysize.masters.ad_text import layer_text, master_text
from everysize.masters.layers import Layer
from everysize.model.ad import MasterLayer, MasterTable
from everysize.read.overrides import Document
from everysize.service.editing.documents import own_document
from everysize.service.editing.lines import with_line_ends_of

_NAME = r'"?([^".\]]+)"?'


def with_masters(source: str, old: Document, new: Document) -> str:
    """`old` and `new` are [masters] tables. A master's own keys are left for a patch to change."""
    text = source.replace("\r\n", "\n")
    if list(old) != list(new):
        added = {name: _master_text(name, new[name]) for name in new.keys() - old.keys()}
        text = _with_tables(text, r"masters", list(new), added, str)
    for name in old.keys() & new.keys():
        before, after = old[name]["layers"], new[name]["layers"]
        if list(before.items()) != list(after.items()):
            changed = (id for id in after if after[id] != before.get(id))
            fresh = {id: _layer_text(name, id, after[id]) for id in changed}
            above = rf'masters\."?{re.escape(name)}"?\.layers'
            text = _with_tables(text, above, list(after), fresh, str.lower)
    if layers_in_order(own_document(text).get("masters", {})) != layers_in_order(new):
        raise InputError(
            "cannot change this design's pieces: the ad file lists them in its own way."
        )
    return with_line_ends_of(source, text)


def _with_tables(
    text: str, above: str, names: list[str], fresh: dict[str, str], spelt: Callable[[str], str]
) -> str:
    """With only those tables, in that order, under the one that the pattern `above` matches."""
    header = re.compile(rf"\[{above}\.{_NAME}[.\]]")
    tables: dict[str, str] = {}
    rest: list[str | None] = []  # None marks the tables' place
    for block in _blocks(text):
        if match := header.match(block):
            rest += [] if tables else [None]
            tables[spelt(match[1])] = tables.get(spelt(match[1]), "") + block
        else:
            rest.append(block)
    wanted = "".join((tables | fresh).get(name, "") for name in names)
    return "".join(wanted if block is None else block for block in rest)


def _blocks(text: str) -> list[str]:
    """Cut before each header. Comments after the masters are not theirs, and stand apart."""
    blocks: list[list[str]] = [[]]
    for line in text.removesuffix("\n").split("\n"):
        if line.startswith("["):
            if not line.startswith("[masters."):
                blocks[-1:] = _cut_at_last_comments(blocks[-1])
            blocks.append([])
        blocks[-1].append(line + "\n")
    blocks[-1:] = _cut_at_last_comments(blocks[-1])
    return ["".join(lines) for lines in blocks]


def _cut_at_last_comments(lines: list[str]) -> tuple[list[str], list[str]]:
    cut = len(lines)
    for number in reversed(range(len(lines))):
        if lines[number].startswith("#"):
            cut = number
        elif lines[number].strip():
            break
    return lines[:cut], lines[cut:]


def _master_text(name: str, table: Document) -> str:
    master = msgspec.convert(table, MasterTable)
    return master_text(dotted(("masters", name)), master, "added in the editor", {}) + "\n"


def _layer_text(master: str, id: str, table: Document) -> str:
    layer = Layer(msgspec.convert(table, MasterLayer), "corrected in the editor")
    return layer_text(dotted(("masters", master, "layers", id)), layer) + "\n"


def layers_in_order(masters: Document) -> list[tuple[str, list[tuple[str, Document]]]]:
    return [(name, list(master["layers"].items())) for name, master in masters.items()]
