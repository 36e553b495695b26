import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from PIL import Image
from skimage import data

from everysize import InputError, carve
from everysize.cli import main
from everysize.maps.learned import look
from everysize.seams import pictures
from everysize.seams.carver import Carver

RED = (220, 20, 20)


@pytest.fixture
def scene():
    """A flat red block on noise: just what unguided seams go through."""
    photo = np.random.default_rng(0).integers(0, 200, (60, 90, 3), np.uint8)
    photo[12:48, 30:50] = RED
    return photo


def red(photo):
    return (photo[..., :3] == RED).all(2)


def extent(mask):
    return cv2.boundingRect(mask.view(np.uint8))


def command(*words):
    return main(["carve", *map(str, words)])


@pytest.mark.parametrize("energy", ["ip", "entropy", "gradient", "forward", "bcrf"])
@pytest.mark.parametrize("size", [(70, 80), (120, 50), (80, 56), (300, 80), (150, 170), (60, 110)])
def test_an_object_on_a_plain_backdrop_keeps_its_pixels_and_its_place(energy, size):
    photo = np.full((80, 120, 3), 255, np.uint8)
    photo[30:50, 48:72] = np.random.default_rng(0).integers(0, 200, (20, 24, 3))
    result = carve(photo, size, energy, pure=True)
    assert (result.shape, result.dtype) == ((size[1], size[0], 3), np.uint8)
    x, y, width, height = extent((result < 255).any(2))
    np.testing.assert_array_equal(result[y : y + height, x : x + width], photo[30:50, 48:72])
    assert ((x + 12) / size[0], (y + 10) / size[1]) == pytest.approx((0.5, 0.5), abs=0.1)


def test_enlarging_puts_in_the_mean_of_two_neighbours():
    ramp = np.tile(np.arange(0, 240, 8, np.uint8), (10, 1))
    for row in carve(ramp, (38, 10), pure=True)[..., 0].tolist():
        assert row == sorted(row) and set(row) >= set(ramp[0])
        assert {level % 8 for level in row} == {0, 4}


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("size", [(40, 60), (90, 45), (50, 48), (200, 60)])
def test_a_protect_mask_is_neither_cut_nor_stretched(scene, size, fast):
    assert red(carve(scene, size, pure=True, fast=fast)).sum() != 20 * 36
    kept = red(carve(scene, size, protect=red(scene), pure=True, fast=fast))
    assert kept.sum() == 20 * 36


@pytest.mark.parametrize("size", [None, (70, 60), (50, 40)])
def test_a_removed_object_is_gone_and_a_protected_one_whole(scene, size):
    scene[20:40, 55:75] = 255
    result = carve(scene, size, remove=red(scene), protect=scene[..., 0] == 255)
    assert result.shape[1::-1] == (size or (90, 60))
    assert not red(result).any()
    assert (result[..., 0] == 255).sum() == 400


def test_a_wide_object_is_removed_by_level_seams(scene):
    cable = np.zeros((60, 90), bool)
    cable[3:6] = True
    np.testing.assert_array_equal(
        carve(scene, (90, 57), remove=cable, pure=True), np.delete(scene, [3, 4, 5], 0)
    )


def test_masks_read_the_same_however_they_were_painted(scene):
    mask = red(scene)
    black_on_clear = np.dstack([np.zeros_like(scene), mask * np.uint8(255)])
    expected = carve(scene, (50, 60), protect=mask, pure=True)
    for painted in (mask.astype(np.uint8), scene * mask[..., None], black_on_clear):
        np.testing.assert_array_equal(carve(scene, (50, 60), protect=painted, pure=True), expected)


def test_a_face_is_protected_by_default():
    photo = data.astronaut()[::2, ::2].copy()
    face = look(photo).faces[0].box.scaled(256, 256).slices

    def kept(pure):
        origin = Carver(photo, pure=pure).sheet((90, 256)).origin
        return np.isin(np.arange(256 * 256).reshape(256, 256)[face], origin).mean()

    assert kept(pure=False) == 1 > kept(pure=True)


def test_transparency_is_carried_and_comes_out_straight():
    photo = np.zeros((40, 60, 4), np.uint8)
    photo[10:30, 20:40] = (200, 100, 50, 128)
    result = carve(photo, (35, 50))
    shown = result[result[..., 3] > 0]
    assert result.shape == (50, 35, 4) and len(shown) == 400
    np.testing.assert_allclose(shown, np.tile((200, 100, 50, 128), (400, 1)), atol=2)


@pytest.mark.parametrize("fast", [False, True])
def test_later_widths_need_no_search(scene, fast):
    found = []
    carver = Carver(scene, pure=True, fast=fast, on_seam=lambda: found.append(1))
    for width in (70, 40, 55, 89, 90, 100):
        expected = carve(scene, (width, 60), pure=True, fast=fast)
        np.testing.assert_array_equal(carver.to((width, 60)), expected)
    assert len(found) == 50


