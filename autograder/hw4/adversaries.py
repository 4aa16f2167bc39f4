"""Adversaries, which choose each point and label from the learner's predictions so far.

An adversary is one position of a game. `advance` gives the next and remembers it, so a class
pays once for each line of play. Methods therefore rebind attributes, and never change an array.
"""

from copy import copy
from functools import lru_cache

import numpy as np

from pacgrade import theory

TIE = 1e-6
"""The handout's tolerance. Only the experts' shares can come this close without being equal."""


def side(lead):
    """The prediction that the rule demands, or None at a tie."""
    return None if abs(lead) <= TIE else int(lead > 0)


@lru_cache(maxsize=10_000)
def advance(adversary, prediction):
    """The label that answers this prediction, and the position that follows."""
    following = copy(adversary)
    label = following.reveal(prediction)
    following.mistakes += label != prediction
    following.rounds_left -= 1
    if following.rounds_left:
        following.choose(prediction, label)
    else:
        following.x = None
    return label, following


class Adversary:
    arguments: tuple
    """Of the learner's class."""
    x: object
    """The next point, or None once the game is over."""
    expected: int | None
    """What the rule predicts there, or None at a tie."""
    bound: float
    rounds_left: int
    mistakes = 0


class _Realizable(Adversary):
    """Commits to no target: it contradicts the learner whenever some target still allows that.

    `labels[t, i]` is target t's label for point i. The game ends when the points run out, or
    the learner is right `patience` times in a row.
    """

    patience = 3

    def __init__(self, points, labels, bounds, rounds):
        self.points, self.labels, self.bounds = points, labels, bounds
        self.rounds_left = rounds
        self.targets = np.arange(len(labels))
        self.passed = ()
        self.bound = bounds.min()
        self._pick()

    def reveal(self, prediction):
        column = self.labels[self.targets, self.index]
        label = 1 - prediction if (column != prediction).any() else prediction
        self.targets = self.targets[column == label]
        self.bound = self.bounds[self.targets].min()
        return label

    def choose(self, prediction, label):
        self.passed = (*self.passed, self.index) if prediction == label else ()
        if len(self.passed) == self.patience:
            self.x = None
        elif prediction == label or self.expected != label:
            self._pick()
        # Otherwise the learner erred where its rule does not, and meets the same point again.

    def _pick(self):
        """The closest call that the rule can be made to lose; failing that, the closest call."""
        leads = self.leads()
        alive = self.labels[self.targets]
        can_be_1, can_be_0 = alive.any(axis=0), ~alive.all(axis=0)
        can_lose = ((leads < 0) | can_be_0) & ((leads > 0) | can_be_1)
        # After a right guess at a tie the weights may or may not change, so only lost ties are set.
        is_open = can_lose | (leads != 0)
        is_open[list(self.passed)] = False
        self.index = np.lexsort((np.abs(leads), ~can_lose, ~is_open))[0]
        self.x = self.points[self.index] if is_open[self.index] else None
        self.expected = side(leads[self.index])


class AgainstHalving(_Realizable):
    def __init__(self, table, rounds=40):
        self.arguments = (table,)
        bounds = np.full(len(table), theory.halving_bound(len(table)))
        super().__init__(range(table.shape[1]), table, bounds, rounds)

    def leads(self):
        return 2 * self.labels[self.targets].sum(axis=0) - len(self.targets)


class _AgainstLinear(_Realizable):
    """Follows the weights that the rule gives on the labels revealed so far."""

    def __init__(self, rule, points, labels, bounds, rounds):
        self.rule, self.arguments = rule, (points.shape[1],)
        self.weights = rule(*self.arguments).weights
        super().__init__(points, labels, np.array(bounds), rounds)

    def leads(self):
        return self.points @ self.weights + self.rule.lead(self.weights, 0 * self.weights)

    def reveal(self, prediction):
        label = super().reveal(prediction)
        if label != self.expected:
            self.weights = self.rule.corrected(self.weights, self.x, label)
        return label


class AgainstWinnow(_AgainstLinear):
    """Each row of `targets` marks the variables of a disjunction."""

    def __init__(self, points, targets, rounds=80):
        bounds = [theory.winnow_bound(len(target), int(target.sum())) for target in targets]
        super().__init__(theory.Winnow, points, targets @ points.T > 0, bounds, rounds)


class AgainstPerceptron(_AgainstLinear):
    """Each row of `separators` is a target, with no point on its boundary."""

    def __init__(self, points, separators, rounds=80):
        labels = separators @ points.T > 0
        bounds = [
            theory.perceptron_bound(zip(points, row.astype(int), strict=True), separator)
            for row, separator in zip(labels, separators, strict=True)
        ]
        super().__init__(theory.Perceptron, points, labels, bounds, rounds)


class AgainstExperts(Adversary):
    """Splits the weight evenly, and contradicts the learner while an expert stays within k."""

    def __init__(self, n, beta, k, rounds):
        self.arguments, self.k, self.rounds_left = (n, beta), k, rounds
        self.errors = np.zeros(n, dtype=int)
        self.bound = theory.weighted_majority_bound(n, 0, beta)
        self.choose(0, None)

    def reveal(self, prediction):
        can_contradict = (self.errors + (self.x == prediction)).min() <= self.k
        label = 1 - prediction if can_contradict else prediction
        self.errors = self.errors + (self.x != label)
        n, beta = self.arguments
        self.bound = theory.weighted_majority_bound(n, int(self.errors.min()), beta)
        return label

    def choose(self, prediction, _label):
        n, beta = self.arguments
        weights = beta ** (self.errors - self.errors.min())
        advice, totals = np.zeros(n, dtype=int), [0.0, 0.0]
        # The best expert opposes the last prediction, so a learner that repeats itself loses.
        for expert in np.argsort(self.errors, kind="stable"):
            vote = 1 - prediction if totals[0] == totals[1] else int(totals[1] < totals[0])
            advice[expert] = vote
            totals[vote] += weights[expert]
        self.x, self.expected = advice, side((totals[1] - totals[0]) / sum(totals))
