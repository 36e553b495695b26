"""How large a master may be. docs/limits.md lists these for users."""

from everysize import limits
from everysize.errors import InputError
from everysize.limits import MASTERS

FILE_BYTES = 2_000_000_000  # where PSD itself ends
CANVAS_PIXELS = 40_000_000  # of one artboard or page
PROPORTION = limits.LONGEST_SIDE // limits.SHORTEST_SIDE  # of its longer side to its shorter
FLAT_PIXELS = 8_400_000  # a flat ad that has more is scaled down to this
FLAT_LINES = limits.FLAT_LINES
PIECES = 20_000  # visible ones, in one master
PICTURE_SIDE = 6_000  # px: a picture that has more is saved at this

PSD_LAYERS = 4_000  # visible ones, groups included
PSD_LAYER_PIXELS = 150_000_000  # in any one layer or mask
PSD_ALL_LAYERS_PIXELS = 500_000_000  # in the visible layers together
PSD_COMPARED_PIXELS = 60_000_000  # in all artboards: past this, the saved picture corrects nothing
PSD_SETTINGS = 5_000_000  # values of all kinds, hidden layers' too

PDF_CONTENT_BYTES = limits.PDF_CONTENT_BYTES
PDF_OBJECTS = limits.PDF_OBJECTS
PDF_BLENDED = 500  # pieces in a blend mode, on one page
PDF_REBLENDED_PIXELS = 2_000_000_000  # about 50 large pieces in blend modes, one over another
PDF_TILES = limits.PDF_TILES
PDF_DEPTH = limits.PDF_DEPTH
PDF_STATES = 1_000  # saved graphics states within each other, and clips on one object

SVG_CHARACTERS = 50_000  # of live text, in one file
SVG_SHAPES = 50_000  # in one file, whether they show or not

_SIMPLIFY = "Merge or rasterise its most detailed artwork, and save a copy"


def check(name: str, count: float, limit: int, what: str, advice: str = _SIMPLIFY) -> None:
    """Refuses a file that has too many of `what`. `name` is the file's, as messages call it."""
    if count > limit:
        raise InputError(f"{name} has over the limit of {limit:,} {what}. {advice}.")


def check_pages(name: str, count: int, what: str = "pages") -> None:
    check(name, count, MASTERS, what, "Save a copy with only those of this ad")


def check_shape(name: str, width: int, height: int) -> None:
    if max(width, height) > PROPORTION * min(width, height):
        raise InputError(
            f"{name} is {width}x{height} pixels, and may be at most {PROPORTION} times as long as "
            "it is broad. Check the size of its canvas."
        )


def check_size(name: str, width: float, height: float, limit: int = CANVAS_PIXELS) -> None:
    """`name` is that of a canvas or a layer."""
    if max(width, 1) * max(height, 1) > limit:
        raise InputError(
            f"{name} is {width:.0f}x{height:.0f} pixels; the limit is {limit // 10**6} "
            "megapixels. Scale it down, and save a copy."
        )
