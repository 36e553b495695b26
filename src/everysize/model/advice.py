"""What is wrong with an output, and the change that would mend it. Data only, with no wording."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

KeyPath = tuple[str, ...]  # into the ad file, as in ("sizes", "google/300x250")


@dataclass(frozen=True)
class Blank:
    """A value that only a person can give, and what it must be like."""

    kind: Literal["words", "translation", "point", "photo", "image", "font", "color"]
    most_characters: int = 0  # of words
    least_width: int = 0  # of a photo or an image, in pixels
    letters: str = ""  # that a font must have
    # Of a photo.
    quality: Literal["", "wider-view", "calmer", "shows-product", "plain-backdrop"] = ""


class Assignment(NamedTuple):
    """One key of the ad file, and the value to give it."""

    key: KeyPath  # within a table, as in ("headline", "text")
    value: object  # a `Blank`, or a hashable value of the ad file's


Change = tuple[Assignment, ...]


@dataclass(frozen=True)
class Advice:
    """How to mend one output and no other: a change to the ad file, or else a run of its own."""

    placement: str | None  # None when the fault is in every size of the variant
    variant: str | None
    row: str | None = None  # a feed row's id; empty if the feed has no ids
    table: KeyPath = ()  # where `change` goes; empty for the top of the file
    change: Change = ()
    options: tuple[tuple[str, str], ...] = ()  # such as ("format", "jpg")


class Notice(NamedTuple):
    """Something that a person should look at before shipping, or why a size cannot be made."""

    code: str
    problem: str  # one sentence, which says nothing of remedies
    element: str = ""  # the id of the element at fault, if one is
    suggestion: Change = ()  # from a check that knows the remedy; the rest are found by trial
    in_every_size: bool = False  # the fault is the ad's, and not this layout's
    in_every_row: bool = False  # of a feed: one change to its ad file mends them all
    advice: Advice | None = None
    remedy: str = ""  # the advice, worded for the command line and the review page

    @property
    def message(self) -> str:
        return f"{self.problem} {self.remedy}".strip()
