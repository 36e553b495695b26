"""Writing a file whole or not at all."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from everysize.errors import InputError

_IN_USE = (5, 32)  # Windows's errors for a file that some program has open
_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5)  # seconds


def write_file(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            replace_file(partial, path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise refusal("write", path, error) from None


def replace_file(source: Path, target: Path) -> None:
    """Windows refuses while anything reads either, as another worker or a virus scanner may."""
    for pause in (*_PAUSES, None):
        try:
            source.replace(target)
            return
        except OSError as error:
            if pause is None or not _is_in_use(error):
                raise
            time.sleep(pause)


def refusal(verb: str, path: Path, error: OSError) -> InputError:
    advice = "Close it if it is open, or try" if _is_in_use(error) else "Try"
    return InputError(f"cannot {verb} {path}: {error.strerror}. {advice} another place.")


def _is_in_use(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _IN_USE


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
