"""Question 5: unions of intervals, structural risk minimisation and holdout."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_count, as_real, as_reals, close_to

from .strategies import (
    Case,
    bits,
    examples,
    floats,
    labels_for,
    log_uniform,
    results,
    scattered,
    sizes,
)

HANDOUT = [0.1, 0.3, 0.5, 0.7, 0.9, 0.15, 0.35, 0.55, 0.75], "011010111"
LONG = scattered(500, 37, 1009) / 1008, scattered(500, 91, 1013) % 2
WHOLE = [(0.0, 1.0)]
TWO = [(0.1, 0.3), (0.6, 0.9)]
TWENTY = [(k / 20, (2 * k + 1) / 40) for k in range(20)]

# Tenths put points on the ends of intervals; thousandths defeat a grid.
unit_scales = st.sampled_from([10, 1000]).map(lambda n: st.integers(0, n).map(lambda k: k / n))


def sample_case(union, x, labels):
    arguments = (union, floats(x), bits(labels))
    return Case(arguments, theory.intervals_sample_error(*arguments))


def true_case(hypothesis, concept, noise):
    return Case((hypothesis, concept, noise), theory.intervals_error(hypothesis, concept, noise))


def srm_case(errors, m, delta):
    return Case((errors, m, delta), theory.srm_scores(errors, m, delta))


def holdout_case(x, labels, n_train, max_k):
    arguments = (floats(x), bits(labels), n_train, max_k)
    return Case(arguments, theory.holdout_errors(*arguments))


@st.composite
def unions(draw, scale):
    ends = sorted(draw(st.lists(scale, min_size=2, max_size=8, unique=True)))
    return list(zip(ends[::2], ends[1::2], strict=False))


@st.composite
def samples(draw, scale, least):
    x = draw(st.lists(scale, min_size=least, max_size=14))
    return x, draw(labels_for(len(x)))


@st.composite
def sample_cases(draw):
    scale = draw(unit_scales)
    return sample_case(draw(unions(scale)), *draw(samples(scale, least=1)))


@st.composite
def true_cases(draw, noises):
    union = unions(draw(unit_scales))
    return true_case(draw(union), draw(union), draw(noises))


@st.composite
def srm_cases(draw):
    m = draw(sizes(6))
    wrong = sorted(draw(st.lists(st.integers(0, m), min_size=2, max_size=6)), reverse=True)
    return srm_case([count / m for count in wrong], m, draw(log_uniform(1e-6, 0.5)))


@st.composite
def holdout_cases(draw):
    x, labels = draw(samples(draw(unit_scales), least=5))
    return holdout_case(x, labels, draw(st.integers(3, len(x) - 2)), draw(st.integers(1, 3)))


def gap_bound(d, m, delta):
    """The callback. A student's arguments can be anything, and cost the judge's time."""
    d, m, delta = as_count(d), as_count(m), as_real(delta)
    is_in_range = 0 <= d <= 100 and 1 <= m <= 10**9 and 0 < delta < 1
    assert is_in_range, f"gap_bound was called with d = {d}, m = {m} and delta = {delta}."
    return theory.vc_gap_bound(d, m, delta)


def assert_scores(student, case):
    scores = as_reals(student.srm_scores(*case.arguments, gap_bound))
    assert scores == close_to(case.expected), "The function passed in computes expression (3)."


def assert_holdout(student, own, case):
    x, labels, n_train, max_k = case.arguments
    expected = case.expected
    if own:
        fits = theory.erm_intervals(x[:n_train], labels[:n_train], max_k)
        inputs = [(fit, x[n_train:], labels[n_train:]) for fit in fits]
        expected = [*map(as_real, own.each(own.intervals_sample_error, inputs))]
    assert as_reals(student.holdout_errors(*case.arguments)) == close_to(expected)


@pytest.mark.points(2)
@settings(max_examples=20)
@given(case=sample_cases())
@examples(sample_case(union, *HANDOUT) for union in ([(0.2, 0.6)], [(0.2, 0.4), (0.6, 1.0)]))
def test_sample_error(student, case):
    """intervals_sample_error is the fraction of the examples that the union gets wrong."""
    assert student.intervals_sample_error(*case.arguments) == close_to(case.expected)


SAMPLE_EDGES = [
    sample_case([], *HANDOUT),
    *(sample_case(WHOLE, [x], label) for x in (0, 1) for label in "01"),
    sample_case(TWO, [0.1, 0.3, 0.6, 0.9, 0.5], "11111"),
    sample_case([(0.5, 0.5)], [0.5, 0.5, 0.499, 0.501, 0.5], "11000"),
    sample_case(TWENTY, *LONG),
]


@pytest.mark.points(2)
def test_sample_error_at_the_edges(student):
    """intervals_sample_error is right on the ends, for 0 to 20 intervals and 1 to 500 examples."""
    for error, expected in results(student, student.intervals_sample_error, SAMPLE_EDGES):
        assert error == close_to(expected)


@pytest.mark.points(3)
@settings(max_examples=20)
@given(case=true_cases(st.just(0.0)))
@examples(
    [
        true_case([(0.2, 0.6)], [(0.3, 0.8)], 0.0),
        true_case([(0.2, 0.7)], TWO, 0.0),
        true_case(TWO, [(0.0123, 0.9876)], 0.0),
        true_case([(0.4, 0.5)], TWO, 0.0),
    ]
)
def test_true_error_without_noise(student, case):
    """With no noise, intervals_true_error is the length on which the two unions disagree."""
    assert student.intervals_true_error(*case.arguments) == close_to(case.expected)


@pytest.mark.points(2)
@settings(max_examples=12)
@given(case=true_cases(st.integers(1, 50).map(lambda k: k / 100)))
@examples([true_case([(0.2, 0.6)], [(0.3, 0.8)], 0.1), true_case(TWO, WHOLE, 0.5)])
def test_true_error_with_noise(student, case):
    """intervals_true_error allows for flipped labels."""
    assert student.intervals_true_error(*case.arguments) == close_to(case.expected)


TRUE_EDGES = [
    *(true_case(*pair, 0.2) for pair in product([[], WHOLE, TWO], repeat=2)),
    true_case([(0.3, 0.6)], TWO, 0.0),
    true_case([(0.2, 0.2), (0.5, 0.5)], TWO, 0.0),
    true_case(TWENTY, TWO, 0.1),
    true_case([(0.0, 0.333)], TWENTY, 0.0),
]


@pytest.mark.points(1)
def test_true_error_at_the_edges(student):
    """intervals_true_error is right for empty, equal and touching unions, and 20 intervals."""
    for error, expected in results(student, student.intervals_true_error, TRUE_EDGES):
        assert error == close_to(expected)


@pytest.mark.points(3)
@settings(max_examples=15)
@given(case=srm_cases())
@examples([srm_case([0.6, 0.2, 0.0], 1000, 0.05)])
def test_srm_scores(student, case):
    """srm_scores gives expression (4) for each class."""
    assert_scores(student, case)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    "case",
    [
        srm_case([1.0], 1, 0.5),
        srm_case([0.25], 10**6, 1e-6),
        srm_case([1.0, *[0.0] * 20], 1, 1e-6),
        srm_case([0.5, 0.25, 0.25], 400, 0.5),
        srm_case([(20 - k) / 40 for k in range(21)], 10**6, 1e-6),
    ],
)
def test_srm_scores_at_the_edges(student, case):
    """srm_scores is right for K = 0 and 20, equal errors, and the ends of each range."""
    assert_scores(student, case)


@pytest.mark.points(3)
@pytest.mark.builds_on("intervals_sample_error")
@settings(max_examples=15)
@given(case=holdout_cases())
@examples([holdout_case(*HANDOUT, 5, 2), holdout_case(*HANDOUT, 3, 2)])
def test_holdout_errors(student, own, case):
    """holdout_errors trains on the first examples and measures on the rest."""
    assert_holdout(student, own, case)


@pytest.mark.points(2)
@pytest.mark.builds_on("intervals_sample_error")
@pytest.mark.parametrize(
    "case",
    [
        holdout_case([0.2, 0.8], "10", 1, 1),
        holdout_case(*HANDOUT, 5, 0),
        holdout_case(*HANDOUT, 1, 2),
        holdout_case(*HANDOUT, 8, 6),
        holdout_case(*LONG, 470, 20),
    ],
)
def test_holdout_errors_at_the_edges(student, own, case):
    """holdout_errors is right for K = 0 and 20, a part of one example, and 500 examples."""
    assert_holdout(student, own, case)
