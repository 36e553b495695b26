"""A photo or a logo, decoded no larger than its use needs."""

import copy
import math
from os import PathLike, fspath

import cv2
import cykooz_resizer as resizer
import numpy as np
from PIL import Image

from everysize import limits
from everysize.errors import InputError
from everysize.memo import Memo
from everysize.model.geometry import Box
from everysize.model.matte import Matte
from everysize.read import decode
from everysize.read.files import read_bytes
from everysize.read.headers import PDF_START
from everysize.read.matte import unmixed, unpacked
from everysize.workers import pool

cv2.setNumThreads(0)  # the worker pool is the only source of threads

Photo = str | PathLike[str] | bytes | np.ndarray | Image.Image

_BASE_SIDE = 950  # the first decode is at least this long: enough for all banners of most photos
_VECTOR_BASE_LEVEL = 4
_STRETCH = 1.05  # enlarging by less than this is not worth a second decode
_PREVIEW_SIDE = 512
_SMALL_PART = 0.1  # of a drawing
_KEPT_PIXELS = 2048 * 2048  # in a level of a drawing whose windows can also be drawn one by one


class Picture:
    """Pixels at any scale, from a pyramid of halvings.

    The level that is decoded first depends on the photo alone, and so the pixels of one size
    never depend on which other sizes were asked for. Four channels mean premultiplied alpha.
    """

    def __init__(self, photo: Photo | decode.Source, kind: str = "photo") -> None:
        if isinstance(photo, decode.Source):
            self._source = photo
        elif isinstance(photo, str | PathLike):
            data = read_bytes(fspath(photo), kind, limits.IMAGE_BYTES)
            self._source = _open_file(data, f"the {kind} {fspath(photo)}")
        elif isinstance(photo, bytes):
            self._source = _open_file(photo, f"the {kind}")
        elif isinstance(photo, np.ndarray):
            self._source = decode.open_array(photo)
        elif isinstance(photo, Image.Image):
            self._source = decode.open_pillow(photo)
        else:
            raise InputError(
                f"a {kind} is a path, bytes, an array or a Pillow image, "
                f"not {type(photo).__name__}."
            )
        self.width, self.height = self._source.width, self._source.height
        self.is_vector = self._source.is_vector
        self.missing_fonts = self._source.missing_fonts  # of an SVG's text
        halvings = int(math.log2(max(self.width / _BASE_SIDE, self.height / _BASE_SIDE, 1)))
        self._base = _VECTOR_BASE_LEVEL if self.is_vector else min(halvings, 3)
        self._memo = Memo()
        self._started: set[int] = set()  # levels
        self.is_surrounded = False

    def full_size(self) -> np.ndarray:
        return self._level(0)

    def preview(self) -> np.ndarray:
        """The small copy that every analysis starts from."""
        zoom = min(_PREVIEW_SIDE / max(self.width, self.height), 1)
        size = max(round(self.width * zoom), 1), max(round(self.height * zoom), 1)
        return self._memo.get(
            "preview", lambda: self.window(Box(0, 0, self.width, self.height), size)
        )

    def cut_out(self, matte: Matte | None) -> "Picture":
        """With the transparency that the matte gives it, if there is one."""
        if matte is None:
            return self
        return self._memo.get(matte, lambda: _cut_out(self, matte))

    def surrounded(self) -> "Picture":
        """The same, but a window may reach past its edges, where it is clear."""
        picture = copy.copy(self)
        picture.is_surrounded = True
        return picture

    def window(self, source: Box, size: tuple[int, int]) -> np.ndarray:
        """`source`, in full-size pixels, resampled to `size` with a Lanczos filter."""
        shrink = min(source.width / size[0], source.height / size[1])
        number = self._level_for(shrink)
        if self._source.window and (shrink < 1 or not self._is_worth_keeping(number, source)):
            if not self.is_surrounded:
                source = source.within(Box(0, 0, self.width, self.height))
            return self._source.window(source, size)
        level = self._level(number)
        rows, columns = level.shape[:2]
        wanted = source.scaled(columns / self.width, rows / self.height)
        if self.is_surrounded:
            # Lanczos rings, which shows as hollow strokes in enlarged letters.
            kind = resizer.FilterType.catmull_rom if shrink < 1 else resizer.FilterType.lanczos3
            return _resampled(*_on_clear_ground(level, wanted, size), size, kind)
        return _resampled(level, wanted.within(Box(0, 0, columns, rows)), size)

    def start_decoding(self, shrink: float) -> None:
        """On the pool, if a window that is shrunk so many times needs a finer decode."""
        number = self._level_for(shrink)
        if number < self._base and not self.is_vector and number not in self._started:
            self._started.add(number)
            pool().submit(self._level, number)

    def _level_for(self, shrink: float) -> int:
        number = int(math.log2(max(shrink, 1)))
        if number >= self._base:
            # Halving averages, which blurs: leave the last of the work to the better filter.
            return max(int(math.log2(max(shrink / 1.4, 1))), self._base)
        return self._base if shrink * _STRETCH >= 2**self._base else number

    def _is_worth_keeping(self, number: int, source: Box) -> bool:
        """Whether to draw that level of a drawing whole, for this window and those like it."""
        area = self.width * self.height
        is_one_of_many = source.area < _SMALL_PART * area  # such as a word of a paragraph
        return (is_one_of_many or self._source.is_intricate) and area / 4**number <= _KEPT_PIXELS

    def _level(self, number: int) -> np.ndarray:
        """The picture halved `number` times."""

        def compute() -> np.ndarray:
            if number <= self._base:
                return self._source.decode(2**number)
            finer = self._level(number - 1)
            rows, columns = finer.shape[:2]
            # At 2:1 a linear filter is the mean of four pixels.
            return cv2.resize(finer, (max(columns // 2, 1), max(rows // 2, 1)))

        return self._memo.get(number, compute)


def _filter_reach(wanted: Box, size: tuple[int, int]) -> Box:
    """The whole pixels that resampling `wanted` to `size` draws on."""
    return wanted.grown(3 * max(wanted.width / size[0], 1) + 1).snapped()


def _resampled(
    pixels: np.ndarray,
    wanted: Box,
    size: tuple[int, int],
    filter: resizer.FilterType = resizer.FilterType.lanczos3,
) -> np.ndarray:
    rows, columns, channels = pixels.shape
    reach = _filter_reach(wanted, size).within(Box(0, 0, columns, rows))
    x, y, width, height = wanted.moved(-reach.x, -reach.y)
    crop = resizer.CropBox(
        x, y, min(width, reach.width - x - 1e-6), min(height, reach.height - y - 1e-6)
    )
    kind = resizer.PixelType.U8x4 if channels == 4 else resizer.PixelType.U8x3
    result = resizer.ImageData(*size, kind)
    resizer.Resizer().resize(
        resizer.ImageData(
            int(reach.width), int(reach.height), kind, pixels[reach.slices].tobytes()
        ),
        result,
        resizer.ResizeOptions(
            resize_alg=resizer.ResizeAlg.convolution(filter), crop_box=crop, use_alpha=False
        ),
    )
    return np.frombuffer(result.get_buffer(), np.uint8).reshape(size[1], size[0], channels)


def _on_clear_ground(
    pixels: np.ndarray, wanted: Box, size: tuple[int, int]
) -> tuple[np.ndarray, Box]:
    """RGBA that holds all that resampling `wanted` draws on, and where `wanted` lies in it."""
    reach = _filter_reach(wanted, size)
    shared = reach.within(Box(0, 0, pixels.shape[1], pixels.shape[0]))
    ground = np.zeros((int(reach.height), int(reach.width), 4), np.uint8)
    if shared.area:
        part = ground[shared.moved(-reach.x, -reach.y).slices]
        part[..., 3] = 255
        part[..., : pixels.shape[2]] = pixels[shared.slices]
    return ground, wanted.moved(-reach.x, -reach.y)


def _open_file(data: bytes, name: str) -> decode.Source:
    if decode.is_svg(data):
        from everysize.read.svg.drawing import open_drawing

        return open_drawing(data, name)
    if data.startswith(PDF_START):
        from everysize.read.pdf import open_pdf

        return open_pdf(data, name)
    return decode.open_file(data, name)


def _cut_out(picture: Picture, matte: Matte) -> Picture:
    """It is unmixed once, at the matte's own scale: at any other, its edge would get a halo."""
    alpha, backdrop = unpacked(matte)
    rows, columns = alpha.shape
    subject = unmixed(flattened(picture.window(matte.box, (columns, rows))), alpha, backdrop)
    scale = columns / matte.box.width
    left, top, right, bottom = (
        max(round(margin * scale), 0)
        for margin in (
            matte.box.x,
            matte.box.y,
            picture.width - matte.box.right,
            picture.height - matte.box.bottom,
        )
    )
    whole = cv2.copyMakeBorder(subject, top, bottom, left, right, cv2.BORDER_CONSTANT)

    def shrunk(shrink: int) -> np.ndarray:
        zoom = 1 / (shrink * scale)
        if zoom >= 1 or min(whole.shape[:2]) * zoom < 1:
            return whole
        return cv2.resize(whole, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)

    return Picture(decode.Source(picture.width, picture.height, shrunk))


def flattened(pixels: np.ndarray, ground: int = 255) -> np.ndarray:
    """RGB pixels, with any transparency laid over a grey."""
    if pixels.shape[2] == 3:
        return pixels
    behind = cv2.convertScaleAbs(255 - pixels[..., 3], alpha=ground / 255)
    return cv2.add(
        cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), cv2.cvtColor(behind, cv2.COLOR_GRAY2RGB)
    )


def straight(pixels: np.ndarray) -> np.ndarray:
    """RGB as it is, or resampled RGBA with its alpha no longer multiplied in."""
    if pixels.shape[2] == 3:
        return pixels
    # Ringing can leave a colour above its alpha.
    return cv2.cvtColor(np.minimum(pixels, pixels[..., 3:]), cv2.COLOR_mRGBA2RGBA)
