"""Works out the grades of a class from the gradebook, under today's policy."""

from dataclasses import dataclass
from typing import Self

import msgspec

from pacgrade.course import Assignment
from pacgrade.errors import PacgradeError
from pacgrade.gradebook.policy import Standing, apply_policy
from pacgrade.gradebook.records import Entry, Kind
from pacgrade.gradebook.rules import Rules
from pacgrade.gradebook.store import Gradebook
from pacgrade.gradebook.students import Student
from pacgrade.results import Outline, Result

Row = tuple[Student, Standing]
LMS_DEDUCTS = "the LMS deducts"
"""A setting in the gradebook, for when the LMS itself has said so."""


@dataclass(frozen=True)
class Standings:
    """One assignment, as one version of its checks scored it."""

    book: Gradebook
    assignment: Assignment
    version: str
    rules: Rules

    @classmethod
    def load(
        cls,
        book: Gradebook,
        assignment: Assignment,
        version: str | None = None,
        *,
        strict: bool = True,
        before_grading: bool = False,
    ) -> Self:
        """By default, by the version that counts. `before_grading` there need be none yet."""
        version = version or book.version(assignment.name) or ""
        outline = book.outline(assignment.name, version)
        if outline is None and before_grading:
            outline = Outline([], {})
        if outline is None:
            raise PacgradeError(f"Nothing of {assignment.name} is graded yet in {book.folder}.")
        rules = Rules.load(assignment, outline, strict=strict)
        if book.setting(assignment.name, LMS_DEDUCTS, bool):
            rules = rules.without_lateness()
        return cls(book, assignment, version, rules)

    def of(self, student: str) -> Standing:
        name = self.assignment.name
        with self.book.transaction(writing=False):
            attempts = self.book.attempts(name, self.version, student).get(student, [])
            return apply_policy(self.rules, attempts, self.book.entries(name, student))

    def rows(self) -> list[Row]:
        """Everyone on the roster or with work, but for the withdrawn, ordered by key."""
        with self.book.transaction(writing=False):
            students = self.book.students()
            attempts = self.book.attempts(self.assignment.name, self.version)
            trail = self.book.trail(self.assignment.name)
        entries: dict[str | None, list[Entry]] = {}
        for key, entry in trail:
            entries.setdefault(key, []).append(entry)
        rows = []
        for student in students:
            own = attempts.get(student.key, []), entries.get(student.key, [])
            standing = apply_policy(self.rules, *own)
            is_listed = student.on_roster or standing.attempts or standing.overrides
            if is_listed and not standing.is_withdrawn:
                rows.append((student, standing))
        return rows

    def result(self, standing: Standing) -> Result | None:
        """That of the attempt that counts."""
        counted = standing.counted
        return self.book.result(counted.attempt.id, self.version) if counted else None

    def record_policy(self, author: str) -> None:
        """The policy lives in a file, so a change enters the audit trail when it is first used."""
        name, course = self.assignment.name, self.assignment.course
        policy = msgspec.to_builtins(self.rules.policy)
        if self.rules.policy.due:
            policy["time_zone"] = course.settings.time_zone
        policy |= {f"points of {q.name}": q.max_points for q in self.rules.written}
        text = msgspec.json.format(msgspec.json.encode(policy), indent=0).decode()
        with self.book.transaction():
            entries = self.book.entries(name, None)
            # Publishing scores is an entry of this kind too, with no comment.
            earlier = [e.comment for e in entries if e.kind is Kind.POLICY and e.comment]
            if text != ["{}", *earlier][-1]:
                entry = Entry(Kind.POLICY, author, "the settings were edited", comment=text)
                self.book.record(name, None, entry)
