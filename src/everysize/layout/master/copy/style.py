"""A lettering's style, as spans of text and a scene's paints."""

import re
from dataclasses import replace
from itertools import groupby

from everysize.model.color import Color
from everysize.model.design import Span, Wording
from everysize.model.geometry import Box
from everysize.model.master_lettering import Lettering, StyledRun
from everysize.model.paint import LinearGradient, Outline, Shadow, Stop

_NUMBER = re.compile(r"(\d(?:[\d.,]*\d)?)")


def own_spans(lettering: Lettering) -> Wording:
    """The master's words. Their fonts are as it names them, and may not be at hand."""
    runs = lettering.runs
    if "".join(run.text for run in runs) != lettering.reads:  # someone has corrected the words
        runs = (StyledRun(text=lettering.reads),)
    return tuple(_span(run, lettering) for run in runs if run.text)


def _span(run: StyledRun, lettering: Lettering) -> Span:
    return Span(
        run.text,
        font=run.font or lettering.font,
        weight=run.weight or lettering.weight,
        italic=lettering.italic if run.italic is None else run.italic,
        color=Color.from_hex(run.color) if run.color else None,
        scale=run.scale,
        strike=run.strike,
        superscript=run.superscript,
    )


def styles_for(text: str, lettering: Lettering) -> list[Span]:
    """The master's style for each character of other words. The spans have no text.

    Line follows line if there are as many. Otherwise a word that the master has keeps its colour.
    """
    main = _span(StyledRun(text=""), lettering)
    own = [replace(span, text="") for span in own_spans(lettering) for _ in span.text]
    if own and "".join(text.split()) == "".join(lettering.reads.split()):
        letters = (style for style, each in zip(own, lettering.reads, strict=True) if each.strip())
        styles: list[Span] = []
        for character in text:
            styles.append(next(letters) if character.strip() else (styles or [main])[-1])
        return styles
    styles = [main] * len(text)
    if any(style.strike for style in own):
        return _beside_struck_words(text, lettering, own)
    lines, own_lines = (list(re.finditer(".+", each)) for each in (text, lettering.reads))
    if len(lines) == len(own_lines) > 1:
        for line, own_line in zip(lines, own_lines, strict=True):
            used = own[own_line.start() : own_line.end()]
            styles[line.start() : line.end()] = [max(used, key=used.count)] * len(line[0])
        return styles
    colors = {word[0]: own[word.start()].color for word in re.finditer(r"\S+", lettering.reads)}
    is_accent = sum(style.color is not None for style in own) < len(own) / 3
    for word in re.finditer(r"\S+", text) if is_accent else ():
        styles[word.start() : word.end()] = [replace(main, color=colors.get(word[0]))] * len(
            word[0]
        )
    return styles


def _beside_struck_words(text: str, lettering: Lettering, own: list[Span]) -> list[Span]:
    """Only what surely takes an old price's place is struck out. `own` has each letter's style."""
    pieces, own_pieces = (_NUMBER.split(each) for each in (text, lettering.reads))
    if pieces[::2] == own_pieces[::2]:  # only the figures are new
        styles, start = [], 0
        for piece, own_piece in zip(pieces, own_pieces, strict=True):
            used = own[start : start + len(own_piece)]
            styles += used if piece == own_piece else used[:1] * len(piece)
            start += len(own_piece)
        return styles
    is_struck = lettering.is_old_price or all(style.strike for style in own)
    return [commonest_style(lettering, is_struck) or own[0]] * len(text)


def commonest_style(lettering: Lettering, is_struck: bool) -> Span | None:
    """Among the master's words that are struck out, or those that are not."""
    spans = [span for span in own_spans(lettering) if span.strike == is_struck]
    return replace(max(spans, key=lambda span: len(span.text.strip())), text="") if spans else None


def joined(text: str, styles: list[Span]) -> Wording:
    """One span for each run of characters in one style."""
    spans, start = [], 0
    for style, run in groupby(styles):
        end = start + len(list(run))
        spans.append(replace(style, text=text[start:end]))
        start = end
    return tuple(spans)


def margin_of(lettering: Lettering) -> float:
    """How far solid ink reaches past the ends of a line's letters, in ems."""
    outline = lettering.outline.width if lettering.outline else 0
    return outline + (lettering.highlight.beside if lettering.highlight else 0)


def outline_of(lettering: Lettering, size: float) -> Outline | None:
    """`size` is the pixels in an em, here and below."""
    if lettering.outline is None:
        return None
    return Outline(
        paint=Color.from_hex(lettering.outline.color), width=2 * lettering.outline.width * size
    )


def shadow_of(lettering: Lettering, size: float) -> Shadow | None:
    shadow = lettering.shadow
    if shadow is None:
        return None
    return Shadow(
        color=Color.from_hex(shadow.color),
        opacity=shadow.opacity,
        offset=(shadow.offset[0] * size, shadow.offset[1] * size),
        blur=shadow.blur * size,
    )


def gradient_of(lettering: Lettering, letters: Box) -> LinearGradient | None:
    gradient = lettering.gradient
    if gradient is None:
        return None
    start, end = (Box(*point, 0, 0).laid_on(letters) for point in (gradient.start, gradient.end))
    stops = tuple(Stop(offset, Color.from_hex(color)) for offset, color in gradient.stops)
    return LinearGradient(start=start.centre, end=end.centre, stops=stops)
