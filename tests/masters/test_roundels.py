"""A shop's master: copy at the left, and a photo with a roundel of three lines on it."""

import pytest
from helpers import codes
from masters import designs
from masters.designs import NAVY, PINK, circle, drawn, imported, rect, text
from PIL import Image
from skimage import data

from everysize.model.geometry import Box, Matrix

OWN = "1200x628"
ROUNDEL = {"text", "price", "text-2"}
CENTRED = 'text-anchor="middle"'


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    wall = Image.new("RGB", (600, 628), "#d8d8d8")
    wall.paste(
        Image.fromarray(data.astronaut()).crop((100, 10, 360, 270)).resize((360, 360)), (60, 268)
    )
    parts = [
        rect(0, 0, 1200, 628, NAVY),
        designs.image(wall, 600, 0, 600, 628),
        text("The big winter sale", 40, 250, 60, more='font-weight="700"'),
        designs.button(40, 400),
        circle(1070, 130, 105, PINK),
        text("now only", 1070, 90, 26, more=CENTRED),
        text("$499", 1070, 155, 60, more=f'{CENTRED} font-weight="700"'),
        text("was $799", 1070, 195, 24, more=f'{CENTRED} text-decoration="line-through"'),
    ]
    return imported(tmp_path_factory.mktemp("shop"), designs.saved_size(1200, 628, *parts))


def elements(output):
    return {element.id: element for element in output.layout.elements}


def readings(output):
    layers = (each for each in output.layout.scene.layers if getattr(each, "reading", None))
    return {layer.id: layer.reading.words for layer in layers}


@pytest.mark.parametrize("size", ["300x250", "240x400", "580x400", "728x90", "970x250"])
def test_the_roundel_does_not_take_the_subjects_place(shop, size):
    output, _ = drawn(shop, size)
    photo, price = output.layout.photo, elements(output)["price"]
    eyes = Box(190, 375, 90, 40)
    assert photo.source.holds(eyes)
    assert not Matrix.between(photo.source, photo.box).around(eyes).overlaps(price.box)


@pytest.mark.parametrize(
    "keys", [{"price": False}, {"price": ""}, {"elements": {"roundel": False}}]
)
@pytest.mark.parametrize("size", [OWN, "300x600"])
def test_a_roundel_goes_whole(shop, keys, size):
    output, pixels = drawn(shop, size, **keys)
    assert ROUNDEL.isdisjoint(elements(output)) and designs.where(pixels, PINK) is None


def test_a_new_price_never_runs_with_the_masters_old_one(shop):
    assert readings(drawn(shop, OWN)[0])["text-2"] == "was $799"
    assert "text-2" not in readings(drawn(shop, OWN, price="$899")[0])
    both = readings(drawn(shop, OWN, price={"now": "$899", "was": "$999"})[0])
    assert (both["price"], both["text-2"]) == ("$899", "was $999")


def test_the_price_can_be_edited_where_the_import_wrote_it(shop):
    edited = shop.with_name("edited.toml")
    edited.write_text(shop.read_text().replace('price = "$499"', 'price = "$450"'))
    assert readings(drawn(edited, OWN)[0])["price"] == "$450"


def test_new_words_for_an_old_price_are_struck_out_too(shop):
    output, pixels = drawn(shop, OWN, elements={"text-2": "was $111"})
    is_white = pixels[elements(output)["text-2"].box.touched_pixels().slices].min(-1) > 200
    assert is_white.mean(1).max() > 0.9


@pytest.mark.parametrize(("size", "y"), [("160x600", 0.94), ("300x600", 0.06), ("300x600", 0.94)])
def test_the_rest_makes_way_for_a_fix(shop, size, y):
    output, _ = drawn(shop, size, sizes={size: {"cta": {"at": [0.5, y]}}})
    button = elements(output)["cta"].box
    assert button.centre[1] == pytest.approx(600 * y, abs=4)
    assert "overlap" not in codes(output) and not button.overlaps(output.layout.photo.box)


def test_covering_what_is_marked_to_keep_is_a_warning(shop):
    assert "keep-lost" in codes(drawn(shop, OWN, keep=[[0.7, 0.1, 0.15, 0.15]])[0])
    assert "keep-lost" not in codes(drawn(shop, OWN, keep=[[0.2, 0.5, 0.3, 0.3]])[0])
