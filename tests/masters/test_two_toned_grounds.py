"""Light copy on the dark part of one picture, and dark copy on its light part."""

import numpy as np
import pytest
from masters.designs import RED, drawn, image, imported, saved_size, text
from PIL import Image, ImageDraw
from skimage import data


def swept(width, height, edges):
    """White, with a red oval in `edges`."""
    ground = Image.new("RGB", (width, height), "white")
    ImageDraw.Draw(ground).ellipse(edges, RED)
    return ground


def assert_each_is_on_its_own_tone(ad, size):
    output, pixels = drawn(ad, size)
    behind = {
        each.id: np.median(pixels[each.box.snapped().slices][..., 0:2].min(2))
        for each in output.layout.elements
    }
    assert behind["headline"] < 100 and behind.get("legal", 0) < 100 and behind["subhead"] > 200
    return output


@pytest.mark.parametrize("size", ["300x250", "160x600"])
def test_a_strip_of_two_colours_is_shown_as_both(tmp_path, size):
    parts = (
        image(swept(728, 90, (-900, -400, 480, 400)), 0, 0, 728, 90),
        text("Cover that travels", 20, 45, 34),
        text("Terms and conditions apply.", 20, 78, 11),
        text("Wander Mutual", 530, 54, 22, "#000000"),
    )
    assert_each_is_on_its_own_tone(imported(tmp_path, saved_size(728, 90, *parts)), size)


def test_tones_that_lay_above_one_another_go_side_by_side(tmp_path):
    parts = (
        image(swept(300, 250, (-300, -200, 600, 175)), 0, 0, 300, 250),
        text("Cover that travels", 20, 90, 30),
        text("Wander Mutual", 70, 225, 22, RED),
    )
    assert_each_is_on_its_own_tone(imported(tmp_path, saved_size(300, 250, *parts)), "728x90")


def test_a_face_between_the_tones_is_found_and_kept(tmp_path):
    ground = swept(1456, 180, (-1800, -800, 860, 900))
    face = Image.fromarray(data.astronaut()).crop((110, 20, 360, 230))
    ground.paste(face.resize((214, 180)), (740, 0))
    parts = (
        image(ground, 0, 0, 728, 90),
        text("Cover that travels", 20, 56, 34),
        text("Wander Mutual", 530, 54, 22, "#000000"),
    )
    ad = imported(tmp_path, saved_size(728, 90, *parts))
    photo = assert_each_is_on_its_own_tone(ad, "300x600").layout.photo
    assert photo.source.x < 810 and photo.source.right > 870
