"""Ads as they are on disk now, and saving them without losing anyone's work."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Lock

import msgspec
from cachetools import LRUCache
from starlette.exceptions import HTTPException

from everysize.approval.store import Approvals
from everysize.errors import InputError, unknown
from everysize.limits import DOCUMENT_BYTES
from everysize.model.ad import Ad, Deliverable
from everysize.model.placement import Placement
from everysize.read.ad_file import AdReader, checked
from everysize.read.design import Designs
from everysize.read.files import read_bytes
from everysize.read.placements import Catalogue
from everysize.service import limits
from everysize.service.editing.documents import own_document, parsed
from everysize.service.editing.edits import Edit, applied, renamed_variants
from everysize.service.editing.journal import Journal
from everysize.service.folder import EDITORS_FOLDER, Folder, Stamp, stamp
from everysize.service.problems import as_status
from everysize.suffixes import approvals_folder
from everysize.write.encode import format_name
from everysize.write.files import write_file
from everysize.write.manifest import digest
from everysize.write.names import safe

Stamps = tuple[tuple[str, Stamp], ...]


@dataclass(frozen=True)
class Version:
    """All that an ad's pixels depend on, and so the key of every cache."""

    ad: bytes  # as JSON, with its kits merged in
    files: Stamps  # its photos, logos, fonts and approvals
    ad_file: Path | None = None  # if it has approvals

    @cached_property
    def key(self) -> str:
        return digest(repr(self).encode())[:24]


@dataclass(frozen=True)
class Loaded:
    version: Version
    variants: tuple[str, ...]
    output: Deliverable
    approved_variants: dict[str, list[str]]  # each with its approved placements
    watched: dict[Path, Stamp]

    def is_current(self) -> bool:
        return all(stamp(path) == old for path, old in self.watched.items())

    def check_variant(self, variant: str | None) -> None:
        if variant is not None and variant not in self.variants:
            with as_status(404):
                raise unknown("variant", variant, self.variants)


def revision(source: str) -> str:
    return f'"{digest(source.encode())[:24]}"'


