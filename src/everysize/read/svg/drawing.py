"""An SVG file as a source of pixels at any scale."""

import tempfile
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import cv2
import numpy as np
import resvg_py

from everysize import limits
from everysize.errors import InputError
from everysize.model.geometry import Box
from everysize.read import decode
from everysize.read.decode import Source
from everysize.read.svg import artwork, document, for_resvg, spaces
from everysize.read.svg.document import Faults, Unsupported
from everysize.read.svg.pictures import Pictures
from everysize.read.svg.plain import PlainTree
from everysize.read.svg.tiles import largest_tile

# The renderer skips pixels when it shrinks a picture. So a drawing that holds one is never drawn
# smaller than this share of its full size, and is then averaged down.
_PICTURE_SHRINK = 4
_PROBE_SIDE = 1024


def open_drawing(data: bytes, name: str, is_nested: bool = False) -> Source:
    with document.explained(name):
        root = document.parse(data, name, Faults())
        open_picture = picture_opener(name, is_nested)
        if artwork.is_saved_artwork(root):
            return artwork.open_saved(root, open_picture, name)
        drawing = _Drawing(root, Pictures(open_picture), name)
    return Source(drawing.width, drawing.height, drawing.pixels, True, drawing.missing_fonts)


def picture_opener(name: str, is_nested: bool = False) -> Callable[[bytes], Source]:
    """What opens the pictures that are embedded in the drawing of this name."""

    def open_picture(picture: bytes) -> Source:
        if not decode.is_svg(picture):
            return decode.open_file(picture, f"a picture in {name}")
        if is_nested:
            raise Unsupported("holds an SVG within an SVG")
        return open_drawing(picture, f"a picture in {name}", is_nested=True)

    return open_picture


class _Drawing:
    def __init__(self, root: Element, pictures: Pictures, name: str) -> None:
        tree = PlainTree(root, pictures, Faults())
        definitions = artwork.definitions_of(tree)  # first, as it limits how much repeats
        for_resvg.check(tree)
        self._name, self._background = name, tree.background
        self._lettering = for_resvg.set_fonts(tree)
        self._has_pictures = len(pictures) > 0
        self._at_shrink = lru_cache(1)(self._drawn)
        self.missing_fonts = tuple(sorted(self._lettering.missing)) if self._lettering else ()
        plain = Element("svg", spaces.viewport(root), xmlns=document.NAMESPACE)
        plain.extend([tree.definitions, tree.shown])
        self._markup = ElementTree.tostring(plain, encoding="unicode")
        canvas = spaces.view_box(plain) or Box(0, 0, _PROBE_SIDE, _PROBE_SIDE)
        self._largest_tile = largest_tile(tree.shown, definitions, canvas)
        if "viewBox" in plain.attrib:
            width, height = float(plain.attrib["width"]), float(plain.attrib["height"])
        else:
            _check_measurable(plain)
            height, width = self._rendered(_PROBE_SIDE, _PROBE_SIDE).shape[:2]
        zoom = artwork.FULL_SIDE / max(width, height)
        if zoom * min(width, height) < 1:  # the renderer would keep its shape by lengthening it
            raise Unsupported("is thousands of times as long as it is broad", "Check its viewBox")
        self.width, self.height = max(round(width * zoom), 1), max(round(height * zoom), 1)

    def pixels(self, shrink: int) -> np.ndarray:
        if self._has_pictures and shrink > _PICTURE_SHRINK:
            large = self._at_shrink(_PICTURE_SHRINK)
            return cv2.resize(large, self._size(shrink), interpolation=cv2.INTER_AREA)
        return self._at_shrink(shrink)

    def _size(self, shrink: int) -> tuple[int, int]:
        return max(round(self.width / shrink), 1), max(round(self.height / shrink), 1)

    def _drawn(self, shrink: int) -> np.ndarray:
        return self._rendered(*self._size(shrink))

    def _rendered(self, width: int, height: int) -> np.ndarray:
        """As large as fits in that size."""
        if width * height * self._largest_tile > limits.SVG_TILE_PIXELS:
            raise InputError(
                f"{self._name} has a pattern whose tile is far larger than the drawing. "
                "Check its size and `patternUnits`, or export a PNG."
            )
        if self._lettering and self._lettering.unpacked:
            with tempfile.TemporaryDirectory() as folder:  # the renderer takes fonts as files
                for number, font in enumerate(self._lettering.unpacked):
                    Path(folder, f"{number}.ttf").write_bytes(font)
                png = self._png(width, height, [folder])
        else:
            png = self._png(width, height, [])
        return decode.open_file(png, self._name).decode(1)

    def _png(self, width: int, height: int, font_folders: list[str]) -> bytes:
        fonts = sorted(map(str, self._lettering.files)) if self._lettering else []
        try:
            return resvg_py.svg_to_bytes(
                self._markup,
                width=width,
                height=height,
                background=self._background,
                skip_system_fonts=True,
                font_files=fonts,
                font_dirs=font_folders,
            )
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in Rust is no `Exception`
            cause = error if isinstance(error, Exception) else "a number in it is out of range"
            raise InputError(f"{self._name} cannot be drawn: {cause}. Export a PNG.") from None


def _check_measurable(plain: Element) -> None:
    """A drawing with no size is as large as its shapes, unless theirs depend on its."""
    shown = plain[-1]
    if any(value.endswith("%") for element in shown.iter() for value in element.attrib.values()):
        raise Unsupported("has no size, but shapes that are a share of it", "Give it a viewBox")
