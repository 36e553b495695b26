"""Writing an import into a folder where someone may since have edited an earlier one."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath

from everysize import limits
from everysize.errors import InputError
from everysize.read.files import read_bytes
from everysize.write.files import write_file
from everysize.write.manifest import digest
from everysize.write.names import unreserved

AD_FILE = "ad.toml"
_MARK = "This line lets a later import see, and spare, your edits: "
_DIGEST_LENGTH = 12


class ImportFolder:
    """Nothing is written until `write`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.ad_file = folder, folder / AD_FILE
        self._files: dict[str, bytes] = {}
        self._made: list[Path] = []  # files and folders, each after the folder that it is in
        self._replaced: bytes | None = None  # the ad file as it was

    def add(self, name: str, data: bytes) -> str:
        """The name that it will have. A file is never replaced: it may be retouched, or in use."""
        name = unreserved(name)
        wished = PurePosixPath(name)
        names = (str(wished.with_stem(f"{wished.stem}-v{number}")) for number in count(2))
        while not self._may_have(name, data):
            name = next(names)
        self._files[name] = data
        return name

    def _may_have(self, name: str, data: bytes) -> bool:
        if name in self._files:
            return self._files[name] == data
        path = self.folder / name
        return not path.exists() or read_bytes(path, "picture", limits.IMAGE_BYTES) == data

    def write(self, text: str, ending: str = "") -> bool:
        """False if the ad file is an edited copy of this same import, and so was left alone.

        The `ending` may differ from one run to the next, without making it another import.
        """
        body, old, is_edited = (text + ending).encode(), None, False
        of_import = _digest(text.encode())
        if self.ad_file.exists():
            old = read_bytes(self.ad_file, "ad file", limits.DOCUMENT_BYTES)
            marked = re.search(re.escape(_MARK).encode() + rb"(\w+)-?(\w*)", old)
            first, _, rest = old.partition(b"\n")
            is_edited = not marked or marked[0] not in first or marked[1] != _digest(rest)
            if is_edited and not (marked and (marked[2] or marked[1]) == of_import):
                raise InputError(
                    f"{self.ad_file} holds edits that this import would replace. Render that file "
                    "itself, move it away, or choose another --out."
                )
        self.write_artwork()
        if not is_edited:
            mark = _digest(body) + b"-" + of_import if ending else of_import
            self._put(self.ad_file, f"# {_MARK}".encode() + mark + b"\n" + body)
            self._replaced = old
        return not is_edited

    def write_artwork(self) -> None:
        """All that was added, and not the ad file."""
        for name, data in self._files.items():
            if not (self.folder / name).exists():
                self._put(self.folder / name, data)

    def _put(self, path: Path, data: bytes) -> None:
        self._made += [each for each in (*path.parents[::-1], path) if not each.exists()]
        write_file(path, data)

    def undo(self) -> None:
        """Leave the folder as `write` found it."""
        if self._replaced is not None:  # first, so that the ad file never names what has gone
            write_file(self.ad_file, self._replaced)
        for path in self._made[::-1]:
            with suppress(OSError):  # a folder that has since been given other files
                path.rmdir() if path.is_dir() else path.unlink()


def _digest(body: bytes) -> bytes:
    return digest(body)[:_DIGEST_LENGTH].encode()
