"""`everysize.approve` and `everysize.lift_approval`."""

import os
from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import msgspec

from everysize.approval.snapshot import Snapshot, file_digest, fingerprint, snapshot_of
from everysize.approval.store import Approvals, Candidate
from everysize.errors import InputError, unknown
from everysize.export import saved
from everysize.export.saved.checks import Damaged
from everysize.export.saved.sources import FoundSources, ListedSources
from everysize.memo import Memo
from everysize.model.output import Output
from everysize.read.ad_file import load_ad, size_names
from everysize.read.design import Designs
from everysize.read.files import read_bytes
from everysize.read.overrides import MAIN
from everysize.write import records
from everysize.write.recipe import placement_from
from everysize.write.records import Record, Written

Names = str | Iterable[str | None] | None
_MOST_RECORD_BYTES = 1_000_000_000


class ApprovedSize(NamedTuple):
    folder: Path  # that holds the approval
    placement: str
    variant: str | None
    is_as_in_ad_file: bool = True  # false if that has changed since the ad was made

    def __str__(self) -> str:
        return self.placement + (f" ({self.variant})" if self.variant else "")


def approve(
    folder: str | PathLike[str], sizes: Names = None, *, variants: Names = None
) -> list[ApprovedSize]:
    """From now on, the ads in an output folder keep their layouts. See docs/approval.md.

    `sizes` lists placements, packs or sizes, and in `variants` None is the ad itself. By default,
    all are approved.
    """
    folder = Path(folder)
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name the folder that `render` wrote its ads to.")
    dimensions = {}  # of each placement, by its name
    made = {}  # a size in several formats counts once
    record = _rendered(folder)
    if record.unfinished:  # it lists ads that may never have been written, or seen
        raise InputError(
            f"the last render into {folder} has not finished. Wait for it, or run it again."
        )
    for written in record.files:
        if written.snapshot != records.NOTHING:
            with saved.reading(f"the record in {folder}", "Render the ad again."):
                snapshot = msgspec.json.decode(written.snapshot, type=Snapshot)
                if not (written.bases and min(written.bases[0].size) > 0):
                    raise Damaged(f"{written.file} has no size")
            made[_ad_file(folder, written), snapshot.placement, snapshot.variant] = snapshot
            dimensions[snapshot.placement] = written.bases[0].size
    if not made:
        raise InputError(f"{folder} holds no ads. Render the ad again, and mend what fails.")
    made = dict(sorted(made.items(), key=lambda item: item[0][2] or ""))  # the ad itself first
    by_ad: dict[Path, list[Candidate]] = {}
    memo = Memo()
    for key in _chosen(list(made), sizes, variants, f"the ads in {folder}"):
        by_ad.setdefault(key[0], []).append(_candidate(made[key], folder, memo))
    approved = []
    for ad_file, candidates in by_ad.items():
        approvals = Approvals(ad_file)
        approvals.add(candidates, date.today().isoformat())
        is_current = _is_current(ad_file, dimensions)
        for size, _, _ in candidates:
            approved.append(
                ApprovedSize(approvals.folder, size.placement, size.variant, is_current(size))
            )
    return approved


def approve_outputs(ad_file: Path, outputs: Iterable[Output], designs: Designs) -> None:
    """As `approve`, for ads that were made from `designs` and never saved."""
    folder, memo, digest = ad_file.parent, Memo(), cache(file_digest)
    candidates = []
    for output in outputs:
        record = saved.compact_json(
            snapshot_of(output, designs, digest, ListedSources(folder, memo))
        )
        candidates.append(_candidate(msgspec.json.decode(record, type=Snapshot), folder, memo))
    Approvals(ad_file).add(candidates, date.today().isoformat())


def approved_sizes(
    source: str | PathLike[str], sizes: Names = None, *, variants: Names = None
) -> list[ApprovedSize]:
    """Those of an ad file, or of the ads in an output folder."""
    return [
        ApprovedSize(Approvals(ad_file).folder, placement, variant)
        for ad_file, placement, variant in _approved(Path(source), sizes, variants)
    ]


