"""A resized master is the same design: itself at its own size, and sound at any other."""

import random
from itertools import combinations, pairwise

import cv2
import numpy as np
import pytest
from masters import designs
from masters.designs import GREEN, NAVY, PINK, RED, TEAL, YELLOW, drawn, imported, where
from masters.psd_files import Psd
from masters.svg_files import opened
from PIL import Image, ImageDraw

import everysize
from everysize.model.geometry import Box
from everysize.read.picture import Picture, flattened


@pytest.fixture(scope="module")
def retail(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("retail"), designs.retail())


@pytest.fixture(scope="module")
def banded(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("banded"), designs.banded())


def boxes(output):
    return {element.id: element.box for element in output.layout.elements}


def differing(one, other):
    return np.abs(one - other).max(2) > 60


@pytest.mark.parametrize(("design", "size"), [("retail", (800, 400)), ("banded", (400, 500))])
def test_at_its_own_size_it_is_the_master(design, size, request, tmp_path):
    output, pixels = drawn(request.getfixturevalue(design), "{}x{}".format(*size))
    whole = opened(tmp_path, getattr(designs, design)())
    master = flattened(whole.draw(whole.pieces, whole.canvas))
    assert differing(pixels, master).mean() < 0.002
    assert not output.warnings and not output.layout.dropped


def test_a_photoshop_master_is_itself_at_its_own_size(tmp_path):
    psd, expected = Psd((240, 120)), Image.new("RGB", (240, 120), NAVY)
    psd.ground((16, 42, 84))
    disc = Image.new("RGBA", (70, 70))
    ImageDraw.Draw(disc).ellipse((0, 0, 69, 69), GREEN)
    psd.pixels(disc, (150, 25))
    psd.block((20, 80, 40, 16), (217, 56, 30), name="Logo")
    expected.paste(disc, (150, 25), disc)
    expected.paste(RED, (20, 80, 60, 96))
    (tmp_path / "ad.psd").write_bytes(psd.data())
    _, pixels = drawn(everysize.import_masters(tmp_path / "ad.psd", tmp_path).path, "240x120")
    difference = np.abs(pixels - np.asarray(expected))
    # So small a master's artwork is stored enlarged, which smooths its stepped edges a little.
    spread = cv2.morphologyEx(np.asarray(expected), cv2.MORPH_GRADIENT, np.ones((5, 5)))
    assert difference[~spread.any(2)].max() <= 2 and difference.max() <= 24


@pytest.mark.parametrize(
    ("hidden", "color"),
    [
        ({"subhead": False}, TEAL),
        ({"cta": False}, YELLOW),
        ({"logo": False}, RED),
        ({"elements": {"picture": False}}, GREEN),
        ({"elements": {"decoration": False}}, PINK),
    ],
)
def test_hiding_one_piece_takes_only_that_piece_away(retail, hidden, color):
    _, whole = drawn(retail, "800x400")
    _, without = drawn(retail, "800x400", **hidden)
    left, top, right, bottom = where(whole, color)
    own = slice(max(top - 3, 0), bottom + 3), slice(max(left - 3, 0), right + 3)
    assert (without[own] == whole[-1, 0]).all()
    without[own] = whole[own]
    assert (without == whole).all()


def test_it_moves_smoothly_as_the_shape_moves_away(retail):
    sizes = [f"800x{height}" for height in range(340, 490, 10)]
    sizes += [f"{width}x480" for width in range(790, 730, -10)]
    layouts = [boxes(output) for output in everysize.render(retail, sizes)]
    for before, after in pairwise(layouts):
        assert before.keys() == after.keys()
        assert max(np.abs(np.subtract(before[id], after[id])).max() for id in before) < 16


def random_sizes(seed, count):
    chance = random.Random(seed)
    for _ in range(count):
        side, ratio = chance.uniform(220, 700), np.exp(chance.uniform(-1.3, 2))
        yield f"{round(side * ratio**0.5)}x{round(side / ratio**0.5)}"


