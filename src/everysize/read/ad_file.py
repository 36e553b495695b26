"""An ad file, or a dict in its schema, to an `Ad`."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from everysize import limits
from everysize.errors import InputError, unknown
from everysize.model.ad import (
    Ad,
    Animate,
    Campaign,
    Deliverable,
    Extra,
    Fix,
    ItemOutline,
    ItemShadow,
    Logo,
    MasterLayer,
    MasterTable,
    Price,
    Product,
    Run,
    Table,
    Text,
    Variant,
)
from everysize.read.files import BACKSLASH_ADVICE, read_document
from everysize.read.looks import AUTO
from everysize.read.overrides import Document, overridden
from everysize.suffixes import LAYERED_SUFFIXES

T = TypeVar("T")
AdSource = str | PathLike[str] | Mapping[str, Any] | Ad
# Turns a path as typed, and the folder of the file that it was typed in, into the file to read.
Locate = Callable[[Path, str], Path | str]

AD_SUFFIXES = (".toml", ".json", ".txt")  # Notepad adds .txt
_OTHER_TEXT_SUFFIXES = (".rtf", ".doc", ".docx", ".odt", ".pages", ".yaml", ".yml", ".ini", ".tml")
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
ELEMENTS: dict[str, type[Table]] = {"logo": Logo, "product": Product, "price": Price}
ELEMENTS |= dict.fromkeys(("headline", "subhead", "cta", "legal", "badge"), Text)
_COLLECTIONS: dict[str, type[Table]] = {
    "elements": Extra,
    "sizes": Fix,
    "variants": Variant,
    "masters": MasterTable,
    "layers": MasterLayer,
}
SHORTHAND: dict[type[Table], str] = {
    Logo: "image",
    Product: "image",
    Price: "now",
    Text: "text",
    Extra: "text",
}
_SPELLINGS = {
    "animation": "animate",
    "colour": "color",
    "language": "lang",
    "composition": "compositions",
}
_WEIGHTS = (
    "thin",
    "extralight",
    "light",
    "regular",
    "medium",
    "semibold",
    "bold",
    "extrabold",
    "black",
)
PATH_KEYS = ("image", "mask", "on_dark", "on_light")
_CHOICES = ("align", "case", "corner", "wrap", "compositions", "arrangement", "needs", "role", "on")
_CHOICES_OF_LOOKS = ("shape", "name", "ground", "picture", "panel")
_HINTS = {  # by the end of the key that is wrong
    "opacity": "Give a share, such as 0.5, not percent",
    "radius": "Give a share of its height, not pixels: 0.5 is a pill",
    "outline.width": "Give a share of the element's size, such as 0.04, not pixels",
    "shadow.blur": "Give a share of the element's size, such as 0.08, not pixels",
    "shadow.offset": "Give two shares of the element's size, such as [0, 0.05]",
    "animate": 'Give true, the name of a preset such as "rise", or a table',
    "animate.seconds": "Give a plain number of seconds, such as 6",
    "outline": 'Give a colour, as in outline = "white"',
}
_YES_OR_NO = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(
    ("false", "no", "off", "none", ""), False
)
_EFFECTS: dict[str, type[Table]] = {"outline": ItemOutline, "shadow": ItemShadow}


def beside(folder: Path, typed: str) -> Path:
    """The file that a path means, if it was typed in a file in `folder`."""
    path = typed.replace("\\", "/")
    if "/" in path:  # a bare name such as ~tmp.jpg is no user's home
        path = os.path.expanduser(path)  # noqa: PTH111 (pathlib's raises for an unknown user)
        first = path.partition("/")[0]
        if first.startswith("~") and not os.path.lexists(folder / first):
            raise InputError(f"cannot find {typed!r}: there is no folder or user {first!r}.")
    return folder / path


def load_ad(source: AdSource, overrides: Mapping[str, Any] | None = None) -> Ad:
    """`source` may also be a photo's path. Paths in a dict are relative to the current folder."""
    if isinstance(source, Ad):
        source = msgspec.to_builtins(source)
    if isinstance(source, Mapping):
        where, document = "the ad", AdReader().document(source, Path.cwd(), "the ad")
    elif not isinstance(source, str | PathLike):
        raise InputError(f"an ad is a path, a dict or an Ad, not {type(source).__name__}.")
    elif Path(source).suffix.lower() in AD_SUFFIXES:
        where, document = fspath(source), AdReader().file(Path(source))
    elif Path(source).suffix.lower() in LAYERED_SUFFIXES:
        raise InputError(f"{source} is a designer's master. Pass it to everysize.resize.")
    elif Path(source).suffix.lower() in _OTHER_TEXT_SUFFIXES:
        raise InputError(f"{source} is not an ad file. Save it as plain TOML text, named ad.toml.")
    else:
        where, document = "the ad", {"image": str(Path(source).absolute())}
    if overrides:
        document = overridden(document, AdReader().document(overrides, Path.cwd(), "the options"))
    return checked(document, where)


