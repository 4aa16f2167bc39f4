"""Expected values that allow for floating point. Put them on the right of `==`."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from pacgrade.checks.forms import as_count, as_real
from pacgrade.checks.mismatch import Mismatch
from pacgrade.sandbox.frames import is_table, put_together, take_apart

RELATIVE, ABSOLUTE = 1e-6, 1e-9


class Tolerance:
    __array_ufunc__ = None  # Or an array on the left would compare itself item by item.
    __pandas_priority__ = 5000  # The same for a data frame.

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
class _CloseTable(Tolerance):
    target: Any
    relative: float
    absolute: float

    def accepts(self, value: Any) -> bool:
        from pandas import testing

        same = testing.assert_frame_equal if self.target.ndim == 2 else testing.assert_series_equal
        forms = ["check_dtype", "check_index_type", "check_names", "check_exact"]
        forms += ["check_column_type"] * (self.target.ndim == 2)
        options: dict[str, Any] = dict.fromkeys(forms, False)
        try:
            target = put_together(*take_apart(self.target))  # As the student's has travelled.
            same(value, target, check_like=True, rtol=self.relative, atol=self.absolute, **options)
        except (AssertionError, TypeError, ValueError):
            return False
        return True

    def __repr__(self) -> str:
        return f"{self.target}"


@dataclass(frozen=True, eq=False)
class _Ceiling(Tolerance):
    options: tuple[int, ...]

    def accepts(self, value: Any) -> bool:
        return as_count(value) in self.options

    def __repr__(self) -> str:
        return " or ".join(map(str, self.options))


def close_to(target: Any, *, relative: float = RELATIVE, absolute: float = ABSOLUTE) -> Tolerance:
    """Equal to a number, array or pandas table within either tolerance; labels in any order."""
    if is_table(target):
        return _CloseTable(target, relative, absolute)
    is_array = isinstance(target, np.ndarray | list | tuple)
    return _Close(np.asarray(target, float) if is_array else float(target), relative, absolute)


def ceiling_of(bound: float, *, relative: float = 1e-12) -> Tolerance:
    """Equal to `bound` rounded up. Within rounding error of a whole k, both k and k + 1 are."""
    nearest = round(bound)
    is_borderline = math.isclose(bound, nearest, rel_tol=relative)
    return _Ceiling((nearest, nearest + 1) if is_borderline else (math.ceil(bound),))
