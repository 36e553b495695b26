"""The ad file's schema. docs/ad-file.md describes each key; None always means "choose for me"."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from everysize import limits
from everysize.model.master_lettering import Length, Lettering, Place

Fraction = Annotated[float, Meta(ge=0, le=1)]
Point = tuple[Fraction, Fraction]
Region = tuple[Fraction, Fraction, Fraction, Fraction]
Regions = Annotated[list[Region], Meta(max_length=limits.REGIONS)]
Reach = Annotated[float, Meta(ge=-20, le=20)]  # a crop may reach past the photo
Words = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Weight = Annotated[int, Meta(ge=1, le=1000)]
Size = Annotated[float, Meta(gt=0, le=limits.LONGEST_SIDE)]
Offset = Annotated[float, Meta(ge=-1, le=1)]
Shift = Annotated[float, Meta(ge=-10 * limits.LONGEST_SIDE, le=10 * limits.LONGEST_SIDE)]
Factor = Annotated[float, Meta(ge=0.2, le=5)]
Side = Annotated[int, Meta(ge=1, le=100_000)]
PlaySeconds = Annotated[float, Meta(ge=limits.SHORTEST_ANIMATION, le=limits.ANIMATION_SECONDS)]
Align = Literal["left", "center", "right"]
Corner = Literal["top-left", "top-right", "bottom-left", "bottom-right"]
Unset = Literal[False]  # hands a key that was stated further up back to the solver
Wrap = Literal["balanced", "raggedness", "greedy"]


class Table(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Run(Table, kw_only=True):
    """A stretch of text with a style of its own."""

    text: Words
    font: str | None = None
    weight: Weight | None = None
    italic: bool | None = None
    color: str | None = None
    scale: Annotated[float, Meta(ge=0.3, le=4)] = 1
    strike: bool = False
    superscript: bool = False


class ItemOutline(Table, kw_only=True):
    color: str
    width: Annotated[float, Meta(ge=0, le=0.5)] = 0.04  # in sizes of the element


class ItemShadow(Table, kw_only=True):
    """Its lengths are in sizes of the element."""

    color: str = "black"
    opacity: Fraction = 0.45
    offset: tuple[Offset, Offset] = (0, 0.05)
    blur: Annotated[float, Meta(ge=0, le=1)] = 0.08


class Item(Table, kw_only=True):
    """What every element may state."""

    at: Point | Unset | None = None
    size: Size | Unset | None = None
    nudge: tuple[Shift, Shift] | None = None
    scale: Factor | None = None
    hide: bool | None = None
    required: bool | None = None
    needs: str | None = None
    priority: int | None = None
    rotation: Annotated[float, Meta(ge=-360, le=360)] | None = None
    opacity: Annotated[float, Meta(ge=0.05, le=1)] | None = None
    shadow: ItemShadow | Unset | None = None


class Text(Item, kw_only=True):
    text: Words | list[Words | Run] | None = None
    shorter: Annotated[list[Words], Meta(max_length=8)] | None = None
    font: str | None = None
    weight: Weight | None = None
    italic: bool | None = None
    color: str | Unset | None = None
    align: Align | None = None
    case: Literal["upper", "lower", "title", "none"] | None = None
    tracking: Annotated[float, Meta(ge=-0.2, le=1)] | None = None
    leading: Annotated[float, Meta(ge=0.7, le=3)] | None = None
    width: Size | Unset | None = None
    fill: str | Unset | None = None
    shape: str | None = None
    radius: Annotated[float, Meta(ge=0, le=0.5)] | None = None
    outline: ItemOutline | Unset | None = None


class Price(Text, kw_only=True):
    now: Words | None = None
    was: Words | None = None
    currency: Annotated[str, Meta(pattern="^[A-Za-z]{3}$")] | None = None
    locale: str | None = None


class Extra(Text, kw_only=True):
    """A further element: text, an image, or a bare shape."""

    image: str | None = None
    aspect: Annotated[float, Meta(ge=0.02, le=200)] | None = None  # a shape's width over its height


class Product(Item, kw_only=True):
    """A cut-out that takes the subject's place, with the photo as its backdrop."""

    image: str | None = None
    cutout: bool | None = None


