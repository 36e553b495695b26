"""An ad's colours. They come from the brand, the photo and the logo, and never from the size."""

import math
from typing import NamedTuple

import numpy as np

from everysize.layout.brief import Brief
from everysize.model.analysis import Analysis, Artwork
from everysize.model.color import (
    BLACK,
    LUMA,
    WHITE,
    Color,
    comfortable_contrast,
    from_oklab,
    luminance,
    oklab,
)

_VIVID, _BRAND_COLOUR = 0.09, 0.05  # the chroma from which a photo's or a logo's colour counts
VISIBLE = 0.4  # of `visibility`: below it, a logo gets a tab to sit on
_DISTINCT = 0.2  # the distance in Oklab at which a button stands out
_MUDDY_HUES = (math.radians(45), math.radians(125))  # yellows, which turn brown and olive when dark


class Palette(NamedTuple):
    ground: Color  # panels, scrims, and what lies behind a cut-out
    ink: Color  # text
    accent: Color  # buttons and badges

    @property
    def is_dark(self) -> bool:
        return self.ink.luminance > self.ground.luminance

    def label_on(self, fill: Color) -> Color:
        dark = min(self.ground, self.ink, key=lambda color: color.luminance)
        return next(color for color in (WHITE, dark, BLACK) if color.contrast(fill) >= 4.5)


def choose_palette(brief: Brief, analysis: Analysis) -> Palette:
    design, logo, headline = brief.design, brief.full.piece("logo"), brief.full.piece("headline")
    colors = analysis.colors[1::3, 1::3].reshape(-1, 3)
    lab = oklab(colors)
    body = analysis.subject.mask[1::3, 1::3].ravel() * bool(analysis.subject.parts)
    calm = (1.001 - body) * np.exp(-5 * analysis.busyness[1::3, 1::3].ravel())
    is_cutout = analysis.alpha is not None
    wall = _dominant(lab, body if is_cutout else calm)
    plain = analysis.plainness > 0.5

    extendable, middle = np.exp(-8 * analysis.edges.mean(1)), len(analysis.backdrop) // 2
    beyond = analysis.backdrop[[middle, 0, middle, -1], [0, middle, -1, middle]]

    def suited(dark: bool) -> Palette:
        stated = headline.element.color if headline and not headline.is_filled else None
        ground = design.background or _nearest(
            design.palette, _ground(wall, dark, plain and not is_cutout), dark
        )
        own = (
            WHITE
            if ground.contrast(WHITE) >= ground.contrast(BLACK)
            else from_oklab(0.2, *(wall[1:] * 0.25))
        )
        brand = [color for color in design.palette if color.contrast(ground) >= 7]
        ink = stated or max(brand, key=ground.contrast, default=own)
        if ink.contrast(ground) < 4.8 and not design.background:
            ground = max(
                (ground, from_oklab(0.17, 0, 0), WHITE, BLACK),
                key=lambda g: min(ink.contrast(g), 4.8),
            )
        elif ink.contrast(ground) < 4.5 and not stated:
            ink = max(WHITE, BLACK, key=ground.contrast)
        return Palette(ground, ink, ink)

    def strain(palette: Palette) -> float:
        hidden = (
            1
            - max(
                (visibility(art, np.array([palette.ground]))[0] for art in logo.artworks), default=1
            )
            if logo
            else 0
        )
        if is_cutout:  # the product must stand out from its ground
            apart = np.linalg.norm(lab - oklab(palette.ground), axis=1) > 0.15
            return (
                1
                - float(np.average(apart, weights=body + 1e-6))
                + 0.1 * palette.is_dark
                + 0.4 * hidden
            )
        veil = float(np.average(opacity_needed(colors, palette, 4.5), weights=calm))
        # A plain edge, such as a sky, is where the copy will go when the photo is extended.
        veil += (
            0.6
            * float(extendable @ opacity_needed(beyond, palette, 4.5))
            / max(extendable.sum(), 1)
        )
        return (
            veil
            + (0.02 if plain else 0.22) * (not palette.is_dark)
            + (0.12 if plain else 0.6) * hidden
        )

    palette = min(suited(True), suited(False), key=strain)
    grounds = [oklab(palette.ground)] + [wall] * (plain and not is_cutout)
    choices = sorted(design.palette, key=lambda color: -math.hypot(*oklab(color)[1:]))
    if not choices:
        sources = [(oklab(logo.artworks[0].colors), None, 0.1, _BRAND_COLOUR)] if logo else []
        sources += [(lab, body + 0.02, 0.14, _VIVID), (lab, None, 0.1, _VIVID)]
        choices = [color for source in sources if (color := _vivid(*source))]
    stands_out = (
        c for c in choices if min(np.linalg.norm(oklab(c) - g) for g in grounds) > _DISTINCT
    )
    return palette._replace(accent=next(stands_out, palette.ink))


