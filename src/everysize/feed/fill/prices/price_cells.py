"""A price's cell as an ad writes it: the shop's own text, without what a program did to it."""

import re
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal

from everysize.feed.read.cells import WorkbookCell
from everysize.feed.read.sources.cell_format import shown_number
from everysize.read import currencies
from everysize.read.amounts import (
    FINEST,
    LARGEST,
    NO_CENTS,
    Amount,
    DoubtfulAmount,
    parse_amount,
)
from everysize.read.currencies import CENTS

_MARK_OF_THOUSANDS = re.compile(r"(?<![\d.,])(\d{1,3})[.,](\d{3})(?![.,]?\d)")
_WITH_DECIMALS = re.compile(r"(.*)([.,])([0-9]+)")
_PER_UNIT = re.compile(r"(?i)/|per\b")


def with_usual_decimals(cell: str, currency: str) -> str:
    """Two, for "21.9", "14.9900" and "19.989999999999998". The amount stays the same."""
    try:
        amount = parse_amount(cell, currency)
    except DoubtfulAmount:
        return cell
    parts = _WITH_DECIMALS.fullmatch(amount.digits)
    if not parts or not amount.has_decimals or amount.value != round(amount.value, CENTS):
        return cell
    whole, mark, typed_decimals = parts.groups()
    decimals = _decimals_of(amount, currency)
    if len(typed_decimals) in (CENTS, decimals):
        return cell
    if len(typed_decimals) == 1 and amount.words_after[:1].isalpha():  # "$1.5 million"
        return cell
    rounded_whole, _, cents = f"{amount.value:.2f}".partition(".")
    if re.sub(r"\D", "", whole) != rounded_whole:  # 19.999999999999996
        whole = rounded_whole
    digits = whole if decimals == 0 and cents == "00" else whole + mark + cents
    start, end = amount.span
    return cell[:start] + digits + cell[end:]


def has_part_of_a_cent(amount: Amount, currency: str) -> bool:
    """Which no buyer pays, except as a rate: "$0.035/min"."""
    decimals = max(_decimals_of(amount, currency), CENTS)
    return amount.value != round(amount.value, decimals) and not _PER_UNIT.match(amount.words_after)


def from_workbook(cell: WorkbookCell, currency: str, is_rewritten: bool) -> str:
    """Text that reads as the cell's value, whatever its format hides.

    `is_rewritten` says that the ad writes amounts in its own way, which takes certain ones.
    """
    value = cell.value
    if not isinstance(value, Decimal):
        return str(cell)
    if abs(value) >= LARGEST:
        return f"{value:f}"
    ungrouped = _MARK_OF_THOUSANDS.sub(r"\1\2", cell) if value >= 1000 else str(cell)
    try:
        seen = parse_amount(ungrouped, currency)
    except DoubtfulAmount:
        return str(cell)
    decimals = _decimals_of(seen, currency)
    if seen.value == value.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP):
        keeps_marks = not is_rewritten and _reads_as(cell, seen.value, currency)
        return str(cell) if keeps_marks else ungrouped

    value = round(value, FINEST)
    decimals = max(decimals, CENTS)
    if value != round(value, decimals):
        decimals = FINEST  # three could be taken for thousands
    in_full = NO_CENTS.sub("", shown_number(value, cell.number_format, decimals))
    if _reads_as(in_full, value, currency):
        return in_full
    sign = seen.sign.text if seen.sign else ""  # of a format that scales it: "$2.4k"
    return f"{sign} {value:.{decimals}f}".strip()


def _reads_as(text: str, value: Decimal, currency: str) -> bool:
    with suppress(DoubtfulAmount):
        return parse_amount(text, currency).value == value
    return False


def _decimals_of(amount: Amount, currency: str) -> int:
    """How many its currency has: 2 for dollars, and 0 for yen."""
    code = (amount.sign and amount.sign.code) or currency
    return currencies.decimals_of(code) if code else CENTS
