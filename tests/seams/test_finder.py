"""The compiled, incremental search against one that recomputes everything for each seam."""

from itertools import islice

import cv2
import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from everysize.maps import information
from everysize.seams.energy import Energy
from everysize.seams.finder import PROTECT, Field, Finder
from everysize.seams.local import NAT

LOCAL = ["gradient", "entropy", "ip", "forward"]


def picture(rows, columns, seed=0):
    noise = np.random.default_rng(seed).integers(0, 256, (rows, columns), np.uint8)
    grey = cv2.blur(noise, (3, 3))
    grey[rows // 2 :, columns // 2 : columns // 2 + 8] = 255  # ties
    return grey


def windows(plane, side):
    padded = np.pad(plane.astype(int), side // 2, "edge")
    return sliding_window_view(padded, (side, side)).reshape(*plane.shape, -1)


def without(plane, seam):
    return plane[np.arange(plane.shape[1]) != seam[:, None]].reshape(len(plane), -1)


def naive_costs(energy, grey, forward):
    """Eq. 5, with Rubinstein's forward terms if asked."""
    cost, grey = energy.astype(int), grey.astype(int)
    for y in range(1, len(cost)):
        for x in range(cost.shape[1]):
            cost[y, x] += min(
                cost[y - 1, u] + (forward and u != x) * abs(grey[y - 1, x] - grey[y, u])
                for u in range(max(x - 1, 0), min(x + 2, cost.shape[1]))
            )
    return cost


@pytest.mark.parametrize("side", [1, 9])
def test_gradient_is_equation_1_summed_over_the_window(side):
    grey = picture(20, 31)
    padded = np.pad(grey.astype(int), 1, "edge")
    slope = abs(padded[1:-1, 2:] - padded[1:-1, :-2]) + abs(padded[2:, 1:-1] - padded[:-2, 1:-1])
    found = Finder(Field(grey), Energy("gradient", side)).energy.now
    np.testing.assert_array_equal(found, windows(slope, side).sum(2))


@pytest.mark.parametrize(("side", "sigma"), [(9, 10), (3, 1), (13, 40)])
def test_information_potential_is_the_double_sum(side, sigma):
    grey = picture(16, 24)
    levels = windows(grey, side)
    kernel = np.exp(-((levels[..., None] - levels[..., None, :]) ** 2) / (2 * sigma**2))
    found = Finder(Field(grey), Energy("ip", side, sigma)).energy.now / NAT
    np.testing.assert_allclose(found, -np.log(kernel.mean((2, 3))), atol=0.002)


@pytest.mark.parametrize("side", [3, 9, 31])
def test_entropy_is_the_entropy_map(side):
    grey = picture(20, 31)
    found = Finder(Field(grey), Energy("entropy", side)).energy.now / NAT
    np.testing.assert_allclose(found, information.shannon(grey, side), atol=0.0005)


@pytest.mark.parametrize("name", LOCAL)
@pytest.mark.parametrize(
    ("shape", "side"), [((26, 40), 9), ((30, 22), 3), ((1, 9), 9), ((3, 6), 15)]
)
@pytest.mark.parametrize("marked", [False, True])
def test_mending_equals_recomputing_down_to_the_last_column(name, shape, side, marked):
    grey, energy = picture(*shape, seed=side), Energy(name, side)
    marks = (np.random.default_rng(2).random(shape) < 0.05 * marked).astype(np.int8)
    finder = Finder(Field(grey, marks=marks if marked else None), energy)
    for seam in finder:
        fresh = Finder(Field(grey), energy).energy.now + marks.astype(int) * PROTECT
        costs = naive_costs(fresh, grey, name == "forward")
        np.testing.assert_array_equal(finder.energy.now[:, : finder.width], fresh)
        np.testing.assert_array_equal(finder.cost.now[:, : finder.width], costs)
        rows, columns = np.arange(len(grey)), seam.columns
        paid = fresh[rows, columns].sum()
        if name == "forward":
            steps = abs(grey[rows[:-1], columns[1:]].astype(int) - grey[rows[1:], columns[:-1]])
            paid += steps[np.diff(columns) != 0].sum()
        assert paid == seam.cost == costs[-1].min()
        assert (abs(np.diff(columns)) <= 1).all()
        grey, marks = without(grey, columns), without(marks, columns)
    assert grey.size == 0


def test_a_map_is_carried_along_with_the_pixels():
    importance = np.random.default_rng(0).integers(0, 64, (15, 25)) / np.float32(64)
    grey = picture(15, 25)
    for seam in islice(Finder(Field(grey, importance), Energy("crf")), 20):
        assert seam.cost == naive_costs(importance * 4096, grey, False)[-1].min()
        importance = without(importance, seam.columns)


def test_tall_busy_photos_do_not_overflow():
    grey = (np.indices((6000, 4)).sum(0) // 2 % 2 * 255).astype(np.uint8)
    finder = Finder(Field(np.tile(grey, 10)), Energy("gradient", 31))
    seam = finder.best()
    assert seam.cost == sum(finder.energy.now[np.arange(6000), seam.columns].tolist())
    assert finder.cost.now.max() > 2**31
