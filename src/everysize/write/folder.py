"""Writing a run into a folder that may hold an earlier one, and files that are not ours."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from everysize.errors import InputError
from everysize.write.files import spare_sources, write_file
from everysize.write.manifest import Entry, digest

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
    old_ads, old_extras = _last_run(folder)
    # Left where they are, an earlier run's zips and pages would pass for this one's. So would the
    # old file of a size that has now failed. Other sizes' ads are still good, and stay.
    failed = {(failure["placement"], failure["variant"]) for failure in manifest["failed"]}
    stale = old_extras | {
        ad["file"]: ad["sha256"] for ad in old_ads if (ad["placement"], ad["variant"]) in failed
    }
    for name, data in files.items():
        write_file(folder / name, data)
    removed = [
        name
        for name, sha in stale.items()
        if name not in files and _remove_if_ours(folder, name, sha)
    ]
    record = manifest | {"extras": {name: digest(data) for name, data in extras.items()}}
    write_file(folder / MANIFEST, json.dumps(record, ensure_ascii=False).encode())

    before = {ad["file"]: ad["sha256"] for ad in old_ads}
    now = {ad["file"]: ad["sha256"] for ad in manifest["outputs"]}
    return Changes(
        new=[name for name in now if name not in before],
        changed=[name for name in now if before.get(name, now[name]) != now[name]],
        unchanged=[name for name in now if before.get(name) == now[name]],
        removed=removed,
    )


def _last_run(folder: Path) -> tuple[list[Entry], dict[str, str]]:
    path = folder / MANIFEST
    if not path.is_file():
        return [], {}
    try:
        last = json.loads(path.read_bytes())
        ads = [
            {key: ad[key] for key in ("file", "sha256", "placement", "variant")}
            for ad in last["outputs"]
        ]
        return ads, dict(last["extras"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"{path} is not one that everysize wrote, and would be lost. "
            "Move it, or choose another --out."
        ) from None


def _remove_if_ours(folder: Path, name: str, sha: str) -> bool:
    """Only inside the folder, and only if it is byte for byte what was written."""
    path = folder / name
    with suppress(OSError):
        if path.resolve().is_relative_to(folder.resolve()) and digest(path.read_bytes()) == sha:
            path.unlink()
            return True
    return False
