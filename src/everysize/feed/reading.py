"""A feed file to rows. Its kind goes by content, since shops' addresses have no suffix."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Set
from itertools import islice

from everysize.errors import InputError, needs_extra
from everysize.feed import items, limits, table
from everysize.feed.rows import Feed


def read_feed(data: bytes, name: str, wanted: Set[str], encoding: str | None = None) -> Feed:
    """`wanted` are the columns to keep. They also tell the header from any titles above it."""
    try:
        columns, rows = _opened(_unpacked(data), wanted, encoding)
        found = list(islice(rows, limits.ROWS + 1))
    except InputError as error:
        raise InputError(f"the feed {name}: {error}") from None
    if len(found) > limits.ROWS:
        raise InputError(f"the feed {name} has over {limits.ROWS:,} rows. Split it up.")
    if not found:
        raise InputError(f"the feed {name} has no rows. It needs a header and a row a product.")
    return Feed(list(columns), found)


def _opened(data: bytes, wanted: Set[str], encoding: str | None) -> table.Opened:
    if data.startswith(b"PK\3\4"):
        with needs_extra("feed"):
            from everysize.feed.workbook import sheets

        return table.best_of(sheets(data), wanted)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("it is an old or a password-protected workbook. Save it as plain XLSX.")
    encoding = encoding or json.detect_encoding(data)
    try:
        if data[:200].decode(encoding, "replace").lstrip().startswith("<"):
            return items.from_xml(data, wanted)
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}. Try cp1252 or shift_jis.") from None
    except UnicodeError:
        raise InputError(
            f"it is not {encoding.upper()} text. Save it as UTF-8, or name its encoding: "
            "Excel's in western Europe and America is --encoding cp1252."
        ) from None
    if re.match(r'(\s*(#|//|```).*\n){0,9}\s*(\[\s*)?\{\s*["}]', text[:10_000]):
        return items.from_json(text, wanted)
    return table.best_of(table.splittings(text), wanted)


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.FEED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("it is cut short or damaged. Fetch it again.") from None
    if len(data) > limits.FEED_BYTES:
        raise InputError(f"it unpacks to over {limits.FEED_BYTES:,} bytes. Split it up.")
    return data
