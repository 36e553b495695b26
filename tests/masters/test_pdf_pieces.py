"""What a PDF's page is cut into."""

import math

import numpy as np
import pikepdf
import pytest
from made_pdfs import Pdf, from_file, photo, shown
from pikepdf import Dictionary, Name

from everysize.masters import limits
from everysize.masters.pdf import open_masters
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.read.picture import Picture

RED = "1 0 0 rg 10 10 50 30 re f "
BLUE = "0 0 1 rg 100 100 40 40 re f "
WHOLE_PAGE = "q 300 0 0 200 0 0 cm /I Do Q "


@pytest.fixture
def pdf(tmp_path):
    return Pdf(tmp_path / "master.pdf")


def near(*box):
    return pytest.approx(box, abs=1)


def test_each_object_is_a_piece_with_its_box_and_colour(pdf):
    pdf.state("Faint", ca=0.5)
    red, blue, faint = pdf.master(RED + BLUE + "/Faint gs 200 20 30 30 re f").pieces
    assert (red.kind, red.box, red.color) == ("shape", near(10, 160, 50, 30), Color(255, 0, 0))
    assert (blue.box, blue.density, blue.reach) == (near(100, 60, 40, 40), math.inf, None)
    assert faint.color is None


def test_boxes_are_around_what_is_painted(pdf):
    alpha = np.zeros((100, 100), np.uint8)
    alpha[20:50, 30:70] = 255
    pdf.image("I", photo(100, 100), SMask=pdf.image("A", alpha))
    cut_out, arch, clipped = pdf.master(
        "q 100 0 0 100 0 100 cm /I Do Q 100 0 m 100 100 200 100 200 0 c f "
        "q 200 100 m 300 100 l 200 200 l W n 150 150 150 50 re f Q "
        "q 0 0 10 10 re W n 50 50 20 20 re f Q"
    ).pieces
    assert cut_out.box == near(30, 20, 40, 30)
    assert arch.box == near(100, 125, 100, 75)
    assert clipped.box == near(200, 0, 50, 50)


def test_the_trim_box_is_the_canvas_and_what_bleeds_keeps_its_reach(pdf):
    crop_mark = "0 20 m 15 20 l S "
    master = pdf.master(
        crop_mark + "20 20 260 160.3 re W n 10 10 100 100 re f", TrimBox=[20, 20, 280, 180.3]
    )
    (piece,) = master.pieces
    assert (master.width, master.height) == (260, 160)
    assert (piece.box, piece.reach) == (near(0, 70, 90, 90), near(-10, 70, 100, 100))
    assert master.draw([piece], Box(-8, 80, 4, 4))[..., 3].min() == 255


def test_forms_are_groups_unless_they_are_transparent(pdf):
    pdf.form("Inner", BLUE)
    pdf.form("Outer", RED + "/Inner Do")
    pdf.state("Faint", ca=0.5)
    red, blue, both = pdf.master("/Outer Do /Faint gs /Outer Do").pieces
    assert (len(red.groups), len(blue.groups)) == (1, 2)
    assert blue.groups[0] == red.groups[0]
    assert both.box == near(10, 60, 130, 130)


@pytest.mark.parametrize("kind", ["Alpha", "Luminosity"])
def test_a_soft_mask_that_is_only_a_shape_does_not_join_what_it_holds(pdf, kind):
    frame = pdf.form("Frame", "1 1 1 rg 20 0 100 200 re f")
    pdf.state("Masked", SMask=Dictionary(S=Name(f"/{kind}"), G=frame))
    pdf.form("Both", RED + BLUE)
    red, blue = pdf.master("/Masked gs /Both Do").pieces
    assert (red.box, blue.box) == (near(20, 160, 40, 30), near(100, 60, 20, 40))


def test_layers_give_names_and_hidden_ones_are_left_out(pdf):
    layers = [
        pdf.add("Properties", f"L{number}", Dictionary(Type=Name.OCG, Name=name))
        for number, name in enumerate(["Logo", "Layer 2", "Draft"])
    ]
    pdf.pdf.Root.OCProperties = Dictionary(OCGs=layers, D=Dictionary(OFF=[layers[2]]))
    pdf.image("I", photo(), OC=Dictionary(Type=Name.OCMD, OCGs=[layers[2]]))
    pdf.form("Faint", f"{RED} /OC /L2 BDC {BLUE} EMC")
    pdf.state("Faint", ca=0.5)
    master = pdf.master(
        f"/OC /L0 BDC {RED} EMC /OC /L1 BDC {BLUE} EMC /OC /L2 BDC {BLUE} EMC {WHOLE_PAGE}"
        f"/Layer <</Title (Button) /Visible true>> BDC {RED} EMC /Faint gs /Faint Do"
    )
    names = [[group.name for group in piece.groups] for piece in master.pieces]
    assert names == [["Logo"], [""], ["Button"], []]
    assert master.pieces[-1].box == near(10, 160, 50, 30)


