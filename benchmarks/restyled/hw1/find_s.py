# These answers are synthetic and model-written: each known mistake in `find_s`,
# made again in another style. Each block is a notebook cell.


# %% wrong: starts from the first example, whatever its label
"""Restyled; the hint is with the original."""


class FindS:
    def __init__(self, n):
        self.pattern = None

    def predict(self, row):
        if self.pattern is None:
            return False
        return np.all((self.pattern == -1) | (self.pattern == row))

    def update(self, row, y):
        if self.pattern is None:
            self.pattern = row.copy()
        elif y == 1:
            self.pattern = np.where(self.pattern == row, row, -1)


# %% wrong: 0 marks an unset variable
"""Restyled; the hint is with the original."""


class FindS:
    ANY = 2

    def __init__(self, dim):
        self.state = np.zeros(dim, dtype=int)

    def predict(self, v):
        fixed = self.state != self.ANY
        return np.array_equal(self.state[fixed], v[fixed])

    def update(self, v, y):
        if y == 0:
            return
        unset = self.state == 0
        self.state[unset] = v[unset]
        self.state[self.state != v] = self.ANY


# %% wrong: predicts 1 before any positive example
"""Restyled; the hint is with the original."""


class FindS:
    def __init__(self, n):
        self.trained = False
        self.constraints = {}

    def predict(self, bits):
        for position, wanted in self.constraints.items():
            if bits[position] != wanted:
                return False
        return True

    def update(self, bits, y):
        if y and not self.trained:
            self.constraints = dict(enumerate(bits.tolist()))
            self.trained = True
        elif y:
            for position in list(self.constraints):
                if self.constraints[position] != bits[position]:
                    self.constraints.pop(position)


# %% wrong: never generalizes
"""Restyled; the hint is with the original."""


class FindS:
    def __init__(self, size):
        self.h = ["empty"] * size

    def predict(self, instance):
        return all(self.h[k] in ("?", str(b)) for k, b in enumerate(instance))

    def update(self, instance, target):
        if target != 1:
            return
        for k, b in enumerate(instance):
            if self.h[k] == "empty":
                self.h[k] = str(b)
            elif self.h[k] != str(b):
                self.h[k].replace(self.h[k], "?")


# %% wrong: a dropped variable counts as a mismatch
"""Restyled; the hint is with the original."""


class FindS:
    def __init__(self, n):
        self.word = "-" * n

    def predict(self, x):
        return "".join(map(str, x)) == self.word

    def update(self, x, y):
        if y == 1:
            letters = zip(self.word, map(str, x), strict=True)
            self.word = "".join(new if old in ("-", new) else "*" for old, new in letters)


# %% wrong: OR in place of AND
"""Restyled; the hint is with the original."""


class FindS:
    def __init__(self, n):
        self.keep = np.ones(2 * n, dtype=int)

    def predict(self, x):
        return self.keep @ np.concatenate([x, 1 - x]) > 0

    def update(self, x, y):
        if y:
            self.keep *= np.concatenate([x, 1 - x])


# %% wrong: no negated literals
"""Restyled; the hint is with the original."""


class FindS:
    def __init__(self, width):
        self.must_be_on = np.ones(width, dtype=bool)

    def predict(self, point):
        return point[self.must_be_on].all()

    def update(self, point, positive):
        if positive:
            self.must_be_on[point == 0] = False


# %% wrong: updates on negative examples too
"""Restyled; the hint is with the original."""


class FindS:
    def __init__(self, n):
        self.columns = np.arange(n)
        self.seen = np.zeros((2, n), dtype=int)

    def predict(self, x):
        return self.seen[x, self.columns].min()

    def update(self, x, y):
        self.seen[x, self.columns] = 1


# %% wrong: ignores variables past a 32-bit mask
"""Restyled; the hint is with the original."""

from ctypes import c_uint32


def as_word(bits):
    value = 0
    for b in reversed(bits.tolist()):
        value = 2 * value + b
    return c_uint32(value).value


class FindS:
    def __init__(self, n):
        self.pos = self.neg = c_uint32(2**n - 1).value

    def predict(self, x):
        word = as_word(x)
        return not (self.pos & ~word or self.neg & word)

    def update(self, x, y):
        if y:
            word = as_word(x)
            self.pos &= word
            self.neg &= ~word


# %% wrong: fails at 40 variables
"""Restyled; the hint is with the original."""

MAX_VARS = 40


class FindS:
    def __init__(self, n):
        # Variables are numbered from 1, as in the lecture.
        self.allowed = [None] * MAX_VARS
        for var in range(1, n + 1):
            self.allowed[var] = []

    def predict(self, x):
        return all(value in self.allowed[var] for var, value in enumerate(x, 1))

    def update(self, x, y):
        for var, value in enumerate(x, 1):
            if y == 1 and value not in self.allowed[var]:
                self.allowed[var].append(value)


