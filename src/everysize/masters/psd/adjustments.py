"""Adjustment layers, as functions of RGB (uint8 of shape (rows, columns, 3)).

Adobe does not publish these formulas. Several only come near, and `corrections` mends the rest.
"""

import struct
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from psd_tools.constants import ColorMode, Tag

from everysize.masters import rgba
from everysize.masters.psd.blending import extremes, luma, with_luma
from everysize.masters.psd.colors import ColorSpace
from everysize.masters.psd.curves import LEVELS, curve_through
from everysize.masters.psd.paints import LAST_LOCATION, color_ramp
from everysize.masters.psd.settings import number, settings_of

Adjustment = Callable[[np.ndarray], np.ndarray]

_SHARES = LEVELS / 255
_GAMMA = 2.2


def read_adjustment(source: Any, colors: ColorSpace) -> Adjustment | None:
    """None if this psd-tools layer is of another kind."""
    blocks = source.tagged_blocks
    for tag, read in _READERS.items():
        if tag not in blocks:
            continue
        stated = blocks.get_data(tag)
        if tag == Tag.BRIGHTNESS_AND_CONTRAST:
            stated = settings_of(blocks.get_data(Tag.CONTENT_GENERATOR_EXTRA_DATA)) or stated
        if stated is None and tag != Tag.INVERT:
            return _unchanged
        return read(stated, colors)
    return None


def _unchanged(colors: np.ndarray) -> np.ndarray:
    return colors


def _by_table(curves: dict[int, np.ndarray], space: ColorSpace | None = None) -> Adjustment:
    """Curves of 256 levels, by channel. Number 0 is for all, and comes after the others."""
    if space and space.channels == 1:
        curves = {0: curves.get(1, curves.get(0, LEVELS))}
    elif space and space.mode == ColorMode.LAB:
        curves = {0: curves.get(1, LEVELS)}
    whole = curves.get(0, LEVELS)
    channels = [np.interp(curves.get(channel, LEVELS), LEVELS, whole) for channel in (1, 2, 3)]
    table = np.dstack(channels).round().clip(0, 255).astype(np.uint8)
    return lambda colors: cv2.LUT(colors, table)


def _by_formula(formula: Callable[[np.ndarray], np.ndarray]) -> Adjustment:
    """`formula` is of colours from 0 to 1."""
    return lambda colors: rgba.as_levels(formula(rgba.as_shares(colors)))


def _levels(stated: Any, space: ColorSpace) -> Adjustment:
    curves = {}
    for channel, record in enumerate(list(stated)[:4]):
        span = max(record.input_ceiling - record.input_floor, 1)
        shares = ((LEVELS - record.input_floor) / span).clip(0, 1) ** (100 / max(record.gamma, 1))
        curves[channel] = np.interp(shares, (0, 1), (record.output_floor, record.output_ceiling))
    return _by_table(curves, space)


def _curves(stated: Any, space: ColorSpace) -> Adjustment:
    if stated.extra:
        drawn = {item.channel_id: item.points for item in stated.extra}
    else:
        channels = [bit for bit in range(32) if stated.version != 1 or stated.count_map >> bit & 1]
        drawn = dict(zip(channels, stated.data, strict=False))
    if stated.is_map:
        return _by_table({channel: np.array(table) for channel, table in drawn.items()}, space)
    # A point is stored as its output, then its input.
    curves = {
        channel: curve_through((x, y) for y, x in points) for channel, points in drawn.items()
    }
    return _by_table(curves, space)


def _brightness(stated: Any, space: ColorSpace) -> Adjustment:
    if not isinstance(stated, dict):
        stated = {"Brgh": stated.brightness, "Cntr": stated.contrast, "useLegacy": True}
    brightness, contrast = (
        number(stated, "Brgh", 0, -150, 150),
        number(stated, "Cntr", 0, -100, 100),
    )
    if stated.get("useLegacy"):
        if contrast > 0:
            return _by_table({0: (LEVELS + brightness - 127) * 100 / max(100 - contrast, 1) + 127})
        return _by_table({0: (LEVELS - 127) * (1 + contrast / 100) + 127 + brightness})
    # Dark tones are multiplied, and light ones are eased towards white.
    lifted = 1 - (1 - _SHARES) ** (2 ** (abs(brightness) / 110))
    if brightness < 0:
        lifted = np.interp(_SHARES, lifted, _SHARES)
    steeper = curve_through(
        [(0, 0), (63, 63 - contrast / 4), (191, 191 + contrast / 4), (255, 255)]
    )
    return _by_table({0: np.interp(lifted, _SHARES, steeper)})