def check_tables(document: Document, where: str) -> None:
    """One by one, so that an error names which. Then the collections that hold them."""
    for collection, kind in _COLLECTIONS.items():
        tables = document.get(collection)
        for name, table in tables.items() if isinstance(tables, dict) else ():
            layers = table.get("layers") if isinstance(table, dict) else None
            for id, layer in layers.items() if isinstance(layers, dict) else ():
                converted(layer, MasterLayer, f"{where} [masters.{name}.layers.{id}]")
            converted(table, kind, f"{where} [{collection}.{name}]")
        if tables is not None and not isinstance(tables, dict):
            converted({collection: tables}, Ad, where)


def checked(document: Document, where: str) -> Ad:
    check_tables(document, where)
    ad = converted(document, Ad, where)
    has_content = any(getattr(ad, key) for key in (*ELEMENTS, "elements", "variants", "main"))
    if not ad.image and (ad.masters or not has_content):
        raise InputError(
            f'{where} names no photo. Add a line such as: image = "photo.jpg"'
            + ("" if ad.masters else ", or give it a `headline`.")
        )
    return ad


def converted(document: Document, kind: type[T], where: str) -> T:
    try:
        return msgspec.convert(document, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).replace("`", "").partition(" - at $.")
        problem = problem.replace("Invalid enum value", "There is no such choice as").replace(
            " | null", ""
        )
        is_place = re.search(r"\b(at|crop|focus|keep|avoid)\b", key) and "length" not in problem
        hint = (
            "Give fractions from 0 to 1, not pixels" if is_place else "See the manual for this key"
        )
        hint = next((own for end, own in _HINTS.items() if key.endswith(end)), hint)
        if key == "image" and "got bool" in problem:
            hint = (
                'Name a file. To do without the photo, write `compositions = "none"`; '
                "or for a master, `elements.image = false`"
            )
        raise InputError(f"{where}{key and ', ' + key}: {problem}. {hint}.") from None


def key_name(typed: object) -> str:
    """A key as the schema spells it, however it was typed."""
    name = re.sub(r"[-\s]+", "_", str(typed).strip().lower())
    return _SPELLINGS.get(name, name)


def size_name(typed: str) -> str:
    """A size, placement or pack, however it was typed: "300 × 250 px" is "300x250"."""
    return re.sub(r"(\d)\s*[x×*]\s*(\d+)(\s*px)?", r"\1x\2", typed.strip().lower())


def size_names(typed: str) -> list[str]:
    return list(filter(None, re.split(r"[,;\s]+", size_name(typed))))


