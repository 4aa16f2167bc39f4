"""Known answers to question 1, sample complexity. Model-written; each block is a notebook cell."""


# %% right: one step a line [loops]
def sample_complexity_realizable(eps, delta, size):
    total = 0
    for number in [size, 1 / delta]:
        total = total + math.log(number)
    m = int(total / eps)
    if m < total / eps:
        m = m + 1
    return m


def sample_complexity_finite_class(eps, delta, size):
    total = 0
    for number in [2, size, 1 / delta]:
        total = total + math.log(number)
    bound = total / (2 * eps * eps)
    print("the bound is", bound)
    m = int(bound)
    if m < bound:
        m = m + 1
    return m


# %% right: counts up until the failure probability is small [loops]
def sample_complexity_realizable(e, d, H):
    m = 0
    for step in [10000, 1000, 100, 10, 1]:
        while H * math.exp(-e * (m + step)) > d:
            m += step
    return m + 1


def sample_complexity_finite_class(e, d, H):
    m = 0
    for step in [1000000, 100000, 10000, 1000, 100, 10, 1]:
        while 2 * H * math.exp(-2 * (m + step) * e * e) > d:
            m += step
    return m + 1


# %% right: NumPy floats
def sample_complexity_realizable(epsilon, delta, hypothesis_class_size):
    return np.ceil((np.log(hypothesis_class_size) - np.log(delta)) / epsilon)


def sample_complexity_finite_class(epsilon, delta, hypothesis_class_size):
    return np.ceil(np.log(2 * hypothesis_class_size / delta) / (2 * np.square(epsilon)))


# %% right: NumPy integers, with a warning
import warnings


def round_up_to_numpy(bound):
    if bound > 1e6:
        warnings.warn("That is more than a million examples.", stacklevel=2)
    return np.ceil(bound).astype(np.int32)


def sample_complexity_realizable(epsilon, delta, size):
    return round_up_to_numpy(np.log([size, 1 / delta]).sum() / epsilon)


def sample_complexity_finite_class(epsilon, delta, size):
    return round_up_to_numpy(np.log([2, size, 1 / delta]).sum() * 0.5 / epsilon**2)


# %% right: floor plus one, from bits
def sample_complexity_realizable(accuracy, risk, count, /):
    return math.log2(count / risk) * math.log(2) // accuracy + 1


def sample_complexity_finite_class(accuracy, risk, count, /):
    return (1 + math.log2(count / risk)) * math.log(2) // (2 * accuracy**2) + 1


# %% right: decimal arithmetic
from decimal import Decimal


def sample_complexity_realizable(epsilon, delta, size):
    return math.ceil((Decimal(size) / Decimal(delta)).ln() / Decimal(epsilon))


def sample_complexity_finite_class(epsilon, delta, size):
    return math.ceil((2 * Decimal(size) / Decimal(delta)).ln() / (2 * Decimal(epsilon) ** 2))


# %% right: recursive bisection, cached
from functools import cache


def least_sufficient(suffices, low=1, high=2**30):
    if low == high:
        return low
    middle = (low + high) // 2
    if suffices(middle):
        return least_sufficient(suffices, low, middle)
    return least_sufficient(suffices, middle + 1, high)


@cache
def sample_complexity_realizable(ε, δ, size):
    return least_sufficient(lambda m: m * ε >= math.log(size / δ))


@cache
def sample_complexity_finite_class(ε, δ, size):
    return sample_complexity_realizable(2 * ε**2, δ / 2, size)


# %% wrong: log base 2 in the realizable bound
"""These are the values that log base 2 gives. The bound uses the natural logarithm."""


def sample_complexity_realizable(epsilon, delta, size):
    return math.ceil((math.log2(size) + math.log2(1 / delta)) / epsilon)


# %% wrong: log base 10 in the uniform bound
"""These are the values that log base 10 gives. The bound uses the natural logarithm."""


def sample_complexity_finite_class(epsilon, delta, size):
    return math.ceil(math.log10(2 * size / delta) / (2 * epsilon**2))


