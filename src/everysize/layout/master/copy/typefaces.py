"""Which font live text is set in: the user's, the master's, or else a stand-in."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from everysize.layout.master.copy import style
from everysize.model.advice import Assignment, Blank, Notice
from everysize.model.design import Design, Span, Wording
from everysize.model.master_lettering import Lettering
from everysize.read import letter_case
from everysize.read.ad_file import FONT_SUFFIXES
from everysize.read.overrides import element_key
from everysize.text import segments, stand_ins
from everysize.text.stand_ins import Face, Wanted

_MOST_LETTERS_NAMED = 20
_LEAST_ZOOM, _MOST_ZOOM = 0.7, 1.3  # by which a stand-in is matched to the master's capitals


class Styled(NamedTuple):
    wording: Wording
    zoom: float  # of its type, for it to look as large as the master's
    notice: Notice | None


def own_wording(lettering: Lettering) -> Wording | None:
    """The master's words in its own fonts, or None if any of those is not at hand."""
    spans = []
    for span in style.own_spans(lettering):
        face = _own_face(span, span.text)
        if face is None:
            return None
        spans.append(_in_face(span, face))
    return tuple(spans) or None


def new_wording(typed: Wording, lettering: Lettering, id: str, design: Design) -> Styled:
    """The user's words, in the master's style wherever they state none."""
    if lettering.case == "upper":
        typed = tuple(replace(span, text=in_capitals(span.text, design)) for span in typed)
    text = "".join(span.text for span in typed)
    stated = [span for span in typed for _ in span.text]
    styles = list(map(_overridden, style.styles_for(text, lettering), stated))
    struck, standing = (style.commonest_style(lettering, each) for each in (True, False))
    if struck and standing and any(span.strike for span in typed):  # a price and an old one
        styles = [struck if span.strike else _overridden(standing, span) for span in stated]
    spans = style.joined(text, styles)

    # All the words keep one look, so if the master's font fails some, it sets none.
    faces = [_own_face(span, _letters(span.text, design)) for span in spans]
    user_fonts = {span.font for span in typed} - {None}
    is_open = [span.font not in user_fonts for span in spans]
    needs_stand_in = any(face is None for face, free in zip(faces, is_open, strict=True) if free)
    letters = "".join(_letters(span.text, design) for span in spans if span.font not in user_fonts)
    wording, stand_in = [], None
    for span, face, free in zip(spans, faces, is_open, strict=True):
        if free and needs_stand_in:
            wanted = Wanted(
                span.font, lettering.kind, span.weight or 400, span.italic, lettering.stretch
            )
            face = stand_ins.closest(wanted, letters, design.lang or "")
            stand_in = stand_in or face
        wording.append(_in_face(span, face) if face and free else span)

    largest = max(wording, key=lambda span: len(span.text))
    zoom = 1.0
    if lettering.capitals and (stand_in or user_fonts):
        font = stand_ins.font_of(Face(largest.font or "", largest.weight, largest.italic))
        zoom = min(max(lettering.capitals / stand_ins.capitals_of(font), _LEAST_ZOOM), _MOST_ZOOM)
    notice = _notice(id, lettering, stand_in, text) if stand_in and letters else None
    return Styled(tuple(wording), zoom, notice)


def in_capitals(text: str, design: Design) -> str:
    return letter_case.upper(text, design.lang or "")


def _overridden(own: Span, stated: Span) -> Span:
    """A font file that the user names has its own weight and slope."""
    is_file = (stated.font or "").lower().endswith(FONT_SUFFIXES)
    if stated.font and (is_file or stand_ins.is_one_face(stated.font)):
        own = replace(own, weight=None, italic=False)
    return Span(
        "",
        font=stated.font or own.font,
        weight=stated.weight or own.weight,
        italic=stated.italic or own.italic,
        color=stated.color or own.color,
        scale=stated.scale * own.scale,
        strike=stated.strike or own.strike,
        superscript=stated.superscript or own.superscript,
    )


def _own_face(span: Span, text: str) -> Face | None:
    face = stand_ins.at_hand(span.font, span.weight or 400, span.italic) if span.font else None
    shown = "".join(character for character in text if character.isprintable() and character != " ")
    return face if face and stand_ins.has_letters(stand_ins.font_of(face), shown) else None


def _in_face(span: Span, face: Face) -> Span:
    return replace(span, font=face.font, weight=face.weight, italic=face.italic)


def _letters(text: str, design: Design) -> str:
    """The letters and figures, once each, that the ad names no font for. Signs may fall back."""
    has_own_font = dict(design.script_fonts)
    scripts = zip(text, segments.scripts(text), strict=True)
    kept = (letter for letter, script in scripts if letter.isalnum() and script not in has_own_font)
    return "".join(dict.fromkeys(kept))


def _notice(id: str, lettering: Lettering, stand_in: Face, text: str) -> Notice:
    name = lettering.font
    if name is None:
        cause = "The master does not name its font"
    elif name.lower().endswith(FONT_SUFFIXES) and Path(name).is_file():
        cause = "The font that the master holds lacks some of the letters"
    elif stand_ins.at_hand(name, lettering.weight, lettering.italic):
        cause = f"The master's font, {name}, lacks some of the letters"
    else:
        cause = f"The master's font, {Path(name).name}, is not installed"
    problem = f"{cause}, so {stand_in.font} stands in for it in the {id}."
    real_font = Blank("font", letters=max(text.split(), key=len)[:_MOST_LETTERS_NAMED])
    change = (Assignment((*element_key(id), "font"), real_font),)
    return Notice("font-stand-in", problem, id, change, in_every_size=True, in_every_row=True)
