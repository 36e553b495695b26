"""Text pieces that lie over one another, as a shadow's copy or a recoloured letter does."""

import math
import re
from collections.abc import Sequence

from everysize.masters.pieces import Piece

_LEAST_WITHIN = 0.9  # of a piece's width, that is within the other's
_LEAST_LEVEL = 0.7  # of its height
_COPY_OFFSET, _FURTHEST_COPY = 0.12, 0.5  # ems: for each letter, and for any number of them
_MOST_PIECES = 400  # so many are single letters, and comparing them all would take long


def without_repeats(pieces: Sequence[Piece]) -> list[Piece]:
    """Less those that only say again what another says in the same place. All have text."""
    if len(pieces) > _MOST_PIECES:
        return list(pieces)
    kept: list[Piece] = []
    # Of two that say the same, the upper is the one that is seen.
    shortest_first = sorted(pieces, key=lambda each: len(_words(each)))
    for piece in reversed(shortest_first):
        if not any(_repeats(piece, other) for other in kept):
            kept.append(piece)
    return [piece for piece in pieces if piece in kept]


def has_overlay(pieces: Sequence[Piece]) -> bool:
    """Whether one lies among another's letters, so that nothing tells where it is read."""
    if len(pieces) > _MOST_PIECES:
        return False
    return any(_is_among(one, other) for one in pieces for other in pieces if one is not other)


def _words(piece: Piece) -> str:
    return piece.text.words.strip() if piece.text else ""


def _repeats(piece: Piece, other: Piece) -> bool:
    assert piece.text
    words = _words(piece)
    if words == _words(other):
        furthest = min(_COPY_OFFSET * len(words), _FURTHEST_COPY) * piece.text.size
        return math.dist(piece.box.centre, other.box.centre) < furthest
    # A run of spaces is room that was left for the piece, so its letters are new ones.
    has_room = re.search(r"[^\S\n]{2}", _words(other))
    return _is_among(piece, other) and words in _words(other) and not has_room


def _is_among(piece: Piece, other: Piece) -> bool:
    """The upright boxes of turned pieces overlap though their letters do not."""
    assert other.text
    if other.text.rotation or len(_words(other)) < 2 or not piece.box.overlaps(other.box):
        return False
    shared = piece.box.within(other.box)
    is_level = shared.height > _LEAST_LEVEL * piece.box.height
    return is_level and shared.width > _LEAST_WITHIN * piece.box.width
