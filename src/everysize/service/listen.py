"""Running an ASGI application on a socket."""

import socket

import uvicorn
from starlette.types import ASGIApp

from everysize.errors import InputError
from everysize.service.guard import is_loopback


def listener(host: str, port: int) -> socket.socket:
    """Bound before anything else starts, so that a taken port is one clear error."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        is_address = isinstance(error, OSError) and (error.errno or 0) > 0
        # Not os.strerror, which does not know the errors of Windows's sockets.
        reason = str(error.args[-1]).partition(" (while")[0] if is_address else "no such address"
        raise InputError(
            f"cannot listen on {host}, port {port}: {reason}. Try another --port or --host."
        ) from None


def is_shared(bound: socket.socket, names: list[str]) -> bool:
    """A name of its own means a proxy in front, through which others reach even loopback."""
    return bool(names) or not is_loopback(bound.getsockname()[0])


def address(bound: socket.socket) -> str:
    host, port = bound.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(app: ASGIApp, bound: socket.socket) -> None:
    config = uvicorn.Config(
        app, log_level="warning", server_header=False, ws="none", timeout_graceful_shutdown=5
    )
    uvicorn.Server(config).run([bound])
