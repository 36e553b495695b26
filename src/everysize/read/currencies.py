"""Currency signs, and what CLDR knows of each currency."""

import re
from collections.abc import Set
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from icu4py.messageformat import MessageFormat

from everysize.read.unicode_tables import tables

# Signs and words that shops use and CLDR's locales do not, each with the currencies it may mean.
_EVERYDAY_SIGNS = {
    "AUD": "A$ AU$",
    "BDT": "Tk",
    "BGN": "лв",
    "CAD": "C$ CAD$",
    "CHF": "Fr SFr",
    "CNY": "元 RMB",
    "AED": "DH Dhs درهم",
    "EGP": "E£ LE جنيه",
    "EUR": "euro euros",
    "GBP": "pounds",
    "ILS": "NIS",
    "INR": "Rs ₨",
    "ISK": "kr",
    "JPY": "¥ 円",
    "KRW": "원",
    "KWD": "KD",
    "MAD": "DH Dhs درهم",
    "MXN": "MX$",
    "NZD": "NZ$",
    "PKR": "₨",
    "PLN": "zl",
    "RON": "lei",
    "RSD": "din дин",
    "RUB": "руб р",
    "SAR": "SR ريال",
    "SGD": "S$",
    "THB": "บาท",
    "TJS": "сом",
    "TRY": "TL",
    "TWD": "NT$ 元",
    "UAH": "грн",
    "USD": "dollars U$S",
    "VND": "đ VNĐ",
    "XXX": "¢",  # the code for no currency, so that 99¢ is never rewritten as $99
}
CENTS = 2  # decimals, in most currencies
_WITH_RARE_CENTS = ("COP", "HUF", "IDR", "PKR")  # CLDR shows none, but shops' systems have them
_LETTERS_THAT_ARE_SIGNS = ("R", "Q")  # the other single letters are more often units: 2 L, 5 K
_CASED_LETTER = "A-Za-zÀ-ÖØ-öø-žА-я"


class Sign(NamedTuple):
    text: str  # as written: "$", "kr", "EUR"
    currencies: frozenset[str]  # the ISO codes that it may mean

    @property
    def code(self) -> str:
        """Empty for a sign that several currencies share."""
        return min(self.currencies) if len(self.currencies) == 1 else ""

    def rules_out(self, other: "Sign | None") -> bool:
        return other is not None and self.currencies.isdisjoint(other.currencies)


def sign_of(code: str) -> Sign:
    return Sign(code.upper(), frozenset([code.upper()]))


def sign_ending(text: str) -> Sign | None:
    """The sign that stands just before a number, given the text before that number."""
    return _sign(text, rf"(?<![{_CASED_LETTER}])({_any_sign()})\s*$")


def sign_starting(text: str) -> Sign | None:
    """The sign that stands just after a number, given the text after that number."""
    return _sign(text, rf"^\s*({_any_sign()})(?![{_CASED_LETTER}])")


def codes() -> Set[str]:
    """Those of ISO 4217, past and present."""
    return tables().thousands_marks.keys()


def written(value: Decimal, code: str, locale: str, has_decimals: bool) -> str:
    """As that locale writes the amount."""
    precision = f".{'0' * decimals_of(code) * has_decimals}"
    return _formatted(value, code, locale, precision).replace("'", "’")  # Swiss thousands


@cache
def decimals_of(code: str) -> int:
    if code in _WITH_RARE_CENTS or code not in codes():
        return CENTS
    return _formatted(Decimal(1), code, "en").count("0")


def _formatted(value: Decimal, code: str, locale: str, precision: str = "") -> str:
    skeleton = f"currency/{code} group-on-aligned {precision}"
    return MessageFormat(f"{{value, number, ::{skeleton}}}", locale).format({"value": value})


def thousands_mark_of(code: str) -> str:
    """In the currency's own country. Empty for one that countries share, such as the euro."""
    if code == "EUR" or code.startswith("X"):
        return ""
    return tables().thousands_marks.get(code, "")


def _sign(text: str, pattern: str) -> Sign | None:
    word = text.strip()
    if not word:
        return None
    if word.upper() in codes():  # in lower case only when alone, since "all" and "try" are codes
        return Sign(word, frozenset([word.upper()]))
    match = re.search(pattern, text)
    if not match:
        return None
    if match[1] in codes():
        return sign_of(match[1])
    return Sign(match[1], frozenset(_meanings().get(match[1].lower().rstrip("."), ())))


@cache
def _any_sign() -> str:
    signs = "|".join(map(re.escape, sorted(_meanings(), key=len, reverse=True)))
    return rf"(?i:{signs})\.?|{'|'.join(sorted(codes()))}"


@cache
def _meanings() -> dict[str, set[str]]:
    """The currencies of each sign, which is in lower case and has no final dot."""
    pairs = [(sign, code) for code, signs in _EVERYDAY_SIGNS.items() for sign in signs.split()]
    for local_sign, code in tables().currency_signs:
        sign = local_sign.strip("\u200b\u200f.")
        is_unit = len(sign) == 1 and sign.isupper() and sign not in _LETTERS_THAT_ARE_SIGNS
        if sign and sign not in codes() and not is_unit:
            pairs.append((sign, code))
    meanings: dict[str, set[str]] = {}
    for sign, code in pairs:
        meanings.setdefault(sign.lower(), set()).add(code)
        if sign.endswith("$"):  # at home, each is a plain $
            meanings.setdefault("$", set()).add(code)
    return meanings
