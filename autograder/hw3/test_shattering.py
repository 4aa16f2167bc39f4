"""Question 3: labellings, growth and shattering."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_count, as_index_set, as_reals, as_sequence

from .strategies import Case, bits, examples, results


def table_of(rows):
    """From text such as "00 01 11"."""
    return np.array([bits(row) for row in rows.split()])


def cube(n):
    return np.array(list(product([0, 1], repeat=n)))


HANDOUT = table_of("000 001 011 111 110")
ONE_ROW = table_of("101")
REPEATS = table_of("01 01 10 01 10")
# Column 0 is shattered, but is in no larger shattered set.
DEAD_END = table_of("000 001 010 011 111")
# Only columns 0, 2 and 4 together are shattered.
SPREAD = np.insert(cube(3), [1, 2], 0, axis=1)
THRESHOLDS = np.tri(11, 10, -1, dtype=int)
LAST_TWO = np.hstack([np.zeros((4, 8), dtype=int), cube(2)])
# The last of 400 rows completes the labellings.
TALL = np.vstack([np.tile(cube(2)[:3], (133, 1)), [1, 1]])
# More labellings than a byte can count.
CROWDED = cube(9)[:400]


def count_case(table, columns):
    return Case((table, columns), theory.count_labellings(table, columns))


def growth_case(table, m):
    return Case((table, m), theory.growth_function(table, m))


def dimension_case(table):
    return Case((table,), len(theory.largest_shattered_set(table)))


@st.composite
def tables(draw):
    n = draw(st.integers(2, 5))
    masks = draw(st.lists(st.integers(0, 2**n - 1), min_size=3, max_size=14))
    return np.array(masks)[:, None] >> np.arange(n) & 1


@st.composite
def counts(draw):
    table = draw(tables())
    columns = st.lists(st.integers(0, table.shape[1] - 1), min_size=1, unique=True)
    return count_case(table, draw(columns))


@st.composite
def growths(draw):
    table = draw(tables())
    return growth_case(table, draw(st.integers(1, table.shape[1])))


def own_counts(own, table, column_sets):
    inputs = [(table, list(columns)) for columns in column_sets]
    return [as_count(count) for count in own.each(own.count_labellings, inputs)]


def assert_growth(student, own, case):
    table, m = case.arguments
    expected = case.expected
    if own:
        expected = max(own_counts(own, table, combinations(range(table.shape[1]), m)))
    assert as_count(student.growth_function(table, m)) == expected


def is_largest_by_own_counts(own, table, chosen):
    larger = combinations(range(table.shape[1]), len(chosen) + 1)
    count, *others = own_counts(own, table, [chosen, *larger])
    return (not chosen or count == 2 ** len(chosen)) and 2 ** (len(chosen) + 1) not in others


def assert_largest(student, own, case):
    (table,) = case.arguments
    chosen = sorted(as_index_set(student.largest_shattered_set(table)))
    are_columns = all(0 <= column < table.shape[1] for column in chosen)
    assert are_columns, "The set must hold indices of columns, counted from 0."
    if own and is_largest_by_own_counts(own, table, chosen):
        return
    is_shattered = len(set(map(tuple, table[:, chosen].tolist()))) == 2 ** len(chosen)
    assert is_shattered, "These columns are not shattered: no row gives them some labelling."
    assert len(chosen) == case.expected, "A larger set is shattered too. These are the sizes."


def assert_shattered_by_boxes(student, n):
    given_points = student.shattered_points(n)
    rows = as_sequence(list(given_points) if type(given_points) is set else given_points)
    assert len(rows) == 2 * n, "There must be 2n points. These are the counts."
    is_shattered = theory.is_shattered_by_boxes([as_reals(row, length=n) for row in rows])
    assert is_shattered, "One of the points is in every box that holds all the others."


@pytest.mark.points(3)
@settings(max_examples=25)
@given(case=counts())
@examples(count_case(HANDOUT, columns) for columns in ([0, 1], [2, 0], [1], [1, 2, 0]))
def test_count_labellings(student, case):
    """count_labellings is the number of different labellings of those columns."""
    assert as_count(student.count_labellings(*case.arguments)) == case.expected


COUNT_EDGES = [
    count_case(HANDOUT, []),
    count_case(table_of("0"), [0]),
    count_case(ONE_ROW, [2, 1]),
    count_case(REPEATS, [0, 1]),
    count_case(THRESHOLDS, list(range(10))),
    count_case(LAST_TWO, [9, 0, 8]),
    count_case(TALL, [0, 1]),
    count_case(CROWDED, list(range(9))),
]


@pytest.mark.points(2)
def test_count_labellings_at_the_edges(student):
    """count_labellings is right for 0 to 10 columns, repeated rows, and 1 or 400 rows."""
    for count, expected in results(student, student.count_labellings, COUNT_EDGES):
        assert as_count(count) == expected


@pytest.mark.points(3)
@pytest.mark.builds_on("count_labellings")
@settings(max_examples=20)
@given(case=growths())
@examples(
    [growth_case(HANDOUT, 2), growth_case(DEAD_END, 2), *(growth_case(SPREAD, m) for m in (2, 3))]
)
def test_growth_function(student, own, case):
    """growth_function is the most labellings of any m columns."""
    assert_growth(student, own, case)


@pytest.mark.points(2)
@pytest.mark.builds_on("count_labellings")
@pytest.mark.parametrize(
    "case",
    [
        *(growth_case(table, m) for table in (HANDOUT, ONE_ROW) for m in (0, 3)),
        *(growth_case(THRESHOLDS, m) for m in (2, 10)),
        growth_case(table_of("0 1"), 1),
        growth_case(REPEATS, 2),
        growth_case(LAST_TWO, 2),
        growth_case(TALL, 2),
    ],
)
def test_growth_function_at_the_edges(student, own, case):
    """growth_function is right from m = 0 to all the columns, in small and large tables."""
    assert_growth(student, own, case)


@pytest.mark.points(4)
@pytest.mark.builds_on("count_labellings")
@settings(max_examples=20)
@given(case=tables().map(dimension_case))
@examples(map(dimension_case, [HANDOUT, DEAD_END, DEAD_END[:, ::-1], SPREAD]))
def test_largest_shattered_set(student, own, case):
    """largest_shattered_set is shattered, and no larger set is."""
    assert_largest(student, own, case)


@pytest.mark.points(2)
@pytest.mark.builds_on("count_labellings")
@pytest.mark.parametrize(
    "case",
    [
        *map(dimension_case, [table_of("1"), table_of("0 1"), table_of("10 10 10"), ONE_ROW]),
        *map(dimension_case, [REPEATS, cube(2), cube(5), cube(4)[1:], LAST_TWO, TALL]),
    ],
)
def test_largest_shattered_set_at_the_edges(student, own, case):
    """largest_shattered_set is right where no column is shattered, or all are, in any table."""
    assert_largest(student, own, case)


@pytest.mark.points(2)
@pytest.mark.parametrize("n", [1, 2])
def test_points_on_the_line_and_plane(student, n):
    """shattered_points gives 2n points that boxes shatter, for n = 1 and 2."""
    assert_shattered_by_boxes(student, n)


@pytest.mark.points(2)
@pytest.mark.parametrize("n", range(3, 11))
def test_points_in_higher_dimensions(student, n):
    """shattered_points gives 2n points that boxes shatter, for n from 3 to 10."""
    assert_shattered_by_boxes(student, n)
