"""Uploads, imports, corrections and approvals."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from everysize.approval.store import Approvals
from everysize.approving import approve_outputs
from everysize.errors import InputError, SizeError
from everysize.read.ad_file import FONT_SUFFIXES
from everysize.read.picture import Picture
from everysize.service.tasks.jobs import Slot, job_for
from everysize.text.fonts import face, font_file
from everysize.write.manifest import Entry
from everysize.write.names import safe, unreserved

Uploads = list[tuple[str, bytes]]  # each with the name that its owner knows it by

_LONGEST_STEM = 80  # characters


def check_upload(filename: str, data: bytes) -> None:
    suffix = Path(filename).suffix.lower()
    with TemporaryDirectory() as scratch:
        path = Path(scratch, f"upload{suffix}")
        path.write_bytes(data)
        try:
            if suffix in FONT_SUFFIXES:
                face.__wrapped__(font_file(path))
            else:
                Picture(path, "image").preview()
        except InputError as error:
            raise InputError(str(error).replace(str(path), filename)) from None


def import_into(folder: Path, files: Uploads) -> Entry:
    from everysize.masters.api import import_masters

    with _on_disk(files, folder) as (paths, as_known):
        done = import_masters(paths, folder)
    return {"report": as_known(done.report), "notes": list(map(as_known, done.notes))}


def add_masters(ad_file: Path, files: Uploads) -> Entry:
    from everysize.masters.corrections import with_masters

    with _on_disk(files, ad_file.parent) as (paths, as_known):
        changes, notes = with_masters(ad_file, paths)
    return {"changes": [each._asdict() for each in changes], "notes": list(map(as_known, notes))}


@contextmanager
def _on_disk(files: Uploads, folder: Path) -> Iterator[tuple[list[Path], Callable[[str], str]]]:
    """Gives their paths, and what puts a message in their owner's terms, as errors are put."""
    paths: dict[Path, str] = {}

    def as_known(text: str) -> str:
        for path, filename in paths.items():
            text = text.replace(str(path), filename)
        return text.replace(f"{folder}{os.sep}", "")

    with TemporaryDirectory() as scratch:
        for number, (filename, data) in enumerate(files):
            typed = Path(filename.replace("\\", "/"))
            name = (safe(typed.stem)[:_LONGEST_STEM] or "master") + typed.suffix.lower()
            path = Path(scratch, str(number), unreserved(name))
            path.parent.mkdir()
            path.write_bytes(data)
            paths[path] = filename
        try:
            yield list(paths), as_known
        except InputError as error:
            raise InputError(as_known(str(error))) from None


def correction(ad_file: Path, function: str, *arguments: object) -> Entry:
    """`function` is one of `masters.corrections`, which is slow to import."""
    corrections = getattr(import_module("everysize.masters.corrections"), function)
    return {"changes": [each._asdict() for each in corrections(ad_file, *arguments)]}


def approve(slots: list[Slot], ad_file: Path) -> list[Entry]:
    """Just as their previews show them. Gives those that could not be made, and so were not."""
    job, outputs, failed = job_for(slots[0].version, slots[0].method), [], []
    for slot in slots:
        where = slot.placement, slot.variant
        try:
            outputs.append(job.output(job.layout(*where), *where))
        except SizeError:
            failed.append(slot.names)
    if outputs:
        approve_outputs(ad_file, outputs, job.designs)
    return failed


def lift_approval(slots: list[Slot], ad_file: Path) -> None:
    Approvals(ad_file).remove((slot.placement.name, slot.variant) for slot in slots)
