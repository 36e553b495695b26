"""Where a file is: a local path, a web address or an fsspec location such as s3://bucket/key."""

import posixpath
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urljoin, urlsplit

from everysize.errors import InputError, needs_extra
from everysize.logins import without_logins
from everysize.read.ad_file import beside

# Other fsspec protocols reach hosts of a cell's choosing, around the download guard.
_OBJECT_STORES = ("s3", "gs", "gcs")
_FILE_URL = re.compile(r"(?is)file://(?:localhost(?=/))?(.*)")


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
    if not is_web(typed):
        return list(allowed_hosts)
    return [*allowed_hosts, _web_parts(typed).hostname or ""]


def absolute(address: str) -> str:
    """A local path made whole. Any other address stays as it is."""
    if local := _FILE_URL.fullmatch(address):
        from urllib.request import url2pathname  # slow to import

        address = url2pathname(local[1])  # on Windows, /C:/shop is C:\shop
    if is_web(address):
        _web_parts(address)  # which refuses a malformed one
    if protocol(address):
        return address
    path = Path(address)
    with suppress(RuntimeError, ValueError):  # "~draft.csv" is a file's name, not a user's home
        path = path.expanduser()
    return str(path.absolute())


def named_in(file: str, typed: str) -> str:
    """The address of what `file` calls `typed`."""
    if protocol(typed):
        return absolute(typed)
    if is_web(file):
        _web_parts(typed)  # which refuses a malformed one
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
    is_beside_feed = bool(kind) and _bucket(cell) == _bucket(feed)
    if "::" in cell or not (kind in _protocols_for_cells(feed) or is_beside_feed):
        shown = without_logins(cell)
        raise InputError(f"{shown!r} is not an address that a cell may hold. Use a path or https.")
    address = named_in(feed, cell)
    if protocol(address) or _exists(address):
        return address
    other = named_in(ad, cell)
    return other if not protocol(other) and _exists(other) else address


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
    """Turns a store's error into "cannot `verb` `address`", with its cause."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # each store has its own errors
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else str(error)
        cause = getattr(error, "strerror", None) or cause.rstrip(".")
        message = f"cannot {verb} {address}: {cause}. Check the address."
        raise InputError(without_logins(message)) from None


def _web_parts(address: str) -> SplitResult:
    try:
        return urlsplit(address)
    except ValueError:
        raise InputError(
            f"{without_logins(address)} is not a valid web address. "
            "Check its host, and percent-encode any punctuation in a password."
        ) from None


def _bucket(address: str) -> str:
    """The start of an address, to the end of its bucket or host: s3://bucket."""
    return "/".join(address.split("/")[:3])


def _protocols_for_cells(feed: str) -> tuple[str, ...]:
    """Besides http and https. The empty one is a path."""
    if is_web(feed):  # it gets at none of the user's own files
        return ("",)
    if protocol(feed):
        return ("", *_OBJECT_STORES)
    return ("", "file", *_OBJECT_STORES)


def _exists(path: str) -> bool:
    try:
        return Path(path).exists()
    except OSError:  # too long a name, or a closed folder: reading it will say which
        return False
