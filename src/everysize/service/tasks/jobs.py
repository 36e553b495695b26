"""The ads that a worker keeps between requests, and what a call is about."""

from typing import NamedTuple

import msgspec
from cachetools import LRUCache

from everysize.assets import Assets
from everysize.job import Job
from everysize.model.ad import Ad
from everysize.model.layout import Layout
from everysize.model.output import media_type_of
from everysize.model.placement import Placement
from everysize.service.store import Stamps, Version
from everysize.write.manifest import Entry, digest

_PHOTOS, _JOBS_PER_PHOTO = 64, 12


class Method(NamedTuple):
    """`Job`'s options."""

    name: str = "adaptive"
    map: str | None = None
    model: str | None = None


class Slot(NamedTuple):
    """One ad in one placement."""

    version: Version
    method: Method
    placement: Placement
    variant: str | None

    @property
    def names(self) -> Entry:
        return {"placement": self.placement.name, "variant": self.variant}


class File(NamedTuple):
    data: bytes
    media_type: str
    etag: str

    @classmethod
    def of(cls, data: bytes, suffix: str) -> "File":
        return cls(data, media_type_of(suffix), f'"{digest(data)[:24]}"')

    @classmethod
    def of_json(cls, value: object) -> "File":
        return cls.of(msgspec.json.encode(value, enc_hook=float), "json")


# Ads that name the same files share their analyses, so new copy costs only layout and drawing.
_kept: LRUCache[Stamps, tuple[Assets, LRUCache[tuple[bytes, Method], Job]]] = LRUCache(_PHOTOS)


def job_for(version: Version, method: Method) -> Job:
    if version.files not in _kept:
        _kept[version.files] = Assets(), LRUCache(_JOBS_PER_PHOTO)
    assets, jobs = _kept[version.files]
    key = version.ad, method
    if key not in jobs:
        ad = msgspec.json.decode(version.ad, type=Ad)
        jobs[key] = Job(ad, *method, assets, ad_file=version.ad_file)
    return jobs[key]


def final_layout(slot: Slot) -> Layout:
    """That of its still. A byte cap can force another, which only encoding it will tell."""
    job, where = job_for(slot.version, slot.method), (slot.placement, slot.variant)
    layout = job.layout(*where)
    return job.output(layout, *where).layout if slot.placement.max_bytes else layout


def forget_oldest() -> None:
    if len(_kept) > 1:
        _kept.popitem()


def check_method(method: Method) -> None:
    Job(Ad(), *method)
