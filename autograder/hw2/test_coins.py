"""Question 3: the luckiest of many coins, and the union bound."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_reals, close_to

from .strategies import drawn_rows, hundredths, own_chances, rows


@cache
def fewest_law(n_coins, m, p):
    if p in (0, 1):
        return [m * p], [1]
    return np.arange(m + 1), theory.fewest_heads_probabilities(n_coins, m, p)


def one_coin(_n_coins, m, p, k):
    return float(theory.binomial_probabilities(p, m)[: k + 1].sum())


@st.composite
def crowds(draw):
    """k lies in the lower tail, where the answers are neither 0 nor 1."""
    m, p = draw(st.integers(1, 18)), draw(hundredths(20, 90))
    k = max(0, round(m * p - draw(st.integers(1, 3)) * (m * p * (1 - p)) ** 0.5))
    return draw(st.integers(1, 5) | st.integers(1, 1000)), m, p, k


EDGES = rows(
    one_coin,
    [
        (1, 1, 0.3, 0),
        (1, 1, 0.3, 1),
        (3, 6, 0.7, 2),
        (5, 4, 0.0, 0),
        (5, 4, 1.0, 3),
        (5, 4, 1.0, 4),
        (1000, 10, 0.5, 1),
        # A loop that works out one coin's chance again for each coin is right, and must fit.
        (1000, 40, 0.5, 8),
        (50, 100, 0.5, 36),
        (100, 100, 0.075, 0),
        (20, 100, 0.5, 100),
    ],
)


def assert_fewest(student, stats, experiment, trials, rng):
    counts = as_reals(student.simulate_fewest_heads(*experiment, trials, rng), length=trials)
    stats.assert_distribution(counts, fewest_law(*experiment))
    return counts


def chance_of_one(own, row):
    (_, m, p, k), chance = row
    if own and (chance := own_chances(own, m, p)[: k + 1].sum()) > 1 + 1e-9:
        pytest.skip("nothing can be built on such probabilities")
    return chance


def assert_some_coin(student, own, row):
    expected = 1 - (1 - chance_of_one(own, row)) ** row.arguments[0]
    assert student.some_coin_probability(*row.arguments) == close_to(expected)


def assert_union(student, own, row):
    expected = min(1, row.arguments[0] * chance_of_one(own, row))
    assert student.union_bound(*row.arguments) == close_to(expected)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    ("experiment", "trials"),
    [
        ((1, 1, 0.5), 1),
        ((2, 7, 0.9), 5),
        ((3, 4, 0.0), 2),
        ((3, 4, 1.0), 2),
        ((2, 100, 0.8), 3),
        ((1000, 10, 0.9), 1),
    ],
)
def test_simulation_at_the_edges(student, stats, experiment, trials, rng):
    """simulate_fewest_heads gives n_trials possible counts, at the ends of each range."""
    assert_fewest(student, stats, experiment, trials, rng)


@pytest.mark.points(4)
@pytest.mark.parametrize(
    ("experiment", "trials"),
    [((2, 3, 0.7), 1000), ((1, 1, 0.3), 2000), ((3, 2, 0.5), 600), ((25, 8, 0.6), 60)],
)
def test_simulation_follows_its_distribution(student, stats, experiment, trials, rng):
    """The counts are the fewest heads in fresh, independent runs of the experiment."""
    stats.assert_independent(assert_fewest(student, stats, experiment, trials, rng))


@pytest.mark.points(3)
@pytest.mark.builds_on("heads_probability")
@settings(max_examples=20)
@given(row=drawn_rows(one_coin, crowds()))
def test_some_coin(student, own, row):
    """some_coin_probability is the exact chance that some coin shows at most k heads."""
    assert_some_coin(student, own, row)


@pytest.mark.points(1)
@pytest.mark.builds_on("heads_probability")
@pytest.mark.parametrize("row", EDGES)
def test_some_coin_at_the_edges(student, own, row):
    """some_coin_probability is right at the ends of each range."""
    assert_some_coin(student, own, row)


@pytest.mark.points(2)
@pytest.mark.builds_on("heads_probability")
@settings(max_examples=20)
@given(row=drawn_rows(one_coin, crowds()))
def test_union_bound(student, own, row):
    """union_bound is the bound that (7) gives, or 1 if that is less."""
    assert_union(student, own, row)


@pytest.mark.points(1)
@pytest.mark.builds_on("heads_probability")
@pytest.mark.parametrize("row", EDGES)
def test_union_bound_at_the_edges(student, own, row):
    """union_bound is right at the ends of each range."""
    assert_union(student, own, row)
