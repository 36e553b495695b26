"""Where an output folder's files are kept. `LocalStore` is a folder on this machine."""

import errno
import hashlib
import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from everysize.errors import InputError
from everysize.write import records
from everysize.write.files import refusal, replace_file, write_file

PARTIAL = f"{records.FOLDER}/partial"  # where files are until they are whole
_LOCK = f"{records.FOLDER}/lock"
_NOT_A_FILE = "not a file"  # in place of a digest, and equal to none
Contents = Mapping[str, bytes | Path]  # by name; a path is a scratch file that holds the bytes


class Status(NamedTuple):
    size: int  # bytes
    changed: Any  # a time, which can be compared only with others of the same store


class Store(Protocol):
    """Names are relative to the folder, with forward slashes. A write is atomic."""

    address: str
    scratch: Path | None  # a local folder for large files; None for the system's own

    def locked(self, wait_seconds: float) -> AbstractContextManager[None]:
        """Keep other runs out, and clear away what a killed one left half written."""

    def is_unclaimed(self) -> bool:
        """Whether the folder is there, and no run has begun to keep records in it."""

    def read(self, names: list[str]) -> list[bytes | None]: ...

    def digests(self, names: list[str]) -> list[str | None]:
        """Each file's SHA-256 as it is now, or None if nothing has that name."""

    def status(self, name: str) -> Status | None: ...

    def listed(self, folder: str) -> list[str]: ...

    def write(self, files: Contents) -> None: ...

    def remove(self, name: str) -> None: ...


class LocalStore:
    """A `Store` that is a folder on this machine."""

    def __init__(self, address: str) -> None:
        self.address, self._root = address, Path(address)
        self._partial = self._root / PARTIAL
        self.scratch: Path | None = self._partial

    @contextmanager
    def locked(self, wait_seconds: float) -> Iterator[None]:
        """The system ends the lock with its holder, so a killed run leaves none behind."""
        from filelock import FileLock, Timeout

        lock = FileLock(self._root / _LOCK)
        with _explained("write to", self._root):
            (self._root / records.FOLDER).mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(timeout=wait_seconds)
            except Timeout:
                raise InputError(
                    f"another run is writing to {self.address}. Wait, or choose another --out."
                ) from None
        try:
            shutil.rmtree(self._partial, ignore_errors=True)
            with _explained("write to", self._root):
                self._partial.mkdir(exist_ok=True)
            yield
        finally:
            shutil.rmtree(self._partial, ignore_errors=True)
            lock.release()

    def is_unclaimed(self) -> bool:
        return self.status(".") is not None and self.status(records.FOLDER) is None

    def read(self, names: list[str]) -> list[bytes | None]:
        with _explained("read", self._root):
            paths = (self._root / name for name in names)
            return [path.read_bytes() if path.is_file() else None for path in paths]

    def digests(self, names: list[str]) -> list[str | None]:
        return [_digest(self._root / name) for name in names]

    def status(self, name: str) -> Status | None:
        try:
            found = os.lstat(f"{self.address}/{name}")  # a Path would take longer than the call
        except OSError:
            return None
        # Some tools put the modification time back after an edit.
        return Status(found.st_size, max(found.st_mtime_ns, found.st_ctime_ns))

    def listed(self, folder: str) -> list[str]:
        return [f"{folder}/{path.name}" for path in (self._root / folder).glob("*")]

    def write(self, files: Contents) -> None:
        for name, content in files.items():
            target = self._root / name
            with _explained("write", target):
                if isinstance(content, Path):
                    whole = content
                else:
                    whole = self._partial / "file"
                    whole.write_bytes(content)
                _move(whole, target)

    def remove(self, name: str) -> None:
        with _explained("remove", self._root / name):
            (self._root / name).unlink(missing_ok=True)
        with suppress(OSError):  # at the first folder that is not empty
            for parent in Path(name).parents[:-1]:
                (self._root / parent).rmdir()


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        replace_file(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        write_file(target, source.read_bytes())  # its folder is a link to another disk


def _digest(path: Path) -> str | None:
    try:
        if not stat.S_ISREG(path.lstat().st_mode):
            return _NOT_A_FILE
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return None
    except OSError:  # it is unreadable, or a file stands where its folder would be
        return _NOT_A_FILE


@contextmanager
def _explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise refusal(verb, path, error) from None
