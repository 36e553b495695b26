"""The ASGI application."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from prometheus_client import CollectorRegistry
from pydantic import BaseModel
from starlette.types import ASGIApp

from everysize import __version__
from everysize.service.guard import Guard
from everysize.service.metrics import Levels, Timing
from everysize.service.problems import answer_errors
from everysize.service.routes import ads, approvals, corrections, editor, library, renders, site
from everysize.service.service import Service
from everysize.service.settings import Settings
from everysize.service.tasks.jobs import check_method

_ONE_SIZE = re.compile(r"/ads/[^/]+/(?!pack\.)[^.]+\.\w+")


class Problem(BaseModel):
    error: str


def application(settings: Settings) -> ASGIApp:
    check_method(settings.method)
    service, registry = Service(settings), CollectorRegistry()
    registry.register(Levels(service))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        pool = service.pool
        await asyncio.gather(*(pool.run(check_method, settings.method) for _ in pool.workers))
        yield
        pool.stop()

    app = FastAPI(
        title="everysize",
        summary="One ad in, every size out.",
        version=__version__,
        lifespan=lifespan,
        responses={"default": {"model": Problem, "description": "What is wrong."}},
        docs_url=None,  # these two load their scripts from other sites
        redoc_url=None,
    )
    app.state.service, app.state.metrics = service, registry
    for routes in (renders, ads, library, approvals, editor, corrections, site):
        app.include_router(routes.router)
    answer_errors(app, service.folder.root)
    return Timing(Guard(app, settings.hosts, _ONE_SIZE if settings.embed else None), registry)
