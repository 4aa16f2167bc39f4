"""Decision stumps on real features."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacgrade.theory.real_samples import finite_array, label_array


class Stump(NamedTuple):
    """With sign 1 it predicts 1 where x[feature] > threshold; with sign −1, everywhere else."""

    feature: int
    threshold: float
    sign: int


def stump_error(stump: tuple[int, float, int], points: ArrayLike, labels: ArrayLike) -> float:
    """The fraction of the examples that the stump gets wrong."""
    features, positive = _sample(points, labels)
    feature, threshold, sign = stump
    if feature not in range(features.shape[1]) or math.isnan(threshold) or sign not in (1, -1):
        raise ValueError(f"stump must be (a column of points, a number, 1 or -1), not {stump!r}")
    predictions = (features[:, int(feature)] > threshold) == (sign == 1)
    return int(np.count_nonzero(predictions != positive)) / len(positive)


def best_stump(points: ArrayLike, labels: ArrayLike) -> Stump:
    """A stump with the least training error, found by one sort of each feature."""
    features, positive = _sample(points, labels)
    order = features.argsort(axis=0)
    values = np.take_along_axis(features, order, axis=0)
    # The mistakes of sign 1 as the threshold passes each value in turn. The largest value gives
    # both constant stumps, so no threshold below the smallest is needed.
    rising = np.count_nonzero(~positive) + np.where(positive, 1, -1)[order].cumsum(axis=0)
    # A threshold cannot part equal values.
    is_cut = np.diff(values, axis=0, append=np.inf) > 0
    mistakes = np.where(is_cut, [rising, len(positive) - rising], np.inf)
    is_falling, row, feature = np.unravel_index(mistakes.argmin(), mistakes.shape)
    return Stump(int(feature), float(values[row, feature]), -1 if is_falling else 1)


def _sample(points: ArrayLike, labels: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    features = finite_array("points", points, ndim=2)
    if not features.size:
        raise ValueError("points must have at least one row and one column")
    return features, label_array(labels, len(features))
