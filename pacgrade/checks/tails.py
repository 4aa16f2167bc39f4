"""Exact tail probabilities, for deciding whether a count is too unlikely to be chance."""

from collections.abc import Callable
from math import exp, lgamma, log, log1p


def binomial_is_extreme(count: int, trials: int, chance: float, level: float) -> bool:
    """Whether the tail from `count` outwards is at most `level`: so at most that often, a side."""
    if not 0 < chance < 1:
        return count != trials * round(chance)

    def log_mass(k: int) -> float:
        return _log_choose(trials, k) + k * log(chance) + (trials - k) * log1p(-chance)

    outwards = range(count, trials + 1) if count > trials * chance else range(count, -1, -1)
    return _is_at_most(log_mass, outwards, level)


def overlap_is_extreme(both: int, first: int, second: int, total: int, level: float) -> bool:
    """The same for the overlap of two random subsets of `total` items (Fisher's exact test)."""

    def log_mass(k: int) -> float:
        ways = _log_choose(first, k) + _log_choose(total - first, second - k)
        return ways - _log_choose(total, second)

    least, most = max(0, first + second - total), min(first, second)
    is_high = both * total > first * second
    outwards = range(both, most + 1) if is_high else range(both, least - 1, -1)
    return _is_at_most(log_mass, outwards, level)


def _is_at_most(log_mass: Callable[[int], float], outwards: range, level: float) -> bool:
    tail = 0.0
    for position, k in enumerate(outwards):
        mass = exp(log_mass(k))
        tail += mass
        if tail > level:
            return False
        # The masses only fall from here, so this bounds the rest.
        if tail + mass * (len(outwards) - position) <= level and position > 0:
            break
    return True


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
