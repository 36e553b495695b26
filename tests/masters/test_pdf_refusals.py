"""PDF and AI files that cannot be masters, and PDFs as pictures."""

import random
import tracemalloc
import zlib

import pikepdf
import pytest
from made_pdfs import Pdf, from_file, photo, shown
from pikepdf import Dictionary, Name

from everysize.errors import InputError
from everysize.limits import MASTERS
from everysize.masters import limits
from everysize.masters.pdf import open_masters
from everysize.read.picture import Picture

SQUARE = "1 0 0 rg 10 10 50 50 re f "


@pytest.fixture
def pdf(tmp_path):
    return Pdf(tmp_path / "master.ai")


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"", "is empty"),
        (b"hello", "not a PDF"),
        (b"%PDF-1.7\n1 0 obj\n<<", "cut short"),
        (b"%!PS-Adobe-3.0\n%%Creator: Adobe Illustrator", "Create PDF Compatible File"),
    ],
)
def test_what_is_no_pdf_is_refused(pdf, data, advice):
    pdf.path.write_bytes(data)
    with pytest.raises(InputError, match=f"master.ai .*{advice}"):
        open_masters(pdf.path)


def test_illustrators_notice_is_not_taken_for_the_artwork(pdf):
    pdf.font()
    notice = shown("Eine Adobe Illustrator-Datei", 9, 99, 9) + shown("ohne PDF-Inhalt", 9, 88, 9)
    with pytest.raises(InputError, match="Create PDF Compatible File"):
        pdf.master(notice, PieceInfo=Dictionary(Illustrator=Dictionary()))


def test_a_password_is_asked_for_only_where_a_viewer_would_ask(pdf):
    pdf.page(SQUARE)
    assert open_masters(pdf.save(encryption=pikepdf.Encryption(owner="designer")))[0].pieces
    pdf.save(encryption=pikepdf.Encryption(owner="designer", user="client"))
    for read in open_masters, Picture:
        with pytest.raises(InputError, match="needs a password"):
            read(pdf.path)


def test_a_page_with_nothing_on_it_is_refused(pdf):
    with pytest.raises(InputError, match="shows nothing"):
        pdf.master("500 500 10 10 re f")


def test_too_many_pages_or_too_large_a_one_are_refused(pdf):
    with pytest.raises(InputError, match="14400x14400 pixels"):
        pdf.master(SQUARE, MediaBox=[0, 0, 14400, 14400])
    for _ in range(MASTERS):
        pdf.page(SQUARE)
    with pytest.raises(InputError, match="limit of 32 pages"):
        open_masters(pdf.save())


def test_an_enormous_picture_is_refused_from_its_header(pdf):
    image = pdf.image("I", photo(4, 4))
    image.Width = image.Height = 60_000
    with pytest.raises(InputError, match="60000x60000"):
        pdf.master("99 0 0 99 0 0 cm /I Do")
    with pytest.raises(InputError, match="60000x60000"):
        Picture(pdf.path)


def test_a_form_within_itself_is_refused(pdf):
    pdf.form("Loop", SQUARE + "/Loop Do")
    with pytest.raises(InputError, match="within each other"):
        pdf.master("/Loop Do")


def test_forms_that_multiply_are_refused(pdf, monkeypatch):
    monkeypatch.setattr(limits, "PDF_CONTENT_BYTES", 200_000)
    pdf.form("X0", "")
    for level in range(1, 20):
        pdf.form(f"X{level}", f"/X{level - 1} Do " * 10)
    with pytest.raises(InputError, match="over the limit"):
        pdf.master("/X19 Do")


def test_a_pattern_too_fine_to_draw_is_refused(pdf):
    pdf.tiles("P", "0 0 .005 .005 re f", 0.01, 0.01)
    with pytest.raises(InputError, match="tiles in a pattern"):
        pdf.master("/Pattern cs /P scn 0 0 300 200 re f")


def test_content_that_unzips_to_too_much_is_refused(pdf):
    form = pdf.form("Bomb", "")
    form.write(zlib.compress(b" " * (limits.PDF_CONTENT_BYTES + 1), 1), filter=Name.FlateDecode)
    with pytest.raises(InputError, match="bytes of drawing"):
        pdf.master("/Bomb Do")


