"""Where a file is: a local path, a web address or an fsspec location such as s3://bucket/key."""

import posixpath
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from everysize.errors import InputError, needs_extra
from everysize.read.ad_file import beside

# Other fsspec protocols reach hosts of a cell's choosing, around the download guard.
_OBJECT_STORES = ("s3", "gs", "gcs")


def protocol(address: str) -> str:
    """Empty for a local path."""
    match = re.match(r"(?i)([a-z][a-z0-9+.-]+)(://|::)", address)
    return match[1].lower() if match else ""


def is_web(address: str) -> bool:
    return protocol(address) in ("http", "https")


def host_name(typed: str) -> str:
    """As "cdn.local" or "cdn.local:8080", however it was typed."""
    return re.sub(r"^\w+://|/.*|[\[\]]", "", typed.strip().lower())


def with_host(allowed_hosts: Collection[str], typed: str) -> list[str]:
    """An address typed on the command line is the user's own choice, wherever it is."""
    return [*allowed_hosts, *[urlsplit(typed).hostname or ""] * is_web(typed)]


def absolute(address: str) -> str:
    address = address.removeprefix("file://")
    return address if protocol(address) else str(Path(address).expanduser().absolute())


def named_in(file: str, typed: str) -> str:
    """The address of what `file` calls `typed`."""
    if protocol(typed):
        return absolute(typed)
    if is_web(file):
        return urljoin(file, typed)
    if protocol(file):
        start, _, path = file.rpartition("://")
        within = posixpath.join(posixpath.dirname(path), typed.replace("\\", "/"))
        return f"{start}://{posixpath.normpath(within)}"
    return str(beside(Path(file).parent, typed))


def named_in_cell(feed: str, ad: str, cell: str) -> str:
    """A relative path is beside the feed or, failing that, beside the ad file."""
    if cell.startswith("//"):  # as web shops write them
        cell = f"https:{cell}"
    if is_web(cell):
        return cell
    kind = protocol(cell)
    is_beside_feed = bool(kind) and cell.split("/")[:3] == feed.split("/")[:3]
    # A feed from the web gets at none of the user's own files.
    own = () if is_web(feed) else _OBJECT_STORES if protocol(feed) else (*_OBJECT_STORES, "file")
    if "::" in cell or not (kind in ("", *own) or is_beside_feed):
        raise InputError(f"{cell!r} is not an address that a cell may hold. Use a path or https.")
    address = named_in(feed, cell)
    if protocol(address) or Path(address).exists():
        return address
    other = named_in(ad, cell)
    return other if not protocol(other) and Path(other).exists() else address


def file_system(address: str) -> tuple[Any, str]:
    """The fsspec file system, and the path within it."""
    with needs_extra("s3" if protocol(address) == "s3" else "feed"):
        import fsspec

        if protocol(address) == "s3":
            import s3fs  # noqa: F401
    with explained("open", address):
        return fsspec.url_to_fs(address, use_listings_cache=False)


@contextmanager
def explained(verb: str, address: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # each store has its own errors
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else str(error)
        cause = getattr(error, "strerror", None) or cause.rstrip(".")
        raise InputError(f"cannot {verb} {address}: {cause}. Check the address.") from None
