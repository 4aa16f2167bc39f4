"""Starts an assignment from a small one that works."""

import json
import keyword
import re
from pathlib import Path

from pacgrade.authoring.build import build
from pacgrade.authoring.init import write_course_settings
from pacgrade.authoring.otter_assign import KERNEL, require_otter
from pacgrade.course import COURSE_FOLDERS, Assignment, Course
from pacgrade.errors import PacgradeError
from pacgrade.files import write_atomically

_STARTER = Path(__file__).with_name("starter")
_CELL = re.compile(r"^--- (raw|markdown|code)\n", re.MULTILINE)


def new_assignment(root: Path, name: str) -> Assignment:
    """Where the folder is no course yet, it becomes one."""
    require_otter()
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,59}", name) or keyword.iskeyword(name):
        raise PacgradeError(f"{name!r} cannot name an assignment. Use letters, digits and _.")
    if taken := [root / part / name for part in COURSE_FOLDERS if (root / part / name).exists()]:
        raise PacgradeError(f"{taken[0]} exists already. Nothing was changed.")
    is_course = (root / "autograder" / "course.toml").exists()
    course = Course.load(root) if is_course else write_course_settings(root, "My course")

    def starter(file: str) -> str:
        return (_STARTER / f"{file}.txt").read_text("utf-8").replace("$NAME", name)

    folder = course.root / "autograder" / name
    for file in ("assignment.toml", "test_q1.py", "known/q1.py"):
        write_atomically(folder / file, starter(file).encode())
    assignment = course.assignment(name)
    write_atomically(assignment.master, _notebook(starter("master")))
    build(assignment)
    return assignment


def _notebook(text: str) -> bytes:
    _, *parts = _CELL.split(text)
    cells: list[dict[str, object]] = [
        {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": source.strip()}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for number, (kind, source) in enumerate(zip(parts[::2], parts[1::2], strict=True))
    ]
    document = {"metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps({"cells": cells, **document}, indent=1).encode()
