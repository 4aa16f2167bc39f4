"""Known answers to question 4, measuring δ. Model-written; each block is a notebook cell."""


# %% right: one bit at a time, and doubling [loops]
def simulate_errors(n, r, m, n_trials, rng):
    errors = []
    for _ in range(n_trials):
        kept = list(range(n))
        for _ in range(m):
            x = []
            for _ in range(n):
                x.append(rng.choice([0, 1]))
            if sum(x[:r]) == r:
                for i in range(n):
                    if x[i] == 0 and i in kept:
                        kept.remove(i)
        errors.append(1 / 2**r - 1 / 2 ** len(kept))
    return errors


def exact_delta(n, r, m, epsilon):
    total = 0
    for j in range(m + 1):
        for s in range(n - r + 1):
            if 2**-r * (1 - 2**-s) > epsilon:
                total += heads_probability(m, 2**-r, j) * heads_probability(n - r, 2**-j, s)
    return total


def least_sufficient_size(failure_probability, delta):
    high = 1
    while failure_probability(high) > delta:
        high = high * 2
    low = high // 2
    while low < high:
        middle = int((low + high) / 2)
        if failure_probability(middle) > delta:
            low = middle + 1
        else:
            high = middle
    return low


# %% right: counts in place of points, and the bisect module
from bisect import bisect_left


def simulate_errors(n, r, m, n_trials, _rng):
    rng = np.random.default_rng(3)
    kept = rng.binomial(n - r, 0.5 ** rng.binomial(m, 0.5**r, n_trials))
    return (1 - 0.5**kept) / 2**r


def exact_delta(n, r, m, epsilon):
    size = n - r + 1
    step = np.array([[math.comb(a, b) / 2**a for b in range(size)] for a in range(size)])
    chain = np.linalg.matrix_power(step / 2**r + np.eye(size) * (1 - 0.5**r), m)
    return chain[-1] @ ((1 - 0.5 ** np.arange(size)) / 2**r > epsilon)


def least_sufficient_size(f, delta):
    return bisect_left(np.arange(10**6 + 1), True, key=lambda m: f(m) <= delta)


# %% right: bit masks, inclusion and exclusion, and one bit of m at a time
import random
from fractions import Fraction


def simulate_errors(n, r, m, n_trials, rng):
    target = 2**r - 1
    for _ in range(n_trials):
        kept = 2**n - 1
        for x in (random.getrandbits(n) for _ in range(m)):
            kept &= x if x & target == target else kept
        yield Fraction(1, 2**r) - Fraction(1, 2 ** kept.bit_count())


def exact_delta(n, r, m, epsilon):
    spare = n - r
    errors = [Fraction(2**s - 1, 2 ** (r + s)) for s in range(spare + 1)]
    return sum(
        (-1) ** (t - s) * math.comb(spare, t) * math.comb(t, s) * (1 - errors[t]) ** m
        for s in range(spare + 1)
        for t in range(s, spare + 1)
        if errors[s] > epsilon
    )


def least_sufficient_size(failure_probability, delta):
    too_few = 0.0
    for power in reversed(range(20)):
        too_few += 2**power * (failure_probability(too_few + 2**power) > delta)
    return too_few + 1


# %% wrong: errors that elimination cannot have
"""Some of your values are not of the form (8). Usual causes: counting the target's variables
among the spare ones, estimating the error from points, or losing the factor 2^-r."""


def simulate_errors(n, r, m, n_trials, rng):
    kept = rng.binomial(n - r, 0.5 ** rng.binomial(m, 0.5**r, n_trials))
    return 0.5**r * (1 - 0.5 ** (kept + r))


# %% wrong: errors at the wrong rates
"""Your errors are possible, but do not come up as often as they should. Each trial draws m points
in all, of which only the positive ones drop variables, and all variables see the same points."""


def simulate_errors(n, r, m, n_trials, rng):
    return 0.5**r * (1 - 0.5 ** rng.binomial(n - r, 0.5**m, n_trials))


