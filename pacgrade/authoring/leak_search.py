"""Looks for the master's solutions in a finished student copy."""

import json
from collections.abc import Iterator

from pacgrade.authoring.markers import marker_in, solution_passages
from pacgrade.authoring.master import Master

# Shorter text, such as `return 0`, turns up by chance. Whitespace is not counted.
SHORTEST_LINE = 12
SHORTEST_PASSAGE = 30


def find_leaks(master: Master, student_copy: bytes) -> list[str]:
    try:
        notebook = json.loads(student_copy)
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    except (ValueError, KeyError, TypeError) as error:
        return [f"the student copy is not a Jupyter notebook: {error!r}"]
    leftovers = [
        f"cell {number} of the student copy holds the marker {line.strip()!r}."
        for number, (kind, source) in enumerate(cells, start=1)
        for line in source.split("\n")
        if marker_in(line, prose=kind != "code")
    ]
    return [*_solution_text(master, _squeezed("".join(_strings(notebook)))), *leftovers]


def _solution_text(master: Master, shipped: str) -> Iterator[str]:
    passages = [(cell, lines) for cell in master.cells for lines in solution_passages(cell)]
    whole_master = _squeezed("".join(cell.source for cell in master.cells))
    solutions = _squeezed("".join(line for _, lines in passages for line in lines))
    for cell, lines in passages:
        passage = _squeezed("".join(lines))
        for line in lines:
            text = _squeezed(line)
            # A single line may also be a fair part of the handout; a whole solution may not.
            secret = len(text) >= SHORTEST_LINE and (
                whole_master.count(text) == solutions.count(text)
            )
            copied = text and len(passage) >= SHORTEST_PASSAGE and passage in shipped
            if copied or (secret and text in shipped):
                yield f"{cell.place}: the student copy holds its solution: {line.strip()!r}."
                break


def _strings(value: object) -> Iterator[str]:
    """All the text of a notebook, outputs and metadata included."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _squeezed(text: str) -> str:
    return "".join(text.split())
