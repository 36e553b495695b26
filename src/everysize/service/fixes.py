"""An ad with some of its fixes taken out, to show what lies beneath them."""

from dataclasses import replace

import msgspec

from everysize.read import overrides
from everysize.read.master_keys import scopes
from everysize.read.overrides import Document, element_tables
from everysize.read.touch_ups import without_touch_ups
from everysize.service.editing.documents import set_at
from everysize.service.tasks.jobs import Slot

# What holds a size to one layout.
_OF_THE_SIZE, _OF_AN_ELEMENT = ("arrangement", "compositions", "crop"), ("at", "size", "width")


def untouched(slot: Slot) -> Slot:
    """As it was laid out. This stays the same, and cached, while things are dragged."""
    ad = msgspec.json.decode(slot.version.ad)
    for scope in list(scopes(ad)):
        bare = {key: without_touch_ups(fix) for key, fix in scope.pop("sizes", {}).items()}
        if any(bare.values()):
            scope["sizes"] = {key: fix for key, fix in bare.items() if fix}
    return _with_ad(slot, ad)


def unpicked(slot: Slot) -> Slot:
    """Without what holds the size to one layout, which would leave no others to offer."""
    ad = msgspec.json.decode(untouched(slot).version.ad)
    for scope in scopes(ad):
        for fix in scope.get("sizes", {}).values():
            for key in _OF_THE_SIZE:
                fix.pop(key, None)
            for _, element in element_tables(fix):
                for key in _OF_AN_ELEMENT:
                    element.pop(key, None)
    return _with_ad(slot, ad)


def inherited_fix(slot: Slot, is_under_main: bool) -> Document:
    """What the size would have from other tables, if the editor's own for it were removed."""
    ad, scope = msgspec.json.decode(slot.version.ad), [overrides.MAIN] if is_under_main else []
    if slot.variant is not None:
        scope = ["variants", slot.variant]
    set_at(ad, [*scope, "sizes", overrides.own_key(slot.placement)], None)
    return overrides.fix_for(overrides.as_variant(ad, slot.variant), slot.placement)


def _with_ad(slot: Slot, ad: Document) -> Slot:
    return slot._replace(version=replace(slot.version, ad=msgspec.json.encode(ad)))
