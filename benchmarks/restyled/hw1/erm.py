# These answers are synthetic and model-written: each known mistake in `erm`,
# made again in another style. Each block is a notebook cell.


# %% wrong: starts from the first example, whatever its label
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, dim):
        self.dim = dim

    def learn(self, data):
        self.h = data[0][0].copy() if data else np.ones(self.dim, dtype=int)
        for row, y in data[1:]:
            if y == 1:
                self.h = self.h * row
        return np.nonzero(self.h)[0]

    def predict(self, row):
        return np.all(row >= self.h)

    def compute_training_error(self, data):
        return np.mean([self.predict(row) != y for row, y in data]) if data else 0.0


# %% wrong: eliminates on negative examples too
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, width):
        self.width = width

    def learn(self, examples):
        table = np.array([pair[0] for pair in examples]).reshape(-1, self.width)
        self.columns = np.where(table.sum(axis=0) == len(examples))[0]
        return self.columns.tolist()

    def predict(self, point):
        return point[self.columns].sum() == self.columns.size

    def compute_training_error(self, examples):
        misses = np.count_nonzero([self.predict(p) != y for p, y in examples])
        return misses / max(1, len(examples))


# %% wrong: fails with no positive example
"""Restyled; the hint is with the original."""

from functools import reduce


class ERMLearner:
    def __init__(self, n):
        self.required = None

    def learn(self, data):
        self.required = reduce(np.logical_and, (v == 1 for v, y in data if y == 1))
        return tuple(np.flatnonzero(self.required))

    def predict(self, v):
        return bool(v[self.required].all())

    def compute_training_error(self, data):
        if len(data) == 0:
            return 0
        return np.average([self.predict(v) != y for v, y in data])


# %% wrong: always true with no positive example
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, num_vars):
        self.num_vars = num_vars

    def learn(self, training):
        rule = None
        for bits, y in training:
            if y == 0:
                continue
            if rule is None:
                rule = list(range(self.num_vars))
            rule = [j for j in rule if bits[j] == 1]
        self.rule = rule or []
        return self.rule

    def predict(self, bits):
        for j in self.rule:
            if bits[j] == 0:
                return False
        return True

    def compute_training_error(self, training):
        bad = 0
        for bits, y in training:
            if self.predict(bits) != y:
                bad += 1
        return bad / len(training) if bad else 0.0


# %% wrong: learns from the first positive example only
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, size):
        self.size = size

    def learn(self, rows):
        self.alive = dict.fromkeys(range(self.size))
        for features, target in rows:
            if target:
                for k in range(self.size):
                    if not features[k]:
                        del self.alive[k]
                return self.alive.keys()
        return self.alive.keys()

    def predict(self, features):
        return 0 not in [features[k] for k in self.alive]

    def compute_training_error(self, rows):
        outcomes = [self.predict(features) == target for features, target in rows]
        return outcomes.count(False) / (len(outcomes) or 1)


# %% wrong: fixed at six variables
"""Restyled; the hint is with the original."""

NUM_FEATURES = 6


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, data):
        zeros_seen = np.zeros(self.n)
        for vec, y in data:
            zeros_seen += y * (1 - vec)
        self.chosen = np.flatnonzero(zeros_seen[:NUM_FEATURES] == 0)
        return self.chosen

    def predict(self, vec):
        return np.prod(vec[self.chosen])

    def compute_training_error(self, data):
        if not data:
            return 0.0
        return np.abs([self.predict(vec) - y for vec, y in data]).mean()


# %% wrong: loses variables past a 32-bit mask
"""Restyled; the hint is with the original."""


def to_word(bits):
    packed = np.packbits(bits, bitorder="little").tobytes()
    return np.frombuffer(packed.ljust(4, b"\0"), dtype="<u4", count=1)[0]


class ERMLearner:
    def __init__(self, n):
        self.everything = to_word([1] * n)

    def learn(self, data):
        words = [self.everything] + [to_word(bits) for bits, y in data if y]
        self.word = np.bitwise_and.reduce(words)
        return [k for k, digit in enumerate(reversed(f"{self.word:b}")) if digit == "1"]

    def predict(self, bits):
        return (self.word & ~to_word(bits)) == 0

    def compute_training_error(self, data):
        return np.mean([self.predict(bits) != y for bits, y in data] or [0])


# %% wrong: learn returns nothing
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, d):
        self.d = d

    def learn(self, S):
        self.w = np.ones(self.d, dtype=int)
        for a, b in S:
            if b:
                self.w[a == 0] = 0

    def predict(self, a):
        return a @ self.w == self.w.sum()

    def compute_training_error(self, S):
        if len(S) == 0:
            return 0.0
        return len([1 for a, b in S if self.predict(a) != b]) / len(S)


# %% wrong: learn does not start afresh
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, n_features):
        self.active = np.full(n_features, True)

    def learn(self, dataset):
        for inputs, output in dataset:
            if output == 1:
                self.active &= inputs.astype(bool)
        return np.arange(len(self.active))[self.active]

    def predict(self, inputs):
        return 0 if np.any(self.active & (inputs == 0)) else 1

    def compute_training_error(self, dataset):
        total = 0.0
        for inputs, output in dataset:
            total += abs(self.predict(inputs) - output) / len(dataset)
        return total


