"""The pieces of a Photoshop file look as its layers do, and each carries only what is its own."""

import struct

import numpy as np
import pytest
from masters.psd_files import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    RED,
    WHITE,
    Psd,
    add_effects,
    gradient,
    is_near,
    over_white,
    photo,
    rgb,
    shadow,
)
from PIL import Image
from psd_tools.constants import BlendMode, Tag

BOX = (30, 20, 40, 30)
INSIDE, BELOW, AWAY = (35, 50), (52, 50), (5, 5)  # rows and columns


def mixture(below, above, share):
    return np.multiply(below, 1 - share) + np.multiply(above, share)


@pytest.mark.parametrize(
    ("mode", "wanted"),
    [
        ("multiply", (16, 19, 9)),
        ("screen", (204, 171, 91)),
        ("darken", (20, 30, 40)),
        ("difference", (180, 130, 20)),
        ("overlay", (154, 38, 19)),
        ("linear_dodge", (220, 190, 100)),
        ("luminosity", (225, 55, 65)),
    ],
)
def test_a_blending_piece_looks_right_when_drawn_by_itself(tmp_path, mode, wanted):
    psd = Psd()
    psd.ground(RED)
    psd.block(BOX, GREEN, mode=mode)
    master = psd.master(tmp_path)
    assert is_near(over_white(master)[INSIDE], wanted)
    assert is_near(over_white(master), over_white(master, master.pieces))


@pytest.mark.parametrize("mode", [mode.name for mode in BlendMode if mode.name != "PASS_THROUGH"])
def test_a_blending_piece_keeps_no_ghost_of_a_hidden_one(tmp_path, mode):
    def made(has_block):
        psd = Psd()
        psd.pixels(photo((120, 80)))
        if has_block:
            psd.block(BOX, BLUE)
        psd.pixels(photo((120, 80), seed=1), mode=mode, opacity=0.7)
        return psd.master(tmp_path)

    master, without = made(True), made(False)
    ground, _, texture = master.pieces
    assert is_near(over_white(master, [ground, texture]), over_white(without, without.pieces), 3)


def test_white_that_is_multiplied_is_clear(tmp_path):
    psd, logo = Psd(), Image.new("RGB", (40, 30), WHITE)
    logo.paste(BLUE, (10, 10, 20, 20))
    psd.pixels(photo((120, 80)))
    psd.pixels(logo, (30, 20), mode="multiply")
    psd.ground(GREY, mode="difference")
    _, ink, texture = psd.master(tmp_path).pieces
    assert (ink.kind, ink.box, texture.kind) == ("pixels", (40, 30, 10, 10), "effect")


def test_masks_and_clipping(tmp_path):
    psd = Psd()
    masked = psd.ground(RED)
    masked.create_mask(Image.new("L", (20, 20), 128), top=0, left=0)
    psd.block(BOX, BLUE)
    psd.block((50, 0, 70, 80), GREEN, clip=True)
    cut = psd.block((80, 40, 40, 40), BLACK)
    square, hole = [(80, 40), (110, 40), (110, 70), (80, 70)], [(90, 50), (99, 50), (99, 60)]
    psd.add_path(cut, square, hole, operation=2)
    master = psd.master(tmp_path)
    assert [piece.box for piece in master.pieces] == [(0, 0, 20, 20), BOX, (80, 40, 30, 30)]
    pixels = over_white(master)
    assert is_near(pixels[AWAY], mixture(WHITE, RED, 0.5))
    assert is_near(pixels[35, [40, 60, 75]], [BLUE, GREEN, WHITE])
    assert is_near(pixels[52, [85, 97, 115]], [BLACK, WHITE, WHITE])


def test_a_group_fades_as_one_and_its_lower_piece_stays_whole(tmp_path):
    psd = Psd()
    psd.ground(GREEN)
    psd.group("Pair", psd.block(BOX, RED), psd.block((45, 30, 40, 30), BLUE), opacity=0.5)
    master = psd.master(tmp_path)
    assert is_near(over_white(master)[INSIDE], mixture(GREEN, BLUE, 0.5), 3)
    lower = master.draw([master.pieces[1]], master.pieces[1].box)
    assert (lower == lower[0, 0]).all()


def test_a_shadow_belongs_to_its_piece(tmp_path):
    psd = Psd()
    psd.ground(GREEN)
    add_effects(psd.block(BOX, RED, fill=0.5), DrSh=shadow(Opct=50))
    master = psd.master(tmp_path)
    ground, block = master.pieces
    assert (ground.color, block.box) == (GREEN, (30, 20, 40, 36))
    assert is_near(over_white(master)[BELOW], mixture(GREEN, BLACK, 0.5))
    assert is_near(over_white(master)[INSIDE], mixture(GREEN, RED, 0.5))  # no shadow shows through


