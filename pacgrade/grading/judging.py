"""Runs checks against a loaded notebook, and decides their verdicts."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pacgrade.checks.cases import DrawnCase
from pacgrade.checks.collection import Check
from pacgrade.grading.behaviour import describe_miss, describe_symptom, fingerprint
from pacgrade.grading.case_runner import BrokenCheck, CaseRunner, Miss, Skipped
from pacgrade.grading.suite import Suite
from pacgrade.results import Verdict
from pacgrade.sandbox.session import Session

_ORDINARY = (Verdict.WRONG, Verdict.ERROR)
# To be excused, a check must really pass this share of its cases; the others may be skipped.
_EXCUSAL_EVIDENCE = 1 / 4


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


class Judge:
    def __init__(self, suite: Suite, session: Session) -> None:
        self._suite = suite
        self._session = session
        self._runner = CaseRunner(suite, session)
        self._has_begun_shrinking = False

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
            return self._runner.run_novel(check, case)
        except (Skipped, BrokenCheck):
            return None

    def _judge(self, judgement: Judgement, stop_early: bool) -> None:
        check, session = judgement.check, self._session
        cases = self._suite.cases(check)
        session.start_check()
        descriptions, tried, raised = [], 0, 0
        for case in cases:
            try:
                miss = self._runner.run(check, case)
            except Skipped:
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
        if not is_charged or check.builds_on in self._runner.seems_constant:
            return False
        already_charged = {label for judgement in faulty for label in judgement.raising_labels}
        cases, passed = self._suite.cases(check), 0
        self._session.start_check()
        for case in cases:
            try:
                miss = self._runner.run(check, case, with_own=True)
            except Skipped:
                continue
            if miss and not (miss.verdict is Verdict.ERROR and miss.label in already_charged):
                return False
            passed += miss is None
        return passed >= _EXCUSAL_EVIDENCE * len(cases)
