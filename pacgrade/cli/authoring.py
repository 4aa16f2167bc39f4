"""The commands for making a course: init, build and verify."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pacgrade.cli import EXIT_FAULTS_FOUND
from pacgrade.cli.options import HERE, CourseFolder, Jobs, NoSandbox, SomeAssignment

if TYPE_CHECKING:
    from pacgrade.course import Assignment


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="The new course.")]) -> None:
    """Start a course from the one on PAC learning, with a new seed."""
    from pacgrade.authoring.init import init_course

    names = init_course(folder).assignment_names()
    typer.echo(f"Made a course in {folder}, with {', '.join(names)}.")
    typer.echo("Hand out what is in assignments/. Keep solutions/ and autograder/ private. Then:")
    typer.echo(f"  cd {folder} && pacgrade grade {names[0]} SUBMISSIONS")


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Such as hw5.")],
    course: CourseFolder = HERE,
) -> None:
    """Start an assignment that already builds, verifies and grades."""
    from pacgrade.authoring.scaffold import new_assignment

    made = new_assignment(course, name)
    typer.echo(f"Edit {made.master}\nand the checks in {made.checks_folder}.")
    typer.echo(f"Then run `pacgrade build {name}` and `pacgrade verify {name}`.")


def build(assignment: SomeAssignment = None, course: CourseFolder = HERE) -> None:
    """Make the student copy from the master."""
    from pacgrade.authoring import build as building

    for each in _assignments(course, assignment):
        outcome = "Wrote" if building.build(each) else "Up to date:"
        typer.echo(f"{outcome} {each.student_copy.relative_to(each.course.root)}")


def verify(
    assignment: SomeAssignment = None,
    course: CourseFolder = HERE,
    jobs: Jobs = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Test the checks on the master, known answers and mutants."""
    from pacgrade.authoring import verify as verifying
    from pacgrade.grading.worker import Options

    is_sound = True
    for each in _assignments(course, assignment):
        typer.secho(each.name, bold=True)
        for finding in verifying.verify(each, jobs=jobs, options=Options(confined=not no_sandbox)):
            mark = (
                typer.style("FAIL", fg="red") if finding.faults else typer.style("ok  ", fg="green")
            )
            typer.echo(f"  {mark} {finding.summary}")
            for line in "\n".join([*finding.faults, *finding.remarks]).splitlines():
                typer.echo(f"         {line}")
            is_sound = is_sound and not finding.faults
    if not is_sound:
        raise typer.Exit(EXIT_FAULTS_FOUND)


def _assignments(folder: Path, name: str | None) -> list["Assignment"]:
    from pacgrade.course import Course

    course = Course.load(folder)
    return [course.assignment(each) for each in ([name] if name else course.assignment_names())]
