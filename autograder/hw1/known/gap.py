"""Known answers to question 4, the gap. Model-written; each block is a notebook cell."""


# %% right: one point at a time [loops]
def label_of_point(conjunction, x):
    label = 1
    for i in conjunction:
        if x[i] == 0:
            label = 0
    return label


def true_error(hypothesis, concept, n):
    wrong = 0
    for number in range(2**n):
        x = []
        for i in range(n):
            x.append(number // 2**i % 2)
        if label_of_point(hypothesis, x) != label_of_point(concept, x):
            wrong += 1
    return wrong / 2**n


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    error = true_error(hypothesis, concept, n)
    results = {}
    for m in sample_sizes:
        print("simulating m =", m)
        results[m] = []
        for _ in range(n_trials):
            wrong = 0
            for _ in range(m):
                x = rng.integers(0, 2, size=n)
                if label_of_point(hypothesis, x) != label_of_point(concept, x):
                    wrong += 1
            results[m].append(abs(wrong / m - error))
    return results


def hoeffding_bound(m, delta):
    top = math.log(2 / delta)
    bottom = 2 * m
    return math.sqrt(top / bottom)


# %% right: one bit at a time [loops]
def true_error(h, c, num_vars):
    only_h = 1 / 2 ** len(h) * (1 - 1 / 2 ** len(c - h))
    only_c = 1 / 2 ** len(c) * (1 - 1 / 2 ** len(h - c))
    return only_h + only_c


def simulate_gap(h, c, num_vars, sizes, trials, generator):
    answer = {}
    for size in sizes:
        gaps = []
        while len(gaps) < trials:
            errors = 0
            for _ in range(size):
                h_says = True
                c_says = True
                for i in range(num_vars):
                    if generator.integers(0, 2) == 0:
                        if i in h:
                            h_says = False
                        if i in c:
                            c_says = False
                if h_says != c_says:
                    errors = errors + 1
            gaps.append(abs(true_error(h, c, num_vars) - errors / size))
        answer[size] = gaps
    return answer


def hoeffding_bound(size, d):
    return (math.log(2 / d) / 2 / size) ** 0.5


# %% right: the random module, reseeded on every call [loops]
import itertools
import random
from collections import defaultdict


def disagree_at(hypothesis, concept, x):
    return all(x[i] for i in hypothesis) != all(x[i] for i in concept)


def true_error(hypothesis, concept, n):
    count = 0
    for x in itertools.product([0, 1], repeat=n):
        if disagree_at(hypothesis, concept, x):
            count += 1
    return count / 2**n


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    random.seed(42)
    error = true_error(hypothesis, concept, n)
    gaps = defaultdict(list)
    for _ in range(n_trials):
        for m in sample_sizes:
            count = 0
            for _ in range(m):
                x = [random.randint(0, 1) for _ in range(n)]
                if disagree_at(hypothesis, concept, x):
                    count += 1
            gaps[m].append(abs(count / m - error))
    return gaps


def hoeffding_bound(m, delta):
    return math.sqrt((math.log(2) - math.log(delta)) / (2 * m))


# %% right: one array a trial
def disagreement_rate(hypothesis, concept, X):
    return np.mean(X[:, list(hypothesis)].all(axis=1) != X[:, list(concept)].all(axis=1))


def true_error(hypothesis, concept, n):
    return disagreement_rate(hypothesis, concept, np.indices([2] * n).reshape(n, -1).T)


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    error = true_error(hypothesis, concept, n)

    def trial(m):
        return abs(disagreement_rate(hypothesis, concept, rng.integers(0, 2, (m, n))) - error)

    return {m: [trial(m) for _ in range(n_trials)] for m in sample_sizes}


def hoeffding_bound(m, delta):
    return np.sqrt(np.log(2 / delta) / (2 * m))


# %% right: one array a size, with bit masks and its own generator
from collections import OrderedDict


def masks_disagree(hypothesis, concept, points):
    h, c = (sum(1 << i for i in indices) for indices in (hypothesis, concept))
    return (points & h == h) ^ (points & c == c)


def true_error(hypothesis, concept, n):
    return masks_disagree(hypothesis, concept, np.arange(1 << n)).mean(dtype=np.float32)


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, _rng):
    rng = np.random.default_rng(0)
    error = true_error(hypothesis, concept, n)
    gaps = OrderedDict()
    for m in np.sort(sample_sizes):
        points = rng.integers(1 << n, size=(n_trials, m), dtype=np.uint16)
        gaps[m] = np.abs(masks_disagree(hypothesis, concept, points).mean(axis=1) - error)
    return gaps


