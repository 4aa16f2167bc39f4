"""Puts what was handed in, and by whom, into the gradebook."""

from collections.abc import Mapping, Sequence

from pacgrade.gradebook.records import Doubt, Receipt
from pacgrade.gradebook.store import Gradebook
from pacgrade.lms import matching, moodle
from pacgrade.lms.records import Attempt, Platform
from pacgrade.lms.sheets import Roster
from pacgrade.submissions.files import File, Refusal

# Each commit waits for the disk, and holds other commands up until it is made.
_BATCH = 50


def take_in(
    book: Gradebook, assignment: str, attempts: Sequence[Attempt], rosters: Sequence[Roster] = ()
) -> None:
    """Safe to repeat, and to interrupt."""
    owners = _match(book, assignment, attempts, rosters)
    times = {
        source: time
        for roster in rosters
        if roster.platform is Platform.MOODLE
        for source, time in moodle.submission_times(roster).items()
    }
    for start in range(0, len(attempts), _BATCH):
        with book.transaction():
            for attempt in attempts[start : start + _BATCH]:
                receipt = Receipt(
                    attempt.platform,
                    attempt.submitted_at or times.get(attempt.id),
                    attempt.due_at,
                    attempt.is_late,
                    attempt.sequence,
                    attempt.feedback_name,
                )
                book.add_attempt(
                    assignment, attempt.id, _files(attempt), owners[attempt.id], receipt
                )


def _match(
    book: Gradebook, assignment: str, attempts: Sequence[Attempt], rosters: Sequence[Roster]
) -> Mapping[str, list[str]]:
    with book.transaction():
        found = matching.match_students(assignment, attempts, rosters, book.students())
        book.save_students(found.students, found.merged)
        settled = {key for keys in found.owners.values() for key in keys}
        earlier = book.setting(assignment, "doubts", list[Doubt]) or []
        doubts = [doubt for doubt in earlier if doubt.student not in settled]
        doubts += (
            Doubt(problem.student, problem.message, problem.doubt is matching.Doubt.GROUP)
            for problem in found.problems
        )
        book.remember(assignment, "doubts", doubts)
    return found.owners


def _files(attempt: Attempt) -> list[File] | Refusal:
    try:
        return attempt.read()
    except Refusal as refusal:
        return refusal
