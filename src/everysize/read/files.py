"""Reading a user's file, with errors that say which and why."""

import json
import stat
import tomllib
from pathlib import Path
from typing import Any

from everysize import limits
from everysize.errors import InputError


def read_bytes(path: str | Path, kind: str, limit: int) -> bytes:
    try:
        status = Path(path).stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"the {kind} {path} is not a file. Name the file itself.")
        if status.st_size > limit:
            raise InputError(
                f"the {kind} {path} has {status.st_size:,} bytes; the limit is {limit:,}."
            )
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(
            f"cannot read the {kind} {path}: {error.strerror}. Check the path."
        ) from None


def read_document(path: str | Path, kind: str) -> dict[str, Any]:
    """A TOML or JSON file. Decimals stay as typed, so that a price of 19.90 keeps its zero."""
    data = read_bytes(path, kind, limits.DOCUMENT_BYTES)
    syntax = "JSON" if Path(path).suffix.lower() == ".json" else "TOML"
    try:
        if syntax == "JSON":
            document = json.loads(data, parse_float=str)
        else:
            document = tomllib.loads(data.decode("utf-8-sig"), parse_float=str)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply to be an {kind}.") from None
    except ValueError as error:
        hint = ' A name with a slash needs quotes: [sizes."amazon/300x250"].' * (
            "table declaration" in str(error)
        )
        raise InputError(f"{path} is not valid {syntax}: {error}.{hint}") from None
    if not isinstance(document, dict):
        raise InputError(f'{path} must hold one object, as in {{"image": "photo.jpg"}}.')
    return document
