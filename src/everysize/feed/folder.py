"""The output folder: each row's ads and their record, changed so that a kill loses nothing."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice

import msgspec
from msgspec.structs import replace

from everysize.errors import InputError
from everysize.feed import state
from everysize.feed.state import Made, Record
from everysize.feed.stores import store_at
from everysize.write.manifest import digest

MANIFEST, RESULTS, REVIEW = SUMMARIES = "manifest.json", "results.csv", "review.html"
_READ_AT_ONCE = 32


class Folder:
    def __init__(self, address: str) -> None:
        self.store = store_at(address)

    @contextmanager
    def claimed(self) -> Iterator[None]:
        store = self.store
        (stated,) = store.read([state.FORMAT_FILE])
        if stated is None and (taken := [n for n in SUMMARIES if store.size(n) is not None]):
            raise InputError(
                f"{store.address} has a {taken[0]} that no feed run wrote, and would lose it. "
                "Move it, or choose another --out."
            )
        if stated not in (None, ours := b"%d\n" % state.FORMAT):
            raise InputError(
                f"another version of everysize wrote {store.address}, and this one cannot read "
                "its records. Use that version, or choose another --out."
            )
        with store.alone():
            if stated is None:
                store.write({state.FORMAT_FILE: ours})
            yield

    def records(self, ids: Iterable[str]) -> Iterator[Record]:
        """An empty one for a row that has none."""
        rest = iter(ids)
        while some := list(islice(rest, _READ_AT_ONCE)):
            found = self.store.read([state.record_name(id) for id in some])
            for id, data in zip(some, found, strict=True):
                yield state.decoded(data) or Record(id=id)

    def other_records(self, ids: Iterable[str]) -> list[str]:
        """The names of those that belong to none of the rows."""
        return sorted(set(self.store.listed(state.RECORDS)) - set(map(state.record_name, ids)))

    def forget(self, name: str) -> None:
        """Remove a record and its ads."""
        if record := state.decoded(*self.store.read([name])):
            self.commit(record, Record(id=record.id), {})
        self.store.remove(name)

    def is_intact(self, ad: Made) -> bool:
        return bool(ad.key) and (bool(ad.failure) or self.store.size(ad.file) == ad.bytes)

    def commit(self, old: Record, new: Record, files: Mapping[str, bytes]) -> None:
        """The files that will change are noted first, so that a later run trusts none."""
        staying = {ad.file for ad in new.ads if not ad.failure}
        going = [ad for ad in old.ads if ad.file not in staying and not ad.failure]
        if files or going:
            touched = files.keys() | {ad.file for ad in going}
            noted = [replace(ad, key="") if ad.file in touched else ad for ad in old.ads]
            noted += [replace(ad, key="", entry=_NONE) for ad in new.ads if ad.file in files]
            self._save(Record(id=new.id, ads=noted))
            self.store.write(files)
        # Only what is byte for byte ours: the user, or another row, may have taken the name.
        for ad, data in zip(going, self.store.read([ad.file for ad in going]), strict=True):
            if data is not None and digest(data) == ad.sha256:
                self.store.remove(ad.file)
        if not new.ads:
            self.store.remove(state.record_name(new.id))
        elif files or new != old:
            self._save(new)

    def _save(self, record: Record) -> None:
        self.store.write({state.record_name(record.id): msgspec.json.encode(record)})


_NONE = msgspec.Raw(b"null")
