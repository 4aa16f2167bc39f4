"""A failed comparison, with both sides kept for feedback and for diagnosis."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from pacgrade.results import Plot
from pacgrade.sandbox.frames import is_table

RELATIONS: dict[str, tuple[Callable[[Any, Any], Any], str]] = {
    "Eq": (operator.eq, ""),
    "NotEq": (operator.ne, "anything but "),
    "Lt": (operator.lt, "less than "),
    "LtE": (operator.le, "at most "),
    "Gt": (operator.gt, "more than "),
    "GtE": (operator.ge, "at least "),
    "In": (lambda item, options: item in options, "one of "),
    "Is": (operator.is_, ""),
}


class Words(str):
    """A description that stands where a value would, and is shown without quotes."""


class Mismatch(AssertionError):
    def __init__(self, got: Any, expected: Any, message: str = "", *, relation: str = "") -> None:
        super().__init__(message)
        self.got = got
        self.expected = expected
        self.relation = relation


class StatisticalMismatch(AssertionError):
    """Random values differ from run to run, so only the `symptom` describes the mistake."""

    def __init__(self, symptom: str, message: str, expected: str, plot: Plot | None = None) -> None:
        super().__init__(message)
        self.symptom = symptom
        self.expected = expected
        self.plot = plot


def compare(got: Any, relation: str, expected: Any, message: Callable[[], object]) -> None:
    """What `assert got == expected, message` becomes in a check."""
    test, words = RELATIONS[relation]
    try:
        holds = test(got, expected)
        if is_table(holds):  # pandas itself refuses two whose labels differ.
            holds = holds.to_numpy()
        if isinstance(holds, np.ndarray):
            # Broadcasting would let one number pass for an array of them.
            is_comparable = relation != "Eq" or np.shape(got) == np.shape(expected)
            holds = is_comparable and holds.all()
        if holds:
            return
    except (TypeError, ValueError, OverflowError):
        pass  # What cannot be compared with the right answer is not it.
    raise Mismatch(got, expected, str(message()), relation=words)
