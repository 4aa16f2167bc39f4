"""Question 2: ERM for decision stumps."""

from itertools import pairwise
from math import inf
from numbers import Real

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_count, as_real, as_sequence, close_to

from .strategies import Case, bits, examples, floats, labels_for, results, scales, scattered

HANDOUT = [[1, 5], [2, 8], [3, 4], [4, 7], [5, 9]], "10101"
LONG = scattered(100, 7, 41) - 20, scattered(100, 11, 103) % 2


def sample_of(rows, labels):
    """A flat list of values is one feature."""
    return floats(rows).reshape(len(labels), -1), bits(labels)


def error_case(stump, rows, labels):
    arguments = (stump, *sample_of(rows, labels))
    return Case(arguments, theory.stump_error(*arguments))


def erm_case(rows, labels):
    """Expects the fewest mistakes, since many stumps may make that many."""
    sample = sample_of(rows, labels)
    return Case(sample, mistakes(theory.best_stump(*sample), *sample))


def mistakes(stump, points, labels):
    feature, threshold, sign = stump
    pairs = zip(points[:, feature].tolist(), labels.tolist(), strict=True)
    return sum(((value > threshold) == (sign == 1)) != label for value, label in pairs)


@st.composite
def samples(draw, *, features, unique):
    scale = draw(scales)
    m = draw(st.integers(2, 6 if unique else 10))
    column = st.lists(scale, min_size=m, max_size=m, unique=unique)
    columns = [draw(column) for _ in range(draw(features))]
    return floats(columns).T.copy(), draw(labels_for(m))


@st.composite
def errors(draw):
    rows, labels = draw(samples(features=st.integers(1, 5), unique=False))
    feature = draw(st.integers(0, rows.shape[1] - 1))
    value = draw(st.sampled_from(rows[:, feature].tolist()))
    threshold = round(value + draw(st.sampled_from([0.0005, -0.0005, 0.2505])), 4)
    return error_case((feature, threshold, draw(st.sampled_from([1, -1]))), rows, labels)


def erm_cases(**shape):
    return samples(**shape).map(lambda sample: erm_case(*sample))


def as_stump(value, n):
    feature, threshold, sign = as_sequence(value, length=3)
    feature, sign = as_count(feature), as_count(sign)
    assert feature in list(range(n)), "The feature must be the index of a column."
    assert sign in [1, -1], "The sign must be 1 or -1."
    is_infinite = isinstance(threshold, Real) and abs(threshold) == inf
    return feature, float(threshold) if is_infinite else as_real(threshold), sign


def midpoints(values):
    return [(low + high) / 2 for low, high in pairwise([values[0] - 1, *values, values[-1] + 1])]


def is_best_by_own_error(own, stump, points, labels):
    """Among the thresholds that a search may try: the values, or those between them."""
    columns = [sorted(set(column)) for column in points.T.tolist()]
    for thresholds in columns, map(midpoints, columns):
        rivals = [(j, t, sign) for j, ts in enumerate(thresholds) for t in ts for sign in (1, -1)]
        inputs = [(candidate, points, labels) for candidate in [stump, *rivals]]
        error, *others = map(as_real, own.each(own.stump_error, inputs))
        if min(others) == max(others):
            pytest.skip("any stump would be best")
        if error <= min(others) + 1e-9:
            return True
    return False


def assert_best(student, own, case):
    points, labels = case.arguments
    stump = as_stump(student.best_stump(points, labels), points.shape[1])
    made = mistakes(stump, points, labels)
    if not (own and made > case.expected and is_best_by_own_error(own, stump, points, labels)):
        assert made == case.expected, "Another stump makes fewer mistakes. These are the counts."


@pytest.mark.points(3)
@settings(max_examples=25)
@given(case=errors())
@examples(error_case(stump, *HANDOUT) for stump in [(0, 2.5, 1), (1, 6.0, -1), (1, 6.0, 1)])
def test_stump_error(student, case):
    """stump_error is the fraction of the examples that the stump gets wrong."""
    assert student.stump_error(*case.arguments) == close_to(case.expected)


