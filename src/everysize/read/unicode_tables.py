"""The few facts from Unicode and CLDR that icu4py does not offer.

`scripts/write_unicode_tables.py` takes them from libraries that are too slow to load on each run.
"""

from functools import cache
from pathlib import Path

import msgspec

FILE = Path(__file__).with_suffix(".json")


class Tables(msgspec.Struct):
    thousands_marks: dict[str, str]  # of every ISO 4217 currency, in its own country
    currency_signs: list[tuple[str, str]]  # each as its own country writes it, with its code
    english_names: dict[str, str]  # of languages ("de"), scripts ("Hant") and regions ("CH")
    own_names: dict[str, str]  # of the languages that have a code of two letters
    reads_leftward: dict[str, bool]  # by "ar" or "pa_PK"; the rest do not
    leftward_scripts: list[str]
    script_names: dict[str, str]  # Unicode's, by ISO 15924 code
    emoji: list[tuple[int, int]]  # ranges of the code points that are in colour by default
    ignorable: list[tuple[int, int]]  # and of those that are not drawn


@cache
def tables() -> Tables:
    return msgspec.json.decode(FILE.read_bytes(), type=Tables)
