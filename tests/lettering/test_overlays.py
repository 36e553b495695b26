"""Text that lies over other text is read once, or not at all, and never in a wrong order."""

import pytest
from lettering.specimens import MISSING, Drawn, moved, text_of, typeset

from everysize.export.bounds import bounds_of_all
from everysize.masters.lettering import read_lettering
from everysize.masters.pieces import Piece


def lettering_of(*placed):
    """Each is its words, and how far right and down they are."""
    layers, pieces = [], []
    for words, dx, dy in placed:
        own = typeset(words)
        layers.append(moved(own, dx, dy))
        pieces.append(Piece(kind="text", box=own.box.moved(dx, dy), text=text_of(own)))
    box = bounds_of_all(layers).touched_pixels()
    return read_lettering(Drawn(layers), pieces, box, "fonts")[0]


def start_of_last(words):
    """How far the last letter's ink is from the first's."""
    return typeset(words).box.width - typeset(words[-1]).box.width


@pytest.mark.parametrize(
    ("placed", "reads"),
    [
        ([("Big sale", 3, 3), ("Big sale", 0, 0)], "Big sale"),
        ([("Back2work", 0, 0), ("2", start_of_last("Back2"), 0)], "Back2work"),
        ([("A", 0, 0), ("l", start_of_last("Al"), 0), ("l", start_of_last("All"), 0)], "All"),
        ([("Sale", 0, 0), ("Sale", 0, 50)], "Sale\nSale"),
    ],
    ids=["shadow", "recoloured letter", "doubled letter", "said twice"],
)
def test_only_what_repeats_in_the_same_place_is_left_out(placed, reads):
    assert lettering_of(*placed).reads == reads


def test_words_that_are_set_into_a_gap_are_cut_as_outlines_are():
    lettering = lettering_of(("Buy      for 5", 0, 0), ("5", start_of_last("Buy 5"), 0))
    assert lettering.reads == ""
    assert lettering.font == MISSING
    assert [word.text for word in lettering.lines[0].words] == [" "] * 4
