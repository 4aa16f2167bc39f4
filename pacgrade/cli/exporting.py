"""pacgrade export, and the export that follows grading."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pacgrade.cli.options import (
    HERE,
    RESULTS,
    CourseFolder,
    Headings,
    OutFolder,
    Rescaling,
    SomeAssignment,
    read_headings,
)
from pacgrade.errors import PacgradeError

if TYPE_CHECKING:
    from pacgrade.gradebook.standings import Row, Standings
    from pacgrade.lms.records import Platform
    from pacgrade.lms.returning import Zero
    from pacgrade.lms.sheets import Roster

Format = Literal["canvas", "moodle", "blackboard", "brightspace", "csv", "xlsx"]


def export(
    to: Annotated[Format, typer.Option(help="An LMS's import, or a plain table.")],
    assignment: SomeAssignment = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A fresh export or worksheet of the LMS's.")
    ] = None,
    column: Annotated[
        str, typer.Option(metavar="TITLE", help="The assignment's name in the LMS.")
    ] = "",
    rescale: Rescaling = "refuse",
    heading: Headings = None,
    zero_missing: Annotated[
        bool, typer.Option("--zero-missing", help="Give 0 where nothing was handed in.")
    ] = False,
    zero_unreadable: Annotated[
        bool, typer.Option("--zero-unreadable", help="Give 0 for a wrong or unreadable file.")
    ] = False,
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
) -> None:
    """Write an LMS's upload files, or a table of the course."""
    from pacgrade.cli import desk
    from pacgrade.lms import returning
    from pacgrade.lms.records import Platform, Rescale, Target

    zero = [returning.Zero.MISSING] * zero_missing + [returning.Zero.UNREADABLE] * zero_unreadable
    if to in ("csv", "xlsx"):
        path = out / f"{assignment or 'course'}.{to}"
        _export_table(path, course, out, assignment, zero)
        return desk.say(f"Wrote {path}")
    if assignment is None:
        raise PacgradeError(f"Name the assignment to export to {to.title()}.")
    headings = read_headings(heading)
    with desk.opened(course, assignment, out) as standings:
        title, most = standings.assignment.settings.title, standings.rules.max_points
        target = Target(assignment, title, most, sheet, column, Rescale(rescale), headings)
        rows = standings.rows()
        desk.say(returning.write_grades(standings, rows, Platform(to), target, zero))
        desk.say(returning.write_feedback(standings, rows, Platform(to)))


def export_after_grading(
    standings: "Standings",
    rows: Sequence["Row"],
    platforms: set["Platform"],
    rosters: Sequence["Roster"],
    headings: dict[str, str],
) -> Iterator[str]:
    """To the LMS that the work came from. A fault here leaves the grading done."""
    from pacgrade.lms import returning
    from pacgrade.lms.records import Platform, Target

    name, title = standings.assignment.name, standings.assignment.settings.title
    sheets = {roster.platform: roster.sheet.table.path for roster in rosters}
    for platform in sorted(platforms - {Platform.PLAIN, Platform.GRADESCOPE}):
        command = f"`pacgrade export {name} --to {platform} --sheet FILE`"
        if platform not in sheets:
            yield f"For a file to upload, run {command}."
        else:
            target = Target(
                name, title, standings.rules.max_points, sheets[platform], headings=headings
            )
            try:
                yield from returning.write_grades(standings, rows, platform, target)
            except PacgradeError as error:
                yield f"There is no file to upload yet: {error} Then run {command}."
        yield from returning.write_feedback(standings, rows, platform)


def _export_table(
    path: Path, course: Path, out: Path, only: str | None, zero: Sequence["Zero"]
) -> None:
    from pacgrade.cli import desk
    from pacgrade.course import Course
    from pacgrade.gradebook.store import Gradebook
    from pacgrade.gradebook.students import Student
    from pacgrade.lms.exports import export_course
    from pacgrade.lms.returning import points_to_export

    with Gradebook.open(out) as book:
        names = (
            [only] if only else list(filter(book.version, Course.load(course).assignment_names()))
        )
    students: dict[str, Student] = {}
    points = {}
    for name in names:
        with desk.opened(course, name, out) as standings:
            rows = standings.rows()
            points[name] = points_to_export(standings, rows, zero)
        students |= {student.key: student for student, _ in rows}
    export_course(path, list(students.values()), points)
