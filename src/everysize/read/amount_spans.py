"""Where a text has amounts: numbers, each with its currency, percent sign or "million"."""

import re
from functools import cache

from everysize.read import currencies

_SPACE = "[ \u00a0\u2007\u2009\u202f]"
_GAP = "[ \u00a0\u2000-\u200b\u200e\u200f\u061c\u202f]{0,3}"  # spaces, and marks of direction
_GROUP_SPACE = rf"(?<=\d){_SPACE}(?=\d{{3}}(?!\d))"  # as in 12 499
_NUMBER = rf"\d(?:\d|[.,'’٫٬\u2e41]\d|{_GROUP_SPACE})*+(?:[.,:][-–—]+)?"  # "9,–" has no cents
# Unicode's currency symbols, perhaps with a country's letters, as in R$ and $U.
_SIGNS = "$¢-¥֏؋߾߿৲৳૱௹฿៛\u20a0-\u20cf﷼﹩＄￠￡￥￦"
# Currencies that are written in letters. Any letter case will do, and a full stop after them.
_ABBREVIATIONS = (
    "kr kč zł ft lei lekë km kn den din tl fr sfr rs rp rm rf nu tk bs bs.s gs afl cg ar br cf da "
    "db dh dhs dt fbu fc fcfa fcfp cfa fdj fg ksh tsh ush kz le ls mk mtn nfk sr um vt rmb soʻm ct "
    "đ đồng лв ден дин руб р грн тг сом сўм км नेरू रु रू රු ብር บาท "
    "ریال ريال تومان درهم دينار جنيه ر "
    'ש״ח ש"ח'
)
_NAMES = (
    "euros? euro dollars? dólar(?:es)? pounds? cents? centimes? pence francs? franken pesos? reais "
    "kron(?:er|or) rupees? yen yuan złotych рубл(?:ь|я|ей) евро"
)
_CAPITALS = "S/ B/ F.CFA F.CFPF? [DEFGKLMPQRS]"  # which would be words in lower case
_ADLAM = "[\U0001e900-\U0001e921]{3,4}"  # West Africa's francs
_ARABIC = r"[\u0621-\u064a]\.[\u0621-\u064a]"  # initials, such as those of the Saudi riyal
_UNSPACED = "円|日元|元|圓|원|위안|달러|ドル|ユーロ|美元|块|塊|บาท"  # the next word follows at once
_MAGNITUDES = "k m bn mn mio mrd mln mld md mil mill?i(?:on|ard)(?:s|en|es|i|e)? millón millones "
_MAGNITUDES += "milh(?:ão|ões) billions? thousand lakhs? crores? tys тыс млн млрд juta ribu triệu"


def amount_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each. Two overlap where a currency could belong to either number."""
    if not re.search(r"\d", text):
        return []
    return [found.span() for pattern in _patterns() for found in pattern.finditer(text)]


def with_whole_numbers(text: str) -> str:
    """With no-break spaces between groups of digits, which right-to-left text would else swap."""
    return re.sub(_GROUP_SPACE, "\u00a0", text)


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For amounts with their currency first, and for the rest."""
    codes = currencies.codes()
    words = "|".join([f"(?i:{_any(_ABBREVIATIONS)})", _any(_CAPITALS), _ARABIC, _ADLAM, *codes])
    sign = f"[A-Z]{{0,3}}[{_SIGNS}]"
    magnitude = rf"(?:{_GAP}(?:(?i:{_any(_MAGNITUDES)})(?![^\W\d])\.?|[百千万萬億亿천만억]+\d*))*"
    # A range, such as 10–20, has one currency for both its ends.
    number = f"{_NUMBER}(?:{_GAP}[-–~〜]{_GAP}{_NUMBER})?{magnitude}"
    before = rf"(?<![^\W\d])(?:{words})\.?|{sign}[A-Z]{{0,2}}|%(?=\d)"
    after = rf"(?:{words}|(?i:{_any(_NAMES)}))(?![^\W\d])\.?|{sign}|{_UNSPACED}|[%‰٪％]"
    return (
        re.compile(f"[-−+]?(?:{before}){_GAP}[-−]?{number}"),
        # A sign that touches the next number is that one's, unless it stands for the comma: 9€99.
        re.compile(rf"[-−+]?{number}(?:[{_SIGNS}]\d\d|(?:{_GAP}(?:{after})(?!\d)){{0,2}})"),
    )


def _any(words: str) -> str:
    return "|".join(words.split())
