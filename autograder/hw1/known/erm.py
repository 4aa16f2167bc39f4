"""Known answers to question 2, the ERM learner. Model-written; each block is a notebook cell."""


# %% right: a list that shrinks [loops]
class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = list(range(self.n))
        for x, label in samples:
            if label == 1:
                for i in range(self.n):
                    if x[i] == 0 and i in self.kept:
                        self.kept.remove(i)
        print("learned", self.kept)
        return self.kept

    def predict(self, x):
        answer = 1
        for i in self.kept:
            if x[i] == 0:
                answer = 0
        return answer

    def compute_training_error(self, samples):
        if len(samples) == 0:
            return 0
        wrong = 0
        for x, label in samples:
            if self.predict(x) != label:
                wrong += 1
        return wrong / len(samples)


# %% right: dictionary keys, last index first [loops]
class ERMLearner:
    def __init__(self, num_vars):
        self.num_vars = num_vars

    def learn(self, data):
        self.needed = {}
        for j in range(self.num_vars - 1, -1, -1):
            self.needed[j] = True
            for row in data:
                if row[1] == 1 and row[0][j] == 0:
                    del self.needed[j]
                    break
        return self.needed.keys()

    def predict(self, point):
        ones = 0
        for j in self.needed:
            ones += point[j]
        return ones == len(self.needed)

    def compute_training_error(self, data):
        error = 0.0
        for row in data:
            if self.predict(row[0]) != row[1]:
                error += 1 / len(data)
        return error


# %% right: NumPy arrays
class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        positives = np.array([x for x, y in samples if y]).reshape(-1, self.n)
        self.mask = positives.all(axis=0)
        return np.flatnonzero(self.mask)

    def predict(self, x):
        return x[self.mask].prod()

    def compute_training_error(self, samples):
        return np.float32(np.mean([self.predict(x) != y for x, y in samples] or [0]))


# %% right: bit masks in a dataclass, with a generator
from dataclasses import dataclass


@dataclass(slots=True)
class ERMLearner:
    width: int
    mask: int = 0

    @staticmethod
    def pack(x):
        return sum(bit << i for i, bit in enumerate(x.tolist()))

    def learn(self, samples):
        self.mask = (1 << self.width) - 1
        for x, label in samples:
            if label:
                self.mask &= self.pack(x)
        return (i for i in range(self.width) if self.mask >> i & 1)

    def predict(self, x):
        return self.pack(x) & self.mask == self.mask

    def compute_training_error(self, samples):
        return sum(self.predict(x) != label for x, label in samples) / max(len(samples), 1)


# %% right: closures and fractions
from fractions import Fraction
from types import SimpleNamespace


def ERMLearner(n):
    kept = range(n)

    def learn(samples):
        nonlocal kept
        kept = range(n)
        for x, label in samples:
            if label:
                kept = tuple(i for i in kept if x[i])
        return kept

    def predict(x):
        return all(x[i] for i in kept)

    def error(samples):
        return Fraction(sum(predict(x) != label for x, label in samples), len(samples) or 1)

    return SimpleNamespace(learn=learn, predict=predict, compute_training_error=error)


# %% right: a learner that is a set
class ERMLearner(set):
    def __init__(self, n):
        super().__init__()
        self.variables = range(n)

    def learn(self, samples):
        self.update(self.variables)
        self.intersection_update(*(np.flatnonzero(x) for x, label in samples if label))
        return self

    def predict(self, x):
        return np.uint8(self.issubset(np.flatnonzero(x)))

    def compute_training_error(self, samples):
        missed = [x for x, label in samples if self.predict(x) != label]
        return len(missed) / len(samples) if missed else 0.0


# %% right: recursion on halves
def variables_shared_by(points, n):
    if not points:
        return frozenset(range(n))
    if len(points) == 1:
        return frozenset(i for i, bit in enumerate(points[0]) if bit)
    return variables_shared_by(points[::2], n) & variables_shared_by(points[1::2], n)


class ConjunctionLearner:
    def __init__(self, n):
        self._n = n

    def learn(self, examples, /):
        self._h = variables_shared_by([x for x, y in examples if y], self._n)
        return self._h

    def predict(self, x, /):
        return min((x[i] for i in self._h), default=1)

    def compute_training_error(self, examples, /):
        if not examples:
            return 0.0
        accuracy = sum(self.predict(x) == y for x, y in examples) / len(examples)
        return round(1 - accuracy, 10)


ERMLearner = ConjunctionLearner

# %% wrong: starts from the first example, whatever its label
"""These are the results of treating the first example as positive even when it is negative. What
does a negative example prove about any one variable?"""


class ERMLearner(ERMLearner):
    def learn(self, samples):
        return super().learn([(x, 1) for x, _ in samples[:1]] + samples[1:])


# %% wrong: eliminates on negative examples too
"""These are the results of dropping a variable wherever any example has a 0, whatever its label.
What does a negative example prove about any one variable?"""


class ERMLearner(ERMLearner):
    def learn(self, samples):
        return super().learn([(x, 1) for x, _ in samples])


