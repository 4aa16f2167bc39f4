"""Known answers to question 1, counting. Model-written; each block is a notebook cell."""


# %% right: plain loops [loops]
def choose(n, r):
    return math.factorial(n) // (math.factorial(r) * math.factorial(n - r))


def count_conjunctions(n, k):
    total = 0
    for length in range(0, k + 1):
        if length <= n:
            total = total + choose(n, length) * 2**length
    return total


def count_stumps(levels):
    count = 2
    for level in levels:
        for _ in range(level - 1):
            count += 2
    return count


def count_trees(n, depth):
    if depth == 0:
        return 2
    if n == 0:
        return 2
    left = count_trees(n - 1, depth - 1)
    right = count_trees(n - 1, depth - 1)
    total = 2
    for _ in range(n):
        total += left * right
    return total


def agnostic_sample_size(epsilon, delta, class_size):
    bound = 2 * (math.log(2) + math.log(class_size) + math.log(1 / delta)) / (epsilon * epsilon)
    m = int(bound)
    if m < bound:
        m += 1
    return m


# %% right: tables and sets
def count_conjunctions(variables, most):
    by_length = [1]
    for _ in range(variables):
        by_length = [a + 2 * b for a, b in zip([*by_length, 0], [0, *by_length], strict=True)]
    return sum(by_length[: most + 1])


def count_stumps(levels):
    tests = {(i, t, side) for i, size in enumerate(levels) for t in range(1, size) for side in "<>"}
    return len(tests | {True, False})


def count_trees(variables, depth):
    trees = [2] * (variables + 1)
    for _ in range(depth):
        trees = [2] + [2 + v * trees[v - 1] ** 2 for v in range(1, variables + 1)]
    return trees[-1]


def agnostic_sample_size(eps, d, size):
    return np.ceil(2 * np.log(2) * (1 + math.log2(size) - np.log2(d)) / eps**2)


# %% right: closed forms, a cache and decimals
from decimal import Decimal
from functools import cache


def count_conjunctions(n, k):
    return 3**n - sum(math.comb(n, i) << i for i in range(k + 1, n + 1))


def count_stumps(levels):
    return 2.0 * (np.sum(levels) - len(levels) + 1)


@cache
def count_trees(n, depth):
    return 2 + (n and depth and n * pow(count_trees(n - 1, depth - 1), 2))


def agnostic_sample_size(epsilon, delta, class_size):
    return math.ceil(2 * (2 * class_size / Decimal(delta)).ln() / Decimal(epsilon) ** 2)


# %% wrong: exactly k literals
"""These are the numbers of conjunctions with exactly k literals. Shorter ones count too."""


def count_conjunctions(n, k):
    return math.comb(n, k) * 2**k


# %% wrong: no negations
"""These are the numbers of monotone conjunctions. Each chosen variable can appear in two ways."""


def count_conjunctions(n, k):
    return sum(math.comb(n, i) for i in range(k + 1))


# %% wrong: a variable beside its negation
"""These counts choose freely among all 2n literals, and so include a variable together with its
negation. No two literals may be on the same variable."""


def count_conjunctions(n, k):
    return sum(math.comb(2 * n, i) for i in range(k + 1))


# %% wrong: no empty conjunction
"""Each count is one too small. The conjunction of no literals counts too."""


def count_conjunctions(n, k):
    return sum(math.comb(n, i) * 2**i for i in range(1, k + 1))


# %% wrong: constant stumps for each feature
"""These counts include always true and always false once for each feature. They are the same two
functions, whichever feature is tested."""


def count_stumps(levels):
    return 2 * sum(levels)


# %% wrong: no constant stumps
"""Each count is two too small. What does a stump compute if t lies beyond every value?"""


def count_stumps(levels):
    return 2 * (sum(levels) - len(levels))


# %% wrong: stumps in one direction
"""These counts have one function for each gap between values. A stump can test either > or ≤."""


def count_stumps(levels):
    return 2 + sum(levels) - len(levels)


# %% wrong: trees that repeat a test
"""These counts let a subtree test all n variables. The one at the root may not be tested again."""


def count_trees(n, depth):
    return 2 if depth == 0 else 2 + n * count_trees(n, depth - 1) ** 2


# %% wrong: full trees only
"""These are the numbers of trees whose paths all go as deep as they can. A leaf may stand at any
level, even at the root."""


def count_trees(n, depth):
    return 2 if 0 in (n, depth) else n * count_trees(n - 1, depth - 1) ** 2


# %% wrong: adds the subtrees
"""These counts add the choices for the two subtrees. Any left subtree can go with any right one."""


def count_trees(n, depth):
    return 2 if 0 in (n, depth) else 2 + n * 2 * count_trees(n - 1, depth - 1)


# %% wrong: the loose formula for trees
"""These values are (2n)^(2^depth), a rough estimate. The question asks for the exact count: start
from what may hang below the root."""


def count_trees(n, depth):
    return (2 * n) ** 2**depth


# %% wrong: uniform convergence in place of the agnostic bound
"""These are the values of inequality (2), which leaves ERM within 2ε of the best. Inequality (3)
asks for about four times as many examples."""


def agnostic_sample_size(epsilon, delta, class_size):
    return math.ceil((math.log(2 * class_size) - math.log(delta)) / (2 * epsilon**2))


# %% wrong: rounds the sample size to the nearest
"""These are the bounds rounded to the nearest whole number. One that is rounded down no longer
satisfies the inequality."""


def agnostic_sample_size(epsilon, delta, class_size):
    return round(2 * (math.log(2 * class_size) - math.log(delta)) / epsilon**2)


# %% wrong: the class size becomes a float
"""Your function raises an error on classes too large for a float or a NumPy integer. Give the
integer itself to math.log, before any division: the logarithm of a quotient is a difference."""


def agnostic_sample_size(epsilon, delta, class_size):
    return math.ceil(2 * math.log(2 * class_size / delta) / epsilon**2)


# %% wrong: the class size becomes a float (2)
def agnostic_sample_size(epsilon, delta, class_size):
    return math.ceil(2 * (np.log(class_size) + np.log(2 / delta)) / epsilon**2)
