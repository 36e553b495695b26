"""Pieces are grouped as a designer would, and each part gets its role."""

import tomllib

import cv2
import numpy as np
import pytest
from masters import designs
from masters.designs import (
    CREAM,
    GREEN,
    NAVY,
    PINK,
    RED,
    YELLOW,
    circle,
    drawn,
    imported,
    rect,
    text,
    where,
)
from PIL import Image, ImageDraw
from skimage import data

from everysize.masters import sharpening

GROUND = rect(0, 0, 800, 400, NAVY)
HEADLINE = text("Fresh coffee daily", 48, 160, 50)


@pytest.fixture
def layers_of(tmp_path):
    def layers(*parts):
        path = imported(tmp_path, designs.saved_size(800, 400, *parts))
        return tomllib.loads(path.read_text())["masters"]["800x400"]["layers"]

    return layers


def words_by_id(layers):
    return {id: each["lettering"]["reads"] for id, each in layers.items() if "lettering" in each}


def test_roles_are_found_with_no_names(layers_of):
    layers = layers_of(
        GROUND,
        HEADLINE,
        text("Roasted on the day", 48, 210, 24),
        designs.button(48, 260),
        text("$12.50", 300, 300, 34),
        text("Terms and conditions apply.", 48, 380, 12),
        designs.target(640, 220, 110),
    )
    assert words_by_id(layers) == {
        "headline": "Fresh coffee daily",
        "subhead": "Roasted on the day",
        "cta": "Order now",
        "price": "$12.50",
        "legal": "Terms and conditions apply.",
    }
    assert layers[layers["cta"]["on"]]["role"] == "plate"
    assert [layers[id]["role"] for id in ("image", "picture")] == ["ground", "picture"]


def test_names_outrank_guesses(layers_of):
    layers = layers_of(
        GROUND,
        text("Since 1920", 48, 120, 70, more='id="Untertitel"'),
        text("Fresh coffee", 48, 260, 30, more='id="HEADLINE_final"'),
        designs.target(640, 220, 110, 'id="brand-logo"'),
    )
    assert words_by_id(layers) == {"subhead": "Since 1920", "headline": "Fresh coffee"}
    assert layers["logo"]["box"][2] == 220


def test_lines_of_one_size_are_one_block(layers_of):
    lines = text("Fresh coffee", 48, 120, 50), text("every day", 48, 176, 50, YELLOW)
    assert words_by_id(layers_of(GROUND, *lines)) == {"headline": "Fresh coffee\nevery day"}


def test_a_mark_and_its_wordmark_are_the_logo(layers_of):
    layers = layers_of(GROUND, HEADLINE, circle(62, 350, 14, RED), text("Beanery", 84, 358, 22))
    x, _, width, _ = layers["logo"]["box"]
    assert x == 48 and width > 110 and set(layers) == {"image", "headline", "logo"}


def test_a_rule_goes_with_its_headline(layers_of, tmp_path):
    assert (
        layers_of(GROUND, HEADLINE, rect(48, 184, 120, 6, YELLOW))["decoration"]["on"] == "headline"
    )
    output, pixels = drawn(tmp_path / "ad/ad.toml", "300x600")
    last_line = output.layout.elements[0].lines[-1].ink
    left, top, _, _ = where(pixels, YELLOW)
    assert 0 < top - last_line.bottom < last_line.height and abs(left - last_line.x) < 6


def test_a_grid_of_products_is_one_picture(layers_of):
    grid = [designs.target(x, y, 50) for x in (590, 700) for y in (140, 250)]
    layers = layers_of(GROUND, HEADLINE, *grid)
    assert layers["picture"]["box"] == [540, 90, 210, 210] and len(layers) == 3


def test_a_shape_that_copy_crosses_is_no_card(layers_of):
    layers = layers_of(GROUND, circle(120, 140, 90, PINK), HEADLINE)
    assert "on" not in layers["headline"] and layers["decoration"]["role"] == "decoration"


def test_hundreds_of_specks_become_a_few_parts(layers_of):
    places = np.random.default_rng(0).uniform((0, 220), (800, 400), (600, 2))
    layers = layers_of(GROUND, *(circle(x, y, 1.5, PINK) for x, y in places), HEADLINE)
    assert 2 < len(layers) < 40 and words_by_id(layers) == {"headline": "Fresh coffee daily"}


def test_an_object_painted_on_a_flat_ground_is_lifted_off_it(layers_of, tmp_path):
    flat = Image.new("RGB", (800, 400), NAVY)
    ImageDraw.Draw(flat).ellipse((540, 100, 740, 300), GREEN)
    ImageDraw.Draw(flat).ellipse((610, 170, 670, 230), CREAM)
    layers_of(designs.image(flat, 0, 0, 800, 400), HEADLINE)
    _, tower = drawn(tmp_path / "ad/ad.toml", "160x600")
    left, top, right, bottom = where(tower, GREEN)
    assert 0 < left < right < 160 and abs((right - left) - (bottom - top)) <= 2
    _, bare = drawn(tmp_path / "ad/ad.toml", "800x400", elements={"picture": False})
    assert np.abs(bare[:, 500:] - (16, 42, 84)).max() <= 2


def test_a_hole_that_flattening_left_in_a_ground_is_filled(layers_of, tmp_path):
    grass = np.dstack([data.grass()[:200, :400] // 4] * 3) + np.uint8((0, 90, 0))
    grass[40:160, 100:300] = 255
    card = rect(198, 78, 404, 244, YELLOW)
    copy = text("Open late", 240, 180, 52, "#000000"), text("Until ten", 240, 250, 24, "#000000")
    layers_of(designs.image(grass, 0, 0, 800, 400), card, *copy)
    _, pixels = drawn(tmp_path / "ad/ad.toml", "800x400", elements={"card": False})
    assert pixels[90:110, 220:580, 2].max() < 100


def test_a_small_masters_flat_artwork_stays_sharp_when_enlarged():
    disc = np.zeros((160, 160, 4), np.uint8)
    disc[np.hypot(*(np.mgrid[:160, :160] - 79.5)) < 60] = 255
    small = cv2.resize(disc, (40, 40), interpolation=cv2.INTER_AREA)

    def error(pixels):
        return np.abs(pixels.astype(int) - disc).mean()

    plain = cv2.resize(small, (160, 160), interpolation=cv2.INTER_CUBIC)
    assert error(sharpening.enlarged(small, 4)) < 0.7 * error(plain)
