"""From a mistake bound to a PAC learner: keep the first hypothesis that survives long enough."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from pacgrade.theory.arguments import whole_number
from pacgrade.theory.examples import checked_label
from pacgrade.theory.sample_sizes import sample_complexity_realizable

X = TypeVar("X")


def survival_length(epsilon: float, delta: float, mistake_bound: int) -> int:
    """The least k ≥ ln((M + 1)/δ) / ε.

    A learner that changes only on its M mistakes tries at most M + 1 hypotheses, each on fresh
    examples, so they take the place of H in the realizable bound.
    """
    hypotheses = whole_number("mistake_bound", mistake_bound, least=0) + 1
    return sample_complexity_realizable(epsilon, delta, hypotheses)


def online_sample_size(epsilon: float, delta: float, mistake_bound: int) -> int:
    """(M + 1) k: no hypothesis meets more than k examples."""
    return survival_length(epsilon, delta, mistake_bound) * (int(mistake_bound) + 1)


def online_to_pac(
    predict: Callable[[X], int],
    update: Callable[[X, int], object],
    examples: Iterable[tuple[X, int]],
    epsilon: float,
    delta: float,
    mistake_bound: int,
) -> int:
    """Update on mistakes until k predictions in a row are right; return the examples used.

    On independent examples, `predict` then has error at most ε with probability 1 − δ.
    """
    needed, streak = survival_length(epsilon, delta, mistake_bound), 0
    for used, (x, label) in enumerate(examples, start=1):
        if predict(x) != checked_label(label):
            update(x, label)
            streak = 0
        elif (streak := streak + 1) == needed:
            return used
    raise ValueError(f"examples ran out before {needed} predictions in a row were right")
