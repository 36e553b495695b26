"""A PDF's pieces, drawn in any runs and laid over white, give its page."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from made_pdfs import (
    Pdf,
    as_a_viewer_shows,
    codes,
    from_file,
    laid_over_white,
    photo,
    share_changed,
    shown,
)
from pikepdf import Dictionary, Name

from everysize.masters.pdf.master import PdfMaster
from everysize.read.picture import Picture

GROUND = "q 300 0 0 120 0 0 cm /Photo Do Q "  # the rest is bare paper
ORANGE = "1 .5 0 rg 40 60 120 100 re f "
GREEN = "0 .7 .3 rg 100 30 120 100 re f "
MODES = [
    *("Multiply", "Screen", "Overlay", "Darken", "Lighten", "ColorDodge", "ColorBurn"),
    *("HardLight", "SoftLight", "Difference", "Exclusion", "Hue", "Color", "Luminosity"),
]
PAGES = {
    "shading": "q 20 20 m 280 40 l 150 190 l W n /Sh sh Q",
    "shading with no clip": "/Sh sh " + ORANGE,
    "patterns in a moved form": GROUND + "q .6 .2 -.2 .6 80 10 cm /Patterned Do Q",
    "cmyk": "0 1 .6 .1 k 20 20 90 90 re f q 100 0 0 100 150 50 cm /Inks Do Q",
    "colour in the space that was last set": "1 0 0 rg 0 0 1 sc 20 20 90 90 re f",
    "soft mask": GROUND + "q .8 0 0 .8 0 0 cm /Faded gs 1.2 0 0 1.2 0 0 cm /Pair Do Q",
    "soft mask on paths": "/Faded gs " + ORANGE + GREEN,
    "faint group": GROUND + "/Faint gs /Pair Do",
    "blend within a group": GROUND + "/Blending Do",
    "blend within an isolated group": GROUND + "/Isolated Do",
    "blend within a faint group": GROUND + "/Faint gs /Blending Do",
    "blended text": GROUND + "/Difference gs 1 g" + shown("Sale", 20, 90, 60),
    "strokes": "8 w 1 J [20 15] 0 d 1 0 0 RG 20 20 m 150 180 l 280 20 l S 0 g 90 20 80 50 re B",
    "inline image": "q 90 0 0 90 9 9 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID 20c0> EI Q " + GREEN,
    "text state": (
        f"BT /F 20 Tf 30 TL 80 Tz 2 Tc 20 170 Td {codes('One')} Tj 1 0 0 rg 6 Ts {codes('Two')} Tj "
        f"{codes('Three')} ' 10 -40 TD [{codes('Fo')} -900 {codes('ur')}] TJ "
        f'1 5 {codes("Five")} " ET'
    ),
    "text that clips": f"q BT /F 60 Tf 7 Tr 20 90 Td {codes('Sale')} Tj ET /Sh sh Q " + GREEN,
    "unbalanced states": "Q q 2 0 0 2 0 0 cm q " + ORANGE,
}


@pytest.fixture
def pdf(tmp_path):
    pdf = Pdf(tmp_path / "master.pdf")
    pdf.font()
    pdf.image("Photo", photo(600, 240))
    pdf.image("Inks", np.dstack([photo(50, 50), np.zeros((50, 50), np.uint8)]))
    pdf.state("Faint", ca=0.5, CA=0.5)
    for mode in MODES:
        pdf.state(mode, BM=Name(f"/{mode}"))
    pdf.add("Pattern", "Graded", Dictionary(PatternType=2, Shading=pdf.shading("Sh")))
    pdf.tiles("Checks", "0 0 20 20 re f", 40, 40)
    pdf.form("Patterned", "/Pattern cs /Graded scn 0 0 300 90 re f /Checks scn 0 99 300 99 re f")
    pdf.form("Pair", ORANGE + GREEN)
    pdf.form("Blending", ORANGE + "/Difference gs " + GREEN)
    pdf.form("Isolated", ORANGE + "/Difference gs " + GREEN, isolated=True)
    pdf.image("Ramp", np.arange(256, dtype=np.uint8)[None])
    fade = pdf.form("Fade", "300 0 0 200 0 0 cm /Ramp Do")
    pdf.state("Faded", SMask=Dictionary(S=Name.Luminosity, G=fade))
    return pdf


def assert_gives_the_page(master, path):
    page, pieces = as_a_viewer_shows(path), master.pieces
    for runs in [pieces], [[piece] for piece in pieces]:
        for draw in PdfMaster.draw, from_file:
            assert share_changed(laid_over_white(master, runs, draw), page) < 0.005


@pytest.mark.parametrize("name", PAGES)
def test_the_pieces_give_the_page(pdf, name):
    assert_gives_the_page(pdf.master(PAGES[name]), pdf.path)


@pytest.mark.parametrize("mode", MODES)
def test_a_blend_looks_the_same_without_its_backdrop(pdf, mode):
    assert_gives_the_page(pdf.master(f"{GROUND} /{mode} gs {ORANGE} {GREEN}"), pdf.path)


@pytest.mark.parametrize("turn", [90, 180, 270, -90])
def test_a_turned_page_is_upright(pdf, turn):
    content = PAGES["patterns in a moved form"] + " /Faded gs " + ORANGE
    master = pdf.master(content, Rotate=turn, CropBox=[10, 20, 290, 180])
    assert_gives_the_page(master, pdf.path)


def test_a_multiplied_shadow_becomes_plain_dark_alpha(pdf):
    master = pdf.master(GROUND + "/Multiply gs .6 g 40 20 100 80 re f")
    shadow = master.pieces[1]
    pixels = from_file(master, [shadow], shadow.box)[2:-2, 2:-2]
    assert pixels[..., :3].max() <= 4
    assert np.median(pixels[..., 3]) == pytest.approx(0.4 * 255, abs=3)


def test_a_blend_stays_a_vector_where_it_can(pdf):
    master = pdf.master(GROUND + "/Multiply gs 0 g 9 9 20 20 re f /Overlay gs .8 g 50 9 90 90 re f")
    ground, black, light = master.pieces
    assert (black.kind, light.kind) == ("shape", "effect")
    for run in [black], [ground, light]:
        assert Picture(master.file(run, master.canvas).data).is_vector


def test_threads_draw_what_one_thread_draws(pdf):
    master = pdf.master(f"{GROUND} {ORANGE} /Hue gs {GREEN}" + shown("Sale", 20, 20))

    def both(piece):
        return master.draw([piece], master.canvas), from_file(master, [piece], master.canvas)

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(both, 4 * master.pieces))
    for piece, result in zip(4 * master.pieces, results, strict=True):
        assert np.array_equal(result, both(piece))
