from itertools import product

import pytest

from pacgrade import theory


@pytest.mark.parametrize(("n", "k"), list(product(range(1, 6), range(7))))
def test_short_conjunctions_match_a_listing(n, k):
    listed = [signs for signs in product("+- ", repeat=n) if n - signs.count(" ") <= k]
    assert theory.count_short_conjunctions(n, k) == len(listed)


def test_unlimited_conjunctions_are_exact_beyond_floating_point():
    assert theory.count_short_conjunctions(700, 700) == theory.count_conjunctions(700)


@pytest.mark.parametrize("levels", [[1], [2], [1, 1], [2, 2, 2], [3, 2], [4, 1, 3]])
def test_threshold_stumps_match_their_truth_tables(levels):
    points = list(product(*map(range, levels)))
    tables = {
        tuple((x[i] >= threshold) == side for x in points)
        for i, count in enumerate(levels)
        for threshold, side in product(range(count + 1), [False, True])
    }
    assert theory.count_threshold_stumps(levels) == len(tables)


def trees(variables, depth):
    found = {0, 1}
    for root in variables if depth else ():
        found |= set(product([root], *[trees(variables - {root}, depth - 1)] * 2))
    return found


@pytest.mark.parametrize(("n", "depth"), list(product(range(4), range(5))))
def test_trees_match_a_listing(n, depth):
    assert theory.count_trees(n, depth) == len(trees(set(range(n)), depth))


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (theory.count_short_conjunctions, (3, -1), "k"),
        (theory.count_threshold_stumps, ([2, 0],), "levels"),
        (theory.count_trees, (3, 1.5), "depth"),
    ],
)
def test_bad_arguments_are_named(function, arguments, name):
    with pytest.raises(ValueError, match=f"{name} must"):
        function(*arguments)
