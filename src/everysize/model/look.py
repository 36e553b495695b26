"""How an ad looks wherever it does not say: data that is settled once, for all of its sizes.

Many lengths are in *units*. A canvas's unit is the side of a square with the area of its safe zone.
docs/looks.md describes the keys, and docs/figures.md the designs that the defaults come from.
"""

import math
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from everysize.model.color import BLACK, SMALL_TEXT_CONTRAST, WHITE, Color, from_oklab, oklab

Ground = Literal["photo", "paper", "tint", "deep", "vivid"]
Units = Annotated[float, Meta(ge=0.01, le=0.6)]
Factor = Annotated[float, Meta(ge=0.3, le=3)]
Ems = Annotated[float, Meta(ge=0, le=4)]
Rounding = Annotated[float, Meta(ge=0, le=0.5)]

_TONE_STEP, _TONE_RANGE = 0.05, (0.2, 0.99)  # lightnesses, in Oklab
_STRONG, _LIGHTEST_STRONG = 0.1, 0.9  # a chroma, and a lightness
_DEEPER_PAPER = 1.8  # of its chroma


class Palette(NamedTuple):
    ground: Color  # panels, shades, and what lies behind a cut-out
    ink: Color  # text
    accent: Color  # buttons

    @property
    def is_dark(self) -> bool:
        return self.ink.luminance > self.ground.luminance

    @property
    def tone(self) -> Color:
        """A little off the ground, for shapes that text may cross."""
        lightness, a, b = oklab(self.ground).tolist()
        step = -_TONE_STEP if self.is_dark else _TONE_STEP  # away from the ink, where it can be
        # A strong colour can only get that light by turning pale.
        lightest = _LIGHTEST_STRONG if math.hypot(a, b) > _STRONG else _TONE_RANGE[1]
        if not _TONE_RANGE[0] < lightness + step < lightest:
            step = -step
        if step < 0 and not self.is_dark:  # paper that only darkens looks dirty
            a, b = _DEEPER_PAPER * a, _DEEPER_PAPER * b
        return from_oklab(lightness + step, a, b)

    def label_on(self, fill: Color) -> Color:
        """White if it reads on `fill`, else the palette's own dark colour, else black."""
        dark = min(self.ground, self.ink, key=lambda color: color.luminance)
        return next(c for c in (WHITE, dark, BLACK) if c.contrast(fill) >= SMALL_TEXT_CONTRAST)


