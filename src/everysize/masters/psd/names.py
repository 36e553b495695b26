"""Which layer names are the designer's own, and which Photoshop made up."""

import re
from pathlib import PurePosixPath

from psd_tools.constants import Tag

from everysize.masters.names import designers_name
from everysize.masters.psd.layers import Layer
from everysize.masters.psd.smart_objects import file_name

# Until a layer is renamed, Photoshop notes what it named it after. That holds in any language.
_NUMBERED_ORIGINS = b"layr", b"lset", b"shap", b"cont"  # a layer, a group, a shape and a fill
_NAMED_LETTERS = 20  # of a text, which are enough to tell that its layer is named after it


def name_of(layer: Layer) -> str:
    """Empty unless the designer chose it."""
    if layer.source is None:
        return ""
    name = designers_name(layer.source.name)
    origin = layer.source.tagged_blocks.get_data(Tag.LAYER_NAME_SOURCE_SETTING)
    if origin in _NUMBERED_ORIGINS and re.search(r"\d", name):
        name = ""
    if layer.is_text and _letters(layer.source.text).startswith(_letters(name)[:_NAMED_LETTERS]):
        return ""
    return name or designers_name(PurePosixPath(file_name(layer.source)).stem)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
