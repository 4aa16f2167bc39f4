"""What a master must get right before otter sees it."""

import ast

from pacgrade.authoring.markers import check_markers
from pacgrade.authoring.master import Cell, Master, Question
from pacgrade.course import Assignment
from pacgrade.errors import CourseError


def check_master(master: Master, assignment: Assignment) -> None:
    for setting in ("files", "config_file"):
        if master.config.get(setting):
            raise CourseError(
                f"{master.path}: the setting `{setting}` is not supported. Write settings in "
                "the master itself, and list data files in assignment.toml."
            )
    _check_questions(master, assignment)
    for cell in master.cells:
        check_markers(cell)
        if cell.is_demo:
            _check_demo(cell)


def _check_questions(master: Master, assignment: Assignment) -> None:
    listed = assignment.settings.questions
    settings = assignment.checks_folder / "assignment.toml"
    seen: dict[str, Question] = {}
    for cell in master.cells:
        question = cell.question
        if question is None or seen.get(question.name) is question:
            continue
        if question.name in seen:
            raise cell.error("an earlier question has the same name.")
        seen[question.name] = question
        if question.manual and question.name in listed:
            raise cell.error(f"it is manual, but {settings} lists it as graded by checks.")
        if question.manual and not _opens_with_text(master, question):
            raise cell.error("a manual question opens with a Markdown cell that asks it.")
        if not question.manual and question.name not in listed:
            raise cell.error(f"it is not manual, and {settings} lists only {', '.join(listed)}.")
        if not question.manual and question.points:
            raise cell.error(
                "otter's points would not count. Write `points: 0`, and give them to hidden checks."
            )
    if missing := [name for name in listed if name not in seen]:
        raise CourseError(f"{master.path} has no question {missing[0]}, which {settings} lists.")


def _opens_with_text(master: Master, question: Question) -> bool:
    first = [cell for cell in master.cells if cell.question is question][1]
    return first.kind == "markdown"


def _check_demo(cell: Cell) -> None:
    """The grader skips a demonstration's calls, which is safe only if they bind no name."""
    for statement in cell.parse().body:
        allowed = isinstance(statement, ast.FunctionDef | ast.Import | ast.ImportFrom) or (
            isinstance(statement, ast.Expr)
            and not any(isinstance(node, ast.NamedExpr) for node in ast.walk(statement))
        )
        if not allowed or any(isinstance(node, ast.Global) for node in ast.walk(statement)):
            raise cell.error(
                f"line {statement.lineno}: a demo cell may bind no global except by def or import, "
                "since the grader skips its calls. Move this into a function, without `global`."
            )
