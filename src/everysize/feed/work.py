"""A worker's part: a few rows become ads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from everysize import __version__, limits
from everysize.errors import InputError, SizeError
from everysize.feed import addresses, cache, stand_in, state
from everysize.feed.assets import SharedAssets
from everysize.feed.folder import Folder
from everysize.feed.form import with_files
from everysize.feed.naming import Wanted
from everysize.feed.state import Made, Record
from everysize.feed.tasks import Luggage, Outcome, Settings, Task
from everysize.feed.template import Templated, templates
from everysize.job import Job
from everysize.model.layout import Layout
from everysize.model.placement import Placement
from everysize.read import overrides
from everysize.read.ad_file import checked
from everysize.read.design import Designs
from everysize.read.files import read_bytes
from everysize.read.overrides import Document
from everysize.text import installed
from everysize.write.manifest import digest, entry

_DOWNLOADS_AT_ONCE = 8


def work(settings: Settings, tasks: list[Task], *luggage: Luggage) -> list[Outcome]:
    """Ads for a remote folder are written from here; those for a local one go back to the run."""
    if settings.version != __version__:
        raise InputError(
            f"a worker has everysize {__version__}, and this machine {settings.version}. "
            "Install the same on all."
        )
    brought = {path: copy for case in luggage for path, copy in _unpacked(case).items()}

    def local(address: str) -> str:
        return brought.get(address) or str(cache.fetched(address, settings.allowed_hosts))

    outcomes = []
    with ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
        files = dict.fromkeys(address for task in tasks for address in task.files)
        copies = {address: pool.submit(local, address) for address in files}
        for task in tasks:
            paths: dict[str, str] = {}
            try:
                paths = {address: copies[address].result() for address in task.files}
                record, made = _row(settings, task, paths)
            except Exception as error:  # whatever one row sets off must not stop thousands
                outcomes.append(Outcome(problem=_in_users_terms(error, paths)))
                continue
            if addresses.protocol(settings.out):
                Folder(settings.out).commit(task.old, record, made)
                outcomes.append(Outcome(len(made)))
            else:
                outcomes.append(Outcome(len(made), unwritten=(record, made)))
    return outcomes


def _unpacked(luggage: Luggage) -> dict[str, str]:
    copies = {path: str(cache.kept(data, path)) for path, data in luggage.files.items()}
    if luggage.installed_fonts is not None:
        groups = (tuple(Path(copies[path]) for path in group) for group in luggage.installed_fonts)
        _settle_in(tuple(groups), date.today())
    return copies


@lru_cache(1)
def _settle_in(fonts: tuple[tuple[Path, ...], ...], _today: date) -> None:
    """A cluster's worker outlives runs, so it tidies up for other fonts and once a day."""
    installed.use_only(fonts)
    templates.cache_clear()
    cache.forget_unused()


def _in_users_terms(error: Exception, paths: dict[str, str]) -> str:
    is_known = isinstance(error, InputError)
    message = (
        str(error) if is_known else f"it met a fault in everysize, {error!r}. Please report it."
    )
    for address, copy in paths.items():
        message = message.replace(copy, address)
    return message


def _row(settings: Settings, task: Task, paths: dict[str, str]) -> tuple[Record, dict[str, bytes]]:
    keys = _keys(settings, task, paths)
    done = {(ad.file, ad.key): ad for ad in task.old.ads}
    ads: list[Made] = []
    files: dict[str, bytes] = {}
    maker = None
    for wanted, name, key in zip(settings.wanted, task.names, keys, strict=True):
        if (ad := done.get((name, key))) is None:
            maker = maker or _Maker(settings, task, paths)
            ad, data = maker.made(wanted, name, key)
            files |= {name: data} if data else {}
        ads.append(ad)
    if not settings.prunes:  # sizes that were not asked for this time
        slots, names = {ad.slot for ad in ads}, set(task.names)
        ads += [ad for ad in task.old.ads if ad.slot not in slots and ad.file not in names]
    return replace(task.new, ads=ads), files


class _Maker:
    def __init__(self, settings: Settings, task: Task, paths: dict[str, str]) -> None:
        def local(address: str) -> str:
            return stand_in.local(paths.get(address, address))

        model = settings.model and paths[settings.model]
        ad = checked(with_files(task.ad, local), "its ad")
        self._id, self._job = (
            task.new.id,
            Job(ad, settings.method, settings.map, model, SharedAssets()),
        )
        self._layout: Callable[[Placement, str | None], Layout] = self._job.layout
        if settings.uses_template:
            stand_ins = Designs(checked(with_files(task.stand_in, local), "its ad"))
            self._layout = Templated(self._job, stand_ins, settings.map, model).layout

    def made(self, wanted: Wanted, name: str, key: str) -> tuple[Made, bytes | None]:
        placement, variant, format = wanted
        ad = Made(placement=placement.name, variant=variant, file=name, key=key)
        try:
            result = self._job.output(self._layout(placement, variant), placement, variant, format)
        except SizeError as error:
            return replace(ad, failure=str(error)), None
        described = {"id": self._id} | entry(name, result)
        return replace(
            ad,
            sha256=described["sha256"],
            bytes=len(result.data),
            size=(placement.width, placement.height),
            warnings=[warning.message for warning in result.warnings],
            cost=round(float(sum(result.layout.score.values())), 3),
            entry=msgspec.Raw(msgspec.json.encode(described, enc_hook=float)),
        ), result.data


def _keys(settings: Settings, task: Task, paths: dict[str, str]) -> list[str]:
    """For each ad, a digest of all that it is made from. Files count by content, not by name."""
    contents = {address: _content(path) for address, path in paths.items()}
    ads = [with_files(ad, lambda a: contents.get(a, a)) for ad in (task.ad, task.stand_in)]
    how = settings.version, settings.method, settings.map, settings.uses_template
    model = settings.model and contents[settings.model]

    def as_placed(ad: Document, wanted: Wanted) -> object:
        own = overrides.as_variant(ad, wanted.variant)
        return own | {"sizes": overrides.fix_for(own, wanted.placement)}

    return [
        state.key_of(how, model, wanted, [as_placed(ad, wanted) for ad in ads])
        for wanted in settings.wanted
    ]


@lru_cache(64)
def _content(path: str) -> str:
    return digest(read_bytes(path, "file", limits.IMAGE_BYTES))