@pytest.mark.parametrize("size", [*random_sizes(0, 24), "728x90", "160x600", "320x50"])
def test_any_size_is_sound(retail, size):
    output, pixels = drawn(retail, size)
    placed, canvas = boxes(output), Box(0, 0, *pixels.shape[1::-1])
    assert {"headline", "cta", "logo"} <= placed.keys() and not output.warnings
    assert all(canvas.grown(-2).holds(box) for box in placed.values())
    assert not any(
        one.grown(-0.5).overlaps(other) for one, other in combinations(placed.values(), 2)
    )
    assert placed.keys() | {*output.layout.dropped} >= {"subhead", "picture"}

    texts = {element.id: element for element in output.layout.elements if element.lines}
    assert min(text.size for text in texts.values()) >= 9.95
    assert max(texts.values(), key=lambda text: text.size).id == "headline"
    assert " ".join(line.shaped.text for line in texts["headline"].lines) == "Fresh coffee daily"
    if "subhead" in placed:  # it is read after the headline: below it, or to its right
        headline, subhead = placed["headline"], placed["subhead"]
        assert subhead.y > headline.bottom or subhead.x > headline.right

    left, top, right, bottom = where(pixels, RED)
    assert abs((right - left) - 3 * (bottom - top)) <= 7
    if "picture" in placed:
        left, top, right, bottom = where(pixels, GREEN)
        assert abs((right - left) - (bottom - top)) <= 2
    if dot := where(pixels, PINK):
        assert dot[1] == 0 and dot[2] == canvas.width
    else:
        assert "decoration" in output.layout.dropped

    # Wherever no part is, there is only the master's own ground.
    bare = np.ones(pixels.shape[:2], bool)
    for layer in output.layout.scene.layers[1:]:
        bare[layer.box.grown(2).slices] = False
    assert (pixels[bare] == (16, 42, 84)).all()


def test_a_band_along_the_foot_becomes_the_end_of_a_strip(banded):
    output, pixels = drawn(banded, "970x250")
    band = (pixels == (16, 42, 84)).all(2)
    assert band[:, -1].all() and not band[:, 0].any()
    start = int(band[[0, -1]].all(0).argmax())
    assert all(box.x > start for box in boxes(output).values())


@pytest.mark.parametrize("size", ["970x250", "160x600", "300x250", "728x90"])
def test_a_photo_is_cropped_round_its_face_and_never_distorted(banded, size):
    photo = drawn(banded, size)[0].layout.photo
    width, height = Picture(photo.file).width, Picture(photo.file).height
    face = Box(0.36, 0.16, 0.16, 0.16).scaled(width, height)
    assert photo.source.grown(0.04 * height).holds(face)
    shapes = [box.width / box.height for box in (photo.source, photo.box)]
    assert shapes[0] == pytest.approx(shapes[1], rel=0.02)


def test_copy_stays_on_the_part_of_a_ground_that_it_reads_on(tmp_path):
    stops = '<stop offset=".5" stop-color="#000"/><stop offset="1" stop-color="#fff"/>'
    master = designs.saved_size(
        900,
        150,
        f'<linearGradient id="g">{stops}</linearGradient>',
        designs.rect(0, 0, 900, 150, "url(#g)"),
        designs.text("Into the night", 30, 92, 52, more='font-weight="700"'),
    )
    output, pixels = drawn(imported(tmp_path, master), "300x250")
    behind = pixels[boxes(output)["headline"].slices].mean(2)
    assert np.percentile(behind, 40, axis=0).min() < 30
    assert np.percentile(behind[:, -12:], 20) < 110 and not output.warnings


