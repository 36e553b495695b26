"""Writing a run into a folder that may hold an earlier one, and files that are not ours."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from everysize.errors import InputError
from everysize.write.files import spare_sources, write_file
from everysize.write.manifest import VERSION, Entry, digest
from everysize.write.names import zip_name

MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Changes:
    """How a run's ads differ from those of the last run in its folder, by file name."""

    new: list[str]
    changed: list[str]
    unchanged: list[str]
    removed: list[str]


def write_run(
    folder: Path,
    ads: Mapping[str, bytes],
    extras: Mapping[str, bytes],
    manifest: Entry,
    sources: Iterable[str],
) -> Changes:
    """`extras` are the pages and zips that sum up the run."""
    files = {**ads, **extras}
    spare_sources((folder / name for name in (*files, MANIFEST)), sources)
    digests = {name: digest(data) for name, data in files.items()}
    with _held(folder):
        last = _last_run(folder)
        written: dict[str, list[str]] = {
            n: ours for n, ours in last["written"].items() if (folder / n).is_file()
        }
        before = {
            name: digest((folder / name).read_bytes())
            for name in files
            if (folder / name).is_file()
        }
        for name, found in before.items():
            if found != digests[name] and found not in written.get(name, ()):
                raise _not_ours(folder / name)
        # Noted first, so that a run cut short can be run again.
        either = {name: [digests[name], before.get(name, "")] for name in files}
        _write_manifest(folder, last | {"written": written | either})
        for name, data in files.items():
            if before.get(name) != digests[name]:
                write_file(folder / name, data)
        stale = _outdated(last, manifest, written).difference(files)
        removed = [
            name for name in sorted(stale) if _remove_if_ours(folder, name, written.get(name, []))
        ]
        written = {name: ours for name, ours in written.items() if name not in removed}
        _write_manifest(
            folder, manifest | {"written": written | {name: [sha] for name, sha in digests.items()}}
        )
    return Changes(
        new=[name for name in ads if name not in before],
        changed=[name for name in ads if before.get(name, digests[name]) != digests[name]],
        unchanged=[name for name in ads if before.get(name) == digests[name]],
        removed=removed,
    )


def _outdated(last: Entry, manifest: Entry, written: Iterable[str]) -> set[str]:
    """What would pass for this run's work: a page, the zip of a network that was rendered again,
    and the old file of a size that has now failed. Any other file is still good."""
    failed = {_identity(failure) for failure in manifest["failed"]}
    packs = {
        entry["placement"].rpartition("/")[0]
        for entry in (*manifest["outputs"], *manifest["failed"])
    }
    return {
        *(name for name in written if name.endswith(".html")),
        *map(zip_name, packs),
        *(ad["file"] for ad in last["outputs"] if _identity(ad) in failed),
    }


@contextmanager
def _held(folder: Path) -> Iterator[None]:
    """Two runs into one folder take turns, so that its manifest describes its files."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle = None if sys.platform == "win32" else os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise InputError(
            f"cannot write to {folder}: {error.strerror}. Try another place."
        ) from None
    try:
        if handle is not None and sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # some network drives have no locks
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        if handle is not None:
            os.close(handle)


def _identity(entry: Entry) -> tuple[str, str | None]:
    return entry["placement"], entry["variant"]


def _not_ours(path: Path) -> InputError:
    return InputError(
        f"{path} is not one that everysize wrote, or has been edited, and would be lost. "
        "Move it, or choose another --out."
    )


def _write_manifest(folder: Path, record: Entry) -> None:
    write_file(folder / MANIFEST, json.dumps(record, ensure_ascii=False).encode())


def _last_run(folder: Path) -> Entry:
    path = folder / MANIFEST
    blank = {"version": VERSION, "outputs": [], "failed": [], "written": {}}
    if not path.exists():
        return blank
    with suppress(OSError, ValueError):
        last = json.loads(path.read_bytes())
        if isinstance(last, dict) and all(type(last.get(key)) is type(blank[key]) for key in blank):
            return last
    raise _not_ours(path)


def _remove_if_ours(folder: Path, name: str, ours: list[str]) -> bool:
    """Only inside the folder, and only if it is byte for byte what was written."""
    path = folder / name
    with suppress(OSError):
        if path.resolve().is_relative_to(folder.resolve()) and digest(path.read_bytes()) in ours:
            path.unlink()
            return True
    return False