# %% wrong: errors at the wrong rates (2)
def simulate_errors(n, r, m, n_trials, rng):
    return 0.5**r * (1 - 0.5 ** rng.binomial(n - r, (1 - 0.5 ** (r + 1)) ** m, n_trials))


# %% wrong: one sample for every trial
"""Every trial gives the same error. Start each from all n variables and a fresh sample, and do not
reseed inside the loop."""


def simulate_errors(n, r, m, n_trials, rng):
    kept = rng.binomial(n - r, 0.5 ** rng.binomial(m, 0.5**r))
    return [0.5**r * (1 - 0.5**kept)] * n_trials


# %% wrong: not one error for each trial
"""The result is not a sequence of n_trials numbers. Return every trial's error, not a summary."""


def simulate_errors(n, r, m, n_trials, rng):
    kept = rng.binomial(n - r, 0.5 ** rng.binomial(m, 0.5**r, n_trials))
    return np.mean(0.5**r * (1 - 0.5**kept))


# %% wrong: independent spare variables
"""These values treat the spare variables as surviving independently. They all see the same
positive examples, so they are independent only once j is fixed."""


def exact_delta(n, r, m, epsilon):
    failing = [s for s in range(n - r + 1) if 0.5**r * (1 - 0.5**s) > epsilon]
    return sum(heads_probability(n - r, (1 - 0.5 ** (r + 1)) ** m, s) for s in failing)


# %% wrong: every example is positive
"""These are the values for m positive examples. Only some of the m points are positive."""


def exact_delta(n, r, m, epsilon):
    failing = [s for s in range(n - r + 1) if 0.5**r * (1 - 0.5**s) > epsilon]
    return sum(heads_probability(n - r, 0.5**m, s) for s in failing)


# %% wrong: an error of exactly ε fails
"""These values count an error of exactly ε as a failure. The learner fails only above ε."""


def exact_delta(n, r, m, epsilon):
    return sum(
        heads_probability(m, 0.5**r, j) * heads_probability(n - r, 0.5**j, s)
        for s in range(n - r + 1)
        for j in range(m + 1)
        if 0.5**r * (1 - 0.5**s) >= epsilon
    )


# %% wrong: leaves out samples with no positive example
"""These values leave out the samples with no positive example, where every variable is kept."""


def exact_delta(n, r, m, epsilon):
    return sum(
        heads_probability(m, 0.5**r, j) * heads_probability(n - r, 0.5**j, s)
        for s in range(n - r + 1)
        for j in range(1, m + 1)
        if 0.5**r * (1 - 0.5**s) > epsilon
    )


# %% wrong: the bound in place of δ
"""These values are the bound |H| exp(−εm). The question asks for the exact probability."""


def exact_delta(n, r, m, epsilon):
    return min(1, 2**n * math.exp(-epsilon * m))


# %% wrong: tries every size
"""Your search finds small answers, but runs out of calls on large ones. The function never
increases, so one call can rule out every size on one side of it."""


def least_sufficient_size(failure_probability, delta):
    m = 1
    while failure_probability(m) > delta:
        m += 1
    return m


# %% wrong: stops at a power of 2
"""These are the least powers of 2 that are enough. The answer may lie anywhere above the last size
that was too small."""


def least_sufficient_size(failure_probability, delta):
    return next(2**i for i in range(21) if failure_probability(2**i) <= delta)


# %% wrong: the last size that is too small
"""Each result is one too small: it is the last size that is not enough."""

from bisect import bisect_left


def least_sufficient_size(failure_probability, delta):
    return bisect_left(range(10**6), True, key=lambda m: failure_probability(m) <= delta) - 1


# %% wrong: demands less than δ
"""Your search passes over sizes whose failure probability is exactly δ. Those are enough."""

from bisect import bisect_left


def least_sufficient_size(failure_probability, delta):
    return bisect_left(range(10**6), True, key=lambda m: failure_probability(m) < delta)
