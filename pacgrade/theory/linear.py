"""Online learners that compare a weighted sum with a threshold, and learn from their mistakes.

Each rule is two functions of the weights, so that a caller can follow any other tie-break.
"""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacgrade.theory.arguments import whole_number
from pacgrade.theory.examples import checked_label, ones_of

Vector = NDArray[np.float64]


class _LinearLearner(ABC):
    weights: Vector

    @staticmethod
    @abstractmethod
    def lead(weights: Vector, x: Vector) -> float:
        """How far the weighted sum lies above the threshold."""

    @staticmethod
    @abstractmethod
    def corrected(weights: Vector, x: Vector, label: int) -> Vector:
        """The weights after a mistake on this example."""

    def predict(self, x: ArrayLike) -> int:
        """A tie gives 1."""
        return int(self.lead(self.weights, self._checked(x)) >= 0)

    def update(self, x: ArrayLike, label: int) -> None:
        label = checked_label(label)
        if self.predict(x) != label:
            self.weights = self.corrected(self.weights, self._checked(x), label)

    def _checked(self, x: ArrayLike) -> Vector:
        point = np.asarray(x, dtype=np.float64)
        if point.shape != self.weights.shape or not np.isfinite(point).all():
            raise ValueError(f"x must hold {len(self.weights)} finite numbers, not {x!r}")
        return point


class Winnow(_LinearLearner):
    """Learns monotone disjunctions: weights start at 1, double or halve, and the threshold is n."""

    def __init__(self, n: int) -> None:
        self.weights = np.ones(whole_number("n", n))

    @staticmethod
    def lead(weights: Vector, x: Vector) -> float:
        return float(weights @ x) - len(weights)

    @staticmethod
    def corrected(weights: Vector, x: Vector, label: int) -> Vector:
        return weights * (2.0 if label else 0.5) ** x

    def _checked(self, x: ArrayLike) -> Vector:
        ones_of(np.asarray(x), len(self.weights))
        return np.asarray(x, dtype=np.float64)


class Perceptron(_LinearLearner):
    """Learns halfspaces through the origin, from zero weights. The labels are 0 and 1."""

    def __init__(self, d: int) -> None:
        self.weights = np.zeros(whole_number("d", d))

    @staticmethod
    def lead(weights: Vector, x: Vector) -> float:
        return float(weights @ x)

    @staticmethod
    def corrected(weights: Vector, x: Vector, label: int) -> Vector:
        return weights + x if label else weights - x
