import math
from itertools import groupby, product

import numpy as np
import pytest

from pacgrade import theory

ADJACENT_FLOATS = [0.5 + step * math.ulp(0.5) for step in range(4)]


def small_samples():
    """With repeated points, points at 0 and 1, and many ties between unions."""
    rng = np.random.default_rng(0)
    for m, _ in product([0, 1, 2, 5, 9, 14], range(15)):
        yield rng.integers(7, size=m) / 6, rng.integers(2, size=m)
    for labels in product([0, 1], repeat=4):
        yield np.array(ADJACENT_FLOATS), np.array(labels)


def holds(intervals, point):
    return any(start <= point <= end for start, end in intervals)


def test_erm_matches_a_search_of_all_labellings():
    for x, labels in small_samples():
        values, places = np.unique(x, return_inverse=True)
        options = [
            (sum(label for label, _ in groupby(row)), (np.array(row)[places] != labels).sum())
            for row in product([0, 1], repeat=len(values))
        ]
        fits = theory.erm_intervals(x, labels, 4)
        assert len(fits) == 5
        for k, fit in enumerate(fits):
            guesses = theory.interval_labels(fit, x)
            assert guesses.tolist() == [holds(fit, point) for point in x]
            assert len(fit) <= k
            assert (guesses != labels).sum() == min(wrong for runs, wrong in options if runs <= k)


def test_erm_recovers_a_concept_from_a_large_noisy_sample():
    rng = np.random.default_rng(0)
    concept, x = [(0, 0.2), (0.4, 0.6), (0.8, 1)], rng.random(100_000)
    labels = theory.interval_labels(concept, x) ^ (rng.random(len(x)) < 0.2)
    fit = theory.erm_intervals(x, labels, 10)[3]
    assert np.array(fit) == pytest.approx(np.array(concept), abs=1e-3)
    assert theory.intervals_sample_error(fit, x, labels) == pytest.approx(0.2, abs=0.01)


def test_true_error_counts_the_cells_of_a_grid():
    rng = np.random.default_rng(0)
    centres = (np.arange(10) + 0.5) / 10
    unions = [
        (np.sort(rng.choice(11, 2 * k, replace=False)).reshape(k, 2) / 10).tolist()
        for k in [0, 1, 1, 1, 2, 2, 3, 5]
    ]
    for hypothesis, concept, noise in product([*unions, [(0.3, 0.3)]], unions, [0, 0.1, 1]):
        chances = [
            noise if holds(hypothesis, point) == holds(concept, point) else 1 - noise
            for point in centres
        ]
        assert theory.intervals_error(hypothesis, concept, noise) == pytest.approx(np.mean(chances))


def test_holdout_trains_on_the_first_examples_and_tests_on_the_rest():
    x, labels = [0.1, 0.5, 0.9, 0.4, 0.6, 0.75, 0.2], [0, 1, 0, 1, 1, 1, 0]
    assert theory.holdout_errors(x, labels, 3, 2) == [0.75, 0.25, 0.25]


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (theory.erm_intervals, ([1.5], [1], 1), "x"),
        (theory.erm_intervals, ([0.5], [-1], 1), "labels"),
        (theory.erm_intervals, ([0.5], [1], -1), "max_k"),
        (theory.interval_labels, ([(0, 0.5), (0.5, 1)], [0.5]), "intervals"),
        (theory.intervals_sample_error, ([], [], []), "x"),
        (theory.intervals_error, ([(0.5, 0.2)], [], 0), "hypothesis"),
        (theory.intervals_error, ([], [(0, 0.1, 0.2)], 0), "concept"),
        (theory.intervals_error, ([], [], 2), "noise"),
        (theory.holdout_errors, ([0.5], [1], 1, 1), "n_train"),
    ],
)
def test_a_bad_argument_is_named(function, arguments, name):
    with pytest.raises(ValueError, match=f"^{name} must"):
        function(*arguments)
