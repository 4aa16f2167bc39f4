# ruff: noqa: B905
"""Synthetic answers, model-written from the handout alone."""

# %% right: closure over allowed values
from types import SimpleNamespace


def FindS(width):
    allowed = [set() for _ in range(width)]

    def update(point, y):
        for values, bit in zip(allowed, point):
            if y:
                values.add(int(bit))
        return allowed

    return SimpleNamespace(
        update=update, predict=lambda p: all(int(b) in v for v, b in zip(allowed, p))
    )


# %% right: bounding box with a float count
class FindS:
    def __init__(self, n):
        self.low, self.high = np.full(n, np.inf), np.full(n, -np.inf)

    def predict(self, x):
        return np.float32(np.all((self.low <= x) & (x <= self.high)))

    def update(self, x, label):
        if label:
            self.low, self.high = np.minimum(self.low, x), np.maximum(self.high, x)
        return self


def count_mistakes(n, stream):
    learner, total = FindS(n), 0.0
    for x, y in stream:
        total += abs(learner.predict(x) - y)
        learner.update(x, y)
    return total


# %% right: generators all the way down
def worst_case_stream(n):
    def point(k):
        return (int(i < k) for i in range(n))

    for k in range(n + 1):
        yield (part for part in (point(k), 1))


# %% right: object array of boolean points
def worst_case_stream(n):
    rows = np.empty((n + 1, 2), dtype=object)
    for k in range(n + 1):
        rows[k, 0], rows[k, 1] = np.arange(n) >= k, np.True_
    return rows


# %% right: padded with repeats
def worst_case_stream(n):
    rows = []
    for x in np.tri(n + 1, n, -1):
        rows += [[x, 1.0]] * 10
    return rows


# %% right: random order on every call
import random


def worst_case_stream(n):
    x = [random.getrandbits(1) for _ in range(n)]
    rows = [(tuple(x), True)]
    for i in random.sample(range(n), n):
        x[i] ^= 1
        rows += [(tuple(x), True), random.choice(rows)]
    return tuple(rows)


# %% right: consumes the stream
def count_mistakes(n, stream):
    learner, mistakes = FindS(n), np.uint8(0)
    stream.reverse()
    while stream:
        x, y = stream.pop()
        if learner.predict(x) != y:
            mistakes += 1
            learner.update(x, y)
    return mistakes


# %% right: counts without a learner
def count_mistakes(n, stream):
    rows = np.array([x for x, y in stream if y]).reshape(-1, n)
    changed = rows != rows[:1]
    if not len(rows):
        return 0
    return 1 + np.unique(changed.argmax(axis=0)[changed.any(axis=0)]).size


# %% right: textbook pattern with narration
class FindS:
    def __init__(self, n):
        self.pattern = "∅" * n

    def predict(self, x):
        print("asked about", self.pattern)
        return all(p in ("?", str(b)) for p, b in zip(self.pattern, x))

    def update(self, x, label):
        if label == 1:
            self.pattern = "".join(
                str(b) if p in ("∅", str(b)) else "?" for p, b in zip(self.pattern, x)
            )
        print("now", self.pattern)


plt.step(range(5), range(1, 6))
plt.show()


# %% right: one integer that is falsy when empty
class FindS:
    def __init__(self, n):
        self.n, self.mask = n, 4**n - 1

    def predict(self, x):
        return not self.mask & sum(1 << (2 * i + int(b)) for i, b in enumerate(x))

    def update(self, x, label):
        self.mask &= ~(int(label) * sum(1 << (2 * i + int(b)) for i, b in enumerate(x)))

    def __len__(self):
        return self.mask.bit_count()


# %% right: update flips its point in place
class FindS:
    def __init__(self, n):
        self.true, self.false = np.ones(n, dtype=bool), np.ones(n, dtype=bool)

    def predict(self, x):
        return ~np.any(np.where(x, self.false, self.true))

    def update(self, x, label):
        if label:
            self.true &= x == 1
            x ^= 1
            self.false &= x == 1


