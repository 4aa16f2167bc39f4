"""pandas' DataFrame and Series as plain data. pandas is imported only where one is met."""

import numbers
import sys
from typing import Any

import numpy as np

_SCALARS = (type(None), bool, int, float, str)


def is_table(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, (pandas.DataFrame, pandas.Series))


def take_apart(table: Any) -> tuple[bool, list[Any], list[Any], list[Any]]:
    """Whether it is a frame; its row labels; its column labels; its columns."""
    pairs = list(table.items()) if table.ndim == 2 else [(table.name, table)]
    columns = []
    for _, column in pairs:
        array = column.to_numpy()
        columns.append(array if array.dtype.kind in "biuf" else [_plain(cell) for cell in column])
    return (
        table.ndim == 2,
        [*map(_plain, table.index)],
        [_plain(name) for name, _ in pairs],
        columns,
    )


def put_together(is_frame: Any, index: Any, names: Any, columns: Any) -> Any:
    """From untrusted parts: raises `ValueError` or `TypeError` unless they are plain and fit."""
    import pandas as pd

    if {type(index), type(names), type(columns)} != {list} or len(names) != len(columns):
        raise ValueError
    for part in (index, names, *columns):
        is_array = type(part) is np.ndarray and part.ndim == 1
        if not is_array and not (type(part) is list and all(map(_is_plain, part))):
            raise ValueError
    if is_frame is not True:
        [name], [column] = names, columns
        return pd.Series(column, index=_labels(index), name=name)
    frame = pd.DataFrame(dict(enumerate(columns)), index=_labels(index))
    return frame.set_axis(_labels(names), axis="columns")


def _labels(labels: list[Any]) -> Any:
    return sys.modules["pandas"].Index(labels, tupleize_cols=False)


def _plain(cell: Any) -> Any:
    """Dates and all else that is no number travel as their text."""
    if type(cell) in _SCALARS:
        return cell
    if isinstance(cell, tuple):
        return tuple(str(part) if isinstance(part, tuple) else _plain(part) for part in cell)
    if isinstance(cell, np.bool_ | np.integer):
        return cell.item()
    if isinstance(cell, numbers.Real):
        return float(cell)
    return None if sys.modules["pandas"].isna(cell) is True else str(cell)


def _is_plain(cell: Any) -> bool:
    return all(type(part) in _SCALARS for part in (cell if type(cell) is tuple else [cell]))
