"""Closed axis-aligned rectangles, as (left, right, bottom, top). None is the empty one."""

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacgrade.theory.arguments import strictly_between_0_and_1
from pacgrade.theory.real_samples import finite_array, label_array

Rectangle: TypeAlias = tuple[float, float, float, float]


def tightest_rectangle(points: ArrayLike, labels: ArrayLike) -> Rectangle | None:
    """The smallest rectangle that holds every positive point."""
    plane = _plane_points(points)
    x, y = plane[label_array(labels, len(plane))].T
    return (float(x.min()), float(x.max()), float(y.min()), float(y.max())) if len(x) else None


def rectangle_labels(rectangle: Rectangle | None, points: ArrayLike) -> NDArray[np.int64]:
    """1 for each point inside the rectangle or on its edge, else 0."""
    x, y = _plane_points(points).T
    if rectangle is None:
        return np.zeros(len(x), dtype=np.int64)
    left, right, bottom, top = _sides("rectangle", rectangle)
    labels: NDArray[np.bool_] = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
    return labels.astype(np.int64)


def rectangle_error(
    hypothesis: Rectangle | None, concept: Rectangle | None, domain: Rectangle
) -> float:
    """The probability that the two disagree on a uniform point of `domain`."""
    whole = _sides("domain", domain)
    if not _shared_area(whole):
        raise ValueError(f"domain must have an area, not be {domain!r}")
    named = {"hypothesis": hypothesis, "concept": concept}
    boxes = [_sides(name, box) for name, box in named.items() if box is not None]
    both = _shared_area(whole, *boxes) if len(boxes) == 2 else 0.0
    return math.fsum(_shared_area(whole, box) - both for box in boxes) / _shared_area(whole)


def sample_complexity_rectangles(epsilon: float, delta: float) -> int:
    """The least m ≥ (4/ε) ln(4/δ), for the tightest fit (Mohri et al., equation 2.6)."""
    log_ratio = math.log(4) - math.log(strictly_between_0_and_1("delta", delta))
    return math.ceil(4 * log_ratio / strictly_between_0_and_1("epsilon", epsilon))


def is_shattered_by_boxes(points: ArrayLike) -> bool:
    """Whether axis-aligned boxes, in any dimension, give these points every labelling.

    They do just if each point lies outside the tightest box around all the others.
    """
    space = finite_array("points", points, ndim=2)
    if len(space) < 2:
        return True
    ordered = np.sort(space, axis=0)
    return bool(((space < ordered[1]) | (space > ordered[-2])).any(axis=1).all())


def _shared_area(*boxes: Rectangle) -> float:
    lefts, rights, bottoms, tops = zip(*boxes, strict=True)
    return float(max(min(rights) - max(lefts), 0) * max(min(tops) - max(bottoms), 0))


def _sides(name: str, rectangle: Rectangle) -> Rectangle:
    match finite_array(name, rectangle, ndim=1).tolist():
        case [left, right, bottom, top] if left <= right and bottom <= top:
            return left, right, bottom, top
    raise ValueError(f"{name} must be (left, right, bottom, top), not {rectangle!r}")


def _plane_points(points: ArrayLike) -> NDArray[np.float64]:
    if isinstance(points, Sequence) and not points:
        return np.empty((0, 2))
    plane = finite_array("points", points, ndim=2)
    if plane.shape[1] != 2:
        raise ValueError(f"points must have two columns, not {plane.shape[1]}")
    return plane
