"""SVG masters as files: their sizes and pages, and those that are damaged or too large."""

import gzip
import random
import re

import pytest
from masters.svg_files import GROUND, ad, canva, figma, opened, photo
from read.svg_corpus import DRAWN, REFUSED

from everysize import InputError
from everysize.masters import limits
from everysize.masters.svg import open_masters
from everysize.read.picture import Picture


@pytest.mark.parametrize(
    ("root", "size"),
    [
        ('width="210mm" height="297mm" viewBox="0 0 210 297"', (794, 1123)),
        ('viewBox="0 0 419.5 297.6"', (420, 298)),
        ('width="100%" height="100%" viewBox="0 0 728 90"', (728, 90)),
        ('width="1200" viewBox="0 0 600 300"', (1200, 600)),
        ("", (600, 300)),
    ],
)
def test_the_size_is_in_css_pixels(tmp_path, root, size):
    master = opened(tmp_path, ad(GROUND, root))
    assert (master.width, master.height) == size


def test_each_of_inkscapes_pages_is_a_master(tmp_path):
    pages = (
        '<inkscape:page x="0" y="0" width="150" height="125" inkscape:label="Rectangle"/>'
        '<inkscape:page x="200" y="10" width="364" height="45"/>'
        '<inkscape:page x="900" y="0" width="10" height="10"/>'
    )
    shapes = '<rect width="150" height="125"/><rect x="210" y="20" width="30" height="10"/>'
    path = tmp_path / "pages.svg"
    root = 'width="300" height="250" viewBox="0 0 150 125"'
    path.write_bytes(ad(f"<metadata>{pages}</metadata>{shapes}", root))
    found = [(m.name, m.width, m.height, [p.box for p in m.pieces]) for m in open_masters(path)]
    assert found == [
        ("Rectangle", 300, 250, [(0, 0, 300, 250)]),
        ("Page 2", 728, 90, [(20, 20, 60, 20)]),
    ]


@pytest.mark.parametrize(
    ("opacity", "colors"), [("1", ["#102030", "#ffc400"]), ("0.0", ["#ffc400"])]
)
def test_inkscapes_page_colour_is_the_ground_if_it_is_opaque(tmp_path, opacity, colors):
    settings = (
        '<namedview xmlns="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" '
        f'pagecolor="#102030" inkscape:pageopacity="{opacity}"/>'
    )
    assert [p.color.hex for p in opened(tmp_path, ad(settings + GROUND)).pieces] == colors


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress,
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: f'<?xml version="1.0" encoding="UTF-16"?>{data.decode()}'.encode("utf-16"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: b'\n<?xml version="1.0"?>' + data,
    ],
)
def test_a_file_opens_however_it_was_saved(tmp_path, saved):
    boxes = [piece.box for piece in opened(tmp_path, canva()).pieces]
    assert [piece.box for piece in opened(tmp_path, saved(canva())).pieces] == boxes


def test_a_linked_picture_is_left_out_and_named(tmp_path):
    photo().save(tmp_path / "hero.png")
    link = f'<image width="400" height="300" href="{tmp_path.as_uri()}/hero.png"/>'
    master = opened(tmp_path, ad(GROUND + link))
    assert len(master.pieces) == 1
    assert "hero.png" in master.notes[0]
    with pytest.raises(InputError, match=r"hero\.png"):
        opened(tmp_path, ad(link))


def test_a_file_that_poses_as_saved_artwork_reads_no_other(tmp_path):
    photo().save(tmp_path / "hero.png")
    root = 'width="400" height="300" data-everysize-artwork="1"'
    with pytest.raises(InputError, match="links to the picture"):
        Picture(ad(f'<image width="400" height="300" href="{tmp_path}/hero.png"/>', root))


@pytest.mark.parametrize("name", ["html", "smil", "nested css", "linked sheet", "3d transform"])
def test_what_a_logo_is_refused_for_is_a_note(tmp_path, name):
    make, cause = REFUSED[name]
    master = opened(tmp_path, make().replace(b"</svg>", f"{GROUND}</svg>".encode()))
    assert re.search(cause, master.notes[0])


def repeating(tag, attribute, levels=30):
    """Each is painted with the one before it, twice."""
    definitions = "".join(
        f'<{tag} id="r{n}" width="1" height="1">'
        + f'<rect width="9" height="9" {attribute}="url(#r{n - 1})"/>' * 2
        + f"</{tag}>"
        for n in range(levels)
    )
    return ad(f'{definitions}<rect width="9" height="9" {attribute}="url(#r{levels - 1})"/>')


def entities():
    nested = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
    return f'<!DOCTYPE svg [<!ENTITY e0 "lol">{nested}]>'.encode() + ad("<text>&e11;</text>")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "cut short"),
        (lambda: figma()[:900], "cut short"),
        (lambda: ad(""), "nothing on its canvas"),
        (lambda: ad(GROUND, 'width="90000" height="90000"'), "40 megapixels"),
        (lambda: ad(GROUND, 'width="0" height="9"'), "no width"),
        (lambda: ad(f"<text>{'a' * 60_000}</text>"), "50,000 characters"),
        (lambda: ad("<g>" * 5000 + "</g>" * 5000), "deep"),
        (lambda: ad(GROUND * 50_001), "50,000 shapes"),
        (entities, "amplification"),
        (REFUSED["too many uses"][0], "200,000 elements"),
        (REFUSED["uses itself"][0], "uses itself"),
        (lambda: repeating("mask", "mask"), "200,000 elements"),
        (lambda: repeating("pattern", "fill"), "200,000 elements"),
        (
            lambda: ad(f'<path id="p" d="M0 0{"l1 1" * 10**5}"/>' + '<use href="#p"/>' * 999),
            "bytes of outlines",
        ),
    ],
)
def test_a_damaged_or_enormous_file_is_refused_with_its_cause(tmp_path, make, cause):
    with pytest.raises(InputError, match=f"master.svg .*{cause}"):
        opened(tmp_path, make())


def test_too_many_pieces_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PIECES", 5)
    assert len(opened(tmp_path, ad(GROUND * 5)).pieces) == 5
    with pytest.raises(InputError, match="limit of 5 shapes"):
        opened(tmp_path, ad(GROUND * 6))


def corrupted(data, seed):
    """With a few of its values replaced, so that it is still XML."""
    rng, parts = random.Random(seed), re.split(r'(="[^"]{0,200}")', data.decode())
    odd = ["", "0", "-1", "1e9", "1e-9", "1e999", "nan", "50%", "1 2 3", "none", "url(#clip)", "é"]
    odd += ["scale(0)", "scale(1e30)", "matrix(1 2)", "M", "#", "objectBoundingBox"]
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(5, len(parts), 2)
        parts[at] = rng.choice([f'="{rng.choice(odd)}"', parts[rng.randrange(1, len(parts), 2)]])
    return "".join(parts).encode()


@pytest.mark.parametrize("make", [figma, canva, DRAWN["spans"], DRAWN["text on a path"]])
def test_a_corrupted_file_is_read_or_refused(tmp_path, make):
    data, read = make(), 0
    for seed in range(25):
        try:
            master = opened(tmp_path, corrupted(data, seed))
            master.draw(master.pieces, master.canvas, 0.2)
            Picture(master.file(master.pieces, master.canvas).data)
        except InputError:
            continue
        assert all(piece.box.area > 0 for piece in master.pieces)
        read += 1
    assert read > 5
