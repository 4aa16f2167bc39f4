"""Grades a class under a progress bar, writes the results and sums them up."""

import statistics
import time
from collections import Counter
from pathlib import Path

from rich.console import Console
from rich.progress import track

from pacgrade.course import Assignment
from pacgrade.errors import PacgradeError
from pacgrade.files import write_atomically
from pacgrade.grading.pool import Pool
from pacgrade.grading.worker import Options
from pacgrade.reports.feedback import feedback_file_name, render_feedback
from pacgrade.reports.grades import grades_header, grades_row
from pacgrade.results import Status
from pacgrade.submissions.discovery import find_submissions
from pacgrade.tables import csv_bytes

_LISTED = 10


def grade_class(
    assignment: Assignment, paths: list[Path], out: Path, jobs: int | None, confined: bool
) -> None:
    started, folder = time.monotonic(), out / assignment.name
    submissions = find_submissions(paths, ignore=[out, folder])
    if not submissions:
        raise PacgradeError(f"There are no submissions in {', '.join(map(str, paths))}.")
    folder.mkdir(parents=True, exist_ok=True)
    options = Options(
        hidden=(
            out,
            *{path.resolve().parent for path in paths if path.is_file()},
            *filter(Path.is_dir, paths),
        ),
        confined=confined,
    )
    console = Console(markup=False, highlight=False, soft_wrap=True)
    rows, totals, attention, mistakes = [], [], [], Counter[str]()
    with Pool(assignment, jobs=jobs, options=options) as pool:
        for submission, result in track(
            pool.grade(submissions), "Grading", len(submissions), console=console
        ):
            student = submission.student
            page = render_feedback(student, result).encode()
            write_atomically(folder / "feedback" / feedback_file_name(student), page)
            rows.append(grades_row(student, result))
            totals += [] if result.total is None else [result.total]
            mistakes.update(f"{hint.question}: {hint.mistake}" for hint in result.hints)
            if result.status is not Status.GRADED:
                attention.append(f"{student}: {result.status_text}")
    rows.sort(key=lambda row: str(row[0]))
    write_atomically(folder / "grades.csv", csv_bytes([grades_header(result), *rows], bom=False))

    console.print(f"Graded {len(rows)} submissions in {time.monotonic() - started:.1f} s.")
    if totals:
        console.print(
            f"Mean {statistics.mean(totals):.1f} and median {statistics.median(totals):g}, "
            f"of {result.max_points:g}."
        )
    for mistake, count in mistakes.most_common(3):
        console.print(f"  {count} x {mistake}")
    if attention:
        console.print(f"{len(attention)} need your attention:")
        console.print("\n".join(f"  {line}" for line in sorted(attention)[:_LISTED]))
    console.print(f"Grades:   {folder / 'grades.csv'}\nFeedback: {folder / 'feedback'}")
