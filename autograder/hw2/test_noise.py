"""Question 5: true ERM under noise. Many answers are right, so each is judged by its mistakes."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacgrade import theory
from pacgrade.checks import as_index_set, as_label, as_sequence

from .strategies import point


class Sample(NamedTuple):
    n: int
    examples: list
    mistakes: list
    """Of each conjunction, by bit mask."""


def sample_of(n, labelled_masks):
    examples = [(point(mask, n), label) for mask, label in labelled_masks]
    return Sample(n, examples, theory.conjunction_mistakes(examples, n).tolist())


@st.composite
def noisy_samples(draw):
    """About half of the points fit the target, and a quarter of the labels are flipped."""
    n = draw(st.integers(1, 6))
    masks = st.integers(0, 2**n - 1)
    target, labelled = draw(masks), []
    for mask, fits, luck in draw(
        st.lists(st.tuples(masks, st.booleans(), st.integers(0, 3)), min_size=3, max_size=16)
    ):
        x = mask | target if fits else mask
        labelled.append((x, int(x & target == target) ^ (luck == 3)))
    return sample_of(n, labelled)


def hidden_target(n, target):
    """Only the target is best, and no step towards it from either end is a gain."""
    everything = 2**n - 1
    inside = [1 << i for i in range(n) if target >> i & 1]
    labelled = [(everything ^ bit, 0) for bit in inside] + [(0, 1)] * (len(inside) - 1)
    return sample_of(n, [*labelled, (target, 1)])


def long_sample():
    """200 examples, of which the last decides between {7} and {0, 7}."""
    labelled = [(0xFE, 0), (0x80, 1)] * 60 + [(0x81, 1), (0x7F, 0)] * 39
    return sample_of(8, [*labelled, (0x7F, 0), (0x80, 1)])


def assert_is_best(student, sample):
    indices = as_index_set(student.best_conjunction(sample.examples, sample.n))
    are_variables = all(0 <= i < sample.n for i in indices)
    assert are_variables, "Each index must be from 0 to n - 1."
    made, fewest = sample.mistakes[sum(1 << i for i in indices)], min(sample.mistakes)
    is_best = made == fewest
    assert is_best, f"This conjunction gets {made} of the examples wrong. The best gets {fewest}."


def assert_is_a_trap(student, n, m):
    copies = Counter()
    for pair in as_sequence(student.elimination_trap(n, m), length=m):
        x, label = as_sequence(pair, length=2)
        copies[tuple(map(as_label, as_sequence(x, length=n))), as_label(label)] += 1
    masks = np.array([sum(bit << i for i, bit in enumerate(x)) for x, _ in copies])
    labels = np.array([label for _, label in copies])
    conjunctions = np.arange(2**n)[:, None]
    mistakes = ((masks & conjunctions == conjunctions) != labels) @ list(copies.values())

    made = mistakes[np.bitwise_and.reduce(masks[labels == 1], initial=2**n - 1)]
    is_trapped = made == m - 1
    assert is_trapped, f"Elimination gets {made} of these examples wrong, not {m - 1}."
    can_do_well = mistakes.min() == 1
    assert can_do_well, f"The best conjunction gets {mistakes.min()} of them wrong, not 1."


@pytest.mark.points(4)
@settings(max_examples=30)
@given(sample=noisy_samples())
@example(sample=sample_of(2, [(0b00, 1), (0b01, 0), (0b10, 0)]))
@example(sample=sample_of(3, [(0b011, 1), (0b011, 1), (0b100, 1), (0b001, 0), (0b110, 0)]))
def test_best_conjunction(student, sample):
    """best_conjunction returns a conjunction with the fewest mistakes on noisy labels."""
    assert_is_best(student, sample)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    "sample",
    [
        sample_of(2, [(0b00, 1)] * 3 + [(0b01, 0), (0b10, 0)] * 2),
        sample_of(2, [(0b00, 1)] * 3 + [(0b01, 0), (0b10, 0)]),
        hidden_target(5, 0b10101),
        hidden_target(8, 0b11011010),
    ],
)
def test_best_conjunction_is_not_greedy(student, sample):
    """best_conjunction is right where changing one variable at a time gets stuck."""
    assert_is_best(student, sample)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    "sample",
    [
        sample_of(1, []),
        sample_of(8, []),
        sample_of(1, [(0, 1)]),
        sample_of(1, [(0, 0)]),
        sample_of(2, [(0b11, 0)] * 3 + [(0b01, 0), (0b10, 0)]),
        sample_of(1, [(0, 1), (0, 1), (0, 0)]),
        sample_of(1, [(0, 0), (0, 0), (0, 1)]),
        sample_of(8, [(0xFF ^ 1 << i, 0) for i in range(8)]),
        long_sample(),
    ],
)
def test_best_conjunction_at_the_edges(student, sample):
    """best_conjunction is right for 0 to 200 examples, repeated points, and no or all variables."""
    assert_is_best(student, sample)


@pytest.mark.points(3)
@pytest.mark.parametrize(("n", "m"), [(2, 3), (3, 4), (3, 7), (5, 10), (6, 5)])
def test_trap(student, n, m):
    """On elimination_trap, elimination makes m − 1 mistakes where one is possible."""
    assert_is_a_trap(student, n, m)


@pytest.mark.points(1)
@pytest.mark.parametrize(("n", "m"), [(1, 3), (1, 20), (2, 9), (8, 3), (8, 200)])
def test_trap_at_the_edges(student, n, m):
    """elimination_trap is right for 1 to 8 variables, and 3 to 200 examples."""
    assert_is_a_trap(student, n, m)