# %% wrong: rounds to the nearest whole number
"""These are the values that rounding to the nearest whole number gives. In the worked example the
right side is 99.03: do 99 examples satisfy the inequality?"""


def sample_complexity_realizable(epsilon, delta, size):
    return round(math.log(size / delta) / epsilon)


# %% wrong: rounds down
"""These are the values that rounding down gives, as int() and // do. A number below the right side
does not satisfy the inequality."""


def sample_complexity_finite_class(epsilon, delta, size):
    return int(math.log(2 * size / delta) / (2 * epsilon**2))


# %% wrong: does not round
"""These values are the right side of the inequality itself. A number of examples is whole: which
is the least one that satisfies it?"""


def sample_complexity_realizable(epsilon, delta, size):
    return math.log(size / delta) / epsilon


# %% wrong: 1 − δ in place of δ
"""These are the values that 1 − δ in place of δ gives. The argument is already the probability of
failure, so a smaller δ should ask for more examples."""


def sample_complexity_realizable(epsilon, delta, size):
    return math.ceil(math.log(size / (1 - delta)) / epsilon)


# %% wrong: divides only one term by ε
"""These are the values that dividing only ln(1/δ) by ε gives. Check your parentheses against
inequality (1)."""


def sample_complexity_realizable(epsilon, delta, size):
    return math.ceil(math.log(size) + math.log(1 / delta) / epsilon)


# %% wrong: ε not squared
"""These values grow as 1/ε, which is what leaving out the square gives. Look again at the
denominator of inequality (2)."""


def sample_complexity_finite_class(epsilon, delta, size):
    return math.ceil(math.log(2 * size / delta) / (2 * epsilon))


# %% wrong: no factor 2 inside the logarithm
"""These are the values that ln(|H|/δ) in the numerator gives. A training error can miss on either
side of the true error: where does inequality (2) pay for that?"""


def sample_complexity_finite_class(epsilon, delta, size):
    return math.ceil(math.log(size / delta) / (2 * epsilon**2))


# %% wrong: no factor 2 in the denominator
"""These values are about twice too large, which is what ε² alone in the denominator gives.
Inequality (2) has two factors of 2."""


def sample_complexity_finite_class(epsilon, delta, size):
    return math.ceil(math.log(2 * size / delta) / epsilon**2)


# %% wrong: the agnostic bound in place of uniform convergence
"""These values are about four times too large. That is what the 2 on the wrong side of the
fraction bar gives, as does the bound for ε/2 that some books state. Use inequality (2)."""


def sample_complexity_finite_class(epsilon, delta, size):
    return math.ceil(2 * math.log(2 * size / delta) / epsilon**2)


# %% wrong: fails on a huge class
"""Your function raises an error when |H| is huge. The usual cause is a fixed-width number type
that cannot hold it: |H| goes up to 10^18."""


def sample_complexity_realizable(epsilon, delta, size):
    return math.ceil((math.log(np.int32(size)) - math.log(delta)) / epsilon)


# %% wrong: clips a tiny δ
"""These are the values that treating every δ below 1e-8 as 1e-8 gives. The usual cause is a guard
against dividing by zero, but δ goes down to 1e-9 and is never 0."""


def sample_complexity_finite_class(epsilon, delta, size):
    return math.ceil(math.log(2 * size / max(delta, 1e-8)) / (2 * epsilon**2))


# %% wrong: no examples for a single hypothesis
"""Your function returns 0 when |H| = 1. Then ln|H| is 0, but inequality (1) has a second term, so
this needs no special case."""


def sample_complexity_realizable(epsilon, delta, size):
    return math.ceil(math.log(size / delta) / epsilon) if size > 1 else 0


# %% wrong: stops at a million examples
"""Your results never exceed 1,000,000, as happens when a search stops early or a result is capped.
At ε = 0.001 the answer can be tens of millions."""


def sample_complexity_finite_class(epsilon, delta, size):
    return min(math.ceil(math.log(2 * size / delta) / (2 * epsilon**2)), 10**6)
