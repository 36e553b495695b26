"""XLSX sheets, with each cell as the spreadsheet shows it."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl

from everysize.errors import InputError
from everysize.feed import limits
from everysize.feed.cell_format import shown
from everysize.feed.table import Line


def sheets(data: bytes) -> list[Iterator[Line]]:
    with _explained():
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).filelist)
        if unpacked > limits.FEED_BYTES:
            raise InputError(f"it unpacks to over {limits.FEED_BYTES:,} bytes. Split it up.")
        with warnings.catch_warnings(action="ignore"):  # of styles and add-ins that it skips
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [_lines(sheet) for sheet in sorted(visible, key=lambda sheet: sheet is not book.active)]


def _lines(sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # many exporters state them wrongly
    with _explained():
        for number, cells in enumerate(sheet.iter_rows(), 1):
            texts = [shown(cell.value, cell.number_format or "General") for cell in cells]
            yield Line(number, texts)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever its parsers happen to meet
        raise InputError("it is damaged, or not a workbook. Save it again as XLSX.") from None
