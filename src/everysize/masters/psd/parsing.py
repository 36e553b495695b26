"""psd-tools parses a file whole, and spends most of that time on the settings of its text.

So they are given names that it does not know, which it keeps as bytes. Those of a layer are
parsed when its words are wanted, and those of the document never.
"""

import io
import re
from typing import Any

from psd_tools import ParseLimits, PSDImage
from psd_tools.api.typesetting import TypeSetting
from psd_tools.constants import Tag
from psd_tools.psd.engine_data import EngineData

from everysize.masters import limits

_LAYERS_TEXT = b"UnreadData"
_RENAMED = {  # each keeps its length, as the file's offsets count on that
    b"8BIMTxt2": b"8BIMTxt_",  # all the document's text again
    b"EngineDatatdta": _LAYERS_TEXT + b"tdta",  # a descriptor's key, then its type
}
# A layer's text ends with a copy of its own fonts and styles, on a line of this depth.
_REPEATED = re.compile(rb"\n\t/DocumentResources\s")


def parsed(data: bytes) -> PSDImage:
    for name, unknown in _RENAMED.items():
        data = data.replace(name, unknown)
    return PSDImage.open(io.BytesIO(data), parse_limits=_limits())


def typesetting_of(source: Any) -> TypeSetting:
    """Of a psd-tools type layer of a `parsed` file."""
    stored = source.tagged_blocks.get_data(Tag.TYPE_TOOL_OBJECT_SETTING).text_data[_LAYERS_TEXT]
    needed = _REPEATED.split(stored.value, maxsplit=1)[0]
    settings = EngineData.frombytes(needed, parse_limits=_limits())
    return TypeSetting(
        source.text, settings.get("EngineDict", {}), settings.get("ResourceDict", {})
    )


def _limits() -> ParseLimits:
    return ParseLimits(max_objects=limits.PSD_SETTINGS)
