"""File names from a pattern such as "{variant}/{placement}". Users' text never becomes a path."""

import re
import unicodedata
from collections.abc import Mapping

from everysize.errors import InputError, unknown
from everysize.model.output import Output

DEFAULT_PATTERN = "{variant}/{placement}"
_FIELD = re.compile(r"\{([^{}]*)\}")
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_LONGEST_PART = 200  # bytes: file systems allow 255


def fields(output: Output) -> dict[str, str]:
    placement = output.placement
    return {
        "variant": safe(output.variant or ""),
        "lang": safe(output.lang or ""),
        "placement": "/".join(map(safe, placement.name.split("/"))),
        "pack": safe(placement.pack),
        "name": safe(placement.name.rpartition("/")[2]),
        "size": "{}x{}".format(*placement.pixels),
        "width": str(placement.pixels[0]),
        "height": str(placement.pixels[1]),
    }


def safe(text: str) -> str:
    """As one part of a name, on any system."""
    return re.sub(r"[^\w@+.-]+", "-", unicodedata.normalize("NFC", text)).strip(".-")


def file_name(pattern: str, values: Mapping[str, str], suffix: str) -> str:
    """A path below the output folder. An empty field takes its separator with it."""

    def value(match: re.Match[str]) -> str:
        name = match[1].strip().lower()
        if name not in values:
            raise unknown("field", match[1], values, "the file-name pattern")
        return values[name] or "\0"

    filled = _FIELD.sub(
        value, re.sub(r"(?i)\.(\{ext\}|jpe?g|png|webp|avif|zip)$", "", pattern)
    ).replace("\\", "/")
    typed = [re.sub("[-_ ]\0|\0[-_ ]?", "", part) for part in filled.split("/")]
    parts = [part for part in map(safe, typed) if part]
    if (
        not parts
        or ".." in typed
        or pattern.startswith("/")
        or any(len(p.encode()) > _LONGEST_PART for p in parts)
    ):
        raise InputError(
            f"the file-name pattern {pattern!r} gives a name that is empty, too long or "
            f"outside the folder. Try {DEFAULT_PATTERN!r}."
        )
    return (
        "/".join("_" * bool(_RESERVED_ON_WINDOWS.fullmatch(part)) + part for part in parts)
        + f".{suffix}"
    )


def zip_name(pack: str) -> str:
    return f"{pack or 'sizes'}.zip"


def file_names(outputs: list[Output], pattern: str) -> dict[str, Output]:
    files: dict[str, Output] = {}
    taken = set()  # many file systems ignore case
    for output in outputs:
        name = file_name(pattern, fields(output), output.suffix)
        if name.casefold() in taken:
            raise InputError(
                f"two ads would both be named {name}. Put {{placement}} and {{variant}} in the "
                "file-name pattern, and give each variant a name of its own."
            )
        taken.add(name.casefold())
        files[name] = output
    return files
