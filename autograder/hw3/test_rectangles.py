"""Question 1: the tightest rectangle and its true error."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_reals, close_to

from .strategies import Case, bits, examples, floats, results, scales, scattered

DOMAIN = (0, 10, 0, 5)
CONCEPT = (1, 5, 1, 4)
WIDEST = (-1000, 1000, -1000, 1000)


def fit_case(concept, points):
    points = floats(points).reshape(-1, 2)
    labels = bits(theory.rectangle_labels(concept, points))
    return Case((points, labels), theory.tightest_rectangle(points, labels))


def error_case(hypothesis, concept, domain=DOMAIN):
    arguments = tuple(box and tuple(map(float, box)) for box in (hypothesis, concept, domain))
    return Case(arguments, theory.rectangle_error(*arguments))


def long_fit():
    """500 points, of which the last alone decides two sides."""
    points = floats([scattered(500, 37, 1009), scattered(500, 91, 1013)]).T / 10
    points[-1] = (90.125, 9.875)
    return fit_case((20, 90.125, 9.875, 70), points)


@st.composite
def fits(draw):
    scale = draw(scales)
    points = draw(st.lists(st.tuples(scale, scale), min_size=2, max_size=10))
    # A concept around some of the points, so that there are positive ones.
    xs, ys = zip(*draw(st.lists(st.sampled_from(points), min_size=2, max_size=4)), strict=True)
    return fit_case((min(xs), max(xs), min(ys), max(ys)), points)


@st.composite
def errors(draw, *, inside):
    side = st.lists(draw(scales), min_size=2, max_size=2, unique=True).map(sorted)
    boxes = [(*draw(side), *draw(side)) for _ in range(3)]
    lefts, rights, bottoms, tops = zip(*boxes, strict=True)
    domain = (min(lefts), max(rights), min(bottoms), max(tops)) if inside else boxes[2]
    return error_case(boxes[0], boxes[1], domain)


def assert_rectangle(rectangle, expected):
    if expected is None:
        assert rectangle is None
    else:
        assert as_reals(rectangle, length=4) == close_to(expected)


@pytest.mark.points(4)
@settings(max_examples=25)
@given(case=fits())
@examples(
    [
        fit_case(CONCEPT, [(2, 1), (0, 2), (4, 3), (7, 3), (3, 4)]),
        fit_case((-5, -1, -9, -6), [(0, 0), (-2.5, -7), (-4, -6.25), (-1.5, -8)]),
    ]
)
def test_tightest_fit(student, case):
    """tightest_rectangle is the smallest rectangle around the positive points."""
    assert_rectangle(student.tightest_rectangle(*case.arguments), case.expected)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    "case",
    [
        fit_case(CONCEPT, [(2, 3)]),
        fit_case((0, 0, 0, 0), [(1, 1), (0, 0), (0, 0)]),
        fit_case(CONCEPT, [(2, 3), (9, 9), (2, 1)]),
        fit_case(CONCEPT, [(4, 3), (2, 3)]),
        fit_case(WIDEST, [(1000, -1000)]),
        fit_case(WIDEST, [(-1000, 1000)]),
        fit_case(WIDEST, [(0.000123, 0.000456), (0.000789, 0.000321)]),
        long_fit(),
    ],
)
def test_tightest_fit_at_the_edges(student, case):
    """tightest_rectangle is right for a point, a segment, extreme values and 500 examples."""
    assert_rectangle(student.tightest_rectangle(*case.arguments), case.expected)


ONE_POSITIVE_OR_NONE = [
    fit_case(CONCEPT, points) for points in ([(2, 2)], [(0, 0)], [(7, 1), (0, 3)], [])
]


@pytest.mark.points(1)
def test_no_positive_example(student):
    """tightest_rectangle is None just when no example is positive."""
    for rectangle, expected in results(student, student.tightest_rectangle, ONE_POSITIVE_OR_NONE):
        assert_rectangle(rectangle, expected)


NESTED = [
    error_case((2, 4, 1, 4), CONCEPT),
    error_case(CONCEPT, (2, 4, 1, 4)),
    error_case(CONCEPT, CONCEPT),
    error_case((0.213, 0.787, 0.331, 0.799), (0.2, 0.8, 0.3, 0.8), (0, 1, 0, 1)),
    error_case((-3, -2, 4, 5), (-4, -1, 3, 5), (-5, -1, 2, 8)),
    error_case((0, 1, 0, 1), WIDEST, WIDEST),
]


@pytest.mark.points(2)
def test_error_of_nested_rectangles(student):
    """rectangle_error is right where one rectangle holds the other."""
    for error, expected in results(student, student.rectangle_error, NESTED):
        assert error == close_to(expected)


@pytest.mark.points(3)
@settings(max_examples=25)
@given(case=errors(inside=True))
@examples(
    error_case(hypothesis, CONCEPT)
    for hypothesis in [(3, 7, 2, 5), (2, 3, 0, 5), (6, 9, 1, 4), (1, 5, 4.5, 5), (7, 9, 4.5, 5)]
)
def test_error_of_any_two(student, case):
    """rectangle_error is right for rectangles that overlap, cross or lie apart."""
    assert student.rectangle_error(*case.arguments) == close_to(case.expected)


WITHOUT_AREA = [
    error_case(None, CONCEPT),
    error_case((2, 4, 1, 4), None),
    error_case(None, None),
    error_case(None, DOMAIN),
    error_case((2, 2, 3, 3), CONCEPT),
    error_case(CONCEPT, (0, 9, 2, 2)),
]


@pytest.mark.points(2)
def test_error_of_empty_rectangles(student):
    """rectangle_error is right for None, and for rectangles with no area."""
    for error, expected in results(student, student.rectangle_error, WITHOUT_AREA):
        assert error == close_to(expected)


@pytest.mark.points(2)
@settings(max_examples=15)
@given(case=errors(inside=False))
@examples(
    [
        error_case((-2, 3, -1, 2), CONCEPT),
        error_case(CONCEPT, (4, 12, 3, 9)),
        error_case((11, 12, 6, 8), CONCEPT),
        error_case((8, 14, 1, 3), (9, 13, 2, 7)),
        error_case(None, WIDEST),
        error_case(WIDEST, None),
    ]
)
def test_error_beyond_the_domain(student, case):
    """rectangle_error counts nothing outside the domain."""
    assert student.rectangle_error(*case.arguments) == close_to(case.expected)
