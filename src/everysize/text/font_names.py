"""What a font's name says of it, for a font that is not at hand."""

import re
from typing import NamedTuple

from everysize.model.master_lettering import Kind

_WEIGHTS = {  # the first match wins
    r"(extra|ultra)light": 200,
    r"(semi|demi)bold|demi": 600,
    r"(extra|ultra)bold|heavy": 800,
    r"black|impact": 900,
    r"bold|bd(it|cn)?$": 700,
    r"medium|md(it|cn)?$": 500,
    r"light|lt(it|cn)?$": 300,
    r"thin|hairline": 100,
    r"regular|roman$|book$": 400,
}
_KINDS: dict[Kind, str] = {  # likewise
    "mono": r"mono(?!type|ton)|courier|consol|code|menlo|typewriter",
    "sans": r"sans|gothic|grotes|helvet|arial|futura|verdana|tahoma|myriad|frutiger|avenir|gotham",
    "serif": r"serif|slab|times|georgia|garamond|baskerville|bodoni|didot|caslon|minion|palatino"
    r"|playfair|merriweather|cambria|trajan|rockwell|mincho|myeongjo|songti|simsun",
    "script": r"script|hand|brush|callig|chancery",
}
_STYLE_WORDS = re.compile(
    r"((extra|ultra|semi|demi)?(bold|light)|heavy|black|medium|thin|regular|book|italic|oblique"
    r"|psmt|mt|ps|[-_ ,])+$",
    re.I,
)


class Described(NamedTuple):
    family: str
    weight: int | None  # None where the name does not say
    italic: bool
    kind: Kind | None


def described(name: str) -> Described:
    """`name` is a PostScript name, a full one or a family's."""
    name = re.sub(r"^[A-Z]{6}\+", "", name)  # how a PDF marks a subset
    family, _, style = name.partition("-")
    whole, style = (re.sub(r"[^a-z0-9]", "", part.lower()) for part in (name, style or name))
    return Described(
        family=_STYLE_WORDS.sub("", family) or family,
        weight=next(
            (weight for words, weight in _WEIGHTS.items() if re.search(words, style)), None
        ),
        italic=bool(re.search("italic|oblique", style) or re.search("It$", name)),
        kind=next((kind for kind, words in _KINDS.items() if re.search(words, whole)), None),
    )
