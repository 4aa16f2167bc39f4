"""Online learners that take a vote. What they learn never depends on what they predicted."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacgrade.theory.arguments import strictly_between_0_and_1, whole_number
from pacgrade.theory.examples import Point, checked_label, ones_of


def checked_table(table: ArrayLike) -> NDArray[np.int64]:
    labels = np.asarray(table)
    if labels.ndim != 2 or not labels.size or not ((labels == 0) | (labels == 1)).all():
        raise ValueError(f"table must be rows of zeros and ones, not {table!r}")
    return labels.astype(np.int64)


class Halving:
    """The majority of the hypotheses that fit. `table[h, x]` is hypothesis h's label for x."""

    def __init__(self, table: ArrayLike) -> None:
        self.table = checked_table(table)
        self.version_space = np.arange(len(self.table))

    def lead(self, x: int) -> int:
        """The votes for 1, less those for 0."""
        votes = self._votes(x)
        return 2 * int(votes.sum()) - len(votes)

    def predict(self, x: int) -> int:
        """A tie gives 1."""
        return int(self.lead(x) >= 0)

    def update(self, x: int, label: int) -> None:
        fits = self._votes(x) == checked_label(label)
        if not fits.any():
            raise ValueError(f"label {label} at the point {x} leaves no hypothesis")
        self.version_space = self.version_space[fits]

    def _votes(self, x: int) -> NDArray[np.int64]:
        if x not in range(self.table.shape[1]):
            raise ValueError(f"x must be a column from 0 to {self.table.shape[1] - 1}, not {x!r}")
        return np.asarray(self.table[self.version_space, int(x)])


class WeightedMajority:
    """The vote of n experts, each of weight beta^(its mistakes so far)."""

    def __init__(self, n: int, beta: float = 0.5) -> None:
        self.n = whole_number("n", n)
        self.beta = strictly_between_0_and_1("beta", beta)
        self.mistakes = np.zeros(self.n, dtype=np.int64)

    @property
    def shares(self) -> NDArray[np.float64]:
        """The weights over their sum. Counting from the best expert keeps that sum from 0."""
        weights: NDArray[np.float64] = self.beta ** (self.mistakes - self.mistakes.min())
        return weights / float(weights.sum())

    def lead(self, advice: Point) -> float:
        """The share of the weight that says 1, less the share that says 0."""
        return float(self.shares @ (2 * self._checked(advice) - 1))

    def predict(self, advice: Point) -> int:
        """A tie gives 1, unless rounding breaks it."""
        return int(self.lead(advice) >= 0)

    def update(self, advice: Point, label: int) -> None:
        self.mistakes += self._checked(advice) != checked_label(label)

    def _checked(self, advice: Point) -> NDArray[np.int64]:
        ones_of(advice, self.n)
        return np.asarray(advice, dtype=np.int64)
