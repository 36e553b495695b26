"""An element's style, of known properties only. Any other that would show is refused."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from everysize.read.svg import values
from everysize.read.svg.document import Faults, Unsupported, quoted
from everysize.read.svg.stylesheet import Declarations
from everysize.read.svg.values import BLENDS, color, fraction, lengths, link, matching, one_of

Speller = Callable[[str], str]  # gives a value's plain spelling, or raises ValueError


def _lengths_or(keyword: str) -> Speller:
    return lambda text: keyword if text.lower() == keyword else lengths(text)


def _thickness(text: str) -> str:
    if text.startswith("-"):
        raise ValueError(text)
    return lengths(text)


_RULE = one_of("nonzero", "evenodd")
_BASELINES = "auto|alphabetic|middle|central|hanging|text-before-edge|text-after-edge"
# Each with its initial value.
_INHERITED: dict[str, tuple[Speller, str]] = {
    "fill": (values.paint, "black"),
    "fill-opacity": (fraction, "1"),
    "fill-rule": (_RULE, "nonzero"),
    "clip-rule": (_RULE, "nonzero"),
    "stroke": (values.paint, "none"),
    "stroke-opacity": (fraction, "1"),
    "stroke-width": (_thickness, "1"),
    "stroke-linecap": (one_of("butt", "round", "square"), "butt"),
    "stroke-linejoin": (one_of("miter", "round", "bevel"), "miter"),
    "stroke-miterlimit": (fraction, "4"),
    "stroke-dasharray": (_lengths_or("none"), "none"),
    "stroke-dashoffset": (lengths, "0"),
    "paint-order": (matching(r"normal|((fill|stroke|markers)\s*)+"), "normal"),
    "marker-start": (link, "none"),
    "marker-mid": (link, "none"),
    "marker-end": (link, "none"),
    "color": (color, "black"),
    "visibility": (one_of("visible", "hidden", "collapse"), "visible"),
    "color-interpolation-filters": (one_of("auto", "sRGB", "linearRGB"), "linearRGB"),
    "shape-rendering": (
        one_of("auto", "crispEdges", "optimizeSpeed", "geometricPrecision"),
        "auto",
    ),
}
INITIAL = {name: initial for name, (_, initial) in _INHERITED.items()}
_OWN: dict[str, tuple[Speller, str]] = {
    "opacity": (fraction, "1"),
    "clip-path": (link, "none"),
    "mask": (link, "none"),
    "mask-type": (one_of("luminance", "alpha"), "luminance"),
    "filter": (values.filters, "none"),
    "mix-blend-mode": (one_of(*BLENDS), "normal"),
    "isolation": (one_of("auto", "isolate"), "auto"),
    "overflow": (one_of("visible", "hidden", "scroll", "auto"), "visible"),
    "stop-color": (color, "black"),
    "stop-opacity": (fraction, "1"),
    "flood-color": (color, "black"),
    "flood-opacity": (fraction, "1"),
    "transform-origin": (values.origin, "0 0"),
    "transform-box": (matching("[a-z]+-box"), "view-box"),
    "vector-effect": (one_of("none", "non-scaling-stroke"), "none"),
}
# These are inherited as typed, and checked only on reaching text: editors put them on paths too.
_TEXT: dict[str, Speller] = {
    "font-family": str,
    "font-size": lengths,
    "font-weight": matching(r"normal|bold|[1-9]00"),
    "font-style": one_of("normal", "italic", "oblique"),
    "font-stretch": matching(r"normal|((ultra|extra|semi)-)?(condensed|expanded)"),
    "font-kerning": one_of("auto", "normal", "none"),
    "letter-spacing": _lengths_or("normal"),
    "word-spacing": _lengths_or("normal"),
    "text-anchor": one_of("start", "middle", "end"),
    "text-transform": one_of("none", "uppercase", "lowercase"),
    "dominant-baseline": matching(_BASELINES),
    "alignment-baseline": matching(f"baseline|{_BASELINES}"),
    "baseline-shift": _lengths_or("baseline"),
    "white-space": one_of("normal", "nowrap", "pre"),
    "writing-mode": one_of("horizontal-tb", "lr-tb", "lr"),
    "direction": one_of("ltr"),
    "line-height": str,  # of flowed text
}
_TEXT_NOT_INHERITED = ("alignment-baseline", "baseline-shift")
_OTHER_TEXT = re.compile(r"font|text-|unicode-bidi")
# The properties that an attribute can set.
_ATTRIBUTES = {*_INHERITED, *_OWN, *_TEXT} - {"mix-blend-mode", "isolation", "text-transform"}
_ATTRIBUTES |= {"color-interpolation", "font-variant", "text-decoration", "unicode-bidi", "display"}
_GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")  # CSS may set these too
# A value that leaves any property as it was.
_NEUTRAL = ("none", "normal", "auto", "0", "initial", "unset", "inherit", "srgb")
_NO_EFFECT = re.compile(
    r"-(?!webkit-(mask|text-|clip|filter|transform|animation))"  # other programs' own
    r"|(color|image|text)-rendering|enable-background|solid-|shape-|block-progression"
    r"|text-(align|indent|orientation|decoration-(color|style))|line-|inline-size|kerning"
    r"|font-(optical-sizing|display|synthesis)|glyph-orientation|color-profile|white-space-"
    r"|transition|animation-(?!name)|will-change|cursor|pointer-events|user-select|touch-action"
    # These place a box on a web page.
    r"|((min|max)-)?(width|height)$|margin|padding|position|top|left|right|bottom|z-index|flex"
    r"|float|vertical-align|box-sizing|aspect-ratio|color-scheme|background-color"
)
_FONT_SIZES = {"x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24}


@dataclass(frozen=True)
class Style:
    """Each mapping is from a property's name to its value."""

    own: dict[str, str] = field(default_factory=dict)  # plainly spelled, as is `inherited`
    inherited: dict[str, str] = field(default_factory=dict)  # with the element's own among them
    text: dict[str, str] = field(default_factory=dict)  # as typed
    variables: Mapping[str, str] = field(default_factory=dict)
    geometry: dict[str, str] = field(default_factory=dict)  # as typed
    background: str | None = None  # as typed; only the outermost element shows one
    used: Element | None = None  # the nearest element, at or above it, that a `<use>` shows


