"""pacgrade grade, and pacgrade demo."""

from pathlib import Path
from typing import Annotated

import typer

from pacgrade.cli.options import (
    HERE,
    RESULTS,
    AssignmentName,
    CourseFolder,
    Jobs,
    NoSandbox,
    OutFolder,
)


def grade(
    assignment: AssignmentName,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Notebooks, zips, or folders of them.")
    ],
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
    jobs: Jobs = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Grade submissions, and write grades.csv and a feedback page for each student."""
    from pacgrade.cli.grade_class import grade_class
    from pacgrade.course import Course

    grade_class(Course.load(course).assignment(assignment), paths, out, jobs, not no_sandbox)


def demo(
    out: OutFolder = Path("demo"),
    students: Annotated[int, typer.Option(min=1, metavar="N", help="The class's size.")] = 40,
    jobs: Jobs = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Make a synthetic class for homework 1, and grade it."""
    from pacgrade.authoring.synthetic import write_demo_class
    from pacgrade.cli.grade_class import grade_class
    from pacgrade.course import Course

    assignment = Course.shipped().assignment("hw1")
    submissions = out / "synthetic-submissions"
    write_demo_class(assignment, submissions, students)
    typer.echo(f"This class is synthetic: no real person wrote it. It is in {submissions}.")
    grade_class(assignment, [submissions], out, jobs, not no_sandbox)
