"""One text box often holds a paragraph and, after a blank line, the call to action."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from everysize.masters.pieces import Text
from everysize.model.design import Span

_BLANK_LINE = 1.2  # in ems: the least space between two lines' ink
_LEAST_LINE = 0.4  # in ems: a lower run of ink is dots or accents
_SEEN = 8  # an alpha


def paragraphs(text: Text, pixels: np.ndarray, density: float) -> list[tuple[Text, np.ndarray]]:
    """Each with its own part of `pixels`, which are RGBA. Empty if there is only one."""
    em = text.size * density
    is_inked = np.concatenate([[0], pixels[..., 3].max(1) > _SEEN, [0]]).astype(np.int8)
    runs = np.flatnonzero(np.diff(is_inked)).reshape(-1, 2)
    rows = runs[runs[:, 1] - runs[:, 0] > _LEAST_LINE * em]  # each line's first and last
    lines = _lines(text)
    after_blanks = (np.flatnonzero(rows[1:, 0] - rows[:-1, 1] > _BLANK_LINE * em) + 1).tolist()
    if len(rows) != len(lines) or not after_blanks:
        return []
    cuts = [0, *((rows[at - 1, 1] + rows[at, 0]) // 2 for at in after_blanks), len(pixels)]
    found = []
    for (first, last), (top, bottom) in zip(
        pairwise([0, *after_blanks, len(lines)]), pairwise(cuts), strict=True
    ):
        own = np.zeros_like(pixels)
        own[top:bottom] = pixels[top:bottom]
        *spans, end = (span for line in lines[first:last] for span in line)
        found.append((replace(text, spans=(*spans, replace(end, text=end.text.rstrip()))), own))
    return found


def _lines(text: Text) -> list[list[Span]]:
    """Those that are not blank, each with its line break."""
    lines: list[list[Span]] = [[]]
    for span in text.spans:
        for words in span.text.splitlines(keepends=True):
            lines[-1].append(replace(span, text=words))
            if words.endswith("\n"):
                lines.append([])
    return [line for line in lines if any(span.text.strip() for span in line)]
