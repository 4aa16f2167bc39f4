import math
from itertools import combinations, groupby, product

import numpy as np
import pytest

from pacgrade import theory


def unions_of_intervals(k, n):
    rows = product([0, 1], repeat=n)
    return [row for row in rows if sum(label for label, _ in groupby(row)) <= k]


def test_tables_match_the_definitions():
    rng = np.random.default_rng(0)
    for height, n, _ in product([1, 2, 5, 12, 30], [1, 3, 5], range(3)):
        table = rng.integers(2, size=(height, n))
        subsets = [chosen for m in range(n + 1) for chosen in combinations(range(n), m)]
        counts = {s: len({tuple(row[list(s)]) for row in table}) for s in subsets}
        shattered = [set(s) for s in subsets if counts[s] == 2 ** len(s)]
        largest = theory.largest_shattered_set(table)
        assert largest in shattered and len(largest) == max(map(len, shattered))
        for chosen in subsets:
            assert theory.count_labellings(table, chosen) == counts[chosen]
            assert theory.is_shattered(table, iter(chosen)) == (set(chosen) in shattered)
        for m in range(n + 1):
            growth = theory.growth_function(table, m)
            assert growth == max(counts[s] for s in subsets if len(s) == m)
            assert growth <= theory.sauer_bound(len(largest), m)


@pytest.mark.parametrize("k", range(4))
def test_unions_of_intervals_meet_sauers_bound(k):
    table = unions_of_intervals(k, 8)
    assert len(theory.largest_shattered_set(table)) == 2 * k
    for m in range(9):
        assert theory.growth_function(table, m) == theory.sauer_bound(2 * k, m)


def test_the_widest_table():
    thresholds = np.tri(21, 20, -1)
    assert theory.growth_function(thresholds, 10) == 11
    assert len(theory.largest_shattered_set(thresholds)) == 1


@pytest.mark.parametrize(("d", "m"), list(product([0, 1, 3, 50], [0, 1, 3, 4, 2 * 10**9])))
def test_sauers_bound_is_exact(d, m):
    expected = sum(math.comb(m, i) for i in range(d + 1))
    assert theory.sauer_bound(np.int64(d), np.int64(m)) == expected


def test_the_published_sample_size():
    # Caltech's Learning From Data, homework 4, bounds the growth function by m^d.
    assert theory.vc_sample_size(10, 0.05, 0.05, growth=lambda d, m: m**d) == 452_957


@pytest.mark.parametrize(("d", "delta"), list(product([0, 1, 4], [0.9, 1e-9])))
def test_the_sample_size_is_the_first_that_is_enough(d, delta):
    m = theory.vc_sample_size(d, 0.5, delta)
    is_enough = [theory.vc_gap_bound(d, size, delta) <= 0.5 for size in range(1, m + 1)]
    assert is_enough == [False] * (m - 1) + [True]


def test_the_gap_bound_survives_counts_beyond_floating_point():
    log_growth = 50 * math.log(2e9) - math.lgamma(51)
    expected = math.sqrt(8e-9 * (log_growth + math.log(4e9)))
    assert theory.vc_gap_bound(50, 10**9, 1e-9) == pytest.approx(expected)


def test_srm_shares_delta_among_the_classes():
    # Twenty points have 1 labelling by no interval, and 211 by one.
    expected = [0.5 + math.sqrt(0.8 * math.log(80)), 0.2 + math.sqrt(0.8 * math.log(80 * 211))]
    assert theory.srm_scores([0.5, 0.2], 10, 0.1) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (theory.count_labellings, ([[0, 2]], [0]), "table"),
        (theory.count_labellings, ([[0, 1]], [2]), "columns"),
        (theory.largest_shattered_set, ([[0] * 21],), "table"),
        (theory.growth_function, ([[0, 1]], 3), "m"),
        (theory.sauer_bound, (-1, 3), "d"),
        (theory.vc_gap_bound, (1, 0, 0.1), "m"),
        (theory.vc_sample_size, (1, 0, 0.1), "epsilon"),
        (theory.vc_sample_size, (1, 0.1, 1), "delta"),
        (theory.srm_scores, ([3], 10, 0.1), "each of training_errors"),
    ],
)
def test_a_bad_argument_is_named(function, arguments, name):
    with pytest.raises(ValueError, match=f"^{name} must"):
        function(*arguments)
