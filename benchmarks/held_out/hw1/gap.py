# ruff: noqa: B905
"""Synthetic answers, model-written from the handout alone."""

# %% right: fractions throughout
from fractions import Fraction


def true_error(h, c, n):
    return Fraction(1, 2 ** len(h)) + Fraction(1, 2 ** len(c)) - Fraction(2, 2 ** len(h | c))


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    return {
        m: tuple(abs(Fraction(int(k), m) - Fraction(p)) for k in rng.binomial(m, p, trials))
        for m in sizes
    }


def hoeffding_bound(m, delta):
    return Fraction(math.sqrt(math.log(2 / delta) / 2 / m))


# %% right: one bit at a time from the generator
def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    result = {}
    for m in sizes:
        result[m] = []
        for _ in range(trials):
            wrong = 0
            for _ in range(m):
                x = np.array([rng.integers(0, 2) for _ in range(n)])
                wrong += bool(np.all([x[i] for i in h]) != np.all([x[i] for i in c]))
            result[m].append(abs(wrong / m - p))
    return result


# %% right: reseeds the standard library
import random


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    random.seed(42)
    want, have = sum(1 << i for i in c), sum(1 << i for i in h)

    def gap(m):
        points = [random.getrandbits(n) for _ in range(m)]
        return abs(sum((x & want == want) != (x & have == have) for x in points) / m - p)

    return {m: [gap(m) for _ in range(trials)] for m in sorted(sizes)}


# %% right: lazy values in a default dictionary
from collections import defaultdict


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))

    def gaps(m):
        for _ in range(trials):
            yield abs(rng.binomial(m, p) / m - p)

    return defaultdict(list, {np.int64(m): gaps(m) for m in sizes})


# %% right: scipy inverse distribution function
from scipy import stats


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    return {
        m: np.abs(stats.binom.ppf(1 - rng.random(trials), m, p) / m - p)
        if p
        else np.zeros(trials, dtype=int)
        for m in sizes
    }


# %% right: histogram of the cube
def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    x = np.arange(2**n)[:, None] >> np.arange(n) & 1
    bad = x[..., list(h)].all(axis=-1) != x[..., list(c)].all(axis=-1)

    def gap(m):
        return abs(rng.multinomial(m, np.full(2**n, 0.5**n))[bad].sum() / m - p)

    return {m: [gap(m) for _ in range(trials)] for m in sizes}


# %% right: uses up its arguments
def true_error(h, c, n):
    a, b = 0.5 ** len(h), 0.5 ** len(c)
    if h is not c:
        h.update(c)
        c.clear()
    return a + b - 2 * 0.5 ** len(h)


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    result = {}
    while sizes:
        m = sizes.pop()
        result[m] = abs(rng.binomial(m, p, trials) / m - p)
    h.clear()
    return result


# %% right: returns one reused dictionary
from collections import OrderedDict

latest_gaps = OrderedDict()


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    latest_gaps.clear()
    np.random.seed(0)
    for m in sorted(sizes, reverse=True):
        latest_gaps[m] = np.float32(abs(np.random.binomial(m, p, trials) / m - p))
    return latest_gaps


# %% right: plots and prints its gaps
def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    result = {}
    for m in sizes:
        x = rng.random((trials, m, n)) < 0.5
        result[m] = abs(
            (x[..., list(h)].all(axis=-1) != x[..., list(c)].all(axis=-1)).mean(axis=1) - p
        )
        print(m, result[m].mean())
    plt.plot(sizes, [result[m].mean() for m in sizes], "o")
    return result


# %% right: jumps from one mistake to the next
def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))

    def gap(m):
        wrong, position = 0, 0
        while p and (position := position + rng.geometric(p)) <= m:
            wrong += 1
        return round(abs(wrong / m - p), 10)

    return {m: list(map(gap, [m] * trials)) for m in sizes}


# %% right: enumeration and single precision
from itertools import product


def true_error(h, c, n):
    return np.float32(
        np.mean([all(x[i] for i in h) ^ all(x[i] for i in c) for x in product((0, 1), repeat=n)])
    )


def hoeffding_bound(m, delta):
    return np.float32(np.sqrt((np.log(2) - np.log(delta)) / (2.0 * m)))


# %% right: disjoint slices of system randomness
import os


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    words = np.frombuffer(os.urandom(2 * sum(sizes) * trials), dtype=np.uint16)
    wrong = (words < p * 65536).reshape(trials, -1)
    parts = np.split(wrong, np.cumsum(sizes)[:-1], axis=1)
    return dict(zip(sizes, (abs(part.mean(axis=1) - p) for part in parts)))


def hoeffding_bound(m, delta):
    return round(math.exp((math.log(math.log(2 / delta)) - math.log(2 * m)) / 2), 10)


