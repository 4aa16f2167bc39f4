"""What the class report is given, and the one function that makes it."""

import base64
import hashlib
from collections.abc import Iterable

from msgspec import Struct

from pacgrade.course import Assignment
from pacgrade.reports.class_statistics import describe_scores
from pacgrade.reports.class_summary import ClassSummary, Person
from pacgrade.reports.pages import template
from pacgrade.reports.similarity.search import MAX_CHARACTERS, Comparison
from pacgrade.results import Result


class StudentRow(Struct, frozen=True, kw_only=True):
    key: str
    name: str = ""
    section: str = ""
    score: float | None = None
    """After policy and overrides. None where it is not known."""
    status: str = ""
    """Shown as it is: `graded`, `late by 2 h`, `missing`, `marks outstanding`..."""
    feedback: str = ""
    """The feedback page, as a path from the report's folder, not quoted: `feedback/ada.html`."""
    result: Result | None = None
    """The attempt that counts. Its status and refusals are put under attention from here."""
    group: str = ""
    """The same for students who handed in together, who are then not compared."""


class Attention(Struct, frozen=True):
    """One thing for the instructor to look at."""

    subject: str
    """A student, or a file."""
    detail: str
    heading: str
    """Such as `Missing` or `Marks outstanding`."""


def render_class_report(
    assignment: Assignment,
    rows: Iterable[StudentRow],
    *,
    attention: Iterable[Attention] = (),
    max_points: float | None = None,
) -> str:
    """The whole page. `rows` is read once, in any order, and no `Result` is kept.

    `max_points` is the full score after policy, where that differs from the checks' own.
    """
    summary, comparison = ClassSummary(), Comparison.of(assignment)
    for row in rows:
        person = Person(row.key, row.name, row.section, row.score, row.status, row.feedback)
        summary.add(person, row.result)
        if row.result:
            comparison.add(row.key, row.result.own_cells, row.group)
    for item in attention:
        summary.attend(item.heading, item.subject, item.detail)
    matches = comparison.matches()
    for student in comparison.cut_short:
        summary.attend(
            "Too long to compare in full", student, f"over {MAX_CHARACTERS:,} characters"
        )
    script = template("class_report.js").render()
    return template("class_report.html").render(
        assignment=assignment,
        summary=summary,
        scores=describe_scores(summary.scores(), max_points or summary.max_points),
        comparison=comparison,
        pairs=[match for match in matches if match.other is not None],
        master_copies=[match for match in matches if match.other is None],
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
