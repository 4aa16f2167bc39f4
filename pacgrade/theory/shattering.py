"""Shattering, by search in a table with a row for each hypothesis and a column for each point."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacgrade.theory.arguments import index_set, whole_number
from pacgrade.theory.real_samples import finite_array

# The search may try every set of columns: about a million, at this width.
MOST_COLUMNS = 20
_CELLS_AT_ONCE = 2**20


def count_labellings(table: ArrayLike, columns: Iterable[int]) -> int:
    """How many different labellings the rows give these columns."""
    rows, n = _row_masks(table)
    mask = sum(1 << column for column in index_set("columns", columns, n))
    return int(_counts(rows, np.array([mask]))[0])


def is_shattered(table: ArrayLike, columns: Iterable[int]) -> bool:
    """Whether the rows give these columns every possible labelling."""
    chosen = index_set("columns", columns, _row_masks(table)[1])
    return count_labellings(table, chosen) == 1 << len(chosen)


def growth_function(table: ArrayLike, m: int) -> int:
    """The most labellings that the rows give to any m columns."""
    rows, n = _row_masks(table)
    m = whole_number("m", m, least=0)
    if m > n:
        raise ValueError(f"m must be at most the number of columns, {n}, not {m}")
    return int(_counts(rows, _subsets(n, m)).max())


def largest_shattered_set(table: ArrayLike) -> set[int]:
    """A shattered set of columns whose size is the VC dimension."""
    rows, n = _row_masks(table)
    largest = 0
    for size in range(1, n + 1):
        masks = _subsets(n, size)
        shattered = masks[_counts(rows, masks) == 1 << size]
        if not len(shattered):
            break  # A larger shattered set would have shattered subsets of this size.
        largest = int(shattered[0])
    return {column for column in range(n) if largest >> column & 1}


def _subsets(n: int, size: int) -> NDArray[np.int64]:
    return np.flatnonzero(np.bitwise_count(np.arange(1 << n)) == size)


def _counts(rows: NDArray[np.int64], masks: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each mask, the number of different rows that are left under it."""
    blocks = np.array_split(masks, 1 + len(masks) * len(rows) // _CELLS_AT_ONCE)
    changes = [
        np.count_nonzero(np.diff(np.sort(block[:, None] & rows)), axis=1) for block in blocks
    ]
    counts: NDArray[np.int64] = 1 + np.concatenate(changes)
    return counts


def _row_masks(table: ArrayLike) -> tuple[NDArray[np.int64], int]:
    """The different rows as bit masks, and the number of columns."""
    bits = finite_array("table", table, ndim=2)
    n = bits.shape[1]
    if not len(bits) or n > MOST_COLUMNS or not ((bits == 0) | (bits == 1)).all():
        raise ValueError(
            f"table must hold zeros and ones, in at least 1 row and at most {MOST_COLUMNS} columns"
        )
    return np.unique(bits.astype(np.int64) @ (1 << np.arange(n))), n
