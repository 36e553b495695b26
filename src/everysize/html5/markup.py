"""HTML and SVG as strings. Every attribute is escaped here."""

from html import escape

from everysize.model.geometry import Box


def number(value: float, decimals: int = 2) -> str:
    return f"{round(value, decimals) + 0.0:g}"


def tag(name: str, content: str = "", /, **attributes: str | float | None) -> str:
    """`class_` is written "class", and `aria_label` "aria-label". None leaves an attribute out."""
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{escape(v if isinstance(v, str) else number(v))}"'
        for key, v in attributes.items()
        if v is not None
    )
    return f"<{name}{written}>" + ("" if name in ("img", "meta") else f"{content}</{name}>")


def percent(length: float, whole: float) -> str:
    return number(100 * length / whole) + "%"


def position(box: Box, parent: Box) -> str:
    """CSS that keeps `box` in its place at whatever size `parent` is shown."""
    return (
        f"left:{percent(box.x - parent.x, parent.width)};"
        f"top:{percent(box.y - parent.y, parent.height)};"
        f"width:{percent(box.width, parent.width)};height:{percent(box.height, parent.height)}"
    )


def picture(file: str, box: Box, parent: Box) -> str:
    return tag("img", src=file, alt="", style=position(box, parent))
