"""Unicode's rules, from ICU: clusters, scripts, directions and where a line may break.

ICU counts UTF-16 units; everything that leaves this module counts Python's characters.
"""

import re
import unicodedata
from functools import cache
from itertools import accumulate, groupby
from threading import Lock

import icu

from everysize.read.direction import reads_leftward

_NEUTRAL = ("Zyyy", "Zinh", "Zzzz")
_lock = Lock()  # an iterator holds its text, and opening one costs too much to do each time


def _offsets(text: str) -> list[int]:
    return [0, *accumulate(1 + (character > "\uffff") for character in text)]


@cache
def _iterator(kind: str, locale: str) -> icu.BreakIterator:
    return getattr(icu.BreakIterator, f"create{kind}Instance")(icu.Locale(locale))


def _boundaries(text: str, kind: str, locale: str = "") -> list[int]:
    index = {offset: position for position, offset in enumerate(_offsets(text))}
    with _lock:
        iterator = _iterator(kind, locale)
        iterator.setText(text)
        return [index[offset] for offset in iterator]


def cluster_ends(text: str) -> list[int]:
    return _boundaries(text, "Character")


def line_breaks(text: str, lang: str, by_phrase: bool) -> list[int]:
    """Where a line may end. Japanese and Korean headings read best broken between phrases."""
    if by_phrase and re.search("[\u3040-\u30ff]", text):
        return _boundaries(text, "Line", "ja@lb=strict;lw=phrase")
    if by_phrase and re.search("[\uac00-\ud7a3]", text):
        return _boundaries(text, "Line", "ko@lw=phrase")
    if by_phrase and re.search("[\u4e00-\u9fff]", text):  # Chinese: between words
        return sorted({*_boundaries(text, "Word")} & {*_boundaries(text, "Line", "zh@lb=strict")})
    return _boundaries(text, "Line", f"{lang.partition('-')[0]}@lb=strict")


def scripts(text: str) -> list[str]:
    """Each character's script. Digits, spaces and punctuation take that of the text before them."""
    own = [icu.Script.getScript(ord(character)).getShortName() for character in text]
    first = next((script for script in own if script not in _NEUTRAL), "Latn")
    return list(accumulate(own, lambda last, s: last if s in _NEUTRAL else s, initial=first))[1:]


def is_mostly_leftward(text: str) -> bool:
    """For text in an unknown language. Latin names are common in Arabic, but not the reverse."""
    directions = [icu.Char.charDirection(character) for character in text]
    leftward = directions.count(1) + directions.count(13)  # R and AL
    return leftward > 0 and (2 * leftward >= directions.count(0) or reads_leftward(text, ""))


def is_square(character: str) -> bool:
    """As wide as it is high, as Chinese, Japanese and Korean are."""
    return unicodedata.east_asian_width(character) in ("W", "F")


def levels(text: str, leftward: bool) -> list[int]:
    """Each character's embedding level; odd ones run right to left."""
    bidi, units = icu.Bidi(), icu.UnicodeString(text)
    bidi.setPara(units, int(leftward))
    found = bidi.getLevels()
    return [found[offset] for offset in _offsets(text)[:-1]]


def visual_order(run_levels: list[int]) -> list[int]:
    """Runs from left to right, by the bidi algorithm's rule L2. PyICU's own does nothing."""
    order = list(range(len(run_levels)))
    for level in range(max(run_levels, default=0), 0, -1):
        groups = groupby(order, key=lambda run: run_levels[run] >= level)
        order = [run for turns, group in groups for run in list(group)[:: -1 if turns else 1]]
    return order
