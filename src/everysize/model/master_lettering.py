"""How a master's copy is set, as an ad file holds it. Lengths are in the master's pixels."""

from typing import Literal

from msgspec import Struct


class Lettering(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    reads: str = ""  # the words that the artwork shows; empty if the master has only their outlines
    size: float  # the pixels in an em
    align: Literal["left", "center", "right"] | None = None  # None if it has one line
    is_leftward: bool = False
