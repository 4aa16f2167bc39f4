"""Puts what was handed in, and by whom, into the gradebook."""

from collections.abc import Iterator, Mapping, Sequence

from pacgrade.gradebook.records import Doubt, Receipt
from pacgrade.gradebook.store import Gradebook
from pacgrade.lms import matching, moodle
from pacgrade.lms.records import Attempt, Enrolment, Platform
from pacgrade.lms.sheets import Roster
from pacgrade.submissions.files import File, Refusal, read_or_refusal

# Each commit waits for the disk, and holds other commands up until it is made.
_BATCH, _BATCH_BYTES = 50, 20 * 2**20


def take_in(
    book: Gradebook, assignment: str, attempts: Sequence[Attempt], rosters: Sequence[Enrolment] = ()
) -> None:
    """Safe to repeat, and to interrupt."""
    owners = _match(book, assignment, attempts, rosters)
    times = {
        source: time
        for roster in rosters
        if isinstance(roster, Roster) and roster.platform is Platform.MOODLE
        for source, time in moodle.submission_times(roster).items()
    }
    for batch in _batches(attempts):
        with book.transaction():
            for attempt, files in batch:
                receipt = Receipt(
                    attempt.platform,
                    attempt.submitted_at or times.get(attempt.id),
                    attempt.due_at,
                    attempt.is_late,
                    attempt.sequence,
                    attempt.feedback_name,
                )
                book.add_attempt(assignment, attempt.id, files, owners[attempt.id], receipt)


def _match(
    book: Gradebook, assignment: str, attempts: Sequence[Attempt], rosters: Sequence[Enrolment]
) -> Mapping[str, list[str]]:
    with book.transaction():
        found = matching.match_students(assignment, attempts, rosters, book.students())
        book.save_students(found.students, found.merged)
        settled = {key for keys in found.owners.values() for key in keys}
        earlier = book.setting(assignment, "doubts", list[Doubt]) or []
        doubts = [doubt for doubt in earlier if doubt.student not in settled]
        book.remember(assignment, "doubts", doubts + found.doubts)
    return found.owners


def _batches(attempts: Sequence[Attempt]) -> Iterator[list[tuple[Attempt, list[File] | Refusal]]]:
    batch, size = [], 0
    for attempt in attempts:
        files = read_or_refusal(attempt)
        batch.append((attempt, files))
        size += 0 if isinstance(files, Refusal) else sum(len(file.data) for file in files)
        if len(batch) == _BATCH or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch
