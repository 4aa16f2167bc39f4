"""Known answers to question 3, Winnow. Model-written; each block is a notebook cell."""


# %% right: a list of weights, and 0 at ties [loops]
class Winnow:
    def __init__(self, n):
        self.n = n
        self.w = [1] * n

    def predict(self, x):
        total = 0
        for i in range(self.n):
            total += self.w[i] * x[i]
        if total > self.n:
            return 1
        return 0

    def update(self, x, label):
        guess = self.predict(x)
        for i in range(self.n):
            if x[i] == 1 and guess == 0 and label == 1:
                self.w[i] = self.w[i] * 2
            if x[i] == 1 and guess == 1 and label == 0:
                self.w[i] = self.w[i] / 2


def winnow_bound(n, r):
    doublings = r * (1 + math.log(n) / math.log(2))
    return doublings + 2 + 2 * doublings


# %% right: exponents, and a coin at ties
class Winnow:
    def __init__(self, size):
        self.powers = np.zeros(size, dtype=int)

    def excess(self, x):
        return np.ldexp(x, self.powers).sum() - len(x)

    def predict(self, x):
        return self.excess(x) > 0 if self.excess(x) else np.random.randint(2)

    def update(self, x, y):
        sign = 2 * y - 1
        if sign * self.excess(x) <= 0:
            self.powers += sign * x


def winnow_bound(n, r):
    return 2 + 3 * r * np.log2(2 * n)


# %% right: a closure over the weights that have changed
from types import SimpleNamespace


def Winnow(n):
    changed = {}

    def predict(x):
        return sum(changed.get(i, 1) for i in np.flatnonzero(x)) >= n

    def update(x, label):
        if predict(x) != label:
            for i in np.flatnonzero(x):
                changed[i] = changed.get(i, 1) * (0.5, 2)[label]

    return SimpleNamespace(predict=predict, update=update)


# %% wrong: updates in every round
"""Your weights change in every round. Winnow leaves them alone when its prediction was right: the
proof needs w·x ≤ n at each doubling."""


class Winnow(Winnow):
    def update(self, x, label):
        self.weights[x == 1] *= 2 if label else 0.5


# %% wrong: updates in every round (2)
class Winnow(Winnow):
    def predict(self, x):
        return int(self.weights @ x > len(x))

    def update(self, x, label):
        self.weights[x == 1] *= 2 if label else 0.5


# %% wrong: halving rounds down
"""Your halved weights are rounded down, so that half of 1 is 0. Look for //, or for an array of
integers."""


class Winnow(Winnow):
    def update(self, x, label):
        super().update(x, label)
        self.weights = np.floor(self.weights)


# %% wrong: halving rounds down (2)
class Winnow(Winnow):
    def predict(self, x):
        return int(self.weights @ x > len(x))

    def update(self, x, label):
        super().update(x, label)
        self.weights = np.floor(self.weights)


# %% wrong: eliminates where it should halve
"""After a mistake on a negative example, your weights drop to 0. That is another version of
Winnow. This one halves them."""


class Winnow(Winnow):
    def update(self, x, label):
        if self.predict(x) != label:
            self.weights[x == 1] *= 2 * label


# %% wrong: changes every weight
"""A mistake doubles or halves all of your weights. Only those of the variables with x[i] = 1
change."""


class Winnow(Winnow):
    def update(self, x, label):
        if self.predict(x) != label:
            self.weights *= 2 if label else 0.5


# %% wrong: never halves
"""Your weights are doubled but never halved. A mistake on a negative example must lower them."""


class Winnow(Winnow):
    def update(self, x, label):
        if label:
            super().update(x, label)


# %% wrong: half the threshold
"""Your predictions are those for the threshold n/2, which some books use. Here it is n."""


class Winnow(Winnow):
    def predict(self, x):
        return int(self.weights @ x >= len(x) / 2)


# %% wrong: learns nothing at a tie
"""When w·x equals n and your guess is wrong, your weights stay as they were. The adversary can
then repeat that point for ever. A wrong guess at a tie is a mistake like any other."""


class Winnow(Winnow):
    def update(self, x, label):
        if self.weights @ x != len(x):
            super().update(x, label)


# %% wrong: relies on the last prediction
"""Your update compares the label with whatever predict returned last. It may be called with no
predict before it, so it must work out the prediction for its own x."""


class Winnow(Winnow):
    last = 0

    def predict(self, x):
        self.last = super().predict(x)
        return self.last

    def update(self, x, label):
        if self.last != label:
            self.weights[x == 1] *= 2 if label else 0.5


# %% wrong: ln for lg
"""These are the values that the natural logarithm gives. The bound counts doublings, so the base
is 2."""


def winnow_bound(n, r):
    return 2 + 3 * r * (1 + math.log(n))


# %% wrong: bound rounded down
"""These values are the bound rounded down. Return the right side of (3) as it is."""


def winnow_bound(n, r):
    return int(2 + 3 * r * (1 + math.log2(n)))


# %% wrong: lost brackets
"""These values are 2 + 3r + lg n. The factor 3r multiplies the whole of 1 + lg n."""


def winnow_bound(n, r):
    return 2 + 3 * r + math.log2(n)
