"""Google Merchant's two prices: while a sale is on, `price` is the old one."""

import re
from datetime import UTC, datetime, timedelta

from everysize.errors import InputError

PRICE, SALE_PRICE, SALE_DATES = COLUMNS = "price", "sale_price", "sale_price_effective_date"
OLD_PRICE = "everysize:old_price"  # a column of our own


def with_prices(cells: dict[str, str], names_sale_price: bool, now: datetime) -> dict[str, str]:
    """Unless the ad tells the two apart itself, {price} is the one that applies."""
    sale = cells.get(SALE_PRICE, "")
    if not re.search(r"[^\D0]", sale) or not _is_on(cells.get(SALE_DATES, ""), now):
        return cells | {SALE_PRICE: ""}  # some shops write 0.00 for none
    if names_sale_price:
        return cells
    return cells | {PRICE: sale, OLD_PRICE: cells.get(PRICE, "")}


def amount(price: str, currency: object) -> str:
    """A Merchant feed's "15.00 USD", ready for an ad that states the same `currency`."""
    return price.removesuffix(str(currency).upper()).rstrip()


def _is_on(dates: str, now: datetime) -> bool:
    if not dates:
        return True
    try:
        first, last = map(str.strip, dates.split("/"))
        start, end = (datetime.fromisoformat(typed) for typed in (first, last))
    except ValueError:
        raise InputError(
            f"{SALE_DATES} is {dates!r}. Write a start and an end, as in "
            "2030-01-15T09:00+0100/2030-01-31T18:00+0100."
        ) from None
    start, end = (time if time.tzinfo else time.replace(tzinfo=UTC) for time in (start, end))
    return start <= now and now - timedelta(days=len(last) <= 10) <= end  # a last day counts whole
