"""Runs checks against a loaded notebook, and decides their verdicts."""

import traceback
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import pytest
from hypothesis.errors import HypothesisDeprecationWarning, UnsatisfiedAssumption
from numpy.random import default_rng

from pacgrade.checks.cases import DrawnCase, derive_seed
from pacgrade.checks.collection import Check
from pacgrade.checks.mismatch import Mismatch, Words
from pacgrade.checks.statistics import Statistics
from pacgrade.grading.behaviour import canonical, describe_miss, describe_symptom, fingerprint
from pacgrade.grading.suite import Suite
from pacgrade.results import Verdict
from pacgrade.sandbox.faults import Cause, Missing, Raised, Stopped
from pacgrade.sandbox.proxies import NO_RESULT, Call, Function
from pacgrade.sandbox.session import Session

# Replayed cases run outside Hypothesis, where it frowns on assume().
warnings.filterwarnings("ignore", ".*outside a property-based test", HypothesisDeprecationWarning)

_STOPPED = {
    Cause.TIME: Verdict.TIMEOUT,
    Cause.MEMORY: Verdict.OUT_OF_MEMORY,
    Cause.RESOURCES: Verdict.OVER_LIMIT,
    Cause.CRASH: Verdict.CRASHED,
}
_RAISED = {"NotImplementedError": Verdict.MISSING, "SystemExit": Verdict.CRASHED}
_ORDINARY = (Verdict.WRONG, Verdict.ERROR)
# To be excused, a check must really pass this share of its cases; the others may be skipped.
_EXCUSAL_EVIDENCE = 1 / 4


class Miss(NamedTuple):
    """A case that failed."""

    case: DrawnCase
    error: BaseException
    calls: list[Call]
    latest: Call | None

    @property
    def verdict(self) -> Verdict:
        if isinstance(self.error, Stopped):
            return _STOPPED[self.error.cause]
        if isinstance(self.error, Raised):
            return _RAISED.get(self.error.kind, Verdict.ERROR)
        return Verdict.MISSING if isinstance(self.error, Missing) else Verdict.WRONG

    @property
    def label(self) -> str:
        return self.latest.target.label if self.latest else ""


@dataclass
class Judgement:
    check: Check
    verdict: Verdict = Verdict.PASSED
    miss: Miss | None = None
    """The smallest case that failed."""
    behaviour: str = ""
    always_raised: bool = False
    labels: set[str] = field(default_factory=set)
    raising_labels: set[str] = field(default_factory=set)
    seconds: float = 0.0
    staff_note: str = ""


class BrokenCheck(Exception):
    """The check, not the student, is at fault. The message is a traceback."""


class _Skipped(Exception):
    pass


