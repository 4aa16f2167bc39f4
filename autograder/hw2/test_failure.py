"""Question 4: how often elimination fails, and the least sample that makes that rare."""

from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_count, as_reals, close_to

from .strategies import deltas, drawn_rows, log_uniform, own_chances, rows, whole_numbers

MOST_CALLS = 60
# In each, the least m at which the value is at most delta is `least`.
CURVES = {
    "{delta} ** (m / {least})": lambda m, least, delta: delta ** (m / least),
    "1 if m < {least} else {delta}": lambda m, least, delta: 1.0 if m < least else delta,
    "1 if m < {least} else 0": lambda m, least, delta: float(m < least),
}
SMOOTH, LEVEL, CLIFF = CURVES

error_law = cache(theory.elimination_error_distribution)


def failure_chance(n, r, m, epsilon):
    errors, chances = error_law(n, r, m)
    return float(chances[errors > epsilon].sum())


@st.composite
def tasks(draw):
    """ε is below the largest error, so that the learner can fail."""
    r = draw(st.integers(1, 4))
    n, m = draw(st.integers(r + 1, 10)), draw(st.integers(1, 5 * 2**r))
    return n, r, m, draw(log_uniform(0.3 * 0.5**r, 0.99 * 0.5**r * (1 - 0.5 ** (n - r))))


def assert_errors(student, stats, task, trials, rng):
    errors = as_reals(student.simulate_errors(*task, trials, rng), length=trials)
    stats.assert_distribution(errors, error_law(*task))
    return errors


def deltas_given(own, n, r, m, epsilon):
    """The student's own heads_probability may give the law of j, that of s, or both."""
    failing = error_law(n, r, m)[0] > epsilon
    laws = (lambda m, p: own_chances(own, m, p)), lambda m, p: theory.binomial_probabilities(p, m)
    given_j = [
        [law(n - r, 0.5**j)[failing].sum() if n > r else 0 for j in range(m + 1)] for law in laws
    ]
    return [law(m, 0.5**r) @ chances for law in laws for chances in given_j]


def assert_delta(student, own, row):
    options = deltas_given(own, *row.arguments) if own else []
    value = student.exact_delta(*row.arguments)
    if not any(value == close_to(option) for option in options):
        assert value == close_to(row.expected)


def assert_finds(student, curve, least, delta):
    story = f"Here failure_probability is lambda m: {curve.format(least=least, delta=delta)}."
    function, calls = CURVES[curve], 0

    def failure_probability(m):
        nonlocal calls
        calls += 1
        is_within_budget = calls <= MOST_CALLS
        assert is_within_budget, f"The search made more than {MOST_CALLS} calls. {story}"
        size = as_count(m)
        assert size >= 0, "failure_probability takes a whole number that is not negative."
        # Far beyond any answer, and still small enough to divide.
        return function(min(size, 10**100), least, delta)

    assert as_count(student.least_sufficient_size(failure_probability, delta)) == least, story


@pytest.mark.points(2)
@pytest.mark.parametrize(
    ("task", "trials"),
    [((1, 1, 1), 1), ((4, 4, 9), 3), ((5, 2, 3), 12), ((10, 9, 1), 4), ((10, 1, 300), 2)],
)
def test_simulation_at_the_edges(student, stats, task, trials, rng):
    """simulate_errors gives n_trials possible true errors, at the ends of each range."""
    assert_errors(student, stats, task, trials, rng)


@pytest.mark.points(4)
@pytest.mark.parametrize(
    ("task", "trials"), [((2, 1, 1), 2000), ((5, 1, 2), 800), ((6, 3, 20), 60), ((4, 2, 5), 400)]
)
def test_simulation_follows_its_distribution(student, stats, task, trials, rng):
    """The errors are those of elimination on fresh, independent samples."""
    stats.assert_independent(assert_errors(student, stats, task, trials, rng))


@pytest.mark.points(4)
@pytest.mark.builds_on("heads_probability")
@settings(max_examples=20)
@given(row=drawn_rows(failure_chance, tasks()))
@example(row=rows(failure_chance, [(6, 3, 62, 0.05)])[0])
def test_exact_delta(student, own, row):
    """exact_delta is the probability that elimination's true error is greater than ε."""
    assert_delta(student, own, row)


@pytest.mark.points(2)
@pytest.mark.builds_on("heads_probability")
@pytest.mark.parametrize(
    "row",
    rows(
        failure_chance,
        [
            (1, 1, 1, 0.001),
            (10, 10, 5, 0.001),
            (10, 1, 1, 0.5),
            (10, 1, 1, 0.001),
            (2, 1, 3, 0.25),
            (4, 1, 3, 0.375),
            (5, 2, 6, 0.125),
            (10, 6, 300, 0.01),
        ],
    ),
)
def test_exact_delta_at_the_edges(student, own, row):
    """exact_delta is right at the ends of each range, and where an error equals ε."""
    assert_delta(student, own, row)


@pytest.mark.points(3)
@settings(max_examples=5)
@given(least=whole_numbers(4), delta=deltas)
@example(least=7, delta=0.05)
@example(least=299, delta=0.05)
def test_search(student, least, delta):
    """least_sufficient_size finds the least sufficient m in at most 60 calls."""
    assert_finds(student, CLIFF, least, delta)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    ("curve", "least", "delta"),
    [
        (CLIFF, 1, 0.5),
        (SMOOTH, 2, 0.05),
        (LEVEL, 64, 0.25),
        (SMOOTH, 1025, 1e-9),
        (LEVEL, 10**6 - 1, 1e-9),
        (SMOOTH, 10**6, 0.5),
    ],
)
def test_search_at_the_edges(student, curve, least, delta):
    """least_sufficient_size is right from 1 to a million, and where the function equals δ."""
    assert_finds(student, curve, least, delta)