class Logo(Item, kw_only=True):
    image: str | None = None
    on_dark: str | None = None
    on_light: str | None = None
    corner: Corner | Unset | None = None
    clear_space: Annotated[float, Meta(ge=0, le=3)] | None = None
    min_height: Size | Unset | None = None


class Animate(Table, kw_only=True):
    preset: str | None = None
    seconds: PlaySeconds | None = None
    plays: Annotated[int, Meta(ge=1, le=limits.ANIMATION_PLAYS)] | None = None
    messages: Annotated[list[Words], Meta(max_length=limits.MESSAGES)] | None = None


class Campaign(Table, kw_only=True):
    """What heads the proof."""

    name: Words | None = None
    version: Words | None = None
    date: Words | None = None


class Deliverable(Table, kw_only=True):
    """What is made of the ad, unless a run says otherwise."""

    sizes: Annotated[list[Words], Meta(max_length=limits.FIXES)] | None = None
    without: Annotated[list[Words], Meta(max_length=limits.FIXES)] | None = None
    format: str | None = None
    responsive: bool | None = None
    proof: bool | None = None


class Fix(Table, kw_only=True):
    """Everything about an ad that can differ from one size to another."""

    image: str | None = None
    focus: Point | None = None
    keep: Regions | None = None
    avoid: Regions | None = None
    mask: str | None = None
    cutout: bool | None = None
    crop: tuple[Reach, Reach, Reach, Reach] | Unset | None = None
    pan: tuple[Shift, Shift] | None = None
    zoom: Factor | None = None
    lang: str | None = None
    click: str | None = None
    font: str | None = None
    fonts: dict[str, str] | None = None
    color: str | None = None
    look: dict[str, Any] | None = None  # `read.looks` checks it
    background: str | Unset | None = None
    palette: dict[str, str] | None = None
    compositions: Annotated[list[str], Meta(min_length=1)] | Unset | None = None
    arrangement: str | Unset | None = None
    wrap: Wrap | None = None
    animate: Animate | Unset | None = None
    headline: Text | None = None
    subhead: Text | None = None
    cta: Text | None = None
    legal: Text | None = None
    badge: Text | None = None
    price: Price | None = None
    product: Product | None = None
    logo: Logo | None = None
    elements: Annotated[dict[str, Extra], Meta(max_length=limits.ELEMENTS)] | None = None


class Variant(Fix, kw_only=True):
    sizes: Annotated[dict[str, Fix], Meta(max_length=limits.FIXES)] | None = None


_SOME_LINES = Meta(max_length=limits.FLAT_LINES)


class MasterLayer(Table, kw_only=True):
    """One part of a designer's ad. Boxes are x, y, width and height, in the master's pixels."""

    role: str
    image: str | None = None
    color: str | None = None
    box: tuple[Place, Place, Length, Length]
    body: tuple[Place, Place, Length, Length] | None = None
    on: str | None = None
    cut: tuple[Literal["left", "top", "right", "bottom"], ...] = ()
    stretches: bool = False
    words: Annotated[tuple[tuple[Place, Place, Length, Length], ...], _SOME_LINES] = ()
    rough: bool = False
    lettering: Lettering | None = None


class MasterTable(Table, kw_only=True):
    """A designer's ad in one shape."""

    size: tuple[Side, Side]
    flat: bool = False
    layers: Annotated[dict[str, MasterLayer], Meta(min_length=1, max_length=limits.MASTER_LAYERS)]


class Ad(Variant, kw_only=True):
    """An ad as its file states it, with any brand kit merged in and its paths made absolute."""

    campaign: Campaign | None = None
    output: Deliverable | None = None
    main: Variant | None = None  # what holds for the ad itself, and for none of its variants
    variants: Annotated[dict[str, Variant], Meta(max_length=limits.VARIANTS)] | None = None
    masters: Annotated[dict[str, MasterTable], Meta(max_length=limits.MASTERS)] | None = None
