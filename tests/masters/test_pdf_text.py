"""The words of a PDF, and their styles."""

import math

import pytest
from made_pdfs import ADVANCE, Pdf, block_font, codes, shown
from pikepdf import Dictionary, Name

from everysize.model.color import Color
from everysize.model.paint import Outline, Shadow

RED, BLACK = Color(255, 0, 0), Color(0, 0, 0)


@pytest.fixture
def pdf(tmp_path):
    pdf = Pdf(tmp_path / "master.pdf")
    pdf.font()
    return pdf


def words(master):
    return [piece.text and piece.text.words for piece in master.pieces]


def letter_by_letter(text, x, y, step=20 * ADVANCE, setup=""):
    """With gaps for its spaces."""
    places = [(letter, x + step * place) for place, letter in enumerate(text) if letter != " "]
    return "".join(shown(letter, left, y, setup=setup) for letter, left in places)


def test_text_has_its_font_size_colour_and_rotation(pdf):
    content = "1 0 0 rg 1.7320508 1 -1 1.7320508 50 50 cm" + shown("Big sale", 0, 0, size=10)
    (piece,) = pdf.master(content).pieces
    (span,) = piece.text.spans
    assert (span.text, span.font, span.weight, span.color) == ("Big sale", "Blocks-Bold", 700, RED)
    assert (piece.kind, piece.color) == ("text", RED)
    assert (piece.text.size, piece.text.rotation) == pytest.approx((20, -30))
    assert len(piece.text.embedded_fonts["Blocks-Bold"]) == len(block_font())


@pytest.mark.parametrize("tracking", [0, 0.4])
def test_letters_and_gaps_become_words_and_spaces(pdf, tracking):
    content = letter_by_letter("All in hall", 10, 100, step=20 * (ADVANCE + tracking))
    (piece,) = pdf.master(content).pieces
    assert (piece.text.words, piece.text.tracking) == ("All in hall", pytest.approx(tracking))


def test_lines_join_only_where_they_are_plainly_one_paragraph(pdf):
    master = pdf.master(
        shown("Title", 10, 170, size=26)
        + shown("One two", 10, 145)
        + shown("three", 10, 121)
        + shown("Apart", 10, 89)
        + shown("Red", 10, 65, setup="1 0 0 rg")
        + shown("Column", 150, 65, setup="1 0 0 rg")
    )
    assert words(master) == ["Title", "One two\nthree", "Apart", "Red", "Column"]


def test_a_line_keeps_its_changes_of_style(pdf):
    content = f"BT /F 30 Tf 10 50 Td {codes('$19')} Tj /F 15 Tf 10 Ts 1 0 0 rg {codes('99')} Tj ET"
    (piece,) = pdf.master(content).pieces
    styles = [(s.text, s.scale, s.superscript, s.color) for s in piece.text.spans]
    assert styles == [("$19", 1, False, BLACK), ("99", 0.5, True, RED)]


@pytest.mark.parametrize(
    ("painted", "meanings", "expected"),
    [
        ("!TV 4 (c) 50% ba", {"a": "א", "b": "ב", "c": "ג"}, "אב 50% (ג) TV 4!"),
        ("25 mLs", {"s": "\ufeb3", "L": "لا", "m": "م"}, "سلام 25"),
        ("25 mLs", {"s": "س", "L": "\ufefc", "m": "م"}, "سلام 25"),
        ("oFce S", {"F": "\ufb03", "S": "😀"}, "office 😀"),
        ("oFce", {"F": "ffi"}, "office"),
    ],
)
def test_glyphs_become_words_in_reading_order(pdf, painted, meanings, expected):
    pdf.font(meanings=meanings)
    assert words(pdf.master(shown(painted, 10, 100))) == [expected]


def test_leftward_text_may_be_painted_from_the_right(pdf):
    pdf.font(meanings={"a": "א", "b": "ב", "c": "ג"})
    assert words(pdf.master(letter_by_letter("ab ca", 200, 100, step=-12))) == ["אב גא"]


def test_the_files_own_spelling_of_a_cluster_is_taken(pdf):
    pdf.font(meanings={"i": "", "k": "क"})
    cluster = f"/Span <</ActualText <FEFF0915093F>>> BDC {shown('ik', 10, 100)} EMC"
    assert words(pdf.master(cluster + shown("k", 34, 100))) == ["किक"]


