"""|H| for common classes over n Boolean variables, as exact Python integers."""

from pacgrade.theory.arguments import whole_number


def count_monotone_conjunctions(n: int) -> int:
    """2^n: each variable is in or out."""
    return 1 << whole_number("n", n)


def count_conjunctions(n: int, *, with_always_false: bool = False) -> int:
    """3^n: each variable is plain, negated or absent. All contradictions are one more function."""
    satisfiable: int = 3 ** whole_number("n", n)
    return satisfiable + 1 if with_always_false else satisfiable


def count_stumps(n: int) -> int:
    """2n: a stump answers with one variable or its negation."""
    return 2 * whole_number("n", n)


def overcount_trees(n: int, depth: int) -> int:
    """(2n)^(2^depth), a loose upper bound on the number of decision trees of that depth.

    A full tree has 2^depth − 1 tests with n choices each and 2^depth leaves with two.
    """
    leaves = 1 << whole_number("depth", depth, least=0)
    trees: int = count_stumps(n) ** leaves
    return trees
