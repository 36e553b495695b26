"""Coordinate systems: transforms, viewports, and the lengths that depend on them."""

import math
import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from everysize.model.geometry import IDENTITY, Box, Matrix
from everysize.read.svg import values
from everysize.read.svg.document import Unsupported

_ACROSS = ("x", "x1", "x2", "cx", "dx", "rx", "width")
_DOWN = ("y", "y1", "y2", "cy", "dy", "ry", "height")
_ALIGNMENTS = {"Min": 0, "Mid": 0.5, "Max": 1}


class Space(NamedTuple):
    """The coordinates that an element is written in."""

    matrix: Matrix = IDENTITY  # from them to the canvas
    width: float = 100  # of the nearest viewport, which percentages are shares of
    height: float = 100
    font_size: float = values.ROOT_FONT_SIZE

    def length(self, element: Element, name: str, default: str = "0") -> float:
        """An attribute of a plain element, in these coordinates."""
        return self.resolved(element.get(name, default).partition(" ")[0] or default, name)

    def resolved(self, length: str, name: str) -> float:
        whole = math.hypot(self.width, self.height) / math.sqrt(2)
        if name in _ACROSS:
            whole = self.width
        elif name in _DOWN:
            whole = self.height
        return values.resolved(length, whole, self.font_size)

    def box(self, element: Element) -> Box:
        return Box(*(self.length(element, name) for name in Box._fields))

    def after(self, matrix: Matrix) -> "Space":
        return self._replace(matrix=matrix.then(self.matrix))

    def of(self, element: Element) -> "Space":
        """For the attributes of an element that stands here, and for its clip, mask and filter."""
        space = self
        if "font-size" in element.attrib:
            space = space._replace(font_size=float(element.attrib["font-size"]))
        if "transform" not in element.attrib:
            return space
        matrix = transform(element.attrib["transform"])
        if origin := element.get("transform-origin"):
            x, y = map(space.resolved, origin.split(), "xy")
            matrix = Matrix(e=-x, f=-y).then(matrix).then(Matrix(e=x, f=y))
        return space.after(matrix)

    def inside(self, element: Element) -> "Space":
        """For the children of an element whose own space this is."""
        if element.tag == "use":
            return self.after(Matrix(e=self.length(element, "x"), f=self.length(element, "y")))
        if element.tag != "svg":
            return self
        box = self.box(element)
        view = view_box(element) or Box(0, 0, box.width, box.height)
        if view.area <= 0:
            return self
        return self.after(fitted(view, box, element))._replace(width=view.width, height=view.height)


def transform(text: str) -> Matrix:
    """A `transform` attribute. As in a browser, one that is written wrongly does nothing."""
    matrix = IDENTITY
    for name, arguments in re.findall(r"(\w{1,9})\s*\(([^()]*)\)", text):
        step = _step(name, values.numbers(arguments))
        if step is None:
            return IDENTITY
        matrix = step.then(matrix)
    return matrix


def _step(name: str, numbers: list[float]) -> Matrix | None:
    if not all(map(math.isfinite, numbers)):
        return None
    match name, numbers:
        case "matrix", [_, _, _, _, _, _]:
            return Matrix(*numbers)
        case "translate", [x]:
            return Matrix(e=x)
        case "translate", [x, y]:
            return Matrix(e=x, f=y)
        case "scale", [_] | [_, _]:
            return Matrix(a=numbers[0], d=numbers[-1])
        case "rotate", [degrees]:
            return Matrix.rotation(degrees, (0, 0))
        case "rotate", [degrees, x, y]:
            return Matrix.rotation(degrees, (x, y))
        case "skewX", [degrees]:
            return Matrix(c=math.tan(math.radians(degrees)))
        case "skewY", [degrees]:
            return Matrix(b=math.tan(math.radians(degrees)))
    return None


def written(matrix: Matrix) -> str:
    return f"matrix({' '.join(f'{number:.10g}' for number in matrix)})"


def box_attributes(box: Box) -> dict[str, str]:
    return {name: f"{number:.10g}" for name, number in box._asdict().items()}


def view_box(element: Element) -> Box | None:
    view = values.numbers(element.get("viewBox", ""))
    return Box(*view) if len(view) == 4 and min(view[2:]) > 0 else None


def fitted(view: Box, box: Box, element: Element) -> Matrix:
    """What puts `view` in `box`, as the element's `preserveAspectRatio` asks."""
    rule = element.get("preserveAspectRatio", "")
    if "none" in rule:
        return Matrix.between(view, box)
    zooms = box.width / view.width, box.height / view.height
    zoom = max(zooms) if "slice" in rule else min(zooms)
    named = re.search("x(Min|Mid|Max)Y(Min|Mid|Max)", rule)
    across, down = (_ALIGNMENTS[name] for name in (named.groups() if named else ("Mid", "Mid")))
    width, height = view.width * zoom, view.height * zoom
    x, y = box.x + (box.width - width) * across, box.y + (box.height - height) * down
    return Matrix.between(view, Box(x, y, width, height))


def viewport(root: Element) -> dict[str, str]:
    """The root's size and `viewBox`; neither, if it states neither."""
    view = view_box(root)
    width, height = _stated(root, "width"), _stated(root, "height")
    if width is None or height is None:
        if view is None:
            return {}
        zoom = width / view.width if width else (height or view.height) / view.height
        width, height = zoom * view.width, zoom * view.height
    if not 0 < min(width, height) <= max(width, height) < math.inf:
        raise Unsupported("has no width or no height", "Export it again")
    return {
        "width": str(width),
        "height": str(height),
        "viewBox": " ".join(map(str, view or (0, 0, width, height))),
        "preserveAspectRatio": root.get("preserveAspectRatio", "xMidYMid"),
    }


def _stated(root: Element, side: str) -> float | None:
    """In pixels. None if it is left out, or is a share of the page."""
    try:
        return values.pixels(root.get(side, ""))
    except ValueError:
        return None
