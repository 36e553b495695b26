"""Each way of wrapping against trying every set of breaks."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from everysize.text import wrap

BLANK = 0.3


def case(seed):
    rng = np.random.default_rng(seed)
    words = rng.uniform(0.5, 4, rng.integers(1, 9))
    lengths = np.full((len(words) + 1,) * 2, np.inf)
    for start, end in combinations(range(len(words) + 1), 2):
        lengths[start, end] = words[start:end].sum() + (end - start - 1) * BLANK  # Eq. 4.11
    return lengths, rng.uniform(4, 12)


def every_wrapping(lengths, limit):
    last = len(lengths) - 1
    for count in range(last):
        for inner in combinations(range(1, last), count):
            if max(line_lengths(lengths, [0, *inner, last])) <= limit:
                yield [0, *inner, last]


def line_lengths(lengths, breaks):
    return [lengths[ends] for ends in pairwise(breaks)]


def ragged_cost(lines, limit):
    return sum((limit - line) ** 2 for line in lines)


def balanced_cost(lines, limit):  # Eq. 4.10
    return sum((b - a) ** 2 for a, b in pairwise(lines)) + (len(lines) - 1) * limit**2


@pytest.mark.parametrize(
    ("method", "cost"), [(wrap.raggedness, ragged_cost), (wrap.balanced, balanced_cost)]
)
def test_it_finds_the_cheapest_breaks(method, cost):
    for lengths, limit in map(case, range(150)):
        costs = {
            tuple(b): cost(line_lengths(lengths, b), limit) for b in every_wrapping(lengths, limit)
        }
        assert costs[tuple(method(lengths, limit))] == pytest.approx(min(costs.values()))


def test_greedy_fills_each_line_in_turn():
    for lengths, limit in map(case, range(150)):
        assert wrap.greedy(lengths, limit) == max(every_wrapping(lengths, limit))


def test_evenest_is_cheapest_for_each_line_count():
    for seed in range(150):
        lengths, _ = case(seed)
        penalties = np.random.default_rng(seed).uniform(-0.3, 0.6, len(lengths))
        total = np.diagonal(lengths, 1).sum()

        def cost(breaks, lengths=lengths, penalties=penalties, total=total):
            even = total / (len(breaks) - 1)
            return (
                np.square(line_lengths(lengths, breaks)).sum()
                + penalties[breaks[1:]].sum() * even**2
            )

        found = wrap.evenest(lengths, penalties, 5)
        assert [len(breaks) - 1 for breaks in found] == list(range(1, min(len(lengths), 6)))
        for breaks in found:
            rivals = [b for b in every_wrapping(lengths, np.inf) if len(b) == len(breaks)]
            assert cost(breaks) == pytest.approx(min(map(cost, rivals)))


@pytest.mark.parametrize("method", wrap.METHODS.values())
def test_a_word_that_is_too_long_fits_nowhere(method):
    assert method(case(3)[0], 0.4) is None
