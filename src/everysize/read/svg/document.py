"""An SVG file as a tree of elements."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from everysize import limits
from everysize.errors import InputError
from everysize.read.decode import not_an_image

NAMESPACE = "http://www.w3.org/2000/svg"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_GZIP = b"\x1f\x8b"
_QUOTED_LENGTH = 70


class Unsupported(Exception):
    """Something in a drawing that might not come out as it does in a browser."""

    def __init__(self, what: str, advice: str = "Export it again without that, or as PNG") -> None:
        super().__init__(f"{what}. {advice}.")
        self.what, self.advice = what, advice


class OverLimit(Unsupported):
    """A drawing that is too large to read, even in part."""


class Faults:
    """What becomes of all that is unsupported: a logo is refused, but a master does without."""

    def __init__(self, is_lenient: bool = False) -> None:
        self.is_lenient = is_lenient
        self.found: dict[str, Unsupported] = {}  # each once, by what it says

    def add(self, fault: Unsupported) -> None:
        if not self.is_lenient or isinstance(fault, OverLimit):
            raise fault from None
        self.found.setdefault(fault.what, fault)


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn what stops the reading of this file into an error for its user."""
    try:
        yield
    except Unsupported as cause:
        raise InputError(f"{name} {cause}") from None
    except RecursionError:
        raise InputError(f"{name} is nested too deeply. Export a PNG.") from None


def quoted(text: str) -> str:
    """A piece of the file, short enough for a message."""
    text = " ".join(text.split())
    return repr(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…")


def parse(data: bytes, name: str, faults: Faults) -> Element:
    """The root. SVG's own elements have bare tags, and those of other namespaces start with `{`."""
    try:
        if data.startswith(_GZIP):
            data = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(data, limits.SVG_BYTES + 1)
        if len(data) > limits.SVG_BYTES:
            raise OverLimit(f"is over the limit of {limits.SVG_BYTES:,} bytes", "Export a PNG")
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, zlib.error, ValueError, LookupError) as error:
        if b"<svg" not in data or re.search(rb"(?i)<html", data):
            raise not_an_image(name) from None
        raise InputError(
            f"{name} is cut short or is not valid SVG: {error}. Export it again."
        ) from None
    for count, element in enumerate(root.iter(), 1):
        if count > limits.SVG_ELEMENTS:
            raise too_many_elements()
        element.tag = element.tag.removeprefix(f"{{{NAMESPACE}}}")
    if root.tag != "svg":
        raise not_an_image(name)
    if sheet := re.search(rb"<\?xml-stylesheet[^>]*?href=[\"']([^\"']*)", data):
        faults.add(linked("style sheet", sheet[1].decode(errors="replace")))
    return root


def href(element: Element) -> str:
    return element.get("href", element.get(_XLINK_HREF, "")).strip()


def linked(kind: str, address: str) -> Unsupported:
    if len(address) > _QUOTED_LENGTH:  # its end has the file's name
        address = "…" + address[1 - _QUOTED_LENGTH :]
    return Unsupported(
        f"links to the {kind} {quoted(address)}, and an SVG may read no other file",
        "Embed it, or export a PNG",
    )


def too_many_elements() -> Unsupported:
    return OverLimit(f"has over the limit of {limits.SVG_ELEMENTS:,} elements", "Export a PNG")
