"""The thesis's chapter 3, against its equations written out one pixel at a time."""

import cv2
import numpy as np
import pytest
from scipy.stats import multivariate_normal

import everysize
from everysize.maps import crf, surround
from everysize.maps.text_spot import SPOTS, choose_text_box
from everysize.model.geometry import Box

CRF_MAPS = ["crf", "icrf", "bcrf", "bicrf", "pcrf", "picrf", "pbcrf", "pbicrf"]
MIXTURE = surround.Mixture(
    np.array([0.5, 0.3, 0.2]),
    np.array([[0.0, 0, 100], [30, -10, 140], [-20, 25, 70]]),
    np.array([[[90.0, 20, 0], [20, 60, 10], [0, 10, 200]], np.eye(3) * 40, np.diag([9, 80, 30])]),
)


@pytest.fixture
def features():
    pixels = np.random.default_rng(1).normal((0, 0, 100), 18, (7, 9, 3))
    pixels[3, 4] = MIXTURE.means[0]
    return pixels


def terms_of_3_11(p):
    """The spring's term and gravity's."""
    _, mean, covariance = max(
        zip(*MIXTURE, strict=True), key=lambda k: k[0] * multivariate_normal(k[1], k[2]).pdf(p)
    )
    d = p - mean
    if not d.any():
        return 0, 0
    g = 1 / (d @ np.linalg.inv(covariance) @ d)
    return d @ d, 0.5 * 12 * g * np.sqrt(d @ covariance @ d)


def test_independent_map_minimises_equation_3_10(features, monkeypatch):
    monkeypatch.setattr(surround, "fit", lambda points: MIXTURE)
    alpha, tries = crf.relevance(features, None, coupled=False), np.linspace(0, 1, 2001)
    for at in np.ndindex(alpha.shape):
        spring, gravity = terms_of_3_11(features[at])
        energy = 2 * gravity * tries + spring * (tries - 1) ** 2
        assert alpha[at] == pytest.approx(tries[energy.argmin()], abs=1e-3)
    assert (alpha == 0).sum() > 1 and alpha.max() > 0.9


def test_coupled_map_solves_equation_3_17(features):
    places = list(np.ndindex(features.shape[:2]))
    system, nu = np.eye(len(places)), np.zeros(len(places))
    for row, (y, x) in enumerate(places):
        spring, gravity = terms_of_3_11(features[y, x])
        near = [i for i, (v, u) in enumerate(places) if abs(v - y) + abs(u - x) == 1]
        denominator = max(spring, crf.MIN_STIFFNESS) + 25 * len(near)
        nu[row] = max((spring - gravity) / denominator, 0)
        system[row, near] = -25 / denominator
    solved = crf.solve_coupled(*crf.forces(features, MIXTURE))
    np.testing.assert_allclose(solved.ravel(), np.linalg.solve(system, nu), atol=1e-3)


def test_boundaries_are_two_percent_of_the_strongest_gradient():
    features = np.zeros((5, 30, 3))
    features[:, 5:, 0] += 100
    features[:, 15:, 1] += 2.5
    features[:, 25:, 2] += 1.5
    assert np.flatnonzero(crf.boundaries(features)[2]).tolist() == [4, 5, 14, 15]


def test_the_fit_recovers_a_known_mixture():
    rng = np.random.default_rng(0)
    points = np.vstack(
        [rng.multivariate_normal(m, c, int(w * 6000)) for w, m, c in zip(*MIXTURE, strict=True)]
    )
    fitted = surround.fit(points)
    order = np.argsort(-fitted.weights)
    np.testing.assert_allclose(fitted.weights[order], MIXTURE.weights, atol=0.02)
    np.testing.assert_allclose(fitted.means[order], MIXTURE.means, atol=1)
    ridged = MIXTURE.covariances + surround.RIDGE * np.eye(3)
    np.testing.assert_allclose(fitted.covariances[order], ridged, rtol=0.15, atol=6)


def test_samples_come_from_the_frame_and_from_under_the_text():
    y, x = np.mgrid[:150, :200]
    places = np.dstack([x, y, x]).astype(float)
    chances = surround.surround_chances(150, 200)
    assert np.count_nonzero(chances[75]) == np.count_nonzero(chances[:, 100]) == 2 * 15
    assert chances[0, 0] > chances[75, 0] > chances[75, 14]
    samples = surround.sample(places, Box(0.4, 0.4, 0.1, 0.2), np.random.default_rng(0)).astype(int)
    inner = samples[chances[samples[:, 1], samples[:, 0]] == 0]
    assert (*inner.min(0)[:2], *inner.max(0)[:2]) == (80, 60, 99, 89)


@pytest.mark.parametrize("name", CRF_MAPS)
def test_a_product_on_plain_white_does_not_flood_the_backdrop(name):
    photo = np.full((240, 320, 3), 255, np.uint8)
    cv2.circle(photo, (200, 120), 40, (180, 30, 40), -1)
    values = everysize.importance(photo, name)
    distance = np.hypot(*(np.mgrid[:240, :320] - np.array([120, 200])[:, None, None]))
    assert values[distance > 56].max() < 0.02
    assert values[abs(distance - 39) < 1].mean() > 0.5
    assert (values[120, 200] > 0.95) == ("b" not in name)
    np.testing.assert_array_equal(values, everysize.importance(photo, name))


def test_what_lies_under_the_text_becomes_background():
    photo = np.full((200, 300, 3), 230, np.uint8)
    photo[70:130, 60:130], photo[70:130, 170:240] = (200, 30, 30), (30, 30, 200)
    plain = everysize.importance(photo, "crf")
    poster = everysize.importance(photo, "pcrf", text_box=(70, 80, 50, 40))
    assert min(plain[100, 95], plain[100, 205], poster[100, 205]) > 0.9
    assert poster[100, 95] < 0.05


@pytest.mark.parametrize("spot", SPOTS)
def test_text_goes_to_the_one_clear_spot(spot):
    importance = np.ones((100, 100))
    importance[spot.scaled(100, 100).slices] = 0
    assert choose_text_box(importance) == spot
