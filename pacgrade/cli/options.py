"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

AssignmentName = Annotated[str, typer.Argument(metavar="ASSIGNMENT", help="Such as hw1.")]
SomeAssignment = Annotated[
    str | None, typer.Argument(metavar="[ASSIGNMENT]", help="By default, every assignment.")
]
CourseFolder = Annotated[Path, typer.Option("--course", metavar="DIR", help="The course's folder.")]
OutFolder = Annotated[Path, typer.Option("--out", metavar="DIR", help="Where results go.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Workers. By default, one on each core.")
]
NoSandbox = Annotated[
    bool,
    typer.Option("--no-sandbox", help="Run notebooks unconfined, with access to all your files."),
]

HERE = Path()
RESULTS = Path("results")
