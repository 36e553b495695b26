"""ASGI middleware that keeps other sites' pages from reading or writing through a browser."""

import ipaddress
import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]+)?")


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ipaddress.ip_address(host).is_loopback)


class Guard:
    """`hosts` are the server's names besides localhost. Any page may GET the `public` paths."""

    def __init__(
        self, app: ASGIApp, hosts: Iterable[str] = (), public: re.Pattern[str] | None = None
    ) -> None:
        self._app, self._public = app, public
        self._hosts = {"localhost", *map(str.lower, hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers, is_read = Headers(scope=scope), scope["method"] in ("GET", "HEAD")
        is_public = bool(is_read and self._public and self._public.fullmatch(scope["path"]))

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = MutableHeaders(scope=message)
                added["x-content-type-options"] = "nosniff"
                added["x-frame-options"] = "SAMEORIGIN"
                if is_public:
                    added["access-control-allow-origin"] = "*"
                else:
                    added["cross-origin-resource-policy"] = "same-origin"
            await send(message)

        app = self._app
        if not self._is_ours(headers.get("host", "")):
            app = _refusal("this server does not answer to that host name. Use its address.")
        elif not is_public and _is_foreign(headers, is_read):
            app = _refusal("another site's page may not use this server.")
        await app(scope, receive, send_guarded)

    def _is_ours(self, host: str) -> bool:
        """A site can point its own name at this machine, but cannot pass for an address."""
        match = _HOST.fullmatch(host.lower())
        name = match[1] or match[2] if match else ""
        return name in self._hosts or _is_address(name)


def _is_foreign(headers: Headers, is_read: bool) -> bool:
    if "origin" in headers:
        return headers["origin"].lower().partition("://")[2] != headers["host"].lower()
    # Images, scripts and frames are fetched with no Origin. Following a link here is harmless.
    is_link = is_read and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not is_link


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _refusal(message: str) -> JSONResponse:
    return JSONResponse({"error": message}, 403)