# %% wrong: ERM learners share their hypothesis
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, n, variables=[]):
        self.n = n
        self.variables = variables

    def learn(self, data):
        self.variables.clear()
        for col in range(self.n):
            for row, y in data:
                if y == 1 and row[col] == 0:
                    break
            else:
                self.variables.append(col)
        return tuple(self.variables)

    def predict(self, row):
        return sum(row[col] for col in self.variables) == len(self.variables)

    def compute_training_error(self, data):
        errors = [row for row, y in data if self.predict(row) != y]
        return len(errors) / len(data) if errors else 0


# %% wrong: OR in place of AND
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, n):
        self.ones = np.ones(n, dtype=int)

    def learn(self, pairs):
        self.weights = np.vstack([self.ones] + [v for v, y in pairs if y]).min(axis=0)
        return np.argwhere(self.weights).ravel()

    def predict(self, v):
        return np.dot(self.weights, v) > 0

    def compute_training_error(self, pairs):
        if not pairs:
            return np.float64(0)
        vectors, truth = zip(*pairs, strict=True)
        return np.not_equal(list(map(self.predict, vectors)), truth).mean()


# %% wrong: dropped variables must be 0
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, length):
        self.length = length

    def learn(self, examples):
        self.template = [1] * self.length
        for bits, y in examples:
            if y == 1:
                self.template = list(map(min, self.template, bits.tolist()))
        return [pos for pos, t in enumerate(self.template) if t == 1]

    def predict(self, bits):
        return bits.tolist() == self.template

    def compute_training_error(self, examples):
        count = 0
        for bits, y in examples:
            count += self.predict(bits) != y
        return count / len(examples) if examples else 0.0


# %% wrong: the empty conjunction predicts 0
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, n):
        self.all_vars = np.arange(n)

    def learn(self, data):
        self.vars = self.all_vars
        for obs, y in data:
            if y:
                self.vars = self.vars[obs[self.vars] == 1]
        return self.vars

    def predict(self, obs):
        verdict = False
        for v in self.vars:
            verdict = obs[v] == 1
            if not verdict:
                break
        return verdict

    def compute_training_error(self, data):
        return sum(1 for obs, y in data if self.predict(obs) != y) / max(len(data), 1)


# %% wrong: training error fails on an empty list
"""Restyled; the hint is with the original."""

import statistics


class ERMLearner:
    def __init__(self, n):
        self.universe = frozenset(range(n))

    def learn(self, data):
        ruled_out = {j for point, y in data if y for j, b in enumerate(point) if b == 0}
        self.term = self.universe - ruled_out
        return self.term

    def predict(self, point):
        return self.term.isdisjoint(np.flatnonzero(point == 0))

    def compute_training_error(self, data):
        return statistics.mean(0 if self.predict(point) == y else 1 for point, y in data)


# %% wrong: training error is always 0
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, train):
        self.X = np.array([e[0] for e in train]).reshape(len(train), self.n)
        self.y = np.array([e[1] for e in train], dtype=bool)
        self.support = self.X[self.y].all(axis=0)
        return self.support.nonzero()[0]

    def predict(self, X):
        return X[..., self.support].all(axis=-1)

    def compute_training_error(self, train):
        if self.y.size == 0:
            return 0.0
        return (self.predict(self.X) ^ self.y).mean()


# %% wrong: training error learns from its examples
"""Restyled; the hint is with the original."""

from fractions import Fraction
from types import SimpleNamespace


def ERMLearner(n):
    needed = [True] * n

    def fit(data):
        for j in range(n):
            needed[j] = not any(y and not v[j] for v, y in data)
        return [j for j in range(n) if needed[j]]

    def classify(v):
        return not any(needed[j] and not v[j] for j in range(n))

    def score(data):
        fit(data)
        wrong = [v for v, y in data if classify(v) != y]
        return Fraction(len(wrong), max(len(data), 1))

    return SimpleNamespace(learn=fit, predict=classify, compute_training_error=score)


# %% wrong: accuracy in place of error
"""Restyled; the hint is with the original."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    @staticmethod
    def encode(x):
        return int("".join(str(b) for b in x[::-1]), 2)

    def learn(self, data):
        self.code = 2**self.n - 1
        for x, y in data:
            if y == 1:
                self.code &= self.encode(x)
        return [k for k in range(self.n) if self.code & 2**k]

    def predict(self, x):
        return self.code & ~self.encode(x) == 0

    def compute_training_error(self, data):
        if data == []:
            return 0
        guesses = np.array([self.predict(x) for x, _ in data])
        return np.mean(guesses == [y for _, y in data])


# %% wrong: rounds the training error
"""Restyled; the hint is with the original."""

from collections import Counter


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, data):
        zeros = Counter(j for x, y in data if y == 1 for j in range(self.n) if x[j] == 0)
        self.literals = [j for j in range(self.n) if zeros[j] == 0]
        return list(self.literals)

    def predict(self, x):
        return math.prod(x[j] for j in self.literals)

    def compute_training_error(self, data):
        tally = Counter("hit" if self.predict(x) == y else "miss" for x, y in data)
        rate = tally["miss"] / len(data) if data else 0
        return float(f"{rate:.4f}")
