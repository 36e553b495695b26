"""Which way words read."""

import unicodedata

from everysize.read import language_tags

LEFTWARD = ("R", "AL")  # bidi classes


def reads_leftward(text: str, lang: str) -> bool:
    """By the first letter, but Arabic copy that starts with a Latin brand name is still Arabic."""
    classes = map(unicodedata.bidirectional, text)
    strong = [one in LEFTWARD for one in classes if one == "L" or one in LEFTWARD]
    return any(strong) and (strong[0] or language_tags.is_leftward(lang))
