"""Local copies of files from elsewhere, named by their content."""

import os
import re
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import msgspec

from everysize.errors import InputError
from everysize.feed import addresses, limits
from everysize.write.files import write_file
from everysize.write.manifest import digest

_DAY = 86_400


class _Note(msgspec.Struct):
    """What an address gave last time."""

    file: str
    validators: dict[str, str]
    fresh_until: float = 0


def folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "everysize", "feed-1")


def kept(data: bytes, name: str) -> Path:
    """The copy has `name`'s suffix, by which fonts and ad files are known."""
    suffix = PurePosixPath(name).suffix.lower()
    path = folder() / (digest(data) + suffix * bool(re.fullmatch(r"\.[a-z0-9]{1,5}", suffix)))
    if not _used(path):
        write_file(path, data)
    return path


def fetched(
    address: str,
    allowed_hosts: Collection[str],
    most_bytes: int = limits.DOWNLOAD_BYTES,
    always_ask: bool = False,
) -> Path:
    """A local file as it is; otherwise a copy, fetched again only if the original has changed.

    A server is not asked about that for as long as it says a copy keeps, unless `always_ask`.
    """
    if not addresses.protocol(address):
        return Path(address)
    path = folder() / f"{digest(repr((address, sorted(allowed_hosts))).encode())}.note"
    old = _note(path)
    if old and old.fresh_until > time.time() and not always_ask:
        return folder() / old.file
    if addresses.is_web(address):
        new = _downloaded(address, old, allowed_hosts, most_bytes)
    else:
        new = _copied(address, old, most_bytes)
    if new != old:
        write_file(path, msgspec.json.encode(new))
    return folder() / new.file


def forget_unused() -> None:
    for path in folder().glob("*"):
        with suppress(OSError):
            if path.stat().st_atime < time.time() - limits.CACHE_DAYS * _DAY:
                path.unlink()


def _used(path: Path) -> bool:
    """Whether it is there. Many disks do not keep access times by themselves."""
    with suppress(OSError):
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))
        return True
    return False


def _note(path: Path) -> _Note | None:
    with suppress(OSError, msgspec.DecodeError):
        note = msgspec.json.decode(path.read_bytes(), type=_Note)
        if _used(folder() / note.file) and _used(path):
            return note
    return None


def _downloaded(url: str, old: _Note | None, allowed: Collection[str], most_bytes: int) -> _Note:
    from everysize.feed.download import NOT_MODIFIED, download

    status, headers, body = download(url, allowed, most_bytes, old.validators if old else {})
    age = re.search(r"\bmax-age=([0-9]{1,12})", headers.get("Cache-Control", ""))
    fresh_until = time.time() + min(int(age[1]), _DAY) if age else 0
    if old and status == NOT_MODIFIED:
        return _Note(old.file, old.validators, fresh_until)
    stated = {"If-None-Match": headers["ETag"], "If-Modified-Since": headers["Last-Modified"]}
    validators = {name: value for name, value in stated.items() if value}
    return _Note(kept(body, urlsplit(url).path).name, validators, fresh_until)


def _copied(address: str, old: _Note | None, most_bytes: int) -> _Note:
    system, path = addresses.file_system(address)
    with addresses.explained("read", address):
        validators = {"ukey": str(system.ukey(path))}
        if old and old.validators == validators:
            return old
        if system.size(path) > most_bytes:
            raise InputError(f"{address} is larger than the limit of {most_bytes:,} bytes.")
        return _Note(kept(system.cat_file(path), path).name, validators)
