"""The manifest, the results table and the review, each written as a stream."""

import codecs
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec

from everysize.feed.folder import MANIFEST, RESULTS, Folder
from everysize.feed.review import Review
from everysize.feed.rows import Row
from everysize.feed.state import Made
from everysize.write.manifest import VERSION
from everysize.write.spreadsheet import csv_bytes

_COLUMNS = ("row", "id", "status", "placement", "variant", "file", "bytes", "message")


class Failed(msgspec.Struct):
    row: int
    id: str
    placement: str | None  # None for the whole row
    variant: str | None
    message: str


class Totals(msgspec.Struct):
    rows: int
    ads: int
    warned: int
    failed: list[Failed]

    def __str__(self) -> str:
        bad = sum(failure.placement is None for failure in self.failed)
        return (
            f"Rows: {self.rows:,}, of which {bad:,} failed. Ads: {self.ads:,}, of which "
            f"{self.warned:,} have warnings."
        ) + f" Sizes that could not be made: {len(self.failed) - bad:,}." * (len(self.failed) > bad)


def sum_up(folder: Folder, rows: list[Row], ads_a_row: int) -> Totals:
    counts: Counter[str] = Counter()
    failed: list[Failed] = []
    with tempfile.TemporaryFile() as cards, tempfile.TemporaryDirectory() as scratch:
        review = Review(cards)
        paths = {name: Path(scratch, name) for name in (MANIFEST, RESULTS)}
        with paths[MANIFEST].open("wb") as manifest, paths[RESULTS].open("wb") as results:
            manifest.write(b'{"version":%d,"outputs":[' % VERSION)
            results.write(csv_bytes([_COLUMNS]))
            for row, ads in _with_ads(folder, rows, ads_a_row):
                entries = [b'{"row":%d,' % row.number + bytes(a.entry)[1:] for a in ads if a.bytes]
                manifest.write(b"," * bool(entries and counts["ads"]) + b",".join(entries))
                results.write(csv_bytes(_lines(row, ads)).removeprefix(codecs.BOM_UTF8))
                review.add(row, ads)
                failed += _failures(row, ads)
                counts.update(ads=len(entries), warned=sum(bool(ad.warnings) for ad in ads))
            manifest.write(b'],"failed":%b}' % msgspec.json.encode(failed))
        totals = Totals(len(rows), counts["ads"], counts["warned"], failed)
        folder.store.write(paths)
        review.write(folder, str(totals))
    return totals


def _with_ads(folder: Folder, rows: list[Row], count: int) -> Iterator[tuple[Row, list[Made]]]:
    records = folder.records(row.id for row in rows if not row.problem)
    return ((row, [] if row.problem else next(records).ads[:count]) for row in rows)


def _lines(row: Row, ads: list[Made]) -> Iterator[tuple[object, ...]]:
    if row.problem:
        yield row.number, row.id, "failed", "", "", "", "", row.problem
    for ad in ads:
        if ad.failure:
            yield row.number, row.id, "failed", *ad.slot, "", "", ad.failure
        else:
            status = "warning" if ad.warnings else "ok"
            yield row.number, row.id, status, *ad.slot, ad.file, ad.bytes, " ".join(ad.warnings)


def _failures(row: Row, ads: list[Made]) -> list[Failed]:
    if row.problem:
        return [Failed(row.number, row.id, None, None, row.problem)]
    return [Failed(row.number, row.id, *ad.slot, ad.failure) for ad in ads if ad.failure]
