"""Requests' bodies, read within limits."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import Depends, Query, Request
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from everysize.limits import MASTERS
from everysize.service import limits
from everysize.service.tasks.writing import Uploads
from everysize.suffixes import MASTER_READERS

T = TypeVar("T")


def takes(media_type: str) -> dict[str, Any]:
    """For a route's `openapi_extra`."""
    return {"requestBody": {"required": True, "content": {media_type: {}}}}


async def json_body(request: Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await body(request, limits.EDIT_BYTES), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"the body is not what this takes: {error}.") from None


@dataclass
class _Masters:
    """A designer's files, which the query names and the body holds end to end."""

    filename: Annotated[list[str], Query(max_length=MASTERS, description="As in `sale.psd`.")]
    length: Annotated[
        list[int] | None, Query(description="For several masters: the bytes of each, in turn.")
    ] = None

    def __post_init__(self) -> None:
        for each in self.filename:
            if Path(each).suffix.lower() not in MASTER_READERS:
                raise HTTPException(
                    415, f"{each!r} is no ad. Use a PSD, SVG, PDF, AI, JPEG or PNG file."
                )

    async def read(self, request: Request) -> Uploads:
        data = await body(request, limits.UPLOAD_BYTES)
        lengths = self.length or [len(data)]
        if len(lengths) != len(self.filename) or sum(lengths) != len(data) or min(lengths) < 0:
            raise HTTPException(
                400, "give a `length` for each `filename`, which add up to the body."
            )
        masters = (data[start:end] for start, end in pairwise(accumulate(lengths, initial=0)))
        return list(zip(self.filename, masters, strict=True))


Masters = Annotated[_Masters, Depends()]


async def body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, f"the body may have at most {limit:,} bytes.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    data = bytearray()
    with suppress(TimeoutError, ClientDisconnect):
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > limit:
                    raise too_large
        return bytes(data)
    raise HTTPException(408, f"the body did not arrive within {limits.BODY_SECONDS} seconds.")
