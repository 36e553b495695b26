"""Corrections to a designer's ad. Each saves only artwork, and gives the `changes` for an edit."""

from collections.abc import Callable
from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.exceptions import HTTPException

from everysize.service import limits
from everysize.service.editing.documents import own_document, value_at
from everysize.service.routes.bodies import Masters, takes
from everysize.service.service import require_token, service_of
from everysize.service.tasks.writing import add_masters, correction
from everysize.write.manifest import Entry

router = APIRouter(tags=["Editor"], dependencies=[Depends(require_token)])
Pieces = Annotated[list[str], Query(description="Ids of the master's layers.")]


@router.post("/ads/{name}/pieces/role")
async def give_a_piece_a_role(
    request: Request, name: str, master: str, id: str, role: str
) -> Response:
    """Like grouping and splitting, it saves nothing but artwork. It answers with `changes`."""
    return await _changes(request, name, correction, "with_role", master, id, role)


@router.post("/ads/{name}/pieces/group")
async def group_pieces(request: Request, name: str, master: str, id: Pieces) -> Response:
    """The `changes` for an edit that makes one piece of several."""
    return await _changes(request, name, correction, "grouped", master, id)


@router.post("/ads/{name}/pieces/split")
async def split_a_piece(request: Request, name: str, master: str, id: str) -> Response:
    """The `changes` for an edit that makes several pieces of one."""
    return await _changes(request, name, correction, "split", master, id)


@router.post("/ads/{name}/masters/add", openapi_extra=takes("application/octet-stream"))
async def add_a_master(request: Request, name: str, masters: Masters) -> Response:
    """The `changes` for an edit that gives the ad another shape, or a larger file of one.

    The body is as for an import, and so are the `notes` in the answer.
    """
    with service_of(request).uploads.entered():
        return await _changes(request, name, add_masters, await masters.read(request))


@router.post("/ads/{name}/masters/remove")
async def remove_a_master(request: Request, name: str, master: str) -> Response:
    """The `changes` for an edit that takes out one of several masters."""
    return await _changes(request, name, correction, "without_master", master)


async def _changes(
    request: Request, name: str, task: Callable[..., Entry], *arguments: object
) -> Response:
    service = service_of(request)
    await service.store.load(name)  # which refuses any path that leads out of the folder
    source, ad_file = service.store.source(name), service.store.existing(name)
    with service.pool.gate.entered():
        done = await service.pool.run(task, ad_file, *arguments, seconds=limits.PACK_SECONDS)
    if service.store.source(name) != source:
        raise HTTPException(409, "the ad has just changed. Try that again.")
    own = own_document(source)
    changes = [change | {"was": value_at(own, change["path"])} for change in done["changes"]]
    return Response(msgspec.json.encode(done | {"changes": changes}), media_type="application/json")
