"""Known answers: course data that says what is right and what each mistake looks like."""

import ast
import inspect
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pacgrade.course import Assignment
from pacgrade.errors import CourseError
from pacgrade.files import decode_text
from pacgrade.submissions.handout import Handout, defined_names, read_course_notebook
from pacgrade.submissions.notebooks import Cell, Notebook

_BLOCK_START = re.compile(r"^(?=# %%)", re.MULTILINE)
_HEADER = re.compile(r"# %% (right|wrong): (.+?)(?: \[([\w ,]+)\])?\s*$")
_VARIANT_NUMBER = re.compile(r" \(\d+\)$")
_PROMPT = re.compile(r"^.*# BEGIN PROMPT.*\n(?:.*\n)*?.*# END PROMPT.*\n?", re.MULTILINE)
_MARKER = re.compile(r"^[ \t]*# (?:BEGIN|END) SOLUTION.*\n?|[ \t]*# ?SOLUTION.*$", re.MULTILINE)


@dataclass(frozen=True)
class KnownAnswer:
    question: str
    name: str
    is_right: bool
    source: str
    hint: str
    tags: frozenset[str]

    @property
    def mistake(self) -> str:
        """`NAME (2)` is another way to make the mistake `NAME`."""
        return _VARIANT_NUMBER.sub("", self.name)


def read_known_answers(assignment: Assignment, folder: Path | None = None) -> list[KnownAnswer]:
    folder = folder or assignment.checks_folder / "known"
    paths = (folder / f"{question}.py" for question in assignment.settings.questions)
    return [answer for path in paths if path.exists() for answer in _read_file(path)]


def _read_file(path: Path) -> list[KnownAnswer]:
    text = decode_text(path.read_bytes()).replace("\r\n", "\n")
    answers: dict[str, KnownAnswer] = {}
    preamble, *blocks = _BLOCK_START.split(text)
    line = preamble.count("\n") + 1
    for block in blocks:
        heading, _, source = block.partition("\n")
        if not (header := _HEADER.match(heading)):
            raise CourseError(
                f"{path}, line {line}: write '# %% right: NAME' or '# %% wrong: NAME'."
            )
        kind, name, tags = header.groups("")
        try:
            tree = ast.parse(source)
        except SyntaxError as error:
            raise CourseError(f"{path}, line {line + (error.lineno or 1)}: {error.msg}.") from None
        hint = " ".join(inspect.cleandoc(ast.get_docstring(tree) or "").split())
        if hint:
            source = "\n".join(source.split("\n")[tree.body[0].end_lineno :])
        elif first_way := answers.get(_VARIANT_NUMBER.sub("", name)):
            hint = first_way.hint
        if name in answers or (kind == "wrong" and not hint):
            problem = (
                "has a name that is taken" if name in answers else "needs a hint as its docstring"
            )
            raise CourseError(f"{path}, line {line}: this answer {problem}.")
        labels = frozenset(re.findall(r"\w+", tags))
        answers[name] = KnownAnswer(path.stem, name, kind == "right", source.strip(), hint, labels)
        line += block.count("\n")
    return list(answers.values())


class Assembler:
    """Fills in the student copy as a student would, with the master's answers or with others."""

    def __init__(self, assignment: Assignment) -> None:
        self._handout = Handout.load(assignment)
        self.master_answers: dict[str, str] = {}
        for cell in read_course_notebook(assignment.master).code_cells:
            for name in self._handout.stubs.keys() & defined_names(cell.source):
                if "SOLUTION" in cell.source or name not in self.master_answers:
                    self.master_answers[name] = without_markers(cell.source)

    def assemble(self, sources: Iterable[str] = ()) -> Notebook:
        """Each source takes the place of the answers that it defines. The last one wins."""
        stubs, cells = self._handout.stubs, self._handout.notebook.cells
        given: dict[int, list[str]] = {cell.number: [cell.source] for cell in cells}
        given |= {s.number: [self.master_answers.get(n, s.source)] for n, s in stubs.items()}
        added: dict[int, list[str]] = {cell.number: [] for cell in cells}
        places = {name: stub.number for name, stub in stubs.items()}
        for source in sources:
            names = stubs.keys() & defined_names(source)
            for name in names:
                is_extended = re.search(rf"^class {name}\({name}\)|= {name}$", source, re.MULTILINE)
                if not is_extended and names.issuperset(defined_names(stubs[name].source)):
                    given[stubs[name].number] = []
            place = max((places[name] for name in names), default=len(cells))
            places |= dict.fromkeys(names, place)
            added[place].append(source)
        pieces = [
            (cell.kind if position == 0 else "code", source, cell.metadata)
            for cell in cells
            for position, source in enumerate(given[cell.number] + added[cell.number])
        ]
        numbered = [Cell(number, *piece) for number, piece in enumerate(pieces, 1)]
        return Notebook(f"{self._handout.assignment}.ipynb", numbered)


def without_markers(source: str) -> str:
    """A master's cell without otter's markers and the prompts that students get in its place."""
    return _MARKER.sub("", _PROMPT.sub("", source + "\n")).rstrip()
