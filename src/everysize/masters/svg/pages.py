"""The canvases in a file: Inkscape's pages, or the one that any SVG has."""

import math
from typing import NamedTuple
from xml.etree.ElementTree import Element

from everysize.masters import limits, rgba
from everysize.masters.svg.design import Design
from everysize.masters.svg.extents import Extents
from everysize.masters.svg.names import INKSCAPE
from everysize.masters.svg.places import Place
from everysize.model.geometry import Box
from everysize.read.svg import values
from everysize.read.svg.document import Unsupported
from everysize.read.svg.spaces import Space


class Page(NamedTuple):
    name: str
    box: Box  # in the file's CSS pixels

    @property
    def canvas(self) -> Box:
        return Box(0, 0, *rgba.size_at(self.box, 1))


def pages_of(root: Element, design: Design) -> list[Page]:
    stated = list(root.iter(f"{INKSCAPE}page"))
    limits.check_pages(design.name, len(stated))
    if len(stated) > 1:
        pages = [_page(page, number, design) for number, page in enumerate(stated, 1)]
    elif design.viewport:
        pages = [Page("", Space().box(design.top))]
    else:
        extent = Extents(design).of(design.top, Place())
        pages = [Page("", extent.box)] if extent else []
    for page in pages:
        if not all(map(math.isfinite, page.box)) or min(page.box.width, page.box.height) <= 0:
            raise Unsupported("has no width or no height", "Export it again")
        limits.check_size(design.name, page.box.width, page.box.height)
    return pages


def _page(page: Element, number: int, design: Design) -> Page:
    box = Box(*(values.pixels(page.get(name, "0")) for name in Box._fields))
    matrix = Space().inside(design.top).matrix
    name = page.get(f"{INKSCAPE}label", f"Page {number}")
    return Page(name, box.scaled(matrix.a, matrix.d))
