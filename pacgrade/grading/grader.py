"""Grades one submission at a time. Each worker has one grader, with a sandbox of its own."""

import contextlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from pacgrade.checks.cases import DrawnCase, derive_seed, shrink
from pacgrade.checks.collection import Check
from pacgrade.course import Assignment
from pacgrade.grading.case_runner import Miss
from pacgrade.grading.diagnosis import Diagnostician
from pacgrade.grading.explaining import Explainer
from pacgrade.grading.judging import Judge, Judgement
from pacgrade.grading.suite import Suite
from pacgrade.results import CheckResult, OwnCell, Result, Status, Verdict
from pacgrade.sandbox.faults import Raised
from pacgrade.sandbox.launcher import Launcher
from pacgrade.sandbox.session import Session
from pacgrade.submissions.choice import choose_notebooks
from pacgrade.submissions.files import File, Refusal
from pacgrade.submissions.handout import Handout
from pacgrade.submissions.notebooks import Notebook
from pacgrade.submissions.written import written_answers

_SHRINK_CALLS = 40


class Grader:
    def __init__(self, assignment: Assignment, handout: Handout, launcher: Launcher) -> None:
        self.assignment = assignment
        self.handout = handout
        self.launcher = launcher
        self.suite = Suite(assignment)
        self.diagnostician = Diagnostician(assignment, self.suite.store, self._judge_question)

    def grade(self, files: Iterable[File]) -> Result:
        try:
            choice = choose_notebooks(files, self.handout)
        except Refusal as refusal:
            return self.result(refusal.status, refusal.message)
        results = [self.grade_notebook(notebook) for notebook in choice.notebooks]
        # An unknown score might be the best, so it is not passed over.
        best = max(results, key=lambda r: float("inf") if r.total is None else r.total)
        if best.status is Status.GRADER_ERROR:
            return best
        if choice.is_untouched and best.total == 0 and not best.written:
            return replace(
                best, status=Status.UNTOUCHED, detail="no answer was written in the handout"
            )
        if len(results) > 1:
            scores = ", ".join(f"{result.file} {result.total:g}" for result in results)
            return replace(
                best, status=Status.SEVERAL_NOTEBOOKS, detail=f"the best counts ({scores})"
            )
        others = "; ".join(choice.passed_over[:5])
        return replace(best, detail=others and f"{best.file} was graded; {others}")

    def grade_notebook(self, notebook: Notebook) -> Result:
        with self.open(notebook) as session:
            judge = Judge(self.suite, session)
            judgements = judge.judge(self.suite.checks)
            explainer = Explainer(notebook, session.incidents)
            # Only now, with every verdict in: no score may depend on shrinking.
            checks = [self._report(judgement, judge, explainer) for judgement in judgements]
        broken = [check.id for check in checks if check.verdict is Verdict.GRADER_ERROR]
        return self.result(
            Status.GRADER_ERROR if broken else Status.GRADED,
            f"a bug in {', '.join(broken)}" if broken else "",
            file=notebook.file,
            checks=checks,
            hints=self.diagnostician.hints(judgements),
            notes=explainer.notes(),
            own_cells=[OwnCell(c.number, c.source) for c in self.handout.own_cells(notebook)],
            written=written_answers(notebook, self.handout.notebook),
        )

    def judge(
        self, notebook: Notebook, checks: Iterable[Check], *, stop_early: bool = False
    ) -> list[Judgement]:
        """Verdicts alone, with no feedback."""
        with self.open(notebook) as session:
            return Judge(self.suite, session).judge(checks, stop_early=stop_early)

    def _judge_question(self, notebook: Notebook, question: str) -> list[Judgement]:
        return self.judge(notebook, self.suite.of(question))

    @contextlib.contextmanager
    def open(self, notebook: Notebook) -> Iterator[Session]:
        sources = [cell.source for cell in notebook.code_cells]
        seed = derive_seed(self.suite.seed, "student code")
        with contextlib.closing(Session(self.launcher, sources, seed)) as session:
            yield session

    def _report(self, judgement: Judgement, judge: Judge, explainer: Explainer) -> CheckResult:
        check = judgement.check
        miss = None if judgement.verdict.earns_points else judgement.miss
        return CheckResult(
            check.id,
            check.question,
            check.title,
            check.points,
            judgement.verdict,
            failure=explainer.failure(self._shrunk(judgement, miss, judge)) if miss else None,
            excused_by=check.builds_on if judgement.verdict is Verdict.EXCUSED else "",
            behaviour=judgement.behaviour if miss else "",
            refused_by_sandbox=bool(
                miss and isinstance(miss.error, Raised) and miss.error.is_refusal
            ),
            staff_note=judgement.staff_note,
        )

    def _shrunk(self, judgement: Judgement, miss: Miss, judge: Judge) -> Miss:
        check = judgement.check
        is_shrinkable = miss.verdict in (Verdict.WRONG, Verdict.ERROR) and not check.is_statistical
        if not is_shrinkable or miss.case.number == 0 or miss.case.is_explicit:
            return miss

        def failure_of(case: DrawnCase) -> Miss | None:
            again = judge.try_case(check, case)
            return again if again and again.verdict is miss.verdict else None

        # Classmates who made the same mistake share the work.
        search = partial(shrink, check, miss.case, self.suite.seed, failure_of, _SHRINK_CALLS)
        case = self.suite.store.get(f"shrunk {check.id} {judgement.behaviour}", search)
        return failure_of(case) or miss

    def result(self, status: Status, detail: str, **fields: Any) -> Result:
        """With no further fields, the result of a submission that could not be run."""
        name, title = self.assignment.name, self.assignment.settings.title
        return Result(
            name, title, self.suite.version, self.suite.questions, status, detail, **fields
        )
