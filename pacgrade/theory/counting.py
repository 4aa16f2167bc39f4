"""Exact sizes of classes that take a sum or a recursion to count."""

from collections.abc import Iterable
from math import comb

from pacgrade.theory.arguments import whole_number


def count_short_conjunctions(n: int, k: int) -> int:
    """Conjunctions of at most k literals, on distinct variables out of n."""
    n, k = whole_number("n", n), whole_number("k", k, least=0)
    return sum(comb(n, length) << length for length in range(min(k, n) + 1))


def count_threshold_stumps(levels: Iterable[int]) -> int:
    """Distinct functions that compare one feature with a threshold, in either direction.

    Feature i takes levels[i] ordered values. Every feature gives the same two constants.
    """
    return 2 + 2 * sum(whole_number("each of levels", count) - 1 for count in levels)


def count_trees(n: int, depth: int) -> int:
    """Decision trees of at most that depth that test no variable twice on a path.

    Trees that compute the same function are counted apart, so this bounds |H| from above.
    """
    n, depth = whole_number("n", n, least=0), whole_number("depth", depth, least=0)
    trees = 2
    for untested in range(max(n - depth, 0) + 1, n + 1):
        trees = 2 + untested * trees**2
    return trees
