"""A parsed file: its channels as arrays, and the settings that all its layers share."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from psd_tools import ParseLimitError, PSDDecompressionWarning
from psd_tools.constants import ColorMode, Compression, Resource, Tag

from everysize.errors import InputError
from everysize.masters import limits, rgba
from everysize.masters.psd.colors import ColorSpace, plane_of
from everysize.masters.psd.parsing import parsed
from everysize.memo import Memo
from everysize.model.geometry import Box

# It logs every block that it does not know, none of which changes the picture.
logging.getLogger("psd_tools").addHandler(logging.NullHandler())

ALPHA, MASK, MASK_BESIDE_PATH = -1, -2, -3  # channels' numbers
_MOST_CHANNELS = 5  # that a picture needs: four inks and alpha


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Wraps whatever asks psd-tools for data, which it parses late and fails on in many ways."""
    # It would only warn of damaged pixels, and put black in their place.
    strictly = warnings.catch_warnings(action="error", category=PSDDecompressionWarning)
    with explained(name), strictly:
        yield


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Wraps work on a file's numbers, which damage can make anything. It is safe in threads."""
    try:
        with np.errstate(all="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"{name} is cut short, damaged or not a Photoshop file. Save it again as PSD or PSB."
        ) from error


class Document:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name  # for messages
        try:
            self.psd = parsed(data)
        except ParseLimitError:
            raise InputError(
                f"{name} has too many layers, paths or groups within groups to be read. "
                "Save a copy with fewer."
            ) from None
        self.box = Box(0, 0, self.psd.width, self.psd.height)
        resources = self.psd.image_resources
        # 32 bits hold linear light, and `plane_of` undoes that instead of the profile.
        profile = resources.get_data(Resource.ICC_PROFILE) if self.psd.depth < 32 else None
        palette = self.psd.low_level.color_mode_data.value
        self.colors = ColorSpace(self.psd.color_mode, profile, palette)
        self.light_angle = resources.get_data(Resource.GLOBAL_ANGLE, 120)  # degrees
        self.light_altitude = resources.get_data(Resource.GLOBAL_ALTITUDE, 30)
        stated = resources.get_data(Resource.RESOLUTION_INFO)
        self.resolution = stated.horizontal / 2**16 if stated else 72  # pixels to the inch
        self.originals = Memo()  # smart objects' files, opened
        self._patterns: dict[str, np.ndarray | None] = {}

    def check_all_pixels(self, count: float) -> None:
        limits.check(self.name, count, limits.PSD_ALL_LAYERS_PIXELS, "pixels in its visible layers")

    def check_size(self, box: Box, what: str) -> None:
        limits.check_size(f"{what} in {self.name}", box.width, box.height, limits.PSD_LAYER_PIXELS)

    def channel(self, source: Any, number: int, box: Box) -> np.ndarray | None:
        """One of a psd-tools layer's channels, which fills `box`."""
        columns, rows, depth = int(box.width), int(box.height), self.psd.depth
        for info, channel in zip(source.low_level.channel_info, source._channels, strict=True):
            if info.id == number and channel.data and box.area:
                self._check_complete(channel, rows)
                data = channel.get_data(columns, rows, depth, self.psd.version)
                return plane_of(data, columns, rows, depth, is_color=number >= 0)
        return None

    def layer_pixels(self, source: Any, box: Box) -> np.ndarray:
        """Premultiplied RGBA."""
        planes = [self.channel(source, number, box) for number in range(self.colors.channels)]
        colors = [plane for plane in planes if plane is not None]
        if len(colors) < len(planes):
            raise ValueError("a layer lacks a channel")
        return _with_alpha(self.colors.rgb(colors), self.channel(source, ALPHA, box))

    def saved_picture(self, frame: Box) -> np.ndarray | None:
        """A canvas as Photoshop drew it, over white. None if there is nothing to compare with.

        Photoshop leaves it out unless "Maximize Compatibility" is on.
        """
        if not len(self.psd) or not self.psd.has_preview():
            return None
        if not self.box.holds(frame) or self.box.area > limits.PSD_COMPARED_PIXELS:
            return None
        return rgba.over_white(self.composite[frame.slices])

    @cached_property
    def composite(self) -> np.ndarray:
        """The picture that was saved with the layers, as premultiplied RGBA."""
        self.check_size(self.box, "the canvas")
        header, count = self.psd.low_level.header, self.colors.channels
        levels = self.box.area * header.channels
        most = _MOST_CHANNELS * limits.PSD_LAYER_PIXELS
        limits.check(self.name, levels, most, "pixels in all its channels", "Delete the spare ones")
        self._check_complete(self.psd.low_level.image_data, header.height * header.channels)
        stored: Any = self.psd.low_level.image_data.get_data(header)
        planes = [
            plane_of(data, header.width, header.height, header.depth, is_color=number < count)
            for number, data in enumerate(stored[: count + 1])
        ]
        pixels = rgba.opaque(self.colors.rgb(planes[:count]))
        if len(planes) > count and self._has_transparency():
            # Its colours are stored as they look over white.
            return cv2.subtract(pixels, cv2.merge([~planes[count]] * 4))
        return pixels

    def pattern(self, key: str) -> np.ndarray | None:
        """One tile, as premultiplied RGBA."""
        if key not in self._patterns:
            self._patterns[key] = None
            for tag in (Tag.PATTERNS1, Tag.PATTERNS2, Tag.PATTERNS3):
                for pattern in self.block(tag) or ():
                    if pattern.pattern_id == key:
                        self._patterns[key] = self._tile(pattern)
        return self._patterns[key]

    def block(self, tag: Tag) -> Any:
        blocks = self.psd.tagged_blocks
        return blocks.get_data(tag) if blocks else None

    def _check_complete(self, stored: Any, rows: int) -> None:
        """psd-tools would take missing rows for black ones."""
        if stored.compression == Compression.RLE:
            lengths = np.frombuffer(stored.data, ">u2" if self.psd.version == 1 else ">u4", rows)
            if lengths.nbytes + int(lengths.sum()) > len(stored.data):
                raise ValueError("rows are missing")

    def _has_transparency(self) -> bool:
        """Whether the composite's first spare channel is its alpha, and not a saved selection."""
        layers = self.psd.low_level.layer_and_mask_information.layer_info
        if layers is not None and layers.layer_count < 0:
            return True
        tags = (
            Tag.SAVING_MERGED_TRANSPARENCY,
            Tag.SAVING_MERGED_TRANSPARENCY16,
            Tag.SAVING_MERGED_TRANSPARENCY32,
        )
        return any(tag in (self.psd.tagged_blocks or ()) for tag in tags)

    def _tile(self, pattern: Any) -> np.ndarray:
        planes = []
        for channel in pattern.data.channels:
            if channel.is_written and channel.rectangle:
                top, left, bottom, right = channel.rectangle
                self.check_size(Box.between(left, top, right, bottom), "a pattern")
                data = channel.get_data()
                planes.append(plane_of(data, right - left, bottom - top, channel.depth, True))
        space = self.colors
        if pattern.image_mode == ColorMode.INDEXED:
            palette = np.array(pattern.color_table, np.uint8).T.tobytes()
            space = ColorSpace(ColorMode.INDEXED, palette=palette)
        elif pattern.image_mode != space.mode:
            space = ColorSpace(pattern.image_mode)
        alpha = planes[-1] if len(planes) > space.channels else None
        return _with_alpha(space.rgb(planes[: space.channels]), alpha)


def has_channel(source: Any, number: int) -> bool:
    """Whether a psd-tools layer has any data for it."""
    return any(info.id == number and info.length > 2 for info in source.low_level.channel_info)


def _with_alpha(colors: np.ndarray, alpha: np.ndarray | None) -> np.ndarray:
    pixels = rgba.opaque(colors)
    if alpha is None or alpha.min() == 255:
        return pixels
    return rgba.faded(pixels, alpha)
