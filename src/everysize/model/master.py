"""A designer's own ad in one shape, as the parts that layout moves. Lengths are in its pixels."""

from dataclasses import dataclass

from everysize.model.geometry import Box
from everysize.model.master_lettering import Lettering


@dataclass(frozen=True, kw_only=True)
class Part:
    id: str
    role: str
    file: str  # its artwork
    box: Box  # which the artwork fills
    body: Box  # what the eye takes for its edges: the box without soft shadows and glows
    on: str | None = None  # the id of the plate, card or band that it lies on
    lettering: Lettering | None = None  # if it is copy
