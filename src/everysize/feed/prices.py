"""Google Merchant's two prices: while a sale is on, `price` is the old one."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from everysize.errors import InputError
from everysize.feed import blanks
from everysize.read.overrides import Document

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


def add_old_price(ad: Document, row_fixes: Document) -> None:
    """Strike it through beside {price}, and beside no other price that takes that one's place."""
    if "was" in ad.get("price", {}):
        return
    for price in _price_tables({"ad": ad, "rows": row_fixes}):
        if "now" in price:
            is_ours = list(blanks.columns_in(price["now"])) == [PRICE]
            price.setdefault("was", f"{{{OLD_PRICE}}}" if is_ours else "")


def settle(ad: Document) -> None:
    """Make a filled ad's prices ready to show."""
    own = ad.get("price", {})
    if "now" not in own and own.get("was"):  # there is no sale
        own["now"] = own.pop("was")
    for price in _price_tables(ad):
        # An ad that states the currency writes "15.00 USD" in its own way.
        code = str(price.get("currency") or own.get("currency", "")).upper()
        for key in price.keys() & {"now", "was"}:
            price[key] = str(price[key]).removesuffix(code)


def _price_tables(table: Document) -> Iterator[Document]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from [value] if key == "price" else _price_tables(value)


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
