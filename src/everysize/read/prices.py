"""The price element as runs of text."""

import re

from everysize.errors import InputError
from everysize.model.ad import Fix, Price, Run
from everysize.read.amounts import (
    Amount,
    DoubtfulAmount,
    NotAnAmount,
    parse_amount,
    parse_to_rewrite,
)
from everysize.read.currencies import sign_of, written

_WAS_SCALE = 0.72
_WORDS = re.compile(r"[^\W\d_]{2}|%|^\D*$")


def price_runs(price: Price, ad: Fix) -> list[str | Run]:
    """`text` (such as "from"), then `now`, then `was` struck through."""
    now, was = (price.now or "").strip(), (price.was or "").strip()
    if not now:
        if was:
            raise InputError("the price has `was` but no `now`. Add the price that applies.")
        return []
    if was and _is_no_reduction(now, was, price.currency or ""):
        was = ""
    if price.currency:
        now, was = _in_currency(now, was, price.currency.upper(), price.locale or ad.lang or "en")
    runs: list[str | Run] = [now]
    if isinstance(price.text, list):
        runs = [*price.text, now]
    elif price.text:
        runs = [Run(text=price.text.strip() + " ", scale=_WAS_SCALE, weight=500), now]
    if was:
        runs += [" ", Run(text=was, scale=_WAS_SCALE, weight=500, strike=True)]
    return runs


def _is_no_reduction(now: str, was: str, currency: str) -> bool:
    """Prices that cannot be compared, such as "Free" or "$9/mo" and "$3/wk", are the writer's."""
    try:
        new, old = parse_amount(now, currency), parse_amount(was, currency)
    except DoubtfulAmount:
        return now == was
    if new.words != old.words or new.is_in_another_currency(old.sign):
        return False
    return old.value <= new.value


def _in_currency(now: str, was: str, currency: str, locale: str) -> tuple[str, str]:
    """As the locale writes them: both with decimals, unless neither was typed with any."""
    amounts = {t: _plain_amount(t, currency) for t in (now, was) if not _is_words(t, currency)}
    has_decimals = any(amount.has_decimals for amount in amounts.values())
    shown = {t: written(one.value, currency, locale, has_decimals) for t, one in amounts.items()}
    return shown.get(now, now), shown.get(was, was)


def _is_words(typed: str, currency: str) -> bool:
    """Such as "Free" or "2 for $10", which stay as they are unless they name another currency."""
    try:
        amount = parse_amount(typed, currency)
    except NotAnAmount:
        return bool(_WORDS.search(typed))
    except DoubtfulAmount:
        return False
    return bool(amount.words) and not amount.is_in_another_currency(sign_of(currency))


def _plain_amount(typed: str, currency: str) -> Amount:
    try:
        return parse_to_rewrite(typed, currency)
    except DoubtfulAmount as doubt:
        raise InputError(f"the price {typed!r} {doubt}") from None
