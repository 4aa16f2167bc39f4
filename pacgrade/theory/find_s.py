"""Find-S in the mistake-bound model, for conjunctions of literals."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pacgrade.theory.arguments import whole_number
from pacgrade.theory.examples import Example, Point, checked_label, ones_of


class FindS:
    """Starts from all 2n literals and makes at most n + 1 mistakes where a conjunction fits."""

    def __init__(self, n: int) -> None:
        self.n = whole_number("n", n)
        self.plain = set(range(self.n))
        self.negated = set(range(self.n))

    def predict(self, x: Point) -> int:
        """1 where `x` satisfies every remaining literal, else 0."""
        ones = ones_of(x, self.n)
        return int(self.plain <= ones and self.negated.isdisjoint(ones))

    def update(self, x: Point, label: int) -> None:
        """On a positive example, drop the literals that `x` falsifies."""
        ones = ones_of(x, self.n)
        if checked_label(label):
            self.plain &= ones
            self.negated -= ones


def count_mistakes(n: int, stream: Iterable[Example]) -> int:
    """The mistakes of a fresh Find-S that predicts each example before it sees the label."""
    learner = FindS(n)
    mistakes = 0
    for x, label in stream:
        mistakes += learner.predict(x) != checked_label(label)
        learner.update(x, label)
    return mistakes


def worst_case_stream(n: int) -> list[tuple[NDArray[np.int64], int]]:
    """n + 1 examples, all labelled by the empty conjunction, that Find-S all gets wrong.

    The first leaves n literals, and each later one falsifies exactly one of those.
    """
    n = whole_number("n", n)
    return [(x, 1) for x in np.tri(n + 1, n, k=-1, dtype=np.int64)]
