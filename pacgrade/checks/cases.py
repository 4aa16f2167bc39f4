"""Has Hypothesis draw a check's cases ahead of any submission, and shrink one that fails."""

import contextlib
import hashlib
import pickle
from collections.abc import Callable
from typing import NamedTuple
from unittest import mock

import hypothesis
from hypothesis import HealthCheck, Phase
from hypothesis.internal.conjecture import providers

from pacgrade.checks.collection import Case, Check
from pacgrade.errors import CourseError


class DrawnCase(NamedTuple):
    variant: int
    values: Case
    """What Hypothesis drew, or an `@example` gave."""
    is_explicit: bool = False
    number: int = 0

    def size(self) -> int:
        return len(pickle.dumps(self.values, protocol=5))


class _Enough(BaseException):
    """Not an `Exception`, so that Hypothesis stops at once."""


def derive_seed(*parts: object) -> int:
    """One-way, so that a seed that a student can see tells nothing about the course's."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8])


def draw_cases(check: Check, course_seed: object) -> list[DrawnCase]:
    """Every `@example` and every drawn case, smallest first."""
    cases: list[DrawnCase] = []
    for variant in range(len(check.variants)):
        if not check.is_property:
            cases.append(DrawnCase(variant, {}, is_explicit=True))
            continue
        try:
            for phase in (Phase.explicit, Phase.generate):
                if phase is Phase.generate or hasattr(check.test, "hypothesis_explicit_examples"):
                    _run(check, variant, course_seed, [phase], cases.append)
            pickle.dumps(cases)
        except Exception as error:
            raise CourseError(
                f"The cases of {check.id} cannot be drawn and stored ahead of grading "
                f"(st.data() and st.functions() never can): {type(error).__name__}: {error}"
            ) from error
    cases.sort(key=DrawnCase.size)
    return [case._replace(number=number) for number, case in enumerate(cases)]


def shrink(
    check: Check,
    case: DrawnCase,
    course_seed: object,
    failure_of: Callable[[DrawnCase], object | None],
    most_calls: int,
) -> DrawnCase:
    """Return the smallest failing case that Hypothesis finds within the budget."""
    smallest, calls = case, 0

    def attempt(candidate: DrawnCase) -> None:
        nonlocal smallest, calls
        fails = failure_of(candidate) is not None
        if fails and candidate.size() <= smallest.size():
            smallest = candidate
        # The same seed draws the same cases again; the budget starts at the first that fails.
        calls += fails or calls > 0
        if calls >= most_calls:
            raise _Enough
        if fails:
            raise AssertionError

    with contextlib.suppress(_Enough, AssertionError, hypothesis.errors.Flaky):
        _run(check, case.variant, course_seed, [Phase.generate, Phase.shrink], attempt)
    return smallest


def _run(
    check: Check,
    variant: int,
    course_seed: object,
    phases: list[Phase],
    visit: Callable[[DrawnCase], None],
) -> None:
    """Run the test as Hypothesis would, with `visit` in place of its body."""
    test = check.test
    given = {**check.variants[variant], **dict.fromkeys(check.engine_arguments)}
    is_explicit = phases == [Phase.explicit]

    def body(**arguments: object) -> None:
        drawn = {name: value for name, value in arguments.items() if name not in given}
        visit(DrawnCase(variant, drawn, is_explicit))

    settings = hypothesis.settings(
        test._hypothesis_internal_use_settings,
        phases=phases,
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        print_blob=False,
        verbosity=hypothesis.Verbosity.quiet,
        suppress_health_check=list(HealthCheck),
    )
    with (
        mock.patch.object(test.hypothesis, "inner_test", body),
        mock.patch.object(test, "_hypothesis_internal_use_settings", settings),
        mock.patch.object(
            test, "_hypothesis_internal_use_seed", derive_seed(course_seed, check.id, variant)
        ),
        # Hypothesis would mix in constants from every module outside site-packages, and so draw
        # other cases in an editable install than in a wheel.
        mock.patch.object(providers, "_get_local_constants", lambda: providers._local_constants),
    ):
        test(**given)
