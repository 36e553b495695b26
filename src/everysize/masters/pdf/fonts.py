"""What a PDF says of its fonts."""

import re
from typing import NamedTuple

from pikepdf import Dictionary, Name, Object

from everysize.text.font_names import described

_SUBSET_PREFIX = re.compile(r"^([A-Z]{6}\+)+")
_ENCODING_SUFFIX = re.compile(r"-Identity-[HV]$")
_ITALIC_FLAG = 1 << 6


class Font(NamedTuple):
    name: str
    weight: int | None
    is_italic: bool
    is_vertical: bool
    is_embedded: bool
    file: bytes  # empty too if its glyphs are drawn with PDF's own instructions (Type 3)


def file_of(font: Object) -> Object | None:
    descriptor = _descriptor(font)
    keys = [key for key in ("/FontFile", "/FontFile2", "/FontFile3") if key in descriptor]
    return descriptor[keys[0]] if keys else None


def read_font(font: Object) -> Font:
    descriptor, file = _descriptor(font), file_of(font)
    name = _text(descriptor.get("/FontName") or font.get("/BaseFont"))
    name = _ENCODING_SUFFIX.sub("", _SUBSET_PREFIX.sub("", name))
    named = described(name)
    weight = named.weight
    # A variable font has one name for all its weights.
    if "/FontWeight" in descriptor and (weight is None or file is None):
        weight = int(descriptor.FontWeight)
    return Font(
        name,
        weight,
        is_italic=named.italic or bool(int(descriptor.get("/Flags", 0)) & _ITALIC_FLAG),
        is_vertical=_text(font.get("/Encoding")).endswith("-V"),
        is_embedded=file is not None or font.get("/Subtype") == "/Type3",
        file=b"" if file is None else file.read_bytes(),
    )


def _descriptor(font: Object) -> Object:
    if "/DescendantFonts" in font:
        font = font.DescendantFonts[0]
    return font.get("/FontDescriptor") or Dictionary()


def _text(name: object) -> str:
    """A name may be in any encoding: Japanese fonts' often are."""
    return bytes(name)[1:].decode(errors="replace") if isinstance(name, Name) else ""
