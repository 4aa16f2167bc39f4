import math
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

from pacgrade import theory

SPANS = list(combinations_with_replacement(range(4), 2))
GRID_RECTANGLES = [None, *(across + up for across, up in product(SPANS, SPANS))]


def holds(rectangle, point):
    if rectangle is None:
        return False
    left, right, bottom, top = rectangle
    return left <= point[0] <= right and bottom <= point[1] <= top


def test_the_tightest_rectangle_fits_and_lies_in_every_other_that_does():
    rng = np.random.default_rng(0)
    grid = list(product(range(4), repeat=2))
    for concept in GRID_RECTANGLES:
        points = rng.integers(4, size=(6, 2))
        labels = [holds(concept, point) for point in points]
        fit = theory.tightest_rectangle(points, labels)
        assert theory.rectangle_labels(fit, points).tolist() == labels
        for other in GRID_RECTANGLES:
            if [holds(other, point) for point in points.tolist()] == labels:
                assert all(holds(other, point) for point in grid if holds(fit, point))


@pytest.mark.parametrize("points", [[], np.empty((0, 2))])
def test_an_empty_sample_gives_the_empty_rectangle(points):
    assert theory.tightest_rectangle(points, []) is None


@pytest.mark.parametrize("domain", [(0, 3, 0, 3), (1, 2, -1, 2)])
def test_rectangle_error_counts_the_cells_of_a_grid(domain):
    centres = list(product(np.arange(*domain[:2]) + 0.5, np.arange(*domain[2:]) + 0.5))
    for hypothesis, concept in product(GRID_RECTANGLES[::3], GRID_RECTANGLES[::4]):
        wrong = sum(holds(hypothesis, point) != holds(concept, point) for point in centres)
        error = theory.rectangle_error(hypothesis, concept, domain)
        assert error == pytest.approx(wrong / len(centres))


def test_the_rectangle_bound_is_enough():
    m = theory.sample_complexity_rectangles(0.1, 0.05)
    assert m == 176  # 40 ln 80 = 175.3
    concept, square = (0.1, 0.9, 0.1, 0.9), (0, 1, 0, 1)
    failures = 0
    for points in np.random.default_rng(0).random((200, m, 2)):
        fit = theory.tightest_rectangle(points, theory.rectangle_labels(concept, points))
        failures += theory.rectangle_error(fit, concept, square) > 0.1
    assert failures <= 0.05 * 200


def test_shattering_by_boxes_matches_the_table_of_all_rectangles():
    rng = np.random.default_rng(0)
    diamond = [(0, 1), (3, 2), (1, 0), (2, 3)]
    sets = [diamond, [*diamond, (1, 1)], *(rng.integers(4, size=(m, 2)) for m in [1, 2, 3, 4] * 30)]
    verdicts = [theory.is_shattered_by_boxes(points) for points in sets]
    assert verdicts[:2] == [True, False]
    for points, verdict in zip(sets, verdicts, strict=True):
        labellings = {tuple(holds(box, point) for point in points) for box in GRID_RECTANGLES}
        assert verdict == (len(labellings) == 2 ** len(points))


def test_the_best_stump_matches_a_search_of_all_stumps():
    rng = np.random.default_rng(0)
    for m, n, _ in product([1, 2, 3, 7, 12], [1, 3], range(12)):
        points, labels = rng.integers(4, size=(m, n)), rng.integers(2, size=m)
        errors = {}
        for stump in product(range(n), [-math.inf, 0, 1, 2, 3], [1, -1]):
            feature, threshold, sign = stump
            guesses = [x > threshold if sign == 1 else x <= threshold for x in points[:, feature]]
            errors[stump] = sum(guesses != labels) / m
            assert theory.stump_error(stump, points, labels) == errors[stump]
        assert errors[theory.best_stump(points, labels)] == min(errors.values())


def test_a_stump_parts_neighbouring_floats():
    points = [[1.0], [math.nextafter(1, 2)]]
    assert theory.stump_error(theory.best_stump(points, [0, 1]), points, [0, 1]) == 0


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (theory.tightest_rectangle, ([[1, 2, 3]], [1]), "points"),
        (theory.tightest_rectangle, ([[1, math.nan]], [1]), "points"),
        (theory.tightest_rectangle, ([[1, 2], [3]], [1, 1]), "points"),
        (theory.tightest_rectangle, ([[1, 2]], [1, 0]), "labels"),
        (theory.rectangle_labels, ((1, 0, 0, 1), [[1, 2]]), "rectangle"),
        (theory.rectangle_error, (None, (0, 1), (0, 1, 0, 1)), "concept"),
        (theory.rectangle_error, (None, None, (0, 0, 0, 1)), "domain"),
        (theory.sample_complexity_rectangles, (0, 0.1), "epsilon"),
        (theory.best_stump, (np.empty((0, 1)), []), "points"),
        (theory.best_stump, ([[1], [2]], [1, -1]), "labels"),
        (theory.stump_error, ((1, 0, 1), [[1]], [1]), "stump"),
        (theory.stump_error, ((0, 0, 0), [[1]], [1]), "stump"),
    ],
)
def test_a_bad_argument_is_named(function, arguments, name):
    with pytest.raises(ValueError, match=f"^{name} must"):
        function(*arguments)
