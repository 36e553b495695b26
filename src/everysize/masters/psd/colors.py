"""A document's channels and colour settings, in any mode and depth, as 8-bit sRGB."""

import colorsys
import io
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from PIL import Image
from psd_tools.constants import ColorMode, ColorSpaceID

from everysize.masters.psd.settings import Settings, number, share
from everysize.model.color import BLACK, Color
from everysize.read import srgb

_CHANNELS = {ColorMode.RGB: 3, ColorMode.LAB: 3, ColorMode.CMYK: 4}  # and 1 in the other modes


def plane_of(data: bytes, columns: int, rows: int, depth: int, is_color: bool) -> np.ndarray:
    """One decompressed channel as uint8 of shape (rows, columns)."""
    if depth == 1:
        bits = np.unpackbits(np.frombuffer(data, np.uint8).reshape(rows, -1), axis=1)
        return (1 - bits[:, :columns]) * np.uint8(255)
    if depth == 32:
        shares = np.nan_to_num(np.frombuffer(data, ">f4").reshape(rows, columns)).clip(0, 1)
        if is_color:  # linear light
            shares = np.where(
                shares < 0.0031308, 12.92 * shares, 1.055 * shares ** (1 / 2.4) - 0.055
            )
        return (shares * 255).round().astype(np.uint8)
    # The first byte of a 16-bit level is the 8-bit one.
    return np.frombuffer(data, np.uint8)[:: depth // 8].reshape(rows, columns)


class ColorSpace:
    def __init__(self, mode: ColorMode, profile: bytes | None = None, palette: bytes = b"") -> None:
        self.mode = mode
        self.channels = _CHANNELS.get(mode, 1)
        self._profile = profile
        self._palette = palette

    def rgb(self, planes: Sequence[np.ndarray]) -> np.ndarray:
        """Its colour channels, as stored, in sRGB of shape (rows, columns, 3)."""
        if self.channels == 1:
            return self._levels[planes[0]]
        pixels = cv2.merge(planes)
        if self.mode == ColorMode.LAB:
            return cv2.cvtColor(pixels, cv2.COLOR_Lab2RGB)
        if self.mode == ColorMode.CMYK:
            inks = Image.frombuffer("CMYK", pixels.shape[1::-1], ~pixels, "raw", "CMYK", 0, 1)
            return np.array(self._from_inks.apply(inks))
        return pixels if self._is_srgb else srgb.converted(pixels, self._profile)

    def color(self, settings: Settings) -> Color:
        """A colour that an effect or a fill states, in any of the colour picker's models."""
        if "Rd" in settings:
            return self.of_shares(
                [number(settings, k, 0, 0, 255) / 255 for k in ("Rd", "Grn", "Bl")]
            )
        if "redFloat" in settings:
            return self.of_shares([settings[f"{name}Float"] for name in ("red", "green", "blue")])
        if "Cyn" in settings:
            return self.of_shares([share(settings, key) for key in ("Cyn", "Mgnt", "Ylw", "Blck")])
        if "Gry" in settings:
            return self.of_shares([1 - share(settings, "Gry")])
        if "Brgh" in settings:
            hue = number(settings, "H", 0, 0, 360) / 360
            rgb = colorsys.hsv_to_rgb(hue, share(settings, "Strt"), share(settings, "Brgh"))
            return self.of_shares(rgb)
        if "Lmnc" in settings:
            a, b = (number(settings, key, 0, -128, 127) + 128 for key in "AB")
            return ColorSpace(ColorMode.LAB)._of_stored([share(settings, "Lmnc"), a / 255, b / 255])
        return BLACK

    def of_record(self, model: int, values: Sequence[int]) -> Color:
        """A colour that an adjustment states, as four 16-bit numbers."""
        shares = [value / 65535 for value in values]
        if model == ColorSpaceID.HSB:
            return self.of_shares(colorsys.hsv_to_rgb(*shares[:3]))
        if model == ColorSpaceID.CMYK:
            return self.of_shares([1 - paper for paper in shares])
        if model == ColorSpaceID.GRAYSCALE:
            return self.color({"Gry": values[0] / 100})
        if model == ColorSpaceID.LAB:
            lightness, a, b = np.array(values[:3], np.uint16).view(np.int16) / 100
            return self.color({"Lmnc": lightness, "A": a, "B": b})
        return self.of_shares(shares[:3])

    def of_shares(self, shares: Sequence[float]) -> Color:
        """A grey's lightness, or RGB, or the four inks, each from 0 to 1."""
        mode = {1: ColorMode.GRAYSCALE, 3: ColorMode.RGB, 4: ColorMode.CMYK}[len(shares)]
        if mode == ColorMode.CMYK:
            shares = [1 - ink for ink in shares]
        space = self if mode == self.mode else ColorSpace(mode)
        return space._of_stored(shares)

    def _of_stored(self, shares: Sequence[float]) -> Color:
        levels = (np.clip(shares, 0, 1) * 255).round().astype(np.uint8)
        return Color(*self.rgb(list(levels.reshape(-1, 1, 1)))[0, 0].tolist())

    @cached_property
    def _is_srgb(self) -> bool:
        return srgb.is_srgb(self._profile)

    @cached_property
    def _levels(self) -> np.ndarray:
        """The colour of each level of a single channel, of shape (256, 3)."""
        if self.mode == ColorMode.INDEXED:
            return np.frombuffer(self._palette, np.uint8, 768).reshape(3, 256).T
        ramp = Image.fromarray(np.arange(256, dtype=np.uint8)[None])
        transform = _to_srgb(self._profile, "L")
        return np.asarray(transform.apply(ramp) if transform else ramp.convert("RGB"))[0]

    @cached_property
    def _from_inks(self) -> Any:
        from importlib.resources import files

        # Without a profile, Adobe's programs take inks to be SWOP.
        swop = files("everysize.read") / "swop.icc"
        return _to_srgb(self._profile, "CMYK") or _to_srgb(swop.read_bytes(), "CMYK")


def _to_srgb(profile: bytes | None, mode: str) -> Any:
    """None if there is no profile that suits Pillow's `mode`."""
    if not profile:
        return None
    from PIL import ImageCms

    try:
        return ImageCms.buildTransform(
            io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB"
        )
    except ImageCms.PyCMSError:
        return None
