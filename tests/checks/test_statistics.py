"""Quick forms of benchmarks/statistics.py."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pacgrade.checks.mismatch import StatisticalMismatch
from pacgrade.checks.statistics import Statistics
from pacgrade.checks.tails import binomial_is_extreme, overlap_is_extreme
from pacgrade.theory import gap_distribution

LAW = gap_distribution(0.5, 10)
LEVELS = st.sampled_from([1e-9, 1e-4, 0.03])


def gaps(rng, trials, bias=0.5):
    return np.abs(rng.binomial(10, bias, trials) / 10 - 0.5)


@given(st.integers(1, 300), st.floats(0, 1), st.floats(0.01, 0.99), LEVELS)
def test_the_binomial_tail_is_scipys(trials, share, chance, level):
    count, law = round(share * trials), stats.binom(trials, chance)
    tail = law.sf(count - 1) if count > trials * chance else law.cdf(count)
    if not np.isclose(tail, level, rtol=1e-6, atol=0):
        assert binomial_is_extreme(count, trials, chance, level) == (tail <= level)


@given(st.integers(1, 100), st.integers(1, 100), st.integers(0, 100), LEVELS)
def test_the_overlap_tail_is_scipys(first, second, both, level):
    both, law = min(both, first, second), stats.hypergeom(200, first, second)
    tail = law.sf(both - 1) if both * 200 > first * second else law.cdf(both)
    if not np.isclose(tail, level, rtol=1e-6, atol=0):
        assert overlap_is_extreme(both, first, second, 200, level) == (tail <= level)


def test_right_answers_fail_no_more_often_than_the_budget():
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(1000):
        statistics, values = Statistics(0.2), gaps(rng, 100)
        try:
            statistics.assert_distribution(values, LAW)
            statistics.assert_independent(values)
            statistics.assert_failure_rate(rng.binomial(200, 0.1), 200, 0.1)
        except StatisticalMismatch:
            alarms += 1
    assert 0 < alarms <= 200


WRONG = {
    "frequencies": lambda rng: gaps(rng, 20_000, bias=0.45),
    "constant": lambda rng: np.repeat(gaps(rng, 1), 200),
    "negative": lambda rng: rng.binomial(10, 0.5, 200) / 10 - 0.5,
    "impossible": lambda rng: np.abs(rng.normal(0, 0.158, 200)),
    "related trials": lambda rng: np.tile(gaps(rng, 400), 2),
}


@pytest.mark.parametrize("symptom", WRONG)
def test_each_mistake_shows_its_symptom(symptom):
    statistics, values = Statistics(1e-8), WRONG[symptom](np.random.default_rng(0))
    with pytest.raises(StatisticalMismatch) as mismatch:
        statistics.assert_distribution(values, LAW)
        statistics.assert_independent(values)
    assert mismatch.value.symptom == symptom


def test_only_a_failure_rate_above_delta_fails():
    Statistics(1e-8).assert_failure_rate(0, 1000, 0.05)
    Statistics(1e-8).assert_failure_rate(80, 1000, 0.05)
    with pytest.raises(StatisticalMismatch, match="120 of 1000"):
        Statistics(1e-8).assert_failure_rate(120, 1000, 0.05)
