"""Synthetic answers, model-written from the handout alone."""

# %% right: decimal arithmetic
from decimal import Decimal, localcontext


def sample_complexity_realizable(eps, delta, size):
    with localcontext() as context:
        context.prec = 50
        return math.ceil((Decimal(size) / Decimal(str(delta))).ln() / Decimal(str(eps)))


def sample_complexity_finite_class(eps, delta, size):
    with localcontext() as context:
        context.prec = 50
        return math.ceil(
            (2 * Decimal(size) / Decimal(str(delta))).ln() / 2 / Decimal(str(eps)) ** 2
        )


# %% right: floor plus one as a float
def sample_complexity_realizable(eps, delta, size):
    return (math.log(size) - math.log(delta)) // eps + 1


def sample_complexity_finite_class(eps, delta, size):
    return math.log(2 * size / delta) // (2 * eps * eps) + 1


# %% right: bisection on the failure probability
def least(enough):
    low, high = 0, 2**26
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


def sample_complexity_realizable(eps, delta, size):
    return least(lambda m: size * math.exp(-eps * m) <= delta)


def sample_complexity_finite_class(eps, delta, size):
    return least(lambda m: 2 * size * math.exp(-2 * m * eps**2) <= delta)


# %% right: partials of one function
from functools import partial


def bound(power, e, d, h, /):
    return np.uint32(np.ceil(np.log(power * float(h) / d) / (power * e**power)))


sample_complexity_realizable = partial(bound, 1)
sample_complexity_finite_class = partial(bound, 2)


