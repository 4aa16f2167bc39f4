# ruff: noqa: I001
"""Synthetic answers, model-written from the handout alone."""

# %% right: closure with fractions
from fractions import Fraction
from types import SimpleNamespace


def ERMLearner(width):
    kept = {}

    def learn(rows):
        kept.clear()
        kept.update({i: None for i in reversed(range(width)) if all(x[i] for x, y in rows if y)})
        return kept.keys()

    def predict(point):
        return all(point[i] for i in kept)

    def error(rows):
        return Fraction(sum(predict(x) != y for x, y in rows), len(rows) or 1)

    return SimpleNamespace(learn=learn, predict=predict, compute_training_error=error)


# %% right: empties the lists it is given
class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = set(range(self.n))
        while samples:
            x, y = samples.pop()
            if y:
                self.kept -= {i for i in range(self.n) if not x[i]}
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        total, wrong = len(samples), 0
        while samples:
            x, y = samples.pop()
            wrong += self.predict(x) != y
        return wrong / total if total else 0


# %% right: accumulates in the first positive point
class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        rows = [x for x, y in samples if y] or [np.ones(self.n, dtype=int)]
        for x in rows[1:]:
            rows[0] &= x
        self.kept = np.flatnonzero(rows[0])
        return self.kept

    def predict(self, x):
        return x[self.kept].all()

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% right: bit mask in one integer
class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.mask = 2**self.n - 1
        for x, y in samples:
            if y:
                self.mask &= int("".join(map(str, x[::-1])), 2)
        return frozenset(i for i in range(self.n) if self.mask >> i & 1)

    def predict(self, x):
        return not self.mask & ~int("".join(map(str, x[::-1])), 2)

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% right: range where it can
class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        kept = sorted({i for i in range(self.n) if all(x[i] for x, y in samples if y)})
        self.kept = tuple(kept[::-1])
        if kept == list(range(len(kept))):
            return range(len(kept))
        return self.kept

    def predict(self, x):
        return np.uint8(min((x[i] for i in self.kept), default=1))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% right: learner is its own result
class ERMLearner(set):
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.clear()
        self.update({i for i in range(self.n) if all(x[i] for x, y in samples if y)})
        return self

    def predict(self, x):
        return self <= set(np.flatnonzero(x).tolist())

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% right: threshold unit in single precision
class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        rows = np.array([x for x, y in samples if y]).reshape(-1, self.n)
        self.w = rows.all(axis=0).astype(np.float32)
        return np.nonzero(self.w)[0].astype(np.uint8)

    def predict(self, x):
        return np.heaviside(self.w @ x - self.w.sum(), 1)

    def compute_training_error(self, samples):
        return np.float32(np.mean([self.predict(x) != y for x, y in samples] or [0]))


# %% right: narrates and plots once
class ERMLearner:
    def __init__(self, n):
        self.n = n
        print("new learner over", n, "variables")

    def learn(self, samples):
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        print(" ∧ ".join(f"x{i}" for i in self.kept) or "true")
        if not plt.get_fignums():
            plt.bar(range(self.n), [i in self.kept for i in range(self.n)])
        return list(self.kept)

    def predict(self, x):
        answer = all(x[i] == 1 for i in self.kept)
        print("predicting", answer)
        return answer

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% right: lazy learner that stores copies
class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.rows = np.array([x for x, y in samples if y], dtype=int).reshape(-1, self.n)
        return np.where(self.rows.sum(axis=0) == len(self.rows))[0]

    def predict(self, x):
        return not self.rows[:, x == 0].all(axis=0).any()

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% right: sorts the sample and rounds to twelve places
class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        from collections import deque

        samples.sort(key=lambda row: -row[1])
        self.kept = deque(range(self.n))
        for x, y in samples:
            if not y:
                break
            self.kept = deque(i for i in self.kept if x[i])
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        samples.reverse()
        return (
            round(1 - sum(self.predict(x) == y for x, y in samples) / len(samples), 12)
            if samples
            else 0
        )


# %% right: predict overwrites its point
class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        self.free = [i for i in range(self.n) if i not in self.kept]
        return self.kept

    def predict(self, x):
        x[self.free] = 1
        return x.prod()

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% right: dataclass with slots and sparse rows
from dataclasses import dataclass
from scipy import sparse


@dataclass(slots=True)
class ERMLearner:
    n: int
    kept: object = None

    def learn(self, samples):
        zeros = [1 - x for x, y in samples if y] + [np.zeros(self.n, dtype=int)]
        seen = sparse.csr_array(np.array(zeros)).indices
        self.kept = np.setdiff1d(np.arange(self.n), seen)
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: empty list keeps the old hypothesis
"""Wrong when learn gets an empty list after an earlier call."""


class ERMLearner:
    def __init__(self, n):
        self.n, self.kept = n, set(range(n))

    def learn(self, samples):
        if samples:
            self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: early return does not store
