"""The style of a block's letters, as its file states it."""

import numpy as np

from everysize.masters.lettering import matching
from everysize.masters.lettering.measured import Fields, are_alike, bounded
from everysize.masters.lettering.wording import Wording
from everysize.model.color import BLACK, Color
from everysize.model.geometry import Box
from everysize.model.master_lettering import (
    MOST_RUNS,
    MOST_STOPS,
    LetterGradient,
    LetterOutline,
    LetterShadow,
    StyledRun,
)
from everysize.model.paint import LinearGradient
from everysize.text import font_names


def stated_style(wording: Wording, measured: Fields, letters: Box, ink_length: float) -> Fields:
    """What the file says, where it does. `letters` is their box on the master.

    `ink_length` is that of all the lines together, in ems.
    """
    text, main, size = wording.text, wording.main, wording.size
    named = font_names.described(main.font or "")
    fields: Fields = {
        "font": main.font,
        "tracking": bounded(text.tracking, -0.5, 3),
        "case": "upper" if _is_in_capitals(wording.words) else "none",
        "italic": main.italic or named.italic or measured.get("italic", False),
        "weight": min(max(main.weight or named.weight or measured.get("weight", 400), 1), 1000),
        "kind": named.kind or measured.get("kind", "sans"),
    }
    if ink_length:
        tracked = text.tracking * len(wording.words)
        usual = (matching.pens(wording)[-1] - tracked) * measured.get("capitals", 0.74) / 0.74
        stretch = 103 * (ink_length - tracked) / max(usual, 0.1)
        fields["stretch"] = int(np.clip(5 * round(stretch / 5), 50, 130))
    # An effect may have painted the letters over, and then they are as they look.
    seen = Color.from_hex(measured.get("color", BLACK.hex))
    is_as_stated = any(span.color and are_alike(span.color, seen) for span in wording.spans)
    if main.color and is_as_stated:
        fields["color"] = main.color.hex
    if text.gradient and letters.area:
        fields["gradient"] = _gradient(text.gradient, letters)
    if text.outline and isinstance(text.outline.paint, Color):
        width = bounded(text.outline.width / 2 / size, 0, 10)
        fields["outline"] = LetterOutline(color=text.outline.paint.hex, width=width)
    if shadow := text.shadow:
        dx, dy = (bounded(length / size, -10, 10) for length in shadow.offset)
        fields["shadow"] = LetterShadow(
            color=shadow.color.hex,
            opacity=bounded(shadow.opacity, 0, 1),
            offset=(dx, dy),
            blur=bounded(shadow.blur / size, 0, 2),
        )
    fields["runs"] = _styled_runs(wording, is_as_stated)
    return fields


def _is_in_capitals(words: str) -> bool:
    return words.isupper() and sum(character.isupper() for character in words) > 2


def _gradient(gradient: LinearGradient, letters: Box) -> LetterGradient:
    def in_fractions(x: float, y: float) -> tuple[float, float]:
        across, down = (x - letters.x) / letters.width, (y - letters.y) / letters.height
        return bounded(across, -10, 10), bounded(down, -10, 10)

    stops = gradient.stops[:: len(gradient.stops) // MOST_STOPS + 1]
    return LetterGradient(
        start=in_fractions(*gradient.start),
        end=in_fractions(*gradient.end),
        stops=tuple((bounded(stop.offset, 0, 1), stop.color.hex) for stop in stops),
    )


def _styled_runs(wording: Wording, has_colors: bool) -> tuple[StyledRun, ...]:
    """None if all the words are in the main style."""
    main, runs = wording.main, []
    for span in wording.spans:
        named = font_names.described(span.font or "")
        is_other_font = (span.font, span.weight, span.italic) != (
            main.font,
            main.weight,
            main.italic,
        )
        is_other_color = has_colors and span.color != main.color
        weight = min(max(span.weight or named.weight or 400, 1), 1000)
        runs.append(
            StyledRun(
                text=span.text,
                font=span.font if span.font != main.font else None,
                weight=weight if is_other_font else None,
                italic=span.italic or named.italic if is_other_font else None,
                color=span.color.hex if span.color and is_other_color else None,
                scale=1 if abs(span.scale - 1) < 0.005 else bounded(span.scale, 0.05, 20),
                strike=span.strike,
                superscript=span.superscript,
            )
        )
    is_plain = all(run == StyledRun(text=run.text) for run in runs)
    return () if is_plain or len(runs) > MOST_RUNS else tuple(runs)