def _exposure(stated: Any, space: ColorSpace) -> Adjustment:
    light = (_SHARES**_GAMMA * 2 ** np.clip(stated.exposure, -20, 20) + stated.offset).clip(0, 1)
    return _by_table({0: 255 * light ** (1 / (_GAMMA * max(stated.gamma, 0.01)))})


def _invert(stated: Any, space: ColorSpace) -> Adjustment:
    return _by_table({0: 255 - LEVELS})


def _posterize(count: int, space: ColorSpace) -> Adjustment:
    return _by_table({0: LEVELS * count // 256 * 255 / max(count - 1, 1)})


def _by_lightness(ramp: np.ndarray) -> Adjustment:
    """`ramp` is a colour for each of 256 levels."""
    table = np.ascontiguousarray(ramp, np.uint8)[None]
    return lambda colors: cv2.LUT(cv2.merge([luma(colors)] * 3), table)


def _threshold(level: int, space: ColorSpace) -> Adjustment:
    return _by_lightness(np.outer(np.where(level > LEVELS, 0, 255), (1, 1, 1)))


def _gradient_map(stated: Any, space: ColorSpace) -> Adjustment:
    stops = [
        (stop.location / LAST_LOCATION, stop.midpoint / 100, space.of_record(stop.mode, stop.color))
        for stop in stated.color_stops
    ]
    if not stops:
        return _unchanged
    method = getattr(stated.method, "value", stated.method).decode().strip()
    ramp = color_ramp(stops, stated.interpolation / LAST_LOCATION, method)
    return _by_lightness(ramp[::-1] if stated.is_reversed else ramp)


def _lightened(colors: np.ndarray, by: float) -> np.ndarray:
    return colors + by * (1 - colors if by > 0 else colors)


def _hue_and_saturation(stated: Any, space: ColorSpace) -> Adjustment:
    def colorized(colors: np.ndarray) -> np.ndarray:
        hue, saturation, lightness = stated.colorization
        hls = cv2.cvtColor(_lightened(colors, lightness / 100), cv2.COLOR_RGB2HLS)
        hls[..., 0], hls[..., 2] = hue % 360, saturation / 100
        return cv2.cvtColor(hls, cv2.COLOR_HLS2RGB)

    def shifted(colors: np.ndarray) -> np.ndarray:
        turn, saturation, lightness = stated.master
        hues = cv2.cvtColor(colors, cv2.COLOR_RGB2HLS)[..., 0]
        for edges, (own_turn, own_saturation, own_lightness) in stated.items:
            if own_turn or own_saturation or own_lightness:
                steps = [(edge - edges[0]) % 360 for edge in edges]
                weight = np.interp((hues - edges[0]) % 360, steps, (0, 1, 1, 0)).astype(np.float32)
                turn, saturation = turn + weight * own_turn, saturation + weight * own_saturation
                low, high = extremes(colors)
                goal = high if own_lightness > 0 else low
                colors = colors + (goal - colors) * weight[..., None] * abs(own_lightness) / 100
        hls = cv2.cvtColor(_lightened(colors, lightness / 100), cv2.COLOR_RGB2HLS)
        change = np.clip(saturation / 100, -1, 0.99)
        hls[..., 0] = (hls[..., 0] + turn) % 360
        hls[..., 2] = np.minimum(
            hls[..., 2] * np.where(change > 0, 1 / (1 - change), 1 + change), 1
        )
        return cv2.cvtColor(hls, cv2.COLOR_HLS2RGB)

    return _by_formula(colorized if stated.enable else shifted)


def _vibrance(block: Any, space: ColorSpace) -> Adjustment:
    stated = settings_of(block)
    vibrance, saturation = (number(stated, key, 0, -100, 100) / 100 for key in ("vibrance", "Strt"))

    def formula(colors: np.ndarray) -> np.ndarray:
        (low, high), grey = extremes(colors), luma(colors)
        return grey + (colors - grey) * (1 + saturation) * (1 + 0.6 * vibrance * (1 - high + low))

    return _by_formula(formula)


def _color_balance(stated: Any, space: ColorSpace) -> Adjustment:
    shadows, midtones, highlights = np.array([stated.shadows, stated.midtones, stated.highlights])
    if stated.luminosity:
        shadows, highlights = shadows - shadows.max(), highlights - highlights.min()
        bends = midtones - (midtones.max() + midtones.min()) / 2
    else:
        bends = midtones + (shadows + highlights) / 2
    floors, ceilings = np.maximum(-shadows, 0), 255 - np.maximum(highlights, 0)
    shares = ((LEVELS[:, None] - floors) / np.maximum(ceilings - floors, 1)).clip(0, 1)
    return _by_table(dict(enumerate(255 * (shares ** (2 ** (-bends / 100))).T, 1)))


def _black_and_white(block: Any, space: ColorSpace) -> Adjustment:
    stated = settings_of(block)
    keys = "Rd", "Yllw", "Grn", "Cyn", "Bl", "Mgnt", "Rd"
    weights = [number(stated, key, 50, -200, 300) / 100 for key in keys]
    tint = rgba.as_shares(np.array(space.color(stated.get("tintColor", {})), np.uint8))

    def formula(colors: np.ndarray) -> np.ndarray:
        low, high = extremes(colors)
        hues = cv2.cvtColor(colors, cv2.COLOR_RGB2HLS)[..., :1]
        weight = np.interp(hues, range(0, 361, 60), weights).astype(np.float32)
        grey = (low + (high - low) * weight).clip(0, 1)
        if stated.get("useTint"):
            return with_luma(np.zeros_like(colors) + tint, grey)
        return grey.repeat(3, axis=2)

    return _by_formula(formula)


def _photo_filter(stated: Any, space: ColorSpace) -> Adjustment:
    if stated.color_components is None:
        return _unchanged
    color = np.array(space.of_record(stated.color_space, stated.color_components)) / 255
    passed = (1 + (color**_GAMMA - 1) * min(stated.density / 100, 1)) ** (1 / _GAMMA)

    def formula(colors: np.ndarray) -> np.ndarray:
        filtered = colors * passed.astype(np.float32)
        return with_luma(filtered, luma(colors)) if stated.luminosity else filtered

    return _by_formula(formula)


def _channel_mixer(stated: Any, space: ColorSpace) -> Adjustment:
    # For each channel: percentages of four channels, and one of white.
    rows = [stated.data, *struct.iter_unpack(">5h", stated.unknown[:20])]
    if stated.monochrome:
        rows = [stated.data] * 3
    if len(rows) < 3 or space.mode != ColorMode.RGB:
        return _unchanged
    matrix = np.array(rows)[:, [0, 1, 2, 4]] * (1, 1, 1, 255) / 100
    return lambda colors: cv2.transform(colors, matrix)


def _selective_color(stated: Any, space: ColorSpace) -> Adjustment:
    def formula(colors: np.ndarray) -> np.ndarray:
        low, high = extremes(colors)
        red, green, blue = (plane[..., None] for plane in cv2.split(colors))
        weights = (  # reds, yellows, greens, cyans, blues, magentas, whites, neutrals and blacks
            red - np.maximum(green, blue),
            np.minimum(red, green) - blue,
            green - np.maximum(red, blue),
            np.minimum(green, blue) - red,
            blue - np.maximum(red, green),
            np.minimum(red, blue) - green,
            2 * low - 1,
            1 - abs(high - 0.5) - abs(low - 0.5),
            1 - 2 * high,
        )
        result = colors
        for weight, inks in zip(weights, stated.data[1:], strict=True):
            if any(inks):
                own, black = np.array(inks[:3], np.float32) / 100, inks[3] / 100
                change = -own - (1 + own) * black
                if not stated.method:  # "relative" to the ink that is there
                    change = change * (1 - colors)
                result = result + np.maximum(weight, 0) * np.clip(change, -colors, 1 - colors)
        return result

    return _by_formula(formula)


def _not_drawn(stated: Any, space: ColorSpace) -> Adjustment:
    return _unchanged


_READERS: dict[Tag, Callable[[Any, ColorSpace], Adjustment]] = {
    Tag.LEVELS: _levels,
    Tag.CURVES: _curves,
    Tag.BRIGHTNESS_AND_CONTRAST: _brightness,
    Tag.EXPOSURE: _exposure,
    Tag.INVERT: _invert,
    Tag.POSTERIZE: _posterize,
    Tag.THRESHOLD: _threshold,
    Tag.GRADIENT_MAP: _gradient_map,
    Tag.HUE_SATURATION: _hue_and_saturation,
    Tag.HUE_SATURATION_V4: _hue_and_saturation,
    Tag.VIBRANCE: _vibrance,
    Tag.COLOR_BALANCE: _color_balance,
    Tag.BLACK_AND_WHITE: _black_and_white,
    Tag.PHOTO_FILTER: _photo_filter,
    Tag.CHANNEL_MIXER: _channel_mixer,
    Tag.SELECTIVE_COLOR: _selective_color,
    Tag.COLOR_LOOKUP: _not_drawn,
}
