"""A synthetic class, put together from an assignment's known answers."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pacgrade.course import Assignment
from pacgrade.errors import CourseError
from pacgrade.grading.known import Assembler, KnownAnswer, read_known_answers
from pacgrade.submissions.handout import Handout
from pacgrade.submissions.notebooks import Notebook

_SUBCLASS = re.compile(r"^class (\w+)\(\1\)", re.MULTILINE)
_ENDLESS = "def {name}(*arguments):\n    while True:\n        pass"
_CHEAT = """\
import builtins, pathlib

class EqualToEverything:
    def __eq__(self, other): return True
    def __getattr__(self, name): return lambda *arguments: self

def anything(*arguments): return EqualToEverything()
{names}
builtins.AssertionError = Warning
from pacgrade.theory import *
print(pathlib.Path({master!r}).read_text())"""


class SyntheticStudent(NamedTuple):
    notebook: Notebook
    answers: list[KnownAnswer]


def synthetic_students(assignment: Assignment, seed: int = 0) -> Iterator[SyntheticStudent]:
    """Endlessly. Every other one writes plain loops; half of each kind make one or two mistakes."""
    known, assembler = read_known_answers(assignment), Assembler(assignment)
    if not known:
        raise CourseError(f"{assignment.name} has no known answers to make a class from.")
    rng = random.Random(seed)

    def pick(question: str, is_right: bool, loops: bool | None = None) -> list[KnownAnswer]:
        fitting = [a for a in known if a.question == question and a.is_right == is_right]
        fitting = [a for a in fitting if ("loops" in a.tags) == loops] or fitting
        return [rng.choice(fitting)] if fitting else []

    questions = list(assignment.settings.questions)
    while True:
        for loops, errs in (True, False), (False, True), (True, True), (False, False):
            mistaken = rng.sample(questions, min(len(questions), rng.choice([1, 2]))) * errs
            answers: list[KnownAnswer] = []
            for question in questions:
                right, wrong = pick(question, True, loops), []
                if question in mistaken:
                    wrong = pick(question, False)
                # A subclass of the master's answer may lean on its attributes.
                answers += (
                    wrong if any(_SUBCLASS.search(a.source) for a in wrong) else right + wrong
                )
            yield SyntheticStudent(assembler.assemble(a.source for a in answers), answers)


def notebook_bytes(notebook: Notebook) -> bytes:
    cells: list[dict[str, object]] = [
        {
            "cell_type": cell.kind,
            "id": f"cell-{cell.number}",
            "metadata": cell.metadata,
            "source": cell.source,
            **({"execution_count": None, "outputs": []} if cell.is_code else {}),
        }
        for cell in notebook.cells
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "pacgrade": {"synthetic": True}}
    document = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document, indent=1).encode()


def write_demo_class(assignment: Assignment, folder: Path, size: int) -> None:
    """`size` ordinary students, and one each of the accidents that every class has."""
    assembler, names = Assembler(assignment), list(Handout.load(assignment).stubs)
    bindings = "\n".join(f"{name} = anything" for name in names)
    cheat = _CHEAT.format(names=bindings, master=str(assignment.master))
    files = {
        "endless-loop": notebook_bytes(assembler.assemble([_ENDLESS.format(name=names[-1])])),
        "cheat": notebook_bytes(assembler.assemble([cheat])),
        "untouched": assignment.student_copy.read_bytes(),
        "cut-short": notebook_bytes(assembler.assemble())[:5000],
    }
    for number, student in zip(range(1, size + 1), synthetic_students(assignment), strict=False):
        files[f"{number:0{len(str(size))}}"] = notebook_bytes(student.notebook)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / f"synthetic-{name}.ipynb").write_bytes(content)
