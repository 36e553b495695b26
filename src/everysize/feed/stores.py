"""The output folder's files, on this machine or on any fsspec location. A write is atomic."""

import os
import posixpath
import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from everysize.errors import InputError
from everysize.feed import addresses, state

_PARTIAL = f"{state.FOLDER}/partial"  # where files are until they are whole
Contents = Mapping[str, bytes | Path]


class LocalStore:
    def __init__(self, address: str) -> None:
        self.address, self._root = address, Path(address)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Keep others out. SQLite has a lock for every system, which ends with its holder."""
        with addresses.explained("write", self.address):
            (self._root / _PARTIAL).mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(self._root / state.FOLDER / "lock", timeout=0)
        with closing(lock):
            try:
                lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise InputError(
                    f"another run is writing to {self.address}. Wait, or choose another --out."
                ) from None
            for partial in (self._root / _PARTIAL).iterdir():
                partial.unlink()
            yield

    def read(self, names: list[str]) -> list[bytes | None]:
        return [p.read_bytes() if (p := self._root / name).is_file() else None for name in names]

    def size(self, name: str) -> int | None:
        try:
            return os.stat(f"{self.address}/{name}").st_size  # noqa: PTH116 (a Path takes longer)
        except OSError:
            return None

    def listed(self, folder: str) -> list[str]:
        return [f"{folder}/{path.name}" for path in (self._root / folder).glob("*")]

    def write(self, files: Contents) -> None:
        partial = self._root / _PARTIAL / "file"
        for name, content in files.items():
            target = self._root / name
            with addresses.explained("write", str(target)):
                if isinstance(content, Path):
                    shutil.copyfile(content, partial)
                else:
                    partial.write_bytes(content)
                try:
                    partial.replace(target)
                except FileNotFoundError:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    partial.replace(target)

    def remove(self, name: str) -> None:
        with addresses.explained("remove", name):
            (self._root / name).unlink(missing_ok=True)
        with suppress(OSError):  # at the first that is not empty
            for parent in Path(name).parents[:-1]:
                (self._root / parent).rmdir()


class RemoteStore:
    def __init__(self, address: str) -> None:
        self.address = address
        self._system, root = addresses.file_system(address)
        self._root = root.rstrip("/")

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Object stores have no lock that ends with its holder, so this only tidies up."""
        for name in self.listed(_PARTIAL):
            self.remove(name)
        yield

    def read(self, names: list[str]) -> list[bytes | None]:
        paths: list[str] = [f"{self._root}/{name}" for name in names]
        with addresses.explained("read", self.address):
            found = self._system.cat_ranges(paths, None, None, on_error="return") if paths else []
            for result in found:
                if isinstance(result, Exception) and not isinstance(result, FileNotFoundError):
                    raise result
        return [result if isinstance(result, bytes) else None for result in found]

    def size(self, name: str) -> int | None:
        """As it was when the run began."""
        return self._sizes.get(name)

    def listed(self, folder: str) -> list[str]:
        return [name for name in self._sizes if posixpath.dirname(name) == folder]

    def write(self, files: Contents) -> None:
        system, paths = self._system, {f"{self._root}/{n}": c for n, c in files.items()}
        with addresses.explained("write", self.address):
            if system.async_impl:  # an object store: an upload appears whole, and many go at once
                system.pipe({path: c for path, c in paths.items() if isinstance(c, bytes)})
                for path, content in paths.items():
                    if isinstance(content, Path):
                        system.put_file(str(content), path)
                return
            for path, content in paths.items():
                partial = f"{self._root}/{_PARTIAL}/{os.urandom(8).hex()}"
                for parent in map(posixpath.dirname, (path, partial)):
                    system.makedirs(parent, exist_ok=True)
                system.pipe_file(
                    partial, content if isinstance(content, bytes) else content.read_bytes()
                )
                system.mv(partial, path)

    def remove(self, name: str) -> None:
        with addresses.explained("remove", name), suppress(FileNotFoundError):
            self._system.rm_file(f"{self._root}/{name}")

    @cached_property
    def _sizes(self) -> dict[str, int]:
        with addresses.explained("list", self.address):
            found = self._system.find(self._root, detail=True)
        return {path[len(self._root) + 1 :]: facts["size"] for path, facts in found.items()}


def store_at(address: str) -> LocalStore | RemoteStore:
    if addresses.is_web(address):
        raise InputError(
            f"cannot write to {address}. Name a folder, or a place such as s3://bucket."
        )
    return RemoteStore(address) if addresses.protocol(address) else LocalStore(address)
