"""An element's text as styled spans, cleaned and cased."""

import re
import unicodedata
from dataclasses import replace

from everysize import limits
from everysize.errors import InputError
from everysize.model.ad import Fix, Price, Run, Text
from everysize.model.design import Span, Wording
from everysize.read.amount_spans import amount_spans
from everysize.read.colors import parse_color
from everysize.read.letter_case import lower, upper
from everysize.read.prices import price_runs


def wordings(id: str, stated: Text, ad: Fix) -> tuple[Wording, ...]:
    """The full text and its shorter alternatives; none if the text is empty."""
    base = Span("", stated.font or ad.font or None, stated.weight, bool(stated.italic))

    def span(run: Run, text: str) -> Span:
        return replace(
            base,
            text=text,
            font=run.font or base.font,
            weight=run.weight or base.weight,
            italic=base.italic if run.italic is None else run.italic,
            color=parse_color(run.color, f"{id}.text", ad.palette) if run.color else None,
            scale=run.scale,
            strike=run.strike,
            superscript=run.superscript,
        )

    def wording(text: str | list[str | Run]) -> Wording:
        parts = [text] if isinstance(text, str) else text
        runs = [Run(text=part) if isinstance(part, str) else part for part in parts]
        texts = [_cleaned(run.text) for run in runs]
        if sum(map(len, texts)) > limits.TEXT_LENGTH:
            raise InputError(f"{id} is over {limits.TEXT_LENGTH} characters long. Shorten it.")
        if sum(text.count("\n") for text in texts) >= limits.TEXT_LINES:
            raise InputError(f"{id} has over {limits.TEXT_LINES} lines. Remove some line breaks.")
        return _trimmed(list(map(span, runs, _cased(texts, stated.case, ad.lang or ""))))

    full = wording(price_runs(stated, ad) if isinstance(stated, Price) else stated.text or "")
    return (full, *filter(None, map(wording, stated.shorter or ()))) if full else ()


def _cleaned(text: str) -> str:
    """One kind of line break and of space, and nothing that cannot be shown."""
    text = re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", unicodedata.normalize("NFC", text))
    text = re.sub("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]", "", text)
    return re.sub(" ?\n[ \n]*", "\n", re.sub("[ \t]+", " ", text))


def _cased(texts: list[str], case: str | None, lang: str) -> list[str]:
    """The runs of one text."""
    if case == "upper":
        return [upper(text, lang) for text in texts]
    if case == "lower":
        return [lower(text, lang) for text in texts]
    if case != "title":
        return texts
    initials, at, titled = _initials("".join(texts)), 0, []
    for text in texts:
        letters = enumerate(text, at)
        titled.append("".join(upper(c, lang) if i in initials else c for i, c in letters))
        at += len(text)
    return titled


def _initials(text: str) -> set[int]:
    """Where title case puts capitals: not in "iPhone", "shop.example" or the "kr" of "99 kr"."""
    in_amounts = {at for start, end in amount_spans(text) for at in range(start, end)}
    initials = set()
    for word in re.finditer(r"(?<!\S)[^\w\s]*+(\w\S*)", text):
        first_part = re.split(r"\W", word[1])[0]  # "made" in "made-in-USA"
        has_own_capitals = any(letter.isupper() for letter in first_part)
        is_address = word[0].startswith("@") or re.search(r"\w@\w|\w\.[a-z]{2}|://", word[1])
        if not (has_own_capitals or is_address or word.start(1) in in_amounts):
            initials.add(word.start(1))
    return initials


def _trimmed(spans: list[Span]) -> Wording:
    inked = [index for index, span in enumerate(spans) if span.text.strip()]
    if not inked:
        return ()
    spans = spans[inked[0] : inked[-1] + 1]
    spans[0] = replace(spans[0], text=spans[0].text.lstrip())
    spans[-1] = replace(spans[-1], text=spans[-1].text.rstrip())
    return tuple(span for span in spans if span.text)
