"""Photoshop's descriptors, in which it keeps most settings, as plain dictionaries."""

import math
from typing import Any

from psd_tools.psd import descriptor

Settings = dict[str, Any]  # by Photoshop's own keys, without their padding


def settings_of(block: Any) -> Settings:
    """Empty if the block is missing or could not be parsed."""
    if not isinstance(block, descriptor.Descriptor | descriptor.ObjectArray):
        return {}
    return {_word(key): _plain(value) for key, value in block.items()}


def number(settings: Settings, key: str, default: float, least: float, most: float) -> float:
    """Within the range that Photoshop's own dialog allows, whatever the file claims."""
    value = float(settings.get(key, default))
    if math.isnan(value):
        return default
    return min(max(value, least), most)


def share(settings: Settings, key: str, default: float = 100) -> float:
    """A percentage, from 0 to 1."""
    return number(settings, key, default, 0, 100) / 100


def _plain(value: Any) -> Any:
    if isinstance(value, descriptor.Descriptor | descriptor.ObjectArray):
        return settings_of(value)
    if isinstance(value, descriptor.List):
        return [_plain(item) for item in value]
    if isinstance(value, descriptor.Enumerated):
        return _word(value.enum)
    if isinstance(value, descriptor.String):
        return value.value.rstrip("\0")
    return getattr(value, "value", value)


def _word(key: Any) -> str:
    return getattr(key, "value", key).decode("latin-1").strip()
