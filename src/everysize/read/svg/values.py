"""CSS values in the plainest spelling that SVG has. Each raises ValueError for what it cannot."""

import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import tinycss2
from tinycss2 import color3

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_LENGTH = re.compile(rf"({NUMBER})([a-z]*|%)")
ROOT_FONT_SIZE = 16.0
_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_DEGREES_IN = {"deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_TRANSFORMS = {
    "matrix": "matrix({})",
    "translate": "translate({})",
    "translatex": "translate({} 0)",
    "translatey": "translate(0 {})",
    "scale": "scale({})",
    "scalex": "scale({} 1)",
    "scaley": "scale(1 {})",
    "rotate": "rotate({})",
    "skewx": "skewX({})",
    "skewy": "skewY({})",
}
BLENDS_BY_HUE = ("hue", "saturation", "color", "luminosity")  # resvg gets these wrong
BLENDS: tuple[str, ...] = (
    "normal",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "difference",
)
BLENDS += ("color-dodge", "color-burn", "hard-light", "soft-light", "exclusion", *BLENDS_BY_HUE)
_FILTERS = ("brightness", "contrast", "grayscale", "invert", "opacity", "saturate", "sepia")
_LONGEST_VALUE = 10_000  # characters; variables that name one another can grow without end


def substituted(text: str, variables: Mapping[str, str]) -> str:
    """With each `var()` replaced. Raises KeyError for a variable that is not set."""
    if "var(" not in text.lower():
        return text
    pieces = []
    for token in tinycss2.parse_component_value_list(text):
        if token.type != "function":
            pieces.append(token.serialize())
            continue
        arguments = tinycss2.serialize(token.arguments)
        if token.lower_name != "var":
            pieces.append(f"{token.name}({substituted(arguments, variables)})")
            continue
        name, has_fallback, fallback = (part.strip() for part in arguments.partition(","))
        try:
            pieces.append(variables[name])
        except KeyError:
            if not has_fallback:
                raise
            pieces.append(substituted(fallback, variables))
    if sum(map(len, pieces)) > _LONGEST_VALUE:
        raise ValueError(text)
    return "".join(pieces)


def one_of(*keywords: str) -> Callable[[str], str]:
    spellings = {keyword.lower(): keyword for keyword in keywords}

    def keyword(text: str) -> str:
        if text.lower() not in spellings:
            raise ValueError(text)
        return spellings[text.lower()]

    return keyword


def matching(pattern: str) -> Callable[[str], str]:
    def matched(text: str) -> str:
        if not re.fullmatch(pattern, text.lower()):
            raise ValueError(text)
        return text.lower()

    return matched


def fraction(text: str) -> str:
    return str(float(text[:-1]) / 100 if text.endswith("%") else float(text))


def pixels(text: str, font_size: float = ROOT_FONT_SIZE) -> float:
    """A length that is not a percentage."""
    length = _LENGTH.fullmatch(text.strip().lower())
    units = _PIXELS_IN | {"em": font_size, "rem": ROOT_FONT_SIZE}
    if not length or length[2] not in units:
        raise ValueError(text)
    return float(length[1]) * units[length[2]]


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, text)]


def resolved(text: str, whole: float, font_size: float = ROOT_FONT_SIZE) -> float:
    """One length in pixels, where a percentage is a share of `whole`."""
    if text.endswith("%"):
        return float(text[:-1]) / 100 * whole
    return pixels(text, font_size)


def lengths(text: str) -> str:
    """One or more. Percentages and ems depend on where they are used, which the renderer knows."""
    plain = []
    for length in text.lower().replace(",", " ").split():
        is_relative = re.fullmatch(rf"{NUMBER}(%|em)", length)
        plain.append(length if is_relative else str(pixels(length)))
    return " ".join(plain)


@lru_cache(1024)
def color(text: str) -> str:
    if text.lower() == "currentcolor":
        return "currentColor"
    if pair := re.fullmatch(r"(?i)light-dark\((.*)\)", text):
        return color(_tokens(pair[1])[0].serialize())
    channels = color3.parse_color(text)
    if channels is None:
        from coloraide import Color  # slow to import, and only newer notations need it

        modern = Color(text).convert("srgb")
        channels = (*modern.coords(nans=False), modern.alpha(nans=False))
    return "#" + "".join(f"{round(255 * min(max(channel, 0), 1)):02x}" for channel in channels)


def reference(text: str) -> tuple[str, str] | None:
    """The address in a leading `url()`, and what follows it."""
    found = re.fullmatch(r"""(?is)url\(\s*(?:"(.*?)"|'(.*?)'|(.*?))\s*\)(.*)""", text)
    return (found[1] or found[2] or found[3] or "", found[4].strip()) if found else None


def paint(text: str) -> str:
    if text.lower() in ("none", "context-fill", "context-stroke"):
        return text.lower()
    if link := reference(text):
        address, fallback = link
        return f"url({address}) {paint(fallback or 'none')}"
    return color(text)


def link(text: str) -> str:
    if text.lower() == "none":
        return "none"
    found = reference(text)
    if not found or found[1]:
        raise ValueError(text)
    return f"url({found[0]})"


def filters(text: str) -> str:
    """A link to a filter, or CSS's own filter functions."""
    if text.lower() == "none" or reference(text):
        return link(text)
    plain = []
    for name, arguments in _functions(text):
        if name in _FILTERS:
            parts = [fraction(token.serialize()) for token in arguments]
        elif name == "hue-rotate":
            parts = [f"{_number(token)}deg" for token in arguments]
        elif name in ("blur", "drop-shadow"):
            parts = [
                str(_number(token))
                if token.type in ("number", "dimension")
                else color(token.serialize())
                for token in arguments
            ]
        else:
            raise ValueError(text)
        plain.append(f"{name}({' '.join(parts)})")
    return " ".join(plain)


def css_transform(text: str) -> str:
    """CSS's `transform`, which has units, as SVG's attribute, which has none."""
    if text.lower() == "none":
        return "scale(1)"
    plain = []
    for name, arguments in _functions(text):
        if name not in _TRANSFORMS or (name == "rotate" and len(arguments) != 1):
            raise ValueError(text)
        numbers = [_number(token) for token in arguments]
        needs_units = name.startswith(("translate", "rotate", "skew"))
        if needs_units and any(token.type == "number" and token.value for token in arguments):
            raise ValueError(text)  # a browser would ignore the whole transform
        plain.append(_TRANSFORMS[name].format(" ".join(map(str, numbers))))
    return " ".join(plain)


def origin(text: str) -> str:
    """A `transform-origin` as two lengths."""
    parts = [*text.lower().split(), "center"][:2]
    if parts[0] in ("top", "bottom") or parts[1] in ("left", "right"):
        parts.reverse()
    places = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
    return " ".join(lengths(places.get(part, part)) for part in parts)


def _tokens(source: str | list[Any]) -> list[Any]:
    tokens = tinycss2.parse_component_value_list(source) if isinstance(source, str) else source
    return [token for token in tokens if token.type != "whitespace" and token != ","]


def _functions(text: str) -> list[tuple[str, list[Any]]]:
    tokens = _tokens(text)
    if any(token.type != "function" for token in tokens):
        raise ValueError(text)
    return [(token.lower_name, _tokens(token.arguments)) for token in tokens]


def _number(token: Any) -> float:
    """Plain, or in pixels or degrees."""
    units = _PIXELS_IN | _DEGREES_IN
    if token.type == "number":
        return float(token.value)
    if token.type == "dimension" and token.lower_unit in units:
        return float(token.value * units[token.lower_unit])
    raise ValueError(token.serialize())
