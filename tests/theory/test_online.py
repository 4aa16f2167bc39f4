"""The online learners, against exhaustive adversaries that also choose how ties are broken."""

import copy
import math
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacgrade import theory

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


def rows_of_bits(width, most):
    row = st.lists(st.integers(0, 1), min_size=width, max_size=width)
    return st.lists(row, min_size=1, max_size=most)


def most_halving_mistakes(learner):
    most = 0
    for x, label in product(range(learner.table.shape[1]), (0, 1)):
        if len(set(learner.table[learner.version_space, x])) == 2:
            after = copy.copy(learner)
            after.update(x, label)
            may_err = learner.lead(x) * (2 * label - 1) <= 0
            most = max(most, may_err + most_halving_mistakes(after))
    return most


def most_corrections(learner, examples):
    @cache
    def search(state):
        weights = np.array(state)
        return max(
            (
                1 + search(tuple(learner.corrected(weights, x, label)))
                for x, label in examples
                if learner.lead(weights, x) * (2 * label - 1) <= 0
            ),
            default=0,
        )

    return search(tuple(learner.weights))


@seeded
@given(rows_of_bits(3, 9))
def test_halving_keeps_its_bound(table):
    assert most_halving_mistakes(theory.Halving(table)) <= theory.halving_bound(len(table))


@pytest.mark.parametrize("n", range(1, 8))
def test_the_halving_bound_is_tight_for_thresholds(n):
    learner = theory.Halving(1 - np.tri(n + 1, n, k=-1))
    assert most_halving_mistakes(learner) == theory.halving_bound(n + 1)


@seeded
@given(rows_of_bits(4, 9), st.lists(st.integers(0, 3), max_size=4))
def test_halving_is_the_vote_of_the_rows_that_fit(table, points):
    learner = theory.Halving(table)
    for x in points:
        learner.update(x, table[-1][x])
    fitting = [h for h, row in enumerate(table) if all(row[x] == table[-1][x] for x in points)]
    assert learner.version_space.tolist() == fitting
    for x in range(4):
        votes = [table[h][x] for h in fitting]
        assert learner.predict(x) == (votes.count(1) >= votes.count(0))


def shatters_a_tree(rows, depth):
    """Tries every complete tree of points, stored as a heap."""

    def leaf(row, tree):
        node = 0
        while node < len(tree):
            node = 2 * node + 1 + row[tree[node]]
        return node

    trees = product(range(len(rows[0])), repeat=2**depth - 1)
    return any(len({leaf(row, tree) for row in rows}) == 2**depth for tree in trees)


@seeded
@given(rows_of_bits(4, 7))
def test_the_littlestone_dimension_is_the_deepest_shattered_tree(table):
    deepest = max(depth for depth in range(3) if shatters_a_tree(table, depth))
    assert theory.littlestone_dimension(table) == deepest


@pytest.mark.parametrize("n", [1, 2, 3, 6, 7])
def test_littlestone_dimensions_of_thresholds_singletons_and_all_functions(n):
    tables = [np.tri(n + 1, n, k=-1), np.eye(n + 1, n), list(product((0, 1), repeat=n))]
    assert [*map(theory.littlestone_dimension, tables)] == [int(math.log2(n + 1)), 1, n]


@pytest.mark.parametrize(("n", "beta"), [(1, 0.5), (2, 0.1), (3, 0.5), (4, 0.9)])
def test_weighted_majority_keeps_its_bound(n, beta):
    states = {(0,) * n}
    for mistakes in range(1, 8):
        before, states = states, set()
        for state, advice in product(before, product((0, 1), repeat=n)):
            learner = theory.WeightedMajority(n, beta)
            learner.mistakes += state
            if learner.lead(advice) >= -1e-12:
                learner.update(advice, 0)
                states.add(tuple(sorted(learner.mistakes.tolist())))
        best = min(map(min, states))
        assert mistakes <= theory.weighted_majority_bound(n, best, beta)


def test_shares_outlast_weights_that_underflow():
    learner = theory.WeightedMajority(3, 0.1)
    for _ in range(1000):
        learner.update([1, 1, 1], 0)
    learner.update([0, 1, 1], 0)
    assert learner.shares == pytest.approx([10 / 12, 1 / 12, 1 / 12])
    assert (learner.predict([1, 0, 0]), learner.predict([0, 1, 1])) == (1, 0)