def test_a_card_keeps_its_corners_and_its_copy(tmp_path):
    master = designs.saved_size(
        400,
        400,
        designs.rect(0, 0, 400, 400, NAVY),
        designs.rect(40, 40, 320, 320, YELLOW, 'rx="40"'),
        designs.text("Open late", 70, 170, 52, "#000000"),
        designs.text("Every night until ten", 70, 240, 24, RED),
    )
    output, pixels = drawn(imported(tmp_path, master), "970x250")
    card = Box.between(*where(pixels, YELLOW))
    assert all(card.holds(box) for box in boxes(output).values())
    is_yellow = pixels[card.slices][..., 0] > 140
    assert is_yellow[0].argmax() == pytest.approx(is_yellow[:, 0].argmax(), abs=3)
    assert is_yellow[0].argmax() > 8


def test_a_keyline_is_as_thick_on_every_side(tmp_path):
    line = designs.rect(1, 1, 298, 248, "none", f'stroke="{RED}" stroke-width="2"')
    ground, words = designs.rect(0, 0, 300, 250, NAVY), designs.text("Hello there", 40, 140, 40)
    _, pixels = drawn(
        imported(tmp_path, designs.saved_size(300, 250, ground, words, line)), "900x250"
    )
    is_red = pixels[..., 0] > 150
    sides = is_red[:5, 450], is_red[-5:, 450], is_red[20, :5], is_red[20, -5:]
    assert [side.sum() for side in sides] == [2, 2, 2, 2]


def test_right_to_left_copy_starts_a_strip_at_the_right(tmp_path):
    words = designs.text("قهوة طازجة", 360, 120, 48, more='direction="rtl"')
    master = designs.saved_size(
        400,
        500,
        designs.rect(0, 0, 400, 500, NAVY),
        words,
        designs.target(200, 280, 90),
        designs.logo(155, 440),
    )
    placed = boxes(drawn(imported(tmp_path, master), "728x90")[0])
    assert placed["logo"].right < placed["picture"].x < placed["headline"].x


def test_each_size_starts_from_the_nearest_master(tmp_path):
    def master(width, height, color):
        ground = designs.rect(0, 0, width, height, color)
        return designs.saved_size(width, height, ground, designs.text("Sale on", 20, 70, 36))

    ad = imported(tmp_path, master(900, 120, NAVY), master(400, 400, GREEN), master(200, 700, RED))
    for size, color in {"728x90": NAVY, "300x250": GREEN, "160x600": RED}.items():
        assert where(drawn(ad, size)[1], color) == (0, 0, *map(int, size.split("x")))


def test_losing_the_button_is_a_warning_and_losing_a_subhead_is_not(retail):
    roomy, tiny = drawn(retail, "300x50")[0], drawn(retail, "110x36")[0]
    assert "subhead" in roomy.layout.dropped and not roomy.warnings
    assert "cta" in tiny.layout.dropped
    assert ("left-out", "cta") in [(warning.code, warning.element) for warning in tiny.warnings]


def test_a_button_grows_with_a_longer_label_and_nothing_else_moves(retail):
    before, after = drawn(retail, "800x400"), drawn(retail, "800x400", cta="Order yours today")
    old, new = where(before[1], YELLOW), where(after[1], YELLOW)
    assert new[2] - new[0] > old[2] - old[0] + 50
    assert new[3] - new[1] == pytest.approx(old[3] - old[1], abs=5)
    assert (before[1][:240] == after[1][:240]).all()


def test_a_fix_sets_a_place_and_a_size(retail):
    fix = {"300x600": {"logo": {"at": [0.7, 0.95], "size": 20}}}
    left, top, right, bottom = where(drawn(retail, "300x600", sizes=fix)[1], RED)
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((210, 570), abs=1.5)
    assert bottom - top == pytest.approx(20, abs=1.5)


def test_a_story_keeps_its_copy_in_the_safe_zone(retail):
    output = everysize.render(retail, "meta/story")[0]
    safe = output.placement.safe_zone()
    assert all(safe.holds(box) for box in boxes(output).values())


def test_a_size_is_the_same_alone_and_in_a_pack(retail):
    pack = everysize.render(retail, "google")
    assert everysize.render(retail, "google/336x280")[0].data == pack["336x280"].data
