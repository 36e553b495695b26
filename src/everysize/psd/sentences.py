"""Copy as it reads, however it was cut into layers and lines to suit the master's one size."""

import re
import unicodedata
from itertools import groupby, permutations

from everysize.model.geometry import Box
from everysize.psd.lettering import Copy, Run, is_leftward
from everysize.psd.words import is_price, named_role

_SAME_SIZE = 1.2
_LINE_GAP, _WORD_GAP = 0.6, 1.0  # the most, in ems of the smaller type


def joined(copies: list[Copy]) -> list[Copy]:
    """Layers that carry on from one another become one, words on a line before lines."""
    copies = list(copies)
    for follows, gap in ((_is_beside, " "), (_is_below, "\n")):
        while pair := next(
            (p for p in permutations(copies, 2) if follows(*p) and _belong_together(*p)), None
        ):
            first, second = pair
            runs = (*first.runs, Run(gap, first.style), *second.runs)
            box = Box.around((first.box, second.box))
            align = first.align if gap == " " else _shared_edge(first.box, second.box)
            copies[copies.index(first)] = Copy(first.leaves + second.leaves, runs, box, align)
            copies.remove(second)
    return copies


def flowing(runs: tuple[Run, ...]) -> list[Run]:
    """Without the line breaks that only wrapped a sentence, and with like runs as one."""
    styles = [style for text, style in runs for _ in text]
    text = "".join(run.text for run in runs)
    letters = [
        Run(_space(text, match) if match[0].isspace() else match[0], styles[match.start()])
        for match in re.finditer(r"\s+|.", text)
    ]
    grouped = groupby((letter for letter in letters if letter.text), lambda letter: letter.style)
    return [Run("".join(letter.text for letter in group), style) for style, group in grouped]


def _space(text: str, match: re.Match[str]) -> str:
    before, after = text[: match.start()], text[match.end() :]
    if not before or not after:
        return ""
    if "\n" not in match[0]:
        return match[0][0]  # it may be a no-break space
    is_sentence_case = any(word[0].islower() for word in text.split())
    starts_anew = is_sentence_case and after[0].isupper() and not after[1:2].isupper()
    if before[-1] in ".!?:…。！？" or after[0] in "•·–-*✓✔" or starts_anew:
        return "\n"
    is_unspaced = all(_is_ideographic(character) for character in (before[-1], after[0]))
    return "" if before[-1] == "-" or is_unspaced else " "


def _is_ideographic(character: str) -> bool:
    is_korean = unicodedata.name(character, "").startswith("HANGUL")
    return unicodedata.east_asian_width(character) in "WF" and not is_korean


def _belong_together(first: Copy, second: Copy) -> bool:
    small, large = sorted((first, second), key=lambda copy: copy.style.size)
    named = {named_role(leaf.layer) for leaf in first.leaves + second.leaves} - {None}
    if len(named) > 1 or (is_price(first.text) and is_price(second.text)):
        return False
    if large.style.size < _SAME_SIZE * small.style.size:
        return len({copy.style.face.name.partition("-")[0] for copy in (small, large)}) == 1
    # A figure set large among small words: "up to / 50% / off".
    biggest = max(large.runs, key=lambda run: run.style.size).text.strip()
    return bool(re.fullmatch(r"\W*\d[\d.,]*\W*", biggest)) and len(small.text.split()) <= 2


def _is_beside(first: Copy, second: Copy) -> bool:
    one, two = (second.box, first.box) if is_leftward(first.text) else (first.box, second.box)
    em = min(first.style.size, second.style.size)
    shared = min(one.bottom, two.bottom) - max(one.y, two.y)
    is_one_line = all(copy.box.height < 1.5 * copy.style.size for copy in (first, second))
    return is_one_line and shared > 0.4 * em and -0.2 * em < two.x - one.right < _WORD_GAP * em


def _is_below(first: Copy, second: Copy) -> bool:
    one, two, em = first.box, second.box, min(first.style.size, second.style.size)
    is_in_column = one.x < two.right and two.x < one.right
    return is_in_column and -0.4 * em < two.y - one.bottom < _LINE_GAP * em


def _shared_edge(one: Box, two: Box) -> str:
    offsets = {
        "left": one.x - two.x,
        "center": one.centre[0] - two.centre[0],
        "right": one.right - two.right,
    }
    return min(offsets, key=lambda side: abs(offsets[side]))
