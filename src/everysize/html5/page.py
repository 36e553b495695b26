"""The page around the layouts: its size tag, click-through and accessible name."""

import json
from html import escape
from pathlib import Path

from everysize.html5.markup import tag
from everysize.model.design import Design
from everysize.model.layout import Layout
from everysize.model.placement import Placement


def view(layout: Layout, content: str) -> str:
    """One layout, which a screen reader hears as its words."""
    words = (" ".join(element.text.split()) for element in layout.elements if element.text)
    label = " ".join(text + "." * text[-1].isalnum() for text in words)
    border = f";--border:{layout.border.hex}" if layout.border else ""
    style = f"background:{layout.ground.hex};--ratio:{layout.width}/{layout.height}{border}"
    return tag("div", content, class_="view", role="img", aria_label=label or "Ad", style=style)


def fixed(design: Design, placement: Placement, content: str) -> str:
    width, height = placement.width, placement.height
    styles = f"#ad{{width:{width}px;height:{height}px}}"
    return _page(design, (width, height), styles, _link(design, content))


def responsive(design: Design, views: list[tuple[Layout, str]], outlines: str) -> str:
    templates = "".join(
        tag("template", content, data_width=layout.width, data_height=layout.height)
        for layout, content in views
    )
    body = (
        tag("svg", outlines, aria_hidden="true")
        + _link(design, "")
        + templates
        + tag("script", _asset("choose.js"))
    )
    return _page(design, (0, 0), _asset("responsive.css"), body)


def _link(design: Design, content: str) -> str:
    return tag("a", content, id="ad", href=design.click or "#", target="_blank", rel="noopener")


def _page(design: Design, size: tuple[int, int], styles: str, body: str) -> str:
    headline = design.element("headline")
    title = "".join(span.text for span in headline.wordings[0]) if headline else "Ad"
    address = json.dumps(design.click or "").replace("<", "\\u003c")  # it cannot end the script
    head = (
        tag("meta", charset="utf-8")
        + tag("meta", name="ad.size", content="width={},height={}".format(*size))
        + tag("meta", name="viewport", content="width=device-width,initial-scale=1")
        + tag("title", escape(title))
        + tag("script", f"\nvar clickTag = {address};\n")
        + tag("style", _asset("page.css") + styles)
    )
    body = tag("body", body + tag("script", _asset("click.js")))
    return "<!DOCTYPE html>\n" + tag("html", tag("head", head) + body, lang=design.lang)


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
