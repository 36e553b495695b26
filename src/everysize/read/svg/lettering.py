"""The fonts of a drawing's text: embedded ones, then installed ones, as a browser chooses."""

import io
import re
import unicodedata
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from everysize.read import installed
from everysize.read.svg.document import Unsupported, linked, quoted
from everysize.read.svg.pictures import contents
from everysize.read.svg.stylesheet import Declarations

_OUTLINES = "Turn the text into outlines, or export a PNG"
# The families of each group have letters of the same widths, so one may stand in for another.
_ARIAL = ("Arial", "Helvetica", "Liberation Sans", "Arimo", "ArialMT")
_TIMES = ("Times New Roman", "Times", "Liberation Serif", "Tinos", "TimesNewRomanPSMT")
_COURIER = ("Courier New", "Courier", "Liberation Mono", "Cousine", "CourierNewPSMT")
_ALIKE = (_ARIAL, _TIMES, _COURIER, ("Calibri", "Carlito"), ("Cambria", "Caladea"))
_ANY_SANS = ("sans-serif", "sans", "system-ui", "ui-sans-serif", "-apple-system")
_GENERIC = {
    **dict.fromkeys(_ANY_SANS, (*_ARIAL, "DejaVu Sans", "Inter")),
    "serif": (*_TIMES, "DejaVu Serif"),
    "monospace": (*_COURIER, "DejaVu Sans Mono"),
}
_STAND_INS = {family.lower(): group for group in _ALIKE for family in group} | _GENERIC
_WEIGHTS = {"normal": 400, "bold": 700}
_BOLD = 600


class Face(NamedTuple):
    """One font, under a family name that the renderer will find it by."""

    family: str
    weight: int
    is_italic: bool
    font: hb.Font
    is_embedded: bool = False


class Lettering:
    def __init__(self, font_faces: list[Declarations]) -> None:
        self._font_faces = font_faces
        self._embedded: dict[int, Face] = {}
        self.files: set[Path] = set()  # the installed fonts in use,
        self.unpacked: list[bytes] = []  # and the embedded ones
        self.missing: set[str] = set()

    def attributes(self, properties: dict[str, str], text: str) -> dict[str, str]:
        """The font attributes that set `text` in one font, whose files are noted as in use."""
        weight = _weight(properties.get("font-weight", "normal"))
        is_italic = properties.get("font-style", "normal") != "normal"
        names = [_unquoted(name) for name in properties.get("font-family", "serif").split(",")]
        # A generic family after named ones is a last resort, and not the designer's choice.
        chosen = list(takewhile(lambda name: name.lower() not in _GENERIC, names)) or names
        face = self.first(chosen, weight, is_italic)
        if face is None:
            if text.strip():
                self.missing.add(names[0])
            face = self.first([*names, "serif", "Inter"], weight, is_italic)
            assert face
        face = self._covering(text, face, weight)
        is_too_light = face.weight < _BOLD <= weight
        if text.strip() and (is_too_light or (is_italic and not face.is_italic)):
            lacking = "bold" if is_too_light else "italic"  # which a browser would imitate
            raise Unsupported(f"needs a {lacking} that its font {names[0]!r} lacks", _OUTLINES)
        return {
            "font-family": f'"{face.family}"',
            "font-weight": str(face.weight),
            "font-style": "italic" if face.is_italic else "normal",
        }

    def first(self, names: list[str], weight: int, is_italic: bool) -> Face | None:
        for name in names:
            if face := self._embedded_face(name, weight, is_italic):
                return face
            for family in (name, *_STAND_INS.get(name.lower(), ())):
                if font := installed.by_name(family, weight, is_italic):
                    return self._installed_face(font, weight)
        return None

    def _installed_face(self, font: installed.Installed, weight: int) -> Face:
        self.files.add(font.path)
        nearest = min(max(weight, font.weights[0]), font.weights[1])
        return Face(font.family, int(round(nearest, -2)), font.italic, font.font)

    def _embedded_face(self, name: str, weight: int, is_italic: bool) -> Face | None:
        def distance(number: int) -> tuple[bool, int]:
            rule = self._font_faces[number]
            return _is_italic(rule) != is_italic, abs(_nearest_weight(rule, weight) - weight)

        numbers = [
            number
            for number, rule in enumerate(self._font_faces)
            if _unquoted(rule.get("font-family", "")).lower() == name.lower()
        ]
        if not numbers:
            return None
        # Of rules that tie, the last: web fonts are split by script, with Latin at the end.
        number = min(reversed(numbers), key=distance)
        rule = self._font_faces[number]
        addresses = re.findall(r"""url\(\s*["']?([^"')]*)""", rule.get("src", ""))
        embedded = [address for address in addresses if address.startswith("data:")]
        if not embedded:
            if addresses and not installed.by_name(name, weight, is_italic):
                raise linked("font", addresses[0])
            return None
        if number not in self._embedded:
            family = f"Embedded {number}"
            data = _renamed(contents(embedded[-1], "font"), family, name)
            self.unpacked.append(data)
            font = hb.Font(hb.Face(data))
            self._embedded[number] = Face(family, weight, _is_italic(rule), font, is_embedded=True)
        face = self._embedded[number]
        own_weight = int(face.font.get_style_value(hb.StyleTag.WEIGHT))
        is_stated = "font-weight" in rule or own_weight < _BOLD
        return face._replace(weight=_nearest_weight(rule, weight) if is_stated else weight)

    def _covering(self, text: str, face: Face, weight: int) -> Face:
        """`face`, or another for a script that it lacks. The renderer cannot mix the two."""
        shown = [c for c in text if not c.isspace() and unicodedata.category(c) != "Cf"]
        lacking = [c for c in shown if not face.font.get_nominal_glyph(ord(c))]
        if not lacking:
            return face
        has_some_letters = any(c.isalpha() for c in set(shown) - set(lacking))
        font = installed.covering("".join(sorted(set(shown))), weight, "", False)
        if font is None or has_some_letters:
            raise Unsupported(f"has a {lacking[0]!r}, which its font lacks", _OUTLINES)
        return self._installed_face(font, weight)


def _unquoted(name: str) -> str:
    return name.strip().strip("\"'")


def _weight(typed: str) -> int:
    return int(typed) if typed.isdecimal() else _WEIGHTS.get(typed.lower(), _WEIGHTS["normal"])


def _nearest_weight(rule: Declarations, wanted: int) -> int:
    """An `@font-face` rule has one weight, or a range of them."""
    weights = [_weight(typed) for typed in rule.get("font-weight", "normal").split()]
    return min(max(wanted, min(weights)), max(weights))


def _is_italic(rule: Declarations) -> bool:
    return rule.get("font-style", "normal").lower() != "normal"


def _renamed(data: bytes, family: str, name: str) -> bytes:
    """A web font as a plain one of that family: the renderer knows a font by its own name only."""
    from fontTools.ttLib import TTFont, newTable

    plain = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font["name"] = newTable("name")
        font["name"].names = []
        for name_id in (hb.OTNameIdPredefined.FONT_FAMILY, hb.OTNameIdPredefined.POSTSCRIPT_NAME):
            font["name"].setName(family, int(name_id), platformID=3, platEncID=1, langID=0x409)
        font.save(plain)
    except Exception:  # fontTools raises whatever its parsers happen to meet
        raise Unsupported(f"holds a damaged font, {quoted(name)}", _OUTLINES) from None
    return plain.getvalue()
