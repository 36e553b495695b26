"""Copying, renaming, removing and restoring ads. Nothing is ever deleted or replaced."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from starlette.exceptions import HTTPException

from everysize.errors import InputError
from everysize.service.folder import EDITORS_FOLDER, Folder
from everysize.service.store import Store
from everysize.suffixes import approvals_folder
from everysize.write.records import RENDER_RECORD

_NAME_FILE = ".name"  # beside a removed ad's files


class Removed(NamedTuple):
    id: str  # its folder's name: when it was removed, in nanoseconds
    name: str


class Library:
    def __init__(self, folder: Folder, store: Store) -> None:
        self._folder, self._store = folder, store
        self._own = folder.root / EDITORS_FOLDER
        self._removed = self._own / "removed"

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """Where an ad is put together, so that it appears whole or not at all."""
        with _as_input_error():
            self._own.mkdir(exist_ok=True)
            with TemporaryDirectory(dir=self._own) as scratch:
                yield Path(scratch, "ad")

    def add(self, name: str, finished: Path) -> None:
        with self._store.saving, _as_input_error():
            self.check_free(name)
            finished.rename(self._folder.home(name))

    def copy(self, name: str, new: str) -> None:
        """Without its approvals, and any ads that were rendered into its folder."""
        self.check_free(new)
        ad_file = self._store.existing(name)
        with self.scratch() as scratch:
            if self._is_flat(ad_file):
                shutil.copy(ad_file, scratch)
                target = self._folder.root / f"{new}.toml"
            else:
                shutil.copytree(ad_file.parent, scratch, symlinks=True, ignore=_not_copied)
                target = self._folder.home(new)
            with self._store.saving:
                self.check_free(new)
                scratch.rename(target)

    def rename(self, name: str, new: str) -> None:
        with self._store.saving, _as_input_error():
            self.check_free(new, given_up=name)
            parts, was_sound = self._parts(name), self._is_sound(name)
            moves = self._places(parts, name, new)
            _move(moves)
            if was_sound and not self._is_sound(new):
                _move({target: part for part, target in moves.items()})
                raise HTTPException(
                    409, f"{name!r} finds its files by its own name. Copy it instead."
                )
            self._store.journal.note_rename(name, new)

    def remove(self, name: str) -> Removed:
        with self._store.saving, _as_input_error():
            parts, place = self._parts(name), self._removed / str(time.time_ns())
            place.mkdir(parents=True)
            (place / _NAME_FILE).write_text(name, "utf-8")
            _move({part: place / part.name for part in parts})
            self._store.journal.note_rename(name, None)
            return Removed(place.name, name)

    def removed(self) -> list[Removed]:
        """The latest first."""
        files = sorted(self._removed.glob(f"*/{_NAME_FILE}"), reverse=True)
        return [Removed(file.parent.name, file.read_text("utf-8")) for file in files]

    def restore(self, id: str) -> str:
        """Its name, which gets a number if another ad has taken it."""
        with self._store.saving, _as_input_error():
            old = next((each.name for each in self.removed() if each.id == id), None)
            if old is None:
                raise HTTPException(404, "there is no such removed ad. It may be back already.")
            place = self._removed / id
            parts = [part for part in place.iterdir() if part.name != _NAME_FILE]
            has_own_folder = (place / old).is_dir()
            name, number = old, 1
            while self._is_taken(name, needs_folder=has_own_folder):
                number += 1
                name = f"{old} {number}"
            _move(self._places(parts, old, name))
            (place / _NAME_FILE).unlink()
            place.rmdir()
            return name

    def check_free(self, name: str, given_up: str = "") -> None:
        """`given_up` is the name of the ad that is to have this one."""
        self._folder.check_new_name(name)
        is_only_recased = name != given_up and name.casefold() == given_up.casefold()
        # Where letter case counts, another ad may have that very spelling.
        is_taken = name in self._folder.names() if is_only_recased else self._is_taken(name)
        if is_taken:
            raise HTTPException(409, f"there is already an ad or a folder named {name!r}.")

    def _places(self, parts: list[Path], old: str, new: str) -> dict[Path, Path]:
        """Where each goes in the served folder. All their names start with the ad's."""
        return {part: self._folder.root / (new + part.name.removeprefix(old)) for part in parts}

    def _is_taken(self, name: str, needs_folder: bool = True) -> bool:
        """In any letter case, since the folder may be copied to a Mac.

        An ad that is one file can stand beside a folder of its name, which holds its uploads.
        """
        there = {path.name.casefold(): path for path in self._folder.root.iterdir()}
        folder = there.get(name.casefold())
        is_folder_taken = folder is not None and (needs_folder or (folder / "ad.toml").exists())
        return is_folder_taken or f"{name}.toml".casefold() in there

    def _parts(self, name: str) -> list[Path]:
        """Its folder, or else its file and approvals. Raises if another ad needs any of them."""
        ad_file = self._store.existing(name)
        parts = [ad_file.parent]
        if self._is_flat(ad_file):
            parts = [path for path in (ad_file, approvals_folder(ad_file)) if path.exists()]
        for other in self._folder.names():
            if other != name and self._uses(other, parts):
                raise HTTPException(
                    409, f"the ad {other!r} uses files of {name!r}. Give it its own first."
                )
        return parts

    def _uses(self, name: str, parts: list[Path]) -> bool:
        with suppress(InputError):
            used = [path.resolve() for path in self._store.read(self._folder.ad_file(name)).watched]
            return any(path.is_relative_to(part) for path in used for part in parts)
        return False

    def _is_sound(self, name: str) -> bool:
        """Whether it can be read, and the files that it names are there."""
        ad_file = self._folder.ad_file(name)
        with suppress(InputError):
            watched = self._store.read(ad_file).watched
            return all(
                stamp or path == approvals_folder(ad_file) for path, stamp in watched.items()
            )
        return False

    def _is_flat(self, ad_file: Path) -> bool:
        return ad_file.parent == self._folder.root


def _not_copied(folder: str, names: list[str]) -> list[str]:
    approvals = approvals_folder(Path("ad.toml")).name
    return [n for n in names if n == approvals or Path(folder, n, RENDER_RECORD).exists()]


def _move(moves: dict[Path, Path]) -> None:
    for source, target in moves.items():
        source.rename(target)


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot change the served folder: {error.strerror or error}.") from None