def test_of_two_orders_the_cheaper_is_taken():
    photo = np.random.default_rng(0).integers(0, 256, (60, 60), np.uint8)
    photo[30:] = 128  # level seams are free only after the others have paid for the noise
    photo[:, :20] = np.random.default_rng(1).integers(0, 256, (60, 20))
    photo[:30, 20:] = 128
    photo[:30, 20:30] = photo[:30, :10]
    for pixels in (photo, photo.T):
        carver = Carver(pixels, "gradient", window=1, pure=True)
        first, second = (order.sheet.is_turned for order, _ in carver.passes((30, 30)))
        costs = []
        for middle in ((30, 60), (60, 30)):
            halfway = carver.to(middle)
            orders = [
                *carver.passes(middle),
                *Carver(halfway, "gradient", window=1, pure=True).passes((30, 30)),
            ]
            costs.append(sum(seam.cost for order, _ in orders for seam in order.first(30)))
        assert first != second and costs[first] < costs[second]


@pytest.mark.parametrize("fast", [False, True])
def test_odd_shapes_and_targets(fast):
    rng = np.random.default_rng(0)
    for _ in range(40):
        rows, columns = rng.integers(1, 12, 2).tolist()
        size = int(rng.integers(1, 4 * columns + 1)), int(rng.integers(1, 4 * rows + 1))
        photo = rng.integers(50, 200, (rows, columns, 3), np.uint8)
        result = carve(photo, size, pure=True, fast=fast)
        assert result.shape[1::-1] == size and 50 <= result.min() <= result.max() < 200


def test_threads_get_the_same_result(scene):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: carve(scene, (50, 40), "gradient", pure=True), range(8)))
    assert len({result.tobytes() for result in results}) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": (0, 10)}, "not a size"),
        ({"size": (10.5, 10)}, "not a size"),
        ({"size": "50x60"}, "not a size"),
        ({"size": (400, 60)}, "at most 4 times"),
        ({"energy": "entropie"}, "Did you mean 'entropy'"),
        ({"window": 8}, "odd number"),
        ({"sigma": float("nan")}, "sigma cannot"),
        ({"protect": np.eye(30)}, "is 30x30 pixels, but the photo is 90x60"),
        ({"remove": np.zeros((60, 90))}, "marks nothing"),
        (
            {"size": (30, 60), "protect": np.tile(np.arange(90) < 40, (60, 1))},
            "past 40, every seam",
        ),
        ({"remove": np.indices((60, 90)).min(0) == 0}, "no seams can take out"),
    ],
)
def test_bad_input_is_explained(scene, options, message):
    with pytest.raises(InputError, match=message):
        carve(scene, pure=True, **options)


def test_jobs_past_the_limits_are_refused_before_any_search():
    with pytest.raises(InputError, match="16,000 a side"):
        carve(np.zeros((2, 16_001), np.uint8), (100, 2))
    with pytest.raises(InputError, match="Use --fast"):
        carve(np.zeros((6000, 8000), np.uint8), (100, 100))


def test_the_command_writes_sizes_and_pictures(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(scene).save("in.png")
    drawings = "--seams s.png --energy-map e.png --cost-map c.png --animation a.gif".split()  # noqa: SIM905
    assert command("in.png", "--size", "70 X 60, 50×40", "--pure", "--out", "o.png", *drawings) == 0
    np.testing.assert_array_equal(Image.open("o-50x40.png"), carve(scene, (50, 40), pure=True))
    left = (np.array(Image.open("s.png")) != pictures.REMOVED).any(2)
    np.testing.assert_array_equal(scene[left].reshape(60, 70, 3), Image.open("o-70x60.png"))
    energy = np.array(Image.open("e.png"))
    assert energy[30, 40] == 0 and energy[30, 10] > 200
    best = (np.array(Image.open("c.png")) == 255).all(2)
    assert best.any(1).all() and best[30, 30:50].any()
    with Image.open("a.gif") as film:
        assert film.n_frames == 21


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--out o.png", "give a --size"),
        ("--size big --out o.png", "'big' is not a size"),
        ("--size 50x60 --out in.png", "one of the inputs"),
        ("--size 50x60 --out o.png --seams o.png", "two outputs"),
        ("--size 50x60 --out o.png --animation a.mp4", ".gif or .webp"),
        ("--size 50x60,900x60 --out o.png", "too large"),
    ],
)
def test_a_bad_command_writes_nothing(scene, tmp_path, monkeypatch, capsys, words, message):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(scene).save("in.png")
    assert command("in.png", *words.split()) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["in.png"]


def test_carving_works_where_compiled_code_cannot_be_cached(tmp_path):
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    code = (
        "import numpy; from everysize.seams.paths import disturbed\n"
        "print(disturbed(numpy.array([5]), 9, 1).tolist(), disturbed.stats.cache_path)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | nowhere)
    assert printed.strip() == b"[[4], [6]] None"
