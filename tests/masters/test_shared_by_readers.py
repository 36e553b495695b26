"""What the PSD, SVG and PDF readers have in common."""

import numpy as np
import pytest
from masters.psd_files import photo

from everysize.masters import blends, rgba
from everysize.masters.names import designers_name
from everysize.masters.picture_file import picture_file
from everysize.model.color import BLACK, Color
from everysize.read.picture import Picture


def opaque_photo(size, seed=0):
    return rgba.opaque(np.array(photo(size, seed)))


def test_a_plain_difference_turns_one_picture_into_the_other_and_is_clear_where_they_agree():
    before, after = opaque_photo((64, 64)), opaque_photo((64, 64), seed=1)
    after[:20] = before[:20]
    plain = blends.plain_difference(before, after)
    assert np.abs(rgba.over(before, plain).astype(int) - after).max() <= 3
    assert not plain[:20].any()


def test_a_multiplied_shadow_keeps_its_strength_where_its_ground_is_black():
    ground, shadow = rgba.filled(4, 4, BLACK), rgba.filled(4, 4, Color(55, 55, 55))
    plain = blends.plain_difference(ground, ground, blends.strength(shadow, "multiply"))
    assert rgba.over_white(plain)[0, 0].tolist() == [55, 55, 55, 255]


@pytest.mark.parametrize(
    ("mode", "share", "is_effect"),
    [
        ("/Normal", 1, False),
        ("color-burn", 0.1, False),
        ("/Screen", 0.1, False),
        ("MULTIPLY", 0.9, True),
        ("SOFT_LIGHT", 0.1, True),
    ],
)
def test_only_ink_or_light_on_part_of_the_canvas_has_a_look_of_its_own(mode, share, is_effect):
    assert blends.is_effect(blends.plain_name(mode), share) == is_effect


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("Layer_1", ""),
        ("<Group>", ""),
        ("Ebene 3 Kopie 2", ""),
        ("レイヤー 1 のコピー", ""),
        ("Rectangle 12.1", ""),
        ("logo.png", "logo"),
        ("CTA copy 2", "CTA"),
        ("Copy", "Copy"),
        ("Group photo\0", "Group photo"),
    ],
)
def test_only_the_designers_part_of_a_name_is_kept(name, wanted):
    assert designers_name(name) == wanted


def test_only_a_large_opaque_photo_or_a_jpeg_is_saved_with_loss():
    large, small = opaque_photo((1000, 1000)), opaque_photo((64, 64))
    assert picture_file(large).suffix == picture_file(small, was_jpeg=True).suffix == ".jpg"
    assert picture_file(rgba.filled(1000, 1000, BLACK)).suffix == ".png"
    assert np.array_equal(Picture(picture_file(small).data).full_size(), small[..., :3])
    large[:10] = 0
    assert np.array_equal(Picture(picture_file(large).data).full_size(), large)
