"""An ad's colours, for copy on a plain ground, on a photo's wall, or on the photo itself."""

import math
from typing import NamedTuple

import numpy as np

from everysize.look import accent, grounds, hues
from everysize.look.contrast import shade_needed, visibility_on
from everysize.look.sides import calm_sides, copy_zone
from everysize.model.analysis import Analysis, Artwork, median
from everysize.model.color import BLACK, SMALL_TEXT_CONTRAST, WHITE, Color, from_oklab, oklab
from everysize.model.look import Ground, Palette

_SAMPLED = slice(1, None, 3), slice(1, None, 3)  # one cell in nine is plenty
_BUSYNESS_FALLOFF = 5  # how quickly such places stop being fit for copy

# Lightness and chroma, in Oklab.
_SHADE_LIGHTNESS, _SHADE_CHROMA, _MUDDY_CHROMA = 0.2, 0.04, 0.008
_HAZE_LIGHTNESS, _HAZE_CHROMA = 0.88, 0.05
_DARK_INK_LIGHTNESS, _DARK_INK_TINT = 0.2, 0.25
_WALL_STEP = 0.02  # by which a wall's colour is moved until text is easy to read on it
_DARK_PHOTO = 0.3  # its median lightness
_NEAR_BLACK = from_oklab(0.17, 0, 0)

# The contrast that a colour needs for each use.
_AS_DARK_GROUND, _AS_LIGHT_GROUND, _AS_INK = 5, 10, 7
_ON_DARK_WALL, _ON_LIGHT_WALL = 5.5, 7
_SAFE_CONTRAST = 4.8  # WCAG AA, with some to spare
_BUTTON_CONTRAST = 1.6  # with its ground: hue alone is lost on some eyes
_LOGO_CONTRAST = 2
_CLEAR_LOGO, _BY_HUE_ALONE = 0.72, 0.6  # of `visibility`

# Distances in Oklab at which one thing stands out from another.
_BUTTON_DISTANCE, _CUTOUT_DISTANCE, _BAND_DISTANCE = 0.2, 0.15, 0.1
_TILE_DISTANCE = 0.13
_MOST_OF_A_CUTOUT_LOST = 0.35

# A wall can be the ground if its edges on the copy's sides cost less than this to extend,
_CLEAN_EDGE, _CLEAN_SIDE_OF_A_PORTRAIT = 0.5, 15  # (shoulders can be cropped away)
_EVEN_WALL, _MOSTLY = 0.12, 0.6  # and this near its main colour, in Oklab, over this share.

# Costs, beside the mean opacity of the shade that a palette's text would need.
_PALE_SHADE, _LIGHT_ON_SCENE = 2.2, 0.12  # a white shade over a scene looks like fog
_LOST_LOGO, _MOST_DARK_SHADE, _MOST_PALE_SHADE = 0.6, 0.4, 0.55


class Brand(NamedTuple):
    """What the ad states."""

    ground: Color | None
    ink: Color | None
    colors: tuple[Color, ...]
    fills: tuple[Color, ...]  # of its button and its badge
    logos: tuple[Artwork, ...]  # the versions of its logo

    def logo_visibility(self, ground: Color) -> float:
        """Of its best version, from 0 to 1. A mark on a tile only needs its tile to show."""
        if any(
            tile and not _is_like(tile, ground, _TILE_DISTANCE) for tile in map(_tile, self.logos)
        ):
            return 1
        return max((_visibility(logo, ground) for logo in self.logos), default=1)

    def logo_shows_on(self, ground: Color) -> bool:
        return self.logo_visibility(ground) >= _CLEAR_LOGO

    def can_stand_on(self, ground: Color) -> bool:
        """Whether its stated text reads there, and its stated button shows."""
        if self.ink and self.ink.contrast(ground) < _SAFE_CONTRAST:
            return False
        return all(_stands_out(fill, ground) for fill in self.fills)


class _PhotoColors:
    """A sample of the photo's cells. Each array has one entry a cell."""

    def __init__(self, analysis: Analysis) -> None:
        self.rgb = analysis.colors[_SAMPLED].reshape(-1, 3)
        self.lab = oklab(self.rgb)
        mask = analysis.subject.mask[_SAMPLED].ravel()
        self.subject = mask if analysis.subject.parts else np.zeros_like(mask)
        # How likely copy is to go there. It is never quite 0, so that it can weigh a mean.
        zone = copy_zone(calm_sides(analysis))[_SAMPLED].ravel()
        busyness = analysis.busyness[_SAMPLED].ravel()
        self.calm = (1 - self.subject) * np.exp(-_BUSYNESS_FALLOFF * busyness) * zone + 1e-6
        self.main = hues.dominant(self.lab, self.subject if analysis.is_cutout else self.calm)
        if analysis.is_plain and not analysis.is_cutout:  # the wall, whatever stands before it
            self.main = np.quantile(self.lab, 0.5, axis=0, weights=self.calm, method="inverted_cdf")

    def shade_for(self, palette: Palette) -> float:
        shade = shade_needed(self.rgb, palette, SMALL_TEXT_CONTRAST)
        return float(np.average(shade, weights=self.calm))


