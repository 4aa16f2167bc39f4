"""How often a learner really fails, and the least sample that makes that rare."""

import math
from bisect import bisect_left
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pacgrade.theory.arguments import strictly_between_0_and_1, whole_number
from pacgrade.theory.gap import binomial_probabilities

_LARGEST_SAMPLE = 2**62


def elimination_error_distribution(
    n: int, target_size: int, m: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The true errors of the most specific conjunction on m uniform points, and their chances.

    Entry s is for s variables kept beyond the target's. Each of those survives each positive
    example with probability 1/2, independently, so s is a mixture of binomials.
    """
    n, target_size = whole_number("n", n), whole_number("target_size", target_size, least=0)
    if target_size > n:
        raise ValueError(f"target_size must be at most n = {n}, not {target_size}")
    positive, spare = 0.5**target_size, n - target_size
    chances_of_positives = binomial_probabilities(positive, m)
    survival = 0.5 ** np.arange(len(chances_of_positives))[:, None]
    kept = np.arange(spare + 1)
    ways = np.array([math.comb(spare, s) for s in range(spare + 1)], dtype=float)
    chances = chances_of_positives @ (ways * survival**kept * (1 - survival) ** (spare - kept))
    return positive * (1 - 0.5**kept), chances


def least_sufficient_size(failure_probability: Callable[[int], float], delta: float) -> int:
    """The least m ≥ 1 at which a function that never increases is at most δ."""
    delta = strictly_between_0_and_1("delta", delta)
    enough = 1
    while failure_probability(enough) > delta:
        if enough == _LARGEST_SAMPLE:
            raise ValueError(f"failure_probability must fall to {delta} by m = {enough}")
        enough *= 2
    return bisect_left(
        range(enough), True, lo=enough // 2 + 1, key=lambda m: failure_probability(m) <= delta
    )


def threshold_sample_size(epsilon: float, delta: float) -> int:
    """The least m with (1 − ε)^m ≤ δ, which is enough for any number of thresholds on a line.

    The learner that takes the least positive example fails only if the sample misses one fixed
    interval of probability at least ε.
    """
    epsilon = strictly_between_0_and_1("epsilon", epsilon)
    bound = math.log(strictly_between_0_and_1("delta", delta)) / math.log1p(-epsilon)
    # An exact tie, such as 0.7² = 0.49, can round to just past the whole number.
    return round(bound) if math.isclose(bound, round(bound), rel_tol=1e-14) else math.ceil(bound)
