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
    with _held(folder):
        last = _last_run(folder)
        for name, data in files.items():
            path = folder / name
            if name not in last["written"] and path.is_file() and path.read_bytes() != data:
                raise _not_ours(path)
        written = sorted({*files, *(name for name in last["written"] if (folder / name).exists())})
        if written != last["written"]:  # noted first, so that a run cut short can be run again
            _write_manifest(folder, last | {"written": written})
        for name, data in files.items():
            write_file(folder / name, data)

        # Left where they are, an earlier run's zips and pages would pass for this one's. So would
        # the old file of a size that has now failed. Other sizes' ads are still good, and stay.
        old_ads, failed = last["outputs"], {_identity(failure) for failure in manifest["failed"]}
        stale = last["extras"] | {
            ad["file"]: ad["sha256"] for ad in old_ads if _identity(ad) in failed
        }
        removed = [
            name
            for name, sha in stale.items()
            if name not in files and _remove_if_ours(folder, name, sha)
        ]
        digests = {name: digest(data) for name, data in extras.items()}
        written = [name for name in written if name not in removed]
        _write_manifest(folder, manifest | {"extras": digests, "written": written})

    before = {ad["file"]: ad["sha256"] for ad in old_ads}
    now = {ad["file"]: ad["sha256"] for ad in manifest["outputs"]}
    return Changes(
        new=[name for name in now if name not in before],
        changed=[name for name in now if before.get(name, now[name]) != now[name]],
        unchanged=[name for name in now if before.get(name) == now[name]],
        removed=removed,
    )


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
        f"{path} is not one that everysize wrote, and would be lost. "
        "Move it, or choose another --out."
    )


def _write_manifest(folder: Path, record: Entry) -> None:
    write_file(folder / MANIFEST, json.dumps(record, ensure_ascii=False).encode())


def _last_run(folder: Path) -> Entry:
    path = folder / MANIFEST
    blank = {"version": VERSION, "outputs": [], "failed": [], "extras": {}, "written": []}
    if not path.exists():
        return blank
    with suppress(OSError, ValueError):
        last = json.loads(path.read_bytes())
        if isinstance(last, dict) and last.keys() >= blank.keys():
            return last
    raise _not_ours(path)


def _remove_if_ours(folder: Path, name: str, sha: str) -> bool:
    """Only inside the folder, and only if it is byte for byte what was written."""
    path = folder / name
    with suppress(OSError):
        if path.resolve().is_relative_to(folder.resolve()) and digest(path.read_bytes()) == sha:
            path.unlink()
            return True
    return False
