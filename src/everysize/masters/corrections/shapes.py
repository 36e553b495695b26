"""More of the designer's files as masters, and a master less."""

import math
from pathlib import Path

from everysize import limits
from everysize.errors import InputError
from everysize.masters.api import notes_among, read_masters
from everysize.masters.corrections import elements
from everysize.masters.corrections.draft import Draft
from everysize.masters.shared_ids import SharedIds
from everysize.model.ad import MasterTable
from everysize.read.master_keys import MAIN_IMAGE, layers_named

_SAME_SHAPE = 0.02  # how far two ratios of width to height may differ, as a share
# Times as wide. It is more than 336 to 300, since designers draw both of those.
_MUCH_LARGER = 1.25


def add_masters(draft: Draft, paths: list[Path]) -> list[str]:
    """Gives the import's notes on anything that was left out or changed."""
    if not draft.masters:
        raise InputError("This ad is made from a photo. Start a new ad from that file instead.")
    before = _layer_ids(draft)
    added_by_hand = [id for id in draft.ids - before if elements.has_new_content(draft.ad, id)]
    imported = read_masters(paths, None, draft.new_files, SharedIds(draft.masters.values()))
    new = {name: each.table for name, each in imported.items()}
    for name, old in list(draft.masters.items()):
        if any(_supersedes(each, old) for each in new.values()):
            del draft.masters[name]
    draft.masters.update(new)
    if len(draft.masters) > limits.MASTERS:
        raise InputError(f"An ad has at most {limits.MASTERS} designs. Remove one first.")
    for id in sorted(_layer_ids(draft).intersection(added_by_hand)):
        # Otherwise the older masters, which lack that layer, would now go without it.
        if len(layers_named(draft.masters, id)) < len(draft.masters):
            elements.put_table(draft.ad, id, {"required": True} | elements.table_of(draft.ad, id))
    _forget_gone(draft, before)
    return notes_among(note for each in imported.values() for note in each.notes)


def remove_master(draft: Draft, master: str) -> None:
    if len(draft.masters) == 1:
        raise InputError("This is the ad's only design. Add another first.")
    before = _layer_ids(draft)
    del draft.masters[master]
    _forget_gone(draft, before)


def _supersedes(new: MasterTable, old: MasterTable) -> bool:
    """A size starts from the master that is nearest to it, which could be the softer of two."""
    across, down = (length / was for length, was in zip(new.size, old.size, strict=True))
    is_same_shape = math.isclose(across, down, rel_tol=_SAME_SHAPE)
    return new.size == old.size or (is_same_shape and across >= _MUCH_LARGER)


def _layer_ids(draft: Draft) -> set[str]:
    return {id for master in draft.masters.values() for id in master.layers}


def _forget_gone(draft: Draft, before: set[str]) -> None:
    """Words and pictures that a person gave such a layer stay, as an element that the ad adds."""
    for id in before - _layer_ids(draft) - {MAIN_IMAGE}:
        if not elements.has_new_content(draft.ad, id):
            elements.forget(draft.ad, id)
