"""Known answers to question 5, noisy labels. Model-written; each block is a notebook cell."""

# %% right: every subset in turn [loops]
import itertools


def best_conjunction(samples, n):
    best = None
    best_wrong = len(samples) + 1
    for size in range(n + 1):
        for indices in itertools.combinations(range(n), size):
            wrong = 0
            for x, label in samples:
                prediction = 1 if np.all(x[list(indices)] == 1) else 0
                if prediction != label:
                    wrong += 1
            if wrong < best_wrong:
                best = indices
                best_wrong = wrong
    return best


def elimination_trap(n, m):
    samples = []
    for _ in range(m - 1):
        x = [1] * n
        x[0] = 0
        samples.append([x, 0])
    samples.append([[0] * n, 1])
    return samples


# %% right: one matrix product, and the last of the ties
def best_conjunction(samples, n):
    points = np.array([x for x, _ in samples]).reshape(-1, n)
    subsets = np.indices([2] * n).reshape(n, -1).T[::-1]
    wrong = (subsets @ (1 - points).T == 0) != np.array([y for _, y in samples])
    return np.flatnonzero(subsets[wrong.sum(axis=1).argmin()])


def elimination_trap(n, m):
    points = np.random.default_rng().integers(0, 2, (m, n)).astype(bool)
    points[:, -1] = points[m // 2] = False
    return zip(points, np.arange(m) == m // 2, strict=True)


# %% right: recursion that breaks ties at random
import random


def best_conjunction(data, width):
    def search(i, covered):
        if i == width:
            return sum(1 - 2 * y for _, y in covered), random.random(), frozenset()
        cost, luck, rest = search(i + 1, [(x, y) for x, y in covered if x[i]])
        return min((cost, luck, rest | {i}), search(i + 1, covered))

    return search(0, data)[-1]


def elimination_trap(width, size):
    for row in range(size):
        yield (1,) * (width - 1) + (0,), float(row == 0)


# %% wrong: elimination
"""These conjunctions make as many mistakes as elimination's. One flipped label can mislead it:
compare all the conjunctions."""


def best_conjunction(samples, n):
    return {i for i in range(n) if all(x[i] for x, label in samples if label)}


# %% wrong: greedy search
"""These conjunctions make as many mistakes as those found by changing one variable at a time for
as long as that helps. Sometimes only several changes together are a gain."""


def best_conjunction(samples, n):
    def wrong(h):
        return sum(all(x[i] for i in h) != label for x, label in samples)

    h = set()
    while wrong(step := min((h | {i} for i in range(n)), key=wrong)) < wrong(h):
        h = step
    return h


# %% wrong: greedy search (2)
def best_conjunction(samples, n):
    def wrong(h):
        return sum(all(x[i] for i in h) != label for x, label in samples)

    h = set(range(n))
    while wrong(step := min((h - {i} for i in range(n)), key=wrong)) < wrong(h):
        h = step
    return h


# %% wrong: never tries the empty conjunction
"""Your result is best except where only the empty conjunction is. That one is in the class too."""


def best_conjunction(samples, n):
    subsets = [{i for i in range(n) if mask >> i & 1} for mask in range(1, 2**n)]
    return min(subsets, key=lambda h: sum(all(x[i] for i in h) != y for x, y in samples))


# %% wrong: never tries the full conjunction
"""Your result is best except where only the conjunction of all n variables is. Check where your
loop ends."""


def best_conjunction(samples, n):
    subsets = [{i for i in range(n) if mask >> i & 1} for mask in range(2**n - 1)]
    return min(subsets, key=lambda h: sum(all(x[i] for i in h) != y for x, y in samples))


# %% wrong: counts a repeated example once
"""These conjunctions are best if repeated examples are counted once. Each repeat counts."""


def best_conjunction(samples, n):
    distinct = {(tuple(x), y) for x, y in samples}
    subsets = [{i for i in range(n) if mask >> i & 1} for mask in range(2**n)]
    return min(subsets, key=lambda h: sum(all(x[i] for i in h) != y for x, y in distinct))


# %% wrong: fails on an empty sample
"""best_conjunction raises an error when there are no examples. Then every conjunction is best."""


def best_conjunction(samples, n):
    subsets = [{i for i in range(n) if mask >> i & 1} for mask in range(2**n)]
    size = len(samples)
    return min(subsets, key=lambda h: sum(all(x[i] for i in h) != y for x, y in samples) / size)


# %% wrong: a trap for every conjunction
"""Elimination does fail on your samples, but so does every other conjunction. Which point can no
monotone conjunction label 0?"""


def elimination_trap(n, m):
    return [([0] * n, 1)] + [([1] * n, 0)] * (m - 1)


# %% wrong: a trap that elimination fits
"""Elimination gets none of your examples wrong, so some conjunction fits them. One label has to
mislead it."""


def elimination_trap(n, m):
    return [([1] * n, 1)] + [([0] * n, 0)] * (m - 1)


# %% wrong: one example too many
"""Your samples hold m + 1 examples. The misleading one is among the m."""


def elimination_trap(n, m):
    return [([0] * n, 1)] + [([0] * n, 0)] * m
