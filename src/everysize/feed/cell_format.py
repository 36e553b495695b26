"""A workbook holds 19.9 and a format; whoever typed it sees $19.90, and so must the ad."""

import re
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:general)|\.?[#0?][#0?,.]*(?:[eE][+-]0+)?|.')
_DATE_PART = re.compile(r"(?i)y+|m+|d+")
_DATE_CODES = {"yy": "%y", "yyyy": "%Y", "mm": "%m", "mmm": "%b", "mmmm": "%B", "dd": "%d"}
_DATE_CODES |= {"ddd": "%a", "dddd": "%A"}
_LOCAL_DATE = "mm-dd-yy"  # the built-in format that each reader's computer shows in its own way
_ANY_DOUBLE = Context(prec=400, rounding=ROUND_HALF_UP)


def shown(value: object, format: str) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(Decimal(value if isinstance(value, int) else f"{value:.15g}"), format)
    if isinstance(value, datetime):
        return _date(value, format)
    # A workbook writes control characters, such as a pasted carriage return, as _x000D_.
    return re.sub("_x(00[01][0-9A-F])_", lambda code: chr(int(code[1], 16)), str(value))


def _number(value: Decimal, format: str) -> str:
    sections = _sections(format)
    has_own_sign = value < 0 and len(sections) > 1
    tokens = sections[has_own_sign]
    sign, value = "-" * (value < 0 and not has_own_sign), abs(value) * 100 ** tokens.count("%")
    places = [token for token in tokens if re.match(r"(?i)\.?[#0?]|general|@", token)]
    if len(places) == 1:
        digits = [_digits(value, places[0])]
    elif places and all(set(place) == {"0"} for place in places):  # as in 000-0000
        rest = f"{value:0{len(''.join(places))}.0f}"
        digits = []
        for place in places[:0:-1]:
            rest, digits = rest[: -len(place)], [rest[-len(place) :], *digits]
        digits.insert(0, rest)
    else:
        return sign + f"{value:f}"
    return sign + "".join(digits.pop(0) if t in places else _literal(t) for t in tokens).strip()


def _digits(value: Decimal, place: str) -> str:
    if re.search("[eE@]", place):  # "General" too; an id is no use with an exponent
        return f"{value.normalize(_ANY_DOUBLE):f}"
    before, _, after = place.partition(".")
    rounded = _ANY_DOUBLE.quantize(value, Decimal(10) ** -len(after))
    whole, _, decimals = f"{rounded:{',' * (',' in before)}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return whole.zfill(before.count("0")) + f".{decimals}" * bool(decimals)


def _date(value: datetime, format: str) -> str:
    if format == _LOCAL_DATE or re.search("(?i)[hs]", re.sub(r'"[^"]*"|\[[^\]]*\]', "", format)):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")

    def part(match: re.Match[str]) -> str:
        code = match[0].lower()
        bare = {"m": value.month, "d": value.day}.get(code)
        return str(bare or value.strftime(_DATE_CODES.get(code, "%Y")))

    pieces = re.findall(r'(?i)"[^"]*"|\[[^\]]*\]|\\.|y+|m+|d+|.', format.partition(";")[0])
    return "".join(part(m) if (m := _DATE_PART.fullmatch(p)) else _literal(p) for p in pieces)


def _sections(format: str) -> list[list[str]]:
    """The tokens for positive numbers, then any for negative ones."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency, with its locale's number after a hyphen
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":  # a colour, or padding
        return ""
    return token.strip('"').removeprefix("\\")
