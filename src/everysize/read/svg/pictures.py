"""The pictures in a drawing, which are read like any photo and handed on as PNG."""

import base64
import binascii
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

import cv2
import numpy as np

from everysize import limits
from everysize.read.decode import Source
from everysize.read.picture import straight
from everysize.read.svg.document import OverLimit, Unsupported, linked

LONGEST_SIDE = 4096  # a larger picture is halved until it is no longer
_DRAWING_SHRINK = 4  # of an SVG within the SVG


class Embedded(NamedTuple):
    address: str  # a `data:` address
    size: tuple[int, int] | None  # in the user's file; a drawing has none


class Pictures:
    def __init__(self, open_image: Callable[[bytes], Source]) -> None:
        self._open_image = open_image
        self._known: dict[str, Embedded] = {}
        self._pixels = 0

    def __len__(self) -> int:
        return len(self._known)

    def embedded(self, address: str) -> Embedded:
        if address not in self._known:
            self._known[address] = self._converted(self._open_image(contents(address, "picture")))
        return self._known[address]

    def _converted(self, source: Source) -> Embedded:
        shrink = _DRAWING_SHRINK if source.is_vector else 1
        while max(source.width, source.height) > LONGEST_SIDE * shrink:
            shrink *= 2
        self._pixels += source.width * source.height // shrink**2
        check_total(self._pixels)
        size = None if source.is_vector else (source.width, source.height)
        return Embedded(address_of(png_of(source.decode(shrink)), "png"), size)


def check_total(pixels: int) -> None:
    if pixels > limits.SVG_PICTURE_PIXELS:
        megapixels = limits.SVG_PICTURE_PIXELS // 10**6
        raise OverLimit(
            f"holds over the limit of {megapixels} megapixels of pictures", "Export a PNG"
        )


def png_of(pixels: np.ndarray, is_packed: bool = True) -> bytes:
    """RGB or premultiplied RGBA as a file. One that is not packed is quicker to make and read."""
    order = cv2.COLOR_RGBA2BGRA if pixels.shape[2] == 4 else cv2.COLOR_RGB2BGR
    unpacked = [cv2.IMWRITE_PNG_COMPRESSION, 0, cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_NONE]
    stored = cv2.cvtColor(straight(pixels), order)
    return bytes(cv2.imencode(".png", stored, [] if is_packed else unpacked)[1])


def address_of(data: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def contents(address: str, kind: str) -> bytes:
    """The bytes in a `data:` address. Any other is a link, and is refused."""
    header, _, body = address.partition(",")
    if not header.lower().startswith("data:"):
        raise linked(kind, address)
    data = unquote_to_bytes(body)
    if not header.lower().endswith(";base64"):
        return data
    try:
        return base64.b64decode(data + b"==")  # some programs leave the padding out
    except binascii.Error:
        raise Unsupported(f"holds a damaged {kind}", "Export it again") from None