def is_dark_photo(analysis: Analysis) -> bool:
    if not analysis.has_photo or analysis.is_cutout:
        return False
    return float(median(oklab(analysis.colors[_SAMPLED])[..., 0].ravel())) < _DARK_PHOTO


def plain_palette(kind: Ground, brand: Brand, analysis: Analysis, suits_logo: bool) -> Palette:
    """For a panel, or for what a cut-out stands on. `suits_logo`: the logo must show on it."""
    photo = _PhotoColors(analysis)
    if brand.ground:
        return _on(brand.ground, kind, brand, photo)
    found = accent.found_colors(None, photo.lab, photo.subject)
    if not analysis.has_photo:
        found = accent.found_colors(
            brand.logos[0] if brand.logos else None, photo.lab, photo.subject
        )
    key = found[0] if found else from_oklab(*photo.main)
    wanted = grounds.wanted_grounds(kind, key, is_dark_photo(analysis))
    own = [color for color in brand.colors if _can_carry_text(color)]
    own.sort(key=lambda color: math.dist(oklab(color), oklab(wanted[0])))

    def merits(ground: Color) -> tuple[bool, float, bool]:
        logo = min(brand.logo_visibility(ground), _CLEAR_LOGO) if suits_logo else 1
        shows_cutout = not analysis.is_cutout or _shows_cutout(ground, photo)
        return brand.can_stand_on(ground), logo, shows_cutout

    return _on(max([*own, *wanted, _NEAR_BLACK, BLACK], key=merits), kind, brand, photo)


def wall_palette(kind: Ground, brand: Brand, analysis: Analysis) -> Palette | None:
    """With the photo's plain backdrop as its ground; None if that cannot carry the ad."""
    if brand.ground or analysis.is_cutout or not (analysis.is_plain and _extends(analysis)):
        return None
    photo = _PhotoColors(analysis)
    wall = from_oklab(*photo.main)
    is_wall = np.linalg.norm(photo.lab - photo.main, axis=1) < _EVEN_WALL
    is_even = np.average(is_wall, weights=photo.calm) > _MOSTLY
    if not is_even or not (brand.logo_shows_on(wall) and brand.can_stand_on(wall)):
        return None
    return _on(_easy_to_read_on(wall, brand.ink), kind, brand, photo)


def photo_palette(brand: Brand, analysis: Analysis) -> tuple[Palette, bool]:
    """For copy on the photo, and whether that needs no shade that would show as a veil.

    The ground is the colour of any shade, and of a panel where a size must have one.
    """
    photo = _PhotoColors(analysis)

    def cost(palette: Palette) -> float:
        shade = photo.shade_for(palette)
        if not palette.is_dark:
            shade = _PALE_SHADE * shade + _LIGHT_ON_SCENE * (1 - analysis.plainness)
        return shade + _LOST_LOGO * (not brand.logo_shows_on(palette.ground))

    shades = [_shade_color(brand, photo, is_dark) for is_dark in (True, False)]
    able = [color for color in (*shades, BLACK, WHITE) if _reads(brand.ink, color)]
    choices = [brand.ground] if brand.ground else able[:2] or shades
    best = min((_on(color, "photo", brand, photo) for color in choices), key=cost)
    return best, cost(best) < (_MOST_DARK_SHADE if best.is_dark else _MOST_PALE_SHADE)


def band_color(brand: Brand, palette: Palette, legal: Color | None) -> Color:
    """`legal` is the stated colour of the small print, which lies on the band too."""

    def merits(color: Color) -> tuple[bool, float, bool]:
        is_distinct = not _is_like(color, palette.ground, _BAND_DISTANCE)
        return _reads(legal, color), min(brand.logo_visibility(color), _CLEAR_LOGO), is_distinct

    return max((WHITE, *brand.colors, grounds.CHARCOAL, palette.tone), key=merits)


def _extends(analysis: Analysis) -> bool:
    sides, (left, top, right, bottom) = calm_sides(analysis), analysis.edges.mean(1)
    beside = right if sides.picture == "left" else left
    most = _CLEAN_SIDE_OF_A_PORTRAIT if analysis.subject.is_portrait else _CLEAN_EDGE
    uneven = analysis.uneven_edges[
        [2 if sides.picture == "left" else 0, 1 if sides.copy_is_above else 3]
    ]
    end = top if sides.copy_is_above else bottom
    return bool(beside < most and end < _CLEAN_EDGE and uneven.max() < _EVEN_WALL)


