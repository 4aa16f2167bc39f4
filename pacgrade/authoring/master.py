"""A master notebook in otter's format, read into cells that know where they stand."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from pacgrade.errors import CourseError

Json: TypeAlias = dict[str, Any]

# These three follow otter.assign.blocks and otter.assign.utils.
BOUNDARY = re.compile(r"#\s+(begin|end)\s+(question|prompt|solution|tests)", re.IGNORECASE)
CONFIG = re.compile(r"#\s+assignment\s+config", re.IGNORECASE)
IGNORED_CELL = re.compile(r"##\s*ignore\s*##|#\s*ignore", re.IGNORECASE)

FENCED_RAW_CELL = re.compile(r"^[ \t]*```otter[ \t]*\n(.*?)\n[ \t]*```[ \t]*$", re.M | re.S)
MAGIC = re.compile(r"^([ \t]*)[%!].*$", re.MULTILINE)


@dataclass(frozen=True)
class Question:
    name: str
    manual: bool
    points: object


@dataclass
class Cell:
    path: Path
    number: int
    """Counted from 1, as otter does."""
    kind: str
    source: str
    stored: Json
    question: Question | None = None
    block: str | None = None
    """The block that holds it: "prompt", "solution", "tests", or "boundary" for a marker cell."""

    @property
    def place(self) -> str:
        question = f"question {self.question.name}, " if self.question else ""
        return f"{self.path}: {question}cell {self.number}"

    @property
    def is_demo(self) -> bool:
        return self.kind == "code" and "demo" in self.stored.get("metadata", {}).get("tags", ())

    def error(self, problem: str) -> CourseError:
        return CourseError(f"{self.place}: {problem}")

    def parse(self) -> ast.Module:
        """The cell's syntax tree, with a `pass` for each line of IPython magic."""
        try:
            return ast.parse(self.source)
        except SyntaxError:
            try:
                return ast.parse(MAGIC.sub(r"\1pass", self.source))
            except SyntaxError as error:
                raise self.error(f"line {error.lineno} is not Python: {error.msg}.") from None

    def settings(self, text: str) -> Json:
        """Read YAML settings written in this cell."""
        try:
            return msgspec.yaml.decode(text, type=Json | None) or {}
        except msgspec.DecodeError as error:
            raise self.error(f"its settings are not a YAML mapping: {error}") from None


@dataclass
class Master:
    path: Path
    config: Json = field(default_factory=dict)
    cells: list[Cell] = field(default_factory=list)
    """Without the configuration cells and those that otter ignores."""


def read_master(path: Path) -> Master:
    try:
        cells = list(_cells(path, json.loads(path.read_bytes())["cells"]))
    except OSError as error:
        raise CourseError(f"{path}: cannot read the master: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{path}: not a Jupyter notebook: {error!r}") from None
    master = Master(path)
    for cell in cells:
        if cell.kind == "raw" and CONFIG.match(cell.source):
            master.config |= cell.settings(cell.source)
        elif not IGNORED_CELL.match(cell.source):
            master.cells.append(cell)
    _place_in_blocks(master.cells)
    return master


def _cells(path: Path, stored_cells: list[Json]) -> Iterator[Cell]:
    for number, stored in enumerate(stored_cells, start=1):
        kind, source = stored["cell_type"], "".join(stored["source"]).replace("\r\n", "\n")
        # Editors without raw cells, Colab among them, fence otter's markers inside Markdown.
        parts = FENCED_RAW_CELL.split(source) if kind == "markdown" else [source]
        if len(parts) == 1:
            yield Cell(path, number, kind, source, stored)
            continue
        for position, part in enumerate(parts):
            if part.strip():
                yield Cell(path, number, "raw" if position % 2 else kind, part.strip("\n"), {})


def _place_in_blocks(cells: list[Cell]) -> None:
    question = None
    open_blocks: list[tuple[str, Cell]] = []
    for cell in cells:
        innermost = open_blocks[-1][0] if open_blocks else None
        boundary = BOUNDARY.match(cell.source) if cell.kind == "raw" else None
        cell.question = question
        if boundary is None:
            cell.block = None if innermost == "question" else innermost
            if cell.kind == "raw" and cell.source.lstrip().startswith("#"):
                raise cell.error(f"otter knows no marker {cell.source.splitlines()[0]!r}.")
            continue
        cell.block = "boundary"
        edge, block = boundary[1].lower(), boundary[2].lower()
        if edge == "end" and block == innermost:
            open_blocks.pop()
            question = question if open_blocks else None
        elif edge == "begin" and innermost == (None if block == "question" else "question"):
            open_blocks.append((block, cell))
            cell.question = question = question or _read_question(cell)
        else:
            where = f"inside a {innermost} block" if innermost else "outside every question"
            raise cell.error(f"{boundary[0]!r} cannot stand {where}.")
    if open_blocks:
        block, cell = open_blocks[-1]
        raise cell.error(f"no raw cell '# END {block.upper()}' closes this block.")


def _read_question(cell: Cell) -> Question:
    settings = cell.settings(cell.source)
    name = settings.get("name")
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.-]*", name):
        raise cell.error("a question needs a `name:` of letters, digits and underscores.")
    return Question(name, bool(settings.get("manual")), settings.get("points"))
