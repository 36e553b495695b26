"""Which table of the ad file a change must go in, to reach one output and no other."""

from collections.abc import Collection

from everysize.model.advice import Blank, Change, KeyPath
from everysize.model.placement import Placement
from everysize.read import overrides
from everysize.read.design import Designs
from everysize.read.overrides import Document

_ANY_COLOR = "#808080"


def as_document(change: Change) -> Document:
    """The change as the nested tables of an ad file. A blank becomes some value of its kind."""
    document: Document = {}
    for key, value in change:
        table = document
        for name in key[:-1]:
            table = table.setdefault(name, {})
        if isinstance(value, Blank):
            value = _ANY_COLOR if value.kind == "color" else value.kind
        table[key[-1]] = value
    return document


def size_key(placement: Placement, run: Collection[Placement]) -> str:
    """The key under [sizes] that outranks every other, and matches no other placement of the run.

    A plain "300x250" would also match google/300x250 and 300x250@2x.
    """
    is_shared = any(other.size == placement.name and other != placement for other in run)
    return overrides.own_key(placement) if is_shared else placement.name


def governing_table(
    designs: Designs, variant: str | None, placement: Placement, key: str | None, change: Change
) -> KeyPath:
    """`key` is from `size_key`, or None for a change to every size."""
    size = ("sizes", key) if key else ()
    if variant is not None:
        return ("variants", variant, *size)
    addition = {"sizes": {key: as_document(change)}} if key else as_document(change)
    if designs.has_main_table or designs.variants_inherit(addition, placement):
        return ("main", *size)
    return size
