"""Taking turns at a folder that is the user's own, and so must hold no lock of ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import gettempdir

from everysize.errors import InputError
from everysize.write.records import key_of

WAIT_SECONDS = 60  # for another run to finish writing
_FOR_ANY_USER = 0o666


@contextmanager
def turn_at(folder: Path) -> Iterator[None]:
    """The system ends the turn with its holder, so a killed run keeps nobody out."""
    from filelock import FileLock, Timeout  # slow to import

    path = Path(gettempdir(), f"everysize-{key_of(str(folder.resolve()))}.lock")
    lock = FileLock(path, mode=_FOR_ANY_USER)
    try:
        lock.acquire(timeout=WAIT_SECONDS)
    except Timeout:
        raise InputError(f"another run is writing to {folder}. Wait, and try again.") from None
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror}. Set TMPDIR to another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()