def opacity_needed(colors: np.ndarray, palette: Palette, ratio: float) -> np.ndarray:
    """About how thick a veil of the ground each colour needs for the ink to reach `ratio` on it."""
    ink, ratio = palette.ink.luminance + 0.05, comfortable_contrast(ratio, palette.is_dark)
    wanted = max((ink / ratio if palette.is_dark else ink * ratio) - 0.05, 0)
    have = np.square(colors, dtype=np.float32) @ (LUMA / 255**2).astype(np.float32)
    have, goal, veil = np.sqrt(have), wanted ** (1 / 2.25), palette.ground.luminance ** (1 / 2.25)
    sign = 1 if palette.is_dark else -1
    return (sign * (have - goal) / np.maximum(sign * (have - veil), 0.02)).clip(0, 1)


def visibility(artwork: Artwork, grounds: np.ndarray) -> np.ndarray:
    """For each ground colour, 0 where the artwork is lost on it and 1 where it is all clear."""
    own, under = luminance(artwork.outline) + 0.05, luminance(grounds)[:, None] + 0.05
    by_lightness = (np.maximum(own / under, under / own) - 2.2) / 2
    hues = oklab(artwork.outline)[:, 1:]
    # Only a colour of its own lets a logo stand out by hue: black on a deep red does not.
    apart = np.minimum(
        np.linalg.norm(hues - oklab(grounds)[:, None, 1:], axis=2), 1.5 * np.hypot(*hues.T)
    )
    by_hue = apart / 0.16 - 0.3
    seen = (by_lightness.clip(0, 1) + by_hue.clip(0, 1)).clip(0, 1)
    weaker_half = np.sort(seen, axis=1)[:, : seen.shape[1] // 2].mean(1)  # half a logo is none
    return np.maximum(weaker_half, 0.7 * artwork.has_own_ground)


def _dominant(lab: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The mean colour of the commonest hue; a plain mean of opposite hues would be grey."""
    chroma = np.hypot(lab[:, 1], lab[:, 2])
    hue = np.arctan2(lab[:, 2], lab[:, 1])
    nearness = np.exp(
        6 * (np.cos(hue - np.linspace(-np.pi, np.pi, 12, endpoint=False)[:, None]) - 1)
    )
    chosen = nearness[(nearness @ (weights * chroma)).argmax()]
    return np.average(lab, axis=0, weights=weights * (chosen + 0.02) + 1e-9)


def _ground(wall: np.ndarray, dark: bool, plain: bool) -> Color:
    lightness, a, b = wall.tolist()
    chroma, hue = math.hypot(a, b), math.atan2(b, a)
    if dark:
        muddy = _MUDDY_HUES[0] < hue < _MUDDY_HUES[1]
        chroma = (
            min(chroma, 0.03 if plain else 0.008)
            if muddy
            else min(1.3 * chroma, 0.17 if plain else 0.075)
        )
        lightness = min(0.23 + 1.1 * chroma, max(lightness, 0.16))
    elif plain and chroma > 0.05:
        lightness = max(lightness + 0.06, 0.84)
    else:
        lightness, chroma = 0.965, min(chroma, 0.018)
    return from_oklab(min(lightness, 0.97), chroma * math.cos(hue), chroma * math.sin(hue))


def _nearest(brand: tuple[Color, ...], wanted: Color, dark: bool) -> Color:
    """The brand colour most like `wanted` that can carry text; failing that, `wanted` itself."""
    able = [
        color for color in brand if color.contrast(WHITE if dark else BLACK) >= (5 if dark else 10)
    ]
    return min(
        able, key=lambda color: float(np.linalg.norm(oklab(color) - oklab(wanted))), default=wanted
    )


def _vivid(lab: np.ndarray, weights: np.ndarray | None, least: float, vivid: float) -> Color | None:
    """The main strong colour, if at least the share `least` is strong."""
    weights = np.ones(len(lab)) if weights is None else weights
    chroma = np.hypot(lab[:, 1], lab[:, 2])
    strong = weights * (chroma > vivid)
    if strong.sum() < least * weights.sum():
        return None
    lightness, a, b = _dominant(lab, strong * chroma**2).tolist()
    boost = min(max(0.185 / math.hypot(a, b), 1), 1.6)
    is_yellow = math.radians(55) < math.atan2(b, a) < _MUDDY_HUES[1]
    if is_yellow or lightness > 0.74:
        least = 0.74 if math.atan2(b, a) < math.radians(75) else 0.82  # orange pales sooner
        return from_oklab(max(lightness, least), a * boost, b * boost)
    # A mid-tone takes neither label well, so it is deepened until white reads on it.
    shades = (from_oklab(deeper, a * boost, b * boost) for deeper in (0.6, 0.575, 0.55, 0.5))
    return next(shade for shade in shades if shade.contrast(WHITE) >= 4.6)
