"""Known words, matched to the lines and the gaps of their ink."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from everysize.masters.lettering.gaps import Gaps
from everysize.masters.lettering.wording import Wording
from everysize.read import installed
from everysize.read.amount_spans import amount_spans
from everysize.text import bidi, segments

_WORST_LINE = 1.6  # times as long or as short as its words should be
_GAP_COUNT_COST = 0.01  # for each space that a line's words have more or fewer than its ink
_MOST_SKIPPED = 3  # breaks in a row where the ink has no gap
_SKIP_COST = 5
# Most of a Chinese or Japanese stop's square is blank, and counts as no wider than a space.
_STOP_ADVANCE, _STOP_BLANK = 0.75, 0.4  # ems
_WIDEST_SPACE, _LETTER_WIDTH = 0.4, 0.9  # ems
_SPACE_REWARD, _FULL_SPACE = 6, 0.3  # for a gap so many ems wider than those between letters


def pens(wording: Wording) -> np.ndarray:
    """Roughly how far along each character starts, in ems, with one more for the end."""
    advances = [
        _advance(character) * span.scale + wording.text.tracking
        for character, span in zip(wording.words, wording.styles, strict=True)
    ]
    return np.append(0, np.maximum(advances, 0.01)).cumsum()


@lru_cache(4096)
def _advance(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if _is_square_stop(character):
        return _STOP_ADVANCE
    if segments.is_square(character):
        return 1
    font = installed.default(False).font
    glyph = font.get_nominal_glyph(ord(" " if character.isspace() else character))
    return font.get_glyph_h_advance(glyph) / font.face.upem if glyph else 0.5


def _is_square_stop(character: str) -> bool:
    return segments.is_square(character) and unicodedata.category(character) in ("Po", "Pe", "Ps")


def widenings(gaps: np.ndarray, em: float, letter_gap: float) -> np.ndarray:
    """How much wider each is than any ordinary space, as when a line is justified."""
    return np.maximum(gaps - (letter_gap + _WIDEST_SPACE) * em, 0)


def line_starts(
    words: str, pens: np.ndarray, lengths: Sequence[float], space_counts: Sequence[int]
) -> list[int] | None:
    """Where in `words` each line of ink starts, then their end. None if they do not fit the ink."""
    breaks = np.array([0, *segments.line_breaks(words, "", by_phrase=False)])
    ends = np.array([len(words[:at].rstrip()) for at in breaks])
    expected = pens[ends][None, :] - pens[breaks][:, None]

    def between(character: str) -> np.ndarray:
        counts = np.append(0, [each == character for each in words]).cumsum()
        return counts[ends][None, :] - counts[breaks][:, None]

    is_possible = (expected > 0) & (between("\n") == 0)
    zoom = sum(lengths) / max(pens[-1] - (len(lengths) - 1) * _advance(" "), 0.1)
    expected = zoom * np.where(is_possible, expected, 1)
    spaces = between(" ")
    best = np.where(breaks == 0, 0, np.inf)
    earlier = []
    for length, count in zip(lengths, space_counts, strict=True):
        misfit = np.log((length + zoom) / (expected + zoom))
        costs = misfit**2 + _GAP_COUNT_COST * np.abs(spaces - count)
        is_near = is_possible & (np.abs(misfit) < np.log(_WORST_LINE))
        totals = best[:, None] + np.where(is_near, costs, np.inf)
        earlier.append(totals.argmin(0))
        best = totals.min(0)
    if np.isinf(best[-1]):
        return None
    chosen = [len(breaks) - 1]
    for step in reversed(earlier):
        chosen.insert(0, step[chosen[0]])
    return breaks[chosen].tolist()


def places_to_cut(words: str, is_leftward: bool) -> set[int]:
    """After spaces, and between Chinese and Japanese characters where a line may end.

    Words that run against the rest stay together, as their order would change with the breaks.
    """
    levels = bidi.levels(words, is_leftward)
    base = int(is_leftward)
    in_amounts = {at for start, end in amount_spans(words) for at in range(start + 1, end)}
    places = set()
    for at in segments.line_breaks(words, "", by_phrase=False)[:-1]:
        before, after = words[at - 1], words[at]
        is_between_words = before == " " or _is_unspaced(before) or _is_unspaced(after)
        is_within_turn = levels[at - 1] != base and levels[at] != base
        if is_between_words and not is_within_turn and at not in in_amounts:
            places.add(at)
    return places


def _is_unspaced(character: str) -> bool:
    return segments.is_square(character) and "HANGUL" not in unicodedata.name(character, "")


def cuts_in_line(
    text: str, pens: np.ndarray, places: Sequence[int], gaps: Gaps, em: float, letter_gap: float
) -> dict[int, int]:
    """The gap that each of `places` in the line's text lies at, where that is sure.

    `pens` are the line's own, and `letter_gap` is in ems.
    """
    # Spaces where it may not be cut are matched too, as they hold the others in place.
    spaces = {at + 1 for at, character in enumerate(text) if character.isspace()}
    marks = [0, *sorted(spaces | set(places)), len(text)]
    open_gaps = np.flatnonzero(gaps.widths > -0.06 * em)
    if len(marks) == 2 or not len(open_gaps):
        return {}
    # Each is measured at its middle. The line's ends lie a little past its ink.
    bearing = 0.05 * em
    middles = (gaps.before[open_gaps] + gaps.after[open_gaps]) / 2
    widened = widenings(gaps.widths[open_gaps], em, letter_gap)
    middles += widened / 2 - widened.cumsum()
    found = np.array([-bearing, *middles, gaps.length - widened.sum() + bearing]) / em
    expected = np.array([_middle(text, pens, at) for at in marks])
    expected *= (found[-1] - found[0]) / (expected[-1] - expected[0])
    extra = np.array([0, *(gaps.widths[open_gaps] / em - letter_gap), 0])

    is_space = [at in spaces for at in marks]
    pairs = _aligned(found, expected, extra, is_space)
    cuts = {}
    for (mark, gap), (next_mark, next_gap) in pairwise(pairs[1:]):
        misfit = found[next_gap] - found[gap] - (expected[next_mark] - expected[mark])
        if is_space[mark]:
            # In a script the space may be no wider than other gaps, but few others are there.
            is_alone = np.diff(found[gap - 1 : gap + 2]).min() > _LETTER_WIDTH
            is_sure = extra[gap] > 0.05 or (is_alone and abs(misfit) < 0.4)
        else:
            is_sure = abs(misfit) < 0.3 or is_space[next_mark]
        if is_sure and marks[mark] in places:
            cuts[marks[mark]] = int(open_gaps[gap - 1])
    return cuts


def _middle(text: str, pens: np.ndarray, at: int) -> float:
    """Of the gap before the character `at`. At a line's ends, it is the edge of the ink."""
    if 0 < at < len(text) and text[at - 1].isspace():
        return float(pens[at - 1] + pens[at]) / 2
    share = 1 if at in (0, len(text)) else 0.5
    if at < len(text) and _is_square_stop(text[at]):  # an opening bracket
        return float(pens[at]) + share * _STOP_BLANK
    if at and _is_square_stop(text[at - 1]):
        return float(pens[at]) - share * _STOP_BLANK
    return float(pens[at])


