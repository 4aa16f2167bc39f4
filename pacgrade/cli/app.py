"""The list of commands."""

import typer

from pacgrade.cli import authoring, grading

app = typer.Typer(
    help="Grade Python notebooks with hidden property-based checks, in a sandbox.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with local values could show a seed or a token.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

app.command()(grading.grade)
app.command()(grading.demo)
app.command()(authoring.init)
app.command()(authoring.build)
app.command()(authoring.verify)
