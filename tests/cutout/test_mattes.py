"""A matte is clean, or the photo is declined. The map is given, so no network takes part."""

import cv2
import numpy as np
import pytest
from cutout.packshots import (
    IN_BODY,
    IN_HANDLE,
    IN_SHADOW,
    RED,
    SIDE,
    WHITE,
    as_seen,
    contact_shadow,
    drawn,
    furry_ball,
    mug,
    shot,
)

from everysize.analyse.cutout import doubts
from everysize.analyse.cutout.close_up import subject_map
from everysize.analyse.cutout.lift import lift
from everysize.maps import learned
from everysize.read.picture import Picture

MUG = mug()
GRADED = np.linspace((250, 248, 245), (205, 205, 210), SIDE)[:, None]
NOISE = cv2.resize(np.random.default_rng(0).uniform(0, 255, (40, 40, 3)), (SIDE, SIDE))


def lifted(file, seen):
    """Premultiplied, so that its colours are those that it has on black."""
    picture = Picture(file)
    return picture.cut_out(lift(picture, picture.preview(), as_seen(seen))).full_size().astype(int)


def painted(*patches):
    colors = np.full((SIDE, SIDE, 3), RED, np.uint8)
    for where, color in patches:
        colors[where] = color
    return colors


@pytest.mark.parametrize("quality", [90, 50])
@pytest.mark.parametrize("ground", [WHITE, (244, 241, 234), GRADED, (20, 150, 160)], ids=range(4))
def test_a_product_is_whole_with_its_hole_and_shadow_and_no_halo(ground, quality):
    pixels = lifted(shot(MUG, RED, ground, contact_shadow(), quality), MUG)
    assert pixels[cv2.erode(MUG, np.ones((7, 7))) == 1, 3].min() > 240
    assert np.abs(pixels[IN_BODY][:3] - RED).max() < 6
    assert pixels[IN_HANDLE][3] < 8
    assert pixels[MUG == 0, :3].max(1).mean() < 0.3
    assert np.percentile(pixels[(cv2.blur(MUG, (5, 5)) > 0) & (MUG < 1), 1], 99) < RED[1] + 20
    assert pixels[IN_SHADOW][:3].max() < 8
    assert pixels[IN_SHADOW][3] == pytest.approx(255 * contact_shadow()[IN_SHADOW], abs=25)


def test_fur_keeps_its_strands_and_none_of_the_white_between_them():
    fur, brown = furry_ball(), (110, 70, 40)
    pixels = lifted(shot(fur, brown), fur)
    fringe = (fur > 0) & (fur < 1)
    assert np.abs(pixels[fringe, 3] / 255 - fur[fringe]).mean() < 0.15
    assert (pixels[fringe, 2] > brown[2] + 40).mean() < 0.01


def test_a_product_that_runs_off_the_photo_is_solid_up_to_its_edge():
    low = np.pad(MUG, ((350, 0), (0, 0)))[:SIDE]
    assert lifted(shot(low), low)[-1, 260:610, 3].min() == 255


@pytest.mark.parametrize("ground", [WHITE, GRADED], ids=["white", "graded"])
def test_a_hole_that_the_map_fills_is_found(ground):
    filled = cv2.circle(MUG.copy(), (670, 500), 120, 1, cv2.FILLED)
    assert lifted(shot(MUG, ground=ground), filled)[IN_HANDLE][3] == 0


def test_a_cord_that_the_map_misses_is_kept():
    hung = MUG.copy()
    hung[:300, 428:433] = 1
    assert lifted(shot(hung), MUG)[:280, 430, 3].min() > 200


def test_a_white_label_is_no_hole():
    colors = painted((np.s_[400:600, 300:570], WHITE), (np.s_[480:520, 340:530], 0))
    assert lifted(shot(MUG, colors), MUG)[440, 430].min() > 250


def check_outline(pixels, alpha):
    """But for a speck at a corner, no subject is lost and no backdrop shows on black."""
    slack, speck = np.ones((7, 7)), 4
    assert np.count_nonzero((cv2.erode(alpha, slack) == 1) & (pixels[..., 3] < 240)) <= speck
    assert (
        np.count_nonzero((cv2.dilate(alpha, slack) == 0) & (pixels[..., :3].max(2) > 20)) <= speck
    )


def off_by(alpha, pixels):
    return np.roll(alpha, (pixels, pixels), (0, 1))


@pytest.mark.parametrize(
    ("color", "ground"), [((44, 44, 48), (30, 30, 34)), ((234, 234, 238), (218, 217, 222))], ids=str
)
@pytest.mark.parametrize("map_error", [0, 4])
def test_a_faint_edge_is_followed(color, ground, map_error):
    pixels = lifted(shot(MUG, color, ground), off_by(MUG, map_error))
    check_outline(pixels, MUG)


