"""How good each place is to end a line: 0 is ordinary, less is good, and 1 is very bad."""

import re
from collections.abc import Sequence

from everysize.text import segments

_MID_PHRASE = 0.6
_BEFORE_SIGN = 0.25
_AT_HYPHEN = 0.9  # "week-/end" reads as a broken word
_JOINING_SIGNS = ("- ", "– ", "— ", "| ", "· ", "• ", "/ ")  # a line should not start with one
_MID_WORD = re.compile("[\u4e00-\u9fff][\u3041-\u3096]")  # a Japanese stem and its ending
# ICU's dictionary splits loanwords wrongly, whereas a space is safe.
_THAI_RUN = re.compile("[\u0e01-\u0e5b]{2}")
# Words that lean on the next one: a line should not end on them, nor a number lose its unit.
_LEANING = re.compile(r"(?i)(^|\s)(an?|the|der|die|das|eine?|l[aeo]s?|el|une?|una|il|[$€£]?\d+) $")
_PAUSES = tuple(".,:;!?–—、。，！？،")


def penalty(text: str, at: int) -> float:
    """For a break between two phrases, before the character `at`."""
    before = text[max(at - 8, 0) : at]
    if _THAI_RUN.match(text, at - 1):
        return 0.7
    if _MID_WORD.match(text, at - 1):
        return 0.9
    if before.rstrip().endswith(_PAUSES):
        return -0.25
    if before.endswith("-"):
        return _AT_HYPHEN
    return 0.12 if _LEANING.search(before) else 0


def penalties(text: str, breaks: Sequence[int], lang: str = "") -> list[float]:
    """For breaks that may lie within phrases. Words that are not known break anywhere alike."""
    if not text.strip():
        return [0] * len(breaks)
    between_phrases = set(segments.line_breaks(text, lang, by_phrase=True))
    found = []
    for at in breaks:
        if at in (0, len(text)):
            found.append(0.0)
        elif text[at:].startswith(_JOINING_SIGNS):
            found.append(_BEFORE_SIGN)
        elif at in between_phrases:
            found.append(penalty(text, at))
        else:
            found.append(_MID_PHRASE)
    return found


def letter_count(text: str) -> int:
    """Of all but spaces and line breaks, which tells a place in a text however it is spaced."""
    return len("".join(text.split()))