def hoeffding_bound(m, delta):
    return np.float32(np.log(2 / delta) / (2 * m)) ** 0.5


# %% right: binomial counts, with a plot
def true_error(hypothesis, concept, n):
    h, c, both = 2.0 ** -np.array([len(hypothesis), len(concept), len(hypothesis | concept)])
    return (h - both) + (c - both)


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    gaps = {m: abs(np.random.binomial(m, p, n_trials) / m - p) for m in sample_sizes}
    plt.plot(sample_sizes, [gaps[m].mean() for m in sample_sizes], "o")
    return gaps


def hoeffding_bound(m, delta):
    return round(math.sqrt(-math.log(delta / 2) / (2 * m)), 10)


# %% right: fractions, recursion and generators
from fractions import Fraction


def true_error(hypothesis, concept, n):
    if hypothesis == concept:
        return Fraction(0)
    last = {n - 1}
    if not last & (hypothesis | concept):
        return true_error(hypothesis, concept, n - 1)
    # Where the last variable is 0, the two disagree if one that lacks it is true.
    at_zero = sum(Fraction(1, 2 ** len(s)) for s in (hypothesis, concept) if not last & s)
    return (at_zero + true_error(hypothesis - last, concept - last, n - 1)) / 2


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    error = true_error(hypothesis, concept, n)

    def gaps(m):
        for wrong in rng.binomial(m, float(error), n_trials).tolist():
            yield abs(Fraction(wrong, m) - error)

    return {m: gaps(m) for m in sample_sizes}


def hoeffding_bound(m, delta):
    return Fraction(math.sqrt(math.log(2 / delta))) / Fraction(math.sqrt(2 * m))


# %% wrong: assumes that one conjunction contains the other
"""These values are the difference between how often each conjunction is true. That is the error
only when one set contains the other: try {0} against {1}."""


def true_error(hypothesis, concept, n):
    return abs(0.5 ** len(hypothesis) - 0.5 ** len(concept))


# %% wrong: counts false positives only
"""These values count only the points where the hypothesis is true and the concept is false. The
two can also disagree the other way round."""


def true_error(hypothesis, concept, n):
    return 0.5 ** len(hypothesis) - 0.5 ** len(hypothesis | concept)


# %% wrong: divides by the concept's points
"""These are the values that dividing by the number of points where the concept is true gives. x is
drawn from the whole of {0,1}^n."""


def true_error(hypothesis, concept, n):
    h, c, both = (2 ** (n - len(s)) for s in (hypothesis, concept, hypothesis | concept))
    return (h + c - 2 * both) / c


# %% wrong: compares variables, not points
"""These values are the fraction of the variables that are in just one of the two sets. The true
error is a fraction of the points: those that the two label differently."""


def true_error(hypothesis, concept, n):
    return len(hypothesis ^ concept) / n


# %% wrong: the empty conjunction is never true
"""These are the values that treating the empty set as false everywhere gives. The empty
conjunction demands nothing of x: see "Notation" in the handout."""


def true_error(hypothesis, concept, n):
    h, c = (0.5 ** len(s) if s else 0 for s in (hypothesis, concept))
    both = 0.5 ** len(hypothesis | concept) if hypothesis and concept else 0
    return h + c - 2 * both


# %% wrong: rounds the true error
"""These are the true errors rounded to four decimal places. Round when you print a value, not when
you return it."""


def true_error(hypothesis, concept, n):
    h, c, both = (0.5 ** len(s) for s in (hypothesis, concept, hypothesis | concept))
    return round(h + c - 2 * both, 4)


# %% wrong: Hoeffding's bound without δ
"""These values are sqrt(ln 2 / (2m)), which ignores δ. That bounds the average gap; a bound that
fails with probability at most δ must grow as δ shrinks."""


def hoeffding_bound(m, delta):
    return math.sqrt(math.log(2) / (2 * m))


# %% wrong: the one-sided bound
"""These are the values that ln(1/δ) in the numerator gives, which covers a miss on one side only.
The training error can be too high or too low: compare expression (3)."""


def hoeffding_bound(m, delta):
    return math.sqrt(math.log(1 / delta) / (2 * m))


# %% wrong: Chebyshev's bound in place of Hoeffding's
"""These values are Chebyshev's bound, which grows as the square root of 1/δ. Hoeffding's depends
on δ through a logarithm: compare expression (3)."""


def hoeffding_bound(m, delta):
    return math.sqrt(1 / (4 * m * delta))


# %% wrong: caps Hoeffding's bound at 1
"""These are the bound's values capped at 1. No gap exceeds 1, but the question asks for expression
(3) as it stands."""