"""Predicts with the old hypothesis after relearning without positives."""


class ERMLearner:
    def __init__(self, n):
        self.n, self.kept = n, set(range(n))

    def learn(self, samples):
        if not any(y for _, y in samples):
            return set(range(self.n))
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: empty set taken for untrained
"""Predicts 0 when the empty conjunction was learned."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.kept

    def predict(self, x):
        return int(bool(self.kept) and all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: no positives means always false
"""Predicts 0 on the all-ones point when no example was positive."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.seen = any(y for _, y in samples)
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.kept

    def predict(self, x):
        return int(self.seen and all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: column counts in a signed byte
"""Wrong with 128 or more positive examples."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        rows = [x for x, y in samples if y]
        counts = np.zeros(self.n, dtype=np.int8)
        for x in rows:
            counts += x.astype(np.int8)
        self.kept = {i for i in range(self.n) if int(counts[i]) == len(rows)}
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: column mean above a threshold
"""Keeps a variable that is 0 in just one of more than 200 positives."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        rows = [x for x, y in samples if y] or [np.ones(self.n)]
        self.kept = np.flatnonzero(np.mean(rows, axis=0).round(2) == 1)
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: predicts through 32-bit masks
"""Predictions ignore variables from index 32 on."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.kept

    def predict(self, x):
        code = (x @ 2 ** np.arange(self.n)).astype(np.uint32)
        mask = np.int64(sum(2**i for i in self.kept)).astype(np.uint32)
        return code & mask == mask

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: error over distinct points
"""Miscounts repeated examples in the training error."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        rows = {(tuple(x), y) for x, y in samples}
        return sum(self.predict(x) != y for x, y in rows) / len(rows) if rows else 0.0


# %% wrong: one label per point
"""Wrong error when the same point comes with both labels."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        label = {tuple(x): y for x, y in samples}
        return sum(self.predict(x) != label[tuple(x)] for x, _ in samples) / max(len(samples), 1)


# %% wrong: error rounded to six places
"""Beyond the tolerance for small errors such as 1/300."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        return round(sum(self.predict(x) != y for x, y in samples) / max(len(samples), 1), 6)


# %% wrong: prediction cache outlives learn
"""Stale for a point that was predicted before relearning."""


class ERMLearner:
    def __init__(self, n):
        self.n, self.cache = n, {}

    def learn(self, samples):
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.kept

    def predict(self, x):
        return self.cache.setdefault(tuple(x), all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: stops when one variable is left
"""Keeps a last variable that a later positive example rules out."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = set(range(self.n))
        for x, y in samples:
            if y:
                self.kept &= set(np.flatnonzero(x).tolist())
                if len(self.kept) <= 1:
                    break
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: restarts when nothing is left
"""Wrong when the intersection becomes empty before the last positive."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        kept = None
        for x, y in samples:
            if y:
                ones = set(np.flatnonzero(x).tolist())
                kept = kept & ones if kept else ones
        self.kept = set(range(self.n)) if kept is None else kept
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: any of the index array
"""Always predicts 1 when the learned conjunction is {0}."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = np.array(
            sorted({i for i in range(self.n) if all(x[i] for x, y in samples if y)}), dtype=int
        )
        return self.kept

    def predict(self, x):
        return x[self.kept].all() if self.kept.any() else 1

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: squeeze loses an axis
"""Wrong with exactly one positive example or one variable."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        rows = [x for x, y in samples if y] or [np.ones(self.n)] * 2
        self.kept = np.flatnonzero(np.squeeze(rows).all(axis=0))
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: shared by width
"""Two live learners with the same n overwrite each other."""


class ERMLearner:
    learned = {}

    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.learned[self.n] = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.learned[self.n]

    def predict(self, x):
        return all(x[i] for i in self.learned[self.n])

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)


# %% wrong: error measurement keeps learning
"""Changes later predictions after scoring a misclassified positive example."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        self.kept = {i for i in range(self.n) if all(x[i] for x, y in samples if y)}
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        wrong = [(x, y) for x, y in samples if self.predict(x) != y]
        for x, y in wrong:
            if y:
                self.kept = {i for i in self.kept if x[i]}
        return len(wrong) / max(len(samples), 1)


# %% wrong: skips the all-zero point
"""Ignores a positive example whose variables are all 0."""


class ERMLearner:
    def __init__(self, n):
        self.n = n

    def learn(self, samples):
        rows = [x for x, y in samples if (x * y).any()]
        self.kept = {i for i in range(self.n) if all(x[i] for x in rows)}
        return self.kept

    def predict(self, x):
        return int(all(x[i] for i in self.kept))

    def compute_training_error(self, samples):
        if not samples:
            return 0.0
        return sum(self.predict(x) != y for x, y in samples) / len(samples)
