"""Takes a class's results one at a time, and keeps only what the class report shows."""

import statistics
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from pacgrade.reports.class_statistics import CheckTally
from pacgrade.results import CheckResult, Hint, Result, Status, Verdict

_REFUSED = "Refused by the sandbox"
# Those that leave a student without a score come first.
_HEADINGS = [
    Status.GRADER_ERROR.capitalize(),
    Status.UNREADABLE.capitalize(),
    Status.TOO_LARGE.capitalize(),
    Status.WRONG_NOTEBOOK.capitalize(),
    "Unmatched",
    _REFUSED,
    Status.SEVERAL_NOTEBOOKS.capitalize(),
    Status.UNTOUCHED.capitalize(),
    "Missing",
]


class Person(NamedTuple):
    key: str
    name: str
    section: str
    score: float | None
    status: str
    feedback: str


@dataclass
class Alike:
    """Students who failed the same checks in the same way, and the first of them as an example."""

    question: str
    titles: list[str]
    example_student: str
    example: CheckResult
    students: list[str] = field(default_factory=list)

    def add(self, student: str, check: CheckResult) -> None:
        self.students.append(student)
        if student < self.example_student:
            self.example_student, self.example = student, check


class Section(NamedTuple):
    name: str
    students: int
    mean: float
    median: float


class ClassSummary:
    def __init__(self) -> None:
        self.people: dict[str, Person] = {}
        self.points: dict[str, dict[str, float | None]] = {}
        """By student and question, before any policy."""
        self.max_points = 0.0
        self.attempted = 0
        self.checks: defaultdict[str, dict[str, CheckTally]] = defaultdict(dict)
        """By question and id."""
        self.broken_checks: dict[str, Alike] = {}
        self._attention: dict[str, list[tuple[str, str]]] = {heading: [] for heading in _HEADINGS}
        self._holders: defaultdict[Hint, list[str]] = defaultdict(list)
        self._undiagnosed: dict[tuple[tuple[str, Verdict, str], ...], Alike] = {}

    def add(self, person: Person, result: Result | None) -> None:
        student = person.key
        self.people[student] = person
        if result is None:
            return
        self.max_points = max(self.max_points, result.max_points)
        self.points[student] = {q.name: result.points(q.name) for q in result.questions}
        if result.status is not Status.GRADED:
            self.attend(result.status.capitalize(), student, result.detail)
        if refusal := _first_refusal(result):
            self.attend(_REFUSED, student, refusal)
        # An untouched handout fails everything, and would make every check look telling.
        if result.checks and result.status is not Status.UNTOUCHED:
            self._add_attempt(student, result)

    def attend(self, heading: str, subject: str, detail: str) -> None:
        self._attention.setdefault(heading, []).append((subject, detail))

    def attention(self) -> dict[str, list[tuple[str, str]]]:
        return {heading: sorted(items) for heading, items in self._attention.items() if items}

    def scores(self) -> list[float]:
        return [person.score for person in self.people.values() if person.score is not None]

    def sections(self) -> list[Section]:
        scores = defaultdict(list)
        for person in self.people.values():
            if person.score is not None:
                scores[person.section].append(person.score)
        return [
            Section(name, len(values), statistics.fmean(values), statistics.median(values))
            for name, values in sorted(scores.items())
        ]

    def misconceptions(self) -> list[tuple[Hint, list[str]]]:
        """The most widely held first."""
        return sorted(self._holders.items(), key=lambda item: (-len(item[1]), repr(item[0])))

    def undiagnosed(self) -> list[Alike]:
        """The largest group first."""
        return sorted(
            self._undiagnosed.values(),
            key=lambda alike: (-len(alike.students), alike.example_student, alike.question),
        )

    def _add_attempt(self, student: str, result: Result) -> None:
        self.attempted += 1
        total = result.total
        failures = defaultdict(list)
        for check in result.checks:
            tallies = self.checks[check.question]
            if check.id not in tallies:
                tallies[check.id] = CheckTally(check.title, check.max_points)
            tallies[check.id].add(check, total)
            if check.verdict is Verdict.GRADER_ERROR:
                self.broken_checks.setdefault(check.id, _alike(student, [check])).add(
                    student, check
                )
            elif not check.verdict.earns_points:
                failures[check.question].append(check)
        for hint in set(result.hints):
            self._holders[hint].append(student)
            failures.pop(hint.question, None)
        for failed in failures.values():
            pattern = tuple((check.id, check.verdict, check.behaviour) for check in failed)
            self._undiagnosed.setdefault(pattern, _alike(student, failed)).add(student, failed[0])


def _alike(student: str, checks: list[CheckResult]) -> Alike:
    return Alike(checks[0].question, [check.title for check in checks], student, checks[0])


def _first_refusal(result: Result) -> str:
    for check in result.checks:
        if check.refused_by_sandbox:
            return f"failed {check.id}: {check.failure.message if check.failure else ''}"
    notes = (note.message for note in result.notes if note.refused_by_sandbox)
    return next((f"outside the checks: {message}" for message in notes), "")
