"""Posts grades and feedback. Canvas is read again before each write, so repeating does no harm."""

import hashlib
import re
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from pacgrade.gradebook.policy import Standing, due_date
from pacgrade.gradebook.standings import Standings
from pacgrade.gradebook.students import IdKind, Student
from pacgrade.lms import canvas
from pacgrade.lms.canvas_api import session
from pacgrade.lms.canvas_api.pull import source_of
from pacgrade.lms.canvas_api.remote import CanvasError, Remote, Submission
from pacgrade.lms.records import Grade, Rescale, Target
from pacgrade.lms.uploads import Draft, points_text, scored
from pacgrade.reports.publishing import feedback_page

_COMMENT = "Your feedback is attached (pacgrade {})."
_OUR_COMMENT = re.compile(r"\(pacgrade (\w{8})\)")
_TRIES = 3


class Change(NamedTuple):
    student: Student
    standing: Standing
    seen: Submission
    points: float
    obstacle: str = ""
    """Why nothing is posted for this student."""
    posts_grade: bool = False
    posts_feedback: bool = False

    def describe(self) -> str:
        before = "none" if self.seen.points is None else points_text(self.seen.points)
        parts = [f"{before} to {points_text(self.points)}"] * self.posts_grade
        parts += ["feedback"] * self.posts_feedback
        return f"{self.student.key}: {self.obstacle or ', '.join(parts)}"


@dataclass
class Push:
    standings: Standings
    remote: Remote
    rescale: Rescale = Rescale.REFUSE
    overwrite: Collection[str] = ()
    """The keys of students whose grade is ours to set, whoever set it last."""
    release_feedback: bool = False
    held_until: datetime | None = None
    """Set by `plan`, where feedback is held back."""

    def plan(self) -> list[Change]:
        settings, assignment = self.remote.settings, self.standings.assignment
        if settings.grading_type in ("pass_fail", "not_graded"):
            raise CanvasError(f"{settings.name} is {settings.grading_type} in Canvas, not points.")
        listed = self.remote.submissions("user", "group", "submission_comments")
        seen = {str(each.user_id): each for each in listed}
        rows = self.standings.rows()
        standing_of = {student.key: standing for student, standing in rows}
        target = Target(assignment.name, "", self.standings.rules.max_points, rescale=self.rescale)
        draft = Draft(target, list(scored([Grade(s, standing.total) for s, standing in rows])))
        draft.fit_to(str(settings.points_possible or 0))
        self._sources = self.standings.book.sources(assignment.name)
        if not self.release_feedback:
            self.held_until = max(self._open_due_dates(seen, [s for s, _ in rows]), default=None)
        changes = [
            self._judge(student, standing_of[student.key], seen[user], round(points, 2))
            for student, points, _, _ in draft.lines
            if (user := student.id(IdKind.CANVAS)) in seen
        ]
        if settings.group_category_id and not settings.grade_group_students_individually:
            changes = _without_split_groups(changes, listed)
        return changes

    def post(self, change: Change) -> Change:
        """Raises `CanvasError` if it cannot be done in a few tries."""
        for pause in session.PAUSES[: _TRIES - 1]:
            try:
                return self._post(change)
            except CanvasError:
                time.sleep(pause)
        return self._post(change)

    def settle(self, change: Change) -> None:
        """Canvas holds our grade, so any other that it holds later is someone's own."""
        if self._ours(change.seen) != [change.points]:
            self._note(change.seen, [change.points])

    def _post(self, planned: Change) -> Change:
        user = planned.seen.user_id
        feedback: dict[str, Any] = {}
        if planned.posts_feedback:
            page = self._page(planned.student, planned.standing)
            file = self.remote.upload(user, f"{self.standings.assignment.name}-feedback.html", page)
            feedback = {"text_comment": _COMMENT.format(_version(page)), "file_ids": [file]}
        seen = self.remote.submission(user)
        change = self._judge(planned.student, planned.standing, seen, planned.points)
        fields = {"comment": feedback} if change.posts_feedback and feedback else {}
        if change.posts_grade:
            # Noted first: after an interruption Canvas may hold either.
            self._note(seen, [seen.points, change.points])
            fields["submission"] = {"posted_grade": points_text(change.points)}
        if fields:
            self.remote.update(user, **fields)
        if not change.obstacle:
            self.settle(change)
        return change

    def _judge(
        self, student: Student, standing: Standing, seen: Submission, points: float
    ) -> Change:
        change = Change(student, standing, seen, points)
        if seen.excused:
            return change._replace(obstacle="excused in Canvas")
        if seen.submitted_at and source_of(seen, seen) not in self._sources:
            return change._replace(obstacle="has newer work in Canvas; pull first")
        now = None if seen.points is None else round(seen.points, 2)
        if now not in (points, *self._ours(seen)) and student.key not in self.overwrite:
            theirs = "cleared" if now is None else f"set to {points_text(now)}"
            return change._replace(obstacle=f"{theirs} in Canvas; ours is {points_text(points)}")
        comments = sorted(seen.submission_comments, key=lambda comment: comment.id)
        posted = [v for comment in comments for v in _OUR_COMMENT.findall(comment.comment)]
        page = b"" if self.held_until else self._page(student, standing)
        is_new = bool(page) and posted[-1:] != [_version(page)]
        return change._replace(posts_grade=now != points, posts_feedback=is_new)

    def _page(self, student: Student, standing: Standing) -> bytes:
        result = self.standings.result(standing)
        return feedback_page(self.standings, student, standing, result).encode() if result else b""

    def _ours(self, seen: Submission) -> list[float | None]:
        """The grades in Canvas that nobody has set by hand."""
        name = self._note_name(seen)
        noted = self.standings.book.setting(
            self.standings.assignment.name, name, list[float | None]
        )
        return noted or [None]

    def _note(self, seen: Submission, grades: list[float | None]) -> None:
        name = self._note_name(seen)
        self.standings.book.remember(self.standings.assignment.name, name, grades)

    def _note_name(self, seen: Submission) -> str:
        return f"posted to {self.remote.address} for {seen.user_id}"

    def _open_due_dates(
        self, seen: dict[str, Submission], students: list[Student]
    ) -> Iterator[datetime]:
        book, rules = self.standings.book, self.standings.rules
        keys = {student.id(IdKind.CANVAS): student.key for student in students}
        for user, each in seen.items():
            entries = (
                book.entries(self.standings.assignment.name, keys[user]) if user in keys else []
            )
            due = due_date(rules, entries, each.cached_due_date)
            end = due and due + timedelta(minutes=rules.policy.grace_minutes)
            is_working = not each.excused and not canvas.is_test_login(each.user.login_id or "")
            if end and end > datetime.now(UTC) and is_working:
                yield end


def _version(page: bytes) -> str:
    return hashlib.sha256(page).hexdigest()[:8]


def _without_split_groups(changes: list[Change], everyone: list[Submission]) -> list[Change]:
    """Canvas gives one member's grade to the whole group, so all must be due the same."""
    due = {change.seen.user_id: change.points for change in changes if not change.obstacle}
    grades: dict[int, set[float | None]] = {}
    for each in everyone:
        if each.group.id and not each.excused:
            grades.setdefault(each.group.id, set()).add(due.get(each.user_id))
    obstacle = "the group's grades differ; have Canvas grade its members individually"
    return [
        Change(*change[:4], change.obstacle or obstacle)
        if len(grades.get(change.seen.group.id or 0, ())) > 1
        else change
        for change in changes
    ]
