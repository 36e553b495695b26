"""How a master's copy is set, as an ad file holds it. docs/masters.md describes each key.

Lengths are in the master's pixels, unless they are said to be in ems. Places are measured from the
top left corner of the artwork, once that is turned about its centre so that its lines are level.
"""

import re
import unicodedata
from typing import Annotated, Literal

from msgspec import Meta, Struct

from everysize import limits
from everysize.model.geometry import Box, Matrix

MOST_LINES = 60
MOST_WORDS_IN_LINE = 100
MOST_CORNERS = 200  # of one word's cut
MOST_RUNS = 100
MOST_STOPS = 32
_WORDS_OF_AN_AMOUNT = 4
SMALLEST, FURTHEST = 0.1, 100_000  # px

Place = Annotated[float, Meta(ge=-FURTHEST, le=FURTHEST)]
Length = Annotated[float, Meta(ge=SMALLEST, le=FURTHEST)]
Share = Annotated[float, Meta(ge=0, le=1)]
Ems = Annotated[float, Meta(ge=0, le=10)]
SignedEms = Annotated[float, Meta(ge=-10, le=10)]
Hex = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$", max_length=7)]
Words = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
FontName = Annotated[str, Meta(max_length=4096)]  # an installed font's name, or a file's path
Weight = Annotated[int, Meta(ge=1, le=1000)]
Corners = Annotated[tuple[Place, ...], Meta(max_length=2 * MOST_CORNERS)]  # x and y in turn
Align = Literal["left", "center", "right"]
Kind = Literal["sans", "serif", "mono", "script"]


class Table(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Word(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Artwork that is never parted: a word, or several that could not be cut apart cleanly."""

    text: Words  # with the space after it, if it has one; just that space if the words are unknown
    x: Place  # this box is around its solid ink
    y: Place
    width: Length
    height: Length

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.width, self.height)


class MasterLine(Table, frozen=True, kw_only=True):
    baseline: Place
    left: Place | None = None  # of its ink as live text
    size: Length | None = None  # if it is not the lettering's
    apart: Share = 0  # how wrong it looks to run the next line on after this one
    is_tied: bool = False  # its artwork cannot be parted from the next line's
    # In reading order.
    words: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=MOST_WORDS_IN_LINE)]
    # One for each word, if a rectangle would take some of a neighbour. Empty where one would not.
    cuts: Annotated[tuple[Corners, ...], Meta(max_length=MOST_WORDS_IN_LINE)] = ()

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words).strip()

    @property
    def box(self) -> Box:
        return Box.around(word.box for word in self.words)


class StyledRun(Table, frozen=True, kw_only=True):
    """Some of the words. What it leaves out is as the lettering has it."""

    text: Words
    font: FontName | None = None
    weight: Weight | None = None
    italic: bool | None = None
    color: Hex | None = None
    scale: Annotated[float, Meta(ge=0.05, le=20)] = 1
    strike: bool = False
    superscript: bool = False


class LetterOutline(Table, frozen=True, kw_only=True):
    color: Hex
    width: Ems  # of what shows, outside the letters


class LetterShadow(Table, frozen=True, kw_only=True):
    color: Hex
    opacity: Share = 1
    offset: tuple[SignedEms, SignedEms] = (0, 0)
    blur: Annotated[float, Meta(ge=0, le=2)] = 0  # the Gaussian's standard deviation, in ems


class LetterGradient(Table, frozen=True, kw_only=True):
    start: tuple[SignedEms, SignedEms]  # in fractions of the box around all the letters
    end: tuple[SignedEms, SignedEms]
    stops: Annotated[tuple[tuple[Share, Hex], ...], Meta(min_length=1, max_length=MOST_STOPS)]


class Highlight(Table, frozen=True, kw_only=True):
    """A box behind the words. It reaches so many ems from the baseline, and past their ends."""

    color: Hex
    above: Ems
    below: Ems
    beside: Ems


class Lettering(Table, frozen=True, kw_only=True):
    reads: Words = ""  # the words that the artwork shows; empty if the master has only outlines
    size: Length  # the pixels in an em
    align: Align | None = None  # None if its lines do not tell, as one alone cannot
    is_justified: bool = False  # its spaces were widened, and are not when it wraps again
    is_leftward: bool = False
    rotation: Annotated[float, Meta(ge=-180, le=180)] = 0  # in degrees, clockwise

    # The style, for live text and for new words.
    is_live: bool = False  # this style was found to give the artwork
    font: FontName | None = None
    kind: Kind = "sans"
    weight: Weight = 400
    italic: bool = False
    stretch: Annotated[int, Meta(ge=25, le=200)] = 100  # the letters' width, as a percentage
    capitals: Annotated[float, Meta(ge=0.2, le=2)] | None = None  # their height, in ems
    color: Hex = "#000000"
    opacity: Share = 1
    case: Literal["upper", "none"] = "none"
    tracking: Annotated[float, Meta(ge=-0.5, le=3)] = 0  # in ems
    leading: Annotated[float, Meta(ge=0.3, le=10)] | None = None  # in ems
    outline: LetterOutline | None = None
    shadow: LetterShadow | None = None
    gradient: LetterGradient | None = None
    highlight: Highlight | None = None
    runs: Annotated[tuple[StyledRun, ...], Meta(max_length=MOST_RUNS)] = ()  # if styles differ

    # Where the artwork is cut. With no lines it is only ever scaled.
    artwork: tuple[Length, Length] | None = None  # its width and height, when it was measured
    space: SignedEms = 0.3  # between the ink of two words
    glow: Ems = 0  # how far a soft shadow or a glow reaches past the solid ink
    lines: Annotated[tuple[MasterLine, ...], Meta(max_length=MOST_LINES)] = ()

    @property
    def is_short_amount(self) -> bool:
        """A number, with no more words than "Was 799 €" has."""
        return len(self.reads.split()) <= _WORDS_OF_AN_AMOUNT and bool(re.search(r"\d", self.reads))

    @property
    def is_old_price(self) -> bool:
        """A short amount, with all of its figures struck out."""
        figures = [run for run in self.runs if re.search(r"\d", run.text)]
        return self.is_short_amount and bool(figures) and all(run.strike for run in figures)

    def reads_as(self, typed: str) -> bool:
        """Whether those are its words, with no line break but the master's own."""
        lines = (line.strip() for line in _as_compared(self.reads).splitlines())
        pattern = r"\s*".join(map(_line_pattern, filter(None, lines)))
        return bool(self.reads and re.fullmatch(pattern, _as_compared(typed).strip()))


def _as_compared(text: str) -> str:
    """Without the differences that reading an ad file takes out of its words."""
    return unicodedata.normalize("NFC", text).replace("\ufeff", "")


def _line_pattern(line: str) -> str:
    """A no-break space, as in a price, matches any. One that only the user typed is a change."""
    words, spaces = re.split(r"\s+", line), re.findall(r"\s+", line)
    gaps = [r"[^\S\n]+" if space.strip(" ") else " +" for space in spaces]
    return "".join(re.escape(word) + gap for word, gap in zip(words, [*gaps, ""], strict=True))


def levelling(rotation: float, width: float, height: float) -> Matrix:
    """From places on artwork of that size to those that a `Lettering` holds."""
    return Matrix.rotation(-rotation, (width / 2, height / 2))


def is_address(text: str) -> bool:
    """Whether it has a web address, a handle or a hashtag."""
    return bool(re.search(r"\w\.([a-z]{2,}\b|[A-Z]{2,}(/|$))|@\w|#\w", text))
