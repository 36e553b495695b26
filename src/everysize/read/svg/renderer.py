"""Markup that this program wrote, to pixels."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

import cv2
import numpy as np

from everysize.read import decode

# The processes in which librsvg has drawn a filter. It starts threads for that, and in a fork of
# such a process, where they are gone, it would wait for them for ever.
_filtering: set[int] = set()


def rendered(markup: str, files: Mapping[str, bytes], has_filters: bool) -> np.ndarray:
    """Premultiplied RGBA. `files` has the pictures that it names. Raises ValueError if it fails."""
    is_forked = has_filters and bool(_filtering - {os.getpid()})
    if has_filters:
        _filtering.add(os.getpid())
    if not files and not is_forked:
        return _by_librsvg(markup)
    # librsvg reads a picture from a file seven times as fast as from a `data:` address.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        drawing = Path(folder, "drawing.svg")
        drawing.write_text(markup, encoding="utf-8")
        return _by_resvg(drawing) if is_forked else _by_librsvg(drawing)


def _by_librsvg(drawing: str | Path) -> np.ndarray:
    from everysize.read import libvips

    return cv2.cvtColor(libvips.svg_pixels(drawing), cv2.COLOR_RGBA2mRGBA)


def _by_resvg(drawing: Path) -> np.ndarray:
    import resvg_py

    png = resvg_py.svg_to_bytes(
        svg_path=str(drawing), resources_dir=str(drawing.parent), skip_system_fonts=True
    )
    pixels = decode.open_file(png, "a drawing").decode(1)
    return pixels if pixels.shape[2] == 4 else cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA)
