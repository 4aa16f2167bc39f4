"""grades.csv: one row a student."""

from pacgrade.results import Result
from pacgrade.tables import Cell


def grades_header(result: Result) -> list[Cell]:
    return ["student", "status", *(q.name for q in result.questions), "total", "max_points"]


def grades_row(student: str, result: Result) -> list[Cell]:
    """A score that is not known is an empty cell, never a zero."""
    scores = [result.points(question.name) for question in result.questions]
    return [student, result.status_text, *scores, result.total, result.max_points]
