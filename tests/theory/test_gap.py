import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacgrade.theory import binomial_probabilities, gap_distribution, hoeffding_radius, simulate_gap

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@pytest.mark.parametrize(
    ("m", "mean"), [(10, 0.08456), (100, 0.02651), (1000, 0.00834), (5000, 0.00373)]
)
def test_known_mean_gaps(m, mean):
    values, chances = gap_distribution(1 / 8, m)
    assert round(values @ chances, 5) == mean


def test_ties_on_the_lattice_survive_rounding():
    values, chances = gap_distribution(0.5, 10)
    assert values.tolist() == [0, 0.1, 0.2, 0.3, 0.4, 0.5]
    assert round(chances[values >= 0.1].sum(), 3) == 0.754


@seeded
@given(st.fractions(0, 1, max_denominator=20), st.integers(1, 40))
def test_distribution_matches_rational_arithmetic(error, m):
    exact = Counter()
    for k in range(m + 1):
        exact[abs(Fraction(k, m) - error)] += math.comb(m, k) * error**k * (1 - error) ** (m - k)
    gaps = sorted(+exact)
    values, chances = gap_distribution(float(error), m)
    assert values.tolist() == pytest.approx([float(gap) for gap in gaps], abs=1e-15)
    assert chances.tolist() == pytest.approx([float(exact[gap]) for gap in gaps], rel=1e-11, abs=0)


@seeded
@given(st.floats(0, 1), st.integers(1, 2000), st.floats(1e-9, 0.5))
def test_the_gap_exceeds_hoeffdings_radius_with_probability_at_most_delta(error, m, delta):
    radius = hoeffding_radius(m, delta)
    values, chances = gap_distribution(error, m)
    assert chances[values > radius].sum() <= delta
    assert 2 * math.exp(-2 * m * radius**2) == pytest.approx(delta, rel=1e-9)


def test_simulation_follows_the_exact_law():
    trials = 20_000
    gaps = simulate_gap({0, 1}, {0, 1, 2}, 4, [100, 1, 12], trials, np.random.default_rng(0))
    assert list(gaps) == [100, 1, 12]
    for m, drawn in gaps.items():
        values, chances = gap_distribution(1 / 8, m)
        assert drawn.shape == (trials,)
        assert np.isin(drawn, values).all()
        observed = (drawn[:, None] <= values).mean(axis=0)
        # The Dvoretzky-Kiefer-Wolfowitz band has Hoeffding's radius.
        assert np.abs(observed - chances.cumsum()).max() < hoeffding_radius(trials, 1e-6)


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda rng: hoeffding_radius(0, 0.1), "m"),
        (lambda rng: hoeffding_radius(5, 0), "delta"),
        (lambda rng: gap_distribution(1.5, 3), "error"),
        (lambda rng: simulate_gap({0}, {1}, 2, [0], 1, rng), "sample_sizes"),
        (lambda rng: simulate_gap({0}, {1}, 2, [3, 3], 1, rng), "sample_sizes"),
        (lambda rng: simulate_gap({0}, {1}, 2, [3], 0, rng), "n_trials"),
        (lambda rng: simulate_gap({0}, {1}, 2, [3], 1, 42), "rng"),
    ],
)
def test_bad_arguments_are_named(call, name):
    with pytest.raises(ValueError, match=f"{name} must"):
        call(np.random.default_rng(0))


@seeded
@given(st.fractions(0, 1, max_denominator=20), st.integers(1, 60))
def test_binomial_probabilities_match_rational_arithmetic(p, m):
    exact = [float(math.comb(m, k) * p**k * (1 - p) ** (m - k)) for k in range(m + 1)]
    assert binomial_probabilities(float(p), m) == pytest.approx(exact, rel=1e-10, abs=0)


def test_binomial_probabilities_outlast_the_range_of_floats():
    chances = binomial_probabilities(0.5, 5000)
    for k in (1500, 2500):
        assert chances[k] == pytest.approx(math.comb(5000, k) / 2**5000, rel=1e-9, abs=0)
    assert chances.sum() == pytest.approx(1)


@pytest.mark.parametrize(("p", "m", "name"), [(1.5, 10, "p"), (0.5, 0, "m")])
def test_binomial_probabilities_name_a_bad_argument(p, m, name):
    with pytest.raises(ValueError, match=f"{name} must"):
        binomial_probabilities(p, m)
