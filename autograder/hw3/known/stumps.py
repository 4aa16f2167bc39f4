"""Known answers to question 2, decision stumps. Model-written; each block is a notebook cell."""


# %% right: every value as a threshold [loops]
def stump_error(stump, points, labels):
    wrong = 0
    for i in range(len(labels)):
        guess = 0
        if stump[2] == 1 and points[i][stump[0]] > stump[1]:
            guess = 1
        if stump[2] == -1 and points[i][stump[0]] <= stump[1]:
            guess = 1
        if guess != labels[i]:
            wrong += 1
    return wrong / len(labels)


def best_stump(points, labels):
    best, least = None, 2
    for j in range(len(points[0])):
        for i in range(len(points)):
            for sign in [-1, 1]:
                error = stump_error((j, points[i][j], sign), points, labels)
                if error <= least:
                    best, least = [j, points[i][j], sign], error
    return best


# %% right: midpoints and both infinities [loops]
def stump_error(stump, data, ys):
    column, cut, direction = stump
    right = 0
    for row, y in zip(data, ys, strict=True):
        side = 1 if row[column] > cut else -1
        right += side * direction == 2 * y - 1
    return 1 - right / len(ys)


def best_stump(data, ys):
    scored = []
    for column in range(data.shape[1]):
        values = sorted(set(data[:, column]))
        cuts = [-math.inf, math.inf]
        for i in range(1, len(values)):
            cuts.append((values[i - 1] + values[i]) / 2)
        for cut in cuts:
            error = stump_error((column, cut, 1), data, ys)
            scored.append((error, column, cut, 1))
            scored.append((1 - error, column, cut, -1))
    return min(scored)[1:]


# %% right: one sweep of each sorted feature
def best_stump(points, labels):
    m, found = len(labels), []
    for feature, column in enumerate(points.T.tolist()):
        wrong = m - int(labels.sum())
        found += [(wrong, feature, -1e9, 1), (m - wrong, feature, -1e9, -1)]
        pairs = sorted(zip(column, labels.tolist(), strict=True))
        for value, group in itertools.groupby(pairs, key=lambda pair: pair[0]):
            wrong += sum(2 * label - 1 for _, label in group)
            found += [(wrong, feature, value + 1e-6, 1), (m - wrong, feature, value + 1e-6, -1)]
    return iter(min(found)[1:])


# %% right: broadcasting, with the stump as a float array
def stump_error(stump, points, labels):
    feature, threshold, sign = stump
    return np.abs((points[:, int(feature)] > threshold) - (labels ^ (sign < 0))).mean()


def best_stump(points, labels):
    wrong = ((points[:, None] > points) != labels[:, None, None]).mean(axis=0)
    side, row, feature = np.unravel_index(np.argmin([wrong, 1 - wrong]), (2, *wrong.shape))
    return np.array([feature, points[row, feature], 1 - 2 * side])


# %% wrong: the threshold counts as above
"""You put a value equal to the threshold above it. It belongs with the values below."""


def stump_error(stump, points, labels):
    feature, threshold, sign = stump
    return np.mean(((points[:, feature] >= threshold) == (sign == 1)) != labels)


# %% wrong: strict on both sides
"""With sign -1 you predict 0 on the threshold itself. That sign predicts 1 at or below it."""


def stump_error(stump, points, labels):
    feature, threshold, sign = stump
    return np.mean((sign * (points[:, feature] - threshold) > 0) != labels)


# %% wrong: a count of mistakes
"""You return the number of mistakes. The error is their share of the examples."""


def stump_error(stump, points, labels):
    feature, threshold, sign = stump
    return np.sum(((points[:, feature] > threshold) == (sign == 1)) != labels)


# %% wrong: accuracy
"""You return the share that the stump gets right. Either the comparison with the label or the
meaning of the sign is the wrong way round."""


def stump_error(stump, points, labels):
    feature, threshold, sign = stump
    return np.mean(((points[:, feature] > threshold) == (sign == 1)) == labels)


# %% wrong: skips the outer thresholds
"""Your threshold always has examples on both sides, if it can. Sometimes the best stump gives
every example the same label."""


def best_stump(points, labels):
    stumps = []
    for feature, column in enumerate(points.T):
        cuts = [(low + high) / 2 for low, high in itertools.pairwise(np.unique(column))]
        stumps += [(feature, cut, sign) for cut in cuts for sign in (1, -1)]
    stumps = stumps or [(0, points[0, 0], sign) for sign in (1, -1)]
    return min(stumps, key=lambda stump: stump_error(stump, points, labels))


# %% wrong: skips the outer thresholds (2)
def best_stump(points, labels):
    stumps = [
        (feature, (low + high) / 2, sign)
        for feature, column in enumerate(points.T)
        for low, high in itertools.pairwise(np.unique(column))
        for sign in (1, -1)
    ]
    return min(stumps, key=lambda stump: stump_error(stump, points, labels))


# %% wrong: only sign 1
"""Your stump is the best of those with sign 1. Try sign -1 as well."""


def best_stump(points, labels):
    stumps = [(j, cut, 1) for j, column in enumerate(points.T) for cut in [-math.inf, *column]]
    return min(stumps, key=lambda stump: stump_error(stump, points, labels))


# %% wrong: only the first feature
"""Your stump is the best on feature 0. Another feature may do better."""


def best_stump(points, labels):
    stumps = [(0, cut, sign) for cut in points[:, 0] for sign in (1, -1)]
    return min(stumps, key=lambda stump: stump_error(stump, points, labels))


# %% wrong: only the last feature
"""Your stump is the best on the last feature. Keep the best so far from one feature to the next."""


def best_stump(points, labels):
    for feature, column in enumerate(points.T):
        stumps = [(feature, cut, sign) for cut in column for sign in (1, -1)]
        best = min(stumps, key=lambda stump: stump_error(stump, points, labels))
    return best


# %% wrong: a grid of thresholds
"""You miss the best threshold where it lies between two close values, as an evenly spaced grid
does. Take the candidates from the data."""


def best_stump(points, labels):
    stumps = [
        (feature, cut, sign)
        for feature, column in enumerate(points.T)
        for cut in np.linspace(column.min(), column.max(), 50)
        for sign in (1, -1)
    ]
    return min(stumps, key=lambda stump: stump_error(stump, points, labels))


# %% wrong: cuts between equal values
"""You go wrong only where values repeat. No threshold can part equal values, so count the
mistakes only once it has passed all of them."""


def best_stump(points, labels):
    found = []
    for feature, column in enumerate(points.T):
        wrong = np.sum(labels == 0)
        for i in np.argsort(column, kind="stable"):
            wrong += 2 * labels[i] - 1
            found += [(wrong, feature, column[i], 1), (len(labels) - wrong, feature, column[i], -1)]
    return min(found)[1:]


# %% wrong: the purest split
"""Your split is the one with the least Gini impurity, as in a decision tree. That need not be
the one with the fewest mistakes."""


def best_stump(points, labels):
    def impurity(split):
        above = points[:, split[0]] > split[1]
        return sum(len(side) * side.var() for side in (labels[above], labels[~above]) if len(side))

    splits = [(feature, cut) for feature, column in enumerate(points.T) for cut in column]
    feature, cut = min(splits, key=impurity)
    stumps = [(feature, threshold, sign) for threshold in (cut, math.inf) for sign in (1, -1)]
    return min(stumps, key=lambda stump: stump_error(stump, points, labels))
