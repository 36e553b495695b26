import subprocess
import sys

import cv2
import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import everysize
from everysize.maps import MAPS, information, itti_koch

CLASSIC = [name for name in MAPS if name != "learned"]
ITTI_KOCH = ["itti-koch", "itti-koch-iterative"]


def grey_windows(side):
    """A ramp, noise and a flat patch, and the pixels in each window."""
    grey = np.random.default_rng(0).integers(0, 256, (18, 30), np.uint8)
    grey[:, :10], grey[:, 20:] = np.arange(10) * 3, 255
    windows = sliding_window_view(np.pad(grey, side // 2, "edge"), (side, side))
    return grey, windows.reshape(18, 30, -1).astype(int)


def peak(values):
    return np.unravel_index(values.argmax(), values.shape)[::-1]


@pytest.mark.parametrize(("side", "sigma"), [(9, 10), (3, 1), (5, 4.5), (9, 9.2), (11, 128)])
def test_information_potential_is_the_double_sum(side, sigma):
    grey, windows = grey_windows(side)
    differences = windows[..., None] - windows[..., None, :]
    kernel = np.exp(-(differences**2) / (2 * sigma**2)) / (np.sqrt(2 * np.pi) * sigma)
    expected = -np.log(kernel.mean((2, 3))) - np.log(np.sqrt(2 * np.pi) * sigma)
    np.testing.assert_allclose(information.renyi(grey, side, sigma), expected, atol=0.002)


@pytest.mark.parametrize("side", [3, 9, 17])
def test_shannon_entropy_is_that_of_each_histogram(side):
    grey, windows = grey_windows(side)
    values = information.shannon(grey, side)
    for at in np.ndindex(grey.shape):
        shares = np.unique(windows[at], return_counts=True)[1] / side**2
        assert values[at] == pytest.approx(-(shares * np.log(shares)).sum(), abs=1e-4)


def test_gradient_is_the_magnitude_in_any_direction():
    photo = np.zeros((40, 40), np.uint8)
    photo[:, 10:] += 200
    photo[30:] += 50
    values = everysize.importance(photo, "gradient")
    assert values[30, 25] / values[10, 10] == pytest.approx(0.25)
    assert values[30, 10] / values[10, 10] == pytest.approx(np.hypot(1, 0.25))
    assert values[10, 25] == 0


@pytest.mark.parametrize("name", ITTI_KOCH)
@pytest.mark.parametrize("odd_one", ["colour", "brightness", "orientation"])
def test_the_odd_one_out_pops_out(name, odd_one):
    photo = np.full((384, 512, 3), 40, np.uint8)
    for y in range(32, 384, 64):
        for x in range(32, 512, 64):
            odd = odd_one if (x, y) == (288, 160) else None
            colour = {"colour": (150, 20, 20), "brightness": (80, 255, 80)}.get(odd, (20, 150, 20))
            dx, dy = (18, 0) if odd == "orientation" else (0, 18)
            cv2.line(photo, (x - dx, y - dy), (x + dx, y + dy), colour, 7)
    assert peak(everysize.importance(photo, name)) == pytest.approx((288, 160), abs=16)


def test_peak_normalisation_multiplies_by_the_squared_lead():
    values = np.zeros((20, 20), np.float32)
    values[3, 3], values[10, 10:12], values[16, 4] = 10, 4, 2
    np.testing.assert_allclose(itti_koch.by_peaks(values), values / 10 * (1 - 0.3) ** 2, 1e-5)


def test_competition_leaves_a_sparser_map():
    from skimage.data import chelsea

    peaks, competed = (everysize.importance(chelsea(), name) for name in ITTI_KOCH)
    assert (competed > 0.1).mean() < (peaks > 0.1).mean() / 3


@pytest.mark.parametrize("name", CLASSIC)
def test_a_flat_photo_has_nothing_important(name):
    assert everysize.importance(np.full((60, 80, 3), (200, 30, 30), np.uint8), name).max() < 0.01


@pytest.mark.parametrize("name", CLASSIC)
@pytest.mark.parametrize("shape", [(1, 1), (2, 500), (400, 3)])
def test_any_shape_gives_a_map_in_range(name, shape):
    photo = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    values = everysize.importance(photo, name)
    assert values.shape == shape
    assert 0 <= values.min() <= values.max() <= 1


def test_no_map_needs_numba():
    code = (
        "import sys, numpy, everysize; sys.modules['numba'] = None\n"
        f"for name in {CLASSIC}: everysize.importance(numpy.eye(20), name)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
