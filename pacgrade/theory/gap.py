"""The generalization gap of one fixed hypothesis: |training error − true error|."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pacgrade.theory.arguments import probability, strictly_between_0_and_1, whole_number
from pacgrade.theory.conjunctions import true_error


def hoeffding_radius(m: int, delta: float) -> float:
    """sqrt(ln(2/δ) / (2m)): the gap on m examples exceeds it with probability at most δ."""
    log_ratio = math.log(2) - math.log(strictly_between_0_and_1("delta", delta))
    return math.sqrt(log_ratio / (2 * whole_number("m", m)))


def gap_distribution(error: float, m: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The distinct values of |K/m − error| for K ~ Binomial(m, error), sorted, and their chances.

    Two counts that are equally far from the mean give one value. An `error` that is the float
    nearest to a multiple of 1/(2m), as 0.1 is for m = 10, is taken to be that multiple.
    """
    error, m = probability("error", error), whole_number("m", m)
    if error in (0, 1):
        return np.zeros(1), np.ones(1)
    values, value_of_count = np.unique(_gaps(np.arange(m + 1), error, m), return_inverse=True)
    chances = np.bincount(value_of_count, weights=binomial_probabilities(error, m))
    return values, chances.astype(np.float64)


def simulate_gap(
    hypothesis: Iterable[int],
    concept: Iterable[int],
    n: int,
    sample_sizes: Iterable[int],
    n_trials: int,
    rng: np.random.Generator,
) -> dict[int, NDArray[np.float64]]:
    """For each m, the gaps of `n_trials` independent samples of m uniform points.

    The number of errors in a sample is binomial, so it is drawn directly, at a cost free of m.
    """
    error = true_error(hypothesis, concept, n)
    sizes = [whole_number("each of sample_sizes", m) for m in sample_sizes]
    if len(set(sizes)) < len(sizes):
        raise ValueError(f"sample_sizes must be distinct, not {sizes}")
    n_trials = whole_number("n_trials", n_trials)
    if not isinstance(rng, np.random.Generator):
        raise ValueError(f"rng must be a numpy.random.Generator, not {rng!r}")
    return {m: _gaps(rng.binomial(m, error, size=n_trials), error, m) for m in sizes}


def _gaps(counts: NDArray[np.int64], error: float, m: int) -> NDArray[np.float64]:
    # Counts tie only where twice the mean is whole. Subtracting integers then keeps the tie,
    # which floats lose: 0.6 − 0.5 and 0.5 − 0.4 both fall short of 0.1.
    twice_mean = round(2 * m * error)
    if twice_mean / (2 * m) == error:
        return np.abs(2 * counts - twice_mean) / (2 * m)
    return np.abs(counts / m - error)


def binomial_probabilities(p: float, m: int) -> NDArray[np.float64]:
    """P(K = 0), ..., P(K = m) for bias p, through logarithms: C(5000, 2500) is no float."""
    p, m = probability("p", p), whole_number("m", m)
    counts = np.arange(m + 1)
    if p in (0, 1):
        return np.where(counts == p * m, 1.0, 0.0)
    log_factorials = np.array([math.lgamma(k + 1) for k in range(m + 1)])
    log_choose = log_factorials[m] - log_factorials - log_factorials[::-1]
    chances: NDArray[np.float64] = np.exp(
        log_choose + counts * math.log(p) + (m - counts) * math.log1p(-p)
    )
    return chances / math.fsum(chances)
