"""The student copy of an assignment, as the measure of what a student has changed."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pacgrade.course import Assignment
from pacgrade.errors import CourseError
from pacgrade.submissions.files import File, Refusal
from pacgrade.submissions.notebooks import Cell, Notebook, read_notebook

_IDLE_TAGS = ("demo", "otter_setup")
_DEFINITION = re.compile(
    r"^(?:(?:async )?def|class)[ \t]+(\w+)|^(\w+)[ \t]*(?::[^=\n]{1,200})?=(?!=)", re.MULTILINE
)


def defined_names(source: str) -> list[str]:
    """The names that a cell seems to define at top level. It need not even be valid Python."""
    return [function or variable for function, variable in _DEFINITION.findall(source)]


def read_course_notebook(path: Path) -> Notebook:
    try:
        return read_notebook(File(str(path), path.read_bytes()))
    except Refusal as refusal:
        raise CourseError(refusal.message) from None
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}") from None


@dataclass(frozen=True)
class Handout:
    assignment: str
    notebook: Notebook
    stubs: dict[str, Cell]
    """Each name that students must define, and the cell where they are to do it."""

    @classmethod
    def load(cls, assignment: Assignment) -> Self:
        if not assignment.student_copy.exists():
            raise CourseError(
                f"{assignment.student_copy} is missing. Run `pacgrade build {assignment.name}`."
            )
        notebook = read_course_notebook(assignment.student_copy)
        answers = [cell for cell in notebook.code_cells if cell.has_tag("otter_answer_cell")]
        stubs = {name: cell for cell in answers for name in defined_names(cell.source)}
        return cls(assignment.name, notebook, stubs)

    @property
    def idle_sources(self) -> list[str]:
        """The cells that only show things, or only set otter up."""
        cells = self.notebook.code_cells
        return [cell.source for cell in cells if any(map(cell.has_tag, _IDLE_TAGS))]

    def own_cells(self, notebook: Notebook) -> list[Cell]:
        """The code cells that are not as they were handed out."""
        given = {cell.source.strip() for cell in self.notebook.code_cells}
        return [cell for cell in notebook.code_cells if cell.source.strip() not in given]

    def answered_names(self, notebook: Notebook) -> set[str]:
        """The names that the notebook defines by anything but the untouched stub."""
        code = "\n".join(cell.source for cell in notebook.code_cells)
        defined, squeezed = defined_names(code), _squeeze(code)
        return {
            name
            for name, stub in self.stubs.items()
            if defined.count(name) > squeezed.count(_squeeze(stub.source))
        }

    def is_for(self, notebook: Notebook) -> bool:
        """Whether the notebook is an attempt at this assignment at all."""
        used = {name for cell in notebook.cells for name in defined_names(cell.source)}
        if not used >= self.stubs.keys():
            used.update(*(re.findall(r"\w+", cell.source) for cell in notebook.code_cells))
        present = len(self.stubs.keys() & used)
        if notebook.claimed_assignment not in ("", self.assignment):
            return 2 * present >= len(self.stubs)
        return present > 0 or not self.stubs


def _squeeze(source: str) -> str:
    return "".join(source.split())
