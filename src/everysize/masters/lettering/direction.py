"""Whether outlines surely read in the direction that they seem to.

Words that wrap in the wrong direction are scrambled, whereas copy that is only scaled is always
right. So any doubt counts against wrapping.
"""

from itertools import pairwise

import numpy as np

from everysize.masters.lettering.lines import InkLine
from everysize.masters.lettering.masks import Components
from everysize.masters.lettering.network import SURE, Sign

_LEFTWARD = [Sign.ARABIC, Sign.HEBREW]
_RIGHTWARD = [Sign.ALPHABET, Sign.SQUARE]
# These are shares of the length of a block's ink, or of a word's.
_LEAST_RIGHTWARD = 0.85  # with figures
_MOST_STRAY = 0.04  # of a rightward block, that seems to be leftward
_LEAST_LEFTWARD = 0.65  # of what is not figures: the rest may be a Latin name
_MOST_FIGURES = 0.7  # in a leftward block
_LEFTWARD_WORD = 0.5

Words = list[np.ndarray]  # of one line, in reading order: the numbers of each word's shapes


def is_sure(
    lines: list[InkLine], words: list[Words], shapes: Components, is_leftward: bool
) -> bool:
    """Whether wrapping in that direction keeps the words in order."""
    signs = np.concatenate([line.inked_signs for line in lines])
    shares = signs.mean(0)
    figures = shares[Sign.FIGURE]
    are_leftward = [
        [_is_leftward(word, line, shapes) for word in its_words]
        for line, its_words in zip(lines, words, strict=True)
    ]
    if not is_leftward:
        is_enough = shares[_RIGHTWARD].sum() + figures >= _LEAST_RIGHTWARD
        has_leftward = shares[_LEFTWARD].sum() > _MOST_STRAY or any(map(any, are_leftward))
        return bool(is_enough and not has_leftward)
    # The halves of a Latin name that goes on in the next line would change places in one line.
    if any(not above[-1] and not below[0] for above, below in pairwise(are_leftward)):
        return False
    surely_leftward = (signs[:, _LEFTWARD].max(1) > SURE).mean()
    is_enough = surely_leftward >= _LEAST_LEFTWARD * (1 - figures)
    return bool(is_enough and figures <= _MOST_FIGURES)


def leftward_cuts(line: InkLine, words: Words, cuts: list[int], shapes: Components) -> list[int]:
    """Of the `cuts` between a leftward line's words, those not within a Latin name or a number."""
    are_leftward = [_is_leftward(word, line, shapes) for word in words]
    return [cut for cut, sides in zip(cuts, pairwise(are_leftward), strict=True) if any(sides)]


def _is_leftward(word: np.ndarray, line: InkLine, shapes: Components) -> bool:
    start, end = shapes.lefts[word].min() - line.left, shapes.rights[word].max() - line.left
    return bool(line.signs[start:end, _LEFTWARD].sum(1).mean() > _LEFTWARD_WORD)
