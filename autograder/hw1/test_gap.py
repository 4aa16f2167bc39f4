"""Question 4: the generalization gap.

A plain loop may take 100 µs a point, so each simulation is chosen to show the most for its points.
"""

from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_mapping, as_real, as_reals, close_to

from .strategies import Pair, deltas, pairs, whole_numbers

TEN = set(range(10))
HANDOUT = Pair({0, 1}, {0, 1, 2}, 4)
# An error of 3/4 on two bits moves most, for its cost, when the bits are biased.
SENSITIVE = Pair(set(), {0, 1}, 2)

gap_law = cache(theory.gap_distribution)


def simulate(student, pair, sizes, trials, rng):
    result = student.simulate_gap(*pair, sizes, trials, rng)
    gaps = as_mapping(result)
    has_the_sizes = set(gaps) == set(sizes)
    assert has_the_sizes, "The keys must be the sample sizes, and nothing else."
    return {m: as_reals(gaps[m], length=trials) for m in sizes}


def assert_gaps(student, own, stats, pair, sizes, trials, rng):
    error = theory.true_error(*pair)
    believed = as_real(own.true_error(*pair)) if own else error
    if not 0 <= believed <= 1:
        pytest.skip("no simulation can be right given such an error")
    gaps = simulate(student, pair, sizes, trials, rng)
    for m in sizes:
        try:
            stats.assert_distribution(gaps[m], gap_law(believed, m))
        except AssertionError:
            if not own:
                raise
            # Not coins with the student's own error, but perhaps real points measured against it.
            stats.assert_distribution(gaps[m], real_points_law(error, believed, m))
    return gaps


def real_points_law(error, believed, m):
    return np.abs(np.arange(m + 1) / m - believed), theory.binomial_probabilities(error, m)


@pytest.mark.points(5)
@settings(max_examples=40)
@given(pair=pairs())
@example(pair=HANDOUT)
@example(pair=Pair({0, 1, 2}, {0, 1}, 4))
@example(pair=Pair({0}, {1}, 2))
@example(pair=Pair({0, 1}, {1, 2}, 3))
def test_true_error(student, pair):
    """true_error is the exact probability that the two conjunctions disagree."""
    assert student.true_error(*pair) == close_to(theory.true_error(*pair))


@pytest.mark.points(2)
@pytest.mark.parametrize(
    "pair",
    [
        *(Pair(set(h), set(c), 1) for h, c in product([[], [0]], repeat=2)),
        *(Pair(h, c, 10) for h, c in [(set(), TEN), (TEN, set()), (TEN, TEN), (TEN - {9}, TEN)]),
        Pair({9}, {8}, 10),
        Pair(set(), set(), 3),
        Pair({2}, {2}, 3),
    ],
)
def test_true_error_at_the_edges(student, pair):
    """true_error is right for empty, equal and full conjunctions, with 1 or 10 variables."""
    assert student.true_error(*pair) == close_to(theory.true_error(*pair))


@pytest.mark.points(4)
@pytest.mark.builds_on("true_error")
@settings(max_examples=6)
@given(
    pair=pairs(),
    sizes=st.lists(st.integers(1, 12), min_size=1, max_size=3, unique=True),
    trials=st.integers(1, 3),
)
@example(pair=HANDOUT, sizes=[10], trials=5)
@example(pair=HANDOUT, sizes=[25, 3, 10], trials=2)
@example(pair=Pair({0}, set(), 1), sizes=[1, 3], trials=1)
@example(pair=Pair({0}, {0}, 1), sizes=[2], trials=3)
@example(pair=Pair(set(), set(), 2), sizes=[5], trials=2)
@example(pair=Pair(set(), TEN, 10), sizes=[7], trials=2)
def test_gaps_are_possible_values(student, own, stats, pair, sizes, trials, rng):
    """simulate_gap gives, for each size, n_trials values of |training error - true error|."""
    assert_gaps(student, own, stats, pair, sizes, trials, rng)


@pytest.mark.points(5)
@pytest.mark.builds_on("true_error")
@pytest.mark.parametrize(
    ("pair", "sizes", "trials"),
    [
        (Pair({0}, {0, 1}, 2), [3], 200),  # Without replacement, two errors could not occur.
        (Pair({9}, {8}, 10), [300], 1),  # Errors of both kinds, on the last of ten variables.
        (Pair(set(), {0}, 1), [2], 80),
        (HANDOUT, [25, 10], 30),
        (SENSITIVE, [1], 5000),
    ],
)
def test_gaps_follow_their_distribution(student, own, stats, pair, sizes, trials, rng):
    """The gaps are those of fresh uniform samples, drawn with replacement."""
    for gaps in assert_gaps(student, own, stats, pair, sizes, trials, rng).values():
        stats.assert_independent(gaps)


@pytest.mark.points(2)
@pytest.mark.builds_on("true_error")
@pytest.mark.parametrize(
    ("pair", "size"),
    [(Pair({0}, set(), 1), 2503), (SENSITIVE, 5000)],  # A prime: no smaller sample fits its values.
)
def test_gaps_of_large_samples(student, own, stats, pair, size, rng):
    """simulate_gap is right for samples of up to 5000 points."""
    assert_gaps(student, own, stats, pair, [size], 1, rng)


@pytest.mark.points(2)
@pytest.mark.builds_on("true_error")
def test_samples_are_independent(student, own, stats, rng):
    """No two trials share points, whether of one sample size or of two."""
    gaps = assert_gaps(student, own, stats, Pair({0, 1}, {0, 1, 2}, 3), [2, 3], 720, rng)
    # With so few errors the gap grows with their count, so that shared points show.
    stats.assert_independent(gaps[2])
    stats.assert_independent(gaps[3])
    stats.assert_independent(gaps[2], gaps[3])
    # If each size restarts one stream of points, these trials are the ones that share them.
    stats.assert_independent(
        np.concatenate([gaps[2][0::3], gaps[2][2::3]]),
        np.concatenate([gaps[3][0:480:2], gaps[3][1:480:2]]),
    )


@pytest.mark.points(3)
@settings(max_examples=50)
@given(m=whole_numbers(9), delta=deltas)
@example(m=100, delta=0.05)
def test_hoeffding_bound(student, m, delta):
    """hoeffding_bound is sqrt(ln(2/δ) / (2m))."""
    assert student.hoeffding_bound(m, delta) == close_to(theory.hoeffding_radius(m, delta))


@pytest.mark.points(2)
@pytest.mark.parametrize(("m", "delta"), list(product([1, 2, 10**9], [0.5, 1e-9])))
def test_hoeffding_bound_at_the_edges(student, m, delta):
    """hoeffding_bound is right at the ends of each range, and is not capped at 1."""
    assert student.hoeffding_bound(m, delta) == close_to(theory.hoeffding_radius(m, delta))
