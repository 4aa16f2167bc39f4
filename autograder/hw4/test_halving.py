"""Question 1: Halving, its bound, and the best that any learner can do."""

import pytest
from hypothesis import example, given, settings

from pacgrade import theory
from pacgrade.checks import as_count

from . import play
from .adversaries import AgainstHalving
from .strategies import (
    all_labellings,
    halving_games,
    halving_lesson,
    halving_lessons,
    random_table,
    singletons,
    table_of,
    tables,
    thresholds,
    whole_numbers,
    with_dimension,
)

HANDOUT = thresholds(4)
TOGETHER = [halving_lesson(HANDOUT, 0, [0]), halving_lesson(HANDOUT, 4, [3])]
# Opening with the one even split forces 2 mistakes, where another opening forces 3.
LOPSIDED = table_of(
    "00001", "00010", "00100", "01001", "01010", "01011", "01111", "10101", "10111", "11011"
)


@pytest.mark.points(4)
@settings(max_examples=3)
@given(adversary=halving_games)
@example(adversary=AgainstHalving(HANDOUT))
@example(adversary=AgainstHalving(random_table(13, 6, 1)))
def test_votes_against_an_adversary(student, adversary):
    """Halving predicts the majority of the version space, before it sees each label."""
    play.assert_follows_the_rule(student.Halving, adversary)


@pytest.mark.points(3)
@pytest.mark.parametrize(
    "adversary",
    [
        AgainstHalving(table)
        for table in (singletons(8), 1 - singletons(8), thresholds(15), all_labellings(4))
    ],
)
def test_halving_meets_its_bound(student, adversary):
    """No adversary draws more than lg|H| mistakes from Halving."""
    play.assert_meets_the_bound(student.Halving, adversary)


@pytest.mark.points(4)
@settings(max_examples=6)
@given(lesson=halving_lessons())
@example(lesson=halving_lesson(HANDOUT, 1, [0, 3]))
@example(lesson=halving_lesson(thresholds(8), 3, [7, 6, 5]))
@example(lesson=halving_lesson(thresholds(8), 6, [0, 1, 1, 2]))
@example(lesson=halving_lesson(table_of("0"), 0, [0]))
@example(lesson=halving_lesson(table_of("1"), 0, []))
@example(lesson=halving_lesson(table_of("011", "101", "100"), 0, []))
@example(lesson=halving_lesson(random_table(256, 16, 0), 255, [15]))
def test_update_removes_the_wrong_hypotheses(student, lesson):
    """update removes every hypothesis that the label refutes, in classes of 1 to 256."""
    play.assert_learns(student, student.Halving, lesson)


@pytest.mark.points(1)
def test_halving_learners_share_no_state(student):
    """Two Halving learners can be alive at once, and predict changes nothing."""
    play.assert_share_no_state(student, student.Halving, TOGETHER)


@pytest.mark.points(3)
@settings(max_examples=8)
@given(size=whole_numbers(9))
@example(size=1)
@example(size=2)
@example(size=7)
@example(size=8)
@example(size=2**29 - 1)
@example(size=2**29)
@example(size=10**9)
def test_halving_bound(student, size):
    """halving_bound is lg|H| rounded down, from 1 hypothesis to 10^9."""
    assert as_count(student.halving_bound(size)) == theory.halving_bound(size)


@pytest.mark.points(4)
@settings(max_examples=8)
@given(case=tables(9, 4).map(with_dimension))
@example(case=with_dimension(HANDOUT))
@example(case=with_dimension(singletons(4)))
@example(case=with_dimension(1 - singletons(4)))
@example(case=with_dimension(all_labellings(3)))
def test_littlestone_dimension(student, case):
    """littlestone_dimension is the number of mistakes that the best adversary can force."""
    table, dimension = case
    assert as_count(student.littlestone_dimension(table)) == dimension


@pytest.mark.points(3)
@pytest.mark.parametrize(
    ("table", "dimension"),
    [
        with_dimension(table)
        for table in (
            table_of("0"),
            table_of("101"),
            table_of("0", "1"),
            table_of("1000000", "1000001"),
            thresholds(7),
            all_labellings(4),
            LOPSIDED,
        )
    ],
)
def test_littlestone_dimension_at_the_edges(student, table, dimension):
    """littlestone_dimension is right for 1 to 16 hypotheses, and where an even split is a trap."""
    assert as_count(student.littlestone_dimension(table)) == dimension
