"""Question 2: the tail of one coin, and two bounds on it."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import close_to

from .strategies import answers, drawn_rows, hundredths, own_chances, rows


def heads(m, p, k):
    return float(theory.binomial_probabilities(p, m)[k]) if m else 1.0


def tails(*inputs):
    return rows(theory.deviation_probability, inputs)


@st.composite
def likely_counts(draw):
    """Near the mean, since the absolute tolerance would pass any tiny value."""
    m, p = draw(st.integers(1, 60)), draw(st.integers(1, 999)) / 1000
    return m, p, min(max(round(m * p) + draw(st.integers(-3, 3)), 0), m)


@st.composite
def untied(draw):
    """No count is exactly ε away, so that a slip on ties costs only the check on ties."""
    m, p = draw(st.integers(1, 60)), draw(st.integers(1, 99))
    radii = [e for e in range(1, 41) if m * (p - e) % 100 and m * (p + e) % 100]
    return m, p / 100, draw(st.sampled_from(radii)) / 100


CERTAIN = rows(heads, [(m, p, k) for p in (0.0, 1.0) for m in (0, 1, 3) for k in range(m + 1)])
EXTREMES = rows(heads, [(0, 0.5, 0), (9, 0.3, 0), (9, 0.3, 9), (20, 2.0**-10, 1), (5, 1e-90, 0)])
LONG = rows(heads, [(200, 0.5, 90), (1100, 0.5, 550), (1500, 0.37, 560), (1500, 0.999, 1500)])
TIES = tails(
    (10, 0.5, 0.1),
    (10, 0.3, 0.1),
    (10, 0.7, 0.2),
    (5, 0.2, 0.2),
    (1, 0.5, 0.5),
    (1, 0.01, 0.99),
    (20, 0.55, 0.15),
    (25, 0.14, 0.14),
    (50, 0.58, 0.02),
    # As floats, 100 times each of 0.29, 0.57 and 0.58 falls short of a whole number.
    (100, 0.29, 0.07),
    (100, 0.57, 0.01),
    (20, 0.36, 0.29),
    (100, 0.07, 0.07),
)
TAIL_EDGES = tails(
    (1, 0.5, 0.01),
    (1, 0.5, 0.99),
    (7, 0.0, 0.01),
    (7, 1.0, 0.3),
    (7, 0.05, 0.2),
    (7, 0.95, 0.2),
    (3, 0.34, 0.33),  # Two heads miss the tail by a hundredth of a flip.
    (13, 0.4, 0.29),
    (1499, 0.37, 0.02),
)


def assert_values(student, function, table):
    for value, expected in answers(student, function, table):
        assert value == close_to(expected)


def assert_tail(student, own, row):
    (m, p, epsilon), expected = row
    if own:
        centre, radius = m * round(100 * p), m * round(100 * epsilon)
        chances = enumerate(own_chances(own, m, p))
        expected = sum(chance for k, chance in chances if abs(100 * k - centre) >= radius)
    assert student.exact_tail(m, p, epsilon) == close_to(expected)


@pytest.mark.points(2)
@settings(max_examples=25)
@given(row=drawn_rows(heads, likely_counts()))
@example(row=rows(heads, [(5, 0.3, 2)])[0])
def test_heads_probability(student, row):
    """heads_probability is the binomial probability (4)."""
    assert student.heads_probability(*row.arguments) == close_to(row.expected)


@pytest.mark.points(1)
def test_heads_probability_at_the_edges(student):
    """heads_probability is right with no flips, no heads or all heads, and for p = 0 and 1."""
    assert_values(student, student.heads_probability, EXTREMES + CERTAIN)


@pytest.mark.points(2)
def test_heads_probability_of_many_flips(student):
    """heads_probability is right for up to 1500 flips."""
    assert_values(student, student.heads_probability, LONG)


@pytest.mark.points(3)
@pytest.mark.builds_on("heads_probability")
@settings(max_examples=25)
@given(row=drawn_rows(theory.deviation_probability, untied()))
@example(row=tails((9, 0.4, 0.2))[0])
def test_exact_tail(student, own, row):
    """exact_tail adds up both sides of the tail."""
    assert_tail(student, own, row)


@pytest.mark.points(2)
@pytest.mark.builds_on("heads_probability")
@pytest.mark.parametrize("row", TIES)
def test_exact_tail_with_ties(student, own, row):
    """exact_tail includes the counts that are exactly ε away."""
    assert_tail(student, own, row)


@pytest.mark.points(2)
@pytest.mark.builds_on("heads_probability")
@pytest.mark.parametrize("row", TAIL_EDGES)
def test_exact_tail_at_the_edges(student, own, row):
    """exact_tail is right where a side is empty, for p = 0 and 1, and for few or many flips."""
    assert_tail(student, own, row)


@pytest.mark.points(2)
@settings(max_examples=15)
@given(m=st.integers(1, 1500), p=hundredths(0, 100), epsilon=hundredths(1, 99))
@example(m=1, p=0.5, epsilon=0.01)
@example(m=1, p=0.0, epsilon=0.99)
@example(m=40, p=0.3, epsilon=0.2)
@example(m=1500, p=1.0, epsilon=0.01)
@example(m=1500, p=0.5, epsilon=0.99)
def test_chebyshev_tail(student, m, p, epsilon):
    """chebyshev_tail is p(1 − p) / (mε²), or 1 if that is less."""
    assert student.chebyshev_tail(m, p, epsilon) == close_to(theory.chebyshev_tail(m, p, epsilon))


@pytest.mark.points(2)
@settings(max_examples=15)
@given(m=st.integers(1, 1500), epsilon=hundredths(1, 15))
@example(m=1, epsilon=0.01)
@example(m=1, epsilon=0.99)
@example(m=40, epsilon=0.2)
@example(m=1500, epsilon=0.01)
@example(m=1500, epsilon=0.99)
def test_hoeffding_tail(student, m, epsilon):
    """hoeffding_tail is 2 exp(−2mε²), or 1 if that is less."""
    assert student.hoeffding_tail(m, epsilon) == close_to(theory.hoeffding_tail(m, epsilon))