class Judge:
    def __init__(self, suite: Suite, session: Session) -> None:
        self._suite = suite
        self._session = session
        self._has_begun_shrinking = False
        # The first answers that have returned at most one value so far. They excuse nothing.
        self._seems_constant: dict[str, set[str]] = {c.builds_on: set() for c in suite.checks}

    def judge(self, checks: Iterable[Check], *, stop_early: bool = False) -> list[Judgement]:
        judgements: list[Judgement] = []
        for check in checks:
            judgement = Judgement(check)
            try:
                self._judge(judgement, stop_early)
                if judgement.verdict in _ORDINARY and self._is_excused(check, judgements):
                    judgement.verdict = Verdict.EXCUSED
            except BrokenCheck as error:
                judgement = Judgement(check, Verdict.GRADER_ERROR, staff_note=str(error))
            judgements.append(judgement)
            if stop_early and not judgement.verdict.earns_points:
                break
        return judgements

    def try_case(self, check: Check, case: DrawnCase) -> Miss | None:
        """Run one case outside any verdict, for shrinking. All such runs share one time limit."""
        if not self._has_begun_shrinking:
            self._has_begun_shrinking = True
            self._session.start_check()
        if not self._session.is_alive:
            return None
        try:
            return self._run(check, case)
        except (_Skipped, BrokenCheck):
            return None

    def _judge(self, judgement: Judgement, stop_early: bool) -> None:
        check, session = judgement.check, self._session
        cases = self._suite.cases(check)
        session.start_check()
        descriptions, tried, raised = [], 0, 0
        for case in cases:
            try:
                miss = self._run(check, case)
            except _Skipped:
                continue
            except BrokenCheck:
                if judgement.miss:
                    break  # The verdict is in already.
                raise
            tried += 1
            if miss is None:
                continue
            judgement.miss = judgement.miss or miss
            descriptions.append(
                describe_symptom(miss.error)
                if check.is_statistical
                else f"{case.number} {describe_miss(miss.error, miss.calls, miss.latest)}"
            )
            if miss.verdict is Verdict.ERROR:
                raised += 1
                judgement.raising_labels.add(miss.label)
            # Otherwise it goes on: the whole pattern of failures is what names the mistake.
            if stop_early or check.is_statistical or miss.verdict not in _ORDINARY:
                break
        judgement.labels, judgement.seconds = session.labels, session.spent_seconds
        if judgement.miss:
            judgement.verdict = judgement.miss.verdict
            judgement.behaviour = fingerprint(descriptions)
            judgement.always_raised = raised == tried
        elif not tried or not session.labels:
            raise BrokenCheck(f"{check.id} ran no case that uses `student`, so it shows nothing.")

    def _is_excused(self, check: Check, earlier: list[Judgement]) -> bool:
        """Judge again, taking the student's own first answer as given."""
        faulty = [
            judgement
            for judgement in earlier
            if judgement.verdict in (*_ORDINARY, Verdict.EXCUSED)
            and judgement.check.builds_on != check.builds_on
        ]
        is_charged = any(check.builds_on in judgement.labels for judgement in faulty)
        if not is_charged or check.builds_on in self._seems_constant:
            return False
        already_charged = {label for judgement in faulty for label in judgement.raising_labels}
        cases, passed = self._suite.cases(check), 0
        self._session.start_check()
        for case in cases:
            try:
                miss = self._run(check, case, with_own=True)
            except _Skipped:
                continue
            if miss and not (miss.verdict is Verdict.ERROR and miss.label in already_charged):
                return False
            passed += miss is None
        return passed >= _EXCUSAL_EVIDENCE * len(cases)

    def _run(self, check: Check, case: DrawnCase, *, with_own: bool = False) -> Miss | None:
        session = self._session
        session.start_case()
        arguments = {**check.variants[case.variant], **case.values, "student": session.student}
        if check.builds_on:
            arguments["own"] = session.student if with_own else None
        if check.is_statistical:
            arguments["stats"] = Statistics(self._suite.false_alarm_share(check))
        if "rng" in check.engine_arguments:
            arguments["rng"] = default_rng(derive_seed(self._suite.seed, check.id, case.number))
        try:
            check.body(**arguments)
        except (pytest.skip.Exception, UnsatisfiedAssumption):
            raise _Skipped from None
        except (Raised, Missing, Stopped) as fault:
            return Miss(case, fault.with_traceback(None), session.calls, session.latest)
        except (Exception, SystemExit, pytest.fail.Exception) as error:
            if failure := _as_failure(error, session):
                return Miss(case, failure.with_traceback(None), session.calls, session.latest)
            raise BrokenCheck(traceback.format_exc()) from None
        finally:
            if not self._seems_constant.keys().isdisjoint(session.labels):
                self._look_for_variety()
        return None

    def _look_for_variety(self) -> None:
        for call in self._session.calls:
            values = self._seems_constant.get(call.target.label)
            if values is not None and call.result is not NO_RESULT:
                values.add(canonical(call.result))
                if len(values) > 1:
                    del self._seems_constant[call.target.label]


def _as_failure(error: BaseException, session: Session) -> AssertionError | None:
    """Tell an exception that the student's value explains from a bug in the check."""
    if isinstance(error, Mismatch) and isinstance(error.got, Function):
        return Mismatch(Words("a function"), error.expected, str(error), relation=error.relation)
    if session.latest is None:
        return None
    if isinstance(error, AssertionError):
        return error
    if isinstance(error, pytest.fail.Exception):
        return AssertionError(error.msg or "")
    value = session.latest.result
    if isinstance(error, TypeError) and session.latest.args is None and "callable" in str(error):
        return Mismatch(value, Words("a function"))
    if isinstance(error, AttributeError) and error.name and error.obj is value:
        return Mismatch(value, Words(f"an object with `{error.name}`"))
    return None
