"""The commands that change one student's grade. Each leaves a line in the audit trail."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pacgrade.cli.options import (
    HERE,
    RESULTS,
    AssignmentName,
    Author,
    CourseFolder,
    OutFolder,
    Reason,
    StudentName,
    Undo,
)
from pacgrade.errors import PacgradeError

if TYPE_CHECKING:
    from pacgrade.gradebook.records import Kind
    from pacgrade.gradebook.standings import Standings

Time = Annotated[str, typer.Option(metavar="TIME", help="Such as 2027-02-01T23:59.")]


def extend(
    assignment: AssignmentName,
    student: StudentName,
    reason: Reason,
    until: Time = "",
    days: Annotated[float | None, typer.Option(min=0, max=1000, metavar="N")] = None,
    undo: Undo = False,
    author: Author = "",
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
) -> None:
    """Give one student a later due date."""
    from pacgrade.cli import desk
    from pacgrade.gradebook.records import Kind

    if bool(until) + bool(days) + undo != 1:
        raise PacgradeError("Give one of --until, --days and --undo.")
    with desk.opened(course, assignment, out, before_grading=True) as standings:
        time = _moment(until, standings)
        _record(standings, student, Kind.EXTENSION, author, reason, undo, time=time, days=days)


def override(
    assignment: AssignmentName,
    student: StudentName,
    reason: Reason,
    points: Annotated[float | None, typer.Option(min=0, max=100_000, metavar="N")] = None,
    question: Annotated[
        str, typer.Option(metavar="NAME", help="By default the total, which no penalty lowers.")
    ] = "total",
    comment: Annotated[str, typer.Option(metavar="TEXT", help="For the student.")] = "",
    extra_credit: Annotated[
        bool, typer.Option("--extra-credit", help="Allow more than the maximum.")
    ] = False,
    undo: Undo = False,
    author: Author = "",
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
) -> None:
    """Set a score by hand. It survives a regrade."""
    from pacgrade.cli import desk
    from pacgrade.gradebook.records import TOTAL, Kind

    if (points is not None and points >= 0) == undo:
        raise PacgradeError("Give one of --points and --undo.")
    with desk.opened(course, assignment, out) as standings:
        maxima = standings.rules.maxima | {TOTAL: standings.rules.max_points}
        if question not in maxima:
            raise PacgradeError(f"There is no question {question!r}: only {', '.join(maxima)}.")
        if (points or 0) > maxima[question] and not extra_credit:
            raise PacgradeError(
                f"The {question} is out of {maxima[question]:g}. Add --extra-credit for more."
            )
        details = {"question": question, "points": points, "comment": comment}
        _record(standings, student, Kind.OVERRIDE, author, reason, undo, None, **details)


def adjust(
    assignment: AssignmentName,
    student: StudentName,
    reason: Reason,
    waive_late: Annotated[bool, typer.Option("--waive-late", help="Deduct nothing.")] = False,
    count_attempt: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="As `pacgrade show` numbers them.")
    ] = None,
    submitted: Time = "",
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="Leave them out of reports and exports.")
    ] = False,
    undo: Undo = False,
    author: Author = "",
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
) -> None:
    """Waive lateness, choose an attempt, set its time, or withdraw."""
    from pacgrade.cli import desk
    from pacgrade.gradebook.records import Kind

    options = {
        Kind.WAIVER: waive_late,
        Kind.CHOICE: count_attempt,
        Kind.TIME: submitted,
        Kind.WITHDRAWAL: withdraw,
    }
    if len(kinds := [kind for kind, value in options.items() if value]) != 1:
        raise PacgradeError(
            "Give one of --waive-late, --count-attempt, --submitted and --withdraw."
        )
    with desk.opened(course, assignment, out) as standings:
        time = _moment(submitted, standings)
        _record(standings, student, kinds[0], author, reason, undo, count_attempt, time=time)


def _moment(text: str, standings: "Standings") -> datetime | None:
    from pacgrade.gradebook.times import course_zone, instant
    from pacgrade.settings import read_time

    zone = course_zone(standings.assignment.course, required=bool(text))
    return instant(read_time(text), zone) if text else None


def _record(
    standings: "Standings",
    name: str,
    kind: "Kind",
    author: str,
    reason: str,
    undo: bool,
    attempt_number: int | None = None,
    **details: Any,
) -> None:
    from pacgrade.cli import desk
    from pacgrade.gradebook.policy import in_force
    from pacgrade.gradebook.records import Entry, Kind
    from pacgrade.gradebook.students import StudentFinder
    from pacgrade.reports.text import format_points

    if not reason.strip():
        raise PacgradeError("Give a --reason, for the audit trail.")
    book, assignment = standings.book, standings.assignment.name
    with book.transaction():
        key = StudentFinder(book.students()).find(name).key
        before = standings.of(key)
        if (attempt_number or kind is Kind.TIME) > len(before.attempts):
            raise PacgradeError(f"{key} has {len(before.attempts)} attempts at {assignment}.")
        attempt = before.attempts[attempt_number - 1] if attempt_number else before.counted
        entry = Entry(
            kind,
            desk.author_or_login(author),
            reason,
            attempt=attempt.attempt.id if attempt else None,
            undoes=undo,
            **details,
        )
        earlier = book.entries(assignment, key)
        if undo and in_force([*earlier, entry]) == in_force(earlier):
            raise PacgradeError(f"{key} has no such {kind} to undo.")
        book.record(assignment, key, entry)
        after = standings.of(key)
    scores = (format_points(each.so_far) or "no score" for each in (before, after))
    desk.say(f"{key}: {' to '.join(scores)} ({after.status}).")
    if standings.version:
        desk.publish(standings)
