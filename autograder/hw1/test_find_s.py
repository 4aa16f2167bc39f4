"""Question 3: Find-S in the mistake-bound model."""

import pytest
from hypothesis import example, given, settings

from pacgrade.checks import as_count, as_label, as_object, as_sequence

from .strategies import (
    MOST_VARIABLES,
    count_differences,
    long_stream,
    one_bit_at_a_time,
    stream_of,
    streams,
)

ALL_ONES = 2**MOST_VARIABLES - 1
HANDOUT = stream_of(3, [(0b110, 0), (0b011, 1), (0b001, 1), (0b011, 1)])
EDGES = [
    stream_of(1, []),
    stream_of(1, [(0, 0), (1, 0)]),
    stream_of(1, [(0, 1), (1, 0), (0, 1)]),
    stream_of(1, [(1, 1), (0, 0)]),
    stream_of(1, [(1, 1), (0, 1), (1, 1), (0, 1)]),
    stream_of(2, [(0b01, 0), (0b00, 1), (0b00, 1), (0b10, 1), (0b00, 1)]),
    stream_of(2, [(0b00, 1), (0b11, 1), (0b01, 1), (0b10, 1)]),
    stream_of(MOST_VARIABLES, []),
    stream_of(MOST_VARIABLES, [(ALL_ONES, 1), (ALL_ONES >> 1, 1), (0, 0)], MOST_VARIABLES),
    stream_of(MOST_VARIABLES, [(0, 1), (1 << 39, 0), (1 << 33, 1)], MOST_VARIABLES),
    stream_of(MOST_VARIABLES, one_bit_at_a_time(MOST_VARIABLES)),
    long_stream(4),
]


def play(learner, examples):
    """Yield each prediction before the learner is sent the label."""
    for x, label in examples:
        yield as_label(learner.predict(x))
        learner.update(x, label)


def assert_predicts(student, learner, probes):
    labels = student.each(learner.predict, [[x] for x, _ in probes])
    for label, (_, expected) in zip(labels, probes, strict=True):
        assert as_label(label) == expected


def assert_ends_right(student, stream):
    learner = as_object(student.FindS(stream.n))
    student.each(learner.update, stream.examples)
    assert_predicts(student, learner, stream.probes)


def assert_counts(student, own, stream):
    mistakes = stream.mistakes
    if own:
        guesses = list(play(as_object(own.FindS(stream.n)), stream.examples))
        mistakes = count_differences(guesses, stream.examples)
    assert as_count(student.count_mistakes(stream.n, stream.examples)) == mistakes


@pytest.mark.points(5)
@settings(max_examples=20)
@given(stream=streams())
@example(stream=HANDOUT)
def test_predicts_before_each_label(student, stream):
    """FindS predicts as Find-S does, example by example, before it sees each label."""
    learner = as_object(student.FindS(stream.n))
    for prediction, expected in zip(
        play(learner, stream.examples), stream.predictions, strict=True
    ):
        assert prediction == expected


@pytest.mark.points(4)
@settings(max_examples=30)
@given(stream=streams())
@example(stream=HANDOUT)
def test_updates_drop_the_falsified_literals(student, stream):
    """update drops just the literals that a positive example falsifies, with no predict first."""
    assert_ends_right(student, stream)


@pytest.mark.points(2)
@pytest.mark.parametrize("stream", EDGES)
def test_learner_at_the_edges(student, stream):
    """FindS is right with no examples, no positive one, 500 of them, and 1 or 40 variables."""
    assert_ends_right(student, stream)


@pytest.mark.points(2)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (stream_of(2, [(0b01, 1), (0b11, 1)]), stream_of(2, [(0b10, 1), (0b01, 0)])),
        (stream_of(2, [(0b01, 1), (0b10, 1)]), stream_of(2, [(0b11, 0), (0b00, 1)])),
        (stream_of(1, [(0, 1), (1, 0)]), stream_of(3, [(0b101, 1), (0b100, 1)])),
        (stream_of(3, [(0b110, 1), (0b010, 1)]), stream_of(1, [(1, 0), (0, 0)])),
    ],
)
def test_learners_share_no_state(student, first, second):
    """Two learners can be alive at once, and predict changes nothing."""
    learners = [(as_object(student.FindS(stream.n)), stream) for stream in (first, second)]
    for step in range(2):
        for learner, stream in learners:
            student.each(learner.predict, [[x] for x, _ in stream.probes])
            learner.update(*stream.examples[step])
    for learner, stream in learners * 2:
        assert_predicts(student, learner, stream.probes)


@pytest.mark.points(4)
@pytest.mark.builds_on("FindS.predict")
@settings(max_examples=40)
@given(stream=streams())
@example(stream=HANDOUT)
def test_counts_mistakes(student, own, stream):
    """count_mistakes counts the mistakes of a fresh Find-S."""
    assert_counts(student, own, stream)


@pytest.mark.points(2)
@pytest.mark.builds_on("FindS.predict")
@pytest.mark.parametrize("stream", EDGES)
def test_counts_mistakes_at_the_edges(student, own, stream):
    """count_mistakes is right on empty, long and worst-case streams, with 1 or 40 variables."""
    assert_counts(student, own, stream)


def assert_forces_the_bound(student, n):
    examples = []
    for pair in as_sequence(student.worst_case_stream(n)):
        x, label = as_sequence(pair, length=2)
        bits = as_sequence(x, length=n)
        examples.append((sum(as_label(bit) << i for i, bit in enumerate(bits)), as_label(label)))

    # Find-S on bit masks: the literals left are the bits on which all positive examples agree.
    ones = zeros = 2**n - 1
    mistakes = 0
    for x, label in examples:
        mistakes += label != (x & ones == ones and not x & zeros)
        if label:
            ones, zeros = ones & x, zeros & ~x
    # If any conjunction fits, so does this most specific one.
    is_fitted = all(label == (x & ones == ones and not x & zeros) for x, label in examples)
    assert is_fitted, "No conjunction of literals fits these examples."
    assert mistakes == n + 1, "Find-S must make exactly n + 1 mistakes on the stream."


@pytest.mark.points(4)
@pytest.mark.parametrize("n", [2, 3, 4, 5, 6, 7, 8, 3])
def test_worst_case_stream(student, n):
    """worst_case_stream is fitted by a conjunction, and forces exactly n + 1 mistakes."""
    assert_forces_the_bound(student, n)


@pytest.mark.points(2)
@pytest.mark.parametrize("n", [1, 13, 33, MOST_VARIABLES])
def test_worst_case_stream_at_the_edges(student, n):
    """worst_case_stream is right from 1 variable to 40."""
    assert_forces_the_bound(student, n)