def test_glyphs_that_stand_for_nothing_known_are_one_shape(pdf):
    del pdf.font()["/ToUnicode"]
    (piece,) = pdf.master(letter_by_letter("Big sale", 10, 100)).pieces
    assert (piece.kind, piece.text) == ("shape", None)


def test_text_on_a_curve_is_one_shape(pdf):
    content = "1 0 0 1 50 100 cm"
    cos, sin = math.cos(0.1), math.sin(0.1)
    for letter in "Around":
        content += shown(letter, 0, 0) + f"{cos} {-sin} {sin} {cos} 12 0 cm"
    (piece,) = pdf.master(content).pieces
    assert piece.kind == "shape"


@pytest.mark.parametrize("paint", [shown, letter_by_letter])
def test_a_second_copy_is_a_shadow_or_an_outline(pdf, paint):
    def copy(shift, setup):
        lines = ("Hello", 100), ("all", 76)
        return "".join(paint(text, 10 + shift, y - shift, setup=setup) for text, y in lines)

    content = copy(2, "1 0 0 rg") + copy(0, "0 g") + copy(0, "1 0 0 RG 2 w 1 Tr")
    (piece,) = pdf.master(content).pieces
    assert (piece.text.words, piece.text.spans[0].color) == ("Hello\nall", BLACK)
    assert piece.text.shadow == Shadow(color=RED, offset=(2, 2))
    assert piece.text.outline == Outline(paint=RED, width=2)


def test_copies_may_be_painted_together_letter_by_letter(pdf):
    content = ""
    for place, letter in enumerate("Hello"):
        for setup in "0 g", "1 0 0 RG 1 Tr":
            content += shown(letter, 10 + 12 * place, 100, setup=setup)
    assert words(pdf.master(content)) == ["Hello"]


def test_paths_that_stroke_text_belong_to_it_but_a_frame_does_not(pdf):
    strokes = "1 0 0 RG " + "".join(f"{11 + 12 * place} 100 10 14 re S " for place in range(3))
    master = pdf.master(shown("New", 10, 100) + strokes + shown("Buy", 10, 20) + "8 17 40 20 re S")
    assert words(master) == ["New", "Buy", None]
    assert master.pieces[0].text.outline == Outline(paint=RED, width=1)


def test_unseen_text_gives_its_words_to_the_outlines_under_it(pdf):
    outlines = "1 0 0 rg " + "".join(f"{11 + 12 * place} 100 10 14 re f " for place in range(3))
    (piece,) = pdf.master(outlines + shown("New", 10, 100, setup="3 Tr")).pieces
    assert (piece.text.words, piece.text.spans[0].color) == ("New", RED)


def test_text_that_clips_a_shading_has_a_gradient(pdf):
    pdf.shading("Sh", 20, 200)
    (piece,) = pdf.master(f"BT /F 60 Tf 7 Tr 20 90 Td {codes('Sales')} Tj ET /Sh sh").pieces
    gradient = piece.text.gradient
    assert piece.text.words == "Sales"
    assert piece.box == pytest.approx((23, 68, 174, 42), abs=1.5)
    assert (gradient.start[0], gradient.end[0]) == pytest.approx((23, 197), abs=2)
    assert gradient.stops[0].color == pytest.approx(RED, abs=10)
    assert gradient.stops[-1].color == pytest.approx((0, 0, 255), abs=10)


def test_text_in_a_faint_group_is_still_text(pdf):
    pdf.form("Words", shown("One", 10, 100) + shown("two", 10, 76))
    pdf.state("Faint", ca=0.5)
    assert words(pdf.master("/Faint gs /Words Do")) == ["One\ntwo"]


def test_a_font_that_is_not_embedded_is_noted(pdf):
    pdf.add("Font", "H", Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica))
    master = pdf.master("BT /H 20 Tf 10 100 Td [(Big)-280(sale, well-)] TJ 0 -24 Td (made) Tj ET")
    assert words(master) == ["Big sale, well-\nmade"]
    assert "Helvetica" in master.notes[0]
