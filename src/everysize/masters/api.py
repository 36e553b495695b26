"""`import_masters`: read, group, describe, write."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from everysize import limits
from everysize.errors import InputError, unknown
from everysize.masters.ad_text import Imported, ad_text, photo_ad_text, report, sizes_text
from everysize.masters.folder import ImportFolder
from everysize.masters.grouping import sorted_into_parts
from everysize.masters.grouping.sorting import Sorting
from everysize.masters.layers import layers_of
from everysize.masters.limits import check_shape
from everysize.masters.pieces import Master, NoWordsError
from everysize.masters.preview import preview
from everysize.masters.shared_ids import SharedIds, agree_on_logos
from everysize.read.files import read_bytes
from everysize.suffixes import MASTER_READERS
from everysize.write.files import remove_partial_files
from everysize.write.turns import turn_at

MasterFiles = str | PathLike[str] | Iterable[str | PathLike[str]]

_ARTWORK = "artwork"  # the folder for it, beside the ad file
_PREVIEW = "See what was taken for what in"


class Import(NamedTuple):
    path: Path  # of the ad file
    report: str  # what was taken for what

    @property
    def notes(self) -> list[str]:
        """The report's lines on what was left out or changed, without its list of layers."""
        return notes_among(self.report.splitlines())


def notes_among(lines: Iterable[str]) -> list[str]:
    return [each for each in lines if not (each.endswith(":") or each.startswith((" ", _PREVIEW)))]


def import_masters(
    masters: MasterFiles, folder: str | PathLike[str], artboard: str | None = None
) -> Import:
    """Write `folder`/ad.toml and its artwork, from one ad's layered or flat files.

    Every artboard and page is a master, unless `artboard` names one. An ad file that has been
    edited is never replaced: it is kept if it came from this same import, and otherwise
    `InputError` is raised.
    """
    with importing(masters, folder, artboard) as done:
        return done


@contextmanager
def importing(
    masters: MasterFiles,
    folder: str | PathLike[str],
    artboard: str | None,
    sizes: str | None = None,
) -> Iterator[Import]:
    """As `import_masters`; but if an `InputError` follows, the import is taken back.

    The ad file keeps the `sizes`, a comma list, so that rendering it makes the same ones again.
    Other imports into the folder wait until then, or they would mix their artwork with this one's.
    """
    paths, out = master_paths(masters), ImportFolder(Path(folder))
    with turn_at(out.folder), importing_alone(paths, out, artboard, sizes) as done:
        for within in (".", f"{_ARTWORK}/**"):
            remove_partial_files(out.folder, within)
        yield done


@contextmanager
def importing_alone(
    paths: list[Path], out: ImportFolder, artboard: str | None, sizes: str | None = None
) -> Iterator[Import]:
    """As `importing`, where no other run can write to the folder."""
    try:
        imported = read_masters(paths, artboard, out, SharedIds())
        text = ad_text(imported)
        lines = [f"Imported {' and '.join(map(str, paths))} as {out.ad_file}:", *report(imported)]
    except NoWordsError as error:
        if paths[1:]:
            raise InputError(f"{error} Leave it out, or resize it by itself.") from None
        photo = read_bytes(paths[0], "photo", limits.IMAGE_BYTES)
        text = photo_ad_text(out.add(f"{_ARTWORK}/photo{paths[0].suffix.lower()}", photo))
        lines = [f"{error} Each size is a smart crop of it, as `render` makes."]
    try:
        if not out.write(text, sizes_text(sizes) if sizes else ""):
            lines = [f"Kept {out.ad_file}: it is this same import, with your edits."]
        yield Import(out.ad_file, "\n".join(lines))
    except InputError as error:
        out.undo()
        if (artwork := f"the image {out.folder.absolute() / _ARTWORK}") in str(error):  # now gone
            part = str(error).partition(artwork)[2][1:]
            raise InputError(f"in {' and '.join(map(str, paths))}, the part {part}") from None
        raise


def read_masters(
    paths: list[Path], artboard: str | None, out: ImportFolder, shared: SharedIds
) -> dict[str, Imported]:
    """Each master, by its size. Its artwork is added to `out`."""
    sortings: dict[str, tuple[str, Sorting]] = {}
    twins: dict[str, list[str]] = defaultdict(list)
    for source, master in _masters(paths, artboard):
        if len(sortings) == limits.MASTERS:
            raise InputError(f"an ad has at most {limits.MASTERS} masters. Choose an --artboard.")
        check_shape(source, master.width, master.height)
        name = f"{master.width}x{master.height}"
        if name in sortings:
            note = f"Left out {source}: an earlier master has its size."
            twins[name].append(note + " Choose it with --artboard." * bool(master.name))
        else:
            sortings[name] = source, sorted_into_parts(master)
    agree_on_logos([sorting for _, sorting in sortings.values()])

    imported = {}
    for name in list(sortings):
        source, sorting = sortings.pop(name)

        def store(file: str, data: bytes, name: str = name) -> str:
            return out.add(f"{_ARTWORK}/{name}/{file}", data)

        master, layers = sorting.master, layers_of(sorting, store, source, shared)
        notes, size = [*master.notes, *twins[name]], (master.width, master.height)
        if master.is_flat:
            suffix, data = preview(sorting, layers)
            picture = out.folder / store(f"pieces{suffix}", data)
            notes.append(f"{_PREVIEW} {picture}.")
        imported[name] = Imported(source, size, layers, notes, master.is_flat)
    return imported


def master_paths(masters: MasterFiles) -> list[Path]:
    given: list[Any] = list(masters) if isinstance(masters, list | tuple | Iterator) else [masters]
    if not given or not all(isinstance(each, str | PathLike) for each in given):
        raise InputError("a master is the path of a layered file or a picture, or a list.")
    return list(dict.fromkeys(map(Path, given)))


def _masters(paths: list[Path], artboard: str | None) -> Iterator[tuple[str, Master]]:
    """Each with a few words on where it is from."""
    names, is_found = [], False
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name the masters in it, as in {path / '*.psd'}.")
        if path.suffix.lower() not in MASTER_READERS:
            raise InputError(
                f"{path} is not a finished ad. Give a PSD, PSB, SVG, PDF or AI file, or a picture "
                "whose name ends in .jpg, .png or the like; for an ad file, use `render`."
            )
        reader = import_module(f"everysize.masters.{MASTER_READERS[path.suffix.lower()]}")
        masters = reader.open_masters(path)
        if not any(master.pieces for master in masters):
            raise InputError(f"{path} shows nothing. Make its layers visible, and save it again.")
        for master in masters:
            names.append(master.name)
            is_chosen = artboard is None or master.name.casefold() == artboard.strip().casefold()
            if is_chosen and master.pieces:
                is_found = True
                yield f"{path.name}, {master.name}" if master.name else path.name, master
    if artboard is not None and not is_found:
        if not any(names):
            raise InputError(f"{paths[0]} has only one artboard. Leave --artboard out.")
        raise unknown("artboard", artboard, filter(None, names))
