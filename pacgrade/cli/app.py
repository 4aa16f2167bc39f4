"""The list of commands."""

from typing import Annotated

import typer

from pacgrade.cli import (
    adjusting,
    authoring,
    exporting,
    grading,
    marking,
    platforms,
    reading,
    serving,
)

app = typer.Typer(
    help="Grade Python notebooks with hidden property-based checks, in a sandbox.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with local values could show a seed or a token.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"pacgrade {version('pacgrade')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


for command in (
    *(grading.demo, grading.grade, grading.regrade, reading.report, reading.show, exporting.export),
    *(adjusting.extend, adjusting.override, adjusting.adjust, marking.split, marking.merge),
    *(
        authoring.init,
        authoring.new,
        authoring.build,
        authoring.verify,
        platforms.package,
        serving.serve,
    ),
):
    app.command()(command)

canvas = typer.Typer(help="Pull from Canvas and push to it, by API token.", no_args_is_help=True)
canvas.command()(platforms.pull)
canvas.command()(platforms.push)
app.add_typer(canvas, name="canvas")

lti = typer.Typer(help="Set up `pacgrade serve`: registrations and keys.", no_args_is_help=True)
for step in (
    serving.invite,
    serving.register,
    serving.unregister,
    serving.status,
    serving.rotate_key,
):
    lti.command()(step)
app.add_typer(lti, name="lti")
