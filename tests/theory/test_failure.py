from collections import Counter
from itertools import product

import pytest

from pacgrade import theory


@pytest.mark.parametrize(
    ("m", "chance"), [(5, 0.1009), (10, 0.2336), (20, 0.4951), (50, 0.8998), (100, 0.9954)]
)
def test_known_chances_of_returning_the_target(m, chance):
    _, chances = theory.elimination_error_distribution(6, 3, m)
    assert round(chances[0], 4) == chance


@pytest.mark.parametrize(("size", "m"), list(product(range(4), [1, 2, 3])))
def test_errors_match_every_sample(size, m):
    target = set(range(size))
    examples = [(x, int(all(x[:size]))) for x in product([0, 1], repeat=3)]
    counts = Counter(
        theory.true_error(theory.most_specific_conjunction(sample, 3), target, 3)
        for sample in product(examples, repeat=m)
    )
    errors, chances = theory.elimination_error_distribution(3, size, m)
    assert errors.tolist() == sorted(counts)
    assert chances * 8**m == pytest.approx([counts[error] for error in errors])


def test_known_least_sufficient_size():
    def failure_probability(m):
        errors, chances = theory.elimination_error_distribution(6, 3, m)
        return chances[errors > 0.05].sum()

    assert theory.least_sufficient_size(failure_probability, 0.05) == 62


@pytest.mark.parametrize("least", [*range(1, 10), 2**30, 10**15 + 1])
def test_the_search_finds_the_start_of_a_plateau(least):
    assert theory.least_sufficient_size(lambda m: 1 if m < least else 0.1, 0.1) == least


@pytest.mark.parametrize(
    ("epsilon", "delta", "size"), [(0.01, 0.05, 299), (0.1, 0.05, 29), (0.5, 0.6, 1)]
)
def test_threshold_sample_size(epsilon, delta, size):
    assert theory.threshold_sample_size(epsilon, delta) == size
    assert (1 - epsilon) ** size <= delta < (1 - epsilon) ** (size - 1)


def test_an_exact_tie_is_enough_for_thresholds():
    for percent, m in product(range(1, 100), range(1, 8)):
        assert theory.threshold_sample_size(percent / 100, (100 - percent) ** m / 100**m) == m
    assert theory.threshold_sample_size(0.5, 0.5**29) == 29
    assert theory.threshold_sample_size(0.3, 0.49 - 1e-12) == 3


def test_the_threshold_learner_fails_no_more_often_than_claimed():
    weights, m = [0.1, 0.3, 0.05, 0.25, 0.3], 4
    for target, epsilon in product(range(6), [0.04, 0.2, 0.29, 0.44]):
        failure = 0
        for sample in product(range(5), repeat=m):
            learned = min((x for x in sample if x >= target), default=5)
            if sum(weights[target:learned]) > epsilon:
                a, b, c, d = (weights[x] for x in sample)
                failure += a * b * c * d
        assert failure <= (1 - epsilon) ** m


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (theory.elimination_error_distribution, (3, 4, 10), "target_size"),
        (theory.least_sufficient_size, (lambda m: 0.5, 0.1), "failure_probability"),
        (theory.threshold_sample_size, (1, 0.1), "epsilon"),
    ],
)
def test_bad_arguments_are_named(function, arguments, name):
    with pytest.raises(ValueError, match=f"{name} must"):
        function(*arguments)
