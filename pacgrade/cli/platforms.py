"""The commands for grading inside Gradescope and Canvas."""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pacgrade.cli import EXIT_FAULTS_FOUND
from pacgrade.cli.options import (
    HERE,
    RESULTS,
    AssignmentName,
    CourseFolder,
    Jobs,
    NoSandbox,
    OutFolder,
    Rescaling,
    Yes,
)
from pacgrade.errors import PacgradeError

if TYPE_CHECKING:
    from pacgrade.gradebook.store import Gradebook
    from pacgrade.lms.canvas_api.remote import Remote

_ADDRESS = "canvas address"
# After this many students in a row, the fault is not theirs.
_MOST_FAILURES = 3

Address = Annotated[
    str, typer.Option("--url", metavar="URL", help="The assignment's page. It is remembered.")
]


def package(
    assignment: AssignmentName,
    platform: Annotated[Literal["gradescope"], typer.Option("--for")] = "gradescope",
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
) -> None:
    """Write the autograder zip to upload to Gradescope."""
    from pacgrade.course import Course
    from pacgrade.files import write_atomically
    from pacgrade.lms.gradescope.package import autograder_zip

    path = out / assignment / f"{platform}-autograder.zip"
    write_atomically(path, autograder_zip(Course.load(course).assignment(assignment)))
    typer.echo(f"Wrote {path}. It holds the answers and the seed: keep it from students.")


def pull(
    assignment: AssignmentName,
    url: Address = "",
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
    jobs: Jobs = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Fetch new submissions, and grade them."""
    from pacgrade.cli import desk
    from pacgrade.course import Course
    from pacgrade.gradebook.store import Gradebook
    from pacgrade.grading.worker import Options
    from pacgrade.lms.canvas_api import pull as pulling

    graded = Course.load(course).assignment(assignment)
    with Gradebook.open(out, create=True) as book:
        with closing(_connect(book, assignment, url)) as remote:
            count = pulling.pull(book, assignment, remote)
        desk.say(f"{count:,} new attempts at {remote.settings.name}.")
        version, _ = desk.grade_waiting(book, graded, jobs, Options((out,), not no_sandbox))
        desk.adopt_if_harmless(book, graded, version)
        if book.version(assignment) is None:
            return
    with desk.opened(course, assignment, out) as standings:
        desk.say(desk.summarise(standings, desk.publish(standings)))


def push(
    assignment: AssignmentName,
    url: Address = "",
    yes: Yes = False,
    release_feedback: Annotated[
        bool, typer.Option("--release-feedback", help="Even while an extension is running.")
    ] = False,
    overwrite: Annotated[
        list[str] | None, typer.Option(metavar="STUDENT", help="Replace a grade set in Canvas.")
    ] = None,
    rescale: Rescaling = "refuse",
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
) -> None:
    """Show what would change in Canvas, then post grades and feedback."""
    from pacgrade.cli import desk
    from pacgrade.gradebook.standings import LMS_DEDUCTS, Standings
    from pacgrade.gradebook.students import StudentFinder
    from pacgrade.gradebook.times import format_time
    from pacgrade.lms.canvas_api.push import Push
    from pacgrade.lms.canvas_api.remote import CanvasError
    from pacgrade.lms.records import Rescale

    with (
        desk.opened(course, assignment, out) as opened,
        closing(_connect(book := opened.book, assignment, url)) as remote,
        book.database.lock(f"pushing-{assignment}", lambda: desk.say("Waiting for another push.")),
    ):
        book.remember(assignment, LMS_DEDUCTS, remote.deducts_for_lateness())
        standings, finder = Standings.load(book, opened.assignment), StudentFinder(book.students())
        keys = [finder.find(name).key for name in overwrite or ()]
        pushing = Push(standings, remote, Rescale(rescale), keys, release_feedback)
        plan = pushing.plan()
        posts = [change for change in plan if change.posts_grade or change.posts_feedback]
        skips = [change for change in plan if change.obstacle]
        desk.say(
            [*(f"  {c.describe()}" for c in posts), *(f"  Left: {c.describe()}" for c in skips)]
        )
        desk.say(
            f"{remote.settings.name}: {len(posts):,} to post, {len(skips):,} left alone, and "
            f"{len(standings.rows()) - len(plan):,} with no final score or not in Canvas."
        )
        if pushing.held_until:
            until = format_time(pushing.held_until, standings.rules.zone)
            desk.say(f"Feedback is held back: someone has until {until}. See --release-feedback.")
        for change in plan:
            if not change.obstacle and not change.posts_grade:
                pushing.settle(change)
        if posts and not desk.agrees("Post this?", yes):
            return desk.say("Nothing was posted. Add --yes to post it.")
        failed = in_a_row = 0
        for change in posts:
            try:
                done, in_a_row = pushing.post(change), 0
                desk.say(done.obstacle and f"  Left: {done.describe()}")
            except CanvasError as error:
                failed, in_a_row = failed + 1, in_a_row + 1
                desk.say(f"  {change.student.key}: {error}")
                if in_a_row == _MOST_FAILURES:
                    raise CanvasError("Canvas keeps failing. Run this again later.") from None
        desk.say(f"{failed:,} failed. Run this again." if failed else "Canvas is up to date.")
    if failed:
        raise typer.Exit(EXIT_FAULTS_FOUND)


def _connect(book: "Gradebook", assignment: str, url: str) -> "Remote":
    from pacgrade.lms.canvas_api.remote import Remote

    known = book.setting(assignment, _ADDRESS, str)
    if not (url or known):
        raise PacgradeError(f"Give the address of {assignment}'s page in Canvas with --url.")
    remote = Remote(url or known or "")
    if known and remote.address != known and book.sources(assignment):
        raise PacgradeError(
            f"{assignment} came from {known}. For another, name a new --out folder."
        )
    book.remember(assignment, _ADDRESS, remote.address)
    return remote
