"""The `pacgrade` command. A command imports what it needs when it runs, so that --help is quick."""

import sys

EXIT_FAULTS_FOUND = 1
"""The command ran, and found faults: in the checks, or in markers' sheets."""
EXIT_CANNOT_RUN = 2
"""Misuse, a fault in the course, or no sandbox."""


def main() -> None:
    # Workers import this module too, and need none of the rest.
    from pacgrade.cli.app import app
    from pacgrade.errors import PacgradeError

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except ModuleNotFoundError as error:
        if error.name not in ("fcntl", "resource", "termios"):
            raise
        print("pacgrade: Grading needs Linux or macOS. On Windows, use WSL 2.", file=sys.stderr)
        sys.exit(EXIT_CANNOT_RUN)
    except (PacgradeError, OSError) as error:
        print(f"pacgrade: {error}", file=sys.stderr)
        sys.exit(EXIT_CANNOT_RUN)
