"""Question 1: counting hypotheses."""

from itertools import product
from math import log

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_count, ceiling_of

from .strategies import answers, deltas, drawn_rows, epsilons, rows, whole_numbers


def agnostic(epsilon, delta, size):
    return 2 * (log(2 * size) - log(delta)) / epsilon**2


def barely_past_whole():
    """Arguments whose bound is just past, or just short of, a whole number: no fudge survives."""
    for epsilon, delta, size in (0.3, 0.5, 1), (0.05, 0.05, 1000):
        for side in (2e-11, -2e-11):
            aim = round(agnostic(epsilon, delta, size)) * (1 + side)
            yield (agnostic(1, delta, size) / aim) ** 0.5, delta, size


CONJUNCTIONS = rows(
    theory.count_short_conjunctions,
    [(1, 0), (1, 1), (1, 2), (3, 1000), (40, 40), (60, 25), (1000, 0), (1000, 3), (1000, 1000)],
)
TREES = rows(theory.count_trees, [(1, 0), (1, 1), (1, 8), (3, 4), (8, 8), (100, 0), (100, 8)])
SIZES = rows(
    agnostic,
    [
        *product([0.5, 0.001], [0.5, 1e-9], [1, 3**50, 10**305, 10**1000]),
        (0.1, 0.05, 2**63 - 1),
        *barely_past_whole(),
    ],
)


def assert_counts(student, function, table):
    for count, expected in answers(student, function, table):
        assert as_count(count) == expected


@pytest.mark.points(2)
@settings(max_examples=25)
@given(
    row=drawn_rows(
        theory.count_short_conjunctions,
        st.integers(1, 20).flatmap(lambda n: st.tuples(st.just(n), st.integers(0, n))),
    )
)
@example(row=rows(theory.count_short_conjunctions, [(4, 3)])[0])
def test_conjunctions(student, row):
    """count_conjunctions counts the conjunctions of at most k literals."""
    assert as_count(student.count_conjunctions(*row.arguments)) == row.expected


@pytest.mark.points(2)
def test_conjunctions_at_the_edges(student):
    """count_conjunctions is exact for k = 0, for k above n, and beyond floating point."""
    assert_counts(student, student.count_conjunctions, CONJUNCTIONS)


@pytest.mark.points(3)
@settings(max_examples=20)
@given(levels=st.lists(st.integers(1, 6) | st.integers(1, 1000), min_size=1, max_size=6))
@example(levels=[1])
@example(levels=[2])
@example(levels=[4, 1, 4])
@example(levels=[1] * 50)
@example(levels=[1000] * 50)
def test_stumps(student, levels):
    """count_stumps counts each distinct function once, the constant ones included."""
    assert as_count(student.count_stumps(levels)) == theory.count_threshold_stumps(levels)


@pytest.mark.points(3)
@settings(max_examples=20)
@given(row=drawn_rows(theory.count_trees, st.tuples(st.integers(3, 30), st.integers(0, 3))))
@example(row=rows(theory.count_trees, [(3, 3)])[0])
def test_trees(student, row):
    """count_trees counts the trees of at most that depth that repeat no test on a path."""
    assert as_count(student.count_trees(*row.arguments)) == row.expected


@pytest.mark.points(2)
def test_trees_at_the_edges(student):
    """count_trees is exact at depth 0, at depths above n, and beyond floating point."""
    assert_counts(student, student.count_trees, TREES)


@pytest.mark.points(2)
@settings(max_examples=25)
@given(inputs=st.tuples(epsilons, deltas, whole_numbers(18)))
@example(inputs=(0.05, 0.05, 1000))
def test_sample_size(student, inputs):
    """agnostic_sample_size is the least whole number that satisfies inequality (3)."""
    assert student.agnostic_sample_size(*inputs) == ceiling_of(agnostic(*inputs))


@pytest.mark.points(2)
def test_sample_size_at_the_edges(student):
    """agnostic_sample_size is right for classes beyond floating point, and near whole numbers."""
    for size, bound in answers(student, student.agnostic_sample_size, SIZES):
        assert size == ceiling_of(bound)
