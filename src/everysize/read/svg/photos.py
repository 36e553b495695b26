"""The pictures in artwork: each is decoded once, and librsvg gets only the part that shows."""

import math
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from everysize.errors import InputError
from everysize.model.geometry import Box, Matrix
from everysize.read.decode import Source
from everysize.read.headers import JPEG_START
from everysize.read.picture import Picture
from everysize.read.svg import pictures, spaces
from everysize.read.svg.document import Unsupported
from everysize.read.svg.pictures import Embedded
from everysize.read.svg.spaces import Space

_LONGEST_SIDE = 4096  # px, of a picture that is handed on without knowing how it shows
_MARGIN = 2  # px that resampling reads around a part


class Photo(NamedTuple):
    picture: Picture
    data: bytes  # its file

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.picture.width, self.picture.height)

    @property
    def is_opaque(self) -> bool:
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

    def embedded(self, address: str) -> Embedded:
        if address not in self._known:
            self._known[address] = self.add(pictures.contents(address, "picture"))
        return self._known[address]

    def add(self, data: bytes) -> Embedded:
        try:
            source = self._open_image(data)
        except InputError as error:
            raise Unsupported(f"holds a picture that cannot be read ({error})") from None
        self._pixels += min(source.width * source.height, _LONGEST_SIDE**2)
        pictures.check_total(self._pixels)
        key = f"photo-{len(self._by_key)}"
        self._by_key[key] = Photo(Picture(source), data)
        return Embedded(key, None if source.is_vector else (source.width, source.height))

    def of(self, image: Element) -> Photo | None:
        return self._by_key.get(image.get("href", ""))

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


def whole_address(photo: Photo) -> str:
    zoom = min(_LONGEST_SIDE / max(photo.whole.width, photo.whole.height), 1)
    return _address(photo, photo.whole, zoom, zoom)


def attributes_in_window(placed: Placed, to_window: Matrix, window: Box) -> dict[str, str]:
    """For an `<image>` with just the pixels that show in a window.

    `to_window` leads from the element's coordinates to the window's pixels.
    """
    matrix = placed.matrix.then(to_window)
    shown = matrix.around(placed.part).within(window)
    if shown.area <= 0:
        return {"href": "", "width": "0", "height": "0"}
    across, down = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
    if matrix.is_upright and shown.snapped().area > 0:
        # On the window's own pixels, it is resampled only once.
        part = matrix.inverse().around(shown.snapped())
    else:
        part = matrix.inverse().around(shown.grown(_MARGIN)).grown(_MARGIN).within(placed.part)
        across, down = min(across, 1), min(down, 1)
    return spaces.box_attributes(placed.matrix.around(part)) | {
        "href": _address(placed.photo, part, across, down),
        "preserveAspectRatio": "none",
    }


def _address(photo: Photo, part: Box, across: float, down: float) -> str:
    """A part of the photo, made that many times as wide and as high."""
    size = max(round(part.width * across), 1), max(round(part.height * down), 1)
    pixels = photo.picture.window(part, size)
    return pictures.address_of(pictures.png_of(pixels, is_packed=False), "png")
