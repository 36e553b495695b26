"""Writing an import into a folder where someone may since have edited an earlier one."""

from itertools import count
from pathlib import Path

from everysize import limits
from everysize.errors import InputError
from everysize.read.files import read_bytes
from everysize.write.files import write_file
from everysize.write.manifest import digest

AD_FILE = "ad.toml"
_MARK = "# Imported from Photoshop. This line lets a later import see, and spare, your edits: "


def free_name(folder: Path, stem: str, data: bytes) -> str:
    """A picture is never replaced: it may be retouched, or in use by another ad file."""
    names = (f"{stem}{f'-v{number}' * (number > 1)}.png" for number in count(1))
    return next(
        name
        for name in names
        if not (folder / name).exists()
        or read_bytes(folder / name, "picture", limits.IMAGE_BYTES) == data
    )


def write_import(folder: Path, text: str, pictures: dict[str, bytes]) -> bool:
    """False if the ad file is an edited copy of this same import, and so was left alone."""
    path, body = folder / AD_FILE, text.encode()
    is_edited = False
    if path.exists():
        old = read_bytes(path, "ad file", limits.DOCUMENT_BYTES)
        first, newline, rest = old.partition(b"\n")
        is_edited = first + newline != _mark(rest)
        if is_edited and _mark(body).strip() not in old:
            raise InputError(
                f"{path} holds edits that this import would replace. Render that file itself, "
                "move it away, or choose another --out."
            )
    for name, data in pictures.items():
        if not (folder / name).exists():
            write_file(folder / name, data)
    if not is_edited:
        write_file(path, _mark(body) + body)
    return not is_edited


def _mark(body: bytes) -> bytes:
    return f"{_MARK}{digest(body)[:12]}\n".encode()
