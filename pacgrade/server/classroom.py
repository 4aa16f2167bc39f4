"""One course of an LMS: its gradebook, its students, and what they may hand in and see."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from pacgrade.course import Assignment
from pacgrade.errors import PacgradeError
from pacgrade.gradebook.policy import Standing, due_date
from pacgrade.gradebook.records import Entry, Kind, Receipt
from pacgrade.gradebook.standings import Standings
from pacgrade.gradebook.store import Gradebook
from pacgrade.gradebook.students import IdKind, Student
from pacgrade.server.lti.launches import is_learner
from pacgrade.server.lti.services import Member
from pacgrade.submissions.files import File, printable

MAX_WAITING = 3
MAX_STORED_BYTES = 2**30
"""For one student in one course."""

_PUBLISHED = "published"


class NotAllowed(PacgradeError):
    pass


class Classroom:
    def __init__(self, folder: Path) -> None:
        self.book = Gradebook.open(folder, create=True)
        self.reload()

    def reload(self) -> None:
        """After another process has changed the gradebook."""
        with self.book.transaction(writing=False):
            students = self.book.students()
            self._by_key = {student.key.casefold(): student for student in students}
            self._by_subject = {student.id(IdKind.LTI): student for student in students}

    def student(self, subject: str) -> Student:
        return self._by_subject[subject]

    def student_by_key(self, key: str) -> Student | None:
        return self._by_key.get(key.casefold())

    def enrol(self, subject: str, name: str, email: str) -> Student:
        """Only the LMS's id says who someone is. Students can often edit the rest."""
        name, email = printable(name)[:200], printable(email)[:200]
        with self.book.transaction():
            known = self._by_subject.get(subject)
            student = known or Student(
                self._new_key(email or name), ids={IdKind.LTI.value: subject}
            )
            details = {"name": name or student.name, "email": email or student.email}
            return self._save(replace(student, on_roster=True, **details))

    def take_roster(self, members: Sequence[Member]) -> None:
        active = {m.user_id: m for m in members if is_learner(m.roles) and m.status == "Active"}
        try:
            with self.book.transaction():
                for subject, member in active.items():
                    self.enrol(subject, member.name or "", member.email or "")
                for subject in self._by_subject.keys() - active.keys() - {""}:
                    self._save(replace(self._by_subject[subject], on_roster=False))
        finally:
            self.reload()

    def standings(self, assignment: Assignment, *, strict: bool = False) -> Standings:
        return Standings.load(self.book, assignment, strict=strict, before_grading=True)

    def hand_in(self, assignment: Assignment, student: Student, form: str, file: File) -> int:
        """The attempt is on disk when this returns. The same `form` sent again adds none."""
        receipt, source = Receipt("lti", datetime.now(UTC)), _source(student, form)
        standings = self.standings(assignment)
        with self.book.transaction():
            known = self.book.attempt_from(assignment.name, source)
            if known and self.book.files(known) == [file]:
                return known
            if reason := self.why_closed(assignment, student, standings.of(student.key)):
                raise NotAllowed(reason)
            # Going back to an old form and choosing another file is a new attempt.
            source += f"/{receipt.submitted_at}" if known else ""
            return self.book.add_attempt(assignment.name, source, [file], [student.key], receipt)

    def why_closed(self, assignment: Assignment, student: Student, standing: Standing) -> str:
        waiting = sum(each.attempt.scorecard is None for each in standing.attempts)
        limit = assignment.settings.policy.max_attempts
        if limit and standing.attempts_used >= limit:
            return f"You have used all {limit} attempts."
        if waiting >= MAX_WAITING or (limit and standing.attempts_used + waiting >= limit):
            return "Wait until your earlier attempts are graded."
        if self.book.stored_bytes(student.key) > MAX_STORED_BYTES:
            return "Your uploads in this course have reached their limit. Tell your instructor."
        return ""

    def publish(self, assignment: Assignment, author: str) -> None:
        with self.book.transaction():
            self.book.remember(assignment.name, _PUBLISHED, True)
            self.book.record(
                assignment.name, None, Entry(Kind.POLICY, author, "published the scores")
            )

    def is_released(self, standings: Standings) -> bool:
        """Whether students may know their scores, here or from the LMS."""
        name, rules = standings.assignment.name, standings.rules
        visibility = standings.assignment.settings.feedback
        if visibility == "visible" or self.book.setting(name, _PUBLISHED, bool):
            return True
        if visibility != "after_due_date" or not rules.policy.due:
            return False
        entries: dict[str | None, list[Entry]] = {None: []}
        for key, entry in self.book.trail(name):
            entries.setdefault(key, []).append(entry)
        last = max(filter(None, (due_date(rules, own) for own in entries.values())))
        slack = timedelta(rules.policy.late_limit_days or 0, minutes=rules.policy.grace_minutes)
        return datetime.now(UTC) > last + slack

    def _new_key(self, label: str) -> str:
        base = label.strip()[:80] or "student"
        keys = (base if number == 1 else f"{base} ({number})" for number in count(1))
        return next(key for key in keys if key.casefold() not in self._by_key)

    def _save(self, student: Student) -> Student:
        self.book.save_students([student])
        self._by_key[student.key.casefold()] = self._by_subject[student.id(IdKind.LTI)] = student
        return student


def _source(student: Student, form: str) -> str:
    return f"lti/{student.id(IdKind.LTI)}/{form[:40]}"
