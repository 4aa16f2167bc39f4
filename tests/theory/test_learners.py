from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacgrade.theory import (
    ERMLearner,
    FindS,
    count_mistakes,
    most_specific_conjunction,
    true_error,
    worst_case_stream,
)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
N = 4
CUBE = list(product((0, 1), repeat=N))
conjunctions = st.sets(st.integers(0, N - 1))
points = st.lists(st.sampled_from(CUBE), max_size=20)


def holds(conjunction, x):
    return int(all(x[i] for i in conjunction))


@seeded
@given(conjunctions, points)
def test_erm_fits_and_contains_every_conjunction_that_fits(target, xs):
    samples = [(np.array(x), holds(target, x)) for x in xs]
    learner = ERMLearner(N)
    learner.learn([([0] * N, 1)])
    learned = learner.learn(samples)
    assert learner.compute_training_error(samples) == 0
    assert [learner.predict(x) for x in CUBE] == [holds(learned, x) for x in CUBE]
    for mask in CUBE:
        rival = set(np.flatnonzero(mask))
        assert rival <= learned or any(holds(rival, x) != label for x, label in samples)


def test_changing_the_returned_set_does_not_change_the_learner():
    learner = ERMLearner(2)
    learner.learn([]).clear()
    assert learner.predict([0, 1]) == 0


def test_elimination_is_not_erm_where_nothing_fits():
    samples = [([0, 0], 1), ([0, 1], 0), ([1, 0], 0)]
    learner = ERMLearner(2)
    assert learner.learn(samples) == set()
    assert learner.compute_training_error(samples) == 2 / 3
    learner.learn([])
    assert learner.compute_training_error(samples) == 1 / 3


def test_known_chances_of_recovering_the_target():
    target, n = frozenset({0, 2, 4}), 6
    one_example = Counter(
        frozenset(most_specific_conjunction([(x, holds(target, x))], n))
        for x in product((0, 1), repeat=n)
    )
    law, recovered = {frozenset(range(n)): 1.0}, {}
    for m in range(1, 101):
        before, law = law, Counter()
        for (old, chance), (new, count) in product(before.items(), one_example.items()):
            law[old & new] += chance * count / 2**n
        recovered[m] = sum(p for h, p in law.items() if true_error(h, target, n) <= 0.05)
        assert recovered[m] == law[target]
    expected = [0.1009, 0.2336, 0.4951, 0.8998, 0.9954]
    assert [round(recovered[m], 4) for m in (5, 10, 20, 50, 100)] == expected
    assert min(m for m, chance in recovered.items() if chance >= 0.95) == 62


@seeded
@given(conjunctions, conjunctions)
def test_true_error_counts_disagreements(hypothesis, concept):
    disagreements = sum(holds(hypothesis, x) != holds(concept, x) for x in CUBE)
    assert true_error(hypothesis, concept, N) == disagreements / len(CUBE)


@seeded
@given(st.lists(st.tuples(st.sampled_from(CUBE), st.integers(0, 1)), max_size=8))
def test_find_s_accepts_the_smallest_subcube_around_its_positives(stream):
    learner = FindS(N)
    for x, label in stream:
        learner.update(x, label)
    seen = [{x[i] for x, label in stream if label} for i in range(N)]
    assert [x for x in CUBE if learner.predict(x)] == sorted(product(*seen))


@seeded
@given(st.dictionaries(st.integers(0, N - 1), st.integers(0, 1)), points)
def test_find_s_keeps_its_mistake_bound(literals, xs):
    stream = [(x, int(all(x[i] == bit for i, bit in literals.items()))) for x in xs]
    assert any(label for _, label in stream) <= count_mistakes(N, stream) <= N + 1


@pytest.mark.parametrize("n", [1, 2, 3, 40, 100])
def test_the_worst_case_meets_the_bound(n):
    stream = worst_case_stream(n)
    assert all(label == 1 for _, label in stream)
    assert count_mistakes(n, stream) == n + 1


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: ERMLearner(0), "n"),
        (lambda: worst_case_stream(-1), "n"),
        (lambda: FindS(2).predict([1]), "x"),
        (lambda: most_specific_conjunction([([1, 2], 0)], 2), "x"),
        (lambda: FindS(2).update([1, 0], -1), "label"),
        (lambda: true_error({2}, {0}, 2), "hypothesis"),
        (lambda: true_error({0}, 1, 2), "concept"),
    ],
)
def test_bad_arguments_are_named(call, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        call()
