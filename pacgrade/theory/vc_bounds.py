"""What the VC dimension d promises. The bound on the gap is that of Learning From Data."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

from pacgrade.theory.arguments import probability, strictly_between_0_and_1, whole_number
from pacgrade.theory.failure import least_sufficient_size

Growth: TypeAlias = Callable[[int, int], int]
"""A bound on the growth function, from d and m."""


def sauer_bound(d: int, m: int) -> int:
    """C(m, 0) + ... + C(m, d), exactly: the most labellings of m points at VC dimension d."""
    d, m = whole_number("d", d, least=0), whole_number("m", m, least=0)
    total = term = 1
    for i in range(min(d, m)):
        term = term * (m - i) // (i + 1)
        total += term
    return total


def vc_gap_bound(d: int, m: int, delta: float, *, growth: Growth = sauer_bound) -> float:
    """sqrt((8/m) ln(4 growth(d, 2m) / δ)): with probability 1 − δ, no hypothesis's gap is more."""
    d, m = whole_number("d", d, least=0), whole_number("m", m)
    # The quotient could overflow a float.
    log_ratio = math.log(4 * growth(d, 2 * m)) - math.log(strictly_between_0_and_1("delta", delta))
    return math.sqrt(8 / m * log_ratio)


def vc_sample_size(d: int, epsilon: float, delta: float, *, growth: Growth = sauer_bound) -> int:
    """The least m whose `vc_gap_bound` is at most ε.

    Bisection needs the bound to fall as m grows. It does with Sauer's sum, whose logarithm is
    concave in m and starts at 0.
    """
    epsilon = strictly_between_0_and_1("epsilon", epsilon)
    return least_sufficient_size(lambda m: vc_gap_bound(d, m, delta, growth=growth), epsilon)


def srm_scores(training_errors: Sequence[float], m: int, delta: float) -> list[float]:
    """For k = 0, 1, ..., the training error plus the gap bound of a class of VC dimension 2k.

    The classes share δ equally, so with probability 1 − δ no true error exceeds its score.
    """
    delta = strictly_between_0_and_1("delta", delta)
    return [
        probability("each of training_errors", error)
        + vc_gap_bound(2 * k, m, delta / len(training_errors))
        for k, error in enumerate(training_errors)
    ]