def test_each_page_that_shows_anything_is_a_master(pdf):
    pdf.page(RED)
    pdf.page("")
    pdf.page(BLUE, MediaBox=[0, 0, 150, 400], Rotate=90)
    sizes = [(m.name, m.width, m.height) for m in open_masters(pdf.save())]
    assert sizes == [("page 1", 300, 200), ("page 3", 400, 150)]


def test_a_flat_picture_is_one_piece_even_on_paper_with_words_to_search(pdf):
    pdf.font()
    pdf.image("I", photo(900, 600))
    content = "1 g 0 0 300 200 re f " + WHOLE_PAGE + shown("Scanned", 20, 20, setup="3 Tr")
    (piece,) = pdf.master(content).pieces
    assert (piece.kind, piece.density) == ("pixels", pytest.approx(3))


def test_slices_of_one_picture_are_one_piece_but_two_pictures_are_two(pdf):
    whole, content = photo(200, 200), ""
    for row in range(2):
        for column in range(2):
            tile = whole[100 * row :, 100 * column :][:100, :100]
            pdf.image(f"T{row}{column}", tile)
            content += f"q 100 0 0 100 {100 * column} {100 - 100 * row} cm /T{row}{column} Do Q "
    pdf.image("I", photo(100, 200, seed=1))
    pieces = pdf.master(content + "q 100 0 0 200 200 0 cm /I Do Q").pieces
    assert [piece.box for piece in pieces] == [near(0, 0, 200, 200), near(200, 0, 100, 200)]


def test_a_file_keeps_vectors_and_a_photos_own_pixels(pdf):
    pixels = np.random.default_rng(0).integers(0, 256, (300, 600, 3), np.uint8)
    pdf.image("I", pixels)
    master = pdf.master("q 200 0 0 100 0 100 cm /I Do Q " + RED)
    picture, shape = (Picture(master.file([piece], piece.box).data) for piece in master.pieces)
    assert not picture.is_vector
    assert np.array_equal(picture.full_size(), pixels)
    assert shape.is_vector
    assert shape.width / shape.height == pytest.approx(50 / 30, rel=0.01)


def test_a_picture_past_the_limit_is_saved_at_it(pdf, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_SIDE", 450)
    pdf.image("I", photo(900, 600))
    master = pdf.master(WHOLE_PAGE)
    picture = Picture(master.file(master.pieces, master.canvas).data)
    assert (picture.width, picture.height) == (450, 300)


def test_a_photo_that_fills_a_path_as_a_pattern_is_a_photo(pdf):
    pdf.image("I", photo(600, 400))
    pdf.tiles("P", WHOLE_PAGE, 300, 200)
    master = pdf.master("/Pattern cs /P scn 0 0 300 100 re f")
    (piece,) = master.pieces
    picture = Picture(master.file([piece], piece.box).data)
    assert (piece.kind, picture.is_vector, picture.width) == ("pixels", False, 600)


def test_a_file_holds_nothing_of_other_pieces(pdf):
    pdf.font()
    pdf.image("I", photo())
    pdf.image("Own", photo(7, 7), Metadata=pdf.pdf.make_stream(b"the client's secret"))
    # The pattern and the form share the page's resources.
    pdf.tiles("P", "q 20 0 0 20 0 0 cm /Own Do Q", 20, 20)
    pdf.form("Faint", RED + "/Pattern cs /P scn 0 0 20 20 re f")
    pdf.state("Faint", ca=0.5)
    master = pdf.master(WHOLE_PAGE + shown("Secret", 100, 50) + BLUE + "/Faint gs /Faint Do")
    last = master.pieces[-1]
    pdf.path.write_bytes(master.file([last], master.canvas).data)
    with pikepdf.open(pdf.path) as saved:
        streams = [item for item in saved.objects if isinstance(item, pikepdf.Stream)]
        assert [stream.Width for stream in streams if "/Width" in stream] == [7]
        everything = b"".join(stream.read_bytes() for stream in streams)
    for part in (b"TJ", b"glyf", b"100 100 40 40", b"secret"):
        assert part not in everything
    assert from_file(master, [last], master.canvas)[:150, :, 3].max() == 0


def test_the_same_master_gives_the_same_bytes_in_any_order(pdf):
    pdf.image("I", photo())
    pdf.state("Overlay", BM=Name.Overlay)
    pdf.master(WHOLE_PAGE + "/Overlay gs " + RED + BLUE)
    one, other = (open_masters(pdf.path)[0] for _ in range(2))
    forward = [one.file([piece], one.canvas) for piece in one.pieces]
    backward = [other.file([piece], other.canvas) for piece in other.pieces[::-1]]
    assert forward == backward[::-1]
