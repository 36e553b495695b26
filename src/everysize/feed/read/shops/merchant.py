"""Google Merchant's and Meta's feeds, whose columns other feeds borrow."""

import re
from collections.abc import Collection, Iterable
from datetime import datetime

from everysize.feed.read import dates
from everysize.feed.read.rows import Condition, Feed

SOLD_OUT, DRAFT, UNPUBLISHED = "sold out", "draft", "unpublished"
_ON_OFFER = ""
_EXPIRY, _EXCLUDED = "expiration_date", "excluded_destination"


def _all_meaning(words: str, meaning: str) -> dict[str, str]:
    return dict.fromkeys(words.split(), meaning)


ALIASES: dict[str, tuple[str, ...]] = {"image_link": ("image[0].url",)}  # Meta's other form
# Values are in lower case, with letters and digits only. A spreadsheet saves TRUE and FALSE in
# its own language.
YES = "1 y yes true wahr vrai verdadero verdadeiro vero waar sant sand prawda истина"
_NO = "0 n no false falsch faux falso onwaar falskt falsk usann fałsz ложь"
_STOCK = {
    **_all_meaning(
        "instock available limitedavailability limitedstock lowstock onlineonly", _ON_OFFER
    ),
    **_all_meaning(
        "preorder presale backorder onbackorder availablefororder madetoorder", _ON_OFFER
    ),
    **_all_meaning("instoreonly forsale forrent", _ON_OFFER),
    **_all_meaning(
        "outofstock soldout sold markassold notavailable unavailable notinstock", SOLD_OUT
    ),
    "discontinued": "discontinued",
}
_PUBLICATION = {
    **_all_meaning(f"{YES} active enabled live public publish published visible", _ON_OFFER),
    **_all_meaning(
        f"{_NO} inactive disabled private unpublished unlisted staging hidden", UNPUBLISHED
    ),
    "draft": DRAFT,
    "archived": "archived",
}
_VISIBILITY = _PUBLICATION | _all_meaning("catalog search catalogsearch", _ON_OFFER)
# By column, then by value: why the row is left out, or `_ON_OFFER`.
_MEANINGS = {
    "availability": _STOCK | _all_meaning(YES, _ON_OFFER) | _all_meaning(_NO, SOLD_OUT),
    "status": _STOCK | _PUBLICATION | _all_meaning("new used refurbished sale onsale", _ON_OFFER),
    "visibility": _VISIBILITY,
    "visibility_in_catalog": _VISIBILITY,  # WooCommerce's
    "published": _PUBLICATION,
    "pause": _all_meaning(f"{YES} ads all", "paused") | _all_meaning(_NO, _ON_OFFER),
}
# A shop's own names for `availability`. They may hold anything, so only a plain "no" counts.
_STOCK_COLUMNS = ("stock", "in_stock", "stock_status", "stock_level")
OWN_COLUMNS = (*_MEANINGS, *_STOCK_COLUMNS, _EXPIRY, _EXCLUDED)


def is_export(_columns: Collection[str]) -> bool:
    """Any feed may be one, so this shop is tried last."""
    return True


def products(feed: Feed) -> Feed:
    """Its rows are products already."""
    return feed


def why_left_out(cells: dict[str, str], now: datetime) -> str:
    """Empty for a product that can be bought, if only by pre-order or back-order."""
    for column in _MEANINGS:
        if reason := _meaning(column, cells.get(column, "")):
            return reason
    if not cells.get("availability"):
        for column in _STOCK_COLUMNS:
            if reason := _meaning("availability", cells.get(column, "")):
                return reason
    if "displayads" in _letters_and_digits(cells.get(_EXCLUDED, "")):
        return "excluded from display ads"
    if cells.get(_EXPIRY) and dates.is_within("", cells[_EXPIRY], now) is False:
        return "expired"
    return ""


def doubt(cells: dict[str, str], now: datetime, conditions: Iterable[Condition]) -> str:
    """Why it is not known whether the product is on offer. Empty if it is known.

    A value that the user chose rows by, with --where, means that it is.
    """
    for column in _MEANINGS:
        cell = cells.get(column, "")
        if _meaning(column, cell) is None and not any(c.chooses(column, cell) for c in conditions):
            usual = "in stock or out of stock" if column == "availability" else "true or false"
            return (
                f"its {column}, {cell[:60]!r}, does not say whether it is on offer. Write {usual}, "
                f"or choose rows by each value that means on offer: --where {column}=VALUE."
            )
    if cells.get(_EXPIRY) and dates.is_within("", cells[_EXPIRY], now) is None:
        return (
            f"its {_EXPIRY}, {cells[_EXPIRY][:60]!r}, is not one certain date. "
            "Write it as year, month and day, as in 2030-01-15."
        )
    return ""


def _meaning(column: str, cell: str) -> str | None:
    """Why the row is left out; empty if it is on offer; None if the value is not known."""
    if not cell:
        return _ON_OFFER
    if column == "availability" and re.fullmatch(r"-?\d{1,9}(\.0+)?", cell):  # a quantity
        return _ON_OFFER if float(cell) > 0 else SOLD_OUT
    value = cell.rpartition("schema.org/")[2]  # as in https://schema.org/OutOfStock
    if not value.startswith("-") and _letters_and_digits(value) in _MEANINGS[column]:
        return _MEANINGS[column][_letters_and_digits(value)]
    if column == "published" and (re.fullmatch(r"\d{4}", cell) or dates.is_date(cell)):
        return _ON_OFFER  # when, as of a book or an Atom entry
    return None


def _letters_and_digits(value: str) -> str:
    return re.sub(r"[\W_]", "", value.lower())
