"""Monotone conjunctions: sets of indices, true where all of those variables are 1."""

from collections.abc import Iterable

from pacgrade.theory.arguments import index_set, whole_number
from pacgrade.theory.examples import Example, Point, checked_label, ones_of


def most_specific_conjunction(examples: Iterable[Example], n: int) -> set[int]:
    """The variables that are 1 in every positive example; all n where there is none.

    This minimises the training error where some monotone conjunction fits the examples. On
    noisy labels it need not.
    """
    n = whole_number("n", n)
    kept = set(range(n))
    for x, label in examples:
        ones = ones_of(x, n)
        if checked_label(label):
            kept &= ones
    return kept


def true_error(hypothesis: Iterable[int], concept: Iterable[int], n: int) -> float:
    """The probability that two monotone conjunctions disagree on a uniform point of {0,1}^n."""
    n = whole_number("n", n)
    first, second = index_set("hypothesis", hypothesis, n), index_set("concept", concept, n)
    # Only the variables that either one names matter. Count their settings: true for the first,
    # plus true for the second, less twice the one setting that is true for both.
    named = len(first | second)
    return ((1 << (named - len(first))) + (1 << (named - len(second))) - 2) / (1 << named)


class ERMLearner:
    """Learns the most specific monotone conjunction. Before `learn`, that is all n variables."""

    def __init__(self, n: int) -> None:
        self.n = whole_number("n", n)
        self.hypothesis = frozenset(range(self.n))

    def learn(self, samples: Iterable[Example]) -> set[int]:
        """Forget earlier samples, then keep and return the conjunction for these."""
        learned = most_specific_conjunction(samples, self.n)
        self.hypothesis = frozenset(learned)
        return learned

    def predict(self, x: Point) -> int:
        return int(self.hypothesis <= ones_of(x, self.n))

    def compute_training_error(self, samples: Iterable[Example]) -> float:
        """The fraction of the examples that `predict` gets wrong; 0.0 where there are none."""
        wrong = [self.predict(x) != checked_label(label) for x, label in samples]
        return sum(wrong) / len(wrong) if wrong else 0.0
