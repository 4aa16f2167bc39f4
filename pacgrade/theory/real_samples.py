"""Argument checks for samples of real points, held as one array of points and one of labels."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def finite_array(name: str, values: ArrayLike, *, ndim: int) -> NDArray[np.float64]:
    problem = f"{name} must be a {ndim}-dimensional array of finite numbers"
    try:
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise ValueError(problem) from None
    if array.ndim != ndim or not np.isfinite(array).all():
        raise ValueError(problem)
    return array


def label_array(labels: ArrayLike, m: int) -> NDArray[np.bool_]:
    array = finite_array("labels", labels, ndim=1)
    if len(array) != m or not ((array == 0) | (array == 1)).all():
        raise ValueError(f"labels must be {m} zeros and ones, one for each point")
    return array.astype(np.bool_)
