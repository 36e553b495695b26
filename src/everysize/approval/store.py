"""The folder beside an ad file that holds its approved sizes, one JSON file each."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from everysize.approval import copies
from everysize.approval.snapshot import Snapshot
from everysize.errors import InputError
from everysize.export import saved
from everysize.export.saved.checks import MOST_BYTES, Damaged, check_json
from everysize.export.saved.sources import FoundSources, SavedFile, SavedFont
from everysize.memo import Memo
from everysize.model.scene import Scene
from everysize.read.files import read_bytes
from everysize.suffixes import approvals_folder
from everysize.write.files import remove_partial_files, write_file
from everysize.write.manifest import digest
from everysize.write.names import safe
from everysize.write.turns import turn_at

FORMAT = 1
_OF_THE_AD, _OF_VARIANTS = "sizes", "variants"  # folders
_FOR_GIT = f"{copies.FOLDER}/.gitattributes"  # or it may change an SVG's line ends
_COPY = re.compile(f"{copies.FOLDER}/[^/\\\\:]+")


class _Version(msgspec.Struct):
    everysize_approval: int


class Approval(msgspec.Struct, forbid_unknown_fields=True):
    everysize_approval: int
    date: str
    size: Snapshot


class Candidate(NamedTuple):
    """A size that is about to be approved."""

    snapshot: Snapshot
    scene: Scene
    sources: FoundSources


class Approvals:
    """Safe to read from many threads."""

    def __init__(self, ad_file: Path) -> None:
        self.ad_file, self.folder = ad_file, approvals_folder(ad_file)
        self._memo = Memo()

    def of(self, placement: str, variant: str | None) -> Approval | None:
        path = self._path(placement, variant)
        approval = self._memo.get(path, lambda: _read(path) if path.exists() else None)
        if approval and (approval.size.placement, approval.size.variant) != (placement, variant):
            raise InputError(
                f"{path} approves another size or variant. Move it back, or delete it."
            )
        return approval

    def all(self) -> Iterator[Approval]:
        return map(_read, self._paths())

    def variant_names(self) -> list[str]:
        """Of the variants that have an approved size."""
        folders = (self.folder / _OF_VARIANTS).glob("*/")
        paths = (next(_files_in(folder), None) for folder in folders)
        return [_read(path).size.variant or "" for path in paths if path]

    def placement_names(self, variant: str | None) -> list[str]:
        """Those that are approved in a variant, going by their files' names alone."""
        folder = self._folder_of(variant)
        paths = sorted(_files_in(folder))
        return [path.relative_to(folder).with_suffix("").as_posix() for path in paths]

    def scene(self, snapshot: Snapshot, own_files: Mapping[str, str]) -> Scene:
        """`own_files` are the ad's by digest. They take the place of copies, to be decoded once."""
        fonts, files = snapshot.saved.fonts, snapshot.saved.files
        path = self._path(snapshot.placement, snapshot.variant)
        with _reading(path):
            listed = [font.path for font in fonts.values()] + [file.path for file in files.values()]
            if not all(each and _COPY.fullmatch(each) for each in listed):
                raise Damaged(f"it names a file outside {copies.FOLDER}/")
            files = {
                name: replace(file, path=own_files.get(file.sha256, file.path))
                for name, file in files.items()
            }
            try:
                sources = FoundSources(self.folder / path.name, fonts, files, self._memo)
            except InputError:
                raise Damaged(
                    f"one of its copies in {copies.FOLDER}/ is missing or altered"
                ) from None
            return saved.scene_of(snapshot.saved, sources)

    def add(self, candidates: list[Candidate], date: str) -> None:
        """Copies go first, so a run that is killed leaves each size whole, as it was or anew."""
        font_copies = copies.font_copies(each.scene for each in candidates)
        new: dict[str, bytes] = {_FOR_GIT: b"* -text\n"} | dict(font_copies.values())
        approvals: dict[Path, Approval] = {}
        for snapshot, _, sources in candidates:
            fonts, files = {}, {}
            for name in snapshot.saved.fonts:
                path, data = font_copies[sources.font(name)]
                fonts[name] = SavedFont(path=path, sha256=digest(data))
            for name, file in snapshot.saved.files.items():
                own = sources.file(name)
                path, data = self._memo.get(own, partial(copies.picture_copy, own))
                new[path] = data
                files[name] = SavedFile(path, file.sha256)
            size = replace(snapshot, saved=replace(snapshot.saved, fonts=fonts, files=files))
            approvals[self._path(size.placement, size.variant)] = Approval(FORMAT, date, size)
        texts = {path: _text(path, approval) for path, approval in approvals.items()}
        with turn_at(self.folder):
            for name, data in new.items():
                write_file(self.folder / name, data)
            for target, text in texts.items():
                write_file(target, text)
            self._tidy()

    def remove(self, sizes: Iterable[tuple[str, str | None]]) -> None:
        with turn_at(self.folder):
            for placement, variant in sizes:
                self._path(placement, variant).unlink(missing_ok=True)
            self._tidy()

    def rename_variant(self, old: str, new: str) -> None:
        """If this is killed midway, doing it again finishes it."""
        source, target = self._folder_of(old), self._folder_of(new)
        with turn_at(self.folder):
            if not source.is_dir():
                return
            if target.exists() and not target.samefile(source):
                raise InputError(f"the name {new!r} has approved sizes of its own. Choose another.")
            approvals = {path: _read(path) for path in _files_in(source)}
            for path, approval in approvals.items():
                renamed = replace(approval, size=replace(approval.size, variant=new))
                write_file(path, _text(path, renamed))
            try:
                source.rename(target)
            except OSError as error:
                raise InputError(f"cannot rename {source}: {error.strerror or error}.") from None

    def _folder_of(self, variant: str | None) -> Path:
        above = (_OF_THE_AD,) if variant is None else (_OF_VARIANTS, safe(variant) or "-")
        return self.folder.joinpath(*above)

    def _path(self, placement: str, variant: str | None) -> Path:
        *pack, name = map(safe, placement.split("/"))
        return self._folder_of(variant).joinpath(*pack, f"{name}.json")

    def _paths(self) -> list[Path]:
        folders = self.folder / _OF_THE_AD, self.folder / _OF_VARIANTS
        return sorted(path for folder in folders for path in _files_in(folder))

    def _tidy(self) -> None:
        """Remove the copies that no size uses, and any folder that is left empty."""
        remove_partial_files(self.folder, within="**")
        with suppress(InputError):  # a damaged size may yet need any of them
            used = set()
            for approval in self.all():
                used |= {font.path for font in approval.size.saved.fonts.values()}
                used |= {file.path for file in approval.size.saved.files.values()}
            for path in (self.folder / copies.FOLDER).glob("*"):
                if f"{copies.FOLDER}/{path.name}" not in used and copies.is_copy(path):
                    path.unlink()
            if not self._paths():
                (self.folder / _FOR_GIT).unlink(missing_ok=True)
        for folder, _, _ in os.walk(self.folder, topdown=False):
            with suppress(OSError):
                Path(folder).rmdir()


def _files_in(folder: Path) -> Iterator[Path]:
    return iter(folder.rglob("[!.]*.json"))


def _reading(path: Path) -> AbstractContextManager[None]:
    remedy = "Restore the file; or delete it, which lifts that size's approval."
    return saved.reading(f"the approval {path}", remedy)


def _read(path: Path) -> Approval:
    data = read_bytes(path, "approval", MOST_BYTES)
    with _reading(path):
        plain = msgspec.json.decode(data.decode("utf-8-sig"))
        version = msgspec.convert(plain, _Version).everysize_approval
        saved.check_version(version, FORMAT, f"the approval {path}")
        check_json(plain)
        return msgspec.convert(plain, Approval)


def _text(path: Path, approval: Approval) -> bytes:
    try:
        return saved.readable_json(approval)
    except Damaged as error:
        raise InputError(f"cannot save the approval {path}: {error}.") from None