@pytest.mark.parametrize("kind", [Name.FlateDecode, Name.DCTDecode])
def test_a_damaged_picture_is_not_drawn_in_part(pdf, kind):
    image = pdf.image("I", photo())
    data = image.read_raw_bytes()
    image.write(data[:500] + bytes(100) + data[600:], filter=kind)
    with pytest.raises(InputError, match="damaged"):
        pdf.master(SQUARE + "99 0 0 99 0 0 cm /I Do")


def test_a_picture_in_another_file_is_not_read(pdf, tmp_path):
    other = tmp_path / "other"
    other.write_bytes(bytes(48))
    pdf.image("I", photo(4, 4), F=str(other)).write(b"")
    with pytest.raises(InputError, match="links to"):
        pdf.master("99 0 0 99 0 0 cm /I Do")


@pytest.mark.parametrize("compress", [False, True])
def test_a_corrupted_file_is_read_or_refused_quietly(pdf, compress, capfd):
    pdf.font()
    pdf.image("I", photo(20, 20))
    pdf.shading("Sh")
    pdf.state("Multiply", BM=Name.Multiply, ca=0.8)
    pdf.form("X", SQUARE + "0 0 30 30 re W n /Sh sh")
    pdf.page("q 99 0 0 99 0 0 cm /I Do Q /X Do" + shown("Sale", 9, 9) + "/Multiply gs /X Do")
    whole = pdf.save(compress_streams=compress, static_id=True).read_bytes()
    chance, refused = random.Random(0), 0
    for _ in range(100):
        data = bytearray(whole)
        for _ in range(chance.choice([1, 3, 10])):
            data[chance.randrange(len(data))] = chance.choice(b"\x00\xff09-./<[( R")
        pdf.path.write_bytes(data[: chance.choice([None, None, chance.randrange(len(data))])])
        try:
            (master,) = open_masters(pdf.path)
        except InputError:
            refused += 1
            continue
        master.draw(master.pieces[-1:], master.canvas, 0.1)
        from_file(master, master.pieces, master.canvas)
    assert 0 < refused < 100
    assert capfd.readouterr() == ("", "")


def test_a_pdf_is_a_vector_picture_with_a_clear_ground(pdf):
    pdf.page("1 0 0 rg 0 0 150 200 re f")
    picture = Picture(pdf.save(), "logo")
    preview = picture.preview()
    assert picture.is_vector
    assert preview[100, 100].tolist() == [255, 0, 0, 255]
    assert preview[100, 400].tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ("/Pattern cs /Fine scn 0 0 300 200 re f", "tiles in a pattern"),
        (".001 0 0 .001 0 0 cm /Tiled Do", "tiles in a pattern"),
        ("/Masked gs " + SQUARE, "tiles in a pattern"),
        ("/Loop Do", "within each other"),
        ("/X19 Do", "MB of drawing"),
    ],
)
def test_a_pdf_that_is_named_as_a_picture_has_the_same_limits(pdf, content, limit):
    pdf.tiles("Fine", "0 0 .005 .005 re f", 0.01, 0.01)
    pdf.tiles("Coarse", "0 0 5 5 re f", 10, 10)
    pdf.form("Tiled", "/Pattern cs /Coarse scn 0 0 300 200 re f")
    mask = pdf.form("Mask", "/Pattern cs /Fine scn 0 0 300 200 re f")
    pdf.state("Masked", SMask={"/S": Name.Alpha, "/G": mask})
    pdf.form("Loop", "/Loop Do")
    for number in range(20):
        pdf.form(f"X{number}", f"/X{number - 1} Do " * 2 if number else " " * 100_000)
    pdf.page(content)
    with pytest.raises(InputError, match=f"the logo .*{limit}"):
        Picture(pdf.save(), "logo")


def test_a_picture_is_not_unzipped_whole_where_qpdf_has_no_limit(pdf, monkeypatch):
    monkeypatch.delattr(pikepdf.settings, "set_qpdf_limits", raising=False)  # as on a Mac
    form = pdf.form("Bomb", "")
    form.write(zlib.compress(b" " * 5 * limits.PDF_CONTENT_BYTES), filter=Name.FlateDecode)
    pdf.page("/Bomb Do")
    path = pdf.save()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="MB of drawing"):
            Picture(path, "logo")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5 * limits.PDF_CONTENT_BYTES
