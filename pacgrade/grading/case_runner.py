"""Runs one case of one check against a loaded notebook."""

import traceback
import warnings
from typing import NamedTuple

import pytest
from hypothesis.errors import HypothesisDeprecationWarning, UnsatisfiedAssumption
from numpy.random import default_rng

from pacgrade.checks.cases import DrawnCase, derive_seed
from pacgrade.checks.collection import Check
from pacgrade.checks.mismatch import Mismatch, Words
from pacgrade.checks.statistics import Statistics
from pacgrade.grading.behaviour import canonical
from pacgrade.grading.suite import Suite
from pacgrade.results import Verdict
from pacgrade.sandbox.connection import Unrepeatable
from pacgrade.sandbox.faults import Cause, Missing, Raised, Stopped
from pacgrade.sandbox.proxies import NO_RESULT, Call, Function
from pacgrade.sandbox.session import Session

# Stored cases run outside Hypothesis, where it frowns on assume().
warnings.filterwarnings("ignore", ".*outside a property-based test", HypothesisDeprecationWarning)

_STOPPED = {
    Cause.TIME: Verdict.TIMEOUT,
    Cause.MEMORY: Verdict.OUT_OF_MEMORY,
    Cause.RESOURCES: Verdict.OVER_LIMIT,
    Cause.CRASH: Verdict.CRASHED,
}
_RAISED = {"NotImplementedError": Verdict.MISSING, "SystemExit": Verdict.CRASHED}
_IMPURE = "made other calls after the same answers, though assignment.toml says `pure_checks`."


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


class BrokenCheck(Exception):
    """The check, not the student, is at fault. The message is a traceback."""


class Skipped(Exception):
    pass


class CaseRunner:
    """Each way to run a case returns its `Miss`, or None if it passed."""

    def __init__(self, suite: Suite, session: Session) -> None:
        self._suite = suite
        self._session = session
        self.seems_constant: dict[str, set[str]] = {c.builds_on: set() for c in suite.checks}
        """The answers that others build on, while they have returned at most one value."""

    def run(self, check: Check, case: DrawnCase, *, with_own: bool = False) -> Miss | None:
        """For one of the suite's own cases, which classmates have met too."""
        session, transcripts = self._session, self._suite.transcripts
        session.start_case()
        if transcripts is None:
            return self._run_body(check, case, with_own)
        if session.replay(transcripts, (check, case.number, with_own), self.seems_constant.keys()):
            return None
        try:
            if (miss := self._run_body(check, case, with_own)) is None:
                session.record(transcripts)
        except Unrepeatable:
            raise BrokenCheck(f"{check.id} {_IMPURE}") from None
        return miss

    def run_novel(self, check: Check, case: DrawnCase) -> Miss | None:
        self._session.start_case()
        return self._run_body(check, case, with_own=False)

    def _run_body(self, check: Check, case: DrawnCase, with_own: bool) -> Miss | None:
        session = self._session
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
            raise Skipped from None
        except (Raised, Missing, Stopped) as fault:
            return Miss(case, fault.with_traceback(None), session.calls, session.latest)
        except (Exception, SystemExit, pytest.fail.Exception) as error:
            if failure := _as_failure(error, session):
                return Miss(case, failure.with_traceback(None), session.calls, session.latest)
            raise BrokenCheck(traceback.format_exc()) from None
        finally:
            if not self.seems_constant.keys().isdisjoint(session.labels):
                self._look_for_variety()
        return None

    def _look_for_variety(self) -> None:
        for call in self._session.calls:
            values = self.seems_constant.get(call.target.label)
            if values is not None and call.result is not NO_RESULT:
                values.add(canonical(call.result))
                if len(values) > 1:
                    del self.seems_constant[call.target.label]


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
