"""What to tell the user when the copy cannot fit."""

from bisect import bisect_left
from dataclasses import replace
from functools import partial

from everysize.errors import SizeError
from everysize.layout.brief import Brief, Piece, Version
from everysize.layout.frame import Needs
from everysize.layout.frames import costed_frames
from everysize.layout.ruler import Ruler

_LONGEST_TRIED = 400  # characters


def does_not_fit(brief: Brief, ruler: Ruler, needs: Needs, version: Version) -> SizeError:
    """Names the longest text whose shortening would be enough, and the length that would fit."""
    size, design = ruler.placement.size, brief.design
    if design.arrangement:
        return SizeError(
            f"the copy does not fit the arrangement {design.arrangement!r}. "
            "Remove that, or shorten the copy."
        )

    def overflows(piece: Piece, length: int) -> bool:
        assert piece.paragraph
        wording = (
            replace(piece.element.wordings[0][0], text=piece.paragraph.text[:length].strip()),
        )
        shorter = brief.worded(piece.element, wording)
        pieces = tuple(shorter if other is piece else other for other in version.pieces)
        return not costed_frames(brief, ruler, needs, [version._replace(pieces=pieces)])

    lengths = {
        piece: len(piece.paragraph.text)
        for piece in version.pieces
        if piece.paragraph and piece.role != "price"
    }
    for piece, length in sorted(lengths.items(), key=lambda entry: -entry[1]):
        if length > 3 and not overflows(piece, 3):
            tried = range(3, min(length, _LONGEST_TRIED))
            most = 2 + bisect_left(tried, True, key=partial(overflows, piece))
            text = piece.paragraph.text if piece.paragraph else ""
            hint = " Its own line breaks take room too." * ("\n" in text)
            hint += " Setting `lang` lets long words break." * (
                not design.lang and max(map(len, text.split())) > 12
            )
            return SizeError(
                f"the {piece.element.id} has {length} characters, and about {most} would fit "
                f"legibly. Offer a `shorter` one, or set it under [sizes.{size}].{hint}"
            )
    names = ", ".join(piece.element.id for piece in version.pieces)
    return SizeError(
        f"there is no room for all of: {names}. Hide, shorten or free some under [sizes.{size}]."
    )
