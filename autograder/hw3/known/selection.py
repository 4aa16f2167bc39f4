"""Known answers to question 5, choosing a class. Model-written; each block is a notebook cell."""


# %% right: every pair of intervals [loops]
def intervals_sample_error(intervals, x, labels):
    wrong = 0
    for i in range(len(x)):
        guess = 0
        for start, end in intervals:
            if x[i] >= start and x[i] <= end:
                guess = 1
        if guess != labels[i]:
            wrong += 1
    return wrong / len(x)


def intervals_true_error(hypothesis, concept, noise):
    length = 0
    for start, end in hypothesis + concept:
        length += end - start
    for a, b in hypothesis:
        for c, d in concept:
            if min(b, d) > max(a, c):
                length -= 2 * (min(b, d) - max(a, c))
    return noise + (1 - 2 * noise) * length


def srm_scores(training_errors, m, delta, gap_bound):
    scores = []
    for k in range(len(training_errors)):
        scores.append(training_errors[k] + gap_bound(2 * k, m, delta / len(training_errors)))
    return scores


def holdout_errors(x, labels, n_train, max_k):
    errors = []
    for k in range(max_k + 1):
        union = erm_intervals(x[:n_train], labels[:n_train], k)[k]
        errors.append(intervals_sample_error(union, x[n_train:], labels[n_train:]))
    return errors


# %% right: piece by piece, with lists [loops]
def is_covered(union, point):
    return any(piece[0] <= point <= piece[1] for piece in union)


def intervals_true_error(h, c, eta):
    marks = [0, 1]
    for piece in [*h, *c]:
        marks.extend(piece)
    error = 0.0
    for low, high in itertools.pairwise(sorted(marks)):
        if is_covered(h, (low + high) / 2) == is_covered(c, (low + high) / 2):
            error += (high - low) * eta
        else:
            error += (high - low) * (1 - eta)
    return error


def holdout_errors(xs, ys, first, most):
    errors = ()
    for union in erm_intervals(list(xs[:first]), list(ys[:first]), most):
        wrong = 0
        for i in range(first, len(xs)):
            wrong += is_covered(union, xs[i]) != ys[i]
        errors += (wrong / (len(xs) - first),)
    return errors


# %% right: arrays throughout
def intervals_sample_error(intervals, x, labels):
    starts, ends = np.reshape(intervals, (-1, 2)).T
    return np.float32(np.mean(starts.searchsorted(x, "right") - ends.searchsorted(x) != labels))


def intervals_true_error(hypothesis, concept, noise):
    h, c = np.reshape(hypothesis, (-1, 2)), np.reshape(concept, (-1, 2))
    both = np.clip(np.minimum(h[:, 1:], c[:, 1]) - np.maximum(h[:, :1], c[:, 0]), 0, None).sum()
    return np.interp(np.diff(h).sum() + np.diff(c).sum() - 2 * both, [0, 1], [noise, 1 - noise])


def srm_scores(training_errors, m, delta, gap_bound):
    classes = len(training_errors)
    gaps = [gap_bound(d, m, delta / classes) for d in 2 * np.arange(classes)]
    return np.add(training_errors, gaps)


# %% right: generators and fractions
from fractions import Fraction


def intervals_sample_error(intervals, x, labels):
    pairs = zip(x.tolist(), labels.tolist(), strict=True)
    return Fraction(sum(any(a <= p <= b for a, b in intervals) != y for p, y in pairs), len(x))


def srm_scores(training_errors, m, delta, gap_bound):
    for k, error in enumerate(training_errors):
        yield error + gap_bound(d=2 * k, m=m, delta=delta / len(training_errors))


def holdout_errors(x, labels, n_train, max_k):
    training, held_out = zip(np.split(x, [n_train]), np.split(labels, [n_train]), strict=True)
    return (intervals_sample_error(union, *held_out) for union in erm_intervals(*training, max_k))


# %% wrong: open intervals
"""You leave out the ends of each interval. Both belong to it."""


def intervals_sample_error(intervals, x, labels):
    return np.mean([any(a < point < b for a, b in intervals) for point in x] != labels)


# %% wrong: half-open intervals
"""You leave out the right end of each interval. Both ends belong to it."""


def intervals_sample_error(intervals, x, labels):
    return np.mean([any(a <= point < b for a, b in intervals) for point in x] != labels)


# %% wrong: the last interval decides
"""Only the last interval affects your predictions. A point is labelled 1 if any interval holds
it."""


def intervals_sample_error(intervals, x, labels):
    guesses = np.zeros(len(x))
    for start, end in intervals:
        guesses = (start <= x) & (x <= end)
    return np.mean(guesses != labels)