def lift_approval(
    source: str | PathLike[str], sizes: Names = None, *, variants: Names = None
) -> list[ApprovedSize]:
    """Let approved sizes be laid out afresh. `source` is an ad file, or an output folder."""
    chosen = _approved(Path(source), sizes, variants)
    for ad_file in dict.fromkeys(key[0] for key in chosen):
        Approvals(ad_file).remove(key[1:] for key in chosen if key[0] == ad_file)
    return [ApprovedSize(Approvals(key[0]).folder, *key[1:]) for key in chosen]


Key = tuple[Path, str, str | None]  # an ad file, a placement's name and a variant


def _approved(source: Path, sizes: Names, variants: Names) -> list[Key]:
    ad_files = [source]
    if not source.is_file():
        ad_files = list(dict.fromkeys(_ad_file(source, each) for each in _rendered(source).files))
    keys = [
        (ad_file, approval.size.placement, approval.size.variant)
        for ad_file in ad_files
        for approval in Approvals(ad_file).all()
    ]
    return _chosen(keys, sizes, variants, "the approved sizes") if keys else []


def _rendered(folder: Path) -> Record:
    """The folder's record, with only the files that were made from an ad file."""
    path = folder / records.RENDER_RECORD
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder}. Name the one that `render` wrote to.")
    if (folder / records.ROW_RECORDS).exists():
        raise InputError(f"{folder} holds a feed's ads, whose template keeps them alike already.")
    if not path.is_file():
        raise InputError(
            f"{folder} has no record of a render. Name the folder that holds review.html, "
            "and if it is from version 0.1.0 or was copied without .everysize, render the ad again."
        )
    record = records.decoded(path.name, read_bytes(path, "record", _MOST_RECORD_BYTES))
    if not record.files:
        raise InputError(f"the record in {folder} is damaged. Render the ad into a new folder.")
    record.files = [written for written in record.files if written.ad_file]
    if not record.files:
        raise InputError(
            f"the ads in {folder} came from no ad file, and approvals are kept beside one. "
            "Put the photo and the words in an ad.toml, or `import` the master; then render that."
        )
    return record


def _ad_file(folder: Path, written: Written) -> Path:
    path = Path(os.path.normpath(folder.resolve() / written.ad_file))
    if not path.is_file():
        raise InputError(f"{folder} was made from {path}, which has gone. Render the ad again.")
    return path


def _is_current(
    ad_file: Path, dimensions: dict[str, tuple[int, int]]
) -> Callable[[Snapshot], bool]:
    designs, digest = cache(lambda: Designs(load_ad(ad_file))), cache(file_digest)

    def is_current(size: Snapshot) -> bool:
        placement = placement_from(size.placement, dimensions[size.placement])
        try:
            return fingerprint(designs(), size.variant, placement, digest) == size.ad
        except InputError:
            return False

    return is_current


def _candidate(snapshot: Snapshot, folder: Path, memo: Memo) -> Candidate:
    try:
        with saved.reading(f"the record in {folder}", "Render the ad again."):
            fonts, files = snapshot.saved.fonts, snapshot.saved.files
            sources = FoundSources(folder / "record", fonts, files, memo)
            return Candidate(snapshot, saved.scene_of(snapshot.saved, sources), sources)
    except InputError as error:
        cause = str(error).partition(" is not the one")[0].rstrip(".")
        raise InputError(
            f"a file has changed or gone since the ads in {folder} were made: {cause}. "
            "Put it back, or render the ad again."
        ) from None


def _chosen(keys: list[Key], sizes: Names, variants: Names, among: str) -> list[Key]:
    """Raises `InputError` for a name that matches none of them."""
    if variants is not None:
        known = {variant for _, _, variant in keys}
        named = [variants] if isinstance(variants, str) else list(variants)
        wanted = {None if name == MAIN and MAIN not in known else name for name in named}
        for name in wanted - known:
            raise unknown("variant", name or MAIN, [each or MAIN for each in known], among)
        keys = [key for key in keys if key[2] in wanted]
    if sizes is None:
        return keys
    typed = sizes if isinstance(sizes, str) else ",".join(map(str, sizes))
    names = set(size_names(typed))
    if not names:
        raise InputError("no size was named. Leave the list out to take them all.")
    for name in names - {name for key in keys for name in _names_of(key[1])}:
        raise unknown("size", name, dict.fromkeys(key[1] for key in keys), among)
    return [key for key in keys if names & _names_of(key[1])]


def _names_of(placement: str) -> set[str]:
    """Its own, its pack's, and its own without the pack."""
    return {placement, *placement.split("/")}