class AdReader:
    """Spells out a document: exact keys, no shorthand, absolute paths, brand kits merged in."""

    def __init__(self, locate: Locate = beside) -> None:
        self.files: list[Path] = []  # every document read
        self._locate = locate

    def file(self, path: Path) -> Document:
        if len(self.files) > limits.EXTENDS_DEPTH:
            raise InputError(
                f"{path} extends itself, or more than {limits.EXTENDS_DEPTH} other files. "
                "Remove an `extends`."
            )
        self.files.append(path)
        return self.document(read_document(path, "ad file"), path.absolute().parent, str(path))

    def document(self, typed: Mapping[str, Any], folder: Path, where: str) -> Document:
        kit = next((value for key, value in typed.items() if key_name(key) == "extends"), None)
        own = {key: v for key, v in typed.items() if key_name(key) not in ("extends", "$schema")}
        document = self._table(own, Ad, folder, where)
        if not kit:
            return document
        if not isinstance(kit, str | PathLike):
            raise InputError(f'{where}, extends: name one file, as in extends = "brand.toml".')
        return overridden(self.file(Path(self._path(fspath(kit), folder, where))), document)

    def _path(self, typed: str, folder: Path, where: str) -> str:
        if re.search(r"[\b\t\n\f\r]", typed):  # what "photos\new.jpg" and its like have become
            raise InputError(f"{where}: {typed!r} cannot be a file's name. {BACKSLASH_ADVICE}.")
        return str(self._locate(folder, typed))

    def _table(self, typed: Any, kind: type[Table], folder: Path, where: str) -> Any:
        if kind in SHORTHAND and not isinstance(typed, Mapping):
            typed = {"hide": not typed} if isinstance(typed, bool) else {SHORTHAND[kind]: typed}
        if not isinstance(typed, Mapping):
            return typed  # the schema's check names what is wrong
        table: Document = {}
        for key, value in typed.items():
            name = key_name(key)
            if name not in kind.__struct_fields__:
                raise _unknown_key(str(key), kind, where)
            if name in table:
                raise InputError(f"{where} sets {name!r} twice. Remove one.")
            if value is not None:
                table[name] = self._value(name, value, folder, where)
        return table

    def _value(self, key: str, value: Any, folder: Path, where: str) -> Any:
        if key in ELEMENTS:
            return self._table(value, ELEMENTS[key], folder, f"{where} [{key}]")
        if key == "main":
            return self._table(value, Variant, folder, f"{where} [main]")
        if key == "animate":
            return self._animate(value, folder, where)
        if key == "campaign":
            table = value if isinstance(value, Mapping) else {"name": value}
            as_words = {name: str(each) for name, each in table.items() if each is not None}
            return self._table(as_words, Campaign, folder, f"{where} [campaign]")
        if key == "output":
            return _with_size_lists(self._table(value, Deliverable, folder, f"{where} [output]"))
        if key == "look":
            name = AUTO if value is False else value
            return _look_table({"name": name} if isinstance(name, str) else name, where)
        if key in _EFFECTS and value is not False:
            table = {"color": value} if isinstance(value, str) else value
            return self._table(
                {} if value is True else table, _EFFECTS[key], folder, f"{where} {key}"
            )
        if key == "lettering":
            return self._with_font_paths(value, folder, where)
        if isinstance(value, Mapping):
            if key in _COLLECTIONS:
                rename = {"sizes": size_name, "elements": str.lower, "layers": str.lower}.get(
                    key, str
                )
                return {
                    rename(name): self._table(
                        entry, _COLLECTIONS[key], folder, f"{where} [{key}.{name}]"
                    )
                    for name, entry in value.items()
                }
            if key == "fonts":
                return {name: self._value("font", v, folder, where) for name, v in value.items()}
            return dict(value)
        if key in ("compositions", "shorter", "messages") and isinstance(value, str):
            value = [value]
        if key in ("keep", "avoid") and isinstance(value, list | tuple) and value:
            return value if isinstance(value[0], list | tuple) else [value]
        if isinstance(value, list | tuple):
            if key == "text":
                return [self._table(run, Run, folder, where) for run in value]
            return [_choice(v) for v in value] if key in _CHOICES else value
        if key in ("text", "now", "was") and type(value) in (int, float):
            return str(value)
        if isinstance(value, str | PathLike) and (typed := fspath(value).strip()):
            if _is_path(key, typed):
                return self._path(typed, folder, where)
            if key == "weight" and (weight := _named_weight(typed)):
                return weight
            if key != "text":  # a run's own spaces part it from its neighbours
                return _choice(typed) if key in (*_CHOICES, "shape", "preset") else typed
        return value

    def _animate(self, value: Any, folder: Path, where: str) -> Any:
        """`true` is short for an empty table, and a preset's name for a table with only that."""
        if isinstance(value, str):
            value = _YES_OR_NO.get(_choice(value), {"preset": value})
        return self._table({} if value is True else value, Animate, folder, f"{where} [animate]")

    def _with_font_paths(self, value: Any, folder: Path, where: str) -> Any:
        """A master's `lettering`, whose text is kept to the letter."""
        if not isinstance(value, Mapping):
            return value
        table = dict(value)
        if "font" in table:
            table["font"] = self._value("font", table["font"], folder, where)
        if isinstance(table.get("runs"), list):
            table["runs"] = [self._with_font_paths(run, folder, where) for run in table["runs"]]
        return table


