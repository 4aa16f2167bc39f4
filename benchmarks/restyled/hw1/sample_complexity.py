# These answers are synthetic and model-written: each known mistake in `sample_complexity`,
# made again in another style. Each block is a notebook cell.


# %% wrong: log base 2 in the realizable bound
"""Restyled; the hint is with the original."""


def sample_complexity_realizable(eps, fail_prob, num_h):
    bits = np.log2([float(num_h), 1.0 / fail_prob])
    return np.ceil(bits.sum() / eps)


# %% wrong: log base 10 in the uniform bound
"""Restyled; the hint is with the original."""


def sample_complexity_finite_class(e, d, H):
    top = 0.0
    for factor in (2, H, 1 / d):
        top += math.log(factor, 10)
    whole, rest = divmod(top, 2 * e * e)
    return int(whole) + (rest > 0)


# %% wrong: rounds to the nearest whole number
"""Restyled; the hint is with the original."""


def sample_complexity_realizable(error, risk, hypotheses):
    needed = (np.log(hypotheses) - np.log(risk)) / error
    return np.rint(needed).astype(np.int64)


# %% wrong: rounds down
"""Restyled; the hint is with the original."""


def sample_complexity_finite_class(eps, delta, H):
    numerator = np.log(2) + np.log(H) - np.log(delta)
    denominator = 2 * eps * eps
    return numerator // denominator


# %% wrong: does not round
"""Restyled; the hint is with the original."""

from decimal import Decimal


def sample_complexity_realizable(eps, dlt, card):
    nats = Decimal(card).ln() - Decimal(dlt).ln()
    return float(nats / Decimal(eps))


# %% wrong: 1 − δ in place of δ
"""Restyled; the hint is with the original."""


def sample_complexity_realizable(eps, delta, n_hyp):
    confidence = 1 - delta
    low, high = 0, 10**6
    while high - low > 1:
        mid = (low + high) // 2
        if n_hyp * math.exp(-eps * mid) <= confidence:
            high = mid
        else:
            low = mid
    return high


# %% wrong: divides only one term by ε
"""Restyled; the hint is with the original."""


def sample_complexity_realizable(e, d, h_size):
    m = 1 / e * -np.log(d)
    m += np.log(h_size)
    return int(np.ceil(m))


# %% wrong: ε not squared
"""Restyled; the hint is with the original."""


def sample_complexity_finite_class(tol, prob, count):
    rate = 2 * tol
    m = 0
    for jump in (4096, 256, 16, 1):
        while 2 * count * math.exp(-rate * (m + jump)) > prob:
            m += jump
    return m + 1


# %% wrong: no factor 2 inside the logarithm
"""Restyled; the hint is with the original."""


def sample_complexity_finite_class(eps, delta, k):
    per_hypothesis = delta / k
    return np.int64(np.ceil(-0.5 * np.log(per_hypothesis) / np.square(eps)))


# %% wrong: no factor 2 in the denominator
"""Restyled; the hint is with the original."""

from math import log


def sample_complexity_finite_class(ε, δ, H):
    bound = (log(2 * H) - log(δ)) / ε / ε
    m = int(bound)
    if m < bound:
        m += 1
    return m


# %% wrong: the agnostic bound in place of uniform convergence
"""Restyled; the hint is with the original."""


def hoeffding_sample_size(width, failure):
    return np.ceil(np.log(2 / failure) / (2 * width**2))


def sample_complexity_finite_class(eps, delta, n_models):
    return hoeffding_sample_size(eps / 2, delta / n_models)


# %% wrong: fails on a huge class
"""Restyled; the hint is with the original."""

from array import array


def sample_complexity_realizable(eps, delta, H):
    sizes = array("i", [H])
    answers = [-((math.log(delta) - math.log(s)) // eps) for s in sizes]
    return answers[0]


# %% wrong: clips a tiny δ
"""Restyled; the hint is with the original."""


def sample_complexity_finite_class(eps, delta, H):
    safe_delta = np.clip(delta, 1e-8, 1.0)
    logs = np.log(np.array([2.0, H, 1 / safe_delta]))
    return np.ceil(logs.sum() / 2 / eps**2).astype(int)


# %% wrong: no examples for a single hypothesis
"""Restyled; the hint is with the original."""


def sample_complexity_realizable(accuracy, failure, candidates):
    log_size = np.log(candidates)
    if log_size == 0:
        print("Only one hypothesis, so there is nothing to learn.")
        return 0.0
    return np.ceil((log_size - np.log(failure)) / accuracy)


# %% wrong: stops at a million examples
"""Restyled; the hint is with the original."""

from bisect import bisect_left


def sample_complexity_finite_class(eps, delta, H):
    def enough(m):
        return 2 * H * math.exp(-2 * m * eps**2) <= delta

    return bisect_left(range(1_000_000), True, key=enough)
