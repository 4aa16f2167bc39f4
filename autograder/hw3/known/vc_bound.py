"""Known answers to question 4, the VC bound. Model-written; each block is a notebook cell."""


# %% right: a running product, doubling and bisection [loops]
def sauer_bound(d, m):
    total = 0
    for i in range(d + 1):
        ways = 1
        for j in range(i):
            ways = ways * (m - j) // (j + 1)
        total += ways
    return total


def vc_gap_bound(d, m, delta):
    inside = math.log(4) + math.log(sauer_bound(d, 2 * m)) + math.log(1 / delta)
    return (8 * inside / m) ** 0.5


def vc_sample_size(d, epsilon, delta):
    high = 1
    while vc_gap_bound(d, high, delta) > epsilon:
        high *= 2
    low = high // 2
    while high - low > 1:
        middle = (low + high) // 2
        if vc_gap_bound(d, middle, delta) <= epsilon:
            high = middle
        else:
            low = middle
    return high


# %% right: one decimal digit at a time [loops]
def sauer_bound(dimension, size):
    if size <= dimension:
        return 2**size
    total, term = 1, 1
    for i in range(dimension):
        term = term * (size - i) // (i + 1)
        total += term
    return total


def vc_sample_size(dimension, accuracy, confidence):
    size, step = 0, 10**7
    while step >= 1:
        while vc_gap_bound(dimension, size + step, confidence) > accuracy:
            size += step
        step //= 10
    return size + 1


# %% right: iteration to a fixed point
def vc_sample_size(d, epsilon, delta):
    m, previous = 1, 0
    while m != previous:
        needed = 8 / epsilon**2 * (math.log(4 * sauer_bound(d, 2 * m)) - math.log(delta))
        m, previous = math.ceil(needed), m
    return float(m)


# %% right: decimals and the standard library's bisection
from bisect import bisect_left
from decimal import Decimal


def vc_gap_bound(d, m, delta):
    return math.sqrt(8 * (4 * Decimal(sauer_bound(d, 2 * m)) / Decimal(delta)).ln() / m)


def vc_sample_size(d, epsilon, delta):
    def is_enough(m):
        return vc_gap_bound(d, m, delta) <= epsilon

    return np.int64(bisect_left(range(10**8), True, lo=1, key=is_enough))


# %% wrong: the last term is missing
"""Your sum stops at d - 1. The term for d belongs to it."""


def sauer_bound(d, m):
    return sum(math.comb(m, i) for i in range(d))


# %% wrong: the first term is missing
"""Your sum is too small by 1. It starts at i = 0."""


def sauer_bound(d, m):
    return sum(math.comb(m, i) for i in range(1, d + 1))


# %% wrong: a power for the sum
"""You return m^d. The question asks for the exact sum, and m^d is not even an upper bound for
small m or d."""


def sauer_bound(d, m):
    return m**d


# %% wrong: factorials of negative numbers
"""Your code raises where d exceeds m. The terms with i > m are 0."""


def sauer_bound(d, m):
    if m > 1000:
        return sum(math.comb(m, i) for i in range(d + 1))
    factorial = math.factorial
    return sum(factorial(m) // (factorial(i) * factorial(m - i)) for i in range(d + 1))


# %% wrong: rounded to a float
"""Your large sums are right to about 16 digits only, so they pass through a float. Keep to
Python integers, and divide with // where you must."""


def sauer_bound(d, m):
    total = sum(math.comb(m, i) for i in range(d + 1))
    return int(float(total)) if total < 1e308 else total


# %% wrong: growth at m
"""You take Sauer's bound at m. Expression (3) takes it at 2m, the size of both samples."""


def vc_gap_bound(d, m, delta):
    return math.sqrt(8 / m * (math.log(4 * sauer_bound(d, m)) - math.log(delta)))


# %% wrong: log base 2
"""These are the values that log base 2 gives. Expression (3) uses ln."""


def vc_gap_bound(d, m, delta):
    return math.sqrt(8 / m * (math.log2(4 * sauer_bound(d, 2 * m)) - math.log2(delta)))


# %% wrong: the 4 is missing
"""The factor 4 inside the logarithm is missing."""


def vc_gap_bound(d, m, delta):
    return math.sqrt(8 / m * (math.log(sauer_bound(d, 2 * m)) - math.log(delta)))


# %% wrong: a power for Sauer's bound
"""You use (2m)^d for the number of labellings. Expression (3) uses Sauer's exact sum."""


def vc_gap_bound(d, m, delta):
    return math.sqrt(8 / m * (d * math.log(2 * m) + math.log(4 / delta)))


# %% wrong: capped at 1
"""You cap the bound at 1. Return expression (3) as it is, even where it says nothing."""


def vc_gap_bound(d, m, delta):
    return min(1, math.sqrt(8 / m * (math.log(4 * sauer_bound(d, 2 * m)) - math.log(delta))))


# %% wrong: the fraction overflows
"""Your code raises where Sauer's bound is too large for a float. Take math.log of the integer
first, and subtract ln δ afterwards."""


def vc_gap_bound(d, m, delta):
    return math.sqrt(8 / m * math.log(4 * sauer_bound(d, 2 * m) / delta))


# %% wrong: one too few
"""You return the last m at which the bound is still above ε. The answer is the next one."""


def vc_sample_size(d, epsilon, delta):
    low, high = 0, 10**8
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if vc_gap_bound(d, middle, delta) > epsilon else (low, middle)
    return low


# %% wrong: doubling alone
"""You return the first power of 2 that is enough. The least m lies between it and its half."""


def vc_sample_size(d, epsilon, delta):
    return next(2**i for i in range(30) if vc_gap_bound(d, 2**i, delta) <= epsilon)


# %% wrong: the iteration stops early
"""Your values are those of a fixed-point iteration that is stopped after five rounds from
m = 1000. Go on until m no longer changes."""


def vc_sample_size(d, epsilon, delta):
    m = 1000
    for _ in range(5):
        m = math.ceil(m * (vc_gap_bound(d, m, delta) / epsilon) ** 2)
    return m


# %% wrong: the search stops at a million
"""You never return more than 1,000,000. The answer can be nearly a hundred times that."""


def vc_sample_size(d, epsilon, delta):
    low, high = 0, 10**6
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if vc_gap_bound(d, middle, delta) > epsilon else (low, middle)
    return high
