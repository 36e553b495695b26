"""Finished ads. These need no token."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.responses import JSONResponse
from msgspec.structs import replace

from everysize.errors import InputError
from everysize.service import limits
from everysize.service.problems import as_status
from everysize.service.service import Size, SizeList, Variant, answer, check_amount, service_of
from everysize.service.tasks.rendering import Pack, playing, rendered
from everysize.write.encode import format_name

router = APIRouter(tags=["Render"], default_response_class=Response)

# The page has an origin of its own, and can load nothing.
_POLICY_OF_AN_AD = (
    "sandbox allow-scripts; default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'"
)


async def _pack(
    request: Request,
    name: str,
    sizes: SizeList = None,
    variant: Annotated[
        str | None, Query(description="Only this variant. Default: the ad and all its variants.")
    ] = None,
    format: Annotated[
        str | None, Query(description="Default: the ad's own, or each placement's first.")
    ] = None,
    responsive: Annotated[bool | None, Query(description="Add the HTML5 ad for any slot.")] = None,
    editor: Annotated[
        bool, Query(description="Leave advice on the ad file out of review.html.")
    ] = False,
) -> Pack:
    service = service_of(request)
    loaded = await service.store.load(name)
    chosen = service.placements_of(loaded, sizes)
    loaded.check_variant(variant)
    variants = [variant] if variant else [None, *loaded.variants]
    check_amount(chosen * len(variants), limits.PACK_OUTPUTS, limits.PACK_PIXELS)
    with as_status(400):
        format = format_name(format) if format else loaded.output.format or service.settings.format
    options = {
        "sizes": chosen,
        "variants": variants,
        "format": format,
        "responsive": responsive,
        "placements": service.settings.placements,
    }
    return await service.renderer.pack(loaded.version, service.settings.method, options, editor)


@router.get("/ads/{name}/pack.zip")
async def render_a_pack(
    request: Request, name: str, pack: Annotated[Pack, Depends(_pack)]
) -> Response:
    """The ads, manifest.json and review.html, as `everysize render` writes them.

    `X-Failed` counts the sizes that could not be made. The manifest says why.
    """
    if not pack.ads:
        raise InputError(f"no size could be made. {pack.missing[0]['message']}")
    response = answer(request, pack.file)
    response.headers["content-disposition"] = f"attachment; filename*=UTF-8''{quote(name)}.zip"
    response.headers["x-failed"] = str(len(pack.missing))
    return response


@router.get("/ads/{name}/pack.json", response_class=JSONResponse)
async def describe_a_pack(pack: Annotated[Pack, Depends(_pack)]) -> dict[str, Any]:
    """How many `ads` pack.zip has, how many are `warned` of, its `bytes`, and what is `missing`."""
    size = len(pack.file.data)
    return {"ads": pack.ads, "warned": pack.warned, "bytes": size, "missing": pack.missing}


@router.get("/ads/{name}/play")
async def play_a_size(request: Request, name: str, size: Size, variant: Variant = None) -> Response:
    """A page that plays the size's animation."""
    service = service_of(request)
    slot = await service.slot(name, size, variant)
    response = answer(request, await service.renderer.file(playing, slot))
    response.headers["content-security-policy"] = _POLICY_OF_AN_AD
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
    return answer(request, await service.renderer.file(rendered, slot, format))
