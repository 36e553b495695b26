"""What the editor shows."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Request, Response

from everysize.model.formats import FORMATS
from everysize.motion.presets import PRESETS
from everysize.read.ad_file import size_names
from everysize.service import fixes, limits
from everysize.service.problems import without_root_in_json
from everysize.service.service import (
    Size,
    SizeList,
    Variant,
    answer,
    check_amount,
    require_token,
    service_of,
)
from everysize.service.tasks import previews
from everysize.service.tasks.jobs import File, Slot
from everysize.write.records import key_of

router = APIRouter(tags=["Editor"], dependencies=[Depends(require_token)])


async def _slot(request: Request, name: str, size: Size, variant: Variant = None) -> Slot:
    return await service_of(request).slot(name, size, variant)


OneSize = Annotated[Slot, Depends(_slot)]


@router.get("/placements")
async def list_the_placements(request: Request, sizes: SizeList = None) -> dict[str, Any]:
    """Every pack and its placements, the formats, and the placements `chosen` by `sizes`."""
    service = service_of(request)
    return {
        "packs": msgspec.to_builtins(service.catalogue.packs),
        "chosen": msgspec.to_builtins(service.placements(sizes)),
        "sizes": size_names(service.settings.sizes),
        "formats": list(FORMATS),
        "layered_formats": [name for name, format in FORMATS.items() if format.is_layered],
        "format": service.settings.format,
        "presets": list(PRESETS),
        "folder": key_of(str(service.folder.root)),  # for a browser to tell servers apart
    }


@router.get("/ads/{name}/previews")
async def preview_many_sizes(
    request: Request, name: str, sizes: SizeList = None, variant: Variant = None
) -> Response:
    """For each size, its layout and its `picture` as a data URL, or why it `failed`.

    `X-Version` is the ad's `version` that they show.
    """
    service = service_of(request)
    chosen = service.placements_of(await service.store.load(name), sizes)
    check_amount(chosen, limits.PREVIEWS, limits.PREVIEW_PIXELS)
    slots = await service.slots(name, chosen, variant)
    body = b"[%b]" % b",".join(file.data for file in await service.renderer.previews(slots))
    headers = {"cache-control": "no-store", "x-version": slots[0].version.key}
    return Response(body, 200, headers, "application/json")


@router.get("/ads/{name}/alternatives")
async def preview_other_layouts(request: Request, slot: OneSize) -> Response:
    """The solver's best layouts of one size, best first, as if no fix had picked among them."""
    return await _made(request, previews.alternatives, fixes.unpicked(slot))


@router.get("/ads/{name}/looks")
async def preview_the_looks(request: Request, slot: OneSize) -> Response:
    """One size in each built-in look. A designer's own ad has none."""
    return await _made(request, previews.looks, fixes.unpicked(slot))


@router.get("/ads/{name}/parts")
async def preview_the_parts(request: Request, slot: OneSize) -> Response:
    """One size as it was laid out, before anything was dragged: a picture of each part."""
    return await _made(request, previews.parts, fixes.untouched(slot))


async def _made(request: Request, task: Callable[[Slot], File], slot: Slot) -> Response:
    return answer(request, await service_of(request).renderer.file(task, slot))


@router.get("/ads/{name}/inherited")
async def read_the_inherited_fix(request: Request, slot: OneSize, main: bool = False) -> Response:
    """What one size has from fixes other than its own, which may be under `main`."""
    fix = msgspec.json.encode(fixes.inherited_fix(slot, main))
    root = service_of(request).folder.root
    return Response(without_root_in_json(fix, root), media_type="application/json")


@router.get("/ads/{name}/photo", response_class=Response)
async def preview_the_photo(request: Request, name: str, variant: Variant = None) -> Response:
    """The whole photo, upright and small, as a JPEG."""
    service = service_of(request)
    loaded = await service.store.load(name)
    loaded.check_variant(variant)
    with service.pool.gate.entered():
        file = await service.pool.run(
            previews.photo, loaded.version, service.settings.method, variant
        )
    return answer(request, file)
