"""The canvas that is imported, a document or one artboard, and any of its layers as pixels."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from psd_tools import PSDImage
from psd_tools.api.layers import AdjustmentLayer, Artboard, Layer, TypeLayer
from psd_tools.composite import composite

from everysize.errors import InputError, unknown
from everysize.model.geometry import Box
from everysize.psd import limits
from everysize.read.files import read_bytes


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Wraps whatever asks psd-tools for data, which it parses late and fails on in many ways."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"{path} is damaged, or not a Photoshop file that can be read "
            f"({type(error).__name__}: {str(error)[:120]}). Save it again as PSD or PSB."
        ) from error


class Sheet:
    """Boxes are in pixels from the canvas's top left."""

    def __init__(self, path: Path, artboard: str | None) -> None:
        data = read_bytes(path, "Photoshop file", limits.FILE_BYTES)
        self._document = PSDImage.open(io.BytesIO(data))
        self.artboards = [board for board in self._document.artboards if board.visible]
        self.artboard = _chosen(self.artboards, artboard, path)
        root = self._document if self.artboard is None else self.artboard
        self._frame = Box.between(*(root.viewbox if isinstance(root, PSDImage) else root.bbox))
        self.canvas = Box(0, 0, self._frame.width, self._frame.height)
        shown = [layer for layer in root.descendants() if layer.is_visible()]
        _check_limits(path, self.canvas, shown)
        for layer in shown:
            if isinstance(layer, TypeLayer) and layer.clipping:
                layer.clipping = False  # or it would stay in the picture with its base
        self._shown = set(map(id, shown))
        self.adjustments = [layer for layer in shown if isinstance(layer, AdjustmentLayer)]
        # Bottom to top. Each stands for the layers that are clipped to it too.
        self.layers = [
            layer
            for layer in shown
            if not (layer.is_group() or isinstance(layer, AdjustmentLayer) or _is_clipped(layer))
        ]
        self._own = set(map(id, self.layers))

    def box(self, layer: Layer) -> Box:
        return self.moved_in(Box.between(*layer.bbox))

    def moved_in(self, box: Box) -> Box:
        """From the document's pixels to the canvas's."""
        return box.moved(-self._frame.x, -self._frame.y)

    def pixels(self, layers: Collection[Layer], box: Box) -> np.ndarray:
        """Straight RGBA in sRGB, with their masks, effects and adjustments, and their groups'."""
        hidden = self._own - set(map(id, layers))

        def is_drawn(layer: Layer) -> bool:
            return layer is self.artboard or (id(layer) in self._shown and id(layer) not in hidden)

        left, top, right, bottom = map(round, box.moved(self._frame.x, self._frame.y).edges)
        viewport = left, top, right, bottom
        image = self._document.composite(viewport, layer_filter=is_drawn)
        pixels = np.array(image.convert("RGBA"))
        if not image.has_transparency_data:  # Pillow's CMYK and Lab have no alpha
            *_, alpha = composite(self._document, viewport=viewport, layer_filter=is_drawn)
            pixels[..., 3] = (alpha[..., 0] * 255).round()
        return pixels


def ancestors(layer: Layer) -> Iterator[Layer]:
    """Its groups, the nearest first."""
    while isinstance(parent := layer.parent, Layer) and not isinstance(parent, Artboard):
        yield (layer := parent)


def _check_limits(path: Path, canvas: Box, shown: list[Layer]) -> None:
    counts = {
        "pixels": (canvas.area, limits.CANVAS_PIXELS),
        "visible layers": (len(shown), limits.LAYERS),
        "text layers": (sum(isinstance(layer, TypeLayer) for layer in shown), limits.TEXT_LAYERS),
    }
    for what, (count, limit) in counts.items():
        if count > limit:
            raise InputError(
                f"{path} has {count:,} {what}; the limit is {limit:,}. Save a copy with fewer."
            )


def _is_clipped(layer: Layer) -> bool:
    return any(member.clipping for member in (layer, *ancestors(layer)))


def _chosen(artboards: list[Artboard], name: str | None, path: Path) -> Artboard | None:
    """The one named, or else the largest that has text."""
    if name is not None:
        if not artboards:
            raise InputError(f"{path} has no artboards. Leave --artboard out.")
        for board in artboards:
            if board.name.strip().casefold() == name.strip().casefold():
                return board
        raise unknown("artboard", name, [board.name for board in artboards], str(path))

    def merit(board: Artboard) -> tuple[bool, int]:
        has_text = any(
            isinstance(one, TypeLayer) and one.is_visible() for one in board.descendants()
        )
        return has_text, board.width * board.height

    return max(artboards, key=merit, default=None)
