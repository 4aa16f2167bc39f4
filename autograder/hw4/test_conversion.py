"""Question 5: from a mistake bound to a PAC learner."""

import math

import pytest
from hypothesis import example, given, settings

from pacgrade import theory
from pacgrade.checks import as_count, as_label, as_real, ceiling_of, close_to

from .strategies import Run, run_of, runs, settings_of_a_conversion

HANDOUT = Run([(x, int(x >= 1)) for x in (2, 0, 1, 0, 2, 1, 1, 0, 2)], 0.5, 0.5, 2)


def exact_length(epsilon, delta, mistake_bound):
    return math.log((mistake_bound + 1) / delta) / epsilon


def expected_run(run, k):
    """The examples used and the mistakes among them, or None if the examples run out."""
    streak, mistakes = 0, []
    for used, (x, label) in enumerate(run.examples, start=1):
        if int(x >= run.mistake_bound - len(mistakes)) != label:
            streak = 0
            mistakes.append((x, label))
        elif (streak := streak + 1) >= k:
            return used, mistakes
    return None


def convert(student, run):
    """Lend the handout's threshold learner. Return the count, and the examples it was taught."""
    updates = []

    def predict(x):
        return int(as_count(x) >= run.mistake_bound - len(updates))

    def update(x, label):
        updates.append((as_count(x), as_label(label)))

    return student.online_to_pac(predict, update, *run), updates


def assert_converts(student, own, run):
    k = as_real(own.survival_length(*run[1:])) if own else theory.survival_length(*run[1:])
    if k < 1 or not (expected := expected_run(run, k)):
        pytest.skip("these examples hold no streak of that length")
    used, updates = convert(student, run)
    used, (expected_used, mistakes) = as_count(used), expected
    is_taught = updates == mistakes
    assert is_taught, (
        f"With the learner of the worked example, starting from t = {run.mistake_bound}, update "
        f"must get {mistakes}: the mistakes, and nothing else. It got {updates[:20]}."
    )
    assert used == expected_used


@pytest.mark.points(4)
@settings(max_examples=12)
@given(arguments=settings_of_a_conversion)
@example(arguments=(0.1, 0.05, 10))
@example(arguments=(0.5, 0.5, 0))
@example(arguments=(0.001, 0.5, 1))
@example(arguments=(0.001, 1e-9, 10**6))
def test_survival_length(student, arguments):
    """survival_length is the least whole k ≥ ln((M + 1)/δ) / ε."""
    assert student.survival_length(*arguments) == ceiling_of(exact_length(*arguments))


@pytest.mark.points(3)
@pytest.mark.builds_on("survival_length")
@settings(max_examples=8)
@given(arguments=settings_of_a_conversion)
@example(arguments=(0.1, 0.05, 10))
@example(arguments=(0.5, 0.5, 0))
@example(arguments=(0.001, 1e-9, 10**6))
def test_online_sample_size(student, own, arguments):
    """online_sample_size is the most examples that the conversion can use."""
    size, hypotheses = student.online_sample_size(*arguments), arguments[2] + 1
    if own:
        assert size == close_to(hypotheses * as_real(own.survival_length(*arguments)))
    else:
        # Where rounding may put k either side of a whole number, both sizes are right.
        k = as_count(size) // hypotheses
        if k != ceiling_of(exact_length(*arguments)):
            k = theory.survival_length(*arguments)
        assert as_count(size) == hypotheses * k


@pytest.mark.points(6)
@pytest.mark.builds_on("survival_length")
@settings(max_examples=4)
@given(run=runs())
@example(run=HANDOUT)
@example(run=run_of(0.5, 0.2, 3, [2, 0]))
@example(run=run_of(0.4, 0.5, 3, [5, 1]))
def test_online_to_pac(student, own, run):
    """online_to_pac updates on mistakes alone, and stops at the first k right in a row."""
    assert_converts(student, own, run)


@pytest.mark.points(4)
@pytest.mark.builds_on("survival_length")
@pytest.mark.parametrize(
    "run",
    [
        run_of(0.5, 0.5, 0, []),
        run_of(0.5, 0.5, 1, [0]),
        run_of(0.5, 0.5, 2, [3, 3], spare=False),  # The worst case, which uses every example.
        run_of(0.5, 0.5, 2, [4]),  # The mistake comes one example too late.
        run_of(0.5, 0.5, 10**6, []),
    ],
)
def test_online_to_pac_at_the_edges(student, own, run):
    """online_to_pac is right with no mistake, with M of them, and with no example to spare."""
    assert_converts(student, own, run)
