"""Unicode's rules: clusters, scripts, directions and where a line may break."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate

import uharfbuzz as hb
from icu4py.breakers import BaseBreaker, CharacterBreaker, LineBreaker, WordBreaker

from everysize.read.direction import LEFTWARD, reads_leftward
from everysize.read.unicode_tables import tables

_Breaker = Callable[[str, str], BaseBreaker]


@lru_cache(1024)  # opening a breaker takes longer than a headline does
def _ends(text: str, breaker: _Breaker, locale: str) -> tuple[int, ...]:
    return tuple(accumulate(map(len, breaker(text, locale))))


def _boundaries(text: str, breaker: _Breaker, locale: str = "") -> list[int]:
    return list(_ends(text, breaker, locale))


def cluster_ends(text: str) -> list[int]:
    return _boundaries(text, CharacterBreaker)


def line_breaks(text: str, lang: str, by_phrase: bool) -> list[int]:
    """Where a line may end. Japanese and Korean headings read best broken between phrases."""
    if by_phrase and re.search("[\u3040-\u30ff]", text):
        return _boundaries(text, LineBreaker, "ja@lb=strict;lw=phrase")
    if by_phrase and re.search("[\uac00-\ud7a3]", text):
        return _boundaries(text, LineBreaker, "ko@lw=phrase")
    if by_phrase and re.search("[\u4e00-\u9fff]", text):  # Chinese: between words
        word_ends = set(_boundaries(text, WordBreaker))
        return [at for at in _boundaries(text, LineBreaker, "zh@lb=strict") if at in word_ends]
    return _boundaries(text, LineBreaker, f"{lang.partition('-')[0]}@lb=strict")


def scripts(text: str) -> list[str]:
    """Each character's script. Digits, spaces and punctuation take that of the text before them."""
    own = list(map(_script, text))
    first = next(filter(None, own), "Latn")
    return list(accumulate(own, lambda last, script: script or last, initial=first))[1:]


@cache
def _script(character: str) -> str:
    """Empty for one that scripts share."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    return buffer.script or ""


def is_mostly_leftward(text: str) -> bool:
    """For text in an unknown language. Latin names are common in Arabic, but not the reverse."""
    classes = list(map(unicodedata.bidirectional, text))
    leftward = sum(map(classes.count, LEFTWARD))
    return leftward > 0 and (2 * leftward >= classes.count("L") or reads_leftward(text, ""))


@cache
def is_emoji(character: str) -> bool:
    """Whether it is in colour without being asked to be."""
    return _is_among(character, tables().emoji)


@cache
def is_invisible(character: str) -> bool:
    """HarfBuzz makes do without a glyph for spaces, joiners and direction marks."""
    return character.isspace() or _is_among(character, tables().ignorable)


def _is_among(character: str, ranges: list[tuple[int, int]]) -> bool:
    return not character.isascii() and any(start <= ord(character) < end for start, end in ranges)


def is_square(character: str) -> bool:
    """As wide as it is high, as Chinese, Japanese and Korean are."""
    return unicodedata.east_asian_width(character) in ("W", "F")
