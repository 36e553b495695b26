"""The served folder: which file a name means, and that none is outside it."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from starlette.exceptions import HTTPException

from everysize.errors import InputError
from everysize.read.ad_file import beside, key_name
from everysize.read.files import read_document
from everysize.write.names import safe, unreserved

Stamp = tuple[int, ...]

EDITORS_FOLDER = ".everysize-editor"  # for its journal, and removed ads
_NAME = re.compile(r"[^./\\\x00-\x1f\x7f][^/\\\x00-\x1f\x7f]*")
_NOT_ON_WINDOWS = re.compile(r'(?i)[<>:"|?*]|[. ]$|^ |^(con|prn|aux|nul|com\d|lpt\d)(\.|$)')
_LONGEST_NAME = 200  # bytes
_TICK, _COARSE_TICK = 20_000_000, 2_000_000_000  # nanoseconds, of file systems' clocks


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def names(self) -> list[str]:
        """The ads, without the brand kits and placements files that lie among them."""
        found = {path.stem: path for path in self.root.glob("*.toml")}
        found = {path.parent.name: path for path in self.root.glob("*/ad.toml")} | found
        return sorted(
            name
            for name, path in found.items()
            if _NAME.fullmatch(name) and self._holds(path) and _may_be_an_ad(path)
        )

    def ad_file(self, name: str) -> Path:
        """Where the ad is, or where a new one goes."""
        flat = self.home(name).with_name(f"{name}.toml")
        path = flat if flat.is_file() else self.home(name) / "ad.toml"
        if not self._holds(path):
            raise HTTPException(403, f"{name!r} is a link that leads out of the served folder.")
        return path

    def home(self, name: str) -> Path:
        """The folder for an ad's uploads."""
        if not _NAME.fullmatch(name) or len(name.encode()) > _LONGEST_NAME:
            raise _bad_name(name)
        return self.root / name

    def check_new_name(self, name: str) -> None:
        """An ad that is there may have any name, but a new one must suit every system."""
        if not self.ad_file(name).exists() and _NOT_ON_WINDOWS.search(name):
            raise _bad_name(name)

    def locate(self, folder: Path, typed: str) -> Path:
        """`AdReader`'s hook: every path in an ad passes through here."""
        with suppress(RuntimeError, ValueError, OSError):  # an unknown ~user, a NUL, a loop
            if self._holds(path := beside(folder, typed)):
                return path
        raise InputError(f"{typed!r} is outside the served folder. Upload it, or copy it in.")

    def upload_path(self, name: str, filename: str, data: bytes) -> Path:
        """A place that is free, or already holds these bytes: other ads and undo need old files."""
        self.check_new_name(name)
        home, typed = self.home(name), Path(filename.replace("\\", "/"))
        stem = unreserved(safe(typed.stem)[:40]) or "file"
        path, number = home / f"{stem}{typed.suffix.lower()}", 1
        while path.is_symlink() or (path.exists() and not _contains(path, data)):
            number += 1
            path = path.with_stem(f"{stem}-{number}")
        if not self._holds(path):
            raise HTTPException(403, f"{name!r} is a link that leads out of the served folder.")
        return path

    def _holds(self, path: Path) -> bool:
        # By its spelling first: on Windows, merely resolving \\host\share calls that host.
        is_spelt_inside = Path(os.path.normpath(path)).is_relative_to(self.root)
        return is_spelt_inside and path.resolve().is_relative_to(self.root)


def _bad_name(name: str) -> HTTPException:
    advice = 'Keep it short, with no dot at either end and none of / \\ : * ? " < > |'
    return HTTPException(400, f"{name!r} cannot name an ad. {advice}")


def stamp(path: Path) -> Stamp:
    """Equal for a file only while it is unchanged."""
    try:
        status = path.stat()
    except OSError:
        return ()
    now, times = time.time_ns(), (status.st_mtime_ns, status.st_ctime_ns)
    # A file can change again within a tick and keep its times, so until then no two stamps agree.
    is_fresh = any(abs(now - at) < (_TICK if at % 10**7 else _COARSE_TICK) for at in times)
    return status.st_ino, status.st_size, *times, now * is_fresh


def _contains(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _may_be_an_ad(path: Path) -> bool:
    try:
        typed = {key_name(key): value for key, value in read_document(path, "ad file").items()}
    except InputError:
        return True  # so that the editor can show what is wrong with it
    headline = typed.get("headline")  # a kit may style it, but has no words for it
    has_words = "text" in map(key_name, headline) if isinstance(headline, dict) else bool(headline)
    return has_words or not {"image", "product", "extends"}.isdisjoint(typed)
