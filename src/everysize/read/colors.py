"""Colours as users type them."""

import re
from collections.abc import Mapping

from PIL import ImageColor

from everysize.errors import InputError
from everysize.model.color import Color


def parse_color(typed: str, where: str, palette: Mapping[str, str] | None = None) -> Color:
    """A name from the ad's palette, hex with or without "#", rgb(), hsl() or a CSS name."""
    named = {name.lower(): value for name, value in (palette or {}).items()}
    text = named.get(typed.strip().lower(), typed).strip()
    try:
        channels = ImageColor.getrgb("#" + text if re.fullmatch("[0-9a-fA-F]{6}", text) else text)
    except ValueError:
        channels = None
    if channels is None or max(channels) > 255 or channels[3:] not in ((), (255,)):
        names = f", or one of {', '.join(named)}" if named else ""
        raise InputError(f'{where}: {typed!r} is not a solid colour. Write it as "#1a2b3c"{names}.')
    return Color(*channels[:3])
