"""The commands that only read the gradebook: show and report."""

from pathlib import Path
from typing import Annotated

import typer

from pacgrade.cli.options import HERE, RESULTS, AssignmentName, CourseFolder, OutFolder


def show(
    assignment: AssignmentName,
    student: Annotated[
        str | None, typer.Argument(metavar="[STUDENT]", help="By default, the audit trail.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also write out what they handed in.")
    ] = None,
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
) -> None:
    """Show a student's attempts, verdicts, penalties and overrides."""
    from contextlib import suppress

    from pacgrade.cli import desk
    from pacgrade.files import safe_file_name, write_atomically
    from pacgrade.gradebook.students import StudentFinder
    from pacgrade.reports.appeal import describe_entry, describe_record
    from pacgrade.submissions.files import Refusal

    with desk.opened(course, assignment, out) as standings:
        book = standings.book
        if student is None:
            return desk.say(
                f"{describe_entry(entry, standings.rules)} [{key or 'everyone'}]"
                for key, entry in book.trail(assignment)
            )
        found = StudentFinder(book.students()).find(student)
        desk.say(describe_record(standings, found))
        if save is None:
            return
        for attempt in standings.of(found.key).attempts:
            with suppress(Refusal):
                for name, data in book.files(attempt.attempt.id):
                    parts = (found.key, f"attempt {attempt.number}", *name.split("/"))
                    path = save.joinpath(*map(safe_file_name, parts))
                    write_atomically(path, data)
                    desk.say(f"Wrote {path}")


def report(
    assignment: AssignmentName, course: CourseFolder = HERE, out: OutFolder = RESULTS
) -> None:
    """Write grades, feedback and the report under today's policy."""
    from pacgrade.cli import desk

    with desk.opened(course, assignment, out) as standings:
        desk.say(desk.summarise(standings, desk.publish(standings)))
