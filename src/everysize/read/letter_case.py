"""Capitals and small letters, with the rules of the languages for which Python's are wrong."""

import re
import unicodedata

from everysize.read.language_tags import subtags

_DOTTED_AND_DOTLESS_I = ("tr", "az")
_DOT = "\u0307"
_GREEK_LETTER = "[\u0370-\u03ff]"
_GREEK_ACCENT = "[\u0300-\u0303\u0311\u0342]"
_GREEK_MARK = f"{_GREEK_ACCENT}|[\u0304\u0306\u0313\u0314]"  # also lengths and breathings
_DIAERESIS = "\u0308"


def upper(text: str, lang: str) -> str:
    language = subtags(lang).language
    if language == "el":
        return _greek_capitals(text)
    if language in _DOTTED_AND_DOTLESS_I:
        text = text.replace("i", "İ")
    elif language == "lt":  # under an accent, a small i keeps its dot
        text = re.sub(f"(?<=[ijį]){_DOT}", "", text)
    elif language == "hy":
        text = text.replace("և", "եվ")
    return text.upper()


def lower(text: str, lang: str) -> str:
    language = subtags(lang).language
    if language in _DOTTED_AND_DOTLESS_I:
        text = text.replace("İ", "i").replace("I", "ı")
    elif language == "lt":
        text = re.sub("[ÌÍĨ]", lambda letter: unicodedata.normalize("NFD", letter[0]), text)
        text = re.sub("(?<=[IJĮ])(?=[\u0300-\u0314])", _DOT, text)
    return text.lower()


def _greek_capitals(text: str) -> str:
    """They have no accents."""
    text = unicodedata.normalize("NFD", text).upper()
    # An accent that kept two vowels apart gives way to a diaeresis: Μάιος, ΜΑΪΟΣ.
    text = re.sub(f"[ΑΕΗΙΟΥΩ]{_GREEK_ACCENT}[ΙΥ](?!{_DIAERESIS})", rf"\g<0>{_DIAERESIS}", text)

    def bare(word: re.Match[str]) -> str:
        is_or = re.fullmatch(f"Η\u0313?{_GREEK_ACCENT}", word[0])  # else it would be "the"
        return "Ή" if is_or else re.sub(_GREEK_MARK, "", word[0])

    words = f"{_GREEK_LETTER}(?:{_GREEK_LETTER}|[\u0300-\u036f])*"
    return unicodedata.normalize("NFC", re.sub(words, bare, text))
