"""The elements and attributes that a plain drawing is made of."""

from xml.etree.ElementTree import Element

from everysize.read.svg import values
from everysize.read.svg.document import Unsupported
from everysize.read.svg.styles import unknown_value

_BOX = "x y width height"
_VIEW = "viewBox preserveAspectRatio"
_GRADIENT = "gradientUnits gradientTransform spreadMethod"
_PLACED_TEXT = "x y dx dy rotate textLength lengthAdjust"
_FILTER_STEP = f"{_BOX} in in2 result"
_TRANSFER = "type tableValues slope intercept amplitude exponent offset"
# Each element's attributes, besides `transform` and its style. A browser ignores any other.
_ATTRIBUTES = {
    "svg": f"{_BOX} {_VIEW}",
    "g": "",
    "use": _BOX,
    "image": f"{_BOX} preserveAspectRatio",
    "path": "d",
    "rect": f"{_BOX} rx ry",
    "circle": "cx cy r",
    "ellipse": "cx cy rx ry",
    "line": "x1 y1 x2 y2",
    "polyline": "points",
    "polygon": "points",
    "text": _PLACED_TEXT,
    "tspan": _PLACED_TEXT,
    "textPath": "startOffset",
    "linearGradient": f"x1 y1 x2 y2 {_GRADIENT}",
    "radialGradient": f"cx cy r fx fy fr {_GRADIENT}",
    "stop": "offset",
    "pattern": f"{_BOX} {_VIEW} patternUnits patternContentUnits patternTransform",
    "clipPath": "clipPathUnits",
    "mask": f"{_BOX} maskUnits maskContentUnits",
    "marker": f"{_VIEW} refX refY markerWidth markerHeight markerUnits orient",
    "filter": f"{_BOX} filterUnits primitiveUnits",
    "feBlend": f"{_FILTER_STEP} mode",
    "feColorMatrix": f"{_FILTER_STEP} type values",
    "feComponentTransfer": _FILTER_STEP,
    **dict.fromkeys(("feFuncR", "feFuncG", "feFuncB", "feFuncA"), _TRANSFER),
    "feComposite": f"{_FILTER_STEP} operator k1 k2 k3 k4",
    "feDropShadow": f"{_FILTER_STEP} dx dy stdDeviation",
    "feFlood": _FILTER_STEP,
    "feGaussianBlur": f"{_FILTER_STEP} stdDeviation",
    "feMerge": _FILTER_STEP,
    "feMergeNode": "in",
    "feMorphology": f"{_FILTER_STEP} operator radius",
    "feOffset": f"{_FILTER_STEP} dx dy",
}
_LIGHTING = f"{_FILTER_STEP} surfaceScale lighting-color"
# Textures and bevels, which only librsvg is trusted with.
_TEXTURES = {
    "feConvolveMatrix": f"{_FILTER_STEP} order kernelMatrix divisor bias targetX targetY edgeMode "
    "preserveAlpha",
    "feDiffuseLighting": f"{_LIGHTING} diffuseConstant",
    "feDisplacementMap": f"{_FILTER_STEP} scale xChannelSelector yChannelSelector",
    "feDistantLight": "azimuth elevation",
    "fePointLight": "x y z",
    "feSpecularLighting": f"{_LIGHTING} specularConstant specularExponent",
    "feSpotLight": "x y z pointsAtX pointsAtY pointsAtZ specularExponent limitingConeAngle",
    "feTile": _FILTER_STEP,
    "feTurbulence": f"{_FILTER_STEP} baseFrequency numOctaves seed stitchTiles type",
}
_ATTRIBUTES |= _TEXTURES
_LENGTHS = f"{_BOX} rx ry cx cy r x1 y1 x2 y2 dx dy fx fy fr textLength startOffset refX refY"
# A browser heeds these, and the renderer does not.
_UNDRAWN_ATTRIBUTES = {"textPath": "path side textLength"}
_CHOICES = {
    "mode": values.BLENDS,
    "operator": ("over", "in", "out", "atop", "xor", "arithmetic", "erode", "dilate"),
}
_PLAINER_TAGS = {"a": "g", "switch": "g", "symbol": "svg"}
_STYLED_SHAPES = ("rect", "circle", "ellipse", "image")  # CSS may set their geometry
_NEVER_SHOWN = ("defs", "style", "script", "title", "desc", "metadata", "view", "font", "symbol")
_ANIMATIONS = ("animate", "animateTransform", "animateMotion", "animateColor", "set")
_XHTML = "http://www.w3.org/1999/xhtml"

