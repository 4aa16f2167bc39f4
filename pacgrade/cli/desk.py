"""The steps that commands on a gradebook share."""

import getpass
import statistics
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import typer

from pacgrade.course import Assignment, Course
from pacgrade.errors import PacgradeError
from pacgrade.gradebook import regrading
from pacgrade.gradebook.standings import Row, Standings
from pacgrade.gradebook.store import Gradebook
from pacgrade.grading.graders import Graders
from pacgrade.grading.pool import Pool
from pacgrade.grading.store import checks_version
from pacgrade.grading.worker import Options
from pacgrade.lms.returning import discard_uploads
from pacgrade.reports import publishing
from pacgrade.results import Status
from pacgrade.submissions.files import printable

_LISTED = 10


def say(lines: str | Iterable[str]) -> None:
    """Students' text must not steer the terminal."""
    text = lines if isinstance(lines, str) else "\n".join(lines)
    if text:
        typer.echo("\n".join(map(printable, text.split("\n"))))


def agrees(question: str, yes: bool) -> bool:
    return yes or (sys.stdin.isatty() and typer.confirm(question))


def author_or_login(author: str) -> str:
    return author or getpass.getuser()


@contextmanager
def opened(
    course: Path, name: str, out: Path, *, before_grading: bool = False
) -> Iterator[Standings]:
    assignment = Course.load(course).assignment(name)
    with Gradebook.open(out) as book:
        standings = Standings.load(book, assignment, before_grading=before_grading)
        standings.record_policy(getpass.getuser())
        yield standings


def grade_waiting(
    book: Gradebook, assignment: Assignment, jobs: int | None, options: Options, scheduler: str = ""
) -> tuple[str, int]:
    """Run today's checks on what they have not seen. Returns their version, and how many."""
    from rich.console import Console
    from rich.progress import track

    version = checks_version(assignment)
    name = assignment.name
    with book.database.lock(f"grading-{name}", lambda: say("Waiting for another pacgrade.")):
        if waiting := book.waiting(name, version):
            with _graders(assignment, jobs, options, scheduler) as pool:
                bar = Console(stderr=True)
                for stored, result in track(
                    pool.grade(waiting), "Grading", len(waiting), console=bar, refresh_per_second=4
                ):
                    book.save_result(stored.id, result)
    return version, len(waiting)


def _graders(assignment: Assignment, jobs: int | None, options: Options, scheduler: str) -> Graders:
    if not scheduler:
        return Pool(assignment, jobs=jobs, options=options)
    if find_spec("distributed") is None:
        raise PacgradeError("--scheduler needs pacgrade's `dask` extra: pacgrade[dask].")
    from pacgrade.grading.cluster import Cluster

    return Cluster(assignment, scheduler, options)


def adopt_if_harmless(book: Gradebook, assignment: Assignment, version: str) -> None:
    if regrade := regrading.adopt_if_harmless(book, assignment, version):
        say(describe_regrade(regrade))
        raise PacgradeError(
            "The checks have changed. New work is stored, and no grade has changed. "
            f"Run `pacgrade regrade {assignment.name}` to score everyone by the new checks."
        )


def describe_regrade(regrade: regrading.Regrade) -> Iterator[str]:
    yield from (f"  {move.student}: {move.describe()}" for move in regrade.moves)
    up, down = (sum(move.change * sign > 0 for move in regrade.moves) for sign in (1, -1))
    yield f"{up} would go up, {down} down, and {regrade.newly_scored} would get a first score."
    if regrade.max_before != regrade.max_after:
        yield f"The maximum would go from {regrade.max_before:g} to {regrade.max_after:g}."


def publish(standings: Standings) -> list[Row]:
    """After any change, so that no file on disk contradicts the gradebook."""
    if discard_uploads(standings):
        say("The files to upload were out of date, and are gone. `pacgrade export` makes new ones.")
    return publishing.publish(standings)


def summarise(standings: Standings, rows: Sequence[Row]) -> Iterator[str]:
    if totals := [standing.so_far for _, standing in rows if standing.so_far is not None]:
        yield (
            f"{len(totals):,} of {len(rows):,} students have a score: mean "
            f"{statistics.mean(totals):.1f} and median {statistics.median(totals):g}, "
            f"of {standings.rules.max_points:g}."
        )
    concerns = list(publishing.attention(standings, rows))
    lines = [item.detail for item in concerns if item.heading == "Unmatched"]
    for student, standing in rows:
        scorecard = standing.counted.attempt.scorecard if standing.counted else None
        if scorecard and scorecard.status is not Status.GRADED:
            lines.append(f"{student.key}: {standing.status}")
    if len(lines) > _LISTED:
        lines[_LISTED:] = [f"and {len(lines) - _LISTED:,} more"]
    counts = Counter(item.heading for item in concerns if item.heading != "Unmatched")
    lines += (f"{heading}: {count:,}" for heading, count in counts.items())
    if lines:
        yield "For your attention:"
        yield from (f"  {line}" for line in lines)
    folder = standings.book.folder / standings.assignment.name
    yield f"Grades:   {folder / publishing.GRADES}"
    yield f"Feedback: {folder / publishing.FEEDBACK}"
    yield f"Report:   {folder / publishing.REPORT}"
