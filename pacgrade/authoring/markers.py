"""Solution markers inside cells: what they hide, and the slips that otter would ship silently."""

import ast
import difflib
import re
from collections.abc import Iterator

from pacgrade.authoring.master import Cell

# What otter.assign.solutions acts on. Case and spacing matter.
BEGIN_SOLUTION = re.compile(r"\s*# BEGIN SOLUTION")
END_SOLUTION = re.compile(r".*# END SOLUTION\s*$")
SOLUTION_LINE = re.compile(r".*# ?SOLUTION")
PROMPT = re.compile(r".*# (BEGIN|END) PROMPT\s*$")

MARKERS = (
    "SOLUTION",
    "SOLUTION NO PROMPT",
    "BEGIN SOLUTION NO PROMPT",
    *(
        f"{edge} {block}"
        for edge in ("BEGIN", "END")
        for block in ("SOLUTION", "PROMPT", "QUESTION", "TESTS")
    ),
)
MARKER_LIKENESS = 0.87
PROVIDED = re.compile(r"#\s*provided\b", re.IGNORECASE)


def marker_in(line: str, *, prose: bool = False) -> str | None:
    """The marker that this line's comment is, or looks meant to be."""
    if "#" not in line:
        return None
    comment = " ".join(line.rpartition("#")[2].upper().split())
    if not prose and SOLUTION_LINE.match(line):
        return "SOLUTION"
    likely = difflib.get_close_matches(comment, MARKERS, n=1, cutoff=MARKER_LIKENESS)
    # In Markdown, "# Solution" is a heading.
    return likely[0] if likely and not (prose and likely[0] == "SOLUTION") else None


def solution_passages(cell: Cell) -> list[list[str]]:
    """The runs of lines in this cell that students must not see."""
    if cell.block != "solution":
        return []
    lines = cell.source.split("\n")
    if cell.kind != "code":
        included = "otter_include" in cell.stored.get("metadata", {}).get("tags", ())
        return [] if included else [lines]
    passages: list[list[str]] = []
    hidden = _hidden_lines(cell)
    for number in sorted(hidden):
        if number - 1 not in hidden:
            passages.append([])
        line = lines[number - 1]
        passages[-1].append(line.rpartition("#")[0] if marker_in(line) else line)
    return passages


def check_markers(cell: Cell) -> None:
    if cell.block in ("boundary", "tests"):
        return
    in_solution = cell.block == "solution" and cell.kind == "code"
    for number, line in enumerate(cell.source.split("\n"), start=1):
        marker = marker_in(line, prose=cell.kind != "code")
        if marker and not in_solution:
            raise cell.error(
                f"line {number}: otter ignores {line.strip()!r} here. Blocks are marked by raw "
                "cells, and lines only in code cells inside a solution block."
            )
        patterns = (BEGIN_SOLUTION, END_SOLUTION, SOLUTION_LINE, PROMPT)
        if marker and not any(pattern.match(line) for pattern in patterns):
            raise cell.error(
                f"line {number}: otter ignores {line.strip()!r}. Did you mean '# {marker}'? "
                "Case, spacing and position matter."
            )
    if in_solution:
        _check_solution_code(cell)
    elif cell.block == "solution" and cell.kind == "raw":
        raise cell.error("otter ships raw cells whole. Write the solution as code or Markdown.")


def _check_solution_code(cell: Cell) -> None:
    hidden = _hidden_lines(cell)
    if not hidden and not PROVIDED.search(cell.source):
        raise cell.error(
            "nothing in this solution cell is marked, so all of it would ship. Use "
            "'# BEGIN SOLUTION' and '# END SOLUTION', or comment it '# provided'."
        )
    lines = cell.source.split("\n")
    statements = [node for node in ast.walk(cell.parse()) if isinstance(node, ast.stmt)]
    for number, line in enumerate(lines, start=1):
        around = [node for node in statements if number in _span(node)]
        if around and SOLUTION_LINE.match(line):
            # ast.walk goes breadth first, so the last is the innermost.
            _check_marked_statement(cell, around[-1], number, hidden)
    for function in _outermost_functions(cell.parse()):
        if hidden.isdisjoint(_span(function)) and not any(
            PROVIDED.search(lines[number - 1]) for number in _span(function)
        ):
            raise cell.error(
                f"nothing in {function.name} is marked, so all of it would ship. "
                "Mark its solution, or comment it '# provided'."
            )


def _check_marked_statement(cell: Cell, statement: ast.stmt, number: int, hidden: set[int]) -> None:
    advice = "Put it between '# BEGIN SOLUTION' and '# END SOLUTION'."
    if not hidden.issuperset(_span(statement)):
        raise cell.error(
            f"line {number}: '# SOLUTION' hides one line, so the rest of this statement would "
            f"ship. {advice}"
        )
    line = cell.source.split("\n")[number - 1]
    if isinstance(statement, ast.AnnAssign) and not line.rstrip().endswith("NO PROMPT"):
        raise cell.error(
            f"line {number}: '# SOLUTION' on an annotated assignment drops its name. {advice}"
        )


def _hidden_lines(cell: Cell) -> set[int]:
    hidden = set()
    begun_at = None
    for number, line in enumerate(cell.source.split("\n"), start=1):
        if BEGIN_SOLUTION.match(line):
            if begun_at:
                break
            begun_at = number
        if begun_at or SOLUTION_LINE.match(line):
            hidden.add(number)
        if END_SOLUTION.match(line):
            if not begun_at:
                raise cell.error(f"line {number}: '# END SOLUTION' has no '# BEGIN SOLUTION'.")
            begun_at = None
    if begun_at:
        raise cell.error(f"line {begun_at}: '# BEGIN SOLUTION' has no '# END SOLUTION'.")
    return hidden


def _outermost_functions(node: ast.AST) -> Iterator[ast.FunctionDef | ast.AsyncFunctionDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef):
            yield child
        else:
            yield from _outermost_functions(child)


def _span(statement: ast.stmt) -> range:
    return range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)
