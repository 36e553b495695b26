"""The resources of a page and of its forms, under names that are unique across them all."""

import itertools
from collections.abc import Hashable
from typing import Any

import pikepdf
from pikepdf import Dictionary, Object

from everysize import limits
from everysize.masters.pdf.fonts import Font, file_of, read_font
from everysize.masters.pdf.paintings import Code, Resource
from everysize.model.geometry import IDENTITY, Matrix
from everysize.read.pdf_streams import check_intact

# Editors leave whole source files, previews and paths in these.
_PRIVATE_KEYS = ("/Metadata", "/PieceInfo", "/OPI", "/Alternates", "/AF")
_ENCODING_KEYS = ("/Length", "/Filter", "/DecodeParms")
_MOST_PIXEL_BYTES = 10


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
        self._fonts: dict[str, Font] = {}
        self._checked: set[tuple[int, int]] = set()

    def add(self, category: str, value: Object) -> Resource:
        identity = category, value.unparse()  # a reference, or all of a value that has none
        if identity not in self._known:
            if isinstance(value, pikepdf.Stream):
                for key in _PRIVATE_KEYS:
                    if key in value:
                        del value[key]
            self._known[identity] = Resource(category, f"/R{next(self._numbers)}", value)
        return self._known[identity]

    def naming(self, category: str, value: Object, instruction: bytes) -> Code:
        """`instruction`, with the resource's name in place of its %s."""
        resource = self.add(category, value)
        return Code(instruction % resource.name.encode(), (resource,))

    def setting(self, key: str, value: object) -> Code:
        """The instruction that sets one entry of the graphics state, such as the opacity."""
        return self.naming("/ExtGState", Dictionary({key: value}), b"%s gs")

    def pattern(self, pattern: Object, space: Matrix) -> Resource:
        """A pattern lies in the space of the form that uses it, so this copy has that built in."""
        key = (pattern.unparse(), space)
        if key not in self._known:
            entries = {name: value for name, value in pattern.items() if name not in _ENCODING_KEYS}
            entries["/Matrix"] = pikepdf.Array(matrix_of(pattern).then(space))
            copy: Object = Dictionary(entries)
            if isinstance(pattern, pikepdf.Stream):
                copy = self.pdf.make_stream(pattern.read_bytes(), copy)
                copy.Resources = _named_by(pattern)
            self._known[key] = self.add("/Pattern", copy)
        return self._known[key]

    def dictionary(self, code: Code) -> Object:
        """Those that `code` uses, and no others."""
        categories: dict[str, dict[str, Object]] = {}
        for category, name, value in code.uses:
            categories.setdefault(category, {})[name] = value
        return self.pdf.make_indirect(Dictionary(categories))

    def font(self, font: Object) -> Font:
        key = self.add("/Font", font).name
        if key not in self._fonts:
            file = file_of(font)
            if file is not None and check_intact(file, limits.FONT_BYTES) > limits.FONT_BYTES:
                raise ValueError("a font unzips to too much")
            self._fonts[key] = read_font(font)
        return self._fonts[key]

    def check_picture(self, image: Object) -> None:
        """pdfium would draw as much of a damaged one as it could, and say nothing."""
        if image.objgen not in self._checked:
            self._checked.add(image.objgen)
            check_intact(image, int(image.Width) * int(image.Height) * _MOST_PIXEL_BYTES)


def _named_by(pattern: Object) -> Object:
    """Those of its resources that it uses: some programs give everything on the page to each."""
    names = {
        str(operand)
        for instruction in pikepdf.parse_content_stream(pattern)
        for operand in instruction.operands
        if isinstance(operand, pikepdf.Name)
    }
    used = Dictionary(dict(pattern.Resources.items()))
    for category in ("/XObject", "/Font", "/Pattern", "/Shading", "/ExtGState"):
        if category in used:
            used[category] = {name: item for name, item in used[category].items() if name in names}
    return used
