"""The commands that run checks: grade, regrade and demo."""

import time
from pathlib import Path
from typing import Annotated

import typer

from pacgrade.cli.options import (
    HERE,
    RESULTS,
    AssignmentName,
    Author,
    CourseFolder,
    Headings,
    Jobs,
    NoSandbox,
    OutFolder,
    Reason,
    Yes,
    read_headings,
)
from pacgrade.errors import PacgradeError

Paths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", help="An LMS's download; or notebooks, zips or folders."),
]
Scheduler = Annotated[str, typer.Option(metavar="ADDRESS", help="Grade on this Dask cluster.")]
Rosters = Annotated[
    list[Path] | None,
    typer.Option("--roster", metavar="FILE", help="The LMS's gradebook export, or any table."),
]


def grade(
    assignment: AssignmentName,
    paths: Paths,
    roster: Rosters = None,
    heading: Headings = None,
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
    jobs: Jobs = None,
    no_sandbox: NoSandbox = False,
    scheduler: Scheduler = "",
) -> None:
    """Grade what is new; write grades, feedback and a class report."""
    from pacgrade.cli import desk
    from pacgrade.cli.exporting import export_after_grading
    from pacgrade.course import Course
    from pacgrade.gradebook.store import Gradebook
    from pacgrade.gradebook.times import course_zone
    from pacgrade.grading.worker import Options
    from pacgrade.lms.downloads import open_downloads
    from pacgrade.lms.intake import take_in
    from pacgrade.lms.rosters import read_roster

    started, graded = time.monotonic(), Course.load(course).assignment(assignment)
    course_zone(graded.course, required=graded.settings.policy.due is not None)
    headings = read_headings(heading)
    rosters = [read_roster(path, headings=headings) for path in roster or ()]
    not_work = [out, out / assignment, *(roster or ())]
    with open_downloads(paths, assignment, ignore=not_work) as downloads:
        if not downloads.attempts:
            raise PacgradeError(f"There are no submissions in {', '.join(map(str, paths))}.")
        desk.say(downloads.notes)
        with Gradebook.open(out, create=True) as book:
            take_in(book, assignment, downloads.attempts, rosters)
        platforms = {attempt.platform for attempt in downloads.attempts}
    del downloads  # Its listing grows with the class, and the gradebook now has it all.
    folders = {path if path.is_dir() else path.resolve().parent for path in paths}
    options = Options(hidden=(out, *folders), confined=not no_sandbox)
    with Gradebook.open(out) as book:
        version, count = desk.grade_waiting(book, graded, jobs, options, scheduler)
        desk.adopt_if_harmless(book, graded, version)
    with desk.opened(course, assignment, out) as standings:
        rows = desk.publish(standings)
        desk.say(f"Graded {count:,} new or changed in {time.monotonic() - started:.1f} s.")
        desk.say(desk.summarise(standings, rows))
        desk.say(export_after_grading(standings, rows, platforms, rosters, headings))


def regrade(
    assignment: AssignmentName,
    reason: Reason = "the checks were changed",
    yes: Yes = False,
    author: Author = "",
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
    jobs: Jobs = None,
    no_sandbox: NoSandbox = False,
    scheduler: Scheduler = "",
) -> None:
    """Run changed checks, and show who moves before applying them."""
    from pacgrade.cli import desk
    from pacgrade.course import Course
    from pacgrade.gradebook import regrading
    from pacgrade.gradebook.store import Gradebook
    from pacgrade.grading.worker import Options

    graded = Course.load(course).assignment(assignment)
    with Gradebook.open(out) as book:
        options = Options(hidden=(out,), confined=not no_sandbox)
        version, _ = desk.grade_waiting(book, graded, jobs, options, scheduler)
        if book.version(assignment) in (version, None):
            desk.say("The checks are those that scored the class.")
        else:
            desk.say(desk.describe_regrade(regrading.compare(book, graded, version)))
            if not desk.agrees("Apply this?", yes):
                desk.say("No grade has changed. Add --yes to apply it.")
                return
            regrading.apply(book, graded, version, desk.author_or_login(author), reason)
    with desk.opened(course, assignment, out) as standings:
        desk.say(desk.summarise(standings, desk.publish(standings)))


def demo(
    out: OutFolder = Path("demo"),
    students: Annotated[int, typer.Option(min=1, metavar="N", help="The class's size.")] = 40,
    jobs: Jobs = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Make a synthetic class for homework 1, and grade it."""
    from pacgrade.authoring.synthetic import write_demo_class
    from pacgrade.course import Course
    from pacgrade.gradebook.store import FILE_NAME, Gradebook

    course, submissions = Course.shipped(), out / "synthetic-submissions"
    if (out / FILE_NAME).exists():
        with Gradebook.open(out) as book:
            if not all(student.key.startswith("synthetic-") for student in book.students()):
                raise PacgradeError(f"{out} holds a real class. Name another folder with --out.")
        for old in [*out.glob(f"{FILE_NAME}*"), *submissions.glob("synthetic-*.ipynb")]:
            old.unlink()
    write_demo_class(course.assignment("hw1"), submissions, students)
    typer.echo(f"This class is synthetic: no real person wrote it. It is in {submissions}.")
    grade("hw1", [submissions], None, None, course.root, out, jobs, no_sandbox)
