"""Sorting a canvas's layers into parts that move, and the picture that is left."""

from collections.abc import Iterable
from dataclasses import replace

from everysize.psd.leaves import Leaf
from everysize.psd.lettering import Copy, read_copy
from everysize.psd.parts import Part
from everysize.psd.picture_roles import likely_marks, likely_product, named_pictures
from everysize.psd.plates import Plate, plate_under
from everysize.psd.sentences import joined
from everysize.psd.sheet import Sheet
from everysize.psd.text_roles import text_parts
from everysize.psd.typefaces import needs_pixels


class Sorting:
    """Each step takes its layers out of `picture`, so none is used twice and none is lost."""

    def __init__(self, sheet: Sheet, leaves: list[Leaf]) -> None:
        self._sheet, canvas = sheet, sheet.canvas
        self.picture = list(leaves)
        self.parts: list[Part] = []
        self.echoes: list[Leaf] = []  # second copies of text, which go nowhere
        self._take(list(named_pictures(self.picture, canvas)))
        self._take_text()
        self._take(filter(None, [likely_product(self.picture, canvas)]))
        self._take(list(likely_marks(self.picture, canvas)))
        self._take_logo_tab()

    def part(self, role: str) -> Part | None:
        return next((part for part in self.parts if part.role == role), None)

    def _take(self, parts: Iterable[Part]) -> None:
        for part in parts:
            if part.role in ("logo", "product") and self.part(part.role):
                part = replace(part, role="picture", reason=f"like a second {part.role}")
            self.parts.append(part)
            self._remove(part.leaves + (part.plate.leaves if part.plate else ()))

    def _remove(self, leaves: Iterable[Leaf]) -> None:
        gone = set(leaves)
        self.picture = [leaf for leaf in self.picture if leaf not in gone]

    def _take_text(self) -> None:
        read = {leaf: list(read_copy(leaf, self._sheet)) for leaf in self.picture if leaf.is_text}
        for leaf in reversed(read):
            if leaf in self.picture:
                self.echoes += [other for other in self.picture if _is_echo(other, leaf, read)]
                self._remove(self.echoes)
        for leaf, copies in read.items():
            if leaf in self.picture and (reason := _why_not_live(copies)):
                self._take_as_pixels(leaf, copies, reason)
        copies = [copy for leaf, copies in read.items() if leaf in self.picture for copy in copies]
        # A label is whole once it has a plate; the lines of a longer one find theirs once joined.
        plates = self._plates(copies)
        loose = joined([copy for copy in copies if copy not in plates])
        copies, plates = [*plates, *loose], plates | self._plates(loose)
        self._take(text_parts(copies, plates, self._sheet.canvas))

    def _take_as_pixels(self, leaf: Leaf, copies: list[Copy], reason: str) -> None:
        plate = plate_under([leaf], self.picture, self._sheet)
        has_words = any(character.isalpha() for copy in copies for character in copy.text)
        is_wordy = has_words and leaf.pieces > 3
        leaves = (*(plate.leaves if plate else ()), leaf)
        self._take([Part("lettering" if is_wordy else "icon", reason, leaves, required=is_wordy)])

    def _plates(self, copies: list[Copy]) -> dict[Copy, Plate]:
        found = {copy: plate_under(copy.leaves, self.picture, self._sheet) for copy in copies}
        return {copy: plate for copy, plate in found.items() if plate}

    def _take_logo_tab(self) -> None:
        logo = self.part("logo")
        if logo and (tab := plate_under(logo.leaves, self.picture, self._sheet)):
            self.parts.remove(logo)
            self._take([replace(logo, plate=tab)])


def _why_not_live(copies: list[Copy]) -> str | None:
    if any(needs_pixels(text, style.face) for copy in copies for text, style in copy.runs):
        fonts = dict.fromkeys(style.face.name for copy in copies for _, style in copy.runs)
        return f"kept as pixels: no other font can stand in for {', '.join(fonts)}"
    if not any(character.isalnum() for copy in copies for character in copy.text):
        return "kept as pixels: a sign, not words"
    return None


def _is_echo(other: Leaf, text: Leaf, read: dict[Leaf, list[Copy]]) -> bool:
    """A second copy of the text under it, live or rasterised."""
    if other.depth >= text.depth or other.box.likeness(text.box) < 0.65:
        return False
    if other.is_text:
        return [copy.text for copy in read[other]] == [copy.text for copy in read[text]]
    return other.solidity < 0.75 and other.pieces > max(text.pieces / 4, 1)
