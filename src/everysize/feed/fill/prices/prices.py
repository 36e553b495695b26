"""Cells that hold prices: each is an amount above zero, in the currency that the ad shows."""

from collections.abc import Set
from decimal import Decimal

from everysize.errors import InputError
from everysize.feed.fill import blanks
from everysize.feed.fill.prices.price_cells import has_part_of_a_cent
from everysize.feed.read.cells import missing_value
from everysize.read import amounts, currencies
from everysize.read.amounts import (
    Amount,
    DoubtfulAmount,
    NotAnAmount,
    parse_amount,
    parse_to_rewrite,
)
from everysize.read.currencies import Sign

PRICE, SALE_PRICE, CURRENCY = "price", "sale_price", "currency"
OLD_PRICE = "everysize:old_price"  # a column of our own
COMPARE_AT = "compare_at_price"  # Shopify's old price: its `price` is always the current one
# These are amounts wherever the ad shows them, and are in the feed's `currency` if it has one.
_CURRENT_PRICES = frozenset([PRICE, SALE_PRICE, "regular_price", "variant_price"])
OLD_PRICES = frozenset([OLD_PRICE, COMPARE_AT, "variant_compare_at_price"])
SHOP_PRICES = _CURRENT_PRICES | OLD_PRICES

Cells = dict[str, str]


class _Zero(DoubtfulAmount):
    """More often a missing price than a gift."""


def amount_in(cells: Cells, column: str, currency: str) -> Amount | None:
    """None for an empty cell. `currency` is the ad's, or empty."""
    cell = cells.get(column, "")
    if not cell:
        return None
    if problem := missing_value(name_in_messages(column), cell):
        raise InputError(problem)
    stated = currencies.sign_starting(cells.get(CURRENCY, "")) if column in SHOP_PRICES else None
    currency = currency or (stated.code if stated else "")
    try:
        amount = parse_amount(cell, currency)
    except DoubtfulAmount as doubt:
        raise _doubtful(column, cells, doubt) from None
    if amount.value == 0:
        raise _doubtful(column, cells, _Zero("is zero. Write the price that the buyer pays."))
    if has_part_of_a_cent(amount, currency):
        raise _doubtful(column, cells, amounts.too_many_decimals())
    if stated and not amount.is_in_another_currency(stated):  # which says whose "$" it is
        meant = stated.currencies & (amount.sign or stated).currencies
        return amount._replace(sign=Sign(stated.text, meant))
    return amount


def currency_of_row(cells: Cells) -> str:
    """The code that its `currency` column gives, or empty."""
    stated = currencies.sign_starting(cells.get(CURRENCY, ""))
    return stated.code if stated else ""


def reduction(cells: Cells, new: str, old: str, currency: str) -> Decimal | None:
    """How far the column `new` is below the column `old`. None if either has no amount."""
    now = amount_in(cells, new, currency)
    was = amount_in(cells, old, currency)
    if now is None or was is None:
        return None
    if now.is_in_another_currency(was.sign):
        raise InputError(
            f"its {name_in_messages(new)}, {cells[new]}, "
            f"and its {name_in_messages(old)}, {cells[old]}, "
            "are in different currencies. Give what it costs in one of them, for both."
        )
    return was.value - now.value


def is_zero(cell: str) -> bool:
    """As shops write for a sale price or an old price that there is not."""
    try:
        return bool(cell) and parse_amount(cell).value == 0
    except DoubtfulAmount:
        return False


def check_copy(text: str, cells: Cells, columns: Set[str], currency: str) -> None:
    """Each of the `columns` that the text names must hold an amount, in the currency that the
    text's own words give it."""
    for before, column, after in blanks.in_context(text):
        if column in columns and (amount := amount_in(cells, column, currency)):
            for sign in (currencies.sign_ending(before), currencies.sign_starting(after)):
                if sign and amount.is_in_another_currency(sign):
                    raise _doubtful(column, cells, amounts.other_currency(sign.text))


def check_rewritable(cells: Cells, column: str, currency: str) -> None:
    """For an ad that states a currency, and so writes the amount in its own way."""
    amount = amount_in(cells, column, currency)
    if amount is None:
        return
    if amount.is_in_another_currency(currencies.sign_of(currency)):
        raise _doubtful(column, cells, amounts.other_currency(currency))
    try:
        parse_to_rewrite(cells[column], currency)
    except DoubtfulAmount as doubt:
        raise _doubtful(column, cells, doubt) from None


def _doubtful(column: str, cells: Cells, doubt: DoubtfulAmount) -> InputError:
    """The error for a price's cell, with the advice that suits its column."""
    message = f"its {name_in_messages(column)}, {cells[column][:60]!r}, {doubt}"
    if column == SALE_PRICE or column in OLD_PRICES:
        return InputError(f"{message} If there is no sale, empty it.")
    if column in SHOP_PRICES and isinstance(doubt, _Zero | NotAnAmount):
        message += (
            " To show words instead, give them as `price` in this row's fix, under [rows]."
            " That needs an `id` column, or --id COLUMN."
        )
    return InputError(message)


def name_in_messages(column: str) -> str:
    """What a message calls it."""
    return "old price" if column == OLD_PRICE else column
