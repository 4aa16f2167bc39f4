"""True ERM for monotone conjunctions, on labels that none need fit."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pacgrade.theory.arguments import whole_number
from pacgrade.theory.examples import Example, checked_label, ones_of

_MOST_VARIABLES = 24


def conjunction_mistakes(examples: Iterable[Example], n: int) -> NDArray[np.int64]:
    """The mistakes of all 2^n monotone conjunctions. Bit i of an entry's index is variable i."""
    n = whole_number("n", n)
    if n > _MOST_VARIABLES:
        raise ValueError(f"n must be at most {_MOST_VARIABLES} to try every conjunction, not {n}")
    # Start from always saying 0. Saying 1 at a point mends its positives and spoils its negatives.
    positives, change = 0, np.zeros(1 << n, dtype=np.int64)
    for x, label in examples:
        positives += checked_label(label)
        change[sum(1 << i for i in ones_of(x, n))] += -1 if label else 1
    # A conjunction says 1 at its supersets. Summing over them a bit at a time takes n 2^n steps.
    for i in range(n):
        halves = change.reshape(-1, 2, 1 << i)
        halves[:, 0] += halves[:, 1]
    return change + positives


def best_conjunction(examples: Iterable[Example], n: int) -> set[int]:
    """A monotone conjunction with the fewest mistakes."""
    best = int(conjunction_mistakes(examples, n).argmin())
    return {i for i in range(best.bit_length()) if best >> i & 1}
