"""Known answers to question 3, Find-S. Model-written; each block is a notebook cell."""


# %% right: two lists of flags [loops]
class FindS:
    def __init__(self, n):
        self.n = n
        self.plain = [True] * n
        self.negated = [True] * n

    def predict(self, x):
        for i in range(self.n):
            if self.plain[i] and x[i] == 0:
                return 0
            if self.negated[i] and x[i] == 1:
                return 0
        return 1

    def update(self, x, label):
        if label == 1:
            for i in range(self.n):
                if x[i] == 1:
                    self.negated[i] = False
                else:
                    self.plain[i] = False


def count_mistakes(n, stream):
    learner = FindS(n)
    mistakes = 0
    for x, label in stream:
        if learner.predict(x) != label:
            mistakes = mistakes + 1
            learner.update(x, label)
    print("mistakes:", mistakes)
    return mistakes


def worst_case_stream(n):
    stream = [[[1] * n, 1]]
    for i in range(n):
        x = [1] * n
        x[i] = 0
        stream.append([x, 1])
    return stream


# %% right: the textbook's question marks [loops]
class FindS:
    def __init__(self, size):
        self.h = ["none"] * size

    def predict(self, row):
        matches = True
        for i in range(len(row)):
            if self.h[i] != "?" and self.h[i] != str(row[i]):
                matches = False
        return matches

    def update(self, row, answer):
        if answer == 0:
            return
        for i in range(len(row)):
            if self.h[i] == "none":
                self.h[i] = str(row[i])
            elif self.h[i] != str(row[i]):
                self.h[i] = "?"


def count_mistakes(size, rows):
    model = FindS(size)
    total = 0.0
    for row, answer in rows:
        total += abs(model.predict(row) - answer)
        model.update(row, answer)
    return total


def worst_case_stream(size):
    rows = []
    x = [0] * size
    rows.append((tuple(x), 1))
    for i in range(size - 1, -1, -1):
        rows.append((tuple(x), 1))  # A repeat is no mistake.
        x[i] = 1
        rows.append((tuple(x), 1))
    return tuple(rows)


# %% right: NumPy bounds on each variable
class FindS:
    def __init__(self, n):
        self.low, self.high = np.ones(n), np.zeros(n)

    def predict(self, x):
        return np.all((self.low <= x) & (x <= self.high))

    def update(self, x, label):
        if label:
            self.low, self.high = np.minimum(self.low, x), np.maximum(self.high, x)


def count_mistakes(n, stream):
    positives = np.array([x for x, label in stream if label]).reshape(-1, n)
    varied = np.logical_or.accumulate(positives != positives[:1]).sum(axis=1)
    return np.int64(np.unique(varied).size)


def worst_case_stream(n):
    return zip(np.eye(n + 1, n, k=-1), np.ones(n + 1, dtype=np.int8), strict=True)


# %% right: bit masks in a dataclass, with generators
from dataclasses import dataclass


@dataclass
class FindS:
    n: int
    dropped: int = 0

    def falsified(self, x):
        return sum(1 << (2 * i + bit) for i, bit in enumerate(x.tolist()))

    def predict(self, x):
        return not self.falsified(x) & ~self.dropped

    def update(self, x, label):
        self.dropped |= label * self.falsified(x)
        return self


def count_mistakes(n, stream):
    learner = FindS(n)
    return len({0} | {learner.update(x, int(label)).dropped for x, label in stream}) - 1


def worst_case_stream(n):
    for k in range(n + 1):
        yield ((2**k - 1) >> i & 1 for i in range(n)), True


# %% right: closures that remember the values seen
from types import SimpleNamespace


def FindS(n):
    seen = [set() for _ in range(n)]

    def predict(x):
        return np.int8(all(bit in values for bit, values in zip(x, seen, strict=True)))

    def update(x, label):
        if label:
            for bit, values in zip(x, seen, strict=True):
                values.add(bit)

    return SimpleNamespace(predict=predict, update=update)


def count_mistakes(n, stream):
    learner = FindS(n)

    def play(x, label):
        guess = learner.predict(x)
        learner.update(x, label)
        return guess != label

    return sum(play(*example) for example in stream)


def worst_case_stream(n):
    points = [np.arange(n) >= k for k in range(n + 1)]
    return [iter((x, np.True_)) for x in points]


# %% right: a learner that is a set, and a random stream
import random


