"""Known answers to question 2, weighted majority. Model-written; each block is a notebook cell."""


# %% right: a list of weights, rescaled each round [loops]
class WeightedMajority:
    def __init__(self, n, beta):
        self.n = n
        self.beta = beta
        self.weights = [1.0] * n

    def predict(self, advice):
        for_one = 0
        for_zero = 0
        for i in range(self.n):
            if advice[i] == 1:
                for_one += self.weights[i]
            else:
                for_zero += self.weights[i]
        if for_one > for_zero:
            return 1
        return 0

    def update(self, advice, label):
        for i in range(self.n):
            if advice[i] != label:
                self.weights[i] = self.weights[i] * self.beta
        biggest = max(self.weights)
        for i in range(self.n):
            self.weights[i] = self.weights[i] / biggest


def weighted_majority_bound(n, k, beta):
    top = k * math.log(1 / beta) + math.log(n)
    bottom = math.log(2 / (1 + beta))
    return top / bottom


# %% right: logarithms of the weights
class WeightedMajority:
    def __init__(self, experts, factor):
        self.logs = np.zeros(experts)
        self.step = np.log(factor)

    def predict(self, votes):
        return np.argmax([np.logaddexp.reduce(self.logs[votes == label]) for label in (0, 1)])

    def update(self, votes, outcome):
        self.logs[votes != outcome] += self.step


def weighted_majority_bound(n, k, beta):
    return (np.log2(n) - k * np.log2(beta)) / (1 - np.log2(1 + beta))


# %% right: exact fractions, and the first expert at ties
from fractions import Fraction


class WeightedMajority:
    def __init__(self, n, beta):
        self.beta = Fraction(str(beta))
        self.weights = [Fraction(1)] * n

    def predict(self, advice):
        lead = sum(w if vote else -w for w, vote in zip(self.weights, advice, strict=True))
        return lead > 0 if lead else advice[0]

    def update(self, advice, label):
        for i in np.flatnonzero(advice != label):
            self.weights[i] *= self.beta


def weighted_majority_bound(n, k, beta):
    return math.log(n, 2 / (1 + beta)) + k * math.log(beta, (1 + beta) / 2)


# %% right: shares that sum to 1, and a coin at ties
import random


class WeightedMajority:
    def __init__(self, n, beta):
        self.shares, self.beta = np.full(n, 1 / n), beta

    def predict(self, advice):
        share = self.shares @ advice
        return random.choice([0.0, 1.0]) if abs(share - 0.5) < 1e-9 else np.round(share)

    def update(self, advice, label):
        self.shares *= np.where(advice == label, 1, self.beta)
        self.shares /= self.shares.sum()


# %% wrong: the weights underflow
"""Your vote is right until every expert has made many mistakes. Then all the weights have
underflowed to 0. Only their ratios matter, so keep the largest near 1."""


class WeightedMajority(WeightedMajority):
    def predict(self, advice):
        weights = self.beta**self.errors
        return int(weights @ advice >= weights @ (1 - advice))


# %% wrong: the weights underflow (2)
class WeightedMajority(WeightedMajority):
    def predict(self, advice):
        weights = self.beta**self.errors
        return int(weights @ advice > weights @ (1 - advice))


# %% wrong: a floor under the weights
"""Your vote goes wrong once weights are tiny, as if they stopped shrinking at some floor. That
forgets how far behind an expert is. Rescale all the weights together instead."""


class WeightedMajority:
    def __init__(self, n, beta):
        self.weights, self.beta = np.ones(n), beta

    def predict(self, advice):
        return int(self.weights @ advice >= self.weights @ (1 - advice))

    def update(self, advice, label):
        self.weights[advice != label] *= self.beta
        self.weights = np.maximum(self.weights, 1e-30)


# %% wrong: demotes only after a mistake
"""Your weights change only when the vote was wrong. In this version of the algorithm, wrong
experts are demoted in every round."""


class WeightedMajority(WeightedMajority):
    def update(self, advice, label):
        if self.predict(advice) != label:
            super().update(advice, label)


# %% wrong: always halves
"""Your predictions are those for β = 1/2, whatever β is given. Keep the constructor's beta, and
use it in the update."""


class WeightedMajority(WeightedMajority):
    def __init__(self, n, beta):
        super().__init__(n, 0.5)


# %% wrong: one minus beta
"""Your wrong experts keep 1 − β of their weight. Some books use that convention; here they keep
β."""


class WeightedMajority(WeightedMajority):
    def __init__(self, n, beta):
        super().__init__(n, 1 - beta)


# %% wrong: demotes the right experts
"""Your vote favours the experts that have been wrong. It is their weights that are multiplied by
β, which is less than 1."""


class WeightedMajority(WeightedMajority):
    def update(self, advice, label):
        super().update(advice, 1 - label)


# %% wrong: an unweighted vote
"""Your predictions are a plain count of heads. Check that update changes the weights, and that
predict adds up weights and not experts."""


class WeightedMajority(WeightedMajority):
    def predict(self, advice):
        return int(advice.mean() >= 0.5)


# %% wrong: an unweighted vote (2)
class WeightedMajority(WeightedMajority):
    def predict(self, advice):
        return int(advice.mean() > 0.5)


# %% wrong: follows the leader
"""Your predictions are those of the one best expert so far, whom an adversary can make wrong in
every round. Add up the weights on each side."""


class WeightedMajority(WeightedMajority):
    def predict(self, advice):
        return advice[self.errors.argmin()]


# %% wrong: the bound for one half
"""These values are the bound for β = 1/2, whatever β is given. Inequality (2) has β in two
places."""


def weighted_majority_bound(n, k, beta):
    return (k + math.log2(n)) / math.log2(4 / 3)


# %% wrong: mixed bases
"""These values have lg n where (2) has ln n. Any base will do, but all three logarithms must
share it."""


def weighted_majority_bound(n, k, beta):
    return (k * math.log(1 / beta) + math.log2(n)) / math.log(2 / (1 + beta))


# %% wrong: only one term is divided
"""In these values only ln n is divided by ln(2/(1 + β)). The whole sum is: check your brackets."""


def weighted_majority_bound(n, k, beta):
    return k * math.log(1 / beta) + math.log(n) / math.log(2 / (1 + beta))
