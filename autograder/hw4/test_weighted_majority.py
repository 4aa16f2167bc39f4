"""Question 2: weighted majority."""

import pytest
from hypothesis import example, given, settings

from pacgrade import theory
from pacgrade.checks import close_to

from . import play
from .adversaries import AgainstExperts
from .strategies import betas, expert_games, expert_lesson, expert_lessons, whole_numbers

HANDOUT = [([1, 0, 0], 1), ([1, 1, 0], 1), ([1, 0, 0], 0)]
TOGETHER = [expert_lesson(3, 0.25, [([1, 0, 0], 1)]), expert_lesson(3, 0.9, [([1, 0, 0], 0)] * 2)]


@pytest.mark.points(4)
@settings(max_examples=3)
@given(adversary=expert_games)
@example(adversary=AgainstExperts(3, 0.5, k=1, rounds=6))
@example(adversary=AgainstExperts(7, 0.7, k=2, rounds=9))
def test_weighs_votes_against_an_adversary(student, adversary):
    """WeightedMajority sides with the greater weight, before it sees each label."""
    play.assert_follows_the_rule(student.WeightedMajority, adversary)


@pytest.mark.points(3)
@pytest.mark.parametrize(
    "adversary",
    [
        AgainstExperts(1, 0.5, k=0, rounds=2),
        AgainstExperts(4, 0.5, k=0, rounds=8),
        AgainstExperts(16, 0.1, k=1, rounds=14),
    ],
)
def test_weighted_majority_meets_its_bound(student, adversary):
    """No adversary draws more mistakes from WeightedMajority than inequality (2) allows."""
    play.assert_meets_the_bound(student.WeightedMajority, adversary)


@pytest.mark.points(4)
@settings(max_examples=5)
@given(lesson=expert_lessons)
@example(lesson=expert_lesson(3, 0.5, HANDOUT))
@example(lesson=expert_lesson(1, 0.5, [([1], 0), ([0], 0)]))
@example(lesson=expert_lesson(5, 0.5, 0))
@example(lesson=expert_lesson(6, 0.3, 5, seed=1))
@example(lesson=expert_lesson(8, 0.8, 8, seed=2))
@example(lesson=expert_lesson(100, 0.99, 4))
def test_update_shrinks_the_wrong_experts(student, lesson):
    """update multiplies each wrong expert's weight by β in every round, for 1 to 100 experts."""
    play.assert_learns(student, student.WeightedMajority, lesson)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    "lesson",
    [
        expert_lesson(2, 0.01, [([1, 0], 1)] * 20 + [([1, 0], 0)] * 19),
        expert_lesson(3, 0.01, [([1, 0, 0], 1)] + [([0, 0, 0], 1)] * 165),
    ],
)
def test_tiny_weights(student, lesson):
    """The vote is still right when weights are tiny, or too small for a float."""
    play.assert_learns(student, student.WeightedMajority, lesson)


@pytest.mark.points(1)
def test_weighted_majority_learners_share_no_state(student):
    """Two WeightedMajority learners can be alive at once, and predict changes nothing."""
    play.assert_share_no_state(student, student.WeightedMajority, TOGETHER)


@pytest.mark.points(4)
@settings(max_examples=10)
@given(n=whole_numbers(6), k=whole_numbers(6), beta=betas)
@example(n=3, k=1, beta=0.5)
@example(n=1, k=0, beta=0.5)
@example(n=10, k=0, beta=0.25)
@example(n=1, k=10**6, beta=0.01)
@example(n=10**6, k=7, beta=0.99)
def test_weighted_majority_bound(student, n, k, beta):
    """weighted_majority_bound is (k ln(1/β) + ln n) / ln(2/(1 + β)), not rounded."""
    expected = theory.weighted_majority_bound(n, k, beta)
    assert student.weighted_majority_bound(n, k, beta) == close_to(expected)
