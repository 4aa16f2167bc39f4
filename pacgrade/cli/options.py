"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from pacgrade.errors import PacgradeError

AssignmentName = Annotated[str, typer.Argument(metavar="ASSIGNMENT", help="Such as hw1.")]
SomeAssignment = Annotated[
    str | None, typer.Argument(metavar="[ASSIGNMENT]", help="By default, every assignment.")
]
StudentName = Annotated[
    str, typer.Argument(metavar="STUDENT", help="As in grades.csv, or a name, e-mail or id.")
]
CourseFolder = Annotated[Path, typer.Option("--course", metavar="DIR", help="The course's folder.")]
OutFolder = Annotated[
    Path, typer.Option("--out", metavar="DIR", help="Where the gradebook and results are.")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Workers. By default, one on each core.")
]
NoSandbox = Annotated[
    bool,
    typer.Option("--no-sandbox", help="Run notebooks unconfined, with access to all your files."),
]
Reason = Annotated[
    str, typer.Option(metavar="TEXT", help="For the audit trail. Only staff see it.")
]
Author = Annotated[str, typer.Option(metavar="NAME", help="By default, your login.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]
Yes = Annotated[bool, typer.Option("--yes", help="Go ahead without asking.")]
Rescaling = Annotated[
    Literal["refuse", "scale", "keep"], typer.Option(help="If the LMS has another maximum.")
]
Headings = Annotated[
    list[str] | None,
    typer.Option("--heading", metavar="ENGLISH=YOURS", help="For a sheet in another language."),
]

HERE = Path()
RESULTS = Path("results")


def read_headings(pairs: list[str] | None) -> dict[str, str]:
    if any("=" not in pair for pair in pairs or ()):
        raise PacgradeError("Write each --heading as ENGLISH=YOURS, such as Grade=Bewertung.")
    return dict(pair.split("=", 1) for pair in pairs or ())