# %% wrong: ignores the noise
"""You return the length on which the unions disagree, whatever the noise. Flipped labels make
errors where they agree, and undo some where they disagree."""


def intervals_true_error(hypothesis, concept, noise):
    return np.diff(np.sort(np.ravel(hypothesis + concept)))[::2].sum()


# %% wrong: noise only adds errors
"""You count every point where the unions disagree as an error. A flipped label there makes the
hypothesis right."""


def intervals_true_error(hypothesis, concept, noise):
    apart = np.diff(np.sort(np.ravel(hypothesis + concept)))[::2].sum()
    return apart + (1 - apart) * noise


# %% wrong: pairs the intervals in order
"""You compare the first interval with the first, the second with the second, and so on. An
interval can overlap any of the other union's."""


def intervals_true_error(hypothesis, concept, noise):
    pairs = zip(hypothesis, concept, strict=False)
    both = sum(max(min(b, d) - max(a, c), 0) for (a, b), (c, d) in pairs)
    return noise + (1 - 2 * noise) * (sum(b - a for a, b in hypothesis + concept) - 2 * both)


# %% wrong: negative overlaps
"""Two intervals that lie apart get a negative overlap in your sum. Theirs is 0."""


def intervals_true_error(hypothesis, concept, noise):
    both = sum(min(b, d) - max(a, c) for a, b in hypothesis for c, d in concept)
    return noise + (1 - 2 * noise) * (sum(b - a for a, b in hypothesis + concept) - 2 * both)


# %% wrong: dimension k
"""You use k as the VC dimension. Unions of k intervals have VC dimension 2k."""


def srm_scores(errors, m, delta, gap_bound):
    return [error + gap_bound(k, m, delta / len(errors)) for k, error in enumerate(errors)]


# %% wrong: every class gets all of delta
"""You give each class the whole of δ. For all the bounds to hold together, each gets δ/(K + 1)."""


def srm_scores(errors, m, delta, gap_bound):
    return [error + gap_bound(2 * k, m, delta) for k, error in enumerate(errors)]


# %% wrong: one class too many
"""You divide δ by K + 2. The list already holds K + 1 errors, one for each class."""


def srm_scores(errors, m, delta, gap_bound):
    share = delta / (len(errors) + 1)
    return [error + gap_bound(2 * k, m, share) for k, error in enumerate(errors)]


# %% wrong: delta times the classes
"""You multiply δ by K + 1. The classes share it, so divide."""


def srm_scores(errors, m, delta, gap_bound):
    return [error + gap_bound(2 * k, m, delta * len(errors)) for k, error in enumerate(errors)]


# %% wrong: classes counted from 1
"""You charge each class as if it had one more interval. The list starts at k = 0."""


def srm_scores(errors, m, delta, gap_bound):
    share = delta / len(errors)
    return [error + gap_bound(2 * k, m, share) for k, error in enumerate(errors, start=1)]


# %% wrong: training error as validation error
"""You measure each union on the examples that it was trained on. Use the remaining ones."""


def holdout_errors(x, labels, n_train, max_k):
    training = x[:n_train], labels[:n_train]
    return [intervals_sample_error(union, *training) for union in erm_intervals(*training, max_k)]


# %% wrong: trains on the held-out examples
"""You train on the whole sample, so the held-out examples are not fresh. Train on the first
n_train only."""


def holdout_errors(x, labels, n_train, max_k):
    unions = erm_intervals(x, labels, max_k)
    return [intervals_sample_error(union, x[n_train:], labels[n_train:]) for union in unions]


# %% wrong: measures on the whole sample
"""You measure on the whole sample, training examples included. Use only the remaining ones."""


def holdout_errors(x, labels, n_train, max_k):
    unions = erm_intervals(x[:n_train], labels[:n_train], max_k)
    return [intervals_sample_error(union, x, labels) for union in unions]


# %% wrong: sorts before splitting
"""You sort by x before you split, so the two parts cover different stretches of the line. Split
the examples as they come."""


def holdout_errors(x, labels, n_train, max_k):
    first, rest = np.split(np.argsort(x, kind="stable"), [n_train])
    unions = erm_intervals(x[first], labels[first], max_k)
    return [intervals_sample_error(union, x[rest], labels[rest]) for union in unions]


# %% wrong: leaves out the empty union
"""Your errors start at k = 1. The empty union, k = 0, comes first."""


def holdout_errors(x, labels, n_train, max_k):
    unions = erm_intervals(x[:n_train], labels[:n_train], max_k)[1:]
    return [intervals_sample_error(union, x[n_train:], labels[n_train:]) for union in unions]
