"""Fetches new submissions into the gradebook, with their times and each student's due date."""

from functools import partial
from typing import NamedTuple

from pacgrade.gradebook.standings import LMS_DEDUCTS
from pacgrade.gradebook.store import Gradebook
from pacgrade.gradebook.students import IdKind
from pacgrade.lms import canvas
from pacgrade.lms.canvas_api.remote import Remote, Submission, Version
from pacgrade.lms.intake import take_in
from pacgrade.lms.records import Attempt, Person, Platform


class _Enrolled(NamedTuple):
    people: list[Person]


def pull(book: Gradebook, assignment: str, remote: Remote) -> int:
    """Returns how many attempts were new."""
    book.remember(assignment, LMS_DEDUCTS, remote.deducts_for_lateness())
    known, people, attempts = book.sources(assignment), [], {}
    for submission in remote.submissions("user", "group", "submission_history"):
        if not canvas.is_student(person := _person(submission)):
            continue
        people.append(person)
        versions = [v for v in (*submission.submission_history, submission) if v.submitted_at]
        for version in sorted(versions, key=lambda version: version.attempt or 0):
            source = source_of(submission, version)
            attempts[source] = Attempt(
                source,
                Platform.CANVAS,
                (Person(ids={IdKind.CANVAS: str(submission.user_id)}),),
                partial(book.files, known[source])
                if source in known
                else partial(remote.download, version.attachments),
                version.submitted_at,
                submission.cached_due_date,
            )
    take_in(book, assignment, list(attempts.values()), [_Enrolled(people)])
    return len(attempts.keys() - known)


def source_of(submission: Submission, version: Version) -> str:
    return canvas.attempt_id(str(submission.user_id), [str(a.id) for a in version.attachments])


def _person(submission: Submission) -> Person:
    user = submission.user
    ids = {
        IdKind.CANVAS: str(submission.user_id),
        IdKind.LOGIN: user.login_id,
        IdKind.NUMBER: user.sis_user_id,
    }
    known = {kind: value for kind, value in ids.items() if value}
    return Person(user.name, group=submission.group.name or "", ids=known)
