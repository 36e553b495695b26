"""Whether one wording is the master's artwork, its live text, or new live text."""

from dataclasses import replace as with_fields
from typing import NamedTuple

from msgspec.structs import replace

from everysize.errors import InputError
from everysize.layout.master.copy import typefaces
from everysize.layout.master.copy.artwork import Artwork, ArtworkWords, choice_of, items_of
from everysize.layout.master.copy.live import LiveWords
from everysize.layout.master.copy.words import Words
from everysize.model.advice import Notice
from everysize.model.design import Design, Span, TextElement, Wording
from everysize.model.master_lettering import Lettering
from everysize.text.fallback import FontChooser
from everysize.text.missing import missing_letters

_DARKEST_RECOLORED_SHADOW = 0.7  # opacity


class Chosen(NamedTuple):
    words: Words | None  # None for artwork that is not cut
    is_unchanged: bool = False  # but for its colour
    notices: tuple[Notice, ...] = ()


def with_typed_words(lettering: Lettering) -> Lettering:
    """Outlines take their words from `reads`, if someone has typed as many there as they have."""
    typed = lettering.reads.split()
    words = [word for line in lettering.lines for word in line.words]
    if len(typed) != len(words) or any(word.text.strip() for word in words):
        return lettering
    texts = iter(typed)
    lines = tuple(
        replace(line, words=tuple(replace(word, text=next(texts) + " ") for word in line.words))
        for line in lettering.lines
    )
    return replace(lettering, lines=lines)


def unchanged_words(lettering: Lettering, artwork: Artwork, lang: str) -> Words | None:
    if lettering.is_live and (live := own_live_words(lettering, lang)):
        return live
    return ArtworkWords(lettering, artwork) if lettering.artwork and lettering.lines else None


def own_live_words(lettering: Lettering, lang: str = "") -> LiveWords | None:
    """None unless the master's fonts are at hand, and have all its letters."""
    try:
        wording = typefaces.own_wording(lettering)
        if wording is None:
            return None
        words = LiveWords(lettering, wording, FontChooser("copy", lang=lang), is_own=True)
    except InputError:  # a damaged font is as good as none, as the artwork is there
        return None
    return words if words.own_rows() else None


def with_stated_style(lettering: Lettering, element: TextElement) -> Lettering:
    if element.color:
        runs = tuple(replace(run, color=None) for run in lettering.runs)
        lettering = replace(lettering, color=element.color.hex, opacity=1, gradient=None, runs=runs)
    return replace(
        lettering,
        tracking=element.tracking or lettering.tracking,
        leading=element.leading or lettering.leading,
    )


def chosen_words(
    wording: Wording, element: TextElement, lettering: Lettering, artwork: Artwork, design: Design
) -> Chosen:
    """`lettering` has the element's style already. Copy that the user adds has no artwork."""
    text = "".join(span.text for span in wording)
    if lettering.case == "upper":
        text = typefaces.in_capitals(text, design)
    is_same = not text or lettering.reads_as(text)  # outlines that are restyled have no words
    is_plain = not element.tracking and all(_is_plain(span, lettering) for span in wording)
    lang = design.lang or ""

    if (
        is_plain
        and is_same
        and artwork.file
        and lettering.is_live
        and (live := own_live_words(lettering, lang))
    ):
        return Chosen(live, is_unchanged=not element.leading)
    if is_plain and artwork.file and (element.color is None or _can_be_recolored(lettering)):
        is_cut = bool(lettering.artwork and lettering.lines)
        if is_same:
            words = ArtworkWords(lettering, artwork) if is_cut else None
            return Chosen(words, is_unchanged=not (element.leading and is_cut))
        choice = choice_of(text, items_of(lettering)) if is_cut else None
        if choice and not (lettering.is_live and own_live_words(lettering, lang)):
            return Chosen(ArtworkWords(lettering, artwork, *choice))

    # A font that the master names is the master's, however the user's file came by the name.
    typed = tuple(
        with_fields(span, font=None) if span.font == lettering.font else span for span in wording
    )
    styled = typefaces.new_wording(typed, lettering, element.id, design)
    chooser = FontChooser(element.id, lang=lang, script_fonts=dict(design.script_fonts))
    live = LiveWords(_zoomed(lettering, styled.zoom), styled.wording, chooser, is_own=is_same)
    if styled.notice:
        return Chosen(live, notices=(styled.notice,))
    if chooser.substituted:
        return Chosen(live, notices=(missing_letters(element.id, text, chooser.substituted),))
    return Chosen(live)


def _is_plain(span: Span, lettering: Lettering) -> bool:
    return span in (Span(span.text), Span(span.text, lettering.font))


def _can_be_recolored(lettering: Lettering) -> bool:
    """Its artwork is letters alone, or nearly."""
    has_dark_shadow = lettering.shadow and lettering.shadow.opacity > _DARKEST_RECOLORED_SHADOW
    return not (lettering.outline or lettering.highlight or has_dark_shadow)


def _zoomed(lettering: Lettering, zoom: float) -> Lettering:
    """With larger type on the same baselines."""
    leading = lettering.leading and lettering.leading / zoom
    return replace(lettering, size=lettering.size * zoom, leading=leading)
