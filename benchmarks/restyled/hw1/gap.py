# These answers are synthetic and model-written: each known mistake in `gap`,
# made again in another style. Each block is a notebook cell.


# %% wrong: assumes that one conjunction contains the other
"""Restyled; the hint is with the original."""

from fractions import Fraction


def true_error(h, c, n):
    fewer, more = sorted(2 ** (n - len(term)) for term in (h, c))
    return Fraction(more - fewer, 2**n)


# %% wrong: counts false positives only
"""Restyled; the hint is with the original."""

from itertools import product


def true_error(guess, target, dim):
    bad = 0
    for point in product((False, True), repeat=dim):
        if all(point[j] for j in guess) and not all(point[j] for j in target):
            bad += 1
    return bad / 2**dim


# %% wrong: divides by the concept's points
"""Restyled; the hint is with the original."""


def true_error(h, c, n):
    cube = (np.arange(2**n)[:, None] >> np.arange(n)) & 1
    said = cube[:, sorted(h)].all(axis=1)
    truth = cube[:, sorted(c)].all(axis=1)
    return np.sum(said != truth) / np.sum(truth)


# %% wrong: compares variables, not points
"""Restyled; the hint is with the original."""


def true_error(h, c, d):
    variables = np.arange(d)
    return np.mean(np.isin(variables, list(h)) != np.isin(variables, list(c)))


# %% wrong: the empty conjunction is never true
"""Restyled; the hint is with the original."""


def holds_at(term, code):
    result = False
    for var in term:
        result = code >> var & 1 == 1
        if not result:
            break
    return result


def true_error(h, c, n):
    codes = range(1 << n)
    return len([k for k in codes if holds_at(h, k) != holds_at(c, k)]) / len(codes)


# %% wrong: rounds the true error
"""Restyled; the hint is with the original."""


def true_error(h, c, n):
    def region(term):
        grid = np.zeros((2,) * n, dtype=bool)
        grid[tuple(1 if axis in term else slice(None) for axis in range(n))] = True
        return grid

    return np.around(np.mean(region(h) ^ region(c)), decimals=4)


# %% wrong: Hoeffding's bound without δ
"""Restyled; the hint is with the original."""


def hoeffding_bound(size, confidence):
    constant = np.sqrt(0.5 * np.log(2))
    return constant / np.sqrt(size)


# %% wrong: the one-sided bound
"""Restyled; the hint is with the original."""


def hoeffding_bound(m, d):
    low, high = 0.0, 10.0
    for _ in range(70):
        t = (low + high) / 2
        if math.exp(-2 * m * t * t) > d:
            low = t
        else:
            high = t
    return high


# %% wrong: Chebyshev's bound in place of Hoeffding's
"""Restyled; the hint is with the original."""


def hoeffding_bound(n_samples, alpha):
    worst_std = 0.5 / np.sqrt(n_samples)
    k = alpha**-0.5
    return k * worst_std


# %% wrong: caps Hoeffding's bound at 1
"""Restyled; the hint is with the original."""


def hoeffding_bound(count, risk):
    squared = (np.log(2) - np.log(risk)) / count / 2
    if squared >= 1:
        return 1
    return np.power(squared, 0.5)


# %% wrong: negative gaps
"""Restyled; the hint is with the original."""


def simulate_gap(h, c, n, sizes, repeats, gen):
    risk = true_error(h, c, n)
    out = {}
    for size in sizes:
        out[size] = []
        for _ in range(repeats):
            X = gen.integers(0, 2, size=(size, n))
            empirical = np.mean(X[:, list(h)].prod(axis=1) != X[:, list(c)].prod(axis=1))
            out[size].append(float(empirical - risk))
    return out


# %% wrong: gaps that no sample could give
"""Restyled; the hint is with the original."""

import random


def simulate_gap(h, c, n, sizes, trials, rng):
    err = true_error(h, c, n)
    table = {size: [] for size in sizes}
    for size, column in table.items():
        mean, spread = size * err, (size * err * (1 - err)) ** 0.5
        for _ in range(trials):
            mistakes = random.gauss(mean, spread)
            column.append(math.fabs(mistakes / size - err))
    return table


# %% wrong: gaps that no sample could give (2)
def simulate_gap(h, c, n, sizes, trials, gen):
    exact = true_error(h, c, n)
    h_bits, c_bits = sum(2**j for j in h), sum(2**j for j in c)

    def one_run(size):
        codes = gen.integers(2**n, size=size)
        train = np.mean((codes & h_bits == h_bits) != (codes & c_bits == c_bits))
        return float(f"{abs(train - exact):.3f}")

    return {size: tuple(one_run(size) for _ in range(trials)) for size in sizes}


# %% wrong: every trial gives the same gap
"""Restyled; the hint is with the original."""

import random