def style_of(element: Element, css: Declarations, parent: Style, faults: Faults) -> Style | None:
    """None if the element is not displayed."""
    variables = _variables(css, parent.variables)
    typed = _typed(element, css, variables, faults)
    if typed.pop("display", "").lower() == "none" and element.tag != "symbol":
        return None
    text = {name: v for name, v in parent.text.items() if name not in _TEXT_NOT_INHERITED}
    style = Style(
        inherited=dict(parent.inherited),
        text=text,
        variables=variables,
        background=typed.get("background-color"),
        used=parent.used,
    )
    for name, value in typed.items():
        try:
            _set(style, name, value, parent)
        except ValueError:
            faults.add(unknown_value(name, value))
    return style


def text_properties(style: Style) -> dict[str, str]:
    """Those that hold for a text element, plainly spelled."""
    plain = {}
    for name, value in style.text.items():
        try:
            if name in _TEXT:
                plain[name] = _TEXT[name](value)
            elif value.lower() not in _NEUTRAL:
                raise ValueError(value)
        except ValueError:
            raise Unsupported(
                f"sets text with {quoted(f'{name}: {value}')}, which cannot be drawn",
                "Turn the text into outlines, or export a PNG",
            ) from None
    return plain


def unknown_value(name: str, value: str) -> Unsupported:
    return Unsupported(f"uses {quoted(f'{name}: {value}')}, which cannot be drawn")


def _variables(css: Declarations, inherited: Mapping[str, str]) -> Mapping[str, str]:
    """Each with no `var()` left in it. One may use another that is declared after it."""
    pending = {name: value for name, value in css.items() if name.startswith("--")}
    if not pending:
        return inherited
    resolved = {name: value for name, value in inherited.items() if name not in pending}
    while ready := [name for name, value in pending.items() if not _uses_any(value, pending)]:
        for name in ready:
            value = pending.pop(name)
            try:
                resolved[name] = values.substituted(value, resolved)
            except (KeyError, ValueError):
                continue  # it counts as not set
    return resolved


def _uses_any(value: str, variables: Mapping[str, str]) -> bool:
    return any(name in variables for name in re.findall(r"--[\w-]+", value))


def _typed(
    element: Element, css: Declarations, variables: Mapping[str, str], faults: Faults
) -> Declarations:
    """Properties from attributes and from CSS, which outranks them, with variables filled in."""
    typed = {
        name: value.strip()
        for name, value in element.items()
        if name in _ATTRIBUTES and value.strip()
    }
    typed |= {name: value for name, value in css.items() if not name.startswith("--")}
    filled = {}
    for name, value in typed.items():
        try:
            filled[name] = values.substituted(value, variables)
        except KeyError as variable:  # a browser would paint it black
            what = f"takes its {name} from the CSS variable {variable}, which it does not set"
            faults.add(Unsupported(what, "Write the value in its place, or export a PNG"))
        except ValueError:
            faults.add(unknown_value(name, value))
    return filled


def _set(style: Style, name: str, value: str, parent: Style) -> None:
    keyword = value.lower()
    if keyword in ("null", "undefined"):  # written by scripts; a browser ignores the property
        return
    if name in _INHERITED:
        speller, initial = _INHERITED[name]
        if keyword in ("inherit", "unset") or (name == "color" and keyword == "currentcolor"):
            return
        value = initial if keyword == "initial" else value
        style.own[name] = style.inherited[name] = speller(value)
    elif name in _OWN:
        speller, initial = _OWN[name]
        if keyword == "inherit":
            value = parent.own.get(name, initial)
        style.own[name] = speller(initial if keyword in ("initial", "unset") else value)
    elif name == "transform":
        style.geometry[name] = values.css_transform(value)
    elif name in _GEOMETRY:
        style.geometry[name] = value
    elif name == "font-size":
        size = str(_font_size(keyword, parent))
        style.own[name] = style.inherited[name] = style.text[name] = size
    elif name in _TEXT or (_OTHER_TEXT.match(name) and not _NO_EFFECT.match(name)):
        if keyword not in ("inherit", "unset"):
            style.text[name] = value
    elif keyword not in _NEUTRAL and not _NO_EFFECT.match(name):
        raise ValueError(value)


def _font_size(typed: str, parent: Style) -> float:
    """In pixels."""
    inherited = float(parent.inherited.get("font-size", values.ROOT_FONT_SIZE))
    if typed in ("inherit", "unset"):
        return inherited
    if typed.endswith("%"):
        return inherited * float(fraction(typed))
    return _FONT_SIZES.get(typed) or values.pixels(typed, inherited)
