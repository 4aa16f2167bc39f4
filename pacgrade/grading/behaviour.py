"""Reduces failures to what the code did, whatever its style, so that two can be compared."""

import hashlib
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from pacgrade.checks.mismatch import Mismatch, StatisticalMismatch, Words
from pacgrade.sandbox.frames import is_table, take_apart
from pacgrade.sandbox.proxies import Call, Handle, contents

_NUMBERS = (bool, int, float, Fraction)


def canonical(value: Any) -> str:
    """The same text for 1, 1.0 and True, and for a list, a tuple and an array."""
    value = contents(value)
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, _NUMBERS):
        return _number(value)
    if isinstance(value, list | tuple):
        return f"[{','.join(map(canonical, value))}]"
    if isinstance(value, set | frozenset | dict):
        items = value.items() if isinstance(value, dict) else value
        return f"{{{','.join(sorted(map(canonical, items)))}}}"
    if is_table(value):
        return canonical(take_apart(value))
    return "object" if type(value) is Handle else repr(value)


def _number(value: Any) -> str:
    if isinstance(value, int):
        return f"{value:#x}"  # Decimal digits are limited in number, and slow.
    if abs(value) < 1e15 and abs(value - round(value)) <= 1e-9:
        return _number(round(value))
    return "huge" if abs(value) > 1e300 else f"{float(value):.6g}"


def describe_miss(error: BaseException, calls: list[Call], latest: Call | None) -> str:
    """Which call went wrong in one case, and how. An exception's type depends on style."""
    place = f"{latest.target.label} {calls.index(latest)}" if latest else ""
    if not isinstance(error, AssertionError):
        return f"{place} raised"
    if not isinstance(error, Mismatch):
        return f"{place} {error}"
    batch = [call.result for call in calls if latest and call.batch and call.batch is latest.batch]
    numbers = [result for result in batch if isinstance(result, _NUMBERS)]
    return f"{place} {canonical(error.got)} {canonical(numbers)}"


def describe_symptom(error: BaseException) -> str:
    """The same for a random answer, whose values would differ from run to run."""
    if isinstance(error, StatisticalMismatch):
        return error.symptom
    if isinstance(error, Mismatch):
        return "shape" if isinstance(error.expected, Words) else f"unequal {error}"
    return str(error) if isinstance(error, AssertionError) else "raised"


def fingerprint(descriptions: Iterable[object]) -> str:
    return hashlib.sha256(ascii(list(descriptions)).encode()).hexdigest()[:12]
