"""However a designer set the old price, only an old price is struck out, and never a stale one."""

import pytest
from helpers import lines
from masters import designs
from masters.designs import NAVY, PINK, YELLOW, drawn, imported, rect, text, where

OWN = "800x400"
STRUCK = 'text-decoration="line-through"'
NOW = text("$24", 48, 270, 64, YELLOW)
OLD_PRICES = {
    "beside": [NOW, text("$39", 180, 270, 40, PINK, STRUCK)],
    "before": [text("$39", 48, 270, 40, PINK, STRUCK), text("$24", 140, 270, 64, YELLOW)],
    "above": [text("$39", 48, 190, 32, PINK, STRUCK), NOW],
    "with a drawn line": [NOW, text("$39", 400, 270, 40, PINK), rect(394, 254, 90, 4, PINK)],
}


@pytest.fixture(scope="module", params=OLD_PRICES)
def ad(request, tmp_path_factory):
    parts = rect(0, 0, 800, 400, NAVY), text("Weekend brunch box", 48, 100, 52)
    svg = designs.saved_size(800, 400, *parts, *OLD_PRICES[request.param])
    return imported(tmp_path_factory.mktemp("prices"), svg)


def is_struck(pixels, color):
    """Whether one row of pixels runs unbroken through all the figures of a colour."""
    left, top, right, bottom = where(pixels, color)
    wanted = [int(color[at : at + 2], 16) for at in (1, 3, 5)]
    is_ink = abs(pixels[top:bottom, left:right] - wanted).max(2) < 90
    return is_ink.mean(1).max() > 0.97


def words(output):
    return " ".join(line for each in output.layout.elements for line in lines(output, each.id))


def test_a_sale_strikes_out_the_old_price_alone(ad):
    output, pixels = drawn(ad, OWN, price={"now": "$71", "was": "$97"})
    assert sorted(word for word in words(output).split() if "$" in word) == ["$71", "$97"]
    assert is_struck(pixels, PINK) and not is_struck(pixels, YELLOW)


@pytest.mark.parametrize("price", ["$71", "2 for $71"])
def test_a_price_with_no_sale_stands_alone(ad, price):
    output, pixels = drawn(ad, OWN, price=price)
    assert words(output).count("$") == 1
    assert where(pixels, PINK) is None and not is_struck(pixels, YELLOW)


@pytest.mark.parametrize("size", [OWN, "300x250"])
def test_with_no_price_there_is_no_old_one(ad, size):
    output, pixels = drawn(ad, size, price=False)
    assert "$" not in words(output) and where(pixels, PINK) is None


def test_retyped_figures_keep_their_styles(ad):
    edited = ad.with_name("edited.toml")
    top, layout = ad.read_text().split("[masters.", 1)
    edited.write_text(top.replace("$24", "$71").replace("$39", "$97") + "[masters." + layout)
    output, pixels = drawn(edited, OWN)
    assert "$71" in words(output) and "$97" in words(output)
    assert is_struck(pixels, PINK) and not is_struck(pixels, YELLOW)
