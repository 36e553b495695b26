"""The CSS cascade: which declaration of each property holds for an element."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2

from everysize.read.svg.document import Faults, Unsupported, linked, quoted

Declarations = dict[str, str]  # a property's name, and its value as typed

# An ad is a still picture on a screen, and has no dark mode.
_MEDIA = {
    "all": True,
    "screen": True,
    "print": False,
    "(prefers-color-scheme:light)": True,
    "(prefers-color-scheme:dark)": False,
    "(prefers-reduced-motion:no-preference)": True,
    "(prefers-reduced-motion:reduce)": False,
    "(prefers-reduced-motion)": False,
    "(prefers-contrast:more)": False,
    "(forced-colors:active)": False,
}
_INERT_RULES = ("charset", "page", "keyframes", "-webkit-keyframes", "-moz-keyframes")
_FONT_SHORTHAND = re.compile(
    r"(?i)(?P<keywords>(?:(?:[a-z-]+|\d{1,4})\s+)*)(?P<size>[\d.]+(?:[a-z]+|%))"
    r"(?:\s*/\s*\S+)?\s+(?P<family>.+)"
)


class Stylesheet:
    def __init__(self, root: Element, faults: Faults) -> None:
        self._faults = faults
        self.font_faces: list[Declarations] = []
        self._has_text = root.find(".//text") is not None
        rules: list[Any] = []
        for style in root.iter("style"):
            if _media_applies(style.get("media", ""), faults):
                rules += self._style_rules("".join(style.itertext()))
        self._root, self._matcher = root, _matcher(rules, faults) if rules else None
        self._matched: dict[Element | None, dict[Element, list[Any]]] = {}
        self._inline: dict[str, list[Any]] = {}  # editors repeat one `style` on many elements

    def declarations(self, element: Element, used: Element | None) -> Declarations:
        """From the rules that match it, and from its `style` attribute.

        Within an element that a `<use>` shows, `used`, selectors see nothing around that element.
        """
        if self._matcher and used not in self._matched:
            top = self._root
            if used is not None:
                top = Element("shadow-root")
                top.append(used)
            self._matched[used] = _matched(top, self._matcher)
        ranked = self._matched.get(used, {}).get(element, [])
        if style := element.get("style"):
            if style not in self._inline:
                self._inline[style] = _parsed(style, self._faults)
            ranked = [*ranked, *self._inline[style]]
        return _winning(ranked)

    def _style_rules(self, css: str | list[Any]) -> Iterator[Any]:
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                yield rule
            elif rule.type == "at-rule":
                yield from self._rules_within(rule)

    def _rules_within(self, rule: Any) -> Iterator[Any]:
        keyword, prelude = rule.lower_at_keyword, tinycss2.serialize(rule.prelude)
        if keyword == "media":
            if _media_applies(prelude, self._faults):
                yield from self._style_rules(rule.content or [])
        elif keyword == "font-face":
            self.font_faces.append(_winning(_parsed(rule.content or [], self._faults)))
        elif keyword == "import":
            # Logo makers leave a link to their web fonts in, even after outlining the text.
            if self._has_text or "//fonts." not in prelude:
                self._faults.add(linked("style sheet", prelude))
        elif keyword not in _INERT_RULES:
            self._faults.add(Unsupported(f"uses the CSS rule @{keyword}, which cannot be drawn"))


def _media_applies(queries: str, faults: Faults) -> bool:
    for query in queries.lower().split(","):
        terms = ["".join(term.split()) for term in re.split(r"\b(?:and|only)\b", query)]
        answers = [_MEDIA.get(term) for term in terms if term]
        if False in answers:
            continue
        if None in answers:
            what = f"looks different by where it is shown, in @media {quoted(query)}"
            faults.add(Unsupported(what))
            continue
        return True
    return False


def _matcher(rules: list[Any], faults: Faults) -> Any:
    import cssselect2  # most logos have no style sheet

    matcher = cssselect2.Matcher()
    for rule in rules:
        text = tinycss2.serialize(rule.prelude)
        try:
            selectors = cssselect2.compile_selector_list(text)
        except cssselect2.SelectorError:
            faults.add(Unsupported(f"uses the CSS selector {quoted(text)}, which is not known"))
            continue
        declarations = _parsed(rule.content, faults)
        for selector in selectors:
            if selector.pseudo_element is None:
                matcher.add_selector(selector, declarations)
    return matcher


def _matched(root: Element, matcher: Any) -> dict[Element, list[Any]]:
    """Each element's declarations, from the least specific rule to the most."""
    import cssselect2

    return {
        wrapper.etree_element: [one for *_, block in matcher.match(wrapper) for one in block]
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    }


def _parsed(block: str | list[Any], faults: Faults) -> list[Any]:
    """The declarations. Those with broken syntax are skipped, as a browser skips them."""
    items = tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True)
    if any(item.type in ("qualified-rule", "at-rule") for item in items):
        faults.add(Unsupported("has one CSS rule nested in another, which cannot be drawn"))
    return [item for item in items if item.type == "declaration"]


def _winning(declarations: list[Any]) -> Declarations:
    """The last of each property, unless an earlier one is `!important`."""
    winning: Declarations = {}
    for declaration in sorted(declarations, key=lambda one: one.important):
        is_variable = declaration.name.startswith("--")
        name = declaration.name if is_variable else declaration.lower_name
        tokens = [token for token in declaration.value if token.type != "comment"]
        if value := tinycss2.serialize(tokens).strip():
            winning |= _longhands(name, value)
    return winning


def _longhands(name: str, value: str) -> Declarations:
    if name == "marker":
        return dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
    if name == "background":
        return {"background-color": "transparent" if value == "none" else value}
    if name == "font" and (font := _FONT_SHORTHAND.fullmatch(value)):
        parts = {"font-size": font["size"], "font-family": font["family"]}
        parts |= {"font-style": "normal", "font-weight": "normal"}
        for keyword in font["keywords"].lower().split():
            if keyword in ("italic", "oblique"):
                parts["font-style"] = keyword
            elif keyword == "small-caps":
                parts["font-variant"] = keyword
            elif keyword != "normal":
                parts["font-weight"] = keyword
        return parts
    return {name: value}
