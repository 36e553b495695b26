"""HTTP downloads of addresses that a stranger's feed may have chosen.

A name is resolved once, and the connection goes to the very address that was checked.
"""

import http.client
import socket
import ssl
import time
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from threading import Timer
from typing import NamedTuple
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from everysize import __version__
from everysize.errors import InputError
from everysize.feed import limits

NOT_MODIFIED = 304
_PORTS = {"http": 80, "https": 443}
_REDIRECTS = (301, 302, 303, 307, 308)
_PASSING = (408, 429, 500, 502, 503, 504)
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 30
_CARRY_IPV4 = tuple(map(ip_network, ("::/96", "::ffff:0:0/96", "64:ff9b::/96")))
_UNICAST_IPV6 = ip_network("2000::/3")


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


def download(
    url: str, allowed_hosts: Collection[str], most_bytes: int, headers: Mapping[str, str]
) -> Reply:
    """A reply of 200 or 304. What may be a passing fault is tried again."""
    pause = 0.0
    for attempt in range(limits.DOWNLOAD_TRIES):
        time.sleep(pause)
        pause = _FIRST_PAUSE * 3**attempt
        try:
            reply = _followed(url, allowed_hosts, most_bytes, headers)
        except (ValueError, http.client.InvalidURL) as error:  # bad certificates among them
            cause = str(error)
            break
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "strerror", None) or str(error)
            continue
        if reply.status in (200, NOT_MODIFIED):
            return reply
        cause = f"the server answered {reply.status}"
        if reply.status not in _PASSING:
            break
        if (asked := reply.headers.get("Retry-After", "")).isdecimal():
            pause = min(int(asked), _LONGEST_PAUSE)
    raise InputError(f"cannot download {url}: {cause}.")


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if any(ip in network for network in _CARRY_IPV4):
            ip = IPv4Address(ip.packed[-4:])
        elif ip not in _UNICAST_IPV6:
            return False
        else:
            ip = ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast


def _followed(
    url: str, allowed_hosts: Collection[str], most_bytes: int, headers: Mapping[str, str]
) -> Reply:
    deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
    for _ in range(limits.REDIRECTS + 1):
        parts = urlsplit(url)
        if parts.scheme not in _PORTS or not parts.hostname:
            raise InputError(f"{url} is not a web address")
        reply = _get(parts, _connected(parts, allowed_hosts), most_bytes, headers, deadline)
        if reply.status not in _REDIRECTS or "Location" not in reply.headers:
            return reply
        url = urljoin(url, reply.headers["Location"])
    raise InputError(f"it redirects more than {limits.REDIRECTS} times")


def _connected(url: SplitResult, allowed_hosts: Collection[str]) -> socket.socket:
    host, port = str(url.hostname), url.port or _PORTS[url.scheme]
    addresses = [str(at[4][0]) for at in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    is_allowed = host in allowed_hosts or f"{host}:{port}" in allowed_hosts
    if not is_allowed and not all(map(is_public, addresses)):
        raise InputError(
            f"{host} is a private, loopback or link-local address. "
            f"If you trust it, add --allow-host {host}"
        )
    for address in addresses[:-1][:2]:  # the first is often IPv6, which not every network has
        with suppress(OSError):
            return socket.create_connection((address, port), limits.SILENT_SECONDS)
    return socket.create_connection((addresses[-1], port), limits.SILENT_SECONDS)


def _get(
    url: SplitResult,
    plain: socket.socket,
    most_bytes: int,
    headers: Mapping[str, str],
    deadline: float,
) -> Reply:
    # A socket's own timeout never fires on a server that sends a byte now and then.
    with plain, plain.dup() as handle:
        timer = Timer(deadline - time.monotonic(), _hang_up, [handle])
        timer.start()
        try:
            return _exchange(url, plain, most_bytes, headers)
        finally:
            timer.cancel()
            if time.monotonic() >= deadline:
                raise InputError(f"it takes over {limits.DOWNLOAD_SECONDS} seconds")


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _exchange(
    url: SplitResult, plain: socket.socket, most_bytes: int, headers: Mapping[str, str]
) -> Reply:
    with closing(http.client.HTTPConnection(str(url.hostname))) as connection:
        is_secure = url.scheme == "https"
        connection.sock = (
            _tls().wrap_socket(plain, server_hostname=url.hostname) if is_secure else plain
        )
        target = (url.path or "/") + f"?{url.query}" * bool(url.query)
        own = {
            "Host": url.netloc.rpartition("@")[2].encode("idna").decode(),
            "User-Agent": f"everysize/{__version__}",
        }
        connection.request("GET", quote(target, "%/:=&?~+!$,;'@()*[]"), headers={**own, **headers})
        with connection.getresponse() as response:
            body = _body(response, most_bytes) if response.status == 200 else b""
            return Reply(response.status, response.headers, body)


def _body(response: http.client.HTTPResponse, most_bytes: int) -> bytes:
    if (response.length or 0) > most_bytes or len(
        body := response.read(most_bytes + 1)
    ) > most_bytes:
        raise InputError(f"it is larger than the limit of {most_bytes:,} bytes")
    if response.length:
        raise http.client.HTTPException("the server hung up before the end")
    return body


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
