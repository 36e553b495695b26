"""The resources of a page and of its forms, under names that are unique across them all."""

import itertools
from collections.abc import Hashable
from typing import Any

import pikepdf
from pikepdf import Dictionary, Name, Object

from everysize.masters.pdf.paintings import Code, Resource
from everysize.model.geometry import IDENTITY, Matrix

# Editors leave whole source files, previews and paths in these.
_PRIVATE_KEYS = ("/Metadata", "/PieceInfo", "/OPI", "/Alternates", "/AF")
_ENCODING_KEYS = ("/Length", "/Filter", "/DecodeParms")


def entry(owner: Object, *keys: str) -> Any:
    """What these keys lead to, one dictionary within another. None if any is missing."""
    found: Any = owner
    for key in keys:
        found = found.get(key) if isinstance(found, Dictionary | pikepdf.Stream) else None
    return found


def matrix_of(owner: Object) -> Matrix:
    """A form's or a pattern's."""
    return Matrix(*map(float, owner.get("/Matrix", IDENTITY)))


class Resources:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self.pdf = pdf
        self._numbers = itertools.count()
        self._known: dict[Hashable, Resource] = {}

    def add(self, category: str, value: Object) -> Resource:
        if not value.is_indirect:
            value = self.pdf.make_indirect(value)
        if value.objgen not in self._known:
            if isinstance(value, pikepdf.Stream):
                for key in _PRIVATE_KEYS:
                    if key in value:
                        del value[key]
            self._known[value.objgen] = Resource(category, f"/R{next(self._numbers)}", value)
        return self._known[value.objgen]

    def naming(self, category: str, value: Object, instruction: bytes) -> Code:
        """`instruction`, with the resource's name in place of its %s."""
        resource = self.add(category, value)
        return Code(instruction % resource.name.encode(), (resource,))

    def setting(self, key: str, value: object) -> Code:
        """The instruction that sets one entry of the graphics state, such as the opacity."""
        state = Dictionary({key: value})
        text = state.unparse()
        if text not in self._known:
            self._known[text] = self.add("/ExtGState", state)
        resource = self._known[text]
        return Code(resource.name.encode() + b" gs", (resource,))

    def pattern(self, pattern: Object, space: Matrix) -> Resource:
        """A pattern lies in the space of the form that uses it, so this copy has that built in."""
        key = (pattern.unparse(), space)
        if key not in self._known:
            entries = {name: value for name, value in pattern.items() if name not in _ENCODING_KEYS}
            entries["/Matrix"] = pikepdf.Array(matrix_of(pattern).then(space))
            copy: Object = Dictionary(entries)
            if isinstance(pattern, pikepdf.Stream):
                copy = self.pdf.make_stream(pattern.read_bytes(), copy)
            self._known[key] = self.add("/Pattern", copy)
        return self._known[key]

    def dictionary(self, code: Code) -> Object:
        """Those that `code` uses, and no others."""
        categories: dict[str, dict[str, Object]] = {}
        for category, name, value in code.uses:
            categories.setdefault(category, {})[name] = value
        return self.pdf.make_indirect(Dictionary(categories))

    def image(self, data: bytes, columns: int, rows: int, colors: str) -> Object:
        """From 8-bit samples, zipped."""
        return self.pdf.make_stream(
            data,
            Subtype=Name.Image,
            Width=columns,
            Height=rows,
            BitsPerComponent=8,
            ColorSpace=Name(colors),
            Filter=Name.FlateDecode,
        )
