"""A student's feedback page: one file, with no script and nothing to fetch."""

from pacgrade.files import safe_file_name
from pacgrade.reports.pages import template
from pacgrade.reports.statement import Statement
from pacgrade.results import Result


def render_feedback(student: str, result: Result, grade: Statement | None = None) -> str:
    """Without a `grade`, the raw score is shown."""
    grade = grade or Statement(result.total, result.max_points)
    return template("feedback.html").render(
        student=student, result=grade.reweighted(result), grade=grade
    )


def feedback_file_name(student: str) -> str:
    return f"{safe_file_name(student)}.html"
