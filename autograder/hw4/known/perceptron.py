"""Known answers to question 4, the perceptron. Model-written; each block is a notebook cell."""


# %% right: lists, and 0 at ties [loops]
def dot(a, b):
    total = 0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


class Perceptron:
    def __init__(self, d):
        self.w = [0] * d

    def predict(self, x):
        if dot(self.w, x) > 0:
            return 1
        return 0

    def update(self, x, label):
        if self.predict(x) == label:
            return
        for i in range(len(x)):
            if label == 1:
                self.w[i] += x[i]
            else:
                self.w[i] -= x[i]


def perceptron_bound(examples, u):
    radius = 0
    margin = float("inf")
    for x, label in examples:
        distance = dot(u, x) / math.sqrt(dot(u, u))
        if label == 0:
            distance = -distance
        margin = min(margin, distance)
        radius = max(radius, math.sqrt(dot(x, x)))
    return radius**2 / margin**2


# %% right: signs, a coin at ties, and an update at every tie
class Perceptron:
    def __init__(self, dimension):
        self.w = np.zeros(dimension)

    def predict(self, x):
        return np.heaviside(self.w @ x, np.random.randint(2))

    def update(self, x, label):
        y = 2 * label - 1
        if y * (self.w @ x) <= 0:
            self.w = self.w + y * x


def perceptron_bound(examples, u):
    points = np.array([x for x, _ in examples])
    return (points**2).sum(axis=1).max() * (u @ u) / ((points @ u) ** 2).min()


# %% right: the dual form, which keeps its mistakes
class Perceptron:
    def __init__(self, d):
        self.support = []

    def predict(self, x):
        return sum(sign * np.dot(point, x) for point, sign in self.support) >= 0

    def update(self, x, label):
        if sign := label - int(self.predict(x)):
            self.support.append((x.copy(), sign))


# %% right: a learning rate, which changes no prediction
class Perceptron:
    def __init__(self, d, rate=0.1):
        self.w, self.rate = np.zeros(d), rate

    def predict(self, x):
        return 1 if np.dot(self.w, x) > 0 else 0

    def update(self, x, label):
        self.w += self.rate * (label - self.predict(x)) * x


# %% wrong: predicts minus one
"""Your predict returns −1 for the negative side. The signs belong to the proof: predictions are
0 and 1."""


class Perceptron(Perceptron):
    def predict(self, x):
        return 1 if self.weights @ x >= 0 else -1

    def update(self, x, label):
        if self.predict(x) != 2 * label - 1:
            self.weights += (2 * label - 1) * x


# %% wrong: the label as a sign
"""A mistake on a negative example leaves your weights unchanged, as w + label * x would: the
label is 0 there, not −1."""


class Perceptron(Perceptron):
    def predict(self, x):
        return int(self.weights @ x > 0)

    def update(self, x, label):
        if self.predict(x) != label:
            self.weights += label * x


# %% wrong: never leaves zero
"""Your perceptron always predicts the same label, as if w stayed 0. There every point is a tie, so
the test y(w·x) < 0 never fires. And w + label * x changes nothing when the label is 0."""


class Perceptron(Perceptron):
    def update(self, x, label):
        if (2 * label - 1) * (self.weights @ x) < 0:
            self.weights += (2 * label - 1) * x


# %% wrong: never leaves zero (2)
class Perceptron(Perceptron):
    def predict(self, x):
        return int(self.weights @ x > 0)

    def update(self, x, label):
        if (2 * label - 1) * (self.weights @ x) < 0:
            self.weights += (2 * label - 1) * x


# %% wrong: updates in every round
"""Your weights change in every round. The perceptron leaves them alone when the point is on the
right side: step 2 of the proof depends on it."""


class Perceptron(Perceptron):
    def update(self, x, label):
        self.weights += x if label else -x


# %% wrong: a bias term
"""Your predictions are those of a perceptron with a bias term. This one has none: its boundary
passes through the origin."""


class Perceptron(Perceptron):
    bias = 0

    def predict(self, x):
        return int(self.weights @ x + self.bias >= 0)

    def update(self, x, label):
        step = label - self.predict(x)
        self.weights += step * x
        self.bias += step


# %% wrong: starts from ones
"""Your predictions are those of weights that start at 1, as Winnow's do. The perceptron's start
at 0."""


class Perceptron(Perceptron):
    def __init__(self, d):
        self.weights = np.ones(d)


# %% wrong: whole-number weights
"""Your weights lose their fractions at each update. An array made from [0] * d holds integers;
the points are floats."""


class Perceptron(Perceptron):
    def update(self, x, label):
        super().update(x, label)
        self.weights = np.trunc(self.weights)


# %% wrong: separator not scaled
"""These values take |u·x| as the distance from the plane. That holds only if u has length 1."""


def perceptron_bound(examples, u):
    points = np.array([x for x, _ in examples])
    return (np.linalg.norm(points, axis=1).max() / np.abs(points @ u).min()) ** 2


# %% wrong: not squared
"""These values are R/γ. The bound is its square."""


def perceptron_bound(examples, u):
    points = np.array([x for x, _ in examples])
    return np.linalg.norm(points, axis=1).max() * np.linalg.norm(u) / np.abs(points @ u).min()


# %% wrong: signed distances
"""Your margin is the least signed distance, which is that of the farthest negative point if there
is one. A distance is never negative."""


def perceptron_bound(examples, u):
    points = np.array([x for x, _ in examples])
    return (points**2).sum(axis=1).max() * (u @ u) / (points @ u).min() ** 2


# %% wrong: the largest coordinate as the radius
"""Your R is the largest size of a single coordinate. It is the greatest Euclidean length of a
point."""


def perceptron_bound(examples, u):
    points = np.array([x for x, _ in examples])
    return (points**2).max() * (u @ u) / np.abs(points @ u).min() ** 2