def _with_size_lists(output: Any) -> Any:
    """`sizes = "google, 300 x 200"` is short for a list."""
    for key in ("sizes", "without") if isinstance(output, dict) else ():
        typed = output.get(key)
        if isinstance(typed, list | tuple) and all(isinstance(each, str) for each in typed):
            typed = ",".join(typed)
        if isinstance(typed, str):
            output[key] = size_names(typed)
    return output


def _look_table(typed: Any, where: str, key: str = "") -> Any:
    """Its keys and values as the schema spells them."""
    if isinstance(typed, Mapping):
        return {key_name(k): _look_table(v, where, key_name(k)) for k, v in typed.items()}
    if isinstance(typed, list | tuple):
        numbers = [_look_table(each, where) for each in typed]
        is_range = key.endswith("_range") and all(type(n) in (int, float) for n in numbers)
        return sorted(numbers) if is_range else numbers
    if not isinstance(typed, str):
        return typed
    if _is_path(key, typed.strip()) and key == "font":
        raise InputError(
            f"{where}: a look's font is an installed family. For a file, write "
            f'font = "{typed}" above the first [table], or in the element\'s own table.'
        )
    if key == "weight" and (weight := _named_weight(typed)):
        return weight
    if key in (*_CHOICES, *_CHOICES_OF_LOOKS):
        return _choice(typed)
    with suppress(msgspec.DecodeError):  # a number, or true or false, in quotes
        return msgspec.json.decode(typed.lower(), type=bool | int | float)
    return typed.strip()


def _named_weight(typed: str) -> int | None:
    name = key_name(typed).replace("_", "")
    return 100 + 100 * _WEIGHTS.index(name) if name in _WEIGHTS else None


def _choice(typed: Any) -> Any:
    return typed.strip().lower().replace("centre", "center") if isinstance(typed, str) else typed


# What people call a key, where that is spelt nothing like it.
_USUAL_NAMES = {
    **dict.fromkeys(("button", "call_to_action"), "cta"),
    **dict.fromkeys(("title", "heading"), "headline"),
    **dict.fromkeys(("subtitle", "tagline", "body", "description"), "subhead"),
    **dict.fromkeys(("offer", "discount", "sticker"), "badge"),
    **dict.fromkeys(("small_print", "terms", "disclaimer"), "legal"),
    **dict.fromkeys(("photo", "picture"), "image"),
    **dict.fromkeys(("url", "link"), "click"),
    **dict.fromkeys(("languages", "translations"), "variants"),
    "language": "lang",
}


def _unknown_key(key: str, kind: type[Table], where: str) -> InputError:
    if kind is not Ad and key_name(key) in Ad.__struct_fields__:
        return InputError(f"{key!r} does not belong in {where}. Move it above the first [table].")
    known = (*kind.__struct_fields__, "extends") if kind is Ad else kind.__struct_fields__
    usual = _USUAL_NAMES.get(key_name(key), "")
    return unknown("key", key, known, where, nearest=usual if usual in known else "")


def named_files(ad: Ad) -> list[str]:
    """Every photo, logo, mask and font file that the ad, a variant or a fix names."""

    def within(key: str, value: Any) -> Iterator[str]:
        if isinstance(value, dict):
            for name, entry in value.items():
                yield from within("font" if key == "fonts" else name, entry)
        elif isinstance(value, list | tuple):
            for entry in value:
                yield from within(key, entry)
        elif isinstance(value, str) and _is_path(key, value):
            yield value

    return sorted(set(within("", msgspec.to_builtins(ad))))


def _is_path(key: str, value: str) -> bool:
    return bool(value) and (
        key in PATH_KEYS or (key == "font" and value.lower().endswith(FONT_SUFFIXES))
    )
