"""The plain tree: what shows in a drawing and what that refers to, with its style in attributes.

What does not show, such as a hidden layer or an unused filter, is never looked at.
"""

from dataclasses import replace
from typing import NamedTuple, Protocol
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from everysize import limits
from everysize.read.svg import values, vocabulary
from everysize.read.svg.document import (
    Faults,
    OverLimit,
    Unsupported,
    href,
    linked,
    too_many_elements,
)
from everysize.read.svg.expansion import check_expansion
from everysize.read.svg.pictures import Embedded
from everysize.read.svg.styles import Style, style_of, unknown_value
from everysize.read.svg.stylesheet import Stylesheet

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_CSS_ONLY = ("mix-blend-mode", "isolation")  # renderers ignore them as attributes


class PictureStore(Protocol):
    def embedded(self, address: str) -> Embedded: ...


class Origin(NamedTuple):
    """What an element of the plain tree was copied from."""

    element: Element
    style: Style


class PlainTree:
    def __init__(self, root: Element, pictures: PictureStore, faults: Faults) -> None:
        self._pictures, self._faults = pictures, faults
        self.sheet = Stylesheet(root, faults)
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
        self.definitions = Element("defs")
        self._defined: dict[Element, str] = {}  # the id of each resource's copy
        self._open: list[Element] = []  # the elements being copied, outermost first
        self._count = 0
        self.origins: dict[Element, Origin] = {}
        self.background: str | None = None
        check_expansion(root, self._copied_for)
        self.shown = self._root_group(root)

    def _copied_for(self, element: Element) -> list[Element]:
        children = [child for child in element if vocabulary.may_show(child)]
        used = self._by_id.get(unquote(href(element)[1:])) if element.tag == "use" else None
        return children if used is None else [*children, used]

    def _root_group(self, root: Element) -> Element:
        """The root's style goes on a group, so that the definitions do not inherit it."""
        group, style = Element("g"), self._style(root, Style())
        if style is None:
            return group
        self.origins[group] = Origin(root, style)
        transform = style.geometry.get("transform", root.get("transform", "none"))
        if transform not in ("none", "", "scale(1)"):
            self._faults.add(on_root("transform"))
        try:
            self.background = style.background and values.color(style.background)
        except ValueError:
            self._faults.add(unknown_value("background", str(style.background)))
        self._write(group, style.own)
        group.extend(self._copies(root, style))
        return group

    def _style(self, element: Element, parent: Style) -> Style | None:
        return style_of(
            element, self.sheet.declarations(element, parent.used), parent, self._faults
        )

    def _copies(self, parent: Element, style: Style) -> list[Element]:
        children = [child for child in parent if vocabulary.may_show(child)]
        if parent.tag == "switch":
            if self._faults.is_lenient:  # what follows HTML is there for those who cannot draw it
                children = [child for child in children if child.tag != "foreignObject"]
            children = children[:1]
        copies = (self._copy(child, style) for child in children)
        return [copy for copy in copies if copy is not None]

    def _copy(self, element: Element, parent: Style, is_alone: bool = False) -> Element | None:
        """`is_alone` is for a copy among the definitions, which has no parent to inherit from."""
        style = self._style(element, parent)
        if style is None:
            return None
        self._enter(element)
        try:
            return self._styled_copy(element, style, is_alone)
        except Unsupported as fault:
            self._faults.add(fault)
            return None
        finally:
            self._open.pop()

    def _styled_copy(self, element: Element, style: Style, is_alone: bool) -> Element:
        copy = vocabulary.bare_copy(element, style.geometry)
        self.origins[copy] = Origin(element, style)
        self._write(copy, style.inherited | style.own if is_alone else style.own)
        if element.tag == "a" and self._parents[element].tag in vocabulary.TEXT:
            copy.tag = "tspan"
        is_dashed = style.inherited.get("stroke-dasharray", "none") != "none"
        if "pathLength" in element.attrib and is_dashed:
            what = "measures its dashes by 'pathLength', which cannot be drawn"
            self._faults.add(Unsupported(what))
        if copy.tag in vocabulary.TEXT:
            self._add_text(copy, element, style)
        else:
            copy.extend(self._copies(element, style))
        self._add_link(copy, element, style)
        return copy

    def _enter(self, element: Element) -> None:
        self._count += 1
        if self._count > limits.SVG_ELEMENTS:
            raise too_many_elements()
        if len(self._open) >= limits.SVG_DEPTH:
            raise OverLimit(f"uses itself, or is over {limits.SVG_DEPTH} groups deep")
        self._open.append(element)

    def _write(self, copy: Element, properties: dict[str, str]) -> None:
        properties = dict(properties)
        box = properties.pop("transform-box", "view-box")
        if box != "view-box" and "transform" in copy.attrib:
            self._faults.add(unknown_value("transform-box", box))
        css = [f"{name}:{properties.pop(name)}" for name in _CSS_ONLY if name in properties]
        if css:
            copy.set("style", copy.get("style", "") + ";".join(css) + ";")
        for name, value in properties.items():
            if link := values.reference(value):
                address, fallback = link
                id = self._resource(address, vocabulary.RESOURCES[name])
                value = f"url(#{id})" if id else fallback or "none"
            copy.set(name, value)

    def _target(self, address: str) -> Element | None:
        if not address.startswith("#"):
            self._faults.add(linked("file", address))
            return None
        return self._by_id.get(unquote(address[1:]))

    def _resource(self, address: str, tags: tuple[str, ...]) -> str | None:
        """The id of a gradient, mask or the like among the definitions; None if there is none."""
        target = self._target(address)
        if target is None or target.tag not in tags or target in self._open:
            return None
        if target not in self._defined:
            copy = self._copy(target, self._style_around(target), is_alone=True)
            if copy is None:
                what = f"uses a <{target.tag}> that is set to 'display: none'"
                self._faults.add(Unsupported(what))
                return None
            self._defined[target] = self._define(copy)
        return self._defined[target]

    def _define(self, copy: Element) -> str:
        id = f"d{len(self.definitions)}"
        copy.set("id", id)
        self.definitions.append(copy)
        return id

    def _style_around(self, element: Element) -> Style:
        """What it inherits where it stands in the file."""
        ancestors = []
        while element in self._parents:
            element = self._parents[element]
            ancestors.append(element)
        style = Style()
        for ancestor in reversed(ancestors):
            own = self._style(ancestor, style)
            if own is None:  # browsers disagree on whether it can be used
                self._faults.add(
                    Unsupported("uses a gradient, mask or the like from a hidden layer")
                )
            else:
                style = own
        return style

    def _add_link(self, copy: Element, element: Element, style: Style) -> None:
        address = href(element)
        if not address:
            return
        if element.tag == "image":
            self._add_picture(copy, address)
        elif element.tag == "use":
            self._add_used(copy, address, style)
        elif element.tag in vocabulary.LINKS and (
            id := self._resource(address, vocabulary.LINKS[element.tag])
        ):
            copy.set("href", f"#{id}")

    def _add_used(self, copy: Element, address: str, style: Style) -> None:
        """Each `<use>` has a copy of its own, since it hands its variables and fonts down."""
        target = self._target(address)
        if target is None or not (target.tag == "symbol" or vocabulary.may_show(target)):
            return
        used = self._copy(target, replace(style, used=target))
        if used is None:
            return
        for side in ("width", "height"):
            length = copy.attrib.pop(side, None)
            if length and used.tag == "svg":
                used.set(side, length)
        copy.set("href", f"#{self._define(used)}")

    def _add_picture(self, copy: Element, address: str) -> None:
        picture = self._pictures.embedded(address)
        copy.set("href", picture.address)
        if "width" in copy.attrib and "height" in copy.attrib:
            return
        if picture.size is None:
            raise Unsupported("holds another SVG that has no width and height")
        if "width" not in copy.attrib and "height" not in copy.attrib:
            copy.attrib |= {"width": str(picture.size[0]), "height": str(picture.size[1])}

    def _add_text(self, copy: Element, element: Element, style: Style) -> None:
        case = style.text.get("text-transform", "none").lower()
        if style.text.get("white-space", "").lower() == "pre" or self._keeps_spaces(element):
            copy.set("xml:space", "preserve")
        copy.text = _cased(element.text, case)
        for child in element:
            part = self._copy(child, style) if vocabulary.may_show(child) else None
            part = Element("tspan") if part is None else part
            part.tail = _cased(child.tail, case)
            copy.append(part)

    def _keeps_spaces(self, element: Element) -> bool:
        while XML_SPACE not in element.attrib and element.tag not in ("text", "svg"):
            element = self._parents[element]
        return element.get(XML_SPACE) == "preserve"


def on_root(effect: str) -> Unsupported:
    return Unsupported(f"has a {effect} on its outermost <svg>, which cannot be drawn")


def _cased(text: str | None, case: str) -> str:
    if case == "uppercase":
        return (text or "").upper()
    if case == "lowercase":
        return (text or "").lower()
    return text or ""
