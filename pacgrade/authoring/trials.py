"""The parts of `verify` that run in a worker."""

import pickle
from typing import TYPE_CHECKING, NamedTuple

from pacgrade.results import Result, Verdict
from pacgrade.submissions.handout import read_course_notebook
from pacgrade.submissions.notebooks import Notebook

if TYPE_CHECKING:
    from pacgrade.grading.grader import Grader


class Trial(NamedTuple):
    name: str
    notebook: Notebook
    question: str = ""


class MasterRun(NamedTuple):
    result: Result
    seconds: dict[str, float]
    slowest_statement: float
    altering: list[str]
    statistical_checks: int
    false_alarm_budget: float


def run(grader: "Grader", trial: Trial) -> Result:
    return grader.grade_notebook(trial.notebook)


def first_failure(grader: "Grader", trial: Trial) -> tuple[Verdict, str] | None:
    """The verdict and staff note of the first check of its question that fails."""
    last = grader.judge(trial.notebook, grader.suite.of(trial.question), stop_early=True)[-1]
    return None if last.verdict.earns_points else (last.verdict, last.staff_note)


def run_master(grader: "Grader", _: None) -> MasterRun:
    from pacgrade.grading.judging import Judge

    suite, master = grader.suite, read_course_notebook(grader.assignment.master)

    def snapshot() -> dict[str, bytes]:
        return {check.id: pickle.dumps(suite.cases(check)) for check in suite.checks}

    before = snapshot()
    with grader.open(master) as session:
        judgements = Judge(suite, session).judge(suite.checks)
        slowest = session.slowest_statement_seconds
    altering = [name for name, cases in snapshot().items() if cases != before[name]]
    statistical = [check for check in suite.checks if check.is_statistical]
    return MasterRun(
        grader.grade_notebook(master),
        {judgement.check.id: judgement.seconds for judgement in judgements},
        slowest,
        altering,
        len(statistical),
        sum(suite.false_alarm_share(check) * len(suite.cases(check)) for check in statistical),
    )
