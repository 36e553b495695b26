"""File names from a pattern such as "{variant}/{placement}". Users' text never becomes a path."""

import re
import unicodedata
from collections.abc import Mapping

from everysize.errors import InputError, unknown
from everysize.model.output import Output
from everysize.model.placement import Placement
from everysize.write.records import Owner, key_of

DEFAULT_PATTERN = "{variant}/{placement}"
PROOF = "proof.html"
_SUFFIX = re.compile(
    r"(?i)\.(\{ext\}|jpe?g|png|webp|avif|zip|gif|mp4|svg|psd)$"
)  # the format decides it
_EMPTY = "\0"  # stands for an empty field until its separator has been dropped
_FIELD = re.compile(r"\{([^{}]*)\}")
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_LONGEST_PART = 200  # bytes: file systems allow 255


def owner(ad_file: str, pattern: str) -> Owner:
    """`ad_file` is its whole address, or empty for an ad that came from no file."""
    return Owner(key_of(ad_file) if ad_file else "", _SUFFIX.sub("", pattern))


def fields(placement: Placement, variant: str | None, lang: str | None = None) -> dict[str, str]:
    """The values of a pattern's fields for one ad."""
    return {
        "variant": safe(variant or ""),
        "lang": safe(lang or ""),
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


def unreserved(name: str) -> str:
    """Of a relative path, with no part that Windows would take for a device."""
    parts = name.split("/")
    return "/".join(f"_{part}" if _RESERVED_ON_WINDOWS.fullmatch(part) else part for part in parts)


def file_name(pattern: str, values: Mapping[str, str], suffix: str) -> str:
    """A path below the output folder. An empty field takes its separator with it."""

    def value(match: re.Match[str]) -> str:
        name = match[1].strip().lower()
        if name not in values:
            raise unknown("field", match[1], values, "the file-name pattern")
        return values[name] or _EMPTY

    filled = _FIELD.sub(value, _SUFFIX.sub("", pattern)).replace("\\", "/")
    typed = [re.sub(f"[-_ ]{_EMPTY}|{_EMPTY}[-_ ]?", "", part) for part in filled.split("/")]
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
    return f"{unreserved('/'.join(parts))}.{suffix}"


def responsive_name(variant: str | None) -> str:
    return file_name("{variant}/responsive", {"variant": safe(variant or "")}, "zip")


def zip_name(pack: str) -> str:
    return unreserved(f"{pack or 'sizes'}.zip")


def file_names(outputs: list[Output], pattern: str) -> dict[str, Output]:
    """Each output under its name. Raises `InputError` if two would have the same."""
    files: dict[str, Output] = {}
    taken = set()  # many file systems ignore case
    for output in outputs:
        values = fields(output.placement, output.variant, output.lang)
        name = file_name(pattern, values, output.suffix)
        if name.casefold() in taken:
            raise InputError(
                f"two ads would both be named {name}. Put {{placement}} and {{variant}} in the "
                "file-name pattern, and give each variant a name of its own."
            )
        taken.add(name.casefold())
        files[name] = output
    return files
