"""Two people's changes to one text, merged line by line."""

from difflib import SequenceMatcher
from typing import NamedTuple


class _Hunk(NamedTuple):
    """The lines from `start` up to `end` of the text that both began with, and what they became."""

    start: int
    end: int
    lines: tuple[str, ...]

    def clashes_with(self, other: "_Hunk") -> bool:
        return self.start < other.end and other.start < self.end


def merged(base: str, mine: str, theirs: str) -> tuple[str, list[str]]:
    """With both sets of changes. Where they clash mine hold, and theirs are listed."""
    if theirs == base:
        return mine, []
    lines = _lines(base)
    own = _hunks(lines, _lines(mine))
    others = [hunk for hunk in _hunks(lines, _lines(theirs)) if hunk not in own]
    overruled = [hunk for hunk in others if any(map(hunk.clashes_with, own))]
    for hunk in sorted({*own, *others} - set(overruled), reverse=True):
        lines[hunk.start : hunk.end] = hunk.lines
    return with_line_ends_of(theirs, "\n".join(lines)), [
        "\n".join(hunk.lines) for hunk in overruled
    ]


def with_line_ends_of(source: str, text: str) -> str:
    """`text` has plain ones."""
    return text.replace("\n", "\r\n") if "\r\n" in source else text


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").split("\n")


def _hunks(base: list[str], new: list[str]) -> list[_Hunk]:
    """Lines that are replaced one for one count singly, so that neighbours do not clash."""
    hunks = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, base, new).get_opcodes():
        lines = new[new_start:new_end]
        if kind == "replace" and len(lines) == end - start:
            hunks += [_Hunk(at, at + 1, (line,)) for at, line in enumerate(lines, start)]
        elif kind != "equal":
            hunks.append(_Hunk(start, end, tuple(lines)))
    return hunks