@pytest.mark.parametrize(
    ("effects", "wanted"),
    [
        ({"SoFi": {"Clr": rgb(BLUE)}}, {INSIDE: BLUE, BELOW: GREY}),
        ({"GrFl": gradient(BLACK, WHITE, 90)}, {(20, 50): (251,) * 3, (49, 50): (4,) * 3}),
        ({"FrFX": {"Clr": rgb(BLUE), "Sz": 3}}, {BELOW: BLUE, (53, 50): GREY, (49, 50): RED}),
        ({"FrFX": {"Clr": rgb(BLUE), "Sz": 3, "Styl": b"InsF"}}, {(47, 50): BLUE, (46, 50): RED}),
        ({"IrSh": shadow(4)}, {(23, 50): BLACK, (24, 50): RED, BELOW: GREY}),
        ({"OrGl": {"Clr": rgb(BLUE), "blur": 4, "Ckmt": 100}}, {BELOW: BLUE, (56, 50): GREY}),
        ({"IrGl": {"Clr": rgb(BLUE), "blur": 4, "Ckmt": 100}}, {(47, 50): BLUE, INSIDE: RED}),
        ({"DrSh": shadow(color=RED)}, {BELOW: (100, 15, 20)}),
        ({"DrSh": shadow(enab=False)}, {BELOW: GREY}),
    ],
)
def test_effects(tmp_path, effects, wanted):
    psd = Psd()
    psd.ground(GREY)
    add_effects(psd.block(BOX, RED), **effects)
    pixels = over_white(psd.master(tmp_path))
    for place, color in wanted.items():
        assert is_near(pixels[place], color)


def test_a_bevel_is_light_towards_the_light(tmp_path):
    psd = Psd()
    sides = {"hglM": b"Scrn", "hglC": rgb(WHITE), "hglO": 75}
    sides |= {"sdwM": b"Mltp", "sdwC": rgb(BLACK), "sdwO": 75}
    add_effects(psd.block(BOX, GREY), ebbl={"blur": 5, "lagl": 90} | sides)
    top, middle, bottom = over_white(psd.master(tmp_path))[[21, 35, 48], 50, 0]
    assert top > 160 and middle == 128 and bottom < 96


def test_a_groups_shadow_goes_with_the_plate_and_not_with_its_label(tmp_path):
    psd = Psd()
    add_effects(psd.group("Button", psd.block(BOX, RED), psd.text(["Go"], (40, 25))), DrSh=shadow())
    plate, label = psd.master(tmp_path).pieces
    assert (plate.box, label.box, label.color) == ((30, 20, 40, 36), (40, 25, 10, 10), WHITE)


def test_a_knockout_shows_what_is_below_its_group(tmp_path):
    psd = Psd()
    psd.ground(GREEN)
    band, hole = psd.block((0, 10, 120, 60), RED), psd.block(BOX, BLUE, fill=0)
    hole.tagged_blocks.set_data(Tag.KNOCKOUT_SETTING, 1)
    psd.group("Band", band, hole)
    pixels = over_white(psd.master(tmp_path))
    assert is_near([pixels[INSIDE], pixels[BELOW]], [GREEN, RED])


def test_blend_if_hides_the_tones_that_it_excludes(tmp_path):
    psd, image = Psd(), Image.new("RGB", (120, 80), WHITE)
    image.paste(BLUE, (30, 20, 70, 50))
    psd.ground(GREEN)
    psd.pixels(image).low_level.blending_ranges.composite_ranges = [(0, 0xF0F0), (0, 0xFFFF)]
    pixels = over_white(psd.master(tmp_path))
    assert is_near([pixels[INSIDE], pixels[AWAY]], [BLUE, GREEN])


def test_an_adjustment_is_baked_into_each_piece_below_it(tmp_path):
    psd = Psd()
    psd.ground(GREEN)
    psd.block(BOX, RED)
    psd.adjustment(Tag.INVERT)
    psd.block((0, 0, 10, 10), BLUE)
    colors = [piece.color for piece in psd.master(tmp_path).pieces]
    assert colors == [(235, 95, 195), (55, 225, 215), BLUE]


def test_an_adjustment_acts_on_the_mixture_of_a_veil_and_its_ground(tmp_path):
    psd = Psd()
    psd.ground(WHITE)
    psd.block(BOX, BLACK, opacity=0.3)
    psd.adjustment(Tag.THRESHOLD, struct.pack(">Hxx", 200))
    assert is_near(over_white(psd.master(tmp_path))[INSIDE], BLACK, 3)