class FindS(set):
    def __init__(self, n):
        super().__init__(sign * i for i in range(1, n + 1) for sign in (1, -1))

    @staticmethod
    def true_at(x):
        return {i if bit else -i for i, bit in enumerate(x, start=1)}

    def predict(self, x):
        return self <= self.true_at(x)

    def update(self, x, label):
        if label:
            self.intersection_update(self.true_at(x))


def count_mistakes(n, stream):
    learner, missed = FindS(n), []
    for x, label in stream:
        missed.append(learner.predict(x) != label)
        learner.update(x, label)
    return np.sum(missed)


def worst_case_stream(n):
    points = [random.choices([0, 1], k=n)]
    for flipped in random.sample(range(n), n):
        points.append([bit ^ (i == flipped) for i, bit in enumerate(points[-1])])
    return [(np.array(x), 1) for x in points]


# %% right: recursion
class FindS:
    def __init__(self, n):
        self.pattern = None

    def predict(self, x):
        return self.pattern is not None and all(x[i] == bit for i, bit in self.pattern.items())

    def update(self, x, label):
        if label:
            old = dict(enumerate(x)) if self.pattern is None else self.pattern
            self.pattern = {i: bit for i, bit in old.items() if x[i] == bit}


def count_mistakes(n, stream, learner=None):
    learner = learner or FindS(n)
    for position, (x, label) in enumerate(stream):
        if learner.predict(x) != label:
            learner.update(x, label)
            return 1 + count_mistakes(n, stream[position + 1 :], learner)
    return 0


def worst_case_stream(n):
    if n == 0:
        return [([], 1)]
    return [([*x, 0], 1) for x, _ in worst_case_stream(n - 1)] + [([1] * n, 1)]


# %% wrong: starts from the first example, whatever its label
"""These are the predictions of a learner that treats its first example as positive even when it is
negative. A negative example changes nothing, wherever it comes."""


class FindS(FindS):
    started = False

    def update(self, x, label):
        super().update(x, label or not self.started)
        self.started = True


# %% wrong: 0 marks an unset variable
"""These are the predictions of a learner that cannot tell "no positive example yet" from "must be
0". The usual cause is using 0 as the marker for both."""


class FindS:
    def __init__(self, n):
        self.h = [0] * n

    def predict(self, x):
        return int(all(value in ("?", bit) for value, bit in zip(self.h, x.tolist(), strict=True)))

    def update(self, x, label):
        if label:
            for i, bit in enumerate(x.tolist()):
                self.h[i] = bit if self.h[i] in (0, bit) else "?"


# %% wrong: predicts 1 before any positive example
"""Your learner predicts 1 until it has seen a positive example. Find-S starts from all 2n
literals: can any point satisfy them all?"""


class FindS(FindS):
    def predict(self, x):
        return 1 if len(self.literals) == 2 * len(x) else super().predict(x)


# %% wrong: never generalizes
"""Your learner accepts only the first positive example that it saw. Later positive examples must
drop literals too, and a variable with no literal left may have either value."""


class FindS(FindS):
    def update(self, x, label):
        if len(self.literals) == 2 * len(x):
            super().update(x, label)


# %% wrong: a dropped variable counts as a mismatch
"""Once any variable has lost both of its literals, your learner predicts 0 everywhere. The usual
cause is comparing x with a "don't care" marker as if that were a value."""


class FindS(FindS):
    def predict(self, x):
        return int(self.literals == set(enumerate(x)))


# %% wrong: OR in place of AND
"""predict gives 1 as soon as x satisfies one remaining literal, which is an OR. How many of its
literals does a conjunction need?"""


class FindS(FindS):
    def predict(self, x):
        return int(any(x[i] == bit for i, bit in self.literals))


# %% wrong: no negated literals
"""These are the predictions of the monotone learner of question 2. Here a hypothesis can also
demand that a variable be 0, so it starts with 2n literals."""


class FindS(FindS):
    def __init__(self, n):
        self.literals = {(i, 1) for i in range(n)}


# %% wrong: updates on negative examples too
"""These are the predictions of a learner that drops literals on every example, whatever its
label. A negative example may falsify a literal of the concept."""


class FindS(FindS):
    def update(self, x, label):
        super().update(x, 1)


# %% wrong: ignores variables past a 32-bit mask
"""Your learner ignores the variables from index 32 on, as happens with a 32-bit mask. There can be
40 variables."""


class FindS(FindS):
    def __init__(self, n):
        super().__init__(min(n, 32))


# %% wrong: fails at 40 variables
"""Your learner raises an error at n = 40, which is inside the stated range. Look for an off-by-one
in a range check or in the size of a table."""


