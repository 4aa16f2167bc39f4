"""Synthetic notebooks and tiny courses for the tests."""

import io
import json
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from textwrap import dedent

from pacgrade.authoring.synthetic import notebook_bytes
from pacgrade.course import Course
from pacgrade.grading.known import Assembler
from pacgrade.submissions.files import File


@dataclass
class Upload:
    files: list

    def read(self):
        return self.files


def grade(pool, content, name="hw1.ipynb"):
    """Grade one file's bytes, or a mapping of file names to bytes."""
    files = content if isinstance(content, dict) else {name: content}
    [(_, result)] = pool.grade([Upload([File(*file) for file in files.items()])])
    return result


def answered(assignment, *sources):
    """The student copy with the master's answers, but for those that the sources define."""
    return notebook_bytes(Assembler(assignment).assemble(map(dedent, sources)))


def edited(content, change):
    document = json.loads(content)
    change(document)
    return json.dumps(document).encode()


def cell(source, kind="code", tags=()):
    return {"cell_type": kind, "source": dedent(source), "metadata": {"tags": list(tags)}}


def notebook(*cells):
    cells = [cell(each) if isinstance(each, str) else each for each in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def lost(result):
    """The verdict of each check that earned nothing, by the name of its function."""
    return {c.id.partition("/")[2]: c.verdict for c in result.checks if not c.verdict.earns_points}


def check_named(result, name):
    [found] = [check for check in result.checks if check.id.endswith(f"/{name}")]
    return found


def essay(answer="Type here."):
    """The cells of a written question, `why`, worth 5 points."""
    stamp = {"pacgrade": {"question": "why", "points": 5}}
    prompt = cell("Why?\n\n<!-- pacgrade question: why -->", "markdown")
    return [prompt, {**cell(answer, "markdown"), "metadata": stamp}]


def tiny_course(root, checks, answers=("def f(x):\n    return x",), limits="", written=False):
    """A course with one assignment, `tiny`, of one question, `q`."""
    header = "import pytest\nfrom hypothesis import *\nfrom hypothesis import strategies as st\n"
    header += "from pacgrade.checks import *\n"
    stubs = [answer.partition("\n")[0] + "\n    raise NotImplementedError" for answer in answers]
    files = {
        "autograder/course.toml": 'title = "Synthetic"\nseed = 1\ntime_zone = "America/Chicago"',
        "autograder/tiny/assignment.toml": (
            f'title = "Tiny"\n[questions]\nq = "The question"\n[limits]\n{limits}'
        ),
        "autograder/tiny/test_q.py": header + dedent(checks),
        "solutions/tiny/tiny.ipynb": notebook(*answers).decode(),
        "assignments/tiny/tiny.ipynb": notebook(
            *(cell(stub, tags=["otter_answer_cell"]) for stub in stubs), *essay() * written
        ).decode(),
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return Course.load(root).assignment("tiny")


def pacgrade(*arguments, **options):
    command = [sys.executable, "-m", "pacgrade", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
