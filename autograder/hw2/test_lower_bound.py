"""Question 6: the counting lower bound, from both sides of the game."""

from itertools import product
from math import log, log1p
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_count, as_index_set, as_label, as_object, as_sequence, ceiling_of

from .strategies import answers, deltas, epsilons, point, rows, whole_numbers

POWERS = rows(
    theory.counting_lower_bound,
    [(1,), (2,), (3,), (10**1000,)]
    + [(2**power + step,) for power in (2, 29, 53, 64, 1024, 3000) for step in (-1, 0, 1)],
)


class Game(NamedTuple):
    table: np.ndarray
    columns: list
    """For each point, the hypotheses that label it 1, as a bit mask."""
    questions: list


def game_of(width, hypotheses, questions):
    table = np.array([point(mask, width) for mask in hypotheses])
    columns = [sum(bit << h for h, bit in enumerate(column)) for column in table.T.tolist()]
    return Game(table, columns, list(questions))


@st.composite
def games(draw):
    width = draw(st.integers(2, 6))
    hypotheses = draw(st.lists(st.integers(0, 2**width - 1), min_size=3, max_size=14, unique=True))
    again = draw(st.lists(st.integers(0, width - 1), max_size=3))
    return game_of(width, hypotheses, draw(st.permutations([*range(width), *again])))


HANDOUT = game_of(3, [0b001, 0b101, 0b011, 0b010, 0b110], [0, 1, 2, 0, 1, 2])
THRESHOLDS = game_of(8, [2**t - 1 for t in range(9)], [3, 5, 6, 4, 7, 0, 3])
# Whichever way the first tie goes, the majority of what is left is not that of the whole table.
TURNING = game_of(3, [0b000, 0b010, 0b110, 0b001, 0b011, 0b101], [0, 1, 2, 1, 0])


def assert_defends(student, *games):
    """One adversary for each game, all alive at once and questioned in turn."""
    adversaries = [as_object(student.Adversary(game.table.copy())) for game in games]
    possible = [2 ** len(game.table) - 1 for game in games]
    for turn in zip(*(game.questions for game in games), strict=True):
        for i, x in enumerate(turn):
            before, column = possible[i].bit_count(), games[i].columns[x]
            possible[i] &= column if as_label(adversaries[i].answer(x)) else ~column
            after = possible[i].bit_count()
            keeps_half = 2 * after >= before
            assert keeps_half, f"The last answer keeps {after} of {before} possible hypotheses."


def assert_identifies(student, n, ties):
    """The adversary answers for the larger group. Bit q of `ties` settles a tie at question q."""
    possible, history = np.arange(2**n), []

    def ask(x):
        nonlocal possible
        is_within_budget = len(history) < n
        assert is_within_budget, f"The learner asked more than n = {n} questions."
        bits = [as_label(bit) for bit in as_sequence(x, length=n)]
        says_one = possible & ~sum(bit << i for i, bit in enumerate(bits)) == 0
        lead = 2 * np.count_nonzero(says_one) - len(possible)
        label = int(lead > 0) if lead else ties >> len(history) & 1
        possible = possible[says_one == label]
        history.append((bits, label))
        return label

    indices = as_index_set(student.identify_conjunction(n, ask))
    is_certain = len(possible) == 1
    assert is_certain, f"{len(possible)} conjunctions are still possible after the last question."
    target = set(np.flatnonzero(point(int(possible[0]), n)).tolist())
    assert indices == target, f"The questions and their answers were {history}."


def thresholds(epsilon, delta):
    return log(delta) / log1p(-epsilon)


THRESHOLD_EDGES = rows(
    thresholds,
    [
        *product([0.5, 0.001], [0.5, 1e-9]),
        # Just past and just short of a whole number: no fudge survives.
        *((0.1, 0.9 ** (30 * (1 + side))) for side in (1e-10, -1e-10)),
    ],
)


@pytest.mark.points(1)
@settings(max_examples=15)
@given(size=whole_numbers(6))
@example(size=5)
def test_labels_needed(student, size):
    """labels_needed is the least whole q with 2^q ≥ |H|."""
    assert as_count(student.labels_needed(size)) == theory.counting_lower_bound(size)


@pytest.mark.points(2)
def test_labels_needed_at_the_edges(student):
    """labels_needed is exact at and beside powers of 2, however large."""
    for labels, expected in answers(student, student.labels_needed, POWERS):
        assert as_count(labels) == expected


@pytest.mark.points(3)
@settings(max_examples=20)
@given(game=games())
@example(game=HANDOUT)
@example(game=THRESHOLDS)
@example(game=TURNING)
def test_adversary(student, game):
    """Each of the Adversary's answers keeps at least half of the hypotheses still possible."""
    assert_defends(student, game)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    "game",
    [
        game_of(1, [0], [0, 0]),
        game_of(1, [1], [0, 0]),
        game_of(1, [0, 1], [0, 0, 0]),
        game_of(8, range(256), [*range(8), 7, 0]),
        # Majorities of one, each way.
        game_of(8, range(1, 256), [7, 0, 7]),
        game_of(8, range(255), [7, 0, 7]),
        game_of(64, [2**t - 1 for t in range(65)], [63, 0, 31, 47, 39, 35, 33, 32, 34, 63]),
    ],
)
def test_adversary_at_the_edges(student, game):
    """The Adversary is right for the smallest and largest tables, and for repeated questions."""
    assert_defends(student, game)


@pytest.mark.points(1)
def test_adversaries_share_no_state(student):
    """Two adversaries can be alive at once."""
    other = game_of(3, [0b110, 0b010, 0b100, 0b101, 0b001], HANDOUT.questions)
    assert_defends(student, HANDOUT, other)


@pytest.mark.points(3)
@settings(max_examples=6)
@given(n=st.integers(2, 7), ties=st.integers(0, 2**7 - 1))
@example(n=4, ties=0b0110)
@example(n=3, ties=0b001)
def test_identifies_the_conjunction(student, n, ties):
    """identify_conjunction names the target in at most n questions, against an adversary."""
    assert_identifies(student, n, ties)


@pytest.mark.points(1)
@pytest.mark.parametrize(("n", "ties"), [(1, 0), (1, 1), (10, 0), (10, 2**10 - 1)])
def test_identifies_at_the_edges(student, n, ties):
    """identify_conjunction finds the empty and the full conjunction, with 1 or 10 variables."""
    assert_identifies(student, n, ties)


@pytest.mark.points(2)
@settings(max_examples=20)
@given(epsilon=epsilons, delta=deltas)
@example(epsilon=0.01, delta=0.05)
def test_threshold_sample_size(student, epsilon, delta):
    """threshold_sample_size is the least whole m with (1 − ε)^m ≤ δ."""
    assert student.threshold_sample_size(epsilon, delta) == ceiling_of(thresholds(epsilon, delta))


@pytest.mark.points(1)
def test_threshold_sample_size_at_the_edges(student):
    """threshold_sample_size is right at the ends of each range, and near whole numbers."""
    for size, bound in answers(student, student.threshold_sample_size, THRESHOLD_EDGES):
        assert size == ceiling_of(bound)
