"""Known answers to question 3, shattering. Model-written; each block is a notebook cell."""


# %% right: lists of patterns [loops]
def count_labellings(table, columns):
    seen = []
    for h in range(len(table)):
        pattern = []
        for x in columns:
            pattern.append(table[h][x])
        if pattern not in seen:
            seen.append(pattern)
    return len(seen)


def growth_function(table, m):
    most = 0
    for columns in itertools.combinations(range(len(table[0])), m):
        most = max(most, count_labellings(table, columns))
    return most


def largest_shattered_set(table):
    best = []
    for size in range(1, len(table[0]) + 1):
        for columns in itertools.combinations(range(len(table[0])), size):
            if count_labellings(table, columns) == 2**size:
                best = list(columns)
    return best


def shattered_points(n):
    points = []
    for axis in range(n):
        for value in (0, 10):
            point = [5] * n
            point[axis] = value
            points.append(point)
    return points


# %% right: strings, from the largest size down [loops]
def count_labellings(rows, chosen):
    words = {}
    for row in rows:
        word = ""
        for j in chosen:
            word += str(row[j])
        words[word] = True
    return len(words)


def largest_shattered_set(rows):
    width = rows.shape[1]
    for size in range(width, -1, -1):
        if 2**size <= len(rows):
            for chosen in itertools.combinations(range(width), size):
                if count_labellings(rows, chosen) == 2**size:
                    return chosen[::-1]


def shattered_points(n):
    points = set()
    for i in range(2 * n):
        points.add(tuple((i + 1) * (-1) ** i if j == i // 2 else 0.1 for j in range(n)))
    return points


# %% right: bit masks in arrays
def count_labellings(table, columns):
    return np.unique(table[:, columns] @ (1 << np.arange(len(columns)))).size


def counts_by_mask(table):
    n = table.shape[1]
    masks = np.arange(1 << n)
    seen = np.sort(masks[:, None] & (table @ (1 << np.arange(n))))
    members = masks[:, None] >> np.arange(n) & 1
    return members, 1 + np.count_nonzero(np.diff(seen), axis=1)


def growth_function(table, m):
    members, counts = counts_by_mask(table)
    return float(counts[members.sum(axis=1) == m].max())


def largest_shattered_set(table):
    members, counts = counts_by_mask(table)
    return np.flatnonzero(members[np.argmax(counts * (counts == 2 ** members.sum(axis=1)))])


def shattered_points(n):
    noise = np.random.default_rng().uniform(-1, 1, (2 * n, n))
    return noise + np.kron(np.eye(n), [[3], [-3]])


# %% right: recursion and generators
def largest_shattered_set(table):
    def extend(groups, start):
        options = [()]
        for x in range(start, table.shape[1]):
            halves = [group[group[:, x] == label] for group in groups for label in (0, 1)]
            if all(map(len, halves)):
                options.append((x, *extend(halves, x + 1)))
        return max(options, key=len)

    return (column for column in extend([table], 0))


def shattered_points(n):
    for axis, tiny in itertools.product(range(n), (1e-12, -1e-12)):
        yield tuple(tiny * (axis == other) for other in range(n))


# %% wrong: counts different hypotheses
"""You count the different rows of the whole table. Rows that agree on the chosen columns give
one labelling."""


def count_labellings(table, columns):
    return len(np.unique(table, axis=0))


# %% wrong: no labelling of no points
"""You give the empty set 0 labellings. It has one, the empty labelling."""


def count_labellings(table, columns):
    return len({tuple(row) for row in table[:, list(columns)]}) if len(columns) else 0


# %% wrong: loses the order of the labels
"""You treat labellings with equally many ones as the same. 01 and 10 are different."""


def count_labellings(table, columns):
    return len(set(table[:, list(columns)].sum(axis=1)))


# %% wrong: the first m columns
"""You count the labellings of the first m columns. The growth function takes the best of all
sets of m."""


def growth_function(table, m):
    return count_labellings(table, list(range(m)))


# %% wrong: neighbouring columns
"""You try only runs of neighbouring columns. Any m columns may be chosen."""


def growth_function(table, m):
    starts = range(table.shape[1] - m + 1)
    return max(count_labellings(table, list(range(start, start + m))) for start in starts)


# %% wrong: the fewest labellings
"""You return the fewest labellings of any m columns. The growth function is the most."""


def growth_function(table, m):
    choices = itertools.combinations(range(table.shape[1]), m)
    return min(count_labellings(table, list(columns)) for columns in choices)


# %% wrong: an upper bound
"""You return the smaller of 2^m and the number of different rows. That is an upper bound, which
no set of m columns need reach."""


def growth_function(table, m):
    return min(2**m, len(np.unique(table, axis=0)))


# %% wrong: greedy
"""You keep each column that can be added, and never go back. A shattered set that cannot grow
need not be a largest one."""


def largest_shattered_set(table):
    chosen = []
    for column in range(table.shape[1]):
        if count_labellings(table, [*chosen, column]) == 2 ** (len(chosen) + 1):
            chosen.append(column)
    return chosen


# %% wrong: never all the columns
"""You fall short just where the whole set of columns is shattered. Check the last size that
you try."""


def largest_shattered_set(table):
    n = table.shape[1]
    sets = [list(s) for size in range(n) for s in itertools.combinations(range(n), size)]
    return [s for s in sets if count_labellings(table, s) == 2 ** len(s)][-1]


# %% wrong: the dimension, not the set
"""You return the VC dimension. Return a shattered set of that many columns."""


def largest_shattered_set(table):
    return max(m for m in range(table.shape[1] + 1) if growth_function(table, m) == 2**m)


# %% wrong: None for the empty set
"""Where no column is shattered you return None. The empty set is always shattered."""


def largest_shattered_set(table):
    for size in range(table.shape[1], 0, -1):
        for columns in itertools.combinations(range(table.shape[1]), size):
            if count_labellings(table, list(columns)) == 2**size:
                return columns


# %% wrong: a point that no box can leave out
"""Your points work on a line only. To be left out alone, a point must lie strictly beyond all
the others in some direction along an axis."""


def shattered_points(n):
    return np.vstack([np.eye(n), 2 * np.eye(n)])


# %% wrong: points as columns
"""You return n sequences where 2n are needed. Each of the 2n points is a row of n coordinates."""


def shattered_points(n):
    return np.hstack([np.eye(n), -np.eye(n)])