@pytest.mark.parametrize(("n", "r"), [(n, r) for n in range(1, 5) for r in range(n + 1)])
def test_winnow_keeps_its_bound(n, r):
    examples = [(np.array(x), int(any(x[:r]))) for x in product((0, 1), repeat=n)]
    assert 1 <= most_corrections(theory.Winnow(n), examples) <= theory.winnow_bound(n, r)


def test_winnow_doubles_and_halves_on_mistakes_only():
    learner = theory.Winnow(4)
    for x, label in [([1, 1, 0, 0], 1), ([1, 1, 1, 0], 1), ([0, 0, 1, 0], 0), ([0, 1, 1, 1], 0)]:
        learner.update(x, label)
    assert learner.weights.tolist() == [2, 1, 0.5, 0.5]


@pytest.mark.parametrize("u", [(0, 1), (1, 1), (2, -1)])
def test_the_perceptron_keeps_its_bound(u):
    grid = [np.array(x) for x in product(range(-2, 3), range(3)) if np.dot(x, u)]
    for points in combinations(grid, 3):
        examples = [(x, int(x @ u > 0)) for x in points]
        most = most_corrections(theory.Perceptron(2), examples)
        assert 1 <= most <= theory.perceptron_bound(examples, u)


def test_the_perceptron_bound_is_tight_on_the_axes():
    learner, examples = theory.Perceptron(5), [(x, 0) for x in np.eye(5)]
    for x, label in examples * 2:
        learner.update(x, label)
    assert learner.weights.tolist() == [-1] * 5
    assert theory.perceptron_bound(examples, [-3] * 5) == 5


def test_known_values():
    sizes = [1, 2, 1023, 1024, 2**700 - 1]
    assert [theory.halving_bound(size) for size in sizes] == [0, 1, 9, 10, 699]
    assert theory.weighted_majority_bound(16, 10) == pytest.approx(14 / math.log2(4 / 3))
    assert round(theory.weighted_majority_bound(1, 1), 2) == 2.41
    assert theory.winnow_bound(1024, 3) == 101
    assert theory.survival_length(0.1, 0.05, 10) == 54
    assert theory.online_sample_size(0.1, 0.05, 10) == 594


def test_the_conversion_fails_on_at_most_delta_of_all_samples():
    """Find-S learns the empty conjunction from the two points of {0,1}; each is equally likely."""
    epsilon, delta, bound = 0.49, 0.7, 2
    size, failures = theory.online_sample_size(epsilon, delta, bound), 0
    for bits in product((0, 1), repeat=size):
        learner, examples = theory.FindS(1), [([bit], 1) for bit in bits]
        theory.online_to_pac(learner.predict, learner.update, examples, epsilon, delta, bound)
        failures += not learner.predict([0]) or not learner.predict([1])
    # It fails where the k = 3 examples after the first all repeat it.
    assert failures / 2**size == 1 / 8


def test_the_conversion_can_need_its_whole_sample():
    k, told = theory.survival_length(0.5, 0.1, 2), []
    examples = [*([(0, 0)] * (k - 1) + [(1, 1)]) * 2, *[(0, 0)] * (k + 5)]
    used = theory.online_to_pac(lambda x: 0, lambda *pair: told.append(pair), examples, 0.5, 0.1, 2)
    assert (used, told) == (theory.online_sample_size(0.5, 0.1, 2), [(1, 1)] * 2)


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: theory.Halving([0, 1]), "table"),
        (lambda: theory.Halving([[0, 2]]), "table"),
        (lambda: theory.Halving([[0]]).predict(-1), "x"),
        (lambda: theory.Halving([[0]]).update(0, 1), "label"),
        (lambda: theory.WeightedMajority(2, 1), "beta"),
        (lambda: theory.WeightedMajority(2).update([1], 1), "x"),
        (lambda: theory.Winnow(2).predict([1, 2]), "x"),
        (lambda: theory.Perceptron(1).predict([math.nan]), "x"),
        (lambda: theory.Perceptron(1).update([1], -1), "label"),
        (lambda: theory.winnow_bound(2, 3), "r"),
        (lambda: theory.perceptron_bound([], [1]), "examples"),
        (lambda: theory.perceptron_bound([([1], 0)], [1]), "separator"),
        (lambda: theory.survival_length(0.1, 0.1, -1), "mistake_bound"),
        (lambda: theory.online_to_pac(bool, print, [(1, 1)], 0.1, 0.1, 0), "examples"),
    ],
)
def test_bad_arguments_are_named(call, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        call()
