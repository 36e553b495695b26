"""Marked content: the layers, groups and substitute words that instructions stand within."""

from typing import Any, NamedTuple

import pikepdf
from pikepdf import Object

from everysize.masters.pdf.page import PageContext
from everysize.masters.pdf.paintings import Substitute
from everysize.masters.pdf.resources import entry
from everysize.masters.pieces import Group

_GROUPING_TAGS = ("/Figure", "/PlacedPDF", "/PlacedGraphic")


class Place(NamedTuple):
    """Where an instruction stands among forms and marked content."""

    groups: tuple[Group, ...] = ()
    is_hidden: bool = False
    depth: int = 0  # in forms
    backdrop_start: int = 0  # the first painting of the innermost group that is isolated
    substitute: Substitute | None = None


def marked(place: Place, operands: Any, named: Object, page: PageContext) -> Place:
    """The place within the mark that these operands begin."""
    tag = operands[0]
    properties = operands[1] if len(operands) > 1 else None
    if isinstance(properties, pikepdf.Name):
        properties = entry(named, "/Properties", str(properties))
    if not isinstance(properties, pikepdf.Dictionary):
        return place
    if (words := properties.get("/ActualText")) is not None:
        place = place._replace(substitute=Substitute(next(page.numbers), str(words)))
    if tag == "/OC":
        shows, name = page.layers.shows(properties), properties.get("/Name")
    elif tag == "/Layer":  # as Illustrator marks its layers, when they are not optional
        shows, name = bool(properties.get("/Visible", True)), properties.get("/Title")
    elif tag in _GROUPING_TAGS:
        shows, name = True, None
    else:
        return place
    return place._replace(
        groups=(*place.groups, page.group(name)), is_hidden=place.is_hidden or not shows
    )
