"""Known answers to question 2, one coin. Model-written; each block is a notebook cell."""


# %% right: sums of logarithms [loops]
def heads_probability(m, p, k):
    if p == 0:
        return 1 if k == 0 else 0
    if p == 1:
        return 1 if k == m else 0
    log_answer = 0
    for i in range(k):
        log_answer += math.log(m - i) - math.log(i + 1) + math.log(p)
    for _ in range(m - k):
        log_answer += math.log(1 - p)
    return math.exp(log_answer)


def exact_tail(m, p, epsilon):
    total = 0
    for k in range(m + 1):
        if abs(k / m - p) >= epsilon - 1e-9:
            total += heads_probability(m, p, k)
    return total


def chebyshev_tail(m, p, epsilon):
    bound = p * (1 - p) / (m * epsilon * epsilon)
    if bound > 1:
        return 1
    return bound


def hoeffding_tail(m, epsilon):
    bound = 2 * math.e ** (-2 * m * epsilon * epsilon)
    if bound > 1:
        return 1
    return bound


# %% right: exact fractions
from fractions import Fraction


def heads_probability(m, p, k):
    p = Fraction(str(p))
    return math.comb(m, k) * p**k * (1 - p) ** (m - k)


def exact_tail(m, p, epsilon):
    centre, radius = Fraction(str(p)), Fraction(str(epsilon))
    inside = (k for k in range(m + 1) if abs(Fraction(k, m) - centre) < radius)
    return 1 - sum(heads_probability(m, p, k) for k in inside)


def chebyshev_tail(m, p, epsilon):
    return min(Fraction(p) * (1 - Fraction(p)) / m / Fraction(epsilon) ** 2, Fraction(1))


def hoeffding_tail(m, epsilon):
    return math.exp(min(0, math.log(2) - 2 * m * epsilon**2))


# %% right: convolution
from functools import lru_cache


@lru_cache(maxsize=500)
def chances_of_heads(flips, bias):
    chances = np.ones(1)
    for _ in range(flips):
        chances = np.convolve(chances, [1 - bias, bias])
    return chances


def heads_probability(flips, bias, heads):
    return chances_of_heads(flips, bias)[heads]


def exact_tail(flips, bias, radius):
    distances = np.abs(np.arange(flips + 1) / flips - bias).round(10)
    return chances_of_heads(flips, bias)[distances >= radius].sum()


def chebyshev_tail(flips, bias, radius):
    return np.clip(bias * (1 - bias) / flips / radius**2, 0, 1)


def hoeffding_tail(flips, radius):
    return np.minimum(2 * np.exp(-2 * flips * radius**2), 1)


# %% wrong: no binomial coefficient
"""These are the probabilities of one particular sequence with k heads. In how many orders can the
heads come?"""


def heads_probability(m, p, k):
    return p**k * (1 - p) ** (m - k)


# %% wrong: counts tails
"""These are the probabilities of k tails. p is the chance of heads."""


def heads_probability(m, p, k):
    if p in (0, 1):
        return float(m - k == m * p)
    return math.exp(math.log(math.comb(m, k)) + k * math.log(1 - p) + (m - k) * math.log(p))


# %% wrong: the binomial coefficient overflows
"""heads_probability raises an error for more than about a thousand flips, where the binomial
coefficient no longer fits in a float. Add logarithms, and exponentiate only at the end."""


def heads_probability(m, p, k):
    return math.comb(m, k) * p**k * (1 - p) ** (m - k)


# %% wrong: the logarithm of 0
"""heads_probability raises an error for a coin that always lands the same way. 0 has no logarithm,
so p = 0 and p = 1 need a case of their own."""


def heads_probability(m, p, k):
    return math.exp(math.log(math.comb(m, k)) + k * math.log(p) + (m - k) * math.log(1 - p))


# %% wrong: compares floats at a tie
"""These are the values that comparing abs(k / m - p) with ε in floating point gives. Rounding
drops some counts that are exactly ε away: see the note on ties."""


def exact_tail(m, p, epsilon):
    return sum(heads_probability(m, p, k) for k in range(m + 1) if abs(k / m - p) >= epsilon)


# %% wrong: leaves out the ties
"""These values leave out the counts that are exactly ε away. The tail (5) includes them."""


def exact_tail(m, p, epsilon):
    far = [k for k in range(m + 1) if abs(k / m - p) > epsilon + 1e-9]
    return sum(heads_probability(m, p, k) for k in far)


# %% wrong: the upper tail only
"""These values count only too many heads. Too few heads mislead as well."""


def exact_tail(m, p, epsilon):
    far = [k for k in range(m + 1) if k / m - p > epsilon - 1e-9]
    return sum(heads_probability(m, p, k) for k in far)


# %% wrong: doubles one side
"""These values are twice the upper tail. The two sides are equal for a fair coin, but not in
general."""


def exact_tail(m, p, epsilon):
    far = [k for k in range(m + 1) if k / m - p > epsilon - 1e-9]
    return 2 * sum(heads_probability(m, p, k) for k in far)


# %% wrong: truncates the hundredths
"""These are the values that cutting 100p and 100ε down to whole numbers gives. As a float,
100 * 0.29 is just below 29."""


def exact_tail(m, p, epsilon):
    far = [k for k in range(m + 1) if abs(100 * k - m * int(100 * p)) >= m * int(100 * epsilon)]
    return sum(heads_probability(m, p, k) for k in far)


# %% wrong: the variance of a fair coin
"""These values use 1/4 as the variance of a flip, whatever p is. Compare (6)."""


def chebyshev_tail(m, p, epsilon):
    return min(1, 1 / (4 * m * epsilon**2))


# %% wrong: Hoeffding's bound in place of Chebyshev's
"""These values are Hoeffding's bound. Chebyshev's is the one that uses the variance."""


def chebyshev_tail(m, p, epsilon):
    return min(1, 2 * math.exp(-2 * m * epsilon**2))


# %% wrong: Chebyshev's bound above 1
"""These are the formula's values even where they pass 1. Return 1 there."""


def chebyshev_tail(m, p, epsilon):
    return p * (1 - p) / (m * epsilon**2)


# %% wrong: Hoeffding's bound for one side
"""These values lack the leading factor of 2, and so bound only one side of the tail."""


def hoeffding_tail(m, epsilon):
    return math.exp(-2 * m * epsilon**2)


# %% wrong: ε is not squared
"""These are the values that ε in place of ε² gives. Compare the exponent in (6)."""


def hoeffding_tail(m, epsilon):
    return min(1, 2 * math.exp(-2 * m * epsilon))