LEVELS = struct.pack(">H5H", 2, 20, 200, 0, 255, 100) + struct.pack(">5H", 0, 255, 0, 255, 100) * 28
RANGES = struct.pack(">7h", 315, 345, 15, 45, 0, 0, 0) * 6


@pytest.mark.parametrize(
    ("tag", "data", "wanted"),
    [
        (Tag.LEVELS, LEVELS, (255, 14, 28)),
        (Tag.CURVES, struct.pack(">BHI5H", 0, 1, 2, 2, 255, 0, 0, 255), (55, 30, 40)),
        (
            Tag.HUE_SATURATION,
            struct.pack(">HBx6h", 2, 0, 0, 0, 0, 120, 0, 0) + RANGES,
            (40, 200, 30),
        ),
        (Tag.HUE_SATURATION, struct.pack(">HBx6h", 2, 0, 0, 0, 0, 0, -100, 0) + RANGES, (115,) * 3),
        (Tag.EXPOSURE, struct.pack(">H3f", 1, -2.2, 0, 1), (100, 15, 20)),
        (Tag.POSTERIZE, struct.pack(">Hxx", 2), (255, 0, 0)),
        (Tag.BRIGHTNESS_AND_CONTRAST, struct.pack(">2hHBx", 20, 0, 127, 0), (220, 50, 60)),
        (Tag.CHANNEL_MIXER, struct.pack(">2H5h", 1, 1, 0, 100, 0, 0, 0), (30, 30, 30)),
    ],
)
def test_a_clipped_adjustment_changes_its_own_piece_alone(tmp_path, tag, data, wanted):
    psd = Psd()
    psd.ground(GREEN)
    psd.block(BOX, RED)
    psd.adjustment(tag, data, clip=True)
    ground, block = psd.master(tmp_path).pieces
    assert ground.color == GREEN and is_near(block.color, wanted)


def test_the_saved_picture_corrects_a_photo_even_under_other_pieces(tmp_path):
    psd, original = Psd(), photo((160, 80))
    psd.pixels(original)
    psd.adjustment(Tag.COLOR_LOOKUP)  # which is not drawn
    psd.block(BOX, BLUE)
    graded = 255 * (np.array(original) / 255)[..., ::-1] ** 1.5
    saved = graded[:, :120].copy()
    saved[20:50, 30:70] = BLUE
    master = psd.master(tmp_path, saved)
    picture, block = master.pieces
    assert is_near(over_white(master), saved, 8) and block.color == BLUE and not master.notes
    assert is_near(master.draw([picture], picture.reach)[..., :3], graded, 8)


def test_a_correction_goes_to_the_piece_whose_effect_was_drawn_wrongly(tmp_path):
    psd = Psd()
    psd.ground(GREEN)
    add_effects(psd.block(BOX, RED), DrSh=shadow(10, Opct=20))
    psd.block((45, 45, 10, 20), WHITE)
    saved = np.full((80, 120, 3), GREEN, float)
    saved[50:60, 30:70] *= 0.4
    saved[20:50, 30:70], saved[45:65, 45:55] = RED, WHITE
    master = psd.master(tmp_path, saved)
    ground, block, label = master.pieces
    assert is_near(over_white(master), saved, 3)
    assert (ground.color, label.color) == (GREEN, WHITE)
    without_label = over_white(master, [ground, block])
    assert is_near(without_label[:, 50], saved[:, 35], 3)


@pytest.mark.parametrize("saved", [np.full((80, 120, 3), 255), np.array(photo((120, 80)))])
def test_a_saved_picture_that_is_not_of_the_layers_is_ignored(tmp_path, saved):
    psd = Psd()
    psd.ground(GREEN)
    add_effects(psd.block(BOX, RED), DrSh=shadow())
    master = psd.master(tmp_path, saved)
    assert is_near(over_white(master), over_white(psd.master(tmp_path)), 0)
    assert "do not quite give the picture" in master.notes[0]


@pytest.mark.parametrize(
    ("mode", "depth", "big", "color", "wanted"),
    [
        ("RGB", 16, False, RED, RED),
        ("RGB", 8, True, RED, RED),
        ("L", 8, False, 90, (90, 90, 90)),
        ("L", 16, False, 90, (90, 90, 90)),
        ("CMYK", 8, False, (255, 0, 0, 0), (0, 174, 239)),
    ],
)
def test_color_modes_and_depths(tmp_path, mode, depth, big, color, wanted):
    psd = Psd(mode=mode, depth=depth, big=big)
    psd.pixels(Image.new(mode, (40, 30), color))
    (piece,) = psd.master(tmp_path).pieces
    assert is_near(piece.color, wanted, 6)