# %% wrong: fails with no positive example
"""learn raises an error when no example is positive. The usual cause is starting from the first
positive example. Which conjunction is the most specific before you have seen any?"""


class ERMLearner(ERMLearner):
    def learn(self, samples):
        positives = [x for x, label in samples if label]
        self.indices = {i for i in range(self.n) if positives[0][i]}
        for x in positives:
            self.indices = {i for i in self.indices if x[i]}
        return self.indices


# %% wrong: always true with no positive example
"""With no positive example, learn gives the empty set. That conjunction is true everywhere, so it
is the most general one, not the most specific."""


class ERMLearner(ERMLearner):
    def learn(self, samples):
        ones = [set(np.flatnonzero(x)) for x, label in samples if label]
        self.indices = set.intersection(*ones) if ones else set()
        return self.indices


# %% wrong: learns from the first positive example only
"""These are the variables that are 1 in the first positive example; later ones change nothing.
Check that each positive example gets its turn, and that nothing returns too early."""


class ERMLearner(ERMLearner):
    def learn(self, samples):
        return super().learn([(x, label) for x, label in samples if label][:1])


# %% wrong: fixed at six variables
"""learn never keeps an index above 5. The usual cause is a width of 6, written out or read from a
global variable, in place of the learner's own n."""


class ERMLearner(ERMLearner):
    def __init__(self, n):
        self.n = min(n, 6)


# %% wrong: loses variables past a 32-bit mask
"""learn never keeps an index above 31, as happens with a 32-bit mask. There can be 40 variables."""


class ERMLearner(ERMLearner):
    def learn(self, samples):
        mask = 0xFFFFFFFF
        for x, label in samples:
            if label:
                mask &= int(x @ 2 ** np.arange(self.n))
        self.indices = {i for i in range(self.n) if mask >> i & 1}
        return self.indices


# %% wrong: learn returns nothing
"""learn returns None. It must return the indices as well as keep them; printing them is not
returning them."""


class ERMLearner(ERMLearner):
    def learn(self, samples):
        print(super().learn(samples))


# %% wrong: learn does not start afresh
"""A variable dropped in one call of learn stays dropped in the next. The usual cause is setting
the starting hypothesis only when the learner is made."""


class ERMLearner(ERMLearner):
    def learn(self, samples):
        before = getattr(self, "indices", set(range(self.n)))
        self.indices = before & super().learn(samples)
        return self.indices


# %% wrong: ERM learners share their hypothesis
"""Training one learner changes what another predicts. The usual cause is keeping the hypothesis in
a class attribute, a global variable or a default argument."""


class ERMLearner(ERMLearner):
    def learn(self, samples):
        positives = [x for x, label in samples if label]
        ERMLearner.indices = {i for i in range(self.n) if all(x[i] for x in positives)}
        return self.indices


# %% wrong: OR in place of AND
"""predict gives 1 as soon as one learned variable is 1, which is an OR. How many of its variables
does a conjunction need?"""


class ERMLearner(ERMLearner):
    def predict(self, x):
        return int(any(x[i] for i in self.indices))


# %% wrong: dropped variables must be 0
"""predict gives 1 only where x is 1 at the learned indices and 0 at all the others. A variable
that is not in the conjunction may have either value."""


class ERMLearner(ERMLearner):
    def predict(self, x):
        return int(set(np.flatnonzero(x)) == self.indices)


# %% wrong: the empty conjunction predicts 0
"""predict gives 0 when no variable is left. The empty conjunction demands nothing of x: see
"Notation" in the handout."""


class ERMLearner(ERMLearner):
    def predict(self, x):
        return super().predict(x) if self.indices else 0


# %% wrong: training error fails on an empty list
"""compute_training_error raises an error on an empty list, usually by dividing by its length. The
handout says what to return there."""


class ERMLearner(ERMLearner):
    def compute_training_error(self, samples):
        return sum(self.predict(x) != label for x, label in samples) / len(samples)


# %% wrong: training error is always 0
"""compute_training_error gives 0 even where predict is wrong. The usual cause is measuring on the
sample that learn saw, in place of the examples passed in."""


class ERMLearner(ERMLearner):
    def learn(self, samples):
        self.samples = samples
        return super().learn(samples)

    def compute_training_error(self, samples):
        return super().compute_training_error(self.samples)


# %% wrong: training error learns from its examples
"""These are the results of learning from the examples before measuring the error on them.
compute_training_error must judge the conjunction that is already there, and leave it alone."""


class ERMLearner(ERMLearner):
    def compute_training_error(self, samples):
        self.learn(samples)
        return super().compute_training_error(samples)


# %% wrong: accuracy in place of error
"""These values are the fraction of the examples that predict gets right. The training error
counts the others."""


class ERMLearner(ERMLearner):
    def compute_training_error(self, samples):
        return 1 - super().compute_training_error(samples) if samples else 0.0


# %% wrong: rounds the training error
"""These are the training errors rounded to four decimal places. Round when you print a value, not
when you return it."""


class ERMLearner(ERMLearner):
    def compute_training_error(self, samples):
        return round(super().compute_training_error(samples), 4)
