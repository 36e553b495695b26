"""A feed's rows in a designer's own ad."""

import re
import shutil

import msgspec
import numpy as np
import pytest
from feed.shop import PRODUCT, part, problems, tree, web_server, words
from helpers import draw_logo, placement
from made_pdfs import Pdf
from masters.imported import NAVY, WIDE, imported, scenery, share_of, wide
from PIL import Image, ImageDraw

from everysize.errors import InputError
from everysize.feed.fill.naming import Wanted
from everysize.feed.run.workers.fonts import installed_fonts
from everysize.read.ad_file import load_ad

BLANKS = 'headline = "{title}"\nprice = "{price}"\nproduct = "{image_link}"\n'
OPTIONS = {"sizes": f"{WIDE},160x600", "format": "png"}


@pytest.fixture
def store(shop, master_ad_file):
    """A shop whose ad extends an imported one."""
    shutil.copytree(master_ad_file.parent, shop.folder / "design")
    shop.set_ad(f'extends = "design/ad.toml"\n{BLANKS}')
    return shop


def add_to_ad(shop, text):
    shop.set_ad((shop.folder / "ad.toml").read_text() + text)


def picture(shop, ad):
    return np.asarray(Image.open(shop.out / ad["file"]).convert("RGB"))


def test_rows_fill_the_master_in_worker_processes_and_a_rerun_does_nothing(store):
    add_to_ad(store, '[rows.P1]\nheadline = "Blue sofa"\n[rows.P2.sizes.160x600]\ncta = false\n')
    options = ("--sizes", OPTIONS["sizes"], "--format", "png", "--workers", "2")
    store.command(*options)
    ads = store.ads()
    assert [words(ads[id, WIDE], "headline") for id in ("P0", "P1")] == ["Lamp", "Blue sofa"]
    assert words(ads["P0", WIDE], "price") == "$10.90"
    assert words(ads["P0", WIDE], "cta") == "Shop now"
    assert [bool(part(ads[id, "160x600"], "cta")) for id in ("P1", "P2")] == [True, False]
    assert share_of(picture(store, ads["P0", WIDE]), PRODUCT) > 0.02

    before = tree(store.out)
    assert store.run(**OPTIONS).made == 0
    assert tree(store.out) == before


def test_changed_artwork_or_layers_outdate_every_row(store):
    assert store.run(**OPTIONS).made == 6
    [ground] = store.folder.glob("design/artwork/*/ground.*")
    Image.new("RGB", (600, 300), "#500000").save(ground, "PNG")
    assert store.run(**OPTIONS).made == 6
    assert share_of(picture(store, store.ads()["P0", WIDE]), NAVY) < 0.05

    ad = store.folder / "design/ad.toml"
    table = re.search(r"\[masters\.\w+\.layers\.logo\].*?\n\n", ad.read_text(), re.DOTALL)[0]
    ad.write_text(ad.read_text().replace(table, "") + "\n" + table)
    assert store.run(**OPTIONS).made == 6


@pytest.mark.parametrize(("setting", "is_lifted"), [("", True), ("cutout = false\n", False)])
def test_a_packshot_is_lifted_off_its_white(store, setting, is_lifted):
    packshot = Image.new("RGB", (800, 800), "white")
    ImageDraw.Draw(packshot).ellipse((100, 100, 700, 700), PRODUCT)
    packshot.save(store.folder / "0.jpg")
    add_to_ad(store, setting)
    store.run(**OPTIONS)
    ad = store.ads()["P0", WIDE]
    white = share_of(picture(store, ad), (255, 255, 255), part(ad, "product")["box"])
    assert white < 0.005 if is_lifted else white > 0.1


def test_a_row_brings_its_own_photo_and_logo(store):
    Image.new("RGB", (900, 900), "#00f").save(store.folder / "blue.png")
    draw_logo(store.folder / "red.png", "#f00")
    store.rows = [store.rows[0] | {"scene": "blue.png", "brand": "red.png"}]
    add_to_ad(store, 'image = "{scene}"\nlogo = "{brand}"\n')
    store.run(**OPTIONS)
    ad = store.ads()["P0", WIDE]
    assert share_of(picture(store, ad), (0, 0, 255), (440, 0, 160, 300)) > 0.95
    assert share_of(picture(store, ad), (255, 0, 0), part(ad, "logo")["box"]) > 0.5


