"""The list of commands."""

import typer

from pacgrade.cli import adjusting, authoring, exporting, grading, marking, reading

app = typer.Typer(
    help="Grade Python notebooks with hidden property-based checks, in a sandbox.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with local values could show a seed or a token.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for command in (
    *(grading.demo, grading.grade, grading.regrade, reading.report, reading.show, exporting.export),
    *(adjusting.extend, adjusting.override, adjusting.adjust, marking.split, marking.merge),
    *(authoring.init, authoring.build, authoring.verify),
):
    app.command()(command)
