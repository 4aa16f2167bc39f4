"""Labelled points of the Boolean cube."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = NDArray[np.integer[Any]] | Sequence[int]
Example: TypeAlias = tuple[Point, int]


def ones_of(x: Point, n: int) -> set[int]:
    """The indices at which `x` is 1."""
    array = np.asarray(x)
    bits = array.tolist()
    if array.shape != (n,) or not set(bits) <= {0, 1}:
        raise ValueError(f"x must hold {n} zeros and ones, not {x!r}")
    return {index for index, bit in enumerate(bits) if bit}


def checked_label(label: int) -> int:
    if label not in (0, 1):
        raise ValueError(f"label must be 0 or 1, not {label!r}")
    return int(label)