def count_mistakes(n, stream):
    learner, mistakes = FindS(n), 0
    for x, y in stream:
        mistakes += learner.predict(x) != y
        learner.update(x.copy(), y)
    return mistakes


# %% right: cached named tuples of bytes
from collections import namedtuple
from functools import cache

Row = namedtuple("Row", "x label")


@cache
def worst_case_stream(n):
    return [Row(bytes(i == k for i in range(n)), 1) for k in range(-1, n)]


# %% wrong: no literals means false
"""Predicts 0 once every literal has been dropped."""


class FindS:
    def __init__(self, n):
        self.n = n
        self.literals = {(i, b) for i in range(n) for b in (0, 1)}

    def predict(self, x):
        return int(bool(self.literals) and all(x[i] == b for i, b in self.literals))

    def update(self, x, label):
        if label:
            self.literals = {(i, b) for i, b in self.literals if x[i] == b}


# %% wrong: update relies on the last prediction
"""Skips an update that follows a prediction of 1 for another point."""


class FindS:
    def __init__(self, n):
        self.n = n
        self.literals = {(i, b) for i in range(n) for b in (0, 1)}
        self.last = 0

    def predict(self, x):
        self.last = int(all(x[i] == b for i, b in self.literals))
        return self.last

    def update(self, x, label):
        if label and not self.last:
            self.literals = {(i, b) for i, b in self.literals if x[i] == b}
        self.last = 0


# %% wrong: signed indices lose variable zero
"""Cannot tell the first variable from its negation, so never tests it."""


class FindS:
    def __init__(self, n):
        self.literals = {s * i for i in range(n) for s in (1, -1)}

    def predict(self, x):
        return 0 not in self.literals and all(x[abs(k)] == (k > 0) for k in self.literals)

    def update(self, x, label):
        if label:
            self.literals = {k for k in self.literals if k and x[abs(k)] == (k > 0)}


# %% wrong: literals in one 64-bit word
"""Loses literals for n above 32."""


class FindS:
    def __init__(self, n):
        self.mask = (4**n - 1) & 0xFFFFFFFFFFFFFFFF

    def predict(self, x):
        return not self.mask & sum(1 << (2 * i + int(b)) for i, b in enumerate(x))

    def update(self, x, label):
        if label:
            self.mask &= ~sum(1 << (2 * i + int(b)) for i, b in enumerate(x))


# %% wrong: starts again when emptied
"""Wrong after a positive example that follows the loss of every literal."""


class FindS:
    def __init__(self, n):
        self.fixed, self.started = {}, False

    def predict(self, x):
        return self.started and all(x[i] == b for i, b in self.fixed.items())

    def update(self, x, label):
        if label:
            self.started = True
            old = self.fixed or dict(enumerate(x))
            self.fixed = {i: b for i, b in old.items() if x[i] == b}


# %% wrong: zeros mean not started
"""Forgets a first positive example that is all zeros."""


class FindS:
    def __init__(self, n):
        self.h = np.zeros(n, dtype=int)

    def predict(self, x):
        return self.h.any() and np.all((self.h == x) | (self.h == 2))

    def update(self, x, label):
        if label:
            self.h = np.where(self.h == x, self.h, 2) if self.h.any() else np.array(x)


# %% wrong: counts of ones in a byte
"""A dropped literal returns after 256 positives that falsify it."""


class FindS:
    def __init__(self, n):
        self.seen = np.zeros((n, 2), dtype=np.uint8)

    def predict(self, x):
        return self.seen[np.arange(len(x)), x].all()

    def update(self, x, label):
        if label:
            self.seen[np.arange(len(x)), x] += 1


# %% wrong: remembers predictions of zero
"""Stale for a point asked about before other examples made it true."""


class FindS:
    def __init__(self, n):
        self.n = n
        self.literals = {(i, b) for i in range(n) for b in (0, 1)}
        self.known = {}

    def predict(self, x):
        return self.known.setdefault(tuple(x), all(x[i] == b for i, b in self.literals))

    def update(self, x, label):
        if label:
            self.known[tuple(x)] = True
            self.literals = {(i, b) for i, b in self.literals if x[i] == b}