# %% right: second bound through the first
def sample_complexity_realizable(eps, delta, size):
    return -int(math.log(delta / size) // eps)


def sample_complexity_finite_class(eps, delta, size):
    return sample_complexity_realizable(2 * eps**2, delta / 2, size)


# %% right: chatty with warnings
import sys
import warnings


def sample_complexity_realizable(eps, delta, size):
    m = math.ceil(math.log(size / delta) / eps)
    print(f"ε = {eps}, δ = {delta}, |H| = {size:,} → m ≥ {m}")
    return m


def sample_complexity_finite_class(eps, delta, size):
    m = math.ceil(math.log(2 * size / delta) / (2 * eps**2))
    if m > 1000:
        warnings.warn("That is a lot of examples", RuntimeWarning, stacklevel=2)
    print({"m": m}, file=sys.stderr)
    return m


# %% right: cached callable objects with range checks
class Bound:
    def __init__(self, formula):
        self.formula, self.seen = formula, {}

    def __call__(self, *args):
        eps, delta, size = args
        if not (0.001 <= eps <= 0.5 and 1e-9 <= delta <= 0.5 and 1 <= size <= 10**18):
            raise ValueError("outside the stated ranges")
        if args not in self.seen:
            self.seen[args] = math.ceil(self.formula(*args))
        return self.seen[args]


sample_complexity_realizable = Bound(lambda e, d, h: math.log(h / d) / e)
sample_complexity_finite_class = Bound(lambda e, d, h: math.log(2 * h / d) / 2 / e / e)


# %% right: bits converted to nats in long doubles
def sample_complexity_realizable(eps, delta, size):
    return np.ceil((np.log2(np.longdouble(size)) - np.log2(delta)) * np.log(2) / eps)


def sample_complexity_finite_class(eps, delta, size):
    return np.ceil((1 + np.log2(np.longdouble(size)) - np.log2(delta)) * np.log(2) / eps**2 / 2)


# %% right: bisect over a range
import bisect


def sample_complexity_realizable(eps, delta, size):
    return bisect.bisect_left(range(10**8), math.log(size / delta), key=lambda m: m * eps)


def sample_complexity_finite_class(eps, delta, size):
    return bisect.bisect_left(
        range(10**8), math.log(2 * size / delta), key=lambda m: 2 * m * eps**2
    )


# %% right: tiny relative guard against rounding
def sample_complexity_realizable(eps, delta, size):
    return math.ceil(math.log(size / delta) / eps * (1 - 1e-13))


def sample_complexity_finite_class(eps, delta, size):
    return math.ceil(math.log(2 * size / delta) / (2 * eps**2) * (1 - 1e-13))


# %% right: counts up in shrinking steps with a plot
def count_up(target, rate):
    m = 0
    for step in (10**6, 10**4, 100, 1):
        while (m + step) * rate < target:
            m += step
    return m + 1


def sample_complexity_realizable(eps, delta, size):
    return count_up(math.log(size) + math.log(1 / delta), eps)


def sample_complexity_finite_class(eps, delta, size):
    return count_up(math.log(2 * size / delta), 2 * eps**2)


plt.semilogx([1, 100, 10**4], [sample_complexity_realizable(0.1, 0.1, h) for h in (1, 100, 10**4)])
plt.show()


# %% right: scipy special function
from scipy.special import xlogy


def sample_complexity_realizable(eps, delta, size):
    return np.ceil(xlogy(-1 / eps, delta / size)).astype(np.int64)


def sample_complexity_finite_class(eps, delta, size):
    return np.ceil(xlogy(-0.5 / eps**2, delta / 2 / size)).astype(np.int32)


# %% wrong: single precision
"""Off by a few where the answer is in the millions."""


def sample_complexity_finite_class(eps, delta, size):
    return int(np.ceil(np.float32(math.log(2 * size / delta) / (2 * eps**2))))


# %% wrong: rounds to two decimals first
"""One short where the bound is less than 0.005 above a whole number."""


def sample_complexity_realizable(eps, delta, size):
    return math.ceil(round(math.log(size / delta) / eps, 2))


# %% wrong: rounds to six decimals first
"""One short where the bound is less than 5e-7 above a small whole number."""


def sample_complexity_finite_class(eps, delta, size):
    return math.ceil(round(math.log(2 * size / delta) / (2 * eps**2), 6))


# %% wrong: isclose snaps to a whole number
"""One short where the bound is within 1e-9 relative above a whole number."""


def sample_complexity_finite_class(eps, delta, size):
    value = math.log(2 * size / delta) / (2 * eps**2)
    return round(value) if math.isclose(value, round(value)) else math.ceil(value)


# %% wrong: numpy isclose snaps to a whole number
"""One short on some large answers, within 1e-5 relative of a whole number."""


def sample_complexity_realizable(eps, delta, size):
    value = math.log(size / delta) / eps
    return int(value) if np.isclose(value, int(value)) else int(value) + 1


# %% wrong: adds nearly one and truncates
"""One short where the fractional part of the bound is below 0.0001."""


def sample_complexity_realizable(eps, delta, size):
    return int(math.log(size / delta) / eps + 0.9999)


# %% wrong: guards the logarithm of delta
"""Too small where delta is near 1e-9."""


def sample_complexity_realizable(eps, delta, size):
    return math.ceil((math.log(size) - math.log(delta + 1e-12)) / eps)


# %% wrong: guards the denominator
"""Too small where epsilon is near 0.001."""


def sample_complexity_finite_class(eps, delta, size):
    return math.ceil(math.log(2 * size / delta) / (2 * eps**2 + 1e-12))


# %% wrong: clips delta
"""Too small where delta is below 1e-8."""


def sample_complexity_finite_class(eps, delta, size):
    return math.ceil(math.log(2 * size / max(delta, 1e-8)) / (2 * eps**2))


# %% wrong: at least two hypotheses
"""Too large for a class of one hypothesis."""


def sample_complexity_realizable(eps, delta, size):
    return math.ceil((math.log(max(size, 2)) - math.log(delta)) / eps)


# %% wrong: open range for epsilon
"""Raises at epsilon = 0.5."""


def sample_complexity_finite_class(eps, delta, size):
    if not 0 < eps < 0.5:
        raise ValueError("epsilon must be below one half")
    return math.ceil(math.log(2 * size / delta) / (2 * eps**2))


# %% wrong: open range for delta
"""Raises at delta = 0.5."""


def sample_complexity_realizable(eps, delta, size):
    assert 0 < delta < 0.5
    return math.ceil(math.log(size / delta) / eps)


# %% wrong: whole inverse of delta
"""Wrong where 1 / delta is far from whole, as for delta = 0.4."""


def sample_complexity_realizable(eps, delta, size):
    return math.ceil(math.log(size * round(1 / delta)) / eps)


# %% wrong: six digits of ln two
"""Too small by up to six for tiny epsilon and huge classes."""


def sample_complexity_finite_class(eps, delta, size):
    return math.ceil(0.693147 * math.log2(2 * size / delta) / (2 * eps**2))


# %% wrong: cache key rounds delta
"""Gives a stale answer after a call that differs only in a delta below 5e-7."""
known_sizes = {}


def sample_complexity_realizable(eps, delta, size):
    key = f"{eps:f} {delta:f} {size}"
    return known_sizes.setdefault(key, math.ceil(math.log(size / delta) / eps))


# %% wrong: search stops at two to the 24
"""Too small where the answer exceeds 16.7 million."""
import bisect


def sample_complexity_finite_class(eps, delta, size):
    return bisect.bisect_left(range(2**24), math.log(2 * size / delta) / (2 * eps**2))


# %% wrong: through the confidence level
"""Loses digits of delta near 1e-9, and is sometimes off by one for tiny epsilon."""


def sample_complexity_finite_class(eps, delta, size):
    confidence = 1 - delta
    return math.ceil(math.log(2 * size / (1 - confidence)) / (2 * eps**2))


# %% wrong: numpy log of a huge integer
"""Raises where 2|H| / delta exceeds 64 bits."""


def sample_complexity_finite_class(eps, delta, size):
    ratio = 2 * size / delta
    if ratio.is_integer():
        ratio = int(ratio)
    return int(np.ceil(np.log(ratio) / (2 * eps**2)))
