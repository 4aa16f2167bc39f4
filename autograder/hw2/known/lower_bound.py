"""Known answers to question 6, a lower bound. Model-written; each block is a notebook cell."""


# %% right: plain loops [loops]
def labels_needed(class_size):
    q = 0
    while 2**q < class_size:
        q += 1
    return q


class Adversary:
    def __init__(self, table):
        self.table = table
        self.alive = list(range(len(table)))

    def answer(self, x):
        ones = []
        zeros = []
        for h in self.alive:
            if self.table[h][x] == 1:
                ones.append(h)
            else:
                zeros.append(h)
        if len(ones) >= len(zeros):
            self.alive = ones
            return 1
        self.alive = zeros
        return 0


def identify_conjunction(n, ask):
    found = []
    for i in range(n):
        x = [1] * n
        x[i] = 0
        if ask(x) == 0:
            found.append(i)
    return found


def threshold_sample_size(epsilon, delta):
    m = 0
    while (1 - epsilon) ** m > delta:
        m += 1
    return m


# %% right: random ties, and a point that shrinks
import random


def labels_needed(size):
    return 0 if size == 1 else len(f"{size - 1:b}")


class Adversary:
    def __init__(self, labels):
        self.labels, self.agrees = labels, np.ones(len(labels), dtype=bool)

    def answer(self, column):
        lead = (2 * self.labels[self.agrees, column] - 1).sum() + random.choice([-0.5, 0.5])
        self.agrees &= self.labels[:, column] == (lead > 0)
        return lead > 0


def identify_conjunction(n, oracle):
    x = np.ones(n, dtype=bool)
    for i in np.random.permutation(n):
        x[i] = False
        x[i] = not oracle(x)
    return np.flatnonzero(x)


def threshold_sample_size(eps, delta):
    return np.ceil(np.log2(delta) / np.log2(1 - eps))


# %% right: a closure and counters
from collections import Counter
from types import SimpleNamespace


def labels_needed(class_size):
    guess = int(math.log2(class_size))
    return min(q for q in range(max(guess - 1, 0), guess + 3) if 1 << q >= class_size)


def Adversary(table):
    rows = table.tolist()

    def answer(x):
        [(label, _)] = Counter(row[x] for row in rows).most_common(1)
        rows[:] = [row for row in rows if row[x] == label]
        return label

    return SimpleNamespace(answer=answer)


def identify_conjunction(n, ask):
    return (i for i, x in enumerate(1 - np.eye(n)) if ask(x) != 1)


def threshold_sample_size(epsilon, delta):
    return -int(-math.log(delta, 1 - epsilon) // 1)


# %% wrong: the natural logarithm
"""These are the values that ln gives. A label has two values, so each can at best halve the
class."""


def labels_needed(class_size):
    return math.ceil(math.log(class_size))


# %% wrong: rounds the labels down
"""These values are log₂|H| rounded down. Try one in inequality (9)."""


def labels_needed(class_size):
    return class_size.bit_length() - 1


# %% wrong: one too many at a power of 2
"""These values are one too large where |H| is a power of 2. Inequality (9) allows equality."""


def labels_needed(class_size):
    return class_size.bit_length()


# %% wrong: a floating-point logarithm
"""These are the values that a floating-point logarithm gives, which cannot tell a large power of 2
from the next number. Work with whole numbers."""


def labels_needed(class_size):
    return math.ceil(math.log2(class_size))


# %% wrong: forgets its answers
"""These answers follow the majority of the whole table. Hypotheses that disagree with an earlier
answer no longer count."""


class Adversary(Adversary):
    def __init__(self, table):
        self.table = table

    def answer(self, x):
        return self.table[:, x].mean() > 0.5


# %% wrong: forgets its answers (2)
class Adversary(Adversary):
    def __init__(self, table):
        self.table = table

    def answer(self, x):
        return self.table[:, x].mean() >= 0.5


# %% wrong: commits to a target
"""These answers are all those of the first row. An adversary that has chosen a target can be
caught early: answer for the larger group."""


class Adversary:
    def __init__(self, table):
        self.target = table[0]

    def answer(self, x):
        return self.target[x]


# %% wrong: a majority of the starting size
"""These answers compare the hypotheses that say 1 with half of the whole table. Compare them with
half of those still possible."""


class Adversary:
    def __init__(self, table):
        self.rows, self.size = table, len(table)

    def answer(self, x):
        label = self.rows[:, x].sum() > self.size / 2
        self.rows = self.rows[self.rows[:, x] == label]
        return label


# %% wrong: adversaries share their rows
"""One adversary plays well, but a second one disturbs it. Keep the state on self, not on the class
or in a global."""


class Adversary:
    def __init__(self, table):
        Adversary.rows = table

    def answer(self, x):
        label = Adversary.rows[:, x].mean() > 0.5
        Adversary.rows = Adversary.rows[Adversary.rows[:, x] == label]
        return label


# %% wrong: asks about one variable alone
"""Your questions leave as many conjunctions possible as points with a single 1 do. Nearly every
conjunction is false at those. Which points make exactly half of them true?"""


def identify_conjunction(n, ask):
    return {i for i, x in enumerate(np.eye(n, dtype=int)) if ask(x)}


# %% wrong: returns the other variables
"""Your questions do pin down the target, but you return the variables that are not in it."""


def identify_conjunction(n, ask):
    return {i for i, x in enumerate(1 - np.eye(n, dtype=int)) if ask(x)}


# %% wrong: too many questions
"""Your learner asks more than n questions. None can be spared: each must halve the conjunctions
still possible."""


def identify_conjunction(n, ask):
    ask([1] * n)
    return {i for i, x in enumerate(1 - np.eye(n, dtype=int)) if not ask(x)}


# %% wrong: approximates 1 − ε
"""These values are ln(1/δ)/ε, from 1 − ε ≤ exp(−ε). They are enough, but not always the least that
satisfies (10)."""


def threshold_sample_size(epsilon, delta):
    return math.ceil(math.log(1 / delta) / epsilon)


# %% wrong: 1 − δ in place of δ
"""These are the values that 1 − δ on the right of (10) gives. δ is the chance of failure."""


def threshold_sample_size(epsilon, delta):
    return math.ceil(math.log(1 - delta) / math.log(1 - epsilon))
