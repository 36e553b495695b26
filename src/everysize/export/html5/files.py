"""Layers as the files of a fixed ad, since Google Ad Manager refuses SVG inside a page.

An SVG file that a page shows cannot show other files. So whatever holds a picture is a PNG.
"""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from msgspec.structs import replace

from everysize.export import glyphs
from everysize.export.bounds import bounds_of_all
from everysize.export.markup import number, tag
from everysize.export.pictures import Pictures
from everysize.export.raster import draw_layers
from everysize.export.svg import layers_document
from everysize.export.svg.images import DENSITY
from everysize.model.geometry import Box
from everysize.model.paint import Fade
from everysize.model.scene import GroupLayer, ImageLayer, Layer, Line, TextLayer, texts

_LARGEST_OPAQUE_PNG = 100_000  # pixels: anything larger is likely a photo, and better as a JPEG


class LayerFiles:
    """`markup` shows the `vectors` and `pixels`, which are by file name, in painting order."""

    def __init__(
        self, layers: tuple[Layer, ...], pictures: Pictures, canvas: Box, scale: int
    ) -> None:
        self.markup = ""
        self.vectors: dict[str, str] = {}
        self.pixels: dict[str, np.ndarray] = {}  # RGB or premultiplied RGBA
        self._pictures, self._canvas, self._scale = pictures, canvas, scale
        self._density = max(DENSITY / scale, 1)
        parts = [part for layer in layers for part in _separated(layer)]
        for is_picture, group in groupby(parts, _holds_picture):
            if is_picture:
                for layer in group:
                    self._add_picture(layer)
            else:
                self._add_vectors(tuple(group))

    def _add_vectors(self, layers: tuple[Layer, ...]) -> None:
        name = f"copy-{len(self.vectors) + 1}.svg"
        self.vectors[name] = layers_document(layers, self._pictures, self._canvas)
        self.markup += image_element(name, self._canvas, self._canvas)

    def _add_picture(self, layer: Layer) -> None:
        # A browser puts an image on the slot's own pixels, which are larger than a 2x file's.
        in_slot = bounds_of_all((layer,)).scaled(1 / self._scale, 1 / self._scale).touched_pixels()
        box = in_slot.scaled(self._scale, self._scale).within(self._canvas)
        if not box.area:
            return
        pixels = draw_layers((layer,), self._pictures, box, self._density)
        suffix = "png"
        if pixels[..., 3].min() == 255:
            pixels = np.ascontiguousarray(pixels[..., :3])
            suffix = "jpg" if pixels[..., 0].size > _LARGEST_OPAQUE_PNG else "png"
        name = f"image-{len(self.pixels) + 1}.{suffix}"
        self.pixels[name] = pixels
        alt = " ".join(texts((layer,))) if _is_master_copy(layer) else ""
        names = {"data_id": layer.id or None, "data_role": layer.role or None}
        self.markup += image_element(name, box, self._canvas, alt, **names)


def image_element(file: str, box: Box, canvas: Box, alt: str = "", **attributes: str | None) -> str:
    """It keeps its place at whatever size the canvas is shown."""
    shares = box.scaled(100 / canvas.width, 100 / canvas.height)
    sides = zip(("left", "top", "width", "height"), shares, strict=True)
    style = ";".join(f"{side}:{number(share, 6)}%" for side, share in sides)
    return tag("img", src=file, alt=alt, style=style, **attributes)


def _holds_picture(layer: Layer) -> bool:
    if layer.mask and not isinstance(layer.mask, Fade) and _holds_picture(layer.mask):
        return True
    if isinstance(layer, GroupLayer):
        return any(map(_holds_picture, layer.layers))
    if isinstance(layer, TextLayer):
        return any(glyphs.is_emoji(run) for line in layer.lines for run in line.shaped.runs)
    return isinstance(layer, ImageLayer)


def _is_master_copy(layer: Layer) -> bool:
    """It is a master's copy, or a group that holds nothing else."""
    if not isinstance(layer, GroupLayer):
        return False
    return layer.reading is not None or all(map(_is_master_copy, layer.layers))


def _separated(layer: Layer) -> Iterator[Layer]:
    """The layer, in parts where that keeps its vectors out of a PNG. Each has its id and role."""
    acts_as_one = layer.clip or layer.mask or layer.shadow or layer.opacity < 1
    if acts_as_one or _is_master_copy(layer) or not _holds_picture(layer):
        yield layer
    elif isinstance(layer, GroupLayer):
        for child in layer.layers:
            for part in _separated(child):
                yield replace(layer, layers=(part,))
    elif isinstance(layer, TextLayer):
        yield replace(layer, lines=_with_only(layer.lines, emoji=False))
        yield replace(layer, lines=_with_only(layer.lines, emoji=True))
    else:
        yield layer


def _with_only(lines: tuple[Line, ...], emoji: bool) -> tuple[Line, ...]:
    """The lines with only their emoji, or only their letters."""
    kept = []
    for line in lines:
        if runs := tuple(run for run in line.shaped.runs if glyphs.is_emoji(run) == emoji):
            kept.append(line._replace(shaped=line.shaped._replace(runs=runs)))
    return tuple(kept)
