"""Each peer as a warm worker that grades one notebook, and says which questions passed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from pacgrade.authoring.synthetic import notebook_bytes
from pacgrade.course import Assignment
from pacgrade.submissions.notebooks import Cell, Notebook

_IMPORT = "from benchmarks.peers.in_kernel import passes"
_OTTER_TEST = """\
from otter.test_files import test_case

OK_FORMAT = False
name = {question!r}

@test_case(points=1, hidden=True)
def test_question(env):
    {import_line}
    assert passes({question!r}, {folder!r}, env)
"""


def for_peers(notebook: Notebook, *, demonstrations: bool) -> Notebook:
    """Without the public checks, which would only cost the peers time."""
    cells = [
        cell
        for cell in notebook.cells
        if not (cell.has_tag("otter_setup") or cell.source.startswith("grader.check("))
        and (demonstrations or not cell.has_tag("demo"))
    ]
    return notebook._replace(cells=cells)


class Otter:
    def __init__(self, assignment: Assignment, folder: Path) -> None:
        self._folder = folder
        self.package = folder / "autograder.zip"
        (folder / "tests").mkdir(parents=True)
        for question in assignment.settings.questions:
            test = _OTTER_TEST.format(
                question=question, folder=str(assignment.checks_folder), import_line=_IMPORT
            )
            (folder / "tests" / f"{question}.py").write_text(test)
        command = [sys.executable, "-m", "otter", "generate", "-o", str(self.package)]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    def save(self, notebook: Notebook) -> Path:
        path = self._folder / "submission.ipynb"
        path.write_bytes(notebook_bytes(notebook))
        return path

    def grade(self, notebook: Notebook) -> set[str]:
        from otter.api import grade_submission

        results = grade_submission(str(self.save(notebook)), str(self.package), quiet=True)
        return {name for name, test in results.results.items() if test.passed_all}


class Nbgrader:
    """Each worker has a course of its own, so that none waits for another's database."""

    def __init__(self, assignment: Assignment, folder: Path) -> None:
        from nbgrader.apps import NbGraderAPI
        from traitlets.config import Config

        self._assignment = assignment
        self._folder = folder
        self._students = 0
        self._write(Notebook("", []), folder / "source")
        os.chdir(folder)
        config = Config()
        config.CourseDirectory.root = str(folder)
        config.CourseDirectory.course_id = "synthetic"
        config.ExecutePreprocessor.timeout = 600
        self._api = NbGraderAPI(config=config, log_level="ERROR")
        _succeeded(self._api.generate_assignment("homework"))

    def grade(self, notebook: Notebook) -> set[str]:
        self._students += 1
        student = f"synthetic-{self._students}"
        self._write(notebook, self._folder / "submitted" / student)
        _succeeded(self._api.autograde("homework", student))
        with self._api.gradebook as book:
            grades = book.find_submission_notebook("homework", "homework", student).grades
            return {grade.name for grade in grades if grade.auto_score}

    def _write(self, notebook: Notebook, folder: Path) -> None:
        cells, checks = list(notebook.cells), str(self._assignment.checks_folder)
        for question in self._assignment.settings.questions:
            test = {"grade": True, "grade_id": question, "locked": True, "points": 1}
            metadata = {"nbgrader": {**test, "schema_version": 3, "solution": False}}
            source = f"{_IMPORT}\nassert passes({question!r}, {checks!r}, globals())"
            cells.append(Cell(10_000 + len(cells), "code", source, metadata))
        document = json.loads(notebook_bytes(notebook._replace(cells=cells)))
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "homework").mkdir(parents=True)
        (folder / "homework" / "homework.ipynb").write_text(json.dumps(document))


def _succeeded(outcome: dict[str, Any]) -> None:
    if not outcome["success"]:
        raise RuntimeError(outcome.get("log") or outcome.get("error"))