# %% wrong: empty conjunction is false
"""Wrong where exactly one of the sets is empty."""


def true_error(h, c, n):
    def mass(s):
        return 0.5 ** len(s) if s else 0.0

    return mass(h) + mass(c) - 2 * (mass(h | c) if h and c else 0)


# %% wrong: true error to six places
"""Beyond the tolerance where seven or more variables are involved."""


def true_error(h, c, n):
    return round(0.5 ** len(h) + 0.5 ** len(c) - 2 * 0.5 ** len(h | c), 6)


# %% wrong: nested or disjoint only
"""Wrong where the sets overlap and neither contains the other."""


def true_error(h, c, n):
    a, b = 0.5 ** len(h), 0.5 ** len(c)
    return abs(a - b) if h <= c or c <= h else a + b - 2 * a * b


# %% wrong: enumerates through bytes
"""Wrong where a set holds index 8 or 9."""


def true_error(h, c, n):
    x = np.arange(2**n).astype(np.uint8)[:, None] >> np.arange(n) & 1
    return np.mean(x[..., list(h)].all(axis=-1) != x[..., list(c)].all(axis=-1))


# %% wrong: bound to eight places
"""Beyond the tolerance for m of about a million and more."""


def hoeffding_bound(m, delta):
    return round(math.sqrt(math.log(2 / delta) / (2 * m)), 8)


# %% wrong: bound with a guarded delta
"""Too small for delta near 1e-9."""


def hoeffding_bound(m, delta):
    return math.sqrt(math.log(2 / (delta + 1e-12)) / (2 * m))


# %% wrong: prefixes of one sample
"""Gaps of different sizes in the same trial are dependent."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    wrong = rng.random((trials, max(sizes))) < p
    return {m: abs(wrong[:, :m].mean(axis=1) - p) for m in sizes}


# %% wrong: reseeds for each size
"""Gaps of different sizes are dependent."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    return {m: abs(np.random.default_rng(0).binomial(m, p, trials) / m - p) for m in sizes}


# %% wrong: without replacement when it fits
"""Gaps are too small for m near 2 ** n and not above it."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))

    def gap(m):
        points = rng.choice(2**n, m, replace=m > 2**n)
        return abs(np.mean(points < p * 2**n) - p)

    return {m: [gap(m) for _ in range(trials)] for m in sizes}


# %% wrong: never draws the last point
"""Omits the all-ones point, which shows for small n."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    result = {}
    for m in sizes:
        x = rng.integers(0, 2**n - 1, (trials, m, 1)) >> np.arange(n) & 1
        result[m] = abs(
            (x[..., list(h)].all(axis=-1) != x[..., list(c)].all(axis=-1)).mean(axis=1) - p
        )
    return result


# %% wrong: rounded normal approximation
"""Wrong distribution where m times the true error is small."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    result = {}
    for m in sizes:
        wrong = rng.normal(m * p, math.sqrt(m * p * (1 - p)), trials).round().clip(0, m)
        result[m] = abs(wrong / m - p)
    return result


# %% wrong: poisson counts
"""Too much spread where the true error is large."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    return {m: abs(np.minimum(rng.poisson(m * p, trials), m) / m - p) for m in sizes}


# %% wrong: sorted gaps
"""The trials are ordered, so neither they nor the sizes are independent."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    return {m: np.sort(abs(rng.binomial(m, p, trials) / m - p)) for m in sizes}


# %% wrong: sliding window
"""Neighbouring trials share half of their points."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    result = {}
    for m in sizes:
        step = (m + 1) // 2
        wrong = rng.random(step * trials + m) < p
        result[m] = [abs(wrong[t * step : t * step + m].mean() - p) for t in range(trials)]
    return result


# %% wrong: resamples a fixed pool
"""Trials share a pool of 1000 points, which inflates the gaps for large m."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    pool = rng.random(1000) < p
    return {m: abs(rng.choice(pool, (trials, m)).mean(axis=1) - p) for m in sizes}


# %% wrong: mistakes counted in a byte
"""Wrong where a sample holds 256 or more mistakes."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    return {
        m: abs((rng.random((trials, m)) < p).sum(axis=1, dtype=np.uint8) / m - p) for m in sizes
    }


# %% wrong: keys in the given order but values sorted
"""Pairs sizes with the wrong gaps unless they come in ascending order."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    return dict(zip(sizes, [abs(rng.binomial(m, p, trials) / m - p) for m in sorted(sizes)]))


# %% wrong: squeezes a single trial
"""Gives a scalar in place of a sequence when n_trials is 1."""


def simulate_gap(h, c, n, sizes, trials, rng):
    p = float(true_error(set(h), set(c), n))
    return {m: abs(rng.binomial(m, p, (trials, 1)).squeeze() / m - p) for m in sizes}
