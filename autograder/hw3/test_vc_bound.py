"""Question 4: Sauer's bound, the VC bound, and solving it for m."""

from itertools import product
from math import log, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_count, as_real, close_to

from .strategies import Case, examples, log_uniform, results, sizes

ROUNDING = 1e-12
LARGEST_SIZE = theory.vc_sample_size(50, 0.01, 1e-9)
deltas = log_uniform(1e-9, 0.5)


def sauer_case(d, m):
    return Case((d, m), theory.sauer_bound(d, m))


def gap_case(d, m, delta):
    return Case((d, m, delta), theory.vc_gap_bound(d, m, delta))


def size_case(d, epsilon, delta):
    """Expects one size, or two where the bound is within rounding error of ε."""
    least = {theory.vc_sample_size(d, epsilon * (1 + side * ROUNDING), delta) for side in (1, -1)}
    return Case((d, epsilon, delta), sorted(least))


def barely_met(d, m, delta):
    """An ε just above the bound at m, and one just below it: no fudge survives both."""
    gap = theory.vc_gap_bound(d, m, delta)
    return [size_case(d, gap * (1 + side), delta) for side in (1e-10, -1e-10)]


def assert_gap(student, own, case):
    d, m, delta = case.arguments
    expected = case.expected
    if own:
        growth = own.sauer_bound(d, 2 * m)
        growth = growth if type(growth) is int else as_real(growth)
        if growth < 1:
            pytest.skip("no bound follows from such a count")
        expected = sqrt(8 / m * (log(growth) + log(4 / delta)))
    assert student.vc_gap_bound(d, m, delta) == close_to(expected)


def is_least_by_own_bound(own, m, d, epsilon, delta):
    def excess(size):
        return as_real(own.vc_gap_bound(d, size, delta)) / epsilon - 1

    return 1 <= m <= 10**9 and excess(m) <= ROUNDING and (m == 1 or excess(m - 1) > -ROUNDING)


def assert_size(student, own, case):
    if own:
        # An exception that a search would meet is then charged to the bound, not to the search.
        d, epsilon, delta = case.arguments
        _, last = own.each(own.vc_gap_bound, [(d, 1, delta), (d, LARGEST_SIZE, delta)])
        if as_real(last) > epsilon:
            pytest.skip("a right search need not look so far")
    m = as_count(student.vc_sample_size(*case.arguments))
    if m in case.expected or (own and is_least_by_own_bound(own, m, *case.arguments)):
        return
    assert m == case.expected[0]


SMALL_SUMS = [
    sauer_case(d, m)
    for d, m in [(2, 200), (3, 10), (10, 30), *product(range(5), repeat=2), (50, 0), (50, 7)]
]


@pytest.mark.points(3)
def test_sauer_bound(student):
    """sauer_bound is the sum of the binomial coefficients up to d, also where m ≤ d."""
    for bound, expected in results(student, student.sauer_bound, SMALL_SUMS):
        assert as_count(bound) == expected


@pytest.mark.points(2)
@settings(max_examples=15)
@given(case=st.builds(sauer_case, st.integers(0, 50), sizes(9)))
@examples(
    sauer_case(d, m) for d, m in [(30, 60), (50, 50), (50, 51), *product([0, 3, 50], [2 * 10**9])]
)
def test_sauer_bound_is_exact(student, case):
    """sauer_bound is exact, however many digits it has."""
    assert as_count(student.sauer_bound(*case.arguments)) == case.expected


@pytest.mark.points(4)
@pytest.mark.builds_on("sauer_bound")
@settings(max_examples=25)
@given(case=st.builds(gap_case, st.integers(1, 12), sizes(6), deltas))
@examples([gap_case(2, 100, 0.05), gap_case(10, 50000, 0.01)])
def test_gap_bound(student, own, case):
    """vc_gap_bound is expression (3)."""
    assert_gap(student, own, case)


@pytest.mark.points(2)
@pytest.mark.builds_on("sauer_bound")
@pytest.mark.parametrize(
    "case", [gap_case(*corner) for corner in product([0, 50], [1, 30, 10**9], [0.5, 1e-9])]
)
def test_gap_bound_at_the_edges(student, own, case):
    """vc_gap_bound is right at the ends of each range, and is not capped at 1."""
    assert_gap(student, own, case)


# Counting up by ones passes this check, so it comes before those that would stop such a search.
@pytest.mark.points(3)
@pytest.mark.builds_on("vc_gap_bound")
@pytest.mark.parametrize(
    "case",
    [
        size_case(2, 0.5, 0.05),
        size_case(0, 0.5, 0.5),
        size_case(1, 0.3, 0.01),
        size_case(4, 0.45, 1e-9),
        *barely_met(1, 512, 0.1),
        *barely_met(3, 1000, 0.05),
    ],
)
def test_small_sample_sizes(student, own, case):
    """vc_sample_size is the least m that meets the bound, where that is a few thousand at most."""
    assert_size(student, own, case)


@pytest.mark.points(2)
@pytest.mark.builds_on("vc_gap_bound")
@settings(max_examples=8)
@given(case=st.builds(size_case, st.integers(0, 10), log_uniform(0.01, 0.5), deltas))
# The last needs millions, so that counting up by ones fails under every seed, not just some.
@examples([size_case(3, 0.1, 0.05), size_case(10, 0.05, 0.05), size_case(10, 0.01, 0.05)])
def test_sample_sizes(student, own, case):
    """vc_sample_size is the least m that meets the bound."""
    assert_size(student, own, case)


@pytest.mark.points(2)
@pytest.mark.builds_on("vc_gap_bound")
@pytest.mark.parametrize(
    "case",
    [
        size_case(0, 0.01, 1e-9),
        size_case(50, 0.5, 0.5),
        size_case(50, 0.01, 1e-9),
        *barely_met(5, 2**22, 0.05),
    ],
)
def test_sample_sizes_at_the_edges(student, own, case):
    """vc_sample_size is exact at the ends of each range, where m runs into the millions."""
    assert_size(student, own, case)
