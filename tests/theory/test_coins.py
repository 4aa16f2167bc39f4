from fractions import Fraction
from itertools import product
from math import comb, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacgrade import theory

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def masses(m, p):
    return [comb(m, k) * p**k * (1 - p) ** (m - k) for k in range(m + 1)]


def test_known_values():
    assert theory.deviation_probability(10, 0.5, 0.1) == pytest.approx(772 / 1024)
    assert theory.chebyshev_tail(100, 0.5, 0.1) == pytest.approx(0.25)
    assert theory.hoeffding_tail(100, theory.hoeffding_radius(100, 0.05)) == pytest.approx(0.05)
    mean = theory.fewest_heads_probabilities(1000, 10, 0.5) @ np.arange(11) / 10
    assert round(mean, 6) == 0.037644


@seeded
@given(st.sampled_from([1, 7, 10, 20, 25, 50, 100]), st.integers(0, 100), st.integers(1, 99))
def test_deviations_match_rational_arithmetic_and_obey_both_bounds(m, percent, margin):
    p, epsilon = Fraction(percent, 100), Fraction(margin, 100)
    exact = sum(mass for k, mass in enumerate(masses(m, p)) if abs(Fraction(k, m) - p) >= epsilon)
    p, epsilon = float(p), float(epsilon)
    assert theory.deviation_probability(m, p, epsilon) == pytest.approx(exact, rel=1e-10, abs=0)
    assert exact - 1e-12 <= theory.chebyshev_tail(m, p, epsilon) <= 1
    assert exact <= theory.hoeffding_tail(m, epsilon) <= 1


@pytest.mark.parametrize("p", [0, 0.3, 1])
def test_fewest_heads_match_every_outcome_of_three_coins(p):
    chances, one_coin = np.zeros(5), masses(4, p)
    for heads in product(range(5), repeat=3):
        chances[min(heads)] += prod(one_coin[k] for k in heads)
    assert theory.fewest_heads_probabilities(3, 4, p) == pytest.approx(chances)


@seeded
@given(st.integers(1, 30), st.integers(1, 40), st.integers(1, 99))
def test_fewest_heads_keep_their_digits_in_both_tails(n_coins, m, percent):
    one_coin = masses(m, Fraction(percent, 100))
    all_reach = [sum(one_coin[k:]) ** n_coins for k in range(m + 2)]
    exact = [float(all_reach[k] - all_reach[k + 1]) for k in range(m + 1)]
    found = theory.fewest_heads_probabilities(n_coins, m, percent / 100)
    assert found == pytest.approx(exact, rel=1e-9, abs=1e-300)


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (theory.deviation_probability, (10, 1.5, 0.1), "p"),
        (theory.chebyshev_tail, (10, 0.5, 0), "epsilon"),
        (theory.hoeffding_tail, (0, 0.1), "m"),
        (theory.fewest_heads_probabilities, (0, 10, 0.5), "n_coins"),
    ],
)
def test_bad_arguments_are_named(function, arguments, name):
    with pytest.raises(ValueError, match=f"{name} must"):
        function(*arguments)
