"""Question 2: ERM for monotone conjunctions."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacgrade.checks import as_index_set, as_label, as_object, close_to

from .strategies import (
    MOST_VARIABLES,
    count_differences,
    holds,
    long_sample,
    near_misses,
    point,
    probes_around,
    sample_of,
    samples,
    widths,
)

ALL_ONES = 2**MOST_VARIABLES - 1
HANDOUT = sample_of(4, [(0b0111, 1), (0b1110, 0), (0b0101, 1)])
WIDE = sample_of(MOST_VARIABLES, [(ALL_ONES ^ 1 << 33, 1), (0, 0), (ALL_ONES ^ 1 << 20, 1)])
EDGES = [
    sample_of(1, []),
    sample_of(1, [(0, 0)]),
    sample_of(1, [(0, 1)]),
    sample_of(1, [(1, 1)]),
    sample_of(3, []),
    sample_of(3, [(0b011, 0), (0b110, 0)]),
    sample_of(3, [(0b011, 1), (0b000, 1), (0b111, 1)]),
    sample_of(3, [(0b110, 0), (0b011, 1), (0b011, 1)]),
    sample_of(3, [(0b111, 1), (0b110, 1), (0b101, 1), (0b011, 1)]),
    sample_of(MOST_VARIABLES, []),
    sample_of(MOST_VARIABLES, [(0, 1)]),
    sample_of(MOST_VARIABLES, [(1 << 39, 1), (ALL_ONES, 1), (ALL_ONES >> 1, 0)]),
    WIDE,
]
# Variable 0 is off exactly 256 times, which wraps a byte; variable 1 is off once in 500.
LONG_AND_POSITIVE = sample_of(3, [(0b110, 1)] * 256 + [(0b111, 1)] * 243 + [(0b101, 1)])


def with_every_edge(test):
    for sample in EDGES:
        test = example(sample=sample)(test)
    return test


def trained(student, sample):
    learner = as_object(student.ERMLearner(sample.n))
    return learner, learner.learn(sample.examples)


def predictions(student, learner, points):
    return map(as_label, student.each(learner.predict, [[x] for x in points]))


def assert_predicts(student, own, learner, sample, points):
    learned = learner.learn(sample.examples)
    conjunction = as_index_set(learned) if own else sample.conjunction
    for x, label in zip(points, predictions(student, learner, points), strict=True):
        assert label == holds(conjunction, x)


def every_point(n):
    return [point(mask, n) for mask in range(2**n)]


@st.composite
def sample_pairs(draw):
    n = draw(widths)
    return draw(samples(n)), draw(samples(n))


@st.composite
def noisy_tests(draw):
    """A sample to learn from, and examples with any labels to measure the error on."""
    sample = draw(samples())
    points = draw(near_misses(sample.n, sum(1 << i for i in sample.conjunction)))
    return sample, [(point(mask, sample.n), draw(st.integers(0, 1))) for mask in points]


def labelled(n, rows):
    return [(point(mask, n), label) for mask, label in rows]


@pytest.mark.points(7)
@settings(max_examples=50)
@given(sample=samples())
@example(sample=HANDOUT)
def test_learns_the_most_specific_conjunction(student, sample):
    """learn returns the most specific conjunction that fits."""
    assert as_index_set(trained(student, sample)[1]) == sample.conjunction


@pytest.mark.points(3)
@pytest.mark.parametrize("sample", [*EDGES, long_sample(6, [0, 300, 499]), LONG_AND_POSITIVE])
def test_learns_at_the_edges(student, sample):
    """learn is right with no examples, no positive one, 500 of them, and 1 or 40 variables."""
    assert as_index_set(trained(student, sample)[1]) == sample.conjunction


@pytest.mark.points(3)
@settings(max_examples=15)
@given(two=sample_pairs())
@example(two=(sample_of(2, [(0b01, 1)]), sample_of(2, [(0b10, 1)])))
@example(two=(sample_of(2, [(0b01, 1)]), sample_of(2, [])))
@example(two=(sample_of(2, [(0b00, 1)]), sample_of(2, [(0b01, 0)])))
@example(two=(sample_of(2, []), sample_of(2, [(0b01, 1)])))
def test_each_call_starts_afresh(student, two):
    """Each call of learn starts afresh."""
    first, second = two
    learner, _ = trained(student, first)
    assert as_index_set(learner.learn(second.examples)) == second.conjunction
    assert as_index_set(learner.learn(first.examples)) == first.conjunction


@pytest.mark.points(4)
@pytest.mark.builds_on("ERMLearner.learn")
@settings(max_examples=25)
@given(sample=samples())
@example(sample=HANDOUT)
@with_every_edge
def test_predicts_with_what_it_learned(student, own, sample):
    """predict gives the learned conjunction's label."""
    learner = as_object(student.ERMLearner(sample.n))
    assert_predicts(student, own, learner, sample, probes_around(sample.conjunction, sample.n))


