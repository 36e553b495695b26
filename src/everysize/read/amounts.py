"""A price as someone wrote it, read into a value."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from everysize.errors import InputError
from everysize.read import currencies
from everysize.read.currencies import Sign

_NUMBER = re.compile(r"(?:(?<![\w.])\.)?\d+(?:[.,' ]\d+)*")
_NO_PRICE = re.compile(r"(?i)[%％#]|</|\de[+-]?\d|\b(off|save)\b")  # errors, 1E+3, discounts
NO_CENTS = re.compile(r"[.,:/] ?[-–—]+")  # as in "20.–", "199,-", "99:-" and "499/-"
_PLAIN_MARKS = str.maketrans("\xa0\u202f\u2009\u200e\u200f\u061c’٫٬．，＄￡−", "      '.,.,$£-")
# Every way to group digits, and the decimal marks that go with it.
_NOTATIONS = (
    (r"\d{1,3}(,\d{3})+", "."),
    (r"\d{1,2}(,\d\d)*,\d{3}", "."),  # India's
    (r"\d{1,3}(\.\d{3})+", ","),
    (r"\d{1,3}( \d{3})+", ".,"),
    (r"\d{1,3}('\d{3})+", ".,"),
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
LARGEST = 10**12  # a double holds no more digits than this and the cents
_LONGEST = 200  # characters
FINEST = 4  # decimals. Further ones are a program's noise, as in 19.989999999999998


class DoubtfulAmount(InputError):
    """Its message completes a sentence about the text, "is negative.", and then gives advice."""


class NotAnAmount(DoubtfulAmount):
    """Words, an error or a discount."""

    def __init__(self) -> None:
        super().__init__("is not an amount. Write the price that the buyer pays, in digits.")


class Amount(NamedTuple):
    value: Decimal
    sign: Sign | None
    words: str  # what is written besides the number and its sign: "from", "/mo"
    has_decimals: bool
    is_certain: bool  # false for "1.299 €": thousands to a shopper, but not to be rewritten so
    words_after: str  # those of `words` that follow the number
    digits: str  # the number with its marks, all in ASCII
    span: tuple[int, int]  # where those are in the text

    def is_in_another_currency(self, sign: Sign | None) -> bool:
        return self.sign is not None and self.sign.rules_out(sign)


@lru_cache(4096)
def parse_amount(typed: str, currency: str = "") -> Amount:
    """`currency` is the ISO code to assume where the text leaves it open. Zero is an amount."""
    text = typed.translate(_PLAIN_MARKS)
    if len(text) > _LONGEST or _NO_PRICE.search(text):
        raise NotAnAmount
    for number in _NUMBER.finditer(text):
        before, after = text[: number.start()], text[number.end() :]
        if no_cents := NO_CENTS.match(after):
            after = after[no_cents.end() :]
        sign, before, after = _without_signs(before, after)
        if _is_negative(before, after):
            raise DoubtfulAmount("is negative. Write the price that the buyer pays.")
        words = f"{before} {after}".strip()
        if words and not sign:  # a number among words is a price only beside a currency
            continue
        if _is_second_amount(after, text[number.end() :]):
            raise DoubtfulAmount("holds two amounts. Keep only the one that applies.")
        digits = "".join(str(unicodedata.decimal(mark, mark)) for mark in number[0])
        value, is_certain = _value(digits, sign, currency.upper(), bool(no_cents))
        has_decimals = value % 1 != 0 or bool(re.search(r"[.,](\d\d?|\d{4,})$", digits))
        if value != round(value, FINEST):
            value = round(value, FINEST)
        return Amount(
            value, sign, words, has_decimals, is_certain, after.strip(), digits, number.span()
        )
    raise NotAnAmount


def parse_to_rewrite(typed: str, currency: str) -> Amount:
    """An amount of `currency` that loses nothing by being written in another way."""
    code = currency.upper()
    amount = parse_amount(typed, code)
    if amount.is_in_another_currency(currencies.sign_of(code)):
        raise other_currency(code)
    if not amount.is_certain:
        raise _ambiguous()
    if amount.words:
        raise DoubtfulAmount(
            "has words besides its amount. Keep the amount in the cell only if it is true alone, "
            "and give the words as the price's `text`."
        )
    if amount.value != round(amount.value, currencies.decimals_of(code)):
        raise too_many_decimals()
    return amount


def other_currency(wanted: str) -> DoubtfulAmount:
    return DoubtfulAmount(
        f"is not in {wanted}. Give what it costs in {wanted}, or show it in an ad or a variant "
        "that has its own currency."
    )


def too_many_decimals() -> DoubtfulAmount:
    return DoubtfulAmount("has more decimals than its currency. Round it as the checkout does.")


def _is_second_amount(words: str, as_written: str) -> bool:
    """Of what follows a number, without and with its sign: an old price, as in "$30 $20"."""
    second = _NUMBER.match(words.strip())
    if not second or re.fullmatch(r"€\d\d\s*", as_written):  # the French write 19€99
        return False
    rest = words.strip()[second.end() :].strip()
    sign = currencies.sign_starting(rest)
    return rest == (sign.text if sign else "")


def _without_signs(before: str, after: str) -> tuple[Sign | None, str, str]:
    """The currency sign beside a number, and the texts before and after it without that sign."""
    first = currencies.sign_ending(before.removesuffix("-"))  # as in "$-5"
    last = currencies.sign_starting(after)
    if first:
        start, _, end = before.rpartition(first.text)
        before = start + end
    if last:
        after = after.replace(last.text, "", 1)
    if first and last:
        if first.rules_out(last):
            raise DoubtfulAmount("names two currencies. Keep only the one that the amount is in.")
        first = Sign(first.text, first.currencies & last.currencies)
    return first or last, before, after


def _is_negative(before: str, after: str) -> bool:
    """Accounts also write a minus after the number, or brackets around it."""
    if before.strip() in ("-", "–") or before.endswith(" -") or after.strip() == "-":
        return True
    return before.strip() == "(" and after.strip() == ")"


def _value(digits: str, sign: Sign | None, currency: str, is_whole: bool) -> tuple[Decimal, bool]:
    """With whether it is certain. Only "1.299" and "1,299" can be read in two ways."""
    readings = _readings(digits)
    if not readings or max(readings) >= LARGEST:
        raise NotAnAmount
    two_ways = _THOUSANDS_OR_DECIMALS.fullmatch(digits)
    if not two_ways:
        return min(readings), True  # "0.299" is not 299
    mark, thousands = two_ways[1], max(readings)
    if sign and sign.code:
        currency = sign.code
    if currency and currencies.decimals_of(currency) == 3:  # dinars
        return min(readings), mark == "."
    if is_whole or (currency and currencies.thousands_mark_of(currency) == mark):
        return thousands, True
    has_symbol = sign is not None and sign.text.upper() not in sign.currencies
    if mark == "," or has_symbol:  # written for shoppers, whereas programs write decimal points
        return thousands, False
    raise _ambiguous()


def _readings(digits: str) -> set[Decimal]:
    readings = set()
    for grouped, decimal_marks in _NOTATIONS:
        if found := re.fullmatch(
            rf"(\d*|{grouped})(?:[{decimal_marks}](?P<decimals>\d+))?", digits
        ):
            number = f"{re.sub('[^0-9]', '', found[1])}.{found['decimals'] or 0}"
            readings.add(Decimal(str(float(number))))  # without zeros at its end
    return readings


def _ambiguous() -> DoubtfulAmount:
    return DoubtfulAmount(
        "could have thousands or three decimals. For thousands, leave the mark out. For decimals, "
        "round it to cents."
    )
