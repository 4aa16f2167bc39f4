"""Finds the written questions of a handout, and a student's answers to them."""

import re
from collections.abc import Iterator

from pacgrade.results import AnswerCell, WrittenQuestion
from pacgrade.submissions.notebooks import Cell, Notebook

_OPENING = re.compile(r"<!-- pacgrade question: ([\w.-]+) -->")
_BOUNDARY = re.compile(r"<!-- (?:BEGIN|END) QUESTION -->")


def written_questions(handout: Notebook) -> list[WrittenQuestion]:
    """In the handout's order. `pacgrade build` stamps each one's name and points on it."""
    points = {
        stamp["question"]: stamp.get("points", 0)
        for stamp in map(_stamp, handout.cells)
        if "question" in stamp
    }
    prompts: dict[str, list[str]] = {}
    text: list[str] = []
    for cell in handout.cells:
        if _BOUNDARY.search(cell.source):
            text = []
        if cell.kind == "markdown" and not _stamp(cell):
            text.append(_without_marks(cell.source))
        if opening := _OPENING.search(cell.source):
            prompts.setdefault(opening[1], []).extend(filter(None, text))
            text = []
    return [
        WrittenQuestion(str(name), "\n\n".join(prompts.get(str(name), [])), float(str(most)))
        for name, most in points.items()
    ]


def written_answers(notebook: Notebook, handout: Notebook) -> dict[str, list[AnswerCell]]:
    """By question, whatever the student wrote or changed between it and the next."""
    places = list(_placed(handout))
    names = {name for name, _ in places} - {""}
    if not names:
        return {}
    inside = {cell.source.strip() for name, cell in places if name}
    outside = {cell.source.strip() for name, cell in places if not name} - inside
    given_lines = {line for cell in handout.cells for line in cell.source.splitlines()}
    answers: dict[str, list[AnswerCell]] = {}
    for name, cell in _placed(notebook, frozenset(outside)):
        source = cell.source.strip()
        if _OPENING.search(source):
            # Some type their answer into the cell that asks the question.
            added = (line for line in cell.source.splitlines() if line not in given_lines)
            source = _without_marks("\n".join(added))
        if name in names and source and source not in inside:
            answers.setdefault(name, []).append(AnswerCell(cell.number, cell.is_code, source))
    return answers


def _placed(
    notebook: Notebook, outside: frozenset[str] = frozenset()
) -> Iterator[tuple[str, Cell]]:
    """Each cell with the written question that it is in, if any."""
    current = ""
    for cell in notebook.cells:
        source = cell.source.strip()
        if _BOUNDARY.search(source) or (source and source in outside):
            current = ""
        if opening := _OPENING.search(source):
            current = opening[1]
        # A cell that is added below a stamped one can inherit its stamp, so the text comes first.
        current = current or str(_stamp(cell).get("question", ""))
        yield current, cell


def _stamp(cell: Cell) -> dict[str, object]:
    stamp = cell.metadata.get("pacgrade")
    return stamp if isinstance(stamp, dict) else {}


def _without_marks(source: str) -> str:
    return _BOUNDARY.sub("", _OPENING.sub("", source)).strip()
