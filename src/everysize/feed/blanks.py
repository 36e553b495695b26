"""Values with blanks, such as "Fly to {city}". A blank is a column's name and nothing more."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from everysize.feed.rows import column_name

_BLANK = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")


def columns_in(value: Any) -> Iterator[str]:
    """The columns that a text, or any text within a table or list, names."""
    if isinstance(value, str):
        yield from (column_name(name) for name in _BLANK.findall(value) if name)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from columns_in(inner)


def filled(text: str, cell: Callable[[str], str]) -> str:
    """In one pass, so that braces in a cell are only braces. {{ and }} are single ones."""
    return _BLANK.sub(lambda blank: cell(column_name(blank[1])) if blank[1] else blank[0][0], text)


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def own_words(text: str) -> str:
    return filled(text, lambda _: "")
