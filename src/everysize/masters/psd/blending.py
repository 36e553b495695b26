"""Photoshop's blend modes. Formulas take colours from 0 to 1: what is below, then what is above."""

from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from everysize.masters import rgba
from everysize.masters.blends import NORMAL, plain_name

Formula = Callable[[np.ndarray, np.ndarray], np.ndarray]

PASS_THROUGH = "passthrough"

_TINY = 1e-6
_LUMA = np.array([[0.3, 0.59, 0.11]], np.float32)
# In these modes a layer's fill opacity moves its colour towards the level that does nothing.
_NEUTRAL_LEVELS = {
    "colorburn": 255,
    "linearburn": 255,
    "colordodge": 0,
    "lineardodge": 0,
    "difference": 0,
    "vividlight": 128,
    "linearlight": 128,
}
_ABBREVIATIONS = {
    "Nrml": NORMAL,
    "Drkn": "darken",
    "Mltp": "multiply",
    "CBrn": "colorburn",
    "Lghn": "lighten",
    "Scrn": "screen",
    "CDdg": "colordodge",
    "Ovrl": "overlay",
    "SftL": "softlight",
    "HrdL": "hardlight",
    "Dfrn": "difference",
    "Xclu": "exclusion",
    "H": "hue",
    "Strt": "saturation",
    "Clr": "color",
    "Lmns": "luminosity",
    "blendSubtraction": "subtract",
    "blendDivide": "divide",
}


def mode_named(name: str) -> str:
    """From any of its spellings in a file. Dissolve, which is noise, counts as normal."""
    mode = _ABBREVIATIONS.get(name, plain_name(name))
    if mode == PASS_THROUGH or mode in _BY_CHANNEL or mode in _BY_COLOR:
        return mode
    return NORMAL


def blended(below: np.ndarray, above: np.ndarray, mode: str, fill: float = 1) -> np.ndarray:
    """Of premultiplied RGBA. `fill` is the fill opacity of `above`."""
    if mode in (NORMAL, PASS_THROUGH):
        return rgba.over(below, rgba.faded(above, fill))
    colors = own = rgba.colors_of(above)
    strength = fill
    if mode in _NEUTRAL_LEVELS:
        colors = cv2.convertScaleAbs(own, alpha=fill, beta=_NEUTRAL_LEVELS[mode] * (1 - fill))
        strength = 1
    mixture = rgba.opaque(blended_colors(rgba.colors_of(below), colors, mode))
    if rgba.is_opaque(below):  # as it mostly is, which saves half the work
        return rgba.mixed(below, mixture, rgba.faded(rgba.alpha_of(above), strength))
    # Where there is nothing below to blend with, it shows its own colour.
    shown = rgba.mixed(
        rgba.faded(rgba.opaque(own), fill), rgba.faded(mixture, strength), rgba.alpha_of(below)
    )
    return rgba.over(below, rgba.faded(shown, rgba.alpha_of(above)))


def blended_colors(below: np.ndarray, above: np.ndarray, mode: str) -> np.ndarray:
    """Of RGB, as uint8."""
    if mode in _BY_CHANNEL:
        rows = len(below)
        pairs = cv2.merge([above.reshape(rows, -1), below.reshape(rows, -1)]).view("<u2")
        return _table(mode)[pairs].reshape(below.shape)
    if mode in _BY_COLOR:
        return rgba.as_levels(_BY_COLOR[mode](rgba.as_shares(below), rgba.as_shares(above)))
    return above


def luma(colors: np.ndarray) -> np.ndarray:
    """Of shape (rows, columns, 1)."""
    return cv2.transform(colors, _LUMA)[..., None]


def extremes(colors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's lowest and highest channel, of shape (rows, columns, 1)."""
    red, green, blue = cv2.split(colors)
    low, high = np.minimum(np.minimum(red, green), blue), np.maximum(np.maximum(red, green), blue)
    return low[..., None], high[..., None]


def with_luma(colors: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Lighter or darker, and as much greyer as keeps it between 0 and 1."""
    tint = colors - luma(colors)
    low, high = extremes(tint)
    room = np.minimum(wanted / np.maximum(-low, _TINY), (1 - wanted) / np.maximum(high, _TINY))
    return wanted + tint * np.minimum(room, 1)


def _with_saturation(colors: np.ndarray, model: np.ndarray) -> np.ndarray:
    (low, high), (model_low, model_high) = extremes(colors), extremes(model)
    return (colors - low) * ((model_high - model_low) / np.maximum(high - low, _TINY))


@cache
def _table(mode: str) -> np.ndarray:
    """The result for every pair of levels, at 256 times the one below plus the one above."""
    below, above = rgba.as_shares(np.indices((256, 256), np.uint8))
    return rgba.as_levels(_BY_CHANNEL[mode](below, above).astype(np.float32).clip(0, 1)).ravel()


def _burn(below: np.ndarray, above: np.ndarray) -> np.ndarray:
    return 1 - (1 - below) / np.maximum(above, _TINY)


def _dodge(below: np.ndarray, above: np.ndarray) -> np.ndarray:
    return below / np.maximum(1 - above, _TINY)


def _screen(below: np.ndarray, above: np.ndarray) -> np.ndarray:
    return below + above - below * above


def _halves(darken: Formula, lighten: Formula) -> Formula:
    """A mode that darkens under dark colours and lightens under light ones."""

    def formula(below: np.ndarray, above: np.ndarray) -> np.ndarray:
        return np.where(above <= 0.5, darken(below, 2 * above), lighten(below, 2 * above - 1))

    return formula


_hard_light = _halves(np.multiply, _screen)

_BY_CHANNEL: dict[str, Formula] = {
    "darken": np.minimum,
    "multiply": np.multiply,
    "colorburn": _burn,
    "linearburn": lambda below, above: below + above - 1,
    "lighten": np.maximum,
    "screen": _screen,
    "colordodge": _dodge,
    "lineardodge": np.add,
    "overlay": lambda below, above: _hard_light(above, below),
    "softlight": _halves(
        lambda below, above: below - (1 - above) * below * (1 - below),
        lambda below, above: below + above * (np.sqrt(below) - below),
    ),
    "hardlight": _hard_light,
    "vividlight": _halves(_burn, _dodge),
    "linearlight": lambda below, above: below + 2 * above - 1,
    "pinlight": _halves(np.minimum, np.maximum),
    "hardmix": lambda below, above: below + above >= 1,
    "difference": lambda below, above: abs(below - above),
    "exclusion": lambda below, above: below + above - 2 * below * above,
    "subtract": np.subtract,
    "divide": lambda below, above: below / np.maximum(above, _TINY),
}
_BY_COLOR: dict[str, Formula] = {
    "darkercolor": lambda below, above: np.where(luma(above) < luma(below), above, below),
    "lightercolor": lambda below, above: np.where(luma(above) > luma(below), above, below),
    "hue": lambda below, above: with_luma(_with_saturation(above, below), luma(below)),
    "saturation": lambda below, above: with_luma(_with_saturation(below, above), luma(below)),
    "color": lambda below, above: with_luma(above, luma(below)),
    "luminosity": lambda below, above: with_luma(below, luma(above)),
}
