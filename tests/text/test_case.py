import pytest

from everysize.model.ad import Fix, Run, Text
from everysize.read.wording import wordings


def titled(text, lang="en"):
    (wording,) = wordings("headline", Text(text=text, case="title"), Fix(lang=lang))
    return "".join(span.text for span in wording)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("the new iPhone, on eBay (macOS too)", "The New iPhone, On eBay (macOS Too)"),
        ("don't miss “made-in-USA” 4k", "Don't Miss “Made-in-USA” 4k"),
        ("visit shop.example or @ourshop", "Visit shop.example Or @ourshop"),
        ("only 499 kr today", "Only 499 kr Today"),
        (["new i", Run(text="Pad", italic=True), " for", "ever"], "New iPad Forever"),
    ],
)
def test_title_case_leaves_names_as_they_are_spelled(typed, shown):
    assert titled(typed) == shown


def test_title_case_follows_the_language():
    assert titled("iyi fiyat", "tr") == "İyi Fiyat"


@pytest.mark.parametrize(
    ("lang", "case", "typed", "shown"),
    [
        ("tr-TR", "upper", "indirim ılık", "İNDİRİM ILIK"),
        ("az", "lower", "İŞIQ", "işıq"),
        ("el", "upper", "Μάιος ή καΐκι, café", "ΜΑΪΟΣ Ή ΚΑΪΚΙ, CAFÉ"),
        ("el", "upper", "η προσφορά είναι εδώ", "Η ΠΡΟΣΦΟΡΑ ΕΙΝΑΙ ΕΔΩ"),
        ("lt", "lower", "Ì", "i\u0307\u0300"),
        ("lt", "upper", "i\u0307\u0300", "I\u0300"),
        ("hy", "upper", "և", "ԵՎ"),
        ("de", "upper", "groß ist", "GROSS IST"),
    ],
)
def test_each_language_has_its_own_capitals(lang, case, typed, shown):
    (wording,) = wordings("headline", Text(text=typed, case=case), Fix(lang=lang))
    assert wording[0].text == shown
