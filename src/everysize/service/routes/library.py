"""Importing, copying, renaming, removing and restoring ads."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request

from everysize.service import limits
from everysize.service.routes.bodies import Masters, takes
from everysize.service.service import require_token, service_of
from everysize.service.tasks.writing import import_into

router = APIRouter(tags=["Ads"], dependencies=[Depends(require_token)])
NewName = Annotated[str, Query(description="The new name.")]


@router.post("/ads/{name}/import", status_code=201, openapi_extra=takes("application/octet-stream"))
async def import_a_master(request: Request, name: str, masters: Masters) -> dict[str, Any]:
    """A new ad, as `everysize import` makes it. The body is the master, or several end to end.

    Answers with the import's `report`, and with its `notes` on anything that was left out.
    """
    service = service_of(request)
    await asyncio.to_thread(service.library.check_free, name)
    with service.uploads.entered(), service.library.scratch() as folder:
        files = await masters.read(request)
        done = await service.pool.run(import_into, folder, files, seconds=limits.PACK_SECONDS)
        await asyncio.to_thread(service.library.add, name, folder)
    return {"name": name} | done


@router.post("/ads/{name}/copy", status_code=201)
def copy_an_ad(request: Request, name: str, to: NewName) -> dict[str, str]:
    """With its files, and without its approvals."""
    service_of(request).library.copy(name, to)
    return {"name": to}


@router.post("/ads/{name}/rename")
def rename_an_ad(request: Request, name: str, to: NewName) -> dict[str, str]:
    """Its addresses change with it."""
    service_of(request).library.rename(name, to)
    return {"name": to}


@router.delete("/ads/{name}")
def remove_an_ad(request: Request, name: str) -> dict[str, str]:
    """It is only set aside. Answers with the `id` that restores it."""
    return service_of(request).library.remove(name)._asdict()


@router.get("/removed")
def list_the_removed_ads(request: Request) -> list[dict[str, str]]:
    """The latest first."""
    return [each._asdict() for each in service_of(request).library.removed()]


@router.post("/removed/{id}/restore")
def restore_an_ad(request: Request, id: str) -> dict[str, str]:
    """Answers with its `name`, which gets a number if another ad has taken it."""
    return {"name": service_of(request).library.restore(id)}
