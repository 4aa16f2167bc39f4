"""The most mistakes that each online learner can make, however it breaks ties."""

import math
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from pacgrade.theory.arguments import strictly_between_0_and_1, whole_number
from pacgrade.theory.examples import checked_label
from pacgrade.theory.experts import checked_table


def halving_bound(hypothesis_class_size: int) -> int:
    """⌊log₂|H|⌋: each mistake removes at least half of the version space, and the target stays."""
    return whole_number("hypothesis_class_size", hypothesis_class_size).bit_length() - 1


def littlestone_dimension(table: ArrayLike) -> int:
    """The mistakes that an adversary can force on the best learner. `table[h, x]` is a label.

    The search is exponential at worst. Sets of hypotheses are bit masks.
    """
    labels = checked_table(table)
    columns = {sum(bit << h for h, bit in enumerate(column)) for column in labels.T.tolist()}

    @cache
    def forced(space: int) -> int:
        best = 0
        for column in columns:
            small, large = sorted((space & column, space & ~column), key=int.bit_count)
            # Each side must force `best` more mistakes, which takes 2^best hypotheses.
            if small.bit_count() >= 2**best and forced(small) >= best:
                best = max(best, 1 + min(forced(small), forced(large)))
        return best

    return forced(2 ** len(labels) - 1)


def weighted_majority_bound(n: int, best_mistakes: int, beta: float = 0.5) -> float:
    """(k ln(1/β) + ln n) / ln(2/(1 + β)), where the best of n experts makes k mistakes.

    A mistake leaves at most (1 + β)/2 of the total weight, which starts at n and stays above β^k.
    """
    n, k = whole_number("n", n), whole_number("best_mistakes", best_mistakes, least=0)
    beta = strictly_between_0_and_1("beta", beta)
    return (math.log(n) - k * math.log(beta)) / -math.log1p((beta - 1) / 2)


def winnow_bound(n: int, r: int) -> float:
    """2 + 3r(1 + log₂ n), for a monotone disjunction of r of the n variables."""
    n, r = whole_number("n", n), whole_number("r", r, least=0)
    if r > n:
        raise ValueError(f"r must be at most n = {n}, not {r}")
    return 2 + 3 * r * (1 + math.log2(n))


def perceptron_bound(examples: Iterable[tuple[ArrayLike, int]], separator: ArrayLike) -> float:
    """(R/γ)², with R the largest norm of a point and γ the least distance from the hyperplane.

    For a unit separator u, each update adds at least γ to w·u and at most R² to |w|². After M of
    them Mγ ≤ w·u ≤ |w| ≤ R√M. The separator given here may have any length.
    """
    u = np.asarray(separator, dtype=float)
    signed = [(2 * checked_label(label) - 1) * np.asarray(x, dtype=float) for x, label in examples]
    if not signed or u.ndim != 1 or any(x.shape != u.shape for x in signed):
        raise ValueError("examples must hold one or more points, each as long as the separator")
    points = np.array(signed)
    least = (points @ u).min()
    if not least > 0:
        raise ValueError("separator must put every example strictly on the side of its label")
    return float((points**2).sum(axis=1).max() * (u @ u) / least**2)
