"""Which way words read."""

import icu

_LEFTWARD = ("Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm")


def reads_leftward(text: str, lang: str) -> bool:
    """By the first letter, but Arabic copy that starts with a Latin brand name is still Arabic."""
    strong = [d for d in map(icu.Char.charDirection, text) if d in (0, 1, 13)]  # L, R and AL
    if icu.Locale(lang or "en").addLikelySubtags().getScript() in _LEFTWARD:
        return any(strong)
    return bool(strong and strong[0])
