"""Read a returned value in whatever form it came. A value of no such form fails the check."""

import math
import numbers
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacgrade.checks.mismatch import Mismatch, Words
from pacgrade.sandbox.frames import is_table
from pacgrade.sandbox.proxies import contents

_PLAIN_DATA = (type(None), bool, int, float, str, bytes, list, tuple, set, dict, np.ndarray)


def as_real(value: Any) -> float:
    """Any finite real number: an `int`, a `Fraction`, a NumPy scalar and so on."""
    return _real(value, "a real number")


def as_count(value: Any) -> int:
    """A whole number, which may come as a float."""
    if type(value) is int:
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if _real(value, "a whole number") and value != int(value):
        raise Mismatch(value, Words("a whole number"))
    return int(value)


def as_label(value: Any) -> int:
    """0 or 1, which may come as a `bool` or a float."""
    number = value if type(value) in (int, bool) else _real(value, "0 or 1")
    if number not in (0, 1):
        raise Mismatch(value, Words("0 or 1"))
    return int(number)


def as_index_set(value: Any) -> set[int]:
    """Any collection of whole numbers, in any order."""
    return {as_count(index) for index in _items(value, "a collection of indices")}


def as_sequence(value: Any, *, length: int | None = None) -> list[Any]:
    """A list, tuple, array or generator: anything that has an order."""
    form = "a sequence" if length is None else f"a sequence of length {length}"
    if isinstance(contents(value), Mapping | Set):
        raise Mismatch(value, Words(form))
    items = _items(value, form)
    if length not in (None, len(items)):
        raise Mismatch(Words(f"a sequence of length {len(items)}"), Words(form))
    return items


def as_reals(value: Any, *, length: int | None = None) -> NDArray[np.float64]:
    """A sequence of real numbers, as an array."""
    items = as_sequence(value, length=length)
    if set(map(type, items)) == {float} and np.isfinite(array := np.array(items)).all():
        return array
    return np.array([as_real(item) for item in items], dtype=float)


def as_mapping(value: Any) -> dict[Any, Any]:
    """Any kind of dictionary, or a pandas Series."""
    if is_table(value) and value.ndim == 1:
        return dict(value.items())
    if not isinstance(mapping := contents(value), Mapping):
        raise Mismatch(value, Words("a dictionary"))
    return dict(mapping)


def as_frame(value: Any, *, columns: Iterable[Any] = ()) -> Any:
    """A pandas DataFrame that has at least these columns."""
    form = f"a DataFrame{' with the columns ' if columns else ''}{', '.join(map(repr, columns))}"
    if not is_table(value) or value.ndim != 2 or not set(columns) <= set(value.columns):
        raise Mismatch(value, Words(form))
    return value


def as_object(value: Any) -> Any:
    """Something to call methods on, as opposed to plain data."""
    if type(value) in _PLAIN_DATA or is_table(value) or isinstance(value, numbers.Number):
        raise Mismatch(value, Words("an object with methods"))
    return value


def _real(value: Any, form: str) -> float:
    is_scalar_array = isinstance(value, np.ndarray) and value.ndim == 0
    if is_scalar_array or isinstance(value, float | numbers.Real | Decimal | np.bool_):
        try:
            if math.isfinite(number := float(value)):
                return number
        except OverflowError:
            pass
    raise Mismatch(value, Words(form))


def _items(value: Any, form: str) -> list[Any]:
    collection = contents(value)
    if isinstance(collection, np.ndarray):
        collection = collection.tolist()
    if isinstance(collection, str) or not isinstance(collection, Iterable):
        raise Mismatch(value, Words(form))
    return list(collection)
