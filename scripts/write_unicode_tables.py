"""Writes `read/unicode_tables.json` again, from the CLDR of Babel and the Unicode data of regex
and fontTools. Run it after upgrading icu4py, so that the two know the same currencies.
"""

import sys
from collections.abc import Iterator
from datetime import datetime

import msgspec
import regex
from babel import Locale, localedata, numbers
from babel.core import get_global, parse_locale
from fontTools.unicodedata import Scripts
from icu4py.messageformat import MessageFormat

from everysize.read.unicode_tables import FILE, Tables

LEFTWARD_SCRIPTS = ("Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm")
ENGLISH = Locale("en")
LOCALES = [Locale.parse(name) for name in sorted(localedata.locale_identifiers())]
LIKELY = {tag: parse_locale(full) for tag, full in get_global("likely_subtags").items()}
EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))


def ranges(unicode_property: str) -> list[tuple[int, int]]:
    return [run.span() for run in regex.finditer(rf"\p{{{unicode_property}}}+", EVERY_CHARACTER)]


def home_signs() -> Iterator[tuple[str, str]]:
    for locale in LOCALES:
        for code in numbers.get_territory_currencies(locale.territory or ""):
            yield numbers.get_currency_symbol(code, locale), code


def is_in_icu(language: str) -> bool:
    """Babel also has rare languages, whose codes more often name something else: "co", "la"."""
    date = {"day": datetime(2000, 1, 1)}
    own, unknown = (
        MessageFormat("{day, date, full}", one).format(date) for one in (language, "xx")
    )
    return language == "en" or own != unknown


def thousands_mark(code: str) -> str:
    """An ISO 4217 code starts with its country's."""
    language, _, script, *_ = LIKELY.get(f"und_{code[:2]}", LIKELY["und"])
    names = (f"{language}_{script}_{code[:2]}", f"{language}_{code[:2]}", language, "en")
    home = Locale.parse(next(filter(localedata.exists, names)))
    return numbers.get_group_symbol(home, numbering_system="default")


def reads_leftward() -> dict[str, bool]:
    """With the regions in which a language is written the other way, as Sindhi is in India."""
    found = {tag: script in LEFTWARD_SCRIPTS for tag, (_, _, script, *_) in LIKELY.items()}
    return {
        tag: is_leftward
        for tag, is_leftward in found.items()
        if is_leftward != ("_" in tag and found.get(tag.partition("_")[0], False))
        and not regex.search("_[A-Z][a-z]", tag)
    }


def main() -> None:
    codes = sorted(numbers.list_currencies())
    languages = [one for one in LOCALES if len(str(one)) == 2 and is_in_icu(str(one))]
    tables = Tables(
        thousands_marks={code: thousands_mark(code) for code in codes},
        currency_signs=sorted(set(home_signs())),
        english_names={
            code: name
            for names in (ENGLISH.languages, ENGLISH.scripts, ENGLISH.territories)
            for code, name in names.items()
            if "_" not in code
        },
        own_names={one.language: one.language_name or one.english_name for one in languages},
        reads_leftward=reads_leftward(),
        leftward_scripts=list(LEFTWARD_SCRIPTS),
        script_names=Scripts.NAMES,
        emoji=ranges("Emoji_Presentation"),
        ignorable=ranges("Default_Ignorable_Code_Point"),
    )
    lines = (
        b'"%s":%s' % (name.encode(), msgspec.json.encode(table, order="sorted"))
        for name, table in msgspec.structs.asdict(tables).items()
    )
    FILE.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")


if __name__ == "__main__":
    main()
