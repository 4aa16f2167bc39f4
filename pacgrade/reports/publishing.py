"""Writes an assignment's grades.csv, feedback pages and class report from the gradebook."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pacgrade.files import write_atomically
from pacgrade.gradebook.policy import Flag, Standing
from pacgrade.gradebook.records import Doubt
from pacgrade.gradebook.standings import Row, Standings
from pacgrade.gradebook.students import Student
from pacgrade.reports.class_view import Attention, StudentRow, render_class_report
from pacgrade.reports.feedback import feedback_file_name, render_feedback
from pacgrade.reports.statement import Statement
from pacgrade.results import Result
from pacgrade.tables.cells import Cell
from pacgrade.tables.writing import csv_bytes

GRADES, FEEDBACK, REPORT = "grades.csv", "feedback", "report.html"


def publish(standings: Standings) -> list[Row]:
    folder = standings.book.folder / standings.assignment.name
    with standings.book.database.lock(f"publishing-{standings.assignment.name}"):
        rows = standings.rows()
        write_atomically(folder / GRADES, csv_bytes(_grades(standings, rows), bom=False))
        write_atomically(folder / REPORT, class_report(standings, rows, folder).encode())
        # One whose key has changed, or who has withdrawn, must not get an old page.
        current = {feedback_file_name(s.key) for s, standing in rows if standing.counted}
        for page in (folder / FEEDBACK).glob("*.html"):
            if page.name not in current:
                page.unlink()
    return rows


def feedback_page(
    standings: Standings, student: Student, standing: Standing, result: Result
) -> str:
    statement = Statement.of(standing, standings.rules)
    return render_feedback(student.name or student.key, result, statement)


def class_report(standings: Standings, rows: Sequence[Row], folder: Path | None = None) -> str:
    """Given a `folder`, it also writes the feedback pages there, and links to them."""
    return render_class_report(
        standings.assignment,
        (_student_row(standings, student, standing, folder) for student, standing in rows),
        attention=attention(standings, rows),
        max_points=standings.rules.max_points,
    )


def attention(standings: Standings, rows: Sequence[Row]) -> Iterator[Attention]:
    """All but what a result's own status says."""
    doubts = standings.book.setting(standings.assignment.name, "doubts", list[Doubt]) or []
    by_student = {doubt.student: doubt for doubt in doubts}
    for student, standing in rows:
        doubt = by_student.get(student.key)
        if doubt and standing.attempts and (doubt.is_group or not student.on_roster):
            yield Attention(student.key, doubt.message, "Unmatched")
        for flag in standing.flags:
            detail = standing.status if flag is Flag.PASSED_OVER else ""
            yield Attention(student.key, detail, flag.capitalize())


def _grades(standings: Standings, rows: Sequence[Row]) -> Iterator[list[Cell]]:
    """A score that is not known is an empty cell, never a zero."""
    questions = list(standings.rules.maxima)
    yield ["student", "status", *questions, "total", "max_points"]
    for student, standing in rows:
        scores = [standing.questions[name] for name in questions]
        yield [student.key, standing.status, *scores, standing.so_far, standing.max_points]


def _student_row(
    standings: Standings, student: Student, standing: Standing, folder: Path | None
) -> StudentRow:
    result, link = standings.result(standing), ""
    if result and folder:
        link = f"{FEEDBACK}/{feedback_file_name(student.key)}"
        page = feedback_page(standings, student, standing, result).encode()
        if not (folder / link).is_file() or (folder / link).read_bytes() != page:
            write_atomically(folder / link, page)
    return StudentRow(
        key=student.key,
        name=student.name,
        section=student.section,
        score=standing.so_far,
        status=standing.status,
        feedback=link,
        result=result,
        group=student.groups.get(standings.assignment.name)
        or (str(standing.counted.attempt.id) if standing.counted else ""),
    )
