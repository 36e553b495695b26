"""The expected values are ICU 77's."""

from decimal import Decimal

import pytest

from everysize.read import currencies, language_tags
from everysize.text import bidi, segments


@pytest.mark.parametrize(
    ("text", "leftward", "levels"),
    [
        ("a😀אב 12", False, "0011122"),
        ("אב (ab) ג", True, "111122111"),
        ("ab(אב)אב", False, "00011011"),  # a pair of brackets runs one way
        ("אב\tאב \nאב", False, "110110011"),
        ("ab", True, "22"),
        ("Level(\n 7, א", False, "000000000001"),
    ],
)
def test_embedding_levels(text, leftward, levels):
    assert "".join(map(str, bidi.levels(text, leftward))) == levels


def test_boundaries_count_characters_and_know_thai_words():
    assert segments.cluster_ends("a👨‍👩‍👧e\u0301") == [1, 6, 8]
    assert segments.line_breaks("😀 ลดราคาวันนี้", "th", by_phrase=False) == [2, 4, 8, 11, 14]


@pytest.mark.parametrize(
    ("tag", "name", "is_leftward"),
    [
        ("de-CH", "German (Switzerland)", False),
        ("zh_hant_tw", "Chinese (Traditional, Taiwan)", False),
        ("AR", "Arabic", True),
        ("pa", "Punjabi", False),
        ("pa-PK", "Punjabi (Pakistan)", True),
        ("sd-IN", "Sindhi (India)", False),
        ("ar-Latn", "Arabic (Latin)", False),
        ("xx", "xx", False),
    ],
)
def test_language_tags(tag, name, is_leftward):
    assert language_tags.english_name(tag) == name
    assert language_tags.is_leftward(tag) == is_leftward


@pytest.mark.parametrize(
    ("code", "locale", "shown"),
    [
        ("CHF", "de-CH", "CHF 1’234.50"),
        ("EUR", "es", "1.234,50 €"),
        ("HUF", "hu", "1 234,50 Ft"),
        ("KWD", "en", "KWD 1,234.500"),
    ],
)
def test_prices_as_each_country_writes_them(code, locale, shown):
    written = currencies.written(Decimal("1234.5"), code, locale, has_decimals=True)
    assert written.replace("\u00a0", " ") == shown