class FindS(FindS):
    def __init__(self, n):
        if n not in range(1, 40):
            raise ValueError("n must be from 1 to 40")
        super().__init__(n)


# %% wrong: Find-S learners share their literals
"""Making or updating one learner changes what another predicts. The usual cause is keeping the
literals in a class attribute, a global variable or a default argument."""


class FindS(FindS):
    def __init__(self, n):
        FindS.literals = {(i, bit) for i in range(n) for bit in (0, 1)}

    def update(self, x, label):
        if label:
            FindS.literals = {(i, bit) for i, bit in self.literals if x[i] == bit}


# %% wrong: predict changes the hypothesis
"""Asking for a prediction changes later ones, as if x had been a positive example. Check that
predict neither assigns to the hypothesis nor changes it in place."""


class FindS(FindS):
    def predict(self, x):
        before = len(self.literals)
        self.literals = {(i, bit) for i, bit in self.literals if x[i] == bit}
        return int(len(self.literals) == before)


# %% wrong: update relies on the last predict
"""update learns from the point last given to predict, not from its own x. The two may be called in
any order, so update must work from its arguments alone."""


class FindS(FindS):
    falsified = frozenset()

    def predict(self, x):
        self.falsified = {(i, bit) for i, bit in self.literals if x[i] != bit}
        return int(not self.falsified)

    def update(self, x, label):
        if label:
            self.literals -= self.falsified


# %% wrong: counts no mistakes
"""count_mistakes gives 0 even where Find-S errs. The usual cause is updating before predicting, so
that the learner has already seen the label."""


def count_mistakes(n, stream):
    learner, mistakes = FindS(n), 0
    for x, label in stream:
        learner.update(x, label)
        mistakes += learner.predict(x) != label
    return mistakes


# %% wrong: counts every positive example
"""These counts are the numbers of positive examples, which is what a learner that always predicts
0 gets wrong. Is the same learner kept, and updated, through the whole stream?"""


def count_mistakes(n, stream):
    return sum(FindS(n).predict(x) != label for x, label in stream)


# %% wrong: leaves out the first mistake
"""These counts are one too low whenever the stream has a positive example. What does Find-S
predict for the first one?"""


def count_mistakes(n, stream):
    learner, mistakes = FindS(n), 0
    for position, x in enumerate(x for x, label in stream if label):
        if position > 0 and not learner.predict(x):
            mistakes += 1
        learner.update(x, 1)
    return mistakes


# %% wrong: ignores the stream it is given
"""count_mistakes gives 2, the worked example's count, for every stream. The usual cause is reading
a global variable in place of the argument."""


def count_mistakes(n, examples):
    stream = [([0, 1, 1], 0), ([1, 1, 0], 1), ([1, 0, 0], 1), ([1, 1, 0], 1)]
    learner, mistakes = FindS(3), 0
    for x, label in stream:
        mistakes += learner.predict(np.array(x)) != label
        learner.update(np.array(x), label)
    return mistakes


# %% wrong: the stream forces only n mistakes
"""Your stream forces n mistakes, one too few. The first mistake leaves n literals, and each of
those can cost one more."""


def worst_case_stream(n):
    return [(np.array([1] * k + [0] * (n - k)), 1) for k in range(n)]


# %% wrong: the stream forces only two mistakes
"""Your stream forces 2 mistakes, however large n is. To reach n + 1, how many literals may each
mistake after the first remove?"""


def worst_case_stream(n):
    return [(np.full(n, k % 2), 1) for k in range(n + 1)]


# %% wrong: no conjunction fits the stream
"""No conjunction of literals fits your stream: any that accepts all of its positive examples
accepts a negative one too. Choose the concept first, and let it label every point."""


def worst_case_stream(n):
    return [(np.ones(n, dtype=int), (k + 1) % 2) for k in range(n + 1)]


# %% wrong: no conjunction fits the stream (2)
def worst_case_stream(n):
    positives = [(x, 1) for x in np.tri(n + 1, n, -1, dtype=int)]
    return [(np.zeros(n, dtype=int), 0), *positives]


# %% wrong: the stream is not a sequence of examples
"""For at least one n, the result is not a sequence of pairs (x, label), each x a sequence of n
zeros and ones and each label 0 or 1. Print it for n = 1 and n = 3."""


def worst_case_stream(n):
    return [np.array([1] * k + [0] * (n - k)) for k in range(n + 1)]


# %% wrong: the stream is not a sequence of examples (2)
def worst_case_stream(n):
    return [(x, 1) for x in np.tri(n + 1, n, -1, dtype=int).squeeze()]