TEXT = ("text", "tspan", "textPath")
_GRADIENTS = ("linearGradient", "radialGradient")
# The elements that each property may refer to,
RESOURCES = {
    **dict.fromkeys(("fill", "stroke"), (*_GRADIENTS, "pattern")),
    **dict.fromkeys(("marker-start", "marker-mid", "marker-end"), ("marker",)),
    "clip-path": ("clipPath",),
    "mask": ("mask",),
    "filter": ("filter",),
}
# and those that each element's `href` may.
LINKS = {**dict.fromkeys(_GRADIENTS, _GRADIENTS), "pattern": ("pattern",), "textPath": ("path",)}
_RESOURCE_TAGS = {tag for tags in RESOURCES.values() for tag in tags}


def may_show(element: Element) -> bool:
    """Whether it adds to the picture where it stands."""
    if element.tag.startswith("{") or element.tag in _NEVER_SHOWN or element.tag in _RESOURCE_TAGS:
        return False
    languages = element.get("systemLanguage", "en").lower().replace(",", " ").split()
    is_for_english = any(language.partition("-")[0] == "en" for language in languages)
    # Illustrator keeps its own data behind an extension that no browser has.
    if not is_for_english or element.get("requiredExtensions", _XHTML) != _XHTML:
        return False
    if element.tag == "flowRoot":  # Inkscape leaves empty ones behind
        return bool("".join(element.itertext()).strip())
    return element.tag != "foreignObject" or len(element) > 0


def bare_copy(element: Element, css_geometry: dict[str, str]) -> Element:
    """With its own attributes, but no style, links or children."""
    tag = _PLAINER_TAGS.get(element.tag, element.tag)
    _check(element, tag)
    typed = dict(element.attrib)
    if tag in _STYLED_SHAPES:
        typed |= css_geometry
    elif "transform" in css_geometry:
        if tag in _RESOURCE_TAGS:
            raise Unsupported(f"transforms a <{tag}> with CSS, which cannot be drawn")
        typed["transform"] = css_geometry["transform"]
    copy = Element(tag)
    if tag == "svg":  # without both, the renderer would not clip it
        copy.attrib |= {"width": "100%", "height": "100%"}
    for name in ("transform", *_ATTRIBUTES[tag].split()):
        value = typed.get(name, "").strip()
        if value in ("", "auto") and name != "orient":
            continue
        if name in _CHOICES and value not in _CHOICES[name]:
            raise unknown_value(name, value)
        try:
            copy.set(name, values.lengths(value) if name in _LENGTHS.split() else value)
        except ValueError:
            raise unknown_value(name, value) from None
    return copy


def _check(element: Element, tag: str) -> None:
    if tag in _ANIMATIONS:
        raise Unsupported(f"is animated, with <{tag}>", "Export one still frame")
    if tag not in _ATTRIBUTES:
        raise Unsupported(f"uses <{tag}>, which cannot be drawn")


def check_for_resvg(element: Element) -> None:
    if element.tag in _TEXTURES:
        raise Unsupported(f"uses <{element.tag}>, which cannot be drawn")
    if element.tag == "feBlend" and element.get("mode") in values.BLENDS_BY_HUE:
        raise unknown_value("mode", element.attrib["mode"])
    for name in _UNDRAWN_ATTRIBUTES.get(element.tag, "").split():
        if name in element.attrib:
            raise Unsupported(f"sets {name!r} on a <{element.tag}>, which cannot be drawn")
