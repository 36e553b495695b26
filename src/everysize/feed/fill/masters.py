"""A row's ad on a designer's master, which must show the row and never the designer's sample."""

import msgspec

from everysize.feed.fill import blanks
from everysize.model.ad import MasterLayer
from everysize.read.master_keys import CONTENT_KEYS, MAIN_IMAGE, is_masters_own, scopes
from everysize.read.overrides import Document, element_key, element_tables


def with_masters(filled: Document, asked: Document, masters: Document) -> Document:
    """`filled` is what a row made of `asked`. It is changed: what the row lacks is emptied."""
    layer_ids = {id for master in masters.values() for id in master.get("layers", ())}
    for asked_scope, scope in zip(scopes(asked), scopes(filled), strict=True):
        for id, table in element_tables(asked_scope):
            for key in CONTENT_KEYS:
                if not any(blanks.columns_in(table.get(key))):
                    continue
                # In a variant or a fix, an empty cell falls back on the top of the file, and so
                # on the master's own layer. But the master's price is only a sample.
                if scope is filled or id not in layer_ids:
                    _table_of(filled, id).setdefault(key, "")
                elif key == "now" and not _has_new_price(filled, masters):
                    _table_of(scope, id).setdefault(key, "")
    # The row's own picture is what the ad is about, so it is not left out as the designer's may be.
    pictures = {"product": asked.get("product", {}).get("image"), MAIN_IMAGE: asked.get("image")}
    for id, file in pictures.items():
        if any(blanks.columns_in(file)):
            _table_of(filled, id).setdefault("required", True)
    return filled | {"masters": masters}


def _has_new_price(ad: Document, masters: Document) -> bool:
    now = ad.get("price", {}).get("now")
    tables = (master.get("layers", {}).get("price") for master in masters.values())
    layers = [msgspec.convert(table, MasterLayer, strict=False) for table in tables if table]
    return now is not None and not is_masters_own(now, layers)


def _table_of(ad: Document, id: str) -> Document:
    for name in element_key(id):
        ad = ad.setdefault(name, {})
    return ad
