"""Expected values that allow for floating point. Put them on the right of `==`."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from pacgrade.checks.forms import as_count, as_real
from pacgrade.checks.mismatch import Mismatch

RELATIVE, ABSOLUTE = 1e-6, 1e-9


class Tolerance:
    __array_ufunc__ = None  # Or an array on the left would compare itself item by item.

    def accepts(self, value: Any) -> bool:
        raise NotImplementedError

    def __eq__(self, value: object) -> bool:
        try:
            return self.accepts(value)
        except Mismatch:
            return False


@dataclass(frozen=True, eq=False)
class _Close(Tolerance):
    target: Any
    relative: float
    absolute: float

    def accepts(self, value: Any) -> bool:
        if isinstance(self.target, np.ndarray):
            array = np.asarray(value)
            is_alike = array.shape == self.target.shape and array.dtype.kind in "biuf"
            slack = np.maximum(self.relative * np.abs(self.target), self.absolute)
            return is_alike and bool(np.all(np.abs(array - self.target) <= slack))
        number = as_real(value)
        return math.isclose(number, self.target, rel_tol=self.relative, abs_tol=self.absolute)

    def __repr__(self) -> str:
        if isinstance(self.target, np.ndarray):
            return np.array2string(self.target, precision=8, separator=", ")
        return f"{self.target:.8g}"


@dataclass(frozen=True, eq=False)
class _Ceiling(Tolerance):
    options: tuple[int, ...]

    def accepts(self, value: Any) -> bool:
        return as_count(value) in self.options

    def __repr__(self) -> str:
        return " or ".join(map(str, self.options))


def close_to(target: Any, *, relative: float = RELATIVE, absolute: float = ABSOLUTE) -> Tolerance:
    """Equal to any real number, or array of the same shape, within either tolerance."""
    is_array = isinstance(target, np.ndarray | list | tuple)
    return _Close(np.asarray(target, float) if is_array else float(target), relative, absolute)


def ceiling_of(bound: float, *, relative: float = 1e-12) -> Tolerance:
    """Equal to `bound` rounded up. Within rounding error of a whole k, both k and k + 1 are."""
    nearest = round(bound)
    is_borderline = math.isclose(bound, nearest, rel_tol=relative)
    return _Ceiling((nearest, nearest + 1) if is_borderline else (math.ceil(bound),))
