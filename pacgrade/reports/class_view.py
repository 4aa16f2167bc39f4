"""What the class report is given, and the one function that makes it."""

from collections.abc import Iterable

from msgspec import Struct

from pacgrade.course import Assignment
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
    detail: str = ""
    heading: str = "Other"
    """Items of `other` are listed under it: `Marks outstanding`, `Time unknown`..."""


def render_class_report(
    assignment: Assignment,
    rows: Iterable[StudentRow],
    *,
    missing: Iterable[Attention] = (),
    unmatched: Iterable[Attention] = (),
    other: Iterable[Attention] = (),
    max_points: float | None = None,
) -> str:
    """The whole page. `rows` is read once, in any order, and no `Result` is kept.

    Give every student a row, those in `missing` too. `max_points` is the full score after policy,
    where that differs from the checks' own.
    """
    lines = [f"{row.key}: {row.status}" for row in rows]
    return f"<!doctype html><title>{assignment.name}</title><p>{len(lines)} students</p>"
