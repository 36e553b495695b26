"""A font by the name that a designer's file gives it, or else the installed one most like it."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from everysize.model.master_lettering import Kind
from everysize.read import installed
from everysize.read.ad_file import FONT_SUFFIXES
from everysize.read.installed import Installed
from everysize.text import font_names, fonts, segments

# Free families that were drawn to take the place of others, by the start of those others' names.
_TWINS = {
    ("arialnarrow",): ("liberation sans narrow",),
    ("arial", "helvetica"): ("arial", "helvetica", "liberation sans", "arimo", "nimbus sans"),
    ("times",): ("times new roman", "times", "liberation serif", "tinos", "nimbus roman"),
    ("courier",): ("courier new", "liberation mono", "cousine", "nimbus mono ps"),
    ("verdana", "bitstreamverasans"): ("verdana", "dejavu sans"),
    ("calibri",): ("carlito",),
    ("cambria",): ("caladea",),
    ("georgia",): ("gelasio",),
}
_SAMPLE = "Hamburgefonts"  # by which the widths of fonts are compared
_NOT_FOR_COPY = ("math", "symbol", "emoji", "dingbat", "icon")
# What each difference costs. A step of 100 in weight costs 1.
_OTHER_KIND, _UNKNOWN_KIND, _OTHER_SLOPE, _EACH_PERCENT_WIDER = 8, 4, 2.5, 0.1
_FOR_OTHER_SCRIPT = 1  # as Noto Sans Thai is, though it has Latin letters too
_TWIN, _OWN_FAMILY, _DEFAULT, _REGIONAL = 2.5, 20, 1.2, 5  # and what each likeness earns


class Face(NamedTuple):
    """As a `Span` names it."""

    font: str
    weight: int | None = None  # None for a font of one weight, which is then not thickened
    italic: bool = False


class Wanted(NamedTuple):
    font: str | None
    kind: Kind
    weight: int
    italic: bool
    stretch: int  # as a percentage of the default font's width


def at_hand(name: str, weight: int, italic: bool) -> Face | None:
    """The font itself, if it is a file that is there or it is installed."""
    if name.lower().endswith(FONT_SUFFIXES):
        if not Path(name).is_file():
            return None
        axes = fonts.face(fonts.font_file(name)).axis_infos
        return Face(name, weight if any(axis.tag == "wght" for axis in axes) else None, italic)
    font = installed.by_name(name, weight, italic)
    if font and installed.is_named(font, name):
        return _face(font, weight, font.italic)
    # A variable font is installed under its family's name only.
    font = font or installed.by_name(font_names.described(name).family, weight, italic)
    if font is None:
        return None
    is_whole_family = font is installed.by_name(name, weight, italic)
    if is_whole_family or font.distance(weight, italic) <= 50:
        return _face(font, weight, italic)
    return None


def is_one_face(name: str) -> bool:
    """Whether the name is that of one installed face, which so has its own weight and slope."""
    font = installed.by_name(name, 400, False)
    return font is not None and installed.is_named(font, name)


def _face(font: Installed, weight: int, italic: bool) -> Face:
    if font.is_variable:
        return Face(font.family, weight, italic)
    return Face(font.postscript or font.family, None, italic)


def font_of(face: Face) -> hb.Font:
    if face.font.lower().endswith(FONT_SUFFIXES):
        return fonts.font(fonts.styled(fonts.font_file(face.font), face.weight, False, 14))
    found = installed.by_name(face.font, face.weight or 400, face.italic)
    return (found or installed.default(face.italic)).font


def has_letters(font: hb.Font, letters: str) -> bool:
    """A subset may still list a letter whose outline it has dropped."""
    for letter in set(letters):
        glyph = font.get_nominal_glyph(ord(letter))
        extents = font.get_glyph_extents(glyph) if glyph else None
        if not extents or not extents.width:
            return False
    return True


def capitals_of(font: hb.Font) -> float:
    """Their height, in ems."""
    height = font.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT)
    return float(height / font.face.upem) or 0.72


@lru_cache(256)
def closest(wanted: Wanted, letters: str, lang: str) -> Face:
    """Of those that have all the letters. If none has, the default, and others fill in."""
    able = [
        font
        for group in installed.groups()
        for font in group
        if not any(word in font.family.lower() for word in _NOT_FOR_COPY)
        and not font.family.startswith(".")  # macOS's own, which are not for documents
        and has_letters(font.font, letters)
    ]
    default = installed.default(wanted.italic)
    is_latin = set(segments.scripts(letters)) <= {"Latn"}
    best = min(able, key=lambda font: _unlikeness(font, wanted, lang, is_latin), default=default)
    face = _face(best, wanted.weight, wanted.italic)
    # Letters that are joined, or square, are never slanted.
    return face if best.italic or is_latin else face._replace(italic=False)


def _unlikeness(font: Installed, wanted: Wanted, lang: str, is_latin: bool) -> float:
    low, high = font.weights
    cost = max(low - wanted.weight, wanted.weight - high, 0) / 100
    if font.italic != wanted.italic:
        cost += _OTHER_SLOPE if wanted.italic else 2 * _OTHER_KIND
    kind = _kind_of(font)
    if kind is None:
        cost += _UNKNOWN_KIND
    elif kind != wanted.kind:
        # With no script font installed, an italic with serifs is the nearest to one.
        cost += _OTHER_KIND / 2 if (wanted.kind, kind) == ("script", "serif") else _OTHER_KIND
    cost += _EACH_PERCENT_WIDER * abs(_stretch_of(font, wanted.weight) - wanted.stretch)

    family = font.family.lower()
    name = font_names.described(wanted.font or "").family.lower().replace(" ", "")
    twins = next((twins for starts, twins in _TWINS.items() if name.startswith(starts)), ())
    if name == family.replace(" ", ""):
        cost -= _OWN_FAMILY
    elif family in twins:
        cost -= _TWIN
    elif family == installed.default(False).family.lower():
        cost -= _DEFAULT  # it is on every machine
    elif family.startswith("noto sans "):
        cost += _FOR_OTHER_SCRIPT if is_latin else -_DEFAULT
    return cost - _REGIONAL if installed.is_regional(font, lang) else cost


def _kind_of(font: Installed) -> Kind | None:
    if font.family == installed.default(False).family:
        return "sans"
    return font_names.described(font.family).kind


def _stretch_of(font: Installed, weight: int) -> float:
    if not has_letters(font.font, _SAMPLE):
        return font.stretch
    stretch = 100 * _sample_width(font.font) / _sample_width(installed.default(False).font)
    # A variable font is measured at its regular weight, and grows wider with its weight.
    return stretch * (1 + (weight - 400) / 5000) if font.is_variable else stretch


def _sample_width(font: hb.Font) -> float:
    """In heights of its capitals."""
    advances = (font.get_glyph_h_advance(font.get_nominal_glyph(ord(each))) for each in _SAMPLE)
    return float(sum(advances) / font.face.upem / capitals_of(font))
