"""Ids that mean the same words in each of an ad's flat masters, whose roles are only guesses."""

from collections.abc import Collection
from difflib import SequenceMatcher
from typing import NamedTuple

from everysize.masters.grouping.sorting import Part, Sorting
from everysize.model.ad import MasterTable

_SAME = 0.75  # of two readings' characters


def agree_on_logos(sortings: list[Sorting]) -> None:
    """Words that are the logo's in one master are the logo in any that seemed to have none."""
    names = [part.thing.pieces[0].name for each in sortings for part in each.having("logo")]
    for sorting in (each for each in sortings if each.master.is_flat):
        for part in sorting.copy:
            is_name = any(are_same_words(_words(part), name) for name in names if name)
            if is_name and not sorting.having("logo"):
                part.role, part.reason = "logo", "it is the logo in another shape"
                part.is_lettering = False


class _Copy(NamedTuple):
    words: str
    role: str


class SharedIds:
    """The ids that earlier masters gave their copy."""

    def __init__(self, settled: Collection[MasterTable] = ()) -> None:
        """`settled` are those of an ad that is there. A person may have corrected their roles."""
        self._is_settled = bool(settled)
        self._copy: dict[str, _Copy] = {}
        for master in settled:
            for id, layer in master.layers.items():
                if layer.lettering and layer.lettering.reads:
                    self._copy.setdefault(id, _Copy(layer.lettering.reads, layer.role))

    def add(self, ids: dict[Part, str]) -> None:
        own = {id: _Copy(_words(part), part.role) for part, id in ids.items() if part.is_copy}
        self._copy = own | self._copy

    def claim(self, sorting: Sorting) -> tuple[dict[Part, str], set[str]]:
        """The parts that have an earlier one's words, with its id; and the ids of other words.

        Each such part takes the earlier one's role too.
        """
        is_flat = sorting.master.is_flat
        if not (is_flat or self._is_settled):
            return {}, set()
        ids: dict[Part, str] = {}
        for id, earlier in self._copy.items():
            free = (part for part in sorting.copy if part not in ids)
            alike = {part: _likeness(_words(part), earlier.words) for part in free}
            best = max(alike, key=alike.__getitem__, default=None)
            if best and alike[best] > _SAME:
                ids[best] = id
                if best.role != earlier.role:
                    best.role, best.reason = earlier.role, "it is that in another shape"
        return ids, set(self._copy) if is_flat else set()


def _words(part: Part) -> str:
    pieces = sorted(part.thing.pieces, key=lambda piece: piece.box.y)
    return " ".join(piece.text.words for piece in pieces if piece.text)


def are_same_words(one: str, other: str) -> bool:
    """But for case, punctuation and a few misread letters."""
    return _likeness(one, other) > _SAME


def _likeness(one: str, other: str) -> float:
    first, second = ([c for c in text.casefold() if c.isalnum()] for text in (one, other))
    return SequenceMatcher(None, first, second, autojunk=False).ratio() if first else 0
