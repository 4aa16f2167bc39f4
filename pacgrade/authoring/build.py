"""Makes an assignment's student copy from its master."""

import hashlib
import json
from collections import Counter
from pathlib import Path

from pacgrade.authoring.leak_search import find_leaks
from pacgrade.authoring.master import Json, Master, read_master
from pacgrade.authoring.otter_assign import KERNEL, otter_assign, require_otter
from pacgrade.authoring.public_checks import read_public_checks, run_public_checks
from pacgrade.authoring.rules import check_master
from pacgrade.authoring.setup_cell import setup_cell
from pacgrade.course import Assignment
from pacgrade.errors import CourseError
from pacgrade.files import write_atomically

ANSWER_TAG = "otter_answer_cell"
# What editors record about a run. It would make the bytes depend on who ran the master last.
RUN_METADATA = ("execution", "executionInfo", "ExecuteTime", "outputId", "collapsed", "scrolled")


def build(assignment: Assignment) -> bool:
    """Write the student copy and its data files, and say whether any changed."""
    stale = stale_files(assignment)
    for target, content in stale.items():
        write_atomically(target, content)
    return bool(stale)


def stale_files(assignment: Assignment) -> dict[Path, bytes]:
    """What a build would write."""
    copy, data = assignment.student_copy, assignment.data_beside(assignment.master)
    wanted = {copy.parent / name: path.read_bytes() for name, path in data.items()}
    wanted[copy] = render_student_copy(assignment)
    return {
        path: content
        for path, content in wanted.items()
        # Git may have changed the line ends.
        if not path.is_file() or path.read_bytes().splitlines() != content.splitlines()
    }


def render_student_copy(assignment: Assignment) -> bytes:
    """The student copy of the master as it stands: the same bytes each time."""
    master = _master_of(assignment)
    check_master(master, assignment)
    checks = read_public_checks(master)
    cells, test_files = otter_assign(master)
    _stamp_manual_questions(cells, master)
    if test_files:
        first_code = next((i for i, c in enumerate(cells) if c["cell_type"] == "code"), len(cells))
        cells.insert(first_code, setup_cell(test_files, checks))
    rendered = _serialise(cells)
    if found := find_leaks(master, rendered):
        raise CourseError("\n".join(found))
    return rendered


def leaks(assignment: Assignment, student_copy: bytes) -> list[str]:
    """A line for each piece of solution text and each leftover marker in a student copy."""
    return find_leaks(_master_of(assignment), student_copy)


def public_check_failures(assignment: Assignment) -> list[str]:
    """A line for each cell of the master that raises and each public check that it fails.

    otter's own validation compares points, so with none at stake it passes a wrong master.
    """
    assignment.require_packages()
    return run_public_checks(_master_of(assignment), assignment.data_beside(assignment.master))


def _master_of(assignment: Assignment) -> Master:
    require_otter()
    return read_master(assignment.master)


def _stamp_manual_questions(cells: list[Json], master: Master) -> None:
    """Name each manual question on its answer cells, and in the text just before them.

    The comment survives editors that strip metadata, and students who replace the whole answer.
    """
    question = None
    text: Json | None = None
    for cell in cells:
        # The answer cells that otter makes itself have no origin, and follow their question's text.
        origin = cell["metadata"].pop("origin", None)
        if origin is not None:
            question = master.cells[origin].question
        if question is None or not question.manual:
            continue
        # As in otter, a question that names no points is worth one.
        points = 1 if question.points is None else question.points
        if type(points) not in (int, float) or not 0 <= float(str(points)) < 1e6:
            raise CourseError(f"{master.path}: question {question.name}: `points` is one number.")
        if ANSWER_TAG in cell["metadata"].get("tags", ()):
            cell["metadata"]["pacgrade"] = {"question": question.name, "points": points}
            comment = f"<!-- pacgrade question: {question.name} -->"
            if text is not None:
                text["source"] = "".join(text["source"]) + f"\n\n{comment}"
                text = None
        elif origin is not None and cell["cell_type"] == "markdown":
            text = cell


def _serialise(cells: list[Json]) -> bytes:
    """Lay the notebook out as Jupyter does, with ids that follow from the cells' text."""
    repeats: Counter[str] = Counter()
    for cell in cells:
        source = "".join(cell["source"])
        repeats[source] += 1
        cell["id"] = hashlib.sha256(f"{repeats[source]} {source}".encode()).hexdigest()[:12]
        cell["source"] = source.splitlines(keepends=True)
        for key in RUN_METADATA:
            cell["metadata"].pop(key, None)
    notebook = {
        "cells": cells,
        "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()
