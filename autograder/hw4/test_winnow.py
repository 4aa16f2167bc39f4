"""Question 3: Winnow."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import close_to

from . import play
from .strategies import whole_numbers, winnow_game, winnow_games, winnow_lesson, winnow_lessons

TOGETHER = [winnow_lesson(5, 6, seed=1), winnow_lesson(5, 6, seed=2), winnow_lesson(3, 3, seed=3)]


@pytest.mark.points(4)
@settings(max_examples=3)
@given(adversary=winnow_games)
@example(adversary=winnow_game(4, 2, seed=0, rounds=8))
@example(adversary=winnow_game(11, 2, seed=1, rounds=14))
def test_winnow_against_an_adversary(student, adversary):
    """Winnow compares the weighted sum with n, before it sees each label."""
    play.assert_follows_the_rule(student.Winnow, adversary)


@pytest.mark.points(3)
@pytest.mark.parametrize(
    "adversary",
    [winnow_game(6, 0, seed=0), winnow_game(16, 2, seed=0), winnow_game(128, 1, seed=0)],
)
def test_winnow_meets_its_bound(student, adversary):
    """No adversary draws more than 2 + 3r(1 + lg n) mistakes from Winnow."""
    play.assert_meets_the_bound(student.Winnow, adversary)


@pytest.mark.points(3)
@settings(max_examples=5)
@given(lesson=winnow_lessons)
@example(lesson=winnow_lesson(3, 0, seed=0))
@example(lesson=winnow_lesson(5, 10, seed=4))
@example(lesson=winnow_lesson(8, 20, seed=5))
@example(lesson=winnow_lesson(128, 8, seed=0))
def test_update_doubles_and_halves(student, lesson):
    """On a mistake, update doubles or halves the weights of the variables that are on."""
    play.assert_learns(student, student.Winnow, lesson)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    "lesson", [winnow_lesson(n, count, 0, opens_with_a_tie=True) for n, count in [(1, 0), (6, 3)]]
)
def test_winnow_corrects_a_wrong_guess_at_a_tie(student, lesson):
    """Winnow may predict either label at a tie, and learns if that was a mistake."""
    play.assert_learns(student, student.Winnow, lesson)


@pytest.mark.points(1)
def test_winnow_learners_share_no_state(student):
    """Several Winnow learners can be alive at once, and predict changes nothing."""
    play.assert_share_no_state(student, student.Winnow, TOGETHER)


@pytest.mark.points(3)
@settings(max_examples=8)
@given(sizes=st.tuples(whole_numbers(9), whole_numbers(3)).map(sorted))
@example(sizes=(2, 4))
@example(sizes=(0, 1))
@example(sizes=(1, 1))
@example(sizes=(3, 1000))
@example(sizes=(10**9, 10**9))
def test_winnow_bound(student, sizes):
    """winnow_bound is 2 + 3r(1 + lg n), not rounded."""
    r, n = sizes
    assert student.winnow_bound(n, r) == close_to(theory.winnow_bound(n, r))