def _aligned(
    found: np.ndarray, expected: np.ndarray, extra: np.ndarray, is_space: Sequence[bool]
) -> list[tuple[int, int]]:
    """Pairs of an expected place and a found one, from both their starts to both their ends."""
    distances = found[None, :] - found[:, None]
    is_onward = np.triu(np.ones(distances.shape, bool), 1)
    best = np.full((len(expected), len(found)), np.inf)
    best[0, 0] = 0
    earlier = np.zeros((*best.shape, 2), int)
    for mark in range(1, len(expected)):
        wide = np.clip(extra / _FULL_SPACE, -0.5, 1.2)
        reward = _SPACE_REWARD * wide if is_space[mark] else wide
        # The first mark is always tried, so that there is a way even if no gap suits.
        for last in {0, *range(max(mark - 1 - _MOST_SKIPPED, 0), mark)}:
            wanted = expected[mark] - expected[last]
            leeway = (
                0.3 + 0.13 * wanted if is_space[mark] or is_space[last] else 0.16 + 0.04 * wanted
            )
            costs = np.where(is_onward, ((distances - wanted) / leeway) ** 2 / 2, np.inf)
            totals = best[last][:, None] + costs
            cheapest = totals.min(0) - reward + _SKIP_COST * (mark - 1 - last)
            is_better = cheapest < best[mark]
            best[mark, is_better] = cheapest[is_better]
            earlier[mark, is_better, 0] = last
            earlier[mark, is_better, 1] = totals.argmin(0)[is_better]
    pairs = [(len(expected) - 1, len(found) - 1)]
    while pairs[0][0]:
        mark, gap = earlier[pairs[0]]
        pairs.insert(0, (int(mark), int(gap)))
    return pairs
