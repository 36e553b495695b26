"""Writing a file whole or not at all."""

import os
from collections.abc import Iterable
from pathlib import Path

from everysize.errors import InputError


def write_file(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}. Try another place.") from None


def spare_sources(targets: Iterable[Path], sources: Iterable[str | Path]) -> None:
    """Refuse to go on if writing `targets` would replace one of the user's own files."""
    existing = [Path(source) for source in sources if Path(source).exists()]
    for target in targets:
        if target.exists() and any(target.samefile(source) for source in existing):
            raise InputError(
                f"{target} is one of the inputs, and would be lost. Choose another --out."
            )


def remove_partial_files(folder: Path, within: str) -> None:
    """Those that killed runs left in the folders that match the pattern `within`."""
    for path in folder.glob(f"{within}/.{'[0-9a-f]' * 12}.partial"):  # as `write_file` names them
        path.unlink(missing_ok=True)