# %% wrong: Find-S learners share their literals
"""Restyled; the hint is with the original."""


class FindS:
    plain = []
    negated = []

    def __init__(self, n):
        self.plain[:] = range(n)
        self.negated[:] = range(n)

    def predict(self, x):
        return x[self.plain].all() and not x[self.negated].any()

    def update(self, x, y):
        if y == 1:
            for k, value in enumerate(x):
                side = self.negated if value else self.plain
                if k in side:
                    side.remove(k)


# %% wrong: predict changes the hypothesis
"""Restyled; the hint is with the original."""


class FindS:
    def __init__(self, n):
        self.table = np.ones((n, 2), dtype=bool)

    def predict(self, x):
        total = self.table.sum()
        satisfied = self.table
        satisfied &= np.column_stack([x == 0, x == 1])
        return satisfied.sum() == total

    def update(self, x, y):
        if y:
            self.table[np.arange(len(x)), 1 - x] = False


# %% wrong: update relies on the last predict
"""Restyled; the hint is with the original."""


class FindS:
    def __init__(self, n):
        self.lo = np.ones(n)
        self.hi = np.zeros(n)
        self.current = None

    def predict(self, x):
        self.current = np.array(x)
        return not ((x < self.lo).any() or (x > self.hi).any())

    def update(self, x, y):
        if y == 1 and self.current is not None:
            self.lo = np.minimum(self.lo, self.current)
            self.hi = np.maximum(self.hi, self.current)


# %% wrong: counts no mistakes
"""Restyled; the hint is with the original."""


def count_mistakes(dim, data):
    model = FindS(dim)

    def step(example):
        model.update(*example)
        return model.predict(example[0])

    guesses = np.array([step(example) for example in data])
    truth = np.array([example[1] for example in data])
    return np.sum(guesses != truth)


# %% wrong: counts every positive example
"""Restyled; the hint is with the original."""


def count_mistakes(num_vars, examples):
    model = FindS(num_vars)
    wrong_rounds = []
    t = 0
    while t < len(examples):
        if model.predict(examples[t][0]) != examples[t][1]:
            wrong_rounds.append(t)
        t += 1
    return len(wrong_rounds)


# %% wrong: leaves out the first mistake
"""Restyled; the hint is with the original."""


def count_mistakes(n, data):
    h = None
    errors = 0.0
    for v, y in data:
        if h is None:
            if y == 1:
                h = v.astype(float)
            continue
        clash = ~np.isnan(h) & (h != v)
        errors += int(not clash.any()) != y
        if y == 1:
            h[clash] = np.nan
    return errors


# %% wrong: ignores the stream it is given
"""Restyled; the hint is with the original."""

demo_X = np.array([[0, 1, 1], [1, 1, 0], [1, 0, 0], [1, 1, 0]])
demo_y = np.array([0, 1, 1, 1])


def count_mistakes(n, data):
    model = FindS(demo_X.shape[1])
    guesses = np.empty_like(demo_y)
    for t, row in enumerate(demo_X):
        guesses[t] = model.predict(row)
        model.update(row, demo_y[t])
    return np.abs(guesses - demo_y).sum()


# %% wrong: the stream forces only n mistakes
"""Restyled; the hint is with the original."""


def worst_case_stream(size):
    yield (1,) * size, True
    for off in range(1, size):
        yield tuple(int(j != off) for j in range(size)), True


# %% wrong: the stream forces only two mistakes
"""Restyled; the hint is with the original."""

import random


def worst_case_stream(d):
    bits = [random.getrandbits(1) for _ in range(d)]
    out = []
    while len(out) <= d:
        out.append([bits, 1])
        bits = [1 - b for b in bits]
    return out


# %% wrong: no conjunction fits the stream
"""Restyled; the hint is with the original."""

from itertools import cycle, islice


def worst_case_stream(width):
    origin = (0,) * width
    return tuple(islice(cycle([(origin, True), (origin, False)]), width + 1))


# %% wrong: no conjunction fits the stream (2)
def worst_case_stream(n):
    examples = [[[1] * n, 0], [[1] * n, 1]]
    for j in range(n):
        point = [1] * n
        point[j] = 0
        examples.append([point, 1])
    return examples


# %% wrong: the stream is not a sequence of examples
"""Restyled; the hint is with the original."""


def worst_case_stream(dim):
    return np.vstack([np.ones(dim), 1 - np.identity(dim)]).astype(int)


# %% wrong: the stream is not a sequence of examples (2)
from operator import itemgetter


def worst_case_stream(n):
    as_point = itemgetter(*range(n))
    bits = dict.fromkeys(range(n), 1)
    rounds = [[as_point(bits), True]]
    for var in range(n):
        bits[var] = 0
        rounds.append([as_point(bits), True])
    return rounds
