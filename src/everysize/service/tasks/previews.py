"""The pictures that the editor shows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice

import msgspec
import numpy as np

from everysize.errors import InputError, SizeError
from everysize.export import raster
from everysize.job import Job
from everysize.layout.photo.treatments.extended import Extended
from everysize.model.ad import Ad
from everysize.model.advice import Notice
from everysize.model.geometry import Box
from everysize.model.layout import Layout, shown_elements
from everysize.model.output import Output, media_type_of
from everysize.model.scene import Layer
from everysize.pipeline import own_format
from everysize.read.looks import LOOKS, in_look, look_summary
from everysize.read.picture import flattened, straight
from everysize.service.store import Version
from everysize.service.tasks.jobs import File, Method, Slot, final_layout, job_for
from everysize.touch_ups.photo import movable_photo, whole_photo
from everysize.write.encode import encode
from everysize.write.manifest import Entry, described, notice_entry
from everysize.write.pages import media

_ALTERNATIVES, _PHOTO_SIDE = 8, 1400  # the second is in px
_MOST_PART_PIXELS = 1_200_000  # of the canvas: parts show only while something is dragged
_AROUND_ELEMENT = 0.3  # of its height, for its shadow, outline or tab


def preview(slot: Slot) -> File:
    """Its picture is a still. Its warnings are those of the format that the ad will be made in."""
    job, where = job_for(slot.version, slot.method), (slot.placement, slot.variant)
    shown, warnings = slot.names, tuple[Notice, ...]()
    try:
        output = job.output(job.layout(*where), *where)
        shown, warnings = _shown(output, slot), output.warnings
        format = shown["made_as"] = own_format(job.designs.output) or job.default_format(*where)
        job.check_takes(format, *where)
        warnings = job.in_format(output.layout, *where, format).warnings
    except SizeError as error:
        shown |= {"failed": str(error), "failure": _notice(error.notice)}
        if "picture" not in shown and (scene := job.approved_scene(*where)):
            shown["before"] = _address(job.pixels(scene), "jpg")
            words = {element.id: element.text for element in shown_elements(scene)}
            shown["failure"]["approved_words"] = words.get(error.notice.element)
    return File.of_json(shown | _warnings(warnings))


def alternatives(slot: Slot) -> File:
    job, shown = job_for(slot.version, slot.method), list[Entry]()
    for layout in islice(job.alternatives(slot.placement, slot.variant), _ALTERNATIVES):
        is_offered = any(layout.arrangement == other["arrangement"] for other in shown)
        if layout.composition == "master" and is_offered:
            continue  # a fix can name only the arrangement, which gives the first of its kind
        try:
            output = job.output(layout, slot.placement, slot.variant)
        except SizeError:
            continue  # over the byte cap
        shown.append(_shown(output, slot) | _warnings(output.warnings))
    return File.of_json(shown)


def looks(slot: Slot) -> File:
    """The size in each built-in look."""
    ad, shown = msgspec.json.decode(slot.version.ad, type=Ad), []
    for name in () if ad.masters else LOOKS:
        version = Version(msgspec.json.encode(in_look(ad, name)), slot.version.files)
        job, entry = job_for(version, slot.method), {"name": name, "about": look_summary(name)}
        try:
            pixels = job.pixels(job.solved(slot.placement, slot.variant, {}).scene)
            entry["picture"] = _address(pixels, "jpg")
        except SizeError as error:
            entry["failed"] = error.notice.problem
        shown.append(entry)
    return File.of_json(shown)


def parts(slot: Slot) -> File:
    """The size as pictures that a browser can move by itself, from the back to the front."""
    job, layout = job_for(slot.version, slot.method), final_layout(slot)
    photo, movable = movable_photo(layout), None
    if photo:
        is_free = layout.composition == Extended.name
        area = layout.guides.photo_area.scaled(layout.scene.scale, layout.scene.scale)
        movable = {
            "box": photo.box,
            "whole": whole_photo(photo, job.assets.picture),
            "frame": area if is_free else photo.box,
            "fills_frame": not is_free,
            "is_the_ads": photo.file
            == job.designs.placed(slot.variant, slot.placement).photo.image,
        }
    return File.of_json({"photo": movable, "parts": list(_parts(job, layout))})


def photo(version: Version, method: Method, variant: str | None) -> File:
    job = job_for(version, method)
    file = job.designs.master(variant).photo.image
    if not file:
        raise InputError("this ad has no photo. Give it one first.")
    picture = job.assets.picture(file)
    whole = Box(0, 0, picture.width, picture.height)
    width, height = (max(round(side * _PHOTO_SIDE / max(whole)), 1) for side in whole[2:])
    return File.of(encode(flattened(picture.window(whole, (width, height))), "jpg"), "jpg")


def _parts(job: Job, layout: Layout) -> Iterator[Entry]:
    """Each element and the photo by itself, and what lies between them together."""
    scene, photo = layout.scene, movable_photo(layout)
    canvas = Box(0, 0, scene.width, scene.height)
    density = min((_MOST_PART_PIXELS / canvas.area) ** 0.5, 1)
    elements = {element.id: element for element in layout.elements}

    def key(layer: Layer) -> tuple[bool, str]:
        return layer is photo, layer.id if layer.id in elements else ""

    yield {"color": scene.ground.hex, "box": canvas}
    for (is_photo, id), layers in groupby(scene.layers, key):
        entry: Entry = {"box": photo.box if photo and is_photo else canvas, "is_photo": is_photo}
        if element := elements.get(id):
            margin = _AROUND_ELEMENT * element.box.height
            entry["box"] = element.box.grown(margin).within(canvas).touched_pixels()
            entry["element"] = {"id": id, "role": element.role, "box": element.box}
        pixels = raster.draw_layers(tuple(layers), job.assets.picture, entry["box"], density)
        if pixels[..., 3].min() == 255:
            yield entry | {"picture": _address(pixels[..., :3].copy(), "jpg")}
        else:
            yield entry | {"picture": _address(straight(pixels), "png")}


def _address(pixels: np.ndarray, format: str) -> str:
    return media.File(media_type_of(format), encode(pixels, format)).address


def _notice(notice: Notice) -> Entry:
    return notice_entry(notice) | {"element": notice.element, "in_every_size": notice.in_every_size}


def _warnings(notices: tuple[Notice, ...]) -> Entry:
    return {"warnings": list(map(_notice, notices))}


def _shown(output: Output, slot: Slot) -> Entry:
    """The very file that a pack would hold, and its layout. `_warnings` adds the rest."""
    return {
        **slot.names,
        **described(replace(output.layout, warnings=())),
        "format": output.format,
        "bytes": len(output.data),
        "picture": media.File(*output.picture).address,
        **({"before": media.File("image/jpeg", output.before).address} if output.before else {}),
    }