class Style(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class PlateStyle(Style, frozen=True, kw_only=True):
    """The shape behind a button's or a label's text."""

    shape: str = "rectangle"  # one of `shapes.SHAPES`
    radius: Rounding = 0.16  # in heights of the plate
    padding: tuple[Ems, Ems] = (0.55, 0.42)  # sideways and up
    tight_padding: tuple[Ems, Ems] = (0.4, 0.3)  # the least, when room runs out
    hollow: bool = False  # only its outline is drawn, unless the ad states a `fill`


class TextStyle(Style, frozen=True, kw_only=True):
    font: str | None = None  # an installed family
    weight: Annotated[int, Meta(ge=1, le=1000)]
    optical_size: Annotated[float, Meta(ge=6, le=144)]  # for a variable font's `opsz` axis
    leading: Annotated[float, Meta(ge=0.5, le=3)]  # in ems; lines never touch, however low it is
    tracking: Annotated[float, Meta(ge=-0.2, le=1)] = 0  # in ems
    most_lines: Annotated[int, Meta(ge=1, le=20)]
    accent: bool = False  # its plate, or else its letters, take the accent colour
    on_plate: bool = False  # even with no stated `fill`
    plate: PlateStyle = PlateStyle()


class TypeScale(Style, frozen=True, kw_only=True):
    headline: Units = 0.096
    headline_growth: Annotated[float, Meta(ge=1, le=3)] = 1.33  # for a short headline
    button: Units = 0.044
    legal: Units = 0.024
    price: Factor = 1.0  # of the headline; over 1, the offer leads the ad
    supporting: Factor = 0.52  # of the headline: a subhead, a badge or further text
    supporting_most: Factor = 0.75  # of the headline, which must still lead
    supporting_range: tuple[Units, Units] = (0.04, 0.053)
    roundel: Units = 0.23  # across


class Spacing(Style, frozen=True, kw_only=True):
    margin: Annotated[float, Meta(ge=0.01, le=0.2)] = 0.062  # in units
    gap: Annotated[float, Meta(ge=0.01, le=0.2)] = 0.052  # between blocks, in units
    fade: Units = 0.34  # the length of a gentle gradient


class ImageStyle(Style, frozen=True, kw_only=True):
    # For a square one. A wider one is lower, so as to weigh the same.
    logo_height: Units = 0.1
    product_height: Units = 0.55
    other_height: Units = 0.2
    least_height: Annotated[float, Meta(ge=4, le=200)] = 14  # in the placement's pixels
    tab_rim: Annotated[float, Meta(ge=0, le=2)] = 0.44  # above and below together, in logo heights
    tab_radius: Rounding = 0.06  # in heights of the tab


def _text_styles() -> dict[str, TextStyle]:
    button = PlateStyle(radius=0.2, padding=(1.2, 0.86), tight_padding=(0.65, 0.55))
    flag = PlateStyle(shape="flag", radius=0, padding=(0.95, 0.42), tight_padding=(0.8, 0.3))
    return {
        "headline": TextStyle(weight=720, optical_size=28, leading=1.05, most_lines=10),
        "subhead": TextStyle(weight=450, optical_size=14, leading=1.28, most_lines=8),
        "text": TextStyle(weight=500, optical_size=14, leading=1.28, most_lines=8),
        "price": TextStyle(weight=750, optical_size=28, leading=0.7, most_lines=2),
        "legal": TextStyle(weight=400, optical_size=14, leading=1.22, most_lines=16),
        "badge": TextStyle(
            weight=750, optical_size=18, leading=1.15, most_lines=2, on_plate=True, plate=flag
        ),
        "cta": TextStyle(
            weight=630,
            optical_size=14,
            leading=1.15,
            most_lines=3,
            accent=True,
            on_plate=True,
            plate=button,
        ),
    }


class LookFile(Style, frozen=True, kw_only=True):
    """What a `[look]` table can state."""

    name: str = ""
    ground: Ground = "photo"
    use_backdrop: bool = False  # a photo's plain backdrop is the ground, where it can be
    cutout: bool = False  # the subject is lifted off its backdrop, where it can be
    picture: Literal["after", "before", "none"] = "after"  # the copy, in reading order
    panel: str = "straight"  # one of `edges.EDGES`
    align: Literal["start", "center"] = "start"
    band: bool = False  # the logo stands on a band of its own
    disc: bool = False  # behind a cut-out, or in a corner of an ad with no picture
    roundel: bool = True  # the badge is round, where there is room for that
    text: dict[str, TextStyle] = field(default_factory=_text_styles)  # by role
    type_scale: TypeScale = TypeScale()
    spacing: Spacing = Spacing()
    images: ImageStyle = ImageStyle()

    def text_style(self, role: str) -> TextStyle:
        return self.text.get(role) or self.text["text"]


class Look(LookFile, frozen=True, kw_only=True):
    """With all that is decided once for an ad, from its brand, photo and logo."""

    palette: Palette = Palette(WHITE, BLACK, BLACK)
    band_color: Color | None = None
    logo_needs_tab: bool = False  # no version of it shows on its ground
    is_on_photo: bool = True  # the copy's ground is the photo, and not a plain colour
    picture_side: Literal["left", "right"] | None = None  # None follows `picture`
    copy_is_above: bool = True
    # Factors on the terms of a layout's cost, by name. One that is not listed is 1.
    weights: dict[str, float] = field(default_factory=dict)
    border: Color = Color(118, 118, 118)  # where a network wants one round a pale ad


DEFAULT_LOOK = Look()
