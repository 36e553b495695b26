"""The fonts on this machine: those installed as Python packages, then the system's."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from everysize.errors import InputError

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_BUNDLED = (
    "fontpkg_bricolage_grotesque",
    "fontpkg_dm_serif_display",
    "fontpkg_noto_sans_arabic",
    "fontpkg_noto_sans_devanagari",
    "fontpkg_noto_sans_thai",
    "fontpkg_nunito",
    "fontpkg_oswald",
    "fontpkg_outfit",
    "fontpkg_roboto_slab",
)
_FOLDERS = (
    "~/.local/share/fonts",
    "~/.fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "~/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
    "$WINDIR/Fonts",
    "/Library/Application Support/Adobe/Fonts",
    "~/Library/Application Support/Adobe/Fonts",
    "$COMMONPROGRAMFILES/Adobe/Fonts",
)
# Adobe Fonts keeps what it has activated in hidden files, which on Windows have no suffix.
_ADOBE_FOLDERS = (
    "~/Library/Application Support/Adobe/CoreSync/plugins/livetype",
    "$APPDATA/Adobe/CoreSync/plugins/livetype",
)
# Chinese, Japanese and Korean share characters but draw them differently.
_REGIONAL = {
    "ja": (" jp", "hiragino", "yu gothic", "meiryo"),
    "ko": (" kr", "malgun", "gothic neo"),
    "zh-tw": (" tc", "jhenghei"),
    "zh-hk": (" hk", " tc", "jhenghei"),
    "zh-hant": (" tc", "jhenghei"),
    "zh": (" sc", "yahei"),
}


class Installed(NamedTuple):
    path: Path
    number: int
    family: str
    postscript: str  # the name of this one face
    names: frozenset[str]  # the family's, the full and the PostScript name, each as `_key` gives it
    weights: tuple[float, float]
    italic: bool
    stretch: float
    font: hb.Font  # mapped, not read

    @property
    def is_variable(self) -> bool:
        return self.weights[0] < self.weights[1]

    def distance(self, weight: int, italic: bool) -> float:
        low, high = self.weights
        return (
            max(low - weight, weight - high, 0)
            + 1000 * (italic != self.italic)
            + 20 * abs(self.stretch - 100)
        )


def has_color(face: hb.Face) -> bool:
    return bool(face.has_color_paint or face.has_color_layers or face.has_color_png)


def default(italic: bool) -> Installed:
    return next(font for font in _in_package("fontpkg_inter") if font.italic == italic)


@lru_cache(256)
def by_name(name: str, weight: int, italic: bool) -> Installed | None:
    # The bundled fonts are found without reading all the others.
    own = [_in_package(module) for module in _BUNDLED if _key(module) == f"fontpkg{_key(name)}"]
    for group in chain(own, groups()):
        if matches := [font for font in group if _key(name) in font.names]:
            return min(matches, key=lambda font: font.distance(weight, italic))
    return None


def is_named(font: Installed, name: str) -> bool:
    """Whether the name is that of this one face, and not of a family."""
    return _key(name) == _key(font.postscript) != _key(font.family)


def missing_family(name: str) -> InputError:
    from difflib import get_close_matches

    nearest = get_close_matches(name, {font.family for group in groups() for font in group}, n=1)
    hint = f"Did you mean {nearest[0]!r}? Or give" if nearest else "Install it, or give"
    return InputError(f"the font {name!r} is not installed. {hint} the path of its file.")


def is_regional(font: Installed, lang: str) -> bool:
    """Whether it draws Chinese characters as readers of that language expect."""
    tags = next((tags for code, tags in _REGIONAL.items() if lang.lower().startswith(code)), ())
    return any(tag in font.family.lower() for tag in tags)


@lru_cache(4096)
def covering(characters: str, weight: int, lang: str, emoji: bool) -> Installed | None:
    """The installed font that best stands in for one that lacks `characters`."""

    def rank(font: Installed) -> tuple[object, ...]:
        family = font.family.lower()
        return (
            not is_regional(font, lang),
            "mono" in family or "serif" in family,
            not family.startswith("noto sans"),
            font.distance(weight, False),
            family,
        )

    plain = None
    for group in groups():
        able = [f for f in group if all(f.font.get_nominal_glyph(ord(c)) for c in characters)]
        if suited := [font for font in able if has_color(font.font.face) == emoji]:
            return min(suited, key=rank)
        plain = plain or min(able, key=rank, default=None)
    return plain


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def groups() -> Iterator[list[Installed]]:
    """From the quickest to find to the slowest."""
    yield _in_package("fontpkg_inter")
    yield from (find() for find in _further)


def use_only(files: tuple[tuple[Path, ...], ...]) -> None:
    """From now on, take these groups of files for the installed fonts: another machine's."""
    _further[:] = [cache(partial(_read, group)) for group in files]
    by_name.cache_clear()
    covering.cache_clear()


@cache
def _in_package(module: str) -> list[Installed]:
    spec = find_spec(module)
    return _scan([Path(spec.origin).parent] if spec and spec.origin else [])


@cache
def _in_packages() -> list[Installed]:
    from importlib.metadata import entry_points

    modules = sorted(entry.module for entry in entry_points(group="fontpkg.family"))
    return [font for module in modules for font in _in_package(module)]


@cache
def _in_system() -> list[Installed]:
    return _scan(_expanded(_FOLDERS)) + _scan(_expanded(_ADOBE_FOLDERS), (*_SUFFIXES, ""))


def _expanded(folders: Iterable[str]) -> list[Path]:
    """Those that this system can have."""
    paths = (Path(os.path.expandvars(folder)).expanduser() for folder in folders)
    return [path for path in paths if path.is_absolute()]


_further: list[Callable[[], list[Installed]]] = [_in_packages, _in_system]


def _scan(folders: Iterable[Path], suffixes: tuple[str, ...] = _SUFFIXES) -> list[Installed]:
    paths = (path for folder in folders for path in sorted(folder.rglob("*")))
    return _read(
        p for p in paths if p.suffix.lower() in suffixes and os.access(p, os.R_OK) and p.is_file()
    )


def _read(paths: Iterable[Path]) -> list[Installed]:
    found = []
    for path in paths:
        blob = hb.Blob.from_file_path(path)
        found += [_described(path, hb.Face(blob, n)) for n in range(hb.Face(blob).count)]
    # macOS's LastResort claims every character, and draws each as a box.
    return [font for font in found if font.family and "lastresort" not in _key(font.family)]


def _described(path: Path, face: hb.Face) -> Installed:
    font, ids = hb.Font(face), hb.OTNameIdPredefined
    names = [
        face.get_name(id) or ""
        for id in (ids.TYPOGRAPHIC_FAMILY, ids.FONT_FAMILY, ids.FULL_NAME, ids.POSTSCRIPT_NAME)
    ]
    weight = font.get_style_value(hb.StyleTag.WEIGHT)
    ranges = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
    return Installed(
        path,
        face.index,
        names[0] or names[1],
        names[3],
        frozenset(_key(name) for name in names if name),
        ranges.get("wght", (weight, weight)),
        bool(font.get_style_value(hb.StyleTag.ITALIC)),
        font.get_style_value(hb.StyleTag.WIDTH),
        font,
    )
