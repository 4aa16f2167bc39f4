"""Known answers to question 1, Halving. Model-written; each block is a notebook cell."""


# %% right: a list of surviving rows [loops]
class Halving:
    def __init__(self, table):
        self.table = table
        self.alive = list(range(len(table)))

    def predict(self, x):
        ones = 0
        zeros = 0
        for h in self.alive:
            if self.table[h][x] == 1:
                ones += 1
            else:
                zeros += 1
        if ones > zeros:
            return 1
        return 0

    def update(self, x, label):
        survivors = []
        for h in self.alive:
            if self.table[h][x] == label:
                survivors.append(h)
        self.alive = survivors


def halving_bound(size):
    mistakes = 0
    while size >= 2:
        size = size // 2
        mistakes += 1
    return mistakes


def littlestone_dimension(table):
    best = 0
    for x in range(len(table[0])):
        zeros = []
        ones = []
        for row in table:
            if row[x] == 1:
                ones.append(row)
            else:
                zeros.append(row)
        if len(zeros) > 0 and len(ones) > 0:
            value = 1 + min(littlestone_dimension(zeros), littlestone_dimension(ones))
            if value > best:
                best = value
    return best


# %% right: a mask, and a coin at ties
class Halving:
    def __init__(self, hypotheses):
        self.hypotheses = hypotheses
        self.fits = np.ones(len(hypotheses), dtype=bool)

    def predict(self, point):
        share = self.hypotheses[self.fits, point].mean()
        return np.random.rand() < 0.5 if share == 0.5 else share > 0.5

    def update(self, point, answer):
        self.fits &= self.hypotheses[:, point] == answer
        return self


def halving_bound(size):
    return np.floor(np.log2(size))


def littlestone_dimension(table):
    from functools import cache

    columns = [frozenset(np.flatnonzero(column).tolist()) for column in table.T]

    @cache
    def depth(rows):
        splits = [(rows & ones, rows - ones) for ones in columns]
        return max((1 + min(depth(a), depth(b)) for a, b in splits if a and b), default=0)

    return depth(frozenset(range(len(table))))


# %% right: a counter, and a search for ever deeper trees
from collections import Counter


class Halving:
    def __init__(self, table):
        self.space = {tuple(row) for row in table.tolist()}

    def predict(self, x):
        return Counter(row[x] for row in self.space).most_common(1)[0][0]

    def update(self, x, label):
        self.space -= {row for row in self.space if row[x] != label}


def halving_bound(size):
    return len(bin(size)) - 3


def littlestone_dimension(table):
    def can_force(rows, mistakes):
        if len(rows) < 2**mistakes:
            return False
        return mistakes == 0 or any(
            all(can_force([row for row in rows if row[x] == y], mistakes - 1) for y in (0, 1))
            for x in range(table.shape[1])
        )

    return max(mistakes for mistakes in range(5) if can_force(table.tolist(), mistakes))


# %% wrong: removes only after a mistake
"""Your version space shrinks only after a mistake. Halving removes the hypotheses that were
wrong after every round, even when the majority was right."""


class Halving(Halving):
    def update(self, x, label):
        if self.predict(x) != label:
            super().update(x, label)


# %% wrong: removes only after a mistake (2)
class Halving(Halving):
    def predict(self, x):
        return int(self.rows[:, x].mean() > 0.5)

    def update(self, x, label):
        if self.predict(x) != label:
            super().update(x, label)


# %% wrong: the first hypothesis that fits
"""Your predictions are those of the first hypothesis that still fits. A mistake may then remove
only that one. Take a vote of the whole version space."""


class Halving(Halving):
    def predict(self, x):
        return self.rows[0, x]


# %% wrong: the whole class votes
"""Your predictions are the vote of the whole class, whatever the examples were. Check that update
keeps the smaller version space, and that predict uses it."""


class Halving(Halving):
    def update(self, x, label):
        pass


# %% wrong: half of the whole class
"""You predict 1 only when the votes for it reach half of the original class. Compare them with
half of the hypotheses that are left."""


class Halving(Halving):
    def __init__(self, table):
        super().__init__(table)
        self.size = len(table)

    def predict(self, x):
        return int(self.rows[:, x].sum() >= self.size / 2)


# %% wrong: a tied vote predicts neither label
"""When the vote is tied, your predict returns None. Either label is right there, but it must
give one."""


class Halving(Halving):
    def predict(self, x):
        share = self.rows[:, x].mean()
        if share > 0.5:
            return 1
        if share < 0.5:
            return 0


# %% wrong: half rounded down
"""With an odd number of hypotheses, you predict 1 when it loses by one vote. Half of 5 is 2.5,
but 5 // 2 is 2."""


class Halving(Halving):
    def predict(self, x):
        return int(self.rows[:, x].sum() >= len(self.rows) // 2)


# %% wrong: removes from the list that it loops over
"""Some refuted hypotheses stay in your version space: those just after one that was removed.
That happens when a loop removes items from the list that it is going through."""


class Halving(Halving):
    def update(self, x, label):
        rows = self.rows.tolist()
        for row in rows:
            if row[x] != label:
                rows.remove(row)
        self.rows = np.array(rows)


# %% wrong: bound rounded up
"""These values are lg|H| rounded up. Round down: at most 2.3 mistakes means at most 2."""


def halving_bound(size):
    return math.ceil(math.log2(size))


# %% wrong: bound not rounded
"""These values are lg|H| itself. Inequality (1) rounds it down to a whole number."""


def halving_bound(size):
    return math.log2(size)


# %% wrong: ln for lg
"""These are the values that the natural logarithm gives. Each mistake halves the version space, so
the base is 2."""


def halving_bound(size):
    return int(math.log(size))


# %% wrong: the adversary chooses the side
"""Your values are those of a game in which the adversary picks both the point and the side. The
learner picks the side, and it picks the one with fewer mistakes to come."""


def littlestone_dimension(table):
    splits = [(table[column == 0], table[column == 1]) for column in table.T]
    depths = [1 + max(map(littlestone_dimension, pair)) for pair in splits if all(map(len, pair))]
    return max(depths, default=0)


# %% wrong: only the most even split
"""Your values are those of an adversary that always shows the most evenly split point. A large
side can be easy to learn, so try every point that splits the class."""


def littlestone_dimension(table):
    if len(table) == 1:
        return 0
    column = table[:, np.abs(table.mean(axis=0) - 0.5).argmin()]
    return 1 + min(littlestone_dimension(table[column == label]) for label in (0, 1))


# %% wrong: Halving's bound for the dimension
"""Your values are lg|H| rounded down. That is only an upper bound on the dimension: the handout
has a class of four hypotheses that is learned in one mistake."""


def littlestone_dimension(table):
    return int(math.log2(len(table)))


# %% wrong: the VC dimension
"""Your values are the VC dimension, for which all the points are fixed beforehand. This adversary
chooses each point after the previous label, and can force more."""


def littlestone_dimension(table):
    from itertools import combinations

    return max(
        size
        for size in range(5)
        for points in combinations(range(table.shape[1]), size)
        if len({tuple(row[x] for x in points) for row in table.tolist()}) == 2**size
    )
