"""An import in words: the ad file's text, and the report."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import msgspec
import tomlkit

from everysize.masters.layers import Layer
from everysize.model.ad import MasterTable
from everysize.model.geometry import Box
from everysize.model.master import CONTENT_ROLES
from everysize.model.master_lettering import Lettering
from everysize.model.roles import NAMED_ROLES
from everysize.read.master import MAIN_IMAGE

_APART = 0.5  # lines that are so far apart stay so in the words that a person edits
_QUOTED = 60  # characters
_INTRODUCTION = (
    "The words and pictures. Change any, here or in a variant or a fix, as in any ad file.",
)
_OF_MASTERS = (
    "The designer's own layout, from the back to the front. To correct a guess, change a layer's",
    "`role`, or what it is `on`. Boxes are x, y, width and height in the master's pixels.",
)


class Imported(NamedTuple):
    """One master, sorted into layers."""

    source: str  # its file, and its artboard or page
    size: tuple[int, int]
    layers: dict[str, Layer]
    notes: list[str]
    is_flat: bool

    @property
    def table(self) -> MasterTable:
        layers = {id: layer.table for id, layer in self.layers.items()}
        return MasterTable(size=self.size, flat=self.is_flat, layers=layers)


def sizes_text(sizes: str) -> str:
    """The [output] table, for a comma list."""
    listed = [name.strip() for name in sizes.split(",") if name.strip()]
    return "\n" + tomlkit.dumps({"output": {"sizes": listed}})


def ad_text(masters: dict[str, Imported]) -> str:
    document = tomlkit.document()
    for line in _INTRODUCTION:
        document.add(tomlkit.comment(line))
    contents = _contents(masters)
    document.update(
        {id: value for id, value in contents.items() if id in (MAIN_IMAGE, *NAMED_ROLES)}
    )
    if further := {id: value for id, value in contents.items() if id not in document}:
        document["elements"] = further
    text = [tomlkit.dumps(document), "".join(f"# {line}\n" for line in _OF_MASTERS)]
    for name, master in masters.items():
        sources = {id: layer.source for id, layer in master.layers.items()}
        text[-1] += master_text(f"masters.{name}", master.table, master.source, sources)
        text.append("")
    return "\n".join(text).rstrip() + "\n"


def photo_ad_text(image: str) -> str:
    return f"# {_INTRODUCTION[0]}\n{tomlkit.dumps({MAIN_IMAGE: image})}"


def _contents(masters: dict[str, Imported]) -> dict[str, Any]:
    """What a person is likely to change, by id, as the first master that has it shows it."""
    contents: dict[str, Any] = {}
    for master in masters.values():
        for id, (table, _) in master.layers.items():
            if table.lettering and table.lettering.reads:
                contents.setdefault(id, as_typed(table.lettering))
            elif id in (MAIN_IMAGE, "logo", "product"):
                contents.setdefault(id, table.image)
    order = [MAIN_IMAGE, *NAMED_ROLES, *contents]
    return {id: contents[id] for id in sorted(contents, key=order.index)}


def as_typed(lettering: Lettering) -> str:
    """Its words, with a line break only where the next line is a new statement."""
    lines = [line.strip() for line in lettering.reads.strip().split("\n")]
    breaks = [line.apart >= _APART for line in lettering.lines]
    if len(breaks) != len(lines):
        breaks = [False] * len(lines)
    text = lines[0]
    for line, is_break in zip(lines[1:], breaks, strict=False):
        is_wide = any(
            east_asian_width(c) == "W" and not "가" <= c <= "힣" for c in text[-1:] + line[:1]
        )
        text += ("\n" if is_break else "" if is_wide else " ") + line
    return text


def master_text(key: str, master: MasterTable, source: str, sources: dict[str, str]) -> str:
    """`sources` are the comments of its layers, by id."""
    own = f"[{key}]  # {_plain(source)}\nsize = {list(master.size)}\n"
    layers = (
        layer_text(f"{key}.layers.{id}", Layer(table, sources.get(id, source)))
        for id, table in master.layers.items()
    )
    return "\n".join([own + "flat = true\n" * master.flat, *layers])


def layer_text(key: str, layer: Layer) -> str:
    table = msgspec.to_builtins(layer.table)
    lettering = table.pop("lettering", None)
    text = f"[{key}]  # {_plain(layer.source)}\n{_keys(table)}"
    if lettering:
        lines = lettering.pop("lines", ())
        text += f"[{key}.lettering]\n{_keys(lettering)}"
        if lines:
            text += "lines = [\n" + "".join(f"  {inline_text(line)},\n" for line in lines) + "]\n"
    return text


def _keys(table: dict[str, Any]) -> str:
    return "".join(f"{key} = {inline_text(value)}\n" for key, value in table.items())


def inline_text(value: Any) -> str:
    """On one line, where tomlkit would write a table for each member of a list."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{k} = {inline_text(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline_text, value)) + "]"
    is_whole = isinstance(value, float) and value.is_integer()
    return tomlkit.item(int(value) if is_whole else value).as_string()


def report(masters: dict[str, Imported]) -> Iterator[str]:
    """What was taken for what, and why."""
    for master in masters.values():
        if len(masters) > 1:
            yield _plain(f"{master.source}:")
        layers = {id: each for id, each in master.layers.items() if each.table.role != "decoration"}
        width = max(map(len, layers))
        for id, (table, source) in reversed(layers.items()):
            shown = table.image or table.color
            if table.lettering and table.lettering.reads:
                words = " ".join(table.lettering.reads.split())
                shown = f'"{words[:_QUOTED]}…"' if len(words) > _QUOTED else f'"{words}"'
            elif table.role in CONTENT_ROLES:
                shown = f"{shown}, {_place(Box(*(table.body or table.box)), master.size)}"
            yield _plain(f"  {id:<{width}}  {shown}: {source}")
        if count := len(master.layers) - len(layers):
            further = f" and {count - 1} more, up to decoration-{count}," if count > 1 else ""
            yield f"  decoration{further} will go first when room runs out"
    yield from map(_plain, dict.fromkeys(n for master in masters.values() for n in master.notes))


def _place(box: Box, size: tuple[int, int]) -> str:
    """In words, so that a person can tell which part is meant."""
    column, row = (
        min(max(int(3 * at / side), 0), 2) for at, side in zip(box.centre, size, strict=True)
    )
    words = ("top", "", "bottom")[row], ("left", "", "right")[column]
    return f"at the {' '.join(words).strip() or 'centre'}"


def _plain(text: str) -> str:
    """Safe in a comment and on a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
