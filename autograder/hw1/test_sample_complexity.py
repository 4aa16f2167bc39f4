"""Question 1: the two sample sizes."""

from itertools import product
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacgrade.checks import as_count, ceiling_of

from .strategies import deltas, epsilons, whole_numbers

CORNERS = list(product([0.5, 0.001], [0.5, 1e-9], [1, 2, 10**18]))
# Past 32 bits, past a float's 53, and where twice the size is near the top of 64.
LARGE_CLASSES = [(0.001, 0.05, size) for size in (2**31, 2**32 + 1, 2**53 + 1, 3**37, 10**18 - 1)]
arguments = st.tuples(epsilons, deltas, whole_numbers(18))


def realizable(epsilon, delta, size):
    return (log(size) + log(1 / delta)) / epsilon


def finite_class(epsilon, delta, size):
    return log(2 * size / delta) / (2 * epsilon**2)


def barely_past_whole(bound, power):
    """Arguments whose bound is just past, or just short of, a whole number: no fudge survives."""
    inputs = []
    for epsilon, delta, size in (0.3, 0.5, 1), (0.05, 0.05, 1000), (0.002, 1e-9, 10**18):
        for side in (2e-11, -2e-11):
            aim = round(bound(epsilon, delta, size)) * (1 + side)
            inputs.append(((bound(1, delta, size) / aim) ** (1 / power), delta, size))
    return inputs


def assert_sizes(student, function, bound, inputs):
    for given_arguments, size in zip(inputs, student.each(function, inputs), strict=True):
        assert size == ceiling_of(bound(*given_arguments))


@pytest.mark.points(4)
def test_realizable_known_values(student):
    """sample_complexity_realizable gives the textbook values."""
    published = {(0.1, 0.05, 973): 99, (0.1, 0.05, 3**10): 140, (0.1, 0.02, 3**10): 149}
    for given_arguments, size in published.items():
        assert as_count(student.sample_complexity_realizable(*given_arguments)) == size


@pytest.mark.points(5)
@given(inputs=arguments)
def test_realizable_is_the_least_size(student, inputs):
    """sample_complexity_realizable is the least whole number that meets the bound."""
    assert student.sample_complexity_realizable(*inputs) == ceiling_of(realizable(*inputs))


@pytest.mark.points(3)
def test_realizable_edges(student):
    """sample_complexity_realizable is right at the ends of each range, and near whole numbers."""
    inputs = CORNERS + LARGE_CLASSES + barely_past_whole(realizable, 1)
    assert_sizes(student, student.sample_complexity_realizable, realizable, inputs)


@pytest.mark.points(4)
def test_finite_class_known_values(student):
    """sample_complexity_finite_class gives the textbook values."""
    published = {(0.05, 0.03, 10): 1301, (0.05, 0.03, 100): 1761, (0.05, 0.05, 1000): 2120}
    for given_arguments, size in published.items():
        assert as_count(student.sample_complexity_finite_class(*given_arguments)) == size


@pytest.mark.points(6)
@given(inputs=arguments)
def test_finite_class_is_the_least_size(student, inputs):
    """sample_complexity_finite_class is the least whole number that meets the bound."""
    assert student.sample_complexity_finite_class(*inputs) == ceiling_of(finite_class(*inputs))


@pytest.mark.points(3)
def test_finite_class_edges(student):
    """sample_complexity_finite_class is right at the ends of each range, and near whole numbers."""
    inputs = CORNERS + LARGE_CLASSES + barely_past_whole(finite_class, 2)
    assert_sizes(student, student.sample_complexity_finite_class, finite_class, inputs)