@pytest.mark.points(1)
@pytest.mark.builds_on("ERMLearner.learn")
def test_predicts_with_the_latest_sample(student, own):
    """predict follows the latest call of learn."""
    learner = as_object(student.ERMLearner(2))
    for rows in ([(0b01, 1)], [(0b10, 1)], [], [(0b00, 1)], [(0b11, 1)]):
        assert_predicts(student, own, learner, sample_of(2, rows), every_point(2))


@pytest.mark.points(2)
@pytest.mark.builds_on("ERMLearner.predict")
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (sample_of(2, [(0b01, 1)]), sample_of(2, [(0b10, 1)])),
        (sample_of(2, [(0b11, 1)]), sample_of(4, [(0b1100, 1)])),
        (sample_of(4, [(0b1001, 1)]), sample_of(1, [(0, 1)])),
        (sample_of(3, [(0b001, 1)]), sample_of(3, [])),
    ],
)
def test_learners_share_no_state(student, own, first, second):
    """Two learners can be alive at once, and each predicts by its own sample."""
    points = every_point(first.n)
    expected = [holds(first.conjunction, x) for x in points]
    if own:
        expected = list(predictions(own, trained(own, first)[0], points))
    one, other = as_object(student.ERMLearner(first.n)), as_object(student.ERMLearner(second.n))
    one.learn(first.examples)
    other.learn(second.examples)
    for label, right in zip(predictions(student, one, points), expected, strict=True):
        assert label == right


@pytest.mark.points(5)
@pytest.mark.builds_on("ERMLearner.predict")
@settings(max_examples=25)
@given(case=noisy_tests())
@example(case=(HANDOUT, []))
@example(case=(sample_of(1, []), labelled(1, [(0, 1)])))
@example(case=(sample_of(1, [(0, 1)]), labelled(1, [(0, 0), (1, 0), (1, 1)])))
@example(case=(sample_of(2, [(1, 1)]), labelled(2, [(1, 0), (0, 1), (0, 1), (1, 1), (2, 0)])))
@example(case=(WIDE, labelled(40, [(ALL_ONES >> 1, 1), (ALL_ONES ^ 1 << 33, 1), (0, 0)])))
@example(case=(sample_of(2, [(1, 1)]), labelled(2, [(1, 1)] * 199 + [(2, 1)] * 300 + [(1, 0)])))
@example(case=(sample_of(1, [(1, 1)]), labelled(1, [(1, 1)] * 96 + [(0, 1)])))
def test_training_error(student, own, case):
    """compute_training_error is the fraction that predict gets wrong, and it learns nothing."""
    sample, examples = case
    learner, _ = trained(student, sample)
    guesses = [holds(sample.conjunction, x) for x, _ in examples]
    if own:
        guesses = list(predictions(own, learner, [x for x, _ in examples]))
    # The second call would see whatever the first one learned, or went on counting.
    for count in (len(examples), min(len(examples), 7)):
        wrong = count_differences(guesses[:count], examples[:count])
        assert learner.compute_training_error(examples[:count]) == close_to(wrong / max(count, 1))
    contrary = [(x, 1 - guess) for guess, (x, _) in zip(guesses, examples[:7], strict=False)]
    assert learner.compute_training_error(contrary) == close_to(bool(contrary))
