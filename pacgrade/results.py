"""The record of grading one submission. Every report and export is made from it alone."""

import enum
from typing import Self

from msgspec import Struct


class Status(enum.StrEnum):
    GRADED = "graded"
    SEVERAL_NOTEBOOKS = "several notebooks"
    """More than one could be the answer. The best was taken, and the instructor should look."""
    UNTOUCHED = "untouched"
    UNREADABLE = "unreadable"
    TOO_LARGE = "too large"
    WRONG_NOTEBOOK = "wrong notebook"
    GRADER_ERROR = "grader error"


class Verdict(enum.StrEnum):
    PASSED = "passed"
    EXCUSED = "excused"
    """Right given an earlier answer that is wrong, and that has already cost points."""
    WRONG = "wrong"
    ERROR = "error"
    MISSING = "missing"
    TIMEOUT = "timeout"
    OUT_OF_MEMORY = "out of memory"
    OVER_LIMIT = "over a limit"
    CRASHED = "crashed"
    GRADER_ERROR = "grader error"

    @property
    def earns_points(self) -> bool:
        return self in (Verdict.PASSED, Verdict.EXCUSED)


class Place(Struct, frozen=True):
    """A line of the student's own code. Cells count from 1, text cells included."""

    cell: int
    line: int
    text: str
    function: str = ""


class Plot(Struct, frozen=True):
    """Shares of the trials, in bins."""

    labels: list[str]
    observed: list[float]
    expected: list[float]


class Failure(Struct, frozen=True, omit_defaults=True):
    """All that a student is told about a failed check."""

    message: str = ""
    script: str = ""
    """Python that repeats the calls in the student's notebook."""
    returned: str = ""
    read_as: str = ""
    """What the check made of the returned value, where that is not plain to see."""
    expected: str = ""
    trace: list[Place] = []
    plot: Plot | None = None


class CheckResult(Struct, frozen=True, omit_defaults=True):
    id: str
    """QUESTION/FUNCTION"""
    question: str
    title: str
    max_points: float
    verdict: Verdict
    failure: Failure | None = None
    excused_by: str = ""
    behaviour: str = ""
    """Equal for two submissions that failed this check in the same way."""
    refused_by_sandbox: bool = False
    staff_note: str = ""
    """The traceback of a grader error. It quotes the check, so no student may see it."""

    @property
    def points(self) -> float | None:
        if self.verdict is Verdict.GRADER_ERROR:
            return None
        return self.max_points if self.verdict.earns_points else 0


class Question(Struct, frozen=True):
    name: str
    title: str
    max_points: float


class Hint(Struct, frozen=True):
    question: str
    mistake: str
    text: str


class Note(Struct, frozen=True, omit_defaults=True):
    """Something at the notebook's top level that failed or was skipped. It costs nothing."""

    message: str
    trace: list[Place] = []
    refused_by_sandbox: bool = False


class OwnCell(Struct, frozen=True):
    """A code cell that the student added or changed."""

    number: int
    source: str


class WrittenQuestion(Struct, frozen=True):
    """One that a person marks: otter's `manual: true`."""

    name: str
    prompt: str
    max_points: float


class AnswerCell(Struct, frozen=True):
    number: int
    is_code: bool
    source: str


class Result(Struct, frozen=True):
    assignment: str
    title: str
    checks_version: str
    questions: list[Question]
    status: Status
    detail: str = ""
    """The cause of the status, or how the file was chosen."""
    file: str = ""
    checks: list[CheckResult] = []
    """Empty where nothing could be run."""
    hints: list[Hint] = []
    notes: list[Note] = []
    own_cells: list[OwnCell] = []
    written: dict[str, list[AnswerCell]] = {}
    """The answers to written questions, for their markers. No score here counts them."""

    @property
    def max_points(self) -> float:
        return add_points([question.max_points for question in self.questions]) or 0

    @property
    def total(self) -> float | None:
        """None, and never zero, where the score is not known."""
        return add_points([check.points for check in self.checks])

    def points(self, question: str) -> float | None:
        return add_points([check.points for check in self.checks if check.question == question])

    @property
    def status_text(self) -> str:
        is_plain = self.status is Status.GRADED or not self.detail
        return self.status.value if is_plain else f"{self.status.value}: {self.detail}"


class Outline(Struct, frozen=True):
    """What one version of the checks is worth."""

    questions: list[Question]
    checks: dict[str, float]
    """Empty until some submission has run."""

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls(result.questions, {check.id: check.max_points for check in result.checks})


def add_points(points: list[float | None]) -> float | None:
    if not points or None in points:
        return None
    return round(sum(filter(None, points)), 6)
