"""How many examples a finite class needs.

Theorem numbers are those of Mohri et al., Foundations of Machine Learning, 2nd edition.
"""

import math
from fractions import Fraction

from pacgrade.theory.arguments import strictly_between_0_and_1, whole_number


def sample_complexity_realizable(epsilon: float, delta: float, hypothesis_class_size: int) -> int:
    """The least m ≥ (ln|H| + ln(1/δ)) / ε (Theorem 2.5).

    With probability 1 − δ, every hypothesis consistent with m examples has error at most ε.
    """
    return math.ceil(_log_ratio(hypothesis_class_size, delta) / _accuracy(epsilon))


def sample_complexity_uniform_convergence(
    epsilon: float, delta: float, hypothesis_class_size: int
) -> int:
    """The least m ≥ ln(2|H|/δ) / (2ε²) (Theorem 2.13).

    With probability 1 − δ, every training error is within ε of its true error. That leaves ERM
    within 2ε of the best hypothesis, not ε: for that, see `sample_complexity_agnostic`.
    """
    log_ratio = _log_ratio(hypothesis_class_size, delta, tails=2)
    return math.ceil(log_ratio / (2 * _accuracy(epsilon) ** 2))


def sample_complexity_agnostic(epsilon: float, delta: float, hypothesis_class_size: int) -> int:
    """The least m ≥ 2 ln(2|H|/δ) / ε², which is uniform convergence at ε/2.

    With probability 1 − δ, ERM's error is within ε of the best in the class, for any labels.
    """
    log_ratio = _log_ratio(hypothesis_class_size, delta, tails=2)
    return math.ceil(2 * log_ratio / _accuracy(epsilon) ** 2)


def counting_lower_bound(hypothesis_class_size: int) -> int:
    """⌈log₂|H|⌉: the labels needed, at worst, to identify the target exactly.

    m labels split the class into at most 2^m parts, so some part holds |H| / 2^m hypotheses.
    """
    return (whole_number("hypothesis_class_size", hypothesis_class_size) - 1).bit_length()


def heuristic_sample_size(epsilon: float, hypothesis_class_size: int) -> float:
    """ln|H| / ε, the leading term of the realizable bound.

    A heuristic, neither necessary nor sufficient: for 65,536 thresholds at ε = 0.01 it says
    1,109, where 299 examples succeed with probability 0.95.
    """
    size = whole_number("hypothesis_class_size", hypothesis_class_size)
    return math.log(size) / strictly_between_0_and_1("epsilon", epsilon)


def _accuracy(epsilon: float) -> Fraction:
    # As a fraction, a tiny ε cannot underflow when it is squared.
    return Fraction(strictly_between_0_and_1("epsilon", epsilon))


def _log_ratio(hypothesis_class_size: int, delta: float, *, tails: int = 1) -> Fraction:
    """ln(tails · |H| / δ). `math.log` takes integers of any size; the quotient could overflow."""
    size = whole_number("hypothesis_class_size", hypothesis_class_size)
    return Fraction(math.log(tails * size) - math.log(strictly_between_0_and_1("delta", delta)))
