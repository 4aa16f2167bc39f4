import math
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from pacgrade import theory
from pacgrade.theory import sample_complexity_agnostic as agnostic
from pacgrade.theory import sample_complexity_realizable as realizable
from pacgrade.theory import sample_complexity_uniform_convergence as uniform

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
epsilons = st.floats(0.001, 0.5)
deltas = st.floats(1e-9, 0.5)
class_sizes = st.integers(1, 10**18) | st.integers(1, 700).map(lambda n: 3**n)


@pytest.mark.parametrize(
    ("bound", "epsilon", "delta", "size", "expected"),
    [
        (realizable, 0.1, 0.05, theory.count_conjunctions(10), 140),
        (realizable, 0.1, 0.02, theory.count_conjunctions(10), 149),  # Mohri, Example 2.6
        (realizable, 0.1, 0.05, 973, 99),  # EnjoySport
        (realizable, 0.05, 0.05, theory.count_monotone_conjunctions(6), 144),
        (uniform, 0.05, 0.05, theory.count_monotone_conjunctions(6), 1570),
        (uniform, 0.05, 0.03, 1, 840),  # Caltech's Learning From Data, homework 3
        (uniform, 0.05, 0.03, 10, 1301),
        (uniform, 0.05, 0.03, 100, 1761),
        (uniform, 0.05, 0.05, theory.count_conjunctions(10), 2936),
        (uniform, 0.05, 0.05, theory.count_stumps(100), 1798),
        (uniform, 0.05, 0.05, theory.overcount_trees(10, 3), 5531),
    ],
)
def test_known_sample_sizes(bound, epsilon, delta, size, expected):
    assert bound(epsilon, delta, size) == expected


@pytest.mark.parametrize(
    ("bound", "expected"),
    [
        (realizable, [50, 100, 199, 496, 991]),
        (uniform, [133, 530, 2120, 13246, 52984]),
        (agnostic, [530, 2120, 8478, 52984, 211933]),
    ],
)
def test_a_thousand_hypotheses(bound, expected):
    assert [bound(epsilon, 0.05, 1000) for epsilon in (0.2, 0.1, 0.05, 0.02, 0.01)] == expected


@seeded
@given(epsilons, deltas, class_sizes)
def test_each_size_is_the_least_that_meets_its_bound(epsilon, delta, size):
    ratio, accuracy = Decimal(size) / Decimal(delta), Decimal(epsilon)
    for bound, exact in [
        (realizable, ratio.ln() / accuracy),
        (uniform, (2 * ratio).ln() / (2 * accuracy**2)),
        (agnostic, 2 * (2 * ratio).ln() / accuracy**2),
    ]:
        slack = exact * Decimal("1e-14")
        assert exact - slack <= bound(epsilon, delta, size) < exact + 1 + slack


def test_extreme_arguments_neither_overflow_nor_wrap():
    assert realizable(0.1, 0.05, 3**700) == math.ceil((700 * math.log(3) + math.log(20)) / 0.1)
    assert uniform(1e-200, 1e-320, 2) > 10**400
    assert theory.count_conjunctions(np.int64(40)) == 3**40
    assert uniform(0.1, 0.1, np.int64(2**62)) == uniform(0.1, 0.1, 2**62)


def test_uniform_convergence_does_not_make_erm_epsilon_good():
    def erm_picks_the_worse_of_two_complements(m):
        return stats.binom.cdf(m // 2, m, 0.5 + 0.02505)

    assert uniform(0.05, 0.05, 2) == 877
    assert erm_picks_the_worse_of_two_complements(877) == pytest.approx(0.069, abs=5e-4)
    assert erm_picks_the_worse_of_two_complements(agnostic(0.05, 0.05, 2)) < 0.05


def test_the_heuristic_is_not_a_lower_bound():
    heuristic = theory.heuristic_sample_size(0.01, 65536)
    assert round(heuristic) == 1109
    # The tightest threshold fails only if no example lands in the ε beside the target.
    assert (1 - 0.01) ** 299 < 0.05


@seeded
@given(class_sizes)
def test_counting_bound_is_the_fewest_bits_that_name_every_hypothesis(size):
    bits = theory.counting_lower_bound(size)
    assert size <= 2**bits < 2 * size


def test_always_false_is_one_more_conjunction():
    assert theory.count_conjunctions(2, with_always_false=True) == 10


@pytest.mark.parametrize("bound", [realizable, uniform, agnostic])
@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ((0, 0.1, 2), "epsilon"),
        ((math.nan, 0.1, 2), "epsilon"),
        (("0.1", 0.1, 2), "epsilon"),
        ((0.1, 1, 2), "delta"),
        ((0.1, 0.1, 0), "hypothesis_class_size"),
        ((0.1, 0.1, 2.5), "hypothesis_class_size"),
        ((0.1, 0.1, math.inf), "hypothesis_class_size"),
    ],
)
def test_bad_arguments_are_named(bound, arguments, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        bound(*arguments)


def test_the_library_does_not_pay_for_scipy():
    program = (
        "import sys, pacgrade.theory as t; t.gap_distribution(0.3, 9); "
        "print('scipy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
