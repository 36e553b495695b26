"""The bidi algorithm, for text that may mix directions."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate, groupby

# Bidi classes. Text with none of these is all at level 0, in a paragraph that runs rightward.
_TURNING = frozenset(("R", "AL", "AN", "LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI"))
_SEPARATORS = ("S", "B")
_BLANK = ("WS", "BN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
_LEVEL = re.compile(r"Level\(\n\s*(\d+)")


def levels(text: str, leftward: bool) -> list[int]:
    """Each character's embedding level; odd ones run right to left."""
    classes = list(map(unicodedata.bidirectional, text))
    if not leftward and _TURNING.isdisjoint(classes):
        return [0] * len(text)
    found = list(_resolved(text, leftward))
    # Rule L1: a tab or a line's end, and the blanks before it, run as the paragraph does.
    is_trailing = True
    for at in reversed(range(len(text))):
        is_trailing = classes[at] in _SEPARATORS or (is_trailing and classes[at] in _BLANK)
        if is_trailing:
            found[at] = int(leftward)
    return found


@lru_cache(1024)
def _resolved(text: str, leftward: bool) -> tuple[int, ...]:
    from bidi import get_display

    # Only its report gives the levels: one for each byte of UTF-8.
    by_byte = _LEVEL.findall(get_display(text, base_dir="R" if leftward else "L", debug=True))
    return tuple(int(by_byte[end - 1]) for end in accumulate(len(one.encode()) for one in text))


def visual_order(run_levels: list[int]) -> list[int]:
    """Runs from left to right, by rule L2."""
    order = list(range(len(run_levels)))
    for level in range(max(run_levels, default=0), 0, -1):
        groups = groupby(order, key=lambda run: run_levels[run] >= level)
        order = [run for turns, group in groups for run in list(group)[:: -1 if turns else 1]]
    return order