def simulate_gap(h, c, n, sizes, trials, rng):
    exact = true_error(h, c, n)
    h_mask, c_mask = sum(1 << j for j in h), sum(1 << j for j in c)
    result = {}
    for size in sizes:
        seed = random.getrandbits(32)
        result[size] = np.zeros(trials)
        for t in range(trials):
            source = random.Random(seed)
            points = (source.getrandbits(n) for _ in range(size))
            errors = sum((x & h_mask == h_mask) != (x & c_mask == c_mask) for x in points)
            result[size][t] = abs(errors / size - exact)
    return result


# %% wrong: gaps at the wrong frequencies
"""Restyled; the hint is with the original."""

from collections import defaultdict


def simulate_gap(h, c, n, sizes, trials, rng):
    exact = true_error(h, c, n)
    found = defaultdict(list)
    for _ in range(trials):
        for size in sizes:
            data = np.random.choice([0, 1], size=(size, n), p=[0.55, 0.45])
            h_says = data[:, sorted(h)].sum(axis=1) == len(h)
            c_says = data[:, sorted(c)].sum(axis=1) == len(c)
            found[size].append(abs(np.count_nonzero(h_says ^ c_says) / size - exact))
    return found


# %% wrong: gaps at the wrong frequencies (2)
import itertools
import random


def simulate_gap(h, c, n, sizes, trials, rng):
    losses = [
        all(x[j] for j in h) != all(x[j] for j in c) for x in itertools.product((0, 1), repeat=n)
    ]
    exact = sum(losses) / len(losses)
    answer = {}
    for size in sizes:
        deck = list(losses)
        while len(deck) <= size:
            deck += losses
        answer[size] = [abs(sum(random.sample(deck, size)) / size - exact) for _ in range(trials)]
    return answer


# %% wrong: trials depend on each other
"""Restyled; the hint is with the original."""

from bisect import insort


def simulate_gap(h, c, n, sizes, trials, gen):
    exact = true_error(h, c, n)
    record = {size: [] for size in sizes}
    for _ in range(trials):
        for size in sizes:
            coins = gen.random((n, size)) < 0.5
            differ = np.logical_xor(coins[list(h)].all(axis=0), coins[list(c)].all(axis=0))
            insort(record[size], abs(int(differ.sum()) / size - exact))
    return record


# %% wrong: trials depend on each other (2)
import random
from collections import deque


def simulate_gap(h, c, n, sizes, trials, rng):
    exact = true_error(h, c, n)

    def new_loss():
        on = {j for j in range(n) if random.random() < 0.5}
        return (h <= on) != (c <= on)

    out = {}
    for size in sizes:
        sample = deque((new_loss() for _ in range(size)), maxlen=size)
        out[size] = []
        for _ in range(trials):
            out[size].append(abs(sample.count(True) / size - exact))
            sample.append(new_loss())
    return out


# %% wrong: sample sizes depend on each other
"""Restyled; the hint is with the original."""


def simulate_gap(h, c, n, sizes, trials, rng):
    exact = true_error(h, c, n)
    curves = {size: [] for size in sorted(sizes)}
    for _ in range(trials):
        drawn = errors = 0
        for size, curve in curves.items():
            extra = np.random.randint(2, size=(size - drawn, n))
            errors += np.sum(extra[:, list(h)].all(axis=1) != extra[:, list(c)].all(axis=1))
            drawn = size
            curve.append(abs(errors / drawn - exact))
    return curves


# %% wrong: the simulation fails on some inputs
"""Restyled; the hint is with the original."""

from functools import reduce
from operator import and_


def simulate_gap(h, c, n, sizes, trials, rng):
    exact = true_error(h, c, n)

    def gap_of(size):
        columns = np.random.rand(n, size) >= 0.5
        predicted = reduce(and_, [columns[j] for j in h])
        actual = reduce(and_, [columns[j] for j in c])
        return abs(exact - (predicted ^ actual).sum() / size)

    return {size: [gap_of(size) for _ in range(trials)] for size in sizes}


# %% wrong: the simulation fails on some inputs (2)
import random


def simulate_gap(h, c, n, sizes, trials, rng):
    exact = true_error(h, c, n)
    domain = [{j for j in range(n) if code >> j & 1} for code in range(2**n)]
    result = {}
    for size in sizes:
        for _ in range(trials):
            errors = 0
            for on in random.sample(domain, size):
                if h.issubset(on) != c.issubset(on):
                    errors += 1
            result.setdefault(size, []).append(abs(errors / size - exact))
    return result


# %% wrong: not one gap for each size and trial
"""Restyled; the hint is with the original."""


def simulate_gap(h, c, n, sizes, trials, gen):
    exact = true_error(h, c, n)
    averages = dict.fromkeys(sizes, 0.0)
    for size in sizes:
        for _ in range(trials):
            X = gen.choice([False, True], (size, n))
            errors = int(np.sum(X[:, list(h)].all(axis=1) ^ X[:, list(c)].all(axis=1)))
            averages[size] += abs(errors / size - exact) / trials
    return averages