def test_a_rows_product_and_photo_are_never_left_out(store):
    scenery((900, 900)).save(store.folder / "scene.jpg")
    store.rows = [store.rows[1] | {"scene": "scene.jpg"}]
    add_to_ad(store, 'image = "{scene}"\n')
    store.run(sizes="300x250,468x60")
    for ad in store.ads().values():
        assert part(ad, "product")
        assert ad["photo"]


def test_a_missing_font_is_mended_once_for_all_rows(store):
    ad = store.folder / "design/ad.toml"
    ad.write_text(ad.read_text().replace('font = "Inter"', 'font = "No Such Grotesk"'))
    store.run(**OPTIONS)
    warnings = [w for w in store.ads()["P0", WIDE]["warnings"] if w["code"] == "font-stand-in"]
    assert [warning["advice"]["table"] for warning in warnings] == [[], []]


def test_a_cluster_is_sent_the_fonts_of_a_rows_words(master_ad):
    wanted = [Wanted(placement(WIDE), None, "png")]
    ad = msgspec.to_builtins(load_ad(master_ad | {"headline": "Sun 🌞"}))
    groups = installed_fonts([ad], wanted)
    assert any("emoji" in path.lower() for group in groups for path in group)


def test_an_empty_cell_never_shows_the_masters_sample(store):
    add_to_ad(store, 'subhead = "{note}"\nlogo = "{brand}"\n')
    add_to_ad(store, '[elements.extra]\ntext = "{note}"\ncolor = "#fff"\n')
    store.rows = []
    store.add("bare", price="", note="", brand="")
    store.add("full", note="In stock", brand="logo.png")
    assert not problems(store.run(**OPTIONS))
    for role in ("price", "subhead", "logo", "text"):
        assert part(store.ads()["full", WIDE], role)
        assert not part(store.ads()["bare", WIDE], role)


def test_a_variants_empty_price_never_shows_the_masters_sample(store):
    store.set_ad('extends = "design/ad.toml"\n[variants.eu]\nprice = "{euros}"\n')
    store.rows = []
    store.add("bare", euros="")
    store.run(**OPTIONS)
    ad = store.ads().get(("bare", WIDE, "eu"))
    assert ad is None or not part(ad, "price")


def test_braces_in_the_master_are_not_blanks(shop):
    path = imported(shop.folder / "{design}", wide(legal="Use code {SUN}"))
    text = re.sub(r"(?m)^legal = .*\n", "", path.read_text())
    path.write_text(re.sub(r"(?m)^headline = .*", 'headline = "{title}"', text))
    assert not problems(shop.run(ad=str(path), **OPTIONS))
    ad = shop.ads()["P0", WIDE]
    assert (words(ad, "headline"), words(ad, "legal")) == ("Lamp", "Use code {SUN}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('compositions = "panel"\n', "`compositions` does not apply"),
        ('arrangement = "left"\n', "unknown arrangement"),
        ("[sizes.320x50.elements.txt]\nhide = true\n", "unknown element 'txt'"),
        ("[rows.P0.masters.600x300]\nsize = [9, 9]\n", "all rows share"),
    ],
)
def test_a_fault_of_the_ad_stops_the_run_once(store, text, message):
    add_to_ad(store, text)
    with pytest.raises(InputError, match=message):
        store.run(**OPTIONS)
    assert not store.out.exists()


def test_a_downloaded_pdf_is_no_photo(shop):
    pdf = Pdf(shop.folder / "sheet.pdf")
    pdf.page("0 0 99 99 re f")
    with web_server(lambda _: (200, {}, pdf.save().read_bytes())) as server:
        shop.add("sheet", image_link=f"{server.url}/photo.jpg")
        [problem] = problems(shop.run(allow_host=["127.0.0.1"])).values()
    assert "photo.jpg is a PDF, not a photo" in problem