class Store:
    def __init__(self, folder: Folder, catalogue: Catalogue) -> None:
        self._folder, self._catalogue = folder, catalogue
        self._loaded: LRUCache[Path, Loaded] = LRUCache(
            limits.AD_CACHE_BYTES, lambda loaded: min(len(loaded.version.ad) + 2000, 10**6)
        )
        self.saving = Lock()  # held by whatever changes the folder
        self.journal = Journal(folder.root / EDITORS_FOLDER / "journal.sqlite")

    async def load(self, name: str) -> Loaded:
        """Costs one `stat` a file while nothing has changed."""
        path = self.existing(name)
        loaded = self._loaded.get(path)
        if not (loaded and loaded.is_current()):
            loaded = self._loaded[path] = await asyncio.to_thread(self.read, path)
        return loaded

    def source(self, name: str) -> str:
        return text_of(read_bytes(self.existing(name), "ad file", DOCUMENT_BYTES), name)

    def save(self, name: str, expected: str | None, edit: Callable[[str], str]) -> tuple[str, bool]:
        """Rewrite the ad if it is still at `expected`. Gives its text, and whether it is new."""
        with self.saving:
            self._folder.check_new_name(name)
            path = self._folder.ad_file(name)
            old = self.source(name) if path.exists() else None
            if old is not None and expected is None:
                raise HTTPException(
                    428, f"there is already an ad named {name!r}. To change it, send If-Match."
                )
            if expected is not None and (old is None or expected != revision(old)):
                raise HTTPException(412, "someone else has changed this ad. Load it again.")
            new = edit(old or "")
            self._check(path, new, {})
            write_file(path.resolve(), new.encode())
            return new, old is None

    def edit(self, name: str, edit: Edit) -> str:
        """The ad's text with the edit in it, whether that was saved just now or before."""
        with self.saving:
            path, old = self.existing(name), self.source(name)
            if self.journal.has(edit.id):
                return old
            is_in_variants = any(change.path[0] == "variants" for change in edit.changes)
            new = applied(edit, old, self.read(path).variants if is_in_variants else ())
            renamed = renamed_variants(*map(own_document, (old, new))) if is_in_variants else {}
            self._check(path, new, renamed)
            with _approvals_renamed(path, renamed):
                self.journal.save(edit.id, path.resolve(), new.encode())
            return new

    def existing(self, name: str) -> Path:
        path = self._folder.ad_file(name)
        if not path.is_file():
            raise HTTPException(404, f"there is no ad named {name!r}.")
        return path

    def read(self, path: Path) -> Loaded:
        watched = {path: stamp(path)}

        def locate(folder: Path, typed: str) -> Path:
            found = self._folder.locate(folder, typed)
            watched.setdefault(found, stamp(found))  # before it is read, so no change slips between
            return found

        reader = AdReader(locate)
        ad = checked(reader.file(path), str(path))
        self._designs(ad)
        approvals = locate(path.parent, approvals_folder(path).name)
        for inside in approvals.rglob("*"):
            locate(inside.parent, inside.name)
        files = [(str(file), at) for file, at in watched.items() if at and file not in reader.files]
        ad_file = path if watched[approvals] else None
        version = Version(msgspec.json.encode(ad), tuple(sorted(files)), ad_file)
        kept = Approvals(path)
        approved = {name: kept.placement_names(name) for name in kept.variant_names()}
        output = ad.output or Deliverable()
        return Loaded(version, tuple(ad.variants or ()), output, approved, watched)

    def _check(self, path: Path, source: str, renamed: dict[str, str]) -> None:
        if len(source.encode()) > limits.AD_BYTES:
            raise HTTPException(413, f"an ad may have at most {limits.AD_BYTES:,} bytes.")
        document = AdReader(self._folder.locate).document(parsed(source), path.parent, "the ad")
        ad = checked(document, "the ad")
        designs = self._designs(ad)
        _check_variant_names(list(ad.variants or ()), path, renamed)
        for placement in self._samples(designs.fix_keys):
            for variant in designs.variants:
                designs.placed(variant, placement)

    def _samples(self, fix_keys: set[str]) -> Iterator[Placement]:
        """A placement to which no fix need apply, and one for each fix."""
        yield from self._catalogue.select("100x100")
        for key in fix_keys:
            shaped = [p for p in self._catalogue.placements.values() if key in p.shapes]
            yield (shaped or self._catalogue.select(key))[0]

    def _designs(self, ad: Ad) -> Designs:
        variants = [ad, *filter(None, [ad.main]), *(ad.variants or {}).values()]
        keys = {key for variant in variants for key in variant.sizes or ()}
        if len(variants) * len(keys) > limits.VARIANT_FIXES:
            raise InputError(
                f"the ad's variants times its fixes are over {limits.VARIANT_FIXES:,}. Split it up."
            )
        self._catalogue.of_deliverable(ad.output)
        if ad.output and ad.output.format:
            format_name(ad.output.format)
        designs = Designs(ad)
        for key in designs.fix_keys:
            self._catalogue.check_fix_key(key)
        return designs


@contextmanager
def _approvals_renamed(ad_file: Path, renamed: dict[str, str]) -> Iterator[None]:
    """They move first: if the server is killed then, the edit is sent again and finds them so."""
    approvals = Approvals(ad_file)
    with ExitStack() as undo:
        for old, new in renamed.items():
            approvals.rename_variant(old, new)
            undo.callback(approvals.rename_variant, new, old)
        yield
        undo.pop_all()


def _check_variant_names(names: list[str], ad_file: Path, renamed: dict[str, str]) -> None:
    folders: dict[str, str] = {}
    for name in names:
        if (other := folders.setdefault(safe(name).casefold(), name)) != name:
            raise InputError(
                f"the variants {other!r} and {name!r} would share a folder. Give one another name."
            )
    for name in Approvals(ad_file).variant_names():
        if renamed.get(name, name) not in names:
            raise InputError(f"the variant {name!r} has approved sizes. Lift their approval first.")


def text_of(data: bytes, name: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text. Save it again as UTF-8.") from None
