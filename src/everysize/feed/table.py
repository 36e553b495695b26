"""Feeds with a header: finding it, and splitting delimited text into cells."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator, Set
from itertools import chain, islice
from typing import NamedTuple

from everysize.errors import InputError
from everysize.feed import limits
from everysize.feed.rows import Row, column_name

Opened = tuple[Collection[str], Iterator[Row]]  # the columns are complete once the rows are read


class Line(NamedTuple):
    number: int
    cells: list[str]
    problem: str = ""


def best_of(tables: Iterable[Iterator[Line]], wanted: Set[str]) -> Opened:
    """The sheet, or way of splitting, whose header has most of the wanted columns."""
    best: tuple[tuple[int, int], list[str], Iterator[Line]] = (0, 0), [], iter(())
    for lines in tables:
        filled = (line for line in lines if line.problem or any(map(str.strip, line.cells)))
        top = list(islice(filled, limits.ROWS_ABOVE_HEADER + 1))
        for index, line in enumerate(top):
            header = [column_name(cell) for cell in line.cells]
            score = len(wanted & set(header)), sum(map(bool, header))
            if score[0] > best[0][0] or (index == 0 and score > best[0]):
                best = score, header, chain(top[index + 1 :], filled)
    _, header, body = best
    if twice := next((name for name in header if name in wanted and header.count(name) > 1), None):
        raise InputError(f"it has two columns named {twice!r}. Rename one.")
    return list(filter(None, header)), _rows(header, body, wanted)


def _rows(header: list[str], lines: Iterator[Line], wanted: Set[str]) -> Iterator[Row]:
    for number, cells, problem in lines:
        if any(map(str.strip, cells[len(header) :])):
            problem = (
                f"it has {len(cells)} cells, and the header {len(header)}. "
                "Put quotes around any cell that holds the separator."
            )
        named = zip(header, cells, strict=False)
        kept = {name: cell.strip() for name, cell in named if name in wanted}
        if problem:
            yield Row(number, {}, problem)
        elif len(kept) < 2 or any(column_name(cell) != name for name, cell in kept.items()):
            yield Row(number, kept)  # it is not the header again, as joined exports have


def splittings(text: str) -> Iterator[Iterator[Line]]:
    lines = io.StringIO(text.rstrip("\x1a"), newline="").readlines()
    return (_split(lines, separator) for separator in ",\t;|")


def _split(lines: list[str], separator: str) -> Iterator[Line]:
    """A stray quote spoils its own row only: reading starts afresh on the next line."""
    start = number = 0
    while start < len(lines):
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        number += 1
        try:
            yield Line(number, next(reader))
            start += reader.line_num
        except csv.Error:
            if separator == "\t":  # shops write these with no quoting at all
                yield Line(number, lines[start].split(separator))
            else:
                yield Line(number, [], 'it has a stray quote. Inside quotes, write each " twice.')
            start += 1
