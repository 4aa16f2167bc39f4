import numpy as np
import pytest

from pacgrade import theory


def mistakes(conjunction, examples):
    return sum(all(x[i] for i in conjunction) != label for x, label in examples)


@pytest.mark.parametrize("n", range(1, 6))
@pytest.mark.parametrize("m", [0, 1, 7, 40])
def test_mistakes_match_trying_each_conjunction(n, m):
    rows = (np.random.default_rng([n, m]).random((m, n + 1)) < 0.7).astype(int)
    examples = [(row[:n], row[n]) for row in rows]
    each = [mistakes([i for i in range(n) if mask >> i & 1], examples) for mask in range(2**n)]
    assert theory.conjunction_mistakes(examples, n).tolist() == each
    assert mistakes(theory.best_conjunction(examples, n), examples) == min(each)


def test_elimination_is_not_erm_under_noise():
    examples = [([0, 0], 1), ([0, 1], 0), ([1, 0], 0)]
    assert mistakes(theory.most_specific_conjunction(examples, 2), examples) == 2
    assert theory.best_conjunction(examples, 2) == {0, 1}
    assert theory.conjunction_mistakes(examples, 2).min() == 1


def test_too_many_variables_are_refused():
    with pytest.raises(ValueError, match="n must be at most 24"):
        theory.conjunction_mistakes([], 40)
