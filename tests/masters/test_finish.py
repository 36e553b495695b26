"""What a designer would put right by hand in a resized master, one thing a test."""

import tomllib

import numpy as np
import pytest
from helpers import codes
from masters import designs
from masters.designs import (
    CREAM,
    GREEN,
    NAVY,
    PINK,
    TEAL,
    YELLOW,
    circle,
    drawn,
    image,
    imported,
    rect,
    saved_size,
    text,
    where,
)
from PIL import Image, ImageDraw, ImageFont
from skimage import data

GROUND = rect(0, 0, 800, 400, NAVY)
BOLD, CENTRED = 'font-weight="700"', 'text-anchor="middle"'
HEADLINE = text("Fresh coffee daily", 48, 160, 50, more=BOLD)


def master(folder, *parts):
    return imported(folder, saved_size(800, 400, GROUND, *parts))


def elements(ad, size):
    return {element.id: element for element in drawn(ad, size)[0].layout.elements}


def test_a_long_button_gives_up_its_margins_before_its_label_shrinks(tmp_path):
    button = rect(48, 250, 600, 70, YELLOW, 'rx="12"'), text("Subscribe", 270, 297, 34, "#000000")
    _, pixels = drawn(master(tmp_path, HEADLINE, *button), "160x600")
    (left, _, right, _), (start, _, end, _) = where(pixels, YELLOW), where(pixels, "#000000")
    assert left < start and end < right and end - start > 0.6 * (right - left)


def test_a_title_in_a_photo_is_not_cropped_away(tmp_path):
    photo = Image.fromarray(data.coffee()).resize((800, 400))
    ImageDraw.Draw(photo).text((30, 270), "Cup and Bean", PINK, ImageFont.load_default(72))
    parts = rect(0, 0, 1400, 400, NAVY), image(photo, 600, 0, 800, 400), HEADLINE
    ad = imported(tmp_path, saved_size(1400, 400, *parts))
    left, top, right, bottom = where(np.asarray(photo, int), PINK)
    for size in ("160x600", "300x600"):
        x, y, end, foot = where(drawn(ad, size)[1], PINK)
        assert (end - x) / (foot - y) == pytest.approx((right - left) / (bottom - top), rel=0.1)


def test_a_pinched_tower_has_narrower_margins_and_larger_details(tmp_path):
    headline = text("Build your own MICROCONTROLLER", 400, 160, 42, more=f"{BOLD} {CENTRED}")
    details = text("A day of talks in the old town hall", 400, 220, 30, TEAL, CENTRED)
    shown = elements(master(tmp_path, headline, details), "160x600")
    assert shown["headline"].box.width > 138
    assert 0.85 < shown["subhead"].size / shown["headline"].size < 1


def test_a_headline_that_fills_the_width_does_not_make_a_centred_ad_flush(tmp_path):
    parts = (
        rect(0, 0, 500, 500, NAVY),
        text("Beanery", 41, 150, 26, TEAL),
        text("GRAND OPENING", 40, 240, 52, more=f'{BOLD} textLength="420"'),
        text("Saturday from nine", 250, 380, 24, PINK, CENTRED),
        text("Free cups for the first hundred", 250, 450, 18, YELLOW, CENTRED),
    )
    left, _, right, _ = where(
        drawn(imported(tmp_path, saved_size(500, 500, *parts)), "300x900")[1], PINK
    )
    assert (left + right) / 2 == pytest.approx(150, abs=3)


def test_a_centred_ad_does_not_drift_to_one_side_as_it_widens(tmp_path):
    lines = (
        text("Fresh coffee every day", 420, 170, 62, more=f"{BOLD} {CENTRED}"),
        text("Roasted to order", 420, 250, 30, TEAL, CENTRED),
    )
    box = elements(master(tmp_path, *lines), "1100x400")["headline"].box
    assert box.centre[0] == pytest.approx(550 + 20, abs=10)


def test_a_face_beside_the_copy_does_not_drag_it_upwards(tmp_path):
    photo = image(Image.fromarray(data.astronaut()), 0, 0, 400, 400)
    ad = master(tmp_path, photo, text("Reach higher", 450, 215, 46, more=BOLD))
    shown = drawn(ad, "800x560", arrangement="master")[0].layout.elements
    assert shown[0].box.centre[1] == pytest.approx(280, abs=12)


def test_a_band_keeps_its_curved_edge_under_the_copy(tmp_path):
    band = f'<path d="M0 0H150Q650 200 150 400H0Z" fill="{YELLOW}"/>'
    parts = band, text("Fresh coffee", 30, 215, 52, "#000000"), designs.target(620, 200, 120)
    _, pixels = drawn(master(tmp_path, *parts), "800x440")
    assert where(pixels, YELLOW)[2] > where(pixels, "#000000")[2]