ERROR_EDGES = [
    *(error_case((0, 2.0, sign), [1, 2, 2, 3, 4], "01110") for sign in (1, -1)),
    *(error_case((0, 0.0, sign), [0], [label]) for sign in (1, -1) for label in (0, 1)),
    *(error_case((1, far, sign), *HANDOUT) for sign in (1, -1) for far in (-1001.0, 1001.0)),
    error_case((4, 999.999, 1), [[0, 0, 0, 0, 1000], [0, 0, 0, 0, 999.999]], "10"),
    error_case((0, -2.5, -1), *LONG),
]


@pytest.mark.points(2)
def test_stump_error_at_the_edges(student):
    """stump_error is right on the threshold, beyond the data, and for 1 or 100 examples."""
    for error, expected in results(student, student.stump_error, ERROR_EDGES):
        assert error == close_to(expected)


@pytest.mark.points(3)
@pytest.mark.builds_on("stump_error")
@pytest.mark.parametrize(
    "case",
    [
        erm_case([1, 2], "01"),
        erm_case([1, 2], "10"),
        erm_case([3, 1, 4, 2], "0101"),
        erm_case([-0.5, -2.5, -1.5, 7], "1011"),
        erm_case([0.2, 0.4, 0.6, 0.8], "0001"),
        erm_case([[1, 5], [2, 8], [3, 4], [4, 7]], "1010"),
        erm_case([[1, 5], [2, 8], [3, 4], [4, 7]], "0011"),
        erm_case([[0, 0, 0, 0, 1], [1, 1, 1, 1, 3], [2, 2, 2, 2, 2]], "010"),
    ],
)
def test_finds_a_stump_that_fits(student, own, case):
    """best_stump makes no mistake where some stump fits, whatever its feature and sign."""
    assert_best(student, own, case)


@pytest.mark.points(4)
@pytest.mark.builds_on("stump_error")
@settings(max_examples=25)
@given(case=erm_cases(features=st.integers(1, 3), unique=True))
# On the second sample, the purest split is not the one with the fewest mistakes.
@examples([erm_case(*HANDOUT), erm_case(range(10), "0000100101"), erm_case(range(6), "110100")])
def test_least_error_under_noise(student, own, case):
    """best_stump has the least training error for any labels."""
    assert_best(student, own, case)


@pytest.mark.points(2)
@pytest.mark.builds_on("stump_error")
@settings(max_examples=15)
@given(case=erm_cases(features=st.integers(1, 2), unique=False))
@examples(
    [
        *(erm_case([0, 1, 1, 1, 1], labels) for labels in ("00111", "01110", "11000", "10001")),
        *(erm_case([0, 0, 0, 0, 1], labels) for labels in ("00011", "10001", "11100", "01110")),
        erm_case([[1, 1], [1, 2], [1, 4], [1, 3], [1, 5]], "00011"),
        erm_case([[1, 1], [1, 2], [1, 4], [1, 3], [1, 5]], "00101"),
        erm_case(*LONG),
    ]
)
def test_repeated_values(student, own, case):
    """best_stump is right where values repeat, in up to 100 examples."""
    assert_best(student, own, case)


@pytest.mark.points(2)
@pytest.mark.builds_on("stump_error")
@pytest.mark.parametrize(
    "case",
    [
        *(erm_case([1, 2, 3, 4, 5], labels) for labels in ("11011", "00100", "11111", "00000")),
        *(erm_case([value], label) for value in (-1000, 1000) for label in "01"),
        *(erm_case([2, 2, 2], labels) for labels in ("011", "100")),
        erm_case([-1000, 999.998, 999.999, 1000], "0011"),
        erm_case([1000, -1000, -999.999], "010"),
        erm_case([-1000, 0.001, 0.002, 0.003, 1000], "11000"),
    ],
)
def test_best_stump_at_the_edges(student, own, case):
    """best_stump is right where one label for all is best, and for close or extreme values."""
    assert_best(student, own, case)