def _easy_to_read_on(wall: Color, stated_ink: Color | None) -> Color:
    """A mid-tone goes a little darker or lighter."""
    lightness, a, b = oklab(wall).tolist()
    is_dark = wall.contrast(WHITE) / _ON_DARK_WALL > wall.contrast(_NEAR_BLACK) / _ON_LIGHT_WALL
    if stated_ink:
        is_dark = stated_ink.luminance > wall.luminance
    ink, least = (WHITE, _ON_DARK_WALL) if is_dark else (_NEAR_BLACK, _ON_LIGHT_WALL)
    while wall.contrast(ink) < least:
        lightness += -_WALL_STEP if is_dark else _WALL_STEP
        wall = from_oklab(lightness, a, b)
    return wall


def _shade_color(brand: Brand, photo: _PhotoColors, is_dark: bool) -> Color:
    """In the photo's main hue, or else the brand's colour that is most like that."""
    _, a, b = photo.main.tolist()
    hue = math.atan2(b, a)
    lightness, most = (
        (_SHADE_LIGHTNESS, _SHADE_CHROMA) if is_dark else (_HAZE_LIGHTNESS, _HAZE_CHROMA)
    )
    if is_dark and hues.YELLOWS[0] < hue < hues.YELLOWS[1]:
        most = _MUDDY_CHROMA
    chroma = min(math.hypot(a, b), most)
    wanted = from_oklab(lightness, chroma * math.cos(hue), chroma * math.sin(hue))
    text, least = (WHITE, _AS_DARK_GROUND) if is_dark else (BLACK, _AS_LIGHT_GROUND)
    able = [c for c in brand.colors if c.contrast(text) >= least and brand.can_stand_on(c)]
    return min(able, key=lambda color: math.dist(oklab(color), oklab(wanted)), default=wanted)


def _on(ground: Color, kind: Ground, brand: Brand, photo: _PhotoColors) -> Palette:
    """The ink and the accent that go with a ground."""
    own_ink = WHITE
    if ground.contrast(WHITE) < ground.contrast(BLACK):
        own_ink = from_oklab(_DARK_INK_LIGHTNESS, *(oklab(ground)[1:] * _DARK_INK_TINT))
        if own_ink.contrast(ground) < SMALL_TEXT_CONTRAST:
            own_ink = BLACK
    legible = [color for color in brand.colors if color.contrast(ground) >= _AS_INK]
    ink = brand.ink or max(legible, key=ground.contrast, default=own_ink)
    choices = (color for color in _accents(kind, brand, photo) if _stands_out(color, ground))
    return Palette(ground, ink, accent=next(choices, ink))


def _accents(kind: Ground, brand: Brand, photo: _PhotoColors) -> list[Color]:
    """The brand's strongest colour first."""
    if brand.colors:
        return sorted(brand.colors, key=lambda color: -hues.chroma(oklab(color)))
    logo = brand.logos[0] if brand.logos else None
    found = accent.found_colors(logo, photo.lab, photo.subject)
    if kind == "vivid":
        found = [grounds.RED, grounds.YELLOW, *found]
    if tile := logo and _tile(logo):  # a button in a tile's colour would be its twin
        found = [color for color in found if not _is_like(color, tile, _BUTTON_DISTANCE)]
    return found


def _visibility(logo: Artwork, ground: Color) -> float:
    """A logo that stands out by its hue alone can be seen, but we would not choose that ground."""
    own, under = float(median(logo.outline_luminance)) + 0.05, ground.luminance + 0.05
    (seen,) = visibility_on(logo, ground)
    return seen if max(own / under, under / own) > _LOGO_CONTRAST else min(seen, _BY_HUE_ALONE)


def _tile(logo: Artwork) -> Color | None:
    """The colour of the plate that a logo brings, if it does."""
    if not logo.has_own_ground:
        return None
    return Color(*np.median(logo.outline, axis=0).astype(int).tolist())


def _is_like(color: Color, other: Color, distance: float) -> bool:
    return math.dist(oklab(color), oklab(other)) <= distance


def _can_carry_text(ground: Color) -> bool:
    return ground.contrast(WHITE) >= _AS_DARK_GROUND or ground.contrast(BLACK) >= _AS_LIGHT_GROUND


def _reads(ink: Color | None, ground: Color) -> bool:
    return ink is None or ink.contrast(ground) >= _SAFE_CONTRAST


def _stands_out(color: Color, ground: Color) -> bool:
    is_apart = not _is_like(color, ground, _BUTTON_DISTANCE)
    return is_apart and color.contrast(ground) >= _BUTTON_CONTRAST


def _shows_cutout(ground: Color, photo: _PhotoColors) -> bool:
    is_lost = np.linalg.norm(photo.lab - oklab(ground), axis=1) < _CUTOUT_DISTANCE
    return float(np.average(is_lost, weights=photo.subject + 1e-6)) < _MOST_OF_A_CUTOUT_LOST