def test_a_translucent_ornament_stays_on_the_edge_that_cuts_it(tmp_path):
    glow = circle(600, 0, 90, "#ffffff", 'opacity="0.3"') + circle(600, 45, 20, PINK)
    _, pixels = drawn(master(tmp_path, f'<g id="Decoration">{glow}</g>', HEADLINE), "800x700")
    left, _, right, _ = where(pixels, PINK)
    assert pixels[0, (left + right) // 2, 0] > 60


def test_decoration_slides_along_its_edge_to_get_clear(tmp_path):
    lines = [text("Fresh coffee every day", 400, y, 50, more=CENTRED) for y in (190, 250)]
    ad = master(tmp_path, circle(0, 200, 70, PINK, 'id="Decoration"'), *lines)
    assert where(drawn(ad, "300x600")[1], PINK)[0] == 0


def test_losing_words_on_a_curve_is_a_warning(tmp_path):
    curve = '<path id="arc" d="M60 330A340 280 0 0 1 740 330" fill="none"/>'
    words = '<textPath xlink:href="#arc">The tenth annual fair of the roasters</textPath>'
    ring = text(words, 0, 0, 26, TEAL, 'id="Decoration"')
    ad = master(tmp_path, curve, ring, text("Coffee Week", 240, 260, 54))
    assert "left-out" not in codes(drawn(ad, "800x400")[0])
    output, pixels = drawn(ad, "728x90")
    assert where(pixels, TEAL) is None and "left-out" in codes(output)


def test_a_divider_between_two_lines_goes_when_they_are_parted(tmp_path):
    footer = (
        text("www.beanery.example", 48, 360, 20),
        rect(276, 345, 2, 19, PINK),
        text("Open 7 days from 8", 292, 360, 20, TEAL),
    )
    ad = master(tmp_path, HEADLINE, *footer)
    assert where(drawn(ad, "800x400")[1], PINK)
    _, pixels = drawn(ad, "300x600")
    assert where(pixels, TEAL) and where(pixels, PINK) is None


def test_the_icons_of_a_centred_list_are_in_line(tmp_path):
    entries = (
        circle(60, 332, 14, PINK) + text("2 October", 84, 340, 22),
        circle(430, 332, 14, GREEN) + text("The old town hall at 9", 454, 340, 22),
    )
    headline = text("Fresh coffee daily", 400, 160, 60, more=f"{BOLD} {CENTRED}")
    _, pixels = drawn(master(tmp_path, headline, *entries), "300x900")
    assert where(pixels, PINK)[0] == pytest.approx(where(pixels, GREEN)[0], abs=1)


def test_a_picture_with_outlined_words_on_it_is_a_lockup(tmp_path):
    words = Image.new("RGBA", (440, 80))
    ImageDraw.Draw(words).text((4, 4), "Opens in January", CREAM, ImageFont.load_default(54))
    star = f'<path d="M440 60H790L700 200L790 340H440L500 200Z" fill="{GREEN}"/>'
    parts = star, circle(620, 200, 50, PINK), image(words, 510, 75, 220, 40)
    ad = master(tmp_path, *parts, text("Fresh coffee", 48, 200, 50, more=BOLD))
    layers = tomllib.loads(ad.read_text())["masters"]["800x400"]["layers"]
    assert "lockup" in [layer["role"] for layer in layers.values()]


def test_a_wider_crop_keeps_the_brow(tmp_path):
    face = Image.fromarray(data.astronaut()).crop((130, 50, 330, 216)).resize((600, 500))
    parts = (
        image(face, 0, 0, 300, 250),
        rect(0, 250, 300, 60, CREAM),
        designs.logo(105, 265),
        text("Reach higher", 30, 235, 40, more=BOLD),
    )
    output, _ = drawn(imported(tmp_path, saved_size(300, 310, *parts)), "600x450")
    assert output.layout.photo.source.y < 80  # the eyes are at 150


def test_a_head_does_not_only_peer_over_the_foot_of_its_crop(tmp_path):
    tones = np.random.default_rng(0).uniform((10, 70, 110), (60, 150, 190), (16, 8, 3))
    tones[4:] = 170 + 0.3 * tones[4:]  # white copy can lie only at the top
    sky = Image.fromarray(tones.astype(np.uint8)).resize((600, 1000), Image.Resampling.BICUBIC)
    sky.paste(Image.fromarray(data.astronaut()).crop((20, 10, 400, 512)), (100, 480))
    lines = text("Reach for", 50, 60, 40, more=BOLD), text("the stars", 50, 106, 40, more=BOLD)
    ad = imported(tmp_path, saved_size(300, 500, image(sky, 0, 0, 300, 500), *lines))
    assert drawn(ad, "300x300")[0].layout.photo.source.bottom > 750  # the chin is at 650


def test_a_strip_shows_the_top_of_artwork_that_has_its_title_there(tmp_path):
    star = f'<path d="M440 30H780L700 200L780 370H440L500 200Z" fill="{GREEN}"/>'
    parts = star, circle(620, 280, 50, TEAL), text("Bean Camp", 505, 90, 40, PINK, BOLD)
    _, pixels = drawn(master(tmp_path, *parts, text("Opens in May", 48, 200, 26)), "728x90")
    left, _, right, _ = where(pixels, PINK)
    assert where(pixels, GREEN)[3] == 90 and right - left > 70
