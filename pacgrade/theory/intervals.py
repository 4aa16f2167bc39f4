"""Unions of closed intervals in [0, 1], as sorted lists of disjoint (start, end) pairs."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacgrade.theory.arguments import probability, whole_number
from pacgrade.theory.real_samples import finite_array, label_array

Intervals: TypeAlias = Sequence[tuple[float, float]]


def erm_intervals(x: ArrayLike, labels: ArrayLike, max_k: int) -> list[Intervals]:
    """For k = 0, ..., max_k, a union of at most k intervals with the least training error.

    Each end lies midway between two neighbouring points, or at 0 or 1. Homework 3 gives students
    this algorithm, and its checks need the two to break ties alike.
    """
    points = _unit_points(x)
    votes = np.where(label_array(labels, len(points)), 1, -1)
    max_k = whole_number("max_k", max_k, least=0)
    values, places = np.unique(points, return_inverse=True)
    # Covering values[i:j] saves saved[j] − saved[i] mistakes.
    saved = np.append(0, np.bincount(places, weights=votes).cumsum())
    starts, ends = _cuts(values)

    # best[j] is the most saved on values[:j]. Each pass allows one more interval.
    best = np.zeros(len(saved))
    layers = []
    for _ in range(max_k):
        opening = best - saved
        closing = np.maximum.accumulate(opening) + saved
        best = np.maximum.accumulate(closing)
        layers.append((opening, closing))

    def trace_back(k: int) -> Intervals:
        found, i = [], len(values)
        for opening, closing in reversed(layers[:k]):
            # Taking the first of equal maxima keeps two intervals from touching.
            j = int(closing[: i + 1].argmax())
            i = int(opening[: j + 1].argmax())
            if i < j:
                found.append((float(starts[i]), float(ends[j - 1])))
        return found[::-1]

    return [trace_back(k) for k in range(max_k + 1)]


def interval_labels(intervals: Intervals, x: ArrayLike) -> NDArray[np.int64]:
    """1 for each point that some interval holds, else 0."""
    starts, ends = _ends("intervals", intervals)
    points = _unit_points(x)
    return np.asarray(starts.searchsorted(points, "right") - ends.searchsorted(points), np.int64)


def intervals_sample_error(intervals: Intervals, x: ArrayLike, labels: ArrayLike) -> float:
    """The fraction of the examples that the union gets wrong."""
    predictions = interval_labels(intervals, x)
    if not len(predictions):
        raise ValueError("x must hold at least one point")
    return float(np.mean(predictions != label_array(labels, len(predictions))))


def intervals_error(hypothesis: Intervals, concept: Intervals, noise: float) -> float:
    """The true error on a uniform x whose label is the concept's, flipped with chance `noise`."""
    noise = probability("noise", noise)
    # Each end of either union switches between agreeing and disagreeing.
    switches = np.sort(np.append(_ends("hypothesis", hypothesis), _ends("concept", concept)))
    disagreement = float((switches[1::2] - switches[::2]).sum())
    return noise + (1 - 2 * noise) * disagreement


def holdout_errors(x: ArrayLike, labels: ArrayLike, n_train: int, max_k: int) -> list[float]:
    """For each k, the error on the later examples of the ERM of the first `n_train`."""
    points = _unit_points(x)
    positive = label_array(labels, len(points))
    n_train = whole_number("n_train", n_train)
    if n_train >= len(points):
        raise ValueError(f"n_train must be less than the {len(points)} examples, not {n_train}")
    return [
        intervals_sample_error(fit, points[n_train:], positive[n_train:])
        for fit in erm_intervals(points[:n_train], positive[:n_train], max_k)
    ]


def _cuts(values: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Where an interval starts if each value is its first, and ends if it is its last."""
    lower, upper = values[:-1], values[1:]
    middles = (lower + upper) / 2
    # Between neighbouring floats, the middle rounds to one of the two.
    starts = np.append(0, np.where(middles > lower, middles, upper))
    return starts, np.append(np.where(middles < upper, middles, lower), 1)


def _ends(name: str, intervals: Intervals) -> NDArray[np.float64]:
    """A row of starts and a row of ends."""
    pairs = finite_array(name, intervals, ndim=2) if len(intervals) else np.empty((0, 2))
    steps = np.diff(pairs.ravel(), prepend=0, append=1)
    if pairs.shape[1] != 2 or (steps < 0).any() or (steps[2:-1:2] == 0).any():
        raise ValueError(f"{name} must be sorted, disjoint intervals in [0, 1], not {intervals!r}")
    return pairs.T


def _unit_points(x: ArrayLike) -> NDArray[np.float64]:
    points = finite_array("x", x, ndim=1)
    if ((points < 0) | (points > 1)).any():
        raise ValueError("x must lie between 0 and 1")
    return points
