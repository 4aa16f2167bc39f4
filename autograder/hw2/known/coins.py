"""Known answers to question 3, a thousand coins. Model-written; each block is a notebook cell."""


# %% right: one flip at a time [loops]
def simulate_fewest_heads(n_coins, m, p, n_trials, rng):
    results = []
    for _ in range(n_trials):
        fewest = m
        for _ in range(n_coins):
            heads = 0
            for _ in range(m):
                if rng.choice(["H", "T"], p=[p, 1 - p]) == "H":
                    heads += 1
            if heads < fewest:
                fewest = heads
        results.append(fewest)
    return results


def at_most(m, p, k):
    q = 0
    for heads in range(k + 1):
        q += heads_probability(m, p, heads)
    return q


def some_coin_probability(n_coins, m, p, k):
    none = 1
    for _ in range(n_coins):
        none *= 1 - at_most(m, p, k)
    return 1 - none


def union_bound(n_coins, m, p, k):
    q = at_most(m, p, k)
    total = 0
    for _ in range(n_coins):
        total += q
    if total > 1:
        total = 1
    return total


# %% right: the random module, reseeded, and the upper tail
import random


def simulate_fewest_heads(coins, flips, bias, trials, _rng):
    random.seed(1)
    for _ in range(trials):
        yield min(sum(random.random() < bias for _ in range(flips)) for _ in range(coins))


def more_than(flips, bias, most):
    return sum(
        math.comb(flips, i) * bias**i * (1 - bias) ** (flips - i)
        for i in range(most + 1, flips + 1)
    )


def some_coin_probability(coins, flips, bias, most):
    return 1 - more_than(flips, bias, most) ** coins


def union_bound(coins, flips, bias, most):
    return min(coins * (1 - more_than(flips, bias, most)), 1)


# %% right: inverts the distribution
def cumulative(m, p):
    return np.cumsum([heads_probability(m, p, k) for k in range(m + 1)]).clip(0, 1)


def simulate_fewest_heads(n_coins, m, p, n_trials, rng):
    lowest = rng.random((n_coins, n_trials)).min(axis=0)
    return np.searchsorted(cumulative(m, p), lowest).astype(float)


def some_coin_probability(n_coins, m, p, k):
    q = cumulative(m, p)[k]
    return q * np.sum((1 - q) ** np.arange(n_coins))


def union_bound(n_coins, m, p, k):
    return np.minimum(1, n_coins * cumulative(m, p))[k]


# %% wrong: values that are not counts of heads
"""Some of your values cannot be a count of heads for these coins. Usual causes: dividing by m,
averaging over the coins, returning which coin won, or ignoring p."""


def simulate_fewest_heads(n_coins, m, p, n_trials, rng):
    return rng.binomial(m, p, (n_trials, n_coins)).min(axis=1) / m


# %% wrong: values that are not counts of heads (2)
def simulate_fewest_heads(n_coins, m, p, n_trials, rng):
    return rng.binomial(m, p, (n_trials, n_coins)).mean(axis=1)


# %% wrong: not one count for each trial
"""The result is not a sequence of n_trials numbers. If you use an array, check along which axis
you take the minimum."""


def simulate_fewest_heads(n_coins, m, p, n_trials, rng):
    return rng.binomial(m, p, (n_trials, n_coins)).min(axis=0)


# %% wrong: the same flips in every trial
"""Every trial gives the same count. Flip afresh in each one, and do not reseed inside the loop."""


def simulate_fewest_heads(n_coins, m, p, n_trials, rng):
    return [rng.binomial(m, p, n_coins).min()] * n_trials


# %% wrong: not the coin with the fewest heads
"""Your counts are possible, but do not come up as often as they should. Check that each trial
flips all the coins afresh, with bias p, and takes the fewest heads."""


def simulate_fewest_heads(n_coins, m, p, n_trials, rng):
    return rng.binomial(m, p, (n_trials, n_coins)).max(axis=1)


# %% wrong: not the coin with the fewest heads (2)
def simulate_fewest_heads(n_coins, m, p, n_trials, rng):
    return rng.binomial(m, p, n_trials)


# %% wrong: every coin, not some coin
"""These are the probabilities that every coin shows at most k heads. One such coin is enough."""


def some_coin_probability(n_coins, m, p, k):
    return sum(heads_probability(m, p, i) for i in range(k + 1)) ** n_coins


# %% wrong: exactly k heads
"""These are the probabilities that some coin shows exactly k heads. Fewer than k will do too."""


def some_coin_probability(n_coins, m, p, k):
    return 1 - (1 - heads_probability(m, p, k)) ** n_coins


# %% wrong: fewer than k heads
"""These are the probabilities that some coin shows fewer than k heads. k itself counts."""


def some_coin_probability(n_coins, m, p, k):
    return 1 - (1 - sum(heads_probability(m, p, i) for i in range(k))) ** n_coins


# %% wrong: the bound in place of the probability
"""These values are the union bound, which counts an outcome once for each lucky coin. For the
exact probability, use the independence of the coins."""


def some_coin_probability(n_coins, m, p, k):
    return min(1, n_coins * sum(heads_probability(m, p, i) for i in range(k + 1)))


# %% wrong: a union bound above 1
"""These are the sums even where they pass 1. Return 1 there."""


def union_bound(n_coins, m, p, k):
    return n_coins * sum(heads_probability(m, p, i) for i in range(k + 1))


# %% wrong: a union bound for exactly k heads
"""These values add up the chances of exactly k heads. Each event is a coin with at most k."""


def union_bound(n_coins, m, p, k):
    return min(1, n_coins * heads_probability(m, p, k))
