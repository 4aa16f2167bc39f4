"""Runs `otter assign`, which strips the solutions and writes the public tests."""

import json
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from pacgrade.authoring.master import Cell, Json, Master
from pacgrade.errors import CourseError

# Whatever the master says: pacgrade writes the set-up cell and does the grading, and students
# hand in the notebook itself.
FIXED_CONFIG = {
    "init_cell": False,
    "export_cell": False,
    "generate": False,
    "run_tests": False,
    "tests": {"files": True, "ok_format": False},
}
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def require_otter() -> None:
    if find_spec("otter") is None:
        raise CourseError(
            "Authoring needs otter-grader, which is not installed. "
            "Install pacgrade with its `author` extra: pacgrade[author]."
        )


def otter_assign(master: Master) -> tuple[list[Json], dict[str, str]]:
    """The student's cells and each question's test file.

    A cell that came from `master.cells[i]` has that `i` as "origin" in its metadata.
    """
    config = "# ASSIGNMENT CONFIG\n" + json.dumps(master.config | FIXED_CONFIG, default=str)
    cells = [{"cell_type": "raw", "metadata": {}, "source": config}]
    cells += [_for_otter(cell, origin) for origin, cell in enumerate(master.cells)]
    # Version 4.4 has no cell ids, which otter would draw at random.
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": KERNEL}}
    with tempfile.TemporaryDirectory(prefix="pacgrade-") as folder:
        Path(folder, master.path.name).write_text(json.dumps(notebook | {"cells": cells}))
        # A process of its own, as otter changes directory. It also leaves the tests in TMPDIR.
        run = subprocess.run(
            [sys.executable, "-m", "otter", "assign", "--no-pdfs", master.path.name, "built"],
            cwd=folder,
            env=os.environ | {"TMPDIR": folder, "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if run.returncode:
            reason = run.stderr.strip().rpartition("\n")[2]
            raise CourseError(f"{master.path}: otter assign failed: {reason}")
        built = Path(folder, "built", "student")
        tests = {path.stem: path.read_text("utf-8") for path in sorted(built.glob("tests/*.py"))}
        return json.loads((built / master.path.name).read_bytes())["cells"], tests


def _for_otter(cell: Cell, origin: int) -> Json:
    metadata = cell.stored.get("metadata", {}) | {"origin": origin}
    stored = cell.stored | {"cell_type": cell.kind, "source": cell.source, "metadata": metadata}
    stored.pop("id", None)
    if cell.kind == "code":
        stored |= {"outputs": [], "execution_count": None}
    return stored
