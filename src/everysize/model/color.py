"""sRGB colours, their WCAG contrast, and Oklab, where distances match what people see."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

_LEVELS = np.arange(256) / 255
LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
LUMA = np.array([0.2126, 0.7152, 0.0722])
SMALL_TEXT_CONTRAST, LARGE_TEXT_CONTRAST = 4.5, 3.0  # what WCAG AA asks for
LARGE_TEXT = 24  # px
FLARE = 0.05  # what WCAG adds to each luminance

# Ottosson's matrices: linear sRGB to cone responses, and their cube roots to Oklab.
_CONES = np.array(
    [[0.412221, 0.536333, 0.051446], [0.211903, 0.6807, 0.107397], [0.088302, 0.281719, 0.629979]]
)
_LAB = np.array(
    [
        [0.210454, 0.793618, -0.004072],
        [1.977998, -2.428592, 0.450594],
        [0.025904, 0.782772, -0.808676],
    ]
)
_FROM_CONES, _FROM_LAB = np.linalg.inv(_CONES), np.linalg.inv(_LAB)
_RED, _GREEN, _BLUE = np.outer(LUMA, LINEAR).tolist()


class Color(NamedTuple):
    red: int
    green: int
    blue: int

    @classmethod
    def from_hex(cls, text: str) -> "Color":
        """`text` is known to be as `hex` gives it."""
        return cls(*bytes.fromhex(text[1:]))

    @property
    def hex(self) -> str:
        return f"#{self.red:02x}{self.green:02x}{self.blue:02x}"

    @property
    def luminance(self) -> float:
        return _RED[self.red] + _GREEN[self.green] + _BLUE[self.blue]

    def contrast(self, other: "Color") -> float:
        one, two = self.luminance + FLARE, other.luminance + FLARE
        return max(one / two, two / one)

    def mixed(self, other: "Color", share: float) -> "Color":
        """With `other` laid over it at that opacity."""
        return Color(
            round(self.red + (other.red - self.red) * share),
            round(self.green + (other.green - self.green) * share),
            round(self.blue + (other.blue - self.blue) * share),
        )


WHITE, BLACK = Color(255, 255, 255), Color(0, 0, 0)


def required_contrast(size: float) -> float:
    return LARGE_TEXT_CONTRAST if size >= LARGE_TEXT else SMALL_TEXT_CONTRAST


def comfortable_contrast(least: float, ink_is_light: bool) -> float:
    """WCAG's ratio flatters dark text on a mid-tone, which looks muddy at the least that passes."""
    return least if ink_is_light else max(least, 6.0)


def luminance(rgb: np.ndarray) -> np.ndarray:
    """Relative luminance of 8-bit colours along the last axis."""
    return LINEAR[rgb] @ LUMA


def contrast_ratio(one: float | np.ndarray, other: np.ndarray) -> np.ndarray:
    """`Color.contrast`, for arrays of luminances."""
    one, other = one + FLARE, other + FLARE
    return np.maximum(one / other, other / one)


def oklab(rgb: ArrayLike) -> np.ndarray:
    return np.cbrt(LINEAR[np.asarray(rgb)] @ _CONES.T) @ _LAB.T


def from_oklab(lightness: float, a: float, b: float) -> Color:
    """The nearest colour that a screen can show: it gives up chroma, never hue or lightness."""
    shades = np.linspace(1, 0, 21)[:, None] * (0, a, b) + (lightness, 0, 0)
    linear = (shades @ _FROM_LAB.T) ** 3 @ _FROM_CONES.T
    shown = linear[np.argmax(((linear > -0.002) & (linear < 1.002)).all(1))]
    return Color(*np.searchsorted(LINEAR, shown).clip(0, 255).tolist())
