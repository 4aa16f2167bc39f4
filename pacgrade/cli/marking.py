"""The commands for written questions: split and merge."""

from pathlib import Path
from typing import Annotated

import typer

from pacgrade.cli import EXIT_FAULTS_FOUND
from pacgrade.cli.options import HERE, RESULTS, AssignmentName, CourseFolder, OutFolder
from pacgrade.errors import PacgradeError


def split(
    assignment: AssignmentName,
    markers: Annotated[
        list[str],
        typer.Argument(metavar="MARKER...", help="A name, or NAME=SECTION,SECTION."),
    ],
    by_section: Annotated[
        bool, typer.Option("--by-section", help="Keep each section with one marker.")
    ] = False,
    again: Annotated[
        bool, typer.Option("--again", help="Include unmarked answers that were handed out before.")
    ] = False,
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
) -> None:
    """Share the written answers among markers."""
    from pacgrade.cli import desk
    from pacgrade.reports.marking import split_marking

    sections = {
        name.strip(): [section.strip() for section in listed.split(",") if section.strip()]
        for name, _, listed in (marker.partition("=") for marker in markers)
    }
    if len({name.casefold() for name in sections if name}) < len(markers):
        raise PacgradeError("Name each marker once.")
    with desk.opened(course, assignment, out) as standings:
        sheets = split_marking(standings, sections, by_section=by_section, again=again)
    desk.say(
        f"{size:,} to mark: {path.with_suffix('.html')}, {path}" for path, size in sheets.items()
    )
    if not sheets:
        desk.say("Every answer is marked or handed out. --again hands out the unmarked anew.")


def merge(
    assignment: AssignmentName,
    sheets: Annotated[list[Path], typer.Argument(metavar="SHEET...", help="As CSV or xlsx.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Overrule other markers' earlier marks.")
    ] = False,
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
) -> None:
    """Take in the markers' sheets, and list any conflicts."""
    from pacgrade.cli import desk
    from pacgrade.gradebook.marks import merge_sheets

    with desk.opened(course, assignment, out) as standings:
        merged = merge_sheets(standings, sheets, replace=replace)
        desk.say([*merged.problems, f"Recorded {merged.recorded:,} new or changed marks."])
        desk.say(desk.summarise(standings, desk.publish(standings)))
    if merged.problems:
        raise typer.Exit(EXIT_FAULTS_FOUND)
