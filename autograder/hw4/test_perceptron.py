"""Question 4: the perceptron."""

import pytest
from hypothesis import example, given, settings

from pacgrade.checks import close_to

from . import play
from .strategies import (
    axes_game,
    margin_of,
    margins,
    perceptron_game,
    perceptron_games,
    perceptron_lesson,
    perceptron_lessons,
    random_margin,
)

TOGETHER = [perceptron_lesson(2, 3, seed=1), perceptron_lesson(2, 3, seed=2)]


@pytest.mark.points(4)
@settings(max_examples=3)
@given(adversary=perceptron_games)
@example(adversary=axes_game(2))
@example(adversary=perceptron_game(3, seed=0, rounds=12))
def test_perceptron_against_an_adversary(student, adversary):
    """Perceptron predicts by the sign of w·x, before it sees each label."""
    play.assert_follows_the_rule(student.Perceptron, adversary)


@pytest.mark.points(3)
@pytest.mark.parametrize(
    "adversary",
    [axes_game(6), perceptron_game(2, seed=0, margin=0.5), perceptron_game(5, seed=0, margin=0.75)],
)
def test_perceptron_meets_its_bound(student, adversary):
    """No adversary draws more than (R/γ)² mistakes from Perceptron."""
    play.assert_meets_the_bound(student.Perceptron, adversary)


@pytest.mark.points(4)
@settings(max_examples=5)
@given(lesson=perceptron_lessons)
@example(lesson=perceptron_lesson(1, 0, seed=0))
@example(lesson=perceptron_lesson(2, 0, seed=0))
@example(lesson=perceptron_lesson(2, 8, seed=3))
@example(lesson=perceptron_lesson(3, 16, seed=4))
@example(lesson=perceptron_lesson(20, 6, seed=0, reach=10))
def test_update_adds_and_subtracts(student, lesson):
    """On a mistake, a wrong guess at a tie included, update adds or subtracts the point."""
    play.assert_learns(student, student.Perceptron, lesson)


@pytest.mark.points(1)
def test_perceptrons_share_no_state(student):
    """Two perceptrons can be alive at once, and predict changes nothing."""
    play.assert_share_no_state(student, student.Perceptron, TOGETHER)


@pytest.mark.points(3)
@settings(max_examples=8)
@given(case=margins)
@example(case=margin_of([[2, 1], [2, -3], [-1, 2]], [3, 4]))
@example(case=margin_of([[3, 4], [-0.5, 1], [1, 0]], [1, 0]))
def test_perceptron_bound(student, case):
    """perceptron_bound is (R/γ)², whatever the length of the separator."""
    assert student.perceptron_bound(case.examples, case.separator) == close_to(case.bound)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    "case",
    [
        margin_of([[0.25]], [10]),
        margin_of([[-10, 1], [-3, 0]], [0.25, 0]),
        margin_of([[10, -9.75], [10, 10]], [10, 10]),
        random_margin(20, 100, seed=0, reach=10),
    ],
)
def test_perceptron_bound_at_the_edges(student, case):
    """perceptron_bound is right with one example, one label, a thin margin or 20 dimensions."""
    assert student.perceptron_bound(case.examples, case.separator) == close_to(case.bound)
