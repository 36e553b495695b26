"""Saving a render into a folder that may hold earlier ones, and files of the user's."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from everysize.errors import InputError
from everysize.write import records
from everysize.write.files import spare_sources
from everysize.write.folder import MANIFEST, REVIEW, Changes, Folder, described, names_inside
from everysize.write.records import Basis, Owner, Record, Written
from everysize.write.store import LocalStore
from everysize.write.turns import WAIT_SECONDS

_HOLDER_SUFFIXES = (".zip", ".html")


class File(NamedTuple):
    data: bytes
    bases: list[Basis]  # of the ads that it holds; none for the manifest and the review
    ad_file: str = ""  # these two are as in `Written`
    snapshot: msgspec.Raw = records.NOTHING


class Upgrade(NamedTuple):
    """What is to become of the files that version 0.1.0 wrote and this run does not."""

    redrawn: dict[str, File]
    outdated: set[str]


def save_render(
    path: Path,
    files: Mapping[str, File],
    ads: Collection[str],
    owner: Owner,
    sources: Iterable[str],
    is_current: Callable[[Written], bool],
    upgrade: Callable[[list[Written]], Upgrade],
) -> Changes:
    """Write all of `files`, or none if one would replace a file of the user's.

    `ads` names those that are ads, and `sources` are the paths that they were made from.
    """
    sources = list(sources)
    spare_sources((path / name for name in files), sources)
    folder = Folder(LocalStore(str(path)), names_inside(str(path), sources))

    def check() -> None:
        for name in folder.in_the_way(_last_record(folder), _described(files, owner)):
            raise _in_the_way(folder, name)

    with folder.claimed(check, wait_seconds=WAIT_SECONDS):
        record = folder.checked(_last_record(folder))
        redrawn, outdated = upgrade([written for written in record.files if not written.owner])
        files = redrawn | dict(files)
        contents = {name: file.data for name, file in files.items()}
        put = folder.put(record, _described(files, owner), contents)
        earlier = [written for written in put.record.files if written.file not in files]
        own = [written for written in earlier if owner.is_same_ad(written.owner)]
        made = [basis for file in files.values() for basis in file.bases]
        going = [written for written in earlier if written.file in outdated]
        going += _out_of_date(own, made, is_current)
        removal = folder.remove(put.record, going)
    written_names = {*put.new, *put.changed}
    return Changes(
        new=[name for name in ads if name in put.new],
        changed=[name for name in ads if name in put.changed],
        unchanged=[name for name in ads if name not in written_names],
        removed=removal.removed,
        edited=removal.edited,
        redrawn=[name for name in redrawn if name in written_names],
        unchecked=[w.file for w in earlier if not w.owner and w.file not in outdated],
        others=[w.file for w in earlier if w.owner and not owner.is_same_ad(w.owner)],
    )


def _out_of_date(
    earlier: list[Written], made: list[Basis], is_current: Callable[[Written], bool]
) -> list[Written]:
    """A zip or a proof shares the fate of the ads that it holds. `made` are this run's."""
    holders = [written for written in earlier if written.file.endswith(_HOLDER_SUFFIXES)]
    ads = [written for written in earlier if not written.file.endswith(_HOLDER_SUFFIXES)]
    going = [ad for ad in ads if not is_current(ad)]
    gone = [basis for ad in going for basis in ad.bases]
    staying = made + [basis for ad in ads if ad not in going for basis in ad.bases]
    for holder in holders:
        unmatched = [basis for basis in holder.bases if basis not in staying]
        if holder.bases and not unmatched:
            continue
        if any(basis in gone for basis in unmatched) or not is_current(holder):
            going.append(holder)
    return going


def _described(files: Mapping[str, File], owner: Owner) -> list[Written]:
    return [
        replace(
            described(name, file.data),
            owner=owner,
            bases=file.bases,
            ad_file=file.ad_file,
            snapshot=file.snapshot,
        )
        for name, file in files.items()
    ]


def _in_the_way(folder: Folder, name: str) -> InputError:
    store = folder.store
    has_feed = store.listed(records.ROW_RECORDS) or store.status(records.FEED_RECORD)
    if has_feed and name in (MANIFEST, REVIEW):
        return InputError(
            f"{store.address} holds the output of a feed, and would lose its {name}. "
            "Choose another --out."
        )
    return InputError(
        f"{Path(store.address, name)} is not one that everysize wrote, or has been edited, and "
        "would be lost. Move it, or choose another --out."
    )


class _Listed(msgspec.Struct):
    file: str
    placement: str
    variant: str | None
    lang: str | None


class _Manifest(msgspec.Struct):
    outputs: list[_Listed]
    written: dict[str, list[str]]  # each SHA-256 that a file may have


def _last_record(folder: Folder) -> Record:
    """Where there is none, the manifest stands in: version 0.1.0 kept its record there."""
    record = folder.record(records.RENDER_RECORD)
    if record.files:
        return record
    (data,) = folder.store.read([MANIFEST])
    try:
        manifest = msgspec.json.decode(data or b"", type=_Manifest)
    except (msgspec.DecodeError, UnicodeError):
        return record
    listed = {ad.file: ad for ad in manifest.outputs}
    files = [described(MANIFEST, data or b"")]
    for name in filter(records.stays_inside, manifest.written):
        written = Written(file=name)
        if ad := listed.get(name):
            entry = msgspec.Raw(msgspec.json.encode(ad))
            written = replace(written, placement=ad.placement, variant=ad.variant, entry=entry)
        files += [replace(written, sha256=sha256) for sha256 in manifest.written[name]]
    return replace(record, files=files)