def test_a_highlight_of_the_backdrops_colour_at_the_edge_leaves_no_nick():
    ground = (225, 225, 230)
    glow = drawn(lambda canvas: cv2.circle(canvas, (540, 1000), 60, 255, cv2.FILLED))
    glow = cv2.GaussianBlur(glow, (0, 0), 10)[..., None]
    colors = glow * np.float32((238, 238, 240)) + (1 - glow) * np.float32(RED)
    check_outline(lifted(shot(MUG, colors, ground), MUG), MUG)


def test_a_patch_that_fades_to_the_backdrops_colour_is_no_hole():
    ground = (150, 140, 220)
    glow = drawn(lambda canvas: cv2.circle(canvas, (860, 1000), 150, 255, cv2.FILLED))
    glow = cv2.GaussianBlur(glow, (0, 0), 20)[..., None]
    colors = glow * np.float32(ground) + (1 - glow) * np.float32((200, 150, 120))
    check_outline(lifted(shot(MUG, colors, ground), MUG), MUG)


def test_a_narrow_gap_that_the_map_fills_is_opened():
    slit = MUG.copy()
    slit[520:, 425:440] = 0
    check_outline(lifted(shot(slit, quality=70), MUG), slit)


def test_a_shadow_that_the_map_takes_in_stays_a_shadow():
    bulging = cv2.ellipse(MUG.copy(), (437, 725), (90, 11), 0, 0, 360, 1, cv2.FILLED)
    pixels = lifted(shot(MUG, (190, 190, 195), shadow=contact_shadow()), bulging)
    check_outline(pixels, MUG)


def test_a_flashs_narrow_shadow_on_a_vivid_backdrop_leaves_no_fringe():
    shadow = 0.4 * np.roll(MUG, 6, 1)
    pixels = lifted(shot(MUG, (230, 170, 130), (10, 220, 20), shadow, quality=98), MUG)
    check_outline(pixels, MUG)


def test_a_wedge_between_a_shoulder_and_the_photos_edge_is_backdrop():
    shoulder = np.zeros((SIDE, SIDE), np.float32)
    cv2.fillPoly(shoulder, [np.array([(8, 500), (500, 300), (700, SIDE), (0, SIDE), (0, 700)])], 1)
    seen = shoulder.copy()
    seen[500:, :10] = 1
    pixels = lifted(shot(shoulder, (20, 30, 90), (170, 165, 230), quality=98), seen)
    assert pixels[520:600, :2, 0].max() < 60


def test_a_subject_whose_edge_is_nearly_the_walls_colour_is_declined():
    with pytest.raises(doubts.Declined, match="too like"):
        lifted(shot(MUG, (48, 92, 142), (52, 106, 138)), MUG)


def test_a_small_subject_gets_a_closer_look_unless_that_finds_another(monkeypatch):
    small = np.pad(cv2.resize(MUG, None, fx=0.5, fy=0.5), SIDE // 4)
    picture = Picture(shot(small))

    def miss(network):
        monkeypatch.setattr(learned, "subject_chance", lambda rgb, _: network(rgb))
        chance = subject_map(picture, picture.preview(), None)
        return np.abs(cv2.resize(chance, (SIDE, SIDE)) - small).sum()

    one_look = miss(lambda _: as_seen(small))  # which does not fit the crop
    assert one_look < 0.2 * small.sum()
    assert miss(lambda rgb: as_seen(np.float32(rgb[..., 1] < 150))) < 0.7 * one_look


MESH = MUG.copy()
MESH[300:700, 270:600][np.arange(400) % 9 < 4] = 0
PROP = drawn(lambda canvas: cv2.rectangle(canvas, (0, 700), (520, 900), 255, cv2.FILLED))
WITHOUT_TOP, WITHOUT_MIDDLE = MUG.copy(), MUG.copy()
WITHOUT_TOP[:400], WITHOUT_MIDDLE[340:660] = 0, 0
UNCLEAN = {
    "white on white": (shot(MUG, (248, 248, 248), shadow=contact_shadow()), MUG),
    "a white top": (shot(MUG, painted((np.s_[:400], WHITE))), MUG),
    "a pale top that the map misses": (shot(MUG, painted((np.s_[:400], 238))), WITHOUT_TOP),
    "a white band that the map misses": (shot(WITHOUT_MIDDLE), WITHOUT_MIDDLE),
    "a hole or a screen": (shot(MUG, painted((np.s_[310:700, 280:600], WHITE))), MUG),
    "a mesh": (shot(MESH), MUG),
    "a prop that touches it": (shot(np.maximum(MUG, PROP)), MUG),
    "a busy scene": (shot(MUG, ground=NOISE), MUG),
    "nothing": (shot(0 * MUG), 0 * MUG),
    "no backdrop": (shot(0 * MUG + 1), 0 * MUG + 1),
    "a sliver": (np.full((3, 900, 3), 255, np.uint8), MUG),
}


@pytest.mark.parametrize("name", UNCLEAN)
def test_what_would_not_be_clean_is_declined(name):
    with pytest.raises(doubts.Declined):
        lifted(*UNCLEAN[name])
