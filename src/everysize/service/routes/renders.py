"""Finished ads. These need no token."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Path, Query, Request, Response
from msgspec.structs import replace

from everysize.service import limits, tasks
from everysize.service.problems import as_status
from everysize.service.service import SizeList, Variant, answer, check_amount, service_of
from everysize.write.encode import format_name

router = APIRouter(tags=["Render"], default_response_class=Response)


@router.get("/ads/{name}/pack.zip")
async def render_a_pack(
    request: Request,
    name: str,
    sizes: SizeList = None,
    variant: Annotated[
        str | None, Query(description="Only this variant. Default: the ad and all its variants.")
    ] = None,
    format: Annotated[str | None, Query(description="Default: each placement's first.")] = None,
    responsive: Annotated[bool, Query(description="Add the HTML5 ad for any slot.")] = False,
) -> Response:
    """The ads, manifest.json and review.html, as `everysize render` writes them.

    `X-Failed` counts the sizes that could not be made. The manifest says why.
    """
    service = service_of(request)
    chosen, loaded = service.placements(sizes), await service.store.load(name)
    loaded.check_variant(variant)
    variants = [variant] if variant else [None, *loaded.variants]
    check_amount(chosen * len(variants), limits.PACK_OUTPUTS, limits.PACK_PIXELS)
    with as_status(400):
        format = format_name(format) if format else service.settings.format
    options: dict[str, object] = {
        "sizes": chosen,
        "variants": variants,
        "format": format,
        "responsive": responsive,
    }
    options["placements"] = service.settings.placements
    with service.pool.gate.entered():
        file, failed = await service.pool.run(
            tasks.pack,
            loaded.version,
            service.settings.method,
            options,
            seconds=limits.PACK_SECONDS,
        )
    response = answer(request, file)
    response.headers["content-disposition"] = f"attachment; filename*=UTF-8''{quote(name)}.zip"
    response.headers["x-failed"] = str(failed)
    return response


@router.head("/ads/{name}/{size:path}.{format}", include_in_schema=False)
@router.get("/ads/{name}/{size:path}.{format}")
async def render_a_size(
    request: Request,
    name: str,
    size: Annotated[str, Path(description="`300x250`, or a placement such as `meta/story`.")],
    format: Annotated[str, Path(description="As for `--format`, or `json` for the layout.")],
    variant: Variant = None,
    dpr: Annotated[int | None, Query(ge=1, le=4, description="The pixel ratio.")] = None,
) -> Response:
    """The ad, laid out for one size. The layout has the fields of an entry in manifest.json."""
    service = service_of(request)
    with as_status(400):
        format = "json" if format.lower() == "json" else format_name(format)
    placement = service.placement(size)
    chosen = service.placements([replace(placement, scale=dpr or placement.scale)])
    [slot] = await service.slots(name, chosen, variant)
    return answer(request, await service.renderer.file(tasks.rendered, slot, format))
