"""An amount is never parted from its digits or its currency."""

from decimal import Decimal

import pytest
from babel import localedata, numbers
from babel.core import parse_locale
from helpers import lines, one

from everysize.model.design import Span
from everysize.read.amount_spans import amount_spans
from everysize.read.currencies import written
from everysize.text import segments
from everysize.text.fallback import FontChooser
from everysize.text.paragraph import Paragraph
from everysize.text.shaping import Shaper

AMOUNTS = [
    "12 499 €",
    "1 234 567,89 Kč",
    "R$ 1.299,90",
    "CHF 1’299.–",
    "kr. 1 299,-",
    "1 299 KR",
    "Rs. 1,29,999",
    "S/ 1 299",
    "US$ 129",
    "129 $ USD",
    "EUR 129",
    "129 EUR",
    "129 dollars",
    "12 499 руб.",
    "1,5 Mio. €",
    "$2 million",
    "100–200 €",
    "9€99",
    "−30 %",
]


def every_line(text):
    shaper = Shaper((Span(text),), FontChooser("headline", lang="en"))
    paragraph = Paragraph(shaper, "en", 1.1, False, most_lines=12)
    wrapped = filter(None, (paragraph.wrapped("greedy", limit) for limit in range(2, 12)))
    settings = [*paragraph.settings, *paragraph.tight_settings, *wrapped]
    return [[line.text for line in setting.lines] for setting in settings]


@pytest.mark.parametrize("space", [" ", "\u00a0", "\u202f", "\u2009"])
@pytest.mark.parametrize("amount", AMOUNTS)
def test_no_way_of_setting_a_text_splits_an_amount(amount, space):
    amount = amount.replace(" ", space)
    settings = every_line(f"at {amount} or so")
    assert all(any(amount in line for line in setting) for setting in settings)
    assert any(amount in setting for setting in settings)  # and its neighbours are still free


def test_every_countrys_way_of_writing_money_is_one_amount():
    split = set()
    for locale in localedata.locale_identifiers():
        for code in numbers.get_territory_currencies(parse_locale(locale)[1] or ""):
            text = written(Decimal("1234567.5"), code, locale, has_decimals=True)
            text = text.replace("\u00a0", " ").replace("\u202f", " ")
            inside = {at for start, end in amount_spans(text) for at in range(start + 1, end)}
            if set(segments.line_breaks(text, "", False)[:-1]) - inside:
                split.add(text)
    assert not split


@pytest.mark.parametrize(
    ("text", "amount"), [("今なら1万2800円で", "1万2800円"), ("단돈 3만 원에", "3만 원")]
)
def test_amounts_in_scripts_that_break_between_letters(text, amount):
    assert [text[start:end] for start, end in amount_spans(text)] == [amount]


def test_two_amounts_may_be_on_two_lines():
    assert ["$9", "$14"] in every_line("$9 $14")


def test_groups_of_digits_keep_their_order_in_right_to_left_text():
    def digits(text):
        line = Shaper((Span(text),), FontChooser("headline", lang="ar")).line(0, len(text))
        return [glyph for run in line.runs for glyph, _, _ in run.glyphs][:5]

    assert digits("فقط 12 499") == digits("فقط 12499")


def test_a_narrow_ad_keeps_its_amount_whole(ad):
    output = one(ad | {"lang": "fr", "headline": "Dès 12 499 €"}, "160x600")
    assert any("12 499 €" in line for line in lines(output, "headline"))
