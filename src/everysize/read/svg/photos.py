"""The pictures in artwork: each is decoded once, and librsvg gets only the part that shows."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from everysize.memo import Memo
from everysize.model.geometry import Box, Matrix
from everysize.read.decode import Source
from everysize.read.headers import JPEG_START
from everysize.read.picture import Picture
from everysize.read.svg import pictures, spaces
from everysize.read.svg.pictures import Embedded
from everysize.read.svg.spaces import Space

_LONGEST_SIDE = 2048  # px, of a picture that is handed on without knowing how it shows
_MARGIN = 2  # px that resampling reads around a part
_KEPT_WINDOWS, _MOST_KEPT_PIXELS = 16, 2_000_000  # so at most 128 MB


class Photo(NamedTuple):
    picture: Picture
    data: bytes  # its file

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.picture.width, self.picture.height)

    @property
    def is_opaque(self) -> bool:
        if self.picture.is_vector:
            return False
        return self.data.startswith(JPEG_START) or self.picture.preview().shape[2] == 3


class Placed(NamedTuple):
    """A photo as an `<image>` shows it."""

    photo: Photo
    matrix: Matrix  # from its pixels to the element's coordinates
    part: Box  # of its pixels


class Photos:
    """In the plain tree, an `<image>` has a photo's key in place of its address."""

    def __init__(self, open_image: Callable[[bytes], Source]) -> None:
        self._open_image = open_image
        self._known: dict[str, Embedded] = {}
        self._by_key: dict[str, Photo] = {}
        self._pixels = 0
        self._whole_pngs = Memo()
        # A part in a blend mode is drawn with all that is below it, so windows come round again.
        self._recent_png = lru_cache(_KEPT_WINDOWS)(_png)

    def embedded(self, address: str) -> Embedded:
        if address not in self._known:
            self._known[address] = self.add(pictures.contents(address, "picture"))
        return self._known[address]

    def add(self, data: bytes) -> Embedded:
        source = self._open_image(data)
        side = pictures.LONGEST_SIDE
        self._pixels += 0 if source.is_vector else min(source.width * source.height, side * side)
        pictures.check_total(self._pixels)
        key = f"photo-{len(self._by_key)}"
        self._by_key[key] = Photo(Picture(source), data)
        return Embedded(key, None if source.is_vector else (source.width, source.height))

    def of(self, image: Element) -> Photo | None:
        return self._by_key.get(image.get("href", ""))

    def whole_png(self, image: Element) -> bytes:
        """For an image of which it is not known how large it shows, such as a pattern's."""
        photo = self.of(image)
        if photo is None:
            return b""
        zoom = min(_LONGEST_SIDE / max(photo.whole.width, photo.whole.height), 1)
        return self._whole_pngs.get(photo.picture, lambda: _png(photo, photo.whole, zoom, zoom))

    def placed(self, image: Element, space: Space) -> Placed | None:
        """None if it shows nothing. `space` is the element's own."""
        photo, box = self.of(image), space.box(image)
        if photo is None:
            return None
        shape = photo.whole.width / photo.whole.height
        if "width" not in image.attrib:
            box = box._replace(width=box.height * shape)
        elif "height" not in image.attrib:
            box = box._replace(height=box.width / shape)
        if not (box.width > 0 and box.height > 0):
            return None
        matrix = spaces.fitted(photo.whole, box, image)
        if not 0 < abs(matrix.then(space.matrix).determinant) < math.inf:
            return None
        return Placed(photo, matrix, matrix.inverse().around(box).within(photo.whole))

    def in_window(
        self, placed: Placed, to_window: Matrix, window: Box
    ) -> tuple[bytes, dict[str, str]]:
        """A PNG of just the pixels that show in a window, and the attributes that put it in place.

        `to_window` leads from the element's coordinates to the window's pixels.
        """
        matrix = placed.matrix.then(to_window)
        shown = matrix.around(placed.part).within(window)
        if shown.area <= 0:
            return b"", {}
        across, down = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
        if matrix.is_upright and shown.snapped().area > 0:
            # On the window's own pixels, it is resampled only once.
            part = matrix.inverse().around(shown.snapped())
        else:
            part = matrix.inverse().around(shown.grown(_MARGIN)).grown(_MARGIN).within(placed.part)
            across, down = min(across, 1), min(down, 1)
        is_small = part.area * across * down <= _MOST_KEPT_PIXELS
        png = self._recent_png if is_small else _png
        return png(placed.photo, part, across, down), placing(placed, part)


def placing(placed: Placed, part: Box) -> dict[str, str]:
    """The attributes of an `<image>` that has only this part of the photo."""
    return spaces.box_attributes(placed.matrix.around(part)) | {"preserveAspectRatio": "none"}


def _png(photo: Photo, part: Box, across: float, down: float) -> bytes:
    """A part of the photo, made that many times as wide and as high."""
    size = max(round(part.width * across), 1), max(round(part.height * down), 1)
    return pictures.png_of(photo.picture.window(part, size), is_packed=False)