# %% wrong: cached starting set
"""Learners with the same n share their literals."""
from functools import cache


@cache
def all_literals(n):
    return {(i, b) for i in range(n) for b in (0, 1)}


class FindS:
    def __init__(self, n):
        self.literals = all_literals(n)
        self.literals.update((i, b) for i in range(n) for b in (0, 1))

    def predict(self, x):
        return int(all(x[i] == b for i, b in self.literals))

    def update(self, x, label):
        if label:
            self.literals -= {(i, 1 - b) for i, b in enumerate(x)}


# %% wrong: last digit of a literal name
"""Reads the wrong variable for indices from 10 on."""


class FindS:
    def __init__(self, n):
        self.literals = {f"{s}{i}" for i in range(n) for s in "+-"}

    def predict(self, x):
        return all(x[int(k[-1])] == (k[0] == "+") for k in self.literals)

    def update(self, x, label):
        if label:
            self.literals = {k for k in self.literals if x[int(k[-1])] == (k[0] == "+")}


# %% wrong: stops at n mistakes
"""One short on streams that force n + 1 mistakes."""


def count_mistakes(n, stream):
    learner, mistakes = FindS(n), 0
    for x, y in stream:
        mistakes += int(learner.predict(x) != y)
        learner.update(x, y)
        if mistakes >= n:
            break
    return mistakes


# %% wrong: first mistake assumed
"""Gives 1 on a nonempty stream without positives."""


def count_mistakes(n, stream):
    learner, mistakes = FindS(n), 0
    for x, y in stream:
        mistakes += int(learner.predict(x) != y)
        learner.update(x, y)
    return max(mistakes, 1) if stream else 0


# %% wrong: unzips an empty stream
"""Raises on the empty stream."""


def count_mistakes(n, stream):
    points, labels = zip(*stream)
    learner, mistakes = FindS(n), 0
    for x, y in zip(points, labels):
        mistakes += int(learner.predict(x) != y)
        learner.update(x, y)
    return mistakes


# %% wrong: stops once it seems converged
"""Misses a mistake that follows 100 right predictions in a row."""


def count_mistakes(n, stream):
    learner, mistakes, streak = FindS(n), 0, 0
    for x, y in stream:
        wrong = int(learner.predict(x) != y)
        learner.update(x, y)
        mistakes += wrong
        streak = 0 if wrong else streak + 1
        if streak == 100:
            break
    return mistakes


# %% wrong: removes duplicates by sorting
"""Loses the order of a stream that repeats a point."""


def count_mistakes(n, stream):
    rows = {tuple(x): y for x, y in stream}
    if len(rows) < len(stream):
        stream = [(np.array(x), y) for x, y in sorted(rows.items())]
    learner, mistakes = FindS(n), 0
    for x, y in stream:
        mistakes += int(learner.predict(x) != y)
        learner.update(x, y)
    return mistakes


# %% wrong: stream opens with a negative
"""No conjunction fits the stream, as the positives leave no literal; right for n below 4."""


def worst_case_stream(n):
    rows = [([int(i == k) for i in range(n)], 1) for k in range(-1, n)]
    negatives = [([1] * k + [0] * (n - k), 0) for k in range(4, n + 1)]
    return negatives + rows


# %% wrong: stream from 32-bit words
"""Too few mistakes for n above 32."""


def worst_case_stream(n):
    words = (2 ** np.arange(n + 1) - 1).astype(np.uint32)
    return [([int(word) >> i & 1 for i in range(n)], 1) for word in words]


# %% wrong: stream flips the second variable first
"""Raises for n = 1."""


def worst_case_stream(n):
    x = [1] * n
    rows = [(x[:], 1)]
    for i in [1, 0, *range(2, n)]:
        x[i] = 0
        rows.append((x[:], 1))
    return rows
