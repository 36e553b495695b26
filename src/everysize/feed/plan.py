"""What a run has left to do, in batches for its workers."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from everysize import limits
from everysize.errors import InputError
from everysize.feed import addresses, cache, stand_in, state
from everysize.feed.folder import Folder
from everysize.feed.form import Form, with_files
from everysize.feed.naming import Names
from everysize.feed.rows import Row
from everysize.feed.state import Record
from everysize.feed.tasks import Settings, Task
from everysize.read.overrides import Document

_MOST_ROWS, _MOST_ROWS_OF_A_PHOTO = 8, 24  # in a batch


class Planner:
    def __init__(self, form: Form, names: Names, settings: Settings, folder: Folder) -> None:
        self._form, self._names, self._settings, self._folder = form, names, settings, folder
        self._key = state.key_of(settings._replace(out=""))

    def task(self, row: Row, old: Record) -> Task:
        """Raises `InputError` for a bad row."""
        ad, typical = self._form.filled(row)
        ads = [ad if self._folder.is_intact(ad) else replace(ad, key="") for ad in old.ads]
        files = [*files_in(ad, typical), *filter(None, [self._settings.model])]
        new = Record(id=row.id, content=state.key_of(ad, typical))
        return Task(row.number, ad, typical, files, self._names.of(row), replace(old, ads=ads), new)

    def stamped(self, task: Task) -> Task:
        """With its key, unless it has remote files: only a worker can tell if they changed."""
        stamps = [_stamp(path) for path in task.files if not addresses.protocol(path)]
        if len(stamps) < len(task.files):
            return task
        key = state.key_of(self._key, task.new.content, task.names, stamps)
        return task._replace(new=replace(task.new, key=key))

    def is_done(self, task: Task) -> bool:
        asked = task.old.ads[: len(task.names)]
        return bool(task.new.key) and task.new.key == task.old.key and all(ad.key for ad in asked)

    def by_photo(self, rows: Iterable[Row]) -> list[Row]:
        """Rows that share a photo come together, so that it is analysed once."""
        groups: dict[tuple[str, ...], list[Row]] = {}
        for row in rows:
            groups.setdefault(self._form.photo_of(row), []).append(row)
        return [row for group in groups.values() for row in group]


def files_in(*ads: Document) -> list[str]:
    found: dict[str, str] = {}
    for ad in ads:
        with_files(ad, lambda address: found.setdefault(address, address))
    return [address for address in found if address != stand_in.ANY_IMAGE]


def batches(tasks: Iterable[Task], count: int, width: Callable[[], int]) -> Iterator[list[Task]]:
    """Of about `count` tasks. They shrink towards the end, so that all workers finish together."""
    batch: list[Task] = []
    for task in tasks:
        shares_photo = batch and task.ad["image"] == batch[-1].ad["image"]
        fair = max(count // (4 * width()), 1)
        if len(batch) >= (_MOST_ROWS_OF_A_PHOTO if shares_photo else min(fair, _MOST_ROWS)):
            yield batch
            count, batch = count - len(batch), []
        batch.append(task)
    if batch:
        yield batch


def _stamp(path: str) -> tuple[int, ...]:
    try:
        status = Path(path).stat()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", "it is not a path")
        raise InputError(f"cannot read {path}: {cause}. Check the path.") from None
    if not stat.S_ISREG(status.st_mode) or status.st_size > limits.IMAGE_BYTES:
        raise InputError(f"{path} is not a file of at most {limits.IMAGE_BYTES:,} bytes.")
    if not os.access(path, os.R_OK):
        raise InputError(f"cannot read {path}: Permission denied.")
    if path.startswith(str(cache.folder())):
        return ()  # it is named by its content
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns
