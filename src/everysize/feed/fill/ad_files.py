"""Reading a feed's ad file and its brand kits.

Unlike those that `AdReader.file` reads, they may be at any address, may have fixes under [rows],
and may have blanks in their paths.
"""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from everysize import limits
from everysize.errors import InputError
from everysize.feed.fetch import addresses
from everysize.feed.fetch.cache import fetched
from everysize.feed.fill import blanks
from everysize.read.ad_file import AdReader, check_tables, converted, key_name
from everysize.read.files import read_document
from everysize.read.overrides import Document, overridden


class AdFiles:
    """What the ad file at `address` says, with its kits merged in, and the files that it names."""

    def __init__(self, address: str, allowed_hosts: Collection[str]) -> None:
        self._allowed_hosts = allowed_hosts
        self._hosts_of_documents = addresses.with_host(allowed_hosts, address)
        self.documents: list[Path] = []  # local copies of the ad file and its brand kits
        self.same_for_all_rows: set[str] = set()  # local copies of logos, fonts and the like
        self.chosen_by_row: set[str] = set()  # addresses with blanks
        self.row_fixes: dict[str, Document] = {}  # by a row's id
        self.document = self._read(address)
        # Kept apart, since nothing in them is a blank. Empty unless the ad is a designer's.
        self.masters: Document = self.document.pop("masters", {})
        check_tables({"masters": self.masters}, address)

    def _read(self, address: str) -> Document:
        if len(self.documents) > limits.EXTENDS_DEPTH:
            raise InputError(f"{address} extends itself, or too many files. Remove an `extends`.")
        copy = fetched(address, self._hosts_of_documents, always_ask=True)
        self.documents.append(copy)
        typed = read_document(copy, "ad file")
        kit = _popped(typed, "extends")
        rows = _popped(typed, "rows") or {}
        masters = _popped(typed, "masters")
        base = self._read(addresses.named_in(address, str(kit))) if kit else {}

        reader = AdReader(lambda _, path: self._located(address, path))
        if not isinstance(rows, dict) or not all(isinstance(fix, dict) for fix in rows.values()):
            raise InputError(f'{address}, rows: give each a table, as in [rows."SKU-1"].')
        for id, fix in rows.items():
            where = f"{address} [rows.{id}]"
            self.row_fixes[id] = reader.document(fix, Path(), where)
            if "masters" in self.row_fixes[id]:
                raise InputError(f"{where} has `masters`, which all rows share. Move it out.")
            # Its values may have blanks, so only a filled ad can be held to the whole schema.
            converted(self.row_fixes[id].get("sizes", {}), dict[str, dict], f"{where}, sizes")
        literal = AdReader(lambda _, path: self._local_copy(address, path))
        own = reader.document(typed, Path(), address)
        return overridden(base, own | literal.document({"masters": masters}, Path(), address))

    def _located(self, document: str, typed: str) -> str:
        """What a path typed in `document` becomes: a local copy's, unless it has blanks."""
        if any(blanks.columns_in(typed)):
            address = typed if typed.startswith("{") else addresses.named_in(document, typed)
            self.chosen_by_row.add(address)
            return address
        return blanks.escaped(self._local_copy(document, typed))

    def _local_copy(self, document: str, typed: str) -> str:
        local = str(fetched(addresses.named_in(document, typed), self._allowed_hosts))
        self.same_for_all_rows.add(local)
        return local


def _popped(typed: Document, key: str) -> Any:
    """Remove `key`, however it is spelt, and return its value or None."""
    spelling = next((name for name in typed if key_name(name) == key), "")
    return typed.pop(spelling, None)
