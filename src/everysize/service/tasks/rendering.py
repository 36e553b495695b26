"""Finished ads and packs."""

import gzip
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from everysize.model.ad import Ad
from everysize.pipeline import render
from everysize.service.store import Version
from everysize.service.tasks.jobs import File, Method, Slot, final_layout, job_for
from everysize.write.bundle import zip_bytes
from everysize.write.manifest import Entry, described, notice_entry
from everysize.write.pages.media import one_page, unzipped

_IN_THE_EDITOR = "To mend a size, open it in the editor. Its warning there says what can be done."


class Pack(NamedTuple):
    file: File  # the folder that `everysize render` would write, zipped
    ads: int
    warned: int  # of those
    missing: list[Entry]  # the manifest's `failed`


def rendered(slot: Slot, format: str) -> File:
    job, where = job_for(slot.version, slot.method), (slot.placement, slot.variant)
    layout = job.layout(*where)
    if format == "json":
        return File.of_json(slot.names | described(layout))
    output = job.output(layout, *where, format)
    return File.of(output.data, output.suffix)


def playing(slot: Slot) -> File:
    """Its animation as one page, whichever format the network takes."""
    job, layout = job_for(slot.version, slot.method), final_layout(slot)
    uncapped = replace(slot.placement, max_bytes=None)
    bundle = job.exported(layout, uncapped, slot.variant, "html5").data
    page = File.of(gzip.decompress(one_page(unzipped(bundle)).data), "json")
    return page._replace(media_type="text/html; charset=utf-8")


def pack(version: Version, method: Method, options: dict[str, Any], is_for_editor: bool) -> Pack:
    outputs = render(
        msgspec.json.decode(version.ad, type=Ad),
        method=method.name,
        map=method.map,
        model=method.model,
        ad_file=version.ad_file,
        **options,
    )
    outputs.review_advice = _IN_THE_EDITOR if is_for_editor else ""
    missing = [
        {"placement": each.placement.name, "variant": each.variant} | notice_entry(each.notice)
        for each in outputs.failed
    ]
    warned = sum(bool(output.warnings) for output in outputs)
    return Pack(File.of(zip_bytes(outputs.files()), "zip"), len(outputs), warned, missing)
