"""Which font draws each character."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from everysize.errors import InputError
from everysize.model.design import Span
from everysize.model.lettering import FontStyle
from everysize.read import installed
from everysize.read.ad_file import FONT_SUFFIXES
from everysize.text import fonts, segments


@dataclass
class FontChooser:
    """Tries the script's font, the span's own, the default, then any that is installed."""

    owner: str  # the element's id, for messages
    weight: int = 400  # the role's, where none is stated
    optical_size: float = 14
    lang: str = ""
    script_fonts: dict[str, str] = field(default_factory=dict)
    usual_font: str | None = None  # the look's, which comes before the default
    substituted: str = ""  # the characters that a stated font lacked
    _stated: dict[tuple[str | None, Span], FontStyle] = field(default_factory=dict)
    _chosen: dict[tuple[str, str, Span], FontStyle] = field(default_factory=dict)

    def choose(self, cluster: str, script: str, span: Span) -> FontStyle:
        key = cluster, script, span
        if key not in self._chosen:
            self._chosen[key] = self._choose(cluster, script, span)
        return self._chosen[key]

    def _choose(self, cluster: str, script: str, span: Span) -> FontStyle:
        needed = "".join(c for c in cluster if not segments.is_invisible(c))
        emoji = "\ufe0f" in cluster or segments.is_emoji(cluster[0])
        stated = list(filter(None, (self.script_fonts.get(script), span.font)))
        for rank, style in enumerate(self._candidates(stated, needed, emoji, span)):
            font = fonts.font(style)
            if all(font.get_nominal_glyph(ord(character)) for character in needed):
                if stated and rank >= len(stated) and not emoji:
                    self.substituted += needed
                return style
        names = ", ".join(f"U+{ord(c):04X} {unicodedata.name(c, '')}".strip() for c in needed)
        raise InputError(
            f"no font has {cluster!r} ({names}), in the {self.owner}. Install a font that has it, "
            "or name one with `font` or under [fonts]."
        )

    def _candidates(
        self, stated: list[str], needed: str, emoji: bool, span: Span
    ) -> Iterator[FontStyle]:
        # An emoji skips the default font, which has a few of them in outline only.
        usual = () if emoji else dict.fromkeys((None if span.font else self.usual_font, None))
        for name in (*stated, *usual):
            if (name, span) not in self._stated:
                self._stated[name, span] = self._named(name, span)
            yield self._stated[name, span]
        if found := installed.covering(needed, span.weight or self.weight, self.lang, emoji):
            yield self._styled(found.path, found.number, span)

    def _named(self, name: str | None, span: Span) -> FontStyle:
        if name and name.lower().endswith(FONT_SUFFIXES):
            return self._styled(name, 0, span)
        weight = span.weight or self.weight
        found = (
            installed.by_name(name, weight, span.italic) if name else installed.default(span.italic)
        )
        if found is None:
            raise installed.missing_family(str(name))
        return self._styled(found.path, found.number, span)

    def _styled(self, path: str | Path, number: int, span: Span) -> FontStyle:
        file = fonts.font_file(path, number)
        # A file of one weight is what the user chose: thicken it only when they ask.
        varies = any(axis.tag == "wght" for axis in fonts.face(file).axis_infos)
        weight = span.weight or (self.weight if varies else None)
        return fonts.styled(file, weight, span.italic, self.optical_size)


def has_letters(family: str, text: str) -> bool:
    """Whether an installed family has every letter of the text. Raises if it is not installed."""
    found = installed.by_name(family, 400, False)
    if found is None:
        raise installed.missing_family(family)
    return all(found.font.get_nominal_glyph(ord(c)) for c in set(text) if c.isalpha())
