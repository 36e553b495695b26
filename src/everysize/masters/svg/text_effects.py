"""A text's gradient and shadow, as plain data with which it can be set again."""

from xml.etree.ElementTree import Element

from everysize.masters.svg.design import Design
from everysize.masters.svg.parts import Part
from everysize.masters.svg.places import Place, color_of
from everysize.model.color import BLACK, Color
from everysize.model.geometry import Box, Matrix
from everysize.model.paint import LinearGradient, Shadow, Stop
from everysize.read.svg import artwork, spaces, values

_MATRIX_LENGTH = 20  # of a colour matrix: four rows of five


def gradient_of(place: Place, box: Box, design: Design) -> LinearGradient | None:
    """Of the fill at this place, on the canvas. `box` is around the letters there."""
    link = design.definitions.get(artwork.referred(place.paint["fill"]))
    if link is None or link.tag != "linearGradient":
        return None
    gradient = Element(link.tag)
    while link is not None:  # each takes what it does not state from the one that it links to
        gradient.attrib = link.attrib | gradient.attrib
        gradient[:] = list(gradient) or list(link)
        link = design.definition(link, "href")
    space = place.space
    if gradient.get("gradientUnits") != "userSpaceOnUse":
        space = spaces.Space(Matrix.between(Box(0, 0, 1, 1), box), 1, 1)
    matrix = spaces.transform(gradient.get("gradientTransform", "")).then(space.matrix)
    x, y = space.length(gradient, "x1"), space.length(gradient, "y1")
    dx, dy = space.length(gradient, "x2", "100%") - x, space.length(gradient, "y2") - y
    if len(gradient) == 0 or not (dx or dy) or not matrix.determinant:
        return None
    # Once it is stretched, its line is no longer square to its bands: find the one that is.
    back, squared = matrix.inverse(), dx * dx + dy * dy
    across, down = (back.a * dx + back.b * dy) / squared, (back.c * dx + back.d * dy) / squared
    x, y = matrix.point(x, y)
    steepness = across * across + down * down
    return LinearGradient(
        start=(x, y),
        end=(x + across / steepness, y + down / steepness),
        stops=tuple(Stop(_offset(stop), *_paint(stop, "stop")) for stop in gradient),
    )


def shadow_of(part: Part, design: Design) -> Shadow | None:
    """The first that a filter puts behind it, as Figma, Illustrator and Inkscape write one."""
    places = [*(shell.place for shell in part.shells), part.around.of(part.element)]
    for element, place in zip(part.chain, places, strict=True):
        steps = design.definition(element, "filter")
        if steps is None or len(steps) == 0:
            continue
        first = {step.tag: step for step in reversed(steps)}
        is_behind = any(one.get("in") == "SourceGraphic" for one in steps[-1].iter())
        if "feDropShadow" in first:
            offset = blur = first["feDropShadow"]
            color, opacity = _paint(offset, "flood")
        elif is_behind and "feOffset" in first:
            offset, blur = first["feOffset"], first.get("feGaussianBlur", Element(""))
            color, opacity = _shadow_paint(steps)
        else:
            continue
        matrix = place.space.matrix._replace(e=0, f=0)
        return Shadow(
            color=color,
            opacity=opacity,
            offset=matrix.point(_number(offset, "dx"), _number(offset, "dy")),
            blur=_number(blur, "stdDeviation") * matrix.zoom,
        )
    return None


def _shadow_paint(steps: Element) -> tuple[Color, float]:
    for step in steps:
        numbers = values.numbers(step.get("values", ""))
        if len(numbers) == _MATRIX_LENGTH and step.get("in") != "SourceAlpha":
            red, green, blue = (round(255 * _clamped(numbers[at])) for at in (4, 9, 14))
            return Color(red, green, blue), _clamped(numbers[18])
        if step.tag == "feFlood" and _paint(step, "flood")[1] > 0:
            return _paint(step, "flood")
    return BLACK, 1


def _paint(element: Element, kind: str) -> tuple[Color, float]:
    """The colour and opacity of a "stop" or a "flood"."""
    value = element.get(f"{kind}-color", "black")
    alpha = int(value[7:], 16) / 255 if value.startswith("#") else 1
    return color_of(value) or BLACK, _clamped(alpha * float(element.get(f"{kind}-opacity", "1")))


def _offset(stop: Element) -> float:
    offset = _number(stop, "offset")
    return _clamped(offset / 100 if stop.get("offset", "").endswith("%") else offset)


def _number(element: Element, name: str) -> float:
    return next(iter(values.numbers(element.get(name, ""))), 0)


def _clamped(share: float) -> float:
    return min(max(share, 0), 1)
