"""A damaged or enormous Photoshop file gets one clear message."""

import random
import struct

import numpy as np
import pytest
from masters.psd_files import BLUE, RED, Psd, add_effects, gradient, photo, png, rgb, shadow
from PIL import Image
from psd_tools.constants import Compression, Tag

from everysize.errors import InputError
from everysize.masters.psd import open_masters


def varied():
    psd, original = Psd((48, 32)), photo((32, 32))
    psd.ground(RED).create_mask(Image.new("L", (20, 20), 200))
    psd.smart_object(png(original), original.resize((8, 8), Image.LANCZOS), (2, 2))
    shape = psd.shape([(5, 5), (40, 10), (20, 30)], BLUE, mode="overlay")
    add_effects(shape, DrSh=shadow(2, 3), FrFX={"Clr": rgb(RED), "Sz": 1}, GrFl=gradient(RED, BLUE))
    psd.group("Words", psd.text(["Hi"], (10, 10)), psd.adjustment(Tag.INVERT), opacity=0.5)
    return psd


def refusal(folder, data):
    (folder / "ad.psd").write_bytes(data)
    with pytest.raises(InputError, match=r"ad\.psd") as error:
        open_masters(folder / "ad.psd")
    return str(error.value)


@pytest.mark.parametrize("length", [0, 3, 26, 200, 3000])
def test_a_file_that_is_cut_short(tmp_path, length):
    assert "cut short, damaged" in refusal(tmp_path, varied().data()[:length])


def test_a_file_that_lacks_only_the_end_of_its_saved_picture(tmp_path):
    psd = varied()
    psd.psd.low_level.image_data.compression = Compression.RLE  # as Photoshop saves it
    assert "cut short" in refusal(tmp_path, psd.data(np.array(photo((48, 32))))[:-100])


def test_a_picture_with_the_wrong_suffix(tmp_path):
    assert "not a Photoshop file" in refusal(tmp_path, png(photo((8, 8))))


def test_a_canvas_that_is_too_large(tmp_path):
    data = varied().data()
    message = refusal(tmp_path, data[:14] + struct.pack(">II", 30_000, 30_000) + data[22:])
    assert "30000x30000 pixels; the limit is 40 megapixels" in message


@pytest.mark.parametrize(
    ("side", "words"), [(2**30, "limit"), (20_000, "limit"), (9000, "damaged")]
)
def test_a_layer_that_claims_more_pixels_than_it_has(tmp_path, side, words):
    psd = Psd()
    record = psd.block((0, 0, 10, 10), RED).low_level
    record.right = record.bottom = side
    assert words in refusal(tmp_path, psd.data())


def test_groups_nested_without_end(tmp_path):
    psd = Psd()
    layer = psd.ground(RED)
    for _ in range(70):
        layer = psd.group("Group", layer)
    assert "groups within groups" in refusal(tmp_path, psd.data())


def test_text_whose_words_are_damaged_keeps_its_picture(tmp_path):
    psd = Psd()
    psd.text(["Sale"], (5, 5))
    (tmp_path / "ad.psd").write_bytes(psd.data().replace(b"/EngineDict", b"/EngineLost"))
    ((piece,),) = (master.pieces for master in open_masters(tmp_path / "ad.psd"))
    assert piece.box == (5, 5, 22, 10)


def test_effects_of_impossible_sizes_are_held_to_photoshops_own(tmp_path):
    psd = Psd()
    add_effects(psd.block((0, 0, 10, 10), RED), DrSh=shadow(float("nan"), 1e300))
    (piece,) = psd.master(tmp_path).pieces
    assert (piece.reach or piece.box).width < 600


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_any_damage_gives_pieces_or_a_message(tmp_path, first_seed):
    whole, path, refused = varied().data(), tmp_path / "ad.psd", 0
    for seed in range(first_seed, first_seed + 50):
        chance, data = random.Random(seed), bytearray(whole)
        for _ in range(chance.choice([1, 3, 10])):
            data[chance.randrange(len(data))] = chance.choice([0, 127, 255, chance.randrange(256)])
        path.write_bytes(data)
        try:
            masters = open_masters(path)
        except InputError:
            refused += 1
            continue
        for master in masters:
            assert all(piece.box.area and master.canvas.holds(piece.box) for piece in master.pieces)
            master.draw(master.pieces, master.canvas, 1.5)
    assert 0 < refused < 50