def hoeffding_bound(m, delta):
    return min(1.0, math.sqrt(math.log(2 / delta) / (2 * m)))


# %% wrong: negative gaps
"""Some of your gaps are negative. A gap is a distance: it does not say which of the two errors is
larger."""


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    return {m: rng.binomial(m, p, n_trials) / m - p for m in sample_sizes}


# %% wrong: gaps that no sample could give
"""Some of your gaps cannot come from m points, whose training error is always a multiple of 1/m.
Usual causes: a normal approximation, rounding, a wrong divisor, or subtracting something other
than the exact true error."""


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    return {m: abs(rng.normal(0, math.sqrt(p * (1 - p) / m), n_trials)) for m in sample_sizes}


# %% wrong: gaps that no sample could give (2)
def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    return {m: abs(rng.binomial(m, p, n_trials) / m - p).round(3) for m in sample_sizes}


# %% wrong: every trial gives the same gap
"""All the trials of one size give the same gap, where they should vary. Usual causes: one sample
drawn outside the loop over trials, a generator reseeded inside it, or points that are not drawn
at random with replacement."""


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    gaps = {}
    for m in sample_sizes:
        X = rng.integers(0, 2, (m, n))
        wrong = X[:, list(hypothesis)].all(axis=1) != X[:, list(concept)].all(axis=1)
        gaps[m] = [abs(wrong.mean() - p) for _ in range(n_trials)]
    return gaps


# %% wrong: gaps at the wrong frequencies
"""Each of your gaps is possible, but some come up too often and others too rarely. Check that every
bit is a fair coin of its own, and that the m points are drawn with replacement."""


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    gaps = {}
    for m in sample_sizes:
        bits = rng.random((n, m, n_trials)) < 0.45
        wrong = bits[list(hypothesis)].all(axis=0) != bits[list(concept)].all(axis=0)
        gaps[m] = abs(wrong.mean(axis=0) - p)
    return gaps


# %% wrong: gaps at the wrong frequencies (2)
def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    gaps = {}
    for m in sample_sizes:
        # Without replacement, from enough copies of the domain to hold m points.
        pool = 2**n * (m // 2**n + 1)
        bad = round(p * pool)
        gaps[m] = abs(rng.hypergeometric(bad, pool - bad, m, n_trials) / m - p)
    return gaps


# %% wrong: trials depend on each other
"""The gaps of one size are related to each other: one trial tells something about another. Usual
causes: sorting the gaps, or carrying points or counts over from one trial to the next."""


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    return {m: np.sort(abs(rng.binomial(m, p, n_trials) / m - p)) for m in sample_sizes}


# %% wrong: trials depend on each other (2)
def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    gaps = {}
    for m in sample_sizes:
        wrong = rng.random(m + n_trials) < p
        gaps[m] = [abs(wrong[trial : trial + m].mean() - p) for trial in range(n_trials)]
    return gaps


# %% wrong: sample sizes depend on each other
"""Your gaps at different sizes are related, trial by trial. Usual causes: cutting the smaller
samples out of a larger one, or restarting from the same seed for each size."""


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    wrong = rng.random((n_trials, max(sample_sizes, default=0))) < p
    return {m: abs(wrong[:, :m].mean(axis=1) - p) for m in sample_sizes}


# %% wrong: the simulation fails on some inputs
"""simulate_gap raises an error on some inputs inside the stated ranges. Try an empty set, n = 1,
m = 1, a single trial, and an m above 2^n, where points must repeat."""


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    h, c = np.array(list(hypothesis)), np.array(list(concept))  # Empty arrays hold floats.
    gaps = {}
    for m in sample_sizes:
        bits = rng.integers(2, size=(n, m, n_trials), dtype=bool)
        gaps[m] = abs((bits[h].all(axis=0) != bits[c].all(axis=0)).mean(axis=0) - p)
    return gaps


# %% wrong: the simulation fails on some inputs (2)
def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    wrong = np.arange(2**n) < p * 2**n
    return {
        m: [abs(rng.choice(wrong, m, replace=False).mean() - p) for _ in range(n_trials)]
        for m in sample_sizes
    }


# %% wrong: not one gap for each size and trial
"""The result is not a dictionary that maps each m to a sequence of n_trials gaps. Check its keys
and the length of each value; return every trial's gap, not a summary such as their mean."""


def simulate_gap(hypothesis, concept, n, sample_sizes, n_trials, rng):
    p = true_error(hypothesis, concept, n)
    return {m: abs(rng.binomial(m, p, n_trials) / m - p).mean() for m in sample_sizes}
