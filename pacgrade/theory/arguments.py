"""Argument checks. Each returns a plain Python value, so NumPy integers cannot wrap later."""

from collections.abc import Iterable
from numbers import Integral, Real


def whole_number(name: str, value: object, *, least: int = 1) -> int:
    if isinstance(value, Integral) or (isinstance(value, float) and value.is_integer()):
        whole = int(value)
        if whole >= least:
            return whole
    raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")


def strictly_between_0_and_1(name: str, value: object) -> float:
    if isinstance(value, Real) and 0 < float(value) < 1:
        return float(value)
    raise ValueError(f"{name} must lie strictly between 0 and 1, not {value!r}")


def probability(name: str, value: object) -> float:
    if isinstance(value, Real) and 0 <= float(value) <= 1:
        return float(value)
    raise ValueError(f"{name} must lie between 0 and 1, not {value!r}")


def index_set(name: str, indices: Iterable[int], n: int) -> set[int]:
    found = set(indices) if isinstance(indices, Iterable) else None
    if found is None or not all(index in range(n) for index in found):
        raise ValueError(f"{name} must be a set of indices from 0 to {n - 1}, not {indices!r}")
    return {int(index) for index in found}
