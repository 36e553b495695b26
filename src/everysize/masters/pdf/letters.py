"""The letters of one line, with their spaces, in reading order."""

import itertools
import re
import statistics
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from everysize.masters.pdf.glyphs import UNKNOWN, Run, is_leftward, is_mark
from everysize.text import bidi

# Lengths are in ems.
_SPACE = 0.14  # the least gap, beyond the tracking, that parts two words
_SPACE_AMONG_GLYPHS, _LEFTWARD_SPACE = 0.2, 0.5  # the same, in a line whose spaces are glyphs
_LEAST_TRACKING, _WIDEST_TRACKING = 0.005, 1.0
_LONGEST_CLUSTER = 8  # glyphs. Substitute words for more than these describe, and do not spell.
_SHAPED_FORMS = re.compile("[\ufb00-\ufdef\ufe70-\ufefc]")  # ligatures, and Arabic's joined forms
_BRACKETS = ("()", "[]", "{}")


class Letter(NamedTuple):
    """What one glyph or cluster stands for, and where it is along its line, in pixels."""

    text: str
    start: float
    end: float
    run: Run


def letters_of(runs: Sequence[Run]) -> list[Letter]:
    """From left to right. Places are along the baseline of the first run."""
    letters = []
    for substitute, group in itertools.groupby(runs, lambda run: run.showing.substitute):
        own = [letter for run in group for letter in _placed(run, runs[0])]
        if substitute and _is_better_spelling(substitute.words, own):
            start, end = min(letter.start for letter in own), max(letter.end for letter in own)
            widest = max(own, key=lambda letter: letter.end - letter.start)
            own = [Letter(substitute.words, start, end, widest.run)]
        letters += own
    letters = [letter._replace(text=_plain(letter.text)) for letter in letters]
    return _with_marks_on_their_letters([letter for letter in letters if letter.text])


def tracking_of(letters: Sequence[Letter]) -> float:
    """In ems."""
    gaps = [
        (right.start - left.end) / left.run.size
        for left, right in itertools.pairwise(letters)
        if not (left.text.isspace() or right.text.isspace())
    ]
    if len(gaps) < 2 or any(is_leftward(letter.text) for letter in letters):
        return 0
    tracking = min(statistics.median_low(gaps), _WIDEST_TRACKING)
    return round(tracking, 3) if abs(tracking) >= _LEAST_TRACKING else 0


def with_spaces(letters: Sequence[Letter], tracking: float) -> list[Letter]:
    """One between words, whether the file has a glyph for it or only a gap."""
    spaced: list[Letter] = []
    follows_space = False
    least_gap = max(tracking, 0) + _least_space(letters)
    for letter in letters:
        if letter.text.isspace():
            follows_space = True
            continue
        if spaced:
            last = spaced[-1]
            gap = (letter.start - last.end) / max(letter.run.size, last.run.size)
            if letter.run.showing.font.is_vertical:
                spaced.append(last._replace(text="\n"))
            elif follows_space or gap > least_gap:
                spaced.append(Letter(" ", last.end, letter.start, last.run))
        spaced.append(letter)
        follows_space = False
    return spaced


def reads_leftward(letters: Sequence[Letter]) -> bool:
    """Whether a good share of them do, since such copy often holds Latin names."""
    leftward = sum(is_leftward(letter.text) for letter in letters)
    return 3 * leftward > sum(letter.text[0].isalpha() for letter in letters)


def in_reading_order(letters: list[Letter], leftward: bool) -> list[Letter]:
    """`letters` are from left to right. The bidi algorithm's reordering undoes itself."""
    if not any(is_leftward(letter.text) for letter in letters):
        return letters
    initials = "".join(letter.text[0] for letter in letters)
    # Brackets are not yet the right way round, so they must not be paired.
    levels = bidi.levels(re.sub(r"[][(){}]", "!", initials), leftward)
    return _with_brackets_opening_first([letters[place] for place in bidi.visual_order(levels)])


def _least_space(letters: Sequence[Letter]) -> float:
    if not any(letter.text.isspace() for letter in letters[1:-1]):
        return _SPACE
    # Arabic's letters lean over each other, so that their boxes say less of their gaps.
    return _LEFTWARD_SPACE if reads_leftward(letters) else _SPACE_AMONG_GLYPHS


def _placed(run: Run, first: Run) -> Iterator[Letter]:
    along = first.place_of(run.origin)[0]
    for glyph in run.glyphs:
        yield Letter(glyph.text, along + glyph.start, along + glyph.end, run)


def _is_better_spelling(words: str, letters: list[Letter]) -> bool:
    shown = "".join(letter.text for letter in letters)
    if shown.casefold() == words.casefold() or not words.strip(" \xad"):
        return False  # InDesign gives the typed case of capitals, and a soft hyphen for a hyphen
    return UNKNOWN in shown or len(letters) <= _LONGEST_CLUSTER


def _plain(text: str) -> str:
    text = _SHAPED_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    text = re.sub(r"\s+", " ", text.replace("\xad", "-").replace("\ufeff", ""))
    return re.sub("[\x00-\x1f\x7f-\x9f]", UNKNOWN, text)


def _with_marks_on_their_letters(letters: list[Letter]) -> list[Letter]:
    bases = [letter for letter in letters if not is_mark(letter.text)]
    bases.sort(key=lambda letter: letter.start)
    for mark in letters:
        if bases and is_mark(mark.text):
            distances = [max(base.start - mark.start, mark.start - base.end) for base in bases]
            nearest = distances.index(min(distances))
            bases[nearest] = bases[nearest]._replace(text=bases[nearest].text + mark.text)
    return [base._replace(text=unicodedata.normalize("NFC", base.text)) for base in bases]


def _with_brackets_opening_first(letters: list[Letter]) -> list[Letter]:
    """Programs differ on whether a mirrored bracket stands for itself or for its twin."""
    for pair in _BRACKETS:
        places = [place for place, letter in enumerate(letters) if letter.text in tuple(pair)]
        if len(places) % 2 == 0:
            for place, bracket in zip(places, itertools.cycle(pair), strict=False):
                letters[place] = letters[place]._replace(text=bracket)
    return letters
